use crate::Client;
use std::path::PathBuf;

/// The public relay, which lists the players.
pub const DEFAULT_RELAY: &str = "https://relay1.us-east.bsky.network";
/// The public directory of `did:plc` identities.
pub const DEFAULT_DIRECTORY: &str = "https://plc.directory";

/// Whose boards these are, and where to find them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Config {
    /// The game's name in records: up to 32 ASCII letters, digits and `.-_:~`.
    pub site: String,
    /// The server that lists the players.
    pub relay: String,
    /// The server that resolves `did:plc` identities.
    pub directory: String,
    /// Other servers that the player trusts, such as `http://localhost:2583`. They need be neither public
    /// nor HTTPS, and they are asked to resolve handles.
    pub allowed: Vec<String>,
    /// Where the session and the cache are kept; with `None` they last only as long as the process.
    /// A browser uses its local storage instead.
    pub folder: Option<PathBuf>,
    /// How the game names itself when a player signs in.
    pub client: Client,
    /// The largest replay that is fetched or posted, in bytes.
    pub replay_limit: usize,
}

impl Config {
    /// The public network, a loopback client, no folder, and replays of up to 4 MiB.
    #[must_use]
    pub fn new(site: &str) -> Self {
        Self {
            site: site.to_owned(),
            relay: DEFAULT_RELAY.to_owned(),
            directory: DEFAULT_DIRECTORY.to_owned(),
            allowed: Vec::new(),
            folder: None,
            client: Client::Loopback,
            replay_limit: 4 << 20,
        }
    }
}
