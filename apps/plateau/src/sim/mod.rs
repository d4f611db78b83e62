//! The rules. They know no window, clock or GPU, and give the same bits on every platform: the step
//! is fixed, the input is integers, and the only functions beyond arithmetic and `sqrt` are `libm`'s.

mod course;
mod field;
mod pilot;
mod run;
mod steering;

pub use course::{Course, Mode};
pub use field::{Field, Phase};
pub use pilot::Pilot;
pub use run::{Crash, Obstacle, Run, Snapshot};
pub use steering::{Steering, Stick};

/// The version of these rules. Any change that moves a run by one bit needs a new one, and starts new boards.
pub const RULES: u16 = 1;
/// The simulation's steps in a second.
pub const STEPS_PER_SECOND: u32 = 120;
/// The seconds in a step.
pub const STEP: f64 = 1.0 / STEPS_PER_SECOND as f64;
/// The radius of the tubes round the edges, in cells.
pub const TUBE_RADIUS: f64 = 0.05;
/// How near the craft may come to a solid cell, in cells.
pub const WALL_CLEARANCE: f64 = 0.07;
/// The score for one cell of flight.
pub const METRES_PER_CELL: f64 = 10.0;

/// The slicer that a run needs to find what it hits.
pub type Probe = voronoi4::Slicer<lattice4::Cell>;
