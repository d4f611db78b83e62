//! Runs as their inputs: recorded, written, read and flown again.

mod format;
mod playback;
mod recording;

pub use playback::Playback;
pub use recording::Recording;

use crate::sim::{Course, RULES, Run, STEPS_PER_SECOND, Stick};

/// The longest run that is recorded: two hours.
pub const MOST_STEPS: u32 = 2 * 3600 * STEPS_PER_SECOND;
/// The largest file. Two hours of the wildest input fit.
pub const MOST_BYTES: usize = 3 << 20;

/// Who flew a run, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flier {
    /// A player, from the start and at full speed. Only these runs rank.
    Player,
    /// The autopilot.
    Autopilot,
    /// A player, from any phase.
    Practice,
    /// A player, in a world that ran slower than the clock.
    Slowed,
}

impl Flier {
    /// All four.
    pub const ALL: [Self; 4] = [Self::Player, Self::Autopilot, Self::Practice, Self::Slowed];

    /// One word for it.
    #[must_use]
    pub fn name(self) -> &'static str {
        ["player", "autopilot", "practice", "slowed"][self as usize]
    }
}

/// Where a run ended, to the bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    /// The score.
    pub metres: u64,
    /// A hash of the craft's place and heading.
    pub digest: u64,
}

impl Ending {
    /// Where a run is now.
    #[must_use]
    pub fn of(run: &Run) -> Self {
        let bits = |vector: four_math::glam::DVec4| vector.to_array().map(|x| x.to_bits() as i64).into();
        let now = run.now();
        let parts = [now.foam.anchor(), bits(now.position), bits(now.frame.forward())];
        let digest = parts.into_iter().fold(0, |digest, part| lattice4::CellHash::new(digest, part).bits());
        Self { metres: run.metres(), digest }
    }
}

/// All that it takes to fly a run again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    /// The foam.
    pub course: Course,
    /// Who flew.
    pub flier: Flier,
    /// The distance in cells at which a practice run began. 0 for any other.
    pub start: u32,
    /// The DID of the player who posted it. Empty until then.
    pub player: String,
    /// One for each step.
    pub inputs: Vec<Stick>,
    /// Where it says that it ends. Only [`Playback::check`] can tell.
    pub ending: Ending,
}

/// Why a replay does not count.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each has its message")]
pub enum Refusal {
    #[error("it is not a PLATEAU replay")]
    NotAReplay,
    #[error("it is over the limit of {} MiB", MOST_BYTES >> 20)]
    TooLarge,
    #[error("it is longer than the limit of two hours")]
    TooLong,
    #[error("it is in format {0}, which needs a later release")]
    Format(u8),
    #[error("it was flown under rules version {0}, and this game has version {RULES}")]
    Rules(u16),
    #[error("it is cut short")]
    Cut,
    #[error("it was altered or damaged: {0}")]
    Altered(&'static str),
    #[error("at step {0} it turns faster than a player may")]
    TooFast(u32),
    #[error("its seed is not the daily seed of {0}")]
    WrongSeed(jiff::civil::Date),
    #[error("it crashes at step {0}, and yet goes on")]
    GoesOn(u32),
    #[error("flown again, it does not end where it says, but at {0} m")]
    EndsElsewhere(u64),
    #[error("it cannot be flown: {0}")]
    Unflyable(String),
    #[error("{} runs are not ranked", .0.name())]
    Unranked(Flier),
    #[error("it belongs on another board")]
    OtherBoard,
    #[error("it names another player")]
    OtherPlayer,
    #[error("it is a run of {0} m")]
    OtherScore(u64),
}
