use std::collections::HashMap;

use four_math::glam::{DVec3, DVec4};
use four_math::{Slice, Solid, area_vector};

use crate::Region;
use crate::clip::Beyond;
use crate::mesh::{CellRecord, FaceRecord, Mesh};
use crate::polygon::{mean, nearest_on_polygon};

/// The cells of a slice within a region. All positions are in slice coordinates.
#[derive(Clone, Debug)]
pub struct Section<Id> {
    pub(crate) meshes: Vec<Mesh>,
    /// The number of each mesh's first cell and first edge, and then the totals.
    pub(crate) starts: Vec<(usize, usize)>,
    /// Per cell, its mesh.
    pub(crate) homes: Vec<u32>,
    /// Per cell, its site and where that is in `slice`'s world; then the neighbours outside the region's ball.
    pub(crate) sites: Vec<(Id, DVec4)>,
    pub(crate) slice: Slice,
    pub(crate) region: Region,
}

/// One convex cell of a [`Section`].
#[derive(Clone, Copy, Debug)]
pub struct SliceCell<'a, Id> {
    section: &'a Section<Id>,
    mesh: &'a Mesh,
    record: &'a CellRecord,
    index: usize,
}

/// One convex face of a [`SliceCell`].
#[derive(Clone, Copy, Debug)]
pub struct Face<'a, Id> {
    cell: SliceCell<'a, Id>,
    index: usize,
}

/// A line where three or more cells meet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edge {
    /// Its two ends.
    pub ends: [DVec3; 2],
    /// The [index](SliceCell::index) of one of the cells round it.
    pub cell: usize,
}

impl<Id: Copy + PartialEq> Section<Id> {
    /// Every cell that has volume in the region.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = SliceCell<'_, Id>> + Clone {
        (0..self.homes.len()).map(|index| self.numbered(index))
    }

    #[inline]
    fn numbered(&self, index: usize) -> SliceCell<'_, Id> {
        let (home, mesh) = (self.homes[index] as usize, &self.meshes[self.homes[index] as usize]);
        SliceCell { section: self, mesh, record: &mesh.cells[index - self.starts[home].0], index }
    }

    /// The cell with this [index](SliceCell::index).
    #[must_use]
    pub fn cell(&self, index: usize) -> Option<SliceCell<'_, Id>> {
        (index < self.homes.len()).then(|| self.numbered(index))
    }

    /// A site's cell, if it has one here. This looks through all the cells.
    #[must_use]
    pub fn cell_of(&self, site: Id) -> Option<SliceCell<'_, Id>> {
        self.cells().find(|cell| cell.site() == site)
    }

    /// The cell that holds a point, if one does. This looks through all the cells.
    #[must_use]
    pub fn cell_at(&self, point: DVec3) -> Option<SliceCell<'_, Id>> {
        self.cells().find(|cell| {
            let under = |(normal, offset): (DVec3, f64)| normal.dot(point) - offset <= cell.record.resolution;
            cell.faces().all(|face| under(face.plane()))
        })
    }

    /// Every edge, once. Lines in the region's own boundary are not edges.
    pub fn edges(&self) -> impl ExactSizeIterator<Item = Edge> + Clone {
        (0..self.starts.last().map_or(0, |totals| totals.1)).map(|index| {
            let home = self.starts.partition_point(|start| start.1 <= index) - 1;
            let (mesh, (first_cell, first_edge)) = (&self.meshes[home], self.starts[home]);
            let edge = &mesh.edges[index - first_edge];
            Edge { ends: mesh.ends(edge), cell: first_cell + edge.cell as usize }
        })
    }
}

impl<'a, Id: Copy + PartialEq> SliceCell<'a, Id> {
    /// Its place among the section's cells.
    #[must_use]
    pub fn index(&self) -> usize {
        self.index
    }

    /// The site that owns it.
    #[must_use]
    pub fn site(&self) -> Id {
        self.section.sites[self.index].0
    }

    /// The site's foot in the slice, which need not be in the cell, and its height ana of the slice.
    #[must_use]
    pub fn site_position(&self) -> DVec4 {
        self.section.slice.to_local(self.section.sites[self.index].1)
    }

    /// Its faces, those on the region's boundary included.
    pub fn faces(&self) -> impl ExactSizeIterator<Item = Face<'a, Id>> + Clone + use<'a, Id> {
        let cell = *self;
        self.record.faces.clone().map(move |index| Face { cell, index })
    }

    /// The sites that it shares a face with. Those outside a region's ball have no cell in the section:
    /// [`Face::neighbour_cell`] gives only those that do.
    pub fn neighbours(&self) -> impl Iterator<Item = Id> + use<'a, Id> {
        self.faces().filter_map(|face| face.neighbour())
    }

    /// Whether the region cuts none of it off.
    #[must_use]
    pub fn is_whole(&self) -> bool {
        self.faces().all(|face| face.neighbour().is_some())
    }

    /// The cell as a closed mesh, for [`Solid::write_obj`].
    #[must_use]
    pub fn to_solid(&self) -> Solid {
        let (mut solid, mut numbers) = (Solid::default(), HashMap::new());
        for face in self.faces() {
            let mut number = |corner: DVec3| {
                *numbers.entry((corner + 0.0).to_array().map(f64::to_bits)).or_insert_with(|| {
                    solid.vertices.push(self.record.centre + corner);
                    solid.vertices.len() - 1
                })
            };
            let corners = face.local_corners().map(&mut number).collect();
            solid.faces.push(corners);
        }
        solid
    }

    /// A point inside it: the mean of its faces' corners.
    #[must_use]
    pub fn middle(&self) -> DVec3 {
        self.record.centre + mean(self.faces().flat_map(|face| face.local_corners()))
    }

    /// Its volume within the region.
    #[must_use]
    pub fn volume(&self) -> f64 {
        let apex = self.faces().next().and_then(|face| face.local_corners().next()).unwrap_or_default();
        let cone = |face: Face<Id>| {
            area_vector(face.local_corners()).dot(face.local_corners().next().unwrap_or_default() - apex)
        };
        (self.faces().skip(1).map(cone).sum::<f64>() / 3.0).max(0.0)
    }
}

impl<'a, Id: Copy + PartialEq> Face<'a, Id> {
    fn record(&self) -> &'a FaceRecord {
        &self.cell.mesh.faces[self.index]
    }

    #[inline]
    fn local_corners(&self) -> impl ExactSizeIterator<Item = DVec3> + Clone + use<'a, Id> {
        self.cell.mesh.corners(self.cell.record, self.record())
    }

    fn place_beyond(&self) -> Option<usize> {
        if let Beyond::Site(place) = Beyond::from_key(self.record().beyond) {
            Some(place as usize)
        } else {
            None
        }
    }

    /// The site on the other side, or `None` on the region's boundary.
    #[must_use]
    pub fn neighbour(&self) -> Option<Id> {
        Some(self.cell.section.sites[self.place_beyond()?].0)
    }

    /// The cell on the other side, if that is in the section.
    #[must_use]
    pub fn neighbour_cell(&self) -> Option<SliceCell<'a, Id>> {
        self.cell.section.cell(self.place_beyond()?)
    }

    /// The outward unit normal `n` and the offset `d` of the plane `n · x = d`.
    #[must_use]
    pub fn plane(&self) -> (DVec3, f64) {
        let Section { sites, slice, region, .. } = self.cell.section;
        let Some(place) = self.place_beyond() else { return region.walls()[self.record().beyond as usize] };
        let step = sites[place].1 - sites[self.cell.index].1;
        // The least step between two sites would underflow when squared.
        let scale = if step.abs().max_element() < 1e-100 { 1e245 } else { 1e60 };
        let normal = slice.vector_to_local(step * scale).truncate().normalize_or_zero();
        (normal, normal.dot(self.corners().next().unwrap_or_default()))
    }

    /// Its corners, counter-clockwise from outside.
    pub fn corners(&self) -> impl ExactSizeIterator<Item = DVec3> + Clone + use<'a, Id> {
        let centre = self.cell.record.centre;
        self.local_corners().map(move |corner| centre + corner)
    }

    /// The mean of its corners.
    #[must_use]
    pub fn middle(&self) -> DVec3 {
        mean(self.corners())
    }

    /// Its area.
    #[must_use]
    pub fn area(&self) -> f64 {
        area_vector(self.local_corners()).length()
    }

    /// Its point nearest to the slice's origin.
    pub(crate) fn nearest_point(&self) -> DVec3 {
        nearest_on_polygon(self.corners(), self.plane().0)
    }
}
