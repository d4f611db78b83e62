//! The game in a window: which screen is up, and what moves it on.

mod choice;
mod controls;
mod hud;
mod menus;
mod saves;

use four_shell::egui::{self, Key};
use four_shell::{Failure, Gpu, Saved, Shell, Store, Toy};

use crate::look::Painter;
use crate::sim::{Course, Crash, Mode, Phase, Pilot, Probe, Run, STEP, Snapshot};
pub use choice::Choice;
use controls::Controls;
pub use saves::{Bests, Settings};

/// Seconds for which the view backs away after a crash, to show what was hit.
const RECOIL_SECONDS: f64 = 0.45;
/// How far it backs away, in the foam's cells.
const RECOIL: f64 = 0.3;

enum Screen {
    /// The autopilot flies behind the menu.
    Start(Box<Pilot>),
    Flying,
    Paused,
    Crashed {
        crash: Crash,
        seconds: f64,
    },
}

/// What a key or a button asks for.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Action {
    Fly,
    Pause,
    Resume,
    Menu,
    Mode(Mode),
    Foam(Choice),
    InvertPitch,
    FarView,
    Figures,
    Quit,
}

/// The whole game.
pub struct Game {
    painter: Painter,
    probe: Probe,
    settings: Saved<Settings>,
    bests: Saved<Bests>,
    mode: Mode,
    choice: Choice,
    /// The seed that the player named or last flew, to offer again.
    seed: Option<u64>,
    screen: Screen,
    run: Run,
    /// The best on this course when the run began.
    to_beat: u64,
    controls: Controls,
    /// Steps due but not yet flown: less than one, between frames.
    due: f64,
    hud: hud::Hud,
    quitting: bool,
}

impl Game {
    /// Opens on the start screen. What is not given comes from the saved settings.
    #[must_use]
    pub fn new(gpu: &Gpu, store: &Store, mode: Option<Mode>, choice: Option<Choice>) -> Self {
        let settings = store.open::<Settings>();
        let mode = mode.unwrap_or(settings.mode);
        let choice = choice.unwrap_or(if settings.daily { Choice::Daily } else { Choice::Any });
        Self {
            painter: Painter::new(gpu),
            probe: Probe::new(),
            settings,
            bests: store.open(),
            mode,
            choice,
            seed: if let Choice::Seed(seed) = choice { Some(seed) } else { None },
            screen: Screen::Start(Box::default()),
            run: Run::new(Choice::Any.course(mode)),
            to_beat: 0,
            controls: Controls::default(),
            due: 0.0,
            hud: hud::Hud::default(),
            quitting: false,
        }
    }

    fn key_action(&self, key: Key) -> Option<Action> {
        let stepped = |by: usize| Action::Mode(Mode::ALL[(self.mode as usize + by) % Mode::ALL.len()]);
        Some(match (&self.screen, key) {
            (_, Key::F3) => Action::Figures,
            (Screen::Start(_) | Screen::Paused, Key::I) => Action::InvertPitch,
            (Screen::Start(_) | Screen::Paused, Key::V) => Action::FarView,
            (Screen::Start(_) | Screen::Crashed { .. }, Key::Space | Key::Enter) => Action::Fly,
            (Screen::Start(_), Key::ArrowRight) => stepped(1),
            (Screen::Start(_), Key::ArrowLeft) => stepped(2),
            (Screen::Start(_), Key::T) if self.choice == Choice::Daily => Action::Foam(Choice::Any),
            (Screen::Start(_), Key::T) => Action::Foam(Choice::Daily),
            (Screen::Start(_), _) => return None,
            (_, Key::R) => Action::Fly,
            (Screen::Flying, Key::Escape | Key::P) => Action::Pause,
            (Screen::Paused, Key::Space | Key::Enter | Key::Escape | Key::P) => Action::Resume,
            (Screen::Paused, Key::M) | (Screen::Crashed { .. }, Key::Escape | Key::M) => Action::Menu,
            _ => return None,
        })
    }

    fn act(&mut self, action: Action) {
        match action {
            Action::Fly => {
                let course = self.choice.course(self.mode);
                self.begin(course, Screen::Flying);
                self.seed = course.day.map_or(Some(course.seed), |_| self.seed);
            }
            Action::Pause => {
                self.record();
                self.screen = Screen::Paused;
            }
            Action::Resume => (self.screen, self.controls) = (Screen::Flying, Controls::default()),
            Action::Menu => self.begin(Choice::Any.course(self.mode), Screen::Start(Box::default())),
            Action::Mode(mode) => {
                self.mode = mode;
                self.settings.change(move |settings| settings.mode = mode);
                self.act(Action::Menu);
            }
            Action::Foam(choice) => {
                self.choice = choice;
                self.settings.change(move |settings| settings.daily = choice == Choice::Daily);
            }
            Action::InvertPitch => {
                let invert = !self.settings.invert_pitch;
                self.settings.change(move |settings| settings.invert_pitch = invert);
            }
            Action::FarView => {
                let far = !self.settings.far_view;
                self.settings.change(move |settings| settings.far_view = far);
            }
            Action::Quit => self.quitting = true,
            Action::Figures => {
                let show = !self.settings.show_figures;
                self.settings.change(move |settings| settings.show_figures = show);
            }
        }
    }

    fn begin(&mut self, course: Course, screen: Screen) {
        self.record();
        (self.run, self.screen, self.to_beat) = (Run::new(course), screen, self.bests.on(course));
        (self.controls, self.due, self.hud) = Default::default();
    }

    /// Counts the player's run as far as it has got.
    fn record(&mut self) {
        let (course, metres) = (self.run.course(), self.run.metres());
        if matches!(self.screen, Screen::Flying) && metres > self.bests.on(course) {
            self.bests.change(move |bests| bests.record(course, metres));
        }
    }

    fn advance(&mut self, shell: &Shell) -> Result<(), Failure> {
        match &mut self.screen {
            Screen::Paused => return Ok(()),
            Screen::Crashed { seconds, .. } => {
                *seconds += shell.seconds;
                return Ok(());
            }
            Screen::Flying => self.controls.read(shell, self.settings.invert_pitch),
            Screen::Start(_) => {}
        }
        self.due += shell.seconds / STEP;
        for left in (1..=self.due as u32).rev() {
            match &mut self.screen {
                Screen::Start(pilot) => _ = pilot.fly(&mut self.run)?,
                _ => self.run.step(self.controls.stick(left), &mut self.probe)?,
            }
        }
        self.due = self.due.fract();
        match (&self.screen, self.run.crash()) {
            (Screen::Start(_), Some(_)) => self.act(Action::Menu),
            (_, Some(crash)) => {
                self.record();
                self.screen = Screen::Crashed { crash, seconds: 0.0 };
            }
            _ => {}
        }
        Ok(())
    }

    /// What to draw, and whether it is moving.
    fn world(&self) -> (Snapshot, bool) {
        match self.screen {
            Screen::Crashed { seconds, .. } => {
                let (mut world, left) = (self.run.now().clone(), (1.0 - seconds / RECOIL_SECONDS).max(0.0));
                // Moving along the nose keeps the slice, so this is the very foam that was hit.
                world.position -= world.frame.forward() * RECOIL * (1.0 - left.powi(3));
                (world, seconds < RECOIL_SECONDS + 0.15)
            }
            _ => (self.run.before(1.0 - self.due), !matches!(self.screen, Screen::Paused)),
        }
    }
}

impl Toy for Game {
    fn frame(&mut self, ui: &mut egui::Ui, shell: &mut Shell) -> Result<(), Failure> {
        // A button that Tab has reached takes Enter itself.
        let on_button = ui.memory(|memory| memory.focused().is_some());
        for &key in shell.keys.presses().iter().filter(|key| !(on_button && **key == Key::Enter)) {
            if let Some(action) = self.key_action(key) {
                self.act(action);
            }
        }
        if shell.lost_focus && matches!(self.screen, Screen::Flying) {
            self.act(Action::Pause);
        }
        self.advance(shell)?;

        let ((world, moving), rect) = (self.world(), ui.max_rect());
        shell.stage.show(ui, rect, moving, |encoder, target, size| {
            self.painter.draw(encoder, target, &world, &Painter::view(&world, size, self.settings.far_view))
        })?;
        self.draw_hud(ui, shell, &world)?;
        if let Some(action) = self.menu(ui) {
            self.act(action);
            ui.request_repaint();
        }
        if self.quitting {
            ui.send_viewport_cmd(egui::ViewportCommand::Close);
        }
        shell.mouse.capture(matches!(self.screen, Screen::Flying));
        Ok(())
    }

    fn title(&self) -> String {
        let state = match self.screen {
            Screen::Start(_) => "Start".into(),
            Screen::Flying => Phase::at(self.run.now().distance).name().into(),
            Screen::Paused => format!("Paused at {} m", self.run.metres()),
            Screen::Crashed { .. } => format!("Crashed at {} m", self.run.metres()),
        };
        format!("PLATEAU - {} - {state}", self.mode.name())
    }

    fn close(&mut self) {
        self.record();
    }
}
