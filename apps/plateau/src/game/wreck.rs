//! After a crash: the view backs off, and then the last two seconds go by slowly with what was hit marked.

use std::collections::VecDeque;

use four_math::Bivector;
use four_math::glam::DVec4;
use four_shell::egui::{Align2, Stroke, Ui, vec2};
use four_shell::theme::{ALARM, INK, NIGHT, bold, overlay, plate};
use four_shell::{Failure, Shell, side_colour};

use super::Hangar;
use super::hud::Screening;
use crate::sim::{Obstacle, Run, STEP, STEPS_PER_SECOND, Snapshot};

const STEPS: usize = 2 * STEPS_PER_SECOND as usize;
/// How fast they go by.
const SLOW: f64 = 0.4;
/// Seconds for which the view backs away, and how far, in the foam's cells.
const RECOIL: (f64, f64) = (0.45, 0.3);
/// Seconds before the slow replay.
const PAUSE: f64 = 1.2;

#[derive(Debug, Default)]
pub(super) struct Wreck {
    /// The run after each of its last steps.
    tail: VecDeque<Run>,
    seconds: f64,
    /// egui's time at the crash.
    began: Option<f64>,
}

/// The end of a run, `seconds` after it, with the view backing away.
fn recoiled(run: &Run, seconds: f64) -> Snapshot {
    let (mut world, left) = (run.now().clone(), (1.0 - seconds / RECOIL.0).max(0.0));
    // Moving along the nose keeps the slice, so this is the very foam that was hit.
    world.position -= world.frame.forward() * RECOIL.1 * (1.0 - left.powi(3));
    world
}

/// The point that ended `run`, in the axes of `world`'s craft.
fn hit_from(run: &Run, world: &Snapshot) -> Option<DVec4> {
    let end = run.now();
    let hit = end.displacement() + end.slice().vector_to_world(run.crash()?.point / end.field.scale);
    Some(world.slice().vector_to_local(hit - world.displacement()))
}

/// Rings the point that ended `run`, as seen from `world`, and says if it is outside the slice there.
pub(super) fn mark(ui: &Ui, shell: &Shell, run: &Run, world: &Snapshot) {
    let Some(own) = hit_from(run, world) else { return };
    let rect = ui.max_rect();
    let (at, colour) = (
        rect.shrink(48.0).clamp(Screening::new(rect, shell).place(own.truncate())),
        side_colour(2.0 * own.w),
    );
    ui.painter().circle_stroke(at, 34.0, Stroke::new(7.0, NIGHT.gamma_multiply(0.6)));
    ui.painter().circle_stroke(at, 34.0, Stroke::new(3.0, colour));
    if own.w.abs() >= 0.05 {
        let text = format!("{:.1} cells {}", own.w.abs(), if own.w > 0.0 { "ana" } else { "kata" });
        plate(ui.painter(), at + vec2(0.0, 42.0), &text, bold(13.0), colour);
    }
}

impl Wreck {
    /// Takes the run after a step.
    pub fn note(&mut self, run: &Run) {
        if self.tail.back().is_none_or(|last| last.steps() < run.steps()) {
            self.tail.drain(..(self.tail.len() + 1).saturating_sub(STEPS));
            self.tail.push_back(run.clone());
        }
    }

    pub fn show(&mut self, ui: &Ui, shell: &mut Shell, hangar: &mut Hangar) -> Result<(), Failure> {
        let Some(end) = self.tail.back() else { return Ok(()) };
        let (calm, length) = (shell.preferences.calm, (self.tail.len() - 1) as f64 * STEP / SLOW);
        self.seconds = if calm { PAUSE + length + RECOIL.0 } else { self.seconds + shell.seconds };
        let into = self.seconds - PAUSE;
        let mut world = if (0.0..length).contains(&into) {
            let steps = into * SLOW / STEP;
            self.tail.get(steps.ceil() as usize).unwrap_or(end).before(steps.ceil() - steps)
        } else {
            recoiled(end, if into < 0.0 { self.seconds } else { into - length })
        };
        if let Some(hit) = hit_from(end, &world).filter(|_| self.clear_side(ui) == Align2::CENTER_BOTTOM) {
            // The view dips, which keeps the slice, until the hit stands above the card.
            let dip = (0.5 * shell.tan_half_height(ui.max_rect())).atan()
                - hit.y.atan2(hit.z.max(0.1)).clamp(-0.6, 0.6);
            let left = (1.0 - self.seconds / RECOIL.0).max(0.0);
            world.frame = world.frame.turned(Bivector::YZ * dip * (1.0 - left.powi(3)));
        }
        if self.began.is_none() {
            self.began = Some(ui.input(|input| input.time));
            shell.stage.refresh();
        }
        hangar.show(ui, shell, &world, !calm && into < length + RECOIL.0 + 0.15)?;
        let (rect, flash) = (ui.max_rect(), (1.0 - self.seconds as f32 / 0.35).max(0.0));
        ui.painter().rect_filled(rect, 0.0, ALARM.gamma_multiply(0.3 * flash));
        mark(ui, shell, end, &world);
        if (0.0..length).contains(&into) {
            overlay(
                ui.painter(),
                rect.center_top() + vec2(0.0, 20.0),
                Align2::CENTER_TOP,
                "The last two seconds, slowly",
                bold(15.0),
                INK,
            );
        }
        Ok(())
    }

    /// Whether the crash is so recent that a press may still be meant for steering.
    pub fn is_fresh(&self, ui: &Ui) -> bool {
        self.began.is_some_and(|began| ui.input(|input| input.time) - began < 0.6)
    }

    /// Where a card leaves the mark in view.
    pub fn clear_side(&self, ui: &Ui) -> Align2 {
        match self.tail.back().and_then(Run::crash) {
            _ if ui.max_rect().aspect_ratio() < 1.0 || ui.max_rect().height() < 560.0 => {
                Align2::CENTER_BOTTOM
            }
            Some(crash) if crash.point.x < 0.0 => Align2::RIGHT_CENTER,
            _ => Align2::LEFT_CENTER,
        }
    }

    /// What ended a run, and a sentence or two on it.
    pub fn account(run: &Run) -> (&'static str, String) {
        let Some(crash) = run.crash() else {
            return ("Two hours", "That is as long as a run can be.".into());
        };
        let (what, lesson) = match crash.obstacle {
            Obstacle::Edge => ("You hit an edge", "Edges are the tubes where three cells meet."),
            Obstacle::Solid => ("You hit a solid cell", "The crimson cells do not let you through."),
        };
        let point = crash.point;
        let side = match point.abs().max_position() {
            _ if point.length() == 0.0 => "It swung into your slice round you.",
            0 if point.x < 0.0 => "This one was on your left.",
            0 => "This one was on your right.",
            1 if point.y < 0.0 => "This one was below you.",
            1 => "This one was above you.",
            _ if point.z < 0.0 => "This one swept in from behind.",
            _ => "This one was dead ahead.",
        };
        (what, format!("{lesson} {side}"))
    }
}
