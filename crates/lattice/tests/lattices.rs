//! The lattices against brute force and closed forms.

use std::collections::HashSet;

use fastrand::Rng;
use four_math::glam::{DVec4, IVec4};
use lattice4::{Cell, CellHash, Lattice};

fn block(most: i64) -> impl Iterator<Item = Cell> {
    let span = move || -most..=most;
    span().flat_map(move |x| {
        span().flat_map(move |y| span().flat_map(move |z| span().map(move |w| Cell::new(x, y, z, w))))
    })
}

fn point(rng: &mut Rng, half: f64) -> DVec4 {
    DVec4::from_array([(); 4].map(|()| (rng.f64() * 2.0 - 1.0) * half))
}

fn least_distance(lattice: Lattice, p: DVec4) -> f64 {
    let near = lattice.coordinates(p).round().as_i64vec4();
    block(2).map(|step| lattice.point(near + step).distance(p)).fold(f64::INFINITY, f64::min)
}

#[test]
fn every_lattice_has_unit_volume_and_its_count_of_neighbours() {
    assert_eq!(Lattice::surrounding_steps().len(), 80);
    for (lattice, facets, contacts) in [(Lattice::Z4, 8, 0), (Lattice::D4, 24, 8), (Lattice::A4Star, 30, 0)] {
        assert!((lattice.basis().determinant().abs() - 1.0).abs() < 1e-14);
        let relevant = lattice.relevant_vectors();
        assert_eq!((relevant.len(), lattice.corner_contacts().len()), (facets, contacts));
        assert!(relevant.iter().all(|step| Lattice::surrounding_steps().contains(step)));
        assert!(relevant.iter().zip(relevant.iter().rev()).all(|(a, b)| *a == -*b));
        for &step in lattice.corner_contacts() {
            assert!((lattice.point(step).length() - 2.0 * lattice.covering_radius()).abs() < 1e-14);
        }
    }
}

#[test]
fn nearest_agrees_with_brute_force_also_on_walls_and_far_out() {
    let rng = &mut Rng::with_seed(1);
    for lattice in Lattice::ALL {
        let mut points: Vec<_> = (0..3000).map(|i| point(rng, if i % 3 == 0 { 1e9 } else { 5.0 })).collect();
        for parts in [2.0, 4.0, 5.0] {
            points.extend(block(2).map(|cell| lattice.point(cell) / parts));
        }
        for p in points {
            let excess = lattice.point(lattice.nearest(p)).distance(p) - least_distance(lattice, p);
            assert!(excess.abs() <= 1e-14 * (1.0 + p.length()), "{lattice:?} at {p}: {excess}");
        }
    }
}

#[test]
fn the_radii_are_the_shortest_step_and_the_deepest_hole() {
    let rng = &mut Rng::with_seed(2);
    let holes = [DVec4::splat(0.5), DVec4::new(0.5, 0.5, 0.0, 0.0), DVec4::new(0.2, 0.4, 0.6, 0.8)];
    for (lattice, hole) in Lattice::ALL.into_iter().zip(holes) {
        let lengths = block(2).filter(|&c| c != Cell::ZERO).map(|c| lattice.point(c).length());
        assert!((lengths.fold(f64::INFINITY, f64::min) - 2.0 * lattice.packing_radius()).abs() < 1e-14);
        assert!((least_distance(lattice, *lattice.basis() * hole) - lattice.covering_radius()).abs() < 1e-14);
        assert!((0..2000).all(|_| least_distance(lattice, point(rng, 3.0)) <= lattice.covering_radius()));
    }
}

#[test]
fn rows_hold_exactly_the_points_in_the_ball() {
    let rng = &mut Rng::with_seed(3);
    for lattice in Lattice::ALL {
        for _ in 0..20 {
            let (centre, radius) = (point(rng, 1.0), rng.f64() * 2.5);
            let mut found = Vec::new();
            lattice.rows_within(centre, radius, |row| found.extend(row.cells()));
            found.sort_by_key(|cell| cell.to_array());
            let inside: Vec<_> = block(7).filter(|&c| lattice.point(c).distance(centre) <= radius).collect();
            assert_eq!(found, inside);
        }
    }
}

#[test]
fn any_input_bit_flips_each_hash_bit_half_the_time() {
    let rng = &mut Rng::with_seed(4);
    let hash = |w: [i64; 5]| CellHash::new(w[4] as u64, Cell::from_slice(&w)).bits();
    for bit in 0..320 {
        let mut flips = [0; 64];
        for _ in 0..2000 {
            let mut words = [(); 5].map(|()| rng.i64(-50..50));
            let before = hash(words);
            words[bit / 64] ^= 1 << (bit % 64);
            let changed = before ^ hash(words);
            flips.iter_mut().enumerate().for_each(|(i, count)| *count += changed >> i & 1);
        }
        // Five and a half standard deviations of a fair coin.
        assert!(flips.iter().all(|count| (877..=1123).contains(count)), "bit {bit}: {flips:?}");
    }
}

#[test]
fn nearby_cells_and_seeds_neither_collide_nor_correlate() {
    let hashes: Vec<_> = (0..4).flat_map(|seed| block(6).map(move |c| CellHash::new(seed, c))).collect();
    assert_eq!(hashes.iter().collect::<HashSet<_>>().len(), hashes.len());
    let mut bins = [0.0f64; 256];
    for hash in &hashes {
        bins[(hash.unit4() * 4.0).as_ivec4().dot(IVec4::new(1, 4, 16, 64)) as usize] += 1.0;
    }
    let expected = hashes.len() as f64 / 256.0;
    let chi_squared: f64 = bins.iter().map(|n| (n - expected).powi(2) / expected).sum();
    assert!((chi_squared - 255.0).abs() < 4.0 * 510f64.sqrt(), "{chi_squared}");
}
