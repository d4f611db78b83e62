use std::sync::LazyLock;

use four_math::Bivector;
use four_math::glam::DVec4;

/// One step's input. [`Stick::FULL`] is the full turn rate; more than the limits counts as the limits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stick {
    /// Nose up, to [`Stick::MOST`].
    pub pitch: i8,
    /// Nose right, to [`Stick::MOST`].
    pub yaw: i8,
    /// Right wing down, to [`Stick::FULL`].
    pub roll: i8,
}

impl Stick {
    /// A key held, or a stick pushed all the way.
    pub const FULL: i8 = 40;
    /// The most that a mouse may turn.
    pub const MOST: i8 = 3 * Self::FULL;
    /// Radians a second at full stick.
    pub const TURN_RATE: f64 = 1.7;

    /// Whether it is within the limits.
    #[must_use]
    pub fn is_possible(self) -> bool {
        self.pitch.unsigned_abs().max(self.yaw.unsigned_abs()) <= Self::MOST.unsigned_abs()
            && self.roll.unsigned_abs() <= Self::FULL.unsigned_abs()
    }
}

/// The double rotation that each control makes, per radian.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Steering {
    /// Nose up, and a little ana.
    pub pitch: Bivector,
    /// Nose right, and a little ana.
    pub yaw: Bivector,
    /// Right wing down, with the nose tipping ana.
    pub roll: Bivector,
}

impl Steering {
    /// Each turn also turns the plane perpendicular to its own, by `coupling` times as much. That second
    /// plane never holds the nose when the first does, so pitch and yaw would never take it into w. Their
    /// planes therefore lean into w by `tilt` radians.
    #[must_use]
    pub fn new(coupling: f64, tilt: f64) -> Self {
        let ([right, up, forward, ana], (sin, cos)) = (DVec4::AXES, libm::sincos(tilt));
        let nose_toward = |side: DVec4, other: DVec4| {
            Bivector::wedge(forward, side * cos + ana * sin)
                + Bivector::wedge(other, ana * cos - side * sin) * coupling
        };
        Self {
            pitch: nose_toward(up, right),
            yaw: nose_toward(right, up),
            roll: Bivector::wedge(up, right) + Bivector::wedge(forward, ana) * coupling,
        }
    }

    /// The game's: coupling 0.5 and tilt 30°.
    #[must_use]
    pub fn standard() -> &'static Self {
        static STANDARD: LazyLock<Steering> =
            LazyLock::new(|| Steering::new(0.5, std::f64::consts::FRAC_PI_6));
        &STANDARD
    }

    /// The three turns as one, so that their order cannot matter.
    #[must_use]
    pub fn turn(&self, pitch: f64, yaw: f64, roll: f64) -> Bivector {
        self.pitch * pitch + self.yaw * yaw + self.roll * roll
    }
}
