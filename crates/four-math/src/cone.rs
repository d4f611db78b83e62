//! A cone of directions in 4D, and what a 2D screen and a 3D sensor see of it.

use std::f64::consts::{FRAC_PI_2, PI};

use glam::{DVec2, DVec3, DVec4};

/// All the directions at one angle from an axis, in a camera's coordinates: right, up, forward, ana.
///
/// ```
/// # use four_math::{Cone, ConicKind, glam::DVec4};
/// // A cone of 45° about an axis 45° to the right has one side parallel to the screen.
/// let cone = Cone::try_new(DVec4::new(1.0, 0.0, 1.0, 0.0), 45f64.to_radians()).unwrap();
/// assert_eq!(cone.on_screen().kind(1e-9), ConicKind::Parabola);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cone {
    axis: DVec4,
    half_angle: f64,
}

/// What a cone looks like on a screen, or the outline of what it looks like on a sensor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "lowercase"))]
pub enum ConicKind {
    /// The cone misses the slice.
    None,
    /// It meets the slice only behind the camera.
    Behind,
    /// It just touches the slice.
    Point,
    /// Eccentricity 0.
    Circle,
    /// Below 1.
    Ellipse,
    /// Exactly 1.
    Parabola,
    /// Above 1. Only one branch is ahead of the camera.
    Hyperbola,
}

/// A cone's section by the screen z = 1, w = 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Conic {
    /// The unit direction on the screen toward the cone's axis.
    toward: DVec2,
    /// The angle α from forward to the axis.
    tilt: f64,
    /// The cosine of the half-angle φ of the cone within the slice; above 1 if there is none.
    cos_opening: f64,
    eccentricity: f64,
}

/// A cone's section by the sensor z = 1, whose coordinates are right, up and ana: a sphere, spheroid,
/// paraboloid or one sheet of a hyperboloid. The screen is the sensor's plane ana = 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quadric {
    /// The unit axis of revolution, which passes through the sensor's origin.
    pub axis: DVec3,
    /// The curve that is revolved, with x along the axis.
    pub profile: Conic,
}

impl Cone {
    /// The cone about `axis`, which may have any length. `None` if that is zero or not finite, or unless
    /// the half-angle is strictly between 0 and π/2 radians.
    #[must_use]
    pub fn try_new(axis: DVec4, half_angle: f64) -> Option<Self> {
        let axis = crate::Ray::try_new(DVec4::ZERO, axis)?.direction;
        (half_angle > 0.0 && half_angle < FRAC_PI_2).then_some(Self { axis, half_angle })
    }

    /// The unit axis.
    #[must_use]
    pub fn axis(&self) -> DVec4 {
        self.axis
    }

    /// The half-angle θ in radians.
    #[must_use]
    pub fn half_angle(&self) -> f64 {
        self.half_angle
    }

    /// Whether any of its directions lies in the slice: |a·w| ≤ sin θ.
    #[must_use]
    pub fn meets_slice(&self) -> bool {
        self.axis.w.abs() <= libm::sin(self.half_angle)
    }

    /// Its section by the screen, of eccentricity √(a·x² + a·y²) / cos θ.
    ///
    /// A direction d of the slice is on the cone when d·a = cos θ. Only the part of a within the slice
    /// counts, so that is a 3D cone with cos φ = cos θ / |a.xyz|.
    #[must_use]
    pub fn on_screen(&self) -> Conic {
        let (across, cos) = (self.axis.truncate().truncate(), libm::cos(self.half_angle));
        Conic {
            toward: across.normalize_or(DVec2::X),
            tilt: libm::atan2(across.length(), self.axis.z),
            cos_opening: cos / self.axis.truncate().length(),
            eccentricity: across.length() / cos,
        }
    }

    /// Its section by the sensor, of eccentricity √(a·x² + a·y² + a·w²) / cos θ.
    #[must_use]
    pub fn on_sensor(&self) -> Quadric {
        let across = DVec3::new(self.axis.x, self.axis.y, self.axis.w);
        let flat = Self { axis: DVec4::new(across.length(), 0.0, self.axis.z, 0.0), ..*self };
        Quadric { axis: across.normalize_or(DVec3::X), profile: flat.on_screen() }
    }
}

impl Conic {
    /// The eccentricity. The formula has a value even where there is no curve.
    #[must_use]
    pub fn eccentricity(&self) -> f64 {
        self.eccentricity
    }

    fn sin_opening(&self) -> f64 {
        ((1.0 - self.cos_opening) * (1.0 + self.cos_opening)).max(0.0).sqrt()
    }

    /// Its name. An eccentricity within `tolerance` of 0 or 1 counts as that, and a cone whose cos φ is
    /// within `tolerance`² of 1 as a point.
    #[must_use]
    pub fn kind(&self, tolerance: f64) -> ConicKind {
        let slack = (tolerance * tolerance).max(4.0 * f64::EPSILON);
        match self.eccentricity {
            _ if self.cos_opening > 1.0 + slack => ConicKind::None,
            _ if libm::cos(self.tilt) + self.sin_opening() <= 0.0 => ConicKind::Behind,
            _ if self.cos_opening >= 1.0 - slack => ConicKind::Point,
            e if e <= tolerance => ConicKind::Circle,
            e if (e - 1.0).abs() <= tolerance && self.tilt < FRAC_PI_2 => ConicKind::Parabola,
            e if e < 1.0 && self.tilt < FRAC_PI_2 => ConicKind::Ellipse,
            _ => ConicKind::Hyperbola,
        }
    }

    /// The foci on the screen, at sin α / (cos α ± sin φ) toward the axis. The first is the one that the
    /// curve wraps round. A parabola has no second, and a hyperbola's belongs to the unseen branch.
    #[must_use]
    pub fn foci(&self) -> [Option<DVec2>; 2] {
        let ((sin, cos), seen) =
            (libm::sincos(self.tilt), !matches!(self.kind(0.0), ConicKind::None | ConicKind::Behind));
        [1.0, -1.0].map(|sign| {
            let divisor = cos + sign * self.sin_opening();
            (seen && divisor.abs() > 1e-12).then(|| self.toward * sin / divisor)
        })
    }

    /// The curve within `reach` of the screen's middle, as `segments + 1` points evenly spaced round the
    /// cone. A closed curve ends where it starts. It is empty if none of the curve is that near.
    pub fn polyline(&self, reach: f64, segments: usize) -> impl Iterator<Item = DVec2> + Clone + use<> {
        let ((sin_tilt, cos_tilt), (sin, cos), toward) =
            (libm::sincos(self.tilt), (self.sin_opening(), self.cos_opening), self.toward);
        // At the angle t round the cone, forward is cos φ cos α + sin φ sin α cos t, and must be at least this.
        let shortfall = libm::hypot(1.0, reach).recip().max(1e-12) - cos * cos_tilt;
        let span = if shortfall <= -sin * sin_tilt { PI } else { libm::acos(shortfall / (sin * sin_tilt)) };
        let count = if span.is_nan() || cos > 1.0 { 0 } else { segments.saturating_add(1) };
        (0..count).map(move |i| {
            let (sin_t, cos_t) = libm::sincos(span * (2.0 * i as f64 / segments.max(1) as f64 - 1.0));
            let forward = cos * cos_tilt + sin * sin_tilt * cos_t;
            toward.rotate(DVec2::new(cos * sin_tilt - sin * cos_tilt * cos_t, sin * sin_t)) / forward
        })
    }
}

impl Quadric {
    /// The point of the surface that a point of the profile makes when turned `angle` radians about the axis.
    #[must_use]
    pub fn revolve(&self, profile: DVec2, angle: f64) -> DVec3 {
        let ((first, second), (sin, cos)) = (self.axis.any_orthonormal_pair(), libm::sincos(angle));
        self.axis * profile.x + (first * cos + second * sin) * profile.y
    }
}
