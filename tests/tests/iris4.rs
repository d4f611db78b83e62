//! IRIS⁴ from outside: its commands, and its window.
#![cfg(test)]

use serde_json::Value;
use whole_program::{app, refuses, succeeds};

#[test]
fn bow_reports_the_conic() {
    let bow = |options: &str| {
        serde_json::from_str::<Value>(&succeeds(
            app("iris4").args(["bow", "--json"]).args(options.split_whitespace()),
        ))
        .unwrap()
    };
    let near = |value: &Value, expected: f64| (value.as_f64().unwrap() - expected).abs() < 1e-3;
    let (opening, below) = (bow(""), 22f64.to_radians() + 0.08);
    assert!(
        [below.cos(), 0.0, -below.sin(), 0.0]
            .iter()
            .enumerate()
            .all(|(i, &expected)| near(&opening["antisolar"][i], expected))
    );
    assert!(
        near(&opening["theta"], 42.44)
            && near(&opening["eccentricity"], below.sin() / 42.44f64.to_radians().cos())
    );
    for (options, kind, exists) in [
        ("", "ellipse", true),
        ("--pitch -22", "circle", true),
        ("--sun-height 0 --pitch 0 --turn 47.56", "parabola", true),
        ("--turn -60", "hyperbola", true),
        ("--turn 180", "behind", true),
        ("--look 60", "none", false),
        ("--sun-lean -60", "none", false),
        ("--turn 60 --twist 90", "none", false),
    ] {
        assert_eq!(
            (bow(options)["kind"].as_str(), bow(options)["exists"].as_bool()),
            (Some(kind), Some(exists)),
            "{options}"
        );
    }
}

#[test]
fn shot_and_film_need_no_display() {
    let folder = tempfile::tempdir().unwrap();
    let picture = |words: &str, name: &str| {
        succeeds(app("iris4").current_dir(&folder).args(words.split(' ')).args(["--size", "96x54"]));
        image::open(folder.path().join(name)).unwrap().into_rgb8()
    };
    let first = picture("shot --out a.png", "a.png");
    assert!(
        first.dimensions() == (96, 54)
            && first == picture("film --sweep twist --frames 4 --out film", "film/00000.png")
    );
    assert!(first != image::open(folder.path().join("film/00001.png")).unwrap().into_rgb8());
    for other in
        ["shot --out a.png --no-conic", "--grain kelvin shot --out a.png", "shot --seed 1 --out a.png"]
    {
        assert!(first != picture(other, "a.png"));
    }
}

#[test]
fn a_bad_argument_gets_one_plain_line() {
    for (words, advice) in [
        ("--grain cube", "kelvin"),
        ("bow --pitch 90", "to 74.48"),
        ("bow --turn nan", "-360"),
        ("--seed -1", "whole number"),
        ("film --sweep roll --out a.gif", "sun-lean"),
    ] {
        refuses(app("iris4").args(words.split(' ')), advice);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_newcomer_walks_twists_and_shapes_the_bow_with_keys_and_the_panel() {
    let desktop = whole_program::Desktop::start();
    let toy = desktop.open("iris4", &["--no-conic"]);
    toy.await_title("Tesseract - Ellipse");
    let hold = |key: &str, title: &str| {
        toy.send(&format!("keydown {key}"));
        toy.await_title(title);
        toy.send(&format!("keyup {key}"));
    };
    let click = |x: u32, y: u32, title: &str| {
        toy.send(&format!("mousemove {x} {y} sleep 0.2 mousedown 1 sleep 0.3 mouseup 1"));
        toy.await_title(title);
    };
    hold("Right", "Hyperbola");
    // Twisting trades the antisolar point's rightward part for ana, which closes the curve again.
    hold("c", "Ellipse");
    for (x, title) in
        [(1100, "Parabola"), (1175, "Hyperbola"), (965, "Circle"), (1240, "Lost in w"), (1030, "Ellipse")]
    {
        click(x, 94, title);
    }
    // The map's regions: no bow at the top, hyperbolas at the right.
    click(990, 175, "Lost in w");
    click(1080, 270, "Hyperbola");
    // The sun's lean, at the far end of its slider.
    click(1030, 94, "Ellipse");
    toy.send("key x sleep 1.5");
    click(1198, 563, "Lost in w");
    click(1075, 614, "Kelvin");

    // Two pictures from one spot are the same but for the ripples; walking changes most of the ground.
    let picture = |number: u32| {
        toy.send("sleep 1 key p");
        let path = desktop.folder().join(format!("exports/iris4-{number:03}.png"));
        toy.await_screen("a picture saved", |_| path.exists());
        image::open(path).unwrap().into_rgb8()
    };
    let (first, second) = (picture(1), picture(2));
    toy.send("keydown s sleep 1 keyup s");
    let changed = |other: &image::RgbImage| {
        first.iter().zip(other.iter()).filter(|(a, b)| a.abs_diff(**b) > 24).count() * 100 / first.len()
    };
    assert!(changed(&second) < 2 && changed(&picture(3)) > 5);

    let settings: Value =
        serde_json::from_slice(&std::fs::read(desktop.folder().join("settings.json")).unwrap()).unwrap();
    assert!(settings["grain"] == "kelvin" && settings["conic"] == true && settings["version"] == 1);
    toy.check_memory();
}
