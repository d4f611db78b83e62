//! Runs the apps as a player does. `cargo test --workspace` builds them first.
#![allow(clippy::expect_used, clippy::panic, clippy::unwrap_used, reason = "a failure here fails a test")]

mod desktop;

use std::process::{Command, Output};

pub use desktop::{Desktop, Running};

/// One of the workspace's programs, with no display.
#[must_use]
pub fn app(name: &str) -> Command {
    let path = std::env::current_exe().unwrap().ancestors().nth(2).unwrap().join(name);
    assert!(
        path.with_extension(std::env::consts::EXE_EXTENSION).exists(),
        "run `cargo test --workspace` to build {name}"
    );
    let mut command = Command::new(path);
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
