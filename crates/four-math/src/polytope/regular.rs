use glam::DVec4;

use super::Polytope;

/// The six convex regular polytopes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Regular {
    /// 5 tetrahedra.
    Cell5,
    /// 8 cubes.
    Tesseract,
    /// 16 tetrahedra.
    Cell16,
    /// 24 octahedra.
    Cell24,
    /// 120 dodecahedra.
    Cell120,
    /// 600 tetrahedra.
    Cell600,
}

/// Every change of sign of every even permutation of a point, with repeats.
fn orbit(point: [f64; 4]) -> impl Iterator<Item = DVec4> {
    let orders = (0..256).map(|n| [0, 2, 4, 6].map(|shift| n >> shift & 3usize));
    let is_even = |order: &[usize; 4]| {
        glam::DMat4::from_cols_array_2d(&order.map(|axis| DVec4::AXES[axis].into())).determinant() > 0.5
    };
    let signed = move |order: [usize; 4]| {
        (0..16).map(move |signs| {
            DVec4::from_array(
                [0, 1, 2, 3].map(|i| point[order[i]] * f64::from(1 - 2 * (signs >> i & 1)) + 0.0),
            )
        })
    };
    orders.filter(is_even).flat_map(signed)
}

impl Regular {
    /// All six, by their counts of cells.
    pub const ALL: [Self; 6] =
        [Self::Cell5, Self::Tesseract, Self::Cell16, Self::Cell24, Self::Cell120, Self::Cell600];

    fn points(self) -> Vec<DVec4> {
        let golden = (1.0 + 5f64.sqrt()) / 2.0;
        match self {
            Self::Cell5 => {
                // Half of a cube's corners make a tetrahedron.
                let base = orbit([0.5; 4]).filter(|p| p.w < 0.0 && p.x * p.y * p.z > 0.0);
                base.map(|p| (p * 5f64.sqrt() / 2.0).with_w(-0.25)).chain([DVec4::W]).collect()
            }
            Self::Tesseract => orbit([0.5; 4]).collect(),
            Self::Cell16 => orbit([1.0, 0.0, 0.0, 0.0]).collect(),
            Self::Cell24 => [Self::Tesseract.points(), Self::Cell16.points()].concat(),
            Self::Cell600 => {
                orbit([golden / 2.0, 0.5, 0.5 / golden, 0.0]).chain(Self::Cell24.points()).collect()
            }
            Self::Cell120 => {
                let dual = Polytope::regular(Self::Cell600);
                (0..dual.cells.len())
                    .map(|cell| dual.span(&dual.cell_vertices(cell)).middle.normalize())
                    .collect()
            }
        }
    }
}

impl Polytope {
    /// A regular polytope with its vertices at distance 1 from the origin.
    #[must_use]
    #[allow(
        clippy::expect_used,
        clippy::missing_panics_doc,
        reason = "it takes no data, and all six are tested"
    )]
    pub fn regular(kind: Regular) -> Self {
        Self::hull(kind.points()).expect("a regular polytope spans 4D")
    }
}
