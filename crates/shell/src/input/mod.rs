//! Keys, mouse, fingers and gamepads, and the controls that they work.

mod gamepad;
mod keys;
mod mouse;
pub mod moves;
mod touch;

use eframe::egui::Key;
pub(crate) use gamepad::Gamepad;
pub use gamepad::Pad;
pub use keys::Keys;
pub use mouse::Mouse;
pub use touch::Touch;

/// Something that a player does, with the keys that do it until they choose others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Binding {
    /// Its name in the saved preferences. It must never change.
    pub id: &'static str,
    /// Its name for players.
    pub name: &'static str,
    /// The keys, by position.
    pub keys: &'static [Key],
    /// The parts of a gamepad.
    pub pad: &'static [Pad],
}

impl Binding {
    /// All four fields, in order.
    #[must_use]
    pub const fn new(
        id: &'static str,
        name: &'static str,
        keys: &'static [Key],
        pad: &'static [Pad],
    ) -> Self {
        Self { id, name, keys, pad }
    }
}
