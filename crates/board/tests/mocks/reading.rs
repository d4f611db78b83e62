use crate::world::{World, read, values, wait};
use four_board::Account;
use serde_json::json;
use std::time::Duration;

#[test]
fn a_thousand_players_cost_about_as_many_replays_as_rows() {
    let mut world = World::new();
    let server = world.server();
    (1..=1000).for_each(|value| drop(world.add(&server.url, value)));
    let standings = read(&world.boards(), 10);
    assert_eq!(values(&standings), (991..=1000).rev().collect::<Vec<_>>());
    assert_eq!((standings.players, standings.refused, standings.unreachable), (1000, 0, 0));
    assert_eq!((standings.error, world.relay.hits("listReposByCollection")), (None, 4));
    // Ten, and about five more each time that the lookups' duration doubles beyond a second.
    assert!(server.hits("getBlob") <= 45, "{} replays", server.hits("getBlob"));
}

#[test]
fn requests_to_one_server_are_parallel_within_a_bound() {
    let mut world = World::new();
    let server = world.server_with(|_| {
        std::thread::sleep(Duration::from_millis(30));
        None
    });
    (1..=60).for_each(|value| drop(world.add(&server.url, value)));
    read(&world.boards(), 1);
    assert!((4..=9).contains(&server.most_at_once()), "{} at once", server.most_at_once());
}

#[test]
fn a_tie_goes_to_the_earlier_instant() {
    let mut world = World::new();
    let server = world.server();
    for time in ["2027-01-02T10:00:00Z", "2027-01-02T12:00:00+03:00", "2027-01-02T09:30:00.5Z"] {
        world.add_with(&server.url, 7, |player| player.record["createdAt"] = json!(time));
    }
    let times: Vec<_> = read(&world.boards(), 2).rows.into_iter().map(|row| row.created_at).collect();
    assert_eq!(times, ["2027-01-02T09:00:00.000Z", "2027-01-02T09:30:00.500Z"]);
}

#[test]
fn the_cache_outlives_the_game_and_is_trusted_only_for_the_same_claim_and_bytes() {
    let (mut world, folder) = (World::new(), tempfile::tempdir().unwrap());
    world.config.folder = Some(folder.path().into());
    let server = world.server();
    let did = world.add(&server.url, 5);
    let first = read(&world.boards(), 10);
    assert_eq!(read(&world.boards(), 10), first);
    assert_eq!((server.hits("getBlob"), world.checks()), (1, 1));

    for file in std::fs::read_dir(folder.path().join("replays")).unwrap() {
        std::fs::write(file.unwrap().path(), "damaged").unwrap();
    }
    let boards = world.boards();
    assert_eq!(read(&boards, 10), first);
    assert_eq!((server.hits("getBlob"), world.checks()), (2, 1));

    world.change(&did, |player| player.record["value"] = json!(500));
    for _ in 0..2 {
        let standings = read(&boards, 10);
        assert_eq!((standings.rows.len(), standings.refused), (0, 1));
        assert_eq!((server.hits("getBlob"), world.checks()), (2, 2));
    }
}

#[test]
fn a_handle_shows_only_if_it_resolves_back() {
    let mut world = World::new();
    let server = world.server();
    for (value, handle) in [(4, "P4.test"), (3, "p4.test"), (2, "unknown.test"), (1, "p1\u{202e}.test")] {
        world.add_with(&server.url, value, |player| player.handle = handle.into());
    }
    let handles: Vec<_> = read(&world.boards(), 10).rows.into_iter().map(|row| row.handle).collect();
    assert_eq!(handles, [Some("p4.test".into()), None, None, None]);
}

#[test]
fn nothing_is_sent_before_a_read_and_a_new_read_replaces_the_old() {
    let mut world = World::new();
    let server = world.server();
    world.add(&server.url, 1);
    let boards = world.boards();
    assert_eq!(boards.account(), Account::SignedOut);
    boards.sign_out();
    std::thread::sleep(Duration::from_millis(100));
    assert_eq!(world.relay.hits("") + world.directory.hits("") + server.hits(""), 0);

    boards.read("open", 10);
    boards.read("other", 10);
    let standings = wait(|| Some(boards.standings()).filter(|standings| standings.done));
    assert_eq!((standings.game.as_str(), standings.rows.len(), standings.players), ("other", 0, 1));
    boards.read("../open", 10);
    assert!(boards.standings().done && boards.standings().error.is_some());
}
