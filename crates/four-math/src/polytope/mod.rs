//! 4D meshes.

mod cells;
mod hull;
mod off;
mod projection;
mod regular;
mod section;
mod simplices;

use glam::DVec4;
pub use off::OffError;
pub use projection::Projection;
pub use regular::Regular;

use crate::Rotor;

/// A closed 4D mesh: vertices, polygons, and the polyhedral cells that they bound.
///
/// It need not be convex, and its faces and cells may be stars. Operations that need convex cells say so.
///
/// ```
/// # use four_math::{Polytope, Regular, Slice};
/// let tesseract = Polytope::regular(Regular::Tesseract);
/// assert_eq!((tesseract.edges().len(), tesseract.faces().len(), tesseract.cells().len()), (32, 24, 8));
/// let cube = tesseract.section(&Slice::at_w(0.2))?;
/// assert!((cube.volume() - 1.0).abs() < 1e-12);
/// # Ok::<(), four_math::PolytopeError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(try_from = "Parts"))]
pub struct Polytope {
    vertices: Vec<DVec4>,
    faces: Vec<Vec<usize>>,
    cells: Vec<Vec<usize>>,
    #[cfg_attr(feature = "serde", serde(skip))]
    edges: Vec<[usize; 2]>,
}

#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
struct Parts {
    vertices: Vec<DVec4>,
    faces: Vec<Vec<usize>>,
    cells: Vec<Vec<usize>>,
}

#[cfg(feature = "serde")]
impl TryFrom<Parts> for Polytope {
    type Error = PolytopeError;
    fn try_from(parts: Parts) -> Result<Self, PolytopeError> {
        Self::new(parts.vertices, parts.faces, parts.cells)
    }
}

/// Why a polytope cannot be built or used. Everything is numbered from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PolytopeError {
    /// This vertex or point is NaN, infinite or beyond ±10⁵⁰.
    #[error("vertex {0} is not finite, or is beyond ±1e50")]
    BadVertex(usize),
    /// This face does not list three or more different vertices that exist.
    #[error("face {0} must list three or more different vertices that exist")]
    BadFace(usize),
    /// This cell does not list two or more different faces that exist.
    #[error("cell {0} must list two or more different faces that exist")]
    BadCell(usize),
    /// This cell has an edge that is not in exactly two of its faces.
    #[error("cell {0} is not closed: each of its edges must be in exactly two of its faces")]
    OpenCell(usize),
    /// This face is not in exactly two cells.
    #[error("face {0} must be in exactly two cells")]
    OpenFace(usize),
    /// This face is a star, dented or bent.
    #[error("this needs convex faces, and face {0} is not")]
    FaceNotConvex(usize),
    /// This cell is a star, dented, bent or flat.
    #[error("this needs convex cells, and cell {0} is not flat and convex to 0.1% of its size")]
    CellNotConvex(usize),
    /// This cell is so small that its volume would underflow.
    #[error("cell {0} is under 1e-60 wide")]
    TinyCell(usize),
    /// The mesh is one-sided, like a Klein bottle, so it has no outside.
    #[error("the mesh is one-sided, so it has no outside")]
    OneSided,
    /// The shape has no 4D volume: it is thinner one way than 10⁻⁷ of its size.
    #[error("the shape has no 4D volume: it lies within 1e-7 of its size of one hyperplane")]
    Flat,
    /// The half-spaces do not close round the point given as inside.
    #[error("the half-spaces must be finite, have the origin strictly inside, and enclose it")]
    Unbounded,
    /// More than [`Polytope::HULL_LIMIT`] points.
    #[error("a hull takes at most a million points")]
    TooManyPoints,
    /// Building the hull takes more than 2²⁴ tetrahedra.
    #[error("the hull has too many cells: building it takes over 16 million tetrahedra")]
    TooManyCells,
    /// The slice is not finite.
    #[error("the slice is not finite")]
    BadSlice,
}

fn check_vertices(vertices: &[DVec4]) -> Result<(), PolytopeError> {
    let bad = vertices.iter().position(|vertex| !vertex.abs().cmple(DVec4::splat(1e50)).all());
    bad.map_or(Ok(()), |index| Err(PolytopeError::BadVertex(index)))
}

/// Each side of a polygon, with its lower vertex first.
fn sides(face: &[usize]) -> impl Iterator<Item = [usize; 2]> {
    face.iter().zip(face.iter().cycle().skip(1)).map(|(&a, &b)| [a.min(b), a.max(b)])
}

fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items: Vec<_> = items.into_iter().collect();
    items.sort_unstable();
    items
}

fn distinct<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items = sorted(items);
    items.dedup();
    items
}

impl Polytope {
    /// Checks the mesh and derives its edges. A face lists its vertices in order round it, and a cell
    /// lists its faces in any order.
    ///
    /// # Errors
    /// If a number is out of range, or the mesh is not closed.
    pub fn new(
        vertices: Vec<DVec4>,
        faces: Vec<Vec<usize>>,
        cells: Vec<Vec<usize>>,
    ) -> Result<Self, PolytopeError> {
        check_vertices(&vertices)?;
        let is_bad = |list: &Vec<usize>, least: usize, count: usize| {
            list.len() < least
                || list.iter().any(|&index| index >= count)
                || distinct(list).len() < list.len()
        };
        if let Some(face) = faces.iter().position(|face| is_bad(face, 3, vertices.len())) {
            return Err(PolytopeError::BadFace(face));
        }
        if let Some(cell) = cells.iter().position(|cell| is_bad(cell, 2, faces.len())) {
            return Err(PolytopeError::BadCell(cell));
        }
        let mut uses = vec![0usize; faces.len()];
        cells.iter().flatten().for_each(|&face| uses[face] += 1);
        if let Some(face) = uses.iter().position(|&count| count != 2) {
            return Err(PolytopeError::OpenFace(face));
        }
        let is_open = |cell: &Vec<usize>| {
            sorted(cell.iter().flat_map(|&face| sides(&faces[face])))
                .chunk_by(|a, b| a == b)
                .any(|run| run.len() != 2)
        };
        if let Some(cell) = cells.iter().position(is_open) {
            return Err(PolytopeError::OpenCell(cell));
        }
        let edges = distinct(faces.iter().flat_map(|face| sides(face)));
        Ok(Self { vertices, faces, cells, edges })
    }

    /// The vertices.
    #[must_use]
    pub fn vertices(&self) -> &[DVec4] {
        &self.vertices
    }

    /// Each edge's two vertices, lower first, in order.
    #[must_use]
    pub fn edges(&self) -> &[[usize; 2]] {
        &self.edges
    }

    /// Each face's vertices, in order round it.
    #[must_use]
    pub fn faces(&self) -> &[Vec<usize>] {
        &self.faces
    }

    /// Each cell's faces.
    #[must_use]
    pub fn cells(&self) -> &[Vec<usize>] {
        &self.cells
    }

    /// The same mesh with every vertex moved by `place`.
    ///
    /// # Errors
    /// If that puts a vertex out of range.
    pub fn mapped(mut self, place: impl FnMut(DVec4) -> DVec4) -> Result<Self, PolytopeError> {
        self.vertices = self.vertices.into_iter().map(place).collect();
        check_vertices(&self.vertices).map(|()| self)
    }

    /// The same mesh turned about the origin.
    #[must_use]
    pub fn rotated(mut self, rotor: Rotor) -> Self {
        self.vertices.iter_mut().for_each(|vertex| *vertex = rotor * *vertex);
        self
    }

    /// The same shape with every face cut into triangles, whose diagonals become edges.
    ///
    /// # Errors
    /// If a face is not convex.
    pub fn triangulated(&self) -> Result<Self, PolytopeError> {
        let (mut triangles, mut pieces) = (Vec::new(), Vec::new());
        for (index, face) in self.faces.iter().enumerate() {
            let apex = self.convex_corner(face).ok_or(PolytopeError::FaceNotConvex(index))?;
            let (first, at) = (triangles.len(), |step: usize| face[(apex + step) % face.len()]);
            triangles.extend((2..face.len()).map(|step| vec![at(0), at(step - 1), at(step)]));
            pieces.push(first..triangles.len());
        }
        let cells =
            self.cells.iter().map(|cell| cell.iter().flat_map(|&face| pieces[face].clone()).collect());
        Self::new(self.vertices.clone(), triangles, cells.collect())
    }
}
