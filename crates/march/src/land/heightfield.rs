use four_math::glam::{DVec4, UVec3};

use super::Grain;
use super::volume::Volume;

/// Under a lake a foam's ground stops this far below the water, so that no cell breaks the surface.
pub(crate) const FOAM_BED: u8 = 3;

/// The half-widths, in columns, of the cubes over which the tallest column is kept.
const REACHES: [i32; 5] = [1, 2, 3, 4, 8];

/// Why land cannot be made or viewed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LandError {
    /// A side is 0 or too long.
    #[error("the land is {0} columns, and each side must be from 1 to 256")]
    BadSize(UVec3),
    /// The heights do not fill the size.
    #[error("the land needs {needed} heights, and was given {given}")]
    WrongCount {
        /// The product of the sides.
        needed: usize,
        /// How many came.
        given: usize,
    },
    /// The view is out of range.
    #[error(
        "a view must be finite and level, within 1e12 of the origin and 512 of y = 0, and reach from 1 to 1,024 columns"
    )]
    BadView,
}

/// Heights over x, z and w, repeating without end.
///
/// ```
/// # use {four_math::{Ray, glam::{DVec4, UVec3}}, march4::{Grain, Heightfield}};
/// // A plain 5 high, with a wall 9 high at every fourth w.
/// let land = Heightfield::new(UVec3::new(1, 1, 4), vec![5, 5, 5, 9], 0)?;
/// let ray = Ray { origin: DVec4::new(0.5, 7.5, 0.5, 0.5), direction: DVec4::W };
/// let hit = land.cast(Grain::Voxel, &ray, 100.0).unwrap();
/// assert_eq!((hit.distance, hit.normal), (2.5, DVec4::NEG_W));
/// # Ok::<(), march4::LandError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Heightfield {
    pub(crate) heights: Volume,
    ceilings: Vec<Volume>,
    water: u8,
    highest: u8,
}

impl Heightfield {
    /// The longest side. It is the largest 3D texture that WebGL2 promises.
    pub const MAX_SIDE: u32 = 256;

    /// Takes `size` columns along x, z and w, with x running fastest and w slowest. Lakes fill up to
    /// the height `water`.
    ///
    /// # Errors
    /// If a side is 0 or over [`MAX_SIDE`](Self::MAX_SIDE), or the heights are too few or too many.
    pub fn new(size: UVec3, heights: Vec<u8>, water: u8) -> Result<Self, LandError> {
        if size.min_element() == 0 || size.max_element() > Self::MAX_SIDE {
            return Err(LandError::BadSize(size));
        }
        let (needed, given) = (size.element_product() as usize, heights.len());
        if needed != given {
            return Err(LandError::WrongCount { needed, given });
        }
        let (highest, heights) =
            (heights.iter().fold(0, |most, &height| height.max(most)), Volume { size, bytes: heights });
        let (mut ceilings, mut reached) = (Vec::<Volume>::new(), 0);
        for reach in REACHES {
            ceilings.push(ceilings.last().unwrap_or(&heights).dilated(reach - reached));
            reached = reach;
        }
        Ok(Self { heights, ceilings, water, highest })
    }

    /// Columns along x, z and w.
    #[must_use]
    pub fn size(&self) -> UVec3 {
        self.heights.size
    }

    /// The heights as they were given.
    #[must_use]
    pub fn heights(&self) -> &[u8] {
        &self.heights.bytes
    }

    /// The height of the lakes.
    #[must_use]
    pub fn water(&self) -> u8 {
        self.water
    }

    /// The height of the tallest column.
    #[must_use]
    pub fn highest(&self) -> u8 {
        self.highest
    }

    /// The height of the column that holds a point. The point's y does not matter.
    #[must_use]
    #[inline]
    pub fn height_at(&self, point: DVec4) -> u8 {
        self.heights.under(point)
    }

    /// Whether the cell with this [seed](Grain::seed) is ground.
    #[must_use]
    #[inline]
    pub fn is_ground(&self, grain: Grain, seed: DVec4) -> bool {
        let height = self.height_at(seed);
        let sunk = grain != Grain::Voxel && height < self.water;
        seed.y < f64::from(if sunk { height.min(self.water.saturating_sub(FOAM_BED)) } else { height })
    }

    /// For each column, a height that no column within `reach` of any point of it exceeds, and the
    /// reach for which that really holds. `None` if the reach is too long.
    #[inline]
    pub(crate) fn ceiling(&self, reach: f64) -> Option<(&Volume, f64)> {
        self.ceilings.iter().zip(REACHES.map(f64::from)).find(|&(_, covered)| covered >= reach)
    }
}
