//! Draws a window of the endless maze or of the endless path.

mod common;

use std::array::from_fn;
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
    /// Cells along the window's side [default: 50 in 2D, 8 in 3D, 5 in 4D]
    #[arg(long, value_parser = 1..=i64::from(MOST_DRAWN.isqrt()))]
    size: Option<i64>,
    /// Of the maze. Its slices go right with z and down with w; a blue arrow is a door along z, a pink one along w
    #[arg(long, value_name = "D", default_value_t = 2, value_parser = 2..=4)]
    dimensions: i64,
}

/// A block of cells, drawn as a grid of its slices.
struct Window<const D: usize> {
    middle: [i64; D],
    size: i64,
}

impl<const D: usize> Window<D> {
    fn new(args: &Args) -> Result<Self, String> {
        let size = args.size.unwrap_or([50, 8, 5][D - 2]);
        if size.pow(D as u32) > MOST_DRAWN.into() {
            return Err(format!("a picture holds at most {MOST_DRAWN} cells: lower --size"));
        }
        Ok(Self { middle: from_fn(|axis| [args.x, args.y, 0, 0][axis]), size })
    }

    /// A cell's place along an axis of the window, from 0.
    fn within(&self, cell: [i64; D], axis: usize) -> i64 {
        if axis < D { cell[axis] - self.middle[axis] + self.size / 2 } else { 0 }
    }

    fn cells(&self) -> impl Iterator<Item = [i64; D]> {
        let place = |n: i64, axis: usize| n / self.size.pow(axis as u32) % self.size - self.size / 2;
        (0..self.size.pow(D as u32)).map(move |n| from_fn(|axis| self.middle[axis] + place(n, axis)))
    }

    /// A cell's centre in the picture. Slices stand a cell apart.
    fn centre(&self, cell: [i64; D]) -> [i64; 2] {
        [0, 1].map(|axis| {
            (self.within(cell, axis) + self.within(cell, axis + 2) * (self.size + 1)) * CELL + CELL / 2
        })
    }

    /// Path data that moves to a cell's centre.
    fn at(&self, cell: [i64; D]) -> String {
        let [x, y] = self.centre(cell);
        format!("M{x},{y}")
    }

    fn save(&self, args: &Args, body: &str) -> Outcome {
        let last = self.middle.map(|middle| middle - self.size / 2 + self.size - 1);
        common::save(&args.svg, self.centre(last).map(|centre| (centre + CELL / 2) as f64), body)
    }
}

/// The offset from a cell's centre to the middle of a side. z is drawn as x is, and w as y.
fn toward(side: Side) -> [i64; 2] {
    Side { axis: side.axis % 2, ..side }.of([0, 0]).unwrap_or_default().map(|step| step * CELL / 2)
}

fn maze<const D: usize>(args: &Args) -> Outcome {
    let (maze, window) = (Endless::<D>::new(args.seed), Window::<D>::new(args)?);
    let (mut walls, mut arrows) = (String::new(), [String::new(), String::new()]);
    for cell in window.cells() {
        for side in Side::all(D) {
            let ([x, y], at) = (toward(side), window.at(cell));
            match (side.axis.checked_sub(2), maze.is_open(cell, side)) {
                (None, false) => walls += &format!("{at}m{},{}l{},{}", x - y, y - x, 2 * y, 2 * x),
                (Some(axis), true) => {
                    let [x, y] = [x / 3, y / 3];
                    arrows[axis] +=
                        &format!("{at}m{},{}l{},{} {},{}", x - y, y - x, x + y, y + x, y - x, x - y);
                }
                _ => {}
            }
        }
    }
    let inside = |cell: &[i64; D]| (0..D).all(|axis| (0..window.size).contains(&window.within(*cell, axis)));
    let near = maze.flood(window.middle).map(|(cell, _)| cell).take_while(inside);
    let goal = near.last().unwrap_or(window.middle);
    let route: Vec<_> = maze.route(window.middle, goal)?.collect();
    let step = |pair: &[[i64; D]]| {
        window.at(pair[1]).replace('M', if pair[0][2..] == pair[1][2..] { "L" } else { "M" }) + "h0"
    };
    let way = window.at(window.middle) + "h0" + &route.windows(2).map(step).collect::<String>();
    let parts =
        [(&walls, WALL, 1.6), (&way, WAY, 3.5), (&arrows[0], "#60b8ff", 1.0), (&arrows[1], "#ff8ad8", 1.0)];
    window.save(args, &parts.map(|(data, colour, width)| stroke(data, colour, width)).concat())
}

fn path(args: &Args) -> Outcome {
    let (path, window) = (EndlessPath::new(args.seed), Window::<2>::new(args)?);
    let visits = window.cells().map(|cell| Ok((cell, path.visit(cell)?)));
    let mut visits = visits.collect::<Result<Vec<_>, maze4::MazeError>>()?;
    visits.sort_by_key(|(_, visit)| visit.position);
    let pieces = visits.iter().enumerate().map(|(rank, &(cell, visit))| {
        let ([a, b], [x, y]) = (toward(visit.entry), toward(visit.exit));
        let data = format!("{}m{a},{b}q{},{} {},{}", window.at(cell), -a, -b, x - a, y - b);
        stroke(&data, &format!("hsl({},85%,64%)", (160 + 260 * rank / visits.len()) % 360), 5.0)
    });
    window.save(args, &pieces.collect::<String>())
}

fn run(args: &Args) -> Outcome {
    match (args.world, args.dimensions) {
        (World::Maze, 2) => maze::<2>(args),
        (World::Maze, 3) => maze::<3>(args),
        (World::Maze, _) => maze::<4>(args),
        (World::Path, 2) => path(args),
        (World::Path, _) => Err("the path has only 2 dimensions".into()),
    }
}

fn main() -> ExitCode {
    common::main(run)
}
