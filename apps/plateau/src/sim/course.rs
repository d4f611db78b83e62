use jiff::civil::Date;
use lattice4::{Cell, CellHash, Lattice};

/// The crystal that a run starts in.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    clap::ValueEnum,
    serde::Serialize,
    serde::Deserialize,
)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// Cubes, which change by jolts
    #[default]
    Tesseract,
    /// Kelvin's foam, which flows
    Kelvin,
    /// The 24-cell foam, in between
    Cell24,
}

impl Mode {
    /// All three.
    pub const ALL: [Self; 3] = [Self::Tesseract, Self::Kelvin, Self::Cell24];

    /// The one that is `places` further round.
    #[must_use]
    pub fn after(self, places: usize) -> Self {
        Self::ALL[(self as usize + places) % Self::ALL.len()]
    }

    /// The crystal's lattice.
    #[must_use]
    pub fn lattice(self) -> Lattice {
        [Lattice::Z4, Lattice::A4Star, Lattice::D4][self as usize]
    }

    /// The jitter before and after the melt.
    #[must_use]
    pub fn jitter(self) -> (f64, f64) {
        [(0.08, 0.5), (0.04, 0.2), (0.04, 0.25)][self as usize]
    }

    /// Its name in commands, files and boards.
    #[must_use]
    pub fn id(self) -> &'static str {
        ["tesseract", "kelvin", "cell24"][self as usize]
    }

    /// Its name for players.
    #[must_use]
    pub fn name(self) -> &'static str {
        ["Tesseract", "Kelvin", "24-cell"][self as usize]
    }
}

/// Which foam is flown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Course {
    /// The crystal.
    pub mode: Mode,
    /// Decides every site, every solid cell and the opening heading.
    pub seed: u64,
    /// The UTC day, if this is that day's foam.
    pub day: Option<Date>,
}

impl Course {
    /// Any foam.
    #[must_use]
    pub fn new(mode: Mode, seed: u64) -> Self {
        Self { mode, seed, day: None }
    }

    /// The one foam that everyone gets in this mode on this UTC day.
    #[must_use]
    pub fn daily(mode: Mode, day: Date) -> Self {
        let key = Cell::new(day.year().into(), day.month().into(), day.day().into(), mode as i64);
        Self { mode, seed: CellHash::new(0, key).bits() >> 32, day: Some(day) }
    }
}
