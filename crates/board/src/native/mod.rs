//! What the crate needs from an operating system. `web` has the same items for a browser.

mod listener;
mod names;
mod storage;
mod tasks;
mod transport;

pub(crate) use listener::Listener;
pub(crate) use names::Names;
pub(crate) use storage::Storage;
pub(crate) use tasks::Tasks;
pub(crate) use tokio::task::yield_now;
pub(crate) use tokio::time::sleep;
pub(crate) use transport::Transport;
