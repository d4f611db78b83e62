#![doc = include_str!("../README.md")]
#![allow(clippy::needless_doctest_main, reason = "the README's example is for pasting")]

mod bivector;
mod cone;
mod frame;
mod matrix;
mod polytope;
mod ray;
mod rotor;
mod slice;
mod solid;
#[cfg(feature = "approx")]
mod tolerance;

pub use bivector::{Bivector, PlaneTurn};
pub use cone::{Cone, Conic, ConicKind, Quadric};
pub use frame::Frame;
pub use glam;
pub use matrix::NotARotation;
pub use nalgebra;
pub use polytope::{OffError, Polytope, PolytopeError, Projection, Regular};
pub use ray::Ray;
pub use rotor::Rotor;
pub use slice::Slice;
pub use solid::{Solid, area_vector};
