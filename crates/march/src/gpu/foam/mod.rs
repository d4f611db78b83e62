//! Draws a section in four passes: tubes and walls, films, shading, antialiasing.

mod pack;

use four_math::glam::UVec2;
use voronoi4::{Region, Section, SliceCell};
use wgpu::{BindGroup, BindGroupLayout, Device, RenderPipeline, TextureFormat, TextureView};

use super::plumbing::{self, Program};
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
    /// Marches the films for one pixel in four, and fills in the rest by depth.
    pub half_size_films: bool,
    /// Smooths the tubes' outlines.
    pub antialias: bool,
}

impl FoamView {
    /// A view with half-size films as far as `distance`, and antialiasing.
    #[must_use]
    pub fn new(lens: Lens, distance: f64, tube_radius: f64) -> Self {
        Self { lens, distance, film_distance: distance, tube_radius, half_size_films: true, antialias: true }
    }

    /// The region to slice for this view.
    #[must_use]
    pub fn region(&self) -> Region {
        Region::frustum(self.lens.tan_half(), self.distance, self.tube_radius)
    }

    fn film_shift(&self) -> u32 {
        u32::from(self.half_size_films)
    }

    /// One more than covers the picture, so that the last pixels too lie between two samples.
    fn film_size(&self) -> UVec2 {
        (self.lens.size >> self.film_shift()) + self.film_shift()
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

/// `MarchFoam` in common.wgsl.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Uniforms {
    tan_half: [f32; 2],
    last_pixel: [i32; 2],
    pixel_size: f32,
    distance: f32,
    film_distance: f32,
    tube_radius: f32,
    first_link: u32,
    first_tube: u32,
    first_wall: u32,
    film_shift: u32,
    least_coverage: f32,
    padding: [u32; 3],
}

#[derive(Debug)]
struct Targets {
    sizes: [UVec2; 2],
    depth: TextureView,
    /// Hits, films and colours.
    views: [TextureView; 3],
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
    smooth: RenderPipeline,
    uniforms: wgpu::Buffer,
    table: Table,
    packer: pack::Packer,
    targets: Option<Targets>,
}

const FORMATS: [TextureFormat; 3] =
    [TextureFormat::Rg32Uint, TextureFormat::Rg32Uint, TextureFormat::R32Uint];

impl FoamRenderer {
    /// Compiles the passes with your shading.
    #[must_use]
    pub fn new(device: &Device, shading: &Shading) -> Self {
        let constants = format!(
            "const march_ROW_BITS = {ROW_BITS}u; const march_COUNT_BITS = {}u; const march_TUBE_TEXELS = {}u; \
             const march_WALL_TEXELS = {}u; const march_SRGB_TARGET = {};",
            pack::COUNT_BITS,
            pack::TUBE_TEXELS,
            pack::WALL_TEXELS,
            shading.target_format.is_srgb(),
        );
        let parts = [
            &constants,
            include_str!("hits.wgsl"),
            include_str!("common.wgsl"),
            include_str!("solids.wgsl"),
            include_str!("films.wgsl"),
            include_str!("compose.wgsl"),
        ];
        let (program, layout) = (Program::new(device, shading, &parts), plumbing::layout(device, 3));
        Self {
            tubes: program.solid(&layout, ["march_tube_corner", "march_tube"], FORMATS[0]),
            walls: program.solid(&layout, ["march_wall_corner", "march_wall"], FORMATS[0]),
            films: program.screen(&layout, "march_films", FORMATS[1]),
            shade: program.screen(&layout, "march_shade", FORMATS[2]),
            smooth: program.screen(&layout, "march_smooth", shading.target_format),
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
        mut canvas: Canvas,
        view: &FoamView,
        section: &Section<Id>,
        look: impl FnMut(SliceCell<Id>) -> CellLook,
    ) -> Result<(), DrawError> {
        let sizes = [view.lens.size, view.film_size()];
        plumbing::check_size(canvas.device, view.lens.size)?;
        let contents = self.packer.pack(section, look, &mut self.table.texels)?;
        let grown = self.table.upload(canvas.device, canvas.queue)?;
        let uniforms = Uniforms {
            tan_half: view.lens.tan_half().as_vec2().into(),
            last_pixel: (view.lens.size.as_ivec2() - 1).into(),
            pixel_size: view.lens.pixel_size() as f32,
            distance: view.distance as f32,
            film_distance: view.film_distance.min(view.distance) as f32,
            tube_radius: view.tube_radius as f32,
            first_link: contents.first_link,
            first_tube: contents.tubes.0,
            first_wall: contents.walls.0,
            film_shift: view.film_shift(),
            least_coverage: if view.antialias { 0.0 } else { 1.0 },
            padding: [0; 3],
        };
        canvas.queue.write_buffer(&self.uniforms, 0, bytemuck::bytes_of(&uniforms));

        let kept = self.targets.take().filter(|targets| targets.sizes == sizes && !grown);
        let targets = kept.unwrap_or_else(|| self.make_targets(canvas.device, sizes));
        let Targets { depth, views: [hits, films, colours], groups, .. } = &*self.targets.insert(targets);
        {
            let mut pass = canvas.pass(hits, Some(depth), &groups[0]);
            pass.set_pipeline(&self.walls);
            pass.draw(0..3 * contents.walls.1, 0..1);
            pass.set_pipeline(&self.tubes);
            pass.draw(0..6 * contents.tubes.1, 0..1);
        }
        canvas.fill(films, &self.films, &groups[1]);
        canvas.fill(colours, &self.shade, &groups[2]);
        canvas.fill(canvas.target, &self.smooth, &groups[3]);
        Ok(())
    }

    fn make_targets(&self, device: &Device, sizes: [UVec2; 2]) -> Targets {
        let views = [0, 1, 2].map(|i| plumbing::attachment(device, sizes[i % 2], FORMATS[i]));
        let ([hits, films, colours], table) = (&views, &self.table.view);
        // A pass may not bind what it draws to, so the table stands in for what it does not read.
        let groups = [[table, table], [hits, table], [hits, films], [table, colours]]
            .map(|[a, b]| plumbing::bind(device, &self.layout, &self.uniforms, &[table, a, b]));
        Targets { sizes, depth: plumbing::attachment(device, sizes[0], plumbing::DEPTH), views, groups }
    }
}
