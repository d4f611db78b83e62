//! The crates against their rivals, side by side. An argument picks the rows whose names hold it.
#![allow(clippy::expect_used, clippy::unwrap_used, reason = "a failure here fails the benchmark")]

mod lattices;
mod rotors;
mod slicing;

use std::hint::black_box;
use std::time::Instant;

fn wanted(row: &str) -> bool {
    std::env::args().skip(1).find(|word| !word.starts_with('-')).is_none_or(|filter| row.contains(&filter))
}

/// The least time of `rounds`, in seconds.
fn best_of<T>(rounds: u32, mut work: impl FnMut() -> T) -> f64 {
    let time = |_| {
        let start = Instant::now();
        black_box(work());
        start.elapsed().as_secs_f64()
    };
    (0..rounds).map(time).fold(f64::INFINITY, f64::min)
}

/// Nanoseconds for each input, with the results written to an array.
fn each<I, O>(inputs: &[I], work: impl Fn(&I) -> O) -> f64 {
    let mut outputs: Vec<_> = inputs.iter().map(&work).collect();
    let pass = || {
        outputs.iter_mut().zip(black_box(inputs)).for_each(|(output, input)| *output = work(input));
        black_box(&mut outputs);
    };
    best_of(300, pass) * 1e9 / inputs.len() as f64
}

/// Prints our time beside each rival's, and the ratio to the fastest of them.
fn report(row: &str, unit: &str, ours: f64, rivals: &[(&str, f64)]) {
    let fastest = rivals.iter().map(|rival| rival.1).fold(f64::INFINITY, f64::min);
    let rivals: Vec<_> = rivals.iter().map(|(name, time)| format!("{name} {time:.2}")).collect();
    println!("{row:<28}{ours:>8.2} {unit}{:>7.2}×   {}", fastest / ours, rivals.join(", "));
}

fn main() {
    rotors::run();
    lattices::run();
    slicing::run();
}
