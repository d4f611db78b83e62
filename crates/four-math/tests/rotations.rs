//! Rotors against matrices built another way: the exponential's power series.

use std::f64::consts::PI;

use approx::assert_abs_diff_eq;
use fastrand::Rng;
use four_math::glam::{DMat4, DVec3, DVec4};
use four_math::{Bivector, Frame, NotARotation, Ray, Rotor, Slice};

fn vector(rng: &mut Rng) -> DVec4 {
    DVec4::from_array([(); 4].map(|()| rng.f64() * 2.0 - 1.0))
}

fn bivector(rng: &mut Rng) -> Bivector {
    Bivector::from_array([(); 6].map(|()| rng.f64() * 4.0 - 2.0))
}

fn series(bivector: Bivector) -> DMat4 {
    let mut generator = DMat4::ZERO;
    for ((from, to), rate) in
        [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)].into_iter().zip(bivector.to_array())
    {
        generator.col_mut(from)[to] = rate;
        generator.col_mut(to)[from] = -rate;
    }
    let (mut term, mut sum) = (DMat4::IDENTITY, DMat4::IDENTITY);
    for n in 1..60 {
        term = term * generator / f64::from(n);
        sum += term;
    }
    sum
}

/// Simple, double, equal, opposite, tiny and half-turn angles, square to the axes and askew.
fn awkward_turns(rng: &mut Rng) -> Vec<(f64, f64, Bivector)> {
    let angles = [0.0, 1e-9, 0.7, 2.0, PI - 1e-9, PI];
    let mut turns = Vec::new();
    for first in angles {
        for second in angles.into_iter().filter(|&a| a <= first).flat_map(|a| [a, -a]) {
            for m in [DMat4::IDENTITY, series(bivector(rng)), series(bivector(rng))] {
                let (a, b) = (Bivector::wedge(m.x_axis, m.y_axis), Bivector::wedge(m.z_axis, m.w_axis));
                turns.push((first, second, a * first + b * second));
            }
        }
    }
    turns
}

#[test]
fn exp_product_and_inverse_match_matrices() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..500 {
        let (a, b, v) = (bivector(rng), bivector(rng), vector(rng));
        let (p, q) = (Rotor::exp(a), Rotor::exp(b));
        assert!(p.to_mat4().abs_diff_eq(series(a), 1e-12));
        assert!((p * q * v).abs_diff_eq(series(a) * series(b) * v, 1e-12));
        assert!(p.inverse().to_mat4().abs_diff_eq(series(-a), 1e-12));
        assert!(a.velocity_at(v).abs_diff_eq((series(a * 1e-6) - series(a * -1e-6)) * v / 2e-6, 1e-8));
    }
}

#[test]
fn a_rotated_plane_is_the_plane_of_the_rotated_vectors() {
    let rng = &mut Rng::with_seed(2);
    for _ in 0..200 {
        let (rotor, a, b) = (Rotor::exp(bivector(rng)), vector(rng), vector(rng));
        let expected = Bivector::wedge(rotor * a, rotor * b);
        assert_abs_diff_eq!(rotor * Bivector::wedge(a, b), expected, epsilon = 1e-14);
    }
}

#[test]
fn planes_and_angles_are_recovered_in_every_awkward_case() {
    for (first, second, turn) in awkward_turns(&mut Rng::with_seed(3)) {
        let rotor = Rotor::exp(turn);
        assert_abs_diff_eq!(Rotor::exp(rotor.log()), rotor, epsilon = 1e-12);
        let [a, b] = rotor.planes();
        assert_abs_diff_eq!(a.angle, first, epsilon = 1e-7);
        assert_abs_diff_eq!(b.angle.abs(), second.abs(), epsilon = 1e-7);
        // A half turn has no sense, so near one the second angle's sign is free.
        if first < 3.0 {
            assert_abs_diff_eq!(b.angle, second, epsilon = 1e-12);
        }
        for plane in [a.plane, b.plane] {
            assert_abs_diff_eq!(plane.length(), 1.0, epsilon = 1e-12);
            assert_abs_diff_eq!(plane.dot(plane.dual()), 0.0, epsilon = 1e-12);
            assert_abs_diff_eq!(rotor * plane, plane, epsilon = 1e-12);
        }
        assert!(series(a.plane * a.angle + b.plane * b.angle).abs_diff_eq(series(turn), 1e-12));
    }
}

#[test]
fn an_isoclinic_rotation_turns_every_vector_alike() {
    let rng = &mut Rng::with_seed(4);
    for sense in [1.0, -1.0] {
        let rotor = Rotor::exp((Bivector::XZ + Bivector::XZ.dual() * sense) * 0.8);
        for _ in 0..50 {
            let v = vector(rng).normalize();
            assert_abs_diff_eq!((rotor * v).dot(v), 0.8f64.cos(), epsilon = 1e-14);
        }
    }
}

#[test]
fn slerp_goes_the_short_way_at_a_steady_rate() {
    let rng = &mut Rng::with_seed(5);
    let (from, to) = (Rotor::exp(Bivector::XY * 3.0), Rotor::exp(Bivector::XY * -3.0));
    assert_abs_diff_eq!(from.slerp(to, 0.5), Rotor::exp(Bivector::XY * PI), epsilon = 1e-14);
    for _ in 0..200 {
        let (start, turn, t) = (Rotor::exp(bivector(rng)), bivector(rng) * 0.4, rng.f64());
        let between = start.slerp(start * Rotor::exp(turn), t);
        assert!(between.to_mat4().abs_diff_eq(start.to_mat4() * series(turn * t), 1e-12));
    }
}

#[test]
fn matrices_convert_back_to_their_rotors() {
    for (_, _, turn) in awkward_turns(&mut Rng::with_seed(6)) {
        let rotor = Rotor::exp(turn);
        assert_abs_diff_eq!(Rotor::try_from(series(turn)).unwrap(), rotor, epsilon = 1e-12);
        assert_abs_diff_eq!(Rotor::try_from(nalgebra::Matrix4::from(rotor)).unwrap(), rotor, epsilon = 1e-12);
    }
}

#[test]
fn a_stretched_matrix_is_refused_but_has_its_polar_factor_as_nearest_rotation() {
    let rng = &mut Rng::with_seed(7);
    for scale in [1e-150, 1.0, 1e150] {
        let (rotation, axes) = (series(bivector(rng)), series(bivector(rng)));
        let stretch = axes * DMat4::from_diagonal(DVec4::new(1.3, 0.9, 1.0, 0.6)) * axes.transpose();
        let matrix = rotation * stretch * scale;
        std::assert_matches!(Rotor::try_from(matrix), Err(NotARotation::Drifted { .. }));
        assert!(Rotor::nearest_to_mat4(matrix).unwrap().to_mat4().abs_diff_eq(rotation, 1e-12));
    }
}

#[test]
fn mirrors_and_nans_are_named() {
    let with_last = |w| Rotor::try_from(DMat4::from_diagonal(DVec4::ONE.with_w(w)));
    assert_eq!(with_last(-1.0), Err(NotARotation::Reflection));
    assert_eq!(Rotor::try_from(DMat4::ZERO), Err(NotARotation::Reflection));
    assert_eq!(with_last(f64::NAN), Err(NotARotation::NotFinite { column: 3 }));
}

#[test]
fn a_frame_stays_orthonormal_through_20000_turns() {
    let rng = &mut Rng::with_seed(8);
    let m = (0..20_000).fold(Frame::IDENTITY, |frame, _| frame.turned(bivector(rng))).to_mat4();
    assert!((m.transpose() * m).abs_diff_eq(DMat4::IDENTITY, 1e-14));
}

#[test]
fn a_frame_turns_in_its_own_planes() {
    let frame = Frame::IDENTITY.turned(bivector(&mut Rng::with_seed(9)));
    let turned = frame.turned(Bivector::ZW * (PI / 2.0));
    assert!(turned.forward().abs_diff_eq(frame.ana(), 1e-14));
    assert!(turned.right().abs_diff_eq(frame.right(), 1e-14) && turned.up().abs_diff_eq(frame.up(), 1e-14));
}

#[test]
fn slices_convert_points_and_meet_rays() {
    let rng = &mut Rng::with_seed(10);
    let frame = Frame::IDENTITY.turned(bivector(rng));
    let slice = Slice::through(vector(rng), frame);
    let point = DVec3::new(1.0, -2.0, 0.5);
    let above = slice.to_world(point) + frame.ana() * 3.0;
    assert!(slice.to_local(above).abs_diff_eq(point.extend(3.0), 1e-14));

    let down = Ray::try_new(above, frame.right() * 4.0 - frame.ana() * 3.0).unwrap();
    assert_abs_diff_eq!(slice.crossing(&down).unwrap(), 5.0, epsilon = 1e-13);
    assert_eq!(slice.crossing(&Ray { direction: -down.direction, ..down }), None);
    assert!(slice.ray(point).unwrap().at(point.length()).abs_diff_eq(slice.to_world(point), 1e-14));
    assert_eq!(slice.ray(DVec3::ZERO), None);
}
