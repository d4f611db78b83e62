use four_math::glam::{DVec2, DVec3};

use crate::{Error, MAX_COORDINATE};

/// The most walls that a region has.
pub(crate) const WALLS: usize = 10;

/// The part of a slice to compute, in slice coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Region {
    pub(crate) min: DVec3,
    pub(crate) max: DVec3,
    /// Half-spaces `normal · x ≤ offset` with unit normals: the box's low and high side on each axis, and
    /// then a frustum's four.
    walls: [(DVec3, f64); WALLS],
    wall_count: usize,
    /// Only what comes this near to the origin is wanted.
    pub(crate) radius: Option<f64>,
}

impl Region {
    /// The box between two corners. Cells are cut off at its walls, so their volumes sum to its own.
    #[must_use]
    pub fn cuboid(min: DVec3, max: DVec3) -> Self {
        let mut walls = [(DVec3::ZERO, 0.0); WALLS];
        for (axis, unit) in DVec3::AXES.into_iter().enumerate() {
            (walls[2 * axis], walls[2 * axis + 1]) = ((-unit, -min[axis]), (unit, max[axis]));
        }
        Self { min, max, walls, wall_count: 6, radius: None }
    }

    /// The [box](Self::cuboid) that reaches `half` each way from the slice's origin.
    #[must_use]
    pub fn cube(half: f64) -> Self {
        Self::cuboid(DVec3::splat(-half), DVec3::splat(half))
    }

    /// The cells and edges that come within `radius` of the slice's origin.
    /// They are cut off at the cube round that ball.
    #[must_use]
    pub fn ball(radius: f64) -> Self {
        Self { radius: Some(radius), ..Self::cube(radius) }
    }

    /// What an eye at the slice's origin sees along +z, as far as `distance`, and all within `margin`
    /// of that. `tan_half` holds the tangents of the horizontal and vertical half-angles.
    ///
    /// Cells are cut off at the sides of the pyramid.
    #[must_use]
    pub fn frustum(tan_half: DVec2, distance: f64, margin: f64) -> Self {
        // Some room behind the eye keeps it strictly inside.
        let margin = margin.clamp(0.0, f64::INFINITY) + distance * 1e-6;
        let reach = distance + margin;
        let slants = [DVec2::X, DVec2::NEG_X, DVec2::Y, DVec2::NEG_Y]
            .map(|side| (side.extend(-side.abs().dot(tan_half)).normalize(), margin));
        let across = tan_half / (tan_half * tan_half + 1.0).map(f64::sqrt) * distance + margin;
        let mut region = Self::cuboid((-across).extend(-margin), across.extend(reach));
        region.walls[6..].copy_from_slice(&slants);
        Self { wall_count: WALLS, radius: Some(reach), ..region }
    }

    #[inline]
    pub(crate) fn walls(&self) -> &[(DVec3, f64)] {
        &self.walls[..self.wall_count]
    }

    /// The walls that are not the box's.
    #[inline]
    pub(crate) fn slants(&self) -> &[(DVec3, f64)] {
        &self.walls()[6..]
    }

    /// Whether a point is within the ball, if there is one.
    #[inline]
    pub(crate) fn is_near(&self, point: DVec3) -> bool {
        self.radius.is_none_or(|radius| point.length_squared() <= radius * radius)
    }

    /// A point strictly inside.
    pub(crate) fn inner_point(&self) -> DVec3 {
        if self.radius.is_some() { DVec3::ZERO } else { self.centre() }
    }

    pub(crate) fn centre(&self) -> DVec3 {
        self.min.midpoint(self.max)
    }

    pub(crate) fn half_diagonal(&self) -> f64 {
        self.min.distance(self.max) / 2.0
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        let wide = (self.max - self.min).cmpge(DVec3::splat(MAX_COORDINATE.recip())).all();
        let open = self.slants().iter().all(|(normal, _)| normal.z < 0.0);
        let in_range = [self.min, self.max].iter().all(|corner| crate::in_range(corner.extend(0.0)));
        if wide && open && in_range { Ok(()) } else { Err(Error::BadRegion) }
    }
}
