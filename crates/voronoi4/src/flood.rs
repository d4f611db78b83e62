//! Spreads from cell to cell across faces, so that no time goes to the many sites whose cells miss
//! the slice, and checks that every face is seen from both sides.

use std::collections::VecDeque;

use four_math::glam::DVec3;

use crate::Error;
use crate::clip::{Beyond, Carver, Corner, Order, Outcome, Scene};
use crate::mesh::Mesh;
use crate::polygon::{area_vector, nearest_on_polygon, sides};

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Unseen,
    /// Next to a cell, but so far only outside the ball.
    Seen,
    Queued,
    Done(Outcome),
}

#[derive(Clone, Copy, Debug)]
struct Visit {
    stage: Stage,
    /// Its mailbox until it is done, and then its cell in the mesh.
    place: u32,
}

const UNSEEN: Visit = Visit { stage: Stage::Unseen, place: NONE };

/// What finished cells have said about a site.
#[derive(Debug, Default)]
struct Mail {
    /// Those that share a face with it.
    claimants: Vec<u32>,
    /// Its vertices that they found.
    corners: Vec<Corner>,
}

/// Where each site stands. Mailboxes are used again once read, so there are only as many as the flood's
/// front is long.
#[derive(Debug, Default)]
struct Ledger {
    /// Per site. Only the entries in `touched` differ from `UNSEEN`.
    visits: Vec<Visit>,
    touched: Vec<u32>,
    mail: Vec<Mail>,
    free: Vec<u32>,
}

impl Ledger {
    fn reset(&mut self, sites: usize) {
        for site in self.touched.drain(..) {
            self.visits[site as usize] = UNSEEN;
        }
        self.visits.resize(self.visits.len().max(sites), UNSEEN);
        self.free.clear();
        self.free.extend((0..self.mail.len() as u32).rev());
    }

    #[inline]
    fn stage(&self, site: u32) -> Stage {
        self.visits[site as usize].stage
    }

    /// The mailbox of a site that is not done.
    #[inline]
    fn mail(&mut self, site: u32) -> &mut Mail {
        if self.stage(site) == Stage::Unseen {
            self.open(site);
        }
        &mut self.mail[self.visits[site as usize].place as usize]
    }

    fn open(&mut self, site: u32) {
        let place = self.free.pop().unwrap_or_else(|| {
            self.mail.push(Mail { claimants: Vec::with_capacity(16), corners: Vec::with_capacity(32) });
            self.mail.len() as u32 - 1
        });
        self.mail[place as usize].claimants.clear();
        self.mail[place as usize].corners.clear();
        self.visits[site as usize] = Visit { stage: Stage::Seen, place };
        self.touched.push(site);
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
    ledger: Ledger,
    queue: VecDeque<Waiting>,
    /// The mail of the site in hand.
    mail: Mail,
}

impl Flood {
    /// Fills `mesh` with the scene's cells.
    pub fn run(&mut self, scene: &Scene, mesh: &mut Mesh) -> Result<(), Error> {
        // Two cells can judge one tie differently if it lies at the very edge of their tolerances.
        self.spread(scene, mesh, false).or_else(|_| self.spread(scene, mesh, true))
    }

    /// The number of a site's cell in the mesh.
    pub fn cell_of(&self, site: u32) -> Option<u32> {
        let Visit { stage, place } = self.ledger.visits[site as usize];
        matches!(stage, Stage::Done(Outcome::Certain | Outcome::Delicate)).then_some(place)
    }

    fn spread(&mut self, scene: &Scene, mesh: &mut Mesh, exactly: bool) -> Result<(), Error> {
        mesh.clear();
        self.ledger.reset(scene.tree.sites.len());
        self.queue.clear();

        // The nearest site to a point may only tie there, and have no volume; then try the next.
        let entry = scene.region.inner_point();
        let guess = scene.tree.extent() / (scene.tree.sites.len() as f64).sqrt().sqrt();
        while mesh.cells.is_empty() {
            let unseen = |site: u32| self.ledger.stage(site) == Stage::Unseen;
            let Some(first) = scene.tree.nearest(scene.slice.to_world(entry), f64::INFINITY, unseen) else {
                return if scene.tree.sites.is_empty() { Ok(()) } else { Err(Error::Inconsistent) };
            };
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
        std::mem::swap(self.ledger.mail(site), &mut self.mail);
        let order = Order {
            site,
            entry,
            neighbours: &self.mail.claimants,
            corners: &self.mail.corners,
            guess,
            exactly,
        };
        let apart = |other: u32| self.ledger.stage(other) == Stage::Done(Outcome::Certain);
        let (outcome, guess) = self.carver.carve(scene, &order, apart, mesh)?;

        let done = Visit { stage: Stage::Done(outcome), place: (mesh.cells.len() as u32).wrapping_sub(1) };
        self.ledger.free.push(std::mem::replace(&mut self.ledger.visits[site as usize], done).place);
        if outcome == Outcome::Certain {
            self.share_corners(site);
        }
        if outcome != Outcome::Empty {
            self.meet_neighbours(scene, mesh, site, guess)?;
        }
        for &claimant in &self.mail.claimants {
            drop_sliver(mesh, self.ledger.visits[claimant as usize].place, site)?;
        }
        Ok(())
    }

    /// Tells the other cells at each vertex that this one was the first to be certain of.
    fn share_corners(&mut self, site: u32) {
        let own = Beyond::Site(site).key();
        for &Corner { keys: [a, b, c], vertex } in &self.carver.new_corners {
            // Even permutations of the four keep the vertex's handedness.
            for (other, keys) in [(a, [own, c, b]), (b, [c, own, a]), (c, [b, a, own])] {
                if let Beyond::Site(other) = Beyond::from_key(other)
                    && !matches!(self.ledger.stage(other), Stage::Done(_))
                {
                    self.ledger.mail(other).corners.push(Corner { keys, vertex });
                }
            }
        }
    }

    /// Goes through the newest cell's faces. Leaves in its mail the claimants that it does not list.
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
            if matches!(self.ledger.stage(other), Stage::Done(_)) {
                match self.mail.claimants.iter().position(|&claimant| claimant == other) {
                    Some(place) => _ = self.mail.claimants.swap_remove(place),
                    None => drop_sliver(mesh, number as u32, other)?,
                }
                continue;
            }
            self.ledger.mail(other).claimants.push(site);
            let visit = &mut self.ledger.visits[other as usize];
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
