//! The toy in a window.

mod controls;
mod creature;
mod map;
mod panel;
mod plot;
mod settings;

use std::sync::Arc;

use four_math::glam::UVec2;
use four_shell::egui::{self, Align2, FontId, Key, vec2};
use four_shell::theme::{self, INK};
use four_shell::{Failure, Gpu, Saved, Shell, Store, Toy};
use march4::{Grain, Heightfield};

use crate::look::Painter;
use crate::world::{Control, Gaze, Scene, Sun, Walker, grow_land};
pub use panel::conic_name;
pub use settings::{GrainName, Settings};

/// Seconds after the last change for which the scene still counts as moving.
const SETTLING: f64 = 0.3;
/// The share of the way to a goal that is left after a second is e to the minus this.
const GLIDE: f64 = 5.0;
/// How long a message stays, in seconds.
const MESSAGE_SECONDS: f64 = 6.0;

/// The whole toy.
pub struct Iris {
    land: Arc<Heightfield>,
    painter: Painter,
    #[cfg_attr(target_arch = "wasm32", expect(dead_code, reason = "only native builds save pictures"))]
    store: Store,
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
    show_panel: bool,
    show_figures: bool,
    show_keys: bool,
    /// Seconds left before the scene counts as still.
    awake: f64,
    /// A message, and egui's time when it came.
    message: Option<(String, f64)>,
}

impl Iris {
    /// Grows the land and stands you at its starting spot.
    ///
    /// # Errors
    /// If the GPU fails.
    pub fn new(
        gpu: &Gpu,
        store: Store,
        settings: Saved<Settings>,
        seed: u32,
        scene: Scene,
    ) -> Result<Self, Failure> {
        let land = Arc::new(grow_land(seed)?);
        let (walker, mut painter) = (Walker::starting(&land, scene.grain), Painter::new(gpu, land.clone()));
        let scene = Scene { eye: walker.eye(), ..scene };
        // Some drivers compile a shader when it first draws. Better now than when the grain is changed.
        let (size, lake_and_sky) = (UVec2::splat(16), Gaze::default());
        for grain in Grain::ALL {
            let scene = Scene { grain, gaze: lake_and_sky, ..scene };
            gpu.submit(|encoder| {
                painter.draw(encoder, &gpu.picture(size), &scene, Painter::view(&scene, size))
            })?;
        }
        Ok(Self {
            land,
            painter,
            store,
            settings,
            saved: Settings::of(&scene),
            scene,
            walker,
            goal: None,
            touched: plot::Touched { control: Control::Turn, own_axes: false },
            map: map::Map::default(),
            creature: creature::Creature::default(),
            show_panel: true,
            show_figures: false,
            show_keys: false,
            awake: SETTLING,
            message: None,
        })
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

    /// Saves the view at least 900 pixels high, and says where.
    #[cfg(not(target_arch = "wasm32"))]
    fn screenshot(&mut self, size: UVec2) -> Result<String, Failure> {
        let picture = self
            .painter
            .photograph(&self.scene, (size * size.y.max(900) / size.y).min(UVec2::splat(8192)))?;
        let folder = self.store.folder().ok_or("there is no folder to save in")?.join("pictures");
        let mut names = (1..).map(|number| folder.join(format!("iris4-{number:04}.png")));
        let path = names.find(|path| !path.exists()).unwrap_or_default();
        four_shell::capture::save_png(&path, &picture)?;
        Ok(format!("Saved {}", path.display()))
    }

    fn captions(&mut self, ui: &egui::Ui, shell: &Shell, rect: egui::Rect) {
        let (painter, now) = (ui.painter_at(rect), ui.input(|input| input.time));
        let caption = |at, anchor, text: &str| {
            theme::overlay(&painter, at, anchor, text, FontId::proportional(13.0), INK)
        };
        self.message.take_if(|(_, since)| now - *since > MESSAGE_SECONDS);
        if let Some((text, _)) = &self.message {
            caption(rect.left_top() + vec2(14.0, 12.0), Align2::LEFT_TOP, text);
            ui.request_repaint_after_secs(0.5);
        }
        if self.show_figures {
            caption(rect.left_top() + vec2(14.0, 34.0), Align2::LEFT_TOP, &shell.stage.figures());
        }
        self.show_keys ^= shell.keys.pressed(&[Key::F1]);
        if self.show_keys {
            let area =
                egui::Area::new(egui::Id::unique("keys")).fixed_pos(rect.left_top() + vec2(14.0, 60.0));
            area.show(ui.ctx(), |ui| theme::card().show(ui, |ui| theme::controls(ui, &controls::HELP)));
        }
        let hint = match (shell.mouse.is_captured(), self.show_panel) {
            (true, _) => "WASD walk · Z C twist · Q E look into w · X square up · Esc frees the mouse",
            (false, true) => "Click the view to look round · WASD walk · Z C twist · Q E look into w",
            (false, false) => "H shows the panel",
        };
        let hint = if rect.width() < 560.0 { "F1 lists the keys" } else { hint };
        caption(rect.left_bottom() + vec2(14.0, -12.0), Align2::LEFT_BOTTOM, hint);
    }
}

impl Toy for Iris {
    fn frame(&mut self, ui: &mut egui::Ui, shell: &mut Shell) -> Result<(), Failure> {
        let before = self.scene;
        if self.show_panel {
            self.panel(ui);
        }
        let rect = ui.available_rect_before_wrap();
        let steering = self.steer(ui, shell, rect);
        self.glide(shell.seconds);
        self.scene.eye = self.walker.eye();
        if !ui.input(|input| input.pointer.any_down()) {
            self.save();
        }

        self.awake = if steering || self.goal.is_some() || self.scene != before {
            SETTLING
        } else {
            self.awake - shell.seconds
        };
        self.scene.seconds += shell.seconds;
        shell.stage.show(ui, rect, self.awake > 0.0, |encoder, target, size| {
            self.painter.draw(encoder, target, &self.scene, Painter::view(&self.scene, size))
        })?;
        #[cfg(not(target_arch = "wasm32"))]
        if shell.keys.pressed(&[Key::P, Key::F12]) {
            let size =
                UVec2::new(rect.width() as u32, rect.height() as u32).as_vec2() * ui.pixels_per_point();
            let text = self
                .screenshot(size.as_uvec2().max(UVec2::ONE))
                .unwrap_or_else(|error| format!("No picture was saved: {error}"));
            self.message = Some((text, ui.input(|input| input.time)));
        }
        self.show_figures ^= shell.keys.pressed(&[Key::F3]);
        self.captions(ui, shell, rect);
        Ok(())
    }

    fn title(&self) -> String {
        format!(
            "IRIS4 - {} - {}",
            panel::GRAIN_NAMES[self.scene.grain as usize],
            conic_name(panel::kind(&self.scene))
        )
    }

    fn close(&mut self) {
        self.save();
    }
}
