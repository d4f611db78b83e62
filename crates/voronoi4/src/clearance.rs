use four_math::Slice;
use four_math::glam::DVec3;

use crate::nearby::Tie;
use crate::polygon::nearest_on_segment;
use crate::{Error, Region, Sites, Slicer};

/// The nearest point of something, seen from the slice's origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact<Id> {
    /// The point, in slice coordinates.
    pub point: DVec3,
    /// How far away it is, within the slice.
    pub distance: f64,
    /// The solid cell, or one of the cells round the edge.
    pub site: Id,
}

/// What lies within a limit of the slice's origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clearance<Id> {
    /// The nearest edge.
    pub edge: Option<Contact<Id>>,
    /// The nearest solid cell. Inside one, its distance is 0.
    pub solid: Option<Contact<Id>>,
}

impl<Id: Copy + PartialEq> Slicer<Id> {
    /// The nearest edge and the nearest solid cell within `limit` of the slice's origin, measured in
    /// the slice. Every cell that near counts, also one that meets yours only at a corner or not at all.
    /// A smaller limit is quicker.
    ///
    /// ```
    /// # use {four_math::{Frame, Slice, glam::DVec4}, lattice4::{Cell, Lattice}, voronoi4::{Foam, Slicer}};
    /// let (cubes, middle) = (Foam::new(Lattice::Z4, 0), Slice::at_w(0.0));
    /// let clear = Slicer::new().clearance(&cubes, &middle, 1.0, |cell| cell == Cell::new(1, 1, 1, 0))?;
    /// assert!((clear.edge.unwrap().distance - 0.5f64.sqrt()).abs() < 1e-12);
    /// assert!((clear.solid.unwrap().distance - 0.75f64.sqrt()).abs() < 1e-12);
    /// # Ok::<(), voronoi4::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`slice`](Self::slice) with a ball of that radius.
    pub fn clearance(
        &mut self,
        sites: &impl Sites<Id = Id>,
        slice: &Slice,
        limit: f64,
        is_solid: impl Fn(Id) -> bool,
    ) -> Result<Clearance<Id>, Error> {
        self.around.clear();
        if (1e-50..=1e50).contains(&limit) {
            sites.around(slice, limit, &mut self.around);
        }
        if let Ok(clearance) = self.directly(limit, &is_solid) {
            return Ok(clearance);
        }
        let section = self.slice(sites, slice, Region::ball(limit))?;
        let offer = |best: &mut Option<Contact<Id>>, point: DVec3, site: Id| {
            let distance = point.length();
            if distance <= limit && best.is_none_or(|best| distance < best.distance) {
                *best = Some(Contact { point, distance, site });
            }
        };
        let mut clearance = Clearance { edge: None, solid: None };
        for edge in section.edges() {
            offer(
                &mut clearance.edge,
                nearest_on_segment(edge.ends[0], edge.ends[1]),
                section.sites[edge.cell].0,
            );
        }
        for cell in section.cells().filter(|cell| is_solid(cell.site())) {
            if section.cell_at(DVec3::ZERO).is_some_and(|own| own.index() == cell.index()) {
                offer(&mut clearance.solid, DVec3::ZERO, cell.site());
            }
            for face in cell.faces().filter(|face| face.neighbour().is_some()) {
                offer(&mut clearance.solid, face.nearest_point(), cell.site());
            }
        }
        Ok(clearance)
    }

    fn directly(&mut self, limit: f64, is_solid: impl Fn(Id) -> bool) -> Result<Clearance<Id>, Tie> {
        let contact = |point: DVec3, site| Contact { point, distance: point.length(), site };
        self.nearby.set(&self.around, limit)?;
        let mut solid = None::<Contact<Id>>;
        for (index, rival) in self.nearby.rivals.iter().enumerate().filter(|(_, rival)| is_solid(rival.site))
        {
            let nearer = self.nearby.cell(index, solid.map_or(limit, |solid| solid.distance))?;
            solid = nearer.map(|point| contact(point, rival.site)).or(solid);
        }
        Ok(Clearance { edge: self.nearby.edge(limit)?.map(|(point, site)| contact(point, site)), solid })
    }
}
