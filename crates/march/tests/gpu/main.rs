//! The real shaders' hits, read back and held against brute force, on each back end.
#![cfg(test)]

mod foam;
mod land;
mod rays;

use fastrand::Rng;
use four_math::glam::DVec4;
use four_math::{Bivector, Frame};

fn point(rng: &mut Rng, half: f64) -> DVec4 {
    DVec4::from_array([(); 4].map(|()| (rng.f64() * 2.0 - 1.0) * half))
}

fn frame(rng: &mut Rng) -> Frame {
    Frame::IDENTITY.turned(Bivector::from_array([(); 6].map(|()| rng.f64() * 6.0 - 3.0)))
}

/// The share of 1 that a probe shader wrote as three bytes.
fn fraction([high, middle, low, _]: [u8; 4]) -> f64 {
    f64::from(u32::from_be_bytes([0, high, middle, low])) / 16_777_216.0
}
