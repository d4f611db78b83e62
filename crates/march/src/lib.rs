#![doc = include_str!("../README.md")]
#![allow(clippy::needless_doctest_main, reason = "the README's example is for pasting")]

#[cfg(feature = "gpu")]
pub mod gpu;
mod land;
mod lens;
mod membrane;

pub use land::{Grain, Heightfield, Horizon, LandError, LandHit, LandView, Shadows, Surface};
pub use lens::Lens;
pub use membrane::{Crossing, MembraneMarch};
pub use {four_math, lattice4, voronoi4};
