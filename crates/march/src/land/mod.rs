//! A periodic 4D heightfield, grained by voxels or by a foam.
//!
//! y is up, and lengths are in columns. Every grain is a lattice whose cells are ground where their
//! seeds lie under the land, and a ray walks from cell to cell through their facets. Voxels are the
//! case with four pairs of facets.

mod cast;
mod grain;
mod heightfield;
mod horizon;
mod shadows;
mod view;
mod volume;

pub use cast::{LandHit, Surface};
pub use grain::Grain;
pub use heightfield::{Heightfield, LandError};
pub use horizon::Horizon;
pub use shadows::Shadows;
pub use view::LandView;
#[cfg(feature = "gpu")]
pub(crate) use {heightfield::FOAM_BED, horizon::table};
