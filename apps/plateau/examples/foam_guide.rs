//! Prints the tables of docs/foam.md, and writes its chart to the file that is named.

use std::fmt::Write;

use four_math::glam::DVec4;
use four_shell::Failure;
use lattice4::{Cell, CellHash};
use plateau::sim::{Course, Field, METRES_PER_CELL, Mode, Phase, Run, STEPS_PER_SECOND, Stick};
use voronoi4::{Foam, Sites};

const SEED: u64 = 4242;
/// The distances at which the phases are pictured, in cells.
const PICTURED: [f64; 5] = [40.0, 220.0, 450.0, 750.0, 1300.0];
const POINTS: i64 = 500;
const STEPS: u32 = 100;
const STRIDE: f64 = 0.02;

/// For each step through w, the percentage of points whose cell changes.
fn changes(mode: Mode) -> Vec<f64> {
    let foam = Foam::new(mode.lattice(), SEED).with_jitter(mode.jitter().0);
    let cell = |point: i64, step: u32| {
        let place =
            (CellHash::new(SEED, Cell::splat(point)).unit4() * 6.0 - 3.0).with_w(f64::from(step) * STRIDE);
        foam.nearest(place).map(|nearest| nearest.site)
    };
    let changed = |step| (0..POINTS).filter(|&point| cell(point, step) != cell(point, step + 1)).count();
    (0..STEPS).map(|step| 100.0 * changed(step) as f64 / POINTS as f64).collect()
}

fn chart(all: &[Vec<f64>; 3]) -> Result<String, std::fmt::Error> {
    let mut svg = String::from(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 760 450" font-family="sans-serif" font-size="13" fill="#9eabc4"><rect width="760" height="450" rx="10" fill="#0c101c"/>"##,
    );
    for ((mode, changes), base) in Mode::ALL.into_iter().zip(all).zip([140.0, 270.0, 400.0]) {
        for percent in [0.0, 20.0] {
            let y = base - 2.8 * percent;
            write!(
                svg,
                r##"<path d="M56 {y}h680" stroke="#2a3350"/><text x="48" y="{}" text-anchor="end">{percent}%</text>"##,
                y + 4.0
            )?;
        }
        write!(
            svg,
            r##"<text x="56" y="{}" fill="#ecf1fa" font-weight="bold">{}</text>"##,
            base - 94.0,
            mode.name()
        )?;
        for (step, percent) in changes.iter().enumerate() {
            let (x, height) = (56.0 + 6.8 * step as f64, 2.8 * percent);
            write!(
                svg,
                r##"<rect x="{x:.1}" y="{:.1}" width="5.4" height="{height:.1}" fill="#ffc870"/>"##,
                base - height
            )?;
        }
    }
    for (x, text) in [(56, "w = 0"), (396, "1 cell"), (730, "2 cells")] {
        write!(svg, r#"<text x="{x}" y="424" text-anchor="middle">{text}</text>"#)?;
    }
    Ok(
        svg + r#"<text x="736" y="24" text-anchor="end">Points whose cell changes in each step of 0.02</text></svg>"#
    )
}

fn main() -> Result<(), Failure> {
    println!(
        "| phase | from | pictured at | jitter: tesseract, Kelvin, 24-cell | solid | cell size | speed, m/s |\n|---|---|---|---|---|---|---|"
    );
    for (phase, distance) in Phase::ALL.into_iter().zip(PICTURED) {
        let jitters = Mode::ALL.map(|mode| format!("{:.2}", Field::at(mode, distance).jitter)).join(", ");
        let Field { solid_share, scale, speed, .. } = Field::at(Mode::Tesseract, distance);
        let [from, at, speed] = [phase.start(), distance, speed].map(|cells| cells * METRES_PER_CELL);
        println!(
            "| {} | {from} m | {at} m | {jitters} | {:.1}% | {scale:.2} | {speed:.0} |",
            phase.name(),
            100.0 * solid_share
        );
    }

    println!("\n| crystal | mean change | worst step | steps under 1% |\n|---|---|---|---|");
    let all = Mode::ALL.map(changes);
    for (mode, changes) in Mode::ALL.into_iter().zip(&all) {
        let (mean, worst) =
            (changes.iter().sum::<f64>() / f64::from(STEPS), changes.iter().fold(0.0, |a: f64, &b| a.max(b)));
        let quiet = changes.iter().filter(|&&percent| percent < 1.0).count();
        println!("| {} | {mean:.1}% | {worst:.0}% | {quiet} of {STEPS} |", mode.name());
    }
    std::fs::write(std::env::args().nth(1).ok_or("name a file for the chart")?, chart(&all)?)?;

    println!(
        "\n| control | turn | F·w after a quarter-second tap | cells through w in the next 2 s |\n|---|---|---|---|"
    );
    for (name, turn, [pitch, yaw, roll]) in [
        ("nose up", "F∧(cU + sN) + k R∧(cN − sU)", [Stick::FULL, 0, 0]),
        ("steer right", "F∧(cR + sN) + k U∧(cN − sR)", [0, Stick::FULL, 0]),
        ("roll right", "U∧R + k F∧N", [0, 0, Stick::FULL]),
    ] {
        let mut run = Run::new(Course::new(Mode::Tesseract, SEED));
        (0..STEPS_PER_SECOND / 4).for_each(|_| run.advance(Stick { pitch, yaw, roll }));
        let (lean, before) = (run.now().frame.forward().dot(DVec4::W), run.now().displacement().w);
        (0..2 * STEPS_PER_SECOND).for_each(|_| run.advance(Stick::default()));
        println!("| {name} | {turn} | {lean:.3} | {:.2} |", run.now().displacement().w - before);
    }
    Ok(())
}
