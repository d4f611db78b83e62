use four_math::Frame;
use four_math::glam::{DVec2, DVec4};
use march4::{Grain, Heightfield};

use super::PER_METRE;

/// From your feet to your eye.
pub const EYE_HEIGHT: f64 = 1.7 * PER_METRE;
/// The highest step that you can take.
pub const STEP_HEIGHT: f64 = 0.5 * PER_METRE;
const SPEED: f64 = 4.2 * PER_METRE;
/// The longest time that is walked in one stride.
const STRIDE_SECONDS: f64 = 1.0 / 120.0;
/// How far ahead you feel for a cliff, so that your face never meets it.
const ARM: f64 = 0.8;

/// Your feet on the ground or on a lake, and your eye, which follows them smoothly.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Walker {
    /// Where you stand.
    pub feet: DVec4,
    /// The height of your eye.
    eye: f64,
}

fn ground(land: &Heightfield, grain: Grain, point: DVec4) -> f64 {
    land.ground_under(grain, point).unwrap_or(f64::INFINITY)
}

impl Walker {
    /// Standing under a point.
    #[must_use]
    pub fn at(land: &Heightfield, grain: Grain, point: DVec4) -> Self {
        let feet = point.with_y(ground(land, grain, point));
        Self { feet, eye: feet.y + EYE_HEIGHT }
    }

    /// Standing under `place`, or else at the land's [starting](Self::starting) spot.
    #[must_use]
    pub fn placed(land: &Heightfield, grain: Grain, place: Option<DVec4>) -> Self {
        place.map_or_else(|| Self::starting(land, grain), |place| Self::at(land, grain, place))
    }

    /// Where your eye is.
    #[must_use]
    pub fn eye(&self) -> DVec4 {
        self.feet.with_y(self.eye)
    }

    /// Whether your eye has caught up with your feet.
    #[must_use]
    pub fn is_settled(&self) -> bool {
        self.eye == self.feet.y + EYE_HEIGHT
    }

    /// Walks for a time, with `stick` as right and forward of `heading`. A cliff stops only the axis that
    /// runs into it, so you slide along it.
    pub fn walk(&mut self, land: &Heightfield, grain: Grain, heading: Frame, stick: DVec2, seconds: f64) {
        let (stick, strides) = (stick.clamp_length_max(1.0), (seconds / STRIDE_SECONDS).ceil().max(1.0));
        let stride = (heading.right() * stick.x + heading.forward() * stick.y) * SPEED * seconds / strides;
        self.feet.y = ground(land, grain, self.feet);
        for _ in 0..strides as u32 {
            let highest = self.feet.y + STEP_HEIGHT;
            for axis in
                [DVec4::X, DVec4::Z, DVec4::W].into_iter().filter(|axis| axis.dot(stride).abs() > 1e-12)
            {
                let to = self.feet + axis * stride;
                let (under, ahead) = (
                    ground(land, grain, to),
                    ground(land, grain, to + axis * ARM.copysign(axis.dot(stride))),
                );
                if under <= highest.min(self.feet.y + STEP_HEIGHT) && ahead < self.feet.y + EYE_HEIGHT - 1.0 {
                    self.feet = to.with_y(under);
                }
            }
            let gap = (self.feet.y + EYE_HEIGHT - self.eye) * (-9.0 * seconds / strides).exp();
            self.eye =
                self.feet.y + EYE_HEIGHT - if gap.abs() < 1e-3 { 0.0 } else { gap.min(EYE_HEIGHT - 2.0) };
        }
        // The heights repeat, but a foam's lattice does not, so only voxels can wrap unseen.
        if grain == Grain::Voxel {
            let size = land.size().as_dvec3();
            self.feet = self.feet.rem_euclid(DVec4::new(size.x, f64::MAX, size.y, size.z));
        }
    }
}
