use std::time::Duration;

/// A setting that cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A site or a board whose name cannot be part of a record's key.
    #[error("the name {name:?} must be 1 to {limit} ASCII letters, digits or marks from .-_:~")]
    Name {
        /// The name as given.
        name: String,
        /// The most bytes that it may have.
        limit: usize,
    },
    /// An address of the wrong form.
    #[error("the address {address:?} {problem}")]
    Address {
        /// The address as given.
        address: String,
        /// What is wrong with it.
        problem: &'static str,
    },
}

/// Why a piece of work failed. Every text in it is fit to show: short, plain and free of tokens.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error("{host} is neither a public HTTPS server nor one of the allowed servers")]
    Forbidden { host: String },
    #[error("{host} {how}")]
    Down { host: String, how: &'static str },
    #[error("{host} is limiting requests; try again later")]
    Busy { host: String, wait: Duration },
    #[error("{host} answered {status} {code}{}{message}", if message.is_empty() { "" } else { ": " })]
    Status { host: String, status: u16, code: String, message: String },
    /// The answer came, and is not acceptable.
    #[error("{0}")]
    Invalid(String),
    #[error("{0}")]
    Other(String),
}

impl Fault {
    pub fn invalid(why: impl Into<String>) -> Self {
        Self::Invalid(why.into())
    }

    pub fn other(why: impl Into<String>) -> Self {
        Self::Other(why.into())
    }

    /// Whether the server says that it has no such thing. XRPC says so with 400.
    pub fn is_absence(&self) -> bool {
        matches!(self, Self::Status { status: 400 | 404 | 410, .. })
    }

    /// Whether the fault lies with a score, so that trying again would not help.
    pub fn is_refusal(&self) -> bool {
        self.is_absence() || matches!(self, Self::Invalid(_))
    }

    /// Whether the fault lies with the whole server.
    pub fn is_outage(&self) -> bool {
        matches!(self, Self::Down { .. } | Self::Busy { .. } | Self::Status { status: 502..=504, .. })
    }

    /// Whether the server named this error.
    pub fn has_code(&self, name: &str) -> bool {
        matches!(self, Self::Status { code, .. } if code == name)
    }

    /// The fault that a library has wrapped in its own errors, if there is one.
    pub fn within(error: &(dyn std::error::Error + 'static)) -> Option<Self> {
        std::iter::successors(Some(error), |error| error.source()).find_map(|e| e.downcast_ref()).cloned()
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Other(error.to_string())
    }
}
