//! The nearest lattice point against rounding and then descending along the relevant vectors.

use four_math::glam::DVec4;
use lattice4::Lattice;

use crate::{each, report, wanted};

pub fn run() {
    let mut rng = fastrand::Rng::with_seed(1);
    // Too many for the branch predictor to learn.
    let points: Vec<_> =
        (0..30_000).map(|_| DVec4::from_array([(); 4].map(|()| rng.f64() * 200.0 - 100.0))).collect();
    for lattice in [Lattice::D4, Lattice::A4Star].into_iter().filter(|_| wanted("nearest")) {
        let steps = lattice.relevant_vectors();
        let facet = |&step| (step, lattice.point(step), lattice.point(step).length_squared() / 2.0);
        let facets: Vec<_> = steps[..steps.len() / 2].iter().map(facet).collect();
        let descend = |&point: &DVec4| {
            let mut cell = lattice.coordinates(point).round().as_i64vec4();
            loop {
                let (within, mut best) = (point - lattice.point(cell), (0.0, cell));
                for &(step, vector, offset) in &facets {
                    let along = vector.dot(within);
                    if along.abs() - offset > best.0 {
                        best = (along.abs() - offset, cell + step * along.signum() as i64);
                    }
                }
                if best.1 == std::mem::replace(&mut cell, best.1) {
                    return cell;
                }
            }
        };
        assert!(points.iter().all(|point| descend(point) == lattice.nearest(*point)));
        report(
            &format!("nearest {lattice:?}"),
            "ns",
            each(&points, |&point| lattice.nearest(point)),
            &[("descent", each(&points, descend))],
        );
    }
}
