//! The flat arrays behind a [`Section`](crate::Section).

use std::ops::Range;

use four_math::area_vector;
use four_math::glam::DVec3;

use crate::clip::Beyond;
use crate::polygon::{nearest_on_segment, sides};
use crate::{Error, Region};

#[derive(Clone, Debug)]
pub(crate) struct CellRecord {
    /// Its number in the tree.
    pub site: u32,
    /// Its vertices count from here. A clipped cell has its own, round a point inside it, which keeps a small
    /// cell precise. Wrapped cells share theirs, and count from zero.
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

    /// Finishes a cell whose faces are in, with those of its edges that come within the region's ball.
    #[inline]
    pub fn add_cell(&mut self, cell: CellRecord, edges: &[EdgeRecord], region: &Region) {
        let wanted = |edge: &&EdgeRecord| {
            let [a, b] = edge.ends.map(|end| cell.centre + self.vertices[cell.first_vertex + end as usize]);
            region.is_near(a) || region.is_near(nearest_on_segment(a, b))
        };
        match region.radius {
            Some(_) => self.edges.extend(edges.iter().filter(wanted)),
            None => self.edges.extend_from_slice(edges),
        }
        self.cells.push(cell);
    }

    /// The face of a cell toward a site.
    pub fn face_toward(&self, cell: u32, site: u32) -> Option<usize> {
        self.cells[cell as usize]
            .faces
            .clone()
            .find(|&face| self.faces[face].beyond == Beyond::Site(site).key())
    }

    /// Removes a cell's face with a site that does not see it, provided that it is no wider than rounding.
    pub fn drop_sliver(&mut self, number: Option<u32>, site: u32) -> Result<(), Error> {
        let number = number.ok_or(Error::Inconsistent)?;
        let (cell, index) =
            (&self.cells[number as usize], self.face_toward(number, site).ok_or(Error::Inconsistent)?);
        let corners = self.corners(cell, &self.faces[index]);
        let perimeter: f64 = sides(corners.clone()).map(|(a, b)| a.distance(b)).sum();
        if area_vector(corners).length() > perimeter * cell.resolution {
            return Err(Error::Inconsistent);
        }
        let last = cell.faces.end - 1;
        self.faces.swap(index, last);
        self.cells[number as usize].faces.end = last;
        Ok(())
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
