//! The toy in a window.

mod controls;
mod creature;
mod map;
mod panel;
mod plot;
mod settings;
mod thumbs;
mod tour;

use std::sync::Arc;

use four_math::Polytope;
use four_math::glam::{DVec4, UVec2};
use four_shell::egui::{self, Align2, FontId, vec2};
use four_shell::moves::{LOOK, SQUARE_UP, TWIST, WASD};
use four_shell::theme::{self, ACCENT, INK};
use four_shell::{Binding, CellScope, Compass, Failure, Gpu, Saved, Shell, Toy};
use march4::{Grain, Heightfield};

use crate::look::{Painter, TAN_HALF_HEIGHT};
use crate::world::{Attempt, Control, DEFAULT_SEED, Gaze, PER_METRE, Scene, Sun, Walker, grow_land};
pub use panel::conic_name;
pub use settings::{GrainName, Settings};

/// The share of the way to a goal that is left after a second is e to the minus this.
const GLIDE: f64 = 5.0;

/// The whole toy.
pub struct Iris {
    land: Arc<Heightfield>,
    painter: Painter,
    seed: u32,
    settings: Saved<Settings>,
    /// The panel's choices when they were last saved.
    saved: Settings,
    scene: Scene,
    walker: Walker,
    /// Where a button or the map is taking you.
    goal: Option<(Gaze, Sun)>,
    /// The control that the plot is of.
    touched: plot::Touched,
    map: map::Map,
    creature: creature::Creature,
    scope: CellScope,
    /// The cell of the grain that the scope last showed.
    cell: Option<(Grain, Option<Polytope>)>,
    show_cell: bool,
    /// The panel's button for a picture was pressed.
    wants_picture: bool,
    /// Until the player chooses, the panel shows unless they use fingers.
    show_panel: Option<bool>,
    tour: Option<Attempt>,
    /// Seconds for which the scene has moved in all.
    awake_for: f64,
}

/// A painter that has drawn every grain. Some drivers compile a shader when it first draws, and now is better
/// than when the grain is changed.
fn warm_painter(gpu: &Gpu, land: &Arc<Heightfield>, scene: &Scene) -> Result<Painter, Failure> {
    let (mut painter, size, lake_and_sky) =
        (Painter::new(gpu, land.clone()), UVec2::splat(16), Gaze::default());
    for grain in Grain::ALL {
        let scene = Scene { grain, gaze: lake_and_sky, ..*scene };
        gpu.submit(|encoder| painter.draw(encoder, &gpu.picture(size), &scene, Painter::view(&scene, size)))?;
    }
    Ok(painter)
}

impl Iris {
    /// Grows the land and stands you under `place`, or else at its starting spot.
    ///
    /// # Errors
    /// If the GPU fails.
    pub fn new(
        gpu: &Gpu,
        settings: Saved<Settings>,
        seed: u32,
        scene: Scene,
        place: Option<DVec4>,
    ) -> Result<Self, Failure> {
        let land = Arc::new(grow_land(seed)?);
        let walker = Walker::placed(&land, scene.grain, place);
        let scene = Scene { eye: walker.eye(), ..scene };
        Ok(Self {
            painter: warm_painter(gpu, &land, &scene)?,
            land,
            seed,
            settings,
            saved: Settings::of(&scene),
            scene,
            walker,
            goal: None,
            touched: plot::Touched { control: Control::Turn, own_axes: false },
            map: map::Map::default(),
            creature: creature::Creature::default(),
            scope: CellScope::default(),
            cell: None,
            show_cell: false,
            wants_picture: false,
            show_panel: None,
            tour: None,
            awake_for: 0.0,
        })
    }

    fn panel_shows(&self, shell: &Shell) -> bool {
        self.show_panel.unwrap_or(!shell.touch.in_use())
    }

    fn glide(&mut self, seconds: f64) {
        let Some((gaze, sun)) = self.goal else { return };
        let (scene, share) = (&mut self.scene, 1.0 - (-GLIDE * seconds).exp());
        scene.gaze = scene.gaze.toward(gaze, share);
        scene.sun.height += (sun.height - scene.sun.height) * share;
        let left = (scene.gaze.camera().rotor().inverse() * gaze.camera().rotor()).log().length();
        if left + (sun.height - scene.sun.height).abs() < 1e-3 {
            (scene.gaze, scene.sun, self.goal) = (gaze, sun, None);
        }
    }

    /// Saves what the panel has changed, so that what the command line set is not kept.
    fn save(&mut self) {
        let (before, after) = (self.saved, Settings::of(&self.scene));
        if before != after {
            self.settings.change(move |settings| settings.follow(before, after));
            self.saved = after;
        }
    }

    fn draw(
        &mut self,
        encoder: &mut four_shell::wgpu::CommandEncoder,
        target: &four_shell::wgpu::TextureView,
        size: UVec2,
        tan_half_height: f64,
    ) -> Result<(), Failure> {
        let mut view = Painter::view(&self.scene, size);
        view.0.lens.tan_half_height = tan_half_height;
        self.painter.draw(encoder, target, &self.scene, view)
    }

    fn captions(&self, ui: &egui::Ui, shell: &Shell, rect: egui::Rect) {
        let painter = ui.painter_at(rect);
        Compass { frame: self.scene.gaze.camera(), goal: None }.paint(
            &painter,
            Align2::RIGHT_TOP,
            rect.right_top() + vec2(-10.0, 10.0),
        );
        if !self.panel_shows(shell) || shell.touch.in_use() {
            let at = rect.left_top() + vec2(14.0 + self.corner_taken(rect), 14.0);
            let name = theme::overlay(
                &painter,
                at,
                Align2::LEFT_TOP,
                conic_name(panel::kind(&self.scene)),
                theme::bold(22.0),
                ACCENT,
            );
            let e = self.scene.cone().map_or(f64::NAN, |cone| cone.on_screen().eccentricity());
            theme::overlay(
                &painter,
                name.left_bottom(),
                Align2::LEFT_TOP,
                &format!("e = {e:.2}"),
                theme::bold(16.0),
                INK,
            );
        }
        let keys = |bindings: &[Binding]| shell.key_names(bindings);
        let moving = format!("{} walk · {} twist · {} look into w", keys(&WASD), keys(&TWIST), keys(&LOOK));
        let hint = match (shell.mouse.is_captured(), self.panel_shows(shell)) {
            _ if shell.touch.in_use() => return,
            _ if rect.width() < 600.0 => "F1 lists the keys".into(),
            (true, _) => format!("{moving} · {} square up · Esc frees the mouse", keys(&[SQUARE_UP])),
            (false, true) => format!("Click the view to look round · {moving}"),
            (false, false) => format!("{} shows the panel", keys(&[controls::PANEL])),
        };
        theme::overlay(
            &painter,
            rect.left_bottom() + vec2(14.0, -12.0),
            Align2::LEFT_BOTTOM,
            &hint,
            FontId::proportional(13.0),
            INK,
        );
    }
}

impl Toy for Iris {
    const TAN_HALF_HEIGHT: f64 = TAN_HALF_HEIGHT;

    fn frame(&mut self, ui: &mut egui::Ui, shell: &mut Shell) -> Result<(), Failure> {
        let (before, mut thumbs) = (self.scene, thumbs::Thumbs::default());
        if self.panel_shows(shell) {
            self.panel(ui, shell);
        } else if shell.touch.in_use() {
            thumbs = self.thumbs(ui, shell);
        }
        let rect = ui.available_rect_before_wrap();
        let steering = self.steer(ui, shell, rect, thumbs) | self.tour(ui, shell, rect);
        self.glide(if shell.preferences.calm { f64::INFINITY } else { shell.seconds });
        self.scene.eye = self.walker.eye();
        if !ui.input(|input| input.pointer.any_down()) {
            self.save();
        }

        if steering || self.goal.is_some() || self.scene != before {
            shell.stage.wake(ui);
        }
        self.awake_for += shell.seconds;
        self.scene.seconds += if shell.preferences.calm { 0.0 } else { shell.seconds };
        let tan_half_height = shell.tan_half_height(rect);
        shell.stage.show(ui, rect, shell.stage.is_awake(), |encoder, target, size| {
            self.draw(encoder, target, size, tan_half_height)
        })?;
        if std::mem::take(&mut self.wants_picture) || shell.pressed(&controls::PICTURE) {
            shell.export_picture("iris4", (ui, rect), |encoder, target, size| {
                self.draw(encoder, target, size, tan_half_height)
            });
        }
        self.captions(ui, shell, rect);
        Ok(())
    }

    fn title(&self) -> String {
        let goal = self.tour.map(|attempt| {
            format!(
                " - Goal {}{}",
                attempt.goal as usize + 1,
                if attempt.is_reached() { " reached" } else { "" }
            )
        });
        format!(
            "IRIS4 - {} - {}{}",
            panel::GRAIN_NAMES[self.scene.grain as usize],
            conic_name(panel::kind(&self.scene)),
            goal.unwrap_or_default()
        )
    }

    fn link(&self) -> Vec<(&'static str, String)> {
        let short = |value: f64, digits: i32| {
            ((value * 10f64.powi(digits)).round() / 10f64.powi(digits) + 0.0).to_string()
        };
        let (mut scene, mut usual, feet) = (self.scene, Scene::default(), self.walker.feet / PER_METRE);
        let mut link = vec![
            (
                "grain",
                clap::ValueEnum::to_possible_value(&GrainName::from(scene.grain))
                    .unwrap_or_default()
                    .get_name()
                    .into(),
            ),
            ("at", [feet.x, feet.z, feet.w].map(|metres| short(metres, 4)).join(",")),
        ];
        link.extend((self.seed != DEFAULT_SEED).then(|| ("seed", self.seed.to_string())));
        for control in Control::ALL {
            let [own, usual] = [&mut scene, &mut usual].map(|scene| short(control.of(scene).to_degrees(), 2));
            link.extend((own != usual).then_some((control.id(), own)));
        }
        link.push(("drops", short(scene.drop_radius, 3)));
        link
    }

    fn bindings(&self) -> &'static [Binding] {
        controls::ALL
    }

    fn help(&self, ui: &mut egui::Ui, shell: &Shell) {
        ui.label("A rainbow is a cone of light, and your screen cuts it in a conic section. Turn, and its shape changes. Look or twist into w, the fourth direction, and it shrinks and is lost.");
        let hands = if shell.touch.in_use() {
            "Drag the view to look round, and walk with the stick."
        } else {
            "Click the view and the mouse looks round; its wheel twists."
        };
        theme::note(
            ui,
            format!(
                "{hands} You see one 3D slice of the land. The two ways out of it are ana, shown warm, and kata, shown cool. The compass shows how far each of the world’s axes leans out."
            ),
        );
        theme::note(
            ui,
            "On the panel, e is the bow’s eccentricity: 0 for a circle, 1 for a parabola. a is the point opposite the sun, which is the bow’s middle: aF, aR, aU and aN say how far it lies forward, right, up and ana of you.",
        );
    }

    fn settings(&mut self, ui: &mut egui::Ui) {
        self.switches(ui);
    }

    fn reload(&mut self, gpu: &Gpu) -> Result<(), Failure> {
        self.painter = warm_painter(gpu, &self.land, &self.scene)?;
        Ok(())
    }

    fn close(&mut self) {
        self.save();
    }
}
