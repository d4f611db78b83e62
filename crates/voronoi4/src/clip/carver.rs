//! Finds the sites that cut a cell, and proves that no other does.
//!
//! The cell is convex, so a site cuts it only if it is nearer than the cell's own site to one of the
//! vertices. The sites in one ball are tried first. Then each vertex whose own ball pokes out of that
//! one is searched from. The first ball's radius is a guess, and bears only on speed.

use fearless_simd::{Level, dispatch};
use four_math::Slice;
use four_math::glam::{DMat4, DVec3, DVec4};

use super::exact::Exact;
use super::polyhedron::Unsure;
use super::sides::{Beyond, Plane, Shape};
use crate::mesh::Mesh;
use crate::tree::Tree;
use crate::{Error, Region};

/// How many sites the first ball should hold.
const CANDIDATES: usize = 68;

/// What is being sliced.
pub(crate) struct Scene<'a> {
    pub tree: &'a Tree,
    pub slice: Slice,
    pub region: &'a Region,
    /// From the tree's axes to the slice's, where they differ.
    turn: Option<DMat4>,
    /// The widest vector instructions that this processor has. Lanes never mix, so the bits are the same.
    simd: Level,
}

impl<'a> Scene<'a> {
    pub fn new(tree: &'a Tree, slice: Slice, region: &'a Region) -> Self {
        let turn = (*slice.axes() != DMat4::IDENTITY).then(|| slice.axes().transpose());
        Self { tree, slice, region, turn, simd: Level::new() }
    }

    #[inline]
    pub fn position(&self, site: u32) -> DVec4 {
        self.tree.sites[site as usize].position
    }

    #[inline]
    fn along_slice(&self, vector: DVec4) -> DVec4 {
        self.turn.as_ref().map_or(vector, |turn| *turn * vector)
    }

    /// A site in slice coordinates.
    #[inline]
    pub fn local(&self, site: u32) -> DVec4 {
        self.along_slice(self.position(site) - self.slice.origin())
    }
}

/// A vertex as one cell sees it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Corner {
    /// The [`Beyond::key`]s of its three faces, left-handedly.
    pub keys: [u32; 3],
    /// Its place among the mesh's vertices, where it is in slice coordinates.
    pub vertex: u32,
}

/// What came of cutting a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Empty,
    /// Every side was certain, so it shares faces with just the sites that it lists.
    Certain,
    /// Some wall came within rounding of a vertex.
    Delicate,
}

/// A cell to cut.
pub(crate) struct Order<'a> {
    pub site: u32,
    /// A point of the cell, if it has any.
    pub entry: DVec3,
    /// Sites known to be neighbours.
    pub neighbours: &'a [u32],
    /// Its vertices that finished cells have found, if they were certain.
    pub corners: &'a [Corner],
    /// The first ball's radius for a cell nearby.
    pub guess: f64,
    /// Skip floating point.
    pub exactly: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Carver {
    pub(super) shape: Shape,
    /// The origin of the cell's coordinates, in the slice's.
    pub(super) centre: DVec3,
    pub(super) wrapping: super::wrap::Wrapping,
    /// The vertices of a certain cell that no earlier certain cell has.
    pub new_corners: Vec<Corner>,
    pub(super) tracing: super::trace::Scratch,
    /// The site in the tree's coordinates and in the cell's.
    pub(super) position: DVec4,
    pub(super) local: DVec4,
    /// Per site, the attempt in which it last had its turn.
    tried: Vec<u32>,
    attempt: u32,
    pub(super) candidates: Vec<u32>,
    ties: Vec<u32>,
    sorting: Vec<u64>,
    /// Per vertex, whether it is proved that no site cuts it off.
    proved: Vec<bool>,
    /// The first ball.
    pub(super) ball: (DVec3, f64),
}

impl Carver {
    /// Cuts the cell into `mesh`, and gives the guess to pass on. `apart` may name sites that are known to share
    /// no face with it.
    pub fn carve(
        &mut self,
        scene: &Scene,
        order: &Order,
        apart: impl Fn(u32) -> bool,
        mesh: &mut Mesh,
    ) -> Result<(Outcome, f64), Error> {
        self.tried.resize(self.tried.len().max(scene.tree.sites.len()), 0);
        let (region, local) = (scene.region, scene.local(order.site));
        (self.centre, self.position) = (order.entry, scene.position(order.site));
        self.local = local - order.entry.extend(0.0);
        let guess = self.gather(scene, local, order.guess, &apart);

        // The box must be wide enough to show in the slice's coordinates, also where the lengths underflow.
        let mut half =
            (2.0 * self.ball.1.max(self.local.length())).max(1e-9 * order.entry.length()).max(1e-100);
        // In a region that is tiny beside the distances to its sites, rounding would show.
        let tiny =
            (region.max - region.min).min_element() < 1e-5 * (self.local.length() + order.entry.length());
        let (mut exactly, mut growth) = (order.exactly || tiny, 4.0);
        // Shared vertices are in slice coordinates, which must be fine enough for the cell.
        let shareable = order.entry.length_squared() < 1e6 * self.ball.1 * self.ball.1;
        if !exactly && shareable && !order.corners.is_empty() {
            let vertices = mesh.vertices.len();
            if dispatch!(scene.simd, _ => self.wrap(scene, order, &apart, mesh)).is_ok() {
                return Ok((Outcome::Certain, guess));
            }
            mesh.vertices.truncate(vertices);
        }
        scene.tree.sort(
            scene.slice.to_world(self.centre + self.ball.0),
            &mut self.candidates,
            &mut self.sorting,
        );
        loop {
            self.start(scene, half, exactly);
            match self.cut_all(scene, order) {
                Ok(()) if self.shape.is_empty => return Ok((Outcome::Empty, guess)),
                Ok(()) if !self.is_open() => break,
                // Ever faster, since a cell on the sites' hull has no end.
                Ok(()) => (half, growth) = (half * growth, growth * growth),
                Err(Unsure) if exactly => return Err(Error::Inconsistent),
                Err(Unsure) => exactly = true,
            }
        }
        self.trace(scene, order.site, mesh);
        if self.shape.delicate {
            return Ok((Outcome::Delicate, guess));
        }
        self.share_vertices(&apart, mesh);
        Ok((Outcome::Certain, guess))
    }

    /// Lists the first ball's sites.
    fn gather(&mut self, scene: &Scene, local: DVec4, guess: f64, apart: &impl Fn(u32) -> bool) -> f64 {
        let region = scene.region;
        let middle = local.truncate().clamp(region.min, region.max);
        let span = (middle - region.min).max(region.max - middle).length();
        let enough = 1.001 * (local.distance(middle.extend(0.0)) + 2.0 * span.min(scene.tree.extent()));
        let (centre, mut radius) = (scene.slice.to_world(middle), guess.min(enough));
        let mut may_grow = true;
        let count = loop {
            match dispatch!(scene.simd, _ => scene.tree.within(centre, radius, 3 * CANDIDATES, |site| !apart(site), &mut self.candidates))
            {
                None if radius < f64::MIN_POSITIVE => {
                    self.candidates.clear();
                    break 0;
                }
                None => (radius, may_grow) = (radius * 0.5, false),
                Some(count) if may_grow && count < CANDIDATES / 4 && radius < enough => {
                    radius = if radius > 0.0 { enough.min(radius * 1.4) } else { enough };
                }
                Some(count) => break count,
            }
        };
        self.ball = (middle - self.centre, if count == 0 { 0.0 } else { radius });
        // The count goes as the fourth power of the radius; half of that correction keeps it steady.
        radius * (CANDIDATES as f64 / count.max(1) as f64).sqrt().sqrt().sqrt()
    }

    /// Starts from the part of the region's box that is within `half` of the centre.
    fn start(&mut self, scene: &Scene, half: f64, exactly: bool) {
        self.attempt = self.attempt.checked_add(1).unwrap_or_else(|| {
            self.tried.fill(0);
            1
        });
        let (region, centre, shape) = (scene.region, self.centre, &mut self.shape);
        let corners = [(centre - half).max(region.min), (centre + half).min(region.max)];
        let [min, max] = corners.map(|corner| corner - centre);
        shape.polyhedron.reset(min, max);
        shape.scale(
            (max - min).max_element() / 2.0,
            self.local.abs().max_element(),
            centre.abs().max_element(),
            self.position.abs().max_element(),
        );
        (shape.delicate, shape.is_empty) = (exactly, false);
        shape.exact = exactly.then(|| Exact::new(&scene.slice, centre, self.position));
        shape.planes.clear();
        for (axis, unit) in DVec3::AXES.into_iter().enumerate() {
            for (normal, corner, bound) in [(-unit, corners[0], region.min), (unit, corners[1], region.max)] {
                let beyond = if corner[axis] == bound[axis] {
                    Beyond::Wall(shape.planes.len() as u32)
                } else {
                    Beyond::Unknown
                };
                shape.planes.push(Plane {
                    normal: normal.extend(0.0),
                    offset: normal.dot(corner - centre),
                    beyond,
                });
                if let Some(exact) = &mut shape.exact {
                    exact.planes.push(exact.wall(normal, normal.dot(corner)));
                }
            }
        }
        shape.place_exactly();
    }

    fn cut_all(&mut self, scene: &Scene, order: &Order) -> Result<(), Unsure> {
        self.tried[order.site as usize] = self.attempt;
        for &site in order.neighbours {
            self.cut_by(scene, site)?;
        }
        for index in 0..self.candidates.len() {
            self.cut_by(scene, self.candidates[index])?;
        }
        for (index, &(normal, offset)) in scene.region.walls().iter().enumerate().skip(6) {
            if !self.shape.is_empty {
                self.shape.cut(self.wall(scene, index), |exact| exact.wall(normal, offset))?;
            }
        }
        self.prove(scene)
    }

    /// Cuts with a site's bisector, once an attempt, and says whether that made new vertices.
    #[inline]
    fn cut_by(&mut self, scene: &Scene, site: u32) -> Result<bool, Unsure> {
        if self.shape.is_empty
            || std::mem::replace(&mut self.tried[site as usize], self.attempt) == self.attempt
        {
            return Ok(false);
        }
        self.shape.cut(self.bisector(scene, site)?, |exact| exact.bisector(scene.position(site)))
    }

    #[inline(always)]
    pub(super) fn bisector(&self, scene: &Scene, site: u32) -> Result<Plane, Unsure> {
        let step = scene.position(site) - self.position;
        let mut direction = step;
        if step.length_squared() < self.shape.crowded * self.shape.crowded {
            self.shape.exact.as_ref().ok_or(Unsure)?;
            direction = step / step.abs().max_element();
        }
        let normal = scene.along_slice(direction);
        Ok(Plane {
            normal,
            offset: normal.dot(self.local) + direction.dot(step) / 2.0,
            beyond: Beyond::Site(site),
        })
    }

    #[inline(always)]
    pub(super) fn wall(&self, scene: &Scene, index: usize) -> Plane {
        let (normal, offset) = scene.region.walls()[index];
        Plane {
            normal: normal.extend(0.0),
            offset: offset - normal.dot(self.centre),
            beyond: Beyond::Wall(index as u32),
        }
    }

    /// How far rounding may move a point of the cell on its way to the tree's coordinates.
    #[inline(always)]
    pub(super) fn rounding(&self, scene: &Scene) -> f64 {
        32.0 * f64::EPSILON * (self.position.abs() + scene.slice.origin().abs()).element_sum()
    }

    #[inline(always)]
    pub(super) fn in_first_ball(&self, point: DVec3, radius: f64) -> bool {
        let room = self.ball.1 - radius;
        room > 0.0 && point.distance_squared(self.ball.0) < room * room
    }

    /// Searches from every vertex that the first ball does not vouch for, until none is cut off.
    fn prove(&mut self, scene: &Scene) -> Result<(), Unsure> {
        self.proved.clear();
        self.proved.resize(self.shape.polyhedron.slots(), false);
        let rounding = self.rounding(scene);
        let mut vertex = 0;
        while vertex < self.proved.len() && !self.shape.is_empty {
            let polyhedron = &self.shape.polyhedron;
            if self.proved[vertex] || !polyhedron.is_live(vertex) {
                vertex += 1;
                continue;
            }
            let point = polyhedron.position(vertex);
            let radius = self.local.distance(point.extend(0.0)) + 4.0 * self.shape.doubt_at(point) + rounding;
            let rival = if self.in_first_ball(point, radius) {
                None
            } else {
                let untried = |site: u32| self.tried[site as usize] != self.attempt;
                scene.tree.nearest(scene.slice.to_world(self.centre + point), radius, untried)
            };
            let Some(rival) = rival else {
                self.proved[vertex] = true;
                continue;
            };
            if self.cut_by(scene, rival.site)? {
                vertex = vertex.min(self.doubt_newest());
            } else {
                // The nearest only ties here. Thousands may, so take them all from one search.
                let mut ties = std::mem::take(&mut self.ties);
                let place = scene.slice.to_world(self.centre + point);
                scene.tree.within(place, radius, usize::MAX, |_| true, &mut ties);
                scene.tree.sort(place, &mut ties, &mut self.sorting);
                self.proved[vertex] = true;
                for &tie in &ties {
                    if self.cut_by(scene, tie)? {
                        vertex = vertex.min(self.doubt_newest());
                    }
                }
                self.ties = ties;
            }
        }
        Ok(())
    }

    /// Marks the last cut's vertices as unproved, and gives the lowest.
    fn doubt_newest(&mut self) -> usize {
        self.proved.resize(self.shape.polyhedron.slots(), false);
        self.shape.polyhedron.born.iter().fold(usize::MAX, |lowest, &born| {
            self.proved[born as usize] = false;
            lowest.min(born as usize)
        })
    }

    /// Whether the cell reaches the side of a box that was only a guess.
    fn is_open(&self) -> bool {
        let Shape { polyhedron, planes, .. } = &self.shape;
        let on_unknown = |plane: usize| plane < 6 && planes[plane].beyond == Beyond::Unknown;
        (0..polyhedron.slots())
            .any(|v| polyhedron.is_live(v) && polyhedron.planes(v).into_iter().any(on_unknown))
    }

    /// Lists a clipped cell's new corners. They are placed as wrapping would, where that is well-conditioned.
    fn share_vertices(&mut self, apart: &impl Fn(u32) -> bool, mesh: &mut Mesh) {
        let Shape { polyhedron, planes, .. } = &self.shape;
        self.new_corners.clear();
        for vertex in (0..polyhedron.slots()).filter(|&vertex| polyhedron.is_live(vertex)) {
            let planes = polyhedron.planes(vertex).map(|plane| &planes[plane]);
            if planes.iter().all(|plane| !matches!(plane.beyond, Beyond::Site(site) if apart(site))) {
                self.new_corners.push(Corner {
                    keys: planes.map(|plane| plane.beyond.key()),
                    vertex: mesh.vertices.len() as u32,
                });
                mesh.vertices
                    .push(self.centre + super::wrap::meeting(planes).unwrap_or(polyhedron.position(vertex)));
            }
        }
    }
}
