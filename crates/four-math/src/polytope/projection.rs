use glam::{DVec3, DVec4};

/// A way to show a whole 4D shape in 3D.
///
/// ```
/// # use four_math::{Projection, glam::{DVec3, DVec4}};
/// let half_way_to_the_eye = DVec4::new(1.0, 0.0, 0.0, 2.0);
/// assert_eq!(Projection::Perspective { eye: 4.0 }.apply(half_way_to_the_eye), Some(DVec3::X * 2.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Projection {
    /// (x, y, z). Whatever differs only in w falls together.
    DropW,
    /// (x, y, z) + w · `direction`, like the slanted depth of a drawn cube.
    Oblique {
        /// Where a unit of w goes.
        direction: DVec3,
    },
    /// (x, y, z) · `base`ʷ. It looks like perspective and has no eye to get behind, but bends straight lines.
    Exponential {
        /// How much a unit of w magnifies.
        base: f64,
    },
    /// (x, y, z) · `eye` / (`eye` − w): onto w = 0, from a point on the w axis.
    Perspective {
        /// That point's w.
        eye: f64,
    },
}

impl Projection {
    /// Oblique, along the unit diagonal.
    pub const OBLIQUE: Self = Self::Oblique { direction: DVec3::splat(0.577_350_269_189_625_8) };
    /// Exponential, with the base 1.35.
    pub const EXPONENTIAL: Self = Self::Exponential { base: 1.35 };

    /// Where a point goes, or `None` if it is at or behind the eye, or the result is not finite.
    #[must_use]
    pub fn apply(self, point: DVec4) -> Option<DVec3> {
        let (flat, w) = (point.truncate(), point.w);
        let image = match self {
            Self::DropW => flat,
            Self::Oblique { direction } => flat + direction * w,
            Self::Exponential { base } => flat * libm::pow(base, w),
            Self::Perspective { eye } => flat * Some(eye / (eye - w)).filter(|&scale| scale > 0.0)?,
        };
        image.is_finite().then_some(image)
    }
}
