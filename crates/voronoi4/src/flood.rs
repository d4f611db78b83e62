//! Spreads from cell to cell across faces, so that no time goes to the many sites whose cells miss
//! the slice, and checks that every face is seen from both sides.

use std::collections::VecDeque;

use four_math::glam::DVec3;

use crate::Error;
use crate::clip::{Beyond, Carver, Order, Scene};
use crate::mesh::Mesh;
use crate::polygon::{area_vector, nearest_on_polygon, sides};

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Unseen,
    /// Next to a cell, but so far only outside the ball.
    Seen,
    Queued,
    Empty,
    /// Cut, with every side certain: it shares faces with just the sites that it lists.
    Certain,
    Delicate,
}

#[derive(Clone, Copy, Debug)]
struct Visit {
    stage: Stage,
    cell: u32,
    /// The newest claim on this site, and the newest vertex found for it.
    claim: u32,
    corner: u32,
}

const UNSEEN: Visit = Visit { stage: Stage::Unseen, cell: NONE, claim: NONE, corner: NONE };

/// Many short lists in one array, each named by its newest entry. Entries are used again once read, so
/// the array stays as small as the flood's front.
#[derive(Debug, Default)]
struct Lists<T> {
    /// Each with the entry before it.
    entries: Vec<(T, u32)>,
    free: Vec<u32>,
}

impl<T: Copy> Lists<T> {
    fn clear(&mut self) {
        self.entries.clear();
        self.free.clear();
    }

    #[inline]
    fn push(&mut self, list: &mut u32, value: T) {
        let entry = (value, *list);
        *list = self.free.pop().unwrap_or(self.entries.len() as u32);
        match self.entries.get_mut(*list as usize) {
            Some(slot) => *slot = entry,
            None => self.entries.push(entry),
        }
    }

    #[inline]
    fn take(&mut self, mut list: u32, into: &mut Vec<T>) {
        into.clear();
        while let Some(&(value, earlier)) = self.entries.get(list as usize) {
            into.push(value);
            self.free.push(std::mem::replace(&mut list, earlier));
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct Waiting {
    site: u32,
    entry: DVec3,
    guess: f64,
}

#[derive(Debug, Default)]
pub(crate) struct Flood {
    carver: Carver,
    /// Per site. Only the entries in `touched` differ from `UNSEEN`.
    visits: Vec<Visit>,
    touched: Vec<u32>,
    /// For each site, the finished cells that say that they share a face with it, and its vertices that they found.
    claims: Lists<u32>,
    corners: Lists<[u32; 3]>,
    queue: VecDeque<Waiting>,
    /// Those two lists for the site in hand.
    claimants: Vec<u32>,
    known: Vec<[u32; 3]>,
}

impl Flood {
    /// Fills `mesh` with the scene's cells.
    pub fn run(&mut self, scene: &Scene, mesh: &mut Mesh) -> Result<(), Error> {
        // Two cells can judge one tie differently if it lies at the very edge of their tolerances.
        self.spread(scene, mesh, false).or_else(|_| self.spread(scene, mesh, true))
    }

    /// The number of a site's cell in the mesh.
    pub fn cell_of(&self, site: u32) -> Option<u32> {
        Some(self.visits[site as usize].cell).filter(|&cell| cell != NONE)
    }

    fn spread(&mut self, scene: &Scene, mesh: &mut Mesh, exactly: bool) -> Result<(), Error> {
        mesh.clear();
        for site in self.touched.drain(..) {
            self.visits[site as usize] = UNSEEN;
        }
        self.visits.resize(self.visits.len().max(scene.tree.sites.len()), UNSEEN);
        self.claims.clear();
        self.corners.clear();
        self.queue.clear();

        // The nearest site to a point may only tie there, and have no volume; then try the next.
        let entry = scene.region.inner_point();
        let guess = scene.tree.extent() / (scene.tree.sites.len() as f64).sqrt().sqrt();
        while mesh.cells.is_empty() {
            let unseen = |site: u32| self.visits[site as usize].stage == Stage::Unseen;
            let Some(first) = scene.tree.nearest(scene.slice.to_world(entry), f64::INFINITY, unseen) else {
                return if scene.tree.sites.is_empty() { Ok(()) } else { Err(Error::Inconsistent) };
            };
            self.touched.push(first.site);
            self.visit(scene, mesh, Waiting { site: first.site, entry, guess }, exactly)?;
        }
        while let Some(waiting) = self.queue.pop_front() {
            self.visit(scene, mesh, waiting, exactly)?;
        }
        Ok(())
    }

    fn visit(
        &mut self,
        scene: &Scene,
        mesh: &mut Mesh,
        waiting: Waiting,
        exactly: bool,
    ) -> Result<(), Error> {
        let Waiting { site, entry, guess } = waiting;
        self.claims.take(self.visits[site as usize].claim, &mut self.claimants);
        self.corners.take(self.visits[site as usize].corner, &mut self.known);
        let order = Order { site, entry, neighbours: &self.claimants, corners: &self.known, guess, exactly };
        let guess =
            self.carver.carve(scene, &order, |other| self.visits[other as usize].stage == Stage::Certain)?;

        if self.carver.is_empty() {
            self.visits[site as usize].stage = Stage::Empty;
        } else {
            let stage = if self.carver.is_delicate() { Stage::Delicate } else { Stage::Certain };
            self.visits[site as usize] = Visit { stage, cell: mesh.cells.len() as u32, ..UNSEEN };
            if stage == Stage::Certain {
                self.share_corners(site);
            }
            self.carver.trace(scene, site, mesh);
            self.meet_neighbours(scene, mesh, site, guess)?;
        }
        for &claimant in &self.claimants {
            drop_sliver(mesh, self.visits[claimant as usize].cell, site)?;
        }
        Ok(())
    }

    /// Tells the other cells at each vertex that this one was the first to be certain of.
    fn share_corners(&mut self, site: u32) {
        let own = Beyond::Site(site).key();
        for [a, b, c] in self.carver.new_corners() {
            let sites = [a, b, c].map(|key| {
                if let Beyond::Site(site) = Beyond::from_key(key) { Some(site as usize) } else { None }
            });
            if sites.iter().flatten().all(|&other| self.visits[other].stage != Stage::Certain) {
                // Even permutations of the four keep the vertex's handedness.
                for (other, corner) in sites.into_iter().zip([[own, c, b], [c, own, a], [b, a, own]]) {
                    other.inspect(|&other| self.corners.push(&mut self.visits[other].corner, corner));
                }
            }
        }
    }

    /// Goes through the newest cell's faces. Leaves in `claimants` those that it does not list.
    fn meet_neighbours(
        &mut self,
        scene: &Scene,
        mesh: &mut Mesh,
        site: u32,
        guess: f64,
    ) -> Result<(), Error> {
        let number = mesh.cells.len() - 1;
        for index in mesh.cells[number].faces.clone().rev() {
            let (cell, face) = (&mesh.cells[number], &mesh.faces[index]);
            let Beyond::Site(other) = Beyond::from_key(face.beyond) else { continue };
            let visit = &mut self.visits[other as usize];
            if matches!(visit.stage, Stage::Empty | Stage::Certain | Stage::Delicate) {
                match self.claimants.iter().position(|&claimant| claimant == other) {
                    Some(place) => _ = self.claimants.swap_remove(place),
                    None => drop_sliver(mesh, number as u32, other)?,
                }
                continue;
            }
            self.claims.push(&mut visit.claim, site);
            if visit.stage == Stage::Unseen {
                visit.stage = Stage::Seen;
                self.touched.push(other);
            }
            if visit.stage == Stage::Seen {
                let corners = mesh.corners(cell, face).map(|corner| cell.centre + corner);
                let entry = corners.clone().sum::<DVec3>() / corners.len() as f64;
                let (region, foot) = (scene.region, scene.local(site).truncate());
                let normal = || area_vector(corners.clone()).normalize_or_zero();
                if region.is_near(entry) || region.is_near(nearest_on_polygon(corners.clone(), normal())) {
                    visit.stage = Stage::Queued;
                    // The middle of an endless face is far from all its detail; start from the near corner.
                    let remoteness = |point: &DVec3| point.distance_squared(foot);
                    let remote = remoteness(&entry) > 100.0 * guess * guess;
                    let corner = || corners.min_by(|a, b| remoteness(a).total_cmp(&remoteness(b)));
                    let entry = remote.then(corner).flatten().unwrap_or(entry).clamp(region.min, region.max);
                    self.queue.push_back(Waiting { site: other, entry, guess });
                }
            }
        }
        Ok(())
    }
}

/// Removes a cell's face with a site that does not see it, provided that it is no wider than rounding.
fn drop_sliver(mesh: &mut Mesh, number: u32, other: u32) -> Result<(), Error> {
    let cell = &mesh.cells[number as usize];
    let index = cell
        .faces
        .clone()
        .find(|&face| mesh.faces[face].beyond == Beyond::Site(other).key())
        .ok_or(Error::Inconsistent)?;
    let corners = mesh.corners(cell, &mesh.faces[index]);
    let perimeter: f64 = sides(corners.clone()).map(|(a, b)| a.distance(b)).sum();
    if area_vector(corners).length() > perimeter * cell.resolution {
        return Err(Error::Inconsistent);
    }
    let last = cell.faces.end - 1;
    mesh.faces.swap(index, last);
    mesh.cells[number as usize].faces.end = last;
    Ok(())
}
