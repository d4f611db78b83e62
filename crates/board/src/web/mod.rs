//! What the crate needs from a browser. `native` has the same items for an operating system.

mod storage;
mod transport;

use crate::error::Fault;
pub(crate) use gloo_timers::future::sleep;
pub(crate) use storage::Storage;
pub(crate) use transport::Transport;

/// Lets the browser draw and take input, which it does only between tasks.
pub(crate) async fn yield_now() {
    sleep(std::time::Duration::ZERO).await;
}

/// The page's own event loop.
#[derive(Default)]
pub(crate) struct Tasks(());

impl Tasks {
    /// Tasks begin in the order in which they were spawned.
    pub fn spawn<F>(&self, start: impl FnOnce() -> F + Send + 'static) -> Result<(), Fault>
    where
        F: Future<Output = ()> + 'static,
    {
        wasm_bindgen_futures::spawn_local(start());
        Ok(())
    }
}

/// A page cannot ask a name server.
#[derive(Default)]
pub(crate) struct Names(());

impl Names {
    pub async fn texts(&self, _: &str) -> Vec<String> {
        Vec::new()
    }
}

/// A page has no port to listen on: the browser returns to the page itself.
pub(crate) enum Listener {}

impl Listener {
    /// The address to return to, and nothing to listen there.
    pub async fn open() -> Result<(String, Option<Self>), Fault> {
        let page = web_sys::window().and_then(|window| url::Url::parse(&window.location().href().ok()?).ok());
        // Servers refuse to return to `localhost`, and 127.0.0.1 would not share its storage.
        page.filter(|page| page.scheme() == "http" && matches!(page.host_str(), Some("127.0.0.1" | "[::1]")))
            .map(|page| (page[..url::Position::AfterPath].to_owned(), None))
            .ok_or_else(|| {
                Fault::other("signing in needs a site with client metadata, or a page at http://127.0.0.1")
            })
    }

    pub async fn query(self, _: impl Fn(&str) -> bool) -> Option<String> {
        match self {}
    }
}
