//! Five things to try, and how to tell that each has been done.

use four_math::glam::DVec4;
use four_math::{ConicKind, Ray};
use march4::Heightfield;

use super::{Gaze, Scene, Sun, Walker};

/// How near to 1 an eccentricity counts as a parabola, and how near two count as the same shape.
const NEAR_ENOUGH: f64 = 0.04;
/// Seconds for which a goal must hold, so that sweeping past it does not count.
const DWELL: f64 = 0.35;
/// How far a hill may be from its shadow, in columns.
const SHADOW_REACH: f64 = 400.0;

/// One thing to try.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Make a parabola.
    Parabola,
    /// Lose the bow into w.
    Lose,
    /// Shrink it without changing its shape.
    Shrink,
    /// Find the sun.
    Sun,
    /// Stand in the shadow of a hill that you cannot see.
    Shadow,
}

impl Goal {
    /// All five, in order.
    pub const ALL: [Self; 5] = [Self::Parabola, Self::Lose, Self::Shrink, Self::Sun, Self::Shadow];

    /// How you and the sun stand when it begins.
    #[must_use]
    pub fn opening(self) -> (Gaze, Sun) {
        let (gaze, sun) = (Scene::default().gaze, Sun::default());
        match self {
            // With a level gaze, looking into w leaves e exactly as it is.
            Self::Shrink => (Gaze::default(), sun),
            Self::Sun => (gaze, Sun { lean: 35f64.to_radians(), ..sun }),
            Self::Shadow => (
                Gaze { pitch: -0.3, ..gaze },
                Sun { height: 24f64.to_radians(), lean: 70f64.to_radians(), ..sun },
            ),
            _ => (gaze, sun),
        }
    }
}

/// A sunny spot on level land, with the broadest shadow of an unseen hill a few steps along +z, if the land has one.
/// `scene` gives the sun and the grain.
#[must_use]
pub fn before_a_shadow(land: &Heightfield, scene: &Scene) -> Option<Walker> {
    let (size, sun) = (land.size(), scene.sun.direction());
    let spots = (0..size.z).step_by(2).flat_map(|w| {
        (0..size.y).step_by(4).flat_map(move |z| (0..size.x).step_by(4).map(move |x| [x, 0, z, w]))
    });
    // For a spot that will do, how much of the ground beyond it is not in such a shadow.
    let gaps = |spot: DVec4| {
        let aside = |x: i32, z: i32| spot + DVec4::new(x.into(), 0.0, z.into(), 0.0);
        let feet = |x, z| Walker::at(land, scene.grain, aside(x, z)).feet;
        let is_lit = |z| {
            land.cast(scene.grain, &Ray { origin: feet(0, z) + DVec4::Y * 0.5, direction: sun }, SHADOW_REACH)
                .is_none()
        };
        let is_level = |z| {
            land.height_at(aside(0, z)).abs_diff(land.height_at(spot)) <= 2
                && land.height_at(aside(0, z)) > land.water()
        };
        let is_dark = |&(x, z): &(i32, i32)| in_unseen_shadow(land, scene, feet(x, z));
        let beyond = [(0, 20), (0, 24), (0, 28), (-7, 14), (7, 14), (-7, 22), (7, 22)];
        ((0..=24).all(is_level)
            && [0, 3, 6].into_iter().all(is_lit)
            && [(0, 12), (0, 16)].iter().all(is_dark))
        .then(|| (spot, beyond.iter().filter(|place| !is_dark(place)).count()))
    };
    let spots = spots.map(|spot| DVec4::from_array(spot.map(f64::from)) + 0.5);
    let (spot, _) = spots.filter_map(gaps).min_by_key(|&(_, gaps)| gaps)?;
    Some(Walker::at(land, scene.grain, spot))
}

/// Watches one goal.
#[derive(Clone, Copy, Debug)]
pub struct Attempt {
    /// The goal.
    pub goal: Goal,
    /// The eccentricity when the bow was last at its full size.
    full_size: Option<f64>,
    held: f64,
}

/// Whether the sun is hidden from `feet` by ground that is out of the slice, with none in the slice that way.
fn in_unseen_shadow(land: &Heightfield, scene: &Scene, feet: DVec4) -> bool {
    let (sun, ana) = (scene.sun.direction(), scene.gaze.heading().ana());
    let origin = feet + DVec4::Y * 0.5;
    let hit = |direction: DVec4| {
        land.cast(scene.grain, &Ray { origin, direction: direction.normalize_or(DVec4::Y) }, SHADOW_REACH)
    };
    hit(sun).is_some_and(|hill| (hill.distance * sun.dot(ana)).abs() > 3.0)
        && hit(sun.reject_from_normalized(ana)).is_none()
}

impl Attempt {
    /// Not yet reached.
    #[must_use]
    pub fn new(goal: Goal) -> Self {
        Self { goal, full_size: None, held: 0.0 }
    }

    /// Whether the goal has been reached.
    #[must_use]
    pub fn is_reached(&self) -> bool {
        self.held >= DWELL
    }

    /// Whether it holds just now, but has not for long enough.
    #[must_use]
    pub fn is_close(&self) -> bool {
        self.held > 0.0 && !self.is_reached()
    }

    /// Takes `seconds` of standing at `feet` in `scene`.
    pub fn watch(&mut self, land: &Heightfield, scene: &Scene, feet: DVec4, seconds: f64) {
        let Some(conic) = scene.cone().map(|cone| cone.on_screen()).filter(|_| !self.is_reached()) else {
            return;
        };
        let (kind, e, a) = (conic.kind(NEAR_ENOUGH), conic.eccentricity(), scene.antisolar());
        let seen = !matches!(kind, ConicKind::None | ConicKind::Behind);
        if a.w.abs() < 0.12 {
            self.full_size = seen.then_some(e);
        }
        let holds = match self.goal {
            Goal::Parabola => kind == ConicKind::Parabola,
            Goal::Lose => kind == ConicKind::None,
            Goal::Shrink => {
                seen && a.w.abs() > 0.45
                    && self.full_size.is_some_and(|full| (e - full).abs() < 2.0 * NEAR_ENOUGH)
            }
            Goal::Sun => a.w.abs() < 0.06 && a.z < -0.75,
            // A shadow hardly shows on a lake.
            Goal::Shadow => feet.y > f64::from(land.water()) && in_unseen_shadow(land, scene, feet),
        };
        self.held = if holds { self.held + seconds.max(f64::MIN_POSITIVE) } else { 0.0 };
    }
}
