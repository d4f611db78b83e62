//! Slices against brute force, closed forms and published figures.
#![cfg(test)]

mod awkward;
mod brute;
mod clearance;
mod foams;
mod perfect;
mod whole;

use fastrand::Rng;
use four_math::glam::DVec4;
use four_math::{Bivector, Frame, Slice};
use lattice4::{Cell, Lattice};
use voronoi4::Foam;

/// Each lattice with its opening and its melted jitter in PLATEAU.
const CRYSTALS: [(Lattice, f64, f64); 3] =
    [(Lattice::Z4, 0.08, 0.5), (Lattice::A4Star, 0.04, 0.2), (Lattice::D4, 0.04, 0.25)];

fn point(rng: &mut Rng, half: f64) -> DVec4 {
    DVec4::from_array([(); 4].map(|()| (rng.f64() * 2.0 - 1.0) * half))
}

fn frame(rng: &mut Rng) -> Frame {
    Frame::IDENTITY.turned(Bivector::from_array([(); 6].map(|()| rng.f64() * 6.0 - 3.0)))
}

fn slice(rng: &mut Rng) -> Slice {
    Slice::through(point(rng, 0.5), frame(rng))
}

/// Every site within `radius` of the anchor, from a plain block of cells.
fn sites_of(foam: &Foam, radius: f64) -> Vec<(Cell, DVec4)> {
    let block = (0..17i64.pow(4)).map(|n| Cell::new(n, n / 17, n / 289, n / 4913) % 17 - 8 + foam.anchor());
    block.map(|cell| (cell, foam.position(cell))).filter(|(_, p)| p.length() <= radius).collect()
}
