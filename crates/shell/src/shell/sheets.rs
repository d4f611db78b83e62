//! The settings and the help, which every app shares.

use std::ops::RangeInclusive;

use eframe::egui::{self, Align2, Key, Ui};

use crate::theme::{self, NIGHT, note, row};
use crate::{Binding, Preferences, Shell, Toy};

/// Keys that the shell and the menus need.
const RESERVED: [Key; 7] = [Key::Escape, Key::Enter, Key::Tab, Key::F1, Key::F2, Key::F3, Key::F11];

/// A card that covers the app until it is closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sheet {
    /// What this is, and its controls. F1 opens it.
    Help,
    /// The preferences, and the app's own settings. F2 opens it.
    Settings,
}

/// A slider with its name above it. It gives the new value once the pointer lets go, since saving is slow and
/// a new scale would move the slider from under the pointer.
fn slider(
    ui: &mut Ui,
    name: &str,
    value: f64,
    range: RangeInclusive<f64>,
    step: f64,
    suffix: &str,
) -> Option<f64> {
    note(ui, name);
    let id = ui.make_persistent_id(name);
    let mut shown = ui.data_mut(|data| data.remove_temp(id)).unwrap_or(value);
    ui.spacing_mut().slider_width = (ui.available_width() - 80.0).max(40.0);
    let slider = egui::Slider::new(&mut shown, range)
        .step_by(step)
        .fixed_decimals(if step < 1.0 { 2 } else { 0 })
        .suffix(suffix)
        .custom_parser(theme::number)
        .clamping(egui::SliderClamping::Edits);
    if ui.add(slider).dragged() {
        ui.data_mut(|data| data.insert_temp(id, shown));
        return None;
    }
    (shown != value).then_some(shown)
}

impl Shell {
    /// Shows the open sheet. `presses` are this frame's keys, which the app does not get meanwhile.
    pub(super) fn show_sheet<T: Toy>(&mut self, ui: &Ui, toy: &mut T, presses: &[Key]) {
        let (Some(sheet), bindings) = (self.sheet, toy.bindings()) else { return };
        match (presses.first(), self.rebinding) {
            (Some(Key::Escape), None) => self.sheet = None,
            (Some(Key::Escape), Some(_)) => self.rebinding = None,
            (Some(&key), Some((binding, place))) if !RESERVED.contains(&key) => {
                self.preferences.change(move |all| all.bind(bindings, &binding, place, key));
                self.rebinding = None;
            }
            (Some(key), Some(_)) => self.tell(format!("{} is kept for the menus.", key.name())),
            _ => {}
        }
        let veil =
            egui::Area::new(egui::Id::unique("veil")).fixed_pos(egui::Pos2::ZERO).show(ui.ctx(), |ui| {
                ui.painter().rect_filled(ui.content_rect(), 0.0, NIGHT.gamma_multiply(0.7));
                ui.allocate_rect(ui.content_rect(), egui::Sense::CLICK).clicked()
            });
        ui.ctx().move_to_top(veil.response.layer_id);
        let closed = theme::sheet(ui, "sheet", Align2::CENTER_CENTER, 420.0, |ui| {
            ui.ctx().set_sublayer(veil.response.layer_id, ui.layer_id());
            ui.memory_mut(|memory| memory.set_modal_layer(ui.layer_id()));
            let tabs = [("Help", Some(Sheet::Help)), ("Settings", Some(Sheet::Settings)), ("Close", None)];
            let chosen = row(ui, 32.0, &tabs.map(|(name, own)| (name, own == Some(sheet), own)));
            match sheet {
                Sheet::Help => {
                    toy.help(ui, self);
                    self.key_table(ui, bindings);
                }
                Sheet::Settings => {
                    toy.settings(ui);
                    self.common_settings::<T>(ui, bindings);
                }
            }
            chosen
        });
        if let Some(next) = closed.or(veil.inner.then_some(None)) {
            (self.sheet, self.rebinding) = (next, None);
        }
        // A setting may have changed the scene.
        if !presses.is_empty() || ui.input(|input| input.pointer.any_released()) {
            self.stage.refresh();
            ui.request_repaint();
        }
    }

    fn key_table(&self, ui: &mut Ui, bindings: &[Binding]) {
        if self.touch.in_use() {
            return;
        }
        let name = |binding: &Binding| {
            let pad = binding.pad.iter().filter(|_| self.gamepad.connected).map(|part| part.name());
            let keys = self.preferences.keys(binding).into_iter().map(|key| self.keys.label(key));
            keys.chain(pad).collect::<Vec<_>>().join(", ")
        };
        let fixed = [
            ("F1, F2", "help, settings"),
            ("F3, F11", "frame rate, full screen"),
            ("Tab, Enter", "reach and press any button"),
        ];
        let rows = bindings.iter().map(|binding| (name(binding), binding.name));
        ui.separator();
        theme::controls(
            ui,
            &rows.chain(fixed.map(|(keys, effect)| (keys.into(), effect))).collect::<Vec<_>>(),
        );
    }

    fn common_settings<T: Toy>(&mut self, ui: &mut Ui, bindings: &[Binding]) {
        self.preferences.checkbox(ui, "Less flash and motion", |all| &mut all.calm);
        self.preferences.checkbox(ui, "Full screen", |all| &mut all.fullscreen);
        self.preferences.checkbox(ui, "Frame rate", |all| &mut all.figures);
        let now = self.preferences.clone();
        let own = (2.0 * T::TAN_HALF_HEIGHT.atan().to_degrees()).round();
        if let Some(degrees) = slider(
            ui,
            "Field of view",
            now.field_of_view.unwrap_or(own),
            Preferences::FIELDS_OF_VIEW,
            1.0,
            "°",
        ) {
            self.preferences.change(move |all| all.field_of_view = (degrees != own).then_some(degrees));
        }
        if let Some(scale) = slider(ui, "Interface scale", now.scale, Preferences::SCALES, 0.05, "×") {
            self.preferences.change(move |all| all.scale = scale);
        }
        if let Some(gain) =
            slider(ui, "Mouse sensitivity", now.sensitivity, Preferences::SENSITIVITIES, 0.05, "×")
        {
            self.preferences.change(move |all| all.sensitivity = gain);
        }
        if let Some(notice) = self.preferences.notice() {
            theme::trouble(ui, notice);
        }
        if self.touch.in_use() {
            return;
        }
        note(ui, "Keys go by position, so they stay in place on any layout. Choose one to change it.");
        let width = (ui.available_width() - 16.0) / 4.0;
        egui::Grid::new("bindings").spacing([8.0, 4.0]).max_col_width(2.0 * width).show(ui, |ui| {
            for binding in bindings {
                note(ui, binding.name);
                for place in 0..2 {
                    let waiting = self.rebinding == Some((*binding, place));
                    let key = now.keys(binding).get(place).map_or("", |&key| self.keys.label(key));
                    let button =
                        egui::Button::new(if waiting { "press a key" } else { key }).selected(waiting);
                    if ui.add_sized([width, 22.0], button.truncate()).clicked() {
                        self.rebinding = Some((*binding, place));
                    }
                }
                ui.end_row();
            }
        });
        if ui.button("Use the usual keys").clicked() {
            self.preferences.change(Preferences::reset_keys);
        }
    }
}
