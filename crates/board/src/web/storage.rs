use crate::Config;
use js_sys::{Function, Promise, Reflect};
use tokio::sync::oneshot;
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use wasm_bindgen_futures::future_to_promise;

/// The page's local storage, under a prefix.
#[derive(Clone)]
pub(crate) struct Storage(String);

impl Storage {
    pub fn new(config: &Config) -> Self {
        Self(format!("four-board/{}/", config.site))
    }

    pub fn read(&self, name: &str) -> Option<String> {
        local()?.get_item(&self.key(name)).ok()?
    }

    /// Returns whether it worked.
    pub fn write(&self, name: &str, text: &str) -> bool {
        local().is_some_and(|local| local.set_item(&self.key(name), text).is_ok())
    }

    /// Returns whether it worked.
    pub fn remove(&self, name: &str) -> bool {
        local().is_none_or(|local| local.remove_item(&self.key(name)).is_ok())
    }

    /// Strangers' replays stay in memory: the few megabytes of local storage are for the player's own.
    pub fn read_replay(&self, _name: &str, _limit: usize) -> Option<Vec<u8>> {
        None
    }

    /// See [`Self::read_replay`].
    pub fn write_replay(&self, _name: &str, _replay: &[u8]) {}

    /// Waits until no other tab holds the lock, and holds it until the result is dropped.
    /// Where there are no Web Locks, the work goes ahead without one.
    pub async fn lock(&self) -> Option<oneshot::Sender<()>> {
        let locks = Reflect::get(&web_sys::window()?.navigator(), &"locks".into()).ok()?;
        let request: Function = Reflect::get(&locks, &"request".into()).ok()?.dyn_into().ok()?;
        let (guard, released) = oneshot::channel();
        let (grant, granted) = oneshot::channel();
        let hold = Closure::once_into_js(move || -> Promise {
            grant.send(()).ok();
            future_to_promise(async { Ok(released.await.is_ok().into()) })
        });
        let held: Promise =
            request.call2(&locks, &self.key("session").into(), &hold).ok()?.dyn_into().ok()?;
        // The request settles early only if the browser denies it.
        futures_util::future::select(granted, wasm_bindgen_futures::JsFuture::from(held)).await;
        Some(guard)
    }

    fn key(&self, name: &str) -> String {
        format!("{}{name}", self.0)
    }
}

fn local() -> Option<web_sys::Storage> {
    web_sys::window()?.local_storage().ok()?
}
