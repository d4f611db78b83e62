//! A board for a toy game, whose replay is the player's DID followed by one tally mark for each point.
//!
//! `cargo run -p four-board --example tally -- --help`

use clap::{Parser, Subcommand};
use four_board::{Account, Boards, Check, Claim, Config, Outcome, Referee, Score};
use std::error::Error;
use std::path::PathBuf;
use std::task::Poll;
use std::thread;

#[derive(Parser)]
struct Options {
    /// Where the session and the cache are kept.
    #[arg(long)]
    folder: PathBuf,
    /// The server that lists the players.
    #[arg(long)]
    relay: String,
    /// The server that resolves identities.
    #[arg(long)]
    directory: String,
    /// A server that need not be public.
    #[arg(long)]
    allow: Vec<String>,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Sign in with a handle, a DID or a server.
    SignIn { who: String },
    /// Forget and revoke the session.
    SignOut,
    /// Say who is signed in.
    Account,
    /// Post a score.
    Post { game: String, points: u32 },
    /// Delete your score.
    Delete { game: String },
    /// List the best ten scores.
    Read { game: String },
}

struct Tally;

impl Referee for Tally {
    fn check(&self, claim: &Claim, replay: &[u8]) -> Check {
        let marks =
            replay.strip_prefix(claim.did.as_bytes()).filter(|marks| marks.iter().all(|&m| m == b'|'));
        let verdict = match marks {
            Some(marks) if marks.len() as u64 == claim.value => Ok(()),
            Some(marks) => Err(format!("it has {} marks", marks.len())),
            None => Err("it is not this player's tally".to_owned()),
        };
        Box::new(move || Poll::Ready(verdict.clone()))
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let Options { folder, relay, directory, allow, command } = Options::parse();
    let config = Config { relay, directory, allowed: allow, folder: Some(folder), ..Config::new("tally") };
    let main = thread::current();
    let boards = Boards::new(config, Tally, move || main.unpark())?;
    match command {
        Command::SignIn { who } => {
            boards.sign_in(&who);
            wait_while(|| boards.account() == Account::Starting);
            if let Account::Waiting { url } = boards.account() {
                println!("Open {url}");
            }
            wait_while(|| matches!(boards.account(), Account::Starting | Account::Waiting { .. }));
        }
        Command::SignOut => boards.sign_out(),
        Command::Account => match boards.account() {
            Account::SignedIn { did, handle } => println!("{}", handle.unwrap_or(did)),
            _ => println!("signed out"),
        },
        Command::Post { game, points } => {
            let Account::SignedIn { did, .. } = boards.account() else { return Err("sign in first".into()) };
            let replay = (did + &"|".repeat(points as usize)).into_bytes();
            boards.post(Score {
                game,
                value: points.into(),
                unit: "marks".into(),
                detail: String::new(),
                replay,
            });
        }
        Command::Delete { game } => boards.delete(&game),
        Command::Read { game } => {
            boards.read(&game, 10);
            wait_while(|| !boards.standings().done);
            let standings = boards.standings();
            for row in standings.rows {
                println!("{} {}", row.value, row.handle.unwrap_or(row.did));
            }
            println!("{} refused, {} unreachable", standings.refused, standings.unreachable);
            standings.error.map_or(Ok(()), Err)?;
        }
    }
    wait_while(|| boards.is_writing());
    for outcome in boards.outcomes() {
        match outcome {
            Outcome::Posted { .. } => println!("posted"),
            Outcome::KeptBetter { value, .. } => println!("kept {value}"),
            Outcome::Deleted { .. } => println!("deleted"),
            Outcome::PostFailed { why, .. }
            | Outcome::DeleteFailed { why, .. }
            | Outcome::SignInFailed { why } => {
                return Err(why.into());
            }
        }
    }
    Ok(())
}

fn wait_while(is_busy: impl Fn() -> bool) {
    while is_busy() {
        thread::park();
    }
}
