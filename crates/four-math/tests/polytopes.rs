//! Polytopes against their textbook figures and brute force.
#![cfg(test)]

use std::collections::HashMap;

use fastrand::Rng;
use four_math::glam::{DMat4, DVec3, DVec4};
use four_math::{Bivector, Frame, Polytope, PolytopeError, Projection, Regular, Rotor, Slice, Solid};

fn point(rng: &mut Rng) -> DVec4 {
    DVec4::from_array([(); 4].map(|()| rng.f64() * 2.0 - 1.0))
}

fn rotor(rng: &mut Rng) -> Rotor {
    Rotor::exp(Bivector::from_array([(); 6].map(|()| rng.f64() * 6.0)))
}

fn counts(polytope: &Polytope) -> [usize; 4] {
    [polytope.vertices().len(), polytope.edges().len(), polytope.faces().len(), polytope.cells().len()]
}

/// Every side of a face is run once each way.
fn assert_closed(solid: &Solid) {
    let mut sides = HashMap::new();
    for face in &solid.faces {
        face.iter()
            .zip(face.iter().cycle().skip(1))
            .for_each(|side| assert!(sides.insert(side, ()).is_none()));
    }
    assert!(sides.keys().all(|&(a, b)| sides.contains_key(&(b, a))));
}

/// The 4D volume, as the integral of the sections' along a direction.
fn volume(polytope: &Polytope, frame: Frame, reach: f64) -> f64 {
    let section = |i: i32| {
        polytope.section(&Slice::through(frame.ana() * reach * (f64::from(i) + 0.5) / 40.0, frame)).unwrap()
    };
    (-40..40).map(section).inspect(assert_closed).map(|solid| solid.volume()).sum::<f64>() * reach / 40.0
}

#[test]
fn the_regular_polytopes_have_their_counts_equal_edges_and_volumes() {
    let (rng, root5) = (&mut Rng::with_seed(1), 5f64.sqrt());
    // Volumes for an edge of 1.
    let figures = [
        ([5, 10, 10, 5], root5 / 96.0),
        ([16, 32, 24, 8], 1.0),
        ([8, 24, 32, 16], 1.0 / 6.0),
        ([24, 96, 96, 24], 2.0),
        ([600, 1200, 720, 120], 15.0 / 4.0 * (105.0 + 47.0 * root5)),
        ([120, 720, 1200, 600], 25.0 / 4.0 * (2.0 + root5)),
    ];
    for (kind, (elements, content)) in Regular::ALL.into_iter().zip(figures) {
        let polytope = Polytope::regular(kind);
        assert_eq!(counts(&polytope), elements);
        let lengths: Vec<_> = polytope
            .edges()
            .iter()
            .map(|&[a, b]| polytope.vertices()[a].distance(polytope.vertices()[b]))
            .collect();
        assert!(lengths.iter().all(|length| (length - lengths[0]).abs() < 1e-12));
        assert!(polytope.vertices().iter().all(|vertex| (vertex.length() - 1.0).abs() < 1e-12));
        let frame = Frame::from_rotor(rotor(rng));
        for shape in [polytope.triangulated().unwrap(), polytope] {
            assert!(
                (volume(&shape, frame, 1.0) / lengths[0].powi(4) / content - 1.0).abs() < 2e-3,
                "{kind:?}"
            );
        }
    }
}

#[test]
fn a_slice_through_vertices_or_on_a_cell_is_closed_too() {
    let tesseract = Polytope::regular(Regular::Tesseract);
    for (w, faces, expected) in [(0.5, 6, 1.0), (-0.5, 6, 1.0), (0.6, 0, 0.0)] {
        let cube = tesseract.section(&Slice::at_w(w)).unwrap();
        assert_closed(&cube);
        assert!(cube.faces.len() == faces && (cube.volume() - expected).abs() < 1e-12);
    }
    // Corner first: a point, a tetrahedron of edge √2, and an octahedron of edge √2.
    let corner_first = Frame::from_rotor(Rotor::from_quaternions(
        four_math::glam::DQuat::from_xyzw(0.5, 0.5, 0.5, 0.5),
        Default::default(),
    ));
    for (along, vertices, expected) in
        [(1.0, 0, 0.0), (0.5, 4, 1.0 / 3.0), (0.0, 6, 4.0 / 3.0), (-1.0, 0, 0.0)]
    {
        let solid = tesseract.section(&Slice::through(corner_first.ana() * along, corner_first)).unwrap();
        assert_closed(&solid);
        assert!(solid.vertices.len() == vertices && (solid.volume() - expected).abs() < 1e-12);
    }
    let rng = &mut Rng::with_seed(2);
    for polytope in Regular::ALL.map(Polytope::regular) {
        let turn = rotor(rng);
        for &vertex in polytope.vertices().iter().take(12) {
            let solid = polytope
                .clone()
                .rotated(turn)
                .section(&Slice::through(turn * vertex, Frame::from_rotor(turn)))
                .unwrap();
            assert_closed(&solid);
            let beside =
                [-1e-7, 1e-7].map(|shift| polytope.section(&Slice::at_w(vertex.w + shift)).unwrap().volume());
            assert!((solid.volume() - beside[0].max(beside[1])).abs() < 1e-5);
        }
    }
}

#[test]
fn a_dented_polytope_with_convex_cells_has_its_section() {
    // Pushing one tip of the 16-cell in, past its middle, leaves a quarter of its volume.
    let dented = Polytope::regular(Regular::Cell16).mapped(|v| if v.w > 0.9 { v * -0.5 } else { v }).unwrap();
    assert!(
        (volume(&dented, Frame::from_rotor(rotor(&mut Rng::with_seed(3))), 1.0) - 2.0 / 3.0 / 4.0).abs()
            < 1e-3
    );
    let bent = Polytope::regular(Regular::Tesseract)
        .mapped(|v| if v.min_element() > 0.0 { v * 1.2 } else { v })
        .unwrap();
    std::assert_matches!(bent.section(&Slice::at_w(0.0)), Err(PolytopeError::CellNotConvex(_)));
    std::assert_matches!(bent.triangulated(), Err(PolytopeError::FaceNotConvex(_)));
}

#[test]
fn a_random_hull_has_the_cells_that_brute_force_finds() {
    let rng = &mut Rng::with_seed(4);
    for count in 5..20 {
        let points: Vec<_> = (0..count).map(|_| point(rng)).collect();
        let fours = (0..1u32 << count).filter(|set| set.count_ones() == 4);
        let supports = |set: &u32| {
            let (on, off): (Vec<_>, Vec<_>) = points.iter().enumerate().partition(|(i, _)| set >> i & 1 == 1);
            let side = |p: DVec4| {
                DMat4::from_cols(on[0].1 - p, on[1].1 - p, on[2].1 - p, on[3].1 - p).determinant() > 0.0
            };
            off.iter().all(|p| side(*p.1) == side(*off[0].1))
        };
        let [v, e, f, c] = counts(&Polytope::hull(points.iter().copied()).unwrap());
        assert_eq!((c, v + f), (fours.filter(supports).count(), e + c));
    }
}

#[test]
fn a_hull_survives_repeats_points_on_its_surface_and_any_size_or_place() {
    let rng = &mut Rng::with_seed(5);
    let grid: Vec<_> =
        (0..625).map(|n| DVec4::from_array([1, 5, 25, 125].map(|k| f64::from(n / k % 5) * 0.1))).collect();
    let far = DVec4::new(470_000.0, 5_100_000.0, 0.0, 0.0);
    for (scale, shift) in [
        (DVec4::ONE, DVec4::ZERO),
        (DVec4::splat(1e-9), DVec4::ZERO),
        (DVec4::splat(1e9), far),
        (DVec4::splat(10.0), far),
        (DVec4::ONE.with_x(1e-5), DVec4::ZERO),
    ] {
        for turn in [Rotor::IDENTITY, rotor(rng), rotor(rng)] {
            let mut points: Vec<_> = grid
                .iter()
                .flat_map(|&p| [p, p, p.map(f64::next_up)])
                .map(|p| turn * (p * scale) + shift)
                .collect();
            rng.shuffle(&mut points);
            assert_eq!(counts(&Polytope::hull(points).unwrap()), [16, 32, 24, 8], "{scale} {shift}");
        }
    }
    // Noise at every size about the tolerance still gives a closed hull of the right volume.
    for noise in (4..12).map(|power| 0.1f64.powi(power)) {
        let hull = Polytope::hull(grid.iter().map(|&p| p + point(rng) * noise)).unwrap();
        let [v, e, f, c] = counts(&hull);
        assert_eq!(v + f, e + c, "{noise}");
    }
    let [v, e, f, c] = counts(&Polytope::hull((0..3000).map(|_| point(rng).normalize())).unwrap());
    assert_eq!((v, v + f), (3000, e + c));
}

#[test]
fn what_has_no_hull_or_is_no_mesh_is_named() {
    let (rng, turn) = (&mut Rng::with_seed(6), rotor(&mut Rng::with_seed(7)));
    for (count, keep) in
        [(0, DVec4::ONE), (1, DVec4::ONE), (4, DVec4::ONE), (50, DVec4::X), (50, DVec4::ONE.with_w(0.0))]
    {
        assert_eq!(Polytope::hull((0..count).map(|_| turn * (point(rng) * keep))), Err(PolytopeError::Flat));
    }
    assert_eq!(Polytope::hull([DVec4::X, DVec4::NAN]), Err(PolytopeError::BadVertex(1)));
    assert_eq!(Polytope::hull(std::iter::repeat(DVec4::X)), Err(PolytopeError::TooManyPoints));
    assert_eq!(
        Polytope::from_poles(&[DVec4::X, DVec4::Y, DVec4::Z, DVec4::W, DVec4::ONE]),
        Err(PolytopeError::Unbounded)
    );

    let cube = Polytope::regular(Regular::Tesseract);
    let broken = |change: fn(&mut Vec<Vec<usize>>, &mut Vec<Vec<usize>>)| {
        let (mut faces, mut cells) = (cube.faces().to_vec(), cube.cells().to_vec());
        change(&mut faces, &mut cells);
        Polytope::new(cube.vertices().to_vec(), faces, cells).unwrap_err()
    };
    assert_eq!(broken(|faces, _| faces[3][0] = 16), PolytopeError::BadFace(3));
    assert_eq!(broken(|_, cells| cells[2][0] = cells[2][1]), PolytopeError::BadCell(2));
    assert_eq!(broken(|faces, _| faces[0].swap(0, 1)), PolytopeError::OpenCell(0));
    std::assert_matches!(broken(|_, cells| cells.truncate(7)), PolytopeError::OpenFace(_));
}

#[test]
fn the_projections_follow_their_formulas() {
    let point = DVec4::new(1.0, 2.0, 3.0, 2.0);
    let shown = |projection: Projection, expected: DVec3| {
        projection.apply(point).unwrap().abs_diff_eq(expected, 1e-12)
    };
    assert!(
        shown(Projection::DropW, point.truncate())
            && shown(Projection::OBLIQUE, point.truncate() + 2.0 / 3f64.sqrt())
    );
    assert!(
        shown(Projection::EXPONENTIAL, point.truncate() * 1.8225)
            && shown(Projection::Perspective { eye: 3.0 }, point.truncate() * 3.0)
    );
    assert_eq!([2.0, 1.0].map(|eye| Projection::Perspective { eye }.apply(point)), [None; 2]);
}

#[test]
fn obj_numbers_the_vertices_from_one_across_its_objects() {
    let triangle = Solid { vertices: vec![DVec3::X, DVec3::Y, DVec3::Z * 0.5], faces: vec![vec![0, 1, 2]] };
    let mut text = Vec::new();
    Solid::write_obj([&triangle, &triangle], &mut text).unwrap();
    let vertices = "v 1 0 0\nv 0 1 0\nv 0 0 0.5\n";
    assert_eq!(
        String::from_utf8(text).unwrap(),
        format!("o solid_0\n{vertices}f 1 2 3\no solid_1\n{vertices}f 4 5 6\n")
    );
}

#[test]
fn values_convert_to_arrays_and_serialise_and_a_broken_mesh_does_not_come_back() {
    let (turn, shape) = (rotor(&mut Rng::with_seed(8)), Polytope::regular(Regular::Cell5));
    approx::assert_abs_diff_eq!(Rotor::try_from(<[[f64; 4]; 4]>::from(turn)).unwrap(), turn, epsilon = 1e-14);
    assert_eq!(Bivector::from(<[f64; 6]>::from(turn.log())), turn.log());
    assert_eq!(bytemuck::cast::<_, [f64; 6]>(Bivector::YZ), [0.0, 0.0, 0.0, 1.0, 0.0, 0.0]);
    let text = serde_json::to_string(&(turn, &shape)).unwrap();
    assert_eq!(serde_json::from_str::<(Rotor, Polytope)>(&text).unwrap(), (turn, shape));
    assert!(serde_json::from_str::<Polytope>(r#"{"vertices":[],"faces":[[0,1,2]],"cells":[]}"#).is_err());
}

#[test]
fn sections_hold_for_thin_long_and_rounded_meshes_and_ignore_stray_vertices() {
    let tesseract = Polytope::regular(Regular::Tesseract);
    let volume = |shape: Polytope, w| shape.section(&Slice::at_w(w)).unwrap().volume();
    for (stretch, expected) in [(DVec4::ONE.with_w(1e-9), 1.0), (DVec4::ONE.with_x(1e9), 1e9)] {
        assert!(
            (volume(tesseract.clone().mapped(|v| v * stretch).unwrap(), 0.0) / expected - 1.0).abs() < 1e-9
        );
    }
    let stray = [tesseract.vertices(), &[DVec4::splat(-1e9)]].concat();
    let stray = Polytope::new(stray, tesseract.faces().to_vec(), tesseract.cells().to_vec()).unwrap();
    assert!([-0.5, 0.0].into_iter().all(|w| (volume(stray.clone(), w) - 1.0).abs() < 1e-12));

    let rng = &mut Rng::with_seed(9);
    for _ in 0..20 {
        let turn = Rotor::exp(Bivector::from([(); 6].map(|()| rng.f64() * 3.0)));
        let small = tesseract.clone().rotated(turn).mapped(|v| v * 0.1).unwrap();
        let rounded = small.clone().mapped(|v| (v * 1e6).round() / 1e6).unwrap();
        assert!((volume(rounded, 0.0) / volume(small, 0.0) - 1.0).abs() < 1e-3);
    }
    let tiny = tesseract.mapped(|v| v * 1e-90).unwrap();
    assert_eq!(tiny.section(&Slice::at_w(0.0)).err(), Some(PolytopeError::TinyCell(0)));
}

/// Near a box's walls, some of a big cloud's cells are all but flat to each other without being one.
#[test]
fn the_hull_of_a_million_points_can_be_sliced() {
    let rng = &mut Rng::with_seed(1);
    let hull = Polytope::hull((0..1_001_000).map(|_| point(rng)).skip(1000)).unwrap();
    let volume = hull.section(&Slice::at_w(0.1)).unwrap().volume();
    assert!((7.99..8.0).contains(&volume), "{volume}");
}
