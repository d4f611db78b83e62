use super::client::Registration;
use super::oauth::Authority;
use super::session::Session;
use crate::error::Fault;
use crate::identity::is_domain;
use crate::net::timeout;
use crate::platform::{Listener, sleep};
use crate::shared::Shared;
use crate::text::plain;
use crate::{Account, Client, address};
use jacquard_oauth::request::{OAuthRequest, par};
use jacquard_oauth::session::DpopClientData;
use jacquard_oauth::types::{TokenGrantType, TokenRequestParameters};
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use std::time::Duration;
use url::{Url, form_urlencoded};

const LONGEST_WAIT: Duration = Duration::from_secs(600);

/// A sign-in that awaits the player's approval. Like a session, it is secret and has no `Debug`.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Pending {
    state: String,
    verifier: String,
    issuer: String,
    /// The account that was asked for, unless the player named only a server.
    did: Option<String>,
    client: Registration,
    dpop: DpopClientData,
}

/// Signs in, for as long as `turn` is the latest attempt.
pub(crate) async fn sign_in(shared: &Arc<Shared>, turn: u64, who: &str) -> Result<(), Fault> {
    let (client, listener) = match &shared.config.client {
        Client::Hosted { metadata_url, redirect_url } => {
            (Registration::hosted(metadata_url, redirect_url)?, None)
        }
        Client::Loopback => {
            let (redirect, listener) = Listener::open().await?;
            (Registration::loopback(redirect), listener)
        }
    };
    let (url, pending) = begin(shared, who, client).await?;
    let show = |account| {
        shared.show(|view| {
            if view.sign_in_turn == turn {
                view.account = account;
            }
        });
    };
    let late = || Fault::other("the sign-in was not approved in time");
    let Some(listener) = listener else {
        // The page may be gone when the answer comes, or the answer may come to another tab.
        let before = shared.session.get();
        shared.pending.replace_if(|_| shared.view().sign_in_turn == turn, Some(pending));
        show(Account::Waiting { url });
        let is_new = |now: Session| before.as_ref().is_none_or(|before| !before.is_same(&now));
        let elsewhere = async {
            while !shared.session.get().is_some_and(is_new) {
                sleep(Duration::from_millis(500)).await;
            }
        };
        return timeout(LONGEST_WAIT, elsewhere).await.ok_or_else(late);
    };
    show(Account::Waiting { url });
    let query = timeout(LONGEST_WAIT, listener.query(|query| pending.is_answered_by(query))).await;
    let query = query.flatten().ok_or_else(late)?;
    show(Account::Starting);
    pending.finish(shared, turn, &query).await
}

/// Finishes the sign-in that waits in storage.
pub(crate) async fn finish_sign_in(shared: &Arc<Shared>, turn: u64, query: &str) -> Result<(), Fault> {
    let query = query.trim_start_matches('?');
    let pending = shared.pending.replace_if(|pending| pending.is_some_and(|p| p.is_answered_by(query)), None);
    pending
        .ok_or_else(|| Fault::other("this sign-in was not started here"))?
        .finish(shared, turn, query)
        .await
}

/// The page on which the player approves, and what is needed afterwards.
async fn begin(shared: &Arc<Shared>, who: &str, client: Registration) -> Result<(String, Pending), Fault> {
    let who = who.trim().trim_start_matches('@').to_ascii_lowercase();
    let (mut authority, did) = find(shared, &who, &client).await?;
    let endpoint = Url::parse(&authority.metadata.server_metadata.authorization_endpoint);
    let mut url = endpoint.map_err(|_| Fault::other("the server's sign-in page has a malformed address"))?;
    shared.net.admit(&url)?;
    let hint = did.as_ref().map(|_| who.as_str().into());
    let request = par(&authority.agent, hint, None, &mut authority.metadata, None).await;
    let request = request.map_err(|error| authority.fault(&error, true))?;
    url.query_pairs_mut()
        .append_pair("client_id", &client.id)
        .append_pair("request_uri", &request.request_uri);
    let dpop = DpopClientData {
        dpop_key: request.dpop_data.dpop_key,
        dpop_authserver_nonce: request.dpop_data.dpop_authserver_nonce.unwrap_or_default(),
        dpop_host_nonce: Default::default(),
    };
    let (state, verifier) = (request.state.into(), request.pkce_verifier.into());
    Ok((url.into(), Pending { state, verifier, issuer: authority.issuer().to_owned(), did, client, dpop }))
}

/// The authority for what the player typed, and the account if it names one.
async fn find(
    shared: &Arc<Shared>,
    who: &str,
    client: &Registration,
) -> Result<(Authority, Option<String>), Fault> {
    let on_server = async |address: &str| {
        let server = address::parse(address)?;
        match Authority::over(shared, &server, client).await {
            Err(Fault::Other(_)) => Authority::at(shared, &server, client).await,
            found => found,
        }
    };
    let did = if who.contains("://") {
        return Ok((on_server(who).await?, None));
    } else if who.starts_with("did:") {
        who.to_owned()
    } else if !is_domain(who) {
        return Err(Fault::other("give a handle, a DID, or a server's address such as https://example.com"));
    } else if let Some(did) = shared.identities.resolve_handle(who).await {
        did
    } else {
        let unknown =
            format!("the handle {who} was not found; check it, or give your server's address instead");
        return Ok((on_server(&format!("https://{who}")).await.map_err(|_| Fault::Other(unknown))?, None));
    };
    let player = shared.identities.resolve(&did).await?;
    Ok((Authority::over(shared, &player.server, client).await?, Some(did)))
}

impl Pending {
    fn is_answered_by(&self, query: &str) -> bool {
        parameter(query, "state").is_some_and(|state| state == self.state)
    }

    async fn finish(mut self, shared: &Arc<Shared>, turn: u64, query: &str) -> Result<(), Fault> {
        if let Some(error) = parameter(query, "error") {
            let why = parameter(query, "error_description").unwrap_or(error);
            return Err(Fault::other(format!("the sign-in was declined: {}", plain(&why, 120))));
        }
        let code =
            parameter(query, "code").filter(|_| parameter(query, "iss").as_ref() == Some(&self.issuer));
        let code =
            code.ok_or_else(|| Fault::other("the answer did not come from the server that was asked"))?;
        let authority = Authority::at(shared, &address::parse(&self.issuer)?, &self.client).await?;
        let request = TokenRequestParameters {
            grant_type: TokenGrantType::AuthorizationCode,
            code: code.as_str(),
            redirect_uri: &self.client.redirect,
            code_verifier: &self.verifier,
        };
        let granted = authority.grant(&mut self.dpop, OAuthRequest::Token(request)).await?;

        // Any server can say that its token is for any account. The account must name that server too.
        let did = granted.sub.as_deref().filter(|&did| self.did.as_ref().is_none_or(|asked| asked == did));
        let did = did.ok_or_else(|| Fault::other("a different account was approved"))?;
        let player = shared.identities.resolve(did).await?;
        if Authority::over(shared, &player.server, &self.client).await?.issuer() != self.issuer {
            return Err(Fault::other("the server has no authority over that account"));
        }
        let session = Session {
            handle: shared.identities.confirmed_handle(&player).await,
            did: player.did,
            server: player.server.into(),
            issuer: self.issuer,
            client: self.client,
            dpop: self.dpop,
            tokens: granted.into(),
        };
        if let Some(old) = shared.session.replace_if(|_| shared.view().sign_in_turn == turn, Some(session)) {
            timeout(Duration::from_secs(3), old.revoke(shared)).await;
        }
        Ok(())
    }
}

fn parameter(query: &str, name: &str) -> Option<String> {
    form_urlencoded::parse(query.as_bytes()).find(|(key, _)| key == name).map(|(_, value)| value.into_owned())
}
