//! The land, the sun and the walker. None of it knows a window, a clock or a GPU.
//!
//! Lengths are in columns of 0.25 m, and angles in radians.

mod aim;
mod gaze;
mod land;
mod scene;
mod start;
mod tour;
mod walker;

pub use aim::Shape;
pub use gaze::Gaze;
pub use land::{LAND_SIZE, WATER, grow_land};
pub use scene::{Control, Scene, Sun};
pub use tour::{Attempt, Goal, before_a_shadow};
pub use walker::{EYE_HEIGHT, STEP_HEIGHT, Walker};

/// The land that you get unless you ask for another.
pub const DEFAULT_SEED: u32 = 4;
/// Columns in a metre.
pub const PER_METRE: f64 = 4.0;
