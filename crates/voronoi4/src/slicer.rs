use four_math::Slice;

use crate::clip::{Beyond, Scene};
use crate::flood::Flood;
use crate::mesh::Mesh;
use crate::{Error, Region, Section, SiteIndex, Sites};

/// Cuts slices. Keep one and use it again: once warm, only exact arithmetic allocates.
#[derive(Debug)]
pub struct Slicer<Id> {
    scratch: SiteIndex<Id>,
    flood: Flood,
    section: Section<Id>,
}

impl<Id> Default for Slicer<Id> {
    fn default() -> Self {
        let section = Section {
            mesh: Mesh::default(),
            sites: Vec::new(),
            slice: Slice::at_w(0.0),
            region: Region::cube(1.0),
        };
        Self { scratch: SiteIndex::new(), flood: Flood::default(), section }
    }
}

impl<Id: Copy> Slicer<Id> {
    /// A slicer with no memory taken yet.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// The cells of `sites` that `slice` passes through within `region`.
    ///
    /// # Errors
    /// If the slice or the region is out of range, or a foam's jitter is, or the region holds more of
    /// a foam than [`Foam::LIMIT`](crate::Foam::LIMIT).
    pub fn slice(
        &mut self,
        sites: &impl Sites<Id = Id>,
        slice: &Slice,
        region: Region,
    ) -> Result<&Section<Id>, Error> {
        region.check()?;
        if !(crate::in_range(slice.origin()) && slice.axes().is_finite()) {
            return Err(Error::SliceOutOfRange);
        }
        let (index, slice) = sites.index(slice, &region, &mut self.scratch)?;
        (self.section.slice, self.section.region) = (slice, region);
        let Section { mesh, sites, .. } = &mut self.section;
        self.flood.run(&Scene::new(&index.tree, slice, &region), mesh)?;

        let entry = |site: u32| {
            let site = index.tree.sites[site as usize];
            (index.ids[site.rank as usize], site.position)
        };
        sites.clear();
        sites.extend(mesh.cells.iter().map(|cell| entry(cell.site)));
        for face in &mut mesh.faces {
            if let Beyond::Site(site) = Beyond::from_key(face.beyond) {
                let place = self.flood.cell_of(site).unwrap_or_else(|| {
                    sites.push(entry(site));
                    sites.len() as u32 - 1
                });
                face.beyond = Beyond::Site(place).key();
            }
        }
        Ok(&self.section)
    }
}
