use crate::server::{Reply, Server};
use crate::world::{World, blob, read, values, wait};
use serde_json::json;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

fn hang() -> Option<Reply> {
    std::thread::sleep(Duration::from_secs(3600));
    None
}

#[test]
fn malformed_and_oversize_scores_are_refused_and_other_sites_ignored() {
    let mut world = World::new();
    let url = &world.server().url;
    let fields = [
        ("value", json!(9.5)),
        ("value", json!(-9)),
        ("value", json!("9")),
        ("site", json!(null)),
        ("game", json!("other")),
        ("$type", json!("other")),
        ("createdAt", json!("yesterday")),
        ("higherIsBetter", json!(false)),
        ("unit", json!("m".repeat(33))),
        ("replay", json!({ "ref": { "$link": "b../../a" }, "size": 1 })),
        ("replay", blob(&[0; 1001])),
        ("padding", json!("x".repeat(70_000))),
    ];
    for (name, value) in &fields {
        world.add_with(url, 9, |player| player.record[name] = value.clone());
    }
    world.add_with(url, 9, |player| player.record = json!([]));
    world.add_with(url, 9, |player| player.record["replay"] = blob(b"other bytes"));
    world.add_with(url, 9, |player| {
        player.replay = vec![0; 1001];
        player.record["replay"]["ref"] = blob(&player.replay)["ref"].take();
    });
    world.add_with(url, 9, |player| player.record["site"] = json!("another"));
    world.add(url, 1);
    let standings = read(&world.boards(), 10);
    assert_eq!((values(&standings), standings.refused, world.checks()), (vec![1], fields.len() + 3, 1));
}

#[test]
fn a_dead_slow_or_limiting_server_costs_only_its_own_rows() {
    let mut world = World::new();
    let (honest, slow) = (world.server(), world.server_with(|_| hang()));
    let dead = world.server_with(|_| Some(Reply::empty(0, "not HTTP")));
    let limiting = world.server_with(|_| Some(Reply::empty(429, "Retry-After: 3600")));
    let asked = AtomicUsize::new(0);
    let brief = world
        .server_with(move |_| (asked.fetch_add(1, SeqCst) == 0).then(|| Reply::empty(429, "Retry-After: 0")));
    for server in [&slow, &dead, &limiting] {
        (100..200).for_each(|value| drop(world.add(&server.url, value)));
    }
    world.add(&honest.url, 1);
    world.add(&brief.url, 2);
    let boards = world.boards();
    boards.read("open", 10);
    let early = wait(|| Some(boards.standings()).filter(|standings| standings.rows.len() == 2));
    assert!(early.unreachable <= 200, "the rows waited for the slow server");
    let standings = wait(|| Some(boards.standings()).filter(|standings| standings.done));
    assert_eq!((values(&standings), standings.unreachable, standings.error), (vec![2, 1], 300, None));
    assert!(slow.hits("") <= 16 && limiting.hits("") <= 16);
}

#[test]
fn high_claims_whose_replays_never_come_hold_up_nobody() {
    let mut world = World::new();
    let honest = world.server();
    for _ in 0..3 {
        let slow = world.server_with(|request| if request.name == "getBlob" { hang() } else { None });
        (100..120).for_each(|value| drop(world.add(&slow.url, value)));
    }
    (1..=5).for_each(|value| drop(world.add(&honest.url, value)));
    let boards = world.boards();
    boards.read("open", 3);
    let standings = wait(|| Some(boards.standings()).filter(|standings| values(standings) == [5, 4, 3]));
    assert_eq!(standings.unreachable, 0);
}

#[test]
fn honest_rows_show_long_before_a_flood_of_false_claims_is_through() {
    let mut world = World::new();
    let server = world.server_with(|request| {
        std::thread::sleep(Duration::from_millis(if request.name == "getBlob" { 10 } else { 0 }));
        None
    });
    for value in 1000..1600 {
        world.add_with(&server.url, 0, |player| player.record["value"] = json!(value));
    }
    (1..=20).for_each(|value| drop(world.add(&server.url, value)));
    let boards = world.boards();
    // A first read learns the identities, so that the claims of the second come in one batch.
    read(&boards, 0);
    boards.read("open", 5);
    let early = wait(|| Some(boards.standings()).filter(|standings| standings.rows.len() == 5));
    // Probes drawn from the whole field would let about 250 through, and no probes all 600.
    assert!(early.refused < 150, "{} refusals came first", early.refused);
    let standings = wait(|| Some(boards.standings()).filter(|standings| standings.done));
    assert_eq!((values(&standings), standings.refused), (vec![20, 19, 18, 17, 16], 600));
}

#[test]
fn an_endless_cursor_ends_with_the_rows_found() {
    let mut world = World::new();
    let server = world.server();
    let (did, pages) = (world.add(&server.url, 1), AtomicUsize::new(0));
    let relay = Server::start(move |_| {
        Reply::json(
            200,
            &json!({ "repos": [{ "did": did }, 7], "cursor": pages.fetch_add(1, SeqCst).to_string() }),
        )
    });
    world.config.relay.clone_from(&relay.url);
    let standings = read(&world.boards(), 10);
    assert_eq!((values(&standings), standings.players), (vec![1], 1));
    assert!(standings.error.unwrap().contains("cut short") && relay.hits("") < 10);
}

#[test]
fn a_failing_relay_is_quoted_briefly_and_plainly() {
    let mut world = World::new();
    let message = format!("\u{1b}[2J\u{202e}\n{}", "x".repeat(5000));
    let relay = Server::start(move |_| Reply::json(500, &json!({ "error": "Oops", "message": message })));
    world.config.relay.clone_from(&relay.url);
    let host = relay.url.trim_start_matches("http://");
    let error = read(&world.boards(), 10).error.unwrap();
    assert_eq!(error, format!("{host} answered 500 Oops: [2J{}…", "x".repeat(117)));
}

#[test]
fn a_private_server_is_reached_neither_directly_nor_by_a_redirect_until_it_is_allowed() {
    let mut world = World::new();
    let private = world.server();
    world.config.allowed.clear();
    let target = private.url.clone();
    let redirecting = world.server_with(move |request| {
        let query =
            url::form_urlencoded::Serializer::new(String::new()).extend_pairs(&request.fields).finish();
        Some(Reply::empty(302, &format!("Location: {target}/{}?{query}", request.name)))
    });
    world.add(&private.url, 2);
    world.add(&redirecting.url, 1);
    let standings = read(&world.boards(), 10);
    assert_eq!((standings.rows.len(), standings.unreachable, private.hits("")), (0, 2, 0));
    assert!(standings.error.unwrap().contains("neither a public HTTPS server"));
    world.config.allowed.push(private.url.clone());
    assert_eq!(values(&read(&world.boards(), 10)), [2, 1]);
}
