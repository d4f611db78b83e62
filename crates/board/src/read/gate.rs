use crate::address;
use crate::error::Fault;
use futures_util::future::{Either, select};
use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::pin::pin;
use std::rc::Rc;
use tokio::sync::{Notify, Semaphore};
use url::Url;

const REQUESTS: usize = 64;
const REQUESTS_IN_A_LANE: usize = 8;
/// After this many outages in a row, a server is not asked again during the read.
const OUTAGES: usize = 8;

/// Bounds a read's requests, so that no one server can take every place or be waited for again and again.
pub(super) struct Gate {
    all: Semaphore,
    names: Semaphore,
    lanes: RefCell<HashMap<String, Rc<Semaphore>>>,
    health: RefCell<HashMap<String, Rc<Health>>>,
}

#[derive(Default)]
struct Health {
    outages: Cell<usize>,
    /// Ends the requests that are still waiting on the server.
    given_up: Notify,
}

impl Gate {
    pub fn new() -> Self {
        Self {
            all: Semaphore::new(REQUESTS),
            names: Semaphore::new(REQUESTS_IN_A_LANE),
            lanes: RefCell::default(),
            health: RefCell::default(),
        }
    }

    /// Runs a request to `server` when there is a place for it.
    pub async fn queue<T, F>(&self, server: &Url, request: impl FnOnce() -> F) -> Result<T, Fault>
    where
        F: Future<Output = Result<T, Fault>>,
    {
        let new_lane = || Rc::new(Semaphore::new(REQUESTS_IN_A_LANE));
        let lane = self.lanes.borrow_mut().entry(lane(server)).or_insert_with(new_lane).clone();
        let _places = (lane.acquire().await, self.all.acquire().await);
        // Thousands may be waiting here, so the request takes its memory only now.
        Box::pin(self.watch(server, request())).await
    }

    /// Confirms a handle when there is a place for it. Handles have a lane of their own.
    pub async fn queue_name<F: Future>(&self, confirm: impl FnOnce() -> F) -> F::Output {
        let _place = self.names.acquire().await;
        confirm().await
    }

    /// Runs a request to `server` at once, unless the server has been given up.
    pub async fn watch<T>(
        &self,
        server: &Url,
        request: impl Future<Output = Result<T, Fault>>,
    ) -> Result<T, Fault> {
        let host = address::host(server);
        let health = self.health.borrow_mut().entry(host.clone()).or_default().clone();
        let given_up = Fault::Down { host, how: "keeps failing to answer" };
        if health.outages.get() >= OUTAGES {
            return Err(given_up);
        }
        let result = match select(pin!(request), pin!(health.given_up.notified())).await {
            Either::Left((result, _)) => result,
            Either::Right(_) => return Err(given_up),
        };
        health
            .outages
            .update(|count| if result.as_ref().is_err_and(Fault::is_outage) { count + 1 } else { 0 });
        if health.outages.get() >= OUTAGES {
            health.given_up.notify_waiters();
        }
        result
    }
}

/// Subdomains and ports cost nothing, so all the servers under one domain share a lane.
pub(super) fn lane(server: &Url) -> String {
    let name = server.domain().unwrap_or_default().trim_end_matches('.');
    let mut labels = name.rsplit('.');
    match (labels.next(), labels.next()) {
        (Some(last), Some(domain)) => format!("{domain}.{last}"),
        _ => address::host(server),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn servers_under_one_domain_share_a_lane() {
        let lane = |address: &str| super::lane(&address.parse().unwrap());
        assert_eq!(lane("https://a.b.flood.test:444"), lane("https://c.flood.test."));
        assert_ne!(lane("https://a.flood.test"), lane("https://a.honest.test"));
    }
}
