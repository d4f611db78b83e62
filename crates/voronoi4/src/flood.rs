//! Spreads from cell to cell across faces, so that no time goes to the many sites whose cells miss
//! the slice, and checks that every face is seen from both sides.

use std::collections::VecDeque;
use std::ops::Range;

use four_math::area_vector;
use four_math::glam::DVec3;

use crate::Error;
use crate::clip::{Beyond, Carver, Corner, Order, Outcome, Scene};
use crate::ledger::{Ledger, Mail, Stage};
use crate::mesh::{CellRecord, FaceRecord, Mesh};
use crate::polygon::nearest_on_polygon;

/// A site whose cell is to be cut.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Waiting {
    pub site: u32,
    /// A point of the cell.
    pub entry: DVec3,
    pub guess: f64,
}

/// The flood through one part of the tree.
#[derive(Debug, Default)]
pub(crate) struct Flood {
    pub ledger: Ledger,
    pub mesh: Mesh,
    /// Sites of other parts that it has come to.
    pub outbox: Vec<Waiting>,
    /// Each face with another part: the site here and the site there.
    pub border: Vec<[u32; 2]>,
    queue: VecDeque<Waiting>,
    /// The mail of the site in hand.
    mail: Mail,
}

impl Flood {
    pub fn reset(&mut self, sites: Range<u32>) {
        self.ledger.reset(sites);
        self.mesh.clear();
        self.outbox.clear();
        self.border.clear();
        self.queue.clear();
    }

    /// Queues one of its sites, unless that is queued or done.
    pub fn admit(&mut self, waiting: Waiting) {
        if self.ledger.mail(waiting.site).is_some() && self.ledger.stage(waiting.site) == Stage::Seen {
            self.ledger.queue(waiting.site);
            self.queue.push_back(waiting);
        }
    }

    pub fn is_idle(&self) -> bool {
        self.queue.is_empty()
    }

    /// Cuts up to `most` of the cells that it can reach.
    pub fn run(
        &mut self,
        scene: &Scene,
        carver: &mut Carver,
        exactly: bool,
        most: usize,
    ) -> Result<(), Error> {
        for _ in 0..most {
            let Some(Waiting { site, entry, guess }) = self.queue.pop_front() else { break };
            std::mem::swap(self.ledger.mail(site).ok_or(Error::Inconsistent)?, &mut self.mail);
            let order = Order {
                site,
                entry,
                neighbours: &self.mail.claimants,
                corners: &self.mail.corners,
                guess,
                exactly,
            };
            let (cell, apart) = (self.mesh.cells.len(), |other: u32| {
                self.ledger.stage(other) == Stage::Done(Outcome::Certain)
            });
            let (outcome, guess) = carver.carve(scene, &order, apart, &mut self.mesh)?;

            self.ledger.finish(site, outcome, cell as u32);
            if outcome == Outcome::Certain {
                self.share_corners(site, &carver.new_corners);
            }
            if outcome != Outcome::Empty {
                self.meet_neighbours(scene, cell, guess)?;
            }
            for &claimant in &self.mail.claimants {
                self.mesh.drop_sliver(self.ledger.cell(claimant), site)?;
            }
        }
        Ok(())
    }

    /// Tells the other cells at each vertex that this one was the first to be certain of.
    fn share_corners(&mut self, site: u32, corners: &[Corner]) {
        let own = Beyond::Site(site).key();
        for &Corner { keys: [a, b, c], vertex } in corners {
            // Even permutations of the four keep the vertex's handedness.
            for (other, keys) in [(a, [own, c, b]), (b, [c, own, a]), (c, [b, a, own])] {
                if let Beyond::Site(other) = Beyond::from_key(other)
                    && let Some(mail) = self.ledger.mail(other)
                {
                    mail.corners.push(Corner { keys, vertex });
                }
            }
        }
    }

    /// Goes through the newest cell's faces. Leaves in its mail the claimants that it does not list.
    fn meet_neighbours(&mut self, scene: &Scene, number: usize, guess: f64) -> Result<(), Error> {
        for index in self.mesh.cells[number].faces.clone().rev() {
            let (cell, face) = (&self.mesh.cells[number], &self.mesh.faces[index]);
            let Beyond::Site(other) = Beyond::from_key(face.beyond) else { continue };
            let waiting =
                || Some(Waiting { site: other, entry: way_in(scene, &self.mesh, cell, face, guess)?, guess });
            if let Some(mail) = self.ledger.mail(other) {
                mail.claimants.push(cell.site);
                if let Some(waiting) = (self.ledger.stage(other) == Stage::Seen).then(waiting).flatten() {
                    self.ledger.queue(other);
                    self.queue.push_back(waiting);
                }
            } else if self.ledger.stage(other) == Stage::Foreign {
                self.border.push([cell.site, other]);
                self.outbox.extend(waiting());
            } else if let Some(place) = self.mail.claimants.iter().position(|&claimant| claimant == other) {
                self.mail.claimants.swap_remove(place);
            } else {
                self.mesh.drop_sliver(Some(number as u32), other)?;
            }
        }
        Ok(())
    }
}

/// A point of a face from which to cut the cell beyond, or `None` if the face is outside the region's ball.
#[inline]
fn way_in(scene: &Scene, mesh: &Mesh, cell: &CellRecord, face: &FaceRecord, guess: f64) -> Option<DVec3> {
    let (region, corners) = (scene.region, mesh.corners(cell, face).map(|corner| cell.centre + corner));
    let middle = corners.clone().sum::<DVec3>() / corners.len() as f64;
    let normal = || area_vector(corners.clone()).normalize_or_zero();
    if !region.is_near(middle) && !region.is_near(nearest_on_polygon(corners.clone(), normal())) {
        return None;
    }
    // The middle of an endless face is far from all its detail; start from the near corner.
    let foot = scene.local(cell.site).truncate();
    let remoteness = |point: &DVec3| point.distance_squared(foot);
    let corner = || corners.min_by(|a, b| remoteness(a).total_cmp(&remoteness(b)));
    Some(
        (remoteness(&middle) > 100.0 * guess * guess)
            .then(corner)
            .flatten()
            .unwrap_or(middle)
            .clamp(region.min, region.max),
    )
}
