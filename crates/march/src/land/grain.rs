use std::sync::LazyLock;

use four_math::glam::{DMat4, DVec4};
use lattice4::{Cell, Lattice};

/// How many columns wide a foam's cell is, by its volume.
const FOAM_SIZE: f64 = 1.4;
/// Bases are rounded to this, so that `f32` holds every seed within 2,048 columns exactly, and a shader
/// puts it in the same column as the CPU does. Rounding leaves D₄ similar to itself, and A₄* is not
/// degenerate, so both keep their facets.
const GRID: f64 = 1.0 / 8192.0;

/// The cells that land is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Grain {
    /// Tesseracts, one column wide.
    Voxel,
    /// The permutohedra of A₄*, 1.4 columns wide.
    Kelvin,
    /// The 24-cells of D₄, 1.4 columns wide.
    Cell24,
}

/// One of a pair of opposite facets.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Facet {
    pub step: Cell,
    /// To the seed beyond.
    pub vector: DVec4,
    /// `vector · p` on the facet, for `p` from the cell's seed.
    pub offset: f64,
}

pub(crate) struct Geometry {
    pub basis: DMat4,
    pub inverse: DMat4,
    pub facets: Vec<Facet>,
}

static GEOMETRY: LazyLock<[Geometry; 3]> = LazyLock::new(|| {
    Grain::ALL.map(|grain| {
        let (lattice, size) = (grain.lattice(), grain.size());
        let basis = DMat4::from_cols_array(
            &lattice.basis().to_cols_array().map(|x| (x * size / GRID).round() * GRID),
        );
        let facet = |&step: &Cell| {
            let vector = basis * step.as_dvec4();
            Facet { step, vector, offset: vector.length_squared() / 2.0 }
        };
        let steps = lattice.relevant_vectors();
        Geometry {
            basis,
            inverse: basis.inverse(),
            facets: steps[steps.len() / 2..].iter().map(facet).collect(),
        }
    })
});

impl Grain {
    /// All three, in the order of their declaration.
    pub const ALL: [Self; 3] = [Self::Voxel, Self::Kelvin, Self::Cell24];

    /// The lattice of its seeds.
    #[must_use]
    pub fn lattice(self) -> Lattice {
        [Lattice::Z4, Lattice::A4Star, Lattice::D4][self as usize]
    }

    fn size(self) -> f64 {
        if self == Self::Voxel { 1.0 } else { FOAM_SIZE }
    }

    #[inline]
    pub(crate) fn geometry(self) -> &'static Geometry {
        &GEOMETRY[self as usize]
    }

    /// No point of a cell is farther than this from its seed.
    #[must_use]
    pub fn circumradius(self) -> f64 {
        self.lattice().covering_radius() * self.size() + 8.0 * GRID
    }

    /// How far ground can stand out, along any axis, from the columns that make it.
    pub(crate) fn overhang(self) -> f64 {
        if self == Self::Voxel { 0.0 } else { self.circumradius() }
    }

    /// A cell's seed. Cell zero's is (½, ½, ½, ½), so a voxel's corners are whole numbers.
    #[must_use]
    #[inline]
    pub fn seed(self, cell: Cell) -> DVec4 {
        self.geometry().basis * cell.as_dvec4() + 0.5
    }

    /// The cell that holds a point, for coordinates up to 10¹².
    #[must_use]
    pub fn cell_at(self, point: DVec4) -> Cell {
        let (lattice, geometry) = (self.lattice(), self.geometry());
        let cell = lattice.nearest(*lattice.basis() * (geometry.inverse * (point - 0.5)));
        // That is the perfect lattice's answer. Beside a wall the rounded lattice's may be a neighbour.
        let within = point - self.seed(cell);
        let excess = |facet: &Facet| facet.vector.dot(within).abs() - facet.offset;
        match geometry
            .facets
            .iter()
            .filter(|facet| excess(facet) > 0.0)
            .max_by(|a, b| excess(a).total_cmp(&excess(b)))
        {
            Some(facet) => cell.wrapping_add(facet.step * facet.vector.dot(within).signum() as i64),
            None => cell,
        }
    }
}
