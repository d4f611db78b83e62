/// Why sites cannot be taken or sliced.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A point is NaN, infinite or beyond [`MAX_COORDINATE`](crate::MAX_COORDINATE).
    #[error("point {index} has a coordinate that is not finite, or is beyond ±1e50")]
    PointOutOfRange {
        /// Its place in the list, from 0.
        index: usize,
    },
    /// Two points are the same, so no wall lies between them.
    #[error("points {first} and {second} are the same")]
    RepeatedPoint {
        /// The earlier one's place in the list, from 0.
        first: usize,
        /// The later one's.
        second: usize,
    },
    /// More sites than one slice can hold.
    #[error("about {count} sites are needed, and the limit is {limit}")]
    TooManySites {
        /// How many there are, or an estimate for a foam.
        count: u64,
        /// The most that are taken.
        limit: u64,
    },
    /// A foam's region is so long that searching the ball round it would take too long.
    #[error("a foam's region may be at most about 420 cells from corner to corner")]
    RegionTooLong,
    /// The region is empty, flat, not finite or out of range.
    #[error("the region must measure from 1e-50 to 1e50 each way")]
    BadRegion,
    /// The slice is not finite, or the region lies too far out.
    #[error("the slice is not finite or lies too far out: the limit is 1e50, or 1e15 from a foam's anchor")]
    SliceOutOfRange,
    /// A foam's jitter is out of range.
    #[error("the jitter is {0}, and must be from 0 to 1")]
    BadJitter(f64),
    /// There is no site of that name within range.
    #[error("there is no such site, or it is more than 1e15 from the foam's anchor")]
    NoSuchSite,
    /// The whole cell of the site at this position is thinner than 10⁻⁷ of its length.
    #[error("the cell of the site at {0} is thinner than 1e-7 of its length; ask for a smaller box")]
    ThinCell(four_math::glam::DVec4),
    /// A whole cell cannot be made a polytope.
    #[error(transparent)]
    Polytope(four_math::PolytopeError),
    /// Cells disagreed even in exact arithmetic. That is a fault in this crate: please report it.
    #[error("the cells do not fit together, which is a fault in voronoi4")]
    Inconsistent,
}
