//! The crate against servers that the tests set up on loopback.
#![allow(clippy::unwrap_used, reason = "a test's helpers fail by panicking")]

mod account;
mod reading;
mod server;
mod strangers;
mod world;
