//! PLATEAU: fly through the 3D slice of a 4D Voronoi foam without touching its edges.
//!
//! Data flows one way. Input becomes a [`sim::Stick`], which steps a [`sim::Run`]. That gives a
//! [`sim::Snapshot`], which a [`look::Painter`] slices and draws. [`game`] lays the screens over it.
//! A [`replay`] is a run's sticks, and [`boards`] rank replays. [`roam`] has the ways in that keep no score.

pub mod boards;
pub mod game;
pub mod look;
pub mod replay;
pub mod roam;
pub mod sim;
