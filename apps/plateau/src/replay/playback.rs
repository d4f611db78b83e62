use std::task::Poll;

use super::{Ending, Refusal, Replay};
use crate::sim::{Probe, Run, STEPS_PER_SECOND, Snapshot};

/// The steps between the states that are kept for going back.
const MARK: u32 = STEPS_PER_SECOND;

/// A replay being flown again, to any step and in any order.
#[derive(Debug)]
pub struct Playback {
    replay: Replay,
    probe: Probe,
    marks: Vec<Run>,
    run: Run,
}

impl Playback {
    /// At its start.
    #[must_use]
    pub fn new(replay: Replay) -> Self {
        let run = Run::starting_at(replay.course, replay.start.into());
        Self { replay, probe: Probe::new(), marks: vec![run.clone()], run }
    }

    /// Reads a file and flies it to its end.
    ///
    /// # Errors
    /// With the reason that it is refused.
    pub fn verified(file: &[u8]) -> Result<Self, Refusal> {
        let mut playback = Self::new(Replay::from_bytes(file)?);
        loop {
            if let Poll::Ready(verdict) = playback.check(u32::MAX) {
                return verdict.map(|()| playback);
            }
        }
    }

    /// What is being flown.
    #[must_use]
    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// The run, at the step last sought.
    #[must_use]
    pub fn run(&self) -> &Run {
        &self.run
    }

    /// Its length in steps.
    #[must_use]
    pub fn steps(&self) -> u32 {
        self.replay.inputs.len() as u32
    }

    fn seek(&mut self, step: u32) -> Result<(), Refusal> {
        let step = step.min(self.steps());
        let mark = &self.marks[((step / MARK) as usize).min(self.marks.len() - 1)];
        if !(mark.steps()..=step).contains(&self.run.steps()) {
            self.run.clone_from(mark);
        }
        for &stick in &self.replay.inputs[self.run.steps() as usize..step as usize] {
            if self.run.crash().is_some() {
                return Err(Refusal::GoesOn(self.run.steps()));
            }
            self.run.step(stick, &mut self.probe).map_err(|error| Refusal::Unflyable(error.to_string()))?;
            if self.run.steps() == self.marks.len() as u32 * MARK {
                self.marks.push(self.run.clone());
            }
        }
        Ok(())
    }

    /// The world after a number of steps, which need not be whole. Past the end it is the end.
    ///
    /// # Errors
    /// If the replay cannot be flown that far.
    pub fn at(&mut self, steps: f64) -> Result<Snapshot, Refusal> {
        self.seek(steps.ceil() as u32)?;
        Ok(self.run.before((f64::from(self.run.steps()) - steps).clamp(0.0, 1.0)))
    }

    /// Flies at most `steps` more, and at the end says whether it is where the replay says.
    pub fn check(&mut self, steps: u32) -> Poll<Result<(), Refusal>> {
        self.seek(self.run.steps().saturating_add(steps))?;
        match Ending::of(&self.run) {
            _ if self.run.steps() < self.steps() => Poll::Pending,
            ending if ending == self.replay.ending => Poll::Ready(Ok(())),
            ending => Poll::Ready(Err(Refusal::EndsElsewhere(ending.metres))),
        }
    }
}
