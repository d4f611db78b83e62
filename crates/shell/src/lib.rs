#![doc = include_str!("../README.md")]
#![allow(clippy::needless_doctest_main, reason = "the README's example is for pasting")]

#[cfg(not(target_arch = "wasm32"))]
pub mod bench;
#[cfg(not(target_arch = "wasm32"))]
pub mod capture;
pub mod cli;
mod compass;
mod error;
mod exposure;
mod governor;
mod gpu;
mod host;
mod ink;
mod input;
mod menu;
mod meter;
mod preferences;
mod scope;
mod screen_pass;
mod shell;
mod stage;
mod store;
pub mod theme;
mod toy;

pub use compass::{Compass, GOAL, side_colour};
pub use eframe::{egui, wgpu};
pub use error::{Error, Failure};
pub use governor::Governor;
pub use gpu::{Gpu, PICTURE_FORMAT, Uniform};
#[cfg(target_arch = "wasm32")]
pub use host::page;
pub use host::run;
pub use input::{Binding, Keys, Mouse, Pad, Touch, moves};
pub use menu::Menu;
pub use preferences::Preferences;
pub use scope::CellScope;
pub use screen_pass::ScreenPass;
pub use shell::{Sheet, Shell};
pub use stage::Stage;
pub use store::{Saved, Store, Stored, read};
pub use toy::Toy;
