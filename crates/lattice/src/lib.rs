//! Three lattices of 4D space, each scaled to one point per unit of volume.
//!
//! | [`Lattice`] | its Voronoi cell | facets |
//! |---|---|---|
//! | Z⁴ | tesseract | 8 |
//! | D₄ | 24-cell | 24 |
//! | A₄* | permutohedron; its slices include Kelvin's foam | 30 |
//!
//! A lattice point is named by its [`Cell`]: four integer coordinates in the lattice's basis.
//!
//! ```
//! use lattice4::{Cell, CellHash, Lattice};
//! use four_math::glam::DVec4;
//!
//! let cell = Cell::new(3, -1, 0, 7);
//! let nearby = Lattice::D4.point(cell) + DVec4::splat(0.2);
//! assert_eq!(Lattice::D4.nearest(nearby), cell);
//! assert!((0.0..1.0).contains(&CellHash::new(4242, cell).unit(0)));
//! ```

mod hash;
mod lattice;
mod nearest;
mod neighbours;
mod rows;

pub use hash::CellHash;
pub use lattice::Lattice;
pub use rows::Row;

/// A lattice point's integer coordinates in its lattice's basis.
pub type Cell = four_math::glam::I64Vec4;
