use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub};

use glam::{DVec3, DVec4};

/// A weighted sum of the six coordinate planes: an angular velocity, or the logarithm of a rotation.
///
/// `Bivector::XY * θ` turns x toward y by θ radians.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "bytemuck", derive(bytemuck::Pod, bytemuck::Zeroable))]
#[repr(C)]
pub struct Bivector {
    /// Radians from x toward y.
    pub xy: f64,
    /// Radians from x toward z.
    pub xz: f64,
    /// Radians from x toward w.
    pub xw: f64,
    /// Radians from y toward z.
    pub yz: f64,
    /// Radians from y toward w.
    pub yw: f64,
    /// Radians from z toward w.
    pub zw: f64,
}

/// One of a rotation's two invariant planes, and how far it turns.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct PlaneTurn {
    /// The plane, as a simple bivector of length 1.
    pub plane: Bivector,
    /// The angle in radians, in the plane's own sense.
    pub angle: f64,
}

impl Bivector {
    /// No turn.
    pub const ZERO: Self = Self::from_array([0.0; 6]);
    /// Turns x toward y.
    pub const XY: Self = Self { xy: 1.0, ..Self::ZERO };
    /// Turns x toward z.
    pub const XZ: Self = Self { xz: 1.0, ..Self::ZERO };
    /// Turns x toward w.
    pub const XW: Self = Self { xw: 1.0, ..Self::ZERO };
    /// Turns y toward z.
    pub const YZ: Self = Self { yz: 1.0, ..Self::ZERO };
    /// Turns y toward w.
    pub const YW: Self = Self { yw: 1.0, ..Self::ZERO };
    /// Turns z toward w.
    pub const ZW: Self = Self { zw: 1.0, ..Self::ZERO };

    /// From components in the order xy, xz, xw, yz, yw, zw.
    #[must_use]
    pub const fn from_array([xy, xz, xw, yz, yw, zw]: [f64; 6]) -> Self {
        Self { xy, xz, xw, yz, yw, zw }
    }

    /// The components in the order xy, xz, xw, yz, yw, zw.
    #[must_use]
    pub const fn to_array(self) -> [f64; 6] {
        [self.xy, self.xz, self.xw, self.yz, self.yw, self.zw]
    }

    /// `a ∧ b`, which turns `a` toward `b`. Its length is the area of their parallelogram.
    #[must_use]
    pub fn wedge(a: DVec4, b: DVec4) -> Self {
        let minor = |i: usize, j: usize| a[i] * b[j] - a[j] * b[i];
        Self::from_array([minor(0, 1), minor(0, 2), minor(0, 3), minor(1, 2), minor(1, 3), minor(2, 3)])
    }

    /// The least turn that takes one unit vector to another. `None` if they are opposite, or not finite.
    ///
    /// ```
    /// # use four_math::{Bivector, Rotor, glam::DVec4};
    /// let (from, to) = (DVec4::X, DVec4::new(-0.6, 0.0, 0.0, 0.8));
    /// assert!((Rotor::exp(Bivector::between(from, to).unwrap()) * from).distance(to) < 1e-15);
    /// assert_eq!([from, -from].map(|to| Bivector::between(from, to)), [Some(Bivector::ZERO), None]);
    /// assert_eq!(Bivector::between(from.with_x(f64::INFINITY), from), None);
    /// ```
    #[must_use]
    pub fn between(from: DVec4, to: DVec4) -> Option<Self> {
        let (plane, cos) = (Self::wedge(from, to), from.dot(to));
        match plane.length() {
            sin if !(sin + cos).is_finite() => None,
            sin if sin > 1e-9 => Some(plane / sin * libm::atan2(sin, cos)),
            _ => (cos > 0.0).then_some(plane),
        }
    }

    /// Each plane replaced by the one perpendicular to it: XY becomes ZW, and ZW becomes XY.
    ///
    /// For a plane `p`, `p + p.dual() * k` is a double rotation, isoclinic when `k` is ±1.
    #[must_use]
    pub fn dual(self) -> Self {
        Self::from_array([self.zw, -self.yw, self.yz, self.xw, -self.xz, self.xy])
    }

    /// The sum of the products of like components.
    #[must_use]
    pub fn dot(self, other: Self) -> f64 {
        self.zip(other, f64::mul).to_array().iter().sum()
    }

    /// The root of the sum of the two squared angles.
    #[must_use]
    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// The velocity of the point `v` under this angular velocity.
    #[must_use]
    pub fn velocity_at(self, v: DVec4) -> DVec4 {
        DVec4::new(
            -self.xy * v.y - self.xz * v.z - self.xw * v.w,
            self.xy * v.x - self.yz * v.z - self.yw * v.w,
            self.xz * v.x + self.yz * v.y - self.zw * v.w,
            self.xw * v.x + self.yw * v.y + self.zw * v.z,
        )
    }

    /// The two perpendicular planes that this is a sum of.
    ///
    /// The second plane is the [dual](Self::dual) of the first, and the first angle is at least the
    /// size of the second, which may be negative. Where the angles are equal, opposite or zero, many
    /// pairs of planes serve, and this is one of them.
    ///
    /// ```
    /// # use four_math::Bivector;
    /// let [first, second] = (Bivector::XY * 0.2 - Bivector::ZW * 0.6).planes();
    /// assert!((first.angle - 0.6).abs() < 1e-15 && (second.angle + 0.2).abs() < 1e-15);
    /// assert!((first.plane + Bivector::ZW).length() < 1e-15);
    /// ```
    #[must_use]
    pub fn planes(self) -> [PlaneTurn; 2] {
        let (left, right) = self.halves();
        let (left_axis, left_angle) = left.normalize_and_length();
        let (right_axis, right_angle) = right.normalize_and_length();
        let plane = Self::from_halves(left_axis / 2.0, right_axis / 2.0);
        [
            PlaneTurn { plane, angle: right_angle + left_angle },
            PlaneTurn { plane: plane.dual(), angle: right_angle - left_angle },
        ]
    }

    /// The pure quaternions `a` and `b` for which the velocity of `v` is `a v + v b`, with w the real
    /// axis. Multiplying by i on the left is WX + YZ, and on the right WX − YZ; j and k follow in turn.
    pub(crate) fn halves(self) -> (DVec3, DVec3) {
        let spatial = DVec3::new(self.yz, -self.xz, self.xy);
        let from_w = -DVec3::new(self.xw, self.yw, self.zw);
        ((from_w + spatial) / 2.0, (from_w - spatial) / 2.0)
    }

    pub(crate) fn from_halves(left: DVec3, right: DVec3) -> Self {
        let (spatial, from_w) = (left - right, left + right);
        Self::from_array([spatial.z, -spatial.y, -from_w.x, spatial.x, -from_w.y, -from_w.z])
    }

    fn zip(self, other: Self, f: impl Fn(f64, f64) -> f64) -> Self {
        let (a, b) = (self.to_array(), other.to_array());
        Self::from_array(std::array::from_fn(|i| f(a[i], b[i])))
    }
}

impl From<[f64; 6]> for Bivector {
    fn from(components: [f64; 6]) -> Self {
        Self::from_array(components)
    }
}

impl From<Bivector> for [f64; 6] {
    fn from(bivector: Bivector) -> Self {
        bivector.to_array()
    }
}

impl Add for Bivector {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        self.zip(other, f64::add)
    }
}

impl AddAssign for Bivector {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Bivector {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self.zip(other, f64::sub)
    }
}

impl Neg for Bivector {
    type Output = Self;
    fn neg(self) -> Self {
        self * -1.0
    }
}

impl Mul<f64> for Bivector {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self::from_array(self.to_array().map(|c| c * factor))
    }
}

impl Mul<Bivector> for f64 {
    type Output = Bivector;
    fn mul(self, bivector: Bivector) -> Bivector {
        bivector * self
    }
}

impl Div<f64> for Bivector {
    type Output = Self;
    fn div(self, divisor: f64) -> Self {
        Self::from_array(self.to_array().map(|c| c / divisor))
    }
}
