//! The marchers on wgpu.
//!
//! They take your device, encoder and target, and stay within WebGL2's limits. They find the hits;
//! you supply the colours as [`Shading`]. A renderer writes its buffers through the queue, so submit
//! one draw before you record its next.

mod foam;
mod land;
mod plumbing;
mod table;

pub use foam::{CellLook, FoamRenderer, FoamView};
pub use land::{LandLook, LandRenderer};
pub use wgpu;

/// Your part of a renderer's shader.
#[derive(Clone, Copy, Debug)]
pub struct Shading<'a> {
    /// WGSL that defines the functions which the renderer asks for. Names that start with `march_` are
    /// the renderer's. As with any shader, wgpu reports a mistake to the device's error handler.
    pub wgsl: &'a str,
    /// The layout of your `@group(1)`, if the WGSL has one.
    pub layout: Option<&'a wgpu::BindGroupLayout>,
    /// The format of the targets that you will draw to.
    pub target_format: wgpu::TextureFormat,
}

/// Where a renderer draws.
#[derive(Debug)]
pub struct Canvas<'a> {
    /// The device that the renderer was made on.
    pub device: &'a wgpu::Device,
    /// Its queue.
    pub queue: &'a wgpu::Queue,
    /// Takes the passes.
    pub encoder: &'a mut wgpu::CommandEncoder,
    /// Has the size of the view's lens. Every pixel is overwritten.
    pub target: &'a wgpu::TextureView,
    /// Your `@group(1)`.
    pub bind_group: Option<&'a wgpu::BindGroup>,
    /// Sixteen numbers that your WGSL can read as `constants`, a `mat4x4f`. On a software driver that is
    /// many times cheaper than reading a uniform.
    pub constants: four_math::glam::Mat4,
}

impl<'a> Canvas<'a> {
    /// A canvas with no bind group, and with zeros for constants.
    pub fn new(
        device: &'a wgpu::Device,
        queue: &'a wgpu::Queue,
        encoder: &'a mut wgpu::CommandEncoder,
        target: &'a wgpu::TextureView,
    ) -> Self {
        Self { device, queue, encoder, target, bind_group: None, constants: four_math::glam::Mat4::ZERO }
    }
}

/// Why a picture cannot be drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DrawError {
    /// The picture has no pixels, or more than the device allows.
    #[error("the picture is {width}×{height}, and this device draws from 1 to {limit} pixels each way")]
    BadSize {
        /// Its width.
        width: u32,
        /// Its height.
        height: u32,
        /// The device's largest texture side.
        limit: u32,
    },
    /// The section does not fit in a texture.
    #[error("the section has too many faces and edges for this device")]
    TooMuchGeometry,
    /// A view of land is out of range.
    #[error(transparent)]
    Land(#[from] crate::LandError),
}
