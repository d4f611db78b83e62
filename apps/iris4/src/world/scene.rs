use std::ops::RangeInclusive;

use four_math::Cone;
use four_math::glam::DVec4;
use march4::Grain;

use super::Gaze;
use crate::optics::{Bow, Order};

/// Where the sun stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sun {
    /// Above level.
    pub height: f64,
    /// From +z toward +x.
    pub bearing: f64,
    /// Toward +w.
    pub lean: f64,
}

impl Default for Sun {
    fn default() -> Self {
        Self { height: 22f64.to_radians(), bearing: std::f64::consts::PI, lean: 0.0 }
    }
}

impl Sun {
    /// The unit direction toward it.
    #[must_use]
    pub fn direction(&self) -> DVec4 {
        let [height, bearing, lean] = [self.height, self.bearing, self.lean].map(f64::sin_cos);
        DVec4::new(height.1 * lean.1 * bearing.0, height.0, height.1 * lean.1 * bearing.1, height.1 * lean.0)
    }
}

/// All that a picture needs, besides the land.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scene {
    /// Where your eye is.
    pub eye: DVec4,
    /// How you are turned.
    pub gaze: Gaze,
    /// The sun.
    pub sun: Sun,
    /// What the land is made of.
    pub grain: Grain,
    /// The raindrops' radius in millimetres.
    pub drop_radius: f64,
    /// Tint the land by how far off in w it lies.
    pub fae_colours: bool,
    /// Show the secondary bow.
    pub second_bow: bool,
    /// Draw the conic that the formula predicts.
    pub conic: bool,
    /// See twice as far.
    pub far_view: bool,
    /// The time, for the ripples.
    pub seconds: f64,
}

impl Default for Scene {
    fn default() -> Self {
        Self {
            eye: DVec4::ZERO,
            gaze: Gaze { pitch: 0.08, ..Gaze::default() },
            sun: Sun::default(),
            grain: Grain::Voxel,
            drop_radius: 0.4,
            fae_colours: true,
            second_bow: true,
            conic: true,
            far_view: false,
            seconds: 0.0,
        }
    }
}

impl Scene {
    /// The drop radii on offer, from fog to a downpour.
    pub const DROP_RADII: RangeInclusive<f64> = 0.01..=1.0;

    /// The direction opposite the sun, as right, up, forward and ana of the camera.
    #[must_use]
    pub fn antisolar(&self) -> DVec4 {
        self.gaze.camera().rotor().inverse() * -self.sun.direction()
    }

    /// The angle of the conic: the geometric primary bow at 700 nm.
    #[must_use]
    pub fn theta() -> f64 {
        Bow::new(Order::Primary, 700.0).angle()
    }

    /// The bow as a cone. `None` only if an angle is not finite.
    #[must_use]
    pub fn cone(&self) -> Option<Cone> {
        Cone::try_new(self.antisolar(), Self::theta())
    }
}

/// One of the angles that shape the bow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is a field of Gaze or Sun")]
pub enum Control {
    Turn,
    Pitch,
    Twist,
    Look,
    SunHeight,
    SunBearing,
    SunLean,
}

impl Control {
    /// All seven.
    pub const ALL: [Self; 7] =
        [Self::Turn, Self::Pitch, Self::Twist, Self::Look, Self::SunHeight, Self::SunBearing, Self::SunLean];

    /// Its name in commands and links.
    #[must_use]
    pub fn id(self) -> &'static str {
        ["turn", "pitch", "twist", "look", "sun-height", "sun-bearing", "sun-lean"][self as usize]
    }

    /// Its name for people.
    #[must_use]
    pub fn name(self) -> &'static str {
        ["turn", "pitch", "twist", "look into w", "sun height", "sun bearing", "sun lean"][self as usize]
    }

    /// Its range, in degrees.
    #[must_use]
    pub fn range(self) -> RangeInclusive<f64> {
        match self {
            Self::Turn | Self::Twist | Self::Look => -180.0..=180.0,
            Self::Pitch => -Gaze::MOST_PITCH.to_degrees()..=Gaze::MOST_PITCH.to_degrees(),
            Self::SunHeight => 0.0..=90.0,
            Self::SunBearing => 0.0..=360.0,
            Self::SunLean => -90.0..=90.0,
        }
    }

    /// Sets it in degrees. An angle that goes right round is brought into its range.
    pub fn set(self, scene: &mut Scene, degrees: f64) {
        let (range, start) = (self.range(), *self.range().start());
        let wraps = range.end() - start == 360.0 && !range.contains(&degrees);
        *self.of(scene) = if wraps {
            start + (degrees - start).rem_euclid(360.0)
        } else {
            degrees.clamp(start, *range.end())
        }
        .to_radians();
    }

    /// Its angle in a scene, in radians.
    pub fn of(self, scene: &mut Scene) -> &mut f64 {
        match self {
            Self::Turn => &mut scene.gaze.turn,
            Self::Pitch => &mut scene.gaze.pitch,
            Self::Twist => &mut scene.gaze.twist,
            Self::Look => &mut scene.gaze.look,
            Self::SunHeight => &mut scene.sun.height,
            Self::SunBearing => &mut scene.sun.bearing,
            Self::SunLean => &mut scene.sun.lean,
        }
    }
}
