//! Command lines that fail with one plain line.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use four_math::glam::UVec2;

use crate::Failure;

/// The longest side of a picture. Its bytes then fit in the 256 MiB buffer that every GPU allows.
const MAX_SIDE: u32 = 8192;

/// Parses the arguments and runs. A bad argument exits with 2, and any other failure with 1.
pub fn main<Args: clap::Parser>(run: impl FnOnce(Args) -> Result<(), Failure>) -> ExitCode {
    let name = Args::command().get_name().to_owned();
    let (message, code) = match Args::try_parse().map(run) {
        Ok(Ok(())) => return ExitCode::SUCCESS,
        Ok(Err(failure)) => (failure.to_string(), 1),
        Err(error) if !error.use_stderr() => error.exit(),
        Err(error) => {
            let text = error.to_string();
            let kept =
                text.split("\n\n").filter(|part| !part.starts_with("Usage") && !part.starts_with("For more"));
            let parts: Vec<_> =
                kept.map(|part| part.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
            (format!("{}; see --help", parts.join("; ").trim_start_matches("error: ")), 2)
        }
    };
    eprintln!("{name}: {message}");
    ExitCode::from(code)
}

/// Prints a line on stdout.
///
/// # Errors
/// If stdout is closed or full, where `println!` would panic.
pub fn say(line: impl std::fmt::Display) -> Result<(), Failure> {
    Ok(writeln!(std::io::stdout(), "{line}")?)
}

/// Parses `WxH`.
///
/// # Errors
/// If that is not two whole numbers from 1 to 8192.
pub fn size(text: &str) -> Result<UVec2, String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    let sides = text.split_once(['x', 'X', '×']).and_then(|(width, height)| side(width).zip(side(height)));
    sides.map(UVec2::from).ok_or(format!("give a size such as 1280x720, from 1 to {MAX_SIDE} each way"))
}

/// Parses a seed.
///
/// # Errors
/// If it is not a whole number that `T` holds.
pub fn seed<T: std::str::FromStr>(text: &str) -> Result<T, String> {
    text.parse().map_err(|_| format!("give a whole number from 0 to 2^{} - 1", 8 * size_of::<T>()))
}

/// A parser of the numbers from `least` to `most`.
pub fn between(least: f64, most: f64) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|number| (least..=most).contains(number));
        number.ok_or(format!("give a number from {least} to {most}"))
    }
}

pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

fn png(text: &str) -> Result<PathBuf, String> {
    has_extension(text.as_ref(), "png").then(|| text.into()).ok_or("give a name that ends in .png".into())
}

fn film(text: &str) -> Result<PathBuf, String> {
    let other = ["png", "jpg", "mp4", "webm", "webp", "mov", "mkv", "avi"]
        .map(|other| has_extension(text.as_ref(), other));
    if other.contains(&true) {
        Err("give a name that ends in .gif, or a folder".into())
    } else {
        Ok(text.into())
    }
}

/// Where a still picture goes.
#[derive(Clone, Debug, clap::Args)]
pub struct ShotArgs {
    /// The picture to write
    #[arg(long, value_name = "F.png", value_parser = png)]
    pub out: PathBuf,
    /// Its size in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = size)]
    pub size: UVec2,
}

/// Where a film goes.
#[derive(Clone, Debug, clap::Args)]
pub struct FilmArgs {
    /// A GIF to write, or a folder for numbered PNGs
    #[arg(long, value_name = "F.gif|DIR", value_parser = film)]
    pub out: PathBuf,
    /// How many frames
    #[arg(long, value_name = "N", default_value_t = 150, value_parser = clap::value_parser!(u32).range(1..=99_999))]
    pub frames: u32,
    /// Frames a second
    #[arg(long, value_name = "N", default_value_t = 25, value_parser = clap::value_parser!(u32).range(1..=240))]
    pub fps: u32,
    /// The size in pixels
    #[arg(long, value_name = "WxH", default_value = "640x360", value_parser = size)]
    pub size: UVec2,
}
