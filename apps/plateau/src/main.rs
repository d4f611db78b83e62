//! The `plateau` command.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};
use four_math::glam::UVec2;
use four_shell::cli::{self, FilmArgs, ShotArgs};
use four_shell::{Failure, Gpu, Store, capture};
use plateau::game::{Choice, Game};
use plateau::look::Painter;
use plateau::sim::{Course, Mode, Obstacle, Pilot, Run, STEPS_PER_SECOND, Snapshot};

/// The foam of commands that are given no seed.
const DEFAULT_SEED: u64 = 4242;

/// Fly through the 3D slice of a 4D foam without touching its edges.
#[derive(Parser)]
#[command(name = "plateau", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// The crystal [default: the last one flown; for commands, tesseract]
    #[arg(long, global = true, ignore_case = true)]
    mode: Option<Mode>,
    /// Fly this foam [default for commands: 4242]
    #[arg(long, global = true, value_name = "N", allow_negative_numbers = true, value_parser = cli::seed::<u64>)]
    seed: Option<u64>,
    /// Fly today's foam, which is the same for everyone all UTC day
    #[arg(long, global = true, conflicts_with = "seed")]
    daily: bool,
    /// Keep settings and bests in this folder
    #[arg(long, global = true, value_name = "DIR")]
    data_dir: Option<PathBuf>,
}

#[derive(Args)]
struct Start {
    /// Start with the foam as it is this many cells into a run; a cell is 10 m
    #[arg(long, value_name = "CELLS", default_value_t = 0.0, allow_negative_numbers = true, value_parser = cli::between(0.0, 1e9))]
    distance: f64,
}

#[derive(Subcommand)]
enum Command {
    /// Draw the view from a run's starting point to a PNG
    Shot {
        #[command(flatten)]
        shot: ShotArgs,
        #[command(flatten)]
        start: Start,
    },
    /// Film the autopilot
    Film {
        #[command(flatten)]
        film: FilmArgs,
        #[command(flatten)]
        start: Start,
    },
    /// Let the autopilot fly, and say how far it got
    Pilot {
        /// Stop after this many cells
        #[arg(long, value_name = "CELLS", default_value_t = 2000.0, allow_negative_numbers = true, value_parser = cli::between(0.0, 1e6))]
        limit: f64,
        /// Print {"metres","seconds","end"}; the end is "edge", "solid" or "limit"
        #[arg(long)]
        json: bool,
    },
}

fn camera(size: UVec2) -> Result<impl FnMut(&Snapshot) -> Result<capture::RgbaImage, Failure>, Failure> {
    let gpu = Gpu::headless()?;
    let mut painter = Painter::new(&gpu);
    Ok(move |world: &Snapshot| {
        gpu.photograph(size, |encoder, target| {
            painter.draw(encoder, target, world, &Painter::view(world, size, false))
        })
    })
}

fn film(start: &Run, film: &FilmArgs) -> Result<(), Failure> {
    let (mut photograph, mut pilot, mut run, mut began) =
        (camera(film.size)?, Pilot::default(), start.clone(), 0.0);
    capture::save_film(&film.out, film.frames, film.fps, |frame| {
        let steps = f64::from(frame * STEPS_PER_SECOND) / f64::from(film.fps);
        while f64::from(run.steps()) < steps - began {
            pilot.fly(&mut run)?;
            if run.crash().is_some() {
                (pilot, run, began) = (Pilot::default(), start.clone(), steps);
            }
        }
        photograph(&run.before(f64::from(run.steps()) - (steps - began)))
    })
}

fn pilot(course: Course, limit: f64, json: bool) -> Result<(), Failure> {
    let (mut run, mut pilot, progress) =
        (Run::new(course), Pilot::default(), capture::progress(limit as u64));
    while run.crash().is_none() && run.now().distance < limit {
        pilot.fly(&mut run)?;
        progress.set_position(run.now().distance as u64);
    }
    drop(progress);
    let (end, words) = match run.crash().map(|crash| crash.obstacle) {
        Some(Obstacle::Edge) => ("edge", "hit an edge"),
        Some(Obstacle::Solid) => ("solid", "hit a solid cell"),
        None => ("limit", "reached the limit"),
    };
    let (metres, seconds) = (run.metres(), run.now().seconds);
    if json {
        cli::say(serde_json::json!({ "metres": metres, "seconds": seconds, "end": end }))
    } else {
        cli::say(format!("The autopilot flew {metres} m in {seconds:.1} s and {words}."))
    }
}

fn main() -> ExitCode {
    cli::main(|args: Cli| {
        if args.daily && args.seed.is_some() {
            return Err("give --seed or --daily, not both".into());
        }
        let choice = args.seed.map(Choice::Seed).or(args.daily.then_some(Choice::Daily));
        let course = choice.unwrap_or(Choice::Seed(DEFAULT_SEED)).course(args.mode.unwrap_or_default());
        match args.command {
            None => {
                let store = Store::new("plateau", args.data_dir);
                four_shell::run("plateau", UVec2::new(1280, 720), |gpu| {
                    Ok(Game::new(gpu, &store, args.mode, choice))
                })
            }
            Some(Command::Shot { shot, start }) => {
                let picture = camera(shot.size)?(Run::starting_at(course, start.distance).now())?;
                Ok(capture::save_png(&shot.out, &picture)?)
            }
            Some(Command::Film { film: out, start }) => film(&Run::starting_at(course, start.distance), &out),
            Some(Command::Pilot { limit, json }) => pilot(course, limit, json),
        }
    })
}
