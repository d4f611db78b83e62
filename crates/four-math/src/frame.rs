use glam::{DMat4, DVec4};

use crate::{Bivector, Rotor};

/// A body's four orthonormal directions: right, up, forward, and ana, along which it cannot see.
///
/// In the body's own coordinates these are x, y, z and w.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "bytemuck", derive(bytemuck::Pod, bytemuck::Zeroable))]
#[repr(transparent)]
pub struct Frame(Rotor);

impl Frame {
    /// Square to the world's axes.
    pub const IDENTITY: Self = Self(Rotor::IDENTITY);

    /// The world's axes, rotated.
    #[must_use]
    pub const fn from_rotor(rotor: Rotor) -> Self {
        Self(rotor)
    }

    /// The rotation from the body's coordinates to the world's.
    #[must_use]
    pub const fn rotor(self) -> Rotor {
        self.0
    }

    /// This frame after a turn in its own planes: `Bivector::ZW` tips forward toward ana.
    /// It stays orthonormal however many turns it makes.
    #[must_use]
    pub fn turned(self, turn: Bivector) -> Self {
        Self((self.0 * Rotor::exp(turn)).normalize())
    }

    /// The body's x.
    #[must_use]
    pub fn right(self) -> DVec4 {
        self.0 * DVec4::X
    }

    /// The body's y.
    #[must_use]
    pub fn up(self) -> DVec4 {
        self.0 * DVec4::Y
    }

    /// The body's z.
    #[must_use]
    pub fn forward(self) -> DVec4 {
        self.0 * DVec4::Z
    }

    /// The body's w: the normal of its slice. The opposite direction is kata.
    #[must_use]
    pub fn ana(self) -> DVec4 {
        self.0 * DVec4::W
    }

    /// Right, up, forward and ana as columns.
    #[must_use]
    pub fn to_mat4(self) -> DMat4 {
        self.0.to_mat4()
    }
}
