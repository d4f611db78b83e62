#![doc = include_str!("../README.md")]
#![allow(clippy::needless_doctest_main, reason = "the README's example is for pasting")]

mod fractal;
mod hash;
mod lattice;
mod nearest;
mod neighbours;
mod rows;
mod side;

pub use four_math;
pub use fractal::Tile;
pub use hash::{CellHash, Draws};
pub use lattice::Lattice;
pub use rows::Row;
pub use side::Side;

/// A lattice point's integer coordinates in its lattice's basis.
pub type Cell = four_math::glam::I64Vec4;
