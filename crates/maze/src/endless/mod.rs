//! Worlds without end, on fractal coordinates. Each choice is a hash of the seed and of a tile or border.

mod maze;
mod path;
mod route;
mod tours;

use lattice4::{Cell, CellHash, Draws, Side, Tile};
pub use maze::Endless;
pub use path::{EndlessPath, Visit};

/// A world's seed, mixed so that adding a height to it does not give a neighbouring seed's world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Dice(u64);

impl Dice {
    fn new(seed: u64) -> Self {
        Self(CellHash::new(seed, Cell::ZERO).bits())
    }

    #[inline]
    fn draws<const D: usize>(self, height: u32, topic: usize, index: [i64; D]) -> Draws {
        let cell = Cell::from_array(std::array::from_fn(|axis| index.get(axis).copied().unwrap_or(0)));
        Draws::new(CellHash::new(self.0.wrapping_add(u64::from(height) * 8 + topic as u64), cell))
    }

    /// The random numbers of a tile.
    #[inline]
    fn tile<const D: usize, const S: i64>(self, tile: Tile<D, S>) -> Draws {
        self.draws(tile.height(), D, tile.index())
    }

    /// The random numbers of a border, the same from both sides.
    #[inline]
    fn border<const D: usize, const S: i64>(self, tile: Tile<D, S>, side: Side) -> Draws {
        self.draws(tile.height(), side.axis, border_index(tile, side))
    }
}

/// A border is named by the index of the tile on its + side.
#[inline]
fn border_index<const D: usize, const S: i64>(tile: Tile<D, S>, side: Side) -> [i64; D] {
    std::array::from_fn(|axis| tile.index()[axis] + i64::from(side == Side::plus(axis)))
}
