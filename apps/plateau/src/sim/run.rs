use four_math::glam::{DVec3, DVec4};
use four_math::{Bivector, Frame, Slice};
use lattice4::Cell;
use voronoi4::{Clearance, Contact, Error, Foam};

use super::{Course, Field, METRES_PER_CELL, Probe, STEP, Steering, Stick, TUBE_RADIUS, WALL_CLEARANCE};

/// Nothing hurts for the first 1.2 s.
const GRACE_STEPS: u32 = 144;
/// Seconds for a held roll to reach its full rate.
const ROLL_EASE: f64 = 0.3;
/// Seconds for which a cell is cloudy before it sets.
const CLOUDING: f64 = 1.0;

/// What the craft can hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// The tube round a line where three cells meet.
    Edge,
    /// A solid cell.
    Solid,
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crash {
    /// What was hit.
    pub obstacle: Obstacle,
    /// Its nearest point, right, up and forward of the craft.
    pub point: DVec3,
}

/// The world at one moment: all that a picture needs.
///
/// Lengths in the foam are in its own cells, so that the press scales it about the craft: divide a
/// length of the rules by the field's scale.
#[derive(Clone, Debug, PartialEq)]
pub struct Snapshot {
    /// The foam, anchored near the craft.
    pub foam: Foam,
    /// The craft, in the foam.
    pub position: DVec4,
    /// How it is turned.
    pub frame: Frame,
    /// The field at this distance.
    pub field: Field,
    /// Cells flown.
    pub distance: f64,
    /// Seconds flown.
    pub seconds: f64,
    /// The solid share a moment from now.
    coming_share: f64,
    /// Solid cells that set round the craft, and let it leave.
    excused: Vec<Cell>,
}

impl Snapshot {
    /// A world that is no part of a run: its field stays as it is.
    #[must_use]
    pub fn still(foam: Foam, position: DVec4, frame: Frame, field: Field) -> Self {
        Self {
            foam,
            position,
            frame,
            field,
            distance: 0.0,
            seconds: 0.0,
            coming_share: field.solid_share,
            excused: Vec::new(),
        }
    }

    /// The slice that the craft sees.
    #[must_use]
    pub fn slice(&self) -> Slice {
        Slice::through(self.position, self.frame)
    }

    /// The craft, from the lattice point at which the run began.
    #[must_use]
    pub fn displacement(&self) -> DVec4 {
        self.foam.lattice().point(self.foam.anchor()) + self.position
    }

    /// The solid share at which a cell sets.
    fn threshold(&self, cell: Cell) -> f64 {
        self.foam.hash(cell).unit(4)
    }

    /// Whether a cell would stop the craft.
    #[must_use]
    pub fn is_solid(&self, cell: Cell) -> bool {
        self.threshold(cell) < self.field.solid_share && !self.excused.contains(&cell)
    }

    /// From 0 for a clear cell to 1 for one that has set.
    #[must_use]
    pub fn cloudiness(&self, cell: Cell) -> f64 {
        let span = (self.coming_share - self.field.solid_share).max(f64::MIN_POSITIVE);
        ((self.coming_share - self.threshold(cell)) / span).clamp(0.0, 1.0)
    }

    /// The nearest thing within `margin` of being hit: the room left, in cells, and where it is.
    ///
    /// # Errors
    /// If `margin` is out of range.
    pub fn danger(&self, probe: &mut Probe, margin: f64) -> Result<Option<(f64, Crash)>, Error> {
        let limit = (WALL_CLEARANCE + margin) / self.field.scale;
        Ok(self.nearest_danger(
            probe.clearance(&self.foam, &self.slice(), limit, |cell| self.is_solid(cell))?,
            margin,
        ))
    }

    fn nearest_danger(&self, clearance: Clearance<Cell>, margin: f64) -> Option<(f64, Crash)> {
        let scale = self.field.scale;
        let room = |contact: Option<Contact<Cell>>, obstacle, radius: f64| {
            contact.map(|contact| {
                (contact.distance * scale - radius, Crash { obstacle, point: contact.point * scale })
            })
        };
        let both = [
            room(clearance.edge, Obstacle::Edge, TUBE_RADIUS),
            room(clearance.solid, Obstacle::Solid, WALL_CLEARANCE),
        ];
        both.into_iter().flatten().filter(|(room, _)| *room < margin).min_by(|a, b| a.0.total_cmp(&b.0))
    }
}

/// Off the crystal's axes: the first of the seed's picks that is clear of edges for the length of the
/// grace and a little more, or else the one that is clear for longest.
fn opening_heading(course: Course) -> Frame {
    const PICKS: u32 = 24;
    const STRIDE: f64 = 0.05;
    const STRIDES: u32 = 64;
    let foam = Foam::new(course.mode.lattice(), course.seed).with_jitter(course.mode.jitter().0);
    let aside = |index, least: f64, most: f64| {
        let draw = foam.hash(Cell::ZERO).unit(index) * 2.0 - 1.0;
        least.copysign(draw) + (most - least) * draw
    };
    let (mut probe, mut best) = (Probe::new(), (0, Frame::IDENTITY));
    for index in (0..PICKS).map(|pick| 5 + 2 * pick) {
        let frame = Frame::IDENTITY
            .turned(Bivector::XZ * aside(index, 0.2, 0.6))
            .turned(Bivector::YZ * aside(index + 1, 0.12, 0.4));
        let blocked = |stride: &u32| {
            let slice = Slice::through(
                foam.position(Cell::ZERO) + frame.forward() * STRIDE * f64::from(*stride),
                frame,
            );
            !probe
                .clearance(&foam, &slice, TUBE_RADIUS + 0.03, |_| false)
                .is_ok_and(|clear| clear.edge.is_none())
        };
        match (1..=STRIDES).find(blocked) {
            None => return frame,
            Some(stride) if stride > best.0 => best = (stride, frame),
            Some(_) => {}
        }
    }
    best.1
}

/// One flight.
#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    course: Course,
    now: Snapshot,
    /// The last step's turn, and its travel in the foam.
    last_move: (Bivector, DVec4),
    /// The roll rate, as a share of the full rate.
    roll: f64,
    steps: u32,
    crash: Option<Crash>,
}

impl Run {
    /// Starts at a cell's site, square to w, heading off the crystal's axes.
    #[must_use]
    pub fn new(course: Course) -> Self {
        Self::starting_at(course, 0.0)
    }

    /// Starts at the same spot, with the foam as it is after `distance` cells.
    #[must_use]
    pub fn starting_at(course: Course, distance: f64) -> Self {
        let field = Field::at(course.mode, distance);
        let foam = Foam::new(course.mode.lattice(), course.seed).with_jitter(field.jitter);
        let frame = opening_heading(course);
        let now = Snapshot::still(foam, foam.position(Cell::ZERO), frame, field);
        let mut run = Self { course, now, last_move: Default::default(), roll: 0.0, steps: 0, crash: None };
        run.reach(distance);
        run
    }

    fn reach(&mut self, distance: f64) {
        let (now, field) = (&mut self.now, Field::at(self.course.mode, distance));
        (now.distance, now.field, now.foam) = (distance, field, now.foam.with_jitter(field.jitter));
        now.coming_share = Field::at(self.course.mode, distance + field.speed * CLOUDING).solid_share;
    }

    /// Flies one step. After a crash it does nothing.
    ///
    /// # Errors
    /// If the slicer fails.
    pub fn step(&mut self, stick: Stick, probe: &mut Probe) -> Result<(), Error> {
        if self.crash.is_some() {
            return Ok(());
        }
        let (share_before, excused_before) =
            (self.now.field.solid_share, std::mem::take(&mut self.now.excused));
        self.advance(stick);

        // A solid cell within the clearance is excused if it has only just set, or was excused a step ago.
        loop {
            let (now, in_grace) = (&self.now, self.in_grace());
            let limit = WALL_CLEARANCE / now.field.scale;
            let clearance = probe.clearance(&now.foam, &now.slice(), limit, |cell| now.is_solid(cell))?;
            match clearance.solid.map(|solid| solid.site) {
                Some(cell)
                    if in_grace || now.threshold(cell) >= share_before || excused_before.contains(&cell) =>
                {
                    self.now.excused.push(cell);
                }
                _ => {
                    self.crash =
                        now.nearest_danger(clearance, 0.0).map(|(_, crash)| crash).filter(|_| !in_grace);
                    break;
                }
            }
        }
        Ok(())
    }

    /// Turns and moves, heedless of what is in the way.
    pub fn advance(&mut self, stick: Stick) {
        let share = |value: i8, most: i8| f64::from(value.clamp(-most, most)) / f64::from(Stick::FULL);
        // Roll builds up gradually, but slackens and stops at once.
        let wanted = share(stick.roll, Stick::FULL);
        self.roll =
            ((self.roll * wanted.signum()).max(0.0) + STEP / ROLL_EASE).min(wanted.abs()).copysign(wanted);
        let turn = Steering::standard().turn(
            share(stick.pitch, Stick::MOST),
            share(stick.yaw, Stick::MOST),
            self.roll,
        ) * (Stick::TURN_RATE * STEP);

        let now = &mut self.now;
        now.frame = now.frame.turned(turn);
        let length = now.field.speed * STEP;
        let travel = now.frame.forward() * (length / now.field.scale);
        now.position = now.foam.follow(now.position + travel);
        self.steps = self.steps.saturating_add(1);
        now.seconds = f64::from(self.steps) * STEP;
        self.last_move = (turn, travel);
        self.reach(self.now.distance + length);
    }

    /// The world after the last step.
    #[must_use]
    pub fn now(&self) -> &Snapshot {
        &self.now
    }

    /// The world a share `back` of a step ago, for frames that fall between steps.
    #[must_use]
    pub fn before(&self, back: f64) -> Snapshot {
        let ((turn, travel), now) = (self.last_move, &self.now);
        let (position, frame) = (now.position - travel * back, now.frame.turned(turn * -back));
        Snapshot { position, frame, seconds: now.seconds - back * STEP, ..now.clone() }
    }

    /// The foam being flown.
    #[must_use]
    pub fn course(&self) -> Course {
        self.course
    }

    /// Steps flown.
    #[must_use]
    pub fn steps(&self) -> u32 {
        self.steps
    }

    /// The score.
    #[must_use]
    pub fn metres(&self) -> u64 {
        (self.now.distance * METRES_PER_CELL) as u64
    }

    /// Whether the craft cannot be hurt yet.
    #[must_use]
    pub fn in_grace(&self) -> bool {
        self.steps <= GRACE_STEPS
    }

    /// How it ended, if it has.
    #[must_use]
    pub fn crash(&self) -> Option<Crash> {
        self.crash
    }
}
