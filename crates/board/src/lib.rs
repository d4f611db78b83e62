#![doc = include_str!("../README.md")]
#![allow(clippy::needless_doctest_main, reason = "the README's example is for pasting")]

mod address;
mod auth;
mod boards;
mod cache;
mod config;
mod error;
mod identity;
mod net;
#[cfg_attr(not(target_arch = "wasm32"), path = "native/mod.rs")]
#[cfg_attr(target_arch = "wasm32", path = "web/mod.rs")]
mod platform;
mod read;
mod record;
mod referee;
mod shared;
mod text;
mod view;
mod write;

pub use auth::{Client, client_metadata};
pub use boards::Boards;
pub use config::{Config, DEFAULT_DIRECTORY, DEFAULT_RELAY};
pub use error::Error;
pub use record::{COLLECTION, Score};
pub use referee::{Check, Claim, Referee};
pub use view::{Account, Outcome, Row, Standings};
