//! The autopilot: a beam search over stick movements, flown by the real rules.
//!
//! It keeps a handful of futures that all begin with the leg being flown. During each leg it extends
//! them by one more, a future a step, so that no frame bears the whole cost.

use std::collections::VecDeque;

use four_math::glam::DVec4;
use voronoi4::Error;

use super::{Probe, Run, Stick};

/// Steps in a leg: a tenth of a second.
const LEG: u32 = 12;
/// Legs planned ahead.
const DEPTH: usize = 7;
/// Futures kept, and futures kept when planning afresh.
const WIDTH: usize = LEG as usize;
const FRESH_WIDTH: usize = 40;
/// How far the stick moves in one leg, if it moves.
const NUDGE: i8 = Stick::FULL;
/// Futures that aim nearer to each other than this are twins.
const APART: f64 = 0.1;
/// The room, in cells, beyond which more is no better.
const COMFORT: f64 = 0.16;

#[derive(Clone, Debug)]
struct Future {
    /// Where the stick ends each leg to come.
    legs: VecDeque<Stick>,
    /// Where the last of them leaves the stick and the run.
    stick: Stick,
    run: Run,
    /// The point half a cell ahead of the nose, from the start of the run.
    aim: DVec4,
    cost: f64,
}

/// Flies a run with pitch and yaw, at no more than full stick.
#[derive(Debug, Default)]
pub struct Pilot {
    probe: Probe,
    futures: Vec<Future>,
    extended: Vec<Future>,
    /// The longest way known to be safe.
    plan: VecDeque<Stick>,
    /// The stick at the start and the end of this leg, and the steps flown of it.
    leg: (Stick, Stick),
    flown: u32,
}

/// The stick after `step` steps of a leg.
fn sweep((from, to): (Stick, Stick), step: u32) -> Stick {
    let mix = |a: i8, b: i8| (i32::from(a) + i32::from(b - a) * step as i32 / LEG as i32) as i8;
    Stick { pitch: mix(from.pitch, to.pitch), yaw: mix(from.yaw, to.yaw), roll: 0 }
}

impl Pilot {
    /// Flies `run` one step, and gives the input that it used. A pilot flies one run, from any point on.
    ///
    /// # Errors
    /// If the slicer fails.
    pub fn fly(&mut self, run: &mut Run) -> Result<Stick, Error> {
        if self.flown == 0 {
            self.choose_leg(run)?;
        }
        self.extend_one()?;
        let stick = sweep(self.leg, self.flown + 1);
        self.flown = (self.flown + 1) % LEG;
        run.step(stick, &mut self.probe)?;
        Ok(stick)
    }

    fn choose_leg(&mut self, run: &Run) -> Result<(), Error> {
        self.promote(WIDTH);
        if self.futures.is_empty() {
            self.plan_afresh(run)?;
        }
        if let Some(best) = self.futures.last().filter(|best| best.legs.len() >= self.plan.len()) {
            self.plan.clone_from(&best.legs);
        }
        let next = self.plan.pop_front().unwrap_or(self.leg.1);
        self.futures.retain_mut(|future| future.legs.len() == DEPTH && future.legs.pop_front() == Some(next));
        self.leg = (self.leg.1, next);
        Ok(())
    }

    /// Searches wider from the present, as deep as any future lives.
    fn plan_afresh(&mut self, run: &Run) -> Result<(), Error> {
        self.futures.push(Future {
            legs: VecDeque::new(),
            stick: self.leg.1,
            run: run.clone(),
            aim: DVec4::ZERO,
            cost: 0.0,
        });
        for depth in 1..=DEPTH {
            let fallback = self.futures.last().cloned();
            while !self.futures.is_empty() {
                self.extend_one()?;
            }
            self.promote(if depth < DEPTH { FRESH_WIDTH } else { WIDTH });
            if self.futures.is_empty() {
                self.futures.extend(fallback);
                break;
            }
        }
        Ok(())
    }

    /// Keeps the best of the extended futures, the very best last. Near twins would all die on the same
    /// edge, so they are kept only if there is room.
    fn promote(&mut self, width: usize) {
        self.extended.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        self.futures.clear();
        for apart in [APART, APART / 3.0, 0.0] {
            for future in &self.extended {
                if self.futures.len() < width
                    && self.futures.iter().all(|kept| kept.aim.distance(future.aim) > apart)
                {
                    self.futures.push(future.clone());
                }
            }
        }
        self.extended.clear();
        self.futures.reverse();
    }

    fn extend_one(&mut self) -> Result<(), Error> {
        let Some(parent) = self.futures.pop() else { return Ok(()) };
        let moves =
            |from: i8| [from - NUDGE, from, from + NUDGE].into_iter().filter(|to| to.abs() <= Stick::FULL);
        for pitch in moves(parent.stick.pitch) {
            for yaw in moves(parent.stick.yaw) {
                let child = self.fly_leg(&parent, Stick { pitch, yaw, roll: 0 })?;
                self.extended.extend(child);
            }
        }
        Ok(())
    }

    fn fly_leg(&mut self, parent: &Future, stick: Stick) -> Result<Option<Future>, Error> {
        let (mut run, mut cost) = (parent.run.clone(), parent.cost);
        for step in 1..=LEG {
            run.step(sweep((parent.stick, stick), step), &mut self.probe)?;
            if run.crash().is_some() {
                return Ok(None);
            }
            if step % (LEG / 2) == 0 {
                let squeeze =
                    run.now().danger(&mut self.probe, COMFORT)?.map_or(0.0, |(room, _)| 1.0 - room / COMFORT);
                cost += squeeze * squeeze;
            }
        }
        let effort = f64::from(stick.pitch.abs() + stick.yaw.abs()) / f64::from(Stick::FULL);
        let mut legs = parent.legs.clone();
        legs.push_back(stick);
        let aim = run.now().displacement() + run.now().frame.forward() * 0.5;
        Ok(Some(Future { legs, stick, run, aim, cost: cost + 0.02 * effort }))
    }
}
