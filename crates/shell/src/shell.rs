use eframe::egui::{self, Align2, FontId, Key, vec2};
use four_math::glam::DVec2;
use web_time::Instant;

use crate::cli::WindowArgs;
use crate::input::Gamepad;
use crate::preferences::within;
use crate::theme::{self, INK};
use crate::{Binding, Failure, Keys, Mouse, Preferences, Saved, Sheet, Stage, Store, Touch, Toy};

/// A frame that took longer than this moves the world only this far, so a stall cannot kill a player.
const LONGEST_FRAME: f64 = 0.1;
/// In a window smaller than this either way, in points, a toy waits: nothing could be laid out or played.
const LEAST_ROOM: f32 = 100.0;
/// How long a message stays, in seconds.
const MESSAGE_SECONDS: f64 = 7.0;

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
    /// How far to move the world: the time since the last frame, or 0 if the scene stood still in that.
    pub seconds: f64,
    /// How much longer than [`seconds`](Self::seconds) the frame really took.
    pub seconds_lost: f64,
    /// The player is not at the controls: the focus or the GPU went, or a sheet is open. Pause.
    pub interrupted: bool,
    pub(crate) gamepad: Gamepad,
    pub(crate) rebinding: Option<(Binding, usize)>,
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
            began: Instant::now(),
            ended: Instant::now(),
        }
    }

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
            (true, _) => self.mouse.motion() * 0.002,
            (_, true) => {
                zones
                    .iter()
                    .map(|&zone| self.touch.drag(zone))
                    .find(|&by| by != DVec2::ZERO)
                    .unwrap_or_default()
                    * 0.005
            }
            _ => DVec2::new(view.drag_delta().x.into(), view.drag_delta().y.into()) * 0.003,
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

    /// The bytes of a file that the player has dropped on the window or chosen, up to `limit`.
    #[must_use]
    pub fn take_file(&self, ui: &egui::Ui, limit: usize) -> Option<Result<Vec<u8>, Failure>> {
        #[cfg(target_arch = "wasm32")]
        return {
            _ = (ui, limit);
            crate::page::take_file().map(Ok)
        };
        #[cfg(not(target_arch = "wasm32"))]
        ui.input(|input| crate::read(input.raw.dropped_files.first()?.path(), limit).transpose())
    }

    /// Shows a message for a few seconds.
    pub fn tell(&mut self, text: impl Into<String>) {
        self.messages.truncate(4);
        self.messages.insert(0, (text.into(), None));
        #[cfg(target_arch = "wasm32")]
        crate::page::say(&self.messages[0].0);
    }

    /// Takes down the messages.
    pub fn hush(&mut self) {
        self.messages.clear();
    }

    /// Hands the player a file, and says so: a download in a browser, and elsewhere a new file in the app's
    /// `exports` folder.
    pub fn export(&mut self, stem: &str, extension: &str, bytes: &[u8]) {
        #[cfg(target_arch = "wasm32")]
        crate::host::page::download(&format!("{stem}.{extension}"), bytes);
        #[cfg(not(target_arch = "wasm32"))]
        {
            let name = self.store.free_name(|number| format!("exports/{stem}-{number:03}.{extension}"));
            self.tell(match self.store.write(&name, bytes) {
                Ok(()) => format!("Saved {}", self.store.path(&name).display()),
                Err(error) => format!("Nothing was saved: {error}."),
            });
        }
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
        self.seconds = if moved { self.args.dt.map_or(seconds.min(LONGEST_FRAME), f64::recip) } else { 0.0 };
        self.seconds_lost = if moved { seconds - self.seconds } else { 0.0 };
        self.stage.awake -= self.seconds;
        self.apply_preferences::<T>(ui);
        let presses = self.read_input(ui);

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
        // However large the interface is made, the settings must stay in reach.
        let most = (ui.content_rect().size().min_elem() * ui.zoom_factor() / 300.0).max(1.0);
        let scale =
            (within(self.preferences.scale, Preferences::SCALES) as f32).min((most * 20.0).floor() / 20.0);
        if scale != ui.zoom_factor() {
            ui.set_zoom_factor(scale);
        }
        theme::size_for(ui.ctx(), self.touch.in_use());
    }

    /// Gives every key that went down.
    fn read_input(&mut self, ui: &egui::Ui) -> Vec<Key> {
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

    fn captions(&mut self, ui: &egui::Ui) {
        let (painter, rect) = (
            ui.layer_painter(egui::LayerId::new(egui::Order::Tooltip, egui::Id::unique("captions"))),
            ui.content_rect(),
        );
        if self.args.hud || self.preferences.figures {
            let font = FontId::proportional(if rect.width() < 480.0 { 10.0 } else { 13.0 });
            theme::overlay(
                &painter,
                rect.center_top() + vec2(0.0, 2.0),
                Align2::CENTER_TOP,
                &self.stage.figures(),
                font,
                INK,
            );
        }
        self.messages.retain_mut(|(_, since)| {
            since.get_or_insert_with(Instant::now).elapsed().as_secs_f64() < MESSAGE_SECONDS
        });
        let mut at = rect.center_top()
            + vec2(0.0, if rect.width() < 900.0 { (0.24 * rect.height()).max(90.0) } else { 32.0 });
        for (text, _) in &self.messages {
            let galley = painter.layout(
                text.clone(),
                FontId::proportional(14.0),
                INK,
                (rect.width() - 48.0).clamp(1.0, 560.0),
            );
            let place = Align2::CENTER_TOP.anchor_size(at, galley.size());
            painter.rect(
                place.expand(9.0),
                10.0,
                theme::WELL,
                egui::Stroke::new(1.0, theme::ACCENT),
                egui::StrokeKind::Inside,
            );
            painter.galley(place.min, galley, INK);
            at.y = place.bottom() + 24.0;
            ui.request_repaint_after_secs(0.5);
        }
    }
}
