//! The controls for moving and turning freely, which are the same in every app. Each pair is less, then more.

use eframe::egui::Key;

use super::{Binding, Pad};

/// Left and right.
pub const STRAFE: [Binding; 2] = [
    Binding::new("move-left", "move left", &[Key::A], &[Pad::LeftStickLeft]),
    Binding::new("move-right", "move right", &[Key::D], &[Pad::LeftStickRight]),
];
/// Back and forward.
pub const THRUST: [Binding; 2] = [
    Binding::new("move-back", "move back", &[Key::S], &[Pad::LeftStickDown]),
    Binding::new("move-forward", "move forward", &[Key::W], &[Pad::LeftStickUp]),
];
/// Turning left and right.
pub const TURN: [Binding; 2] = [
    Binding::new("turn-left", "turn left", &[Key::ArrowLeft], &[Pad::RightStickLeft]),
    Binding::new("turn-right", "turn right", &[Key::ArrowRight], &[Pad::RightStickRight]),
];
/// Turning down and up.
pub const PITCH: [Binding; 2] = [
    Binding::new("turn-down", "look down", &[Key::ArrowDown], &[Pad::RightStickDown]),
    Binding::new("turn-up", "look up", &[Key::ArrowUp], &[Pad::RightStickUp]),
];
/// Turning forward kata and ana.
pub const LOOK: [Binding; 2] = [
    Binding::new("look-kata", "look kata", &[Key::Q], &[Pad::LeftTrigger]),
    Binding::new("look-ana", "look ana", &[Key::E], &[Pad::RightTrigger]),
];
/// Turning right kata and ana.
pub const TWIST: [Binding; 2] = [
    Binding::new("twist-kata", "twist your right kata", &[Key::Z], &[Pad::LeftBumper]),
    Binding::new("twist-ana", "twist your right ana", &[Key::C], &[Pad::RightBumper]),
];
/// Turning until the slice is square to an axis again.
pub const SQUARE_UP: Binding = Binding::new("square-up", "square up", &[Key::X], &[Pad::West]);

/// The moving keys in the order of WASD, for a hint.
pub const WASD: [Binding; 4] = [THRUST[1], STRAFE[0], THRUST[0], STRAFE[1]];
