//! What a 4D creature sees: the bow as a surface in its 3D sensor, and your screen as a sheet through it.

use std::f64::consts::TAU;

use four_math::glam::{DQuat, DVec2, DVec3};
use four_shell::egui::{self, Align2, Color32, FontId, Shape, Stroke, Ui, Vec2, vec2};
use four_shell::theme::{ACCENT, ANA, INK, KATA, MUTED, WELL, note};

use super::panel::BY_HAND;
use crate::look::TAN_HALF_HEIGHT;
use crate::world::Scene;

/// How far from the sensor's middle the figure is drawn.
const REACH: f64 = 2.7;
const RINGS: usize = 8;
const MERIDIANS: u32 = 10;
/// Points on each ring and each meridian.
const STEPS: usize = 4 * RINGS;

#[derive(Debug)]
pub(super) struct Creature {
    /// The yaw and pitch from which the figure is seen.
    angles: DVec2,
}

impl Default for Creature {
    fn default() -> Self {
        Self { angles: DVec2::new(-0.85, 0.3) }
    }
}

impl Creature {
    pub fn show(&mut self, ui: &mut Ui, scene: &Scene) {
        note(ui, "A 4D eye’s view: turn it");
        let (response, painter) = ui.allocate_painter(Vec2::splat(ui.available_width()), egui::Sense::DRAG);
        let (rect, drag) = (response.rect, response.drag_delta());
        self.angles += DVec2::new(drag.x.into(), drag.y.into()) * 0.012;
        self.angles.y = self.angles.y.clamp(-1.5, 1.5);
        response.on_hover_cursor(egui::CursorIcon::Grab).on_hover_text("A 4D eye has a 3D retina, where the bow is a whole surface. Your screen is the flat sheet, and your bow is where it cuts.");
        painter.rect_filled(rect, 6.0, WELL);
        let Some(cone) = scene.cone() else { return };

        let turn = DQuat::from_rotation_x(self.angles.y) * DQuat::from_rotation_y(self.angles.x);
        let quadric = cone.on_sensor();
        let profile: Vec<_> = quadric.profile.polyline(REACH, 2 * STEPS).skip(STEPS).collect();
        // The figure is framed round the screen's middle and the surface's axis.
        let along = profile
            .iter()
            .fold((-1.0f64, 1.0f64), |(low, high), point| (low.min(point.x), high.max(point.x)));
        let middle = DVec2::X * (along.0 + along.1) / 2.0;
        let radius =
            profile.iter().map(|point| point.distance(middle)).fold(1.7 + middle.x.abs() / 2.0, f64::max);
        let at = |point: DVec3| {
            let seen = (turn * (point - quadric.axis * middle.x) / radius * 0.46).as_vec3();
            rect.center() + vec2(seen.x, -seen.y - 0.03) * rect.width()
        };
        let corners = [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)];
        let sheet = corners.map(|(x, y)| at(DVec3::new(x * 1.5, y, 0.0) * TAN_HALF_HEIGHT * 1.3));
        painter.add(Shape::convex_polygon(sheet.to_vec(), INK.gamma_multiply(0.12), Stroke::new(1.0, MUTED)));

        // Wires take the colour of their side of the screen, and the nearer are brighter.
        let wire = |points: &mut dyn Iterator<Item = DVec3>| {
            let points: Vec<_> = points.collect();
            for pair in points.windows(2) {
                let middle = pair[0].midpoint(pair[1]);
                let colour: Color32 = if middle.z > 0.0 { ANA } else { KATA };
                let brightness = (0.45 + 0.25 * (turn * middle).z as f32).clamp(0.15, 0.9);
                painter.line_segment(
                    [at(pair[0]), at(pair[1])],
                    Stroke::new(1.0, colour.gamma_multiply(brightness)),
                );
            }
        };
        for &point in profile.iter().step_by(STEPS / RINGS) {
            wire(&mut (0..=STEPS).map(|step| quadric.revolve(point, TAU * step as f64 / STEPS as f64)));
        }
        for meridian in 0..MERIDIANS {
            wire(
                &mut profile
                    .iter()
                    .map(|&point| quadric.revolve(point, TAU * f64::from(meridian) / f64::from(MERIDIANS))),
            );
        }
        painter.line(
            cone.on_screen().polyline(REACH, 64).map(|point| at(point.extend(0.0))).collect(),
            Stroke::new(2.0, ACCENT),
        );

        let name = ["", "behind it", "", "sphere", "spheroid", "paraboloid", "hyperboloid"]
            [quadric.profile.kind(BY_HAND) as usize];
        painter.text(
            rect.left_bottom() + vec2(6.0, -4.0),
            Align2::LEFT_BOTTOM,
            name,
            FontId::proportional(11.0),
            INK,
        );
        for (anchor, word, colour) in [(Align2::LEFT_TOP, "ana", ANA), (Align2::RIGHT_TOP, "kata", KATA)] {
            painter.text(
                anchor.pos_in_rect(&rect.shrink(5.0)),
                anchor,
                word,
                FontId::proportional(11.0),
                colour,
            );
        }
    }
}
