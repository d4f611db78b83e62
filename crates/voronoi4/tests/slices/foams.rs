use std::collections::HashSet;

use fastrand::Rng;
use four_math::glam::{DVec2, DVec3, DVec4};
use four_math::{Frame, Slice};
use lattice4::{Cell, Lattice};
use voronoi4::{Error, Foam, Points, Region, Sites, Slicer};

use crate::{CRYSTALS, brute, frame, point, sites_of, slice};

const FAR: Cell = Cell::new(1_000_000_000, -1_000_000_007, 999_999_937, 1_000_000_009);

#[test]
fn cells_agree_with_brute_force_at_the_origin_and_a_billion_cells_out() {
    let (rng, mut slicer) = (&mut Rng::with_seed(1), Slicer::new());
    for (lattice, opening, melted) in CRYSTALS {
        for (jitter, anchor) in [(opening, Cell::ZERO), (melted, Cell::ZERO), (melted, FAR), (1.0, FAR)] {
            let (foam, slice) =
                (Foam::new(lattice, rng.u64(..)).with_jitter(jitter).with_anchor(anchor), slice(rng));
            let section = slicer.slice(&foam, &slice, Region::cube(1.3)).unwrap();
            brute::check_cells(section, &sites_of(&foam, 5.0), &slice, 1.3);
            brute::check_tiling(section, 1.3);
            brute::check_edges(section, 1.3);
        }
    }
}

#[test]
fn neighbours_two_steps_away_are_found() {
    let (rng, mut slicer) = (&mut Rng::with_seed(2), Slicer::new());
    for (lattice, jitter) in [(Lattice::Z4, 0.5), (Lattice::A4Star, 0.2)] {
        let (foam, slice) = (Foam::new(lattice, 7).with_jitter(jitter), slice(rng));
        let section = slicer.slice(&foam, &slice, Region::cube(14.0)).unwrap();
        brute::check_tiling(section, 14.0);
        let mut found = 0;
        for cell in section.cells().filter(|cell| cell.is_whole()) {
            if cell.neighbours().any(|other| (other - cell.site()).abs().max_element() > 1) {
                let nearby = sites_of(&foam.with_anchor(cell.site()), 4.0);
                let sites: Vec<_> = nearby.iter().map(|&(site, _)| (site, foam.position(site))).collect();
                let expected = brute::faces(&sites, cell.site(), &slice, 14.0);
                let expected: HashSet<_> = expected.iter().filter_map(|face| face.neighbour).collect();
                assert_eq!(cell.neighbours().collect::<HashSet<_>>(), expected);
                found += 1;
            }
        }
        assert!(found > 0, "{lattice:?} showed no such neighbour");
    }
}

#[test]
fn a_foam_and_its_sites_as_points_give_the_same_cells() {
    let (foam, slice) = (Foam::new(Lattice::D4, 3).with_jitter(0.25), slice(&mut Rng::with_seed(3)));
    let sites = sites_of(&foam, 6.0);
    let points = Points::new(sites.iter().map(|site| site.1)).unwrap();
    let (mut of_foam, mut of_points) = (Slicer::new(), Slicer::new());
    let region = Region::cuboid(DVec3::new(-2.0, 0.5, -1.0), DVec3::new(1.0, 2.0, 1.5));
    let (a, b) =
        (of_foam.slice(&foam, &slice, region).unwrap(), of_points.slice(&points, &slice, region).unwrap());
    assert_eq!((a.cells().len(), a.edges().len()), (b.cells().len(), b.edges().len()));
    for cell in b.cells() {
        assert!((a.cell_of(sites[cell.site()].0).unwrap().volume() - cell.volume()).abs() < 1e-12);
    }
}

#[test]
fn a_ball_and_a_frustum_hold_every_cell_and_edge_that_reaches_them() {
    let (rng, mut whole, mut part) = (&mut Rng::with_seed(4), Slicer::new(), Slicer::new());
    let tan = DVec2::new(1.1, 0.62);
    for (lattice, _, melted) in CRYSTALS {
        let (foam, slice) = (Foam::new(lattice, 4).with_jitter(melted), slice(rng));
        let all = whole.slice(&foam, &slice, Region::cube(3.5)).unwrap();
        for (region, in_view) in [(Region::ball(3.0), false), (Region::frustum(tan, 3.0, 0.0), true)] {
            let inside =
                |p: DVec3| p.length() < 3.0 && (!in_view || p.truncate().abs().cmplt(tan * p.z).all());
            let section = part.slice(&foam, &slice, region).unwrap();
            assert_eq!(
                section.cell_at(DVec3::ZERO).unwrap().site(),
                foam.nearest(slice.origin()).unwrap().site
            );
            assert!(section.cells().len() < all.cells().len() * 2 / 3);
            for p in all.edges().map(|edge| edge.ends[0].lerp(edge.ends[1], rng.f64())).filter(|&p| inside(p))
            {
                let through =
                    |[a, b]: [DVec3; 2]| (a - p).dot(b - p) < 0.0 && (a - p).cross(b - p).length() < 1e-12;
                assert_eq!(section.edges().filter(|edge| through(edge.ends)).count(), 1);
            }
            for p in (0..5000).map(|_| point(rng, 3.0).truncate()).filter(|&p| inside(p)) {
                let cell = section.cell_of(foam.nearest(slice.to_world(p)).unwrap().site).unwrap();
                assert!(cell.faces().all(|face| face.plane().0.dot(p) <= face.plane().1));
            }
        }
    }
}

#[test]
fn the_nearest_site_agrees_with_brute_force() {
    let rng = &mut Rng::with_seed(5);
    for (lattice, opening, melted) in CRYSTALS {
        for (jitter, anchor) in [(opening, Cell::ZERO), (melted, FAR), (1.0, Cell::ZERO)] {
            let foam = Foam::new(lattice, 5).with_jitter(jitter).with_anchor(anchor);
            let sites = sites_of(&foam, 5.0);
            let points = Points::new(sites.iter().map(|site| site.1)).unwrap();
            for p in (0..300).map(|_| point(rng, 1.5)) {
                let best = sites.iter().min_by(|a, b| a.1.distance(p).total_cmp(&b.1.distance(p))).unwrap();
                let found = foam.nearest(p).unwrap();
                assert!(found.site == best.0 && (found.distance - best.1.distance(p)).abs() < 1e-12);
                assert_eq!(sites[points.nearest(p).unwrap().site].0, best.0);
            }
        }
    }
}

#[test]
fn moving_the_anchor_does_not_move_the_foam() {
    let rng = &mut Rng::with_seed(6);
    let (fixed, mut slicer) = (Foam::new(Lattice::A4Star, 6).with_jitter(0.2), Slicer::new());
    let (eye, frame, mut moved) = (point(rng, 100.0), frame(rng), fixed);
    let near = moved.follow(eye);
    assert!(near.length() <= Lattice::A4Star.covering_radius());
    let before = slicer.slice(&fixed, &Slice::through(eye, frame), Region::cube(2.0)).unwrap().clone();
    for cell in slicer.slice(&moved, &Slice::through(near, frame), Region::cube(2.0)).unwrap().cells() {
        assert!((before.cell_of(cell.site()).unwrap().volume() - cell.volume()).abs() < 1e-11);
    }
}

/// 500 points within ±3 cells go through w in 100 steps of 0.02; a point counts when its cell changes.
/// The ranges were measured on five foams by a separate program, and are widened here for sampling.
#[test]
fn each_crystal_changes_through_w_at_its_own_pace() {
    let rng = &mut Rng::with_seed(7);
    let published = [
        (2.0..2.3, 30.0..38.0, 85.0..90.0),
        (2.7..3.1, 10.0..15.0, 0.0..7.0),
        (2.1..2.4, 7.0..11.0, 30.0..43.0),
    ];
    for ((lattice, opening, _), (mean, worst, quiet)) in CRYSTALS.into_iter().zip(published) {
        let mut figures = DVec3::ZERO;
        for seed in 0..5 {
            let (foam, mut changes) = (Foam::new(lattice, seed).with_jitter(opening), [0.0; 100]);
            for p in (0..500).map(|_| point(rng, 3.0)) {
                let cells: Vec<_> =
                    (0..=100).map(|i| foam.nearest(p.with_w(f64::from(i) * 0.02)).unwrap().site).collect();
                (0..100).filter(|&i| cells[i] != cells[i + 1]).for_each(|i| changes[i] += 1.0);
            }
            let percent = changes.map(|count| count / 5.0);
            let calm = percent.iter().filter(|&&p| p < 1.0).count() as f64;
            figures += DVec3::new(
                percent.iter().sum::<f64>() / 100.0,
                percent.into_iter().fold(0.0, f64::max),
                calm,
            ) / 5.0;
        }
        assert!(
            mean.contains(&figures.x) && worst.contains(&figures.y) && quiet.contains(&figures.z),
            "{lattice:?}: {figures}"
        );
    }
}

#[test]
fn bad_input_is_an_error() {
    let (foam, flat, mut slicer) = (Foam::new(Lattice::Z4, 0), Slice::at_w(0.0), Slicer::new());
    let mut error = |foam: Foam, slice: Slice, region| slicer.slice(&foam, &slice, region).unwrap_err();
    let frustum = |tan, margin| Region::frustum(DVec2::splat(tan), 1.0, margin);
    for region in [
        Region::cube(0.0),
        Region::ball(-1.0),
        Region::ball(f64::NAN),
        frustum(-1.0, 2.0),
        frustum(1.0, f64::NAN),
    ] {
        assert_eq!(error(foam, flat, region), Error::BadRegion);
    }
    assert_eq!(error(foam.with_jitter(-1.0), flat, Region::cube(1.0)), Error::BadJitter(-1.0));
    for far in [f64::NAN, 1e16] {
        let slice = Slice::through(DVec4::splat(far), Frame::IDENTITY);
        assert_eq!(error(foam, slice, Region::cube(1.0)), Error::SliceOutOfRange);
        assert_eq!(foam.nearest(slice.origin()), None);
    }
    std::assert_matches!(error(foam, flat, Region::cube(1e4)), Error::TooManySites { .. });
    let long = DVec3::new(215.0, 0.5, 0.5);
    assert_eq!(error(foam, flat, Region::cuboid(-long, long)), Error::RegionTooLong);

    let askew = Slice::through(DVec4::ZERO, Frame::IDENTITY.turned(four_math::Bivector::XW * f64::NAN));
    assert_eq!(slicer.clearance(&foam, &askew, 0.5, |_| true), Err(Error::SliceOutOfRange));
    let points = voronoi4::Points::new([DVec4::ZERO, DVec4::X]).unwrap();
    assert_eq!(Slicer::new().clearance(&points, &askew, 0.5, |_| true), Err(Error::SliceOutOfRange));
}
