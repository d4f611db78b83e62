mod controls;
mod files;
mod messages;
mod sheets;

use eframe::egui;
pub use sheets::Sheet;
use web_time::Instant;

use crate::cli::WindowArgs;
use crate::exposure::Exposure;
use crate::input::Gamepad;
use crate::preferences::within;
use crate::theme;
use crate::{Binding, Failure, Keys, Mouse, Preferences, Saved, Stage, Store, Touch, Toy};

/// A frame that took longer than this moves the world only this far, so a stall cannot kill a player.
const LONGEST_FRAME: f64 = 0.1;
/// In a window smaller than this either way, in points, a toy waits: nothing could be laid out or played.
const LEAST_ROOM: f32 = 100.0;

/// The points in which no two parts of the interface overlap.
const ROOM: egui::Vec2 = egui::vec2(360.0, 440.0);

/// What a [`Toy`] is given each frame.
pub struct Shell {
    /// The keyboard. It is idle while a sheet is open or text is being typed, and the arrows, Enter and Esc
    /// are left to a widget that Tab has reached.
    pub keys: Keys,
    /// The mouse.
    pub mouse: Mouse,
    /// The fingers.
    pub touch: Touch,
    /// Where the scene goes.
    pub stage: Stage,
    /// The choices that every app offers.
    pub preferences: Saved<Preferences>,
    /// The sheet that is open.
    pub sheet: Option<Sheet>,
    /// How far to move the world: the time since the last frame, or if the scene stood still in that, 0 until a key is pressed.
    pub seconds: f64,
    /// How much longer than [`seconds`](Self::seconds) the frame really took.
    pub seconds_lost: f64,
    /// The player is not at the controls: the focus or the GPU went, or a sheet is open. Pause.
    pub interrupted: bool,
    pub(crate) gamepad: Gamepad,
    rebinding: Option<(Binding, usize)>,
    pub(crate) args: WindowArgs,
    /// Where the app saves.
    pub store: Store,
    /// The player has asked for a link to what is showing.
    pub(crate) copying: bool,
    /// All keys, whoever they are for.
    all_keys: Keys,
    /// Something has been pressed.
    played: bool,
    /// The keyboard was on a widget when the last frame ended.
    focused: bool,
    tan_half_height: f64,
    messages: Vec<(String, Option<Instant>)>,
    /// Pictures to export, each with its name.
    exposures: Vec<(&'static str, Exposure)>,
    began: Instant,
    ended: Instant,
}

impl Shell {
    pub(crate) fn new(stage: Stage, store: Store, args: WindowArgs) -> Self {
        let (keys, mouse, touch, gamepad, all_keys, messages) = Default::default();
        Self {
            keys,
            mouse,
            touch,
            stage,
            preferences: store.open(),
            sheet: None,
            seconds: 0.0,
            seconds_lost: 0.0,
            interrupted: false,
            gamepad,
            rebinding: None,
            args,
            store,
            copying: false,
            all_keys,
            played: false,
            focused: false,
            tan_half_height: 1.0,
            messages,
            exposures: Vec::new(),
            began: Instant::now(),
            ended: Instant::now(),
        }
    }

    /// The tangent of half the vertical field of view for a scene in `rect`. A tall one gets more, so that
    /// there is still something to see at the sides, and a very wide one less.
    #[must_use]
    pub fn tan_half_height(&self, rect: egui::Rect) -> f64 {
        let tallness = f64::from(rect.height().max(1.0) / rect.width().max(1.0));
        self.tan_half_height * (0.8 * tallness).clamp(1.0, 2.0) * (2.4 * tallness).min(1.0)
    }

    /// Whether the world moves by a fixed step a frame, and not by the clock.
    #[must_use]
    pub fn is_stepped(&self) -> bool {
        self.args.dt.is_some()
    }

    /// Runs one frame of `toy` on a display that refreshes `hertz` times a second.
    pub(crate) fn run_frame<T: Toy>(
        &mut self,
        ui: &mut egui::Ui,
        toy: &mut T,
        hertz: f64,
    ) -> Result<(), Failure> {
        let now = Instant::now();
        let seconds = (now - std::mem::replace(&mut self.began, now)).as_secs_f64();
        let moved = self.stage.judge(seconds, (now - self.ended).as_secs_f64() * hertz);
        self.apply_preferences::<T>(ui);
        let presses = self.read_input(ui);
        // A tap may be over within the frame that wakes a still scene, and must move it even so.
        let step = if moved { seconds.min(LONGEST_FRAME) } else { hertz.recip() };
        self.seconds = if moved || !presses.is_empty() { self.args.dt.map_or(step, f64::recip) } else { 0.0 };
        self.seconds_lost = if moved { seconds - self.seconds } else { 0.0 };
        self.stage.awake -= self.seconds;

        if ui.max_rect().size().min_elem() < LEAST_ROOM {
            self.interrupted = true;
            return Ok(());
        }
        let covered = self.sheet.is_some();
        self.interrupted |= covered;
        toy.frame(ui, self)?;
        self.interrupted = false;
        if self.sheet.is_some() {
            self.messages.retain(|_| self.rebinding.is_some());
            self.mouse.capture(false);
            self.show_sheet(ui, toy, if covered { &presses } else { &[] });
        }
        if self.mouse.is_captured() {
            ui.set_cursor_icon(egui::CursorIcon::None);
        }
        self.develop(ui);
        self.captions(ui);
        self.focused = ui.memory(|memory| memory.focused().is_some());
        self.ended = Instant::now();
        Ok(())
    }

    fn apply_preferences<T: Toy>(&mut self, ui: &egui::Ui) {
        let degrees =
            self.preferences.field_of_view.map(|degrees| within(degrees, Preferences::FIELDS_OF_VIEW));
        self.tan_half_height =
            degrees.map_or(T::TAN_HALF_HEIGHT, |degrees| (degrees.to_radians() / 2.0).tan());
        // The interface shrinks to keep the room that it is laid out for, but a thumb needs its targets whole.
        let room = ui.content_rect().size() * ui.zoom_factor();
        let most = if self.touch.in_use() {
            (room.min_elem() / 340.0).max(1.0)
        } else {
            (room / ROOM).min_elem().max(0.7)
        };
        let scale =
            (within(self.preferences.scale, Preferences::SCALES) as f32).min((most * 20.0).floor() / 20.0);
        if scale != ui.zoom_factor() {
            ui.set_zoom_factor(scale);
        }
        theme::size_for(ui.ctx(), self.touch.in_use());
    }
}
