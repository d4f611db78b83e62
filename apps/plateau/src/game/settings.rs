use four_shell::Stored;
use serde::{Deserialize, Serialize};

use crate::sim::Mode;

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
    /// Show the edges that lie just ana and kata.
    pub ghosts: bool,
    /// The flight school has been finished or skipped.
    pub schooled: bool,
}

impl Stored for Settings {
    const NAME: &'static str = "settings";
    const VERSION: u64 = 1;
}
