//! The bows in sunlight, as a table by angle.

use four_math::glam::DVec3;

use super::airy::spread_brightness;
use super::colour::linear_srgb;
use super::{Bow, Order};

/// Entries from the antisolar point to the sun.
pub const TABLE_LENGTH: usize = 2048;
/// The sun's angular radius.
const SUN_RADIUS: f64 = 0.00465;
/// Airy's theory holds only near a bow. Its light is faded out by this angle beyond the secondary, and
/// to a third well inside the primary.
const FADED: f64 = 1.35;

/// The angle ψ of an entry. They are evenly spaced in sin(ψ/2), which a shader gets with one square root.
#[must_use]
pub fn table_angle(index: usize) -> f64 {
    2.0 * ((index as f64 + 0.5) / TABLE_LENGTH as f64).asin()
}

/// The light of the rain at each [`table_angle`], in linear sRGB with sunlight as white.
/// A single wavelength of a 1 mm drop's primary would peak near 1.
#[must_use]
pub fn bow_colours(drop_radius: f64, second_bow: bool) -> Vec<DVec3> {
    let wavelengths = (400..=700).step_by(8).map(f64::from);
    let white: DVec3 = wavelengths.clone().map(linear_srgb).sum();
    let unit = Bow::new(Order::Primary, 550.0).strength(1.0) * spread_brightness(-1.019);
    let angles: Vec<_> = (0..TABLE_LENGTH).map(table_angle).take_while(|&angle| angle < FADED).collect();

    let mut sharp = vec![DVec3::ZERO; TABLE_LENGTH];
    for order in [Order::Primary].into_iter().chain(second_bow.then_some(Order::Secondary)) {
        for nanometres in wavelengths.clone() {
            let bow = Bow::new(order, nanometres);
            let (angle, fringe) = (bow.angle(), bow.fringe(drop_radius));
            let colour = linear_srgb(nanometres) / white * bow.strength(drop_radius) / unit;
            for (sum, psi) in sharp.iter_mut().zip(&angles) {
                *sum += colour * spread_brightness((psi - angle) / fringe);
            }
        }
    }

    for (sum, psi) in sharp.iter_mut().zip(&angles) {
        *sum *= ((FADED - psi) / 0.4).min(1.0).powi(2) * (0.33 + 0.67 * (psi / 0.66).min(1.0).powi(5));
    }

    // The sun is a disc, so each strip of it casts the bow a little aside.
    let step = table_angle(TABLE_LENGTH * 3 / 8 + 1) - table_angle(TABLE_LENGTH * 3 / 8);
    let strips: Vec<_> = (-4..=4)
        .map(|i: isize| (i, (1.0 - (i as f64 * step / SUN_RADIUS).powi(2)).max(0.0).sqrt()))
        .collect();
    let total: f64 = strips.iter().map(|strip| strip.1).sum();
    let blurred = |index: usize| {
        strips
            .iter()
            .map(|&(i, weight)| sharp[index.saturating_add_signed(i).min(TABLE_LENGTH - 1)] * weight)
            .sum::<DVec3>()
    };
    Vec::from_fn(TABLE_LENGTH, |index| blurred(index) / total)
}
