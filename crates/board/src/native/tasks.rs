use crate::error::Fault;
use crate::shared::lock;
use futures_util::future::LocalBoxFuture;
use std::sync::Mutex;
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};
use tokio::task::{LocalSet, spawn_local};

type Start = Box<dyn FnOnce() -> LocalBoxFuture<'static, ()> + Send>;

/// One background thread, started by the first task. Once this is dropped, it ends with its last task.
#[derive(Default)]
pub(crate) struct Tasks(Mutex<Option<UnboundedSender<Start>>>);

impl Tasks {
    /// Tasks begin in the order in which they were spawned.
    pub fn spawn<F>(&self, start: impl FnOnce() -> F + Send + 'static) -> Result<(), Fault>
    where
        F: Future<Output = ()> + 'static,
    {
        let failed = |why: String| Fault::other(format!("the network thread could not run: {why}"));
        let mut slot = lock(&self.0);
        let sender = match &mut *slot {
            Some(sender) => sender,
            None => slot.insert(start_thread().map_err(|error| failed(error.to_string()))?),
        };
        sender.send(Box::new(|| Box::pin(start()))).map_err(|error| failed(error.to_string()))
    }
}

fn start_thread() -> std::io::Result<UnboundedSender<Start>> {
    let (sender, mut receiver) = unbounded_channel::<Start>();
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    std::thread::Builder::new().name("boards".into()).spawn(move || {
        let tasks = LocalSet::new();
        tasks.spawn_local(async move {
            while let Some(start) = receiver.recv().await {
                spawn_local(start());
            }
        });
        runtime.block_on(tasks);
        runtime.shutdown_background();
    })?;
    Ok(sender)
}
