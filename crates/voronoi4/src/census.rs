use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::{Section, SliceCell};

#[derive(Clone, Debug)]
struct Entry<Id> {
    index: usize,
    /// Its neighbours, if the region holds all of it.
    neighbours: Option<Vec<Id>>,
    counts: bool,
}

/// Counts what happens to the cells of a slice as it moves.
///
/// Only whole cells count: one that comes or goes at the region's wall has merely crossed it.
#[derive(Clone, Debug)]
pub struct Census<Id> {
    /// Cells that came into the slice.
    pub births: u32,
    /// Cells that left it.
    pub deaths: u32,
    /// Faces that opened or closed between two cells that were there before and after.
    pub flips: u32,
    cells: FxHashMap<Id, Entry<Id>>,
}

impl<Id> Default for Census<Id> {
    fn default() -> Self {
        Self { births: 0, deaths: 0, flips: 0, cells: FxHashMap::default() }
    }
}

impl<Id: Copy + Eq + Hash> Census<Id> {
    /// The cells that counted at the last look.
    #[must_use]
    pub fn population(&self) -> usize {
        self.cells.values().filter(|cell| cell.counts).count()
    }

    /// Compares a section with the last one seen, which should be close to it. A cell counts if its
    /// [middle](SliceCell::middle) is within `radius` of the slice's origin. If that origin moves, keep the radius well inside the region.
    pub fn look(&mut self, section: &Section<Id>, radius: f64) {
        let entry = |cell: SliceCell<Id>| {
            let counts = cell.is_whole() && cell.middle().length() < radius;
            (
                cell.site(),
                Entry {
                    index: cell.index(),
                    neighbours: cell.is_whole().then(|| cell.neighbours().collect()),
                    counts,
                },
            )
        };
        let before = std::mem::replace(&mut self.cells, section.cells().map(entry).collect());
        if before.is_empty() {
            return;
        }
        for (these, those, count) in
            [(&self.cells, &before, &mut self.births), (&before, &self.cells, &mut self.deaths)]
        {
            for (site, cell) in these.iter().filter(|(_, cell)| cell.counts) {
                *count += u32::from(!those.contains_key(site));
                let Some(others) = those.get(site).and_then(|cell| cell.neighbours.as_ref()) else {
                    continue;
                };
                // A face between two cells that count is left to the first of them.
                let ours = |id: &&Id| {
                    those.contains_key(*id)
                        && these.get(*id).is_some_and(|other| !other.counts || other.index > cell.index)
                };
                self.flips +=
                    cell.neighbours.iter().flatten().filter(ours).filter(|id| !others.contains(id)).count()
                        as u32;
            }
        }
    }
}
