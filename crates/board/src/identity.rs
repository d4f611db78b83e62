//! From an identity to its server and its handle, and back. No host is ever tried as a fall-back.

use crate::address;
use crate::error::Fault;
use crate::net::{Limits, Net, timeout, xrpc};
use crate::platform::Names;
use crate::shared::lock;
use serde_json::Value;
use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;
use url::Url;
use web_time::Instant;

const REMEMBERED: usize = 20_000;
const REMEMBERED_FOR: Duration = Duration::from_secs(600);
const HANDLE_LIMITS: Limits = Limits::new(4 << 10, 5);

/// What an identity's document says.
#[derive(Clone)]
pub(crate) struct Player {
    pub did: String,
    pub server: Url,
    /// Anyone can claim any handle; see [`Identities::confirmed_handle`].
    claimed_handle: Option<String>,
}

pub(crate) struct Identities {
    net: Arc<Net>,
    names: Names,
    directory: Url,
    resolvers: Vec<Url>,
    known: Mutex<HashMap<String, (Instant, Player)>>,
}

impl Identities {
    pub fn new(net: Arc<Net>, directory: Url, resolvers: Vec<Url>) -> Self {
        Self { net, names: Names::default(), directory, resolvers, known: Mutex::default() }
    }

    /// Where the document of a `did:plc` or a `did:web` lies.
    pub fn document_url(&self, did: &str) -> Result<Url, Fault> {
        let is_plc = |id: &str| id.len() == 24 && id.bytes().all(|b| matches!(b, b'a'..=b'z' | b'2'..=b'7'));
        if did.strip_prefix("did:plc:").is_some_and(is_plc) {
            return Ok(address::under(&self.directory, did));
        }
        (did.strip_prefix("did:web:").and_then(|name| well_known(name, "did.json")))
            .ok_or_else(|| Fault::invalid("the identity is neither a did:plc nor a did:web"))
    }

    /// What was resolved in the last few minutes.
    pub fn remembered(&self, did: &str) -> Option<Player> {
        let known = lock(&self.known);
        known.get(did).filter(|(when, _)| when.elapsed() < REMEMBERED_FOR).map(|(_, player)| player.clone())
    }

    pub async fn resolve(&self, did: &str) -> Result<Player, Fault> {
        let document: Value = self.net.get_json(&self.document_url(did)?, Limits::DOCUMENT).await?;
        let list = |name: &str| document[name].as_array().into_iter().flatten();
        let server = list("service")
            .find(|service| service["id"].as_str().is_some_and(|id| id.ends_with("#atproto_pds")))
            .filter(|service| document["id"] == did && service["type"] == "AtprotoPersonalDataServer")
            .and_then(|service| service["serviceEndpoint"].as_str().filter(|address| address.len() <= 300))
            .and_then(|address| address::parse(address).ok())
            .ok_or_else(|| Fault::other(format!("the document of {did} names no server for it")))?;
        let claimed_handle = list("alsoKnownAs")
            .find_map(|name| name.as_str()?.strip_prefix("at://"))
            .filter(|handle| is_domain(handle))
            .map(str::to_ascii_lowercase);
        let player = Player { did: did.to_owned(), server, claimed_handle };
        let mut known = lock(&self.known);
        if known.len() >= REMEMBERED {
            known.clear();
        }
        known.insert(did.to_owned(), (Instant::now(), player.clone()));
        Ok(player)
    }

    /// The identity that a handle points to, by the word of a server that the player allowed, or else of
    /// the handle's own DNS record or web server. The account's own server is not asked: it could say anything.
    pub async fn resolve_handle(&self, handle: &str) -> Option<String> {
        let own = well_known(handle, "atproto-did")?;
        for resolver in &self.resolvers {
            let url = xrpc(resolver, "identity.resolveHandle", &[("handle", handle)]);
            let answer = self.net.get_json::<Value>(&url, HANDLE_LIMITS).await;
            if let Some(did) = answer.unwrap_or_default()["did"].as_str() {
                return Some(did.to_owned());
            }
        }
        // A name that may not be contacted is not looked up either.
        self.net.admit(&own).ok()?;
        let texts = timeout(HANDLE_LIMITS.time, self.names.texts(&format!("_atproto.{handle}"))).await;
        if let Some(did) = sole_did(&texts.unwrap_or_default()) {
            return Some(did.to_owned());
        }
        let body = self.net.get(&own, HANDLE_LIMITS).await.ok()?;
        Some(str::from_utf8(&body).ok()?.trim().to_owned()).filter(|did| did.starts_with("did:"))
    }

    /// The handle that the player claims, if it points back to the player.
    pub async fn confirmed_handle(&self, player: &Player) -> Option<String> {
        let handle = player.claimed_handle.as_ref()?;
        (self.resolve_handle(handle).await? == player.did).then(|| handle.clone())
    }
}

/// The identity in a handle's TXT records. Two that disagree name nobody.
fn sole_did(texts: &[String]) -> Option<&str> {
    let mut dids =
        texts.iter().filter_map(|text| text.strip_prefix("did=")).filter(|did| did.starts_with("did:"));
    dids.next().filter(|&first| dids.all(|other| other == first))
}

fn well_known(domain: &str, file: &str) -> Option<Url> {
    Url::parse(&format!("https://{domain}/.well-known/{file}")).ok().filter(|_| is_domain(domain))
}

/// Whether this is an ASCII host name of two labels or more, and not a number.
pub(crate) fn is_domain(name: &str) -> bool {
    let is_label = |label: &str| {
        (1..=63).contains(&label.len())
            && label.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
            && label.trim_matches('-') == label
    };
    name.len() <= 253
        && name.split('.').all(is_label)
        && name.rsplit_once('.').is_some_and(|(_, last)| last.starts_with(|c: char| c.is_ascii_alphabetic()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn txt_records_name_an_identity_only_if_they_agree() {
        for (texts, did) in [
            ("v=spf1 did=did:plc:a did=did:plc:a", Some("did:plc:a")),
            ("did=did:plc:a did=did:plc:b", None),
            ("did:plc:a did=nobody", None),
        ] {
            assert_eq!(sole_did(&texts.split(' ').map(String::from).collect::<Vec<_>>()), did);
        }
    }

    #[test]
    fn an_identity_cannot_steer_the_request_for_its_document() {
        let directory = "https://directory.test/plc/".parse().unwrap();
        let identities = Identities::new(Arc::new(Net::new(Vec::new())), directory, Vec::new());
        let url = |did| identities.document_url(did).ok().map(String::from);
        assert_eq!(url("did:web:ann.test").unwrap(), "https://ann.test/.well-known/did.json");
        assert_eq!(
            url("did:plc:abcdefghijklmnopqrstuv23").unwrap(),
            "https://directory.test/plc/did:plc:abcdefghijklmnopqrstuv23"
        );
        let wrong = "did:plc:short did:plc:../../aaaaaaaaaaaaaaaaaa did:key:z did:web:localhost \
            did:web:127.0.0.1 did:web:a.test%3A80 did:web:a.test:path did:web:a.test/b.test did:web:a@b.test \
            did:web:\u{202e}a.test did:web:-a.test did:web:a..test";
        for did in wrong.split(' ') {
            assert_eq!(url(did), None, "{did}");
        }
    }
}
