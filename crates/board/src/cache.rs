use crate::Claim;
use crate::platform::Storage;
use crate::record::ContentId;
use crate::shared::lock;
use data_encoding::BASE64_NOPAD;
use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};

const ACCEPTED_FILE: &str = "accepted-v1.txt";
const ACCEPTED: usize = 1024;
const REFUSED: usize = 20_000;
const REPLAYS: usize = 1024;
const REPLAY_BYTES: usize = 32 << 20;

/// Verdicts and accepted replays, within bounds.
///
/// Refusals are not saved, so a game that has been put right looks at those replays afresh.
pub(crate) struct Cache {
    storage: Storage,
    accepted: OnceLock<Mutex<VecDeque<String>>>,
    refused: Mutex<HashMap<String, String>>,
    replays: Mutex<VecDeque<(ContentId, Arc<[u8]>)>>,
}

impl Cache {
    pub fn new(storage: Storage) -> Self {
        Self { storage, accepted: OnceLock::new(), refused: Mutex::default(), replays: Mutex::default() }
    }

    pub fn verdict(&self, claim: &Claim, id: ContentId) -> Option<Result<(), String>> {
        let key = key(claim, id);
        let refusal = lock(&self.refused).get(&key).cloned();
        refusal.map(Err).or_else(|| self.accepted().contains(&key).then_some(Ok(())))
    }

    pub fn keep_verdict(&self, claim: &Claim, id: ContentId, verdict: &Result<(), String>) {
        if let Err(why) = verdict {
            let mut refused = lock(&self.refused);
            if refused.len() >= REFUSED {
                refused.clear();
            }
            refused.insert(key(claim, id), why.clone());
        } else {
            let mut accepted = self.accepted();
            accepted.push_front(key(claim, id));
            accepted.truncate(ACCEPTED);
            self.storage.write(ACCEPTED_FILE, &accepted.make_contiguous().join("\n"));
        }
    }

    pub fn replay(&self, id: ContentId, limit: usize) -> Option<Arc<[u8]>> {
        let held = lock(&self.replays).iter().find(|(held, _)| *held == id).map(|(_, replay)| replay.clone());
        held.or_else(|| {
            self.storage
                .read_replay(&id.text(), limit)
                .filter(|bytes| ContentId::of(bytes) == id)
                .map(Arc::from)
        })
    }

    pub fn keep_replay(&self, id: ContentId, replay: &Arc<[u8]>) {
        let mut replays = lock(&self.replays);
        if replays.iter().any(|(held, _)| *held == id) {
            return;
        }
        replays.push_front((id, replay.clone()));
        replays.truncate(REPLAYS);
        let mut total = 0;
        replays.retain(|(_, replay)| {
            total += replay.len();
            total <= REPLAY_BYTES
        });
        self.storage.write_replay(&id.text(), replay);
    }

    fn accepted(&self) -> MutexGuard<'_, VecDeque<String>> {
        lock(self.accepted.get_or_init(|| {
            let saved = self.storage.read(ACCEPTED_FILE).unwrap_or_default();
            Mutex::new(saved.lines().take(ACCEPTED).map(str::to_owned).collect())
        }))
    }
}

/// No part can hold a space, so different claims have different keys.
fn key(Claim { did, game, value }: &Claim, id: ContentId) -> String {
    BASE64_NOPAD.encode(&ContentId::of(format!("{did} {game} {value} {}", id.text()).as_bytes()).0)
}
