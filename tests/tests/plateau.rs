//! PLATEAU from outside: its commands, and its window.
#![cfg(test)]

use std::fs::{self, File};
use std::io::BufReader;

use image::AnimationDecoder;
use serde_json::Value;
use whole_program::{app, refuses, succeeds};

#[test]
fn shot_film_and_pilot_need_no_display() {
    let folder = tempfile::tempdir().unwrap();
    let run = |words: &str| succeeds(app("plateau").current_dir(&folder).args(words.split(' ')));
    let shot = |options: &str| {
        run(&format!("shot --out new/shot.png --size 96x54 {options}"));
        image::open(folder.path().join("new/shot.png")).unwrap().into_rgb8()
    };
    let first = shot("--mode kelvin");
    assert!(first.dimensions() == (96, 54) && first == shot("--mode kelvin --seed 4242"));
    for other in ["--mode cell24", "--mode kelvin --daily", "--mode kelvin --distance 1e9"] {
        assert!(first != shot(other));
    }

    run("film --out film.gif --size 64x36 --frames 6 --fps 30");
    let gif = image::codecs::gif::GifDecoder::new(BufReader::new(
        File::open(folder.path().join("film.gif")).unwrap(),
    ));
    let frames = gif.unwrap().into_frames().collect_frames().unwrap();
    assert_eq!(frames.iter().map(|frame| frame.delay().numer_denom_ms().0).sum::<u32>(), 200);
    assert!(frames.len() == 6 && frames[0].buffer() != frames[5].buffer());
    run("film --out frames --size 64x36 --frames 3");
    assert_eq!(fs::read_dir(folder.path().join("frames")).unwrap().count(), 3);

    // 10 cells, at 2 cells a second and gaining 1.6 in 900: 562.5 ln(1 + 10/1125) seconds.
    let flight: Value = serde_json::from_str(&run("pilot --mode kelvin --seed 1 --limit 10 --json")).unwrap();
    assert!(flight["metres"] == 100 && flight["end"] == "limit");
    assert!((flight["seconds"].as_f64().unwrap() - 4.978).abs() < 0.01);
}

#[test]
fn a_saved_flight_verifies_films_and_is_refused_once_spoilt() {
    let folder = tempfile::tempdir().unwrap();
    let plateau = |words: &str| {
        let mut command = app("plateau");
        command.current_dir(&folder).args(words.split(' ')).args(["--data-dir", "."]);
        command
    };
    let flown = succeeds(&mut plateau("pilot --daily --mode cell24 --limit 3 --save new/a.replay --json"));
    assert_eq!(succeeds(&mut plateau("verify new/a.replay --json")), flown);
    // 3 cells take 1.5 s, and the film has a frame at each end.
    succeeds(&mut plateau("film --replay new/a.replay --out frames --size 32x18 --fps 2"));
    assert_eq!(fs::read_dir(folder.path().join("frames")).unwrap().count(), 4);

    let file = fs::read(folder.path().join("new/a.replay")).unwrap();
    let altered = [&file[..60], &[!file[60]], &file[61..]].concat();
    for (bytes, advice) in [
        (&file[..70], "cut short"),
        (&altered, "altered"),
        (b"hello", "not a PLATEAU replay"),
        (&vec![0; 4 << 20], "limit"),
    ] {
        fs::write(folder.path().join("b.replay"), bytes).unwrap();
        refuses(&mut plateau("verify b.replay --json"), advice);
    }
    refuses(&mut plateau("verify missing"), "no such file");
    refuses(&mut plateau("board post"), "not signed in");
    let boards: Value = serde_json::from_str(&succeeds(&mut plateau("board --json"))).unwrap();
    assert!(
        boards.as_array().unwrap().len() == 6
            && boards[5]["board"] == "open-v1-cell24"
            && boards[5]["rows"] == serde_json::json!([])
    );
}

#[test]
fn a_bad_argument_gets_one_plain_line() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("00000.png"), "").unwrap();
    for (words, advice) in [
        ("--mode cube", "tesseract, kelvin, cell24"),
        ("--seed -1", "--seed"),
        ("--seed 1 pilot --daily", "--daily"),
        ("shot", "--out"),
        ("shot --out a.jpg", ".png"),
        ("shot --out a.png --size 0x9", "1280x720"),
        ("shot --out a.png --distance nan", "from 0 to"),
        ("shot --out 00000.png/a.png --size 8x8", "cannot write"),
        ("film --out a.gif --fps 60", "50 frames"),
        ("film --out .", "already holds"),
        ("pilot --limit -5", "from 0 to"),
        ("fly", "--help"),
    ] {
        refuses(app("plateau").current_dir(&folder).args(words.split(' ')), advice);
    }
}

#[cfg(target_os = "linux")]
mod window {
    use image::RgbImage;
    use whole_program::{Desktop, Running};

    use super::*;

    #[test]
    fn no_display_or_no_driver_gets_one_plain_line() {
        let desktop = Desktop::start();
        refuses(&mut app("plateau"), "no display");
        refuses(app("plateau").env("WAYLAND_DISPLAY", desktop.folder().join("none")), "cannot open a window");
        for arguments in [&[][..], &["shot", "--out", "a.png"]] {
            let mut command = desktop.app("plateau");
            command.current_dir(desktop.folder()).args(arguments).env("WGPU_BACKEND", "vulkan");
            refuses(
                command.env("VK_DRIVER_FILES", "none").env("VK_ICD_FILENAMES", "none"),
                "mesa-vulkan-drivers",
            );
        }
    }

    /// Whether the w gauge's bar runs this far up, or down, from its middle.
    fn gauge_shows(screen: &RgbImage, ana: bool) -> bool {
        let (y, colour) = if ana { (350, [255, 150, 96]) } else { (370, [96, 184, 255]) };
        screen[(1244, y)].0.iter().zip(colour).all(|(found, expected)| found.abs_diff(expected) < 4)
    }

    fn crash(game: &Running) -> u64 {
        game.await_title("Crashed at").split_whitespace().rev().nth(1).unwrap().parse().unwrap()
    }

    #[test]
    fn a_player_starts_steers_pauses_crashes_and_starts_again() {
        let desktop = Desktop::start();
        let game = desktop.open("plateau", &["--seed", "4242", "--res", "0.1"]);
        game.await_title("Tesseract - Start");

        for (mode, name, key, ana) in [
            ("tesseract", "Tesseract", "Up", true),
            ("kelvin", "Kelvin", "Left", false),
            ("cell24", "24-cell", "d", true),
        ] {
            game.await_title(&format!("{name} - Start"));
            game.send(&format!("key space keydown {key}"));
            game.await_screen("the nose turn into w", |screen| gauge_shows(screen, ana));
            game.send(&format!("keyup {key}"));
            let metres = crash(&game);
            let names =
                fs::read_dir(desktop.folder().join("replays")).unwrap().map(|file| file.unwrap().path());
            let kept: Vec<_> = names
                .filter(|name| name.to_string_lossy().contains(&format!("-{mode}_{metres}m_")))
                .collect();
            assert!(
                succeeds(app("plateau").arg("verify").args(kept)).contains(&format!("reached {metres} m"))
            );
            game.send("key Escape");
            game.await_title("Start");
            game.send("key Right");
        }
        let saved = |name: &str| {
            serde_json::from_slice::<Value>(&fs::read(desktop.folder().join(name)).unwrap()).unwrap()
        };

        // With the pitch inverted, pushing the mouse away puts the nose down and kata.
        game.await_title("Tesseract - Start");
        game.send("key F2 sleep 0.5 key Tab sleep 0.2 key Tab sleep 0.2 key Tab sleep 0.2 key Tab sleep 0.2 key Return");
        game.await_screen("the setting saved", |_| saved("settings.json")["invert_pitch"] == true);
        game.send("key Escape sleep 0.5 key space");
        game.await_title("Crystal");
        game.send("mousemove_relative -- 0 -90 sleep 0.1 mousemove_relative -- 0 -90");
        game.await_screen("the mouse steer", |screen| gauge_shows(screen, false));
        crash(&game);
        game.send("key space");
        game.await_title("Crystal");
        game.focus(false);
        let paused = game.await_title("Paused");
        game.focus(true);
        game.send("sleep 0.5");
        assert_eq!(game.await_title("Paused"), paused);
        game.send("key space");
        assert!(crash(&game) >= 24);
        game.check_memory();
    }

    #[test]
    fn a_run_is_seen_on_todays_board_watched_and_scrubbed() {
        let desktop = Desktop::start();
        let game = desktop.open("plateau", &["--daily", "--res", "0.02"]);
        game.send(&format!("windowsize {} 400 400", game.window()));
        game.await_title("Start");
        game.send("key space");
        game.await_title("Crystal");
        game.send("keydown d sleep 0.7 keyup d key Escape");
        let metres = game.await_title("Paused at").split_whitespace().rev().nth(1).unwrap().to_owned();
        game.send("key m");
        game.await_title("Start");
        game.send("key b");
        game.await_title("Today's board, 1 ranked");
        let boards: Value =
            serde_json::from_str(&succeeds(desktop.app("plateau").args(["board", "--json"]))).unwrap();
        assert!(
            boards[0]["rows"][0]["metres"].as_u64() == metres.parse().ok()
                && boards[0]["rows"] == boards[1]["rows"]
        );
        game.send("key v");
        game.await_title(&format!("Replay of {metres} m, paused at"));
        game.send(&format!(
            "windowsize {0} 400 40 sleep 0.5 windowsize {0} 400 400 sleep 0.5 key Left",
            game.window()
        ));
        game.await_title("paused at step 0");
        // A click on the bar counts, however short.
        game.send("mousemove 250 336 sleep 0.2 click 1");
        game.await_screen("the bar move", |_| !game.await_title("paused at").contains("step 0"));
    }

    #[test]
    fn explore_counts_and_exports_and_the_hint_leads_to_a_beacon() {
        let desktop = Desktop::start();
        let game = desktop.open("plateau", &["explore", "--mode", "kelvin", "--seed", "1", "--res", "0.05"]);
        game.await_title("Explore, 0 born");
        game.send("keydown o");
        game.await_screen("cells born", |_| !game.await_title("Explore").contains(" 0 born"));
        game.send("keyup o");
        for (x, name) in [(1000, "plateau-slice-001.obj"), (1130, "plateau-cell-001.off")] {
            game.send(&format!("mousemove {x} 627 sleep 0.3 click 1"));
            game.await_screen(name, |_| desktop.folder().join("exports").join(name).exists());
        }
        let cell = fs::read_to_string(desktop.folder().join("exports/plateau-cell-001.off")).unwrap();
        assert_eq!(four_math::Polytope::from_off(&cell).unwrap().cells().len(), 30);
        game.send("key Escape");
        game.await_title("Start");
        game.send("key y");
        game.await_title("Labyrinth, beacon 1");
        game.send("keydown h keydown w");
        game.await_title("beacon 2");
    }

    #[test]
    fn a_run_outlives_its_gpu_and_a_window_of_any_size() {
        let desktop = Desktop::start();
        let game = desktop.open("examples/lose_gpu", &[]);
        game.await_title("Start");
        game.send("key space");
        game.await_title("Crystal");
        game.send("keydown d sleep 0.4 keyup d key Escape");
        let paused = game.await_title("Paused at");
        for size in ["20000 400", "9000 400", "1 1", "640 400"] {
            game.send(&format!("windowsize {} {size} sleep 0.7", game.window()));
        }
        game.send(&format!(
            "windowunmap {0} sleep 0.3 windowmap {0} sleep 0.3 windowfocus {0}",
            game.window()
        ));
        game.send("sleep 0.5 key F9");
        let game = game.next_window();
        assert_eq!(game.await_title("Paused at"), paused);
        game.send("key space");
        game.await_screen("the foam again", |screen| {
            (100..300).map(|y| screen[(320, y)].0).collect::<std::collections::HashSet<_>>().len() > 50
        });
        assert!(crash(&game) >= 24);
    }
}
