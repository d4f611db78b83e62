//! Where to begin.

use four_math::glam::DVec4;
use march4::{Grain, Heightfield};

use super::{EYE_HEIGHT, Sun, Walker};

/// How good the view along +z is from a column: open to the whole bow, in the sun, over a lake to far hills.
fn prospect(land: &Heightfield, feet: DVec4) -> f64 {
    let (eye, sun) = (feet + DVec4::Y * EYE_HEIGHT, Sun::default().direction());
    let height = |point| f64::from(land.height_at(point));
    if (2..90).map(|step| feet + sun * f64::from(step)).any(|point| height(point) > point.y) {
        return f64::NEG_INFINITY;
    }
    let mut score = 0.0;
    for bearing in (-6..=6).map(|i| f64::from(i) * 0.15) {
        let (way, mut skyline, mut lake, mut hill) =
            (DVec4::new(bearing.sin(), 0.0, bearing.cos(), 0.0), -1.0f64, 0.0, 0.0f64);
        for distance in (2..50).map(|step| f64::from(step) * 3.0) {
            let ground = height(eye + way * distance);
            let slope = (ground.max(land.water().into()) - eye.y) / distance;
            if slope > skyline {
                lake += if ground < land.water().into() { slope - skyline.max(-0.45) } else { 0.0 }.max(0.0);
                hill = hill.max(ground);
                skyline = slope;
                score -= 6.0 * (slope - 0.0025 * distance.min(80.0)).max(0.0);
            }
        }
        score += 5.0 * lake.min(0.22) + hill / 30.0;
    }
    score
}

impl Walker {
    /// On dry land, with an open view of the whole bow. It is the same column in every grain.
    #[must_use]
    pub fn starting(land: &Heightfield, grain: Grain) -> Self {
        let count = land.size() / 6;
        let spot = |n: u32| {
            DVec4::new(
                (n % count.x).into(),
                0.0,
                (n / count.x % count.y).into(),
                (n / count.x / count.y).into(),
            ) * 6.0
                + 0.5
        };
        let spots =
            (0..count.element_product()).map(spot).map(|spot| spot.with_y(land.height_at(spot).into()));
        let meadows = spots.filter(|spot| (2.0..7.0).contains(&(spot.y - f64::from(land.water()))));
        let best = meadows.map(|spot| (prospect(land, spot), spot)).max_by(|a, b| a.0.total_cmp(&b.0));
        Self::at(land, grain, best.map_or(DVec4::splat(0.5), |best| best.1))
    }
}
