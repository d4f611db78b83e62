use four_math::Slice;
use four_math::glam::DVec4;

use crate::clip::{Beyond, Scene};
use crate::mesh::Mesh;
use crate::nearby::Nearby;
use crate::parts::Parts;
use crate::{Error, Region, Section, SiteIndex, Sites, threads};

/// Cuts slices. Keep one and use it again: it keeps its large buffers.
#[derive(Debug)]
pub struct Slicer<Id> {
    scratch: SiteIndex<Id>,
    parts: Parts,
    pub(crate) around: Vec<(Id, DVec4)>,
    pub(crate) nearby: Nearby<Id>,
    section: Section<Id>,
}

impl<Id> Default for Slicer<Id> {
    fn default() -> Self {
        let section = Section {
            meshes: Vec::new(),
            starts: Vec::new(),
            homes: Vec::new(),
            sites: Vec::new(),
            slice: Slice::at_w(0.0),
            region: Region::cube(1.0),
        };
        Self {
            scratch: SiteIndex::new(),
            parts: Parts::default(),
            around: Vec::new(),
            nearby: Nearby::default(),
            section,
        }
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
        let Section { meshes, starts, homes, sites, .. } = &mut self.section;
        // The floods get their memory back.
        self.parts.floods().iter_mut().zip(meshes.drain(..)).for_each(|(flood, mesh)| flood.mesh = mesh);
        self.parts.run(&Scene::new(&index.tree, slice, &region))?;
        meshes.extend(self.parts.floods().iter_mut().map(|flood| std::mem::take(&mut flood.mesh)));

        let entry = |site: u32| {
            let site = index.tree.sites[site as usize];
            (index.ids[site.rank as usize], site.position)
        };
        sites.clear();
        homes.clear();
        starts.clear();
        starts.push((0, 0));
        for (mesh, number) in meshes.iter().zip(0..) {
            sites.extend(mesh.cells.iter().map(|cell| entry(cell.site)));
            homes.resize(sites.len(), number);
            starts.push((sites.len(), starts[number as usize].1 + mesh.edges.len()));
        }
        // From the tree's numbers to the section's. A site outside the ball gets a place after the cells.
        let renumber = |mesh: &mut Mesh, outside: &mut dyn FnMut(u32) -> u32| {
            for face in &mut mesh.faces {
                if let Beyond::Site(site) = Beyond::from_key(face.beyond) {
                    let place = self.parts.cell_of(site).map(|(number, cell)| starts[number].0 as u32 + cell);
                    face.beyond = Beyond::Site(place.unwrap_or_else(|| outside(site))).key();
                }
            }
        };
        if region.radius.is_none() {
            // In a box every neighbour has a cell, but for those of faces that were dropped.
            threads::try_each(meshes, |mesh| {
                renumber(mesh, &mut |_| 0);
                Ok(())
            })?;
        } else {
            for mesh in meshes {
                renumber(mesh, &mut |site| {
                    sites.push(entry(site));
                    sites.len() as u32 - 1
                });
            }
        }
        Ok(&self.section)
    }
}
