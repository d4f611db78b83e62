//! Draws land in three passes: the air at a small size; ground, lakes and sky; antialiasing.

mod facets;
mod volumes;

use std::sync::Arc;

use four_math::glam::{DVec4, Mat4, UVec2, Vec4, Vec4Swizzles};
use wgpu::CompareFunction::Greater;
use wgpu::{BindGroup, BindGroupLayout, Device, Queue, RenderPipeline, TextureFormat, TextureView};

use super::plumbing::{self, Program};
use super::{Canvas, DrawError, Shading};
use crate::land::{FOAM_BED, table};
use crate::{Grain, Heightfield, Horizon, LandView};
use volumes::Volumes;

const BYTES: TextureFormat = TextureFormat::Rgba8Unorm;
const SPANS: TextureFormat = TextureFormat::R32Uint;
/// The ground's pass covers each of this many columns of the picture only from its skyline down.
const COLUMNS: usize = 32;

/// How to draw land, beyond where the camera is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LandLook {
    /// The direction toward the sun. Moving it casts the [`Shadows`](crate::Shadows) again.
    pub sun: DVec4,
    /// The sky, and how much of each ray's air is sunlit, are found at every this many pixels each way.
    pub air_stride: std::num::NonZeroU8,
    /// Smooths the cells' edges.
    pub antialias: bool,
}

/// `MarchLand` in common.wgsl.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Uniforms {
    heading: Mat4,
    anchor: Vec4,
    eye: Vec4,
    size: Vec4,
    per_size: Vec4,
    tan_half: [f32; 2],
    pitch: [f32; 2],
    last_pixel: [i32; 2],
    air_texel: [f32; 2],
    pixel_size: f32,
    distance: f32,
    water: f32,
    per_bearing: f32,
    air_stride: f32,
    least_coverage: f32,
    height_unit: f32,
    highest: f32,
    clear_sky: [f32; COLUMNS],
}

#[derive(Debug)]
struct Targets {
    sizes: [UVec2; 2],
    depth: TextureView,
    air: TextureView,
    colours: TextureView,
    groups: [BindGroup; 3],
}

/// Draws a [`Heightfield`] in any grain, with long shadows and mirroring lakes.
///
/// Your [`Shading`] defines six functions. Positions count from the eye along the world's axes, and
/// colours are linear until `finish`.
///
/// ```wgsl
/// fn shade_sky(direction: vec4f) -> vec3f    // smooth, and from 0 to 1; never asked below level
/// fn shade_ground(hit: GroundHit) -> vec3f
/// fn ripple(point: vec4f, distance: f32) -> f32     // how much a lake's mirror tilts there
/// fn shade_water(hit: WaterHit) -> vec3f
/// fn through_air(colour: vec3f, air: Air) -> vec3f  // haze and whatever else hangs in front
/// fn finish(colour: vec3f, pixel: vec2f) -> vec3f   // to the display's sRGB
/// ```
///
/// They may call `march_ray(origin: vec4f, direction: vec4f, limit: f32) -> LandHit`, which follows
/// any 4D ray that stays within 1,024 columns of the eye.
///
/// ```wgsl
#[doc = include_str!("hits.wgsl")]
/// ```
#[derive(Debug)]
pub struct LandRenderer {
    land: Arc<Heightfield>,
    layout: BindGroupLayout,
    /// Per grain: ground, lakes and sky.
    surfaces: [[RenderPipeline; 3]; 3],
    air: RenderPipeline,
    smooth: RenderPipeline,
    uniforms: wgpu::Buffer,
    volumes: Volumes,
    horizon: Horizon,
    spans: TextureView,
    targets: Option<Targets>,
}

impl LandRenderer {
    /// Uploads the land, and compiles the passes for every grain with your shading.
    #[must_use]
    pub fn new(device: &Device, queue: &Queue, land: Arc<Heightfield>, shading: &Shading) -> Self {
        let constants = format!(
            "const march_BEARINGS = {}; const march_ROWS = {}; const march_MIRROR_ROWS = {}; const march_BINS = {}.0; \
             const march_SLOPE_KNEE = {:?}; const march_FOAM_BED = {FOAM_BED}.0; const march_RELIEF_SCALE = {}.0; \
             const march_COLUMNS = {COLUMNS}u;",
            table::BEARINGS,
            table::ROWS,
            table::MIRROR_ROWS,
            table::BINS,
            table::SLOPE_KNEE,
            volumes::RELIEF_SCALE,
        );
        let sources = concat!(
            include_str!("hits.wgsl"),
            include_str!("common.wgsl"),
            include_str!("walk.wgsl"),
            include_str!("passes.wgsl")
        );
        let programs = Grain::ALL
            .map(|grain| Program::new(device, shading, &[&constants, &facets::wgsl(grain), sources]));
        let layout = plumbing::layout(device, &[SPANS, BYTES, BYTES], &volumes::FORMATS);
        let entries = [
            ["march_skyline", "march_ground"],
            ["march_below_level", "march_lake"],
            ["march_backdrop", "march_sky"],
        ];
        let spans = UVec2::new((table::ROWS + table::MIRROR_ROWS) as u32, table::BEARINGS as u32);
        Self {
            surfaces: programs
                .each_ref()
                .map(|program| entries.map(|entries| program.deep(&layout, entries, BYTES, Greater))),
            air: programs[0].screen(&layout, "march_air", &[BYTES]),
            smooth: programs[0].screen(&layout, "march_smooth", &[shading.target_format]),
            layout,
            uniforms: plumbing::uniform_buffer::<Uniforms>(device),
            volumes: Volumes::new(device, queue, &land),
            land,
            horizon: Horizon::default(),
            spans: plumbing::texture(device, spans, SPANS, wgpu::TextureUsages::COPY_DST),
            targets: None,
        }
    }

    /// Records the passes that draw a view.
    ///
    /// # Errors
    /// If the picture is too large for the device, or the view is out of range.
    pub fn draw(&mut self, mut canvas: Canvas, view: &LandView, look: &LandLook) -> Result<(), DrawError> {
        plumbing::check_size(canvas.device, view.lens.size)?;
        let sizes = [view.lens.size, view.lens.size.map(|side| side.div_ceil(look.air_stride.get().into()))];
        self.horizon.survey(&self.land, view)?;
        self.volumes.light(canvas.queue, &self.land, look.sun);
        plumbing::write(canvas.queue, &self.spans, self.horizon.spans.as_flattened());
        canvas.queue.write_buffer(
            &self.uniforms,
            0,
            bytemuck::bytes_of(&self.uniforms(view, look, sizes[1])),
        );

        let kept = self.targets.take().filter(|targets| targets.sizes == sizes);
        let targets = kept.unwrap_or_else(|| self.make_targets(canvas.device, sizes));
        let Targets { depth, air, colours, groups, .. } = &*self.targets.insert(targets);
        canvas.fill([air], &self.air, &groups[0]);
        // Each surface takes the pixels that those before it have left.
        let scratch = wgpu::Operations { load: wgpu::LoadOp::Clear(0.0), store: wgpu::StoreOp::Discard };
        let mut pass = canvas.pass([colours], Some((depth, scratch)), &groups[1]);
        for (pipeline, quads) in self.surfaces[view.grain as usize].iter().zip([COLUMNS as u32, 1, 1]) {
            pass.set_pipeline(pipeline);
            pass.draw(0..6 * quads, 0..1);
        }
        drop(pass);
        canvas.fill([canvas.target], &self.smooth, &groups[2]);
        Ok(())
    }

    fn uniforms(&self, view: &LandView, look: &LandLook, air_size: UVec2) -> Uniforms {
        let (seed, size) =
            (view.grain.seed(view.grain.cell_at(view.eye)), self.land.size().as_dvec3().extend(1.0).xwyz());
        let air_stride = f32::from(look.air_stride.get());
        Uniforms {
            heading: view.heading.to_mat4().as_mat4(),
            anchor: seed.rem_euclid(size).with_y(seed.y).as_vec4(),
            eye: (view.eye - seed).as_vec4(),
            size: size.as_vec4(),
            per_size: size.recip().as_vec4(),
            tan_half: view.lens.tan_half().as_vec2().into(),
            pitch: [view.pitch.sin() as f32, view.pitch.cos() as f32],
            last_pixel: (view.lens.size.as_ivec2() - 1).into(),
            air_texel: (air_size.as_vec2() * air_stride).recip().into(),
            pixel_size: view.lens.pixel_size() as f32,
            distance: view.distance as f32,
            water: self.land.water().into(),
            per_bearing: self.horizon.widest.recip() as f32,
            air_stride,
            least_coverage: if look.antialias { 0.0 } else { 1.0 },
            height_unit: 255.0 / f32::from(self.volumes.shadows.scale),
            highest: self.land.highest().into(),
            clear_sky: self.horizon.clear_sky(),
        }
    }

    fn make_targets(&self, device: &Device, sizes: [UVec2; 2]) -> Targets {
        // A pass may not bind what it draws to, so one pixel stands in for each target not yet drawn.
        let [colours, air, spare] =
            [sizes[0], sizes[1], UVec2::ONE].map(|size| plumbing::attachment(device, size, BYTES));
        let [heights, light, relief] = &self.volumes.views;
        let groups = [[&spare, &spare], [&air, &spare], [&air, &colours]].map(|[air, colours]| {
            plumbing::bind(
                device,
                &self.layout,
                &self.uniforms,
                &[&self.spans, air, colours, heights, light, relief],
            )
        });
        Targets {
            sizes,
            depth: plumbing::attachment(device, sizes[0], plumbing::DEPTH),
            air,
            colours,
            groups,
        }
    }
}
