use four_math::glam::DVec4;
use four_math::{Bivector, Frame, Slice};

use super::cast::MAX_COORDINATE;
use super::{Grain, LandError};
use crate::Lens;

/// A camera over the land. Its slice always holds the world's up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LandView {
    /// The picture.
    pub lens: Lens,
    /// Where the camera is.
    pub eye: DVec4,
    /// How it is turned in x, z and w. Its up must be +y.
    pub heading: Frame,
    /// How far it looks up from level, in radians.
    pub pitch: f64,
    /// How far it sees, in columns.
    pub distance: f64,
    /// What the land is made of.
    pub grain: Grain,
}

impl LandView {
    /// The camera's own slice: the heading, pitched.
    #[must_use]
    pub fn slice(&self) -> Slice {
        Slice::through(self.eye, self.heading.turned(Bivector::YZ * -self.pitch))
    }

    pub(super) fn check(&self) -> Result<(), LandError> {
        let near = self.eye.abs().cmple(DVec4::splat(MAX_COORDINATE).with_y(512.0)).all();
        let level =
            self.heading.up().abs_diff_eq(DVec4::Y, 1e-6) && self.pitch.abs() <= std::f64::consts::FRAC_PI_2;
        let lens = self.lens.tan_half().is_finite() && self.lens.tan_half().min_element() > 0.0;
        (near && level && lens && (1.0..=1024.0).contains(&self.distance)).ok_or(LandError::BadView)
    }
}
