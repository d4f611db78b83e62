//! Each generator returns every cell's parent in a spanning tree, whose root is its own parent.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem::replace;
use std::str::FromStr;

use lattice4::Draws;

use crate::lists::NONE;
use crate::maze::peel;
use crate::{CellGraph, MazeError};

/// A way to carve a [`Maze`](crate::Maze).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Generator {
    /// Walks into new cells, and backs up when stuck: long, winding corridors.
    Backtracker,
    /// Walks into new cells, and when stuck starts again at the lowest new cell beside the maze.
    HuntAndKill,
    /// Grows from the newest live cell half of the time, and from any live cell otherwise.
    GrowingTree,
    /// Adds any cell beside the maze: many short dead ends, and a direct solution.
    Prim,
    /// Opens the walls in a random order, unless that would close a loop.
    Kruskal,
    /// Adds random walks with their loops erased. Every spanning tree is equally likely.
    ///
    /// A walk's time grows as the square of a graph's length, so it gives up after 2²⁸ steps and 512 a
    /// cell. That happens only on a strip some ten thousand cells long, or across as tight a neck.
    Wilson,
}

impl Generator {
    /// All six, in the order of their declaration.
    pub const ALL: [Self; 6] =
        [Self::Backtracker, Self::HuntAndKill, Self::GrowingTree, Self::Prim, Self::Kruskal, Self::Wilson];

    /// The name that [`FromStr`] reads, such as `hunt-and-kill`.
    #[must_use]
    pub const fn name(self) -> &'static str {
        ["backtracker", "hunt-and-kill", "growing-tree", "prim", "kruskal", "wilson"][self as usize]
    }

    pub(crate) fn carve(self, graph: &CellGraph, draws: Draws) -> Result<Vec<u32>, MazeError> {
        let mut carver = Carver::new(graph, draws);
        match self {
            Self::Backtracker => carver.backtracker(),
            Self::HuntAndKill => carver.hunt_and_kill(),
            Self::GrowingTree => carver.growing_tree(),
            Self::Prim => carver.prim(),
            Self::Kruskal => carver.kruskal(),
            Self::Wilson => carver.wilson((1 << 28) + 512 * u64::from(graph.cell_count()))?,
        }
        Ok(carver.parents)
    }
}

impl FromStr for Generator {
    type Err = MazeError;

    fn from_str(name: &str) -> Result<Self, MazeError> {
        Self::ALL.into_iter().find(|one| one.name() == name).ok_or(MazeError::UnknownName("generator"))
    }
}

/// A tree that grows from a random root.
struct Carver<'a> {
    graph: &'a CellGraph,
    draws: Draws,
    root: u32,
    parents: Vec<u32>,
    in_maze: Vec<bool>,
    /// Room for any cell's neighbours.
    choices: Vec<u32>,
}

impl<'a> Carver<'a> {
    fn new(graph: &'a CellGraph, mut draws: Draws) -> Self {
        let count = graph.cell_count() as usize;
        let root = draws.index(count) as u32;
        let choices = vec![0; count.min(CellGraph::MOST_NEIGHBOURS)];
        let mut carver =
            Self { graph, draws, root, parents: vec![0; count], in_maze: vec![false; count], choices };
        carver.join(root, root);
        carver
    }

    #[inline]
    fn join(&mut self, cell: u32, parent: u32) {
        self.parents[cell as usize] = parent;
        self.in_maze[cell as usize] = true;
    }

    /// A random one of a cell's neighbours that are in the maze, or of those that are not.
    #[inline]
    fn pick(&mut self, cell: u32, in_maze: bool) -> Option<u32> {
        // Without a branch, which would be mispredicted half of the time.
        let mut count = 0;
        for &other in self.graph.neighbours(cell) {
            self.choices[count] = other;
            count += usize::from(self.in_maze[other as usize] == in_maze);
        }
        (count > 0).then(|| self.choices[self.draws.index(count)])
    }

    /// Carves from a cell of the maze into a new one, if there is one beside it.
    #[inline]
    fn advance(&mut self, cell: u32) -> Option<u32> {
        self.pick(cell, false).inspect(|&next| self.join(next, cell))
    }

    /// Joins a new cell to the maze, if that is beside it.
    #[inline]
    fn attach(&mut self, cell: u32) -> bool {
        self.pick(cell, true).inspect(|&parent| self.join(cell, parent)).is_some()
    }

    fn backtracker(&mut self) {
        let (mut cell, mut left) = (self.root, self.parents.len() - 1);
        while left > 0 {
            cell = self.advance(cell).inspect(|_| left -= 1).unwrap_or(self.parents[cell as usize]);
        }
    }

    /// The hunt sweeps the cells once. A cell that the maze reaches behind the sweep waits in a heap.
    fn hunt_and_kill(&mut self) {
        let (mut swept, mut behind) = (0, BinaryHeap::new());
        let mut walker = Some(self.root);
        loop {
            while let Some(cell) = walker {
                let is_missed = |&&other: &&u32| other < swept && !self.in_maze[other as usize];
                behind.extend(self.graph.neighbours(cell).iter().filter(is_missed).copied().map(Reverse));
                walker = self.advance(cell);
            }
            let prey = match behind.pop() {
                Some(Reverse(cell)) => cell,
                None if swept == self.graph.cell_count() => return,
                None => {
                    swept += 1;
                    swept - 1
                }
            };
            walker = (!self.in_maze[prey as usize] && self.attach(prey)).then_some(prey);
        }
    }

    /// A spent cell leaves a gap in the list, which keeps its order. Gaps are closed when they are half.
    fn growing_tree(&mut self) {
        let (mut live, mut gaps) = (vec![self.root], 0);
        while !live.is_empty() {
            let mut at = live.len() - 1;
            if self.draws.below(2) == 0 {
                at = self.draws.index(live.len());
                while live[at] == NONE {
                    at = self.draws.index(live.len());
                }
            }
            if let Some(next) = self.advance(live[at]) {
                live.push(next);
                continue;
            }
            live[at] = NONE;
            gaps += 1;
            while live.pop_if(|cell| *cell == NONE).is_some() {
                gaps -= 1;
            }
            if gaps * 2 > live.len() {
                live.retain(|&cell| cell != NONE);
                gaps = 0;
            }
        }
    }

    fn prim(&mut self) {
        let (mut met, mut frontier, mut cell) = (self.in_maze.clone(), Vec::new(), self.root);
        loop {
            let is_new = |&&other: &&u32| !replace(&mut met[other as usize], true);
            frontier.extend(self.graph.neighbours(cell).iter().filter(is_new));
            if frontier.is_empty() {
                return;
            }
            cell = frontier.swap_remove(self.draws.index(frontier.len()));
            self.attach(cell);
        }
    }

    fn kruskal(&mut self) {
        let mut walls = Vec::with_capacity(self.graph.0.items.len() / 2);
        self.graph.borders().for_each(|wall| walls.push(wall));
        for last in 1..walls.len() {
            walls.swap(last, self.draws.index(last + 1));
        }
        // Union-find: a cell names a cell nearer its set's leader, and a leader holds minus the set's size.
        let mut sets = vec![-1i32; self.parents.len()];
        walls.retain(|wall| {
            let [a, b] = wall.map(|cell| leader(&mut sets, cell as usize));
            if a != b {
                let (large, small) = if sets[a] < sets[b] { (a, b) } else { (b, a) };
                sets[large] += replace(&mut sets[small], large as i32);
            }
            a != b
        });
        let (count, root) = (self.graph.cell_count(), self.root);
        peel(count, walls.into_iter(), root, |cell, parent| self.parents[cell] = parent as u32);
    }

    /// Each cell keeps only the way by which the walk last left it, which erases the loops.
    fn wilson(&mut self, mut steps_left: u64) -> Result<(), MazeError> {
        for start in 0..self.parents.len() {
            let mut cell = start;
            while !self.in_maze[cell] {
                let neighbours = self.graph.neighbours(cell as u32);
                self.parents[cell] = neighbours[self.draws.index(neighbours.len())];
                cell = self.parents[cell] as usize;
                steps_left = steps_left.checked_sub(1).ok_or(MazeError::TooThin)?;
            }
            cell = start;
            while !replace(&mut self.in_maze[cell], true) {
                cell = self.parents[cell] as usize;
            }
        }
        Ok(())
    }
}

/// The leader of a cell's set. It halves the way there.
fn leader(sets: &mut [i32], mut cell: usize) -> usize {
    while let Ok(next) = usize::try_from(sets[cell]) {
        let beyond = usize::try_from(sets[next]).unwrap_or(next);
        sets[cell] = beyond as i32;
        cell = beyond;
    }
    cell
}

#[cfg(test)]
mod tests {
    use lattice4::{Cell, CellHash, Lattice};

    use super::*;
    use crate::Region;

    #[test]
    fn wilson_gives_up_when_its_steps_run_out() {
        let strip = Region::block(Lattice::Z4, Cell::ZERO, Cell::X * 999).unwrap();
        let carver = || Carver::new(strip.graph(), Draws::new(CellHash::new(1, Cell::ZERO)));
        assert_eq!(carver().wilson(10_000), Err(MazeError::TooThin));
        assert_eq!(carver().wilson(100_000_000), Ok(()));
    }
}
