use voronoi4::Error;

use super::{Ending, Flier, MOST_STEPS, Replay};
use crate::sim::{Course, Pilot, Probe, Run, Stick};

/// A run that notes its inputs as it is flown.
#[derive(Clone, Debug)]
pub struct Recording {
    run: Run,
    flier: Flier,
    start: u32,
    inputs: Vec<Stick>,
    seconds_lost: f64,
}

impl Recording {
    /// From the start.
    #[must_use]
    pub fn new(course: Course) -> Self {
        Self { run: Run::new(course), flier: Flier::Player, start: 0, inputs: Vec::new(), seconds_lost: 0.0 }
    }

    /// A practice run, in the foam as it is after `start` cells.
    #[must_use]
    pub fn practice(course: Course, start: u32) -> Self {
        Self {
            run: Run::starting_at(course, start.into()),
            flier: Flier::Practice,
            start,
            inputs: Vec::new(),
            seconds_lost: 0.0,
        }
    }

    /// The run so far.
    #[must_use]
    pub fn run(&self) -> &Run {
        &self.run
    }

    /// Who is flying.
    #[must_use]
    pub fn flier(&self) -> Flier {
        self.flier
    }

    /// Whether it has crashed or reached the limit of length.
    #[must_use]
    pub fn is_over(&self) -> bool {
        self.run.crash().is_some() || self.run.steps() >= MOST_STEPS
    }

    /// Flies one step, unless it is over.
    ///
    /// # Errors
    /// If the slicer fails.
    pub fn step(&mut self, stick: Stick, probe: &mut Probe) -> Result<(), Error> {
        if !self.is_over() {
            self.run.step(stick, probe)?;
            self.inputs.push(stick);
        }
        Ok(())
    }

    /// Has the autopilot fly one step, which makes the run its own.
    ///
    /// # Errors
    /// If the slicer fails.
    pub fn hand_to(&mut self, pilot: &mut Pilot) -> Result<(), Error> {
        if !self.is_over() {
            self.inputs.push(pilot.fly(&mut self.run)?);
            self.flier = if self.flier == Flier::Practice { self.flier } else { Flier::Autopilot };
        }
        Ok(())
    }

    /// Notes that the clock ran `seconds` ahead of the world. A hitch or two is forgiven: a run is slowed once
    /// it is behind by a second and a twentieth of its length. No one stall counts for more than half a second.
    pub fn fall_behind(&mut self, seconds: f64) {
        self.seconds_lost += seconds.clamp(0.0, 0.5);
        if self.seconds_lost > 1.0 + self.run.now().seconds / 20.0 {
            self.slow();
        }
    }

    /// Notes that the world does not keep time with the clock.
    pub fn slow(&mut self) {
        if self.flier == Flier::Player {
            self.flier = Flier::Slowed;
        }
    }

    /// The replay so far.
    #[must_use]
    pub fn replay(&self) -> Replay {
        let Self { run, flier, start, inputs, .. } = self;
        Replay {
            course: run.course(),
            flier: *flier,
            start: *start,
            player: String::new(),
            inputs: inputs.clone(),
            ending: Ending::of(run),
        }
    }
}
