//! From keys, mouse, fingers and gamepad to the simulation's integer stick.

use four_math::glam::DVec2;
use four_shell::egui::{Align2, Key, Rect, Ui, vec2};
use four_shell::theme::THUMB;
use four_shell::{Binding, Pad, Shell};

use crate::sim::{STEP, Stick};

/// Radians for one count of the mouse.
const MOUSE_GAIN: f64 = 0.0016;
/// The radians that one unit of stick turns in one step.
const QUANTUM: f64 = Stick::TURN_RATE * STEP / Stick::FULL as f64;
/// A flick faster than the craft can turn is carried on for at most this many steps.
const BACKLOG_STEPS: f64 = 12.0;

const YAW: [Binding; 2] = [
    Binding::new("left", "steer left", &[Key::ArrowLeft], &[Pad::LeftStickLeft]),
    Binding::new("right", "steer right", &[Key::ArrowRight], &[Pad::LeftStickRight]),
];
const PITCH: [Binding; 2] = [
    Binding::new("down", "nose down", &[Key::ArrowDown, Key::S], &[Pad::LeftStickDown]),
    Binding::new("up", "nose up", &[Key::ArrowUp, Key::W], &[Pad::LeftStickUp]),
];
const ROLL: [Binding; 2] = [
    Binding::new("roll-left", "roll left", &[Key::A, Key::Q], &[Pad::LeftBumper, Pad::RightStickLeft]),
    Binding::new("roll-right", "roll right", &[Key::D, Key::E], &[Pad::RightBumper, Pad::RightStickRight]),
];
pub(super) const PAUSE: Binding = Binding::new("pause", "pause, as Esc does", &[Key::P], &[]);
pub(super) const AGAIN: Binding = Binding::new("again", "start again", &[Key::R], &[Pad::North]);
pub(super) const GHOSTS: Binding =
    Binding::new("ghosts", "ghosts of the edges ana and kata", &[Key::G], &[Pad::West]);
pub(super) const ALL: &[Binding] =
    &[YAW[0], YAW[1], PITCH[1], PITCH[0], ROLL[0], ROLL[1], PAUSE, AGAIN, GHOSTS];

/// How to steer, in a line.
pub(super) fn hint(shell: &Shell) -> String {
    if shell.touch.in_use() {
        return "The stick steers, and the buttons roll".into();
    }
    format!(
        "Mouse or {} steer · {} roll",
        shell.key_names(&[YAW[0], YAW[1], PITCH[1], PITCH[0]]),
        shell.key_names(&ROLL)
    )
}

/// A button in the top right corner for a player who uses fingers: whether it was tapped.
pub(super) fn top_button(ui: &Ui, shell: &Shell, text: &str) -> bool {
    corner_button(ui, shell, Align2::RIGHT_TOP, text)
}

pub(super) fn corner_button(ui: &Ui, shell: &Shell, corner: Align2, text: &str) -> bool {
    let button = corner.align_size_within_rect(vec2(THUMB + 16.0, THUMB), ui.max_rect().shrink(12.0));
    shell.touch.in_use() && shell.touch.button(ui.painter(), button, text) && shell.touch.tapped(button)
}

/// Whether the player asks for a pause, or has left the controls.
pub(super) fn wants_pause(ui: &Ui, shell: &Shell) -> bool {
    top_button(ui, shell, "Pause") || shell.interrupted || shell.keys.pressed(&[Key::Escape])
}

/// The stick for the left thumb: its push, if the player is using fingers.
pub(super) fn thumb_stick(ui: &Ui, shell: &Shell) -> DVec2 {
    let rect = ui.max_rect();
    let zone = Rect::from_min_max(
        rect.left_top() + vec2(0.0, 0.35 * rect.height()),
        rect.center_bottom() - vec2(8.0, 0.0),
    );
    if shell.touch.in_use() {
        shell.touch.stick(ui.painter(), zone, rect.left_bottom() + vec2(88.0, -96.0))
    } else {
        DVec2::ZERO
    }
}

/// Two buttons for the right thumb, `row` rows from the bottom: whether each is held.
pub(super) fn thumb_buttons(ui: &Ui, shell: &Shell, row: u8, texts: [&str; 2]) -> [bool; 2] {
    [0, 1].map(|side| {
        let corner = ui.max_rect().right_bottom()
            - vec2(14.0 + 86.0 * (1 - side) as f32, 28.0 + 68.0 * f32::from(row));
        let rect = Align2::RIGHT_BOTTOM.anchor_size(corner, vec2(80.0, 60.0));
        shell.touch.in_use() && shell.touch.button(ui.painter(), rect, texts[side])
    })
}

/// Two opposed [`thumb_buttons`]: −1, 0 or 1.
pub(super) fn thumb_pair(ui: &Ui, shell: &Shell, row: u8, texts: [&str; 2]) -> f64 {
    let [less, more] = thumb_buttons(ui, shell, row, texts).map(f64::from);
    more - less
}

/// Yaw is x and pitch is y, in units of the stick.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Controls {
    keys: DVec2,
    roll: f64,
    /// Mouse motion not yet turned, so that rounding loses none.
    owed: DVec2,
    /// Steps due but not yet flown: less than one, between frames.
    due: f64,
}

impl Controls {
    /// Takes one frame's input.
    pub fn read(&mut self, ui: &Ui, shell: &Shell, invert_pitch: bool) {
        let (sense, full) = (DVec2::new(1.0, if invert_pitch { -1.0 } else { 1.0 }), f64::from(Stick::FULL));
        let push = DVec2::new(shell.axis(&YAW), shell.axis(&PITCH)) + thumb_stick(ui, shell);
        self.keys = (push.clamp(DVec2::NEG_ONE, DVec2::ONE) * sense * full).round();
        self.roll =
            (shell.axis(&ROLL) + thumb_pair(ui, shell, 0, ["↺ roll", "roll ↻"])).clamp(-1.0, 1.0) * full;
        self.push(shell.mouse.motion() * DVec2::new(1.0, -1.0) * sense);
    }

    /// The inputs for the steps that fall due in `seconds`.
    pub fn sticks(&mut self, seconds: f64) -> impl Iterator<Item = Stick> {
        self.due += seconds / STEP;
        let steps = self.due as u32;
        self.due = self.due.fract();
        (1..=steps).rev().map(|left| self.stick(left))
    }

    /// Whether the player is steering.
    pub fn is_held(&self) -> bool {
        self.keys != DVec2::ZERO || self.roll != 0.0 || self.owed.length() > 2.0 * f64::from(Stick::FULL)
    }

    /// The share of a step by which the picture should trail the last step flown.
    pub fn lag(&self) -> f64 {
        1.0 - self.due
    }

    fn push(&mut self, counts: DVec2) {
        let most = DVec2::splat(f64::from(Stick::MOST) * BACKLOG_STEPS);
        self.owed = (self.owed + counts * MOUSE_GAIN / QUANTUM).clamp(-most, most);
    }

    /// The input for the first of the `steps` that are left in this frame.
    fn stick(&mut self, steps: u32) -> Stick {
        let most = DVec2::splat(Stick::MOST.into());
        let total = (self.keys + self.owed / f64::from(steps)).round().clamp(-most, most);
        self.owed -= total - self.keys;
        Stick { pitch: total.y as i8, yaw: total.x as i8, roll: self.roll as i8 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mouse_turns_the_same_angle_at_any_frame_rate() {
        for (frames, steps) in [(30, 4), (120, 1), (480, 1)] {
            let (mut controls, mut turned) = (Controls::default(), 0.0);
            for _ in 0..frames {
                controls.push(DVec2::X * 100.0 / f64::from(frames));
                (1..=steps).rev().for_each(|left| turned += f64::from(controls.stick(left).yaw) * QUANTUM);
            }
            assert!((turned - 100.0 * MOUSE_GAIN).abs() <= QUANTUM);
        }
    }

    #[test]
    fn a_flick_is_held_to_three_times_full_stick_and_soon_ends() {
        let mut controls = Controls::default();
        controls.push(DVec2::Y * 1e6);
        let pitches: Vec<_> = (0..13).map(|_| controls.stick(1).pitch).collect();
        assert_eq!((pitches[0], pitches[11], pitches[12]), (120, 120, 0));
    }
}
