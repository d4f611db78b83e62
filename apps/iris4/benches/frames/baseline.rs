//! The browser original's algorithm: each ray steps through blocks of 8³ columns, and inside those that
//! it may touch, through columns or from facet to facet by a list made once a ray.

use four_math::glam::{DVec4, IVec3, Mat4, UVec2, Vec2, Vec4};
use four_shell::{Gpu, PICTURE_FORMAT, ScreenPass, wgpu};
use iris4::optics::{Bow, Order};
use march4::gpu::LandLook;
use march4::{Grain, Heightfield, LandView};

const BLOCK: i32 = 8;
/// Layers of w side by side in a texture.
const ACROSS: i32 = 8;

/// `Scene` in baseline.wgsl.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Scene {
    camera: Mat4,
    basis: Mat4,
    inverse: Mat4,
    eye: Vec4,
    sun: Vec4,
    /// One of each opposite pair.
    facets: [Vec4; 15],
    /// The primary's and the secondary's angle at eight wavelengths.
    bows: [Vec4; 8],
    tan_half: Vec2,
    pixel_size: f32,
    distance: f32,
}

pub struct Baseline(ScreenPass<Scene>);

fn atlas(gpu: &Gpu, size: IVec3, value: impl Fn(IVec3) -> u8) -> wgpu::TextureView {
    let (width, height) = (size.x * ACROSS, size.y * size.z / ACROSS);
    let view = gpu.texture(UVec2::new(width as u32, height as u32), wgpu::TextureFormat::R8Uint);
    let column = |x: i32, y: i32| IVec3::new(x % size.x, y % size.y, x / size.x + y / size.y * ACROSS);
    gpu.write(&view, &(0..width * height).map(|n| value(column(n % width, n / width))).collect::<Vec<_>>());
    view
}

impl Baseline {
    pub fn new(gpu: &Gpu, land: &Heightfield, grain: Grain) -> Self {
        let (size, foam) = (land.size().as_ivec3(), grain != Grain::Voxel);
        let height = |column: IVec3| {
            land.height_at(DVec4::new(column.x.into(), 0.0, column.y.into(), column.z.into()))
        };
        // A foam's cell can reach into the next block, so there the block's neighbours count too.
        let (low, side) = if foam { (-BLOCK, 3 * BLOCK) } else { (0, BLOCK) };
        let tallest = |block: IVec3| {
            (0..side.pow(3))
                .map(|n| height(block * BLOCK + IVec3::new(n, n / side, n / side / side) % side + low))
                .fold(0, u8::max)
        };
        let constants = format!(
            "const SIZE = vec3i({}, {}, {}); const BLOCK = {BLOCK}; const ACROSS = {ACROSS}; const WATER = {}.0; \
             const FOAM = {foam}; const PAIRS = {}; const MARGIN = {:?};",
            size.x,
            size.y,
            size.z,
            land.water(),
            grain.lattice().relevant_vectors().len() / 2,
            if foam { 1.1 * grain.circumradius() } else { 0.0 },
        );
        let textures = [&atlas(gpu, size, height), &atlas(gpu, size / BLOCK, tallest)];
        Self(ScreenPass::new(
            gpu,
            &(constants + include_str!("baseline.wgsl")),
            "draw",
            &textures,
            PICTURE_FORMAT,
        ))
    }

    pub fn draw(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::TextureView,
        (view, look): (LandView, LandLook),
    ) {
        let (steps, vector) =
            (view.grain.lattice().relevant_vectors(), |step| (view.grain.seed(step) - 0.5).as_vec4());
        let [x, y, z, w] = four_math::glam::I64Vec4::AXES.map(vector);
        let angle = |order, index: usize| Bow::new(order, 400.0 + 40.0 * index as f64).angle() as f32;
        let scene = Scene {
            camera: view.slice().axes().as_mat4(),
            basis: Mat4::from_cols(x, y, z, w),
            inverse: Mat4::from_cols(x, y, z, w).inverse(),
            eye: view.eye.as_vec4(),
            sun: look.sun.as_vec4(),
            facets: std::array::from_fn(|index| vector(steps[index % steps.len()])),
            bows: std::array::from_fn(|index| {
                Vec4::new(angle(Order::Primary, index), angle(Order::Secondary, index), 0.0, 0.0)
            }),
            tan_half: view.lens.tan_half().as_vec2(),
            pixel_size: view.lens.pixel_size() as f32,
            distance: view.distance as f32,
        };
        self.0.run(encoder, target, &scene);
    }
}
