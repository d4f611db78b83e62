//! The world's boards, and the runs that wait to be posted to them.

use std::collections::{BTreeMap, BTreeSet};
use std::task::Poll;

use four_board::{Account, Boards, Claim, Config, Outcome, Score, Standings};
use four_shell::{Failure, Saved, Store, Stored};
use serde::{Deserialize, Serialize};

use super::{Board, Shelf, metres};
use crate::replay::{Flier, MOST_BYTES, Refusal, Replay};
use crate::sim::STEP;

/// Our records' `site`. The browser game's foam is another, so its scores are not ours.
const SITE: &str = "plateau-rs";

/// Where the world's boards are found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Servers {
    /// Lists the players.
    pub relay: String,
    /// Says which server holds each.
    pub directory: String,
    /// Servers that may be reached though they are not public HTTPS ones.
    pub allowed: Vec<String>,
}

impl Default for Servers {
    fn default() -> Self {
        let Config { relay, directory, allowed, .. } = Config::new(SITE);
        Self { relay, directory, allowed }
    }
}

impl Stored for Servers {
    const NAME: &'static str = "servers";
    const VERSION: u64 = 1;
    /// The public servers must never be asked in place of the player's own.
    const DEFAULT_WILL_DO: bool = false;
}

struct Referee;

impl four_board::Referee for Referee {
    fn check(&self, claim: &Claim, replay: &[u8]) -> Box<dyn FnMut() -> Poll<Result<(), String>> + Send> {
        let mut check =
            Board::named(&claim.game).map(|board| board.check(replay, claim.value, Some(&claim.did)));
        Box::new(move || {
            let verdict = check.as_mut().map_or(Poll::Ready(Err(Refusal::OtherBoard)), |check| check());
            verdict.map_err(|refusal| refusal.to_string())
        })
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Post {
    /// Its name on the shelf.
    run: String,
    metres: u64,
    /// Who was signed in when it was asked for.
    player: Option<String>,
}

/// The runs that the player asked to post, and that no server has taken yet.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Outbox {
    /// By the board's name.
    waiting: BTreeMap<String, Post>,
}

impl Stored for Outbox {
    const NAME: &'static str = "outbox";
    const VERSION: u64 = 1;
}

/// The player's link to the world's boards. It never waits, and is silent until it is asked for something.
pub struct World {
    /// For reading boards, and signing in and out.
    pub client: Boards,
    outbox: Saved<Outbox>,
    /// The posts under way, by board, with their metres.
    sending: BTreeMap<String, u64>,
    /// The boards whose posts are to be sent as soon as they can be.
    due: BTreeSet<String>,
}

impl World {
    /// `wake` is called when there is news.
    ///
    /// # Errors
    /// If an address is not one.
    pub fn new(
        store: &Store,
        servers: &Servers,
        wake: impl Fn() + Send + Sync + 'static,
    ) -> Result<Self, Failure> {
        let Servers { relay, directory, allowed } = servers.clone();
        let folder = store.folder().map(|folder| folder.join("world"));
        let config =
            Config { relay, directory, allowed, folder, replay_limit: MOST_BYTES, ..Config::new(SITE) };
        #[cfg(target_arch = "wasm32")]
        let config = Config { client: Self::hosted().unwrap_or(config.client), ..config };
        let (sending, due) = Default::default();
        Ok(Self { client: Boards::new(config, Referee, wake)?, outbox: store.open(), sending, due })
    }

    /// The site's own client, if the page was built with the site's address.
    #[cfg(target_arch = "wasm32")]
    fn hosted() -> Option<four_board::Client> {
        let metadata_url = four_shell::page::meta("client-metadata")?;
        Some(four_board::Client::Hosted {
            redirect_url: metadata_url.rsplit_once('/')?.0.to_owned() + "/",
            metadata_url,
        })
    }

    /// The signed-in player's DID.
    #[must_use]
    pub fn player(&self) -> Option<String> {
        if let Account::SignedIn { did, .. } = self.client.account() { Some(did) } else { None }
    }

    /// Whether a replay is one that this player may post.
    ///
    /// # Errors
    /// With the reason why not.
    pub fn may_post(&self, replay: &Replay) -> Result<(), Refusal> {
        match self.player() {
            _ if replay.flier != Flier::Player => Err(Refusal::Unranked(replay.flier)),
            Some(player) if ![&player, ""].contains(&replay.player.as_str()) => Err(Refusal::OtherPlayer),
            _ => Ok(()),
        }
    }

    /// Asks for a run on the shelf to be posted to each board that it counts on, once the player is signed in.
    ///
    /// # Errors
    /// If it is not a player's own run.
    pub fn post(&mut self, shelf: &Shelf, name: &str) -> Result<(), Failure> {
        let replay = Replay::from_bytes(&shelf.file(name)?)?;
        self.may_post(&replay)?;
        let (own, post) = (
            Board::of(replay.course),
            Post { run: name.into(), metres: replay.ending.metres, player: self.player() },
        );
        self.outbox.change(move |outbox| {
            for board in [own, own.open()] {
                let waiting = outbox.waiting.entry(board.to_string()).or_default();
                if post.metres >= waiting.metres || post.player != waiting.player {
                    waiting.clone_from(&post);
                }
            }
        });
        self.retry();
        Ok(())
    }

    /// Sends all that waits, once the player is signed in.
    pub fn retry(&mut self) {
        self.due.extend(self.outbox.waiting.keys().cloned());
    }

    /// How many posts wait.
    #[must_use]
    pub fn waiting(&self) -> usize {
        self.outbox.waiting.len()
    }

    /// Whether a post or a deletion is under way.
    #[must_use]
    pub fn is_busy(&self) -> bool {
        self.client.is_writing()
            || !self.sending.is_empty()
            || !self.due.is_empty() && self.player().is_some()
    }

    /// How the reading of a board has gone, in words.
    #[must_use]
    pub fn summary(standings: &Standings) -> String {
        let state = match (standings.done, standings.rows.is_empty()) {
            (false, _) => "Fetching runs and flying them again…",
            (true, true) => "No run has been posted here yet.",
            (true, false) => "Each of these was flown again on this device.",
        };
        let counts = [(standings.refused, "Refused"), (standings.unreachable, "Out of reach")];
        let counts =
            counts.iter().filter(|(count, _)| *count > 0).map(|(count, what)| format!(" {what}: {count}."));
        state.to_owned() + &counts.collect::<String>()
    }

    /// Whether a server could send the player back here. A page needs its site's metadata, or to be on loopback.
    #[must_use]
    pub fn can_sign_in() -> bool {
        #[cfg(target_arch = "wasm32")]
        return Self::hosted().is_some() || four_shell::page::beside("").starts_with("http://127.0.0.1");
        #[cfg(not(target_arch = "wasm32"))]
        true
    }

    /// Gives up the posts that wait. Their runs stay on the shelf.
    pub fn discard(&mut self) {
        self.due.clear();
        self.outbox.change(|outbox| outbox.waiting.clear());
    }

    /// Signs out. What waited is given up, so that it cannot go out under another name.
    pub fn sign_out(&mut self) {
        self.discard();
        self.client.sign_out();
    }

    /// Deletes the player's score on a board.
    pub fn delete(&mut self, board: Board) {
        self.settle(board.to_string(), u64::MAX);
        self.client.delete(&board.to_string());
    }

    /// Takes a board's post out of the outbox, unless a better run than `metres` has come to wait there.
    fn settle(&mut self, game: String, metres: u64) {
        self.outbox
            .change(move |outbox| outbox.waiting.retain(|own, run| *own != game || run.metres > metres));
    }

    fn send(&mut self, shelf: &Shelf, game: &str, player: &str) -> Result<(), Failure> {
        let Some(post) = self.outbox.waiting.get(game) else { return Ok(()) };
        if post.player.as_ref().is_some_and(|own| own != player) {
            return Err("it was meant for another account".into());
        }
        let replay = Replay::from_bytes(&shelf.file(&post.run)?)?;
        self.may_post(&replay)?;
        let (value, detail) = (
            replay.ending.metres,
            format!("{:.1} s, seed {}", replay.inputs.len() as f64 * STEP, replay.course.seed),
        );
        let replay = Replay { player: player.into(), ..replay }.to_bytes();
        self.client.post(Score { game: game.into(), value, unit: "m".into(), detail, replay });
        self.sending.insert(game.into(), value);
        Ok(())
    }

    /// Sends what is due, and gives what has gone well or badly since the last call, in words.
    pub fn news(&mut self, shelf: &Shelf) -> Vec<Result<String, String>> {
        let title = |game: &str| Board::named(game).map_or_else(|| game.into(), Board::title);
        let mut news = Vec::new();
        for outcome in self.client.outcomes() {
            if let Outcome::Posted { game } | Outcome::KeptBetter { game, .. } = &outcome {
                let sent = self.sending.remove(game).unwrap_or(0);
                self.settle(game.clone(), sent);
            }
            news.push(match outcome {
                Outcome::Posted { game } => Ok(format!("Posted to {}.", title(&game))),
                Outcome::KeptBetter { game, value } => {
                    Ok(format!("Your {} stays on {}.", metres(value), title(&game)))
                }
                Outcome::Deleted { game } => Ok(format!("Deleted from {}.", title(&game))),
                Outcome::PostFailed { game, why } => {
                    self.sending.remove(&game);
                    Err(format!("Not posted to {}: {why}. It is kept for another try.", title(&game)))
                }
                Outcome::DeleteFailed { game, why } => {
                    Err(format!("Not deleted from {}: {why}.", title(&game)))
                }
                Outcome::SignInFailed { why } => Err(format!("Not signed in: {why}.")),
            });
        }
        if let Some(player) = self.player() {
            let ready: Vec<_> = self.due.extract_if(.., |game| !self.sending.contains_key(game)).collect();
            for game in ready {
                if let Err(error) = self.send(shelf, &game, &player) {
                    news.push(Err(format!("Not posted to {}: {error}.", title(&game))));
                    self.settle(game, u64::MAX);
                }
            }
        }
        news
    }
}
