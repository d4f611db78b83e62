//! The flat arrays behind a [`Section`](crate::Section).

use std::ops::Range;

use four_math::glam::DVec3;

#[derive(Clone, Debug)]
pub(crate) struct CellRecord {
    /// Its number in the tree.
    pub site: u32,
    /// A point of the cell. Its vertices count from here, which keeps a small cell precise.
    pub centre: DVec3,
    pub first_vertex: usize,
    pub first_corner: usize,
    pub faces: Range<usize>,
    /// Features smaller than this may be rounding.
    pub resolution: f64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct FaceRecord {
    /// Below [`WALLS`](crate::region::WALLS), a wall of the region. The rest count on from there: sites of
    /// the tree while the mesh is built, and the section's own sites after.
    pub beyond: u32,
    /// Its corners, from the cell's first.
    pub start: u32,
    pub end: u32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct EdgeRecord {
    pub cell: u32,
    /// From the cell's first vertex.
    pub ends: [u32; 2],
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
        let (vertices, corners) = (&self.vertices[cell.first_vertex..], &self.corners[cell.first_corner..]);
        corners[face.start as usize..face.end as usize].iter().map(move |&corner| vertices[corner as usize])
    }

    #[inline]
    pub fn ends(&self, edge: &EdgeRecord) -> [DVec3; 2] {
        let cell = &self.cells[edge.cell as usize];
        edge.ends.map(|end| cell.centre + self.vertices[cell.first_vertex + end as usize])
    }
}
