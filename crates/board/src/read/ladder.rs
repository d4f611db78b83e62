//! Which claim to check next.
//!
//! Claims are checked from the top down, and only while they could still make the board. A flood of
//! false high claims would then keep the honest ones waiting, so each failure from the top earns one
//! *probe*: a claim drawn at random from below the last probe that failed. Each false probe halves the
//! field on average, so about ln n of them get under a flood of n, and the checks at most double.

use super::gate::lane;
use crate::Row;
use crate::record::{Entry, timestamp};
use jacquard_common::deps::chrono::{DateTime, Utc};
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;
use web_time::Instant;

const FLIGHTS: usize = 8;
const FLIGHTS_WITH_OVERDUE: usize = 24;
const DOWNLOADS_IN_A_LANE: usize = 4;
/// After this long, a download and the rest of its lane no longer hold up the claims below them.
const OVERDUE: Duration = Duration::from_secs(1);

/// A claim's place: the best sorts first.
pub(super) type Rank = (Reverse<u64>, DateTime<Utc>, String);

struct Rung {
    entry: Entry,
    lane: String,
    row: Option<Row>,
}

/// A claim that is being downloaded or checked.
struct Flight {
    lane: String,
    downloading_since: Option<Instant>,
    is_probe: bool,
}

pub(super) struct Ladder {
    top: usize,
    /// Claims that have not failed. None lies below the last row of a full board.
    rungs: BTreeMap<Rank, Rung>,
    flights: BTreeMap<Rank, Flight>,
    probes: usize,
    failed_probe: Option<Rank>,
    random: fastrand::Rng,
}

impl Ladder {
    pub fn new(top: usize) -> Self {
        let random = fastrand::Rng::with_seed(Utc::now().timestamp_micros().cast_unsigned());
        Self { top, rungs: BTreeMap::new(), flights: BTreeMap::new(), probes: 0, failed_probe: None, random }
    }

    pub fn extend(&mut self, entries: impl Iterator<Item = Entry>) {
        self.rungs.extend(entries.map(|entry| {
            let rank = (Reverse(entry.claim.value), entry.created, entry.claim.did.clone());
            (rank, Rung { lane: lane(&entry.player.server), entry, row: None })
        }));
        self.prune();
    }

    /// A claim to start on now, if any.
    pub fn next(&mut self) -> Option<(Rank, Entry)> {
        let overdue: Vec<&str> = (self.flights.values())
            .filter(|flight| flight.downloading_since.is_some_and(|since| since.elapsed() > OVERDUE))
            .map(|flight| flight.lane.as_str())
            .collect();
        if self.flights.len() >= FLIGHTS_WITH_OVERDUE.min(FLIGHTS + overdue.len()) {
            return None;
        }
        let can_start = |&(rank, rung): &(&Rank, &Rung)| {
            let downloads =
                self.flights.values().filter(|f| f.downloading_since.is_some() && f.lane == rung.lane);
            rung.row.is_none() && !self.flights.contains_key(rank) && downloads.count() < DOWNLOADS_IN_A_LANE
        };
        let mut probe = None;
        if self.probes > 0 {
            let is_below = |(rank, _): &(&Rank, &Rung)| Some(*rank) > self.failed_probe.as_ref();
            // A full lane is worth waiting for, unless it is overdue.
            let mut below = self.rungs.iter().filter(is_below);
            let at_bottom =
                !below.any(|(_, rung)| rung.row.is_none() && !overdue.contains(&rung.lane.as_str()));
            probe = self.random.choice(
                self.rungs
                    .iter()
                    .filter(|rung| (at_bottom || is_below(rung)) && can_start(rung))
                    .collect::<Vec<_>>(),
            );
            if at_bottom {
                self.failed_probe = None;
            }
        }
        let mut hopes = 0;
        let mut in_reach = self.rungs.iter().take_while(|(_, rung)| {
            let reached = hopes < self.top;
            hopes += usize::from(rung.row.is_some() || !overdue.contains(&rung.lane.as_str()));
            reached
        });
        let (rank, rung) = probe.or_else(|| in_reach.find(can_start))?;
        let is_probe = probe.is_some();
        self.probes -= usize::from(is_probe);
        let flight = Flight { lane: rung.lane.clone(), downloading_since: Some(Instant::now()), is_probe };
        self.flights.insert(rank.clone(), flight);
        Some((rank.clone(), rung.entry.clone()))
    }

    pub fn downloaded(&mut self, rank: &Rank) {
        if let Some(flight) = self.flights.get_mut(rank) {
            flight.downloading_since = None;
        }
    }

    pub fn accept(&mut self, rank: &Rank, replay: Arc<[u8]>) {
        self.flights.remove(rank);
        if let Some(Rung { entry, row, .. }) = self.rungs.get_mut(rank) {
            let (did, value) = (entry.claim.did.clone(), entry.claim.value);
            *row = Some(Row { did, handle: None, value, created_at: timestamp(entry.created), replay });
        }
        self.prune();
    }

    pub fn reject(&mut self, rank: &Rank) {
        self.rungs.remove(rank);
        match self.flights.remove(rank) {
            Some(Flight { is_probe: true, .. }) => {
                self.failed_probe = self.failed_probe.take().max(Some(rank.clone()));
            }
            _ => self.probes += 1,
        }
    }

    pub fn name(&mut self, rank: &Rank, handle: Option<String>) {
        if let Some(row) = self.rungs.get_mut(rank).and_then(|rung| rung.row.as_mut()) {
            row.handle = handle;
        }
    }

    /// Whether the claim is on the board, or could still make it.
    pub fn holds(&self, rank: &Rank) -> bool {
        self.rungs.contains_key(rank)
    }

    /// Whether every claim that could make the board has been checked.
    pub fn is_settled(&self) -> bool {
        self.rungs.values().all(|rung| rung.row.is_some())
    }

    pub fn rows(&self) -> Vec<Row> {
        self.rungs.values().filter_map(|rung| rung.row.clone()).collect()
    }

    fn prune(&mut self) {
        let mut rows = 0;
        self.rungs.retain(|_, rung| {
            let keep = rows < self.top;
            rows += usize::from(rung.row.is_some());
            keep
        });
    }
}
