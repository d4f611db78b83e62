//! The nearest lattice point, by a closed procedure for each lattice. None of them branches on the point.

use std::hint::select_unpredictable;

use four_math::glam::DVec4;

use crate::{Cell, Lattice};

/// Adding this rounds to a whole number, and leaves it in the low bits. `f64::round` is a library call
/// on plain x86-64.
const SHIFT: f64 = 1.5 * (1u64 << 52) as f64;

/// The nearest whole numbers, and what is left over.
#[inline]
fn round(v: DVec4) -> (Cell, DVec4) {
    let shifted = v + SHIFT;
    let whole = |x: f64| x.to_bits().wrapping_sub(SHIFT.to_bits()) as i64;
    (Cell::new(whole(shifted.x), whole(shifted.y), whole(shifted.z), whole(shifted.w)), v - (shifted - SHIFT))
}

impl Lattice {
    /// The cell whose lattice point is nearest to `point`. On a wall it is one of those that tie.
    ///
    /// Coordinates must be finite and at most 10¹⁵ in size; otherwise the cell is meaningless.
    #[must_use]
    #[inline]
    pub fn nearest(self, point: DVec4) -> Cell {
        match self {
            Self::Z4 => round(point).0,
            Self::D4 => nearest_d4(point * self.geometry().inverse.w_axis.w),
            Self::A4Star => nearest_a4_star(self.coordinates(point)),
        }
    }
}

/// D₄ is the integer points of even sum. If rounding gives an odd sum, the cheapest repair is to
/// round the worst coordinate the other way.
#[inline]
fn nearest_d4(point: DVec4) -> Cell {
    let (p, error) = round(point);
    // Sizes order as their bits do. The last three bits give way to the axis and the sign.
    let key = |e: f64, axis: u64| e.abs().to_bits() & !7 | axis << 1 | e.to_bits() >> 63;
    let worst = key(error.x, 0).max(key(error.y, 1)).max(key(error.z, 2).max(key(error.w, 3)));
    let repair = (p.x ^ p.y ^ p.z ^ p.w) & 1;
    let repair = repair - 2 * (repair & worst as i64);
    let mend =
        |whole: i64, axis: u64| whole.wrapping_add(select_unpredictable(worst >> 1 & 3 == axis, repair, 0));
    let (x, y, z, w) = (mend(p.x, 0), mend(p.y, 1), mend(p.z, 2), mend(p.w, 3));
    let first_two = x.wrapping_sub(z).wrapping_sub(w);
    Cell::new(first_two.wrapping_add(y) >> 1, first_two.wrapping_sub(y) >> 1, z, w)
}

/// A₄* is Z⁵ seen along (1,1,1,1,1), so the nearest point is the rounding of (coordinates, 0) + λ for
/// some λ in [0, 1). As λ grows the five coordinates round up one by one, largest error first: that
/// makes five candidates. An error e in R⁵ projects to the squared length Σe² − (Σe)²/5, so raising
/// the k largest costs k − k²/5 + 2kΣe/5 − 2(their sum) more than raising none.
#[inline]
fn nearest_a4_star(coordinates: DVec4) -> Cell {
    let (rounded, error) = round(coordinates);
    let mut sorted = [error.x, error.y, error.z, error.w, 0.0];
    for (i, j) in [(0, 1), (2, 3), (0, 2), (1, 4), (0, 1), (2, 3), (1, 2), (3, 4), (2, 3)] {
        let (a, b) = (sorted[i], sorted[j]);
        (sorted[i], sorted[j]) = (if a > b { a } else { b }, if b < a { b } else { a });
    }
    let (mean, mut raised, mut best) = (error.element_sum() * 0.2, 0.0, (0.0, f64::INFINITY));
    for (e, cost) in sorted.into_iter().zip([0.4, 0.6, 0.6, 0.4]) {
        raised += mean - e;
        let better = cost + raised < best.0;
        best = (if better { cost + raised } else { best.0 }, if better { e } else { best.1 });
    }
    let step = |whole: i64, e: f64| whole.wrapping_add(i64::from(e >= best.1) - i64::from(0.0 >= best.1));
    Cell::new(
        step(rounded.x, error.x),
        step(rounded.y, error.y),
        step(rounded.z, error.z),
        step(rounded.w, error.w),
    )
}
