//! The 18 solids against their formulas and against geometry.
#![cfg(test)]

use std::collections::BTreeSet;

use maze4::lattice4::four_math::glam::DVec3;
use maze4::{CellGraph, MazeError, SolidKind, Surface};

fn surfaces() -> impl Iterator<Item = (SolidKind, u32, Surface)> {
    let sizes = |kind| (if kind == SolidKind::Torus { 3 } else { 1 }..8).map(move |n| (kind, n));
    SolidKind::ALL.into_iter().flat_map(sizes).map(|(kind, n)| (kind, n, Surface::new(kind, n).unwrap()))
}

#[test]
fn every_solid_has_its_cell_count_mutual_neighbours_and_euler_number() {
    for (kind, n, surface) in surfaces() {
        let per_square = [6, 10, 4, 8, 20, 8, 10, 60, 12, 16, 24, 30, 22, 30, 32, 3, 10, 20][kind as usize];
        let (extra, euler) = match kind.name() {
            "sphere" => (2, 2),
            "star" => (10 * n * (0.6 * f64::from(n)).round() as u32, 2),
            "ring" | "torus" => (0, 0),
            _ => (0, 2),
        };
        let (graph, count) = (surface.graph(), per_square * n * n + extra);
        assert_eq!((graph.cell_count(), kind.cell_count(n)), (count, Ok(count)), "{kind:?} {n}");
        let checked = CellGraph::new((0..count).map(|cell| graph.neighbours(cell).to_vec()));
        assert_eq!(checked.as_ref(), Ok(graph), "{kind:?} {n}");
        let corners: BTreeSet<_> = (0..count).flat_map(|cell| surface.corners(cell)).collect();
        assert_eq!(corners.len() + count as usize, graph.borders().count() + euler, "{kind:?} {n}");
        assert_eq!(kind.name().parse(), Ok(kind));
    }
}

#[test]
fn cells_are_flat_convex_and_counter_clockwise_with_each_neighbour_across_its_side() {
    for (kind, n, surface) in surfaces() {
        let mut volume = 0.0;
        for cell in 0..surface.graph().cell_count() {
            let corner = |cell, k: usize| *surface.corners(cell).iter().cycle().nth(k).unwrap();
            let point = |k| surface.points()[corner(cell, k) as usize];
            let turn =
                |k| -> DVec3 { (point(k + 1) - point(k)).cross(point(k + 2) - point(k + 1)).normalize() };
            for (side, &other) in surface.graph().neighbours(cell).iter().enumerate() {
                let back = surface.graph().neighbours(other).iter().position(|&x| x == cell).unwrap();
                assert_eq!(corner(cell, side), corner(other, back + 1), "{kind:?} {n}");
                assert!(turn(side).distance(turn(0)) < 1e-9, "{kind:?} {n}");
                volume += point(0).dot(point(side).cross(point(side + 1))) / 6.0;
            }
        }
        // Clockwise cells would enclose a negative volume.
        assert!(volume > 0.1, "{kind:?} {n}");
        let exact = match kind {
            SolidKind::Cube => 8.0 / 27f64.sqrt(),
            SolidKind::Octahedron => 4.0 / 3.0,
            SolidKind::RhombicDodecahedron => 2.0,
            _ => continue,
        };
        assert!((volume - exact).abs() < 1e-9, "{kind:?} {n}");
    }
}

#[test]
fn sizes_out_of_range_are_refused() {
    assert_eq!(Surface::new(SolidKind::Torus, 2).err(), Some(MazeError::TooFewCuts(3)));
    for kind in SolidKind::ALL {
        std::assert_matches!(Surface::new(kind, 0), Err(MazeError::TooFewCuts(_)));
        std::assert_matches!(Surface::new(kind, u32::MAX), Err(MazeError::TooMany { .. }));
    }
}
