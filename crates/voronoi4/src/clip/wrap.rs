//! The quick way to a cell in general position: gift wrapping.
//!
//! Four cells share each vertex, so finished cells have already found three quarters of this one's. Each
//! edge that still lacks its far end is followed to the first plane that it meets. Anything close to a
//! tie gives up, and leaves the cell to the clipper.

use four_math::glam::DVec3;

use super::carver::{Carver, Corner, Order, Scene};
use super::polyhedron::Unsure;
use super::sides::{Beyond, Plane};
use crate::mesh::{CellRecord, EdgeRecord, FaceRecord, Mesh};
use crate::region::WALLS;

const MOST_FACES: usize = 64;
const MOST_RIVALS: usize = 256;
const LANES: usize = 4;
/// Three planes that span less than this share of the volume that they could are too near to meeting in a line.
const FLAT: f64 = 1e-4;
const NONE: u16 = u16::MAX;

/// What a site or a wall is to the cell being wrapped.
#[derive(Clone, Copy, Debug, Default)]
struct Mark {
    turn: u32,
    face: u16,
    rival: u16,
}

#[derive(Clone, Copy, Debug, Default)]
struct Dart {
    /// In the mesh.
    vertex: u32,
    third: u8,
}

#[derive(Debug)]
pub(super) struct Wrapping {
    /// Per [`Beyond::key`].
    marks: Vec<Mark>,
    turn: u32,
    /// The planes that a new vertex may lie on: x, y, z and offset.
    rivals: Box<[[[f64; LANES]; 4]; MOST_RIVALS / LANES]>,
    keys: Vec<u32>,
    /// No rival's normal is longer than this.
    longest: f64,
    /// Bit `b` of `leaving[a]` is set when a vertex has the edge from face `a` to face `b`, and then
    /// `darts[a][b]` is that vertex with its third face. `arriving` is the transpose.
    leaving: [u64; MOST_FACES],
    arriving: [u64; MOST_FACES],
    darts: Box<[[Dart; MOST_FACES]; MOST_FACES]>,
    /// Each vertex's faces.
    vertices: Vec<[u8; 3]>,
    edges: Vec<EdgeRecord>,
}

impl Default for Wrapping {
    fn default() -> Self {
        Self {
            marks: Vec::new(),
            turn: 0,
            rivals: Box::new([Default::default(); MOST_RIVALS / LANES]),
            keys: Vec::new(),
            longest: 0.0,
            leaving: [0; MOST_FACES],
            arriving: [0; MOST_FACES],
            darts: Box::new([[Dart::default(); MOST_FACES]; MOST_FACES]),
            vertices: Vec::new(),
            edges: Vec::new(),
        }
    }
}

impl Wrapping {
    #[inline(always)]
    fn mark(&mut self, key: u32) -> &mut Mark {
        let mark = &mut self.marks[key as usize];
        *mark =
            if mark.turn == self.turn { *mark } else { Mark { turn: self.turn, face: NONE, rival: NONE } };
        mark
    }

    /// Lists a plane as a rival, unless it is one already.
    #[inline(always)]
    fn enlist(&mut self, plane: Plane) -> Result<(), Unsure> {
        let (index, key) = (self.keys.len(), plane.beyond.key());
        if self.mark(key).rival != NONE {
            return Ok(());
        }
        self.marks[key as usize].rival = index as u16;
        let block = self.rivals.get_mut(index / LANES).ok_or(Unsure)?;
        if index % LANES == 0 {
            *block = [[0.0; LANES], [0.0; LANES], [0.0; LANES], [f64::INFINITY; LANES]];
        }
        let (values, length) = (plane.normal.with_w(plane.offset), plane.normal.abs().element_sum());
        self.longest = if length > self.longest { length } else { self.longest };
        block.iter_mut().zip(values.to_array()).for_each(|(row, value)| row[index % LANES] = value);
        self.keys.push(key);
        Ok(())
    }

    #[inline(always)]
    fn add_vertex(&mut self, faces: [usize; 3], vertex: u32) -> Result<(), Unsure> {
        let (a, b, c, mut repeated) =
            (faces[0] % MOST_FACES, faces[1] % MOST_FACES, faces[2] % MOST_FACES, 0);
        for (a, b, c) in [(a, b, c), (b, c, a), (c, a, b)] {
            repeated |= self.leaving[a] & 1 << b;
            self.leaving[a] |= 1 << b;
            self.arriving[b] |= 1 << a;
            self.darts[a][b] = Dart { vertex, third: c as u8 };
        }
        self.vertices.push([a as u8, b as u8, c as u8]);
        if repeated == 0 { Ok(()) } else { Err(Unsure) }
    }

    /// Moves a rival out of reach or back, and gives the offset that it had.
    #[inline(always)]
    fn set_offset(&mut self, rival: u16, offset: f64) -> f64 {
        let slot = self
            .rivals
            .get_mut(usize::from(rival) / LANES)
            .map(|block| &mut block[3][usize::from(rival) % LANES]);
        slot.map_or(0.0, |slot| std::mem::replace(slot, offset))
    }

    /// The first rival that a ray meets.
    #[inline(always)]
    fn first_met(&self, from: DVec3, along: DVec3) -> Option<usize> {
        let (mut best, mut places) = ([0.0; LANES], [0.0; LANES]);
        for ([x, y, z, offset], place) in self.rivals[..self.keys.len().div_ceil(LANES)].iter().zip(0..) {
            for lane in 0..LANES {
                let dot = |v: DVec3| x[lane] * v.x + y[lane] * v.y + z[lane] * v.z;
                let nearness = dot(along) / (offset[lane] - dot(from));
                places[lane] = if nearness > best[lane] { f64::from(place) } else { places[lane] };
                best[lane] = if nearness > best[lane] { nearness } else { best[lane] };
            }
        }
        let (low, high) = (usize::from(best[1] > best[0]), 2 + usize::from(best[3] > best[2]));
        let lane = std::hint::select_unpredictable(best[high] > best[low], high, low);
        (best[lane] > 0.0).then_some(places[lane] as i32 as usize * LANES + lane)
    }

    /// The least, over the rivals, of how far a point is inside one times its normal's length.
    #[inline(always)]
    fn room(&self, point: DVec3) -> f64 {
        let mut least = [f64::INFINITY; LANES];
        for [x, y, z, offset] in &self.rivals[..self.keys.len().div_ceil(LANES)] {
            for lane in 0..LANES {
                let room = offset[lane] - (x[lane] * point.x + y[lane] * point.y + z[lane] * point.z);
                least[lane] = if room < least[lane] { room } else { least[lane] };
            }
        }
        least.into_iter().fold(f64::INFINITY, |a, b| if b < a { b } else { a })
    }
}

/// Where three planes meet.
#[inline(always)]
pub(super) fn meeting([a, b, c]: [&Plane; 3]) -> Result<DVec3, Unsure> {
    let [p, q, r] = [a.normal.truncate(), b.normal.truncate(), c.normal.truncate()];
    let (across, sizes) =
        (q.cross(r), a.normal.length_squared() * b.normal.length_squared() * c.normal.length_squared());
    let volume = p.dot(across);
    let point = (across * a.offset + p.cross(q * c.offset - r * b.offset)) * volume.recip();
    // The polyhedron lists a vertex's planes left-handedly.
    if volume < 0.0 && volume * volume > FLAT * FLAT * sizes { Ok(point) } else { Err(Unsure) }
}

impl Carver {
    /// Builds the cell from `order.corners`, which must be all the vertices that it shares with the sites
    /// that are `apart`. The first ball must have been gathered.
    #[inline(always)]
    pub(super) fn wrap(
        &mut self,
        scene: &Scene,
        order: &Order,
        apart: &impl Fn(u32) -> bool,
        mesh: &mut Mesh,
    ) -> Result<(), Unsure> {
        let (wrapping, shape) = (&mut self.wrapping, &mut self.shape);
        wrapping.marks.resize(wrapping.marks.len().max(scene.tree.sites.len() + WALLS), Mark::default());
        wrapping.turn = wrapping.turn.checked_add(1).unwrap_or_else(|| {
            wrapping.marks.fill(Mark::default());
            1
        });
        wrapping.keys.clear();
        wrapping.longest = 0.0;
        wrapping.vertices.clear();
        self.new_corners.clear();
        shape.planes.clear();
        shape.exact = None;
        shape.scale(
            self.ball.1,
            self.local.abs().max_element(),
            self.centre.abs().max_element(),
            self.position.abs().max_element(),
        );

        for &Corner { keys: [a, b, c], vertex } in order.corners {
            let faces = [self.face(scene, a)?, self.face(scene, b)?, self.face(scene, c)?];
            self.wrapping.add_vertex(faces, vertex)?;
        }
        // The cell's own site is no rival.
        self.wrapping.mark(Beyond::Site(order.site).key()).rival = NONE - 1;
        for index in 0..self.candidates.len() {
            self.enlist(scene, self.candidates[index])?;
        }
        self.enlist_walls(scene, self.ball.0, self.ball.1)?;

        let mut doubtful = u64::MAX >> (MOST_FACES - self.shape.planes.len());
        while doubtful != 0 {
            let a = doubtful.trailing_zeros() as usize;
            let open = self.wrapping.leaving[a] & !self.wrapping.arriving[a];
            if open == 0 {
                doubtful &= doubtful - 1;
                continue;
            }
            let b = open.trailing_zeros() as usize;
            let Dart { vertex, third } = self.wrapping.darts[a][b];
            let (key, point) = self.follow(
                scene,
                [a, b, third.into()],
                mesh.vertices[vertex as usize] - self.centre,
                apart,
            )?;
            let (face, vertex) =
                (self.face(scene, key)?, u32::try_from(mesh.vertices.len()).map_err(|_| Unsure)?);
            self.wrapping.add_vertex([b, a, face], vertex)?;
            self.new_corners.push(Corner {
                keys: [self.shape.planes[b].beyond.key(), self.shape.planes[a].beyond.key(), key],
                vertex,
            });
            mesh.vertices.push(self.centre + point);
            doubtful |= 1 << face;
        }
        self.write(scene, order.site, mesh);
        Ok(())
    }

    #[inline(always)]
    fn write(&mut self, scene: &Scene, site: u32, mesh: &mut Mesh) {
        /// Corners are written in runs of this many and the excess overwritten, which spares a branch on each.
        const RUN: usize = 7;
        let Wrapping { leaving, darts, vertices, edges, .. } = &mut self.wrapping;
        let (first_corner, first_face, cell) =
            (mesh.corners.len(), mesh.faces.len(), mesh.cells.len() as u32);
        mesh.corners.resize(first_corner + 3 * vertices.len() + RUN, 0);
        let (corners, mut start, mut yielding) = (&mut mesh.corners[first_corner..], 0, 0u64);
        for (face, (plane, sides)) in self.shape.planes.iter().zip(&*leaving).enumerate() {
            let (end, mut beside) = (start + sides.count_ones() as usize, sides.trailing_zeros() as usize);
            for at in (start..end).step_by(RUN) {
                for corner in &mut corners[at..at + RUN] {
                    let dart = darts[beside % MOST_FACES][face % MOST_FACES];
                    (*corner, beside) = (dart.vertex, dart.third.into());
                }
            }
            mesh.faces.push(FaceRecord { beyond: plane.beyond.key(), start: start as u32, end: end as u32 });
            (start, yielding) = (end, yielding | u64::from(plane.yields_edges()) << face);
        }
        mesh.corners.truncate(first_corner + start);

        edges.resize(edges.len().max(start + 1), EdgeRecord::default());
        let mut owned = 0;
        for &[a, b, c] in vertices.iter() {
            for (a, b) in [(a, b), (b, c), (c, a)] {
                let (a, b) = (usize::from(a) % MOST_FACES, usize::from(b) % MOST_FACES);
                edges[owned] = EdgeRecord { cell, ends: [darts[a][b].vertex, darts[b][a].vertex] };
                owned += (yielding >> a & yielding >> b) as usize & usize::from(a < b);
            }
        }
        let (faces, resolution) = (first_face..mesh.faces.len(), self.shape.sure);
        let record =
            CellRecord { site, centre: DVec3::ZERO, first_vertex: 0, first_corner, faces, resolution };
        mesh.add_cell(record, &edges[..owned], scene.region);
    }

    #[inline(always)]
    fn plane(&self, scene: &Scene, key: u32) -> Result<Plane, Unsure> {
        match Beyond::from_key(key) {
            Beyond::Site(site) => self.bisector(scene, site),
            _ => Ok(self.wall(scene, key as usize)),
        }
    }

    #[inline(always)]
    fn enlist(&mut self, scene: &Scene, site: u32) -> Result<(), Unsure> {
        let key = Beyond::Site(site).key();
        if self.wrapping.mark(key).rival == NONE {
            self.wrapping.enlist(self.bisector(scene, site)?)
        } else {
            Ok(())
        }
    }

    /// Lists the region's walls that come within `radius` of a point.
    #[inline(always)]
    fn enlist_walls(&mut self, scene: &Scene, point: DVec3, radius: f64) -> Result<(), Unsure> {
        for (index, (normal, offset)) in scene.region.walls().iter().enumerate() {
            if normal.dot(self.centre + point) + radius > *offset {
                self.wrapping.enlist(self.wall(scene, index))?;
            }
        }
        Ok(())
    }

    /// The number of the face toward a site or wall.
    #[inline(always)]
    fn face(&mut self, scene: &Scene, key: u32) -> Result<usize, Unsure> {
        if self.wrapping.mark(key).face == NONE {
            let face = self.shape.planes.len();
            *self.wrapping.leaving.get_mut(face).ok_or(Unsure)? = 0;
            self.wrapping.arriving[face] = 0;
            self.wrapping.marks[key as usize].face = face as u16;
            let plane = self.plane(scene, key)?;
            if plane.is_glancing() {
                return Err(Unsure);
            }
            self.shape.planes.push(plane);
        }
        Ok(usize::from(self.wrapping.marks[key as usize].face) % MOST_FACES)
    }

    /// Follows the edge between the first two of a vertex's faces, and gives the plane and the point where it ends.
    #[inline(always)]
    fn follow(
        &mut self,
        scene: &Scene,
        faces: [usize; 3],
        from: DVec3,
        apart: &impl Fn(u32) -> bool,
    ) -> Result<(u32, DVec3), Unsure> {
        let (first, second) = (self.shape.planes[faces[0]], self.shape.planes[faces[1]]);
        let along = first.normal.truncate().cross(second.normal.truncate());
        loop {
            // The planes of the known end pass through it, so they sit this out.
            let mut own = [(0, 0.0); 3];
            for (own, face) in own.iter_mut().zip(faces) {
                let rival = self.wrapping.marks[self.shape.planes[face].beyond.key() as usize].rival;
                *own = (rival, self.wrapping.set_offset(rival, f64::INFINITY));
            }
            let (met, listed) = (self.wrapping.first_met(from, along), self.wrapping.keys.len());
            let end = match met {
                Some(rival) => {
                    let key = self.wrapping.keys[rival];
                    let point = meeting([&second, &first, &self.plane(scene, key)?])?;
                    let offset = self.wrapping.set_offset(rival as u16, f64::INFINITY);
                    let room = self.wrapping.room(point);
                    self.wrapping.set_offset(rival as u16, offset);
                    Some((key, point, room))
                }
                None => None,
            };
            own.into_iter().for_each(|(rival, offset)| _ = self.wrapping.set_offset(rival, offset));

            let Some((key, point, room)) = end else {
                self.enlist_walls(scene, from, f64::INFINITY)?;
                if self.wrapping.keys.len() == listed {
                    return Err(Unsure);
                }
                continue;
            };
            let doubt = self.shape.sure / FLAT * (1.0 + point.abs().max_element() / self.ball.1);
            let radius = self.local.distance(point.extend(0.0)) + 4.0 * doubt + self.rounding(scene);
            if !self.in_first_ball(point, radius) {
                self.enlist_walls(scene, point, doubt)?;
                let (marks, turn) = (&self.wrapping.marks, self.wrapping.turn);
                let unlisted = |site: u32| {
                    let mark = marks[Beyond::Site(site).key() as usize];
                    (mark.turn != turn || mark.rival == NONE) && !apart(site)
                };
                if let Some(found) =
                    scene.tree.nearest(scene.slice.to_world(self.centre + point), radius, unlisted)
                {
                    self.enlist(scene, found.site)?;
                }
            }
            if self.wrapping.keys.len() == listed {
                // An edge of next to no length is a tie too.
                let clear =
                    room > doubt * self.wrapping.longest && point.distance_squared(from) > doubt * doubt;
                return if clear { Ok((key, point)) } else { Err(Unsure) };
            }
        }
    }
}
