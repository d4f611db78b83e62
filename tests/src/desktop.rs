//! A private X server, with real keys and a real mouse.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use image::RgbImage;
use tempfile::TempDir;

use crate::succeeds;

const WIDTH: u32 = 1280;
const HEIGHT: u32 = 720;

/// A process that ends with the test.
struct Guard(Child);

impl Drop for Guard {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// An Xvfb display of 1280×720, and a folder for saved files.
pub struct Desktop {
    _server: Guard,
    display: String,
    folder: TempDir,
}

/// An app in a window of a [`Desktop`].
pub struct Running<'a> {
    desktop: &'a Desktop,
    process: Guard,
    window: String,
}

#[track_caller]
fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(60);
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(Instant::now() < deadline, "never saw {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

impl Desktop {
    /// Starts the server.
    #[must_use]
    pub fn start() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut server = Command::new("Xvfb");
        server.args([
            "-displayfd",
            "1",
            "-nolisten",
            "tcp",
            "-noreset",
            "-screen",
            "0",
            &format!("{WIDTH}x{HEIGHT}x24"),
            "-fbdir",
        ]);
        let server = server.arg(folder.path()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let (mut server, mut number) = (Guard(server.expect("scripts/test installs Xvfb")), String::new());
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        Self { _server: server, display: format!(":{}", number.trim()), folder }
    }

    /// Where the apps save.
    #[must_use]
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// An app's command on this display.
    #[must_use]
    pub fn app(&self, name: &str) -> Command {
        let mut command = crate::app(name);
        command.env("DISPLAY", &self.display).arg("--data-dir").arg(self.folder());
        command
    }

    fn xdotool(&self, words: &str) -> Command {
        let mut command = Command::new("xdotool");
        command.env("DISPLAY", &self.display).args(words.split(' '));
        command
    }

    /// Starts an app and gives its window the keyboard.
    #[must_use]
    pub fn open(&self, name: &str, arguments: &[&str]) -> Running<'_> {
        self.window_of(Guard(self.app(name).args(arguments).spawn().unwrap()), "")
    }

    fn window_of(&self, mut process: Guard, other_than: &str) -> Running<'_> {
        let window = eventually("a window", || {
            assert!(process.0.try_wait().unwrap().is_none(), "the app ended");
            let found = self.xdotool(&format!("search --onlyvisible --pid {}", process.0.id())).output();
            let found = String::from_utf8(found.expect("scripts/test installs xdotool").stdout).unwrap();
            found.lines().find(|window| *window != other_than).map(String::from)
        });
        let running = Running { desktop: self, process, window };
        running.focus(true);
        running
    }

    /// The screen. Xvfb keeps it in a file that ends with the pixels, four bytes each.
    #[must_use]
    pub fn screen(&self) -> RgbImage {
        let bytes = std::fs::read(self.folder().join("Xvfb_screen0")).unwrap();
        let pixels = bytes[bytes.len() - (4 * WIDTH * HEIGHT) as usize..].chunks(4);
        RgbImage::from_raw(WIDTH, HEIGHT, pixels.flat_map(|bgr| [bgr[2], bgr[1], bgr[0]]).collect()).unwrap()
    }
}

impl Running<'_> {
    /// The window's number.
    #[must_use]
    pub fn window(&self) -> &str {
        &self.window
    }

    /// Waits until the app has another window.
    #[must_use]
    pub fn next_window(self) -> Self {
        self.desktop.window_of(self.process, &self.window)
    }

    /// Sends input, in xdotool's words.
    pub fn send(&self, words: &str) {
        succeeds(&mut self.desktop.xdotool(words));
    }

    /// Gives the window the keyboard, or takes it away.
    pub fn focus(&self, focused: bool) {
        let root = || succeeds(&mut self.desktop.xdotool("search --maxdepth 0 --name ^$")).trim().to_owned();
        self.send(&format!("windowfocus {}", if focused { self.window.clone() } else { root() }));
    }

    /// Waits until the title holds `text`, and gives the title.
    #[track_caller]
    pub fn await_title(&self, text: &str) -> String {
        let title = || succeeds(&mut self.desktop.xdotool(&format!("getwindowname {}", self.window)));
        eventually(text, || Some(title()).filter(|title| title.contains(text)))
    }

    /// Waits until the screen passes a test.
    pub fn await_screen(&self, what: &str, test: impl Fn(&RgbImage) -> bool) {
        eventually(what, || test(&self.desktop.screen()).then_some(()));
    }

    /// Checks that the app has always held under 300 MB. Its own code is several times larger in a test
    /// build, so that counts as 20 MB, which is more than a release build's.
    #[track_caller]
    pub fn check_memory(&self) {
        let process = Path::new("/proc").join(self.process.0.id().to_string());
        let read = |name| std::fs::read_to_string(process.join(name)).unwrap();
        let megabytes = |text: &str, label| {
            let kibibytes = text.split_once(label).unwrap().1.split_whitespace().next().unwrap();
            kibibytes.parse::<f64>().unwrap() * 1024.0 / 1e6
        };
        let program = std::fs::read_link(process.join("exe")).unwrap();
        let code: f64 =
            read("smaps").split(program.to_str().unwrap()).skip(1).map(|map| megabytes(map, "Rss:")).sum();
        let peak = megabytes(&read("status"), "VmHWM:") - code + 20.0;
        assert!(peak < 300.0, "{peak} MB");
    }
}
