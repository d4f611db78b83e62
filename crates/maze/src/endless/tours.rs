//! Every way through the 25 children of a tile, from one gate to another.
//!
//! Colour the children as a chessboard. A way through all 25 starts and ends on the corners' colour, so
//! it can use eight children on the rim: the corners and the middles of the sides.

use std::sync::LazyLock;

use lattice4::Side;

/// How a tour passes one child.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Stop {
    /// How many children come before it.
    pub rank: u8,
    /// The sides that it is entered and left by, unless that is through the tile's border.
    pub sides: [Option<u8>; 2],
}

/// Each child's stop, by its [`number`].
pub(super) type Tour = [Stop; 25];

pub(super) fn number([x, y]: [i64; 2]) -> usize {
    (x + 5 * y) as usize
}

pub(super) const SIDES: [Side; 4] = [Side::minus(0), Side::plus(0), Side::minus(1), Side::plus(1)];

const ALL: u32 = (1 << 25) - 1;
const LEFT: u32 = 0b00001_00001_00001_00001_00001;
const GATES: u32 = 0b10101_00000_10001_00000_10101;

/// A set of children, each moved across one of [`SIDES`].
fn moved(set: u32, side: u8) -> u32 {
    ALL & [(set & !LEFT) >> 1, (set & !(LEFT << 4)) << 1, set >> 5, set << 5][usize::from(side)]
}

/// Adds every way to finish a tour that has come to `head`, to the list for the child where it ends.
fn extend(tour: &mut Tour, head: u32, free: u32, by_end: &mut [Vec<Tour>; 25]) {
    let here = head.trailing_zeros() as usize;
    if free == 0 && head & GATES != 0 {
        tour[here].sides[1] = None;
        by_end[here].push(*tour);
    }
    // Only the last child can do with one neighbour, and that must be a gate.
    let [a, b, c, d] = [0, 1, 2, 3].map(|side| moved(free | head, side));
    let ends = free & !(a & b | c & d | (a | b) & (c | d));
    if ends.count_ones() > 1 || ends & !GATES != 0 {
        return;
    }
    for side in 0..4 {
        let next = moved(head, side) & free;
        if next != 0 {
            tour[here].sides[1] = Some(side);
            tour[next.trailing_zeros() as usize] =
                Stop { rank: tour[here].rank + 1, sides: [Some(side ^ 1), None] };
            extend(tour, next, free ^ next, by_end);
        }
    }
}

/// The tours from one child to another, in a fixed order. There are some for any two different gates.
pub(super) fn between(first: usize, last: usize) -> &'static [Tour] {
    static TOURS: LazyLock<[[Vec<Tour>; 25]; 25]> = LazyLock::new(|| {
        std::array::from_fn(|first| {
            let (mut by_end, head) = (Default::default(), 1 << first);
            if head & GATES != 0 {
                extend(&mut Tour::default(), head, ALL ^ head, &mut by_end);
            }
            by_end
        })
    });
    &TOURS[first][last]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tours_between_corners_are_as_many_as_published() {
        // OEIS A001184 and A000532.
        assert_eq!((between(0, 24).len(), between(0, 4).len()), (104, 86));
    }

    /// So an origin tile can always be built round its middle child.
    #[test]
    fn any_two_gates_have_tours_and_any_four_fit_any_middle() {
        let gates = || (0..25).filter(|gate| GATES >> gate & 1 == 1);
        for first in gates() {
            assert!(gates().all(|last| between(first, last).is_empty() == (first == last)));
        }
        // Each side has one gate of its three. No two sides have the same.
        let on_side = [[0, 10, 20], [4, 14, 24], [0, 2, 4], [20, 22, 24]];
        for choice in 0..81 {
            let open = [0, 1, 2, 3].map(|side| on_side[side][choice / 3usize.pow(side as u32) % 3]);
            let tours =
                open.iter().flat_map(|&first| open.iter().flat_map(move |&last| between(first, last)));
            let middles: std::collections::BTreeSet<_> = tours.map(|tour| tour[12].sides).collect();
            let is_distinct = (1..4).all(|side| !open[..side].contains(&open[side]));
            assert!(!is_distinct || middles.len() == 12, "{open:?}");
        }
    }
}
