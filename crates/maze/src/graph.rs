use std::mem::replace;

use lattice4::four_math::Polytope;

use crate::MazeError;
use crate::lists::{Lists, NONE};

/// Cells, numbered from 0, and each one's neighbours in a fixed order: all that a maze is made on.
///
/// There is at least one cell. Neighbours are mutual and listed once, no cell is its own neighbour, and
/// every cell can be reached from every other. A [`Surface`](crate::Surface) and a
/// [`Region`](crate::Region) each have one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CellGraph(pub(crate) Lists);

impl CellGraph {
    /// The most cells in a graph.
    pub const MOST_CELLS: usize = 1 << 24;
    /// The most neighbours of one cell.
    pub const MOST_NEIGHBOURS: usize = 1 << 16;
    /// The most neighbours of all cells together.
    pub const MOST_SIDES: usize = 1 << 27;

    /// A graph from each cell's list of neighbours.
    ///
    /// # Errors
    /// If the lists are past a limit or break a rule of [`CellGraph`].
    pub fn new<L: IntoIterator<Item = u32>>(cells: impl IntoIterator<Item = L>) -> Result<Self, MazeError> {
        let mut lists = Lists::default();
        for neighbours in cells {
            let before = lists.items.len();
            lists.push(neighbours.into_iter().take(Self::MOST_NEIGHBOURS + 1));
            MazeError::check_count(lists.items.len() - before, "neighbours", Self::MOST_NEIGHBOURS)?;
            MazeError::check_count(lists.items.len(), "sides", Self::MOST_SIDES)?;
            MazeError::check_count(lists.len(), "cells", Self::MOST_CELLS)?;
        }
        let mut sorted = lists.clone();
        for ends in lists.starts.windows(2) {
            sorted.items[ends[0] as usize..ends[1] as usize].sort_unstable();
        }
        for (cell, neighbours) in sorted.iter() {
            for (place, &other) in neighbours.iter().enumerate() {
                return Err(match other {
                    _ if other == cell => MazeError::OwnNeighbour(cell),
                    _ if other as usize >= sorted.len() => MazeError::NoSuchCell(other),
                    _ if neighbours.get(place + 1) == Some(&other) => MazeError::ListedTwice(cell, other),
                    _ if sorted.get(other).binary_search(&cell).is_err() => MazeError::OneWay(cell, other),
                    _ => continue,
                });
            }
        }
        Self::connected(lists)
    }

    /// A polytope's cells, under their own numbers. Neighbours come in the order of the cell's faces;
    /// one that shares several faces stands at the first.
    ///
    /// # Errors
    /// If the polytope is empty, past a limit, or a compound of several.
    pub fn of_polytope(polytope: &Polytope) -> Result<Self, MazeError> {
        // A face is in two cells, so the XOR of both gives either from the other.
        let mut both = vec![0; polytope.faces().len()];
        let cells = || (0..).zip(polytope.cells());
        cells().for_each(|(cell, faces)| faces.iter().for_each(|&face| both[face] ^= cell));
        let mut listed_by = vec![NONE; polytope.cells().len()];
        Self::new(cells().map(|(cell, faces)| {
            let across = faces.iter().map(|&face| both[face] ^ cell);
            across.filter(|&other| replace(&mut listed_by[other as usize], cell) != cell).collect::<Vec<_>>()
        }))
    }

    /// Takes lists that are known to be mutual, if they hang together.
    pub(crate) fn connected(lists: Lists) -> Result<Self, MazeError> {
        let mut seen = vec![false; lists.len()];
        *seen.first_mut().ok_or(MazeError::Empty)? = true;
        let mut stack = vec![0];
        while let Some(cell) = stack.pop() {
            stack.extend(lists.get(cell).iter().filter(|&&other| !replace(&mut seen[other as usize], true)));
        }
        let lost = seen.iter().position(|&seen| !seen);
        lost.map_or(Ok(Self(lists)), |cell| Err(MazeError::Disconnected(cell as u32)))
    }

    /// How many cells there are.
    #[must_use]
    pub fn cell_count(&self) -> u32 {
        self.0.len() as u32
    }

    /// The cell across each side of a cell. A cell that does not exist has no sides.
    #[must_use]
    #[inline]
    pub fn neighbours(&self, cell: u32) -> &[u32] {
        self.0.get(cell)
    }

    /// Each pair of neighbours once, lower first, by cell and then by side.
    pub fn borders(&self) -> impl Iterator<Item = [u32; 2]> {
        self.0.iter().flat_map(|(cell, neighbours)| {
            neighbours.iter().filter(move |&&other| cell < other).map(move |&other| [cell, other])
        })
    }
}
