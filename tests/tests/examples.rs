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
