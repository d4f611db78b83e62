//! Saved files lose nothing.

use std::fs;
use std::path::Path;

use four_shell::{Saved, Store, Stored};

#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
struct Tally {
    count: u32,
}

impl Stored for Tally {
    const NAME: &'static str = "tally";
    const VERSION: u64 = 1;
}

fn open(folder: &Path) -> Saved<Tally> {
    Store::new("test", Some(folder.into())).open()
}

#[test]
fn apps_that_save_at_once_keep_every_change() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("not/yet/made");
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                let mut tally = open(&path);
                (0..10).for_each(|_| tally.change(|tally| tally.count += 1));
            });
        }
    });
    assert_eq!((open(&path).count, open(&path).notice()), (40, None));
}

#[test]
fn each_damaged_file_is_set_aside_under_a_new_name() {
    let folder = tempfile::tempdir().unwrap();
    let damage: [&[u8]; 4] = [b"{\"version\":1,\"cou", b"", b"\xff\xfe", b"{\"version\":1,\"count\":\"x\"}"];
    for bytes in damage {
        fs::write(folder.path().join("tally.json"), bytes).unwrap();
        let mut tally = open(folder.path());
        assert!(tally.notice().unwrap().contains("damaged"));
        tally.change(|tally| tally.count += 1);
        assert_eq!(open(folder.path()).count, 1);
    }
    for (bytes, number) in damage.into_iter().zip(1..) {
        assert_eq!(fs::read(folder.path().join(format!("tally.damaged-{number}.json"))).unwrap(), bytes);
    }
}

#[test]
fn a_later_releases_file_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (path, text) = (folder.path().join("tally.json"), r#"{"version":2,"count":[1]}"#);
    fs::write(&path, text).unwrap();
    let mut tally = open(folder.path());
    tally.change(|tally| tally.count = 7);
    assert!(tally.count == 7 && tally.notice().unwrap().contains("later release"));
    assert_eq!(fs::read_to_string(path).unwrap(), text);
}

#[test]
fn a_change_that_could_not_be_saved_goes_with_the_next_or_on_closing() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("tally.json"), "\u{feff}{\r\n\"count\": 10, \"version\": 1}\r\n").unwrap();
    let obstacle = folder.path().join("tally.lock");
    fs::create_dir(&obstacle).unwrap();
    let mut tally = open(folder.path());
    tally.change(|tally| tally.count += 1);
    assert!(tally.count == 11 && tally.notice().unwrap().contains("not being saved"));
    fs::remove_dir(&obstacle).unwrap();
    tally.change(|tally| tally.count += 1);
    assert_eq!((open(folder.path()).count, tally.notice()), (12, None));

    fs::remove_file(&obstacle).and_then(|()| fs::create_dir(&obstacle)).unwrap();
    tally.change(|tally| tally.count += 1);
    fs::remove_dir(obstacle).unwrap();
    drop(tally);
    assert_eq!(open(folder.path()).count, 13);
}
