//! The geometry of a polytope's faces and cells: their planes, convexity and outer sides.

use glam::{DMat4, DVec2, DVec4};

use super::{Polytope, PolytopeError, distinct};

/// How far a face or cell may be from flat or convex, as a share of its size. Files carry as few as six digits.
pub(super) const SLACK: f64 = 1e-3;

pub(super) fn mean(points: impl ExactSizeIterator<Item = DVec4> + Clone) -> DVec4 {
    let first = points.clone().next().unwrap_or_default();
    first + points.clone().map(|point| point - first).sum::<DVec4>() / points.len() as f64
}

fn square_to(v: DVec4, axes: &[DVec4]) -> DVec4 {
    axes.iter().fold(v, |rest, &axis| rest - axis * rest.dot(axis))
}

/// The flat through some points: their mean, and orthonormal axes toward whatever sticks out most.
pub(super) struct Span {
    pub middle: DVec4,
    pub axes: [DVec4; 4],
    /// How far the points reach along each axis.
    pub reach: [f64; 4],
}

impl Span {
    pub fn of(points: impl ExactSizeIterator<Item = DVec4> + Clone) -> Self {
        let mut span = Self { middle: mean(points.clone()), axes: [DVec4::ZERO; 4], reach: [0.0; 4] };
        for k in 0..4 {
            let rests = points.clone().map(|point| square_to(point - span.middle, &span.axes[..k]));
            let farthest =
                rests.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared())).unwrap_or_default();
            (span.axes[k], span.reach[k]) =
                (square_to(farthest, &span.axes[..k]).normalize_or_zero(), farthest.length());
        }
        // The last axis may come from rounding alone, so take the one that the others leave.
        let [a, b, c, _] = span.axes;
        span.axes[3] =
            DVec4::from_array(DVec4::AXES.map(|axis| DMat4::from_cols(a, b, c, axis).determinant()));
        span
    }

    /// A point's first two coordinates.
    pub fn flatten(&self, point: DVec4) -> DVec2 {
        DVec2::new((point - self.middle).dot(self.axes[0]), (point - self.middle).dot(self.axes[1]))
    }
}

impl Polytope {
    pub(super) fn span(&self, vertices: &[usize]) -> Span {
        Span::of(vertices.iter().map(|&vertex| self.vertices[vertex]))
    }

    pub(super) fn cell_vertices(&self, cell: usize) -> Vec<usize> {
        distinct(self.cells[cell].iter().flat_map(|&face| self.faces[face].iter().copied()))
    }

    /// The sharpest corner of a face, or `None` unless it is flat and goes once round turning one way.
    pub(super) fn convex_corner(&self, face: &[usize]) -> Option<usize> {
        let span = self.span(face);
        let at = |index: usize| span.flatten(self.vertices[face[index % face.len()]]);
        let turn = |index: usize| {
            let (before, after) =
                (at(index + face.len()) - at(index + face.len() - 1), at(index + 1) - at(index));
            libm::atan2(before.perp_dot(after), before.dot(after))
        };
        let turning: f64 = (0..face.len()).map(|index| turn(index).abs()).sum();
        let convex = span.reach[2] <= SLACK * span.reach[0] && turning < std::f64::consts::TAU + 1e-3;
        (0..face.len()).max_by(|&a, &b| turn(a).abs().total_cmp(&turn(b).abs())).filter(|_| convex)
    }

    /// Each cell's outward unit normal. A cell is convex if, to within `share` of its size, it is flat and
    /// lies on one side of each of its faces.
    pub(super) fn outward_normals(&self, share: f64) -> Result<Vec<DVec4>, PolytopeError> {
        let faces: Vec<_> = self.faces.iter().map(|face| self.span(face)).collect();
        // Per face, its two cells, each with the unit direction from the face into it.
        let mut sides = vec![Vec::with_capacity(2); faces.len()];
        let mut cells = Vec::with_capacity(self.cells.len());
        for (index, cell) in self.cells.iter().enumerate() {
            let vertices = self.cell_vertices(index);
            let (span, mut volume) = (self.span(&vertices), 0.0);
            if span.reach[0] < 1e-60 {
                return Err(PolytopeError::TinyCell(index));
            }
            let slack = share * span.reach[0] + 8.0 * f64::EPSILON * span.middle.length();
            for &face in cell {
                let flat = &faces[face];
                let (inward, height) =
                    square_to(span.middle - flat.middle, &flat.axes[..2]).normalize_and_length();
                let behind =
                    vertices.iter().any(|&vertex| (self.vertices[vertex] - flat.middle).dot(inward) < -slack);
                if behind || height == 0.0 || span.reach[3] > slack || flat.reach[2] > slack {
                    return Err(PolytopeError::CellNotConvex(index));
                }
                let corners = || self.faces[face].iter().map(|&vertex| flat.flatten(self.vertices[vertex]));
                volume +=
                    corners().zip(corners().cycle().skip(1)).map(|(a, b)| a.perp_dot(b)).sum::<f64>().abs()
                        * height
                        / 6.0;
                sides[face].push((index, inward));
            }
            cells.push((span.axes[3], span.middle, volume));
        }

        // Across a face, the two cells' pairs (inward, normal) are mirror images in the plane square to it.
        let mut settled = vec![false; cells.len()];
        for start in 0..cells.len() {
            if std::mem::replace(&mut settled[start], true) {
                continue;
            }
            let (mut piece, mut next) = (vec![start], 0);
            while let Some(&cell) = piece.get(next) {
                for &face in &self.cells[cell] {
                    let [(a, u), (b, v)] = [sides[face][0], sides[face][1]];
                    let (m, n, other) = (cells[a].0, cells[b].0, a + b - cell);
                    let agree = u.dot(v) * m.dot(n) < u.dot(n) * m.dot(v);
                    if !std::mem::replace(&mut settled[other], true) {
                        cells[other].0 *= if agree { 1.0 } else { -1.0 };
                        piece.push(other);
                    } else if !agree {
                        return Err(PolytopeError::OneSided);
                    }
                }
                next += 1;
            }
            // Outward is the choice that gives the piece a positive volume.
            let volume: f64 = piece
                .iter()
                .map(|&cell| cells[cell].0.dot(cells[cell].1 - cells[start].1) * cells[cell].2)
                .sum();
            piece.iter().for_each(|&cell| cells[cell].0 *= volume.signum());
        }
        Ok(cells.into_iter().map(|cell| cell.0).collect())
    }
}
