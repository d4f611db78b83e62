//! Ray marchers for slices of 4D worlds, on the CPU and, with the feature `gpu`, on wgpu.
//!
//! [`MembraneMarch`] follows a ray from cell to cell through a [`voronoi4::Section`].
//! `gpu::FoamRenderer` does the same for every pixel, and draws the edges as tubes. It finds the hits
//! and your WGSL shades them.
//!
//! [`Heightfield::cast`] follows a ray over a 4D landscape of voxels or foam cells, and a [`Horizon`]
//! speeds that up for a camera. `gpu::LandRenderer` draws it, with shadows and lakes.
//!
//! ```
//! use four_math::{Slice, glam::DVec3};
//! use {lattice4::Lattice, march4::MembraneMarch, voronoi4::{Foam, Region, Slicer}};
//!
//! let mut slicer = Slicer::new();
//! let cubes = slicer.slice(&Foam::new(Lattice::Z4, 0), &Slice::at_w(0.0), Region::ball(3.0))?;
//! let walls: Vec<f64> = MembraneMarch::new(cubes, DVec3::ZERO, DVec3::X).map(|wall| wall.distance).collect();
//! assert_eq!(walls, [0.5, 1.5, 2.5]);
//! # Ok::<(), voronoi4::Error>(())
//! ```

#[cfg(feature = "gpu")]
pub mod gpu;
mod land;
mod lens;
mod membrane;

pub use land::{Grain, Heightfield, Horizon, LandError, LandHit, LandView, Shadows, Surface};
pub use lens::Lens;
pub use membrane::{Crossing, MembraneMarch};
