//! Posting and deleting the player's own score.

use crate::auth::Session;
use crate::error::Fault;
use crate::record::{COLLECTION, ContentId, Entry, GAME_BYTES, REPLAY_TYPE, Stored, check_name, key};
use crate::referee::judge;
use crate::shared::Shared;
use crate::{Claim, Outcome, Score};
use serde_json::json;
use std::sync::Arc;

const JSON: &str = "application/json";
/// How often to start over when another game changes the record between our reading and our writing.
const ATTEMPTS: usize = 3;

pub(crate) async fn post(shared: &Arc<Shared>, did: &str, score: &Score) -> Result<Outcome, Fault> {
    let (config, game) = (&shared.config, score.game.clone());
    score.check(config)?;
    let mut session = Session::of(shared, did)?;
    // A score that every reader would refuse must not displace one that they accept.
    let (claim, id) =
        (Claim { did: did.to_owned(), game: game.clone(), value: score.value }, ContentId::of(&score.replay));
    judge(shared, &claim, id, &score.replay.as_slice().into()).await?;
    let player = shared.identities.resolve(did).await?;
    for _ in 0..ATTEMPTS {
        let stored = Stored::fetch(shared, &player, &game).await?;
        let old = stored.as_ref().and_then(|stored| stored.entry(config, &player, &game).ok().flatten());
        if let Some(old) = old.filter(|old| old.claim.value >= score.value) {
            if old.claim == claim && old.replay == id {
                return Ok(Outcome::Posted { game });
            }
            if checks_out(shared, &old).await? {
                return Ok(Outcome::KeptBetter { game, value: old.claim.value });
            }
        }
        let uploaded = session.call(shared, "repo.uploadBlob", REPLAY_TYPE, &score.replay).await?;
        if ContentId::in_blob(&uploaded["blob"]) != Some(id) {
            return Err(Fault::other("the server did not keep the replay as it was sent"));
        }
        let put = json!({
            "repo": did,
            "collection": COLLECTION,
            "rkey": key(&config.site, &game),
            "record": score.record(&config.site, &uploaded["blob"]),
            "swapRecord": stored.and_then(|stored| stored.cid),
        });
        match session.call(shared, "repo.putRecord", JSON, put.to_string().as_bytes()).await {
            Err(fault) if fault.has_code("InvalidSwap") => {}
            result => return result.map(|_| Outcome::Posted { game }),
        }
    }
    Err(Fault::other("another game keeps changing the score"))
}

pub(crate) async fn delete(shared: &Arc<Shared>, did: &str, game: &str) -> Result<Outcome, Fault> {
    check_name(game, GAME_BYTES)?;
    let delete = json!({ "repo": did, "collection": COLLECTION, "rkey": key(&shared.config.site, game) });
    Session::of(shared, did)?.call(shared, "repo.deleteRecord", JSON, delete.to_string().as_bytes()).await?;
    Ok(Outcome::Deleted { game: game.to_owned() })
}

/// An error means that we cannot tell for now.
async fn checks_out(shared: &Shared, entry: &Entry) -> Result<bool, Fault> {
    let verdict =
        async { judge(shared, &entry.claim, entry.replay, &entry.fetch_replay(shared).await?).await };
    match verdict.await {
        Err(fault) if fault.is_refusal() => Ok(false),
        verdict => verdict.map(|()| true),
    }
}
