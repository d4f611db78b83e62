//! The Labyrinth's screen.

use four_math::Bivector;
use four_math::glam::DVec4;
use four_shell::egui::{Align2, Color32, FontId, Key, Painter, Pos2, Rect, Shape, Stroke, Ui, Vec2, vec2};
use four_shell::moves::{LOOK, SQUARE_UP, THRUST};
use four_shell::theme::{self, INK, MUTED, NIGHT, bold, overlay};
use four_shell::{Binding, Failure, GOAL, Menu, Shell, side_colour};

use super::controls::{thumb_buttons, top_button};
use super::hover::{self, HINT};
use super::hud::{self, MARGIN, Screening};
use super::{Choice, Hangar, Link, Next, Screen, help};
use crate::roam::{Door, Labyrinth};
use crate::sim::{Course, Mode, Steering};

/// Rooms are close quarters, so the view is this much wider than in flight.
const WIDER: f64 = 1.55;
/// A door whose middle is farther than this from the slice, in cells, is marked as outside it.
const OUTSIDE: f64 = 0.22;

#[derive(Clone, Copy)]
enum Action {
    Resume,
    Menu,
}

pub(super) struct Maze {
    course: Course,
    maze: Labyrinth,
    paused: bool,
    squaring: bool,
    /// The player has not been told what to do yet.
    fresh: bool,
    /// The room in which the hint was last asked for.
    hinted: Option<lattice4::Cell>,
}

/// Where a point shows, or else the place on the rim of `rect` that is toward it; and whether it shows.
fn pin(screening: Screening, rect: Rect, own: DVec4, shell: &Shell) -> (Pos2, bool) {
    let mut margin = rect.size() * 0.16;
    if shell.touch.in_use() {
        // The stick and the buttons are at the ends of the screen's longer side.
        let long = usize::from(rect.height() > rect.width());
        margin[long] = margin[long].max(240.0).min(0.36 * rect.size()[long]);
    }
    let (at, inner) = (screening.place(own.truncate()), rect.shrink2(margin));
    if own.z > Screening::NEAR && rect.shrink(30.0).contains(at) {
        return (at, true);
    }
    let aside = vec2(own.x as f32, -own.y as f32);
    let way = if aside.length() > 0.02 { aside.normalized() } else { Vec2::DOWN };
    (inner.center() + way * inner.size() / 2.0, false)
}

impl Maze {
    pub fn new(course: Course) -> Self {
        Self {
            course,
            maze: Labyrinth::new(course),
            paused: false,
            squaring: false,
            fresh: true,
            hinted: None,
        }
    }

    /// Marks a door, unless it is in plain view. `taken` holds the places of the marks so far.
    fn door(
        &self,
        painter: &Painter,
        shell: &Shell,
        screening: Screening,
        Door { room, middle }: Door,
        taken: &mut Vec<Pos2>,
    ) {
        let (rect, outside, visited) =
            (painter.clip_rect(), middle.w.abs() > OUTSIDE, self.maze.has_visited(room));
        let hinted = self.hinted == Some(self.maze.room()) && self.maze.route().first() == Some(&room);
        let (pinned, shows) = pin(screening, rect, middle, shell);
        // Until a beacon needs them, doors that lead out of the first slice would only mislead.
        if outside && !hinted && self.maze.is_flat() && room.w != self.maze.room().w
            || !outside && shows && !hinted
        {
            return;
        }
        let (ana, flat) = (middle.w > 0.0, vec2(middle.x as f32, -middle.y as f32));
        // A door outside the slice has no place on the screen, so it takes one above or below the sight.
        let mut at = if outside {
            rect.center() + flat * 90.0 + vec2(0.0, if ana { -90.0 } else { 70.0 })
        } else {
            pinned
        };
        let way = (at - rect.center()).normalized();
        while taken.iter().any(|other| (other.x - at.x).abs() < 120.0 && (other.y - at.y).abs() < 48.0) {
            at.y += if way.y > 0.0 && !outside { -16.0 } else { 16.0 };
        }
        taken.push(at);

        let key = shell.key_names(&[LOOK[usize::from(ana == (middle.z > -0.1))]]);
        let text = match (outside, if visited { "way back" } else { "door" }) {
            (true, what) if shell.touch.in_use() => format!("{what}, {}", if ana { "ana" } else { "kata" }),
            (true, what) => format!("{what}, {}: turn with {key}", if ana { "ana" } else { "kata" }),
            _ if hinted => "this way".into(),
            (_, what) if middle.z < -f64::from(flat.length()) => format!("{what}, behind you"),
            (_, what) => what.into(),
        };
        let colour = match (hinted, outside, visited) {
            (true, ..) => GOAL,
            (_, true, _) => side_colour(middle.w.signum()),
            (.., true) => MUTED.lerp_to_gamma(INK, 0.4),
            _ => INK,
        };
        let outline: Vec<_> = match (outside, shows) {
            (true, _) => [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT].map(|way| at + way * 13.0).into(),
            (_, true) => (0..24u8)
                .map(|step| at + Vec2::angled(f32::from(step) * std::f32::consts::TAU / 24.0) * 16.0)
                .collect(),
            _ => {
                vec![at + way * 11.0, at - way * 6.0 + way.rot90() * 9.0, at - way * 6.0 - way.rot90() * 9.0]
            }
        };
        painter.add(Shape::closed_line(outline.clone(), Stroke::new(5.5, NIGHT.gamma_multiply(0.7))));
        painter.add(Shape::closed_line(outline, Stroke::new(2.5, colour)));
        theme::plate(painter, at + vec2(0.0, 20.0), &text, bold(12.0), colour);
    }

    fn marks(&self, ui: &Ui, shell: &Shell) {
        let (painter, maze) = (&ui.painter_at(ui.max_rect()), &self.maze);
        let mut screening = Screening::new(ui.max_rect(), shell);
        screening.scale /= WIDER as f32;
        let own = |toward: DVec4| maze.world().frame.rotor().inverse() * toward;
        for point in maze.trail().filter(|&toward| own(toward).z > 0.1 && maze.is_in_sight(toward)).map(own) {
            let radius = (0.005 / point.z as f32 * screening.scale).clamp(1.0, 5.0);
            let colour = side_colour(2.0 * point.w).gamma_multiply((0.85 - point.w.abs() as f32).max(0.15));
            painter.circle_filled(screening.place(point.truncate()), radius, colour);
        }
        let toward = maze.toward(maze.beacon(), DVec4::ZERO);
        let (beacon, near) = (own(toward), toward.length() < 6.0 && maze.is_in_sight(toward));
        let mut taken = Vec::new();
        match pin(screening, ui.max_rect(), beacon, shell) {
            (at, true) if near && beacon.w.abs() < OUTSIDE => {
                let radius = (0.13 / beacon.z as f32 * screening.scale).min(200.0);
                for out in (0..12u8).map(|ring| f32::from(ring) / 11.0) {
                    let colour = Color32::WHITE.lerp_to_gamma(GOAL, 0.3 + out.min(0.7));
                    painter.circle_filled(
                        at,
                        radius * (0.25 + 0.75 * out),
                        colour.gamma_multiply(0.5 * (1.05 - out).powi(3)),
                    );
                }
            }
            (at, shows) if shows || maze.room() == maze.beacon() => {
                taken.push(at - vec2(0.0, 20.0));
                painter.circle(at, 5.0, GOAL, Stroke::new(2.0, NIGHT));
                overlay(painter, at - vec2(0.0, 9.0), Align2::CENTER_BOTTOM, "beacon", bold(12.0), GOAL);
            }
            _ => {}
        }
        // The door on the route comes first, so that no other mark pushes its hint off it.
        let mut doors: Vec<_> = maze.doors().collect();
        doors.sort_by_key(|door| maze.route().first() != Some(&door.room));
        for door in doors {
            self.door(painter, shell, screening, door, &mut taken);
        }
        hud::sight(painter, ui.max_rect().center(), false);
        hud::compass(ui, shell, maze.world(), Some(toward));

        let corner = ui.max_rect().left_top() + vec2(MARGIN, MARGIN - 8.0);
        let taken = overlay(
            painter,
            corner,
            Align2::LEFT_TOP,
            &format!("Beacon {}", maze.reached() + 1),
            bold(28.0),
            INK,
        );
        let doors = match maze.route().len() {
            0 => "in this room".into(),
            1 => "1 door away".into(),
            count => format!("{count} doors away"),
        };
        let side = if beacon.w.abs() < 0.4 {
            String::new()
        } else {
            format!("\n{:.0} cells {}", beacon.w.abs().max(1.0), if beacon.w > 0.0 { "ana" } else { "kata" })
                .replace("\n1 cells", "\n1 cell")
        };
        overlay(
            painter,
            taken.left_bottom(),
            Align2::LEFT_TOP,
            &(doors + &side),
            FontId::proportional(14.0),
            GOAL,
        );
        if !shell.touch.in_use() {
            let [forward, hint, square] =
                [THRUST[1], HINT, SQUARE_UP].map(|binding| shell.key_names(&[binding]));
            let text = format!(
                "Drag, click or use the arrows to turn · {forward} forward · {} look into w · {square} square up · hold {hint} for a hint",
                shell.key_names(&LOOK)
            );
            hud::keys(painter, ui.max_rect(), &text);
        }
    }

    fn steer(&mut self, ui: &Ui, shell: &mut Shell, invert_pitch: bool) {
        let (mut motion, steered) =
            hover::read(ui, shell, ui.max_rect(), &Steering::new(0.0, 0.0), invert_pitch, 0.0);
        let [square, hint] = thumb_buttons(ui, shell, 2, ["square up", "hint"]);
        let hint = hint || shell.held(&HINT) > 0.5;
        self.squaring = (self.squaring || square || shell.pressed(&SQUARE_UP))
            && !hint
            && self.maze.square_up(1.0) != Bivector::ZERO;
        if hint {
            (motion.turn, self.hinted) = (self.maze.hint(shell.seconds), Some(self.maze.room()));
        } else if self.squaring {
            motion.turn += self.maze.square_up(shell.seconds);
        }
        let reached = self.maze.reached();
        self.maze.advance(motion, shell.seconds);
        if self.maze.reached() > reached {
            shell.hush();
        }
        if std::mem::take(&mut self.fresh) {
            let thumbs = if shell.touch.in_use() { hover::THUMBS } else { "" };
            shell.tell(
                format!("Find the gold beacon. The shimmering films are doors: fly through them. {thumbs}")
                    .trim_end(),
            );
        } else if self.maze.reached() == 2 && reached == 1 {
            shell.tell("The next beacon is out of your slice, in the fourth direction. A diamond marks a door that lies there: turn ana or kata until it opens ahead of you.");
        } else if self.maze.reached() > reached {
            shell.tell("Found. The next beacon is farther off.");
        }
        if steered || hint || self.squaring || self.maze.is_drifting() {
            shell.stage.wake(ui);
        }
    }
}

impl Screen for Maze {
    fn frame(&mut self, ui: &mut Ui, shell: &mut Shell, hangar: &mut Hangar) -> Result<Next, Failure> {
        let (maze, moving) = (&self.maze, shell.stage.is_awake() && !self.paused);
        hangar.stage(
            (ui, ui.max_rect()),
            shell,
            maze.world(),
            moving,
            |painter, encoder, target, mut view| {
                view.lens.tan_half_height *= WIDER;
                painter.draw_maze(encoder, target, maze, view)
            },
        )?;
        if !self.paused {
            self.marks(ui, shell);
            self.paused = top_button(ui, shell, "Menu")
                || shell.keys.pressed(&[Key::Escape]) && !shell.mouse.is_captured();
            self.steer(ui, shell, hangar.settings.invert_pitch);
            if self.paused {
                ui.request_repaint();
            }
            return Ok(Next::Stay);
        }
        let mut menu = Menu::new(shell);
        theme::sheet(ui, "paused", Align2::CENTER_CENTER, 340.0, |ui| {
            ui.heading("Labyrinth");
            ui.label(format!("Beacons found: {}", maze.reached()));
            menu.main(ui, "Go on", Action::Resume);
            menu.key(Key::Escape, Action::Resume);
            menu.row(ui, &[("Leave this maze", Key::M, Action::Menu)]);
            menu.shell.common_row(ui);
        });
        if let Some(Action::Resume) = menu.chosen {
            self.paused = false;
            ui.request_repaint();
        }
        Ok(if let Some(Action::Menu) = menu.chosen { Next::Back } else { Next::Stay })
    }

    fn title(&self, _: &Hangar) -> (Mode, String) {
        (self.course.mode, format!("Labyrinth, beacon {}", self.maze.reached() + 1))
    }

    fn link(&self, hangar: &Hangar) -> Link {
        [hangar.link(self.course.mode, Choice::Seed(self.course.seed)), vec![("open", "maze".into())]]
            .concat()
    }

    fn bindings(&self) -> &'static [Binding] {
        hover::ALL
    }

    fn help(&self) -> &'static str {
        help::LABYRINTH
    }
}
