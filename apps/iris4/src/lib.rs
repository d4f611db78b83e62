//! IRIS⁴: walk a 4D landscape after rain, and shape the rainbow by how you are turned.
//!
//! A [`world::Scene`] says where you and the sun are. [`optics`] gives the bow's colours, a
//! [`look::Painter`] draws them over the land, and [`toy`] adds the controls and the panel.

pub mod look;
pub mod optics;
pub mod toy;
pub mod world;
