//! What a seed gives is part of format version 1. A change to these digests needs a new version.
#![cfg(test)]

use maze4::lattice4::four_math::{Polytope, Regular};
use maze4::lattice4::{Cell, Lattice};
use maze4::{CellGraph, Endless, EndlessPath, Generator, Maze, Region, SolidKind, Steps, Surface};

/// FNV-1a.
fn digest(text: String) -> u64 {
    text.bytes()
        .fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

fn digests() -> [u64; 5] {
    let solids = SolidKind::ALL.map(|kind| Surface::new(kind, 5).unwrap().graph().clone());
    let blocks = Lattice::ALL
        .map(|lattice| Region::block(lattice, Cell::ZERO, Cell::splat(3)).unwrap().graph().clone());
    let solutions = solids.iter().chain(&blocks).flat_map(|graph| {
        Generator::ALL.map(|generator| {
            let maze = Maze::new(graph, generator, 1 << 40).unwrap();
            let [start, goal] = maze.farthest_pair();
            Steps::new(graph, &maze.solve(start, goal).unwrap()).unwrap().to_string()
        })
    });
    let (maze, path) = (Endless::<4>::new(1 << 40), EndlessPath::new(1 << 40));
    let route = maze.route([1 << 40; 4], [0; 4]).unwrap().take(5000).flatten().map(|x| x.to_string());
    let positions = (0..59).map(|bit| path.visit([1 << bit, -7]).unwrap().position.to_string());
    let polytopes = Regular::ALL.map(|kind| CellGraph::of_polytope(&Polytope::regular(kind)).unwrap());
    let sides = polytopes
        .iter()
        .flat_map(|graph| (0..graph.cell_count()).map(|cell| format!("{:?}", graph.neighbours(cell))));
    let (plane, space) = (Endless::<2>::new(1 << 40), Endless::<3>::new(1 << 40));
    let floods =
        plane.flood([1 << 40; 2]).zip(space.flood([1 << 40; 3])).take(2000).map(|cells| format!("{cells:?}"));
    [solutions.collect(), route.collect(), positions.collect(), sides.collect(), floods.collect()].map(digest)
}

#[test]
fn a_seed_gives_what_it_gave_when_the_format_was_fixed() {
    assert_eq!(
        (Steps::VERSION, digests()),
        (
            1,
            [
                9174178364566826672,
                3045821987552930476,
                5262556543490013238,
                13761607604077722623,
                3983385233909620556
            ]
        )
    );
}
