//! The endless maze and path, in windows at the origin and far from it.
#![cfg(test)]

use std::array::from_fn;
use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use maze4::lattice4::Tile;
use maze4::{Endless, EndlessPath, MazeError, Side};

const CENTRES: [i64; 3] = [0, 1 << 40, -(1 << 59)];

/// The tile of a height round a point of the diagonal, and its cells.
fn window<const D: usize, const S: i64>(centre: i64, height: usize) -> (Tile<D, S>, Vec<[i64; D]>) {
    let tile = Tile::cell([centre; D]).unwrap().ancestors().nth(height).unwrap();
    let cell = |n: i64| from_fn(|axis| tile.low()[axis] + n / tile.side().pow(axis as u32) % tile.side());
    (tile, (0..tile.side().pow(D as u32)).map(cell).collect())
}

fn check_tiles<const D: usize>(heights: usize) {
    for (seed, centre) in (0..).zip(CENTRES) {
        let maze = Endless::<D>::new(seed);
        for height in 1..=heights {
            let (tile, cells) = window::<D, 2>(centre, height);
            let (mut reached, mut stack, mut doors) = (BTreeSet::from([cells[0]]), vec![cells[0]], 0);
            while let Some(cell) = stack.pop() {
                for side in Side::all(D) {
                    let next = side.of(cell).unwrap();
                    assert_eq!(maze.is_open(cell, side), maze.is_open(next, side.opposite()));
                    if maze.is_open(cell, side) && tile.contains(next) {
                        doors += 1;
                        stack.extend(reached.insert(next).then_some(next));
                    }
                }
            }
            // A tree of the hypercube has 2ᴰ − 1 edges, and all of it D · 2ᴰ⁻¹.
            let joins = |h| if h <= Endless::<D>::TREE_HEIGHT as usize { (1 << D) - 1 } else { D << (D - 1) };
            let openings: usize = (1..=height).map(|h| joins(h) << (D * (height - h))).sum();
            assert_eq!((reached.len(), doors), (cells.len(), 2 * openings));
        }
    }
}

#[test]
fn every_tile_is_connected_within_itself_with_one_opening_a_join() {
    check_tiles::<2>(7);
    check_tiles::<3>(5);
    check_tiles::<4>(4);
}

fn check_routes<const D: usize>() {
    let mut rng = Rng::with_seed(2);
    for centre in CENTRES {
        let maze = Endless::<D>::new(rng.u64(..));
        let (beacon, _) = maze.flood([centre; D]).find(|&(_, steps)| steps == 40).unwrap();
        assert_eq!(maze.route([centre; D], beacon).unwrap().count(), 41);
        let tile = Tile::<D, 2>::cell([centre; D]).unwrap().ancestors().nth(7).unwrap();
        for _ in 0..4 {
            let [start, goal] = [(); 2].map(|()| tile.low().map(|low| low + rng.i64(0..tile.side())));
            let route: Vec<_> = maze.route(start, goal).unwrap().take(1 << 20).collect();
            assert_eq!((route[0], route[route.len() - 1]), (start, goal));
            assert!(
                route
                    .windows(2)
                    .all(|pair| maze.doors(pair[0]).any(|side| side.of(pair[0]) == Some(pair[1])))
            );
            let rest = &route[rng.usize(..route.len())..];
            assert!(maze.route(rest[0], goal).unwrap().eq(rest.iter().copied()));
        }
        assert_eq!(maze.route([0; D], [1 << 60; D]).unwrap().take(99).count(), 99);
    }
}

#[test]
fn a_route_passes_only_doors_and_its_rest_is_the_route_from_there() {
    check_routes::<2>();
    check_routes::<3>();
    check_routes::<4>();
}

#[test]
fn the_path_enters_a_tile_once_and_leaves_when_it_has_passed_every_cell() {
    for (seed, centre) in (0..60).zip(CENTRES.into_iter().cycle()) {
        let (path, (tile, cells)) = (EndlessPath::new(seed), window::<2, 5>(centre, 3));
        let is_first = |&&cell: &&[i64; 2]| !tile.contains(path.visit(cell).unwrap().entry.of(cell).unwrap());
        let (mut cell, mut passed) = (*cells.iter().find(is_first).unwrap(), 0);
        while tile.contains(cell) {
            let here = path.visit(cell).unwrap();
            (cell, passed) = (here.exit.of(cell).unwrap(), passed + 1);
            let next = path.visit(cell).unwrap();
            assert_eq!((next.entry, next.position), (here.exit.opposite(), here.position + 1));
        }
        assert_eq!((passed, path.visit([0, 0]).unwrap().position), (cells.len(), 0));
    }
}

#[test]
fn answers_depend_on_the_seed_and_not_on_the_order_of_asking() {
    for centre in CENTRES {
        let ask = |seed, order| {
            let (maze, path, mut cells) =
                (Endless::<2>::new(seed), EndlessPath::new(seed), window::<2, 2>(centre, 5).1);
            Rng::with_seed(order).shuffle(&mut cells);
            let doors: BTreeMap<_, Vec<_>> =
                cells.iter().map(|&cell| (cell, maze.doors(cell).collect())).collect();
            (doors, cells.iter().map(|&cell| (cell, path.visit(cell))).collect::<BTreeMap<_, _>>())
        };
        let (first, other) = (ask(1, 1), ask(2, 1));
        assert!(first == ask(1, 2) && first.0 != other.0 && first.1 != other.1);
    }
}

#[test]
fn beyond_the_range_all_is_wall_or_an_error() {
    let maze = Endless::<4>::new(1);
    assert_eq!(maze.doors([i64::MAX; 4]).count() + maze.doors([i64::MIN; 4]).count(), 0);
    assert!(!maze.is_open([0; 4], Side::plus(usize::MAX)));
    assert_eq!(maze.route([0; 4], [i64::MAX; 4]).err(), Some(MazeError::OutOfRange));
    assert_eq!(EndlessPath::new(1).visit([i64::MIN, 0]), Err(MazeError::OutOfRange));
}
