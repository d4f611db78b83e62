//! What is kept between launches.

use std::collections::BTreeMap;

use four_shell::Stored;
use serde::{Deserialize, Serialize};

use crate::sim::{Course, Mode};

/// The player's choices.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// The crystal last chosen.
    pub mode: Mode,
    /// Today's foam, not any foam.
    pub daily: bool,
    /// Up puts the nose down.
    pub invert_pitch: bool,
    /// See twice as far.
    pub far_view: bool,
    /// Show the frame rate.
    pub show_figures: bool,
}

impl Stored for Settings {
    const NAME: &'static str = "settings";
    const VERSION: u64 = 1;
}

/// The longest runs, in metres.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bests {
    /// In any foam, the daily ones included.
    any: BTreeMap<Mode, u64>,
    /// By UTC day, as `2027-01-02`.
    daily: BTreeMap<String, BTreeMap<Mode, u64>>,
}

impl Stored for Bests {
    const NAME: &'static str = "bests";
    const VERSION: u64 = 1;
}

impl Bests {
    /// The best to beat on this course: that day's, or the mode's. 0 if there is none.
    #[must_use]
    pub fn on(&self, course: Course) -> u64 {
        let board = course.day.map_or(Some(&self.any), |day| self.daily.get(&day.to_string()));
        board.and_then(|board| board.get(&course.mode).copied()).unwrap_or(0)
    }

    /// Counts a run.
    pub fn record(&mut self, course: Course, metres: u64) {
        let daily = course.day.map(|day| self.daily.entry(day.to_string()).or_default());
        for board in daily.into_iter().chain([&mut self.any]) {
            let best = board.entry(course.mode).or_default();
            *best = metres.max(*best);
        }
    }
}
