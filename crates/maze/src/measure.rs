use crate::maze::peel;
use crate::{Maze, MazeError};

/// How hard a maze is, from one start to one goal.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Measure {
    /// Cells with one passage.
    pub dead_ends: u32,
    /// Cells with three passages or more.
    pub junctions: u32,
    /// The share of cells with two passages, from 0 to 1.
    pub corridor_share: f64,
    /// Steps from the start to the goal.
    pub solution_length: u32,
    /// Cells of the solution, before the goal, where a wrong branch leaves it.
    pub decisions: u32,
    /// Passages that leave the solution before the goal.
    pub wrong_branches: u32,
    /// The most steps that a wrong branch leads away from the solution.
    pub deepest_branch: u32,
    /// The mean of the wrong branches' depths, or 0 if there are none.
    pub mean_branch_depth: f64,
}

impl Maze {
    /// Measures the maze, in time proportional to its cells.
    ///
    /// # Errors
    /// If either cell does not exist.
    pub fn measure(&self, start: u32, goal: u32) -> Result<Measure, MazeError> {
        #[derive(Clone, Copy, Default)]
        struct Tally {
            passages: u32,
            depth: u32,
            on_solution: bool,
            has_wrong_branch: bool,
        }
        let solution = self.solve(start, goal)?;
        let mut cells = vec![Tally::default(); self.parents.len()];
        solution.iter().for_each(|&cell| cells[cell as usize].on_solution = true);
        let mut measure = Measure { solution_length: solution.len() as u32 - 1, ..Measure::default() };
        let mut total_depth = 0;
        peel(self.cell_count(), self.passages(), start, |cell, parent| {
            cells[cell].passages += 1;
            let (depth, is_astray) = (cells[cell].depth + 1, !cells[cell].on_solution);
            let above = &mut cells[parent];
            above.passages += 1;
            above.depth = above.depth.max(depth);
            if is_astray && above.on_solution && parent != goal as usize {
                above.has_wrong_branch = true;
                measure.wrong_branches += 1;
                measure.deepest_branch = measure.deepest_branch.max(depth);
                total_depth += depth;
            }
        });
        let count = |is: fn(&Tally) -> bool| cells.iter().filter(|cell| is(cell)).count() as u32;
        Ok(Measure {
            dead_ends: count(|cell| cell.passages == 1),
            junctions: count(|cell| cell.passages > 2),
            corridor_share: f64::from(count(|cell| cell.passages == 2)) / f64::from(self.cell_count()),
            decisions: count(|cell| cell.has_wrong_branch),
            mean_branch_depth: f64::from(total_depth) / f64::from(measure.wrong_branches.max(1)),
            ..measure
        })
    }
}
