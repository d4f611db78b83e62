//! An endless maze laid on a crystal: each cell is a room, and each open side of the maze a door in a facet.

use four_math::glam::DVec4;
use lattice4::{Cell, Lattice};
use maze4::{Endless, Side};

/// The rooms and doors of a maze. Doors lie only across the basis vectors, which are among a lattice's shortest,
/// so those facets are its widest.
#[derive(Clone, Debug)]
pub struct Rooms {
    /// The crystal.
    pub lattice: Lattice,
    /// Which sides are open.
    pub maze: Endless<4>,
}

/// `normal · x ≤ offset`, for x from the middle of the craft's room.
type Bound = (DVec4, f64);

fn step(side: Side) -> Cell {
    Cell::AXES[side.axis] * if side.positive { 1 } else { -1 }
}

impl Rooms {
    /// How near the craft may come to a wall, in cells.
    pub const CLEARANCE: f64 = 0.13;

    /// The rooms that a room opens into.
    pub fn doors(&self, room: Cell) -> impl Iterator<Item = Cell> {
        self.maze.doors(room).map(move |side| room + step(side))
    }

    /// Whether there is a door between two rooms.
    #[must_use]
    pub fn is_open(&self, from: Cell, to: Cell) -> bool {
        Side::all(4).any(|side| step(side) == to - from && self.maze.is_open(from, side))
    }

    /// The walls of the room `own` steps off, but for the one toward the room `but` steps off.
    fn bounds(&self, own: Cell, but: Cell) -> impl Iterator<Item = Bound> {
        self.lattice.relevant_vectors().iter().filter(move |&&step| own + step != but).map(move |&step| {
            let (normal, length) = self.lattice.point(step).normalize_and_length();
            (normal, normal.dot(self.lattice.point(own)) + length / 2.0 - Self::CLEARANCE)
        })
    }

    /// As near to `to` as the craft gets from `from`, both from the middle of `room`. The way must be short.
    ///
    /// Where the craft may be is a union of convex pieces: the room, and for each door the passage that the
    /// other walls of both rooms leave.
    #[must_use]
    pub fn slide(&self, room: Cell, from: DVec4, to: DVec4) -> DVec4 {
        const SLACK: f64 = 1e-9;
        let passages = self.doors(room).map(|next| {
            self.bounds(Cell::ZERO, next - room).chain(self.bounds(next - room, Cell::ZERO)).collect()
        });
        let pieces = [self.bounds(Cell::ZERO, Cell::ZERO).collect::<Vec<_>>()].into_iter().chain(passages);
        let worst = |bounds: &[Bound], point: DVec4| {
            bounds
                .iter()
                .map(|&(normal, offset)| (normal, normal.dot(point) - offset))
                .max_by(|a, b| a.1.total_cmp(&b.1))
                .unwrap_or_default()
        };
        let within = |bounds: Vec<Bound>| {
            let mut point = to;
            for _ in 0..32 {
                match worst(&bounds, point) {
                    (_, excess) if excess <= SLACK => return Some(point),
                    (normal, excess) => point -= normal * (excess + 1e-6),
                }
            }
            None
        };
        let reached =
            pieces.filter_map(within).filter(|point| point.distance(from) <= 1.5 * to.distance(from) + 1e-5);
        reached.min_by(|a, b| a.distance(to).total_cmp(&b.distance(to))).unwrap_or(from)
    }
}
