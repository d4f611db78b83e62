//! Explore: hovering in the foam, to study it.

use four_math::glam::DVec4;
use four_math::{Bivector, Solid};
use four_shell::egui::{self, Align2, Key, RichText, Ui};
use four_shell::moves::{LOOK, SQUARE_UP, TWIST, WASD};
use four_shell::theme::{self, MUTED, Page, note, row};
use four_shell::{Binding, CellScope, Failure, Shell};
use lattice4::Cell;
use voronoi4::{Census, Foam, Region, Sites, WholeCell};

use super::controls::{corner_button, thumb_pair, top_button};
use super::hover::{self, PANEL, SLIDE};
use super::{Choice, Hangar, Link, Next, Screen, help, hud};
use crate::roam::{Motion, count, ease, nearest_to_ana};
use crate::sim::{Course, Field, Mode, Run, Snapshot, Steering};

/// How far round the craft the slice is exported, in cells.
const EXPORTED: f64 = 3.0;
/// The six planes, each named by the turn from its first axis toward its second.
const PLANES: [(&str, Bivector); 6] = [
    ("roll", Bivector::XY),
    ("yaw", Bivector::XZ),
    ("pitch", Bivector::YZ),
    ("twist", Bivector::XW),
    ("tip", Bivector::YW),
    ("look", Bivector::ZW),
];

pub(super) struct Explore {
    course: Course,
    world: Snapshot,
    coupling: f64,
    tilt: f64,
    census: Census<Cell>,
    scope: CellScope,
    /// The cell that the craft is in, with the site and the foam that it is of.
    cell: Option<((Cell, Foam), WholeCell<Cell>)>,
    squaring: bool,
    /// A player with fingers has not been told the controls yet.
    fresh: bool,
    /// Until the player chooses, the panel shows unless they use fingers.
    panel: Option<bool>,
}

/// What the panel's held buttons do in a second, and whether its way back was pressed.
type Held = (Motion, bool);

impl Explore {
    pub fn new(course: Course) -> Self {
        let (census, scope) = Default::default();
        // The perfect crystal first, so that a tesseract is seen to have 8 facets.
        let (foam, field) = (
            Foam::new(course.mode.lattice(), course.seed),
            Field { jitter: 0.0, ..Field::at(course.mode, 0.0) },
        );
        let world = Snapshot::still(foam, DVec4::ZERO, Run::new(course).now().frame, field);
        Self {
            course,
            world,
            coupling: 0.0,
            tilt: 0.0,
            census,
            scope,
            cell: None,
            squaring: false,
            fresh: true,
            panel: None,
        }
    }

    /// The craft's cell, and where its site is.
    fn cell(&mut self) -> Result<(&WholeCell<Cell>, DVec4), Failure> {
        let foam = self.world.foam;
        let site = foam.nearest(self.world.position).ok_or("the craft is nowhere")?.site;
        // The anchor moves with the craft, and is no part of what the cell is.
        let key = (site, foam.with_anchor(site));
        let cell = match self.cell.take() {
            Some(cell) if cell.0 == key => cell,
            _ => (key, key.1.whole_cell(site, 3.0)?),
        };
        Ok((&self.cell.insert(cell).1, foam.position(site)))
    }

    fn sliders(&mut self, ui: &mut Ui) {
        let Snapshot { foam, position, frame, mut field, seconds, .. } = self.world;
        let mut percent = field.solid_share * 100.0;
        let sliders = [
            ("jitter", &mut field.jitter, 1.0, "", "How far each site strays from the crystal."),
            ("solid", &mut percent, 30.0, "%", "The share of cells that are solid."),
            (
                "coupling",
                &mut self.coupling,
                1.0,
                "",
                "How much each turn also turns the plane perpendicular to its own. A race has 0.5.",
            ),
            (
                "tilt",
                &mut self.tilt,
                90.0,
                "°",
                "How far the planes of pitch and yaw lean into w. A race has 30°.",
            ),
        ];
        ui.spacing_mut().slider_width = (ui.available_width() - 130.0).max(40.0);
        egui::Grid::new("sliders").spacing([6.0, 3.0]).min_col_width(58.0).show(ui, |ui| {
            for (name, value, most, unit, about) in sliders {
                ui.label(RichText::new(name).small().color(MUTED)).on_hover_text(about);
                let slider = egui::Slider::new(value, 0.0..=most).suffix(unit).custom_parser(theme::number);
                ui.add(
                    slider
                        .max_decimals(if unit.is_empty() { 2 } else { 0 })
                        .min_decimals(if unit.is_empty() { 2 } else { 0 }),
                );
                ui.end_row();
            }
        });
        if (field.jitter, percent) != (self.world.field.jitter, self.world.field.solid_share * 100.0) {
            self.world = Snapshot::still(
                foam.with_jitter(field.jitter),
                position,
                frame,
                Field { solid_share: percent / 100.0, ..field },
            );
            self.world.seconds = seconds;
        }
    }

    /// A pair of buttons to hold for each plane, and one for sliding.
    fn movers(&mut self, ui: &mut Ui) -> Motion {
        let (mut motion, height) = (Motion::default(), ui.spacing().interact_size.y.max(22.0));
        let turns = PLANES.map(|(name, turn)| (name, Motion { turn: turn * 0.6, ..motion }));
        let all = [&turns[..], &[("slide", Motion { travel: DVec4::W * 0.35, ..motion })]].concat();
        ui.columns_const(|columns: &mut [Ui; 2]| {
            for (index, (name, rate)) in all.into_iter().enumerate() {
                columns[usize::from((3..6).contains(&index))].horizontal(|ui| {
                    for (text, sign) in [("−", -1.0), ("+", 1.0)] {
                        let button = ui.add_sized([44.0, height], egui::Button::new(text));
                        if button.is_pointer_button_down_on()
                            || button.has_focus() && ui.input(|input| input.key_down(Key::Enter))
                        {
                            motion = Motion { travel: rate.travel * sign, turn: rate.turn * sign };
                        }
                    }
                    note(ui, name);
                });
            }
            self.squaring |= row(&mut columns[1], height, &[("Square up", false, ())]).is_some();
        });
        motion
    }

    fn export(&mut self, whole_cell: bool, hangar: &mut Hangar) -> Result<Vec<u8>, Failure> {
        let mut file = Vec::new();
        if whole_cell {
            self.cell()?.0.polytope.write_off(&mut file)?;
        } else {
            let section =
                hangar.probe.slice(&self.world.foam, &self.world.slice(), Region::ball(EXPORTED))?;
            Solid::write_obj(
                section.cells().filter(|cell| cell.is_whole()).map(|cell| cell.to_solid()),
                &mut file,
            )?;
        }
        Ok(file)
    }

    fn cell_page(&mut self, ui: &mut Ui, height: f32) {
        if let Some(mode) =
            row(ui, 26.0, &Mode::ALL.map(|mode| (mode.name(), mode == self.course.mode, mode)))
        {
            let fresh = Self::new(Course::new(mode, self.course.seed));
            *self = Self {
                scope: self.scope,
                panel: self.panel,
                fresh: false,
                coupling: self.coupling,
                tilt: self.tilt,
                ..fresh
            };
        }
        let (slice, mut scope) = (self.world.slice(), self.scope);
        match self.cell() {
            Ok((cell, site)) => scope.show(ui, height, &cell.polytope, &slice.shifted(-site), true),
            Err(error) => theme::trouble(ui, format!("This cell cannot be shown: {error}.")),
        }
        self.scope = scope;
    }

    fn counts(&mut self, ui: &mut Ui) {
        let Census { births, deaths, flips, .. } = self.census;
        let counts =
            format!("{} near · {births} born · {deaths} died · {flips} flips", self.census.population());
        let about = "Cells near you come into the slice, leave it, and gain or lose a face with a neighbour.";
        let label = |ui: &mut Ui| {
            ui.add(egui::Label::new(RichText::new(counts).small()).truncate()).on_hover_text(about)
        };
        if egui::Sides::new().shrink_left().show(ui, label, |ui| ui.button(" Reset ").clicked()).1 {
            (self.census.births, self.census.deaths, self.census.flips) = (0, 0, 0);
        }
    }

    fn panel(&mut self, ui: &mut Ui, page: Page, shell: &mut Shell, hangar: &mut Hangar) -> Held {
        if page.shows(0) {
            self.cell_page(ui, if page.0.is_some() { 176.0 } else { 260.0 });
        }
        if page.shows(1) {
            self.counts(ui);
            self.sliders(ui);
        }
        let motion = if page.shows(2) { self.movers(ui) } else { Motion::default() };
        (motion, page.shows(3) && self.choices(ui, shell, hangar))
    }

    /// Says whether the way back was pressed.
    fn choices(&mut self, ui: &mut Ui, shell: &mut Shell, hangar: &mut Hangar) -> bool {
        hangar.settings.checkbox(ui, "Ghosts of the edges ana and kata", |settings| &mut settings.ghosts);
        let chosen = row(
            ui,
            26.0,
            &[
                ("Slice as OBJ", false, Some(false)),
                ("Cell as 4OFF", false, Some(true)),
                ("Menu", false, None),
            ],
        );
        if let Some(Some(whole_cell)) = chosen {
            let (stem, extension) = if whole_cell { ("cell", "off") } else { ("slice", "obj") };
            match self.export(whole_cell, hangar) {
                Ok(file) => shell.export(&format!("plateau-{stem}"), extension, &file),
                Err(error) => shell.tell(format!("Nothing was saved: {error}.")),
            }
        }
        shell.common_row(ui);
        chosen == Some(None)
    }
}

impl Screen for Explore {
    fn frame(&mut self, ui: &mut Ui, shell: &mut Shell, hangar: &mut Hangar) -> Result<Next, Failure> {
        let (before, touch, mut held) = (self.world.clone(), shell.touch.in_use(), Held::default());
        let mut shown = self.panel.unwrap_or(!touch) ^ shell.pressed(&PANEL);
        if shown {
            let pages = ["Cell", "Foam", "Turn", "More"];
            shown =
                theme::side_panel(ui, touch, &pages, |ui, page| held = self.panel(ui, page, shell, hangar));
        }
        let rect = ui.available_rect_before_wrap();
        let mut leaving = held.1 || shell.keys.pressed(&[Key::Escape]) && !shell.mouse.is_captured();
        let world = &self.world;
        // The scene is drawn first, so that the controls lie over it.
        hangar.show_in((ui, rect), shell, world, shell.stage.is_awake(), hangar.settings.ghosts)?;
        hud::sight(ui.painter(), rect.center(), false);
        hud::compass_in(ui.painter(), rect, touch && !shown, world, None);

        let mut slide = shell.axis(&SLIDE);
        if touch && !shown {
            slide += thumb_pair(ui, shell, 2, ["slide kata", "slide ana"]);
            shown = top_button(ui, shell, "Panel");
            leaving |= corner_button(ui, shell, Align2::LEFT_TOP, "Menu");
            if shown {
                shell.hush();
            } else if std::mem::take(&mut self.fresh) {
                shell.tell(format!("{} The buttons swing or slide your slice through w.", hover::THUMBS));
            }
        } else if !touch {
            let [look, twist, slide] = [LOOK, TWIST, SLIDE].map(|pair| shell.key_names(&pair));
            let moves = shell.key_names(&WASD);
            let hint = format!(
                "{moves} move · drag to look round · {look} look into w · {twist} twist · {slide} slide · F1 help · Esc menu"
            );
            hud::keys(ui.painter(), rect, &hint);
        }
        self.panel = if shown == self.panel.unwrap_or(!touch) { self.panel } else { Some(shown) };

        let steering = Steering::new(self.coupling, self.tilt.to_radians());
        let (motion, steered) = hover::read(ui, shell, rect, &steering, hangar.settings.invert_pitch, slide);
        let squaring = ease(world, DVec4::W, nearest_to_ana(world, [DVec4::W]), shell.seconds);
        self.squaring = (self.squaring || shell.pressed(&SQUARE_UP))
            && world.frame.ana().w.abs() < 1.0 - 1e-15
            && motion.turn == Bivector::ZERO;
        let turn = motion.turn + held.0.turn * shell.seconds + squaring * f64::from(self.squaring);
        Motion { travel: motion.travel + held.0.travel * shell.seconds, turn }.apply(&mut self.world);
        if steered
            || self.squaring
            || held.0 != Motion::default()
            || self.world.field != before.field
            || self.census.population() == 0
        {
            shell.stage.wake(ui);
            count(&mut self.census, &self.world, &mut hangar.probe)?;
        }
        self.world.seconds += shell.seconds;
        Ok(if leaving { Next::Back } else { Next::Stay })
    }

    fn title(&self, _: &Hangar) -> (Mode, String) {
        (self.course.mode, format!("Explore, {} born", self.census.births))
    }

    fn link(&self, hangar: &Hangar) -> Link {
        [hangar.link(self.course.mode, Choice::Seed(self.course.seed)), vec![("open", "explore".into())]]
            .concat()
    }

    fn bindings(&self) -> &'static [Binding] {
        hover::ALL
    }

    fn help(&self) -> &'static str {
        help::EXPLORE
    }
}
