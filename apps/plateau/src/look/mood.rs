use four_math::glam::{Vec3, Vec4};

use crate::sim::Phase;

/// Cells over which one phase's colours give way to the next's.
const BLEND: f64 = 24.0;

/// Per phase, in sRGB: the glow ahead, the dark at the sides, the tubes, the light on their rims, and
/// the solid cells. Amber is kept for danger.
const PALETTES: [[u32; 5]; 5] = [
    [0x2f74b8, 0x060f26, 0xcfe6ff, 0x6fd0ff, 0x8a5cc8],
    [0x1c8c84, 0x03161c, 0xd0f4e4, 0x66f0c8, 0x8a5cc8],
    [0x6a48b4, 0x0d0822, 0xdcd2ff, 0xb89cff, 0xd83a78],
    [0x9c2f5e, 0x160512, 0xe6d2e6, 0xff86c0, 0x3f62e0],
    [0x1d2a6e, 0x020209, 0x8e9cc4, 0x50f0ff, 0xc42a48],
];

/// `Mood` in look.wgsl: a palette in linear light.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Mood([Vec4; 5]);

fn linear(rgb: u32) -> Vec4 {
    let [_, r, g, b] = rgb.to_be_bytes().map(four_shell::egui::ecolor::linear_f32_from_gamma_u8);
    Vec3::new(r, g, b).extend(0.0)
}

impl Mood {
    pub fn at(distance: f64) -> Self {
        let phase = Phase::at(distance);
        let [old, new] =
            [(phase as usize).saturating_sub(1), phase as usize].map(|index| PALETTES[index].map(linear));
        let share = ((distance - phase.start()) / BLEND).min(1.0) as f32;
        Self(std::array::from_fn(|index| old[index].lerp(new[index], share)))
    }
}
