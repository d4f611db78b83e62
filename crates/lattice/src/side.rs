/// One of the sides of a grid cell or [`Tile`](crate::Tile), named by the step that crosses it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Side {
    /// The coordinate that the step changes, from 0.
    pub axis: usize,
    /// Whether it grows.
    pub positive: bool,
}

impl Side {
    /// The side toward +`axis`.
    #[must_use]
    pub const fn plus(axis: usize) -> Self {
        Self { axis, positive: true }
    }

    /// The side toward −`axis`.
    #[must_use]
    pub const fn minus(axis: usize) -> Self {
        Self { axis, positive: false }
    }

    /// Every side in so many dimensions, in the order −x, +x, −y, +y and so on.
    #[inline]
    pub fn all(dimensions: usize) -> impl Iterator<Item = Self> + Clone {
        (0..dimensions.saturating_mul(2)).map(|n| Self { axis: n / 2, positive: n % 2 == 1 })
    }

    /// The same border, seen from across it.
    #[must_use]
    pub const fn opposite(self) -> Self {
        Self { axis: self.axis, positive: !self.positive }
    }

    /// The cell across this side of `cell`, or `None` if there is no such axis or no such `i64`.
    #[must_use]
    #[inline]
    pub fn of<const D: usize>(self, cell: [i64; D]) -> Option<[i64; D]> {
        let moved = cell.get(self.axis)?.checked_add(if self.positive { 1 } else { -1 })?;
        Some(std::array::from_fn(|axis| if axis == self.axis { moved } else { cell[axis] }))
    }
}
