//! Draws a section in four passes: tubes and walls, films, shading, antialiasing.

mod pack;

use std::num::NonZeroU8;

use four_math::glam::{DVec4, Mat4, UVec2, Vec4};
use voronoi4::{Region, Section, SliceCell};
use wgpu::CompareFunction::{Always, Greater, GreaterEqual};
use wgpu::util::DeviceExt;
use wgpu::{BindGroup, BindGroupLayout, Device, RenderPipeline, TextureFormat, TextureView};

use super::plumbing::{self, Layer, Program};
use super::table::{ROW_BITS, Table};
use super::{Canvas, DrawError, Shading};
use crate::Lens;

/// What the eye, at the slice's origin, sees of a foam.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FoamView {
    /// The camera.
    pub lens: Lens,
    /// Nothing farther than this is drawn.
    pub distance: f64,
    /// No film farther than this is drawn.
    pub film_distance: f64,
    /// The radius of the tubes round the edges.
    pub tube_radius: f64,
    /// The films are marched at every this many pixels each way, and filled in between by depth.
    pub film_stride: NonZeroU8,
    /// Smooths the tubes' outlines.
    pub antialias: bool,
}

impl FoamView {
    /// A view with films at every other pixel as far as `distance`, and antialiasing.
    #[must_use]
    pub fn new(lens: Lens, distance: f64, tube_radius: f64) -> Self {
        Self {
            lens,
            distance,
            film_distance: distance,
            tube_radius,
            film_stride: NonZeroU8::MIN.saturating_add(1),
            antialias: true,
        }
    }

    /// The region to slice for this view. It reaches a tube's radius beyond the picture in the distance, and
    /// 3.5 radii near the eye, so that a cut-off end is not shaded as a joint.
    #[must_use]
    pub fn region(&self) -> Region {
        let (tan_half, extra) = (self.lens.tan_half(), 2.5 * self.tube_radius);
        let narrowed = (tan_half - extra / self.distance).max(tan_half * 0.9);
        Region::frustum(narrowed, self.distance, self.tube_radius + extra)
    }

    /// Enough samples for every pixel to lie between two.
    fn film_size(&self) -> UVec2 {
        (self.lens.size - 1) / u32::from(self.film_stride.get()) + 2
    }
}

/// How to draw one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CellLook {
    /// Its faces are opaque walls, seen from outside.
    pub solid: bool,
    /// Passed to `shade_film` and `shade_wall`.
    pub data: [f32; 4],
}

/// `MarchUniforms` in common.wgsl.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Uniforms {
    /// `MarchFoam`.
    foam: [Vec4; 4],
    constants: Mat4,
    /// The first link, tube and wall.
    firsts: [u32; 4],
}

#[derive(Debug)]
struct Targets {
    sizes: [UVec2; 2],
    depth: TextureView,
    /// Hits, films, their reaches, and colours.
    views: [TextureView; 4],
    /// For each of the four passes.
    groups: [BindGroup; 4],
}

/// Draws a foam's edges as round tubes, its membranes as films and its solid cells as walls.
///
/// Your [`Shading`] defines five functions. Positions are in slice coordinates, and colours are linear
/// until `finish`.
///
/// ```wgsl
/// fn shade_tube(hit: TubeHit) -> vec3f
/// fn shade_wall(hit: WallHit) -> vec3f
/// fn shade_sky(direction: vec3f) -> vec3f
/// fn shade_film(hit: FilmHit) -> vec4f   // light added, and the share blocked; each from 0 to 1
/// fn finish(colour: vec3f, direction: vec3f) -> vec3f   // to the display's sRGB
/// ```
///
/// ```wgsl
#[doc = include_str!("hits.wgsl")]
/// ```
#[derive(Debug)]
pub struct FoamRenderer {
    layout: BindGroupLayout,
    tubes: RenderPipeline,
    walls: RenderPipeline,
    films: RenderPipeline,
    shade: RenderPipeline,
    shade_walls: RenderPipeline,
    smooth: RenderPipeline,
    quads: wgpu::Buffer,
    uniforms: wgpu::Buffer,
    table: Table,
    packer: pack::Packer,
    targets: Option<Targets>,
}

const HITS: TextureFormat = TextureFormat::Rg32Uint;
const BYTES: TextureFormat = TextureFormat::Rgba8Unorm;
const FORMATS: [TextureFormat; 4] = [HITS, BYTES, BYTES, BYTES];

/// Indices for `count` quads of four vertices.
fn quads(device: &Device, count: u32) -> wgpu::Buffer {
    let indices: Vec<u32> =
        (0..count).flat_map(|quad| [0, 1, 2, 2, 1, 3].map(|corner| 4 * quad + corner)).collect();
    let (contents, usage) = (bytemuck::cast_slice(&indices), wgpu::BufferUsages::INDEX);
    device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: Some("march4"), contents, usage })
}

impl FoamRenderer {
    /// Compiles the passes with your shading.
    #[must_use]
    pub fn new(device: &Device, shading: &Shading) -> Self {
        let constants = format!(
            "const march_ROW_BITS = {ROW_BITS}u; const march_COUNT_BITS = {}u; const march_TUBE_TEXELS = {}u; \
             const march_WALL_TEXELS = {}u;",
            pack::COUNT_BITS,
            pack::TUBE_TEXELS,
            pack::WALL_TEXELS,
        );
        let parts = [
            &constants,
            include_str!("hits.wgsl"),
            include_str!("common.wgsl"),
            include_str!("solids.wgsl"),
            include_str!("films.wgsl"),
            include_str!("compose.wgsl"),
        ];
        let (program, layout) = (
            Program::new(device, shading, &parts),
            plumbing::layout(device, &[&[Table::FORMAT], &FORMATS[..]].concat(), &[]),
        );
        Self {
            tubes: program.deep(&layout, ["march_tube_corner", "march_tube"], HITS, Greater),
            walls: program.deep(&layout, ["march_wall_corner", "march_wall"], HITS, Greater),
            films: program.screen(&layout, "march_films", &[BYTES; 2]),
            shade: program.deep(&layout, ["march_screen", "march_shade"], BYTES, Always),
            shade_walls: program.deep(
                &layout,
                ["march_wall_corner", "march_shade_wall"],
                BYTES,
                GreaterEqual,
            ),
            smooth: program.screen(&layout, "march_smooth", &[shading.target_format]),
            quads: quads(device, 1),
            layout,
            uniforms: plumbing::uniform_buffer::<Uniforms>(device),
            table: Table::new(device),
            packer: pack::Packer::default(),
            targets: None,
        }
    }

    /// Records the passes that draw `section`, which should cover [`view.region()`](FoamView::region).
    ///
    /// # Errors
    /// If the picture or the section is too large for the device.
    pub fn draw<Id: Copy + PartialEq>(
        &mut self,
        canvas: Canvas,
        view: &FoamView,
        section: &Section<Id>,
        look: impl FnMut(SliceCell<Id>) -> CellLook,
    ) -> Result<(), DrawError> {
        self.draw_walled(canvas, view, section, look, |_, _| None)
    }

    /// As [`draw`](Self::draw), but any face may be a wall, seen from outside its cell. `wall` gives the data
    /// for `shade_wall`, or `None` for a film.
    ///
    /// # Errors
    /// As for [`draw`](Self::draw).
    pub fn draw_walled<Id: Copy + PartialEq>(
        &mut self,
        mut canvas: Canvas,
        view: &FoamView,
        section: &Section<Id>,
        look: impl FnMut(SliceCell<Id>) -> CellLook,
        wall: impl FnMut(SliceCell<Id>, voronoi4::Face<Id>) -> Option<[f32; 4]>,
    ) -> Result<(), DrawError> {
        plumbing::check_size(canvas.device, view.lens.size)?;
        let sizes = [view.lens.size, view.film_size()];
        plumbing::check_size(canvas.device, sizes[1])?;
        let contents = self.packer.pack(section, look, wall, &mut self.table.texels)?;
        let grown = self.table.upload(canvas.device, canvas.queue)?;
        let (film_distance, stride) =
            (view.film_distance.min(view.distance).max(1e-9), f64::from(view.film_stride.get()));
        let foam = [
            (view.lens.tan_half(), sizes[0].as_dvec2().recip()).into(),
            (sizes[1].as_dvec2().recip(), stride, stride.recip()).into(),
            DVec4::new(view.lens.pixel_size(), view.distance, film_distance, view.tube_radius),
            DVec4::new(film_distance.recip(), f64::from(!view.antialias), 2.5 / view.distance, 0.0),
        ];
        let firsts = [contents.first_link, contents.tubes.0, contents.walls.0, 0];
        let uniforms = Uniforms { foam: foam.map(DVec4::as_vec4), constants: canvas.constants, firsts };
        canvas.queue.write_buffer(&self.uniforms, 0, bytemuck::bytes_of(&uniforms));

        let kept = self.targets.take().filter(|targets| targets.sizes == sizes && !grown);
        let targets = kept.unwrap_or_else(|| self.make_targets(canvas.device, sizes));
        let Targets { depth, views: [hits, films, reaches, colours], groups, .. } =
            &*self.targets.insert(targets);
        if self.quads.size() < u64::from(contents.tubes.1) * size_of::<[u32; 6]>() as u64 {
            self.quads = quads(canvas.device, contents.tubes.1.next_power_of_two());
        }
        let mut pass = canvas.pass([hits], Some(depth), Layer::First, &groups[0]);
        if contents.walls.1 > 0 {
            pass.set_pipeline(&self.walls);
            pass.draw(0..3 * contents.walls.1, 0..1);
        }
        if contents.tubes.1 > 0 {
            pass.set_pipeline(&self.tubes);
            pass.set_index_buffer(self.quads.slice(..), wgpu::IndexFormat::Uint32);
            pass.draw_indexed(0..6 * contents.tubes.1, 0, 0..1);
        }
        drop(pass);
        canvas.fill([films, reaches], &self.films, &groups[1]);
        canvas.layer(
            colours,
            depth,
            Layer::Last,
            &groups[2],
            &[(&self.shade, 3), (&self.shade_walls, 3 * contents.walls.1)],
        );
        canvas.fill([canvas.target], &self.smooth, &groups[3]);
        Ok(())
    }

    fn make_targets(&self, device: &Device, sizes: [UVec2; 2]) -> Targets {
        let views = [0, 1, 2, 3].map(|i| plumbing::attachment(device, sizes[[0, 1, 1, 0][i]], FORMATS[i]));
        // A pass may not bind what it draws to, so one pixel stands in for each target not yet drawn.
        let spares = FORMATS.map(|format| plumbing::attachment(device, UVec2::ONE, format));
        let groups = [0, 1, 3, 4].map(|drawn| {
            let [hits, films, reaches, colours] =
                [0, 1, 2, 3].map(|i| if i < drawn { &views[i] } else { &spares[i] });
            plumbing::bind(
                device,
                &self.layout,
                &self.uniforms,
                &[&self.table.view, hits, films, reaches, colours],
            )
        });
        Targets { sizes, depth: plumbing::attachment(device, sizes[0], plumbing::DEPTH), views, groups }
    }
}
