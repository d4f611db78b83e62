//! The surfaces of solids. Floats only place points: which point or cell is which is decided by integers.

mod cut;
mod mesh;
mod shapes;

use std::str::FromStr;

use lattice4::four_math::glam::DVec3;

use crate::{CellGraph, MazeError};
use mesh::Mesh;

/// A solid whose [`Surface`] can be cut into cells, n along each edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SolidKind {
    /// 6n² squares.
    Cube,
    /// The dual of the cut icosahedron: 10n² + 2 cells, 12 of them pentagons and the rest hexagons.
    Sphere,
    /// 4n² triangles.
    Tetrahedron,
    /// 8n² triangles.
    Octahedron,
    /// 20n² triangles.
    Icosahedron,
    /// Two triangles and three rectangles of n × 2n: 8n² cells.
    Prism,
    /// Ten kites: 10n² cells.
    Trapezohedron,
    /// Each pentagon as five kites: 60n² cells.
    Dodecahedron,
    /// 12n² rhombi.
    RhombicDodecahedron,
    /// Two octagonal pyramids: 16n² triangles.
    Bipyramid,
    /// The deltoidal one, of 24 kites: 24n² cells.
    Icositetrahedron,
    /// 30n² rhombi.
    Triacontahedron,
    /// A block of 3 × 2 × 1 cubes: 22n² squares.
    Box,
    /// A cube with another on each face: 30n² squares.
    Cross,
    /// Eight cubes round a hole: 32n² squares.
    Ring,
    /// A wrapped grid of 3n × n cells, for n ≥ 3.
    Torus,
    /// Five kites a side, and ten walls of n × h with h = round(0.6n): 10n² + 10nh cells.
    Star,
    /// The cut icosahedron pushed out to a heart: 20n² triangles.
    Heart,
}

/// Each kind, in the order of declaration, with its name and its cells per n².
const KINDS: [(SolidKind, &str, u64); 18] = [
    (SolidKind::Cube, "cube", 6),
    (SolidKind::Sphere, "sphere", 10),
    (SolidKind::Tetrahedron, "tetrahedron", 4),
    (SolidKind::Octahedron, "octahedron", 8),
    (SolidKind::Icosahedron, "icosahedron", 20),
    (SolidKind::Prism, "prism", 8),
    (SolidKind::Trapezohedron, "trapezohedron", 10),
    (SolidKind::Dodecahedron, "dodecahedron", 60),
    (SolidKind::RhombicDodecahedron, "rhombic-dodecahedron", 12),
    (SolidKind::Bipyramid, "bipyramid", 16),
    (SolidKind::Icositetrahedron, "icositetrahedron", 24),
    (SolidKind::Triacontahedron, "triacontahedron", 30),
    (SolidKind::Box, "box", 22),
    (SolidKind::Cross, "cross", 30),
    (SolidKind::Ring, "ring", 32),
    (SolidKind::Torus, "torus", 3),
    (SolidKind::Star, "star", 10),
    (SolidKind::Heart, "heart", 20),
];

impl SolidKind {
    /// All 18, in the order of their declaration.
    pub const ALL: [Self; 18] = {
        let (mut all, mut at) = ([Self::Cube; 18], 0);
        while at < all.len() {
            all[at] = KINDS[at].0;
            at += 1;
        }
        all
    };

    /// The name that [`FromStr`] reads, such as `rhombic-dodecahedron`.
    #[must_use]
    pub const fn name(self) -> &'static str {
        KINDS[self as usize].1
    }

    /// How many cells its surface has, without building it.
    ///
    /// # Errors
    /// If `n` is 0, or under 3 for the torus, or gives more than [`CellGraph::MOST_CELLS`].
    pub fn cell_count(self, n: u32) -> Result<u32, MazeError> {
        let least = if self == Self::Torus { 3 } else { 1 };
        if n < least {
            return Err(MazeError::TooFewCuts(least));
        }
        // Far past the limit already, and small enough not to overflow.
        let n = n.min(1 << 16);
        let beyond_faces = match self {
            Self::Sphere => 2,
            Self::Star => 10 * u64::from(n) * u64::from(shapes::star_wall_height(n)),
            _ => 0,
        };
        let count =
            u32::try_from(KINDS[self as usize].2 * u64::from(n).pow(2) + beyond_faces).unwrap_or(u32::MAX);
        MazeError::check_count(count as usize, "cells", CellGraph::MOST_CELLS).map(|()| count)
    }
}

impl FromStr for SolidKind {
    type Err = MazeError;

    fn from_str(name: &str) -> Result<Self, MazeError> {
        KINDS.iter().find(|row| row.1 == name).map(|row| row.0).ok_or(MazeError::UnknownName("solid"))
    }
}

/// The surface of a solid, cut into flat convex cells. It just fits the unit ball, with y up.
///
/// A cell's corners run counter-clockwise, seen from outside. Its side `i` goes from corner `i` to the
/// next, and has neighbour `i` across it.
#[derive(Clone, Debug)]
pub struct Surface {
    mesh: Mesh,
    graph: CellGraph,
}

impl Surface {
    /// Cuts a solid into cells, `n` along each edge.
    ///
    /// # Errors
    /// As [`SolidKind::cell_count`].
    pub fn new(kind: SolidKind, n: u32) -> Result<Self, MazeError> {
        kind.cell_count(n)?;
        let mesh = shapes::cells(kind, n);
        let radius = mesh.points.iter().map(|point| point.length_squared()).fold(0.0, f64::max).sqrt();
        Ok(Self { graph: CellGraph(mesh.neighbours()), mesh: mesh.mapped(|point| point * radius.recip()) })
    }

    /// The graph to make a maze on.
    #[must_use]
    pub fn graph(&self) -> &CellGraph {
        &self.graph
    }

    /// Where the corners lie. Cells that meet at a corner share its point.
    #[must_use]
    pub fn points(&self) -> &[DVec3] {
        &self.mesh.points
    }

    /// A cell's corners, as indices of [`points`](Self::points). A cell that does not exist has none.
    #[must_use]
    pub fn corners(&self, cell: u32) -> &[u32] {
        self.mesh.faces.get(cell)
    }
}
