use four_math::Slice;
use four_math::glam::DVec4;
use lattice4::{Cell, CellHash};
use rustc_hash::FxHashSet;

use crate::{Error, Nearest, Region, SiteIndex, Sites};

/// Your own 4D points as sites, each named by its place in the list.
///
/// Building takes O(n log n) time. After that, the cost of a slice follows the cells in it.
///
/// ```
/// # use {four_math::Slice, voronoi4::{Points, Region, Slicer}};
/// // The second point is 1 off the slice, so its cell starts at x = 1, not at x = 0.5.
/// let points = Points::new([[0.0, 0.0, 0.0, 0.0], [1.0, 0.0, 0.0, 1.0]])?;
/// let mut slicer = Slicer::new();
/// let section = slicer.slice(&points, &Slice::at_w(0.0), Region::cube(2.0))?;
/// assert!((section.cell_of(1).unwrap().volume() - 16.0).abs() < 1e-12);
/// # Ok::<(), voronoi4::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Points {
    index: SiteIndex<usize>,
    /// Each point's place in the tree.
    places: Vec<u32>,
}

impl Points {
    /// The most points that are taken.
    pub const LIMIT: usize = 100_000_000;

    /// Indexes the points.
    ///
    /// # Errors
    /// If a point is out of range or is repeated, or there are more than [`LIMIT`](Self::LIMIT).
    pub fn new(points: impl IntoIterator<Item: Into<DVec4>>) -> Result<Self, Error> {
        let points = points.into_iter();
        let too_many = |count: usize| Error::TooManySites { count: count as u64, limit: Self::LIMIT as u64 };
        let expected = points.size_hint().0;
        if expected > Self::LIMIT {
            return Err(too_many(expected));
        }
        let mut sites = SiteIndex::new();
        let mut seen = FxHashSet::with_capacity_and_hasher(expected, Default::default());
        sites.tree.sites.reserve(expected);
        for (index, point) in points.map(Into::into).enumerate() {
            if index >= Self::LIMIT {
                return Err(too_many(index + 1));
            }
            if !crate::in_range(point) {
                return Err(Error::PointOutOfRange { index });
            }
            // Adding zero makes −0 and +0 one key. Only when a hash comes twice are the points compared.
            let hash =
                CellHash::new(0, Cell::from_array((point + 0.0).to_array().map(|x| x.to_bits() as i64)));
            if !seen.insert(hash)
                && let Some(first) = sites.tree.sites.iter().position(|site| site.position == point)
            {
                return Err(Error::RepeatedPoint { first, second: index });
            }
            sites.push(index, point);
        }
        sites.tree.build();
        let mut places = vec![0; sites.ids.len()];
        sites.tree.sites.iter().zip(0..).for_each(|(site, place)| places[site.rank as usize] = place);
        Ok(Self { index: sites, places })
    }
}

impl Sites for Points {
    type Id = usize;

    fn nearest(&self, point: DVec4) -> Option<Nearest<usize>> {
        let found =
            crate::in_range(point).then(|| self.index.tree.nearest(point, f64::INFINITY, |_| true))??;
        Some(Nearest { site: found.rank as usize, distance: found.distance_squared.sqrt() })
    }

    fn position(&self, site: usize) -> Option<DVec4> {
        Some(self.index.tree.sites[*self.places.get(site)? as usize].position)
    }

    fn within(&self, point: DVec4, radius: f64, visit: &mut dyn FnMut(usize)) {
        // A crowd at one distance is left to be found from the vertices.
        let (tree, mut found) = (&self.index.tree, Vec::new());
        if tree.within(point, radius, 1000, |_| true, &mut found).is_some() {
            found.into_iter().for_each(|site| visit(tree.sites[site as usize].rank as usize));
        }
    }

    fn around(&self, slice: &Slice, limit: f64, sites: &mut Vec<(usize, DVec4)>) {
        let (Some(own), tree, mut found) = (self.nearest(slice.origin()), &self.index.tree, Vec::new())
        else {
            return;
        };
        if tree
            .within(slice.origin(), (own.distance + 2.0 * limit) * (1.0 + 1e-9), 256, |_| true, &mut found)
            .is_some()
        {
            let entries = found.into_iter().map(|index| tree.sites[index as usize]);
            sites.extend(entries.map(|site| (site.rank as usize, slice.to_local(site.position))));
        }
    }

    fn index<'a>(
        &'a self,
        slice: &Slice,
        _: &Region,
        _: &'a mut SiteIndex<usize>,
    ) -> Result<(&'a SiteIndex<usize>, Slice), Error> {
        Ok((&self.index, *slice))
    }
}
