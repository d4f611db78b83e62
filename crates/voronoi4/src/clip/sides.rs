//! The one policy for which side of a wall a vertex is on.
//!
//! Heights are 4D distances to the wall. Within `on` of it, rounding cannot tell, and the vertex is
//! taken to be on the wall. Beyond `sure`, which is 64 times that, its side is certain. The gap
//! between the two keeps the polyhedron convex in spite of rounding, so a height in the gap sends the
//! cell to exact arithmetic, where "on" means exactly on.

use four_math::glam::{DVec3, DVec4};

use super::exact::{Exact, ExactPlane};
use super::polyhedron::{Polyhedron, Unsure};
use crate::region::WALLS;

/// 128 units in the last place.
const ROUNDING: f64 = 128.0 * f64::EPSILON;
const GAP: f64 = 64.0;
/// Sites nearer than this share of the cell's size make features too small for the tolerances.
const CROWDED: f64 = 1e-6;
/// A wall that meets the slice at a smaller angle than this magnifies rounding too much.
const GLANCING: f64 = 1e-3;

/// What lies beyond a plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Beyond {
    /// The cell of this site.
    Site(u32),
    /// The outside of this wall of the region.
    Wall(u32),
    /// More of the region: the plane only bounds the box that the cell was sought in.
    Unknown,
}

impl Beyond {
    /// One number for a wall or a site: the walls come first.
    #[inline]
    pub fn key(self) -> u32 {
        match self {
            Self::Site(site) => site + WALLS as u32,
            Self::Wall(wall) => wall,
            Self::Unknown => u32::MAX,
        }
    }

    #[inline]
    pub fn from_key(key: u32) -> Self {
        key.checked_sub(WALLS as u32).map_or(Self::Wall(key), Self::Site)
    }
}

/// `normal · y ≤ offset`, in the cell's coordinates.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plane {
    /// For a bisector, the step to the other site, or its direction if the step is tiny.
    pub normal: DVec4,
    pub offset: f64,
    pub beyond: Beyond,
}

impl Plane {
    #[inline(always)]
    pub fn is_glancing(&self) -> bool {
        self.normal.truncate().length_squared() < (GLANCING * self.normal.w) * (GLANCING * self.normal.w)
    }
}

/// A cell being cut.
#[derive(Debug, Default)]
pub(crate) struct Shape {
    pub polyhedron: Polyhedron,
    pub planes: Vec<Plane>,
    pub exact: Option<Exact>,
    /// Some vertex was on some wall, so edges may have no length and faces no area.
    pub delicate: bool,
    pub is_empty: bool,
    pub sure: f64,
    on: f64,
    pub crowded: f64,
    levers: f64,
}

impl Shape {
    /// Sets the tolerances for a box of half-size `half`. Its centre is `lever` from the site and `offset`
    /// from the slice's origin, and the site has coordinates as large as `magnitude`.
    pub fn scale(&mut self, half: f64, lever: f64, offset: f64, magnitude: f64) {
        let size = half + lever;
        // The sites were rounded too, but that may not blur a cell that is small for its place.
        let of_sites = (8.0 * f64::EPSILON * magnitude).min(1e-11 * size);
        self.on = ROUNDING * (size + offset) + of_sites;
        self.sure = GAP * self.on;
        self.crowded = CROWDED * size;
        self.levers = lever + offset;
    }

    /// How far rounding may have moved a height at this vertex. An exact vertex is rounded only once, so
    /// it owes nothing to the size of the box.
    #[inline]
    pub fn doubt_at(&self, vertex: DVec3) -> f64 {
        if self.exact.is_some() { ROUNDING * (vertex.abs().max_element() + self.levers) } else { self.sure }
    }

    /// Cuts with `plane`, and says whether that made new vertices.
    #[inline]
    pub fn cut(&mut self, plane: Plane, exactly: impl FnOnce(&Exact) -> ExactPlane) -> Result<bool, Unsure> {
        let length = plane.normal.length();
        let sure = self.sure * length;
        if self.polyhedron.measure(plane.normal.truncate(), plane.offset) < -sure {
            return Ok(false);
        }
        let reached = |vertex: usize| {
            self.polyhedron.height(vertex) >= -self.doubt_at(self.polyhedron.position(vertex)) * length
        };
        let exact = match &self.exact {
            Some(_) if !(0..self.polyhedron.slots()).any(reached) => return Ok(false),
            arithmetic => arithmetic.as_ref().map(exactly),
        };
        let (mut inside, mut close) = (false, false);
        for &height in self.polyhedron.heights().iter() {
            inside |= height < -sure;
            close |= height.abs() <= sure;
        }
        if close {
            self.delicate = true;
            let (any_inside, any_outside) = self.settle(length, exact.as_ref())?;
            if !any_outside {
                return self.break_ties(plane, exact, any_inside).map(|()| false);
            }
            inside = any_inside;
        }
        if !inside {
            self.is_empty = true;
            return Ok(false);
        }
        if exact.is_none() && plane.is_glancing() {
            return Err(Unsure);
        }
        self.polyhedron.cut()?;
        self.planes.push(plane);
        if let (Some(arithmetic), Some(exact)) = (&mut self.exact, exact) {
            arithmetic.planes.push(exact);
            self.place_exactly();
        }
        Ok(true)
    }

    /// Moves the newest vertices to where their planes truly meet.
    pub fn place_exactly(&mut self) {
        let Some(exact) = &mut self.exact else { return };
        for index in 0..self.polyhedron.born.len() {
            let vertex = self.polyhedron.born[index] as usize;
            self.polyhedron.place(vertex, exact.place(vertex, self.polyhedron.planes(vertex)));
        }
    }

    /// Gives each doubtful height its right sign, and says whether any vertex is inside and any outside.
    fn settle(&mut self, length: f64, plane: Option<&ExactPlane>) -> Result<(bool, bool), Unsure> {
        let (mut inside, mut outside) = (false, false);
        for vertex in 0..self.polyhedron.slots() {
            let mut height = self.polyhedron.height(vertex);
            if height.abs() <= self.doubt_at(self.polyhedron.position(vertex)) * length {
                height = match (&self.exact, plane) {
                    (Some(exact), Some(plane)) => f64::from(exact.side(vertex, plane) as i8),
                    _ if height.abs() <= self.on * length => 0.0,
                    _ => return Err(Unsure),
                };
                self.polyhedron.heights()[vertex] = height;
            }
            inside |= height < 0.0;
            outside |= height > 0.0;
        }
        Ok((inside, outside))
    }

    /// Deals with a plane that touches the cell and cuts nothing off.
    fn break_ties(
        &mut self,
        plane: Plane,
        exact: Option<ExactPlane>,
        any_inside: bool,
    ) -> Result<(), Unsure> {
        if matches!(plane.beyond, Beyond::Wall(_)) {
            return Ok(());
        }
        if !any_inside {
            // The wall holds the whole cell: the slice lies on it, unless the cell is just too small to see.
            if exact.is_none() && !plane.is_glancing() {
                return Err(Unsure);
            }
            self.is_empty = plane.normal.w > 0.0;
            return Ok(());
        }
        // The plane may lie on a face that another site made, if it touches three points that differ.
        let mut touched =
            (0..self.polyhedron.slots()).filter(|&vertex| self.polyhedron.height(vertex) == 0.0);
        let first = touched.next().unwrap_or(0);
        let second = touched.find(|&vertex| !self.same_point(first, vertex)).unwrap_or(first);
        if touched.all(|vertex| self.same_point(first, vertex) || self.same_point(second, vertex)) {
            return Ok(());
        }
        for vertex in 0..self.polyhedron.slots() {
            if self.polyhedron.heights()[vertex] != 0.0 {
                continue;
            }
            for face in self.polyhedron.planes(vertex) {
                if !matches!(self.planes[face].beyond, Beyond::Site(_)) {
                    continue;
                }
                if let (Some(arithmetic), Some(exact)) = (&mut self.exact, &exact) {
                    if exact.supersedes(&arithmetic.planes[face]) {
                        (self.planes[face], arithmetic.planes[face]) = (plane, exact.clone());
                    }
                } else if self.planes[face].beyond != plane.beyond && self.supersedes(&plane, face)? {
                    self.planes[face] = plane;
                }
            }
        }
        Ok(())
    }

    /// [`ExactPlane::supersedes`], within the tolerances.
    #[inline]
    fn supersedes(&self, plane: &Plane, face: usize) -> Result<bool, Unsure> {
        let (step, old): (DVec4, DVec3) =
            (plane.normal - self.planes[face].normal, self.planes[face].normal.truncate());
        let (aside, size) = (step.truncate().cross(old).length_squared(), old.length_squared());
        if step.length_squared() < self.crowded * self.crowded {
            return Err(Unsure);
        }
        if aside > self.sure * self.sure * size {
            return Ok(false);
        }
        let lead = step.truncate().dot(old);
        Ok(if lead * lead > self.sure * self.sure * size { lead > 0.0 } else { step.w > 0.0 })
    }

    /// Whether two vertices stand at one point. A vertex on a wall is copied bit for bit when the wall cuts.
    #[inline]
    pub fn same_point(&self, a: usize, b: usize) -> bool {
        self.polyhedron.position(a) == self.polyhedron.position(b)
            && self.exact.as_ref().is_none_or(|exact| exact.same_point(a, b))
    }
}
