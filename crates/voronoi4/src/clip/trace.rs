//! Writes a finished cell into the mesh, without its edges of no length and faces of no area.

use four_math::glam::DVec3;

use super::carver::{Carver, Scene};
use super::polyhedron::Dart;
use super::sides::{Beyond, Plane, Shape};
use crate::mesh::{CellRecord, EdgeRecord, FaceRecord, Mesh};

/// The feet of the sites round an edge make a convex polygon, so exactly one of them lies farther in a
/// given direction than both its neighbours. That cell reports the edge. The direction is askew to
/// every lattice.
const OWNERSHIP: DVec3 = DVec3::new(0.723_819_460_512, 0.531_907_364_281, 0.439_552_718_903);

#[derive(Debug, Default)]
pub(super) struct Scratch {
    /// Per plane, a dart of its face, if it has a face with area.
    faces: Vec<Option<Dart>>,
    /// Per plane, whether a site lies beyond it that yields their edges to this cell.
    yields: Vec<bool>,
    edges: Vec<EdgeRecord>,
}

impl Plane {
    /// Whether a site lies beyond that leaves their edges to this cell.
    #[inline(always)]
    pub(super) fn yields_edges(&self) -> bool {
        matches!(self.beyond, Beyond::Site(_)) & (self.normal.truncate().dot(OWNERSHIP) < 0.0)
    }
}

impl Shape {
    #[inline]
    fn has_length(&self, dart: Dart) -> bool {
        !(self.delicate && self.same_point(dart.vertex(), self.polyhedron.opposite(dart).vertex()))
    }

    /// The plane of the face with area on the other side of an edge.
    #[inline]
    fn across(&self, dart: Dart, faces: &[Option<Dart>]) -> usize {
        let mut dart = self.polyhedron.opposite(dart);
        // A face of no area is one edge twice over: come in by one copy and leave by the other.
        for _ in 0..if self.delicate { faces.len() } else { 0 } {
            if faces[self.polyhedron.plane(dart)].is_some() {
                break;
            }
            let other = self.polyhedron.around(dart).skip(1).find(|&side| self.has_length(side));
            dart = self.polyhedron.opposite(other.unwrap_or(dart));
        }
        self.polyhedron.plane(dart)
    }
}

impl Carver {
    /// Appends the cell just carved.
    pub(super) fn trace(&mut self, scene: &Scene, site: u32, mesh: &mut Mesh) {
        let (shape, polyhedron) = (&self.shape, &self.shape.polyhedron);
        let Scratch { faces, yields, edges } = &mut self.tracing;
        faces.clear();
        faces.resize(shape.planes.len(), None);
        for vertex in (0..polyhedron.slots()).filter(|&vertex| polyhedron.is_live(vertex)) {
            for (edge, plane) in polyhedron.planes(vertex).into_iter().enumerate() {
                faces[plane] = Some(Dart::new(vertex, edge));
            }
        }
        if shape.delicate {
            for face in faces.iter_mut() {
                face.take_if(|start| {
                    polyhedron.around(*start).filter(|&dart| shape.has_length(dart)).count() < 3
                });
            }
        }
        yields.clear();
        yields.extend(shape.planes.iter().map(|plane| plane.yields_edges()));

        let (first_vertex, first_corner, first_face) =
            (mesh.vertices.len(), mesh.corners.len(), mesh.faces.len());
        mesh.vertices.extend((0..polyhedron.slots()).map(|vertex| polyhedron.position(vertex)));
        // Every dart is written as an edge, and only the owned ones are kept, which spares a branch.
        edges.resize(edges.len().max(3 * polyhedron.slots() + 1), EdgeRecord::default());
        let (cell, mut owned) = (mesh.cells.len() as u32, 0);
        for (index, (plane, start)) in shape.planes.iter().zip(faces.iter()).enumerate() {
            let Some(start) = *start else { continue };
            let before = mesh.corners.len() - first_corner;
            for dart in polyhedron.around(start).filter(|&dart| shape.has_length(dart)) {
                mesh.corners.push(dart.vertex() as u32);
                let (far, other) = (polyhedron.opposite(dart), shape.across(dart, faces));
                edges[owned] = EdgeRecord { cell, ends: [dart.vertex() as u32, far.vertex() as u32] };
                owned += usize::from(yields[index] & yields[other] & (other < index));
            }
            let end = (mesh.corners.len() - first_corner) as u32;
            mesh.faces.push(FaceRecord { beyond: plane.beyond.key(), start: before as u32, end });
        }
        let faces = first_face..mesh.faces.len();
        mesh.add_cell(
            CellRecord {
                site,
                centre: self.centre,
                first_vertex,
                first_corner,
                faces,
                resolution: shape.sure,
            },
            &edges[..owned],
            scene.region,
        );
    }
}
