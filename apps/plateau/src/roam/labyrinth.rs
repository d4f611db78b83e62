//! Finding beacons in an endless maze.

use std::collections::{HashSet, VecDeque};

use four_math::glam::DVec4;
use four_math::{Bivector, Frame};
use lattice4::{Cell, CellHash};
use maze4::Endless;
use voronoi4::Foam;

use super::{Motion, Rooms, ease, nearest_to_ana};
use crate::sim::{Course, Field, Snapshot};

/// The longest stride that is taken at once, in cells.
const STRIDE: f64 = 0.03;
/// How near to a beacon counts as there.
const REACH: f64 = 0.3;
/// How fast the slice drifts back through the middle of the room: e to the minus this is left after a second.
const CENTRING: f64 = 2.0;
/// The gap between the trail's points, in cells, and how many it keeps.
const TRAIL: (f64, usize) = (0.07, 1500);
/// The beacons that can be reached without leaving the first slice, if the maze allows.
const FLAT_BEACONS: u32 = 2;

/// A door of the room that the craft is in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Door {
    /// The room beyond.
    pub room: Cell,
    /// Its middle, in the craft's own axes.
    pub middle: DVec4,
}

/// One game in a maze.
#[derive(Clone, Debug)]
pub struct Labyrinth {
    /// The maze.
    pub rooms: Rooms,
    /// The foam is anchored on the craft's room.
    world: Snapshot,
    seed: u64,
    beacon: Cell,
    reached: u32,
    visited: HashSet<Cell>,
    /// Where the craft has been: a room, and a point from its middle.
    trail: VecDeque<(Cell, DVec4)>,
    /// The rooms from the next one to the beacon's.
    route: Vec<Cell>,
}

fn route(rooms: &Rooms, from: Cell, to: Cell) -> Vec<Cell> {
    rooms.maze.route(from, to).into_iter().flatten().skip(1).map(Cell::from).collect()
}

/// A room for beacon `number`, three doors off and two more each time, and whether it is of the kind wanted: the
/// first ones lie in the slice all the way, and the rest out of it.
fn place_beacon(rooms: &Rooms, seed: u64, from: Cell, number: u32) -> (Cell, bool) {
    let near: Vec<_> = rooms
        .maze
        .flood(from)
        .take(Endless::<4>::SEARCHED_CELLS)
        .take_while(|&(_, doors)| doors <= 3 + 2 * number)
        .collect();
    let farthest = near.iter().filter(|(_, doors)| Some(*doors) == near.last().map(|last| last.1));
    let wanted = |room: Cell| {
        if number < FLAT_BEACONS {
            route(rooms, from, room).iter().all(|on| on.w == from.w)
        } else {
            room.w != from.w
        }
    };
    let best = farthest
        .map(|&(room, _)| Cell::from(room))
        .max_by_key(|&room| (wanted(room), CellHash::new(seed ^ u64::from(number), room).bits()));
    best.map_or((from, false), |room| (room, wanted(room)))
}

impl Labyrinth {
    /// Starts in the middle of a room, facing the way to the first beacon.
    #[must_use]
    pub fn new(course: Course) -> Self {
        let (lattice, seed) = (course.mode.lattice(), course.seed);
        let rooms = Rooms { lattice, maze: Endless::new(seed) };
        let easy = |&start: &Cell| {
            let (first, flat) = place_beacon(&rooms, seed, start, 0);
            flat && place_beacon(&rooms, seed, first, 1).1
        };
        let start = (0..1000).map(|x| Cell::X * x).find(easy).unwrap_or_default();
        let (foam, beacon) =
            (Foam::new(lattice, seed).with_anchor(start), place_beacon(&rooms, seed, start, 0).0);
        // The look takes the craft's size from the scale: here the cells are rooms, and their edges thin.
        let field = Field { jitter: 0.0, solid_share: 0.0, scale: 2.4, speed: 0.0 };
        let mut maze = Self {
            route: route(&rooms, start, beacon),
            rooms,
            world: Snapshot::still(foam, DVec4::ZERO, Frame::IDENTITY, field),
            seed,
            beacon,
            reached: 0,
            visited: HashSet::from([start]),
            trail: VecDeque::new(),
        };
        let flat = ease(&maze.world, DVec4::W, lattice.basis().inverse().row(3).normalize(), f64::INFINITY);
        maze.world.frame = maze.world.frame.turned(flat);
        maze.world.frame = maze.world.frame.turned(maze.hint(f64::INFINITY));
        maze
    }

    /// What there is to see.
    #[must_use]
    pub fn world(&self) -> &Snapshot {
        &self.world
    }

    /// The room that the craft is in.
    #[must_use]
    pub fn room(&self) -> Cell {
        self.world.foam.anchor()
    }

    /// The beacon's room.
    #[must_use]
    pub fn beacon(&self) -> Cell {
        self.beacon
    }

    /// How many beacons have been reached.
    #[must_use]
    pub fn reached(&self) -> u32 {
        self.reached
    }

    /// Whether this beacon is one of the first, and the way to it keeps to three of the maze's axes.
    #[must_use]
    pub fn is_flat(&self) -> bool {
        self.reached < FLAT_BEACONS && self.route.iter().all(|room| room.w == self.room().w)
    }

    /// The rooms on the way to the beacon, from the next one on.
    #[must_use]
    pub fn route(&self) -> &[Cell] {
        &self.route
    }

    /// Whether the craft has been in a room.
    #[must_use]
    pub fn has_visited(&self, room: Cell) -> bool {
        self.visited.contains(&room)
    }

    /// From the craft to a point, given from a room's middle, in the world's axes.
    #[must_use]
    pub fn toward(&self, room: Cell, point: DVec4) -> DVec4 {
        self.rooms.lattice.point(room - self.room()) + point - self.world.position
    }

    /// This room's doors.
    pub fn doors(&self) -> impl Iterator<Item = Door> {
        self.rooms.doors(self.room()).map(|room| {
            let middle = self.toward(self.room(), self.rooms.lattice.point(room - self.room()) / 2.0);
            Door { room, middle: self.world.frame.rotor().inverse() * middle }
        })
    }

    /// Whether no wall stands between the craft and a point that is `toward` from it.
    #[must_use]
    pub fn is_in_sight(&self, toward: DVec4) -> bool {
        let strides = (toward.length() / 0.05).ceil();
        let room = |stride: u32| {
            self.room()
                + self.rooms.lattice.nearest(self.world.position + toward * (f64::from(stride) / strides))
        };
        (1..=strides as u32)
            .map(room)
            .try_fold(self.room(), |last, room| {
                (room == last || self.rooms.is_open(last, room)).then_some(room)
            })
            .is_some()
    }

    /// The trail's points in this room and those next to it, each from the craft.
    pub fn trail(&self) -> impl Iterator<Item = DVec4> {
        let near = self.trail.iter().filter(|(room, _)| (*room - self.room()).abs().element_sum() <= 2);
        near.map(|&(room, point)| self.toward(room, point))
    }

    /// Where to go next: a point on the line through the next door, the farther along the nearer the craft is to
    /// that line, so that it never aims at the door's rim.
    fn next_point(&self) -> DVec4 {
        let way =
            self.route.first().map_or(DVec4::ZERO, |&room| self.rooms.lattice.point(room - self.room()));
        let aside = self.world.position.reject_from_normalized(way.normalize_or_zero()).length();
        way * (1.0 - 3.0 * aside).max(0.3) - self.world.position
    }

    /// The turn that eases the nose toward the way to the beacon in `seconds`.
    #[must_use]
    pub fn hint(&self, seconds: f64) -> Bivector {
        self.next_point()
            .try_normalize()
            .map_or(Bivector::ZERO, |way| ease(&self.world, DVec4::Z, way, seconds))
    }

    /// The turn that eases the slice onto three of the maze's four axes in `seconds`.
    #[must_use]
    pub fn square_up(&self, seconds: f64) -> Bivector {
        let inverse = self.rooms.lattice.basis().inverse();
        ease(
            &self.world,
            DVec4::W,
            nearest_to_ana(&self.world, [0, 1, 2, 3].map(|axis| inverse.row(axis))),
            seconds,
        )
    }

    /// Whether the slice still has to drift to the middle of the room.
    #[must_use]
    pub fn is_drifting(&self) -> bool {
        self.world.position.dot(self.world.frame.ana()).abs() > 1e-3
    }

    /// Moves for `seconds`, as far as the walls allow. The slice drifts along ana until it passes through the
    /// middle of the room, so that which doors show depends only on how the craft is turned.
    pub fn advance(&mut self, motion: Motion, seconds: f64) {
        self.world.frame = self.world.frame.turned(motion.turn);
        self.world.seconds += seconds;
        let (frame, ana) = (self.world.frame, self.world.frame.ana());
        let drift = -ana * self.world.position.dot(ana) * (1.0 - (-CENTRING * seconds).exp());
        let travel = (frame.rotor() * motion.travel.with_w(0.0) + drift).clamp_length_max(1.0);
        let strides = (travel.length() / STRIDE).ceil();
        (0..strides as u32).for_each(|_| self.stride(travel / strides));
    }

    fn stride(&mut self, by: DVec4) {
        let (before, lattice) = (self.room(), self.rooms.lattice);
        let point = self.rooms.slide(before, self.world.position, self.world.position + by);
        let (step, foam) = (lattice.nearest(point), self.world.foam);
        (self.world.foam, self.world.position) =
            (foam.with_anchor(before + step), point - lattice.point(step));

        let room = self.room();
        if self.trail.back().is_none_or(|&(room, point)| self.toward(room, point).length() > TRAIL.0) {
            self.trail.drain(..(self.trail.len() + 1).saturating_sub(TRAIL.1));
            self.trail.push_back((room, self.world.position));
        }
        let arrived = room == self.beacon && self.world.position.length() < REACH;
        if arrived {
            self.reached += 1;
            self.beacon = place_beacon(&self.rooms, self.seed, room, self.reached).0;
            self.visited.clear();
            self.trail.clear();
        }
        if arrived || room != before {
            self.visited.insert(room);
            self.route = route(&self.rooms, room, self.beacon);
        }
    }
}
