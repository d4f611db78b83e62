//! A convex polyhedron that planes cut down. It keeps the topology; which side of a plane a vertex
//! is on is for the caller to say.
//!
//! Invariants:
//! - Every vertex lies on exactly three planes. Where more meet at a point, several vertices stand
//!   there, joined by edges of no length.
//! - A vertex's edge `k` lies on its planes `k` and `k + 1`, and the far end names the same two in the
//!   other order.
//! - A free slot's position is NaN, so that it compares as neither inside nor outside.

use four_math::glam::DVec3;

/// The arithmetic cannot settle a cut.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Unsure;

/// One end of an edge. It is also a corner of the face on the vertex's plane of the same number, and
/// that face's next side, counter-clockwise from outside.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Dart(u32);

impl Dart {
    #[inline]
    pub fn new(vertex: usize, edge: usize) -> Self {
        Self((vertex << 2 | edge) as u32)
    }

    #[inline]
    pub fn vertex(self) -> usize {
        (self.0 >> 2) as usize
    }

    #[inline]
    fn edge(self) -> usize {
        (self.0 & 3) as usize
    }

    /// The next edge round the same vertex.
    #[inline]
    fn turned(self) -> Self {
        Self::new(self.vertex(), [1, 2, 0, 0][self.edge()])
    }
}

/// The fourth entries are padding, which spares a bounds check on every step.
#[derive(Clone, Copy, Debug, Default)]
struct Vertex {
    planes: [u32; 4],
    far_ends: [Dart; 4],
}

const LANES: usize = 4;

/// The x, y and z of a few vertices, laid out for vector instructions.
type Block = [[f64; LANES]; 3];

#[derive(Debug, Default)]
pub(crate) struct Polyhedron {
    blocks: Vec<Block>,
    vertices: Vec<Vertex>,
    free: Vec<u32>,
    /// Per vertex, its height over the plane last measured.
    heights: Vec<[f64; LANES]>,
    /// Per plane, the newest vertex that has it as its first.
    newest_on: Vec<u32>,
    outside: Vec<u32>,
    /// The vertices that the last cut made.
    pub born: Vec<u32>,
}

impl Polyhedron {
    /// Starts again as a box. Plane `2·axis` is its low side on that axis, and the next its high side.
    pub fn reset(&mut self, min: DVec3, max: DVec3) {
        self.blocks.clear();
        self.vertices.clear();
        self.heights.clear();
        self.newest_on.clear();
        self.newest_on.resize(6, 0);
        self.grow();
        self.grow();
        self.free.clear();
        for corner in 0..8usize {
            let high = |axis: usize| corner >> axis & 1;
            // Neighbouring corners are mirror images, so they list their planes in opposite senses.
            let axes = if corner.count_ones() % 2 == 0 { [0, 1, 2] } else { [1, 0, 2] };
            let vertex = &mut self.vertices[corner];
            for edge in 0..3 {
                vertex.planes[edge] = (2 * axes[edge] + high(axes[edge])) as u32;
                vertex.far_ends[edge] = Dart::new(corner ^ 1 << axes[(edge + 2) % 3], [0, 2, 1][edge]);
            }
            self.place(corner, DVec3::from_array([0, 1, 2].map(|axis| [min, max][high(axis)][axis])));
        }
        self.born.clear();
        self.born.extend(0..8);
    }

    fn grow(&mut self) {
        let start = self.vertices.len() as u32;
        self.blocks.push([[f64::NAN; LANES]; 3]);
        self.heights.push([f64::NAN; LANES]);
        self.vertices.extend([Vertex::default(); LANES]);
        self.free.extend((start..start + LANES as u32).rev());
    }

    /// One more than the highest vertex number.
    pub fn slots(&self) -> usize {
        self.vertices.len()
    }

    #[inline]
    pub fn is_live(&self, vertex: usize) -> bool {
        !self.blocks[vertex / LANES][0][vertex % LANES].is_nan()
    }

    #[inline]
    pub fn position(&self, vertex: usize) -> DVec3 {
        DVec3::from_array(self.blocks[vertex / LANES].each_ref().map(|axis| axis[vertex % LANES]))
    }

    #[inline]
    pub fn place(&mut self, vertex: usize, position: DVec3) {
        for (axis, value) in self.blocks[vertex / LANES].iter_mut().zip(position.to_array()) {
            axis[vertex % LANES] = value;
        }
    }

    #[inline]
    pub fn planes(&self, vertex: usize) -> [usize; 3] {
        [0, 1, 2].map(|k| self.vertices[vertex].planes[k] as usize)
    }

    /// The plane of the dart's face.
    #[inline]
    pub fn plane(&self, dart: Dart) -> usize {
        self.vertices[dart.vertex()].planes[dart.edge()] as usize
    }

    /// The same edge from its other end, in the face on its other side.
    #[inline]
    pub fn opposite(&self, dart: Dart) -> Dart {
        self.vertices[dart.vertex()].far_ends[dart.edge()]
    }

    /// The darts round a face, from `start`.
    #[inline]
    pub fn around(&self, start: Dart) -> impl Iterator<Item = Dart> + Clone {
        std::iter::successors(Some(start), move |&dart| {
            Some(self.opposite(dart).turned()).filter(|&d| d != start)
        })
    }

    /// Measures `normal · vertex − offset` for every vertex, and gives the greatest.
    #[inline]
    pub fn measure(&mut self, normal: DVec3, offset: f64) -> f64 {
        let mut top = [f64::NEG_INFINITY; LANES];
        for ([x, y, z], heights) in self.blocks.iter().zip(&mut self.heights) {
            for lane in 0..LANES {
                let height = (normal.x * x[lane] + normal.y * y[lane]) + (normal.z * z[lane] - offset);
                heights[lane] = height;
                top[lane] = if height > top[lane] { height } else { top[lane] };
            }
        }
        top.into_iter().fold(f64::NEG_INFINITY, |a, b| if b > a { b } else { a })
    }

    #[inline]
    pub fn height(&self, vertex: usize) -> f64 {
        self.heights.as_flattened()[vertex]
    }

    /// The heights last measured, for the caller to correct before a cut.
    #[inline]
    pub fn heights(&mut self) -> &mut [f64] {
        self.heights.as_flattened_mut()
    }

    /// Removes the vertices of positive height, and closes the hole with a face on a new plane, whose
    /// number is the next. Some heights must be positive and some negative.
    pub fn cut(&mut self) -> Result<(), Unsure> {
        let plane = self.newest_on.len() as u32;
        self.newest_on.push(0);
        let mut outside = std::mem::take(&mut self.outside);
        outside.resize(self.slots(), 0);
        let mut count = 0;
        for (vertex, &height) in self.heights.as_flattened().iter().enumerate() {
            outside[count] = vertex as u32;
            count += usize::from(height > 0.0);
        }

        self.born.clear();
        for &lost in &outside[..count] {
            for dart in [0, 1, 2].map(|edge| Dart::new(lost as usize, edge)) {
                if self.heights.as_flattened()[self.opposite(dart).vertex()] <= 0.0 {
                    self.split(dart, plane);
                }
            }
        }
        for &lost in &outside[..count] {
            self.place(lost as usize, DVec3::NAN);
        }
        self.free.extend_from_slice(&outside[..count]);
        self.outside = outside;
        self.close(plane)
    }

    /// Puts a new vertex on the edge that leads from a lost vertex to a kept one.
    #[inline]
    fn split(&mut self, lost: Dart, plane: u32) {
        if self.free.is_empty() {
            self.grow();
        }
        let (kept, new) = (self.opposite(lost), self.free.pop().unwrap_or_default() as usize);
        let [below, above] = [kept, lost].map(|dart| self.heights.as_flattened()[dart.vertex()]);
        let (from, to) = (self.position(kept.vertex()), self.position(lost.vertex()));
        self.place(new, from + (to - from) * (below / (below - above)));
        let planes = [self.plane(lost) as u32, self.plane(kept) as u32, plane, 0];
        self.vertices[new] = Vertex { planes, far_ends: [kept; 4] };
        self.vertices[kept.vertex()].far_ends[kept.edge()] = Dart::new(new, 0);
        self.newest_on[planes[0] as usize] = new as u32;
        self.born.push(new as u32);
    }

    /// Joins the new vertices, which must make one ring.
    #[inline]
    fn close(&mut self, plane: u32) -> Result<(), Unsure> {
        let first = *self.born.first().ok_or(Unsure)? as usize;
        let mut vertex = first;
        for step in 1..=self.born.len() {
            let shared = self.vertices[vertex].planes[1];
            let next = self.newest_on[shared as usize] as usize;
            let planes = self.vertices[next].planes;
            if planes[0] != shared || planes[2] != plane || (next == first) != (step == self.born.len()) {
                return Err(Unsure);
            }
            self.vertices[vertex].far_ends[1] = Dart::new(next, 2);
            self.vertices[next].far_ends[2] = Dart::new(vertex, 1);
            vertex = next;
        }
        Ok(())
    }
}
