use crate::auth::{self, Session};
use crate::error::Fault;
use crate::platform::Tasks;
use crate::record::{GAME_BYTES, check_name};
use crate::shared::{Shared, lock};
use crate::{Account, Config, Error, Outcome, Referee, Score, Standings, read, write};
use futures_util::FutureExt;
use futures_util::future::{AbortHandle, Abortable};
use std::sync::{Arc, Mutex};

/// A game's boards, and the player's account. No method waits on the network: a window starts work with
/// some, and polls the others each frame.
///
/// Dropping it stops a read or a sign-in. Posts go on for as long as the process does.
pub struct Boards {
    shared: Arc<Shared>,
    tasks: Tasks,
    reading: Mutex<Option<Stop>>,
    signing_in: Mutex<Option<Stop>>,
}

/// Stops a task when dropped.
struct Stop(AbortHandle);

impl Drop for Stop {
    fn drop(&mut self) {
        self.0.abort();
    }
}

impl Boards {
    /// Loads the saved session, if there is one, and touches no network.
    ///
    /// `wake` is called when there is something new to poll, often from another thread.
    ///
    /// # Errors
    /// If the site's name or an address in `config` is malformed.
    pub fn new(
        config: Config,
        referee: impl Referee,
        wake: impl Fn() + Send + Sync + 'static,
    ) -> Result<Self, Error> {
        let shared = Arc::new(Shared::new(config, Box::new(referee), Box::new(wake))?);
        Ok(Self { shared, tasks: Tasks::default(), reading: Mutex::default(), signing_in: Mutex::default() })
    }

    /// Starts to read the best `top` scores of a board, in place of any read in progress.
    /// If it is the same board, its rows stay up while they are refreshed.
    pub fn read(&self, game: &str, top: usize) {
        let mut reading = lock(&self.reading);
        let turn = {
            let mut view = self.shared.view();
            let mut rows = std::mem::take(&mut view.standings.rows);
            rows.truncate(if view.standings.game == game { top } else { 0 });
            view.standings = Standings { game: game.to_owned(), rows, ..Standings::default() };
            view.read_turn += 1;
            view.read_turn
        };
        *reading = None;
        let name = game.to_owned();
        let work = async move |shared: Arc<Shared>| read::read(&shared, turn, &name, top).await;
        match check_name(game, GAME_BYTES).map_err(Fault::from).and_then(|()| self.start(work)) {
            Ok(stop) => *reading = Some(stop),
            Err(fault) => {
                let standings = &mut self.shared.view().standings;
                (standings.done, standings.error) = (true, Some(fault.to_string()));
            }
        }
    }

    /// The board last asked for, as far as it has been read.
    #[must_use]
    pub fn standings(&self) -> Standings {
        self.shared.view().standings.clone()
    }

    /// Who is signed in, or how far signing in has come.
    #[must_use]
    pub fn account(&self) -> Account {
        self.shared.view().account.clone()
    }

    /// Starts to sign in. The caller opens the address that [`Account::Waiting`] then gives.
    pub fn sign_in(&self, handle_or_did_or_server: &str) {
        let who = handle_or_did_or_server.to_owned();
        self.attempt(async move |shared, turn| auth::sign_in(&shared, turn, &who).await);
    }

    /// Gives up signing in. Whoever was signed in before still is.
    pub fn cancel_sign_in(&self) {
        self.next_attempt(Account::Starting);
        self.shared.pending.take();
        let account = Session::account(self.shared.session.get());
        self.shared.view().account = account;
    }

    /// Finishes signing in when the browser has come back to a page with `?code=…&state=…&iss=…`,
    /// or with `?error=…&state=…`. A native loopback client does this itself.
    pub fn finish_sign_in(&self, query: &str) {
        let query = query.to_owned();
        self.attempt(async move |shared, turn| auth::finish_sign_in(&shared, turn, &query).await);
    }

    /// Forgets the tokens at once, and then asks the server to revoke them.
    pub fn sign_out(&self) {
        self.next_attempt(Account::SignedOut);
        self.shared.pending.take();
        if let Some(session) = self.shared.session.take() {
            // If this cannot start, the tokens are forgotten all the same.
            self.errand(async move |shared| auth::sign_out(&shared, session).map(|()| None).await).ok();
        }
    }

    /// Posts a score for the player who is signed in now, if the referee accepts it. It replaces the
    /// player's score on that board, unless that one is at least as high and checks out.
    pub fn post(&self, score: Score) {
        let game = score.game.clone();
        self.write(
            async move |shared, did| write::post(&shared, &did, &score).await,
            move |why| Outcome::PostFailed { game, why },
        );
    }

    /// Deletes the player's score on a board, if there is one.
    pub fn delete(&self, game: &str) {
        let (name, game) = (game.to_owned(), game.to_owned());
        self.write(
            async move |shared, did| write::delete(&shared, &did, &name).await,
            move |why| Outcome::DeleteFailed { game, why },
        );
    }

    /// What has ended since the last call. Each post and each deletion has exactly one outcome.
    #[must_use]
    pub fn outcomes(&self) -> Vec<Outcome> {
        std::mem::take(&mut self.shared.view().outcomes)
    }

    /// Whether a post, a deletion or a revocation is under way. A command waits for these before it exits.
    #[must_use]
    pub fn is_writing(&self) -> bool {
        self.shared.view().errands > 0
    }

    fn start(&self, work: impl AsyncFnOnce(Arc<Shared>) + Send + 'static) -> Result<Stop, Fault> {
        let (shared, (handle, registration)) = (self.shared.clone(), AbortHandle::new_pair());
        self.tasks
            .spawn(move || Abortable::new(async move { work(shared).await }, registration).map(drop))?;
        Ok(Stop(handle))
    }

    /// Stops any sign-in, and gives the number of the next.
    fn next_attempt(&self, account: Account) -> u64 {
        *lock(&self.signing_in) = None;
        let mut view = self.shared.view();
        view.account = account;
        view.sign_in_turn += 1;
        view.sign_in_turn
    }

    fn attempt(&self, work: impl AsyncFnOnce(Arc<Shared>, u64) -> Result<(), Fault> + Send + 'static) {
        let turn = self.next_attempt(Account::Starting);
        let end = move |shared: &Shared, result: Result<(), Fault>| {
            let account = Session::account(shared.session.get());
            shared.show(|view| {
                if view.sign_in_turn == turn {
                    view.account = account;
                    view.outcomes
                        .extend(result.err().map(|fault| Outcome::SignInFailed { why: fault.to_string() }));
                }
            });
        };
        match self.start(async move |shared| end(&shared, work(shared.clone(), turn).await)) {
            Ok(stop) => *lock(&self.signing_in) = Some(stop),
            Err(fault) => end(&self.shared, Err(fault)),
        }
    }

    /// Starts work that is not stopped halfway.
    fn errand(
        &self,
        work: impl AsyncFnOnce(Arc<Shared>) -> Option<Outcome> + Send + 'static,
    ) -> Result<(), Fault> {
        let shared = self.shared.clone();
        shared.view().errands += 1;
        let started = self.tasks.spawn(move || async move {
            let outcome = work(shared.clone()).await;
            shared.show(|view| {
                view.outcomes.extend(outcome);
                view.errands -= 1;
            });
        });
        started.inspect_err(|_| self.shared.view().errands -= 1)
    }

    fn write(
        &self,
        work: impl AsyncFnOnce(Arc<Shared>, String) -> Result<Outcome, Fault> + Send + 'static,
        failed: impl FnOnce(String) -> Outcome + Clone + Send + 'static,
    ) {
        let (account, failed_later) = (self.account(), failed.clone());
        let started = self.errand(async move |shared| {
            let _turn = shared.writing.lock().await;
            let result = match account {
                Account::SignedIn { did, .. } => work(shared.clone(), did).await,
                _ => Err(Fault::other("nobody is signed in")),
            };
            Some(result.unwrap_or_else(|fault| failed_later(fault.to_string())))
        });
        if let Err(fault) = started {
            self.shared.show(|view| view.outcomes.push(failed(fault.to_string())));
        }
    }
}
