//! Runs the apps as a player does. `cargo test --workspace` builds them first.
#![allow(clippy::expect_used, clippy::panic, clippy::unwrap_used, reason = "a failure here fails a test")]

mod desktop;

use std::process::{Command, Output};

pub use desktop::{Desktop, Running};

/// One of the workspace's programs, with no display.
#[must_use]
pub fn app(name: &str) -> Command {
    // Cargo does not promise how far below the programs' folder it keeps a test.
    let (test, file) = (std::env::current_exe().unwrap(), format!("{name}{}", std::env::consts::EXE_SUFFIX));
    let path = test.ancestors().skip(2).map(|folder| folder.join(&file)).find(|path| path.is_file());
    let mut command =
        Command::new(path.unwrap_or_else(|| panic!("run `cargo test --workspace` to build {name}")));
    // Mesa complains on stderr where there is no runtime folder.
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env("XDG_RUNTIME_DIR", std::env::temp_dir());
    command
}

/// Runs a command that must succeed, and gives its stdout.
pub fn succeeds(command: &mut Command) -> String {
    let Output { status, stdout, stderr } =
        command.output().expect("scripts/test installs the programs that the tests need");
    assert!(status.success(), "{command:?}: {}", String::from_utf8_lossy(&stderr));
    String::from_utf8(stdout).unwrap()
}

/// Runs a command that must fail with one line that holds `advice`, and nothing on stdout.
pub fn refuses(command: &mut Command, advice: &str) {
    let output = command.output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(
        matches!(output.status.code(), Some(1 | 2)) && output.stdout.is_empty(),
        "{command:?}: {message}"
    );
    assert!(message.lines().count() == 1 && message.contains(advice), "{command:?}: {message}");
}
