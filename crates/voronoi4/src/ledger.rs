//! Where each site of one part of the tree stands in a flood.

use std::ops::Range;

use crate::clip::{Corner, Outcome};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    Unseen,
    /// Next to a cell, but so far only outside the ball.
    Seen,
    Queued,
    Done(Outcome),
    /// Another part's.
    Foreign,
}

#[derive(Clone, Copy, Debug)]
struct Visit {
    stage: Stage,
    /// Its mailbox until it is done, and then its cell in the mesh.
    place: u32,
}

const UNSEEN: Visit = Visit { stage: Stage::Unseen, place: 0 };

/// What finished cells have said about a site.
#[derive(Debug, Default)]
pub(crate) struct Mail {
    /// Those that share a face with it.
    pub claimants: Vec<u32>,
    /// Its vertices that they found.
    pub corners: Vec<Corner>,
}

/// Mailboxes are used again once read, so there are only as many as the flood's front is long.
#[derive(Debug, Default)]
pub(crate) struct Ledger {
    sites: Range<u32>,
    /// Per site, from the first. Only the entries in `touched` differ from `UNSEEN`.
    visits: Vec<Visit>,
    touched: Vec<u32>,
    mail: Vec<Mail>,
    free: Vec<u32>,
}

impl Ledger {
    pub fn reset(&mut self, sites: Range<u32>) {
        for index in self.touched.drain(..) {
            self.visits[index as usize] = UNSEEN;
        }
        self.visits.resize(sites.len(), UNSEEN);
        self.sites = sites;
        self.free.clear();
        self.free.extend((0..self.mail.len() as u32).rev());
    }

    #[inline]
    fn index(&self, site: u32) -> usize {
        site.wrapping_sub(self.sites.start) as usize
    }

    #[inline]
    pub fn stage(&self, site: u32) -> Stage {
        self.visits.get(self.index(site)).map_or(Stage::Foreign, |visit| visit.stage)
    }

    /// The number of a site's cell in the mesh.
    #[inline]
    pub fn cell(&self, site: u32) -> Option<u32> {
        let visit = self.visits.get(self.index(site))?;
        matches!(visit.stage, Stage::Done(Outcome::Certain | Outcome::Delicate)).then_some(visit.place)
    }

    /// The mailbox of a site, unless it is done or foreign.
    #[inline]
    pub fn mail(&mut self, site: u32) -> Option<&mut Mail> {
        let index = self.index(site);
        match self.visits.get(index)?.stage {
            Stage::Unseen => self.open(index),
            Stage::Seen | Stage::Queued => {}
            _ => return None,
        }
        self.mail.get_mut(self.visits[index].place as usize)
    }

    fn open(&mut self, index: usize) {
        let place = self.free.pop().unwrap_or_else(|| {
            self.mail.push(Mail { claimants: Vec::with_capacity(16), corners: Vec::with_capacity(32) });
            self.mail.len() as u32 - 1
        });
        self.mail[place as usize].claimants.clear();
        self.mail[place as usize].corners.clear();
        self.visits[index] = Visit { stage: Stage::Seen, place };
        self.touched.push(index as u32);
    }

    /// Marks a site that has a mailbox as queued.
    #[inline]
    pub fn queue(&mut self, site: u32) {
        let index = self.index(site);
        self.visits[index].stage = Stage::Queued;
    }

    /// Marks a site that has a mailbox as done, and frees that.
    #[inline]
    pub fn finish(&mut self, site: u32, outcome: Outcome, cell: u32) {
        let (index, done) = (self.index(site), Visit { stage: Stage::Done(outcome), place: cell });
        self.free.push(std::mem::replace(&mut self.visits[index], done).place);
    }
}
