//! `plateau board`.

use std::io::IsTerminal;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use clap::{Args, Subcommand};
use four_board::Account;
use four_shell::Failure;
use four_shell::cli::say;
use jiff::civil::Date;
use plateau::boards::{Board, NO_RUNS, ROWS, Servers, Shelf, Verdict, World, metres};
use plateau::game::{Choice, now};
use plateau::sim::Mode;
use serde_json::{Value, json};

use crate::Common;

#[derive(Args)]
pub struct BoardArgs {
    #[command(subcommand)]
    action: Option<Action>,
    /// The board of this UTC day, in place of today's
    #[arg(long, global = true, value_name = "YYYY-MM-DD", value_parser = |text: &str| text.parse::<Date>().map_err(|_| "give a day such as 2027-01-31"))]
    day: Option<Date>,
    /// List the world's boards, which uses the network
    #[arg(long)]
    world: bool,
    /// List every board that has a run here: earlier days and earlier rules too
    #[arg(long, conflicts_with_all = ["world", "day"])]
    all: bool,
    /// How many rows of each board
    #[arg(long, value_name = "N", default_value_t = ROWS as u32, value_parser = clap::value_parser!(u32).range(1..=1000))]
    top: u32,
    /// Print [{"board","rows":[{"rank","metres",…},…]},…]
    #[arg(long)]
    json: bool,
}

#[derive(Subcommand)]
enum Action {
    /// Sign in with your browser
    SignIn {
        /// Your handle, your DID or your server's address
        account: String,
    },
    /// Sign out, and forget the tokens
    SignOut,
    /// Post your best on the open board, or with --daily on today's, and whatever failed before
    Post {
        /// Post this replay of yours instead
        file: Option<PathBuf>,
    },
    /// Delete your score from the world's open board, or with --daily from today's
    Delete,
}

/// The world's boards, for a program that may wait.
struct Online {
    world: World,
    woken: Receiver<()>,
}

impl Online {
    fn new(common: &Common) -> Result<Self, Failure> {
        Self::with(common, common.store().open::<Servers>().as_read()?)
    }

    fn with(common: &Common, servers: &Servers) -> Result<Self, Failure> {
        let (wake, woken) = channel();
        Ok(Self { world: World::new(&common.store(), servers, move || _ = wake.send(()))?, woken })
    }

    /// Tells the news until `done`, and fails if any was bad.
    fn until(&mut self, shelf: &Shelf, mut done: impl FnMut(&World) -> bool) -> Result<(), Failure> {
        let mut bad = Vec::new();
        loop {
            let finished = done(&self.world);
            for news in self.world.news(shelf) {
                match news {
                    Ok(good) => say(good)?,
                    Err(why) => bad.push(why),
                }
            }
            if finished {
                return if bad.is_empty() { Ok(()) } else { Err(bad.join(" ").into()) };
            }
            _ = self.woken.recv_timeout(Duration::from_millis(50));
        }
    }

    fn signed_in(common: &Common) -> Result<Self, Failure> {
        let online = Self::new(common)?;
        online.world.player().ok_or("you are not signed in: run `plateau board sign-in HANDLE`")?;
        Ok(online)
    }

    fn sign_in(&mut self, shelf: &Shelf, account: &str) -> Result<(), Failure> {
        self.world.client.sign_in(account);
        self.until(shelf, |world| !matches!(world.client.account(), Account::Starting))?;
        if let Account::Waiting { url } = self.world.client.account() {
            say(format!("Open this address to sign in:\n{url}"))?;
            if std::io::stdout().is_terminal() {
                // The address is on the screen either way.
                _ = webbrowser::open(&url);
            }
        }
        self.until(shelf, |world| {
            !matches!(world.client.account(), Account::Starting | Account::Waiting { .. })
        })?;
        say(format!("Signed in as {}.", self.world.player().ok_or("the sign-in did not finish")?))
    }
}

/// A board's rows, each in words and as JSON, and a last line.
type Listing = (Vec<(String, Value)>, Option<String>);

fn own_rows(shelf: &mut Shelf, board: Board, top: usize) -> Listing {
    while !shelf.check(board, top) {}
    let row = |(rank, entry): (Option<usize>, &plateau::boards::Entry)| {
        let (file, time) = (shelf.place(entry).display().to_string(), format!("{}Z", entry.time));
        let refused = if let Verdict::Refused(why) = &entry.verdict { Some(why) } else { None };
        let about = refused.map_or(file.clone(), |why| format!("not ranked: {why}: {file}"));
        let words = format!(
            "{:>4} {:>10}  {about}",
            rank.map_or("-".into(), |rank| rank.to_string()),
            metres(entry.metres)
        );
        let verified = entry.verdict == Verdict::Flown;
        (
            words,
            json!({ "rank": rank, "metres": entry.metres, "time": time, "file": file, "verified": verified, "refused": refused }),
        )
    };
    let rows: Vec<_> = shelf.rows(board, top).map(row).collect();
    let empty = rows.is_empty().then(|| NO_RUNS.into());
    (rows, empty)
}

fn world_rows(online: &mut Online, shelf: &Shelf, board: Board, top: usize) -> Result<Listing, Failure> {
    online.world.client.read(&board.to_string(), top);
    online.until(shelf, |world| world.client.standings().done)?;
    let standings = online.world.client.standings();
    match &standings.error {
        Some(error) if standings.rows.is_empty() => {
            return Err(format!("the world's boards cannot be read: {error}").into());
        }
        Some(error) => eprintln!("plateau: {} may lack rows: {error}", board.title()),
        None => {}
    }
    let row = |(row, rank): (&four_board::Row, usize)| {
        let words =
            format!("{rank:>4} {:>10}  {}", metres(row.value), row.handle.as_ref().unwrap_or(&row.did));
        (
            words,
            json!({ "rank": rank, "metres": row.value, "time": row.created_at, "did": row.did, "handle": row.handle }),
        )
    };
    Ok((standings.rows.iter().zip(1..).map(row).collect(), Some(World::summary(&standings))))
}

impl BoardArgs {
    fn list(&self, common: &Common, shelf: &mut Shelf, daily: impl Fn(Mode) -> Board) -> Result<(), Failure> {
        let mut boards: Vec<_> = if self.all {
            shelf.boards().into_iter().collect()
        } else {
            Mode::ALL.into_iter().flat_map(|mode| [daily(mode), daily(mode).open()]).collect()
        };
        let only_daily = common.daily || self.day.is_some();
        boards.retain(|board| {
            common.mode.is_none_or(|mode| mode == board.mode) && (board.day.is_some() || !only_daily)
        });
        let (mut online, mut all) = (self.world.then(|| Online::new(common)).transpose()?, Vec::new());
        for board in boards {
            let (rows, last) = match &mut online {
                Some(online) => world_rows(online, shelf, board, self.top as usize)?,
                None => own_rows(shelf, board, self.top as usize),
            };
            let (words, rows): (Vec<_>, Vec<_>) = rows.into_iter().unzip();
            all.push(json!({ "board": board.to_string(), "rows": rows }));
            if !self.json {
                say([board.title()]
                    .into_iter()
                    .chain(words)
                    .chain(last.map(|last| format!("     {last}")))
                    .collect::<Vec<_>>()
                    .join("\n"))?;
            }
        }
        match (self.json, all.is_empty()) {
            (true, _) => say(Value::from(all)),
            (false, true) => say(NO_RUNS),
            _ => Ok(()),
        }
    }

    pub fn run(self, common: &Common) -> Result<(), Failure> {
        if common.seed.is_some() {
            return Err("a seed has no board of its own: its runs are on the open board".into());
        }
        let mut shelf = Shelf::open(&common.store());
        if let Some(notice) =
            shelf.notice().filter(|_| matches!(self.action, None | Some(Action::Post { .. })))
        {
            return Err(notice.trim_end_matches('.').into());
        }
        let daily = |mode| {
            let today = Board::of(Choice::Daily.course(mode));
            Board { day: self.day.or(today.day), ..today }
        };
        let board = daily(common.mode.unwrap_or_default());
        let board = if common.daily || self.day.is_some() { board } else { board.open() };
        let mut online = match &self.action {
            None => return self.list(common, &mut shelf, daily),
            Some(Action::SignIn { account }) => return Online::new(common)?.sign_in(&shelf, account),
            Some(Action::SignOut) => {
                // This speaks only to the player's own server, so faulty settings must not stand in its way.
                let mut online =
                    Online::new(common).or_else(|_| Online::with(common, &Servers::default()))?;
                online.world.sign_out();
                online.until(&shelf, |world| !world.is_busy())?;
                return say("Signed out.");
            }
            Some(_) => Online::signed_in(common)?,
        };
        match &self.action {
            Some(Action::Post { file: Some(file) }) => {
                let playback = super::verified(file)?;
                online
                    .world
                    .may_post(playback.replay())
                    .map_err(|why| format!("{} is refused: {why}", file.display()))?;
                let name = shelf.add(playback.replay(), now(), None);
                online.world.post(&shelf, &name)?;
            }
            Some(Action::Post { file: None }) => {
                while !shelf.check(board, 1) {}
                match shelf.best(board) {
                    Some(best) => online.world.post(&shelf, &best.name)?,
                    None if online.world.waiting() > 0 => online.world.retry(),
                    None => return Err(format!("you have no run on {}", board.title()).into()),
                }
            }
            _ => online.world.delete(board),
        }
        online.until(&shelf, |world| !world.is_busy())
    }
}
