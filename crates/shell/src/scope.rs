use eframe::egui::{Color32, Mesh, Pos2, Sense, Stroke, Ui, Vec2, vec2};
use four_math::glam::{DMat3, DVec3, DVec4};
use four_math::{Polytope, Projection, Slice};

use crate::side_colour;
use crate::theme::{INK, NIGHT, WELL, note, row};

/// Each for a polytope of radius 1.
const PROJECTIONS: [(&str, Projection); 4] = [
    ("Perspective", Projection::Perspective { eye: 2.0 }),
    ("Oblique", Projection::OBLIQUE),
    ("Shadow", Projection::DropW),
    ("Exponential", Projection::EXPONENTIAL),
];
const CUT: Color32 = Color32::from_rgb(214, 236, 220);

/// Shows a whole 4D cell, projected along your ana, with the solid that your slice cuts from it.
#[derive(Clone, Copy, Debug)]
pub struct CellScope {
    projection: usize,
    /// The radians by which the picture is turned: sideways, and down.
    orbit: Vec2,
}

impl Default for CellScope {
    fn default() -> Self {
        Self { projection: 0, orbit: vec2(0.45, 0.3) }
    }
}

impl CellScope {
    /// `cell` lies about the origin, and `slice` is in the same coordinates. With `marked`, the slice's origin
    /// is shown as a dot. Dragging the picture turns it.
    pub fn show(&mut self, ui: &mut Ui, height: f32, cell: &Polytope, slice: &Slice, marked: bool) {
        let (response, painter) = ui.allocate_painter(vec2(ui.available_width(), height), Sense::DRAG);
        self.orbit += response.drag_delta() * 0.012;
        painter.rect_filled(response.rect, 8.0, WELL);

        let radius = cell.vertices().iter().map(|vertex| vertex.length()).fold(f64::MIN_POSITIVE, f64::max);
        let (projection, scale) = (
            PROJECTIONS[self.projection].1,
            response.rect.size().min_elem() * if self.projection == 1 { 0.35 } else { 0.41 },
        );
        let turn =
            DMat3::from_rotation_x((-self.orbit.y).into()) * DMat3::from_rotation_y((-self.orbit.x).into());
        let seen =
            |point: DVec4| turn * projection.apply(slice.vector_to_local(point) / radius).unwrap_or_default();
        let place =
            |point: DVec3| -> Pos2 { response.rect.center() + vec2(point.x as f32, -point.y as f32) * scale };

        // Each edge is split where it crosses the slice, so that each part has its side's colour.
        for &[a, b] in cell.edges() {
            let ends = [a, b].map(|vertex| cell.vertices()[vertex]);
            let [from, to] = ends.map(|end| slice.to_local(end).w);
            let crossing = ends[0].lerp(ends[1], if from * to < 0.0 { from / (from - to) } else { 0.5 });
            for (end, side) in [(ends[0], from), (ends[1], to)] {
                let (side, line) =
                    (if side.abs() < 1e-9 { from + to } else { side }, [end, crossing].map(seen));
                let near = (0.55 - 0.2 * (line[0].z + line[1].z)).clamp(0.2, 0.95) as f32;
                let colour = side_colour(if side == 0.0 { 0.0 } else { side.signum() });
                painter.line_segment(line.map(place), Stroke::new(0.6 + near, colour.gamma_multiply(near)));
            }
        }
        let cut = cell.section(slice).unwrap_or_default();
        let corners: Vec<_> = cut.vertices.iter().map(|&vertex| seen(slice.to_world(vertex))).collect();
        let flat = four_math::Solid { vertices: corners, faces: cut.faces };
        for face in flat.faces.iter().filter(|face| flat.area_vector(face).z < 0.0) {
            let light = 0.45
                + 0.35 * flat.area_vector(face).normalize_or_zero().dot(DVec3::new(-0.4, 0.7, -0.6)) as f32;
            let outline: Vec<_> = face.iter().map(|&vertex| place(flat.vertices[vertex])).collect();
            // egui's own polygons throw out spikes when seen edge on.
            let mut mesh = Mesh::default();
            outline.iter().for_each(|&corner| mesh.colored_vertex(corner, CUT.gamma_multiply(0.7 * light)));
            (2..outline.len() as u32).for_each(|corner| mesh.add_triangle(0, corner - 1, corner));
            painter.add(mesh);
            for (from, to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
                painter.line_segment([*from, *to], Stroke::new(1.5, CUT));
            }
        }
        if marked {
            painter.circle(place(seen(slice.origin())), 4.0, INK, Stroke::new(2.0, NIGHT));
        }

        let (facets, faces) = (cell.cells().len(), flat.faces.len());
        note(
            ui,
            format!(
                "{facets} facets in 4D. Your slice cuts the pale solid from it, with {faces} faces. Warm edges are ana; cool ones kata."
            ),
        );
        ui.scope(|ui| {
            ui.style_mut()
                .text_styles
                .insert(eframe::egui::TextStyle::Button, eframe::egui::FontId::proportional(12.0));
            let buttons: Vec<_> = PROJECTIONS
                .iter()
                .zip(0..)
                .map(|((name, _), index)| (*name, index == self.projection, index))
                .collect();
            self.projection = row(ui, 24.0, &buttons).unwrap_or(self.projection);
        });
    }
}
