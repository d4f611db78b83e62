//! An array that shaders can index, kept in a texture because WebGL2 has no storage buffers.

use four_math::glam::{DVec3, UVec2};
use wgpu::{Device, Queue, TextureView};

use super::{DrawError, plumbing};

pub(super) const ROW_BITS: u32 = 10;
const ROW: usize = 1 << ROW_BITS;

/// Four words, each an integer or the bits of an `f32`.
pub(super) type Texel = [u32; 4];

pub(super) fn texel(v: DVec3, last: u32) -> Texel {
    let [x, y, z] = v.as_vec3().to_array().map(f32::to_bits);
    [x, y, z, last]
}

#[derive(Debug)]
pub(super) struct Table {
    pub texels: Vec<Texel>,
    pub view: TextureView,
}

impl Table {
    pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba32Uint;

    pub fn new(device: &Device) -> Self {
        Self { texels: Vec::new(), view: Self::texture(device, 1) }
    }

    fn texture(device: &Device, rows: u32) -> TextureView {
        let size = UVec2::new(ROW as u32, rows);
        plumbing::texture(device, size, Self::FORMAT, wgpu::TextureUsages::COPY_DST)
    }

    /// Sends the texels, and says whether that took a new texture.
    pub fn upload(&mut self, device: &Device, queue: &Queue) -> Result<bool, DrawError> {
        let rows = self.texels.len().div_ceil(ROW).max(1);
        if rows.next_power_of_two() > device.limits().max_texture_dimension_2d as usize {
            return Err(DrawError::TooMuchGeometry);
        }
        let grown = rows as u32 > self.view.texture().height();
        if grown {
            self.view = Self::texture(device, rows.next_power_of_two() as u32);
        }
        self.texels.resize(rows * ROW, [0; 4]);
        plumbing::write(queue, &self.view, bytemuck::cast_slice(&self.texels));
        Ok(grown)
    }
}
