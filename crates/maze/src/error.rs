/// Why a graph, maze or path cannot be built or used. Everything is numbered from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MazeError {
    /// The graph or path has no cell.
    #[error("there must be at least one cell")]
    Empty,
    /// The input is past a stated limit.
    #[error("too many {what}: the limit is {limit}")]
    TooMany {
        /// What was counted.
        what: &'static str,
        /// The most that there may be.
        limit: usize,
    },
    /// This cell lists itself as a neighbour.
    #[error("cell {0} lists itself")]
    OwnNeighbour(u32),
    /// The first cell lists the second more than once.
    #[error("cell {0} lists cell {1} twice")]
    ListedTwice(u32, u32),
    /// The first cell lists the second, which does not list it back.
    #[error("cell {0} lists cell {1}, which does not list it back")]
    OneWay(u32, u32),
    /// This cell cannot be reached from cell 0.
    #[error("cell {0} cannot be reached from cell 0")]
    Disconnected(u32),
    /// The graph has no cell of this number.
    #[error("there is no cell {0}")]
    NoSuchCell(u32),
    /// The solid needs an `n` of at least this.
    #[error("this solid needs n of at least {0}")]
    TooFewCuts(u32),
    /// The name is not one of a [`SolidKind`](crate::SolidKind) or [`Generator`](crate::Generator).
    #[error("there is no {0} of that name")]
    UnknownName(&'static str),
    /// Wilson's random walks did not end within their limit.
    #[error("the graph is too long and thin for Wilson's random walks; take another generator")]
    TooThin,
    /// This step of a path does not lead to a neighbour.
    #[error("step {0} does not lead to a neighbour")]
    BadStep(usize),
    /// The text is not a stored path, from this byte on.
    #[error("not a stored path: expected v1:START:STEPS, and byte {0} does not fit")]
    BadText(usize),
    /// The stored path has a format version other than [`Steps::VERSION`](crate::Steps::VERSION).
    #[error("the stored path has format version {0}, and only version 1 can be read")]
    UnknownVersion(u32),
    /// The cell lies outside an endless maze's or path's range.
    #[error("the cell is out of range: every coordinate within ±2^59 is in it")]
    OutOfRange,
}

impl MazeError {
    pub(crate) fn check_count(count: usize, what: &'static str, limit: usize) -> Result<(), Self> {
        if count > limit { Err(Self::TooMany { what, limit }) } else { Ok(()) }
    }
}
