#![doc = include_str!("../README.md")]
#![allow(clippy::needless_doctest_main, reason = "the README's example is for pasting")]

mod census;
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
mod whole_cell;

pub use census::Census;
pub use clearance::{Clearance, Contact};
pub use error::Error;
pub use foam::Foam;
pub use points::Points;
pub use region::Region;
pub use section::{Edge, Face, Section, SliceCell};
pub use sites::{Nearest, SiteIndex, Sites};
pub use slicer::Slicer;
pub use whole_cell::WholeCell;
pub use {four_math, lattice4};

/// The largest size of a coordinate. Products of four such stay well inside `f64`.
pub const MAX_COORDINATE: f64 = 1e50;

fn in_range(point: four_math::glam::DVec4) -> bool {
    point.abs().cmple(four_math::glam::DVec4::splat(MAX_COORDINATE)).all()
}
