//! Drifts along w over a heightfield of your own, in a bare winit and wgpu window.

#[path = "../window/mod.rs"]
mod window;

use std::f64::consts::TAU;

use march4::four_math::glam::{DVec4, UVec3};
use march4::four_math::{Bivector, Frame};
use march4::gpu::{LandLook, LandRenderer, Shading};
use march4::{Grain, Heightfield, LandView, Lens};

const SIDE: u32 = 64;

/// Islands that rise and sink as w goes by.
fn height(index: u32) -> u8 {
    let angles =
        (UVec3::new(index, index / SIDE, index / SIDE / SIDE) % SIDE).as_dvec3() * TAU / f64::from(SIDE);
    (12.0 + 8.0 * angles.x.sin() * (angles.y + angles.z).sin() + 3.0 * (2.0 * angles.y - angles.z).cos())
        as u8
}

fn main() -> Result<(), String> {
    window::run(|device, queue, target_format| {
        let land = Heightfield::new(UVec3::splat(SIDE), (0..SIDE.pow(3)).map(height).collect(), 11)?;
        let shading = Shading { wgsl: include_str!("shading.wgsl"), layout: None, target_format };
        let mut renderer = LandRenderer::new(device, queue, land.into(), &shading);
        let sun = DVec4::new(0.8, 0.35, -0.3, 0.3).normalize();
        Ok(Box::new(move |mut canvas, size, seconds| {
            let lens = Lens { size: size.into(), tan_half_height: 0.6 };
            let (eye, heading) = (
                DVec4::new(0.3, 30.0, 0.3, 2.0 * seconds),
                Frame::IDENTITY.turned(Bivector::XZ * 0.05 * seconds),
            );
            let view = LandView { lens, eye, heading, pitch: -0.3, distance: 150.0, grain: Grain::Cell24 };
            canvas.constants.x_axis = sun.as_vec4();
            Ok(renderer.draw(canvas, &view, &LandLook::new(sun))?)
        }))
    })
}
