//! The panel: what the bow is, why, and the controls that change it.

use four_math::ConicKind;
use four_shell::Shell;
use four_shell::egui::{self, RichText, Ui, vec2};
use four_shell::theme::{ACCENT, ANA, INK, MUTED, bold, note, number, row, side_panel, trouble};
use march4::Grain;
use voronoi4::Sites;

use super::{Iris, plot};
use crate::world::{Control, Scene, Shape};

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
        "The cone of the bow no longer meets your slice. Square up, or undo the sun’s lean, to bring it back.",
        "The bow is opposite the sun. Turn round.",
        "Your slice just touches the cone of the bow.",
        "You face the very middle of the bow. Look into w, and it shrinks but stays round.",
        "The bow is a cone of light, and your screen cuts it. Turn aside to stretch it, or look into w to lose it.",
        "One side of the cone now runs parallel to your screen, so the curve never closes.",
        "Part of the cone is behind you now. Twist, and it closes again, and then is lost in w.",
    ][kind as usize]
}

impl Iris {
    pub(super) fn panel(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let pages = ["Bow", "You", "Sun", "Cell", "More"];
        let open = side_panel(ui, shell.touch.in_use(), &pages, |ui, page| match page.0 {
            None => {
                self.reading(ui);
                self.antisolar(ui);
                if self.show_cell {
                    self.cell(ui);
                } else {
                    self.figures(ui);
                    plot::show(ui, &self.scene, self.touched);
                }
                self.sliders(ui, &Control::ALL);
                self.choices(ui, shell);
            }
            Some(0) => {
                self.reading(ui);
                self.figures(ui);
            }
            Some(page @ (1 | 2)) => {
                let (own, suns) = Control::ALL.split_at(4);
                plot::show(ui, &self.scene, self.touched);
                self.sliders(ui, if page == 1 { own } else { suns });
                self.antisolar(ui);
            }
            Some(3) => self.cell(ui),
            Some(_) => self.choices(ui, shell),
        });
        if !open {
            self.show_panel = Some(false);
        }
    }

    /// The grain's cell at your eye.
    fn cell(&mut self, ui: &mut Ui) {
        let (grain, eye) = (self.scene.grain, self.scene.eye);
        self.cell.take_if(|(own, _)| *own != grain);
        let (_, cell) = self.cell.get_or_insert_with(|| {
            let size = grain.circumradius() / grain.lattice().covering_radius();
            let whole = voronoi4::Foam::new(grain.lattice(), 0).whole_cell(Default::default(), 2.0).ok();
            (grain, whole.and_then(|whole| whole.polytope.mapped(|vertex| vertex * size).ok()))
        });
        let slice = four_math::Slice::through(eye - grain.seed(grain.cell_at(eye)), self.scene.gaze.camera());
        cell.iter().for_each(|cell| self.scope.show(ui, 212.0, cell, &slice, false));
    }

    fn reading(&mut self, ui: &mut Ui) {
        let kind = kind(&self.scene);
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
    }

    fn antisolar(&self, ui: &mut Ui) {
        let a = self.scene.antisolar();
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
    }

    /// The rain's slider follows the sun's.
    fn sliders(&mut self, ui: &mut Ui, controls: &[Control]) {
        ui.spacing_mut().slider_width = (ui.available_width() - 146.0).max(40.0);
        ui.spacing_mut().interact_size.x = 54.0;
        egui::Grid::new("sliders").spacing([6.0, 3.0]).min_col_width(78.0).show(ui, |ui| {
            for &control in controls {
                let mut degrees = control.of(&mut self.scene).to_degrees();
                ui.label(RichText::new(control.name()).small().color(if control == self.touched.control { ACCENT } else { MUTED }));
                let slider = egui::Slider::new(&mut degrees, control.range()).custom_parser(number).clamping(egui::SliderClamping::Edits);
                if ui.add(slider.suffix("°").custom_formatter(|value, _| format!("{:.0}", value.round() + 0.0))).changed() {
                    control.set(&mut self.scene, degrees);
                    (self.touched, self.goal) = (plot::Touched { control, own_axes: false }, None);
                }
                ui.end_row();
            }
            if controls.last() != Control::ALL.last() {
                return;
            }
            note(ui, "drops, mm");
            let slider = egui::Slider::new(&mut self.scene.drop_radius, Scene::DROP_RADII).logarithmic(true).custom_parser(number).clamping(egui::SliderClamping::Edits);
            ui.add(slider.fixed_decimals(2)).on_hover_text("The drops’ radius. Fog gives a white bow, drizzle extra fringes, and a downpour pure colours.");
        });
    }

    fn choices(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let grains =
            Grain::ALL.map(|grain| (GRAIN_NAMES[grain as usize], grain == self.scene.grain, Some(grain)));
        match row(ui, 26.0, &[&grains[..], &[("Square up", false, None)]].concat()) {
            Some(Some(grain)) => self.scene.grain = grain,
            Some(None) => self.square_up(),
            None => {}
        }
        let buttons: [(_, _, fn(&mut Self)); 3] = [
            ("The grain’s cell in 4D", self.show_cell, |iris| iris.show_cell ^= true),
            ("Tour", self.tour.is_some(), |iris| {
                iris.begin_goal(if iris.tour.is_some() { usize::MAX } else { 0 });
            }),
            ("Picture", false, |iris| iris.wants_picture = true),
        ];
        row(ui, 26.0, &buttons[usize::from(shell.touch.in_use())..]).inspect(|press| press(self));
        shell.common_row(ui);
        if let Some(notice) = self.settings.notice() {
            trouble(ui, notice);
        }
    }

    pub(super) fn switches(&mut self, ui: &mut Ui) {
        ui.checkbox(&mut self.scene.fae_colours, "Fae colours: tint the land by where it lies in w");
        ui.checkbox(&mut self.scene.second_bow, "Second bow");
        ui.checkbox(&mut self.scene.conic, "The dashed conic that the formula predicts");
        ui.checkbox(&mut self.scene.far_view, "See twice as far");
    }
}
