//! The rainbow's physics: water's dispersion, Airy's theory, and the eye's colour matching.
//!
//! Angles are radians from the antisolar point, wavelengths are nanometres and drop radii are millimetres.

mod airy;
mod bow;
mod colour;
mod spectrum;

pub use airy::airy;
pub use bow::{Bow, Order, refractive_index};
pub use colour::colour_matching;
pub use spectrum::{TABLE_LENGTH, bow_colours, table_angle};
