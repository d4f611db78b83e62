//! What the two examples share.

use std::error::Error;
use std::path::Path;
use std::process::ExitCode;

pub type Outcome = Result<(), Box<dyn Error>>;

pub const WALL: &str = "#eef4ff";
pub const WAY: &str = "#ffb02e";
/// The most cells in a picture.
pub const MOST_DRAWN: u32 = 1 << 18;

/// Reads the arguments and runs, with one line about any error.
pub fn main<Args: clap::Parser>(run: fn(&Args) -> Outcome) -> ExitCode {
    let outcome = match Args::try_parse() {
        Ok(args) => run(&args),
        Err(help) if !help.use_stderr() => help.exit(),
        Err(error) => {
            let text = error.to_string();
            let lines = text.trim_start_matches("error: ").lines().take_while(|line| !line.is_empty());
            Err(lines.map(str::trim).collect::<Vec<_>>().join(" ").into())
        }
    };
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    eprintln!("{}: {error}", Args::command().get_name());
    ExitCode::FAILURE
}

/// Lines with round ends, from SVG path data.
pub fn stroke(data: &str, colour: &str, width: f64) -> String {
    format!(r#"<path d="{data}" fill="none" stroke="{colour}" stroke-width="{width:.2}"/>"#)
}

/// Writes an SVG file with a dark ground.
pub fn save(path: &Path, [width, height]: [f64; 2], body: &str) -> Outcome {
    let svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" stroke-linejoin="round" stroke-linecap="round"><rect width="100%" height="100%" fill="#0c101c"/>{body}</svg>"##
    );
    std::fs::write(path, svg).map_err(|error| format!("{}: {error}", path.display()).into())
}
