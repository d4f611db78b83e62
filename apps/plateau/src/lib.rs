//! PLATEAU: fly through the 3D slice of a 4D Voronoi foam without touching its edges.
//!
//! Data flows one way. Input becomes a [`sim::Stick`], which steps a [`sim::Run`]. That gives a
//! [`sim::Snapshot`], which a [`look::Painter`] slices and draws. [`game`] lays the screens over it.

pub mod game;
pub mod look;
pub mod sim;
