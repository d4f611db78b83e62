use std::iter::successors;

use lattice4::{Cell, CellHash, Draws};

use crate::{CellGraph, Generator, MazeError};

/// A perfect maze: a spanning tree of a [`CellGraph`], so that one way leads from any cell to any other.
#[derive(Clone, Debug)]
pub struct Maze {
    /// Each cell's next cell on the way to the root, which is its own parent.
    pub(crate) parents: Vec<u32>,
}

impl Maze {
    /// Carves a maze. The same graph, generator and seed give the same maze on every platform.
    ///
    /// # Errors
    /// Only [`Generator::Wilson`] can fail, with [`MazeError::TooThin`].
    pub fn new(graph: &CellGraph, generator: Generator, seed: u64) -> Result<Self, MazeError> {
        Ok(Self { parents: generator.carve(graph, Draws::new(CellHash::new(seed, Cell::ZERO)))? })
    }

    /// How many cells there are.
    #[must_use]
    pub fn cell_count(&self) -> u32 {
        self.parents.len() as u32
    }

    /// Whether a passage joins two cells.
    #[must_use]
    #[inline]
    pub fn is_open(&self, a: u32, b: u32) -> bool {
        let leads = |from: u32, to: u32| self.parents.get(from as usize) == Some(&to);
        a != b && (leads(a, b) || leads(b, a))
    }

    /// Each passage's two cells, lower first. There is one passage fewer than there are cells.
    pub fn passages(&self) -> impl Iterator<Item = [u32; 2]> {
        (0..).zip(&self.parents).filter(|&(a, &b)| a != b).map(|(a, &b)| [b.min(a), b.max(a)])
    }

    /// The cells of the way from `start` to `goal`, both included. It follows both to the tree's root, so
    /// even a short way can take as long as the maze is deep.
    ///
    /// # Errors
    /// If either cell does not exist.
    pub fn solve(&self, start: u32, goal: u32) -> Result<Vec<u32>, MazeError> {
        let (mut up, mut down) = (self.way_to_root(start)?, self.way_to_root(goal)?);
        let shared = up.iter().rev().zip(down.iter().rev()).take_while(|(a, b)| a == b).count();
        up.truncate(up.len() + 1 - shared);
        down.truncate(down.len() - shared);
        up.extend(down.iter().rev());
        Ok(up)
    }

    fn way_to_root(&self, cell: u32) -> Result<Vec<u32>, MazeError> {
        if cell >= self.cell_count() {
            return Err(MazeError::NoSuchCell(cell));
        }
        let next = |&cell: &u32| Some(self.parents[cell as usize]).filter(|&parent| parent != cell);
        Ok(successors(Some(cell), next).collect())
    }

    /// The two ends of a longest way through the maze: the hardest start and goal.
    #[must_use]
    pub fn farthest_pair(&self) -> [u32; 2] {
        // The deepest cell known below each cell, and how deep it is.
        let mut deepest: Vec<(u32, u32)> = (0..self.cell_count()).map(|cell| (0, cell)).collect();
        let mut longest = (0, [0, 0]);
        peel(self.cell_count(), self.passages(), 0, |cell, parent| {
            let ((depth, end), (other_depth, other_end)) = (deepest[cell], deepest[parent]);
            longest = longest.max((depth + 1 + other_depth, [other_end, end]));
            deepest[parent] = deepest[parent].max((depth + 1, end));
        });
        longest.1
    }
}

/// Hangs a tree from `root`, and calls `visit(cell, parent)` for every other cell, after its children.
///
/// A cell keeps only its count of passages and the XOR of their far ends. When one passage is left, that
/// XOR is its parent, so no lists of children are needed.
pub(crate) fn peel(
    cell_count: u32,
    passages: impl Iterator<Item = [u32; 2]>,
    root: u32,
    mut visit: impl FnMut(usize, usize),
) {
    let mut links = vec![(0u32, 0u32); cell_count as usize];
    for [a, b] in passages {
        for (near, far) in [(a, b), (b, a)] {
            let (count, ends) = &mut links[near as usize];
            (*count, *ends) = (*count + 1, *ends ^ far);
        }
    }
    for mut cell in 0..links.len() {
        while links[cell].0 == 1 && cell != root as usize {
            let parent = links[cell].1 as usize;
            visit(cell, parent);
            links[cell].0 = 0;
            links[parent] = (links[parent].0 - 1, links[parent].1 ^ cell as u32);
            cell = parent;
        }
    }
}
