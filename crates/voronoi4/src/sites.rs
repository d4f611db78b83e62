use std::fmt::Debug;
use std::hash::Hash;

use four_math::Slice;
use four_math::glam::DVec4;

use crate::tree::Tree;
use crate::{Error, Region, WholeCell};

/// A set of 4D sites: a [`Foam`](crate::Foam) or [`Points`](crate::Points).
pub trait Sites {
    /// What names a site.
    type Id: Copy + Debug + Eq + Hash;

    /// The site nearest to `point`, or `None` if there are no sites or the input is out of range.
    fn nearest(&self, point: DVec4) -> Option<Nearest<Self::Id>>;

    /// Where a site lies, or `None` if there is no such site within range.
    fn position(&self, site: Self::Id) -> Option<DVec4>;

    /// A site's whole 4D cell, cut off at `half` each way from the site. It is the intersection of the
    /// half-spaces nearer to this site than to each other one. Features under 10⁻⁷ of its size merge.
    ///
    /// ```
    /// # use voronoi4::{Foam, Sites, lattice4::{Cell, Lattice}};
    /// let permutohedron = Foam::new(Lattice::A4Star, 0).whole_cell(Cell::ZERO, 2.0)?.polytope;
    /// assert_eq!((permutohedron.vertices().len(), permutohedron.cells().len()), (120, 30));
    /// # Ok::<(), voronoi4::Error>(())
    /// ```
    ///
    /// # Errors
    /// If there is no such site, `half` is out of range, or the cell is thinner than 10⁻⁷ of its length.
    fn whole_cell(&self, site: Self::Id, half: f64) -> Result<WholeCell<Self::Id>, Error> {
        crate::whole_cell::whole_cell(self, site, half)
    }

    /// Visits the sites within `radius` of a point.
    #[doc(hidden)]
    fn within(&self, point: DVec4, radius: f64, visit: &mut dyn FnMut(Self::Id));

    /// Lists in slice coordinates every site that owns a point within `limit` of the slice's origin, and
    /// perhaps others. It may list none if they are many, or the input is out of range.
    #[doc(hidden)]
    fn around(&self, slice: &Slice, limit: f64, sites: &mut Vec<(Self::Id, DVec4)>);

    /// An index that holds every site whose cell meets `region`, and the slice in that index's
    /// coordinates. The [`Slicer`](crate::Slicer) calls this, and lends `scratch` to build one in.
    ///
    /// # Errors
    /// If the region holds too many sites or lies out of range.
    #[doc(hidden)]
    fn index<'a>(
        &'a self,
        slice: &Slice,
        region: &Region,
        scratch: &'a mut SiteIndex<Self::Id>,
    ) -> Result<(&'a SiteIndex<Self::Id>, Slice), Error>;
}

/// The site nearest to a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Nearest<Id> {
    /// Which site.
    pub site: Id,
    /// Its 4D distance from the point.
    pub distance: f64,
}

/// Sites arranged for searching.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct SiteIndex<Id> {
    pub(crate) tree: Tree,
    /// By rank.
    pub(crate) ids: Vec<Id>,
}

impl<Id> SiteIndex<Id> {
    pub(crate) fn new() -> Self {
        Self { tree: Tree::default(), ids: Vec::new() }
    }

    pub(crate) fn clear(&mut self) {
        self.tree.clear();
        self.ids.clear();
    }

    pub(crate) fn push(&mut self, id: Id, position: DVec4) {
        self.tree.push(position);
        self.ids.push(id);
    }
}
