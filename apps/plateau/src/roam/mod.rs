//! The ways into the foam that keep no score: hovering in it, its maze, and the flight school. Like the rules,
//! they know no window, clock or GPU.

mod labyrinth;
mod rooms;
mod school;

use four_math::Bivector;
use four_math::glam::DVec4;
pub use labyrinth::{Door, Labyrinth};
pub use rooms::Rooms;
pub use school::{Lesson, School};

use voronoi4::{Census, Region};

use crate::sim::{Probe, Snapshot};

/// The share of a turn that is left after a second of easing into it is e to the minus this.
const EASE: f64 = 5.0;

/// One frame's movement, in the craft's own axes: right, up, forward and ana.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Motion {
    /// In cells.
    pub travel: DVec4,
    /// In radians.
    pub turn: Bivector,
}

impl Motion {
    /// Moves a world's craft, heedless of what is in the way.
    pub fn apply(self, world: &mut Snapshot) {
        world.frame = world.frame.turned(self.turn);
        world.position = world.foam.follow(world.position + world.frame.rotor() * self.travel);
    }
}

/// The part of the least turn from one of the craft's own axes to a direction in the world that eases by in
/// `seconds`. Once it is there, nothing.
#[must_use]
pub fn ease(world: &Snapshot, axis: DVec4, direction: DVec4, seconds: f64) -> Bivector {
    let aside = if axis == DVec4::X { DVec4::Z } else { DVec4::X };
    let turn = Bivector::between(axis, world.frame.rotor().inverse() * direction)
        .unwrap_or(Bivector::wedge(axis, aside) * std::f64::consts::PI);
    match turn.length() {
        angle if angle < 1e-9 => Bivector::ZERO,
        angle if angle < 2e-3 => turn,
        _ => turn * (1.0 - (-EASE * seconds).exp()),
    }
}

/// Of these directions and their opposites, the one that is nearest to the craft's ana.
#[must_use]
pub fn nearest_to_ana(world: &Snapshot, directions: impl IntoIterator<Item = DVec4>) -> DVec4 {
    let (ana, both) =
        (world.frame.ana(), directions.into_iter().flat_map(|way| [way, -way].map(DVec4::normalize)));
    both.max_by(|a, b| a.dot(ana).total_cmp(&b.dot(ana))).unwrap_or(ana)
}

/// Has a census look at the cells near the craft. It follows them much farther out than it counts them, so that
/// moving within the slice neither bears nor kills any.
///
/// # Errors
/// If the slicer fails.
pub fn count(
    census: &mut Census<lattice4::Cell>,
    world: &Snapshot,
    probe: &mut Probe,
) -> Result<(), voronoi4::Error> {
    census.look(probe.slice(&world.foam, &world.slice(), Region::ball(3.4))?, 1.9);
    Ok(())
}
