use jiff::Timestamp;
use jiff::tz::TimeZone;
use lattice4::{Cell, CellHash};
use web_time::{SystemTime, UNIX_EPOCH};

use crate::sim::{Course, Mode};

/// Which foam the player asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// A new one each run.
    Any,
    /// Today's.
    Daily,
    /// This one.
    Seed(u64),
}

/// The time. `Timestamp::now` would panic in a browser.
#[must_use]
pub fn now() -> Timestamp {
    let since = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    Timestamp::from_nanosecond(since.as_nanos() as i128).unwrap_or_default()
}

impl Choice {
    /// The course for a run that starts now.
    #[must_use]
    pub fn course(self, mode: Mode) -> Course {
        match self {
            Self::Any => Course::new(
                mode,
                CellHash::new(now().as_nanosecond() as u64, Cell::ZERO).bits() % 1_000_000_000,
            ),
            Self::Daily => Course::daily(mode, TimeZone::UTC.to_datetime(now()).date()),
            Self::Seed(seed) => Course::new(mode, seed),
        }
    }
}
