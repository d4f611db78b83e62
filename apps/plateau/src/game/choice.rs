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

impl Choice {
    /// The course for a run that starts now.
    #[must_use]
    pub fn course(self, mode: Mode) -> Course {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        match self {
            Self::Any => {
                Course::new(mode, CellHash::new(now.as_nanos() as u64, Cell::ZERO).bits() % 1_000_000_000)
            }
            Self::Daily => {
                let time = Timestamp::from_second(now.as_secs() as i64).unwrap_or_default();
                Course::daily(mode, TimeZone::UTC.to_datetime(time).date())
            }
            Self::Seed(seed) => Course::new(mode, seed),
        }
    }
}
