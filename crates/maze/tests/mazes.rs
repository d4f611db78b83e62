//! Graphs, generators, the solver, the measure and stored paths, against brute force.
#![cfg(test)]

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use maze4::lattice4::four_math::{Polytope, Regular};
use maze4::lattice4::{Cell, Lattice};
use maze4::{CellGraph, Generator, Maze, MazeError, Measure, Region, SolidKind, Steps, Surface};

fn graphs() -> Vec<CellGraph> {
    let solids = SolidKind::ALL.map(|kind| Surface::new(kind, 3).unwrap().graph().clone());
    let polytopes = Regular::ALL.map(|kind| CellGraph::of_polytope(&Polytope::regular(kind)).unwrap());
    let blocks = Lattice::ALL
        .map(|lattice| Region::block(lattice, Cell::ZERO, Cell::splat(2)).unwrap().graph().clone());
    [&solids[..], &polytopes, &blocks, &[CellGraph::new([[]]).unwrap()]].concat()
}

/// The steps to each cell that can be reached from `start` without passing `barred`.
fn distances(graph: &CellGraph, maze: &Maze, start: u32, barred: &[u32]) -> BTreeMap<u32, u32> {
    let (mut found, mut stack) = (BTreeMap::from([(start, 0)]), vec![start]);
    while let Some(cell) = stack.pop() {
        for &next in graph.neighbours(cell) {
            if maze.is_open(cell, next) && !found.contains_key(&next) && !barred.contains(&next) {
                found.insert(next, found[&cell] + 1);
                stack.push(next);
            }
        }
    }
    found
}

#[test]
fn every_maze_is_a_spanning_tree_with_the_solution_and_measure_of_a_search() {
    let mut rng = Rng::with_seed(1);
    for (graph, generator) in graphs().iter().flat_map(|graph| Generator::ALL.map(|one| (graph, one))) {
        let (maze, count) = (Maze::new(graph, generator, rng.u64(..)).unwrap(), graph.cell_count());
        let [start, goal] = [rng.u32(..count), rng.u32(..count)];
        let from_start = distances(graph, &maze, start, &[]);
        assert_eq!((from_start.len(), maze.passages().count() + 1), (count as usize, count as usize));
        assert!(maze.passages().all(|[a, b]| a < b && graph.neighbours(a).contains(&b)));

        let way = maze.solve(start, goal).unwrap();
        assert!(way.iter().map(|cell| from_start[cell]).eq(0..=from_start[&goal]) && way.ends_with(&[goal]));
        assert!(way.windows(2).all(|pair| maze.is_open(pair[0], pair[1])));
        let text = Steps::new(graph, &way).unwrap().to_string();
        assert_eq!(text.parse::<Steps>().unwrap().cells(graph).as_ref(), Ok(&way));

        let farthest =
            |from, barred| distances(graph, &maze, from, barred).into_iter().max_by_key(|far| far.1).unwrap();
        let [a, b] = maze.farthest_pair();
        assert_eq!(distances(graph, &maze, a, &[])[&b], farthest(farthest(0, &[]).0, &[]).1);

        let exits = |cell| {
            graph
                .neighbours(cell)
                .iter()
                .filter(|&&next| maze.is_open(cell, next))
                .copied()
                .collect::<Vec<_>>()
        };
        let with = |range: std::ops::Range<usize>| {
            (0..count).filter(|&cell| range.contains(&exits(cell).len())).count() as u32
        };
        let wrong = |&cell: &u32| exits(cell).into_iter().filter(|next| !way.contains(next));
        let before_goal = way[..way.len() - 1].iter();
        let depths: Vec<_> =
            before_goal.clone().flat_map(wrong).map(|cell| 1 + farthest(cell, &way).1).collect();
        let expected = Measure {
            dead_ends: with(1..2),
            junctions: with(3..99),
            corridor_share: f64::from(with(2..3)) / f64::from(count),
            solution_length: from_start[&goal],
            decisions: before_goal.filter(|cell| wrong(cell).count() > 0).count() as u32,
            wrong_branches: depths.len() as u32,
            deepest_branch: depths.iter().copied().max().unwrap_or(0),
            mean_branch_depth: f64::from(depths.iter().sum::<u32>()) / depths.len().max(1) as f64,
        };
        assert_eq!(maze.measure(start, goal), Ok(expected));
        assert_eq!(maze.solve(0, count), Err(MazeError::NoSuchCell(count)));
    }
}

#[test]
fn wilson_draws_the_192_trees_of_a_three_by_three_grid_evenly_and_kruskal_does_not() {
    let grid = Region::block(Lattice::Z4, Cell::ZERO, Cell::new(2, 2, 0, 0)).unwrap();
    let chi_squared = |generator| {
        let mut counts = BTreeMap::<BTreeSet<_>, f64>::new();
        for seed in 0..192 * 500 {
            *counts
                .entry(Maze::new(grid.graph(), generator, seed).unwrap().passages().collect())
                .or_default() += 1.0;
        }
        assert_eq!(counts.len(), 192);
        counts.values().map(|count| (count - 500.0).powi(2) / 500.0).sum::<f64>()
    };
    // With 191 degrees of freedom, one sum in a thousand is over 257.
    assert!(chi_squared(Generator::Wilson) < 257.0 && chi_squared(Generator::Kruskal) > 257.0);
}

#[test]
fn each_generator_has_its_known_share_of_dead_ends_on_a_square_grid() {
    // Wilson's is (8/π²)(1 − 2/π). The rest are the usual figures; growing tree lies between its two halves.
    let torus = Surface::new(SolidKind::Torus, 100).unwrap();
    let known = [(0.10, 0.02), (0.10, 0.02), (0.2, 0.05), (0.36, 0.02), (0.30, 0.02), (0.2945, 0.01)];
    for (generator, (share, margin)) in Generator::ALL.into_iter().zip(known) {
        let measure = Maze::new(torus.graph(), generator, 5).unwrap().measure(0, 1).unwrap();
        let found = f64::from(measure.dead_ends) / 30_000.0;
        assert!((found - share).abs() < margin, "{generator:?}: {found}");
    }
}

#[test]
fn a_regular_polytopes_cells_have_a_neighbour_for_each_face() {
    for (kind, expected) in
        Regular::ALL.into_iter().zip([(5, 4), (8, 6), (16, 4), (24, 8), (120, 12), (600, 4)])
    {
        let graph = CellGraph::of_polytope(&Polytope::regular(kind)).unwrap();
        assert!((0..expected.0).all(|cell| (graph.cell_count(), graph.neighbours(cell).len()) == expected));
    }
}

#[test]
fn a_regions_neighbours_are_the_relevant_vectors_that_stay_inside() {
    for lattice in Lattice::ALL {
        let block = Region::block(lattice, Cell::MAX - 3, Cell::MAX).unwrap();
        let region =
            Region::new(lattice, block.cells().iter().rev().skip(9).chain(&block.cells()[..5]).copied())
                .unwrap();
        assert_eq!(region.cells().len(), 256 - 9);
        for (number, cell) in (0..).zip(region.cells()) {
            let steps = lattice.relevant_vectors().iter();
            let inside = steps.filter_map(|&step| region.number(cell.checked_add(step)?));
            assert_eq!(region.graph().neighbours(number), inside.collect::<Vec<_>>());
        }
    }
}

#[test]
fn bad_graphs_are_refused() {
    let error = |lists: &[&[u32]]| CellGraph::new(lists.iter().map(|list| list.to_vec())).unwrap_err();
    assert_eq!(error(&[]), MazeError::Empty);
    assert_eq!(error(&[&[1], &[0], &[]]), MazeError::Disconnected(2));
    assert_eq!(error(&[&[1], &[0, 1]]), MazeError::OwnNeighbour(1));
    assert_eq!(error(&[&[1]]), MazeError::NoSuchCell(1));
    assert_eq!(error(&[&[1, 2], &[0], &[]]), MazeError::OneWay(0, 2));
    assert_eq!(error(&[&[1, 2, 1], &[0], &[0]]), MazeError::ListedTwice(0, 1));
    std::assert_matches!(CellGraph::new(std::iter::once(0..)), Err(MazeError::TooMany { .. }));
    std::assert_matches!(Region::block(Lattice::D4, Cell::MIN, Cell::MAX), Err(MazeError::TooMany { .. }));
    assert_eq!(Region::block(Lattice::D4, Cell::ONE, Cell::ZERO), Err(MazeError::Empty));
}

#[test]
fn a_stored_path_is_the_places_of_its_cells_and_bad_ones_are_refused() {
    let hub = CellGraph::new([(1..50).collect()].into_iter().chain(vec![vec![0]; 49])).unwrap();
    let steps = Steps::new(&hub, &[3, 0, 36, 0, 37]).unwrap();
    assert_eq!((steps.to_string().as_str(), "v1:3:0z0(36)".parse()), ("v1:3:0z0(36)", Ok(steps)));
    assert_eq!(Steps::new(&hub, &[0, 1, 2]), Err(MazeError::BadStep(1)));
    let error = |text: &str| text.parse::<Steps>().and_then(|steps| steps.cells(&hub)).unwrap_err();
    assert_eq!(error("v2:0:"), MazeError::UnknownVersion(2));
    assert_eq!([error("v1:50:"), error("v1:1:01(49)")], [MazeError::NoSuchCell(50), MazeError::BadStep(2)]);
    for (text, byte) in [("", 0), ("v1:x:", 3), ("v1:0:0é", 6), ("v1:0:(65536)", 5), ("v1:0:(4", 5)] {
        assert_eq!(error(text), MazeError::BadText(byte));
    }
}
