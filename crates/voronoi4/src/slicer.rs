use four_math::Slice;

use crate::clip::Scene;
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
        let section = Section { mesh: Mesh::default(), sites: Vec::new(), beyond: Vec::new() };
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
        let Section { mesh, sites, beyond } = &mut self.section;
        self.flood.run(&Scene::new(&index.tree, slice, &region), mesh)?;

        let id = |site: u32| index.ids[index.tree.sites[site as usize].rank as usize];
        sites.clear();
        sites.extend(mesh.cells.iter().map(|cell| id(cell.site)));
        beyond.clear();
        beyond.extend(mesh.faces.iter().map(|face| {
            let site = face.beyond?;
            self.flood.cell_of(site).or_else(|| {
                sites.push(id(site));
                Some(sites.len() as u32 - 1)
            })
        }));
        Ok(&self.section)
    }
}
