use four_math::glam::Vec3;

use crate::sim::Phase;

/// Cells over which one phase's colours give way to the next's.
const BLEND: f64 = 24.0;

/// Per phase, in sRGB: the glow ahead, the dark at the sides, near tubes and far tubes.
/// Amber and crimson are kept for danger.
const PALETTES: [[u32; 4]; 5] = [
    [0x123a72, 0x030818, 0xe4f2ff, 0x2f8cf0],
    [0x08484c, 0x010e12, 0xe2fff2, 0x14b09c],
    [0x2e1c68, 0x070416, 0xeee6ff, 0x7458ec],
    [0x2c3c10, 0x070b03, 0xf2fadc, 0x74a62c],
    [0x0a0e24, 0x010104, 0xc4e4ec, 0x4a6684],
];

pub(super) fn linear(rgb: u32) -> Vec3 {
    let [_, r, g, b] = rgb.to_be_bytes().map(four_shell::egui::ecolor::linear_f32_from_gamma_u8);
    Vec3::new(r, g, b)
}

/// The palette at a distance, in linear light.
pub(super) fn at(distance: f64) -> [Vec3; 4] {
    let phase = Phase::at(distance);
    let [old, new] =
        [(phase as usize).saturating_sub(1), phase as usize].map(|index| PALETTES[index].map(linear));
    let share = ((distance - phase.start()) / BLEND).min(1.0) as f32;
    std::array::from_fn(|index| old[index].lerp(new[index], share))
}
