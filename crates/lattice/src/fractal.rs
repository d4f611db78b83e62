use std::array::from_fn;
use std::iter::successors;

use crate::Side;

/// A tile of fractal coordinates in `D` dimensions, 2 to 4, with the scale factor `S`, 2 to 64
/// (Mawhorter, FDG 2021).
///
/// The tiles of height 0 are the cells of the integer grid, and each higher tile is a block of
/// S × … × S children. Each height has an *origin tile*, of index 0, which holds the origin tile below.
/// That child is the middle one for odd S. For even S it is just below the middle and just above it in
/// turn. So the origin tiles grow every way, and no border is a border at every height.
///
/// The range is the origin tile of height [`TOP`](Self::TOP), whose side is at most 2⁶². It holds every
/// cell within ±2⁵⁴ for any S, and within ±2⁶⁰ for S = 2. A tile outside it cannot be made, so nothing
/// overflows.
///
/// ```
/// # use lattice4::{Side, Tile};
/// let cell = Tile::<2, 5>::cell([12, 4]).unwrap();
/// assert_eq!(cell.parent().unwrap().index(), [2, 1]);
/// // The origin tile of side 25 ends at x = 12, so this border is first inside the one of side 125.
/// assert_eq!(cell.border_ancestor(Side::plus(0)).unwrap().side(), 125);
/// assert_eq!(cell.regression().map(Tile::height).collect::<Vec<_>>(), [1, 2, 1, 0]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Tile<const D: usize, const S: i64> {
    height: u32,
    index: [i64; D],
}

/// What all tiles of one height share, on every axis.
#[derive(Clone, Copy)]
struct Level {
    side: i64,
    /// The origin tile's lowest cell.
    low: i64,
    /// The lowest index in range.
    first: i64,
}

impl<const D: usize, const S: i64> Tile<D, S> {
    /// The greatest height. It has one tile.
    pub const TOP: u32 = {
        assert!(2 <= D && D <= 4 && 2 <= S && S <= 64, "D must be from 2 to 4, and S from 2 to 64");
        (1i64 << 62).ilog(S)
    };

    const LEVELS: &'static [Level; 63] = &{
        let mut levels = [Level { side: 1, low: 0, first: 0 }; 63];
        let mut step = 0;
        while step < Self::TOP {
            let (up, down) = (step as usize, (Self::TOP - 1 - step) as usize);
            levels[up + 1].side = levels[up].side * S;
            levels[up + 1].low = levels[up].low - levels[up].side * Self::origin_place(step);
            levels[down].first = levels[down + 1].first * S - Self::origin_place(down as u32);
            step += 1;
        }
        levels
    };

    /// Where the origin tile of this height lies among its siblings.
    const fn origin_place(height: u32) -> i64 {
        (S - 1 + (height % 2) as i64) / 2
    }

    /// The tile that is `index` tiles from the origin tile of this height, if it is in range.
    #[must_use]
    #[inline]
    pub fn new(height: u32, index: [i64; D]) -> Option<Self> {
        let count = Self::LEVELS[Self::TOP.checked_sub(height)? as usize].side;
        let first = Self::LEVELS[height as usize].first;
        index.iter().all(|i| (first..first + count).contains(i)).then_some(Self { height, index })
    }

    /// A cell as a tile of height 0, if it is in range.
    #[must_use]
    #[inline]
    pub fn cell(cell: [i64; D]) -> Option<Self> {
        Self::new(0, cell)
    }

    /// 0 for a cell, and one more for each parent.
    #[must_use]
    pub const fn height(self) -> u32 {
        self.height
    }

    /// How many tiles it lies from the origin tile of its height. A cell's index is the cell.
    #[must_use]
    pub const fn index(self) -> [i64; D] {
        self.index
    }

    /// Whether it holds the cell at the origin.
    #[must_use]
    #[inline]
    pub fn is_origin(self) -> bool {
        self.index == [0; D]
    }

    /// Its width in cells: S to the power of its height.
    #[must_use]
    pub const fn side(self) -> i64 {
        Self::LEVELS[self.height as usize].side
    }

    /// Its lowest cell.
    #[must_use]
    #[inline]
    pub fn low(self) -> [i64; D] {
        self.index.map(|i| i * self.side() + Self::LEVELS[self.height as usize].low)
    }

    /// Whether a cell lies in it.
    #[must_use]
    pub fn contains(self, cell: [i64; D]) -> bool {
        self.low().into_iter().zip(cell).all(|(low, x)| (low..low + self.side()).contains(&x))
    }

    /// Where it lies among its siblings: from 0 to S − 1 on each axis.
    #[must_use]
    #[inline]
    pub fn place(self) -> [i64; D] {
        self.index.map(|i| (i + Self::origin_place(self.height)).rem_euclid(S))
    }

    /// The tile one height up that holds it, or `None` at the top.
    #[must_use]
    #[inline]
    pub fn parent(self) -> Option<Self> {
        let index = self.index.map(|i| (i + Self::origin_place(self.height)).div_euclid(S));
        (self.height < Self::TOP).then_some(Self { height: self.height + 1, index })
    }

    /// The child at a [place](Self::place), or `None` if this is a cell or there is no such place.
    #[must_use]
    #[inline]
    pub fn child(self, place: [i64; D]) -> Option<Self> {
        let height = self.height.checked_sub(1)?;
        let index = |axis: usize| self.index[axis] * S - Self::origin_place(height) + place[axis];
        place.iter().all(|p| (0..S).contains(p)).then(|| Self { height, index: from_fn(index) })
    }

    /// Its children, with x changing fastest. A cell has none.
    pub fn children(self) -> impl Iterator<Item = Self> {
        (0..S.pow(D as u32)).map_while(move |n| self.child(from_fn(|axis| n / S.pow(axis as u32) % S)))
    }

    /// Itself, its parent, and so on to the top.
    #[inline]
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        successors(Some(self), |tile| tile.parent())
    }

    /// The tile of the same height across a side, if it is in range.
    #[must_use]
    #[inline]
    pub fn neighbour(self, side: Side) -> Option<Self> {
        Self::new(self.height, side.of(self.index)?)
    }

    /// The highest tile, itself or an ancestor, that has this border as its own. Its neighbour there is
    /// its sibling. `None` if there is no such axis, or the border is that of the range.
    #[must_use]
    #[inline]
    pub fn border_owner(mut self, side: Side) -> Option<Self> {
        let outermost = if side.positive { S - 1 } else { 0 };
        while *self.place().get(side.axis)? == outermost {
            self = self.parent()?;
        }
        (self.height < Self::TOP).then_some(self)
    }

    /// The lowest ancestor that holds both sides of a border: the parent of its
    /// [owner](Self::border_owner).
    #[must_use]
    #[inline]
    pub fn border_ancestor(self, side: Side) -> Option<Self> {
        self.border_owner(side)?.parent()
    }

    /// The lowest tile that holds both.
    #[must_use]
    pub fn common_ancestor(mut self, mut other: Self) -> Self {
        while self != other {
            let lower = if self.height < other.height { &mut self } else { &mut other };
            *lower = lower.parent().unwrap_or(*lower);
        }
        self
    }

    /// The tiles that it asks in turn: up to the first origin tile, then down through the origin tiles to
    /// the origin cell. From x cells out that is about 2 log x / log S steps.
    pub fn regression(self) -> impl Iterator<Item = Self> {
        let asked = |tile: &Self| {
            if tile.is_origin() { Self::new(tile.height.checked_sub(1)?, [0; D]) } else { tile.parent() }
        };
        successors(asked(&self), asked)
    }
}
