//! How the foam looks.

mod maze;
mod mood;

use std::f64::consts::TAU;
use std::num::NonZeroU8;

use four_math::glam::{DVec4, Mat4, UVec2, Vec4};
use four_shell::{Failure, Gpu, PICTURE_FORMAT, Uniform, wgpu};
use lattice4::Cell;
use march4::Lens;
use march4::gpu::{Canvas, CellLook, FoamRenderer, FoamView, Shading};
use voronoi4::{Face, SliceCell};

use crate::sim::{Probe, Snapshot, TUBE_RADIUS};

/// How far the craft sees, in the foam's own cells.
pub const VIEW_DISTANCE: f64 = 7.0;
/// The tangent of half the vertical field of view.
pub const TAN_HALF_HEIGHT: f64 = 0.62;
/// The films have faded out by this distance.
const FILM_DISTANCE: f64 = 3.15;
/// The films are marched at no fewer rows than this, and at most every fourth: they have no finer detail.
const FILM_ROWS: u32 = 180;

/// Waves through 4D space that swirl the films' thickness: radians a cell, and radians a second.
const SWIRLS: [(DVec4, f64); 3] = [
    (DVec4::new(5.1, 2.7, -3.8, 3.1), 0.7),
    (DVec4::new(-3.6, 6.9, 2.6, -4.4), -0.9),
    (DVec4::new(7.6, -6.4, 9.1, 5.4), 1.3),
];

/// `Films` in films.wgsl.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Films {
    swirls: [Vec4; 3],
    per_distance: Vec4,
}

/// Draws snapshots.
pub struct Painter {
    gpu: Gpu,
    renderer: FoamRenderer,
    films: Uniform<Films>,
    slicer: Probe,
}

impl Painter {
    /// Compiles the shaders.
    #[must_use]
    pub fn new(gpu: &Gpu) -> Self {
        let films = Uniform::new(gpu, &[]);
        let wgsl =
            concat!(include_str!("look.wgsl"), include_str!("surfaces.wgsl"), include_str!("films.wgsl"));
        let shading = Shading { wgsl, layout: Some(&films.layout), target_format: PICTURE_FORMAT };
        Self {
            gpu: gpu.clone(),
            renderer: FoamRenderer::new(&gpu.device, &shading),
            films,
            slicer: Probe::new(),
        }
    }

    /// The game's view for a picture of this size, and with `far` twice as deep.
    #[must_use]
    pub fn view(world: &Snapshot, size: UVec2, far: bool) -> FoamView {
        let lens = Lens { size, tan_half_height: TAN_HALF_HEIGHT };
        let view =
            FoamView::new(lens, VIEW_DISTANCE * if far { 2.0 } else { 1.0 }, TUBE_RADIUS / world.field.scale);
        let film_stride = NonZeroU8::new((size.y / FILM_ROWS).min(4) as u8).unwrap_or(NonZeroU8::MIN);
        FoamView { film_distance: FILM_DISTANCE, film_stride, ..view }
    }

    /// Slices the world and records its picture.
    ///
    /// # Errors
    /// If the picture is too large for the GPU.
    pub fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::TextureView,
        world: &Snapshot,
        view: &FoamView,
    ) -> Result<(), Failure> {
        self.draw_walled(encoder, target, world, view, |_, _| None)
    }

    /// `wall` gives a face's colour and then −1, if it is a wall.
    fn draw_walled(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::TextureView,
        world: &Snapshot,
        view: &FoamView,
        wall: impl FnMut(SliceCell<Cell>, Face<Cell>) -> Option<[f32; 4]>,
    ) -> Result<(), Failure> {
        let slice = world.slice();
        let from_start = world.displacement();
        let swirls = SWIRLS.map(|(wave, rate)| {
            let phase = (wave.dot(from_start) + rate * world.seconds).rem_euclid(TAU);
            (slice.vector_to_local(wave).with_w(phase) / TAU).as_vec4()
        });
        self.films
            .set(&self.gpu, &Films { swirls, per_distance: Vec4::splat(view.film_distance.recip() as f32) });
        // `look` in look.wgsl.
        let (colours, numbers) = (
            mood::at(world.distance),
            [view.distance.recip(), view.tube_radius.recip(), view.lens.pixel_size(), world.field.scale],
        );
        let constants =
            Mat4::from_cols_array_2d(&[0, 1, 2, 3].map(|i| colours[i].extend(numbers[i] as f32).into()));

        let section = self.slicer.slice(&world.foam, &slice, view.region())?;
        let (device, queue, bind_group) = (&self.gpu.device, &self.gpu.queue, Some(&self.films.bind_group));
        Ok(self.renderer.draw_walled(
            Canvas { device, queue, encoder, target, bind_group, constants },
            view,
            section,
            |cell| {
                let site = cell.site();
                let tag = (world.foam.hash(site).bits() % 100) as f64 + world.cloudiness(site) / 2.0;
                let data = cell.site_position().with_w(tag).as_vec4().into();
                CellLook { solid: world.is_solid(site), data }
            },
            wall,
        )?)
    }
}
