use four_math::glam::Vec3;

use crate::sim::Phase;

/// Cells over which one phase's colours give way to the next's.
const BLEND: f64 = 24.0;

/// Per phase, in sRGB: the glow ahead, the dark at the sides, near tubes and far tubes.
/// Amber and crimson are kept for danger. Far tubes lean to blue, or a red-green colour-blind eye would take them for amber.
const PALETTES: [[u32; 4]; 5] = [
    [0x123a72, 0x030818, 0xe4f2ff, 0x2f8cf0],
    [0x08484c, 0x010e12, 0xe2fff2, 0x14b09c],
    [0x2e1c68, 0x070416, 0xeee6ff, 0x7458ec],
    [0x05384e, 0x010910, 0xdcfaff, 0x10a4d4],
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

#[cfg(test)]
mod tests {
    use four_shell::theme::{ANA, KATA};

    use super::*;

    /// How much bluer than yellow a colour looks with no red cones, and with no green ones (Machado, Oliveira
    /// and Fernandes 2009).
    fn blueness(colour: Vec3) -> [f32; 2] {
        [
            ([0.1145, 0.7863, 0.0992], [-0.0039, -0.0481, 1.052]),
            ([0.2801, 0.6725, 0.0474], [-0.0118, 0.0429, 0.9689]),
        ]
        .map(|(green, blue)| colour.dot(Vec3::from(blue) - Vec3::from(green)))
    }

    #[test]
    fn near_and_far_and_ana_and_kata_differ_without_red_and_green() {
        for [.., far] in PALETTES {
            assert!(blueness(linear(far)).iter().all(|&blue| blue > -0.05), "{far:06x}");
        }
        let [ana, kata] = [ANA, KATA]
            .map(|colour| blueness(linear(u32::from_be_bytes([0, colour.r(), colour.g(), colour.b()]))));
        assert!(ana.iter().all(|&blue| blue < -0.2) && kata.iter().all(|&blue| blue > 0.2));
    }
}
