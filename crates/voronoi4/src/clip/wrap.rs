//! The quick way to a cell in general position: gift wrapping.
//!
//! Four cells share each vertex, so finished cells have already found three quarters of this one's. Each
//! edge that still lacks its far end is followed to the first plane that it meets. Anything close to a
//! tie gives up, and leaves the cell to the clipper.

use four_math::glam::DVec3;

use super::carver::{Carver, Order, Scene};
use super::polyhedron::{Dart, Unsure};
use super::sides::{Beyond, Plane};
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

#[derive(Debug)]
pub(super) struct Wrapping {
    /// Per [`Beyond::key`].
    marks: Vec<Mark>,
    turn: u32,
    /// The planes that a new vertex may lie on, scaled to unit normals in 4D: x, y, z and offset.
    rivals: Box<[[[f64; LANES]; 4]; MOST_RIVALS / LANES]>,
    keys: Vec<u32>,
    /// Bit `b` of `leaving[a]` is set when a vertex has the edge from face `a` to face `b`, and then
    /// `darts[a][b]` is that. `arriving` is the transpose.
    leaving: [u64; MOST_FACES],
    arriving: [u64; MOST_FACES],
    darts: Box<[[Dart; MOST_FACES]; MOST_FACES]>,
}

impl Default for Wrapping {
    fn default() -> Self {
        Self {
            marks: Vec::new(),
            turn: 0,
            rivals: Box::new([Default::default(); MOST_RIVALS / LANES]),
            keys: Vec::new(),
            leaving: [0; MOST_FACES],
            arriving: [0; MOST_FACES],
            darts: Box::new([[Dart::default(); MOST_FACES]; MOST_FACES]),
        }
    }
}

impl Wrapping {
    #[inline]
    fn mark(&mut self, key: u32) -> &mut Mark {
        let mark = &mut self.marks[key as usize];
        *mark =
            if mark.turn == self.turn { *mark } else { Mark { turn: self.turn, face: NONE, rival: NONE } };
        mark
    }

    /// Lists a plane as a rival, unless it is one already.
    #[inline]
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
        let values = plane.normal.with_w(plane.offset) * plane.normal.length_recip();
        block.iter_mut().zip(values.to_array()).for_each(|(row, value)| row[index % LANES] = value);
        self.keys.push(key);
        Ok(())
    }

    /// Moves a rival out of reach or back, and gives the offset that it had.
    #[inline]
    fn set_offset(&mut self, rival: u16, offset: f64) -> f64 {
        let slot = self
            .rivals
            .get_mut(usize::from(rival) / LANES)
            .map(|block| &mut block[3][usize::from(rival) % LANES]);
        slot.map_or(0.0, |slot| std::mem::replace(slot, offset))
    }

    /// The first rival that a ray meets.
    #[inline]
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

    /// How far a point is inside the nearest rival.
    #[inline]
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
#[inline]
fn meeting([a, b, c]: [&Plane; 3]) -> Result<DVec3, Unsure> {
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
    pub(super) fn wrap(
        &mut self,
        scene: &Scene,
        order: &Order,
        apart: &impl Fn(u32) -> bool,
    ) -> Result<(), Unsure> {
        let (wrapping, shape) = (&mut self.wrapping, &mut self.shape);
        wrapping.marks.resize(wrapping.marks.len().max(scene.tree.sites.len() + WALLS), Mark::default());
        wrapping.turn = wrapping.turn.checked_add(1).unwrap_or_else(|| {
            wrapping.marks.fill(Mark::default());
            1
        });
        wrapping.keys.clear();
        shape.polyhedron.clear();
        shape.planes.clear();
        (shape.delicate, shape.is_empty, shape.exact) = (false, false, None);
        shape.scale(
            self.ball.1,
            self.local.abs().max_element(),
            self.centre.abs().max_element(),
            self.position.abs().max_element(),
        );

        for &[a, b, c] in order.corners {
            let faces = [self.face(scene, a)?, self.face(scene, b)?, self.face(scene, c)?];
            self.add_vertex(faces, meeting(faces.map(|face| &self.shape.planes[face]))?)?;
        }
        self.known = order.corners.len();
        // The cell's own site is no rival.
        self.wrapping.mark(Beyond::Site(order.site).key()).rival = NONE - 1;
        for index in 0..self.candidates.len() {
            self.enlist(scene, self.candidates[index].site)?;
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
            let (key, point) = self.follow(scene, a, b, apart)?;
            let face = self.face(scene, key)?;
            self.add_vertex([b, a, face], point)?;
            doubtful |= 1 << face;
        }
        let darts = &self.wrapping.darts;
        self.shape.polyhedron.join(|a, b| darts[b % MOST_FACES][a % MOST_FACES]);
        Ok(())
    }

    #[inline]
    fn plane(&self, scene: &Scene, key: u32) -> Result<Plane, Unsure> {
        match Beyond::from_key(key) {
            Beyond::Site(site) => self.bisector(scene, site),
            _ => Ok(self.wall(scene, key as usize)),
        }
    }

    #[inline]
    fn enlist(&mut self, scene: &Scene, site: u32) -> Result<(), Unsure> {
        let key = Beyond::Site(site).key();
        if self.wrapping.mark(key).rival == NONE {
            self.wrapping.enlist(self.bisector(scene, site)?)
        } else {
            Ok(())
        }
    }

    /// Lists the region's walls that come within `radius` of a point.
    #[inline]
    fn enlist_walls(&mut self, scene: &Scene, point: DVec3, radius: f64) -> Result<(), Unsure> {
        for (index, (normal, offset)) in scene.region.walls().iter().enumerate() {
            if normal.dot(self.centre + point) + radius > *offset {
                self.wrapping.enlist(self.wall(scene, index))?;
            }
        }
        Ok(())
    }

    /// The number of the face toward a site or wall.
    #[inline]
    fn face(&mut self, scene: &Scene, key: u32) -> Result<usize, Unsure> {
        if self.wrapping.mark(key).face == NONE {
            let face = self.shape.planes.len();
            *self.wrapping.leaving.get_mut(face).ok_or(Unsure)? = 0;
            self.wrapping.arriving[face] = 0;
            self.wrapping.marks[key as usize].face = face as u16;
            self.shape.planes.push(self.plane(scene, key)?);
        }
        Ok(usize::from(self.wrapping.marks[key as usize].face) % MOST_FACES)
    }

    #[inline]
    fn add_vertex(&mut self, faces: [usize; 3], point: DVec3) -> Result<(), Unsure> {
        let (vertex, wrapping, mut repeated) =
            (self.shape.polyhedron.push(faces, point), &mut self.wrapping, 0);
        for edge in 0..3 {
            let (a, b) = (faces[edge] % MOST_FACES, faces[(edge + 1) % 3] % MOST_FACES);
            repeated |= wrapping.leaving[a] & 1 << b;
            wrapping.leaving[a] |= 1 << b;
            wrapping.arriving[b] |= 1 << a;
            wrapping.darts[a][b] = Dart::new(vertex, edge);
        }
        if repeated == 0 { Ok(()) } else { Err(Unsure) }
    }

    /// Follows the edge between two faces from its known end, and gives the plane and the point where it ends.
    #[inline]
    fn follow(
        &mut self,
        scene: &Scene,
        a: usize,
        b: usize,
        apart: &impl Fn(u32) -> bool,
    ) -> Result<(u32, DVec3), Unsure> {
        let vertex = self.wrapping.darts[a][b].vertex();
        let (from, faces) = (self.shape.polyhedron.position(vertex), self.shape.polyhedron.planes(vertex));
        let (first, second) = (self.shape.planes[a], self.shape.planes[b]);
        let along = first.normal.truncate().cross(second.normal.truncate());
        loop {
            // The planes of the known end pass through it, so they sit this out.
            let own =
                faces.map(|face| self.wrapping.marks[self.shape.planes[face].beyond.key() as usize].rival);
            let offsets = own.map(|rival| self.wrapping.set_offset(rival, f64::INFINITY));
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
            own.into_iter()
                .zip(offsets)
                .for_each(|(rival, offset)| _ = self.wrapping.set_offset(rival, offset));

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
                let clear = room > doubt && point.distance_squared(from) > doubt * doubt;
                return if clear { Ok((key, point)) } else { Err(Unsure) };
            }
        }
    }
}
