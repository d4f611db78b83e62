//! Lists of steps from a cell to the cells round it. Each list is sorted, and holds the opposite of
//! every step: step `i` and step `len − 1 − i` are opposite.

use std::sync::LazyLock;

use crate::{Cell, Lattice};

/// Every step but zero with no coordinate beyond `most`.
fn steps(most: i64) -> impl Iterator<Item = Cell> {
    let side = 2 * most + 1;
    (0..side.pow(4))
        .map(move |n| Cell::new(n / side.pow(3), n / side.pow(2), n / side, n) % side - most)
        .filter(|&step| step != Cell::ZERO)
}

/// How many other lattice points are as near to the midpoint of `step` as its ends are, or `None` if
/// one is nearer. Cells that touch at all touch at that midpoint, by symmetry.
fn rivals_at_midpoint(lattice: Lattice, step: Cell) -> Option<usize> {
    let middle = lattice.point(step) / 2.0;
    let mut rivals = 0;
    for other in steps(2).filter(|&other| other != step) {
        let lead = lattice.point(other).distance_squared(middle) - middle.length_squared();
        if lead < -1e-9 {
            return None;
        }
        rivals += usize::from(lead < 1e-9);
    }
    Some(rivals)
}

fn per_lattice(keep: impl Fn(Lattice, Cell) -> bool) -> [Vec<Cell>; 3] {
    Lattice::ALL.map(|lattice| steps(2).filter(|&step| keep(lattice, step)).collect())
}

fn is_one_step(step: Cell) -> bool {
    step.abs().max_element() == 1
}

impl Lattice {
    /// The steps to the cells that share a facet: 8 for Z⁴, 24 for D₄ and 30 for A₄*.
    #[must_use]
    pub fn relevant_vectors(self) -> &'static [Cell] {
        static LISTS: LazyLock<[Vec<Cell>; 3]> =
            LazyLock::new(|| per_lattice(|lattice, step| rivals_at_midpoint(lattice, step) == Some(0)));
        &LISTS[self as usize]
    }

    /// The 80 steps of at most 1 in every coordinate. They include every lattice's relevant vectors.
    #[must_use]
    pub fn surrounding_steps() -> &'static [Cell] {
        static LIST: LazyLock<Vec<Cell>> = LazyLock::new(|| steps(1).collect());
        &LIST
    }

    /// The steps beyond [the 80](Self::surrounding_steps) to cells that still touch, at one corner:
    /// 8 for D₄ and none for the others. The least jitter can grow such a contact into a facet.
    ///
    /// No fixed list holds every neighbour of a well-jittered lattice.
    #[must_use]
    pub fn corner_contacts(self) -> &'static [Cell] {
        static LISTS: LazyLock<[Vec<Cell>; 3]> = LazyLock::new(|| {
            per_lattice(|lattice, step| !is_one_step(step) && rivals_at_midpoint(lattice, step).is_some())
        });
        &LISTS[self as usize]
    }
}
