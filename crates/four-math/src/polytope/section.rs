use std::collections::BTreeMap;

use glam::DVec3;

use super::cells::SLACK;
use super::{Polytope, PolytopeError, sides};
use crate::{Slice, Solid};

impl Polytope {
    /// The cross-section by a slice, in slice coordinates: closed, with its faces turned outward.
    ///
    /// Each cell that the slice crosses gives one face, and each edge one vertex. A vertex is on the slice
    /// if it is within rounding of it, or within 10⁻⁹ of the most that any edge rises in w. A slice that
    /// lies on a cell of a convex polytope gives that cell.
    ///
    /// Meshes carry no orientation, so one in several pieces is a compound of solids, and none is a cavity.
    /// Where pieces overlap, or a star of convex cells wraps round many times, the volume counts each layer.
    ///
    /// The time is linear in the mesh, plus each cell's faces times its vertices.
    ///
    /// # Errors
    /// If a cell is not convex or is under 10⁻⁶⁰ wide, the mesh is one-sided, or the slice is not finite.
    pub fn section(&self, slice: &Slice) -> Result<Solid, PolytopeError> {
        if !(slice.origin().is_finite() && slice.axes().is_finite()) {
            return Err(PolytopeError::BadSlice);
        }
        let normals = self.outward_normals(SLACK)?;

        let mut local: Vec<_> = self.vertices.iter().map(|&vertex| slice.to_local(vertex)).collect();
        let rise = self.edges.iter().map(|&[a, b]| (local[a].w - local[b].w).abs()).fold(0.0, f64::max);
        for (local, vertex) in local.iter_mut().zip(&self.vertices) {
            let rounding = 4.0 * f64::EPSILON * slice.axes().w_axis.abs().dot(vertex.abs());
            if local.w.abs() <= 1e-9 * rise + rounding {
                local.w = 0.0;
            }
        }
        // The section is the limit of those just kata, unless the whole polytope lies ana.
        let rests_on_it = self.edges.as_flattened().iter().all(|&vertex| local[vertex].w >= 0.0);
        let is_ana = |vertex: usize| local[vertex].w > 0.0 || (local[vertex].w == 0.0 && !rests_on_it);

        let (mut solid, mut numbers) = (Solid::default(), BTreeMap::new());
        for (cell, normal) in self.cells.iter().zip(normals) {
            // The crossed edges make a ring, in which each face joins two.
            let mut links = BTreeMap::<_, Vec<_>>::new();
            for &face in cell {
                let crossed: Vec<_> =
                    sides(&self.faces[face]).filter(|&[a, b]| is_ana(a) != is_ana(b)).collect();
                for pair in crossed.as_chunks::<2>().0 {
                    links.entry(pair[0]).or_default().push(pair[1]);
                    links.entry(pair[1]).or_default().push(pair[0]);
                }
            }
            while let Some((start, mut onward)) = links.pop_first() {
                let mut ring = vec![start];
                while let Some((edge, further)) = onward.iter().find_map(|edge| links.remove_entry(edge)) {
                    ring.push(edge);
                    onward = further;
                }
                // Edges that end on the slice all cross it at that vertex.
                ring.iter_mut().for_each(|edge| {
                    *edge = edge.iter().find(|&&end| local[end].w == 0.0).map_or(*edge, |&end| [end; 2]);
                });
                ring.dedup();
                ring.truncate(ring.len() - usize::from(ring.first() == ring.last()));
                if ring.len() < 3 {
                    continue;
                }
                let mut number = |[a, b]: [usize; 2]| {
                    *numbers.entry([a, b]).or_insert_with(|| {
                        let share = if a == b { 0.0 } else { local[a].w / (local[a].w - local[b].w) };
                        solid.vertices.push((local[a] + (local[b] - local[a]) * share).truncate());
                        solid.vertices.len() - 1
                    })
                };
                let mut face: Vec<_> = ring.into_iter().map(&mut number).collect();
                let outward: DVec3 = slice.vector_to_local(normal).truncate();
                if solid.area_vector(&face).dot(outward) < 0.0 {
                    face.reverse();
                }
                solid.faces.push(face);
            }
        }
        Ok(solid)
    }
}
