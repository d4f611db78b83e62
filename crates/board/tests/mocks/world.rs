//! A relay, a directory and data servers, with a toy game whose replay reads `DID value`.

use crate::server::{Reply, Request, Server};
use four_board::{Boards, COLLECTION, Check, Claim, Config, Referee, Standings};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::task::Poll;
use std::time::{Duration, Instant};

pub struct Player {
    pub server: String,
    pub handle: String,
    pub record: Value,
    pub replay: Vec<u8>,
}

type Players = Arc<Mutex<BTreeMap<String, Player>>>;

pub struct World {
    pub config: Config,
    pub relay: Arc<Server>,
    pub directory: Arc<Server>,
    players: Players,
    checks: Arc<AtomicUsize>,
}

impl World {
    pub fn new() -> Self {
        let players = Players::default();
        let (listed, known) = (players.clone(), players.clone());
        let relay = Server::start(move |request| {
            let after = request.fields.get("cursor").cloned().unwrap_or_default();
            let page: Vec<_> =
                listed.lock().unwrap().keys().filter(|did| **did > after).take(300).cloned().collect();
            let repos: Vec<_> = page.iter().map(|did| json!({ "did": did })).collect();
            Reply::json(200, &json!({ "repos": repos, "cursor": page.get(299) }))
        });
        let directory = Server::start(move |request| {
            let players = known.lock().unwrap();
            let Player { server, handle, .. } = &players[&request.name];
            let service = json!({ "id": "#atproto_pds", "type": "AtprotoPersonalDataServer", "serviceEndpoint": server });
            Reply::json(
                200,
                &json!({ "id": request.name, "alsoKnownAs": [format!("at://{handle}")], "service": [service] }),
            )
        });
        let (relay_url, directory_url) = (relay.url.clone(), directory.url.clone());
        let config =
            Config { relay: relay_url, directory: directory_url, replay_limit: 1000, ..Config::new("toy") };
        Self { config, relay, directory, players, checks: Arc::default() }
    }

    /// An allowed data server, which is honest wherever `quirk` gives no reply.
    pub fn server_with(
        &mut self,
        quirk: impl Fn(&Request) -> Option<Reply> + Send + Sync + 'static,
    ) -> Arc<Server> {
        let players = self.players.clone();
        let server =
            Server::start(move |request| quirk(request).unwrap_or_else(|| honest(&players, request)));
        self.config.allowed.push(server.url.clone());
        server
    }

    pub fn server(&mut self) -> Arc<Server> {
        self.server_with(|_| None)
    }

    /// Adds a player with a true score, and then changes what the test needs.
    pub fn add_with(&self, server: &str, value: u64, change: impl FnOnce(&mut Player)) -> String {
        let mut players = self.players.lock().unwrap();
        let letters = data_encoding::BASE32_NOPAD.encode(&Sha256::digest(players.len().to_string())[..15]);
        let did = format!("did:plc:{}", letters.to_lowercase());
        let replay = format!("{did} {value}").into_bytes();
        let record = json!({
            "$type": COLLECTION, "site": "toy", "game": "open", "value": value,
            "createdAt": "2027-01-02T12:00:00Z", "replay": blob(&replay),
        });
        let mut player = Player { server: server.into(), handle: String::new(), record, replay };
        change(&mut player);
        players.insert(did.clone(), player);
        did
    }

    pub fn add(&self, server: &str, value: u64) -> String {
        self.add_with(server, value, |_| {})
    }

    pub fn change(&self, did: &str, change: impl FnOnce(&mut Player)) {
        change(self.players.lock().unwrap().get_mut(did).unwrap());
    }

    pub fn boards(&self) -> Boards {
        Boards::new(self.config.clone(), Toy(self.checks.clone()), || {}).unwrap()
    }

    pub fn checks(&self) -> usize {
        self.checks.load(SeqCst)
    }
}

fn honest(players: &Players, request: &Request) -> Reply {
    let players = players.lock().unwrap();
    let field = |name: &str| request.fields[name].as_str();
    let found = match request.name.as_str() {
        "getRecord" if field("rkey") == "toy-open" => {
            Some(json!({ "cid": "old", "value": players[field("repo")].record }))
        }
        "getBlob" => return Reply::bytes(&players[field("did")].replay),
        "resolveHandle" => (players.iter())
            .find(|(_, player)| field("handle") == format!("p{}.test", player.record["value"]))
            .map(|(did, _)| json!({ "did": did })),
        _ => None,
    };
    found.map_or_else(|| Reply::json(400, &json!({ "error": "NotFound" })), |body| Reply::json(200, &body))
}

pub fn blob(bytes: &[u8]) -> Value {
    let id = data_encoding::BASE32_NOPAD.encode(&[&[1, 0x55, 0x12, 32][..], &Sha256::digest(bytes)].concat());
    json!({ "$type": "blob", "ref": { "$link": format!("b{}", id.to_lowercase()) }, "size": bytes.len() })
}

struct Toy(Arc<AtomicUsize>);

impl Referee for Toy {
    fn check(&self, claim: &Claim, replay: &[u8]) -> Check {
        self.0.fetch_add(1, SeqCst);
        let is_true = replay == format!("{} {}", claim.did, claim.value).as_bytes();
        let mut steps = 0..3;
        Box::new(move || match steps.next() {
            Some(_) => Poll::Pending,
            None => Poll::Ready(if is_true { Ok(()) } else { Err("false".into()) }),
        })
    }
}

pub fn wait<T>(mut poll: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(result) = poll() {
            return result;
        }
        assert!(start.elapsed() < Duration::from_secs(60), "it never happened");
        std::thread::sleep(Duration::from_millis(2));
    }
}

pub fn read(boards: &Boards, top: usize) -> Standings {
    boards.read("open", top);
    wait(|| Some(boards.standings()).filter(|standings| standings.done))
}

pub fn values(standings: &Standings) -> Vec<u64> {
    standings.rows.iter().map(|row| row.value).collect()
}
