//! The nearest lattice point, by a closed procedure for each lattice.

use four_math::glam::{DVec4, IVec4};

use crate::{Cell, Lattice};

impl Lattice {
    /// The cell whose lattice point is nearest to `point`. On a wall it is one of those that tie.
    ///
    /// Coordinates must be finite and below 2⁵² in size; otherwise the cell is meaningless.
    #[must_use]
    #[inline]
    pub fn nearest(self, point: DVec4) -> Cell {
        match self {
            Self::Z4 => round(point),
            Self::D4 => nearest_d4(point / self.geometry().scale),
            Self::A4Star => nearest_a4_star(self.coordinates(point)),
        }
    }
}

/// Through a cast, because `f64::round` is a library call on plain x86-64.
#[inline]
fn round(v: DVec4) -> Cell {
    v.map(|x| x + 0.499_999_999_999_999_94_f64.copysign(x)).as_i64vec4()
}

/// D₄ is the integer points of even sum. If rounding gives an odd sum, the cheapest repair is to
/// round the worst coordinate the other way.
#[inline]
fn nearest_d4(point: DVec4) -> Cell {
    let mut p = round(point);
    let error = point - p.as_dvec4();
    let (worst, odd) = (error.abs().max_position(), (p.x ^ p.y ^ p.z ^ p.w) & 1);
    p[worst] = p[worst].wrapping_add(if error[worst] < 0.0 { -odd } else { odd });
    let first_two = p.x.wrapping_sub(p.z).wrapping_sub(p.w);
    Cell::new(first_two.wrapping_add(p.y) / 2, first_two.wrapping_sub(p.y) / 2, p.z, p.w)
}

/// A₄* is Z⁵ seen along (1,1,1,1,1), so the nearest point is the rounding of (coordinates, 0) + λ for
/// some λ in [0, 1). As λ grows the five coordinates round up one by one, largest error first: that
/// makes five candidates. An error e in R⁵ projects to the squared length Σe² − (Σe)²/5.
#[inline]
fn nearest_a4_star(coordinates: DVec4) -> Cell {
    let rounded = round(coordinates);
    let error = coordinates - rounded.as_dvec4();
    let errors = [error.x, error.y, error.z, error.w, 0.0];
    let sum = error.element_sum();
    let (mut least, mut threshold) = (-sum * sum / 5.0, f64::INFINITY);
    for candidate in errors {
        let (mut squares, mut total) = (0.0, sum);
        for e in errors {
            let raised = f64::from(u8::from(e >= candidate));
            squares += raised * (1.0 - 2.0 * e);
            total -= raised;
        }
        let excess = squares - total * total / 5.0;
        if excess < least {
            (least, threshold) = (excess, candidate);
        }
    }
    let raised = IVec4::from(error.cmpge(DVec4::splat(threshold))) - i32::from(0.0 >= threshold);
    rounded.wrapping_add(raised.as_i64vec4())
}
