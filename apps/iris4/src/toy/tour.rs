//! The tour's card.

use four_shell::egui::{self, Align2, Key, Rect, RichText, Ui, vec2};
use four_shell::moves::{LOOK, THRUST, TURN};
use four_shell::theme::{self, ACCENT, bold, note};
use four_shell::{Menu, Shell};

use super::Iris;
use crate::world::{Attempt, Goal, Scene, before_a_shadow};

/// Of the card, within its margins.
const WIDTH: f32 = 340.0;

const NAMES: [&str; 5] = [
    "Make a parabola",
    "Lose the bow into w",
    "Shrink the bow, and keep its shape",
    "Find the sun",
    "Stand in the shadow of a hill that you cannot see",
];

const REASONS: [&str; 5] = [
    "The bow is a cone of light with its tip at your eye, and your screen cuts it. One side of the cone now runs parallel to the screen, so the curve never closes.",
    "The cone is still there, in four dimensions. You see one 3D slice, and you have tipped it so far that it misses the cone altogether.",
    "The shape depends only on how far across your screen the cone points. Looking into w leaves that alone, and only moves your slice toward the cone’s rim.",
    "The sun lit the land all along, from outside your slice. Light crosses the fourth dimension freely, but you see only what comes from within the slice.",
    "Nothing that you can see stands between you and the sun. The hill is off in w: its shadow falls across your slice, though the hill itself never touches it.",
];

fn hint(goal: Goal, shell: &Shell) -> String {
    let with = |touch: &str, binding| {
        if shell.touch.in_use() { touch.into() } else { format!("the {} key", shell.key_names(&[binding])) }
    };
    let (turn, kata, ana) =
        (with("a drag", TURN[1]), with("“look kata”", LOOK[0]), with("“look ana”", LOOK[1]));
    match goal {
        Goal::Parabola => format!(
            "The number e, beside the shape’s name, says how stretched the bow is. Turn aside with {turn}, and stop where e\u{a0}=\u{a0}1.00."
        ),
        Goal::Lose => format!(
            "There is a fourth direction, w, which you cannot see. Turn your gaze into it with {ana}, and keep going."
        ),
        Goal::Shrink => {
            format!("Hold {ana} again, but stop before the bow is gone. The number e will not move.")
        }
        Goal::Sun => format!(
            "The sun has left your slice. Bring it back with {kata}, until the bow is at its largest. Then turn your back on the bow with {turn}."
        ),
        Goal::Shadow => format!(
            "The sun is now far off in w. Walk with {} onto the dark ground ahead, which nothing seems to shade.",
            with("the stick", THRUST[1])
        ),
    }
}

impl Iris {
    /// Begins the goal at this place in the tour, or ends the tour.
    pub(super) fn begin_goal(&mut self, place: usize) {
        self.tour = Goal::ALL.get(place).copied().map(Attempt::new);
        self.goal = Some(self.tour.map_or(Goal::Parabola, |attempt| attempt.goal).opening());
        if let Some((gaze, sun)) = self.goal.filter(|_| place == Goal::Shadow as usize) {
            self.walker =
                before_a_shadow(&self.land, &Scene { gaze, sun, ..self.scene }).unwrap_or(self.walker);
        }
        self.settings.change(|settings| settings.toured = true);
    }

    fn shows_card(&self) -> bool {
        self.tour.is_some() || !self.settings.toured && self.awake_for <= 20.0
    }

    /// How much of the top left of the view `rect` the card takes. It goes there only in a low view.
    pub(super) fn corner_taken(&self, rect: Rect) -> f32 {
        if self.shows_card() && rect.height() <= 300.0 { WIDTH + 32.0 } else { 0.0 }
    }

    /// Watches the goal and shows its card in the view `rect`. Says whether time must keep passing.
    pub(super) fn tour(&mut self, ui: &Ui, shell: &mut Shell, rect: Rect) -> bool {
        if let Some(attempt) = self.tour.as_mut().filter(|_| self.goal.is_none()) {
            attempt.watch(&self.land, &self.scene, self.walker.feet, shell.seconds);
        }
        if !self.shows_card() {
            return false;
        }
        let (mut menu, tour, corner) = (
            Menu::new(shell),
            self.tour,
            if self.corner_taken(rect) == 0.0 { Align2::LEFT_BOTTOM } else { Align2::LEFT_TOP },
        );
        let contents = |ui: &mut Ui| {
            ui.set_width((rect.width() - 40.0).clamp(1.0, WIDTH));
            ui.spacing_mut().item_spacing.y = 5.0;
            let Some(attempt) = tour else {
                ui.label("New to 4D? Here are five things to try.");
                return menu.row(ui, &[("Take the tour", Key::Enter, Some(0)), ("No thanks", Key::N, None)]);
            };
            let place = attempt.goal as usize;
            let tick = if attempt.is_reached() { "✓ " } else { "" };
            ui.label(
                RichText::new(format!("{tick}{} of 5 · {}", place + 1, NAMES[place]))
                    .font(bold(15.0))
                    .color(ACCENT),
            );
            note(
                ui,
                if attempt.is_reached() { REASONS[place].into() } else { hint(attempt.goal, menu.shell) },
            );
            let onward = [["Skip", "Skip"], ["Next", "Finish"]][usize::from(attempt.is_reached())]
                [usize::from(place == 4)];
            menu.row(
                ui,
                &[(onward, Key::Enter, Some(place + 1)), ("End the tour", Key::N, Some(Goal::ALL.len()))],
            );
        };
        let room = if rect.width() > 560.0 && rect.height() > 300.0 {
            rect.shrink2(vec2(14.0, 40.0))
        } else {
            rect.shrink(8.0)
        };
        let area =
            egui::Area::new(egui::Id::unique("tour")).pivot(corner).fixed_pos(corner.pos_in_rect(&room));
        area.show(ui.ctx(), |ui| theme::card().inner_margin(12).show(ui, contents));
        match menu.chosen {
            Some(Some(place)) => self.begin_goal(place),
            Some(None) => self.settings.change(|settings| settings.toured = true),
            None => {}
        }
        self.tour.is_some_and(|attempt| attempt.is_close()) || self.goal.is_some()
    }
}
