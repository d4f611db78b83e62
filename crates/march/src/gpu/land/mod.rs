//! Draws land in five passes: the air at a small size; the ground; the lakes at a small size; lakes
//! and sky where there is no ground; antialiasing.

mod facets;
mod volumes;

use std::sync::Arc;

use four_math::glam::{DVec2, DVec4, Mat4, UVec2, UVec4, Vec4, Vec4Swizzles};
use wgpu::CompareFunction::Greater;
use wgpu::{BindGroup, BindGroupLayout, Device, Queue, RenderPipeline, TextureFormat, TextureView};

use super::plumbing::{self, Layer, Program};
use super::{Canvas, DrawError, Shading};
use crate::land::{FOAM_BED, table};
use crate::{Grain, Heightfield, Horizon, LandView};
use volumes::Volumes;

const BYTES: TextureFormat = TextureFormat::Rgba8Unorm;
/// The ground's pass covers each of this many columns of the picture only where it may show.
const COLUMNS: usize = 32;

/// How to draw land, beyond where the camera is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LandLook {
    /// The direction toward the sun. Moving it casts the [`Shadows`](crate::Shadows) again.
    pub sun: DVec4,
    /// The sky, and how much of each ray's air is sunlit, are found at every this many pixels each way.
    pub air_stride: std::num::NonZeroU8,
    /// Shades the lakes for one pixel in four.
    pub half_size_lakes: bool,
    /// Smooths the cells' edges.
    pub antialias: bool,
}

impl LandLook {
    /// The air at every fourth pixel, half-size lakes, and antialiasing.
    #[must_use]
    pub fn new(sun: DVec4) -> Self {
        Self {
            sun,
            air_stride: std::num::NonZeroU8::MIN.saturating_add(3),
            half_size_lakes: true,
            antialias: true,
        }
    }
}

/// `MarchUniforms` in common.wgsl.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Uniforms {
    /// `MarchLand`.
    land: [Vec4; 10],
    constants: Mat4,
    ground: [Vec4; COLUMNS],
    strides: Vec4,
}

/// Of the picture, the air and the lakes.
type Sizes = [UVec2; 3];

#[derive(Debug)]
struct Targets {
    sizes: Sizes,
    /// The air, the lakes and the picture.
    layers: [TextureView; 3],
    /// For the lakes and the picture.
    depths: [TextureView; 2],
    /// For each of the five passes.
    groups: [BindGroup; 5],
}

#[derive(Debug)]
struct Shaded {
    air: RenderPipeline,
    ground: RenderPipeline,
    lakes: RenderPipeline,
    sky: RenderPipeline,
}

/// The strips that are set, as two stretches with the longest gap between them, in shares of all 64.
fn stretches(strips: u64) -> Vec4 {
    let (first, end) = (strips.trailing_zeros(), strips.bit_width());
    let gaps = (first..end).map(|strip| ((strips >> strip).trailing_zeros(), strip));
    let (length, gap) = gaps.max().unwrap_or((0, first));
    UVec4::new(first, gap, gap + length, end.max(first)).as_vec4() / 64.0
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
/// any 4D ray from within 1,024 columns of the eye, for up to 1,024 more.
///
/// ```wgsl
#[doc = include_str!("hits.wgsl")]
/// ```
#[derive(Debug)]
pub struct LandRenderer {
    land: Arc<Heightfield>,
    layout: BindGroupLayout,
    /// Per grain, since any of the shading may call `march_ray`.
    shaded: [Shaded; 3],
    dry: RenderPipeline,
    show_lakes: RenderPipeline,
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
            "const march_ROWS = {}; const march_MIRROR_ROWS = {}; const march_BINS = {}.0; \
             const march_SLOPE_KNEE = {:?}; const march_FOAM_BED = {FOAM_BED}.0; const march_RELIEF_SCALE = {}.0; \
             const march_COLUMNS = {COLUMNS}u;",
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
        let layout = plumbing::layout(device, &[BYTES; 4], &volumes::FORMATS);
        // Each of these takes the pixels that those before it have left.
        let rest = |program: &Program, entries| program.deep(&layout, entries, BYTES, Greater);
        let spans = UVec2::new((table::ROWS + table::MIRROR_ROWS) as u32, table::BEARINGS as u32);
        Self {
            shaded: programs.each_ref().map(|program| Shaded {
                air: program.screen(&layout, "march_air", &[BYTES]),
                ground: rest(program, ["march_over_ground", "march_ground"]),
                lakes: rest(program, ["march_below_level", "march_lake"]),
                sky: rest(program, ["march_screen", "march_sky"]),
            }),
            dry: rest(&programs[0], ["march_below_level", "march_dry"]),
            show_lakes: rest(&programs[0], ["march_below_level", "march_show_lake"]),
            smooth: programs[0].screen(&layout, "march_smooth", &[shading.target_format]),
            layout,
            uniforms: plumbing::uniform_buffer::<Uniforms>(device),
            volumes: Volumes::new(device, queue, &land),
            land,
            horizon: Horizon::default(),
            spans: plumbing::texture(device, spans, BYTES, wgpu::TextureUsages::COPY_DST),
            targets: None,
        }
    }

    /// Records the passes that draw a view.
    ///
    /// # Errors
    /// If the picture is too large for the device, or the view is out of range.
    pub fn draw(&mut self, mut canvas: Canvas, view: &LandView, look: &LandLook) -> Result<(), DrawError> {
        plumbing::check_size(canvas.device, view.lens.size)?;
        let strides = [1, look.air_stride.get().into(), 1 + u32::from(look.half_size_lakes)];
        let sizes = strides.map(|stride| view.lens.size.map(|side| side.div_ceil(stride)));
        self.horizon.survey(&self.land, view)?;
        self.volumes.light(canvas.queue, &self.land, look.sun);
        plumbing::write(canvas.queue, &self.spans, self.horizon.spans.as_flattened());
        let uniforms = Uniforms {
            land: self.numbers(view, look, [0, 1, 2].map(|i| (sizes[i] * strides[i]).as_dvec2().recip())),
            constants: canvas.constants,
            ground: self.horizon.strips_with_ground(&self.land).map(stretches),
            strides: UVec4::new(strides[1], strides[2], 0, 0).as_vec4(),
        };
        canvas.queue.write_buffer(&self.uniforms, 0, bytemuck::bytes_of(&uniforms));

        let kept = self.targets.take().filter(|targets| targets.sizes == sizes);
        let targets = kept.unwrap_or_else(|| self.make_targets(canvas.device, sizes));
        let Targets { layers: [air, lakes, colours], depths: [lake_depth, depth], groups, .. } =
            &*self.targets.insert(targets);
        let shaded = &self.shaded[view.grain as usize];
        canvas.fill([air], &shaded.air, &groups[0]);
        canvas.layer(colours, depth, Layer::First, &groups[1], &[(&shaded.ground, 12 * COLUMNS as u32)]);
        canvas.layer(lakes, lake_depth, Layer::Only, &groups[2], &[(&self.dry, 6), (&shaded.lakes, 6)]);
        canvas.layer(colours, depth, Layer::Last, &groups[3], &[(&self.show_lakes, 6), (&shaded.sky, 3)]);
        canvas.fill([canvas.target], &self.smooth, &groups[4]);
        Ok(())
    }

    fn numbers(
        &self,
        view: &LandView,
        look: &LandLook,
        [texel, air_texel, lake_texel]: [DVec2; 3],
    ) -> [Vec4; 10] {
        let (seed, size, heading) =
            (view.grain.seed(view.grain.cell_at(view.eye)), self.land.size().as_dvec3(), view.heading);
        [
            heading.right().xzw().extend(view.lens.pixel_size()),
            heading.forward().xzw().extend(view.distance),
            heading.ana().xzw().extend(self.land.water().into()),
            seed.xzw().rem_euclid(size).extend(seed.y).xwyz(),
            view.eye - seed,
            size.extend(self.horizon.widest.recip()),
            size.recip().extend(f64::from(self.volumes.shadows.scale).recip()),
            (view.lens.tan_half(), view.pitch.sin_cos().into()).into(),
            (texel, air_texel).into(),
            (lake_texel, f64::from(!look.antialias), self.land.highest().into()).into(),
        ]
        .map(DVec4::as_vec4)
    }

    fn make_targets(&self, device: &Device, sizes: Sizes) -> Targets {
        // A pass may not bind what it draws to, so one pixel stands in for that.
        let [colours, air, lakes, spare] =
            [sizes[0], sizes[1], sizes[2], UVec2::ONE].map(|size| plumbing::attachment(device, size, BYTES));
        let (layers, [heights, light, relief]) = ([air, lakes, colours], &self.volumes.views);
        let groups = [0, 2, 1, 2, 3].map(|drawn| {
            let [air, lakes, colours] = [0, 1, 2].map(|i| if i == drawn { &spare } else { &layers[i] });
            plumbing::bind(
                device,
                &self.layout,
                &self.uniforms,
                &[&self.spans, air, lakes, colours, heights, light, relief],
            )
        });
        Targets {
            sizes,
            layers,
            depths: [2, 0].map(|i| plumbing::attachment(device, sizes[i], plumbing::DEPTH)),
            groups,
        }
    }
}
