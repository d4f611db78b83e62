//! Watching a replay.

use four_shell::egui::{self, Align2, Key, Ui};
use four_shell::theme::{self, note};
use four_shell::{Binding, Failure, Menu, Shell};

use super::controls::GHOSTS;
use super::hud::Hud;
use super::{Choice, Hangar, Link, Next, Screen, help, wreck};
use crate::boards::{Board, metres};
use crate::replay::Playback;
use crate::sim::{Mode, STEP};

const SPEEDS: [f64; 4] = [1.0, 2.0, 4.0, 0.25];
/// Seconds that an arrow key skips.
const SKIP: f64 = 2.0;

#[derive(Clone, Copy)]
enum Action {
    Toggle,
    Skip(f64),
    Speed,
    Export,
    Back,
}

pub(super) struct Watch {
    playback: Playback,
    /// Who flew it, if someone else.
    player: Option<String>,
    steps: f64,
    playing: bool,
    speed: usize,
    hud: Hud,
}

/// Opens a replay file, or tells the player why not.
pub(super) fn open(file: Result<Vec<u8>, Failure>, player: Option<String>, shell: &mut Shell) -> Next {
    match file.and_then(|file| Ok(Playback::verified(&file)?)) {
        Ok(playback) => return Next::Open(Box::new(Watch::new(playback, player))),
        Err(error) => shell.tell(format!("This replay is refused: {error}.")),
    }
    Next::Stay
}

impl Watch {
    pub fn new(playback: Playback, player: Option<String>) -> Self {
        Self { playback, player, steps: 0.0, playing: true, speed: 0, hud: Hud::default() }
    }

    fn bar(&mut self, ui: &mut Ui, menu: &mut Menu<Action>) {
        let (replay, length) = (self.playback.replay(), f64::from(self.playback.steps()) * STEP);
        let who = self.player.as_deref().unwrap_or(replay.flier.name());
        let (score, foam) = (metres(replay.ending.metres), Board::of(replay.course).title());
        note(ui, format!("{:.1} of {length:.1} s · {score} · {who} · {foam}", self.steps * STEP));
        ui.spacing_mut().slider_width = ui.available_width();
        let slider = egui::Slider::new(&mut self.steps, 0.0..=self.playback.steps().into())
            .show_value(false)
            .trailing_fill(true);
        if ui.add(slider.smart_aim(false)).changed() {
            self.playing = false;
            menu.choose(Some(Action::Skip(0.0)));
        }
        let (toggle, speed) =
            (if self.playing { "Pause" } else { "Play" }, format!("{}×", SPEEDS[self.speed]));
        menu.row(
            ui,
            &[
                (toggle, Key::Space, Action::Toggle),
                (&speed, Key::X, Action::Speed),
                ("Save file", Key::F, Action::Export),
                ("Back", Key::Escape, Action::Back),
            ],
        );
        menu.key(Key::Enter, Action::Toggle);
        menu.key(Key::ArrowLeft, Action::Skip(-SKIP));
        menu.key(Key::ArrowRight, Action::Skip(SKIP));
    }
}

impl Screen for Watch {
    fn frame(&mut self, ui: &mut Ui, shell: &mut Shell, hangar: &mut Hangar) -> Result<Next, Failure> {
        let end = f64::from(self.playback.steps());
        if self.playing {
            self.steps = (self.steps + shell.seconds * SPEEDS[self.speed] / STEP).min(end);
        }
        self.playing &= self.steps < end && shell.sheet.is_none();
        let world = self.playback.at(self.steps)?;
        hangar.show(ui, shell, &world, self.playing)?;
        let run = self.playback.run();
        self.hud.instruments(ui, shell, run, &mut hangar.probe)?;
        self.hud.progress(ui, shell, run, 0, self.playing);
        wreck::mark(ui, shell, run, &world);

        let mut menu = Menu::new(shell);
        theme::sheet(ui, "watch", Align2::CENTER_BOTTOM, 520.0, |ui| self.bar(ui, &mut menu));
        let Some(action) = menu.chosen else { return Ok(Next::Stay) };
        match action {
            Action::Toggle if self.steps == end => (self.steps, self.playing) = (0.0, true),
            Action::Toggle => self.playing ^= true,
            Action::Skip(seconds) => self.steps = (self.steps + seconds / STEP).clamp(0.0, end),
            Action::Speed => self.speed = (self.speed + 1) % SPEEDS.len(),
            Action::Export => {
                let replay = self.playback.replay();
                shell.export(
                    &format!("plateau-{}-{}m", replay.course.mode.id(), replay.ending.metres),
                    "replay",
                    &replay.to_bytes(),
                );
            }
            Action::Back => return Ok(Next::Back),
        }
        shell.stage.refresh();
        ui.request_repaint();
        Ok(Next::Stay)
    }

    fn title(&self, _: &Hangar) -> (Mode, String) {
        let (run, replay) = (self.playback.run(), self.playback.replay());
        let state = if self.playing { String::new() } else { format!(", paused at step {}", run.steps()) };
        (replay.course.mode, format!("Replay of {} m{state}", replay.ending.metres))
    }

    fn link(&self, hangar: &Hangar) -> Link {
        let course = self.playback.replay().course;
        hangar.link(course.mode, Choice::Seed(course.seed))
    }

    fn bindings(&self) -> &'static [Binding] {
        &[Binding { id: "watch-ghosts", ..GHOSTS }]
    }

    fn help(&self) -> &'static str {
        help::WATCH
    }
}
