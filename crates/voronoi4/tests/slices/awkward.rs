//! The caller's own points, as awkward as they come.

use fastrand::Rng;
use four_math::glam::DVec4;
use four_math::{Frame, Slice};
use voronoi4::{Error, Points, Region, Section, Slicer};

use crate::{brute, frame, point, slice};

fn cloud(rng: &mut Rng, count: usize) -> Vec<DVec4> {
    (0..count).map(|_| point(rng, 1.0)).collect()
}

fn tiled(points: &[DVec4], slice: &Slice, half: f64) -> Section<usize> {
    let points = Points::new(points.iter().copied()).unwrap();
    let section = Slicer::new().slice(&points, slice, Region::cube(half)).unwrap().clone();
    brute::check_tiling(&section, half);
    section
}

#[test]
fn uniform_clustered_and_outlying_points_agree_with_brute_force() {
    let rng = &mut Rng::with_seed(1);
    let clusters = cloud(rng, 6);
    let clustered = (0..300).map(|i| clusters[i % 6] * 0.6 + point(rng, 0.1) * rng.f64()).collect();
    let aside = cloud(rng, 200).iter().map(|p| *p + 4.0).collect();
    for (points, half) in [(cloud(rng, 400), 0.8), (cloud(rng, 150), 30.0), (clustered, 1.0), (aside, 3.0)] {
        for slice in [Slice::at_w(0.1), slice(rng)] {
            let section = tiled(&points, &slice, half);
            brute::check_cells(
                &section,
                &points.iter().copied().enumerate().collect::<Vec<_>>(),
                &slice,
                half,
            );
            brute::check_edges(&section, half);
        }
    }
}

#[test]
fn scaling_or_moving_a_cloud_keeps_its_cells() {
    let rng = &mut Rng::with_seed(2);
    // On a grid of 2⁻²⁰, so that moving them rounds nothing.
    let points: Vec<_> = cloud(rng, 300).iter().map(|p| (*p * 1_048_576.0).round() / 1_048_576.0).collect();
    let frame = frame(rng);
    let plain = tiled(&points, &Slice::through(DVec4::ZERO, frame), 1.0);
    let far = DVec4::new(470_000.0, 5_100_000.0, 300.0, -20.0);
    for (scale, shift) in
        [(1e-9, DVec4::ZERO), (1e9, DVec4::ZERO), (1e-40, DVec4::ZERO), (1.0, far), (1.0 / 1024.0, far)]
    {
        let moved: Vec<_> = points.iter().map(|p| *p * scale + shift).collect();
        let section = tiled(&moved, &Slice::through(shift, frame), scale);
        assert_eq!(
            (section.cells().len(), section.edges().len()),
            (plain.cells().len(), plain.edges().len())
        );
        for cell in section.cells() {
            assert!(
                (cell.volume() / scale.powi(3) - plain.cell_of(cell.site()).unwrap().volume()).abs() < 1e-11
            );
        }
    }
}

#[test]
fn points_a_hair_apart_share_out_one_cell() {
    let rng = &mut Rng::with_seed(3);
    for gap in [1e-5, 1e-9, 1e-12, 0.0] {
        let mut points = cloud(rng, 80);
        points[0] = DVec4::new(0.1, 0.2, -0.1, 0.01);
        let alone = tiled(&points, &Slice::at_w(0.0), 1.0).cell_of(0).unwrap().volume();
        let next = |x: f64| (x + gap).max(x.next_up());
        points.extend([points[0].with_x(next(0.1)), points[0].with_x(next(next(0.1)))]);
        let section = tiled(&points, &Slice::at_w(0.0), 1.0);
        let [left, middle, right] = [0, 80, 81].map(|site| section.cell_of(site).unwrap());
        assert!((left.volume() + middle.volume() + right.volume() - alone).abs() < 1e-13 + 10.0 * gap);
        assert!(left.volume() > 0.01 && right.volume() > 0.01 && middle.volume() < 1e-15 + 10.0 * gap);
        assert!(middle.neighbours().count() >= 5 && left.neighbours().all(|other| other != 81));
    }
}

#[test]
fn points_in_a_line_or_on_a_tesseracts_corners_give_equal_cells() {
    let line: Vec<_> = (0..500).map(|i| DVec4::X * (f64::from(i) - 249.5) / 250.0).collect();
    let corners = |count: i32| {
        (0..count).map(|n| DVec4::from_array([0, 1, 2, 3].map(|i| f64::from(n >> i & 1) - 0.5))).collect()
    };
    for (points, cells, neighbours) in
        [(line, 500, 2), (corners(4), 4, 2), (corners(8), 8, 3), (corners(16), 8, 3)]
    {
        let section = tiled(&points, &Slice::at_w(0.0), 1.0);
        assert_eq!(section.cells().len(), cells);
        assert!(section.cells().all(|cell| (cell.volume() - 8.0 / cells as f64).abs() < 1e-12));
        assert_eq!(section.cells().map(|cell| cell.neighbours().count()).max(), Some(neighbours));
    }
}

#[test]
fn a_cell_may_have_a_thousand_faces() {
    let rng = &mut Rng::with_seed(4);
    let shell = (0..1000).map(|_| point(rng, 1.0).with_w(0.0).normalize());
    let points: Vec<_> = std::iter::once(DVec4::ZERO).chain(shell).collect();
    assert_eq!(tiled(&points, &Slice::at_w(0.0), 1.0).cell_of(0).unwrap().faces().len(), 1000);
    assert_eq!(tiled(&points[1..200], &Slice::at_w(0.0), 1.0).cells().len(), 199);
}

#[test]
fn a_box_may_be_far_larger_or_far_smaller_than_the_cells() {
    let points = cloud(&mut Rng::with_seed(5), 300);
    let (plain, mut slicer) = (tiled(&points, &Slice::at_w(0.0), 1e4), Slicer::new());
    let vast = slicer.slice(&Points::new(points).unwrap(), &Slice::at_w(0.0), Region::cube(1e49)).unwrap();
    assert!((vast.cells().map(|cell| cell.volume()).sum::<f64>() / 8e147 - 1.0).abs() < 1e-12);
    for cell in plain.cells().filter(|cell| cell.is_whole()) {
        assert!((vast.cell_of(cell.site()).unwrap().volume() / cell.volume() - 1.0).abs() < 1e-9);
    }

    let grid: Vec<_> = (0..81)
        .map(|n| DVec4::from_array([1, 3, 9, 27].map(|k| 1000.0 + 0.1 * f64::from(n / k % 3))))
        .collect();
    let corner = Slice::through(DVec4::new(1000.05, 1000.15, 1000.05, 1000.0), frame(&mut Rng::with_seed(6)));
    assert_eq!(tiled(&grid, &corner, 1e-9).cells().len(), 8);
}

#[test]
fn a_cloud_whose_squared_distances_underflow_shares_out_the_box_as_a_larger_one_does() {
    let rng = &mut Rng::with_seed(7);
    for count in [2, 3, 4, 5, 8, 9, 20, 31] {
        let slice = Slice::through(DVec4::ZERO, if count % 2 == 0 { frame(rng) } else { Frame::IDENTITY });
        let points: Vec<_> = cloud(rng, count).iter().map(|p| (*p * 1024.0).round()).collect();
        let volumes = |halvings| {
            let small = points.iter().map(|p| (0..halvings).fold(*p, |p, _| p / 2.0));
            let (points, mut slicer) = (Points::new(small).unwrap(), Slicer::new());
            let section = slicer.slice(&points, &slice, Region::cube(1.0)).unwrap();
            assert!(section.cells().flat_map(|cell| cell.faces()).all(|face| face.plane().0.is_normalized()));
            (0..count).map(|site| section.cell_of(site).map_or(0.0, |cell| cell.volume())).collect::<Vec<_>>()
        };
        let plain = volumes(70);
        assert!((plain.iter().sum::<f64>() - 8.0).abs() < 1e-12);
        for halvings in [400, 545, 600, 900, 1074] {
            assert!(volumes(halvings).iter().zip(&plain).all(|(a, b)| (a - b).abs() < 1e-12), "{halvings}");
        }
    }
}

#[test]
fn none_or_one_point_is_ordinary() {
    let none = Points::new([DVec4::ZERO; 0]).unwrap();
    assert_eq!(Slicer::new().slice(&none, &Slice::at_w(0.0), Region::cube(1.0)).unwrap().cells().len(), 0);
    for only in [DVec4::ZERO, DVec4::splat(1e9)] {
        assert_eq!(tiled(&[only], &Slice::through(DVec4::ZERO, Frame::IDENTITY), 1.0).cells().len(), 1);
    }
}

#[test]
fn a_bad_point_is_named() {
    let error = |last: f64| Points::new([DVec4::ZERO, DVec4::ONE, DVec4::splat(last)]).unwrap_err();
    assert_eq!(error(-0.0), Error::RepeatedPoint { first: 0, second: 2 });
    for bad in [f64::NAN, f64::INFINITY, -1e51] {
        assert_eq!(error(bad), Error::PointOutOfRange { index: 2 });
    }
}
