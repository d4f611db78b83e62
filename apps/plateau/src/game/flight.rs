//! A run: flying, paused or over.

use four_shell::egui::{Align2, FontId, Key, RichText, Ui, vec2};
use four_shell::theme::{self, ACCENT, ALARM, INK, bold, note};
use four_shell::{Failure, Menu, Shell};

use super::boards::Boards;
use super::controls::{self, AGAIN, Controls, PAUSE};
use super::hud::{Hud, MARGIN};
use super::wreck::Wreck;
use super::{Choice, Hangar, Link, Next, Screen, now, watch};
use crate::boards::{Board, World, metres};
use crate::replay::{Flier, Recording};
use crate::sim::{METRES_PER_CELL, Mode, Phase};

/// Seconds for which a run waits to begin, unless the player steers sooner.
const COUNTDOWN: f64 = 2.0;

#[derive(Clone, Copy)]
enum Action {
    Again,
    Resume,
    Menu,
    Boards,
    Post,
    Watch,
}

pub(super) struct Flight {
    recording: Recording,
    practice: Option<Phase>,
    paused: bool,
    countdown: f64,
    /// The best on this board when the run began, or 0.
    to_beat: u64,
    controls: Controls,
    hud: Hud,
    wreck: Wreck,
    /// The run's name on the shelf, and how many steps of it are there.
    kept: Option<(String, u32)>,
}

impl Flight {
    pub fn new(hangar: &mut Hangar, practice: Option<Phase>) -> Self {
        let course = hangar.choice.course(hangar.mode);
        hangar.seed = course.day.map_or(Some(course.seed), |_| hangar.seed);
        let best = hangar.shelf.best(Board::of(course)).filter(|_| practice.is_none());
        Self {
            recording: practice.map_or_else(
                || Recording::new(course),
                |phase| Recording::practice(course, phase.start() as u32),
            ),
            practice,
            paused: false,
            countdown: COUNTDOWN,
            to_beat: best.map_or(0, |best| best.metres),
            controls: Controls::default(),
            hud: Hud::default(),
            wreck: Wreck::default(),
            kept: None,
        }
    }

    fn fly(&mut self, shell: &Shell, hangar: &mut Hangar) -> Result<(), Failure> {
        self.countdown = if self.controls.is_held() { 0.0 } else { self.countdown - shell.seconds };
        if self.countdown > 0.0 {
            return Ok(());
        }
        self.recording.fall_behind(shell.seconds_lost);
        if shell.is_stepped() {
            self.recording.slow();
        }
        for stick in self.controls.sticks(shell.seconds) {
            self.recording.step(stick, &mut hangar.probe)?;
            self.wreck.note(self.recording.run());
        }
        Ok(())
    }

    fn pause_card(ui: &mut Ui, menu: &mut Menu<Action>) {
        ui.heading("Paused");
        menu.main(ui, "Fly on", Action::Resume);
        menu.key(Key::Escape, Action::Resume);
        menu.choose(menu.shell.pressed(&PAUSE).then_some(Action::Resume));
        menu.row(ui, &[("Start again", Key::R, Action::Again), ("Menu", Key::M, Action::Menu)]);
        menu.shell.common_row(ui);
    }

    /// Where the run stands on its board, or why it does not.
    fn standing(&self, hangar: &Hangar) -> String {
        let board = Board::of(self.recording.run().course());
        let name = if board.day.is_some() { "today’s board" } else { "the any-foam board" };
        let own =
            |entry: &crate::boards::Entry| self.kept.as_ref().is_some_and(|(name, _)| *name == entry.name);
        match (self.recording.flier(), hangar.shelf.runs(board).filter(|entry| entry.stands()).position(own))
        {
            (Flier::Slowed, _) => "Not ranked: the game ran slower than the clock".into(),
            (_, None) => {
                let start = self.practice.map_or(0.0, Phase::start) * METRES_PER_CELL;
                format!("Practice from {}, not ranked", metres(start as u64))
            }
            (_, Some(0)) => format!("Your best: first on {name}"),
            (_, Some(place)) => format!("No. {} on {name}, behind {}", place + 1, metres(self.to_beat)),
        }
    }

    fn score_part(&self, ui: &mut Ui, hangar: &Hangar) {
        let run = self.recording.run();
        let (what, lesson) = Wreck::account(run);
        ui.label(RichText::new(what).heading().color(ALARM));
        note(ui, lesson);
        ui.label(RichText::new(metres(run.metres())).font(bold(48.0)));
        ui.label(RichText::new(self.standing(hangar)).color(if run.metres() > self.to_beat {
            ACCENT
        } else {
            INK
        }));
        let (phase, course) = (Phase::at(run.now().distance).name(), run.course());
        note(
            ui,
            format!(
                "{phase} phase · {:.1} s · {} · seed {}",
                run.now().seconds,
                course.mode.name(),
                course.seed
            ),
        );
    }

    fn ways_part(&self, ui: &mut Ui, menu: &mut Menu<Action>) {
        menu.main(ui, "Fly again", Action::Again);
        let buttons = [("Boards", Key::B, Action::Boards), ("Post to the world", Key::O, Action::Post)];
        menu.row(
            ui,
            &buttons[..if self.recording.flier() == Flier::Player && World::can_sign_in() { 2 } else { 1 }],
        );
        menu.row(ui, &[("Watch", Key::V, Action::Watch), ("Menu", Key::M, Action::Menu)]);
        menu.key(Key::Escape, Action::Menu);
        menu.shell.common_row(ui);
    }

    fn act(&mut self, action: Action, ui: &Ui, shell: &mut Shell, hangar: &mut Hangar) -> Next {
        self.keep(hangar);
        let (name, daily) =
            (self.kept.clone().map(|(name, _)| name), self.recording.run().course().day.is_some());
        ui.request_repaint();
        match action {
            Action::Again => *self = Self::new(hangar, self.practice),
            Action::Resume => (self.paused, self.controls) = (false, Controls::default()),
            Action::Menu => return Next::Back,
            Action::Boards => return Next::Open(Box::new(Boards::new(hangar, daily, name))),
            Action::Post if self.wreck.is_fresh(ui) => {}
            Action::Post => {
                let mut boards = Boards::new(hangar, daily, name.clone());
                boards.post(name.as_deref(), ui, shell, hangar);
                return Next::Open(Box::new(boards));
            }
            Action::Watch => return watch::open(Ok(self.recording.replay().to_bytes()), None, shell),
        }
        Next::Stay
    }

    /// Puts the run on the shelf as far as it has got.
    fn keep(&mut self, hangar: &mut Hangar) {
        let (steps, (name, kept)) = (self.recording.run().steps(), self.kept.clone().unzip());
        if steps > kept.unwrap_or(0) {
            self.kept = Some((hangar.shelf.add(&self.recording.replay(), now(), name.as_deref()), steps));
        }
    }
}

impl Screen for Flight {
    fn frame(&mut self, ui: &mut Ui, shell: &mut Shell, hangar: &mut Hangar) -> Result<Next, Failure> {
        let flying = !self.paused && !self.recording.is_over();
        if flying && !shell.interrupted {
            self.fly(shell, hangar)?;
        }
        let run = self.recording.run();
        if self.recording.is_over() {
            self.wreck.show(ui, shell, hangar)?;
        } else {
            hangar.show(ui, shell, &run.before(self.controls.lag()), flying)?;
            self.hud.instruments(ui, shell, run, &mut hangar.probe)?;
            self.hud.progress(ui, shell, run, self.to_beat, flying);
            if flying && self.countdown > 0.0 {
                let at = ui.max_rect().center() + vec2(0.0, 48.0);
                let count = (3.0 * self.countdown / COUNTDOWN).ceil().to_string();
                let taken = theme::overlay(ui.painter(), at, Align2::CENTER_TOP, &count, bold(44.0), INK);
                theme::overlay(
                    ui.painter(),
                    taken.center_bottom(),
                    Align2::CENTER_TOP,
                    &controls::hint(shell),
                    bold(15.0),
                    INK,
                );
            }
        }
        if self.recording.flier() != Flier::Player && !self.recording.is_over() {
            let (at, text) = (
                ui.max_rect().left_top() + vec2(MARGIN, 90.0),
                format!("{}, not ranked", self.recording.flier().name()),
            );
            theme::overlay(ui.painter(), at, Align2::LEFT_TOP, &text, FontId::proportional(12.0), ACCENT);
        }

        let mut menu = Menu::new(shell);
        menu.choose(menu.shell.pressed(&AGAIN).then_some(Action::Again));
        if self.recording.is_over() {
            self.keep(hangar);
            theme::two_part_sheet(ui, "over", self.wreck.clear_side(ui), 340.0, |ui, part| {
                if part == 0 {
                    self.score_part(ui, hangar);
                } else {
                    self.ways_part(ui, &mut menu);
                    hangar.notices(ui);
                }
            });
        } else if self.paused {
            theme::sheet(ui, "paused", Align2::CENTER_CENTER, 340.0, |ui| {
                Self::pause_card(ui, &mut menu);
                hangar.notices(ui);
            });
        } else {
            self.controls.read(ui, menu.shell, hangar.settings.invert_pitch);
            if controls::wants_pause(ui, menu.shell) || menu.shell.pressed(&PAUSE) {
                self.save(hangar);
            }
        }
        let next = menu.chosen.map_or(Next::Stay, |action| self.act(action, ui, shell, hangar));
        shell.mouse.capture(!self.paused && !self.recording.is_over() && !shell.touch.in_use());
        Ok(next)
    }

    fn title(&self, _: &Hangar) -> (Mode, String) {
        let run = self.recording.run();
        let state = match (self.recording.is_over(), self.paused) {
            (true, _) => format!("Crashed at {} m", run.metres()),
            (_, true) => format!("Paused at {} m", run.metres()),
            _ => Phase::at(run.now().distance).name().into(),
        };
        (run.course().mode, state)
    }

    fn link(&self, hangar: &Hangar) -> Link {
        let course = self.recording.run().course();
        hangar.link(course.mode, course.day.map_or(Choice::Seed(course.seed), |_| Choice::Daily))
    }

    fn save(&mut self, hangar: &mut Hangar) {
        self.paused = true;
        self.keep(hangar);
    }
}
