//! The dashed gold line that the formula predicts.

use four_math::Conic;
use four_math::glam::{Vec2, Vec4};
use four_shell::{Gpu, PICTURE_FORMAT, ScreenPass, wgpu};
use march4::Lens;

const DASHES: usize = 96;

/// `Dashes` in conic.wgsl.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Uniforms {
    ends: [Vec4; DASHES],
    half_size: Vec2,
    half_width: f32,
    padding: f32,
}

pub(super) struct Dashes(ScreenPass<Uniforms>);

impl Dashes {
    pub fn new(gpu: &Gpu) -> Self {
        let wgsl = format!("{}const DASHES = {DASHES};", include_str!("conic.wgsl"));
        Self(ScreenPass::overlay(gpu, &wgsl, ["corner", "gold"], PICTURE_FORMAT, 6 * DASHES as u32))
    }

    pub fn draw(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::TextureView,
        conic: &Conic,
        lens: &Lens,
    ) {
        let half_width = (lens.size.y as f32 / 720.0).max(0.6);
        let mut uniforms = Uniforms {
            ends: [Vec4::ZERO; DASHES],
            half_size: lens.size.as_vec2() / 2.0,
            half_width,
            padding: 0.0,
        };
        let mut points = conic
            .polyline(lens.tan_half().length(), 2 * DASHES)
            .map(|point| (point / lens.pixel_size()).as_vec2());
        for (ends, dash) in
            uniforms.ends.iter_mut().zip(std::iter::from_fn(|| points.next().zip(points.next())))
        {
            *ends = dash.into();
        }
        self.0.run(encoder, target, &uniforms);
    }
}
