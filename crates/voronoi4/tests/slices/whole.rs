//! Whole 4D cells, and cells as solids.

use fastrand::Rng;
use four_math::glam::DVec4;
use four_math::{Frame, Slice};
use lattice4::{Cell, Lattice};
use voronoi4::{Error, Foam, Points, Region, Sites, Slicer};

use crate::{CRYSTALS, brute, frame, point, slice};

#[test]
fn the_lattices_give_the_tesseract_the_24_cell_and_the_permutohedron() {
    for (lattice, counts) in [
        (Lattice::Z4, [16, 32, 24, 8]),
        (Lattice::D4, [24, 96, 96, 24]),
        (Lattice::A4Star, [120, 240, 150, 30]),
    ] {
        let (foam, site) = (Foam::new(lattice, 0), Cell::new(3, -2, 1, 5 << 40));
        let cell = foam.whole_cell(site, 1e6).unwrap();
        assert!(cell.position.abs_diff_eq(lattice.point(site), 1e-2));
        let shape = &cell.polytope;
        assert_eq!(
            [shape.vertices().len(), shape.edges().len(), shape.faces().len(), shape.cells().len()],
            counts
        );
        assert!(shape.vertices().iter().all(|v| (v.length() - lattice.covering_radius()).abs() < 1e-12));
        assert!(
            cell.neighbours.iter().all(|other| lattice.relevant_vectors().contains(&(other.unwrap() - site)))
        );
    }
}

#[test]
fn a_whole_cells_section_is_its_cell_in_the_slice() {
    let (rng, mut slicer) = (&mut Rng::with_seed(1), Slicer::new());
    for (lattice, jitter) in CRYSTALS
        .into_iter()
        .flat_map(|(lattice, opening, melted)| [0.0, opening, melted].map(|j| (lattice, j)))
    {
        let (foam, slice) = (Foam::new(lattice, 1).with_jitter(jitter), slice(rng));
        for cell in
            slicer.slice(&foam, &slice, Region::cube(1.8)).unwrap().cells().filter(|cell| cell.is_whole())
        {
            let (section, solid) =
                (foam.whole_cell(cell.site(), 4.0).unwrap().section(&slice).unwrap(), cell.to_solid());
            assert!(
                (section.volume() - cell.volume()).abs() < 1e-7
                    && (solid.volume() - cell.volume()).abs() < 1e-12
            );
            assert_eq!(
                (section.vertices.len(), section.faces.len()),
                (solid.vertices.len(), solid.faces.len())
            );
        }
    }
}

#[test]
fn points_have_whole_cells_on_their_hull_and_beside_a_twin() {
    let (rng, mut slicer) = (&mut Rng::with_seed(2), Slicer::new());
    for gap in [1e-4, 1e-5, 1e-6, 3e-7, 1e-7, 1e-8, 1e-9, 1e-12] {
        let mut list: Vec<_> = (0..60).map(|_| point(rng, 1.0)).collect();
        list.extend([list[0].map(f64::next_up), list[1] + gap]);
        let points = Points::new(list.iter().copied()).unwrap();
        for (site, &position) in list.iter().enumerate() {
            let (cell, slice) =
                (points.whole_cell(site, 3.0).unwrap(), Slice::through(position, Frame::IDENTITY));
            let expected =
                slicer.slice(&points, &slice, Region::cube(3.0)).unwrap().cell_of(site).unwrap().volume();
            assert!((cell.section(&slice).unwrap().volume() / expected - 1.0).abs() < 1e-5, "{gap}: {site}");
        }
        assert_eq!(points.whole_cell(62, 1.0), Err(Error::NoSuchSite));
    }
    let sandwich = Points::new([0.0, 1e-9, -1e-9].map(|x| DVec4::X * x)).unwrap();
    assert_eq!(sandwich.whole_cell(0, 1.0), Err(Error::ThinCell(DVec4::ZERO)));
    assert_eq!(sandwich.whole_cell(0, 1e-4).unwrap().polytope.cells().len(), 8);
    assert_eq!(Points::new([DVec4::ONE]).unwrap().whole_cell(0, 1.0).unwrap().neighbours, [None; 8]);
}

#[test]
fn a_small_turned_grid_far_out_has_whole_cells_that_can_be_sliced() {
    let (rng, far) = (&mut Rng::with_seed(4), DVec4::new(470_000.0, 5_100_000.0, 0.0, 0.0));
    for (step, has_twins) in [(1e-3, false), (1e-3, true), (1e-2, true), (1.0, true)].repeat(10) {
        let turn = frame(rng);
        let node = |i: u32| DVec4::from_array([1, 3, 9, 27].map(|k| f64::from(i / k % 3) - 1.0));
        let mut list: Vec<_> = (0..81).map(|i| turn.rotor() * node(i) * step + far).collect();
        if has_twins {
            list.extend(list.clone().into_iter().map(|site| site + point(rng, 1e-5 * step)));
        }
        let (points, slice) =
            (Points::new(list.iter().copied()).unwrap(), Slice::through(far + turn.ana() * 0.2 * step, turn));
        let volume = |site| points.whole_cell(site, 2.0 * step).unwrap().section(&slice).unwrap().volume();
        let total: f64 = (40..list.len()).step_by(81).map(volume).sum();
        assert!((total / (step * step * step) - 1.0).abs() < 1e-4, "{step}: {total}");
    }
}

/// Every kind of awkward set, mixed at random: each must fill the box with cells that hold their own points.
#[test]
fn awkward_sets_of_every_kind_tile_and_agree_with_the_nearest_site() {
    let (rng, mut slicer) = (&mut Rng::with_seed(3), Slicer::new());
    for round in 0..600 {
        let (count, turn) =
            ([1, 2, 5, 16, 40][rng.usize(..5)], if rng.bool() { Frame::IDENTITY } else { frame(rng) });
        let keep =
            [DVec4::ONE, DVec4::X, DVec4::new(1.0, 1.0, 0.0, 0.0), DVec4::ONE.with_w(0.0)][rng.usize(..4)];
        let (scale, shift) =
            [(1.0, 0.0), (1e-9, 0.0), (1e9, 0.0), (1e-3, 0.0), (1.0, 1.0), (1e-3, 1.0)][rng.usize(..6)];
        let (shift, kind) = (DVec4::new(470_000.0, 5_100_000.0, 0.0, 0.0) * shift, rng.u8(..4));
        let mut list: Vec<DVec4> = Vec::new();
        for _ in 0..count {
            let (free, last) = (point(rng, if kind == 3 { 5.0 } else { 1.0 }), list.last().copied());
            let placed =
                turn.rotor() * (if kind == 0 { free.signum() * 0.5 } else { free } * keep) * scale + shift;
            let next = match last.filter(|_| kind == 1 && rng.bool()) {
                Some(last) if rng.bool() => last + free * 1e-5 * scale,
                Some(last) => last.with_x(last.x.next_up()),
                None => placed,
            };
            list.extend((!list.contains(&next)).then_some(next));
        }
        let (points, slice) = (
            Points::new(list.iter().copied()).unwrap(),
            Slice::through(shift, if rng.bool() { turn } else { frame(rng) }),
        );
        let section = slicer
            .slice(&points, &slice, Region::cube(scale))
            .unwrap_or_else(|error| panic!("round {round}: {error}"));
        let gaps = list.iter().flat_map(|a| list.iter().map(|b| a.distance(*b))).filter(|&gap| gap > 0.0);
        let crease = (64.0 * f64::EPSILON * scale / gaps.fold(f64::INFINITY, f64::min)).clamp(1e-9, 1e-4);
        brute::check_tiling_within(section, scale, crease);
        for cell in section.cells() {
            for corner in cell.faces().flat_map(|face| face.corners()) {
                let distance = |site: &DVec4| slice.to_local(*site).distance(corner.extend(0.0));
                assert!(
                    distance(&list[cell.site()]) - list.iter().map(distance).fold(f64::INFINITY, f64::min)
                        < 1e-10 * scale
                );
            }
        }
    }
}
