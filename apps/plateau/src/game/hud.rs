//! What is drawn over the foam in flight.

use four_math::glam::{DVec3, DVec4};
use four_shell::egui::{self, Align2, Color32, FontId, Painter, Pos2, Rect, Stroke, Vec2, pos2, vec2};
use four_shell::theme::{self, ACCENT, ALARM, ANA, INK, KATA, MUTED, NIGHT, bold, overlay};
use four_shell::{Compass, Failure, Shell};

use crate::boards::metres;
use crate::sim::{METRES_PER_CELL, Phase, Probe, Run, Snapshot};

/// The room, in cells, at which the nearness warning starts.
const WARNING_ROOM: f64 = 0.2;
const BANNER_SECONDS: f64 = 3.2;
pub(super) const MARGIN: f32 = 22.0;
/// How far ahead, in cells, the ring that marks your best comes into sight, and its radius.
const GATE: (f64, f64) = (8.0, 0.4);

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

fn on_screen(point: DVec3) -> Vec2 {
    vec2(point.x as f32, -point.y as f32)
}

/// From the craft's own coordinates to the screen.
#[derive(Clone, Copy, Debug)]
pub(super) struct Screening {
    centre: Pos2,
    /// Points on the screen for a unit of tangent.
    pub scale: f32,
}

impl Screening {
    /// Nothing nearer than this is shown.
    pub const NEAR: f64 = 0.03;

    pub fn new(rect: Rect, shell: &Shell) -> Self {
        Self { centre: rect.center(), scale: rect.height() / 2.0 / shell.tan_half_height(rect) as f32 }
    }

    pub fn place(self, point: DVec3) -> Pos2 {
        self.centre + on_screen(point / point.z.max(Self::NEAR)) * self.scale
    }

    /// The part of a line that is ahead of the craft.
    pub fn line(self, [a, b]: [DVec3; 2]) -> Option<[Pos2; 2]> {
        let ahead = |end: DVec3, other: DVec3| {
            end.lerp(other, if end.z < Self::NEAR { (Self::NEAR - end.z) / (other.z - end.z) } else { 0.0 })
        };
        (a.z.max(b.z) > Self::NEAR).then(|| [self.place(ahead(a, b)), self.place(ahead(b, a))])
    }
}

/// The compass, in the top corner of the window.
pub(super) fn compass(ui: &egui::Ui, shell: &Shell, world: &Snapshot, goal: Option<DVec4>) {
    compass_in(ui.painter(), ui.max_rect(), shell.touch.in_use(), world, goal);
}

/// The compass, in the top corner of `rect`, and if need be clear of a `button` there.
pub(super) fn compass_in(painter: &Painter, rect: Rect, button: bool, world: &Snapshot, goal: Option<DVec4>) {
    let inset = match (button, rect.width() < 600.0) {
        (true, true) => vec2(-12.0, 64.0),
        (true, false) => vec2(-80.0, 12.0),
        _ => vec2(-16.0, 16.0),
    };
    Compass { frame: world.frame, goal }.paint(painter, Align2::RIGHT_TOP, rect.right_top() + inset);
}

impl Hud {
    /// The sight, the warning and the gauge.
    pub fn instruments(
        &mut self,
        ui: &egui::Ui,
        shell: &Shell,
        run: &Run,
        probe: &mut Probe,
    ) -> Result<(), Failure> {
        let (painter, rect, (loudness, toward)) = (ui.painter(), ui.max_rect(), &mut self.warning);
        *loudness *= (-8.0 * shell.seconds as f32).exp();
        if let Some((room, near)) = run.now().danger(probe, WARNING_ROOM)? {
            let now = (1.0 - room / WARNING_ROOM).min(1.0) as f32;
            if now > *loudness {
                (*loudness, *toward) = (now, on_screen(near.point).normalized());
            }
        }
        warning(painter, rect, self.warning, shell.preferences.calm);
        sight(painter, rect.center(), run.in_grace());
        gauge(painter, rect, run.now().frame.forward().w as f32);
        Ok(())
    }

    /// The distance, the phase, and the best to beat if that is not 0.
    pub fn progress(&mut self, ui: &egui::Ui, shell: &Shell, run: &Run, to_beat: u64, moving: bool) {
        let (painter, rect, world) = (ui.painter(), ui.max_rect(), run.now());
        Self::score(painter, rect, run, to_beat);
        compass(ui, shell, world, None);
        let bannered = moving && self.banner(painter, rect, world);
        // Your best comes toward you as a ring to fly through.
        let ahead = to_beat as f64 / METRES_PER_CELL - world.distance;
        if to_beat > 0 && (0.1..GATE.0).contains(&ahead) {
            let radius = (GATE.1 / ahead) as f32 * Screening::new(rect, shell).scale;
            let colour = ACCENT.gamma_multiply((GATE.0 - ahead).min(1.0) as f32 * 0.9);
            painter.circle_stroke(
                rect.center(),
                radius,
                Stroke::new((radius / 24.0).clamp(1.5, 6.0), colour),
            );
            if !bannered {
                let at = rect.center() - vec2(0.0, radius + 5.0);
                overlay(painter, at, Align2::CENTER_BOTTOM, "your best", bold(13.0), colour);
            }
        }
    }

    fn score(painter: &Painter, rect: Rect, run: &Run, to_beat: u64) {
        let (flown, world) = (run.metres(), run.now());
        let (phase, corner) = (Phase::at(world.distance), rect.left_top() + vec2(MARGIN, MARGIN - 8.0));
        let colour = if to_beat > 0 && flown > to_beat { ACCENT } else { INK };
        let taken = overlay(painter, corner, Align2::LEFT_TOP, &metres(flown), bold(34.0), colour);

        // The way through this phase.
        let next = Phase::ALL.get(phase as usize + 1);
        let share_at = |cells: f64| next.map(|next| (cells - phase.start()) / (next.start() - phase.start()));
        let share = share_at(world.distance).unwrap_or(1.0);
        let bar = Rect::from_min_size(taken.left_bottom() + vec2(0.0, 3.0), vec2(150.0, 4.0));
        painter.rect_filled(bar.expand(1.0), 3.0, NIGHT.gamma_multiply(0.7));
        painter.rect_filled(bar.with_max_x(bar.left() + bar.width() * share as f32), 2.0, INK);
        if let Some(best) =
            share_at(to_beat as f64 / METRES_PER_CELL).filter(|best| *best > 0.0 && *best < 1.0)
        {
            painter.rect_filled(
                Rect::from_center_size(bar.lerp_inside([best as f32, 0.5]), vec2(3.0, 10.0)),
                1.0,
                ACCENT,
            );
        }
        let best =
            if to_beat > 0 { format!(" · best {}", metres(to_beat.max(flown))) } else { String::new() };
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

    /// Says whether it shows.
    fn banner(&mut self, painter: &Painter, rect: Rect, world: &Snapshot) -> bool {
        let phase = Phase::at(world.distance);
        self.banner.take_if(|(shown, _)| *shown != phase);
        let age = world.seconds - self.banner.get_or_insert((phase, world.seconds)).1;
        let opacity = (age / 0.25).min((BANNER_SECONDS - age) / 0.7).clamp(0.0, 1.0) as f32;
        if opacity > 0.0 {
            // On a phone it is smaller, and keeps clear of the compass.
            let size = if rect.size().min_elem() < 480.0 { 0.7 } else { 1.0 };
            let top =
                if rect.width() < 700.0 { 220f32.min(0.37 * rect.height()) } else { 100.0 * size - 10.0 };
            let (at, colour) = (pos2(rect.center().x, rect.top() + top), INK.gamma_multiply(opacity));
            let plate = Rect::from_center_size(at - vec2(0.0, 8.0 * size), vec2(340.0, 88.0) * size);
            painter.rect_filled(plate, 14.0, NIGHT.gamma_multiply(0.6 * opacity));
            painter.text(at, Align2::CENTER_BOTTOM, phase.name().to_uppercase(), bold(36.0 * size), colour);
            let font = FontId::proportional(4.0 + 12.0 * size);
            painter.text(at + vec2(0.0, 3.0), Align2::CENTER_TOP, TAGLINES[phase as usize], font, colour);
        }
        opacity > 0.0
    }
}

/// A line of keys along the foot of the view `rect`, or if that does not fit, the way to the rest.
pub(super) fn keys(painter: &Painter, rect: Rect, line: &str) {
    let font = FontId::proportional(13.0);
    let fits = painter.layout_no_wrap(line.into(), font.clone(), INK).size().x < rect.width() - 28.0;
    let line = if fits { line } else { "F1 lists the keys · Esc menu" };
    overlay(painter, rect.left_bottom() + vec2(14.0, -12.0), Align2::LEFT_BOTTOM, line, font, INK);
}

/// Where the craft is heading. A ring round it shows that nothing hurts yet.
pub(super) fn sight(painter: &Painter, centre: Pos2, in_grace: bool) {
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
fn warning(painter: &Painter, rect: Rect, (loudness, toward): (f32, Vec2), calm: bool) {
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
    if !calm {
        painter.add(glow);
    }
    let arc = (-6..=6).map(|i| rect.center() + Vec2::angled(toward.angle() + i as f32 * 0.09) * 30.0);
    painter.line(arc.collect(), Stroke::new(3.0, ALARM.gamma_multiply(loudness)));
}

/// How far the nose points ana or kata: F·w.
pub(super) fn gauge(painter: &Painter, rect: Rect, lean: f32) {
    let (inset, most) = if rect.width() < 600.0 { (12.0, 64.0) } else { (MARGIN - 6.0, 150.0) };
    let middle = pos2(rect.right() - inset - 22.0, rect.center().y);
    let reach = (rect.height() * 0.2).min(rect.height() / 2.0 - 160.0).clamp(16.0, most);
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
