//! The optics against published figures and traced rays.
#![cfg(test)]

use four_math::glam::DVec3;
use iris4::optics::{
    Bow, Order, TABLE_LENGTH, airy, bow_colours, colour_matching, refractive_index, table_angle,
};

/// Where Ai² has its first three peaks: the zeros of Ai′.
const PEAKS: [f64; 3] = [-1.018_792_972, -3.248_197_582, -4.820_099_211];

#[test]
fn water_and_both_bows_match_the_reference_table() {
    for (nanometres, n, primary, secondary) in [
        (400.0, 1.343557, 40.567, 53.620),
        (550.0, 1.334683, 41.834, 51.331),
        (700.0, 1.330518, 42.440, 50.238),
    ] {
        assert!((refractive_index(nanometres) - n).abs() < 1e-6);
        for (order, degrees) in [(Order::Primary, primary), (Order::Secondary, secondary)] {
            assert!((Bow::new(order, nanometres).angle().to_degrees() - degrees).abs() < 1e-3);
        }
    }
}

/// Traces rays through a drop, and compares the light that they bring ½° to 1° inside each bow.
#[test]
fn the_bows_angles_and_strengths_are_those_of_traced_rays() {
    let n = refractive_index(550.0);
    for (order, reflections, inward) in [(Order::Primary, 1, -1.0), (Order::Secondary, 2, 1.0)] {
        let (bow, mut least, mut light) = (Bow::new(order, 550.0), f64::INFINITY, 0.0);
        let (near, far) = (0.5f64.to_radians(), 1f64.to_radians());
        for b in (0..400_000).map(|i| (f64::from(i) + 0.5) / 4e5) {
            let (i, r) = (b.asin(), (b / n).asin());
            let angle = (2.0 * (i - r) + f64::from(reflections) * (std::f64::consts::PI - 2.0 * r)
                - std::f64::consts::PI)
                .abs();
            let into = (angle - bow.angle()) * inward;
            least = least.min(into);
            let fresnel = [
                (i.cos() - n * r.cos()) / (i.cos() + n * r.cos()),
                (n * i.cos() - r.cos()) / (n * i.cos() + r.cos()),
            ];
            let passed: f64 =
                fresnel.iter().map(|a| (1.0 - a * a).powi(2) * (a * a).powi(reflections) / 2.0).sum();
            light += if (near..far).contains(&into) { passed * b / 4e5 / angle.sin() } else { 0.0 };
        }
        // Ai²(−z) averages 1 / (2π√z).
        let airys = bow.strength(0.3) * bow.fringe(0.3).abs().sqrt() * (far.sqrt() - near.sqrt())
            / std::f64::consts::PI;
        assert!(
            least.abs() < 1e-9 && (light / airys - 1.0).abs() < 0.12,
            "{order:?}: {light} against {airys}"
        );
    }
}

#[test]
fn airys_function_and_peaks_are_the_published_ones() {
    for (x, value) in [
        (1.0, 0.135_292_416_3),
        (PEAKS[0], 0.535_656_656),
        (-2.338_107_410, 0.0),
        (-9.022_650_853, 0.0),
        (5.0, 1.083_444e-4),
    ] {
        assert!((airy(x) - value).abs() < 1e-6);
    }
    let peak = |nanometres, radius, peak: f64| {
        let bow = Bow::new(Order::Primary, nanometres);
        (bow.angle() + peak * bow.fringe(radius)).to_degrees()
    };
    for (x, degrees) in PEAKS.into_iter().zip([41.343, 40.269, 39.511]) {
        assert!((peak(550.0, 0.25, x) - degrees).abs() < 1e-3);
    }
    assert!(
        (peak(620.0, 0.25, PEAKS[0]) - 41.62).abs() < 0.01
            && (peak(620.0, 0.02, PEAKS[0]) - 39.28).abs() < 0.01
    );
}

#[test]
fn colour_matching_follows_the_cie_table() {
    for (nanometres, xyz) in [
        (450.0, [0.3362, 0.038, 1.7721]),
        (500.0, [0.0049, 0.323, 0.272]),
        (555.0, [0.5121, 1.0, 0.0057]),
        (600.0, [1.0622, 0.631, 0.0008]),
        (650.0, [0.2835, 0.107, 0.0]),
    ] {
        assert!(colour_matching(nanometres).abs_diff_eq(xyz.into(), 0.02));
    }
}

fn between(colours: &[DVec3], from: f64, to: f64) -> Vec<DVec3> {
    (0..TABLE_LENGTH)
        .filter(|&i| (from..to).contains(&table_angle(i).to_degrees()))
        .map(|i| colours[i])
        .collect()
}

fn brightest(colours: &[DVec3], channel: usize) -> usize {
    (0..colours.len()).max_by(|&a, &b| colours[a][channel].total_cmp(&colours[b][channel])).unwrap()
}

#[test]
fn the_inside_is_bright_alexanders_band_dark_and_the_second_bow_reversed() {
    let (both, single) = (bow_colours(0.4, true), bow_colours(0.4, false));
    let [primary, secondary] = [between(&both, 38.0, 44.0), between(&both, 49.0, 56.0)];
    assert!(
        brightest(&primary, 0) > brightest(&primary, 2)
            && brightest(&secondary, 0) < brightest(&secondary, 2)
    );
    let dimmest =
        |from, to| between(&both, from, to).iter().map(|colour| colour.min_element()).fold(1.0, f64::min);
    assert!(dimmest(5.0, 36.0) > 0.005 && dimmest(57.0, 59.0) > 0.002);
    assert!(
        between(&both, 44.0, 48.0)
            .iter()
            .chain(&between(&single, 44.0, 180.0))
            .all(|colour| colour.length() < 1e-3)
    );
}

#[test]
fn drops_go_from_a_white_fogbow_through_supernumeraries_to_pure_colours() {
    let [fog, drizzle, downpour] =
        [0.015, 0.15, 1.0].map(|radius| between(&bow_colours(radius, true), 34.0, 44.0));
    let purity = |colours: &[DVec3]| {
        1.0 - colours[brightest(colours, 1)].min_element() / colours[brightest(colours, 1)].y
    };
    assert!(purity(&fog) < 0.15 && purity(&downpour) > 0.6);
    let fringes = |colours: &[DVec3]| {
        colours
            .windows(9)
            .filter(|run| brightest(run, 1) == 4 && run[4].y > 1.02 * run[0].y.max(run[8].y))
            .count()
    };
    assert!(fringes(&drizzle) >= 3);
}
