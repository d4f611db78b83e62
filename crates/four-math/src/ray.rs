use glam::DVec4;

/// A half-line in 4D.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "bytemuck", derive(bytemuck::Pod, bytemuck::Zeroable))]
#[repr(C)]
pub struct Ray {
    /// Where it starts.
    pub origin: DVec4,
    /// Where it heads, with length 1.
    pub direction: DVec4,
}

impl Ray {
    /// The ray along `toward`, which may have any length, or `None` if that is zero or anything is
    /// not finite.
    #[must_use]
    pub fn try_new(origin: DVec4, toward: DVec4) -> Option<Self> {
        let direction = (toward / toward.abs().max_element()).try_normalize()?;
        origin.is_finite().then_some(Self { origin, direction })
    }

    /// The point `distance` along the ray.
    #[must_use]
    #[inline]
    pub fn at(&self, distance: f64) -> DVec4 {
        self.origin + self.direction * distance
    }
}
