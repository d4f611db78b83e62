//! Conics against their definitions: the angle from the axis, and the distances to the foci.
#![cfg(test)]

use fastrand::Rng;
use four_math::glam::{DVec2, DVec4};
use four_math::{Cone, ConicKind};

fn cones() -> impl Iterator<Item = Cone> {
    let mut rng = Rng::with_seed(1);
    (0..2000).map(move |_| {
        Cone::try_new(DVec4::from_array([(); 4].map(|()| rng.f64() - 0.5)), 0.1 + 1.3 * rng.f64()).unwrap()
    })
}

fn excess(cone: &Cone, direction: DVec4) -> f64 {
    direction.normalize().dot(cone.axis()) - cone.half_angle().cos()
}

#[test]
fn the_polyline_lies_on_the_cone_ahead_and_misses_none_of_it() {
    for cone in cones() {
        let points: Vec<_> = cone.on_screen().polyline(3.0, 400).collect();
        assert!(
            points
                .iter()
                .all(|p| excess(&cone, p.extend(1.0).extend(0.0)).abs() < 1e-12 && p.length() < 3.0 + 1e-9)
        );
        let at = |x: i32, y: i32| DVec2::new(x.into(), y.into()) * 0.1;
        let inside = |p: DVec2| excess(&cone, p.extend(1.0).extend(0.0)) > 0.0;
        for (x, y) in (-20..20).flat_map(|x| (-20..20).map(move |y| (x, y))) {
            if inside(at(x, y)) != inside(at(x + 1, y)) {
                assert!(points.iter().any(|p| p.distance(at(x, y)) < 0.2));
            }
        }
    }
}

#[test]
fn foci_and_eccentricity_have_their_defining_properties() {
    let mut seen = [0; 4];
    for cone in cones() {
        let (conic, [near, far]) = (cone.on_screen(), cone.on_screen().foci());
        let (sign, slot) = match conic.kind(0.0) {
            ConicKind::Ellipse => (1.0, 0),
            ConicKind::Hyperbola => (-1.0, 1),
            kind => {
                assert!(near.is_none() && conic.polyline(1e9, 8).count() == 0);
                assert_eq!(kind == ConicKind::Behind, cone.meets_slice());
                seen[2 + usize::from(cone.meets_slice())] += 1;
                continue;
            }
        };
        let (near, far) = (near.unwrap(), far.unwrap());
        for point in conic.polyline(50.0, 9) {
            let major_axis = point.distance(far) + sign * point.distance(near);
            assert!((near.distance(far) / major_axis - conic.eccentricity()).abs() < 1e-8);
        }
        seen[slot] += 1;
    }
    assert!(seen.iter().all(|&count| count > 50), "{seen:?}");
}

#[test]
fn the_borderline_kinds_are_named() {
    let (sin, cos) = 0.7f64.sin_cos();
    for (axis, kind) in [
        (DVec4::Z, ConicKind::Circle),
        (DVec4::new(0.0, 0.0, 1.0, 0.3), ConicKind::Circle),
        (DVec4::new(0.0, cos, sin, 0.0), ConicKind::Parabola),
        (DVec4::new(0.0, 0.0, cos, sin), ConicKind::Point),
        (DVec4::W, ConicKind::None),
        (DVec4::NEG_Z, ConicKind::Behind),
        (DVec4::X, ConicKind::Hyperbola),
    ] {
        assert_eq!(Cone::try_new(axis, 0.7).unwrap().on_screen().kind(1e-9), kind, "{axis}");
    }
    assert!(
        Cone::try_new(DVec4::ZERO, 0.7)
            .or(Cone::try_new(DVec4::Z, 1.6))
            .or(Cone::try_new(DVec4::Z, f64::NAN))
            .is_none()
    );
}

#[test]
fn the_quadric_lies_on_the_cone_and_has_the_eccentricity_of_the_whole_axis() {
    for cone in cones() {
        let quadric = cone.on_sensor();
        let expected = (1.0 - cone.axis().z.powi(2)).sqrt() / cone.half_angle().cos();
        assert!((quadric.profile.eccentricity() - expected).abs() < 1e-12);
        for (point, turn) in quadric.profile.polyline(10.0, 12).zip(0..) {
            let p = quadric.revolve(point, turn.into());
            assert!(excess(&cone, DVec4::new(p.x, p.y, 1.0, p.z)).abs() < 1e-12);
        }
    }
}
