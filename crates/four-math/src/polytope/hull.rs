//! Convex hulls, and their duals.
//!
//! The points are snapped to a fine grid and wrapped in tetrahedra exactly. Tetrahedra that lie in one
//! hyperplane are then joined into cells, and the faces follow from which cells share which vertices.

use glam::{DMat4, DVec4};

use super::cells::{SLACK, Span};
use super::simplices::{self, GRID, Point, Simplex};
use super::{Polytope, PolytopeError, check_vertices, distinct, sorted};

/// In steps of the grid, how far from a cell's hyperplane a point of it may lie. If some feature is so
/// near to one of these that the cells do not fit together, or they or their duals are bent, the next is tried.
const TOLERANCES: [f64; 6] = [40.0, 200.0, 8.0, 0.0, 1e3, 1e4];

/// The linear map that makes points about as wide one way as another, so that the grid suits them.
fn widening(span: &Span) -> Result<DMat4, PolytopeError> {
    let [a, b, c, d] = [0, 1, 2, 3].map(|k| span.axes[k] / span.reach[k]);
    let is_thick = span.reach[3] > 1e-7 * span.reach[0];
    is_thick.then(|| DMat4::from_cols(a, b, c, d).transpose()).ok_or(PolytopeError::Flat)
}

/// Five points that span 4D: each the farthest from the flat of those before it.
fn first_five(points: &[DVec4]) -> [usize; 5] {
    let (mut five, mut rests) = ([0; 5], points.to_vec());
    for (k, chosen) in five.iter_mut().enumerate() {
        *chosen = (0..rests.len())
            .max_by(|&a, &b| rests[a].length_squared().total_cmp(&rests[b].length_squared()))
            .unwrap_or(0);
        let (far, axis) = (rests[*chosen], rests[*chosen].normalize_or_zero());
        rests.iter_mut().for_each(|rest| *rest -= if k == 0 { far } else { axis * rest.dot(axis) });
    }
    five
}

/// Each cell's points. Cells grow from the largest tetrahedra, whose hyperplanes are the surest.
fn join(points: &[Point], simplices: &[Simplex], tolerance: f64) -> Vec<Vec<usize>> {
    let live = || simplices.iter().enumerate().filter(|(_, simplex)| simplex.is_live);
    // Points that are all but the same count as the first of them.
    let mut stand_in: Vec<_> = (0..points.len()).collect();
    let pairs = live()
        .flat_map(|(_, simplex)| simplex.corners.into_iter().flat_map(|a| simplex.corners.map(|b| (a, b))));
    for (a, b) in
        sorted(pairs.filter(|&(a, b)| {
            a < b && (0..4).all(|i| (points[a][i] - points[b][i]).abs() as f64 <= tolerance)
        }))
    {
        stand_in[b] = stand_in[b].min(stand_in[a]);
    }
    let mut seeds: Vec<_> = live()
        .map(|(index, simplex)| (DVec4::from_array(simplex.normal.map(|n| n as f64)).length(), index))
        .collect();
    seeds.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (mut taken, mut cells) = (vec![false; simplices.len()], Vec::new());
    for (size, seed) in seeds {
        let lies_flat = |other: usize| {
            simplices[other]
                .corners
                .iter()
                .all(|&point| simplices[seed].height(points, point).abs() as f64 <= tolerance * size)
        };
        let (mut waiting, mut corners) = (vec![seed], Vec::new());
        while let Some(simplex) = waiting.pop() {
            if !taken[simplex] && lies_flat(simplex) {
                taken[simplex] = true;
                corners.extend(simplices[simplex].corners.map(|point| stand_in[point]));
                waiting.extend(simplices[simplex].beside);
            }
        }
        cells.extend(Some(distinct(corners)).filter(|corners| corners.len() >= 4));
    }
    cells
}

/// The convex polytope whose cells hold these of `points`, in that order, and the point behind each vertex.
/// `placed` are the points in well-proportioned coordinates.
fn assemble(points: &[DVec4], placed: &[DVec4], mut cells: Vec<Vec<usize>>) -> Sourced {
    let mut cells_at = vec![Vec::new(); points.len()];
    cells
        .iter()
        .enumerate()
        .for_each(|(cell, points)| points.iter().for_each(|&point| cells_at[point].push(cell)));
    // A vertex is the only point that all its cells share.
    let is_vertex = |point: usize| {
        let Some(&smallest) = cells_at[point].iter().min_by_key(|&&cell| cells[cell].len()) else {
            return false;
        };
        let shared =
            |other: usize| cells_at[point].iter().all(|&cell| cells[cell].binary_search(&other).is_ok());
        cells_at[point].len() >= 4 && cells[smallest].iter().all(|&other| other == point || !shared(other))
    };
    let sources: Vec<_> = (0..points.len()).filter(|&point| is_vertex(point)).collect();
    cells
        .iter_mut()
        .for_each(|cell| *cell = cell.iter().filter_map(|point| sources.binary_search(point).ok()).collect());

    // Three vertices are never in line, so two cells that share three share a face.
    let (mut faces, mut faces_of) = (Vec::new(), vec![Vec::new(); cells.len()]);
    for (cell, vertices) in cells.iter().enumerate() {
        let later = |&vertex: &usize| {
            cells_at[sources[vertex]]
                .iter()
                .filter(move |&&other| other > cell)
                .map(move |&other| (other, vertex))
        };
        for shared in sorted(vertices.iter().flat_map(later))
            .chunk_by(|a, b| a.0 == b.0)
            .filter(|shared| shared.len() >= 3)
        {
            let mut face: Vec<_> = shared.iter().map(|pair| pair.1).collect();
            if face.len() > 3 {
                let span = Span::of(face.iter().map(|&vertex| placed[sources[vertex]]));
                let angle = |vertex: usize| span.flatten(placed[sources[vertex]]).to_array();
                face.sort_by(|&a, &b| {
                    libm::atan2(angle(a)[1], angle(a)[0]).total_cmp(&libm::atan2(angle(b)[1], angle(b)[0]))
                });
            }
            [cell, shared[0].0].into_iter().for_each(|cell| faces_of[cell].push(faces.len()));
            faces.push(face);
        }
    }
    Ok((Polytope::new(sources.iter().map(|&point| points[point]).collect(), faces, faces_of)?, sources))
}

/// A polytope, and the point behind each of its vertices or cells.
type Sourced = Result<(Polytope, Vec<usize>), PolytopeError>;

/// What `finish` makes of the first hull that it accepts.
fn with_hull(points: &[DVec4], finish: impl Fn((Polytope, Vec<usize>)) -> Sourced) -> Sourced {
    if points.len() > Polytope::HULL_LIMIT {
        return Err(PolytopeError::TooManyPoints);
    }
    check_vertices(points)?;
    let span = Span::of(points.iter().copied());
    let widen = widening(&span)?;
    let snapped: Vec<_> =
        points.iter().map(|&point| ((widen * (point - span.middle) * 0.49 + 0.5) * GRID).round()).collect();
    let whole: Vec<Point> = snapped.iter().map(|point| point.as_i64vec4().into()).collect();
    let simplices =
        simplices::hull(&whole, first_five(&snapped), 1 << 24).ok_or(PolytopeError::TooManyCells)?;
    let attempt =
        |tolerance| assemble(points, &snapped, join(&whole, &simplices, tolerance)).and_then(&finish);
    TOLERANCES[1..]
        .iter()
        .fold(attempt(TOLERANCES[0]), |result, &tolerance| result.or_else(|_| attempt(tolerance)))
}

/// The polytope with a vertex for each of the hull's cells, if it comes out convex.
fn dual((hull, sources): (Polytope, Vec<usize>)) -> Sourced {
    let span = Span::of(hull.vertices.iter().copied());
    let widen = widening(&span)?;
    let (middle, hull) = (widen * span.middle, hull.mapped(|pole| widen * pole)?);
    let (mut corners, mut cells) = (Vec::new(), vec![Vec::new(); sources.len()]);
    for cell in 0..hull.cells.len() {
        let vertices = hull.cell_vertices(cell);
        let Span { middle: on_cell, axes: [.., normal], .. } = hull.span(&vertices);
        let (offset, clearance) = (normal.dot(on_cell), normal.dot(on_cell - middle));
        if offset / clearance <= 1e-12 {
            return Err(PolytopeError::Unbounded);
        }
        vertices.into_iter().for_each(|vertex| cells[vertex].push(cell));
        corners.push(normal / offset);
    }
    let vertices: Vec<_> = corners.iter().map(|&corner| widen.transpose() * corner).collect();
    let dual = assemble(&vertices, &corners, cells)?.0;
    dual.outward_normals(1e-5).map(|_| (dual, sources))
}

impl Polytope {
    /// The most points that [`hull`](Self::hull) takes.
    pub const HULL_LIMIT: usize = 1_000_000;

    /// The convex hull of some points. They may repeat, and lie inside it or on its cells, faces or edges.
    ///
    /// Cells that are flat to within about 10⁻⁷ of the hull's width are one cell.
    ///
    /// ```
    /// # use four_math::{Polytope, glam::DVec4};
    /// let tips = DVec4::AXES.into_iter().flat_map(|axis| [axis, -axis, axis / 2.0]);
    /// let orthoplex = Polytope::hull(tips)?;
    /// assert_eq!((orthoplex.vertices().len(), orthoplex.cells().len()), (8, 16));
    /// # Ok::<(), four_math::PolytopeError>(())
    /// ```
    ///
    /// # Errors
    /// If a point is out of range, they are too many, or they span no 4D volume.
    pub fn hull(points: impl IntoIterator<Item: Into<DVec4>>) -> Result<Self, PolytopeError> {
        let points: Vec<_> = points.into_iter().take(Self::HULL_LIMIT + 1).map(Into::into).collect();
        let convex = |hull: (Polytope, _)| hull.0.outward_normals(SLACK).map(|_| hull);
        Ok(with_hull(&points, convex)?.0)
    }

    /// Where the half-spaces `pole · x ≤ 1` all overlap, and for each cell the pole whose wall it lies in.
    /// It is the dual of the poles' hull: each cell of that is a vertex of this.
    ///
    /// # Errors
    /// If they do not enclose the origin, or as [`hull`](Self::hull) for the poles.
    pub fn from_poles(poles: &[DVec4]) -> Result<(Self, Vec<usize>), PolytopeError> {
        with_hull(poles, dual)
    }
}
