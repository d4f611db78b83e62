#![doc = include_str!("../README.md")]
#![allow(clippy::needless_doctest_main, reason = "the README's example is for pasting")]

mod endless;
mod error;
mod generators;
mod graph;
mod lists;
mod maze;
mod measure;
mod region;
mod solids;
mod steps;

pub use endless::{Endless, EndlessPath, Visit};
pub use error::MazeError;
pub use generators::Generator;
pub use graph::CellGraph;
pub use lattice4::{self, Side};
pub use maze::Maze;
pub use measure::Measure;
pub use region::Region;
pub use solids::{SolidKind, Surface};
pub use steps::Steps;
