//! The examples whose output the manual describes.
#![cfg(test)]

use serde_json::Value;
use whole_program::{app, refuses, succeeds};

#[test]
fn solid_maze_prints_a_tree_on_the_solid_and_draws_it() {
    let folder = tempfile::tempdir().unwrap();
    let words = "sphere --n 3 --seed 1 --svg a.svg --json".split(' ');
    let maze: Value =
        serde_json::from_str(&succeeds(app("examples/solid_maze").current_dir(&folder).args(words))).unwrap();
    // 10n² + 2 cells, and one passage fewer.
    assert_eq!([&maze["neighbours"], &maze["passages"]].map(|list| list.as_array().unwrap().len()), [92, 91]);
    assert!(std::fs::read_to_string(folder.path().join("a.svg")).unwrap().starts_with("<svg"));
    refuses(app("examples/solid_maze").args(["torus", "--n", "2", "--seed", "1"]), "3");
}

#[test]
fn endless_draws_every_side_of_a_4d_window_as_a_wall_a_gap_or_an_arrow() {
    let folder = tempfile::tempdir().unwrap();
    let endless = |words: &str| {
        let mut command = app("examples/endless");
        command.current_dir(&folder).args(words.split(' ')).args(["--svg", "a.svg"]);
        command
    };
    succeeds(&mut endless("maze --dimensions 4 --size 2 --x 1 --y 1 --seed 3"));
    let svg = std::fs::read_to_string(folder.path().join("a.svg")).unwrap();
    let marks: Vec<_> = svg.split("<path").skip(1).map(|path| path.matches('M').count()).collect();
    let maze = maze4::Endless::<4>::new(3);
    let cells = (0..16).map(|n| [n & 1, n >> 1 & 1, (n >> 2 & 1) - 1, (n >> 3) - 1]);
    let doors =
        |axis| cells.clone().flat_map(|cell| maze.doors(cell)).filter(|side| side.axis == axis).count();
    assert_eq!([marks[0], marks[2], marks[3]], [64 - doors(0) - doors(1), doors(2), doors(3)]);
    refuses(&mut endless("maze --dimensions 4 --size 23"), "--size");
    refuses(&mut endless("path --dimensions 3"), "2 dimensions");
}
