//! The start, pause and crash screens.

use four_shell::egui::{self, Align2, RichText, Ui, vec2};
use four_shell::theme::{self, ACCENT, ALARM, bold, note, row};

use super::controls::HELP;
use super::hud::metres;
use super::{Action, Choice, Game, Screen};
use crate::sim::{Course, Crash, Mode, Obstacle, Phase};

const WIDTH: f32 = 340.0;

const CRYSTALS: [&str; 3] = [
    "Cubes. Turn, and the whole foam changes in jolts.",
    "Fourteen-sided cells that flow as you turn.",
    "Rhombic cells, between the other two.",
];

/// Which best a run counts toward.
fn board(course: Course) -> &'static str {
    if course.day.is_some() { "today" } else { "in any foam" }
}

impl Game {
    /// Shows the screen's card, if it has one, and gives what was clicked.
    pub(super) fn menu(&self, ui: &Ui) -> Option<Action> {
        let (name, anchor) = match self.screen {
            Screen::Start(_) => ("start", Align2::LEFT_CENTER),
            Screen::Paused => ("paused", Align2::CENTER_CENTER),
            // On the side away from what was hit.
            Screen::Crashed { crash, .. } if crash.point.x < 0.0 => ("crashed", Align2::RIGHT_CENTER),
            Screen::Crashed { .. } => ("crashed", Align2::LEFT_CENTER),
            Screen::Flying => return None,
        };
        let room = ui.max_rect().size();
        let inset = ((room.x - WIDTH - 44.0) / 2.0).clamp(0.0, 76.0) * -anchor.x().to_sign();
        let contents = |ui: &mut Ui| {
            ui.set_width(WIDTH);
            let action = match self.screen {
                Screen::Crashed { crash, .. } => self.crash_card(ui, crash),
                Screen::Paused => self.pause_card(ui),
                _ => self.start_card(ui),
            };
            for notice in [self.settings.notice(), self.bests.notice()].into_iter().flatten() {
                ui.label(RichText::new(notice).small().color(ALARM));
            }
            action
        };
        let scroll =
            egui::ScrollArea::vertical().max_height(room.y - 60.0).min_scrolled_height(room.y - 60.0);
        let area = egui::Area::new(egui::Id::unique(name)).anchor(anchor, vec2(inset, 0.0));
        area.show(ui.ctx(), |ui| theme::card().show(ui, |ui| scroll.show(ui, contents).inner).inner).inner
    }

    fn start_card(&self, ui: &mut Ui) -> Option<Action> {
        ui.label(RichText::new("PLATEAU").font(bold(44.0)).extra_letter_spacing(5.0));
        if ui.content_rect().height() > 480.0 {
            ui.label("Fly through the films, and miss the edges.");
            note(
                ui,
                "You see one 3D slice of a 4D foam. The fourth direction is w; its two ways are ana and kata. Every turn swings your slice through w, so cells are born and vanish.",
            );
        }
        ui.add_space(6.0);
        let mode = row(ui, 32.0, &Mode::ALL.map(|mode| (mode.name(), mode == self.mode, Action::Mode(mode))));
        note(ui, CRYSTALS[self.mode as usize]);

        let seed = self
            .seed
            .map(|seed| (if seed < 100_000 { format!("Foam {seed}") } else { "Same foam".into() }, seed));
        let choices = [("Any foam", Choice::Any), ("Today’s foam", Choice::Daily)];
        let choices =
            choices.into_iter().chain(seed.as_ref().map(|(name, seed)| (name.as_str(), Choice::Seed(*seed))));
        let buttons: Vec<_> =
            choices.map(|(name, choice)| (name, choice == self.choice, Action::Foam(choice))).collect();
        let foam = row(ui, 32.0, &buttons);
        let course = self.choice.course(self.mode);
        let about = match (self.choice, course.day) {
            (_, Some(day)) => format!("The same for everyone on {day} (UTC)."),
            (Choice::Any, _) => "A new foam each run.".into(),
            _ => format!("Seed {}.", course.seed),
        };
        let best = Some(self.bests.on(course)).filter(|&best| best > 0);
        note(
            ui,
            about + &best.map_or(String::new(), |best| format!(" Best {}: {}.", board(course), metres(best))),
        );
        ui.add_space(6.0);
        let fly = theme::main_button(ui, "Fly  (Space)").clicked().then_some(Action::Fly);
        self.help(ui, &[("← →, T", "choose the crystal, and today’s foam")]).or(mode).or(foam).or(fly)
    }

    fn pause_card(&self, ui: &mut Ui) -> Option<Action> {
        ui.heading("Paused");
        let resume = theme::main_button(ui, "Fly on  (Space)").clicked().then_some(Action::Resume);
        let other =
            row(ui, 32.0, &[("Start again  (R)", false, Action::Fly), ("Menu  (M)", false, Action::Menu)]);
        self.help(ui, &[]).or(resume).or(other)
    }

    fn help(&self, ui: &mut Ui, more: &[(&str, &str)]) -> Option<Action> {
        ui.add_space(4.0);
        theme::controls(ui, &[&HELP, more].concat());
        let toggle =
            |ui: &mut Ui, mut on, text, action| ui.checkbox(&mut on, text).changed().then_some(action);
        let last_row = egui::Sides::new().show(
            ui,
            |ui| {
                let invert = toggle(ui, self.settings.invert_pitch, "Invert pitch (I)", Action::InvertPitch);
                toggle(ui, self.settings.far_view, "Far view (V)", Action::FarView).or(invert)
            },
            |ui| ui.small_button("Quit").clicked().then_some(Action::Quit),
        );
        last_row.0.or(last_row.1)
    }

    fn crash_card(&self, ui: &mut Ui, crash: Crash) -> Option<Action> {
        let (what, lesson) = match crash.obstacle {
            Obstacle::Edge => ("You hit an edge", "Edges are the tubes where three cells meet."),
            Obstacle::Solid => ("You hit a solid cell", "The crimson cells do not let you through."),
        };
        let point = crash.point;
        let side = match point.abs().max_position() {
            _ if point.length() == 0.0 => "It swung into your slice round you.",
            0 if point.x < 0.0 => "This one was on your left.",
            0 => "This one was on your right.",
            1 if point.y < 0.0 => "This one was below you.",
            1 => "This one was above you.",
            _ if point.z < 0.0 => "This one swept in from behind.",
            _ => "This one was dead ahead.",
        };
        ui.label(RichText::new(what).heading().color(ALARM));
        note(ui, format!("{lesson} {side}"));

        let (flown, course, world) = (self.run.metres(), self.run.course(), self.run.now());
        ui.label(RichText::new(metres(flown)).font(bold(48.0)));
        let board = board(course);
        if flown > self.to_beat {
            ui.label(RichText::new(format!("Your best {board}")).color(ACCENT));
        } else {
            ui.label(format!("Best {board}: {}", metres(self.to_beat)));
        }
        let phase = Phase::at(world.distance).name();
        note(
            ui,
            format!("{phase} phase · {:.1} s · {} · seed {}", world.seconds, course.mode.name(), course.seed),
        );
        ui.add_space(6.0);
        let again = theme::main_button(ui, "Fly again  (Space)").clicked().then_some(Action::Fly);
        row(ui, 32.0, &[("Menu  (M)", false, Action::Menu)]).or(again)
    }
}
