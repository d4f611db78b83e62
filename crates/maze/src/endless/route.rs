use std::collections::VecDeque;
use std::collections::hash_map::Entry;
use std::iter::successors;

use lattice4::{Side, Tile};
use rustc_hash::FxHashMap;

use crate::{Endless, MazeError};

/// A breadth-first search. The map is only looked up in, so its order has no effect.
struct Flood<'a, const D: usize> {
    maze: &'a Endless<D>,
    /// The side by which each cell met so far leads back to the start.
    back: FxHashMap<[i64; D], Option<Side>>,
    queue: VecDeque<([i64; D], u32)>,
}

impl<'a, const D: usize> Flood<'a, D> {
    fn new(maze: &'a Endless<D>, start: [i64; D]) -> Self {
        Self { maze, back: [(start, None)].into_iter().collect(), queue: [(start, 0)].into() }
    }
}

impl<const D: usize> Iterator for Flood<'_, D> {
    type Item = ([i64; D], u32);

    fn next(&mut self) -> Option<Self::Item> {
        let (cell, steps) = self.queue.pop_front()?;
        for side in self.maze.doors(cell) {
            if let Entry::Vacant(entry) = self.back.entry(side.of(cell)?) {
                self.queue.push_back((*entry.key(), steps + 1));
                entry.insert(Some(side.opposite()));
            }
        }
        Some((cell, steps))
    }
}

impl<const D: usize> Endless<D> {
    /// How many of the cells nearest its goal a [`route`](Self::route) searches.
    pub const SEARCHED_CELLS: usize = 1 << 14;

    /// Every cell with its least number of steps from `start`, nearest first, from `start` itself on.
    ///
    /// It does not end, and it remembers the cells that it has given: take what you need.
    pub fn flood(&self, start: impl Into<[i64; D]>) -> impl Iterator<Item = ([i64; D], u32)> {
        Flood::new(self, start.into())
    }

    /// The cells of a way from `start` to `goal`, both included. It passes no cell twice, and from any
    /// of its cells the route to `goal` is the rest of it.
    ///
    /// It is a shortest way from where it comes among the [`SEARCHED_CELLS`](Self::SEARCHED_CELLS) nearest
    /// the goal. Before that it follows the tiles' joins. So the call takes bounded time and memory
    /// for any two cells, as does each step. But the way can be long: a high tile's border has one
    /// opening, however near two cells lie across it. Bound it with [`Iterator::take`].
    ///
    /// ```
    /// let maze = maze4::Endless::<4>::new(7);
    /// let (beacon, _) = maze.flood([0; 4]).find(|&(_, steps)| steps == 12).unwrap();
    /// assert_eq!(maze.route([0; 4], beacon)?.count(), 13);
    /// # Ok::<(), maze4::MazeError>(())
    /// ```
    ///
    /// # Errors
    /// If either cell is out of range.
    pub fn route(
        &self,
        start: impl Into<[i64; D]>,
        goal: impl Into<[i64; D]>,
    ) -> Result<impl Iterator<Item = [i64; D]>, MazeError> {
        let (start, goal) =
            Tile::cell(start.into()).zip(Tile::cell(goal.into())).ok_or(MazeError::OutOfRange)?;
        let mut flood = Flood::new(self, goal.index());
        flood.by_ref().take(Self::SEARCHED_CELLS).find(|&(cell, _)| cell == start.index());
        let next = move |&cell: &Tile<D, 2>| {
            cell.neighbour(
                flood.back.get(&cell.index()).copied().unwrap_or_else(|| self.heading(cell, goal))?,
            )
        };
        Ok(successors(Some(start), next).map(Tile::index))
    }
}
