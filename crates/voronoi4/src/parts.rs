//! Floods a large tree in parts. Each is compact, so its work stays in the cache, and with the feature
//! `rayon` they run side by side.

use std::sync::{Mutex, PoisonError};

use crate::clip::{Carver, Scene};
use crate::flood::{Flood, Waiting};
use crate::ledger::Stage;
use crate::{Error, threads};

/// The sites in a part are 2 to a power in this range.
const BITS: std::ops::RangeInclusive<u32> = 11..=15;

#[derive(Debug, Default)]
pub(crate) struct Parts {
    /// Those in use come first, in the order in which they were reached.
    floods: Vec<Flood>,
    in_use: usize,
    /// Per part of the tree, its flood.
    numbers: Vec<Option<u32>>,
    bits: u32,
    carvers: Mutex<Vec<Carver>>,
}

impl Parts {
    /// Finds all the scene's cells.
    pub fn run(&mut self, scene: &Scene) -> Result<(), Error> {
        // Two cells can judge one tie differently if it lies at the very edge of their tolerances.
        self.spread(scene, false).or_else(|_| self.spread(scene, true))
    }

    pub fn floods(&mut self) -> &mut [Flood] {
        &mut self.floods[..self.in_use]
    }

    fn flood_of(&self, site: u32) -> Option<usize> {
        self.numbers[(site >> self.bits) as usize].map(|number| number as usize)
    }

    fn stage(&self, site: u32) -> Stage {
        self.flood_of(site).map_or(Stage::Unseen, |number| self.floods[number].ledger.stage(site))
    }

    /// A site's flood, and its cell there.
    #[inline]
    pub fn cell_of(&self, site: u32) -> Option<(usize, u32)> {
        let number = self.flood_of(site)?;
        Some((number, self.floods[number].ledger.cell(site)?))
    }

    fn admit(&mut self, scene: &Scene, waiting: Waiting) {
        let number = self.flood_of(waiting.site).unwrap_or_else(|| {
            let (part, count) = (waiting.site >> self.bits, scene.tree.sites.len() as u32);
            self.floods.resize_with(self.floods.len().max(self.in_use + 1), Flood::default);
            self.floods[self.in_use].reset(part << self.bits..count.min((part + 1) << self.bits));
            self.numbers[part as usize] = Some(self.in_use as u32);
            self.in_use += 1;
            self.in_use - 1
        });
        self.floods[number].admit(waiting);
    }

    /// Lets each flood cut up to `most` cells.
    fn advance(&mut self, scene: &Scene, exactly: bool, most: usize) -> Result<(), Error> {
        let carvers = || self.carvers.lock().unwrap_or_else(PoisonError::into_inner);
        threads::try_each(&mut self.floods[..self.in_use], |flood| {
            let mut carver = carvers().pop().unwrap_or_default();
            let result = flood.run(scene, &mut carver, exactly, most);
            carvers().push(carver);
            result
        })
    }

    fn spread(&mut self, scene: &Scene, exactly: bool) -> Result<(), Error> {
        let (tree, region, count) = (scene.tree, scene.region, scene.tree.sites.len());
        self.bits = count
            .div_ceil(4 * threads::count() - 3)
            .next_power_of_two()
            .ilog2()
            .clamp(*BITS.start(), *BITS.end());
        self.numbers.clear();
        self.numbers.resize(count.div_ceil(1 << self.bits), None);
        let (inner, guess) = (region.inner_point(), tree.extent() / (count as f64).sqrt().sqrt());

        // The nearest site to a point may only tie there, and have no volume; then try the next.
        self.in_use = 0;
        while self.floods().iter().all(|flood| flood.mesh.cells.is_empty()) {
            let Some(first) = tree.nearest(scene.slice.to_world(inner), f64::INFINITY, |site| {
                self.stage(site) == Stage::Unseen
            }) else {
                return if count == 0 { Ok(()) } else { Err(Error::Inconsistent) };
            };
            self.admit(scene, Waiting { site: first.site, entry: inner, guess });
            self.advance(scene, exactly, 1)?;
        }
        // So that they need not wait for each other, every part starts from under a few of its own sites.
        for site in (0..count)
            .step_by(1 << (self.bits - 2))
            .filter(|_| threads::count() > 1 && count >> *BITS.start() > 0)
        {
            let entry = scene.local(site as u32).truncate();
            if region.is_near(entry)
                && region.walls().iter().all(|(normal, offset)| normal.dot(entry) < *offset)
            {
                let owner = tree.nearest(scene.slice.to_world(entry), f64::INFINITY, |_| true);
                owner.inspect(|owner| self.admit(scene, Waiting { site: owner.site, entry, guess }));
            }
        }
        loop {
            for number in 0..self.in_use {
                while let Some(waiting) = self.floods[number].outbox.pop() {
                    self.admit(scene, waiting);
                }
            }
            if self.floods().iter().all(Flood::is_idle) {
                return self.check_borders();
            }
            self.advance(scene, exactly, usize::MAX)?;
        }
    }

    /// Holds each face between two parts against the other side.
    fn check_borders(&mut self) -> Result<(), Error> {
        let mut borders: Vec<_> =
            self.floods().iter_mut().map(|flood| std::mem::take(&mut flood.border)).collect();
        threads::try_each(&mut borders, |border| {
            border.retain(|&[here, there]| match self.cell_of(there) {
                Some((number, cell)) => self.floods[number].mesh.face_toward(cell, here).is_none(),
                None => matches!(self.stage(there), Stage::Done(_)),
            });
            Ok(())
        })?;
        for (flood, border) in self.floods.iter_mut().zip(borders) {
            border
                .into_iter()
                .try_for_each(|[here, there]| flood.mesh.drop_sliver(flood.ledger.cell(here), there))?;
        }
        Ok(())
    }
}
