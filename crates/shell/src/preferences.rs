use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use eframe::egui::Key;
use serde::{Deserialize, Serialize};

use crate::{Binding, Stored};

/// The choices that every app offers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    /// The names of the keys for each binding that the player has changed.
    keys: BTreeMap<String, Vec<String>>,
    /// How much faster than usual the mouse turns you.
    pub sensitivity: f64,
    /// From the top of a wide window to its bottom, in degrees. `None` is the app's own.
    pub field_of_view: Option<f64>,
    /// How much larger than usual the interface is.
    pub scale: f64,
    /// Fill the screen.
    pub fullscreen: bool,
    /// Less flash and motion.
    pub calm: bool,
    /// Show the frame rate.
    pub figures: bool,
}

impl Stored for Preferences {
    const NAME: &'static str = "preferences";
    const VERSION: u64 = 1;
}

impl Default for Preferences {
    fn default() -> Self {
        #[cfg(target_arch = "wasm32")]
        let calm = crate::page::wants_less_motion();
        #[cfg(not(target_arch = "wasm32"))]
        let calm = false;
        let (fullscreen, figures) = (false, false);
        Self {
            keys: BTreeMap::new(),
            sensitivity: 1.0,
            field_of_view: None,
            scale: 1.0,
            fullscreen,
            calm,
            figures,
        }
    }
}

/// A file may hold any number.
pub(crate) fn within(value: f64, range: RangeInclusive<f64>) -> f64 {
    value.clamp(*range.start(), *range.end())
}

impl Preferences {
    pub(crate) const SENSITIVITIES: RangeInclusive<f64> = 0.1..=5.0;
    pub(crate) const FIELDS_OF_VIEW: RangeInclusive<f64> = 40.0..=110.0;
    pub(crate) const SCALES: RangeInclusive<f64> = 0.75..=2.0;

    /// The keys that work a binding.
    #[must_use]
    pub fn keys(&self, binding: &Binding) -> Vec<Key> {
        let named = |names: &Vec<String>| names.iter().filter_map(|name| Key::from_name(name)).collect();
        self.keys.get(binding.id).map_or_else(|| binding.keys.to_vec(), named)
    }

    /// Puts `key` in a binding's first or second place. Whichever of `all` had it gets the key that was there,
    /// so that no key does two things.
    pub(crate) fn bind(&mut self, all: &[Binding], binding: &Binding, place: usize, key: Key) {
        let old = self.keys(binding).get(place).copied();
        for other in all {
            let before = self.keys(other);
            let mut keys: Vec<_> =
                before.iter().filter_map(|&own| if own == key { old } else { Some(own) }).collect();
            if other == binding {
                match keys.get_mut(place) {
                    Some(own) => *own = key,
                    None => keys.push(key),
                }
            }
            if keys != before {
                self.keys.insert(other.id.into(), keys.iter().map(|key| key.name().into()).collect());
            }
        }
    }

    pub(crate) fn reset_keys(&mut self) {
        self.keys.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_that_is_taken_is_swapped_and_never_does_two_things() {
        let all = [Binding::new("a", "", &[Key::A, Key::Q], &[]), Binding::new("b", "", &[Key::B], &[])];
        let mut preferences = Preferences::default();
        for (binding, place, key, expected) in [
            (1, 0, Key::Q, [&[Key::A, Key::B][..], &[Key::Q]]),
            (0, 1, Key::A, [&[Key::B, Key::A], &[Key::Q]]),
            (1, 1, Key::B, [&[Key::A], &[Key::Q, Key::B]]),
        ] {
            preferences.bind(&all, &all[binding], place, key);
            let saved: Preferences =
                serde_json::from_str(&serde_json::to_string(&preferences).unwrap()).unwrap();
            assert_eq!(all.map(|binding| saved.keys(&binding)), expected);
        }
    }
}
