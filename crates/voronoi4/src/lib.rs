//! Exact 3D slices of 4D Voronoi diagrams.
//!
//! The slice of a 4D Voronoi diagram is a 3D power diagram: a site `h` off the slice competes from
//! its foot in the slice with a handicap of `h²`. The [`Sites`] are an endless jittered lattice
//! ([`Foam`]) or your own [`Points`]. A [`Slicer`] cuts them into a [`Section`] of cells, faces and
//! edges, or measures the [`Clearance`] round one point.
//!
//! ```
//! use four_math::{Bivector, Frame, Slice, glam::DVec4};
//! use lattice4::Lattice;
//! use voronoi4::{Foam, Region, Slicer};
//!
//! let frame = Frame::IDENTITY.turned(Bivector::XY * 0.4 + Bivector::ZW * 0.2);
//! let foam = Foam::new(Lattice::A4Star, 4242).with_jitter(0.2);
//! let mut slicer = Slicer::new();
//! let section = slicer.slice(&foam, &Slice::through(DVec4::ZERO, frame), Region::cube(3.0))?;
//! for cell in section.cells() {
//!     println!("{}: {} faces, volume {:.3}", cell.site(), cell.faces().len(), cell.volume());
//! }
//! let total: f64 = section.cells().map(|cell| cell.volume()).sum();
//! assert!((total - 216.0).abs() < 1e-10);
//! # Ok::<(), voronoi4::Error>(())
//! ```
//!
//! # Exactness
//!
//! A cell is finished only when no site is nearer to any of its corners than its own site is, so no
//! neighbour is missed, however far away it lies.
//!
//! A corner within rounding error of a wall (3·10⁻¹⁴ of the coordinates' size) is *on* it. So a
//! perfect lattice gives its true cells, with no slivers. A cell that floating point cannot settle
//! is cut again in exact arithmetic. A slice that lies on a wall shows the cell on its ana side.
//! The same input gives the same bits on every platform.
//!
//! With the feature `rayon`, large slices run on every core. The order of the cells and their last bits
//! then depend on how many threads there are.

mod clearance;
mod clip;
mod error;
mod flood;
mod foam;
mod ledger;
mod mesh;
mod nearby;
mod parts;
mod points;
mod polygon;
mod region;
mod section;
mod sites;
mod slicer;
mod threads;
mod tree;

pub use clearance::{Clearance, Contact};
pub use error::Error;
pub use foam::Foam;
pub use points::Points;
pub use region::Region;
pub use section::{Edge, Face, Section, SliceCell};
pub use sites::{Nearest, SiteIndex, Sites};
pub use slicer::Slicer;

/// The largest size of a coordinate. Products of four such stay well inside `f64`.
pub const MAX_COORDINATE: f64 = 1e50;

fn in_range(point: four_math::glam::DVec4) -> bool {
    point.abs().cmple(four_math::glam::DVec4::splat(MAX_COORDINATE)).all()
}
