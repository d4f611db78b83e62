//! A score as it lies in a repository.

use crate::error::{Error, Fault};
use crate::identity::Player;
use crate::net::{Limits, xrpc};
use crate::shared::Shared;
use crate::text::plain;
use crate::{Claim, Config};
use data_encoding::BASE32_NOPAD;
use jacquard_common::deps::chrono::{DateTime, SecondsFormat, Utc};
use serde::Deserialize;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use std::sync::Arc;

/// The collection that holds the scores.
pub const COLLECTION: &str = "com.minomobi.lab.score";
pub(crate) const REPLAY_TYPE: &str = "application/octet-stream";
pub(crate) const SITE_BYTES: usize = 32;
pub(crate) const GAME_BYTES: usize = 64;
/// The largest integer that servers written in JavaScript keep exactly.
const LARGEST_VALUE: u64 = (1 << 53) - 1;

/// A score to post. Higher is better.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Score {
    /// The board: up to 64 ASCII letters, digits and `.-_:~`.
    pub game: String,
    /// The score, below 2⁵³.
    pub value: u64,
    /// What the score counts, in up to 32 bytes.
    pub unit: String,
    /// A note for other readers of the record. It is cut to 100 characters.
    pub detail: String,
    /// The proof, which must name the player who is signed in.
    pub replay: Vec<u8>,
}

impl Score {
    /// Whether a record can hold it.
    pub(crate) fn check(&self, config: &Config) -> Result<(), Fault> {
        check_name(&self.game, GAME_BYTES)?;
        let limit = config.replay_limit;
        if self.value > LARGEST_VALUE || self.unit.len() > 32 {
            Err(Fault::invalid("a record holds a score below 2^53 and a unit of up to 32 bytes"))
        } else if self.replay.is_empty() || self.replay.len() > limit {
            Err(Fault::invalid(format!("a replay must have 1 to {limit} bytes")))
        } else {
            Ok(())
        }
    }

    /// The record, given the server's reference to the uploaded replay.
    pub(crate) fn record(&self, site: &str, blob: &Value) -> Value {
        json!({
            "$type": COLLECTION,
            "site": site,
            "game": self.game,
            "value": self.value,
            "unit": self.unit,
            "higherIsBetter": true,
            "detail": plain(&self.detail, 99),
            "createdAt": timestamp(Utc::now()),
            "replay": blob,
        })
    }
}

/// The SHA-256 hash by which a blob is named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ContentId(pub [u8; 32]);

impl ContentId {
    /// Version 1, raw bytes, SHA-256, 32 bytes: the only form that a blob's id takes.
    const PREFIX: [u8; 4] = [0x01, 0x55, 0x12, 0x20];

    pub fn of(bytes: &[u8]) -> Self {
        Self(Sha256::digest(bytes).into())
    }

    /// The id in a blob reference.
    pub fn in_blob(blob: &Value) -> Option<Self> {
        let text = blob["ref"]["$link"].as_str()?.strip_prefix('b')?;
        let bytes = BASE32_NOPAD.decode(text.to_ascii_uppercase().as_bytes()).ok()?;
        bytes.strip_prefix(&Self::PREFIX)?.try_into().ok().map(Self)
    }

    pub fn text(self) -> String {
        format!("b{}", BASE32_NOPAD.encode(&[&Self::PREFIX[..], &self.0].concat()).to_ascii_lowercase())
    }
}

/// A well-formed score, not yet checked against its replay.
#[derive(Clone)]
pub(crate) struct Entry {
    pub player: Player,
    pub claim: Claim,
    pub created: DateTime<Utc>,
    pub replay: ContentId,
}

/// Whatever lies under a board's key.
#[derive(Deserialize)]
pub(crate) struct Stored {
    pub cid: Option<String>,
    value: Value,
}

impl Stored {
    pub async fn fetch(shared: &Shared, player: &Player, game: &str) -> Result<Option<Self>, Fault> {
        let key = key(&shared.config.site, game);
        let query = [("repo", player.did.as_str()), ("collection", COLLECTION), ("rkey", &key)];
        match shared.net.get_json(&xrpc(&player.server, "repo.getRecord", &query), Limits::DOCUMENT).await {
            Err(fault) if fault.is_absence() => Ok(None),
            result => result.map(Some),
        }
    }

    /// Gives `None` for another site's record.
    pub fn entry(&self, config: &Config, player: &Player, game: &str) -> Result<Option<Entry>, Fault> {
        let record = &self.value;
        if record["site"].as_str().is_some_and(|site| site != config.site) {
            return Ok(None);
        }
        let text_within = |name: &str, bytes: usize| {
            record[name].is_null() || record[name].as_str().is_some_and(|text| text.len() <= bytes)
        };
        let in_order = record["$type"] == COLLECTION
            && record["site"] == config.site.as_str()
            && record["game"] == game
            && matches!(record["higherIsBetter"], Value::Null | Value::Bool(true))
            && text_within("unit", 32)
            && text_within("detail", 4000)
            && record["replay"]["size"].as_u64().is_some_and(|size| size <= config.replay_limit as u64);
        let entry = || {
            let value = record["value"].as_u64().filter(|&value| in_order && value <= LARGEST_VALUE)?;
            Some(Entry {
                player: player.clone(),
                claim: Claim { did: player.did.clone(), game: game.to_owned(), value },
                created: DateTime::parse_from_rfc3339(record["createdAt"].as_str()?).ok()?.to_utc(),
                replay: ContentId::in_blob(&record["replay"])?,
            })
        };
        entry().map(Some).ok_or_else(|| Fault::invalid("the record is malformed"))
    }
}

impl Entry {
    /// The replay, from the cache or else from the player's server.
    pub async fn fetch_replay(&self, shared: &Shared) -> Result<Arc<[u8]>, Fault> {
        let limit = shared.config.replay_limit;
        if let Some(replay) = shared.cache.replay(self.replay, limit) {
            return Ok(replay);
        }
        let query = [("did", self.player.did.as_str()), ("cid", &self.replay.text())];
        let bytes = shared
            .net
            .get(&xrpc(&self.player.server, "sync.getBlob", &query), Limits::new(limit, 30))
            .await?;
        if ContentId::of(&bytes) != self.replay {
            return Err(Fault::invalid("the replay is not the one that the record names"));
        }
        Ok(bytes.into())
    }
}

/// The one key under which a player's score on a board lies.
pub(crate) fn key(site: &str, game: &str) -> String {
    format!("{site}-{game}")
}

pub(crate) fn check_name(name: &str, limit: usize) -> Result<(), Error> {
    let fits_a_key = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-_:~".contains(&byte));
    if fits_a_key && (1..=limit).contains(&name.len()) {
        Ok(())
    } else {
        Err(Error::Name { name: plain(name, 100), limit })
    }
}

pub(crate) fn timestamp(time: DateTime<Utc>) -> String {
    time.to_rfc3339_opts(SecondsFormat::Millis, true)
}
