//! Command lines that fail with one plain line.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use four_math::glam::UVec2;

use crate::Failure;

/// The longest side of a picture. Its bytes then fit in the 256 MiB buffer that every GPU allows.
const MAX_SIDE: u32 = 8192;

/// Parses the arguments and runs. A bad argument exits with 2, and any other failure with 1.
#[cfg(not(target_arch = "wasm32"))]
pub fn main<Args: clap::Parser>(run: impl FnOnce(Args) -> Result<(), Failure>) -> ExitCode {
    let name = Args::command().get_name().to_owned();
    let (message, code) = match Args::try_parse().map(run) {
        Ok(Ok(())) => return ExitCode::SUCCESS,
        Ok(Err(failure)) => (failure.to_string(), 1),
        Err(error) if !error.use_stderr() => error.exit(),
        Err(error) => (format!("{}; see --help", one_line(&error)), 2),
    };
    eprintln!("{name}: {message}");
    ExitCode::from(code)
}

/// Takes the arguments from the page's address, where `seed=1` is `--seed 1`, and runs.
#[cfg(target_arch = "wasm32")]
pub fn main<Args: clap::Parser>(run: impl FnOnce(Args) -> Result<(), Failure>) -> ExitCode {
    use crate::host::page;
    let (words, ignored) = from_parameters::<Args>(page::parameters().as_chunks().0);
    crate::host::web::tell_at_start(ignored);
    if let Err(failure) = Args::try_parse_from(words).map_err(Failure::from).and_then(run) {
        page::fail(&failure.to_string());
    }
    ExitCode::SUCCESS
}

fn one_line(error: &clap::Error) -> String {
    let text = error.to_string();
    let kept = text.split("\n\n").filter(|part| !part.starts_with("Usage") && !part.starts_with("For more"));
    let parts: Vec<_> = kept.map(|part| part.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    parts.join("; ").trim_start_matches("error: ").into()
}

/// The command line that an address's parameters stand for, and a message for each that is left out. A
/// switch is on as `name`, `name=1` or `name=true`.
#[must_use]
pub fn from_parameters<Args: clap::Parser>(parameters: &[[String; 2]]) -> (Vec<String>, Vec<String>) {
    let (command, mut words, mut ignored) = (Args::command(), vec![String::new()], Vec::new());
    for [name, value] in parameters {
        let argument = command.get_arguments().find(|argument| argument.get_long() == Some(name));
        let word = match (argument.map(|argument| argument.get_action().takes_values()), value.as_str()) {
            (None, _) => Err("there is no such parameter".into()),
            (Some(true), _) => Ok(format!("--{name}={value}")),
            (Some(false), "" | "1" | "true") => Ok(format!("--{name}")),
            (Some(false), "0" | "false") => continue,
            (Some(false), _) => Err("give 1 or 0".into()),
        };
        let fits = |word: String| match Args::try_parse_from(words.iter().chain([&word])) {
            Ok(_) => Ok(word),
            Err(error) => {
                Err(std::error::Error::source(&error).map_or_else(|| one_line(&error), ToString::to_string))
            }
        };
        match word.and_then(fits) {
            Ok(word) => words.push(word),
            Err(why) => ignored.push(format!("Ignored {name:.30} in the address: {why:.140}.")),
        }
    }
    (words, ignored)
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

/// How an app's window runs.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Window")]
pub struct WindowArgs {
    /// Show the frame rate and the resolution
    #[arg(long, global = true)]
    pub hud: bool,
    /// Move the world 1/N of a second each frame, whatever the clock says
    #[arg(long, global = true, value_name = "N", value_parser = between(10.0, 1000.0))]
    pub dt: Option<f64>,
    /// Draw the scene with at most this share of the window's pixels
    #[arg(long, global = true, value_name = "SHARE", value_parser = between(0.01, 1.0))]
    pub res: Option<f64>,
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
    /// How many frames [default: 150]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=99_999))]
    pub frames: Option<u32>,
    /// Frames a second
    #[arg(long, value_name = "N", default_value_t = 25, value_parser = clap::value_parser!(u32).range(1..=240))]
    pub fps: u32,
    /// The size in pixels
    #[arg(long, value_name = "WxH", default_value = "640x360", value_parser = size)]
    pub size: UVec2,
}

impl FilmArgs {
    /// How many frames, where the subject has no length of its own.
    #[must_use]
    pub fn frames(&self) -> u32 {
        self.frames.unwrap_or(150)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(clap::Parser)]
    struct Args {
        #[command(flatten)]
        window: WindowArgs,
    }

    #[test]
    fn a_bad_parameter_is_named_and_the_others_hold() {
        let pairs = [["res", "7"], ["hud", "1"], ["help", ""], ["dt", "24"], ["dt", "30"], ["hud", "0"]];
        let (words, ignored) = from_parameters::<Args>(&pairs.map(|pair| pair.map(String::from)));
        assert_eq!(words[1..], ["--hud", "--dt=24"]);
        assert_eq!(ignored[0], "Ignored res in the address: give a number from 0.01 to 1.");
        assert!(ignored.len() == 3 && ignored[1].contains("help") && ignored[2].contains("dt"));
    }
}
