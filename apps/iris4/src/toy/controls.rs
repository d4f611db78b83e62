//! From the mouse, keys, fingers and gamepad to walking and turning.

use four_math::glam::DVec2;
use four_shell::egui::{self, Key};
use four_shell::moves::{LOOK, PITCH, SQUARE_UP, STRAFE, THRUST, TURN, TWIST};
use four_shell::{Binding, Pad, Shell};
use march4::Grain;

use super::Iris;
use super::plot::Touched;
use super::thumbs::Thumbs;
use crate::world::{Control, Gaze};

/// Radians for one point of the wheel.
const WHEEL_GAIN: f64 = 0.002;
/// Radians a second.
const TURN_RATE: f64 = 1.4;
const TWIST_RATE: f64 = 1.0;
const LOOK_RATE: f64 = 0.8;

const GRAIN: Binding = Binding::new("grain", "next grain", &[Key::G], &[Pad::North]);
pub(super) const PANEL: Binding = Binding::new("panel", "hide or show the panel", &[Key::H], &[]);
/// A browser has its own use for F12.
const PICTURE_KEYS: &[Key] = if cfg!(target_arch = "wasm32") { &[Key::P] } else { &[Key::P, Key::F12] };
pub(super) const PICTURE: Binding = Binding::new("picture", "save a picture", PICTURE_KEYS, &[]);
pub(super) const ALL: &[Binding] = &[
    THRUST[1], THRUST[0], STRAFE[0], STRAFE[1], TURN[0], TURN[1], PITCH[1], PITCH[0], TWIST[0], TWIST[1],
    LOOK[0], LOOK[1], SQUARE_UP, GRAIN, PANEL, PICTURE,
];

impl Iris {
    /// Applies one frame's input over the view `rect`, and says whether any control is held.
    pub(super) fn steer(
        &mut self,
        ui: &egui::Ui,
        shell: &mut Shell,
        rect: egui::Rect,
        thumbs: Thumbs,
    ) -> bool {
        if shell.pressed(&PANEL) {
            self.show_panel = Some(!self.panel_shows(shell));
        }
        if shell.pressed(&GRAIN) {
            self.next_grain();
        }

        let (dragged, over) = (
            shell.look_round(ui, rect, &[rect]),
            shell.mouse.is_captured() || ui.rect_contains_pointer(rect),
        );
        let wheel = if over { ui.input(|input| input.smooth_scroll_delta.y) } else { 0.0 };
        let axes = [
            shell.axis(&TURN),
            shell.axis(&PITCH),
            shell.axis(&TWIST) + thumbs.twist,
            shell.axis(&LOOK) + thumbs.look,
            shell.axis(&STRAFE) + thumbs.walk.x,
            shell.axis(&THRUST) + thumbs.walk.y,
        ];
        let [turn, pitch, twist, look, right, forward] = axes;
        let by = Gaze {
            turn: turn * TURN_RATE * shell.seconds + dragged.x,
            pitch: pitch * TURN_RATE * shell.seconds - dragged.y,
            twist: twist * TWIST_RATE * shell.seconds + f64::from(wheel) * WHEEL_GAIN,
            look: look * LOOK_RATE * shell.seconds,
        };
        if by != Gaze::default() {
            // A hand on the mouse is never quite level, so pitch must be clearly meant.
            let sizes = [
                (by.turn, Control::Turn),
                (by.pitch / 3.0, Control::Pitch),
                (by.twist, Control::Twist),
                (by.look, Control::Look),
            ];
            let most = sizes.into_iter().max_by(|a, b| a.0.abs().total_cmp(&b.0.abs()));
            self.touched = most.map_or(self.touched, |(_, control)| Touched { control, own_axes: true });
            (self.scene.gaze, self.goal) = (self.scene.gaze.moved(by), None);
        }
        if shell.pressed(&SQUARE_UP) {
            self.square_up();
        }
        self.walker.walk(
            &self.land,
            self.scene.grain,
            self.scene.gaze.heading(),
            DVec2::new(right, forward),
            shell.seconds,
        );
        axes != [0.0; 6] || !self.walker.is_settled()
    }

    pub(super) fn next_grain(&mut self) {
        self.scene.grain = Grain::ALL[(self.scene.grain as usize + 1) % Grain::ALL.len()];
    }

    pub(super) fn square_up(&mut self) {
        self.goal = Some((self.scene.gaze.squared_up(), self.scene.sun));
    }
}
