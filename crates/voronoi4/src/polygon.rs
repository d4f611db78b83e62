//! Measures of segments and convex polygons.

use four_math::glam::DVec3;

/// Each corner with the next, round the polygon.
pub(crate) fn sides(corners: impl Iterator<Item = DVec3> + Clone) -> impl Iterator<Item = (DVec3, DVec3)> {
    corners.clone().zip(corners.cycle().skip(1))
}

pub(crate) fn mean(points: impl Iterator<Item = DVec3>) -> DVec3 {
    let (sum, count) = points.fold((DVec3::ZERO, 0.0), |(sum, count), point| (sum + point, count + 1.0));
    sum / count
}

/// The segment's point nearest to the origin.
pub(crate) fn nearest_on_segment(a: DVec3, b: DVec3) -> DVec3 {
    let (along, lead) = (b - a, a.dot(a - b));
    if lead <= 0.0 { a } else { a + along * (lead / along.length_squared()).min(1.0) }
}

/// The polygon's point nearest to the origin. Its corners run counter-clockwise about the unit `normal`.
pub(crate) fn nearest_on_polygon(corners: impl Iterator<Item = DVec3> + Clone, normal: DVec3) -> DVec3 {
    let (mut nearest, mut foot_inside) = (DVec3::INFINITY, true);
    for (a, b) in sides(corners) {
        foot_inside &= a.cross(b - a).dot(normal) > 0.0;
        let candidate = nearest_on_segment(a, b);
        if candidate.length_squared() < nearest.length_squared() {
            nearest = candidate;
        }
    }
    if foot_inside { normal * normal.dot(nearest) } else { nearest }
}
