//! Draws a window of the endless maze or of the endless path.

mod common;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, ValueEnum};
use common::{MOST_DRAWN, Outcome, WALL, WAY, stroke};
use maze4::{Endless, EndlessPath, Side};

const CELL: i64 = 12;

#[derive(Clone, Copy, ValueEnum)]
enum World {
    /// The maze, with a way from the window's middle to its rim
    Maze,
    /// The path, coloured in the order in which it passes the window's cells
    Path,
}

/// Draws a square window of a world without end, with y downward.
#[derive(Parser)]
#[command(name = "endless", allow_negative_numbers = true)]
struct Args {
    /// What to draw
    world: World,
    /// The picture to write
    #[arg(long, value_name = "F")]
    svg: PathBuf,
    /// The same seed gives the same world
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The x of the middle cell
    #[arg(long, default_value_t = 0, value_parser = -(1i64 << 58)..=1 << 58)]
    x: i64,
    /// The y of the middle cell
    #[arg(long, default_value_t = 0, value_parser = -(1i64 << 58)..=1 << 58)]
    y: i64,
    /// Cells along the window's side
    #[arg(long, default_value_t = 50, value_parser = 1..=i64::from(MOST_DRAWN.isqrt()))]
    size: i64,
}

impl Args {
    fn low(&self) -> [i64; 2] {
        [self.x, self.y].map(|middle| middle - self.size / 2)
    }

    fn cells(&self) -> impl Iterator<Item = [i64; 2]> {
        (0..self.size.pow(2)).map(|n| [self.low()[0] + n % self.size, self.low()[1] + n / self.size])
    }

    /// Path data that moves to a cell's centre.
    fn at(&self, cell: [i64; 2]) -> String {
        let [x, y] = [0, 1].map(|axis| (cell[axis] - self.low()[axis]) * CELL + CELL / 2);
        format!("M{x},{y}")
    }
}

/// The offset from a cell's centre to the middle of a side.
fn toward(side: Side) -> [i64; 2] {
    side.of([0, 0]).unwrap_or_default().map(|step| step * CELL / 2)
}

fn maze(args: &Args) -> Result<String, maze4::MazeError> {
    let (maze, middle) = (Endless::<2>::new(args.seed), [args.x, args.y]);
    let mut walls = String::new();
    for cell in args.cells() {
        for [x, y] in Side::all(2).filter(|&side| !maze.is_open(cell, side)).map(toward) {
            walls += &format!("{}m{},{}l{},{}", args.at(cell), x - y, y - x, 2 * y, 2 * x);
        }
    }
    let is_on_rim =
        |cell: &[i64; 2]| (0..2).any(|axis| !(1..args.size - 1).contains(&(cell[axis] - args.low()[axis])));
    let goal = maze.flood(middle).map(|(cell, _)| cell).find(is_on_rim).unwrap_or(middle);
    let way: String = maze.route(middle, goal)?.map(|cell| args.at(cell).replace('M', " ")).collect();
    Ok(stroke(&walls, WALL, 1.6) + &stroke(&(args.at(middle) + &way), WAY, 3.5))
}

fn path(args: &Args) -> Result<String, maze4::MazeError> {
    let path = EndlessPath::new(args.seed);
    let mut visits = args.cells().map(|cell| Ok((cell, path.visit(cell)?))).collect::<Result<Vec<_>, _>>()?;
    visits.sort_by_key(|(_, visit)| visit.position);
    let pieces = visits.iter().enumerate().map(|(rank, &(cell, visit))| {
        let ([a, b], [x, y]) = (toward(visit.entry), toward(visit.exit));
        let data = format!("{}m{a},{b}q{},{} {},{}", args.at(cell), -a, -b, x - a, y - b);
        stroke(&data, &format!("hsl({},85%,64%)", (160 + 260 * rank / visits.len()) % 360), 5.0)
    });
    Ok(pieces.collect())
}

fn run(args: &Args) -> Outcome {
    let body = match args.world {
        World::Maze => maze(args),
        World::Path => path(args),
    };
    common::save(&args.svg, [(args.size * CELL) as f64; 2], &body?)
}

fn main() -> ExitCode {
    common::main(run)
}
