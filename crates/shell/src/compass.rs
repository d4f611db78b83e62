use eframe::egui::{Align2, Color32, Painter, Pos2, Rect, Stroke, StrokeKind, Vec2, pos2, vec2};
use four_math::Frame;
use four_math::glam::DVec4;

use crate::theme::{ANA, INK, KATA, MUTED, NIGHT, bold};

/// The colour of a goal.
pub const GOAL: Color32 = Color32::from_rgb(255, 244, 140);

/// Ink for what lies in the slice, turning warm or cool as `ana` goes to 1 or −1.
#[must_use]
pub fn side_colour(ana: f64) -> Color32 {
    INK.lerp_to_gamma(if ana > 0.0 { ANA } else { KATA }, (ana.abs() * 2.5).min(1.0) as f32)
}

/// A compass for four dimensions. The world's axes are needles in a ball that stands for your slice, seen from
/// behind and above. A needle shortens as its axis turns out of the slice, and its letter on the bar moves
/// toward ana or kata.
#[derive(Clone, Copy, Debug)]
pub struct Compass {
    /// How you are turned.
    pub frame: Frame,
    /// A direction in the world to point out as well.
    pub goal: Option<DVec4>,
}

impl Compass {
    /// The room that it takes, in points.
    pub const SIZE: Vec2 = vec2(150.0, 104.0);

    /// Draws it with its `anchor` at a point.
    pub fn paint(&self, painter: &Painter, anchor: Align2, at: Pos2) {
        const RADIUS: f32 = 36.0;
        let rect = anchor.anchor_size(at, Self::SIZE);
        let (middle, bar) = (rect.left_center() + vec2(48.0, 0.0), rect.right_center() - vec2(26.0, 0.0));
        let faint = Stroke::new(1.0, MUTED.gamma_multiply(0.45));
        painter.rect_filled(rect, 12.0, NIGHT.gamma_multiply(0.62));
        painter.vline(bar.x - 26.0, rect.y_range().shrink(8.0), faint);
        painter.circle_stroke(middle, RADIUS, faint);
        painter.add(eframe::egui::Shape::ellipse_stroke(middle, vec2(RADIUS, 0.6 * RADIUS), faint));
        painter.rect_filled(Rect::from_center_size(bar, vec2(40.0, 1.0)), 0.0, faint.color);
        for (word, side, colour) in [("ana", -1.0, ANA), ("kata", 1.0, KATA)] {
            painter.text(bar + vec2(0.0, side * 43.0), Align2::CENTER_CENTER, word, bold(10.0), colour);
        }

        let goal = self.goal.and_then(DVec4::try_normalize);
        let needles = DVec4::AXES.into_iter().zip(["x", "y", "z", "w"]).chain(goal.map(|goal| (goal, "")));
        for (index, (direction, letter)) in needles.enumerate() {
            let own = self.frame.rotor().inverse() * direction;
            // Forward leans to the right, so that it does not hide behind up.
            let flat = vec2((own.x + 0.3 * own.z) as f32, -(0.8 * own.y + 0.55 * own.z) as f32);
            let (tip, colour) = (middle + flat * RADIUS, side_colour(own.w));
            let level = pos2(bar.x + (index as f32 - 1.5) * 10.0, bar.y - own.w as f32 * 30.0);
            if letter.is_empty() {
                painter.line_segment([middle, tip], Stroke::new(3.0, GOAL));
                painter.circle_filled(tip, 4.5, GOAL);
                let band = Rect::from_center_size(pos2(bar.x, level.y), vec2(46.0, 15.0));
                painter.rect_stroke(band, 4.0, Stroke::new(1.5, GOAL), StrokeKind::Inside);
                continue;
            }
            let colour = if goal.is_some() { colour.gamma_multiply(0.55) } else { colour };
            painter.line_segment([middle, tip], Stroke::new(1.5, colour));
            if flat.length() > 0.12 {
                painter.text(
                    tip + flat.normalized() * 7.0,
                    Align2::CENTER_CENTER,
                    letter,
                    bold(11.0),
                    colour,
                );
            }
            painter.text(level, Align2::CENTER_CENTER, letter, bold(11.0), colour);
        }
    }
}
