//! The map of the bow's shapes: off in w, against across your screen.

use std::collections::VecDeque;
use std::f64::consts::FRAC_PI_2;

use four_math::glam::DVec2;
use four_shell::egui::{self, Align2, Color32, FontId, Shape, Stroke, Ui, Vec2, vec2};
use four_shell::theme::{ACCENT, ANA, INK, MUTED, NIGHT, note};

use crate::world::Scene;

const TRAIL: usize = 240;

#[derive(Debug, Default)]
pub(super) struct Map {
    trail: VecDeque<DVec2>,
}

impl Map {
    /// Draws the map, and gives the place that is being pressed.
    pub fn show(&mut self, ui: &mut Ui, scene: &Scene) -> Option<DVec2> {
        note(ui, "Where you are: drag it");
        let (response, painter) =
            ui.allocate_painter(Vec2::splat(ui.available_width()), egui::Sense::CLICK | egui::Sense::DRAG);
        let (rect, theta, here) = (response.rect, Scene::theta(), scene.place_on_map());
        let (origin, side) = (rect.left_bottom() + vec2(16.0, -16.0), rect.width() - 21.0);
        let at = |place: DVec2| origin + vec2(place.x as f32, -place.y as f32) * side;
        let (corner, font) = (DVec2::from_angle(theta), FontId::proportional(11.0));

        // a is a unit vector, so the map is a quarter disc. The parabola's line meets its rim at sin θ.
        let arc = |from: f64, to: f64| {
            (0..=16).map(move |i| DVec2::from_angle(from + (to - from) * f64::from(i) / 16.0))
        };
        let regions: [(Vec<_>, _); 3] = [
            (
                vec![DVec2::ZERO, corner.with_y(0.0), corner, corner.with_x(0.0)],
                Color32::from_rgb(32, 72, 104),
            ),
            (arc(0.0, theta).chain([corner.with_y(0.0)]).collect(), Color32::from_rgb(104, 62, 44)),
            (arc(theta, FRAC_PI_2).chain([corner.with_x(0.0)]).collect(), Color32::from_rgb(54, 36, 62)),
        ];
        for (outline, colour) in regions {
            painter.add(Shape::convex_polygon(outline.into_iter().map(at).collect(), colour, Stroke::NONE));
        }
        painter.line_segment([at(corner.with_y(0.0)), at(corner)], Stroke::new(1.5, ACCENT));
        painter.text(at(DVec2::new(0.3, 0.36)), Align2::CENTER_CENTER, "ellipse", font.clone(), INK);
        painter.text(at(DVec2::new(0.27, 0.8)), Align2::CENTER_CENTER, "no bow", font.clone(), INK);
        painter.text(
            rect.center_bottom() + vec2(6.0, 0.0),
            Align2::CENTER_BOTTOM,
            "across: √(aR² + aU²)",
            font.clone(),
            MUTED,
        );
        let upright = [
            (DVec2::new(corner.x - 0.11, 0.12), "parabola", ACCENT),
            (DVec2::new(corner.x + 0.04, 0.06), "hyperbola", INK),
            (DVec2::new(-0.12, 0.15), "off in w: |aN|", ANA),
        ];
        for (place, text, colour) in upright {
            let galley = painter.layout_no_wrap(text.into(), font.clone(), colour);
            painter
                .add(egui::epaint::TextShape::new(at(place), galley, colour).with_angle(-FRAC_PI_2 as f32));
        }

        if self.trail.back().is_none_or(|last| last.distance(here) > 0.008) {
            self.trail.drain(..self.trail.len().saturating_sub(TRAIL));
            self.trail.push_back(here);
        }
        for (age, (from, to)) in self.trail.iter().rev().zip(self.trail.iter().rev().skip(1)).enumerate() {
            painter.line_segment(
                [at(*from), at(*to)],
                Stroke::new(1.5, INK.gamma_multiply(0.7 * (1.0 - age as f32 / TRAIL as f32))),
            );
        }
        painter.circle(at(here), 4.5, INK, Stroke::new(1.5, NIGHT));

        let pressed =
            (response.on_hover_cursor(egui::CursorIcon::Crosshair).interact_pointer_pos()? - origin) / side;
        Some(DVec2::new(pressed.x.into(), -f64::from(pressed.y)))
    }
}
