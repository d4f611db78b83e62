//! Test land, test rays, and a brute-force march that knows nothing of facets.

use std::sync::Arc;

use fastrand::Rng;
use four_math::Ray;
use four_math::glam::{DVec4, UVec3};
use lattice4::Cell;
use march4::{Grain, Heightfield};

use crate::point;

pub const WATER: u8 = 9;

/// Rolling hills with rough patches and lone spikes, on sides that are no power of two.
pub fn land() -> Arc<Heightfield> {
    let (size, rng) = (UVec3::new(37, 26, 11), &mut Rng::with_seed(9));
    let height = |n: u32| {
        let column = UVec3::new(n, n / size.x, n / size.x / size.y) % size;
        let waves = (column.as_dvec3() / size.as_dvec3() * std::f64::consts::TAU).map(f64::sin);
        (11.0
            + 4.0 * waves.x
            + 3.0 * waves.y
            + 2.0 * waves.z
            + 1.5 * rng.f64()
            + if rng.u8(..) == 0 { 8.0 } else { 0.0 }) as u8
    };
    Arc::new(Heightfield::new(size, (0..size.element_product()).map(height).collect(), WATER).unwrap())
}

/// Random, along an axis, with zero components, near-vertical and near-level, from within 30 of `around`.
pub fn rays(rng: &mut Rng, around: DVec4, count: usize) -> Vec<Ray> {
    let ray = |kind: usize| {
        let random = point(rng, 1.0);
        let toward = match kind % 6 {
            0 => DVec4::AXES[rng.usize(..4)] * random.x,
            1 => DVec4::from_array(random.to_array().map(|x| if rng.bool() { 0.0 } else { x })),
            2 => (random * 1e-3).with_y(-1.0),
            3 => random.with_y(random.y * 0.02),
            4 => random.with_w(0.0),
            _ => random,
        };
        let origin = (around + point(rng, 30.0)).with_y(f64::from(WATER) + 22.0 * rng.f64() * rng.f64());
        // As the shader will get them.
        let origin = around + (origin - around).as_vec4().as_dvec4();
        Ray::try_new(origin, toward).unwrap_or(Ray { origin, direction: DVec4::NEG_Y })
    };
    (0..count).map(ray).collect()
}

#[derive(Clone, Copy, Debug)]
pub struct Expected {
    pub distance: f64,
    pub normal: DVec4,
    /// The cell and the distance to its seam; `None` for water.
    pub ground: Option<(Cell, f64)>,
}

pub struct Brute<'a> {
    land: &'a Heightfield,
    pub grain: Grain,
    /// Every step to a seed that is near enough to matter.
    steps: Vec<(Cell, DVec4)>,
}

impl<'a> Brute<'a> {
    pub fn new(land: &'a Heightfield, grain: Grain) -> Self {
        let block =
            (0..625).map(|n| Cell::new(n, n / 5, n / 25, n / 125) % 5 - 2).filter(|&step| step != Cell::ZERO);
        let steps = block
            .map(|step| (step, grain.seed(step) - 0.5))
            .filter(|step| step.1.length() <= 2.0 * grain.circumradius());
        Self { land, grain, steps: steps.collect() }
    }

    fn is_ground(&self, cell: Cell) -> bool {
        let (seed, size) = (self.grain.seed(cell), self.land.size().as_i64vec3());
        let [x, _, z, w] = seed.floor().as_i64vec4().to_array();
        let height = self.land.heights()[(x.rem_euclid(size.x)
            + size.x * (z.rem_euclid(size.y) + size.y * w.rem_euclid(size.z)))
            as usize];
        seed.y
            < f64::from(if self.grain != Grain::Voxel && height < WATER {
                height.min(WATER - 3)
            } else {
                height
            })
    }

    /// Follows whichever seed is nearest. Seams are measured square to `ana`, unless that is zero.
    pub fn cast(&self, ray: &Ray, limit: f64, ana: DVec4) -> Option<Expected> {
        let mut cell = self.grain.cell_at(ray.origin);
        let within = |cell| ray.origin - self.grain.seed(cell);
        assert!(self.steps.iter().all(|step| within(cell).distance(step.1) >= within(cell).length()));
        assert!(within(cell).length() <= self.grain.circumradius());
        let water = (f64::from(WATER) - ray.origin.y) / ray.direction.y;
        let water = Some(water).filter(|&at| ray.direction.y < 0.0 && (0.0..=limit).contains(&at));
        let (mut distance, mut entry) = (0.0, ray.direction);
        while !self.is_ground(cell) {
            let overtakes =
                |v: DVec4| (v.length_squared() / 2.0 - v.dot(within(cell))) / v.dot(ray.direction);
            let ahead = self.steps.iter().filter(|step| step.1.dot(ray.direction) > 1e-12);
            let (at, step) =
                ahead.map(|step| (overtakes(step.1), step)).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
            if at > water.map_or(limit, |water| water + 1e-11) {
                return water.map(|distance| Expected { distance, normal: DVec4::Y, ground: None });
            }
            (cell, distance, entry) = (cell + step.0, at, step.1);
        }
        let (point, seen) =
            (within(cell) + ray.direction * distance, (entry - ana * entry.dot(ana)).normalize());
        let rims = self.steps.iter().filter_map(|&(_, v)| {
            let along = (v - ana * v.dot(ana) - seen * v.dot(seen)).length();
            (along > 1e-6).then(|| (v.length_squared() / 2.0 - v.dot(point)) / along)
        });
        Some(Expected {
            distance,
            normal: -entry.normalize(),
            ground: Some((cell, rims.fold(f64::INFINITY, f64::min))),
        })
    }
}
