//! Who gets each key, and what the bindings read.

use eframe::egui::{self, Key};
use four_math::glam::DVec2;

use crate::preferences::within;
use crate::{Binding, Preferences, Sheet, Shell};

/// The radians of looking round for a count of a captured mouse, a point of its drag and a point of a finger's.
const GAINS: (f64, f64, f64) = (0.002, 0.003, 0.005);

impl Shell {
    /// Forgets what is held, when its release cannot arrive.
    pub(crate) fn release(&mut self) {
        self.all_keys.release();
        self.touch.update(&[egui::Event::WindowFocused(false)]);
    }

    /// How hard a control is held, from 0 to 1.
    #[must_use]
    pub fn held(&self, binding: &Binding) -> f64 {
        let pad = binding.pad.iter().filter(|_| self.sheet.is_none()).map(|&part| self.gamepad.value(part));
        pad.fold(self.keys.held(&self.preferences.keys(binding)).into(), f64::max)
    }

    /// From −1 to 1, by two opposed controls.
    #[must_use]
    pub fn axis(&self, [less, more]: &[Binding; 2]) -> f64 {
        self.held(more) - self.held(less)
    }

    /// Whether a control went down in this frame.
    #[must_use]
    pub fn pressed(&self, binding: &Binding) -> bool {
        self.keys.pressed(&self.preferences.keys(binding))
            || self.sheet.is_none() && binding.pad.iter().any(|&part| self.gamepad.pressed(part))
    }

    /// The radians, right and down, by which the player looks round in this frame: by dragging the view `rect`
    /// with the mouse, by a finger that came down in one of `zones`, or by the mouse alone once a click on the
    /// view has captured it. Esc lets it go.
    pub fn look_round(&mut self, ui: &egui::Ui, rect: egui::Rect, zones: &[egui::Rect]) -> DVec2 {
        let view = ui.interact(rect, egui::Id::unique("view"), egui::Sense::CLICK | egui::Sense::DRAG);
        let (captured, touch) = (self.mouse.is_captured(), self.touch.in_use());
        if view.clicked() || self.keys.pressed(&[Key::Escape]) {
            self.mouse.capture(view.clicked() && !captured && !touch);
        }
        match (captured, touch) {
            _ if self.sheet.is_some() => DVec2::ZERO,
            (true, _) => self.mouse.motion() * GAINS.0,
            (_, true) => {
                zones
                    .iter()
                    .map(|&zone| self.touch.drag(zone))
                    .find(|&by| by != DVec2::ZERO)
                    .unwrap_or_default()
                    * GAINS.2
            }
            _ => DVec2::new(view.drag_delta().x.into(), view.drag_delta().y.into()) * GAINS.1,
        }
    }

    /// The first key of each of these controls, for a hint.
    #[must_use]
    pub fn key_names(&self, bindings: &[Binding]) -> String {
        let name =
            |binding| self.preferences.keys(binding).first().map_or("–", |&key| self.keys.label(key));
        bindings.iter().map(name).collect::<Vec<_>>().join(" ")
    }

    /// A button's text, with its key unless the player is using fingers.
    #[must_use]
    pub fn with_key(&self, text: &str, key: &str) -> String {
        if self.touch.in_use() { text.into() } else { format!("{text}  ({key})") }
    }

    /// Gives every key that went down.
    pub(super) fn read_input(&mut self, ui: &egui::Ui) -> Vec<Key> {
        ui.input(|input| {
            self.all_keys.update(&input.events);
            self.keys.clone_from(&self.all_keys);
            self.touch.update(&input.events);
            self.mouse
                .update(&input.events, within(self.preferences.sensitivity, Preferences::SENSITIVITIES));
            // A new window is told that it has no focus before it first gets it.
            self.played |= input.pointer.any_down() || !self.all_keys.presses().is_empty();
            self.interrupted |= self.played && input.events.contains(&egui::Event::WindowFocused(false));
        });
        let (presses, typing) = (self.all_keys.presses().to_vec(), ui.text_edit_focused());
        if typing || self.sheet.is_some() {
            self.keys.release();
        }
        if self.focused {
            self.keys.give_up(&[
                Key::ArrowLeft,
                Key::ArrowRight,
                Key::ArrowUp,
                Key::ArrowDown,
                Key::Enter,
                Key::Escape,
            ]);
        }
        if self.sheet != Some(Sheet::Settings) {
            self.rebinding = None;
        }
        if !typing {
            // Space is always the app's. A button that Tab has reached takes Enter.
            ui.input_mut(|input| input.consume_key(input.modifiers, Key::Space));
        }
        for key in &presses {
            let toggled = |sheet| (self.sheet != Some(sheet)).then_some(sheet);
            match key {
                Key::F1 => self.sheet = toggled(Sheet::Help),
                Key::F2 => self.sheet = toggled(Sheet::Settings),
                Key::F3 => {
                    let on = !(std::mem::take(&mut self.args.hud) || self.preferences.figures);
                    self.preferences.change(move |all| all.figures = on);
                }
                Key::F11 => {
                    let on = !self.preferences.fullscreen;
                    self.preferences.change(move |all| all.fullscreen = on);
                }
                _ => {}
            }
        }
        if self.gamepad.connected {
            // A gamepad cannot wake the window.
            ui.request_repaint_after_secs(0.03);
        } else if cfg!(any(feature = "gamepad", not(target_os = "linux"))) {
            ui.request_repaint_after_secs(1.0);
        }
        presses
    }
}
