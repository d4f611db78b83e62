//! The lattice points in a ball, row by row.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use four_math::glam::DVec4;

use crate::{Cell, Lattice};

/// The cells `base + k · Cell::X` for each `k` of `steps`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// The row's cell with x = 0.
    pub base: Cell,
    /// The x coordinates.
    pub steps: RangeInclusive<i64>,
}

impl Row {
    /// The whole numbers from `low` to `high`.
    #[must_use]
    #[inline]
    pub fn whole_between(low: f64, high: f64) -> RangeInclusive<i64> {
        // Casts, because `floor` and `ceil` are library calls on plain x86-64.
        let (start, end) = (low as i64, high as i64);
        start.saturating_add(((start as f64) < low).into())..=end.saturating_sub((end as f64 > high).into())
    }

    /// The row's cells in order.
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (*self.steps.start()..self.steps.end().saturating_add(1)).map(move |x| self.base.with_x(x))
    }
}

/// The basis in its own Gram–Schmidt axes, as rows: upper triangular, so the i-th coordinate of a
/// point depends only on cell coordinates i and later.
static TRIANGULAR: LazyLock<[[DVec4; 4]; 3]> = LazyLock::new(|| {
    Lattice::ALL.map(|lattice| {
        let mut axes = [DVec4::ZERO; 4];
        for i in 0..4 {
            let column = lattice.basis().col(i);
            axes[i] = axes.iter().fold(column, |rest, &axis| rest - axis * axis.dot(column)).normalize();
        }
        axes.map(|axis| lattice.basis().transpose() * axis)
    })
});

impl Lattice {
    /// Visits every cell whose lattice point is within `radius` of `centre`, a row at a time.
    /// The time grows as the cube of the radius. A radius that is not finite visits nothing.
    ///
    /// ```
    /// # use {lattice4::Lattice, four_math::glam::DVec4};
    /// let mut count = 0;
    /// Lattice::D4.rows_within(DVec4::ZERO, 1.2, |row| count += row.cells().count());
    /// assert_eq!(count, 1 + 24);
    /// ```
    pub fn rows_within(self, centre: DVec4, radius: f64, mut visit: impl FnMut(Row)) {
        if !(centre.is_finite() && radius.is_finite() && radius >= 0.0) {
            return;
        }
        let (rows, target) = (&TRIANGULAR[self as usize], self.coordinates(centre));
        // Given the later coordinates, where coordinate `axis` would best be.
        let ideal = |axis: usize, cell: Cell| {
            let later: f64 = (axis + 1..4).map(|j| rows[axis][j] * (cell[j] as f64 - target[j])).sum();
            target[axis] - later / rows[axis][axis]
        };
        let span = |axis: usize, ideal: f64, budget: f64| {
            let half = budget.max(0.0).sqrt() / rows[axis][axis];
            Row::whole_between(ideal - half, ideal + half)
        };
        let choices = |axis: usize, cell: Cell, budget: f64| {
            let ideal = ideal(axis, cell);
            span(axis, ideal, budget).map(move |k| {
                let (mut cell, spent) = (cell, (k as f64 - ideal) * rows[axis][axis]);
                cell[axis] = k;
                (cell, budget - spent * spent)
            })
        };
        for (cell, budget) in choices(3, Cell::ZERO, radius * radius) {
            for (cell, budget) in choices(2, cell, budget) {
                for (base, budget) in choices(1, cell, budget) {
                    let steps = span(0, ideal(0, base), budget);
                    if !steps.is_empty() {
                        visit(Row { base, steps });
                    }
                }
            }
        }
    }
}
