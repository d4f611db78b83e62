use crate::auth::{Pending, Session, Slot};
use crate::cache::Cache;
use crate::identity::Identities;
use crate::net::Net;
use crate::platform::Storage;
use crate::{Account, Config, Error, Outcome, Referee, Standings, address, record};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use url::Url;

/// What the handle and its tasks have in common.
pub(crate) struct Shared {
    pub config: Config,
    pub relay: Url,
    pub net: Arc<Net>,
    pub identities: Identities,
    pub storage: Storage,
    pub cache: Cache,
    pub session: Slot<Session>,
    pub pending: Slot<Pending>,
    pub referee: Box<dyn Referee>,
    /// Checks take turns, so that however many there are, the thread is held for one slice at a time.
    pub slice: tokio::sync::Mutex<()>,
    /// Posts and deletions run one at a time, in the order asked.
    pub writing: tokio::sync::Mutex<()>,
    view: Mutex<View>,
    wake: Box<dyn Fn() + Send + Sync>,
}

/// The window takes this lock every frame, so nothing slow happens under it.
#[derive(Default)]
pub(crate) struct View {
    pub standings: Standings,
    pub account: Account,
    pub outcomes: Vec<Outcome>,
    /// The numbers of the latest read and sign-in. A task that has been replaced shows nothing more.
    pub read_turn: u64,
    pub sign_in_turn: u64,
    /// How many posts, deletions and revocations have not ended.
    pub errands: usize,
}

impl Shared {
    pub fn new(
        config: Config,
        referee: Box<dyn Referee>,
        wake: Box<dyn Fn() + Send + Sync>,
    ) -> Result<Self, Error> {
        record::check_name(&config.site, record::SITE_BYTES)?;
        config.client.check()?;
        let (relay, directory) = (address::parse(&config.relay)?, address::parse(&config.directory)?);
        let allowed: Vec<Url> = config.allowed.iter().map(|a| address::parse(a)).collect::<Result<_, _>>()?;
        let net = Arc::new(Net::new([&relay, &directory].into_iter().chain(&allowed).cloned().collect()));
        let storage = Storage::new(&config);
        let session = Slot::<Session>::new("session.json", storage.clone());
        Ok(Self {
            identities: Identities::new(net.clone(), directory, allowed),
            cache: Cache::new(storage.clone()),
            pending: Slot::new("sign-in.json", storage.clone()),
            view: Mutex::new(View { account: Session::account(session.get()), ..View::default() }),
            slice: tokio::sync::Mutex::default(),
            writing: tokio::sync::Mutex::default(),
            config,
            relay,
            net,
            storage,
            session,
            referee,
            wake,
        })
    }

    pub fn view(&self) -> MutexGuard<'_, View> {
        lock(&self.view)
    }

    /// Changes the view from a task, and then wakes the window.
    pub fn show(&self, change: impl FnOnce(&mut View)) {
        change(&mut self.view());
        (self.wake)();
    }
}

/// Every value under a lock here is whole between any two statements, so poisoning means nothing.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
