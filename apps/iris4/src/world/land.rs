//! The land's recipe: three octaves of value noise that wrap with it.

use four_math::glam::UVec3;
use march4::{Heightfield, LandError};
use noise::permutationtable::{NoiseHasher, PermutationTable};

/// Columns along x, z and w.
pub const LAND_SIZE: UVec3 = UVec3::new(192, 192, 64);
/// The height of the lakes.
pub const WATER: u8 = 14;

/// Hills, ridges and roughness: the size of each octave's cells, and its share.
const OCTAVES: [(UVec3, f32); 3] =
    [(UVec3::new(24, 24, 16), 0.84), (UVec3::splat(8), 0.125), (UVec3::splat(4), 0.035)];

/// Blends `count` blocks of `block` values into `factor` times as many, smoothly and wrapping round.
fn stretch(values: &[f32], block: u32, count: u32, factor: u32) -> Vec<f32> {
    let mut stretched = Vec::with_capacity(values.len() * factor as usize);
    for run in values.chunks_exact((block * count) as usize) {
        for step in 0..count * factor {
            stretched.extend(between(run, block as usize, step, factor));
        }
    }
    stretched
}

/// The block that lies `step / factor` of the way along a run of blocks.
fn between(run: &[f32], block: usize, step: u32, factor: u32) -> impl Iterator<Item = f32> {
    let (t, first) = ((step % factor) as f32 / factor as f32, (step / factor) as usize * block);
    let (share, second) = (t * t * (3.0 - 2.0 * t), (first + block) % run.len());
    run[first..first + block].iter().zip(&run[second..second + block]).map(move |(a, b)| a + (b - a) * share)
}

/// The land for a seed. It is the same on every platform.
///
/// # Errors
/// Only if [`LAND_SIZE`] were beyond the marcher's limit.
pub fn grow_land(seed: u32) -> Result<Heightfield, LandError> {
    let hasher = PermutationTable::new(seed);
    // Each octave blended along x and z, with its layers along w still apart.
    let layers: [_; 3] = std::array::from_fn(|octave| {
        let (cell, share) = OCTAVES[octave];
        let count = LAND_SIZE / cell;
        let corner = |n: u32| {
            [n % count.x, n / count.x % count.y, n / count.x / count.y, octave as u32].map(|i| i as isize)
        };
        let corners: Vec<_> =
            (0..count.element_product()).map(|n| hasher.hash(&corner(n)) as f32 / 255.0 * share).collect();
        stretch(&stretch(&corners, 1, count.x, cell.x), LAND_SIZE.x, count.y, cell.y)
    });
    let mut heights = Vec::with_capacity(LAND_SIZE.element_product() as usize);
    let mut levels = Vec::new();
    for w in 0..LAND_SIZE.z {
        let [hills, ridges, roughness] =
            [0, 1, 2].map(|i| between(&layers[i], (LAND_SIZE.x * LAND_SIZE.y) as usize, w, OCTAVES[i].0.z));
        levels.clear();
        levels.extend(hills.zip(ridges).zip(roughness).map(|((a, b), c)| a + b + c));
        // Steep into the lakes, gentle over the meadows, and steep again to the peaks. Adding 2²³ rounds
        // to a whole number in the low bits, which unlike a cast runs on vector instructions.
        heights.extend(
            levels.iter().map(|&n| (4.0 + n * (41.0 + n * (-72.0 + n * 83.0)) + 8_388_608.0).to_bits() as u8),
        );
    }
    Heightfield::new(LAND_SIZE, heights, WATER)
}
