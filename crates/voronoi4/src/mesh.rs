//! The flat arrays behind a [`Section`](crate::Section). Sites go by their numbers in the tree.

use std::ops::Range;

use four_math::glam::{DVec3, DVec4};

#[derive(Clone, Debug)]
pub(crate) struct CellRecord {
    pub site: u32,
    /// The site in slice coordinates.
    pub local_site: DVec4,
    /// A point of the cell. Its vertices and planes count from here, which keeps a small cell precise.
    pub centre: DVec3,
    pub first_vertex: usize,
    pub faces: Range<usize>,
    /// Features smaller than this may be rounding.
    pub resolution: f64,
}

#[derive(Clone, Debug)]
pub(crate) struct FaceRecord {
    /// Outward, of any length.
    pub normal: DVec3,
    pub offset: f64,
    /// The site on the other side, or `None` on the region's boundary.
    pub beyond: Option<u32>,
    pub corners: Range<usize>,
}

#[derive(Clone, Debug)]
pub(crate) struct EdgeRecord {
    pub ends: [DVec3; 2],
    pub cell: u32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Mesh {
    pub cells: Vec<CellRecord>,
    pub faces: Vec<FaceRecord>,
    /// Each counts from its cell's first vertex.
    pub corners: Vec<u32>,
    pub vertices: Vec<DVec3>,
    pub edges: Vec<EdgeRecord>,
}

impl Mesh {
    pub fn clear(&mut self) {
        self.cells.clear();
        self.faces.clear();
        self.corners.clear();
        self.vertices.clear();
        self.edges.clear();
    }

    /// A face's corners, from its cell's centre.
    #[inline]
    pub fn corners(
        &self,
        cell: &CellRecord,
        face: &FaceRecord,
    ) -> impl ExactSizeIterator<Item = DVec3> + Clone + use<'_> {
        let vertices = &self.vertices[cell.first_vertex..];
        self.corners[face.corners.clone()].iter().map(move |&corner| vertices[corner as usize])
    }
}
