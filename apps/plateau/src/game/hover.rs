//! The controls for hovering, which Explore and the Labyrinth share.

use four_math::Bivector;
use four_math::glam::DVec4;
use four_shell::egui::{Key, Rect, Ui, vec2};
use four_shell::moves::{LOOK, PITCH, SQUARE_UP, STRAFE, THRUST, TURN, TWIST};
use four_shell::{Binding, Pad, Shell};

use super::controls::{GHOSTS, thumb_pair, thumb_stick};
use crate::roam::Motion;
use crate::sim::Steering;

pub(super) const THUMBS: &str = "The stick moves you, and a drag turns you.";

/// Cells a second, within the slice and along ana.
const SPEED: (f64, f64) = (1.3, 0.35);
/// Radians a second, within the slice and out of it.
const TURN_RATE: (f64, f64) = (1.6, 0.9);

const RISE: [Binding; 2] = [
    Binding::new("move-down", "move down", &[Key::F], &[]),
    Binding::new("move-up", "move up", &[Key::R], &[]),
];
pub(super) const SLIDE: [Binding; 2] = [
    Binding::new("slide-kata", "Explore: slide kata", &[Key::U], &[]),
    Binding::new("slide-ana", "Explore: slide ana", &[Key::O], &[]),
];
const ROLL: [Binding; 2] = [
    Binding::new("hover-roll-left", "roll left", &[Key::J], &[]),
    Binding::new("hover-roll-right", "roll right", &[Key::L], &[]),
];
const TIP: [Binding; 2] = [
    Binding::new("tip-kata", "tip your up kata", &[Key::K], &[]),
    Binding::new("tip-ana", "tip your up ana", &[Key::I], &[]),
];
pub(super) const HINT: Binding = Binding::new("hint", "Labyrinth: hold for a hint", &[Key::H], &[Pad::North]);
pub(super) const PANEL: Binding = Binding::new("panel", "Explore: the panel", &[Key::P], &[]);

/// One list for both, so that rebinding in one cannot clash with the other.
pub(super) const ALL: &[Binding] = &[
    THRUST[1],
    THRUST[0],
    STRAFE[0],
    STRAFE[1],
    RISE[1],
    RISE[0],
    TURN[0],
    TURN[1],
    PITCH[1],
    PITCH[0],
    ROLL[0],
    ROLL[1],
    LOOK[0],
    LOOK[1],
    TWIST[0],
    TWIST[1],
    TIP[0],
    TIP[1],
    SQUARE_UP,
    HINT,
    SLIDE[0],
    SLIDE[1],
    PANEL,
    Binding { id: "hover-ghosts", pad: &[], ..GHOSTS },
];

/// This frame's motion over the view `rect`, and whether a control is held. `slide` is any other push along ana.
pub(super) fn read(
    ui: &Ui,
    shell: &mut Shell,
    rect: Rect,
    steering: &Steering,
    invert_pitch: bool,
    slide: f64,
) -> (Motion, bool) {
    let thumbs = rect == ui.max_rect();
    let (stick, look, twist) = if thumbs {
        (
            thumb_stick(ui, shell),
            thumb_pair(ui, shell, 0, ["look kata", "look ana"]),
            thumb_pair(ui, shell, 1, ["↺ twist", "twist ↻"]),
        )
    } else {
        Default::default()
    };
    // A finger looks round wherever no other control is.
    let zones = if thumbs {
        let (above, below) = rect.split_top_bottom_at_fraction(0.35);
        [
            above,
            Rect::from_min_max(below.center_top(), rect.max - vec2(0.0, 236.0)),
            Rect::from_min_max(below.center_top(), rect.max - vec2(184.0, 0.0)),
        ]
    } else {
        [rect; 3]
    };
    let dragged = shell.look_round(ui, rect, &zones);
    let push =
        DVec4::new(shell.axis(&STRAFE) + stick.x, shell.axis(&RISE), shell.axis(&THRUST) + stick.y, 0.0);
    let travel = push.clamp_length_max(1.0) * SPEED.0 + DVec4::W * slide * SPEED.1;
    let sense = if invert_pitch { -1.0 } else { 1.0 };
    let within =
        steering.turn(shell.axis(&PITCH) * sense, shell.axis(&TURN), shell.axis(&ROLL)) * TURN_RATE.0;
    let out = Bivector::ZW * (shell.axis(&LOOK) + look)
        + Bivector::XW * (shell.axis(&TWIST) + twist)
        + Bivector::YW * shell.axis(&TIP);
    let rate = within + out * TURN_RATE.1;
    let turn = rate * shell.seconds + steering.turn(-dragged.y * sense, dragged.x, 0.0);
    (
        Motion { travel: travel * shell.seconds, turn },
        travel != DVec4::ZERO || rate != Bivector::ZERO || turn != Bivector::ZERO,
    )
}
