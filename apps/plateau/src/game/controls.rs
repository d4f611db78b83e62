//! From keys and mouse to the simulation's integer stick.

use four_math::glam::DVec2;
use four_shell::Shell;
use four_shell::egui::Key;

use crate::sim::{STEP, Stick};

/// Radians for one count of the mouse.
const MOUSE_GAIN: f64 = 0.0016;
/// The radians that one unit of stick turns in one step.
const QUANTUM: f64 = Stick::TURN_RATE * STEP / Stick::FULL as f64;
/// A flick faster than the craft can turn is carried on for at most this many steps.
const BACKLOG_STEPS: f64 = 12.0;

pub(super) const HELP: [(&str, &str); 5] = [
    ("Mouse, arrows", "steer"),
    ("A / D, Q / E", "roll"),
    ("Esc, P", "pause"),
    ("R", "start again"),
    ("F3, F11", "frame rate, full screen"),
];

/// Yaw is x and pitch is y, in units of the stick.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Controls {
    keys: DVec2,
    roll: f64,
    /// Mouse motion not yet turned, so that rounding loses none.
    owed: DVec2,
}

impl Controls {
    /// Takes one frame's input.
    pub fn read(&mut self, shell: &Shell, invert_pitch: bool) {
        let (keys, sense) = (&shell.keys, DVec2::new(1.0, if invert_pitch { -1.0 } else { 1.0 }));
        let yaw = keys.axis(&[Key::ArrowLeft], &[Key::ArrowRight]);
        let pitch = keys.axis(&[Key::ArrowDown, Key::S], &[Key::ArrowUp, Key::W]);
        self.keys = DVec2::new(yaw, pitch) * sense * f64::from(Stick::FULL);
        self.roll = keys.axis(&[Key::A, Key::Q], &[Key::D, Key::E]) * f64::from(Stick::FULL);
        self.push(shell.mouse.motion() * DVec2::new(1.0, -1.0) * sense);
    }

    fn push(&mut self, counts: DVec2) {
        let most = DVec2::splat(f64::from(Stick::MOST) * BACKLOG_STEPS);
        self.owed = (self.owed + counts * MOUSE_GAIN / QUANTUM).clamp(-most, most);
    }

    /// The input for the first of the `steps` that are left in this frame.
    pub fn stick(&mut self, steps: u32) -> Stick {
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
