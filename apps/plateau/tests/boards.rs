//! Replays, and the boards on this machine.
#![cfg(test)]

use std::fs;
use std::path::Path;
use std::task::Poll;

use fastrand::Rng;
use four_shell::Store;
use jiff::Timestamp;
use jiff::civil::date;
use plateau::boards::{Board, Shelf, Verdict};
use plateau::replay::{Ending, Flier, MOST_BYTES, MOST_STEPS, Playback, Recording, Refusal, Replay};
use plateau::sim::{Course, Mode, Pilot, Probe, Run, Stick};

fn daily() -> Course {
    Course::daily(Mode::Kelvin, date(2027, 1, 2))
}

/// A player's run of random input that stops after `steps`, or sooner at a crash.
fn flown(course: Course, steps: u32, seed: u64) -> Replay {
    let (mut recording, mut rng, mut probe) = (Recording::new(course), Rng::with_seed(seed), Probe::new());
    for _ in 0..steps {
        let stick = Stick { pitch: rng.i8(-120..=120), yaw: rng.i8(-120..=120), roll: rng.i8(-40..=40) };
        recording.step(stick, &mut probe).unwrap();
    }
    recording.replay()
}

fn refusal(replay: &Replay) -> Refusal {
    Playback::verified(&replay.to_bytes()).unwrap_err()
}

/// A file with a byte changed, and its checksum made right again.
fn forged(mut file: Vec<u8>, place: usize, byte: u8) -> Vec<u8> {
    file[place] = byte;
    file.truncate(file.len() - 4);
    file.extend(crc32fast::hash(&file).to_le_bytes());
    file
}

/// These files are never made again. If one fails, the rules have changed: give them a new version.
#[test]
fn recorded_replays_end_where_they_did() {
    let mut count = 0;
    for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/replays"))
        .unwrap()
        .map(|file| file.unwrap().path())
    {
        let run = Playback::verified(&fs::read(&file).unwrap()).unwrap().run().clone();
        let name = format!("{}-{}m-{}.replay", run.course().mode.id(), run.metres(), run.steps());
        assert!(file.ends_with(name) && run.crash().is_some(), "{file:?}");
        count += 1;
    }
    assert!(count >= 6);
}

#[test]
fn a_replay_comes_back_whole_and_any_step_of_it_can_be_sought() {
    for (seed, mode) in (0..6).zip(Mode::ALL.into_iter().cycle()) {
        let (mut recording, mut pilot) =
            (Recording::practice(Course::new(mode, u64::MAX - seed), 200 * seed as u32), Pilot::default());
        let mut runs = vec![recording.run().clone()];
        for _ in 0..400 {
            recording.hand_to(&mut pilot).unwrap();
            runs.push(recording.run().clone());
        }
        let replay = Replay { player: "did:plc:someone".into(), ..recording.replay() };
        let (mut playback, mut rng) = (Playback::verified(&replay.to_bytes()).unwrap(), Rng::with_seed(seed));
        assert_eq!(*playback.replay(), replay);
        for step in (0..30).map(|_| rng.usize(..runs.len())) {
            playback.at(step as f64).unwrap();
            assert_eq!(*playback.run(), runs[step]);
        }
    }
}

#[test]
fn ten_minutes_of_a_shaky_mouse_take_about_100_kb_and_the_longest_run_fits() {
    // A fresh jolt of up to a fifth of full stick at every step, on a hand that wanders.
    let (mut rng, mut hand) = (Rng::with_seed(1), [0.0f64; 2]);
    let step = |index: u32| {
        hand = hand.map(|now| 0.98 * now + 8.0 * (rng.f64() - 0.5));
        let [pitch, yaw] = hand.map(|now| now as i8 + rng.i8(-8..=8));
        Stick { pitch, yaw, roll: if index % 500 < 60 { 40 } else { 0 } }
    };
    let size = Replay { inputs: (0..72_000).map(step).collect(), ..flown(daily(), 0, 0) }.to_bytes().len();
    assert!(size < 100_000, "{size}");
    let wildest = (0..MOST_STEPS).map(|_| Stick {
        pitch: rng.i8(-120..=120),
        yaw: rng.i8(-120..=120),
        roll: rng.i8(-40..=40),
    });
    let mut longest = Replay { inputs: wildest.collect(), ..flown(daily(), 0, 0) };
    assert!(Replay::from_bytes(&longest.to_bytes()).is_ok());
    longest.inputs.push(Stick::default());
    assert_eq!(refusal(&longest), Refusal::TooLong);
    assert_eq!(Replay::from_bytes(&vec![0; MOST_BYTES + 1]), Err(Refusal::TooLarge));
}

#[test]
fn every_cut_and_every_changed_bit_is_refused() {
    let file = flown(daily(), 100, 1).to_bytes();
    for place in 1..file.len() {
        assert_eq!(Replay::from_bytes(&file[..place]), Err(Refusal::Cut));
        for bit in 0..8 {
            let mut changed = file.clone();
            changed[place] ^= 1 << bit;
            assert!(Replay::from_bytes(&changed).is_err());
            // With the checksum mended it may be another true run, but never one of another score.
            if let Ok(playback) = Playback::verified(&forged(file.clone(), place, changed[place])) {
                assert_eq!((playback.run().metres(), playback.run().steps()), (16, 100));
            }
        }
    }
    assert_eq!(Replay::from_bytes(&forged(file.clone(), 7, 2)), Err(Refusal::Format(2)));
    assert_eq!(Replay::from_bytes(&forged(file, 12, 9)), Err(Refusal::Rules(9)));
}

#[test]
fn a_forgery_is_refused_with_its_reason() {
    let true_run = flown(daily(), 20_000, 2);
    let (steps, Ending { metres, digest }) = (true_run.inputs.len() as u32, true_run.ending);
    let with = |change: &dyn Fn(&mut Replay)| {
        let mut replay = true_run.clone();
        change(&mut replay);
        refusal(&replay)
    };
    assert_eq!(
        with(&|replay| replay.ending = Ending { metres: metres + 1, digest }),
        Refusal::EndsElsewhere(metres)
    );
    assert_eq!(with(&|replay| replay.inputs.push(Stick::default())), Refusal::GoesOn(steps));
    assert_eq!(with(&|replay| replay.course.seed += 1), Refusal::WrongSeed(date(2027, 1, 2)));
    assert_eq!(with(&|replay| replay.start = 900), Refusal::Altered("it has a head start"));
    for stick in [
        Stick { pitch: 121, yaw: 0, roll: 0 },
        Stick { pitch: 0, yaw: -128, roll: 0 },
        Stick { pitch: 0, yaw: 0, roll: -41 },
    ] {
        assert_eq!(with(&|replay| replay.inputs[9] = stick), Refusal::TooFast(10));
    }
}

#[test]
fn only_a_players_own_run_of_that_score_counts_and_only_on_its_boards() {
    let run = Replay { player: "did:plc:a".into(), ..flown(daily(), 130, 3) };
    let (today, metres) = (Board::of(daily()), run.ending.metres);
    let verdict = |board: Board, replay: &Replay, metres, player| {
        board.check(&replay.to_bytes(), metres, Some(player))()
    };
    assert_eq!(
        [today, today.open()].map(|board| board.to_string()),
        ["daily-v1-kelvin-2027-01-02", "open-v1-kelvin"]
    );
    for board in [today, today.open()] {
        assert_eq!(Board::named(&board.to_string()), Some(board));
        assert_eq!(verdict(board, &run, metres, "did:plc:a"), Poll::Ready(Ok(())));
        assert_eq!(verdict(board, &run, metres, "did:plc:b"), Poll::Ready(Err(Refusal::OtherPlayer)));
        assert_eq!(verdict(board, &run, 9999, "did:plc:a"), Poll::Ready(Err(Refusal::OtherScore(metres))));
        for flier in [Flier::Autopilot, Flier::Practice, Flier::Slowed] {
            assert_eq!(
                verdict(board, &Replay { flier, ..run.clone() }, metres, "did:plc:a"),
                Poll::Ready(Err(Refusal::Unranked(flier)))
            );
        }
    }
    for other in ["daily-v1-kelvin-2027-01-03", "open-v1-cell24", "open-v2-kelvin"] {
        assert_eq!(
            verdict(Board::named(other).unwrap(), &run, metres, "did:plc:a"),
            Poll::Ready(Err(Refusal::OtherBoard))
        );
    }
    assert_eq!(
        ["open-v1-kelvin-2027-01-02", "daily-v1-kelvin", "open-v01-kelvin"].map(Board::named),
        [None; 3]
    );
}

#[test]
fn a_hitch_is_forgiven_and_a_slow_game_is_not() {
    let mut recording = Recording::new(daily());
    recording.fall_behind(30.0);
    assert_eq!(recording.flier(), Flier::Player);
    (0..20).for_each(|_| recording.fall_behind(0.05));
    assert_eq!(recording.flier(), Flier::Slowed);
    assert_eq!(Ending::of(recording.run()), Ending::of(&Run::new(daily())));
}

fn shelf(folder: &Path) -> Shelf {
    Shelf::open(&Store::new("test", Some(folder.into())))
}

/// A board's ranks and scores, once flown again.
fn ranks(shelf: &mut Shelf, board: Board) -> Vec<(Option<usize>, u64)> {
    while !shelf.check(board, 3) {}
    shelf.rows(board, 3).map(|(rank, entry)| (rank, entry.metres)).collect()
}

/// At 2 cells a second, 6 steps are a metre, and nothing hurts for 144.
fn of_metres(course: Course, metres: u32) -> Replay {
    flown(course, 6 * metres, 0)
}

#[test]
fn two_games_fill_one_board_and_only_true_player_runs_rank() {
    let (folder, today, now) = (tempfile::tempdir().unwrap(), Board::of(daily()), Timestamp::UNIX_EPOCH);
    let [mut one, mut two] = [(); 2].map(|()| shelf(folder.path()));
    let paused = one.add(&of_metres(daily(), 4), now, None);
    two.add(&of_metres(Course::new(Mode::Kelvin, 5), 12), now, None);
    let best = one.add(&of_metres(daily(), 20), now, Some(&paused));
    two.add(&of_metres(daily(), 7), now, None);
    two.add(&of_metres(daily(), 7), Timestamp::MAX, None);
    two.add(&Replay { flier: Flier::Slowed, ..of_metres(daily(), 23) }, now, None);
    one.refresh();
    assert_eq!(ranks(&mut one, today), [(Some(1), 20), (Some(2), 7)]);
    assert_eq!(ranks(&mut one, today.open()), [(Some(1), 20), (Some(2), 12), (Some(3), 7)]);

    // A renamed file, a damaged one, what a kill leaves behind, and a run under other rules.
    let path = |name: &str| folder.path().join("replays").join(name);
    fs::copy(path(&best), path(&best.replace("20m", "900m"))).unwrap();
    fs::write(path(&best.replace("20m", "15m")), b"PLATEAU\x01").unwrap();
    fs::write(path(&format!(".{best}.x7Qa2p")), b"PLA").unwrap();
    fs::write(path(&best.replace("-v1-", "-v0-")), b"unknown").unwrap();
    let mut later = shelf(folder.path());
    assert_eq!(ranks(&mut later, today), [(None, 900), (Some(1), 20), (None, 15), (Some(2), 7)]);
    let old = Board { rules: 0, ..today };
    assert!(later.boards().contains(&old) && ranks(&mut later, old) == [(Some(1), 20)]);
    assert_eq!(later.best(old).unwrap().verdict, Verdict::OtherRules);
}

#[test]
fn a_run_that_cannot_be_saved_still_ranks_and_is_saved_later() {
    let (folder, today) = (tempfile::tempdir().unwrap(), Board::of(daily()));
    let (replays, aside) = (folder.path().join("replays"), folder.path().join("aside"));
    let mut game = shelf(folder.path());
    let paused = game.add(&of_metres(daily(), 4), Timestamp::UNIX_EPOCH, None);
    fs::rename(&replays, &aside).unwrap();
    fs::write(&replays, "in the way").unwrap();
    let name = game.add(&of_metres(daily(), 9), Timestamp::UNIX_EPOCH, Some(&paused));
    assert!(
        game.notice().unwrap().contains("not being saved")
            && Playback::verified(&game.file(&name).unwrap()).is_ok()
    );
    assert_eq!(ranks(&mut game, today), [(Some(1), 9)]);
    fs::remove_file(&replays).unwrap();
    fs::rename(&aside, &replays).unwrap();
    drop(game);
    assert_eq!(ranks(&mut shelf(folder.path()), today), [(Some(1), 9), (Some(2), 4)]);
}

/// This test runs itself again, with a limit on a file's size that stops the save part of the way. The system
/// then kills the process, or if it ignores that signal fails the write, as on a full disk.
#[test]
#[cfg(unix)]
fn a_kill_during_a_save_or_a_full_disk_loses_no_earlier_score() {
    use std::os::unix::process::ExitStatusExt;
    let board = Board::of(daily()).open();
    if let Some(folder) = std::env::var_os("SHELF") {
        let mut game = shelf(folder.as_ref());
        let paused = game.best(board).unwrap().name.clone();
        let long = Replay::from_bytes(include_bytes!("replays/kelvin-11008m-46272.replay")).unwrap();
        game.add(&Replay { flier: Flier::Player, ..long }, Timestamp::UNIX_EPOCH, Some(&paused));
        return assert!(game.notice().unwrap().contains("not being saved"));
    }
    for (trap, killed) in [("", true), ("trap '' XFSZ;", false)] {
        let folder = tempfile::tempdir().unwrap();
        for metres in [4, 9] {
            shelf(folder.path()).add(&of_metres(daily(), metres), Timestamp::UNIX_EPOCH, None);
        }
        let mut again = std::process::Command::new("sh");
        again.args(["-c", &format!("ulimit -c 0; ulimit -f 1; {trap} exec \"$0\" a_kill_during")]);
        let status =
            again.arg(std::env::current_exe().unwrap()).env("SHELF", folder.path()).output().unwrap().status;
        assert_eq!((status.signal().is_some(), status.success()), (killed, !killed));
        assert_eq!(ranks(&mut shelf(folder.path()), board), [(Some(1), 9), (Some(2), 4)]);
    }
}
