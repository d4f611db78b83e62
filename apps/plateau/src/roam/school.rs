//! The flight school: one idea at a time, and nothing hurts.

use four_math::glam::DVec4;
use voronoi4::Error;

use super::Motion;
use crate::sim::{Course, Field, Mode, Probe, Run, STEP, Snapshot, Steering, Stick};

/// Cells a second: gentler than a race.
const SPEED: f64 = 1.3;

/// One idea.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lesson {
    /// Flight within one slice.
    Plain,
    /// Each turn also tips the nose into w.
    Coupling,
    /// Standing still, turning changes the foam.
    Turning,
    /// Some cells are solid.
    Solids,
}

impl Lesson {
    /// All four, in order.
    pub const ALL: [Self; 4] = [Self::Plain, Self::Coupling, Self::Turning, Self::Solids];
}

/// A pupil's flight.
#[derive(Clone, Debug)]
pub struct School {
    world: Snapshot,
    /// How many lessons are done.
    done: usize,
    /// In this lesson: seconds flown, radians turned, and the farthest that the nose has leant into w.
    seconds: f64,
    turned: f64,
    lean: f64,
    /// When the craft last touched something.
    bumped: Option<f64>,
}

impl Default for School {
    fn default() -> Self {
        let world = Run::new(Course::new(Mode::Kelvin, 4242)).now().clone();
        Self { world, done: 0, seconds: 0.0, turned: 0.0, lean: 0.0, bumped: None }
    }
}

impl School {
    /// What there is to see.
    #[must_use]
    pub fn world(&self) -> &Snapshot {
        &self.world
    }

    /// The lesson, until all are done.
    #[must_use]
    pub fn lesson(&self) -> Option<Lesson> {
        Lesson::ALL.get(self.done).copied()
    }

    /// From 0 to 1. Each lesson takes time to read, and needs something done.
    #[must_use]
    pub fn progress(&self) -> f64 {
        let done = match self.lesson() {
            Some(Lesson::Plain | Lesson::Solids) => self.turned / 2.0,
            Some(Lesson::Coupling) => self.lean / 0.35,
            Some(Lesson::Turning) => self.turned / 3.0,
            None => 1.0,
        };
        (done.min(1.0) + (self.seconds / 12.0).min(1.0)) / 2.0
    }

    /// Seconds since the craft touched what would have ended a race.
    #[must_use]
    pub fn since_bump(&self) -> Option<f64> {
        self.bumped.map(|then| self.world.seconds - then)
    }

    /// Goes on to the next lesson.
    pub fn skip(&mut self) {
        (self.done, self.seconds, self.turned, self.lean) =
            ((self.done + 1).min(Lesson::ALL.len()), 0.0, 0.0, 0.0);
        if self.lesson() == Some(Lesson::Solids) {
            let Snapshot { foam, position, frame, field, seconds, .. } = self.world;
            self.world = Snapshot::still(foam, position, frame, Field { solid_share: 0.08, ..field });
            self.world.seconds = seconds;
        }
    }

    /// Flies one step.
    ///
    /// # Errors
    /// If the slicer fails.
    pub fn step(&mut self, stick: Stick, probe: &mut Probe) -> Result<(), Error> {
        let Some(lesson) = self.lesson() else { return Ok(()) };
        let steering = if lesson == Lesson::Plain { Steering::new(0.0, 0.0) } else { *Steering::standard() };
        let [pitch, yaw, roll] =
            [stick.pitch, stick.yaw, stick.roll].map(|axis| f64::from(axis) / f64::from(Stick::FULL));
        let (rate, speed) = if lesson == Lesson::Turning { (0.35, 0.0) } else { (0.8, SPEED) };
        let turn = steering.turn(pitch, yaw, roll) * (rate * Stick::TURN_RATE * STEP);
        Motion { travel: DVec4::Z * speed * STEP, turn }.apply(&mut self.world);
        self.world.seconds += STEP;
        self.seconds += STEP;
        self.turned += turn.length();
        self.lean = self.lean.max(self.world.frame.forward().w.abs());
        if speed > 0.0 && self.world.danger(probe, 0.0)?.is_some() {
            self.bumped = Some(self.world.seconds);
        }
        // The craft is never brought to rest against an edge.
        if self.progress() >= 1.0 && (lesson != Lesson::Coupling || self.world.danger(probe, 0.2)?.is_none())
        {
            self.skip();
        }
        Ok(())
    }
}
