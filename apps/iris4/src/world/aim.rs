//! Turning you, and lowering the sun where that is not enough, until the bow has a given shape.

use four_math::glam::{DVec2, DVec3, DVec4, Vec4Swizzles};
use four_math::{Bivector, Frame, Rotor};

use super::{Gaze, Scene, Sun};

/// What the bow can be made into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the conics' own names")]
pub enum Shape {
    Circle,
    Ellipse,
    Parabola,
    Hyperbola,
    /// Out of your slice.
    Lost,
}

impl Scene {
    /// Your place on the map: x is √(a·right² + a·up²), across the screen, and y is |a·ana|, off in w.
    #[must_use]
    pub fn place_on_map(&self) -> DVec2 {
        DVec2::new(self.antisolar().xy().length(), self.antisolar().w.abs())
    }

    /// A place on the map, near yours, at which the bow has this shape.
    fn place_for(&self, shape: Shape) -> DVec2 {
        let ((sin, cos), here) = (Self::theta().sin_cos(), self.place_on_map());
        let off = if here.y < 0.35 { here.y } else { 0.0 };
        match shape {
            Shape::Lost => DVec2::new(here.x.min(0.45), sin + 0.08),
            _ => DVec2::new([0.0, 0.6, 1.0, 1.22][shape as usize] * cos, off),
        }
    }

    /// The gaze and sun that show the bow in this shape: looking as level as may be, and with the sun low
    /// enough for the bow to stand above the ground.
    #[must_use]
    pub fn shaped(&self, shape: Shape) -> (Gaze, Sun) {
        let (gaze, sun) = (
            Gaze { pitch: Self::default().gaze.pitch, ..self.gaze },
            Sun { height: self.sun.height.min(0.6), ..self.sun },
        );
        Self { gaze, sun, ..*self }.aimed_at(self.place_for(shape))
    }

    /// The gaze and sun that put you at a place on the map, with the bow ahead. It turns you if it can,
    /// pitches you if it must, and last of all lowers the sun.
    #[must_use]
    pub fn aimed_at(&self, place: DVec2) -> (Gaze, Sun) {
        let place = place.max(DVec2::ZERO).clamp_length_max(1.0 - 1e-9);
        let (ahead, in_slice) = ((1.0 - place.length_squared()).sqrt(), (1.0 - place.y * place.y).sqrt());
        // Up is always in your slice, so a high sun keeps the antisolar point in it, and too far down to face.
        let sun = Sun { height: self.sun.height.min((in_slice * Gaze::MOST_PITCH.sin()).asin()), ..self.sun };
        let (dip, heading) = (sun.height.sin(), self.gaze.heading());
        let level = (in_slice * in_slice - dip * dip).sqrt();

        // With the antisolar point τ to one side, a·forward = level cos τ cos p − dip sin p.
        let cos_aside = |pitch: f64| (ahead + dip * pitch.sin()) / (level * pitch.cos());
        let mut pitch = if cos_aside(self.gaze.pitch) < -1.0 { 0.0 } else { self.gaze.pitch };
        if cos_aside(pitch) > 1.0 {
            let (toward, apart) = (-dip.atan2(level), (ahead / in_slice).min(1.0).acos());
            pitch = pitch.clamp(toward - apart, toward + apart);
        }
        let (cos, now) = (cos_aside(pitch).clamp(-1.0, 1.0), heading.rotor().inverse() * -sun.direction());
        let side = |value: f64| if value < -1e-9 { -1.0 } else { 1.0 };
        let wanted =
            DVec3::new(level * (1.0 - cos * cos).sqrt() * side(now.x), level * cos, place.y * side(now.w));

        // The least turn of your own axes that takes the one to the other.
        let [from, to] = [wanted, now.xzw()].map(|v| DVec4::new(v.x, 0.0, v.y, v.z).normalize_or(DVec4::Z));
        let about_face = || {
            Bivector::between(from, DVec4::new(from.z, 0.0, -from.x, 0.0).normalize_or(DVec4::X))
                .unwrap_or_default()
                * 2.0
        };
        let turn = Rotor::exp(Bivector::between(from, to).unwrap_or_else(about_face));
        (Gaze { pitch, ..self.gaze.with_heading(Frame::from_rotor(heading.rotor() * turn)) }, sun)
    }
}
