//! Leaderboards: on this machine, and the world's. A score ranks on either only once it has been flown again.

mod shelf;
mod world;

use std::fmt;
use std::task::Poll;

use jiff::civil::Date;
pub use shelf::{Entry, Shelf, Verdict};
pub use world::{Servers, World};

use crate::replay::{Flier, Playback, Refusal, Replay};
use crate::sim::{Course, Mode, RULES};

/// The rows that a board shows.
pub const ROWS: usize = 10;
/// What an empty board on this machine says.
pub const NO_RUNS: &str = "No ranked run yet. Practice and slowed runs do not rank.";
/// The steps flown in one slice of a check: a millisecond or two.
const SLICE: u32 = 500;

/// One ranking: a crystal's, under one version of the rules, on one day's foam or on any.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Board {
    /// The version of the rules.
    pub rules: u16,
    /// The UTC day, or `None` for the open board.
    pub day: Option<Date>,
    /// The crystal.
    pub mode: Mode,
}

impl Board {
    /// The board that a course is flown for.
    #[must_use]
    pub fn of(course: Course) -> Self {
        Self { rules: RULES, day: course.day, mode: course.mode }
    }

    /// The open board of the same crystal and rules.
    #[must_use]
    pub fn open(self) -> Self {
        Self { day: None, ..self }
    }

    /// Whether a run that was flown for `own` counts here. A daily run counts on the open board too.
    #[must_use]
    pub fn takes(self, own: Self) -> bool {
        self == own || self == own.open()
    }

    /// The board with this name, as [`Display`](fmt::Display) writes it.
    #[must_use]
    pub fn named(name: &str) -> Option<Self> {
        let mut parts = name.splitn(4, '-').skip(1);
        let rules = parts.next()?.strip_prefix('v')?.parse().ok()?;
        let mode = parts.next().and_then(|id| Mode::ALL.into_iter().find(|mode| mode.id() == id))?;
        let day = parts.next().map(str::parse).transpose().ok()?;
        Some(Self { rules, day, mode }).filter(|board| board.to_string() == name)
    }

    /// Its name for players.
    #[must_use]
    pub fn title(self) -> String {
        let foam = self.day.map_or("any foam".into(), |day| format!("the foam of {day}"));
        let rules =
            if self.rules == RULES { String::new() } else { format!(", rules version {}", self.rules) };
        format!("{}, {foam}{rules}", self.mode.name())
    }

    /// Begins to check that `file` is a player's run of `metres` that counts here, and is `player`'s if one is
    /// given. Call what it gives until that is ready.
    pub fn check(
        self,
        file: &[u8],
        metres: u64,
        player: Option<&str>,
    ) -> impl FnMut() -> Poll<Result<(), Refusal>> + use<> {
        let mut playback = Replay::from_bytes(file).and_then(|replay| match replay {
            _ if replay.flier != Flier::Player => Err(Refusal::Unranked(replay.flier)),
            _ if !self.takes(Self::of(replay.course)) => Err(Refusal::OtherBoard),
            _ if player.is_some_and(|player| player != replay.player) => Err(Refusal::OtherPlayer),
            _ if replay.ending.metres != metres => Err(Refusal::OtherScore(replay.ending.metres)),
            _ => Ok(Playback::new(replay)),
        });
        move || playback.as_mut().map_err(|refusal| refusal.clone())?.check(SLICE)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.day {
            Some(day) => write!(out, "daily-v{}-{}-{day}", self.rules, self.mode.id()),
            None => write!(out, "open-v{}-{}", self.rules, self.mode.id()),
        }
    }
}

/// Metres with their thousands apart.
#[must_use]
pub fn metres(metres: u64) -> String {
    if metres < 1000 { format!("{metres} m") } else { format!("{},{:03} m", metres / 1000, metres % 1000) }
}
