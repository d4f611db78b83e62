//! Rotors against `wedged`'s, and against nalgebra's 4×4 matrices.

use four_math::glam::DVec4;
use four_math::{Bivector, Rotor};
use nalgebra::{Matrix4, Vector4};
use wedged::algebra::{BiVec4, Vec4};

use crate::{each, report, wanted};

pub fn run() {
    if !wanted("rotor") {
        return;
    }
    let mut rng = fastrand::Rng::with_seed(1);
    let turns: Vec<_> =
        (0..256).map(|_| Bivector::from_array([(); 6].map(|()| rng.f64() * 2.0 - 1.0))).collect();
    let points: Vec<_> = (0..256).map(|_| [(); 4].map(|()| rng.f64())).collect();
    let blades: Vec<_> = turns
        .iter()
        .map(|turn| turn.to_array())
        .map(|[a, b, c, d, e, f]| BiVec4::new(a, b, c, d, e, f))
        .collect();
    let generators: Vec<_> = turns
        .iter()
        .map(|turn| Matrix4::from(DVec4::AXES.map(|axis| turn.velocity_at(axis).to_array())))
        .collect();

    let ours: Vec<_> = turns.iter().map(|&turn| Rotor::exp(turn)).collect();
    let wedges: Vec<_> = blades.iter().map(|blade| blade.exp_rotor()).collect();
    let matrices: Vec<_> = generators.iter().map(Matrix4::exp).collect();
    fn paired<A: Clone, B>(first: &[A], second: impl Iterator<Item = B>) -> Vec<(A, B)> {
        first.iter().cloned().zip(second).collect()
    }
    let row = |name: &str, ours, wedged, matrix: Option<f64>| {
        let rivals: Vec<_> =
            [("wedged", wedged)].into_iter().chain(matrix.map(|time| ("nalgebra", time))).collect();
        report(&format!("rotor {name}"), "ns", ours, &rivals);
    };

    row(
        "compose",
        each(&paired(&ours, ours.iter().rev().copied()), |(a, b)| *a * *b),
        each(&paired(&wedges, wedges.iter().rev().copied()), |(a, b)| a * b),
        Some(each(&paired(&matrices, matrices.iter().rev().copied()), |(a, b)| a * b)),
    );
    row(
        "apply",
        each(&paired(&ours, points.iter().map(|&p| DVec4::from(p))), |(rotor, v)| *rotor * *v),
        each(&paired(&wedges, points.iter().map(|&[x, y, z, w]| Vec4::new(x, y, z, w))), |(rotor, v)| {
            rotor.rot(*v)
        }),
        Some(each(&paired(&matrices, points.iter().map(|&p| Vector4::from(p))), |(matrix, v)| matrix * v)),
    );
    row(
        "exp",
        each(&turns, |&turn| Rotor::exp(turn)),
        each(&blades, |blade| blade.exp_rotor()),
        Some(each(&generators, Matrix4::exp)),
    );
    // nalgebra has no matrix logarithm.
    row("log", each(&ours, |rotor| rotor.log()), each(&wedges, |rotor| rotor.log()), None);
}
