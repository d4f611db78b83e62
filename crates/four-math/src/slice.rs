use glam::{DMat4, DVec3, DVec4};

use crate::{Frame, Ray};

/// A hyperplane of 4D space with coordinates of its own: the 3D world that a body sees.
///
/// Slice coordinates run right, up and forward from the origin. The fourth says how far ana of the
/// slice a point lies.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Slice {
    origin: DVec4,
    axes: DMat4,
}

impl Slice {
    /// The slice through `origin` spanned by the frame's right, up and forward.
    #[must_use]
    pub fn through(origin: DVec4, frame: Frame) -> Self {
        Self { origin, axes: frame.to_mat4() }
    }

    /// The slice at a constant `w`, with the world's own x, y and z.
    #[must_use]
    pub fn at_w(w: f64) -> Self {
        Self::through(DVec4::W * w, Frame::IDENTITY)
    }

    /// The same slice with its origin moved by `offset`, in world coordinates.
    #[must_use]
    pub fn shifted(mut self, offset: DVec4) -> Self {
        self.origin += offset;
        self
    }

    /// The point whose slice coordinates are zero.
    #[must_use]
    #[inline]
    pub fn origin(&self) -> DVec4 {
        self.origin
    }

    /// Right, up, forward and ana as columns.
    #[must_use]
    #[inline]
    pub fn axes(&self) -> &DMat4 {
        &self.axes
    }

    /// A world point in slice coordinates.
    #[must_use]
    #[inline]
    pub fn to_local(&self, point: DVec4) -> DVec4 {
        self.vector_to_local(point - self.origin)
    }

    /// A world direction in slice coordinates.
    #[must_use]
    #[inline]
    pub fn vector_to_local(&self, vector: DVec4) -> DVec4 {
        self.axes.transpose() * vector
    }

    /// A point of the slice in the world.
    #[must_use]
    #[inline]
    pub fn to_world(&self, point: DVec3) -> DVec4 {
        self.origin + self.vector_to_world(point)
    }

    /// A direction of the slice in the world.
    #[must_use]
    #[inline]
    pub fn vector_to_world(&self, vector: DVec3) -> DVec4 {
        self.axes * vector.extend(0.0)
    }

    /// The ray from the origin along a direction of the slice, or `None` if that is zero or not finite.
    #[must_use]
    pub fn ray(&self, direction: DVec3) -> Option<Ray> {
        Ray::try_new(self.origin, self.vector_to_world(direction))
    }

    /// How far along `ray` it crosses the slice, or `None` if it runs parallel or away.
    #[must_use]
    pub fn crossing(&self, ray: &Ray) -> Option<f64> {
        let distance = -self.to_local(ray.origin).w / self.axes.w_axis.dot(ray.direction);
        (distance.is_finite() && distance >= 0.0).then_some(distance)
    }
}
