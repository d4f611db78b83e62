//! A million-cell solid, and endless queries near the origin and far from it. Each time is the best of 7.

use std::hint::black_box;
use std::time::Instant;

use maze4::{Endless, EndlessPath, Generator, Maze, MazeError, Side, SolidKind, Surface};

/// Prints the time of some work, and its share for each of `count` items.
fn row<T>(name: &str, count: usize, item: &str, mut work: impl FnMut() -> T) -> T {
    let mut timed = || {
        let start = Instant::now();
        (black_box(work()), start.elapsed().as_secs_f64())
    };
    let best = (0..6).map(|_| timed().1).fold(f64::INFINITY, f64::min);
    let (result, last) = timed();
    let seconds = best.min(last);
    println!("{name:<40}{:>9.3} ms{:>10.1} ns a {item}", seconds * 1e3, seconds * 1e9 / count as f64);
    result
}

fn solids() -> Result<(), MazeError> {
    for (kind, n) in [(SolidKind::Sphere, 317), (SolidKind::Icosahedron, 224), (SolidKind::Cube, 409)] {
        let cells = kind.cell_count(n)? as usize;
        row(&format!("build the {} of {cells}", kind.name()), cells, "cell", || Surface::new(kind, n))?;
    }
    let cube = Surface::new(SolidKind::Cube, 409)?;
    let cells = cube.graph().cell_count() as usize;
    for generator in Generator::ALL {
        let name = generator.name();
        let maze =
            row(&format!("{name}, on the cube"), cells, "cell", || Maze::new(cube.graph(), generator, 1))?;
        let [start, goal] = maze.farthest_pair();
        let steps = maze.solve(start, goal)?.len() - 1;
        row(&format!("  solve its longest way, of {steps}"), steps, "step", || maze.solve(start, goal))?;
        row("  measure", cells, "cell", || maze.measure(start, goal))?;
    }
    Ok(())
}

fn endless() -> Result<(), MazeError> {
    let maze = row("make the 4D maze", 1, "maze", || Endless::<4>::new(1));
    let path = row("make the path", 1, "path", || EndlessPath::new(1));
    for (place, centre) in [("the origin", 0), ("2^40", 1i64 << 40)] {
        let block = || (0..1 << 16).map(|n| [0, 4, 8, 12].map(|shift| centre + (n >> shift & 15) - 8));
        row(&format!("4D walls at {place}"), 8 << 16, "query", || {
            block()
                .flat_map(|cell| Side::all(4).map(move |side| (cell, side)))
                .filter(|&query| {
                    let (cell, side) = black_box(query);
                    maze.is_open(cell, side)
                })
                .count()
        });
        let beacon = maze.flood([centre; 4]).find(|&(_, steps)| steps == 50).map_or([centre; 4], |far| far.0);
        for (goal, name) in [(beacon, "50 steps"), ([centre + 12; 4], "12 cells on each axis")] {
            let route = || maze.route([centre; 4], goal).map(Iterator::count);
            row(&format!("  route to {name}, of {}", route()? - 1), route()?, "step", route)?;
        }
        row(&format!("path at {place}"), 1 << 16, "query", || {
            let cells = (0..1 << 16).map(|n| [centre + n % 256 - 128, centre + n / 256 - 128]);
            cells.map(|cell| path.visit(cell).map(|visit| visit.exit.axis)).sum::<Result<usize, _>>()
        })?;
    }
    Ok(())
}

fn main() -> Result<(), MazeError> {
    solids().and_then(|()| endless())
}
