use std::sync::LazyLock;

use four_math::glam::{DMat4, DVec4};

use crate::Cell;

/// A lattice with one point per unit of 4D volume.
///
/// Each basis is chosen so that cells which share a facet differ by at most 1 in every coordinate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Lattice {
    /// The integer grid, in its own axes.
    Z4,
    /// The densest lattice packing, in the basis (1,1,0,0), (1,−1,0,0), (1,0,1,0), (1,0,0,1), scaled.
    D4,
    /// The thinnest lattice covering. Its basis is e₁…e₄ of R⁵ projected onto Σx = 0, in Helmert's
    /// orthonormal coordinates, scaled.
    A4Star,
}

pub(crate) struct Geometry {
    /// The factor that takes the textbook lattice to unit volume.
    pub scale: f64,
    pub basis: DMat4,
    pub inverse: DMat4,
}

static GEOMETRY: LazyLock<[Geometry; 3]> = LazyLock::new(|| {
    Lattice::ALL.map(|lattice| {
        let textbook = lattice.textbook_basis();
        let scale = textbook.determinant().abs().sqrt().sqrt().recip();
        let basis = textbook * scale;
        Geometry { scale, basis, inverse: basis.inverse() }
    })
});

impl Lattice {
    /// All three, in the order of their declaration.
    pub const ALL: [Self; 3] = [Self::Z4, Self::D4, Self::A4Star];

    fn textbook_basis(self) -> DMat4 {
        let rows = match self {
            Self::Z4 => return DMat4::IDENTITY,
            Self::D4 => {
                [[1, 1, 1, 1], [1, -1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]].map(|row| row.map(f64::from))
            }
            // Helmert's k-th axis is k ones and then −k; eᵢ's coordinate along it is its i-th entry.
            Self::A4Star => [1, 2, 3, 4].map(|k| {
                let entry = |i: i32| if i == k { -k } else { i32::from(i < k) };
                [0, 1, 2, 3].map(|i| f64::from(entry(i)) / f64::from(k * (k + 1)).sqrt())
            }),
        };
        DMat4::from_cols_array_2d(&rows).transpose()
    }

    #[inline]
    pub(crate) fn geometry(self) -> &'static Geometry {
        &GEOMETRY[self as usize]
    }

    /// The basis vectors as columns. The determinant is ±1.
    #[must_use]
    #[inline]
    pub fn basis(self) -> &'static DMat4 {
        &self.geometry().basis
    }

    /// Where a cell's lattice point lies.
    #[must_use]
    #[inline]
    pub fn point(self, cell: Cell) -> DVec4 {
        *self.basis() * cell.as_dvec4()
    }

    /// A point's real coordinates in the basis.
    #[must_use]
    #[inline]
    pub fn coordinates(self, point: DVec4) -> DVec4 {
        self.geometry().inverse * point
    }

    /// Half the least distance between two lattice points: the inradius of a cell.
    #[must_use]
    pub fn packing_radius(self) -> f64 {
        let squared: f64 = match self {
            Self::Z4 => 1.0 / 4.0,
            Self::D4 => 1.0 / 2.0,
            Self::A4Star => 1.0 / 5.0,
        };
        squared.sqrt() * self.geometry().scale
    }

    /// The farthest that any point lies from the lattice: the circumradius of a cell.
    #[must_use]
    pub fn covering_radius(self) -> f64 {
        let squared: f64 = match self {
            Self::Z4 | Self::D4 => 1.0,
            Self::A4Star => 2.0 / 5.0,
        };
        squared.sqrt() * self.geometry().scale
    }
}
