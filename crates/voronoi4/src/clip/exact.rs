//! A cell's planes and vertices without rounding, for the cuts that floating point cannot settle.

use std::cmp::Ordering;

use four_math::Slice;
use four_math::glam::{DVec3, DVec4};

use super::dyadic::{Dyadic, cross, dot};

/// `normal · y ≤ offset`, in the cell's coordinates. A bisector's normal is the step to the other
/// site, whose fourth entry is along ana.
#[derive(Clone, Debug)]
pub(crate) struct ExactPlane {
    normal: [Dyadic; 4],
    offset: Dyadic,
}

/// `numerators / weight`.
#[derive(Clone, Debug, Default)]
struct ExactPoint {
    numerators: [Dyadic; 3],
    weight: Dyadic,
}

#[derive(Debug)]
pub(crate) struct Exact {
    axes: [[Dyadic; 4]; 4],
    centre: [Dyadic; 4],
    site: [Dyadic; 4],
    /// The site, from the cell's centre, along the world's axes.
    lever: [Dyadic; 4],
    pub planes: Vec<ExactPlane>,
    points: Vec<ExactPoint>,
}

fn exactly(v: DVec4) -> [Dyadic; 4] {
    v.to_array().map(Dyadic::from)
}

impl Exact {
    /// For the cell of `site`, in coordinates that count from the slice's point `centre`.
    pub fn new(slice: &Slice, centre: DVec3, site: DVec4) -> Self {
        let (centre, site, origin) = (exactly(centre.extend(0.0)), exactly(site), exactly(slice.origin()));
        let lever =
            [0, 1, 2, 3].map(|i| &(&site[i] - &origin[i]) - &dot(&exactly(slice.axes().row(i)), &centre));
        let axes = [0, 1, 2, 3].map(|i| exactly(slice.axes().col(i)));
        Self { axes, centre, site, lever, planes: Vec::new(), points: Vec::new() }
    }

    /// The half-space `normal · x ≤ offset` of the slice.
    pub fn wall(&self, normal: DVec3, offset: f64) -> ExactPlane {
        let normal = exactly(normal.extend(0.0));
        ExactPlane { offset: &Dyadic::from(offset) - &dot(&normal, &self.centre), normal }
    }

    /// The half-space nearer to the cell's site than to `other`.
    pub fn bisector(&self, other: DVec4) -> ExactPlane {
        let other = exactly(other);
        let step = [0, 1, 2, 3].map(|i| &other[i] - &self.site[i]);
        let offset = &dot(&step, &self.lever) + &(&dot(&step, &step) * &Dyadic::from(0.5));
        ExactPlane { normal: self.axes.each_ref().map(|axis| dot(axis, &step)), offset }
    }

    /// Puts `vertex` where three planes meet, by Cramer's rule, and gives that point rounded.
    pub fn place(&mut self, vertex: usize, planes: [usize; 3]) -> DVec3 {
        let [a, b, c] = planes.map(|plane| &self.planes[plane]);
        let duals = [(b, c), (c, a), (a, b)].map(|(p, q)| cross(&p.normal, &q.normal));
        let offsets = [a, b, c].map(|plane| plane.offset.clone());
        let numerators = [0, 1, 2].map(|i| dot(&offsets, &duals.each_ref().map(|dual| dual[i].clone())));
        let weight = dot(&a.normal, &duals[0]);
        let rounded = DVec3::from_array(numerators.each_ref().map(|n| n.over(&weight)));
        self.points.resize(self.points.len().max(vertex + 1), ExactPoint::default());
        self.points[vertex] = ExactPoint { numerators, weight };
        rounded
    }

    /// `Greater` if the vertex is outside the plane.
    pub fn side(&self, vertex: usize, plane: &ExactPlane) -> Ordering {
        let ExactPoint { numerators, weight } = &self.points[vertex];
        let side = (&dot(&plane.normal, numerators) - &(&plane.offset * weight)).sign();
        if weight.sign().is_lt() { side.reverse() } else { side }
    }

    pub fn same_point(&self, a: usize, b: usize) -> bool {
        let (a, b) = (&self.points[a], &self.points[b]);
        (0..3).all(|i| (&(&a.numerators[i] * &b.weight) - &(&b.numerators[i] * &a.weight)).sign().is_eq())
    }
}

impl ExactPlane {
    /// Of two bisectors through one point, whether this lies on `other` and its site owns what is just
    /// beyond: it does if its foot is farther on or, with the same foot, if it is farther ana.
    pub fn supersedes(&self, other: &Self) -> bool {
        let (new, old) = (&self.normal[..3], &other.normal[..3]);
        let parallel = cross(new, old).iter().all(|c| c.sign().is_eq());
        let lead = (&dot(new, old) - &dot(old, old)).sign();
        parallel && lead.then((&self.normal[3] - &other.normal[3]).sign()).is_gt()
    }
}
