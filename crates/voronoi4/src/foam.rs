use std::sync::LazyLock;

use four_math::Slice;
use four_math::glam::{DVec3, DVec4};
use lattice4::{Cell, CellHash, Lattice, Row};

use crate::whole_cell::whole_cell;
use crate::{Error, Nearest, Region, SiteIndex, Sites, WholeCell};

/// Beyond this, an `f64` no longer tells one cell from the next.
const MAX_FROM_ANCHOR: f64 = 1e15;

/// An endless foam: one site for each point of a lattice, moved at random by the jitter.
///
/// World coordinates count from the lattice point of the foam's *anchor*. Keep the anchor near you
/// with [`follow`](Self::follow), and the foam is as precise 10¹⁸ cells out as at the origin.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Foam {
    lattice: Lattice,
    seed: u64,
    jitter: f64,
    anchor: Cell,
}

impl Foam {
    /// The most sites that one slice may need: those of a cube about 200 cells across.
    pub const LIMIT: u64 = 40_000_000;

    /// The perfect lattice, anchored at cell zero.
    #[must_use]
    pub fn new(lattice: Lattice, seed: u64) -> Self {
        Self { lattice, seed, jitter: 0.0, anchor: Cell::ZERO }
    }

    /// Moves each site by `jitter · (u − ½)` in each lattice coordinate, with `u` uniform in [0, 1).
    /// Queries fail unless the jitter is from 0 to 1.
    #[must_use]
    pub fn with_jitter(self, jitter: f64) -> Self {
        Self { jitter, ..self }
    }

    /// The same foam, with this cell's lattice point at the world's origin.
    #[must_use]
    pub fn with_anchor(self, anchor: Cell) -> Self {
        Self { anchor, ..self }
    }

    /// Moves the anchor to the lattice point nearest to `point`, and gives `point` anew from there.
    #[must_use = "the old coordinates no longer hold"]
    pub fn follow(&mut self, point: DVec4) -> DVec4 {
        let step = self.lattice.nearest(point);
        self.anchor = self.anchor.wrapping_add(step);
        point - self.lattice.point(step)
    }

    /// The lattice.
    #[must_use]
    pub fn lattice(&self) -> Lattice {
        self.lattice
    }

    /// The jitter.
    #[must_use]
    pub fn jitter(&self) -> f64 {
        self.jitter
    }

    /// The cell whose lattice point is the world's origin.
    #[must_use]
    pub fn anchor(&self) -> Cell {
        self.anchor
    }

    /// A cell's random numbers. The jitter takes numbers 0 and 1; the rest are yours.
    #[must_use]
    #[inline]
    pub fn hash(&self, cell: Cell) -> CellHash {
        CellHash::new(self.seed, cell)
    }

    /// Where a cell's site lies.
    #[must_use]
    pub fn position(&self, cell: Cell) -> DVec4 {
        *self.lattice.basis() * self.coordinates(cell.wrapping_sub(self.anchor)).1
    }

    /// The cell that is `step` from the anchor, and its site in lattice coordinates.
    #[inline]
    fn coordinates(&self, step: Cell) -> (Cell, DVec4) {
        let cell = self.anchor.wrapping_add(step);
        (cell, step.as_dvec4() + (self.hash(cell).unit4() - 0.5) * self.jitter)
    }

    /// The farthest that a site can lie from its lattice point, with room for rounding.
    fn shake(&self) -> f64 {
        /// Per lattice, the longest half-diagonal of the basis's box.
        static LONGEST: LazyLock<[f64; 3]> = LazyLock::new(|| {
            let corner =
                |signs: u32| DVec4::from_array([0, 1, 2, 3].map(|i| f64::from(signs >> i & 1) - 0.5));
            Lattice::ALL.map(|lattice| {
                (0..8).map(|signs| (*lattice.basis() * corner(signs)).length()).fold(0.0, f64::max)
            })
        });
        LONGEST[self.lattice as usize] * self.jitter + 1e-6
    }

    /// This foam anchored beside `point`, and the point from there.
    fn anchored_near(&self, point: DVec4) -> Result<(Self, DVec4), Error> {
        if !(0.0..=1.0).contains(&self.jitter) {
            return Err(Error::BadJitter(self.jitter));
        }
        if !point.abs().cmple(DVec4::splat(MAX_FROM_ANCHOR)).all() {
            return Err(Error::SliceOutOfRange);
        }
        let mut near = *self;
        let point = near.follow(point);
        Ok((near, point))
    }
}

/// Narrows a row to the steps `k` with `value + k · slope ≤ limit`.
#[inline]
fn narrow(steps: &mut (f64, f64), value: f64, slope: f64, limit: f64) {
    if slope > 0.0 {
        steps.1 = steps.1.min((limit - value) / slope);
    } else if slope < 0.0 {
        steps.0 = steps.0.max((limit - value) / slope);
    } else if value > limit {
        steps.0 = f64::INFINITY;
    }
}

impl Sites for Foam {
    type Id = Cell;

    fn nearest(&self, point: DVec4) -> Option<Nearest<Cell>> {
        let (near, point) = self.anchored_near(point).ok()?;
        let mut best = Nearest { site: near.anchor, distance: near.position(near.anchor).distance(point) };
        self.lattice.rows_within(point, best.distance + self.shake(), |row| {
            for site in row.cells().map(|step| near.anchor.wrapping_add(step)) {
                let distance = near.position(site).distance(point);
                if distance < best.distance {
                    best = Nearest { site, distance };
                }
            }
        });
        Some(best)
    }

    fn position(&self, site: Cell) -> Option<DVec4> {
        Some(Self::position(self, site)).filter(|&position| self.anchored_near(position).is_ok())
    }

    fn whole_cell(&self, site: Cell, half: f64) -> Result<WholeCell<Cell>, Error> {
        let position = Sites::position(self, site).ok_or(Error::NoSuchSite)?;
        // From its own lattice point, the steps to its neighbours keep all their digits.
        Ok(WholeCell { position, ..whole_cell(&self.with_anchor(site), site, half)? })
    }

    fn within(&self, point: DVec4, radius: f64, visit: &mut dyn FnMut(Cell)) {
        let Ok((near, point)) = self.anchored_near(point) else { return };
        self.lattice.rows_within(point, radius + self.shake(), |row| {
            let cells = row.cells().map(|step| near.anchor.wrapping_add(step));
            cells.filter(|&cell| near.position(cell).distance(point) <= radius).for_each(&mut *visit);
        });
    }

    fn around(&self, slice: &Slice, limit: f64, sites: &mut Vec<(Cell, DVec4)>) {
        let Some((near, point)) = self.anchored_near(slice.origin()).ok().filter(|_| limit <= 0.8) else {
            return;
        };
        let (to_slice, origin, shake) =
            (slice.axes().transpose() * *self.lattice.basis(), slice.vector_to_local(point), self.shake());
        // A site owns a point of the ball only if it is nearer to that than the anchor's site is.
        let anchor = to_slice * near.coordinates(Cell::ZERO).1 - origin;
        let farthest = anchor.length_squared() + limit * (2.0 * anchor.truncate().length() + limit);
        let reach = farthest.sqrt().min(self.lattice.covering_radius() + shake) + 1e-6;
        self.lattice.rows_within(point, reach + limit + shake, |row| {
            sites.extend(row.cells().map(|step| {
                let (cell, coordinates) = near.coordinates(step);
                (cell, to_slice * coordinates - origin)
            }));
        });
    }

    fn index<'a>(
        &'a self,
        slice: &Slice,
        region: &Region,
        scratch: &'a mut SiteIndex<Cell>,
    ) -> Result<(&'a SiteIndex<Cell>, Slice), Error> {
        let (near, centre) = self.anchored_near(slice.to_world(region.centre()))?;
        let (shake, size) = (self.shake(), region.half_diagonal());
        // No point of the region is farther than `reach` from its site: any point is within the
        // covering radius of the lattice, and within `size` of the centre, which has the anchor's site.
        let to_anchor = near.position(near.anchor).distance(centre);
        let reach = (self.lattice.covering_radius() + shake).min(to_anchor + size + 1e-6);
        let loose = reach + shake;
        let count = 2.0 * loose * (region.max - region.min + 2.0 * loose).element_product();
        if count > Self::LIMIT as f64 {
            return Err(Error::TooManySites { count: count as u64, limit: Self::LIMIT });
        }
        // The lattice's rows are sought in the ball round the region.
        if 4.2 * (size + loose) * (size + loose) * (size + loose) > Self::LIMIT as f64 {
            return Err(Error::RegionTooLong);
        }

        let to_slice = slice.axes().transpose() * *self.lattice.basis();
        let anchor = region.centre().extend(0.0) - slice.vector_to_local(centre);
        let (min, max) = (region.min.extend(0.0), region.max.extend(0.0));
        scratch.clear();
        self.lattice.rows_within(centre, size + loose, |Row { base, steps }| {
            let (start, along) = (anchor + to_slice * base.as_dvec4(), to_slice.x_axis);
            let mut span = (*steps.start() as f64, *steps.end() as f64);
            for axis in [3, 2, 1, 0] {
                narrow(&mut span, start[axis], along[axis], max[axis] + loose);
                narrow(&mut span, -start[axis], -along[axis], loose - min[axis]);
                if span.0 > span.1 {
                    return;
                }
            }
            for &(normal, offset) in region.slants() {
                narrow(&mut span, normal.dot(start.truncate()), normal.dot(along.truncate()), offset + loose);
            }
            for step in (Row { base, steps: Row::whole_between(span.0, span.1) }).cells() {
                let (cell, coordinates) = near.coordinates(step);
                let site = anchor + to_slice * coordinates;
                let outside = |&(normal, offset): &(DVec3, f64)| normal.dot(site.truncate()) - offset;
                let gap = region.slants().iter().map(outside).fold(0.0, f64::max);
                let gap_squared =
                    site.distance_squared(site.clamp(min, max)).max(gap * gap + site.w * site.w);
                if gap_squared <= reach * reach {
                    scratch.push(cell, site);
                }
            }
        });
        scratch.tree.build();
        Ok((scratch, Slice::at_w(0.0)))
    }
}
