use four_math::glam::{DVec2, DVec3, UVec2};

/// A pinhole camera that looks along +z, with +x to the right and +y up, and square pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lens {
    /// The picture's width and height in pixels.
    pub size: UVec2,
    /// The tangent of half the vertical field of view.
    pub tan_half_height: f64,
}

impl Lens {
    /// The side of a pixel on the plane z = 1.
    #[must_use]
    pub fn pixel_size(&self) -> f64 {
        2.0 * self.tan_half_height / f64::from(self.size.y)
    }

    /// The tangents of the horizontal and vertical half-angles.
    #[must_use]
    pub fn tan_half(&self) -> DVec2 {
        self.size.as_dvec2() * self.pixel_size() / 2.0
    }

    /// The unit direction through the middle of a pixel, counted from the top left.
    #[must_use]
    pub fn direction(&self, pixel: UVec2) -> DVec3 {
        let on_plane = (pixel.as_dvec2() + 0.5) * self.pixel_size() - self.tan_half();
        DVec3::new(on_plane.x, -on_plane.y, 1.0).normalize()
    }
}
