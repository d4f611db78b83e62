//! Quickhull on integer points, in exact arithmetic. Its cells are tetrahedra.

use std::collections::HashMap;

/// Coordinates run from 0 to this, so that a 4×4 determinant of differences fits in `i128`.
pub(super) const GRID: f64 = (1u64 << 29) as f64;

pub(super) type Point = [i64; 4];

#[derive(Debug)]
pub(super) struct Simplex {
    pub corners: [usize; 4],
    /// The simplex opposite each corner.
    pub beside: [usize; 4],
    /// Outward, and six times as long as the simplex's volume.
    pub normal: [i128; 4],
    pub is_live: bool,
    /// Points above it that are not yet in the hull.
    above: Vec<usize>,
}

impl Simplex {
    /// `inside` is five times a point strictly inside the hull.
    fn new(points: &[Point], corners: [usize; 4], inside: Point) -> Self {
        let origin = points[corners[0]];
        let [a, b, c] = [1, 2, 3].map(|k| [0, 1, 2, 3].map(|i| points[corners[k]][i] - origin[i]));
        let minor = |i: usize, j: usize| i128::from(b[i] * c[j] - b[j] * c[i]);
        let cofactor = |i, j, k| {
            i128::from(a[i]) * minor(j, k) - i128::from(a[j]) * minor(i, k) + i128::from(a[k]) * minor(i, j)
        };
        let normal = [cofactor(1, 2, 3), -cofactor(0, 2, 3), cofactor(0, 1, 3), -cofactor(0, 1, 2)];
        let inward: i128 = (0..4).map(|i| normal[i] * i128::from(inside[i] - 5 * origin[i])).sum();
        Self {
            corners,
            beside: [0; 4],
            normal: normal.map(|n| -n * inward.signum()),
            is_live: true,
            above: Vec::new(),
        }
    }

    /// A point's height above it, times the normal's length.
    pub fn height(&self, points: &[Point], point: usize) -> i128 {
        (0..4).map(|i| self.normal[i] * i128::from(points[point][i] - points[self.corners[0]][i])).sum()
    }
}

/// The hull, grown from five points that span 4D. Simplices that were replaced stay in the list, dead.
/// `None` once that list is longer than `most`: n points can have n²/4 cells.
pub(super) fn hull(points: &[Point], first: [usize; 5], most: usize) -> Option<Vec<Simplex>> {
    let inside = [0, 1, 2, 3].map(|i| first.iter().map(|&point| points[point][i]).sum());
    let without = |left_out: usize| {
        let beside = [0, 1, 2, 3].map(|k| k + usize::from(k >= left_out));
        Simplex { beside, ..Simplex::new(points, beside.map(|k| first[k]), inside) }
    };
    let mut simplices: Vec<_> = (0..5).map(without).collect();
    let share_out = |simplices: &mut [Simplex], orphans: &mut dyn Iterator<Item = usize>| {
        for point in orphans {
            simplices
                .iter_mut()
                .find(|simplex| simplex.height(points, point) > 0)
                .into_iter()
                .for_each(|simplex| simplex.above.push(point));
        }
    };
    share_out(&mut simplices, &mut (0..points.len()));

    let (mut next, mut unpaired) = (0, HashMap::new());
    while let Some(simplex) = simplices.get(next) {
        let Some(&apex) = simplex.above.iter().max_by_key(|&&point| simplex.height(points, point)) else {
            next += 1;
            continue;
        };
        // Every simplex that the apex sees gives way to a cone from the apex over their rim.
        let (mut seen, mut orphans, old) = (vec![next], Vec::new(), simplices.len());
        simplices[next].is_live = false;
        while let Some(lost) = seen.pop() {
            orphans.extend(std::mem::take(&mut simplices[lost].above));
            for (k, other) in simplices[lost].beside.into_iter().enumerate() {
                if simplices[other].height(points, apex) > 0 {
                    seen.extend(std::mem::replace(&mut simplices[other].is_live, false).then_some(other));
                    continue;
                }
                let (mut corners, new) = (simplices[lost].corners, simplices.len());
                corners[k] = apex;
                if new == most {
                    return None;
                }
                simplices.push(Simplex { beside: [other; 4], ..Simplex::new(points, corners, inside) });
                simplices[other].beside.iter_mut().filter(|slot| **slot == lost).for_each(|slot| *slot = new);
                for side in (0..4).filter(|&side| side != k) {
                    let mut triangle = corners;
                    triangle[side] = usize::MAX;
                    triangle.sort_unstable();
                    match unpaired.remove(&triangle) {
                        Some((twin, its_side)) => {
                            simplices[new].beside[side] = twin;
                            let twin: &mut Simplex = &mut simplices[twin];
                            twin.beside[its_side] = new;
                        }
                        None => _ = unpaired.insert(triangle, (new, side)),
                    }
                }
            }
        }
        share_out(&mut simplices[old..], &mut orphans.into_iter());
    }
    Some(simplices)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hull_that_needs_too_many_tetrahedra_is_given_up() {
        // The cyclic polytope of n points has n(n − 3)/2 cells.
        let points: Vec<Point> = (0..40).map(|t: i64| [t, t.pow(2), t.pow(3), t.pow(4)]).collect();
        let cells =
            |most| Some(hull(&points, [0, 1, 2, 3, 4], most)?.iter().filter(|cell| cell.is_live).count());
        assert_eq!([cells(10_000), cells(739)], [Some(740), None]);
    }
}
