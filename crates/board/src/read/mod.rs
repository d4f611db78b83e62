//! Reading a board: list the players, look up their claims, and check the best.

mod gate;
mod ladder;
mod roster;

use crate::Standings;
use crate::error::Fault;
use crate::platform::sleep;
use crate::record::{Entry, Stored};
use crate::referee::judge;
use crate::shared::Shared;
use futures_util::future::LocalBoxFuture;
use futures_util::stream::FuturesUnordered;
use futures_util::{FutureExt, StreamExt};
use gate::Gate;
use ladder::{Ladder, Rank};
use roster::{Page, Roster};
use std::sync::Arc;
use std::time::Duration;
use web_time::Instant;

const TICK: Duration = Duration::from_millis(200);
/// Claims reach the ladder in batches, at 1, 2, 4, 8, 16, 24… seconds and when the last is in. A slow
/// server then delays nobody for long, and a batch that doubles the field displaces only half the board.
const FIRST_BATCH: Duration = Duration::from_secs(1);
const LONGEST_BATCH: Duration = Duration::from_secs(8);
const LONGEST_READ: Duration = Duration::from_secs(300);

enum Event {
    Tick,
    Listed(Result<Page, Fault>),
    LookedUp(Result<Option<Entry>, Fault>),
    Downloaded(Rank, Entry, Result<Arc<[u8]>, Fault>),
    Judged(Rank, Entry, Result<Arc<[u8]>, Fault>),
    Named(Rank, Option<String>),
}

struct Reading<'a> {
    shared: &'a Shared,
    gate: &'a Gate,
    game: &'a str,
    jobs: FuturesUnordered<LocalBoxFuture<'a, Event>>,
    roster: Roster,
    ladder: Ladder,
    batch: Vec<Entry>,
    /// How many pages and claims are awaited, and how many handles.
    finding: usize,
    naming: usize,
    standings: Standings,
}

/// Reads a board, and shows its progress for as long as `turn` is the latest read.
pub(crate) async fn read(shared: &Shared, turn: u64, game: &str, top: usize) {
    let gate = Gate::new();
    let mut reading = Reading {
        shared,
        gate: &gate,
        game,
        jobs: FuturesUnordered::new(),
        roster: Roster::default(),
        ladder: Ladder::new(top),
        batch: Vec::new(),
        finding: 0,
        naming: 0,
        standings: Standings { game: game.to_owned(), ..Standings::default() },
    };
    let (start, mut batch_due) = (Instant::now(), FIRST_BATCH);
    reading.list(None);
    reading.take(Event::Tick);
    while let Some(event) = reading.jobs.next().await {
        let is_routine = matches!(event, Event::LookedUp(_));
        reading.take(event);
        if is_routine && reading.finding > 0 {
            continue;
        }
        let elapsed = start.elapsed();
        if reading.finding == 0 || elapsed >= batch_due {
            batch_due = elapsed + elapsed.min(LONGEST_BATCH);
            reading.ladder.extend(reading.batch.drain(..));
        }
        reading.download();
        let standings = &mut reading.standings;
        standings.done = reading.finding + reading.naming == 0 && reading.ladder.is_settled();
        if !standings.done && elapsed > LONGEST_READ {
            standings.done = true;
            standings.error = Some("the board took too long to read, and may be incomplete".into());
        }
        reading.show(turn);
        if reading.standings.done {
            return;
        }
    }
}

impl Reading<'_> {
    fn take(&mut self, event: Event) {
        let (shared, gate, game) = (self.shared, self.gate, self.game);
        match event {
            Event::Tick => self.jobs.push(Box::pin(sleep(TICK).map(|()| Event::Tick))),
            Event::Listed(page) => {
                self.finding -= 1;
                let (new, next) =
                    page.map_or_else(|fault| (Vec::new(), Err(fault)), |page| self.roster.add(page));
                self.standings.players += new.len();
                self.finding += new.len();
                for did in new {
                    self.jobs.push(Box::pin(look_up(shared, gate, did, game).map(Event::LookedUp)));
                }
                match next {
                    Ok(None) => {}
                    Ok(cursor) => self.list(cursor),
                    Err(fault) => self.standings.error = Some(fault.to_string()),
                }
            }
            Event::LookedUp(entry) => {
                self.finding -= 1;
                match entry {
                    Ok(entry) => self.batch.extend(entry),
                    Err(fault) => self.count(&fault),
                }
            }
            Event::Downloaded(rank, entry, Ok(replay)) => {
                self.ladder.downloaded(&rank);
                self.jobs.push(Box::pin(async move {
                    let verdict = judge(shared, &entry.claim, entry.replay, &replay).await;
                    Event::Judged(rank, entry, verdict.map(|()| replay))
                }));
            }
            Event::Judged(rank, entry, Ok(replay)) => {
                self.ladder.accept(&rank, replay);
                if self.ladder.holds(&rank) {
                    self.naming += 1;
                    self.jobs.push(Box::pin(async move {
                        let confirm = || shared.identities.confirmed_handle(&entry.player);
                        Event::Named(rank, gate.queue_name(confirm).await)
                    }));
                }
            }
            Event::Downloaded(rank, _, Err(fault)) | Event::Judged(rank, _, Err(fault)) => {
                self.ladder.reject(&rank);
                self.count(&fault);
            }
            Event::Named(rank, handle) => {
                self.naming -= 1;
                self.ladder.name(&rank, handle);
            }
        }
    }

    fn list(&mut self, cursor: Option<String>) {
        self.finding += 1;
        self.jobs.push(Box::pin(Page::fetch(self.shared, cursor).map(Event::Listed)));
    }

    fn download(&mut self) {
        let (shared, gate) = (self.shared, self.gate);
        while let Some((rank, entry)) = self.ladder.next() {
            self.jobs.push(Box::pin(async move {
                let replay = gate.watch(&entry.player.server, entry.fetch_replay(shared)).await;
                Event::Downloaded(rank, entry, replay)
            }));
        }
    }

    fn count(&mut self, fault: &Fault) {
        let standings = &mut self.standings;
        *if fault.is_refusal() { &mut standings.refused } else { &mut standings.unreachable } += 1;
        if self.finding == 0 && standings.unreachable == standings.players {
            standings.error.get_or_insert_with(|| format!("no player could be reached: {fault}"));
        }
    }

    fn show(&self, turn: u64) {
        let mut standings = Standings { rows: self.ladder.rows(), ..self.standings.clone() };
        let shown = self.shared.view().standings.clone();
        // A refresh leaves the old rows up until it has as many.
        if !standings.done && standings.rows.len() < shown.rows.len() {
            standings.rows.clone_from(&shown.rows);
        }
        if standings != shown {
            self.shared.show(|view| {
                if view.read_turn == turn {
                    view.standings = standings;
                }
            });
        }
    }
}

/// The player's claim on the board, if there is one.
async fn look_up(shared: &Shared, gate: &Gate, did: String, game: &str) -> Result<Option<Entry>, Fault> {
    let identities = &shared.identities;
    let player = match identities.remembered(&did) {
        Some(player) => player,
        None => {
            let resolved = gate.queue(&identities.document_url(&did)?, || identities.resolve(&did)).await;
            // With no document there is no score to refuse.
            resolved.map_err(|fault| Fault::other(fault.to_string()))?
        }
    };
    let stored = gate.queue(&player.server, || Stored::fetch(shared, &player, game)).await?;
    let Some(stored) = stored else { return Ok(None) };
    let entry = stored.entry(&shared.config, &player, game)?;
    match entry.as_ref().and_then(|entry| shared.cache.verdict(&entry.claim, entry.replay)) {
        Some(Err(why)) => Err(Fault::Invalid(why)),
        _ => Ok(entry),
    }
}
