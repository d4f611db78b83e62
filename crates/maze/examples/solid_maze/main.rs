//! Carves a maze on a solid, measures it, and draws it.

#[path = "../common/mod.rs"]
mod common;
mod picture;

use std::io::{BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use common::{MOST_DRAWN, Outcome};
use maze4::{Generator, Maze, SolidKind, Steps, Surface};

/// Carves a maze on the surface of a solid.
#[derive(Parser)]
#[command(name = "solid_maze")]
struct Args {
    /// The solid
    #[arg(value_parser = PossibleValuesParser::new(SolidKind::ALL.map(SolidKind::name)).try_map(|name| name.parse::<SolidKind>()))]
    kind: SolidKind,
    /// Cells along each edge
    #[arg(long, default_value_t = 8)]
    n: u32,
    /// The same seed gives the same maze
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// How to carve
    #[arg(long, default_value = "wilson")]
    #[arg(value_parser = PossibleValuesParser::new(Generator::ALL.map(Generator::name)).try_map(|name| name.parse::<Generator>()))]
    generator: Generator,
    /// Draw it from the front and from behind, with its longest way
    #[arg(long, value_name = "F")]
    svg: Option<PathBuf>,
    /// Print each cell's neighbours and the passages as JSON
    #[arg(long)]
    json: bool,
}

#[derive(serde::Serialize)]
struct Json<'a> {
    neighbours: Vec<&'a [u32]>,
    passages: Vec<[u32; 2]>,
}

fn run(args: &Args) -> Outcome {
    if args.kind.cell_count(args.n)? > MOST_DRAWN && args.svg.is_some() {
        return Err(format!("--svg draws at most {MOST_DRAWN} cells").into());
    }
    let surface = Surface::new(args.kind, args.n)?;
    let graph = surface.graph();
    let maze = Maze::new(graph, args.generator, args.seed)?;
    let [start, goal] = maze.farthest_pair();
    let solution = maze.solve(start, goal)?;
    if let Some(path) = &args.svg {
        let body = picture::front_and_back(args.kind, &surface, &maze, &solution)?;
        common::save(path, [2.0 * picture::PANEL, picture::PANEL], &body)?;
    }
    let mut out = BufWriter::new(std::io::stdout().lock());
    if args.json {
        let neighbours = (0..graph.cell_count()).map(|cell| graph.neighbours(cell)).collect();
        serde_json::to_writer(&mut out, &Json { neighbours, passages: maze.passages().collect() })?;
        writeln!(out)?;
    } else {
        let measure = maze.measure(start, goal)?;
        writeln!(out, "{} cells, from {start} to {goal}: {measure:#.2?}", graph.cell_count())?;
        writeln!(out, "solution: {}", Steps::new(graph, &solution)?)?;
    }
    Ok(out.flush()?)
}

fn main() -> ExitCode {
    common::main(run)
}
