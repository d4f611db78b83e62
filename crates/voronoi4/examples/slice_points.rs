//! Slices the Voronoi diagram of the 4D points in a text file, and prints its cells as JSON.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use clap::Parser;
use four_math::glam::DVec4;
use four_math::{Frame, Slice};
use serde_json::json;
use voronoi4::{Error, Points, Region, Slicer};

/// Slices the Voronoi diagram of 4D points at a constant w, inside a box.
#[derive(Parser)]
#[command(name = "slice_points")]
struct Args {
    /// One "x y z w" a line. Sites are numbered from 0 in this order
    file: PathBuf,
    /// The middle of the box; the slice is at its W
    #[arg(long, value_name = "X,Y,Z,W", allow_hyphen_values = true, value_parser = point)]
    centre: DVec4,
    /// Half the side of the box
    #[arg(long, value_name = "H", allow_hyphen_values = true)]
    half: f64,
    /// Print the microseconds per cell, indexing included, in place of the cells
    #[arg(long)]
    time: bool,
}

/// Splits at the first of semicolons, tabs, commas and spaces that the line has. Commas inside four
/// spaced fields are left to be reported as decimal commas.
fn fields(line: &str) -> Vec<&str> {
    let spaced: Vec<_> = line.split_whitespace().collect();
    let commas_part = line.contains(',') && (spaced.len() != 4 || spaced[0].ends_with(','));
    let mut fields: Vec<_> =
        match [';', ','].into_iter().find(|&mark| line.contains(mark) && (mark == ';' || commas_part)) {
            Some(mark) => line.split(mark).collect(),
            None if line.trim().contains("\t\t") && spaced.len() == 4 => line.trim().split('\t').collect(),
            None => spaced,
        };
    fields.iter_mut().for_each(|field| *field = field.trim().trim_matches('"'));
    while fields.last() == Some(&"") {
        fields.pop();
    }
    fields
}

fn point(line: &str) -> Result<DVec4, String> {
    numbers(&fields(line))
}

fn numbers(fields: &[&str]) -> Result<DVec4, String> {
    let number = |field: &&str| {
        let advice =
            if field.contains(',') { ": write decimals with a point, and no other commas" } else { "" };
        field.parse::<f64>().map_err(|_| format!("{field:?} is not a number{advice}"))
    };
    match fields.iter().map(number).collect::<Result<Vec<_>, _>>()?[..] {
        [x, y, z, w] => Ok(DVec4::new(x, y, z, w)),
        ref other => Err(format!("expected the 4 numbers x y z w, and found {}", other.len())),
    }
}

/// A line that names the columns.
struct Heading {
    /// The places of x, y, z and w.
    places: Vec<usize>,
    width: usize,
}

impl Heading {
    fn of(words: &[&str]) -> Option<Self> {
        let place = |axis| words.iter().position(|word| word.eq_ignore_ascii_case(axis));
        Some(Self {
            places: ["x", "y", "z", "w"].into_iter().map(place).collect::<Option<_>>()?,
            width: words.len(),
        })
    }

    /// Only a row as wide as the heading surely has its columns under their names.
    fn point(&self, words: &[&str]) -> Result<DVec4, String> {
        if words.len() != self.width {
            return Err(format!("the heading has {} columns, and this row {}", self.width, words.len()));
        }
        numbers(&self.places.iter().map(|&place| words[place]).collect::<Vec<_>>())
    }
}

/// The points and their line numbers. Blank rows, `#` comments and titles above the first point are skipped.
fn read(text: &str) -> Result<(Vec<DVec4>, Vec<usize>), String> {
    let (mut points, mut lines) = (Vec::new(), Vec::new());
    let (mut titled, mut heading) = (None, None::<Heading>);
    for (line, number) in text.trim_start_matches('\u{feff}').lines().flat_map(|l| l.split('\r')).zip(1..) {
        // A spreadsheet writes a failed cell as #N/A or #REF!, which is no comment.
        let failed = ["#N/A", "#REF", "#DIV", "#NUM", "#NAME", "#VALUE", "#NULL"]
            .iter()
            .any(|mark| line.contains(mark));
        let line = if failed { line } else { line.split('#').next().unwrap_or_default() };
        let words = fields(line);
        let Some(first) = words.first() else { continue };
        let has_digit = first.contains(|c: char| c.is_ascii_digit());
        let count = words.iter().filter(|word| word.parse::<f64>().is_ok()).count();
        // Skipping a first point that is merely spoilt would number every site wrongly.
        let missing = ["", "NA", "N/A", "null", "none"].iter().any(|mark| first.eq_ignore_ascii_case(mark));
        let spoilt = failed || first.parse::<f64>().is_ok() || missing && (count > 0 || words.len() == 4);
        if points.is_empty() && heading.is_none() && !spoilt && !has_digit && (count == 0 || words.len() != 4)
        {
            heading = Heading::of(&words);
            titled.get_or_insert(number);
            continue;
        }
        let point = heading.as_ref().map_or_else(|| numbers(&words), |heading| heading.point(&words));
        points.push(point.map_err(|why| format!("line {number}: {why}"))?);
        lines.push(number);
    }
    match titled {
        Some(number) if points.is_empty() && heading.is_none() => {
            Err(format!("line {number}: expected the 4 numbers x y z w"))
        }
        _ => Ok((points, lines)),
    }
}

fn run(args: &Args) -> Result<serde_json::Value, String> {
    let in_file = |why: String| format!("{}: {why}", args.file.display());
    let text = std::fs::read_to_string(&args.file).map_err(|error| in_file(error.to_string()))?;
    let (points, lines) = read(&text).map_err(in_file)?;
    let explain = |error| match error {
        Error::RepeatedPoint { first, second } => {
            in_file(format!("lines {} and {} hold the same point", lines[first], lines[second]))
        }
        Error::PointOutOfRange { index } => in_file(format!("line {}: {error}", lines[index])),
        _ => error.to_string(),
    };

    let start = Instant::now();
    let (points, mut slicer) = (Points::new(points).map_err(explain)?, Slicer::new());
    let slice = Slice::through(args.centre, Frame::IDENTITY);
    let section = slicer.slice(&points, &slice, Region::cube(args.half)).map_err(explain)?;
    let mut cells: Vec<_> = section.cells().map(|cell| (cell, cell.volume())).collect();
    if args.time {
        return Ok(json!({ "us_per_cell": start.elapsed().as_secs_f64() * 1e6 / cells.len().max(1) as f64 }));
    }
    cells.sort_by_key(|(cell, _)| cell.site());
    let rows = cells.iter().map(|(cell, volume)| {
        let mut neighbours: Vec<_> = cell.neighbours().collect();
        neighbours.sort_unstable();
        json!({ "site": cell.site(), "volume": volume, "neighbours": neighbours })
    });
    Ok(rows.collect())
}

fn main() -> ExitCode {
    let args = match Args::try_parse() {
        Err(error) if !error.use_stderr() => error.exit(),
        args => args.map_err(|error| {
            let text = error.to_string();
            text.split("\n\n").take(1).flat_map(str::split_whitespace).skip(1).collect::<Vec<_>>().join(" ")
        }),
    };
    let print = |value| {
        std::io::stdout().write_all(format!("{value}\n").as_bytes()).map_err(|error| error.to_string())
    };
    match args.and_then(|args| run(&args)).and_then(print) {
        Ok(()) => ExitCode::SUCCESS,
        Err(why) => {
            eprintln!("slice_points: {why}");
            ExitCode::FAILURE
        }
    }
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let clean = vec![DVec4::new(1.0, 2.5, -3.0, 4.0), DVec4::new(0.0, 0.0, 1e-3, 7.0)];
    for text in [
        "1 2.5 -3 4\n0 0 0.001 7",
        "name,W,x,y,z\nfirst,4,1,2.5,-3\nsecond,7,0,0,0.001",
        "\u{feff}Survey 2027\r\nX,Y,Z,W\r\n\r\n1,2.5,-3,4\r\n,,,\r\n0, 0, 1E-3, 7,\r\n",
        "# note\r\"1\";\"2.5\";\"-3\";\"4\"\r0\t0\t.001\t+7 # last\r",
    ] {
        assert_eq!(read(text).unwrap().0, clean);
    }
}

#[test]
fn an_ambiguous_file_is_refused_with_its_line() {
    for (text, cause) in [
        ("1 2 3 4\n1;2,5;3;4", "line 2: \"2,5\" is not a number: write decimals with a point"),
        ("1 2 3\n", "line 1: expected the 4 numbers x y z w, and found 3"),
        ("1 2 3 x\n1 2 3 4", "line 1: \"x\" is not a number"),
        ("0.5 0.5 NA NA\n1 2 3 4", "line 1: \"NA\" is not"),
        ("x,y,z,w\nNA,NA,NA,NA\n1,2,3,4", "line 2: \"NA\" is not"),
        ("1,2,3,4\n#N/A,2,3,4", "line 2: \"#N/A\" is not"),
        ("1,,2,3,4", "line 1: \"\" is not"),
        ("id,x,y,z,w\n1,2,3,4,", "line 2: the heading has 5 columns, and this row 4"),
        ("NA NA NA NA\n1 2 3 4", "line 1: \"NA\" is not"),
        ("#N/A,#N/A,#N/A,#N/A\n1,2,3,4", "line 1: \"#N/A\" is not"),
        (",0.1,0.2\n1,2,3,4", "line 1: \"\" is not"),
        ("nan 0.1 0.2\n1 2 3 4", "line 1: expected the 4 numbers x y z w, and found 3"),
        ("only words", "line 1: expected"),
    ] {
        assert!(read(text).unwrap_err().starts_with(cause), "{text}");
    }
}
