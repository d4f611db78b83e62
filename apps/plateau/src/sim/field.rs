use super::Mode;

/// A stretch of a run with a character of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    /// A nearly perfect crystal.
    Crystal,
    /// The jitter grows.
    Melt,
    /// Cells turn solid.
    Clot,
    /// The cells shrink.
    Press,
    /// The speed and the solids climb to their limits.
    Deep,
}

impl Phase {
    /// All five, in order.
    pub const ALL: [Self; 5] = [Self::Crystal, Self::Melt, Self::Clot, Self::Press, Self::Deep];

    /// The distance at which it begins, in cells.
    #[must_use]
    pub fn start(self) -> f64 {
        [0.0, 120.0, 320.0, 560.0, 900.0][self as usize]
    }

    /// The phase at a distance in cells.
    #[must_use]
    pub fn at(distance: f64) -> Self {
        Self::ALL.into_iter().rfind(|phase| phase.start() <= distance).unwrap_or(Self::Crystal)
    }

    /// Its name for players.
    #[must_use]
    pub fn name(self) -> &'static str {
        ["Crystal", "Melt", "Clot", "Press", "Deep"][self as usize]
    }
}

/// All that changes with the distance flown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Field {
    /// How far the sites stray, in lattice coordinates.
    pub jitter: f64,
    /// The share of cells that are solid.
    pub solid_share: f64,
    /// The size of the foam's cells. It scales about the craft.
    pub scale: f64,
    /// Cells a second.
    pub speed: f64,
}

impl Field {
    /// The field at a distance in cells.
    #[must_use]
    pub fn at(mode: Mode, distance: f64) -> Self {
        let ramp = |from: f64, to: f64| ((distance - from) / (to - from)).clamp(0.0, 1.0);
        let [_, melt, clot, press, deep] = Phase::ALL.map(Phase::start);
        let (opening, melted) = mode.jitter();
        Self {
            jitter: opening + (melted - opening) * ramp(melt, 300.0),
            solid_share: 0.06 * ramp(clot, press) + 0.05 * ramp(press, 1000.0),
            scale: 1.0 - 0.25 * ramp(press, deep),
            speed: 2.0 + 1.6 * ramp(0.0, deep) + 0.6 * ramp(deep, 2000.0),
        }
    }
}
