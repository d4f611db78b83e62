use std::f64::consts::{PI, TAU};

use four_math::{Bivector, Frame};

/// How you are turned. Up stays in your slice; right, forward and ana turn freely in x, z and w.
///
/// From facing +z you turn, then twist, then look, and the camera then pitches.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Gaze {
    /// Forward toward right.
    pub turn: f64,
    /// Right toward ana.
    pub twist: f64,
    /// Forward toward ana.
    pub look: f64,
    /// Forward toward up.
    pub pitch: f64,
}

/// An angle from −π to π.
fn wrapped(angle: f64) -> f64 {
    angle - TAU * (angle / TAU).round()
}

impl Gaze {
    /// The farthest that the camera pitches.
    pub const MOST_PITCH: f64 = 1.3;

    /// The level frame.
    #[must_use]
    pub fn heading(&self) -> Frame {
        Frame::IDENTITY
            .turned(Bivector::XZ * -self.turn)
            .turned(Bivector::XW * self.twist)
            .turned(Bivector::ZW * self.look)
    }

    /// The camera's frame.
    #[must_use]
    pub fn camera(&self) -> Frame {
        self.heading().turned(Bivector::YZ * -self.pitch)
    }

    /// This gaze with another level frame. Two sets of angles give each; this takes the nearer.
    #[must_use]
    pub fn with_heading(self, heading: Frame) -> Self {
        let (right, forward) = (heading.right(), heading.forward());
        let level = right.x.hypot(right.z);
        // With right along w, turning and looking are one motion, so the turn may stay.
        let turn = if level < 1e-9 { self.turn } else { (-right.z).atan2(right.x) };
        let twist = right.w.atan2(level);
        let [a, b] = [(turn, twist), (wrapped(turn + PI), wrapped(PI - twist))].map(|(turn, twist)| {
            let unlooked = Self { turn, twist, look: 0.0, ..self }.heading();
            Self {
                turn,
                twist,
                look: forward.dot(unlooked.ana()).atan2(forward.dot(unlooked.forward())),
                ..self
            }
        });
        let change = |to: Self| {
            [to.turn - self.turn, to.twist - self.twist, to.look - self.look]
                .map(|a| wrapped(a).abs())
                .iter()
                .sum::<f64>()
        };
        if change(a) <= change(b) { a } else { b }
    }

    /// This gaze after turning about your own axes by the angles of `by`. So a turn never changes your slice.
    #[must_use]
    pub fn moved(self, by: Self) -> Self {
        let pitch = (self.pitch + by.pitch).clamp(-Self::MOST_PITCH, Self::MOST_PITCH);
        let heading = Frame::from_rotor(self.heading().rotor() * by.heading().rotor());
        Self {
            pitch,
            ..if (by.turn, by.twist, by.look) == (0.0, 0.0, 0.0) { self } else { self.with_heading(heading) }
        }
    }

    /// Square to w again, facing as nearly as may be the same way.
    #[must_use]
    pub fn squared_up(self) -> Self {
        let (right, forward) = (self.heading().right(), self.heading().forward());
        Self {
            turn: (2.0 * forward.x - right.z).atan2(2.0 * forward.z + right.x),
            twist: 0.0,
            look: 0.0,
            ..self
        }
    }

    /// A share of the shortest way to `goal`.
    #[must_use]
    pub fn toward(self, goal: Self, share: f64) -> Self {
        let heading = Frame::from_rotor(self.heading().rotor().slerp(goal.heading().rotor(), share));
        Self { pitch: self.pitch + (goal.pitch - self.pitch) * share, ..self.with_heading(heading) }
    }
}
