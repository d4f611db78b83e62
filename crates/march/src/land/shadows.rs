use four_math::glam::{DVec4, Vec4Swizzles};

use super::Heightfield;
use super::volume::Volume;

/// No shadow is longer than 2 to this power, in columns.
const MOST_DOUBLINGS: u32 = 9;

/// For every column, the height below which the sun is hidden.
///
/// The sun is any 4D direction, so a hill that is off in w can cast the shadow. The heights come from
/// doubling: what shades a column from within 2k steps shades it from within k, or shades the column k
/// steps sunward from within k. Steps are rounded to columns, so an edge strays by up to half a column
/// for each doubling, and typically by one in all.
#[derive(Clone, Debug)]
pub struct Shadows {
    /// Heights times `scale`.
    pub(crate) volume: Volume,
    spare: Volume,
    pub(crate) scale: u8,
}

impl Shadows {
    /// The shadows of `land` under a sun in the direction `sun`. A sun that is not above level lights nothing.
    #[must_use]
    pub fn new(land: &Heightfield, sun: DVec4) -> Self {
        let mut shadows = Self { volume: land.heights.clone(), spare: land.heights.clone(), scale: 1 };
        shadows.recast(land, sun);
        shadows
    }

    /// Casts them again, in the same memory. It takes about a nanosecond a column.
    pub fn recast(&mut self, land: &Heightfield, sun: DVec4) {
        let scale = u8::MAX / land.highest().max(land.water()).max(16);
        (self.scale, self.volume.size, self.spare.size) = (scale, land.size(), land.size());
        self.spare.bytes.clear();
        self.spare.bytes.extend(land.heights().iter().map(|height| height * scale));
        self.volume.bytes.resize(land.heights().len(), 0);

        let longest = sun.xzw().abs().max_element();
        let (step, drop) = (sun.xzw() / longest, sun.y / longest * f64::from(scale));
        if !(drop > 0.0 && drop < 255.0) {
            return self.volume.bytes.fill(if drop > 0.0 { 0 } else { u8::MAX });
        }
        let leap = |steps: f64| ((step * steps).round().as_ivec3(), (drop * steps).round() as u8);
        let (offset, fall) = leap(1.0);
        self.spare.zip_shifted(&mut self.volume.bytes, offset, |to, from| *to = from.saturating_sub(fall));
        for (offset, fall) in
            (0..MOST_DOUBLINGS).map(|power| leap(f64::from(1 << power))).take_while(|leap| leap.1 < u8::MAX)
        {
            self.spare.bytes.copy_from_slice(&self.volume.bytes);
            self.spare.zip_shifted(&mut self.volume.bytes, offset, |to, from| {
                *to = from.saturating_sub(fall).max(*to);
            });
        }
    }

    /// The height of the shadow over a point's column.
    #[must_use]
    pub fn height_at(&self, point: DVec4) -> f64 {
        f64::from(self.volume.under(point)) / f64::from(self.scale)
    }
}
