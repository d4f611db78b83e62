//! The flight school's screen.

use four_shell::egui::{Align2, Key, ProgressBar, RichText, Ui, vec2};
use four_shell::theme::{self, ACCENT, ALARM, bold, note};
use four_shell::{Failure, Menu, Shell};

use super::controls::{self, Controls};
use super::flight::Flight;
use super::{Hangar, Next, Screen, hud};
use crate::roam::{Lesson, School};
use crate::sim::Mode;

const LESSONS: [[&str; 2]; 4] = [
    [
        "Plain flight",
        "Fly through the coloured films, and keep off the tubes, which turn amber when they are near. So far this is ordinary 3D.",
    ],
    [
        "The coupling",
        "There is a fourth direction, which you cannot see. Its two ways are called ana and kata. Now turning right or up also tips your nose ana, and left or down kata. Turn, and watch the gauge at the right.",
    ],
    [
        "Why the foam changes",
        "You see one 3D slice of a 4D foam. Standing still, turn: the slice swings, so cells are born and vanish. The thin lines are ghosts of edges just ana (warm) and kata (cool), about to swing in.",
    ],
    [
        "Solid cells",
        "Later in a run, cells turn crimson and solid. Steer round them. A turn can swing one in, so look where you are turning.",
    ],
];

#[derive(Clone, Copy)]
enum Action {
    Resume,
    Race,
    Menu,
}

#[derive(Default)]
pub(super) struct Lessons {
    school: School,
    controls: Controls,
    paused: bool,
}

impl Lessons {
    fn card(&self, ui: &Ui, shell: &Shell, lesson: Lesson) -> bool {
        let [name, text] = LESSONS[lesson as usize];
        let rect = ui.max_rect();
        let anchor = match (shell.touch.in_use(), rect.width() > rect.height()) {
            (true, true) => Align2::CENTER_BOTTOM,
            (true, false) => Align2::LEFT_TOP,
            _ => Align2::CENTER_BOTTOM,
        };
        let width = if shell.touch.in_use() { (rect.width() - 420.0).clamp(186.0, 460.0) } else { 460.0 };
        theme::sheet(ui, "lesson", anchor, width, |ui| {
            ui.spacing_mut().item_spacing.y = 5.0;
            ui.label(
                RichText::new(format!("{} of 4 · {name}", lesson as usize + 1))
                    .font(bold(16.0))
                    .color(ACCENT),
            );
            ui.label(text);
            ui.add(ProgressBar::new(self.school.progress() as f32).desired_height(4.0).fill(ACCENT));
            if shell.touch.in_use() {
                if lesson == Lesson::Plain {
                    note(ui, controls::hint(shell));
                }
                return false;
            }
            note(ui, format!("{} · Enter skips · Esc pauses", controls::hint(shell)));
            shell.keys.pressed(&[Key::Enter])
        })
    }
}

impl Screen for Lessons {
    fn frame(&mut self, ui: &mut Ui, shell: &mut Shell, hangar: &mut Hangar) -> Result<Next, Failure> {
        let lesson = self.school.lesson().filter(|_| !self.paused);
        if lesson.is_some() {
            self.controls
                .sticks(shell.seconds)
                .try_for_each(|stick| self.school.step(stick, &mut hangar.probe))?;
        }
        let (world, rect) = (self.school.world(), ui.max_rect());
        hangar.show_in(
            (ui, rect),
            shell,
            world,
            lesson.is_some(),
            lesson == Some(Lesson::Turning) || hangar.settings.ghosts,
        )?;
        shell.mouse.capture(lesson.is_some() && !shell.touch.in_use());
        if let Some(lesson) = lesson {
            hud::sight(ui.painter(), rect.center(), false);
            if lesson != Lesson::Plain {
                hud::gauge(ui.painter(), rect, world.frame.forward().w as f32);
                hud::compass(ui, shell, world, None);
            }
            if self.school.since_bump().is_some_and(|seconds| seconds < 1.2) {
                let at = rect.center() + vec2(0.0, 36.0);
                theme::plate(ui.painter(), at, "That would have ended a run", bold(18.0), ALARM);
            }
            self.controls.read(ui, shell, hangar.settings.invert_pitch);
            self.paused = controls::wants_pause(ui, shell) || shell.pressed(&controls::PAUSE);
            if self.card(ui, shell, lesson) {
                self.school.skip();
            }
            return Ok(Next::Stay);
        }

        let mut menu = Menu::new(shell);
        theme::sheet(ui, "school", Align2::CENTER_CENTER, 340.0, |ui| {
            if self.school.lesson().is_some() {
                ui.heading("Flight school");
                menu.main(ui, "Go on", Action::Resume);
                menu.row(ui, &[("Skip it and fly", Key::R, Action::Race), ("Menu", Key::M, Action::Menu)]);
            } else {
                ui.heading("You are ready");
                ui.label("In a run, one touch ends it. Keep steering, with small and early turns: they change the foam least.");
                menu.main(ui, "Fly", Action::Race);
                menu.row(ui, &[("Menu", Key::M, Action::Menu)]);
            }
            menu.key(Key::Escape, Action::Menu);
        });
        Ok(match menu.chosen {
            Some(Action::Race) => Next::Replace(Box::new(Flight::new(hangar, None))),
            Some(Action::Menu) => Next::Back,
            Some(Action::Resume) => {
                (self.paused, self.controls) = Default::default();
                ui.request_repaint();
                Next::Stay
            }
            None => Next::Stay,
        })
    }

    fn title(&self, _: &Hangar) -> (Mode, String) {
        (
            Mode::Kelvin,
            format!("School: {}", self.school.lesson().map_or("done", |lesson| LESSONS[lesson as usize][0])),
        )
    }

    fn save(&mut self, hangar: &mut Hangar) {
        self.paused = true;
        hangar.settings.change(|settings| settings.schooled = true);
    }
}
