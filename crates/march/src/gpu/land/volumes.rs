//! The land's 3D textures.

use four_math::glam::{DVec4, IVec3};
use wgpu::{Device, Queue, TextureFormat, TextureView};

use crate::gpu::plumbing;
use crate::{Heightfield, Shadows};

/// Heights; the shadows' heights beside the land's, for filtering; and the relief. The middle one is
/// signed because Mesa rounds a filtered unsigned byte back to a byte, which shows as bands.
pub(super) const FORMATS: [TextureFormat; 3] =
    [TextureFormat::R8Unorm, TextureFormat::Rg8Snorm, TextureFormat::Rgba8Unorm];
/// The relief's bytes are 128 plus this many times each slope, and the depth of a hollow.
pub(super) const RELIEF_SCALE: i16 = 24;

#[derive(Debug)]
pub(super) struct Volumes {
    pub views: [TextureView; 3],
    pub shadows: Shadows,
    sun: Option<DVec4>,
    pairs: Vec<[u8; 2]>,
}

/// Per column: the slopes along x, z and w over two columns each way, and how far it lies below those six.
fn relief(land: &Heightfield) -> Vec<u32> {
    let (heights, count) = (&land.heights, land.heights().len());
    let byte = |quarters: i16| (128 + quarters * (RELIEF_SCALE / 4)).clamp(0, 255) as u32;
    let (mut texels, mut rises) = (vec![0u32; count], vec![0i16; count]);
    let mut hollows: Vec<i16> = land.heights().iter().map(|&height| -6 * i16::from(height)).collect();
    for (axis, shift) in IVec3::AXES.into_iter().zip([0, 8, 16]) {
        heights.zip_shifted(&mut rises, axis * 2, |to, from| *to = from.into());
        heights.zip_shifted(&mut rises, axis * -2, |to, from| *to -= i16::from(from));
        texels.iter_mut().zip(&rises).for_each(|(texel, &rise)| *texel |= byte(rise) << shift);
        for offset in [axis * 2, axis * -2] {
            heights.zip_shifted(&mut hollows, offset, |to, from| *to += i16::from(from));
        }
    }
    texels
        .iter_mut()
        .zip(&hollows)
        .for_each(|(texel, &hollow)| *texel = (*texel | byte(hollow * 2 / 3) << 24).to_le());
    texels
}

impl Volumes {
    pub fn new(device: &Device, queue: &Queue, land: &Heightfield) -> Self {
        let views = FORMATS.map(|format| plumbing::volume(device, land.size(), format));
        plumbing::write(queue, &views[0], land.heights());
        plumbing::write(queue, &views[2], bytemuck::cast_slice(&relief(land)));
        Self { views, shadows: Shadows::new(land, DVec4::Y), sun: None, pairs: Vec::new() }
    }

    /// Casts the shadows again if the sun has moved.
    pub fn light(&mut self, queue: &Queue, land: &Heightfield, sun: DVec4) {
        if self.sun.replace(sun) != Some(sun) {
            self.shadows.recast(land, sun);
            let (shadows, scale) = (&self.shadows.volume.bytes, self.shadows.scale);
            self.pairs.clear();
            self.pairs.extend(shadows.iter().zip(land.heights()).map(|(&shadow, &height)| {
                [shadow, height * scale].map(|byte| byte.min(254).wrapping_sub(127))
            }));
            plumbing::write(queue, &self.views[1], self.pairs.as_flattened());
        }
    }
}
