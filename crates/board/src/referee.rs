use crate::error::Fault;
use crate::platform::yield_now;
use crate::record::ContentId;
use crate::shared::Shared;
use crate::text::plain;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::task::Poll;
use std::time::Duration;
use web_time::Instant;

/// How long checking runs before the network, or the browser, gets the thread.
const SLICE: Duration = Duration::from_millis(4);
/// How much of the referee's time one replay may take.
const LONGEST_CHECK: Duration = Duration::from_secs(120);

/// What a record says, and whose repository it is in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Claim {
    /// The repository's owner. The replay must name the same player, or anyone could post a copy of it.
    pub did: String,
    /// The board.
    pub game: String,
    /// The score.
    pub value: u64,
}

/// A check in progress. Each call does a few milliseconds of work; an error gives the reason for refusing.
pub type Check = Box<dyn FnMut() -> Poll<Result<(), String>> + Send>;

/// The game's rules.
pub trait Referee: Send + Sync + 'static {
    /// Starts to check that a stranger's `replay` bears out `claim`.
    ///
    /// Verdicts are cached, so they must depend on nothing else: new rules need new board names.
    fn check(&self, claim: &Claim, replay: &[u8]) -> Check;
}

/// The verdict on a replay whose content id is `id`, from the cache or else from the referee.
pub(crate) async fn judge(
    shared: &Shared,
    claim: &Claim,
    id: ContentId,
    replay: &Arc<[u8]>,
) -> Result<(), Fault> {
    let verdict = match shared.cache.verdict(claim, id) {
        Some(verdict) => verdict,
        None => {
            let verdict = run(shared, claim, replay).await?.map_err(|why| plain(&why, 160));
            shared.cache.keep_verdict(claim, id, &verdict);
            verdict
        }
    };
    verdict.map_err(|why| Fault::invalid(format!("the replay was refused: {why}")))?;
    shared.cache.keep_replay(id, replay);
    Ok(())
}

async fn run(shared: &Shared, claim: &Claim, replay: &[u8]) -> Result<Result<(), String>, Fault> {
    let (mut check, mut spent) = (None, Duration::ZERO);
    while spent < LONGEST_CHECK {
        let _turn = shared.slice.lock().await;
        yield_now().await;
        let start = Instant::now();
        while start.elapsed() < SLICE {
            let step = || check.get_or_insert_with(|| shared.referee.check(claim, replay))();
            match catch_unwind(AssertUnwindSafe(step)) {
                Ok(Poll::Pending) => {}
                Ok(Poll::Ready(verdict)) => return Ok(verdict),
                Err(_) => return Ok(Err("it made the referee panic".into())),
            }
        }
        spent += start.elapsed();
    }
    Err(Fault::other("the replay took too long to check"))
}
