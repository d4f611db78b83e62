use fastrand::Rng;
use four_math::Slice;
use four_math::glam::DVec3;
use lattice4::Cell;
use voronoi4::{Foam, Sites, Slicer};

use crate::{CRYSTALS, brute, frame, point, sites_of, slice};

fn to_segment(a: DVec3, b: DVec3) -> f64 {
    a.lerp(b, (a.dot(a - b) / a.distance_squared(b)).clamp(0.0, 1.0)).length()
}

#[test]
fn clearance_agrees_with_brute_force_also_for_solids_that_share_no_face_with_your_cell() {
    let (rng, mut slicer, mut strangers) = (&mut Rng::with_seed(1), Slicer::new(), 0);
    for (lattice, opening, melted) in CRYSTALS {
        for jitter in [opening, melted] {
            let foam = Foam::new(lattice, 9).with_jitter(jitter);
            let sites = sites_of(&foam, 3.2);
            let is_solid = |cell: Cell| foam.hash(cell).unit(4) < 0.12;
            for slice in (0..25).map(|_| slice(rng)) {
                let own = foam.nearest(slice.origin()).unwrap();
                let (mut edge, mut solid) =
                    (f64::INFINITY, if is_solid(own.site) { 0.0 } else { f64::INFINITY });
                for &(site, _) in sites.iter().filter(|s| s.1.distance(slice.origin()) < own.distance + 1.0) {
                    for face in brute::faces(&sites, site, &slice, 0.8) {
                        let sides = || face.corners.iter().zip(face.corners.iter().cycle().skip(1));
                        let rim = sides().map(|(a, b)| to_segment(*a, *b)).fold(f64::INFINITY, f64::min);
                        let over = sides().all(|(a, b)| a.cross(*b).dot(face.normal) >= 0.0);
                        edge = edge.min(rim);
                        if is_solid(site) {
                            solid =
                                solid.min(if over { face.normal.dot(face.corners[0]).abs() } else { rim });
                        }
                    }
                }
                let found = slicer.clearance(&foam, &slice, 0.5, is_solid).unwrap();
                for (contact, expected) in [(found.edge, edge), (found.solid, solid)] {
                    assert!((contact.map_or(0.5, |c| c.distance) - expected.min(0.5)).abs() < 1e-12);
                }
                let beside = brute::faces(&sites, own.site, &slice, 2.0);
                let stranger =
                    |site| site != own.site && beside.iter().all(|face| face.neighbour != Some(site));
                strangers += usize::from(found.solid.is_some_and(|contact| stranger(contact.site)));
            }
        }
    }
    assert!(strangers > 0);
}

#[test]
fn the_edge_distance_is_a_true_distance_and_never_less_than_the_walls() {
    let (rng, mut slicer) = (&mut Rng::with_seed(2), Slicer::new());
    for (lattice, _, melted) in CRYSTALS {
        let foam = Foam::new(lattice, 2).with_jitter(melted);
        let sites = sites_of(&foam, 3.5);
        for _ in 0..200 {
            let (frame, step) = (frame(rng), point(rng, 0.05).truncate());
            let here = Slice::through(point(rng, 0.5), frame);
            let own = foam.nearest(here.origin()).unwrap().site;
            let clear = slicer.clearance(&foam, &here, 1.2, |cell| cell != own).unwrap();
            let (edge, wall) = (clear.edge.unwrap().distance, clear.solid.unwrap().distance);

            // With every other cell solid, the nearest wall is the nearest bisector.
            let mine = here.to_local(foam.position(own));
            let to_bisector = |p: four_math::glam::DVec4| {
                (p.length_squared() - mine.length_squared()) / (2.0 * (p - mine).truncate().length())
            };
            let bisectors =
                sites.iter().filter(|site| site.0 != own).map(|site| to_bisector(here.to_local(site.1)));
            assert!((wall - bisectors.fold(f64::INFINITY, f64::min)).abs() < 1e-12 && edge >= wall - 1e-12);

            let there =
                slicer.clearance(&foam, &Slice::through(here.to_world(step), frame), 1.2, |_| false).unwrap();
            assert!((there.edge.unwrap().distance - edge).abs() <= step.length() + 1e-12);
        }
    }
}

/// A small limit takes the direct way where it can, and a large one always takes the clipper.
#[test]
fn clearance_is_the_same_by_either_way_in_foams_perfect_lattices_and_points() {
    let (rng, mut slicer, mut of_points) = (&mut Rng::with_seed(3), Slicer::new(), Slicer::new());
    for (lattice, jitter) in CRYSTALS
        .into_iter()
        .flat_map(|(lattice, opening, melted)| [0.0, opening, melted].map(|j| (lattice, j)))
    {
        let foam = Foam::new(lattice, 3).with_jitter(jitter);
        let sites = sites_of(&foam, 4.0);
        let (points, is_solid) = (voronoi4::Points::new(sites.iter().map(|site| site.1)).unwrap(), |cell| {
            foam.hash(cell).unit(4) < 0.15
        });
        for round in 0..400 {
            let square =
                Slice::through(point(rng, 0.5).with_w([0.0, 0.5][round / 4 % 2]), four_math::Frame::IDENTITY);
            let (slice, limit) = (if round % 4 == 0 { square } else { slice(rng) }, 0.02 + 0.55 * rng.f64());
            let [direct, clipped] =
                [limit, 0.81].map(|limit| slicer.clearance(&foam, &slice, limit, is_solid).unwrap());
            let listed = of_points.clearance(&points, &slice, limit, |site| is_solid(sites[site].0)).unwrap();
            let distances =
                |edge: Option<f64>, solid: Option<f64>| [edge, solid].map(|d| d.unwrap_or(limit).min(limit));
            let [direct, clipped] =
                [direct, clipped].map(|c| distances(c.edge.map(|c| c.distance), c.solid.map(|c| c.distance)));
            for found in
                [direct, distances(listed.edge.map(|c| c.distance), listed.solid.map(|c| c.distance))]
            {
                assert!(
                    (found[0] - clipped[0]).abs() + (found[1] - clipped[1]).abs() < 1e-11,
                    "{lattice:?} {jitter} {round}"
                );
            }
        }
    }
}
