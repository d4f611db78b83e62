//! The panel: what the bow is, why, and the controls that change it.

use four_math::ConicKind;
use four_shell::egui::{self, RichText, Ui, vec2};
use four_shell::theme::{ACCENT, ALARM, ANA, INK, MUTED, NIGHT, bold, note, row};
use march4::Grain;

use super::{Iris, plot};
use crate::world::{Control, Scene, Shape};

const WIDTH: f32 = 352.0;
/// How near to 0 or 1 an eccentricity must be for a hand to have made a circle or a parabola.
pub(super) const BY_HAND: f64 = 0.012;

pub(super) const GRAIN_NAMES: [&str; 3] = ["Tesseract", "Kelvin", "24-cell"];

pub(super) fn kind(scene: &Scene) -> ConicKind {
    scene.cone().map_or(ConicKind::None, |cone| cone.on_screen().kind(BY_HAND))
}

/// A conic's name for people.
#[must_use]
pub fn conic_name(kind: ConicKind) -> &'static str {
    ["Lost in w", "Behind you", "A point", "Circle", "Ellipse", "Parabola", "Hyperbola"][kind as usize]
}

fn advice(kind: ConicKind) -> &'static str {
    [
        "The cone of the bow no longer meets your slice. Press X, or undo the sun’s lean, to bring it back.",
        "The bow is opposite the sun. Turn round.",
        "Your slice just touches the cone of the bow.",
        "You face the very middle of the bow. Look into w with Q or E, and it shrinks but stays round.",
        "The bow is a cone of light, and your screen cuts it. Turn aside to stretch it, or look into w to lose it.",
        "One side of the cone now runs parallel to your screen, so the curve never closes.",
        "Part of the cone is behind you now. Twist with Z or C: it closes again, and then is lost in w.",
    ][kind as usize]
}

fn number(text: &str) -> Option<f64> {
    text.trim().trim_end_matches('°').replace('−', "-").parse().ok().filter(|value: &f64| value.is_finite())
}

impl Iris {
    pub(super) fn panel(&mut self, ui: &mut Ui) {
        let frame = egui::Frame::new().fill(NIGHT).inner_margin(egui::Margin::symmetric(14, 10));
        egui::Panel::right("panel").resizable(false).exact_size(WIDTH).frame(frame).show(ui, |ui| {
            ui.spacing_mut().item_spacing = vec2(6.0, 5.0);
            ui.spacing_mut().button_padding = vec2(2.0, 1.0);
            ui.style_mut().text_styles.insert(egui::TextStyle::Button, egui::FontId::proportional(13.0));
            egui::ScrollArea::vertical().show(ui, |ui| {
                self.reading(ui);
                self.figures(ui);
                self.sliders(ui);
                self.choices(ui);
            });
        });
    }

    fn reading(&mut self, ui: &mut Ui) {
        let (kind, a) = (kind(&self.scene), self.scene.antisolar());
        let e = self.scene.cone().map_or(f64::NAN, |cone| cone.on_screen().eccentricity());
        let seen = !matches!(kind, ConicKind::None | ConicKind::Behind);
        egui::Sides::new().show(
            ui,
            |ui| ui.label(RichText::new(conic_name(kind)).font(bold(24.0)).color(ACCENT)),
            |ui| {
                ui.label(RichText::new(format!("e = {e:.2}")).font(bold(24.0)).color(if seen {
                    INK
                } else {
                    MUTED.gamma_multiply(0.4)
                }))
                .on_hover_text("The eccentricity: √(aR² + aU²) / cos θ, with θ = 42.4°.")
            },
        );
        ui.allocate_ui(vec2(ui.available_width(), 30.0), |ui| {
            ui.set_min_height(30.0);
            note(ui, advice(kind));
        });
        let shapes = [
            ("Circle", ConicKind::Circle, Shape::Circle),
            ("Ellipse", ConicKind::Ellipse, Shape::Ellipse),
            ("Parabola", ConicKind::Parabola, Shape::Parabola),
            ("Hyperbola", ConicKind::Hyperbola, Shape::Hyperbola),
            ("Lose it", ConicKind::None, Shape::Lost),
        ];
        if let Some(shape) = row(ui, 28.0, &shapes.map(|(name, own, shape)| (name, own == kind, shape))) {
            self.goal = Some(self.scene.shaped(shape));
        }
        ui.columns_const(|columns: &mut [Ui; 4]| {
            for (ui, (name, value, colour)) in columns.iter_mut().zip([("aF", a.z, INK), ("aR", a.x, ACCENT), ("aU", a.y, ACCENT), ("aN", a.w, ANA)]) {
                let text = RichText::new(format!("{name} {:+.2}", (value * 100.0).round() / 100.0 + 0.0).replace('-', "−")).color(colour);
                ui.label(text).on_hover_text("a is the point opposite the sun: forward, right, up and ana of you. Ana is the way that you cannot see.");
            }
        });
    }

    fn figures(&mut self, ui: &mut Ui) {
        ui.columns_const(|[left, right]| {
            if let Some(place) = self.map.show(left, &self.scene) {
                self.goal = Some(self.scene.aimed_at(place));
            }
            self.creature.show(right, &self.scene);
        });
        plot::show(ui, &self.scene, self.touched);
    }

    fn sliders(&mut self, ui: &mut Ui) {
        use Control::{Look, Pitch, SunBearing, SunHeight, SunLean, Turn, Twist};
        ui.spacing_mut().slider_width = (ui.available_width() - 146.0).max(40.0);
        ui.spacing_mut().interact_size.x = 54.0;
        egui::Grid::new("sliders").spacing([6.0, 3.0]).min_col_width(78.0).show(ui, |ui| {
            for control in [Turn, Pitch, Twist, Look, SunHeight, SunBearing, SunLean] {
                let mut degrees = control.of(&mut self.scene).to_degrees();
                ui.label(RichText::new(control.name()).small().color(if control == self.touched.control { ACCENT } else { MUTED }));
                let slider = egui::Slider::new(&mut degrees, control.range()).custom_parser(number).clamping(egui::SliderClamping::Edits);
                if ui.add(slider.suffix("°").custom_formatter(|value, _| format!("{:.0}", value.round() + 0.0))).changed() {
                    control.set(&mut self.scene, degrees);
                    (self.touched, self.goal) = (plot::Touched { control, own_axes: false }, None);
                }
                ui.end_row();
            }
            note(ui, "drops, mm");
            let slider = egui::Slider::new(&mut self.scene.drop_radius, Scene::DROP_RADII).logarithmic(true).custom_parser(number).clamping(egui::SliderClamping::Edits);
            ui.add(slider.fixed_decimals(2)).on_hover_text("The drops’ radius. Fog gives a white bow, drizzle extra fringes, and a downpour pure colours.");
        });
    }

    fn choices(&mut self, ui: &mut Ui) {
        let grains =
            Grain::ALL.map(|grain| (GRAIN_NAMES[grain as usize], grain == self.scene.grain, Some(grain)));
        match row(ui, 26.0, &[&grains[..], &[("Square up", false, None)]].concat()) {
            Some(Some(grain)) => self.scene.grain = grain,
            Some(None) => self.square_up(),
            None => {}
        }
        ui.horizontal_wrapped(|ui| {
            ui.checkbox(&mut self.scene.fae_colours, "Fae colours")
                .on_hover_text("Tints the land by how far off in w it lies.");
            ui.checkbox(&mut self.scene.second_bow, "Second bow");
            ui.checkbox(&mut self.scene.conic, "Conic")
                .on_hover_text("The dashed curve that the formula predicts.");
            ui.checkbox(&mut self.scene.far_view, "Far view").on_hover_text("See 95 m in place of 47.5.");
            ui.toggle_value(&mut self.show_keys, " Keys (F1) ");
        });
        if let Some(notice) = self.settings.notice() {
            ui.label(RichText::new(notice).small().color(ALARM));
        }
    }
}
