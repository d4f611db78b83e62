//! One ray through the land, on the CPU.

use std::ops::Range;

use four_math::Ray;
use four_math::glam::DVec4;
use lattice4::Cell;

use super::{Grain, Heightfield};

/// Beyond this, seeds are no longer exact in `f64`.
pub(super) const MAX_COORDINATE: f64 = 1e12;
/// No ray is followed farther than this.
const MAX_DISTANCE: f64 = 1e6;

/// What a ray meets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Surface {
    /// A cell of the ground.
    Ground {
        /// Which one.
        cell: Cell,
        /// The distance along the facet to its rim: within the slice for a camera's ray, else in 4D.
        seam: f64,
    },
    /// A lake.
    Water,
}

/// Where a ray meets the land.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LandHit {
    /// How far along the ray. It is 0 for a ray that starts in the ground.
    pub distance: f64,
    /// The surface's unit normal in 4D, against the ray.
    pub normal: DVec4,
    /// What is there.
    pub surface: Surface,
}

impl Heightfield {
    /// The first ground or water along any 4D ray, up to `limit` and at most 10⁶ columns.
    /// A ray that is not finite, or starts beyond 10¹², meets nothing. From under water, only ground is met.
    #[must_use]
    pub fn cast(&self, grain: Grain, ray: &Ray, limit: f64) -> Option<LandHit> {
        if !(ray.origin.abs().cmple(DVec4::splat(MAX_COORDINATE)).all()
            && ray.direction.is_normalized()
            && limit >= 0.0)
        {
            return None;
        }
        let (overhang, rise) = (grain.overhang() + 1e-3, ray.direction.y);
        let across = ray.direction.with_y(0.0).abs().max_element();
        self.ground_or_water(ray, limit, |limit| {
            let mut from = 0.0;
            while from <= limit {
                // Leap through air while the ray is over all the columns round it; else walk a little.
                let point = ray.at(from);
                let leap = |(ceiling, room): (u8, f64)| {
                    let clearance = point.y - f64::from(ceiling) - overhang;
                    if clearance <= 0.0 {
                        0.0
                    } else {
                        (room / across).min(clearance / (-rise).max(0.0).abs())
                    }
                };
                let nearby = [8.0, 3.0].into_iter().filter_map(|reach| self.ceiling(reach));
                let ceilings = nearby.map(|(ceiling, reach)| (ceiling.under(point), reach - overhang));
                let clear = ceilings.chain([(self.highest(), f64::INFINITY)]).map(leap).fold(0.0, f64::max);
                if clear > 1.0 {
                    from += clear;
                } else if let Some(hit) = self.walk(grain, ray, from..limit.min(from + 6.0), DVec4::ZERO) {
                    return Some(hit);
                } else {
                    from += 6.0;
                }
            }
            None
        })
    }

    /// The height of the first ground or water straight down from the sky over a point.
    #[must_use]
    pub fn ground_under(&self, grain: Grain, point: DVec4) -> Option<f64> {
        let origin = point.with_y(f64::from(self.highest().max(self.water())) + 2.0);
        Some(origin.y - self.cast(grain, &Ray { origin, direction: DVec4::NEG_Y }, f64::INFINITY)?.distance)
    }

    /// Looks for ground as far as the water, and failing that gives the water.
    pub(super) fn ground_or_water(
        &self,
        ray: &Ray,
        limit: f64,
        ground: impl FnOnce(f64) -> Option<LandHit>,
    ) -> Option<LandHit> {
        let (limit, above) = (limit.min(MAX_DISTANCE), ray.origin.y - f64::from(self.water()));
        let water = Some(above / -ray.direction.y)
            .filter(|&distance| above >= 0.0 && ray.direction.y < 0.0 && distance <= limit);
        // Ground that is level with the water is dry.
        ground(water.map_or(limit, |distance| distance * (1.0 + 1e-12))).or(water.map(|distance| LandHit {
            distance,
            normal: DVec4::Y,
            surface: Surface::Water,
        }))
    }

    /// Walks cell by cell over a span of the ray. Seams are measured square to `ana`, unless that is zero.
    pub(super) fn walk(&self, grain: Grain, ray: &Ray, span: Range<f64>, ana: DVec4) -> Option<LandHit> {
        let facets = &grain.geometry().facets;
        // Of each pair of facets the ray can leave by one. Per pair: that step, and the two terms of
        // the distance to it, `lead + pace · (seed − origin)`.
        let mut exits = [(Cell::ZERO, DVec4::ZERO, f64::INFINITY, DVec4::ZERO); 15];
        for (exit, facet) in exits.iter_mut().zip(facets) {
            let closing = facet.vector.dot(ray.direction);
            if closing.abs() > 1e-12 {
                let sign = closing.signum();
                *exit = (
                    facet.step * sign as i64,
                    facet.vector * sign,
                    facet.offset / closing.abs(),
                    facet.vector / closing,
                );
            }
        }
        let mut cell = grain.cell_at(ray.at(span.start));
        let (mut seed, mut distance, mut inward) = (grain.seed(cell), span.start, ray.direction);
        while !self.is_ground(grain, seed) {
            let (relative, mut nearest) = (seed - ray.origin, (f64::INFINITY, &exits[0]));
            for exit in &exits[..facets.len()] {
                let at = exit.2 + exit.3.dot(relative);
                if at < nearest.0 {
                    nearest = (at, exit);
                }
            }
            let (at, &(step, vector, ..)) = nearest;
            if at > span.end {
                return None;
            }
            (cell, seed, distance, inward) = (cell + step, seed + vector, at.max(distance), vector);
        }

        let (normal, within) = (-inward.normalize(), ray.origin - seed + ray.direction * distance);
        let seen = normal.reject_from_normalized(ana).normalize_or_zero();
        let rims = facets.iter().filter_map(|facet| {
            let along = facet.vector.reject_from_normalized(ana).reject_from_normalized(seen).length();
            (along > 1e-6).then(|| (facet.offset - facet.vector.dot(within).abs()).max(0.0) / along)
        });
        Some(LandHit {
            distance,
            normal,
            surface: Surface::Ground { cell, seam: rims.fold(f64::INFINITY, f64::min) },
        })
    }
}
