use std::ops::{Mul, MulAssign};

use glam::{DQuat, DVec3, DVec4};

use crate::{Bivector, PlaneTurn};

/// Any rotation of 4D space: simple, double or isoclinic.
///
/// It is a pair of unit quaternions that acts as `v ↦ left · v · right`, with w the real axis.
/// Negating both gives the same rotation, so compare rotors with the feature `approx`, not `==`.
///
/// ```
/// # use four_math::{Bivector, Rotor, glam::DVec4};
/// let quarter = Rotor::exp(Bivector::XW * std::f64::consts::FRAC_PI_2);
/// assert!((quarter * DVec4::X).abs_diff_eq(DVec4::W, 1e-15));
/// assert!((quarter * quarter * DVec4::X).abs_diff_eq(-DVec4::X, 1e-15));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "bytemuck", derive(bytemuck::Pod, bytemuck::Zeroable))]
#[repr(C)]
pub struct Rotor {
    left: DQuat,
    right: DQuat,
}

impl Rotor {
    /// No rotation.
    pub const IDENTITY: Self = Self::from_quaternions(DQuat::IDENTITY, DQuat::IDENTITY);

    /// The rotation `v ↦ left · v · right`. Both must have length 1. It is isoclinic if either is ±1.
    #[must_use]
    pub const fn from_quaternions(left: DQuat, right: DQuat) -> Self {
        Self { left, right }
    }

    /// The left and right quaternions.
    #[must_use]
    pub const fn to_quaternions(self) -> (DQuat, DQuat) {
        (self.left, self.right)
    }

    /// The rotation reached by turning at the rate `bivector` for unit time.
    #[must_use]
    pub fn exp(bivector: Bivector) -> Self {
        let (left, right) = bivector.halves();
        Self { left: exp_pure(left), right: exp_pure(right) }
    }

    /// The shortest bivector whose [`exp`](Self::exp) is this rotation: neither angle exceeds π.
    #[must_use]
    pub fn log(self) -> Bivector {
        // The larger angle is α + β, and α + β ≤ π exactly when cos α + cos β ≥ 0.
        let sign = if self.left.w + self.right.w < 0.0 { -1.0 } else { 1.0 };
        Bivector::from_halves(log_unit(self.left * sign), log_unit(self.right * sign))
    }

    /// The invariant planes and their angles, as [`Bivector::planes`] gives them for the logarithm.
    #[must_use]
    pub fn planes(self) -> [PlaneTurn; 2] {
        self.log().planes()
    }

    /// The rotation that undoes this one.
    #[must_use]
    #[inline]
    pub fn inverse(self) -> Self {
        Self { left: self.left.conjugate(), right: self.right.conjugate() }
    }

    /// The rotation a share `t` of the way to `end`, at a steady rate along the shortest path.
    #[must_use]
    pub fn slerp(self, end: Self, t: f64) -> Self {
        self * Self::exp((self.inverse() * end).log() * t)
    }

    /// The same rotation without the drift that a long chain of products gathers.
    #[must_use]
    #[inline]
    pub fn normalize(self) -> Self {
        Self { left: self.left.normalize(), right: self.right.normalize() }
    }
}

fn exp_pure(v: DVec3) -> DQuat {
    let angle = v.length();
    let (sin, cos) = libm::sincos(angle);
    // The length of a tiny vector underflows to 0, where sin x / x is 1.
    let sin_x_over_x = if angle == 0.0 { 1.0 } else { sin / angle };
    DQuat::from_vec4((v * sin_x_over_x).extend(cos))
}

fn log_unit(q: DQuat) -> DVec3 {
    // At ±1 the axis is free, and `normalize_and_length` picks x.
    let (axis, sin) = q.xyz().normalize_and_length();
    axis * libm::atan2(sin, q.w)
}

/// `a * b` applies `b` first.
impl Mul for Rotor {
    type Output = Self;
    #[inline]
    fn mul(self, first: Self) -> Self {
        Self { left: self.left * first.left, right: first.right * self.right }
    }
}

impl MulAssign for Rotor {
    #[inline]
    fn mul_assign(&mut self, first: Self) {
        *self = *self * first;
    }
}

impl Mul<DVec4> for Rotor {
    type Output = DVec4;
    #[inline]
    fn mul(self, v: DVec4) -> DVec4 {
        (self.left * DQuat::from_vec4(v) * self.right).into()
    }
}

/// Carries a plane along with the rotation.
impl Mul<Bivector> for Rotor {
    type Output = Bivector;
    fn mul(self, bivector: Bivector) -> Bivector {
        let (left, right) = bivector.halves();
        Bivector::from_halves(self.left * left, self.right.conjugate() * right)
    }
}
