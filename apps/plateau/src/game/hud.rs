//! What is drawn over the foam in flight.

use four_math::glam::DVec3;
use four_shell::egui::{self, Align2, Color32, FontId, Painter, Pos2, Rect, Stroke, Vec2, pos2, vec2};
use four_shell::theme::{self, ACCENT, ALARM, ANA, INK, KATA, MUTED, NIGHT, bold, overlay};
use four_shell::{Failure, Shell};

use super::{Game, Screen};
use crate::look::TAN_HALF_HEIGHT;
use crate::sim::{Phase, Snapshot};

/// The room, in cells, at which the nearness warning starts.
const WARNING_ROOM: f64 = 0.2;
const BANNER_SECONDS: f64 = 3.2;
const MARGIN: f32 = 22.0;

const TAGLINES: [&str; 5] = [
    "Fly through the films. Miss the edges.",
    "The crystal loses its order.",
    "Cells cloud over, then turn solid.",
    "The cells close in.",
    "It only gets faster.",
];

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Hud {
    /// The phase, and the second of the run in which it began.
    banner: Option<(Phase, f64)>,
    /// How loud the warning is, from 0 to 1, and which way on the screen it points.
    warning: (f32, Vec2),
}

/// Metres with their thousands apart.
pub(super) fn metres(metres: u64) -> String {
    if metres < 1000 { format!("{metres} m") } else { format!("{},{:03} m", metres / 1000, metres % 1000) }
}

fn on_screen(point: DVec3) -> Vec2 {
    vec2(point.x as f32, -point.y as f32)
}

impl Game {
    pub(super) fn draw_hud(&mut self, ui: &egui::Ui, shell: &Shell, world: &Snapshot) -> Result<(), Failure> {
        let (painter, rect) = (ui.painter(), ui.max_rect());
        if self.settings.show_figures {
            let at = rect.right_bottom() - vec2(MARGIN, 12.0);
            overlay(
                painter,
                at,
                Align2::RIGHT_BOTTOM,
                &shell.stage.figures(),
                FontId::proportional(13.0),
                INK,
            );
        }
        match self.screen {
            Screen::Start(_) => return Ok(()),
            Screen::Crashed { crash, seconds } => {
                let flash = (1.0 - seconds as f32 / 0.35).max(0.0);
                painter.rect_filled(rect, 0.0, ALARM.gamma_multiply(0.3 * flash));
                let point =
                    world.slice().to_local(self.run.now().slice().to_world(crash.point / world.field.scale));
                let per_tangent = rect.height() / 2.0 / TAN_HALF_HEIGHT as f32;
                let at = rect.center() + on_screen(point.truncate() / point.z.max(0.02)) * per_tangent;
                painter.circle_stroke(at, 34.0, Stroke::new(7.0, NIGHT.gamma_multiply(0.6 * (1.0 - flash))));
                painter.circle_stroke(at, 34.0, Stroke::new(3.0, INK.gamma_multiply(1.0 - flash)));
            }
            Screen::Flying | Screen::Paused => {
                let (loudness, toward) = &mut self.hud.warning;
                *loudness *= (-8.0 * shell.seconds as f32).exp();
                if let Some((room, near)) = world.danger(&mut self.probe, WARNING_ROOM)? {
                    let now = (1.0 - room / WARNING_ROOM).min(1.0) as f32;
                    if now > *loudness {
                        (*loudness, *toward) = (now, on_screen(near.point).normalized());
                    }
                }
                warning(painter, rect, self.hud.warning);
                sight(painter, rect.center(), self.run.in_grace());
                self.banner(painter, rect, world);
                self.score(painter, rect, world);
            }
        }
        gauge(painter, rect, world.frame.forward().w as f32);
        Ok(())
    }

    fn score(&self, painter: &Painter, rect: Rect, world: &Snapshot) {
        let (flown, phase) = (self.run.metres(), Phase::at(world.distance));
        let corner = rect.left_top() + vec2(MARGIN, MARGIN - 8.0);
        let beaten = self.to_beat > 0 && flown > self.to_beat;
        let taken = overlay(
            painter,
            corner,
            Align2::LEFT_TOP,
            &metres(flown),
            bold(34.0),
            if beaten { ACCENT } else { INK },
        );

        // The way through this phase.
        let next = Phase::ALL.get(phase as usize + 1);
        let share =
            next.map_or(1.0, |next| (world.distance - phase.start()) / (next.start() - phase.start()));
        let bar = Rect::from_min_size(taken.left_bottom() + vec2(0.0, 3.0), vec2(150.0, 4.0));
        painter.rect_filled(bar.expand(1.0), 3.0, NIGHT.gamma_multiply(0.7));
        painter.rect_filled(bar.with_max_x(bar.left() + bar.width() * share as f32), 2.0, INK);
        let best = if self.to_beat > 0 {
            format!(" · best {}", metres(self.to_beat.max(flown)))
        } else {
            String::new()
        };
        let line = format!("{}{best}", phase.name());
        overlay(
            painter,
            bar.left_bottom() + vec2(0.0, 7.0),
            Align2::LEFT_TOP,
            &line,
            FontId::proportional(14.0),
            INK,
        );
    }

    fn banner(&mut self, painter: &Painter, rect: Rect, world: &Snapshot) {
        let phase = Phase::at(world.distance);
        self.hud.banner.take_if(|(shown, _)| *shown != phase);
        let age = world.seconds - self.hud.banner.get_or_insert((phase, world.seconds)).1;
        let opacity = (age / 0.25).min((BANNER_SECONDS - age) / 0.7).clamp(0.0, 1.0) as f32;
        if opacity > 0.0 && matches!(self.screen, Screen::Flying) {
            let (at, colour) = (
                pos2(rect.center().x, rect.top() + if rect.width() < 760.0 { 160.0 } else { 90.0 }),
                INK.gamma_multiply(opacity),
            );
            let tagline = TAGLINES[phase as usize];
            painter.rect_filled(
                Rect::from_center_size(at - vec2(0.0, 8.0), vec2(340.0, 88.0)),
                14.0,
                NIGHT.gamma_multiply(0.6 * opacity),
            );
            painter.text(at, Align2::CENTER_BOTTOM, phase.name().to_uppercase(), bold(36.0), colour);
            painter.text(
                at + vec2(0.0, 3.0),
                Align2::CENTER_TOP,
                tagline,
                FontId::proportional(16.0),
                colour,
            );
        }
    }
}

/// Where the craft is heading. A ring round it shows that nothing hurts yet.
fn sight(painter: &Painter, centre: Pos2, in_grace: bool) {
    painter.circle(centre, 2.5, INK, Stroke::new(1.5, NIGHT.gamma_multiply(0.7)));
    if in_grace {
        painter.circle_stroke(centre, 16.0, Stroke::new(1.5, INK.gamma_multiply(0.7)));
        overlay(
            painter,
            centre + vec2(0.0, 22.0),
            Align2::CENTER_TOP,
            "shielded",
            FontId::proportional(12.0),
            INK,
        );
    }
}

/// A glow from the side of the screen that the nearest danger is on, and an arc by the sight.
fn warning(painter: &Painter, rect: Rect, (loudness, toward): (f32, Vec2)) {
    const SPOKES: u32 = 32;
    if loudness < 0.02 {
        return;
    }
    let mut glow = egui::Mesh::default();
    for spoke in 0..=SPOKES {
        let way = Vec2::angled(spoke as f32 / SPOKES as f32 * std::f32::consts::TAU);
        let strength = loudness * loudness * (0.12 + 0.6 * way.dot(toward).max(0.0).powi(2));
        glow.colored_vertex(rect.center() + way * rect.size() * 0.36, Color32::TRANSPARENT);
        glow.colored_vertex(
            rect.center() + way * rect.size() * 0.72,
            Color32::from_rgb(214, 16, 48).gamma_multiply(strength),
        );
        if let Some(last) = (2 * spoke).checked_sub(2) {
            glow.add_triangle(last, last + 1, last + 2);
            glow.add_triangle(last + 1, last + 2, last + 3);
        }
    }
    painter.add(glow);
    let arc = (-6..=6).map(|i| rect.center() + Vec2::angled(toward.angle() + i as f32 * 0.09) * 30.0);
    painter.line(arc.collect(), Stroke::new(3.0, ALARM.gamma_multiply(loudness)));
}

/// How far the nose points ana or kata: F·w.
fn gauge(painter: &Painter, rect: Rect, lean: f32) {
    let (middle, reach) =
        (pos2(rect.right() - MARGIN - 16.0, rect.center().y), (rect.height() * 0.2).min(150.0));
    let (tip, colour) = (middle - vec2(0.0, lean * reach), if lean >= 0.0 { ANA } else { KATA });
    let across = |at: Pos2, half: f32| [at - vec2(half, 0.0), at + vec2(half, 0.0)];
    painter.rect_filled(
        Rect::from_center_size(middle, vec2(44.0, 2.0 * reach + 64.0)),
        12.0,
        NIGHT.gamma_multiply(0.62),
    );
    painter.rect_filled(
        Rect::from_center_size(middle, vec2(2.0, 2.0 * reach)),
        1.0,
        MUTED.gamma_multiply(0.5),
    );
    painter.rect_filled(Rect::from_two_pos(middle - vec2(4.0, 0.0), tip + vec2(4.0, 0.0)), 0.0, colour);
    painter.line_segment(across(middle, 7.0), Stroke::new(1.0, MUTED));
    painter.line_segment(across(tip, 11.0), Stroke::new(2.5, INK));
    for (word, side, colour) in [("ana", -1.0, ANA), ("kata", 1.0, KATA)] {
        painter.text(
            middle + vec2(0.0, side * (reach + 16.0)),
            Align2::CENTER_CENTER,
            word,
            theme::bold(12.0),
            colour,
        );
    }
}
