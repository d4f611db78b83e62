#![doc = include_str!("../README.md")]
#![allow(clippy::needless_doctest_main, reason = "the README's example is for pasting")]

#[cfg(not(target_arch = "wasm32"))]
pub mod bench;
#[cfg(not(target_arch = "wasm32"))]
pub mod capture;
pub mod cli;
mod error;
mod governor;
mod gpu;
mod keys;
mod meter;
mod mouse;
mod screen_pass;
mod shell;
mod stage;
mod store;
pub mod theme;
#[cfg(not(target_arch = "wasm32"))]
mod window;

pub use eframe::{egui, wgpu};
pub use error::{Error, Failure};
pub use governor::Governor;
pub use gpu::{Gpu, PICTURE_FORMAT, Uniform};
pub use keys::Keys;
pub use mouse::Mouse;
pub use screen_pass::ScreenPass;
pub use shell::{Shell, Toy};
pub use stage::Stage;
pub use store::{Saved, Store, Stored};
#[cfg(not(target_arch = "wasm32"))]
pub use window::run;
