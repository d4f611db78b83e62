use lattice4::{Cell, Lattice};

use crate::lists::Lists;
use crate::{CellGraph, MazeError};

/// Some cells of a lattice, as a graph in which cells that share a facet are neighbours.
///
/// Cells are numbered in the order of their coordinates, with w changing fastest. Neighbours come in the
/// order of [`Lattice::relevant_vectors`], less those outside the region.
///
/// ```
/// # use maze4::{Region, lattice4::{Cell, Lattice}};
/// let region = Region::block(Lattice::D4, Cell::splat(-1), Cell::splat(1))?;
/// let middle = region.number(Cell::ZERO).unwrap();
/// assert_eq!(region.graph().neighbours(middle).len(), 24);
/// # Ok::<(), maze4::MazeError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Region {
    cells: Vec<Cell>,
    graph: CellGraph,
}

impl Region {
    /// The most cells in a region.
    pub const MOST_CELLS: usize = 1 << 22;

    /// The region of these cells, in any order. A repeat is one cell, but counts toward the limit.
    ///
    /// # Errors
    /// If there are none, too many, or they do not hang together.
    pub fn new(lattice: Lattice, cells: impl IntoIterator<Item = Cell>) -> Result<Self, MazeError> {
        let mut cells: Vec<Cell> = cells.into_iter().take(Self::MOST_CELLS + 1).collect();
        MazeError::check_count(cells.len(), "cells", Self::MOST_CELLS)?;
        cells.sort_unstable_by_key(Cell::to_array);
        cells.dedup();
        // A step keeps the cells' order, so each step's search only ever moves forward.
        let mut cursors: Vec<_> = lattice.relevant_vectors().iter().map(|&step| (step, 0)).collect();
        let mut lists = Lists::default();
        for cell in &cells {
            lists.push(cursors.iter_mut().filter_map(|(step, at)| {
                let wanted = cell.checked_add(*step)?;
                while cells.get(*at)?.to_array() < wanted.to_array() {
                    *at += 1;
                }
                (cells[*at] == wanted).then_some(*at as u32)
            }));
        }
        Ok(Self { cells, graph: CellGraph::connected(lists)? })
    }

    /// Every cell from `low` to `high`, both included.
    ///
    /// # Errors
    /// If that is no cell, or too many.
    pub fn block(lattice: Lattice, low: Cell, high: Cell) -> Result<Self, MazeError> {
        if high.cmplt(low).any() {
            return Err(MazeError::Empty);
        }
        let size = high.saturating_sub(low).saturating_add(Cell::ONE);
        let count = size.to_array().into_iter().fold(1, i64::saturating_mul);
        MazeError::check_count(count.try_into().unwrap_or(usize::MAX), "cells", Self::MOST_CELLS)?;
        let strides = Cell::new(size.y * size.z * size.w, size.z * size.w, size.w, 1);
        Self::new(lattice, (0..count).map(|n| low + n / strides % size))
    }

    /// The graph to make a maze on.
    #[must_use]
    pub fn graph(&self) -> &CellGraph {
        &self.graph
    }

    /// The cells, by their numbers in the graph.
    #[must_use]
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// A cell's number in the graph, if it is in the region.
    #[must_use]
    pub fn number(&self, cell: Cell) -> Option<u32> {
        self.cells.binary_search_by_key(&cell.to_array(), Cell::to_array).ok().map(|at| at as u32)
    }
}
