//! Turns slowly through a 4D foam in a bare winit and wgpu window.

#[path = "../window/mod.rs"]
mod window;

use march4::Lens;
use march4::four_math::{Bivector, Frame, Slice, glam::DVec4};
use march4::gpu::{CellLook, FoamRenderer, FoamView, Shading};
use march4::lattice4::Lattice;
use march4::voronoi4::{Foam, Slicer};

fn main() -> Result<(), String> {
    window::run(|device, _, target_format| {
        let shading = Shading { wgsl: include_str!("shading.wgsl"), layout: None, target_format };
        let (mut renderer, mut slicer) = (FoamRenderer::new(device, &shading), Slicer::new());
        let foam = Foam::new(Lattice::A4Star, 4242).with_jitter(0.2);
        Ok(Box::new(move |canvas, size, seconds| {
            let view = FoamView::new(Lens { size: size.into(), tan_half_height: 0.6 }, 5.0, 0.03);
            let frame = Frame::IDENTITY.turned((Bivector::XZ * 0.1 + Bivector::YW * 0.04) * seconds);
            let section = slicer.slice(&foam, &Slice::through(DVec4::ZERO, frame), view.region())?;
            Ok(renderer.draw(canvas, &view, section, |cell| {
                let hash = foam.hash(cell.site());
                CellLook { solid: hash.unit(4) < 0.05, data: hash.unit4().as_vec4().into() }
            })?)
        }))
    })
}
