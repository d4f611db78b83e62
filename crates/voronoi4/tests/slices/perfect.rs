//! Lattices with no jitter, where many cells meet at every corner.

use fastrand::Rng;
use four_math::glam::DVec4;
use four_math::{Bivector, Frame, Slice};
use lattice4::{Cell, Lattice};
use voronoi4::{Foam, Points, Region, Slicer};

use crate::{brute, frame, point, sites_of};

#[test]
fn the_grid_gives_cubes_and_on_a_wall_those_of_the_ana_side() {
    let mut slicer = Slicer::new();
    for (w, layer) in [(0.0, 0), (0.3, 0), (0.5, 1), (-0.5, 0), (0.5 - 1e-9, 0)] {
        let section = slicer.slice(&Foam::new(Lattice::Z4, 0), &Slice::at_w(w), Region::cube(2.5)).unwrap();
        assert_eq!((section.cells().len(), section.edges().len()), (125, 3 * 16 * 5));
        for cell in section.cells() {
            assert_eq!((cell.site().w, cell.faces().len()), (layer, 6));
            assert!(
                (cell.volume() - 1.0).abs() < 1e-14 && cell.faces().all(|face| face.corners().len() == 4)
            );
        }
    }
}

#[test]
fn kelvins_slice_has_three_sizes_of_fourteen_faced_cell() {
    let mut slicer = Slicer::new();
    let section = slicer.slice(&Foam::new(Lattice::A4Star, 0), &Slice::at_w(0.0), Region::cube(4.0)).unwrap();
    let mut volumes = Vec::new();
    for cell in section.cells().filter(|cell| cell.is_whole()) {
        assert_eq!(cell.faces().len(), 14);
        volumes.push((cell.volume() * 1000.0).round() as i32);
        assert!(cell.volume() > 0.5 || cell.site_position().w > 0.0);
    }
    volumes.sort_unstable();
    volumes.dedup();
    assert_eq!(volumes, [468, 1000, 1190]);
}

#[test]
fn the_24_cell_foam_through_a_site_is_rhombic_dodecahedra() {
    let mut slicer = Slicer::new();
    let section = slicer.slice(&Foam::new(Lattice::D4, 0), &Slice::at_w(0.0), Region::cube(3.0)).unwrap();
    let whole: Vec<_> = section.cells().filter(|cell| cell.is_whole()).collect();
    assert!(whole.len() > 50);
    for cell in whole {
        assert!(cell.faces().len() == 12 && cell.faces().all(|face| face.corners().len() == 4));
        assert!((cell.volume() - 2f64.powf(0.25)).abs() < 1e-13);
    }
}

#[test]
fn perfect_lattices_tile_in_any_slice_through_any_special_point() {
    let (rng, mut of_foam, mut of_points) = (&mut Rng::with_seed(1), Slicer::new(), Slicer::new());
    let eighth = |plane| Frame::IDENTITY.turned(plane * std::f64::consts::FRAC_PI_4);
    for lattice in Lattice::ALL {
        let foam = Foam::new(lattice, 0);
        let points = Points::new(sites_of(&foam, 6.0).iter().map(|site| site.1)).unwrap();
        let special = [Cell::ZERO, Cell::W * 5, Cell::new(5, 5, 0, 0), Cell::splat(5), Cell::new(2, 4, 6, 8)];
        for origin in special.map(|tenths| lattice.point(tenths) / 10.0).into_iter().chain([point(rng, 1.0)])
        {
            for frame in
                [Frame::IDENTITY, eighth(Bivector::ZW), eighth(Bivector::XW + Bivector::YZ), frame(rng)]
            {
                let slice = Slice::through(origin, frame);
                let section = of_foam.slice(&foam, &slice, Region::cube(1.9)).unwrap();
                brute::check_tiling(section, 1.9);
                brute::check_edges(section, 1.9);
                assert!(section.cells().flat_map(|cell| cell.faces()).all(|face| face.area() > 1e-14));
                let again = of_points.slice(&points, &slice, Region::cube(1.9)).unwrap();
                assert_eq!(
                    (again.cells().len(), again.edges().len()),
                    (section.cells().len(), section.edges().len())
                );
            }
        }
    }
}

#[test]
fn a_slice_too_large_for_one_part_still_tiles() {
    for (lattice, jitter) in [(Lattice::Z4, 0.0), (Lattice::A4Star, 0.0), (Lattice::D4, 0.25)] {
        let (foam, mut slicer) = (Foam::new(lattice, 0).with_jitter(jitter), Slicer::new());
        let section = slicer.slice(&foam, &Slice::at_w(0.0), Region::cube(16.2)).unwrap();
        assert!(section.cells().len() > 1 << 15);
        brute::check_tiling(section, 16.2);
        brute::check_edges(section, 16.2);
    }
}

#[test]
fn a_slice_at_any_small_distance_from_a_wall_still_tiles() {
    let mut slicer = Slicer::new();
    for (lattice, wall) in [(Lattice::Z4, 0.5), (Lattice::A4Star, 0.0), (Lattice::D4, 0.0)] {
        for tiny in (30..52).step_by(2).map(|bits| 0.5f64.powi(bits)) {
            let slices = [
                (0.0, Slice::at_w(wall - tiny)),
                (0.0, Slice::through(DVec4::W * wall, Frame::IDENTITY.turned(Bivector::XW * tiny))),
                (tiny, Slice::at_w(wall)),
            ];
            for (jitter, slice) in slices {
                let foam = Foam::new(lattice, 0).with_jitter(jitter);
                let total: f64 =
                    slicer.slice(&foam, &slice, Region::cube(1.2)).unwrap().cells().map(|c| c.volume()).sum();
                assert!((total - 2.4f64.powi(3)).abs() < 1e-9, "{lattice:?} {tiny:e} {jitter:e}: {total}");
            }
        }
    }
}
