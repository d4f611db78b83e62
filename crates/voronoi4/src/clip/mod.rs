//! Cuts one cell out of the slice.

mod carver;
mod dyadic;
mod exact;
mod polyhedron;
mod sides;
mod trace;
mod wrap;

pub(crate) use carver::{Carver, Corner, Order, Outcome, Scene};
pub(crate) use sides::Beyond;
