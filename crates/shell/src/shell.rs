use eframe::egui;
use web_time::Instant;

use crate::{Failure, Gpu, Keys, Mouse, Stage};

/// A frame that took longer than this moves the world only this far, so a stall cannot kill a player.
const LONGEST_FRAME: f64 = 0.1;

/// An app.
pub trait Toy {
    /// Reads the input, moves the world and draws, once.
    ///
    /// # Errors
    /// Any error closes the window and is shown to the player.
    fn frame(&mut self, ui: &mut egui::Ui, shell: &mut Shell) -> Result<(), Failure>;

    /// The window's title just now.
    fn title(&self) -> String;

    /// The window is closing.
    fn close(&mut self) {}
}

/// What a [`Toy`] is given each frame.
pub struct Shell {
    /// The GPU.
    pub gpu: Gpu,
    /// The keyboard.
    pub keys: Keys,
    /// The mouse.
    pub mouse: Mouse,
    /// Where the scene goes.
    pub stage: Stage,
    /// How far to move the world: the time since the last frame, or 0 if the scene stood still in that.
    pub seconds: f64,
    /// The window lost the keyboard's focus in this frame: pause.
    pub lost_focus: bool,
    began: Instant,
    ended: Instant,
    title: String,
}

impl Shell {
    /// Takes over eframe's renderer, and sets the theme.
    #[must_use]
    pub fn new(context: &egui::Context, renderer: eframe::egui_wgpu::RenderState) -> Self {
        crate::theme::apply(context);
        let (stage, now) = (Stage::new(renderer), Instant::now());
        let (keys, mouse, title) = Default::default();
        Self {
            gpu: stage.gpu(),
            keys,
            mouse,
            stage,
            seconds: 0.0,
            lost_focus: false,
            began: now,
            ended: now,
            title,
        }
    }

    /// Runs one frame of `toy` on a display that refreshes `hertz` times a second.
    ///
    /// # Errors
    /// The toy's.
    pub fn run_frame(&mut self, ui: &mut egui::Ui, toy: &mut impl Toy, hertz: f64) -> Result<(), Failure> {
        let now = Instant::now();
        let seconds = (now - std::mem::replace(&mut self.began, now)).as_secs_f64();
        let moved = self.stage.judge(seconds, (now - self.ended).as_secs_f64() * hertz);
        self.seconds = if moved { seconds.min(LONGEST_FRAME) } else { 0.0 };
        ui.input(|input| {
            self.keys.update(&input.events);
            self.mouse.update(&input.events);
            self.lost_focus = input.events.contains(&egui::Event::WindowFocused(false));
        });
        // Space is always the app's. A button that Tab has reached takes Enter.
        ui.input_mut(|input| input.consume_key(input.modifiers, egui::Key::Space));
        if self.keys.pressed(&[egui::Key::F11]) {
            let full = ui.input(|input| input.viewport().fullscreen.unwrap_or(false));
            ui.send_viewport_cmd(egui::ViewportCommand::Fullscreen(!full));
        }
        toy.frame(ui, self)?;
        if self.mouse.is_captured() {
            ui.set_cursor_icon(egui::CursorIcon::None);
        }
        let title = toy.title();
        if title != self.title {
            ui.send_viewport_cmd(egui::ViewportCommand::Title(title.clone()));
            self.title = title;
        }
        self.ended = Instant::now();
        Ok(())
    }
}
