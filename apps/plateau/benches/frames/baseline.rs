//! The browser original's algorithm: a pre-pass puts a 26⁴ window of seeds into slice coordinates, and
//! then each pixel tests a cell's 80 neighbours at every step of its ray.

use four_math::glam::{Mat4, UVec2, Vec2, Vec4};
use four_shell::{Gpu, PICTURE_FORMAT, ScreenPass, wgpu};
use lattice4::{Cell, Lattice};
use march4::gpu::FoamView;
use plateau::sim::Snapshot;
use voronoi4::Sites;

/// Cells along each side of the window. The craft's cell is in the middle.
const WINDOW: i64 = 26;
const SIDE: u32 = (WINDOW * WINDOW) as u32;

/// `Scene` in baseline.wgsl.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Scene {
    to_slice: Mat4,
    centre: Vec4,
    tan_half: Vec2,
    pixel_size: f32,
    distance: f32,
    jitter: f32,
    solid_share: f32,
    tube_radius: f32,
    padding: f32,
}

pub struct Baseline {
    gpu: Gpu,
    /// Five 16-bit random numbers a cell.
    numbers: wgpu::TextureView,
    seeds: wgpu::TextureView,
    prepare: ScreenPass<Scene>,
    march: ScreenPass<Scene>,
}

fn own_cell(world: &Snapshot) -> Cell {
    world.foam.nearest(world.position).map_or(world.foam.anchor(), |nearest| nearest.site)
}

impl Baseline {
    pub fn new(gpu: &Gpu, lattice: Lattice) -> Self {
        let format = wgpu::TextureFormat::Rgba32Uint;
        let [numbers, seeds] = [(); 2].map(|()| gpu.texture(UVec2::splat(SIDE), format));
        let contacts: String = (lattice.corner_contacts().iter())
            .map(|step| {
                format!(
                    "consider(&step, texel + vec2i({}, {}));",
                    step.x + WINDOW * step.y,
                    step.z + WINDOW * step.w
                )
            })
            .collect();
        let wgsl = format!(
            "const WINDOW = {WINDOW};\n{}",
            include_str!("baseline.wgsl").replace("// CONTACTS", &contacts)
        );
        Self {
            gpu: gpu.clone(),
            prepare: ScreenPass::new(gpu, &wgsl, "prepare", &[&numbers, &numbers], format),
            march: ScreenPass::new(gpu, &wgsl, "march", &[&numbers, &seeds], PICTURE_FORMAT),
            numbers,
            seeds,
        }
    }

    /// Fills the window. The original does this once a run, so it is not timed.
    pub fn fill(&mut self, world: &Snapshot) {
        let corner = own_cell(world) - WINDOW / 2;
        let texel = |n: i64| {
            let hash = world
                .foam
                .hash(corner + Cell::new(n, n / WINDOW, n / WINDOW.pow(2), n / WINDOW.pow(3)) % WINDOW);
            let short = |index| (hash.unit(index) * 65536.0) as u32;
            [short(0) | short(4) << 16, short(1), short(2), short(3)]
        };
        self.gpu.write(&self.numbers, &(0..WINDOW.pow(4)).map(texel).collect::<Vec<_>>());
    }

    pub fn draw(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::TextureView,
        world: &Snapshot,
        view: &FoamView,
    ) {
        let (slice, lattice) = (world.slice(), world.foam.lattice());
        let scene = Scene {
            to_slice: (slice.axes().transpose() * *lattice.basis()).as_mat4(),
            centre: slice.to_local(lattice.point(own_cell(world) - world.foam.anchor())).as_vec4(),
            tan_half: view.lens.tan_half().as_vec2(),
            pixel_size: view.lens.pixel_size() as f32,
            distance: view.distance as f32,
            jitter: world.field.jitter as f32,
            solid_share: world.field.solid_share as f32,
            tube_radius: view.tube_radius as f32,
            padding: 0.0,
        };
        self.prepare.run(encoder, &self.seeds, &scene);
        self.march.run(encoder, target, &scene);
    }
}
