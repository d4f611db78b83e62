//! What the window sees.

use std::sync::Arc;

/// One board, as far as it has been read.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Standings {
    /// The board's name; empty before the first read.
    pub game: String,
    /// The scores that checked out, best first; of two equal scores the earlier comes first.
    pub rows: Vec<Row>,
    /// How many accounts the relay has listed. They may have scores on any site and board.
    pub players: usize,
    /// How many accounts could not be asked for their score or their replay.
    pub unreachable: usize,
    /// How many scores were malformed, or were not borne out by their replay.
    pub refused: usize,
    /// Whether the reading has ended.
    pub done: bool,
    /// Why the board is missing or incomplete.
    pub error: Option<String>,
}

/// A score that its replay bears out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// The player's identity, in printable ASCII.
    pub did: String,
    /// The player's handle, once it has been resolved back to the same identity.
    pub handle: Option<String>,
    /// The score.
    pub value: u64,
    /// When the player says it was posted, as `2027-01-02T14:40:00.000Z`.
    pub created_at: String,
    /// The replay that the referee accepted.
    pub replay: Arc<[u8]>,
}

/// Who is signed in.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Account {
    /// Nobody.
    #[default]
    SignedOut,
    /// The game is talking to the player's server, before or after the browser's part.
    Starting,
    /// The player must approve the game in a browser.
    Waiting {
        /// The page to open: public HTTPS, or on a server that the player configured.
        url: String,
    },
    /// Scores can be posted.
    SignedIn {
        /// The player's identity.
        did: String,
        /// The player's handle, if it resolved back at sign-in.
        handle: Option<String>,
    },
}

/// How a post, a deletion or a sign-in ended. A sign-in that works shows in [`Account`] alone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The score is in the player's repository.
    Posted {
        /// The board.
        game: String,
    },
    /// Nothing was posted, since the player has a score there that is at least as high and checks out.
    KeptBetter {
        /// The board.
        game: String,
        /// The score that stays.
        value: u64,
    },
    /// The player has no score on the board now.
    Deleted {
        /// The board.
        game: String,
    },
    /// The score may not have been posted. Posting it again is safe.
    PostFailed {
        /// The board.
        game: String,
        /// The reason, fit to show.
        why: String,
    },
    /// The score may not have been deleted.
    DeleteFailed {
        /// The board.
        game: String,
        /// The reason, fit to show.
        why: String,
    },
    /// The account is as it was before the attempt.
    SignInFailed {
        /// The reason, fit to show.
        why: String,
    },
}
