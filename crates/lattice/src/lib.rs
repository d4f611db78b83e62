#![doc = include_str!("../README.md")]
#![allow(clippy::needless_doctest_main, reason = "the README's example is for pasting")]

mod hash;
mod lattice;
mod nearest;
mod neighbours;
mod rows;

pub use four_math;
pub use hash::CellHash;
pub use lattice::Lattice;
pub use rows::Row;

/// A lattice point's integer coordinates in its lattice's basis.
pub type Cell = four_math::glam::I64Vec4;
