//! What the reference server would never do. The tests in `tests/web` cover what it does.

use crate::server::{Reply, Request, Server};
use crate::world::{World, blob, wait};
use four_board::{Account, Boards, Client, Outcome, Score, client_metadata};
use serde_json::{Value, json};
use std::sync::{Arc, Mutex};

const TOKEN: &str = "Secret-Token";

/// A player with a score of 5, on a server that approves everything unless `replies` says otherwise.
struct Scene {
    world: World,
    server: Arc<Server>,
    did: String,
    replies: Arc<Mutex<Value>>,
    folder: tempfile::TempDir,
}

impl Scene {
    fn new() -> Self {
        let (mut world, replies) = (World::new(), Arc::new(Mutex::new(json!({}))));
        let shared = replies.clone();
        let server = world.server_with(move |request| oauth(request, &mut shared.lock().unwrap()));
        let (did, folder) = (world.add(&server.url, 5), tempfile::tempdir().unwrap());
        world.config.folder = Some(folder.path().into());
        let (metadata_url, redirect_url) =
            ("https://game.test/client.json".into(), "https://game.test/".into());
        world.config.client = Client::Hosted { metadata_url, redirect_url };
        let scene = Self { world, server, did, replies, folder };
        scene.grant(&scene.did);
        scene
    }

    fn reply(&self, name: &str, status: u16, body: &Value) {
        self.replies.lock().unwrap()[name] = json!([status, body]);
    }

    /// With a lifetime and a scope that no library expects.
    fn grant(&self, did: &str) {
        let tokens = json!({
            "access_token": TOKEN, "refresh_token": TOKEN, "token_type": "DPoP", "sub": did,
            "expires_in": i64::MAX, "scope": "atproto ?:?",
        });
        self.reply("token", 200, &tokens);
    }

    /// Starts to sign in, and gives the query that the browser would bring back.
    fn approve(&self, boards: &Boards) -> String {
        boards.sign_in(&self.server.url);
        wait(|| matches!(boards.account(), Account::Waiting { .. }).then_some(()));
        format!(
            "?code=c&iss={}&state={}",
            self.server.url,
            self.replies.lock().unwrap()["state"].as_str().unwrap()
        )
    }

    fn signed_in(&self) -> Boards {
        let boards = self.world.boards();
        boards.finish_sign_in(&self.approve(&boards));
        wait(|| matches!(boards.account(), Account::SignedIn { .. }).then_some(()));
        boards
    }

    fn post(&self, boards: &Boards, value: u64, flown: u64) -> String {
        let replay = format!("{} {flown}", self.did).into_bytes();
        boards.post(Score { game: "open".into(), value, unit: "m".into(), detail: String::new(), replay });
        outcome(boards)
    }
}

fn oauth(request: &Request, replies: &mut Value) -> Option<Reply> {
    let origin = &request.origin;
    if let Some([status, body]) = replies[&request.name].as_array().map(Vec::as_slice) {
        return Some(Reply::json(status.as_u64()? as u16, body));
    }
    let body = match request.name.as_str() {
        "oauth-protected-resource" => {
            json!({ "resource": origin, "authorization_servers": [origin], "scopes_supported": [] })
        }
        "oauth-authorization-server" => json!({
            "issuer": origin, "scopes_supported": [], "response_types_supported": [],
            "authorization_endpoint": replies["page"].as_str().unwrap_or(origin),
            "token_endpoint": format!("{origin}/token"),
            "pushed_authorization_request_endpoint": format!("{origin}/par"),
            "token_endpoint_auth_methods_supported": ["none"],
        }),
        "par" => {
            replies["state"] = json!(request.fields["state"]);
            replies["redirect"] = json!(request.fields["redirect_uri"]);
            return Some(Reply::json(201, &json!({ "request_uri": "urn:request" })));
        }
        "uploadBlob" => json!({ "blob": blob(&request.body) }),
        "putRecord" => json!({}),
        _ => return None,
    };
    Some(Reply::json(200, &body))
}

fn outcome(boards: &Boards) -> String {
    format!("{:?}", wait(|| boards.outcomes().pop()))
}

#[test]
fn a_hosted_sign_in_survives_leaving_the_page_and_takes_only_its_own_answer() {
    let scene = Scene::new();
    let first_tab = scene.world.boards();
    let (query, boards) = (scene.approve(&first_tab), scene.world.boards());
    boards.finish_sign_in(&format!("{query}x"));
    assert!(outcome(&boards).contains("not started here"));
    boards.finish_sign_in(&query);
    let account = Account::SignedIn { did: scene.did.clone(), handle: None };
    wait(|| (boards.account() == account && first_tab.account() == account).then_some(()));
    assert!(scene.post(&boards, 6, 6).starts_with("Posted"));
}

#[test]
fn a_loopback_sign_in_outlasts_silent_and_stray_connections() {
    use std::io::Write;
    let mut scene = Scene::new();
    scene.world.config.client = Client::Loopback;
    let boards = scene.world.boards();
    let query = scene.approve(&boards);
    let redirect: url::Url = scene.replies.lock().unwrap()["redirect"].as_str().unwrap().parse().unwrap();
    let connect = || std::net::TcpStream::connect(redirect.authority()).unwrap();
    let [_silent, mut stray, mut browser] = [connect(), connect(), connect()];
    write!(stray, "GET /callback?error=no&state=other HTTP/1.1\r\n\r\n").unwrap();
    assert!(std::io::read_to_string(stray).unwrap().starts_with("HTTP/1.1 404"));
    write!(browser, "GET /callback{query} HTTP/1.1\r\n\r\n").unwrap();
    wait(|| matches!(boards.account(), Account::SignedIn { .. }).then_some(()));
}

#[test]
fn a_server_cannot_sign_in_for_another_nor_name_any_page_to_open() {
    let mut scene = Scene::new();
    let elsewhere = scene.world.server_with(|request| oauth(request, &mut json!({})));
    let boards = scene.world.boards();
    boards.finish_sign_in(&scene.approve(&boards).replace(&scene.server.url, &elsewhere.url));
    assert!(outcome(&boards).contains("did not come from the server"));
    scene.grant(&scene.world.add(&elsewhere.url, 1));
    boards.finish_sign_in(&scene.approve(&boards));
    assert!(outcome(&boards).contains("no authority"));
    scene.replies.lock().unwrap()["page"] = json!("file:///page");
    boards.sign_in(&scene.did);
    assert!(outcome(&boards).contains("neither a public HTTPS server"));
    assert_eq!(boards.account(), Account::SignedOut);
}

#[test]
fn a_cancelled_sign_in_cannot_be_finished_and_keeps_the_old_account() {
    let scene = Scene::new();
    let boards = scene.signed_in();
    let (account, query) = (boards.account(), scene.approve(&boards));
    boards.cancel_sign_in();
    assert_eq!(boards.account(), account);
    boards.finish_sign_in(&query);
    assert!(outcome(&boards).contains("not started here"));
}

#[test]
fn a_post_displaces_no_score_that_may_be_better() {
    let scene = Scene::new();
    let boards = scene.signed_in();
    assert!(scene.post(&boards, 9, 1).contains("the replay was refused"));
    scene.reply("getBlob", 503, &json!({}));
    assert!(scene.post(&boards, 4, 4).starts_with("PostFailed"));
    assert_eq!(scene.server.hits("putRecord"), 0);
    scene.reply("getBlob", 400, &json!({ "error": "BlobNotFound" }));
    assert!(scene.post(&boards, 4, 4).starts_with("Posted"));
}

#[test]
fn no_error_repeats_a_token_and_only_a_void_grant_ends_the_session() {
    let scene = Scene::new();
    let boards = scene.signed_in();
    let echo = json!({ "error": TOKEN, "message": TOKEN, "error_description": TOKEN, "expires_in": TOKEN });
    for (put, token) in [(400, 200), (401, 200), (401, 400), (401, 500)] {
        scene.reply("putRecord", put, &echo);
        scene.reply("token", token, &echo);
        let outcome = scene.post(&boards, 6, 6);
        assert!(outcome.starts_with("PostFailed") && !outcome.contains(TOKEN), "{outcome}");
        assert_ne!(boards.account(), Account::SignedOut);
    }
    scene.reply("token", 400, &json!({ "error": "invalid_grant" }));
    assert!(scene.post(&boards, 6, 6).contains("sign in again"));
    assert_eq!([boards.account(), scene.world.boards().account()], [Account::SignedOut, Account::SignedOut]);
}

#[test]
fn signing_out_forgets_the_tokens_though_the_server_cannot_revoke_them() {
    let scene = Scene::new();
    let boards = scene.signed_in();
    assert_eq!(scene.world.boards().account(), boards.account());
    boards.sign_out();
    assert!(!scene.folder.path().join("session.json").exists());
    boards.delete("open");
    let failed = Outcome::DeleteFailed { game: "open".into(), why: "nobody is signed in".into() };
    assert_eq!(wait(|| boards.outcomes().pop()), failed);
}

#[test]
fn a_session_that_is_newer_damaged_or_cannot_be_saved_does_no_harm() {
    let mut scene = Scene::new();
    drop(scene.signed_in());
    let path = scene.folder.path().join("session.json");
    let saved = std::fs::read_to_string(&path).unwrap();
    for text in [&saved.replace("\"version\":1", "\"version\":2"), &saved[..40]] {
        std::fs::write(&path, text).unwrap();
        assert_eq!(scene.world.boards().account(), Account::SignedOut);
    }
    scene.world.config.folder = Some(path.join("under-a-file"));
    assert!(scene.post(&scene.signed_in(), 6, 6).starts_with("Posted"));
}

#[test]
fn client_metadata_describes_a_public_web_client() {
    let text = client_metadata("Toy", "https://game.test/a/client.json", "https://game.test/a/").unwrap();
    let expected = json!({
        "client_id": "https://game.test/a/client.json", "client_name": "Toy", "application_type": "web",
        "redirect_uris": ["https://game.test/a/"], "response_types": ["code"],
        "grant_types": ["authorization_code", "refresh_token"],
        "scope": "atproto repo:com.minomobi.lab.score blob:application/octet-stream",
        "token_endpoint_auth_method": "none", "dpop_bound_access_tokens": true,
    });
    assert_eq!(serde_json::from_str::<Value>(&text).unwrap(), expected);
    assert!(client_metadata("Toy", "http://game.test/client.json", "https://game.test/").is_err());
}
