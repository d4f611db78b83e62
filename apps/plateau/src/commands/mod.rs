//! The commands that a terminal has and a browser has not.

mod board;
mod pictures;

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};
use four_shell::cli::{self, FilmArgs, ShotArgs};
use four_shell::{Failure, capture};
use plateau::game::{Choice, Opening, Way};
use plateau::replay::{Flier, MOST_BYTES, Playback, Recording};
use plateau::sim::{Course, Obstacle, Pilot, Run};

use crate::Common;

/// The foam of commands that are given no seed.
const DEFAULT_SEED: u64 = 4242;

#[derive(Args)]
pub struct Start {
    /// Start with the foam as it is this many cells into a run; a cell is 10 m
    #[arg(long, value_name = "CELLS", default_value_t = 0.0, allow_negative_numbers = true, value_parser = cli::between(0.0, 1e9))]
    distance: f64,
}

#[derive(Subcommand)]
pub enum Command {
    /// Draw the view from a run's starting point to a PNG
    Shot {
        #[command(flatten)]
        shot: ShotArgs,
        #[command(flatten)]
        start: Start,
    },
    /// Film the autopilot, or a replay
    Film {
        #[command(flatten)]
        film: FilmArgs,
        #[command(flatten)]
        start: Start,
        /// Film this replay: all of it, or its first --frames
        #[arg(long, value_name = "FILE", conflicts_with = "distance")]
        replay: Option<PathBuf>,
    },
    /// Let the autopilot fly, and say how far it got
    Pilot {
        /// Stop after this many cells, or two hours of flight
        #[arg(long, value_name = "CELLS", default_value_t = 2000.0, allow_negative_numbers = true, value_parser = cli::between(0.0, 1e6))]
        limit: f64,
        /// Write the run's replay
        #[arg(long, value_name = "FILE")]
        save: Option<PathBuf>,
        /// Print {"metres","seconds","end"}; the end is "edge", "solid" or "limit"
        #[arg(long)]
        json: bool,
    },
    /// Fly a replay again, and say how far it got or why it is refused
    Verify {
        /// The replay
        file: PathBuf,
        /// Print {"metres","seconds","end"}; the end is "edge", "solid", "limit" or "stopped"
        #[arg(long)]
        json: bool,
    },
    /// Watch a replay in a window
    Watch {
        /// The replay
        file: PathBuf,
    },
    /// List the boards, or post to the world's
    Board(board::BoardArgs),
    /// Hover in the foam and study it, with no crash and no score
    Explore,
    /// Find beacons in an endless 4D maze
    Maze,
}

/// A replay file, flown to its end.
fn verified(path: &Path) -> Result<Playback, Failure> {
    let attempt =
        || Ok(Playback::verified(&four_shell::read(path, MOST_BYTES)?.ok_or("there is no such file")?)?);
    attempt().map_err(|error: Failure| format!("{} is refused: {error}", path.display()).into())
}

fn report(run: &Run, flier: Flier, json: bool) -> Result<(), Failure> {
    let (end, words) = match run.crash().map(|crash| crash.obstacle) {
        Some(Obstacle::Edge) => ("edge", "hit an edge"),
        Some(Obstacle::Solid) => ("solid", "hit a solid cell"),
        None if flier == Flier::Autopilot => ("limit", "reached the limit"),
        None => ("stopped", "stopped"),
    };
    let (metres, seconds, course) = (run.metres(), run.now().seconds, run.course());
    if json {
        return cli::say(serde_json::json!({ "metres": metres, "seconds": seconds, "end": end }));
    }
    let who =
        ["A player", "The autopilot", "A player, practising,", "A player, in a slowed game,"][flier as usize];
    let foam = course.day.map_or(format!("seed {}", course.seed), |day| format!("the foam of {day}"));
    cli::say(format!(
        "{who} reached {metres} m in {seconds:.1} s and {words} ({}, {foam}).",
        course.mode.name()
    ))
}

fn pilot(course: Course, limit: f64, save: Option<&Path>, json: bool) -> Result<(), Failure> {
    let (mut recording, mut pilot, progress) =
        (Recording::new(course), Pilot::default(), capture::progress(limit as u64));
    while !recording.is_over() && recording.run().now().distance < limit {
        recording.hand_to(&mut pilot)?;
        progress.set_position(recording.run().now().distance as u64);
    }
    drop(progress);
    if let Some(path) = save {
        let replay = plateau::replay::Replay { flier: Flier::Autopilot, ..recording.replay() };
        capture::write_atomically(path, |file| Ok(file.write_all(&replay.to_bytes())?))?;
    }
    report(recording.run(), Flier::Autopilot, json)
}

impl Command {
    pub fn run(self, common: &Common) -> Result<(), Failure> {
        let course =
            common.choice().unwrap_or(Choice::Seed(DEFAULT_SEED)).course(common.mode.unwrap_or_default());
        match self {
            Self::Shot { shot, start } => pictures::shot(&Run::starting_at(course, start.distance), &shot),
            Self::Film { film, replay: Some(file), .. } => pictures::film_replay(verified(&file)?, &film),
            Self::Film { film, start, .. } => {
                pictures::film_pilot(&Run::starting_at(course, start.distance), &film)
            }
            Self::Pilot { limit, save, json } => pilot(course, limit, save.as_deref(), json),
            Self::Verify { file, json } => {
                verified(&file).and_then(|playback| report(playback.run(), playback.replay().flier, json))
            }
            Self::Watch { file } => common.play(Opening::Watch(Box::new(verified(&file)?))),
            Self::Explore => common.play(Opening::Way(Way::Explore)),
            Self::Maze => common.play(Opening::Way(Way::Maze)),
            Self::Board(args) => args.run(common),
        }
    }
}
