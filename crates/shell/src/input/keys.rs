use eframe::egui::{Event, Key};

/// The keyboard by physical position, named as on a US layout: `Key::W` is above `Key::S` on AZERTY too.
#[derive(Clone, Debug, Default)]
pub struct Keys {
    down: Vec<Key>,
    pressed: Vec<Key>,
    /// What the layout has at each position, as far as it has been seen.
    labels: Vec<(Key, Key)>,
}

impl Keys {
    /// Takes one frame's events.
    pub fn update(&mut self, events: &[Event]) {
        self.pressed.clear();
        for event in events {
            match *event {
                Event::Key { key, physical_key, pressed, modifiers, .. } => {
                    let (label, key) = (key, physical_key.unwrap_or(key));
                    if pressed && modifiers.is_none() {
                        self.labels.retain(|&(place, _)| place != key);
                        self.labels.push((key, label));
                    }
                    if !pressed {
                        self.down.retain(|&held| held != key);
                    } else if !self.down.contains(&key) {
                        self.down.push(key);
                        self.pressed.push(key);
                    }
                }
                // The release would go to another window.
                Event::WindowFocused(false) => self.down.clear(),
                _ => {}
            }
        }
    }

    /// Lets go of every key, so that what is typed elsewhere does not steer.
    pub(crate) fn release(&mut self) {
        self.down.clear();
        self.pressed.clear();
    }

    /// Takes some keys away, for a widget that is using them.
    pub(crate) fn give_up(&mut self, keys: &[Key]) {
        self.down.retain(|key| !keys.contains(key));
        self.pressed.retain(|key| !keys.contains(key));
    }

    /// What is printed on the key at a position, once it has been pressed; until then, its US name.
    #[must_use]
    pub fn label(&self, key: Key) -> &'static str {
        match self.labels.iter().find(|(place, _)| *place == key).map_or(key, |&(_, label)| label) {
            Key::ArrowLeft => "←",
            Key::ArrowRight => "→",
            Key::ArrowUp => "↑",
            Key::ArrowDown => "↓",
            Key::Escape => "Esc",
            other => other.name(),
        }
    }

    /// Whether any of these went down in this frame. Auto-repeat does not count.
    #[must_use]
    pub fn pressed(&self, keys: &[Key]) -> bool {
        keys.iter().any(|key| self.pressed.contains(key))
    }

    /// The keys that went down in this frame, in order.
    #[must_use]
    pub fn presses(&self) -> &[Key] {
        &self.pressed
    }

    /// Whether any of these is down, or was tapped within this frame.
    #[must_use]
    pub fn held(&self, keys: &[Key]) -> bool {
        self.pressed(keys) || keys.iter().any(|key| self.down.contains(key))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The key where a US layout has A, on AZERTY.
    fn azerty(pressed: bool) -> Event {
        Event::Key {
            key: Key::Q,
            physical_key: Some(Key::A),
            pressed,
            repeat: false,
            modifiers: Default::default(),
        }
    }

    #[test]
    fn keys_go_by_position_do_not_repeat_and_let_go_with_the_focus() {
        let mut keys = Keys::default();
        keys.update(&[azerty(true)]);
        assert!(keys.pressed(&[Key::A]) && !keys.held(&[Key::Q]) && keys.label(Key::A) == "Q");
        keys.update(&[azerty(true)]);
        assert!(!keys.pressed(&[Key::A]) && keys.held(&[Key::A]));
        keys.update(&[Event::WindowFocused(false)]);
        assert!(!keys.held(&[Key::A]));
    }

    #[test]
    fn a_tap_within_one_frame_is_held_for_that_frame() {
        let mut keys = Keys::default();
        keys.update(&[azerty(true), azerty(false)]);
        assert!(keys.held(&[Key::A]));
        keys.update(&[]);
        assert!(!keys.held(&[Key::A]));
    }
}
