//! Shaded cells, far ones first, and over them the parts of the lines that no cell hides.

use std::collections::{HashMap, HashSet};
use std::f64::consts::PI;

use maze4::lattice4::four_math::glam::{DQuat, DVec2, DVec3};
use maze4::{Maze, MazeError, SolidKind, Surface};

use crate::common::{WALL, WAY, stroke};

/// The width and height of one view.
pub const PANEL: f64 = 640.0;

/// A parallel view, in the picture's units, with z toward the eye.
struct View<'a> {
    surface: &'a Surface,
    points: Vec<DVec3>,
    normals: Vec<DVec3>,
    /// About how wide a cell is.
    pitch: f64,
    /// The cells that face the eye, by the squares of side `pitch` that they may cover.
    squares: HashMap<[i32; 2], Vec<u32>>,
}

fn place(point: DVec3) -> String {
    format!("{:.2},{:.2} ", point.x, PANEL - point.y)
}

fn bounds(points: impl Iterator<Item = DVec3>) -> (DVec3, DVec3) {
    points.fold((DVec3::MAX, DVec3::MIN), |(low, high), point| (low.min(point), high.max(point)))
}

impl<'a> View<'a> {
    fn new(surface: &'a Surface, turn: DQuat, left: f64) -> Self {
        let turned = || surface.points().iter().map(|&point| turn * point);
        let (low, high) = bounds(turned());
        let scale = 0.92 * PANEL / (high - low).truncate().max_element();
        let centre = DVec3::new(left + PANEL / 2.0, PANEL / 2.0, 0.0);
        let points = turned().map(|point| centre + (point - low.midpoint(high)) * scale).collect();
        let mut view = Self { surface, points, normals: Vec::new(), pitch: 0.0, squares: HashMap::new() };
        let area = |cell| view.sides(cell).map(|[a, b]| a.cross(b) / 2.0).sum();
        let areas: Vec<DVec3> = (0..surface.graph().cell_count()).map(area).collect();
        view.pitch = (areas.iter().map(|area| area.length()).sum::<f64>() / areas.len() as f64).sqrt();
        view.normals = areas.into_iter().map(DVec3::normalize).collect();
        for cell in view.facing() {
            let (low, high) = bounds(view.sides(cell).map(|[a, _]| a));
            let ([left, bottom], [right, top]) = (view.square(low), view.square(high));
            for square in (left..=right).flat_map(|x| (bottom..=top).map(move |y| [x, y])) {
                view.squares.entry(square).or_default().push(cell);
            }
        }
        view
    }

    fn square(&self, point: DVec3) -> [i32; 2] {
        (point.truncate() / self.pitch).floor().as_ivec2().into()
    }

    fn sides(&self, cell: u32) -> impl Iterator<Item = [DVec3; 2]> {
        let corners = self.surface.corners(cell).iter().map(|&corner| self.points[corner as usize]);
        corners.clone().zip(corners.cycle().skip(1)).map(Into::into)
    }

    fn centre(&self, cell: u32) -> DVec3 {
        self.sides(cell).map(|[a, _]| a).sum::<DVec3>() / self.surface.corners(cell).len() as f64
    }

    fn faces_eye(&self, cell: u32) -> bool {
        self.normals[cell as usize].z > 1e-6
    }

    /// The cells that face the eye, far ones first.
    fn facing(&self) -> Vec<u32> {
        let mut cells: Vec<_> = (0..self.normals.len() as u32).filter(|&cell| self.faces_eye(cell)).collect();
        cells.sort_by(|&a, &b| self.centre(a).z.total_cmp(&self.centre(b).z));
        cells
    }

    fn is_seen(&self, point: DVec3) -> bool {
        let hides = |&cell: &u32| {
            let flat = |from: DVec3, to: DVec3| -> DVec2 { (to - from).truncate() };
            (self.centre(cell) - point).dot(self.normals[cell as usize]) > 1e-6
                && self.sides(cell).all(|[a, b]| flat(a, b).perp_dot(flat(a, point)) > -1e-9)
        };
        !self.squares.get(&self.square(point)).is_some_and(|cells| cells.iter().any(hides))
    }

    /// Path data for the parts of a line that are seen, found to within a unit.
    fn line(&self, [a, b]: [DVec3; 2]) -> String {
        let pieces = a.distance(b).ceil();
        let at = |piece: f64| a.lerp(b, piece / pieces);
        let seen: Vec<_> = (0..pieces as u32).map(f64::from).filter(|k| self.is_seen(at(k + 0.5))).collect();
        let runs = seen.chunk_by(|k, next| k + 1.0 == *next);
        runs.map(|run| format!("M{}{}", place(at(run[0])), place(at(run[run.len() - 1] + 1.0)))).collect()
    }

    fn draw(&self, maze: &Maze, solution: &[u32]) -> String {
        let on_way: HashSet<u32> = solution.iter().copied().collect();
        let [mut svg, mut outline, mut walls, mut way] = [const { String::new() }; 4];
        for cell in self.facing() {
            let light = self.normals[cell as usize].dot(DVec3::new(-0.45, 0.65, 0.61)) * 0.5 + 0.5;
            let colour = format!("hsl({:.0},58%,{:.1}%)", 232.0 - 26.0 * light, 13.0 + 36.0 * light * light);
            let corners: String = self.sides(cell).map(|[a, _]| place(a)).collect();
            svg += &format!(r#"<polygon points="{corners}" fill="{colour}" stroke="{colour}"/>"#);
            for ([a, b], &other) in self.sides(cell).zip(self.surface.graph().neighbours(cell)) {
                if !maze.is_open(cell, other) && (cell < other || !self.faces_eye(other)) {
                    walls += &self.line([a, b]);
                } else if !self.faces_eye(other) {
                    outline += &self.line([a, b]);
                }
                if maze.is_open(cell, other) && on_way.contains(&cell) && on_way.contains(&other) {
                    way += &self.line([self.centre(cell), a.midpoint(b)]);
                }
            }
        }
        let width = (0.1 * self.pitch).min(5.0);
        svg += &[
            stroke(&outline, "#0c101c", width / 2.0),
            stroke(&walls, WALL, width),
            stroke(&way, WAY, 1.5 * width),
        ]
        .concat();
        for (&cell, colour) in
            [solution.first(), solution.last()].into_iter().flatten().zip(["#5cf29a", "#ff5c8a"])
        {
            if self.faces_eye(cell) && self.is_seen(self.centre(cell)) {
                svg += &stroke(&format!("M{}h0", place(self.centre(cell))), colour, (4.5 * width).max(6.0));
            }
        }
        svg
    }
}

/// A turn near the solid's best side that shows few of its faces edge-on.
fn pose(kind: SolidKind) -> Result<DQuat, MazeError> {
    let (down, round) = match kind {
        SolidKind::Torus => (0.85, 0.0),
        SolidKind::Heart | SolidKind::Star => (0.25, -0.4),
        SolidKind::Ring => (0.25, -0.15),
        _ => (0.45, -0.5),
    };
    let normals = View::new(&Surface::new(kind, 3)?, DQuat::IDENTITY, 0.0).normals;
    let edge_on =
        |turn: &DQuat| normals.iter().map(|&normal| (0.35 - (*turn * normal).z.abs()).max(0.0).powi(2)).sum();
    let nudges = (-3..=3).flat_map(|x| (-5..=5).map(move |y| DVec2::new(x.into(), y.into()) * 0.05));
    let turns =
        nudges.map(|nudge| DQuat::from_rotation_x(down + nudge.x) * DQuat::from_rotation_y(round + nudge.y));
    Ok(turns.min_by(|a, b| f64::total_cmp(&edge_on(a), &edge_on(b))).unwrap_or_default())
}

/// Two opposite views side by side. The start is green and the goal is pink.
pub fn front_and_back(
    kind: SolidKind,
    surface: &Surface,
    maze: &Maze,
    solution: &[u32],
) -> Result<String, MazeError> {
    let turn = pose(kind)?;
    let views = [(turn, 0.0), (DQuat::from_rotation_y(PI) * turn, PANEL)];
    Ok(views.map(|(turn, left)| View::new(surface, turn, left).draw(maze, solution)).concat())
}
