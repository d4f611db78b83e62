//! Cuts one cell out of the slice.

mod carver;
mod dyadic;
mod exact;
mod polyhedron;
mod sides;
mod trace;

pub(crate) use carver::{Carver, Order, Scene};
