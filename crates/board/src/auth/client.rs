use crate::record::{COLLECTION, REPLAY_TYPE};
use crate::{Error, address};
use jacquard_oauth::types::OAuthClientMetadata;
use serde::{Deserialize, Serialize};
use url::form_urlencoded;

/// How the game names itself to the player's server.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Client {
    /// A nameless client on the player's own machine, which needs nothing hosted. The browser returns to a
    /// port on 127.0.0.1, or to the page itself if that is served from there. A server may refuse these.
    Loopback,
    /// A site that serves the file from [`client_metadata`].
    Hosted {
        /// Where that file is served, over HTTPS.
        metadata_url: String,
        /// The page that hands its query to [`Boards::finish_sign_in`](crate::Boards::finish_sign_in).
        redirect_url: String,
    },
}

impl Client {
    pub(crate) fn check(&self) -> Result<(), Error> {
        match self {
            Self::Loopback => Ok(()),
            Self::Hosted { metadata_url, redirect_url } => {
                Registration::hosted(metadata_url, redirect_url).map(drop)
            }
        }
    }
}

/// The JSON file that a site must serve at `metadata_url` for [`Client::Hosted`].
///
/// # Errors
/// If an address is not HTTPS, or has a query or a fragment, or if `metadata_url` has no path.
pub fn client_metadata(name: &str, metadata_url: &str, redirect_url: &str) -> Result<String, Error> {
    let metadata = Registration::hosted(metadata_url, redirect_url)?.metadata();
    let metadata = OAuthClientMetadata {
        client_name: Some(name.into()),
        application_type: Some("web".into()),
        ..metadata
    };
    Ok(format!("{:#}\n", serde_json::json!(metadata)))
}

/// The client as a server knows it. Tokens are bound to it, so it is saved with them.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Registration {
    pub id: String,
    pub redirect: String,
}

impl Registration {
    pub fn loopback(redirect: String) -> Self {
        let mut query = form_urlencoded::Serializer::new(String::new());
        query.append_pair("redirect_uri", &redirect).append_pair("scope", &scope());
        Self { id: format!("http://localhost?{}", query.finish()), redirect }
    }

    pub fn hosted(metadata_url: &str, redirect_url: &str) -> Result<Self, Error> {
        let wrong = |address: &str, problem| Err(Error::Address { address: address.to_owned(), problem });
        let (id, redirect) = (address::parse(metadata_url)?, address::parse(redirect_url)?);
        if id.scheme() != "https" || id.path().ends_with('/') {
            return wrong(metadata_url, "must be the HTTPS address of a file");
        }
        if redirect.scheme() != "https" {
            return wrong(redirect_url, "must be HTTPS");
        }
        Ok(Self { id: id.into(), redirect: redirect.into() })
    }

    pub fn metadata(&self) -> OAuthClientMetadata {
        OAuthClientMetadata {
            client_id: self.id.as_str().into(),
            redirect_uris: vec![self.redirect.as_str().into()],
            scope: Some(scope().into()),
            grant_types: Some(vec!["authorization_code".into(), "refresh_token".into()]),
            response_types: vec!["code".into()],
            token_endpoint_auth_method: Some("none".into()),
            dpop_bound_access_tokens: Some(true),
            application_type: None,
            client_name: None,
            client_uri: None,
            jwks: None,
            jwks_uri: None,
            logo_uri: None,
            privacy_policy_uri: None,
            token_endpoint_auth_signing_alg: None,
            tos_uri: None,
        }
    }
}

/// Scores and replays, and nothing else of the player's account.
fn scope() -> String {
    format!("atproto repo:{COLLECTION} blob:{REPLAY_TYPE}")
}
