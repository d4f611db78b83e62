//! jacquard's OAuth requests, sent through our own network and identities.
//!
//! Its whole client is not used, nor its `exchange_code` and `refresh`: they panic on a scope or a
//! lifetime that they cannot represent, and both come from the server.

use super::client::Registration;
use crate::address;
use crate::error::Fault;
use crate::net::Limits;
use crate::shared::Shared;
use crate::text::plain;
use http::{Method, Request, Response, StatusCode};
use jacquard_common::BosStr;
use jacquard_common::http_client::HttpClient;
use jacquard_common::types::string::{Did, Handle};
use jacquard_identity::resolver::{DidDocResponse, IdentityError, IdentityResolver, ResolverOptions};
use jacquard_oauth::dpop::DpopExt;
use jacquard_oauth::request::{OAuthMetadata, OAuthRequest, RequestError, RequestErrorKind, oauth_request};
use jacquard_oauth::resolver::{OAuthResolver, ResolverError};
use jacquard_oauth::session::DpopClientData;
use jacquard_oauth::types::{OAuthAuthorizationServerMetadata, OAuthTokenResponse, OAuthTokenType};
use std::sync::{Arc, LazyLock};
use url::Url;

/// What jacquard knows of the outside world.
pub(super) struct Agent(pub Arc<Shared>);

/// The server that issues a player's tokens.
pub(super) struct Authority {
    pub agent: Agent,
    pub metadata: OAuthMetadata,
}

impl Authority {
    /// The authority over the accounts on a data server.
    pub async fn over(shared: &Arc<Shared>, server: &Url, client: &Registration) -> Result<Self, Fault> {
        let agent = Agent(shared.clone());
        let found = agent.get_resource_server_metadata(&server.origin().ascii_serialization()).await;
        Self::new(agent, found, server, client)
    }

    /// The authority at an address.
    pub async fn at(shared: &Arc<Shared>, issuer: &Url, client: &Registration) -> Result<Self, Fault> {
        let agent = Agent(shared.clone());
        let found = agent.get_authorization_server_metadata(&issuer.origin().ascii_serialization()).await;
        Self::new(agent, found, issuer, client)
    }

    fn new(
        agent: Agent,
        found: Result<OAuthAuthorizationServerMetadata, ResolverError>,
        asked: &Url,
        client: &Registration,
    ) -> Result<Self, Fault> {
        let mut server_metadata = found.map_err(|error| {
            let why =
                || format!("{} offers no sign-in: {}", address::host(asked), plain(&error.to_string(), 100));
            Fault::within(&error).unwrap_or_else(|| Fault::Other(why()))
        })?;
        // Every server must take ES256. jacquard sorts this list in an order that is not total.
        server_metadata.dpop_signing_alg_values_supported = None;
        Ok(Self {
            agent,
            metadata: OAuthMetadata { server_metadata, client_metadata: client.metadata(), keyset: None },
        })
    }

    pub fn issuer(&self) -> &str {
        &self.metadata.server_metadata.issuer
    }

    /// Asks for tokens.
    pub async fn grant(
        &self,
        dpop: &mut DpopClientData,
        request: OAuthRequest<'_>,
    ) -> Result<OAuthTokenResponse, Fault> {
        let tokens: OAuthTokenResponse = oauth_request(&self.agent, dpop, request, &self.metadata)
            .await
            .map_err(|error| self.fault(&error, false))?;
        let in_scope =
            tokens.scope.as_ref().is_some_and(|scope| scope.split(' ').any(|part| part == "atproto"));
        if tokens.token_type != OAuthTokenType::DPoP || tokens.access_token.is_empty() || !in_scope {
            return Err(Fault::other("the server granted the wrong kind of token"));
        }
        Ok(tokens)
    }

    /// A server's own words are passed on only if `may_quote`: once there are tokens, they could hold one.
    pub fn fault(&self, error: &RequestError, may_quote: bool) -> Fault {
        let host = Url::parse(self.issuer()).map_or_else(|_| "the server".into(), |url| address::host(&url));
        let RequestErrorKind::HttpStatusWithBody { status, body } = error.kind() else {
            return Fault::within(error).unwrap_or_else(|| Fault::other(format!("{host}: {error}")));
        };
        let is_code = |code: &&str| code.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_');
        let code = plain(body["error"].as_str().filter(is_code).unwrap_or_default(), 40);
        let message =
            plain(body["error_description"].as_str().filter(|_| may_quote).unwrap_or_default(), 160);
        Fault::Status { host, status: status.as_u16(), code, message }
    }
}

impl HttpClient for Agent {
    type Error = Fault;

    async fn send_http(&self, request: Request<Vec<u8>>) -> Result<Response<Vec<u8>>, Fault> {
        // A write that is cut off may still happen, so it gets longer; an upload may crawl at 32 KiB/s.
        let write = Limits::new(Limits::DOCUMENT.bytes, 20 + (request.body().len() as u64 >> 15));
        let limits = if request.method() == Method::GET { Limits::DOCUMENT } else { write };
        self.0.net.send(request, limits).await
    }
}

impl IdentityResolver for Agent {
    fn options(&self) -> &ResolverOptions {
        static OPTIONS: LazyLock<ResolverOptions> = LazyLock::new(|| ResolverOptions {
            public_fallback_for_handle: false,
            ..ResolverOptions::default()
        });
        &OPTIONS
    }

    async fn resolve_handle<S: BosStr + Sync>(&self, handle: &Handle<S>) -> Result<Did, IdentityError> {
        let did = self.0.identities.resolve_handle(handle.as_str()).await;
        did.and_then(|did| Did::new_owned(did).ok()).ok_or_else(IdentityError::handle_resolution_exhausted)
    }

    async fn resolve_did_doc<S: BosStr + Sync>(&self, did: &Did<S>) -> Result<DidDocResponse, IdentityError> {
        let url = self.0.identities.document_url(did.as_str()).map_err(IdentityError::url)?;
        let body = self.0.net.get(&url, Limits::DOCUMENT).await;
        let buffer = body.map_err(|fault| IdentityError::transport(url.as_str().into(), fault))?.into();
        Ok(DidDocResponse { buffer, status: StatusCode::OK, requested: Did::new_owned(did.as_str()).ok() })
    }
}

impl OAuthResolver for Agent {}

impl DpopExt for Agent {}
