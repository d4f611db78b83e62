//! Rotations, frames, slices, rays and cones in four dimensions.
//!
//! Things turn in planes, not about axes. A [`Bivector`] says how far to turn in each of the six
//! coordinate planes, a [`Rotor`] is the rotation that results, a [`Frame`] is a body's four
//! directions, and a [`Slice`] is the 3D space that the body can see.
//!
//! ```
//! use four_math::{Bivector, Frame, Slice, glam::DVec4};
//!
//! // A double rotation: 0.4 rad from x toward y and, at once, 0.2 rad from z toward w.
//! let frame = Frame::IDENTITY.turned(Bivector::XY * 0.4 + Bivector::ZW * 0.2);
//! assert!((frame.forward().w - 0.2f64.sin()).abs() < 1e-15);
//!
//! // A point straight ahead lies in the slice.
//! let slice = Slice::through(DVec4::ZERO, frame);
//! assert!(slice.to_local(frame.forward() * 3.0).w.abs() < 1e-15);
//! ```
//!
//! Sines and arctangents come from `libm`, so every platform computes the same bits.

mod bivector;
mod cone;
mod frame;
mod matrix;
mod ray;
mod rotor;
mod slice;
mod tolerance;

pub use bivector::{Bivector, PlaneTurn};
pub use cone::{Cone, Conic, ConicKind, Quadric};
pub use frame::Frame;
pub use glam;
pub use matrix::NotARotation;
pub use ray::Ray;
pub use rotor::Rotor;
pub use slice::Slice;
