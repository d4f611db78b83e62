//! The mouse and keys.

use four_math::glam::DVec2;
use four_shell::Shell;
use four_shell::egui::{self, Key};
use march4::Grain;

use super::Iris;
use super::plot::Touched;
use crate::world::{Control, Gaze};

/// Radians for one count of the mouse, and for one point of the wheel.
const MOUSE_GAIN: f64 = 0.002;
const WHEEL_GAIN: f64 = 0.002;
/// Radians a second.
const TURN_RATE: f64 = 1.4;
const TWIST_RATE: f64 = 1.0;
const LOOK_RATE: f64 = 0.8;

pub(super) const HELP: [(&str, &str); 8] = [
    ("W A S D", "walk"),
    ("Mouse, arrows", "turn, and look up and down"),
    ("Z / C, wheel", "twist your right into w"),
    ("Q / E", "look into w"),
    ("X", "square up to w again"),
    ("G", "next grain"),
    ("P", "save a picture"),
    ("H, F3, F11", "panel, frame rate, full screen"),
];

impl Iris {
    /// Applies one frame's input over the view `rect`, and says whether any control is held.
    pub(super) fn steer(&mut self, ui: &egui::Ui, shell: &mut Shell, rect: egui::Rect) -> bool {
        let view = ui.interact(rect, egui::Id::unique("view"), egui::Sense::CLICK | egui::Sense::DRAG);
        let captured = shell.mouse.is_captured();
        if view.clicked() || shell.keys.pressed(&[Key::Escape]) {
            shell.mouse.capture(view.clicked() && !captured);
        }
        // Keys that a slider or a number box is using are not for walking.
        let idle = four_shell::Keys::default();
        let keys = if ui.memory(|memory| memory.focused().is_some()) { &idle } else { &shell.keys };
        self.show_panel ^= keys.pressed(&[Key::H]);
        if keys.pressed(&[Key::G]) {
            self.scene.grain = Grain::ALL[(self.scene.grain as usize + 1) % Grain::ALL.len()];
        }

        let dragged = if captured {
            shell.mouse.motion()
        } else {
            DVec2::new(view.drag_delta().x.into(), view.drag_delta().y.into())
        };
        let wheel =
            if captured || view.hovered() { ui.input(|input| input.smooth_scroll_delta.y) } else { 0.0 };
        let axes = [
            (Key::ArrowLeft, Key::ArrowRight),
            (Key::ArrowDown, Key::ArrowUp),
            (Key::Z, Key::C),
            (Key::Q, Key::E),
            (Key::A, Key::D),
            (Key::S, Key::W),
        ];
        let axes = axes.map(|(less, more)| keys.axis(&[less], &[more]));
        let [turn, pitch, twist, look, right, forward] = axes;
        let by = Gaze {
            turn: turn * TURN_RATE * shell.seconds + dragged.x * MOUSE_GAIN,
            pitch: pitch * TURN_RATE * shell.seconds - dragged.y * MOUSE_GAIN,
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
        if keys.pressed(&[Key::X]) {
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

    pub(super) fn square_up(&mut self) {
        self.goal = Some((self.scene.gaze.squared_up(), self.scene.sun));
    }
}
