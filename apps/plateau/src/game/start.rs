//! The start screen.

use four_shell::egui::{self, Align2, Key, RichText, Ui};
use four_shell::theme::{self, bold, note};
use four_shell::{Failure, Menu, Shell};

use super::boards::Boards;
use super::flight::Flight;
use super::{Choice, Hangar, Next, Screen, Way};
use crate::boards::{Board, metres};
use crate::sim::{Mode, Phase};

const CRYSTALS: [&str; 3] = [
    "Cubes. Turn, and the whole foam changes in jolts.",
    "Fourteen-sided cells that flow as you turn.",
    "Rhombic cells, between the other two.",
];

#[derive(Clone, Copy)]
enum Action {
    Mode(Mode),
    Foam(Choice),
    Practice(Option<Phase>),
    Fly,
    Way(Way),
    Boards,
    Quit,
}

#[derive(Default)]
pub(super) struct Start {
    /// The phase to practise from.
    practice: Option<Phase>,
}

impl Start {
    fn foam_part(&self, ui: &mut Ui, menu: &mut Menu<Action>, hangar: &Hangar) {
        ui.label(RichText::new("PLATEAU").font(bold(44.0)).extra_letter_spacing(5.0));
        ui.label(
            "Fly through a slice of a four-dimensional foam. Pass through the films, and miss the edges.",
        );
        Hangar::crystals(ui, menu, hangar.mode, Action::Mode);
        note(ui, CRYSTALS[hangar.mode as usize]);

        let seed = hangar
            .seed
            .map(|seed| (if seed < 100_000 { format!("Foam {seed}") } else { "Same foam".into() }, seed));
        let choices = [("Any foam", Choice::Any), ("Today’s foam", Choice::Daily)];
        let choices =
            choices.into_iter().chain(seed.as_ref().map(|(name, seed)| (name.as_str(), Choice::Seed(*seed))));
        menu.tabs(
            ui,
            &choices
                .map(|(name, choice)| (name, choice == hangar.choice, Action::Foam(choice)))
                .collect::<Vec<_>>(),
        );
        menu.key(
            Key::T,
            Action::Foam(if hangar.choice == Choice::Daily { Choice::Any } else { Choice::Daily }),
        );
        let course = hangar.choice.course(hangar.mode);
        let (about, board) = match (hangar.choice, course.day) {
            (_, Some(day)) => (format!("The same for everyone on {day} (UTC)."), "today"),
            (Choice::Any, _) => ("A new foam each run.".into(), "in any foam"),
            _ => (format!("Seed {}.", course.seed), "in any foam"),
        };
        let best = hangar
            .shelf
            .best(Board::of(course))
            .map(|best| format!(" Best {board}: {}.", metres(best.metres)));
        note(ui, about + &best.unwrap_or_default());
    }

    fn ways_part(&self, ui: &mut Ui, menu: &mut Menu<Action>, hangar: &Hangar) {
        if let Some(chosen) = self.practice {
            note(ui, "Start in any of the five phases that a run goes through.");
            menu.tabs(
                ui,
                &Phase::ALL.map(|phase| (phase.name(), phase == chosen, Action::Practice(Some(phase)))),
            );
        }
        menu.main(ui, if self.practice.is_some() { "Practise, unranked" } else { "Fly" }, Action::Fly);
        let practice = match self.practice {
            Some(_) => ("Race", Key::P, Action::Practice(None)),
            None => ("Practice", Key::P, Action::Practice(Some(Phase::Melt))),
        };
        let school = ("School", Key::L, Action::Way(Way::School));
        if hangar.settings.schooled {
            menu.row(ui, &[school, practice, ("Boards", Key::B, Action::Boards)]);
        } else {
            menu.tabs(
                ui,
                &[(&menu.shell.with_key("New here? One minute of flight school", "L"), true, school.2)],
            );
            menu.key(school.1, school.2);
            menu.row(ui, &[practice, ("Boards", Key::B, Action::Boards)]);
        }
        menu.row(
            ui,
            &[("Explore", Key::X, Action::Way(Way::Explore)), ("Labyrinth", Key::Y, Action::Way(Way::Maze))],
        );
        menu.shell.common_row(ui);
        if cfg!(not(target_arch = "wasm32")) && menu.shell.preferences.fullscreen {
            menu.tabs(ui, &[("Quit", false, Action::Quit)]);
        }
        hangar.notices(ui);
    }
}

impl Screen for Start {
    fn frame(&mut self, ui: &mut Ui, shell: &mut Shell, hangar: &mut Hangar) -> Result<Next, Failure> {
        hangar.show_backdrop(ui, shell)?;
        if !hangar.shelf.check(Board::of(hangar.choice.course(hangar.mode)), 1) {
            ui.request_repaint();
        }
        let mut menu = Menu::new(shell);
        theme::two_part_sheet(ui, "start", Align2::LEFT_CENTER, 350.0, |ui, part| {
            [Self::foam_part, Self::ways_part][part](self, ui, &mut menu, hangar);
        });
        let Some(action) = menu.chosen else { return Ok(Next::Stay) };
        ui.request_repaint();
        match action {
            Action::Mode(mode) => hangar.set_mode(mode),
            Action::Foam(choice) => {
                hangar.choice = choice;
                hangar.settings.change(move |settings| settings.daily = choice == Choice::Daily);
            }
            Action::Practice(phase) => self.practice = phase,
            Action::Fly => return Ok(Next::Open(Box::new(Flight::new(hangar, self.practice)))),
            Action::Way(way) => return Ok(Next::Open(way.screen(hangar))),
            Action::Boards => {
                return Ok(Next::Open(Box::new(Boards::new(hangar, hangar.choice == Choice::Daily, None))));
            }
            Action::Quit => ui.send_viewport_cmd(egui::ViewportCommand::Close),
        }
        Ok(Next::Stay)
    }

    fn title(&self, hangar: &Hangar) -> (Mode, String) {
        (hangar.mode, "Start".into())
    }
}
