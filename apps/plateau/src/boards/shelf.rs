//! The runs flown on this machine.
//!
//! Each is a file of its own, written once, whose name holds its board and score. So there is no index that a
//! crash or a second game could spoil, and a score still lists when its replay can no longer be flown.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::task::Poll;

use four_shell::{Failure, Store};
use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;

use super::{Board, ROWS};
use crate::replay::{Flier, MOST_BYTES, Refusal, Replay};
use crate::sim::RULES;

const FOLDER: &str = "replays";
const TIME: &str = "%Y%m%dT%H%M%SZ";

/// What flying a run again has shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Nothing yet.
    Unchecked,
    /// It holds.
    Flown,
    /// It cannot be flown under these rules, and is listed by its word.
    OtherRules,
    /// It does not rank, for this reason.
    Refused(String),
}

/// A run on the shelf.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// Its file's name.
    pub name: String,
    /// The board that it was flown for.
    pub board: Board,
    /// Its score.
    pub metres: u64,
    /// When it was saved, in UTC.
    pub time: DateTime,
    /// Who flew it.
    pub flier: Flier,
    /// Whether it holds.
    pub verdict: Verdict,
}

impl Entry {
    fn named(name: &str) -> Option<Self> {
        let parts: Vec<_> = name.strip_suffix(".replay")?.split('_').collect();
        let [board, metres, time, flier, _digest] = parts[..] else { return None };
        let board = Board::named(board)?;
        Some(Self {
            name: name.into(),
            board,
            metres: metres.strip_suffix('m')?.parse().ok()?,
            time: DateTime::strptime(TIME, time).ok()?,
            flier: Flier::ALL.into_iter().find(|own| own.name() == flier)?,
            verdict: if board.rules == RULES { Verdict::Unchecked } else { Verdict::OtherRules },
        })
    }

    /// Whether it may rank: it has not been refused.
    #[must_use]
    pub fn stands(&self) -> bool {
        !matches!(self.verdict, Verdict::Refused(_))
    }
}

type Check = Box<dyn FnMut() -> Poll<Result<(), Refusal>>>;

/// Every run that is kept here. Dropping it tries once more to save what could not be saved.
pub struct Shelf {
    store: Store,
    /// The best first, and of equals the earlier.
    entries: Vec<Entry>,
    /// Files that could not be written yet.
    unsaved: BTreeMap<String, Vec<u8>>,
    checking: Option<(String, Check)>,
    notice: Option<String>,
}

impl Drop for Shelf {
    fn drop(&mut self) {
        self.flush();
    }
}

fn path(name: &str) -> String {
    format!("{FOLDER}/{name}")
}

impl Shelf {
    /// Lists the runs in a store.
    #[must_use]
    pub fn open(store: &Store) -> Self {
        let (entries, unsaved, checking, notice) = Default::default();
        let mut shelf = Self { store: store.clone(), entries, unsaved, checking, notice };
        shelf.refresh();
        shelf
    }

    /// Takes in what other games have saved.
    pub fn refresh(&mut self) {
        match self.store.list(FOLDER) {
            Ok(names) => {
                let mut known: BTreeMap<_, _> =
                    self.entries.drain(..).map(|entry| (entry.name.clone(), entry)).collect();
                let names: std::collections::BTreeSet<_> = names.iter().chain(self.unsaved.keys()).collect();
                self.entries = names
                    .into_iter()
                    .filter_map(|name| known.remove(name).or_else(|| Entry::named(name)))
                    .collect();
                self.sort();
            }
            Err(error) => {
                self.notice = Some(format!("Cannot read {}: {error}.", self.store.path(FOLDER).display()));
            }
        }
    }

    fn sort(&mut self) {
        self.entries.sort_by_key(|entry| (Reverse(entry.metres), entry.time));
    }

    /// What the player should know: that runs cannot be read or saved.
    #[must_use]
    pub fn notice(&self) -> Option<&str> {
        self.notice.as_deref()
    }

    /// Keeps a run that has just been flown here, and gives its name. `shorter` is the name under which a part
    /// of the same run was kept; that goes once this is safe.
    pub fn add(&mut self, replay: &Replay, now: Timestamp, shorter: Option<&str>) -> String {
        let (time, ending) = (TimeZone::UTC.to_datetime(now).strftime(TIME), replay.ending);
        let head = format!("{}_{}m_", Board::of(replay.course), ending.metres);
        let tail = format!("_{}_{:08x}.replay", replay.flier.name(), ending.digest >> 32);
        // One flight takes one rank, however often it is added.
        let twin =
            self.entries.iter().find(|entry| entry.name.starts_with(&head) && entry.name.ends_with(&tail));
        let name = twin.map_or(format!("{head}{time}{tail}"), |twin| twin.name.clone());
        self.entries.retain(|entry| entry.name != name && Some(entry.name.as_str()) != shorter);
        self.entries.extend(Entry::named(&name).map(|entry| Entry { verdict: Verdict::Flown, ..entry }));
        self.sort();
        let shorter = shorter.filter(|shorter| self.unsaved.remove(*shorter).is_none() && *shorter != name);
        self.unsaved.insert(name.clone(), replay.to_bytes());
        self.flush();
        if cfg!(target_arch = "wasm32") && self.notice.is_some() {
            self.make_room(TimeZone::UTC.to_datetime(now));
            self.flush();
        }
        if let Some(shorter) = shorter.filter(|_| !self.unsaved.contains_key(&name)) {
            // If it stays, it is only one more true score.
            _ = self.store.remove(&path(shorter));
        }
        name
    }

    /// Writes what is not written yet.
    pub fn flush(&mut self) {
        self.notice = None;
        self.unsaved.retain(|name, bytes| {
            let error = self.store.write(&path(name), bytes).err();
            let notice = error.map(|error| format!("Runs are not being saved: {error}."));
            notice.map(|notice| self.notice = Some(notice)).is_some()
        });
    }

    /// A browser's storage is small. When it is full, this drops the runs that no board shows, and of an
    /// earlier day's board all but the best.
    fn make_room(&mut self, now: DateTime) {
        let shown = |board: Board| {
            let rows = if board.day.is_some_and(|day| day < now.date()) { 1 } else { ROWS };
            self.rows(board, rows).map(|(_, entry)| entry.name.clone())
        };
        let kept: Vec<_> =
            self.boards().into_iter().flat_map(shown).chain(self.unsaved.keys().cloned()).collect();
        self.entries
            .retain(|entry| kept.contains(&entry.name) || self.store.remove(&path(&entry.name)).is_err());
    }

    /// Every board that has a run.
    #[must_use]
    pub fn boards(&self) -> std::collections::BTreeSet<Board> {
        let ranked = self.entries.iter().filter(|entry| entry.flier == Flier::Player);
        ranked.flat_map(|entry| [entry.board, entry.board.open()]).collect()
    }

    /// The players' runs for a board, the best first. Those that do not [stand](Entry::stands) take no rank.
    pub fn runs(&self, board: Board) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(move |entry| entry.flier == Flier::Player && board.takes(entry.board))
    }

    /// As many of a board's runs as fill `rows` ranks, each with its rank if it has one.
    pub fn rows(&self, board: Board, rows: usize) -> impl Iterator<Item = (Option<usize>, &Entry)> {
        self.runs(board).scan(0, move |rank, entry| {
            let full = *rank >= rows;
            *rank += usize::from(entry.stands());
            (!full).then_some((entry.stands().then_some(*rank), entry))
        })
    }

    /// The best run on a board.
    #[must_use]
    pub fn best(&self, board: Board) -> Option<&Entry> {
        self.runs(board).find(|entry| entry.stands())
    }

    /// A run's file.
    ///
    /// # Errors
    /// If it cannot be read.
    pub fn file(&self, name: &str) -> Result<Vec<u8>, Failure> {
        match self.unsaved.get(name) {
            Some(bytes) => Ok(bytes.clone()),
            None => Ok(self.store.read(&path(name), MOST_BYTES)?.ok_or("its file is gone")?),
        }
    }

    /// Where a run's file is.
    #[must_use]
    pub fn place(&self, entry: &Entry) -> std::path::PathBuf {
        self.store.path(&path(&entry.name))
    }

    /// Flies a board's first `rows` again, a slice at a call, and says whether they all have their verdicts.
    pub fn check(&mut self, board: Board, rows: usize) -> bool {
        let unchecked = self.rows(board, rows).find(|(_, entry)| entry.verdict == Verdict::Unchecked);
        let Some((_, Entry { name, board, metres, .. })) =
            unchecked.map(|(rank, entry)| (rank, entry.clone()))
        else {
            return true;
        };
        let mut check = match self.checking.take() {
            Some((own, check)) if own == name => check,
            _ => match self.file(&name) {
                Ok(file) => Box::new(board.check(&file, metres, None)) as Check,
                Err(error) => Box::new(move || Poll::Ready(Err(Refusal::Unflyable(error.to_string())))),
            },
        };
        match check() {
            Poll::Pending => self.checking = Some((name, check)),
            Poll::Ready(result) => {
                let verdict =
                    result.map_or_else(|refusal| Verdict::Refused(refusal.to_string()), |()| Verdict::Flown);
                self.entries
                    .iter_mut()
                    .filter(|entry| entry.name == name)
                    .for_each(|entry| entry.verdict = verdict.clone());
            }
        }
        false
    }
}
