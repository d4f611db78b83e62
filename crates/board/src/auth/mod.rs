//! Signing in with OAuth, and acting for the player afterwards.

mod client;
mod oauth;
mod session;
mod sign_in;
mod slot;

pub use client::{Client, client_metadata};
pub(crate) use session::{Session, sign_out};
pub(crate) use sign_in::{Pending, finish_sign_in, sign_in};
pub(crate) use slot::Slot;
