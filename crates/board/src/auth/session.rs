use super::client::Registration;
use super::oauth::{Agent, Authority};
use crate::error::Fault;
use crate::net::{body_of, json_of, timeout, xrpc};
use crate::shared::Shared;
use crate::{Account, address};
use http::{Request, header};
use jacquard_common::deps::chrono::Utc;
use jacquard_oauth::dpop::DpopExt;
use jacquard_oauth::request::{OAuthRequest, revoke};
use jacquard_oauth::session::DpopClientData;
use jacquard_oauth::types::{OAuthTokenResponse, RefreshRequestParameters, TokenGrantType};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::sync::Arc;
use std::time::Duration;

/// A token is renewed this many seconds before it expires.
const MARGIN_SECONDS: i64 = 60;
const LONGEST_LOCK_WAIT: Duration = Duration::from_secs(60);

/// A player's tokens, and the key to which they are bound. It has no `Debug`, so that it cannot be logged.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Session {
    pub did: String,
    pub(super) handle: Option<String>,
    pub(super) server: String,
    pub(super) issuer: String,
    pub(super) client: Registration,
    pub(super) dpop: DpopClientData,
    pub(super) tokens: Tokens,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Tokens {
    access: String,
    refresh: Option<String>,
    /// In Unix seconds.
    expires: Option<i64>,
}

impl From<OAuthTokenResponse> for Tokens {
    fn from(granted: OAuthTokenResponse) -> Self {
        Self {
            access: granted.access_token.into(),
            refresh: granted.refresh_token.map(String::from),
            expires: granted.expires_in.map(|seconds| Utc::now().timestamp().saturating_add(seconds)),
        }
    }
}

impl Session {
    pub fn account(session: Option<Self>) -> Account {
        session.map_or(Account::SignedOut, |Self { did, handle, .. }| Account::SignedIn { did, handle })
    }

    /// The stored session, if it is still this player's. Another game may have signed out or in.
    pub fn of(shared: &Shared, did: &str) -> Result<Self, Fault> {
        shared.session.get().filter(|session| session.did == did).ok_or_else(|| signed_out(shared))
    }

    /// Calls a procedure on the player's server, and renews the tokens if they need it.
    pub async fn call(
        &mut self,
        shared: &Arc<Shared>,
        method: &str,
        kind: &str,
        body: &[u8],
    ) -> Result<Value, Fault> {
        if !shared.session.get().is_some_and(|stored| self.is_same(&stored)) {
            *self = Self::of(shared, &self.did)?;
        }
        if self.is_expiring() {
            self.renew(shared).await?;
        }
        match self.send(shared, method, kind, body).await {
            Err(Fault::Status { status: 401, .. }) => {
                self.renew(shared).await?;
                self.send(shared, method, kind, body).await
            }
            result => result,
        }
    }

    async fn send(
        &mut self,
        shared: &Arc<Shared>,
        method: &str,
        kind: &str,
        body: &[u8],
    ) -> Result<Value, Fault> {
        let url = xrpc(&address::parse(&self.server)?, method, &[]);
        let unsigned = || Fault::other("the request could not be signed; sign in again");
        let request = Request::post(url.as_str())
            .header(header::AUTHORIZATION, format!("DPoP {}", self.tokens.access))
            .header(header::CONTENT_TYPE, kind)
            .body(body.to_vec())
            .map_err(|_| unsigned())?;
        let response = Agent(shared.clone()).dpop_call(&mut self.dpop).send(request).await;
        let response = response.map_err(|error| Fault::within(&error).unwrap_or_else(unsigned))?;
        let body = body_of(&url, response, Some(&self.tokens.access))?;
        if body.is_empty() { Ok(Value::Null) } else { json_of(&url, &body) }
    }

    /// A refresh token works once, and a second use ends the session. So games take turns, and each
    /// first looks whether another has already renewed the tokens.
    async fn renew(&mut self, shared: &Arc<Shared>) -> Result<(), Fault> {
        let lock = timeout(LONGEST_LOCK_WAIT, shared.storage.lock()).await;
        let _lock = lock.ok_or_else(|| Fault::other("another game is holding the session"))?;
        let stale = std::mem::replace(self, Self::of(shared, &self.did)?);
        if self.tokens.access != stale.tokens.access && !self.is_expiring() {
            return Ok(());
        }
        let player = shared.identities.resolve(&self.did).await?;
        let authority = Authority::over(shared, &player.server, &self.client).await?;
        // An account that has moved to another authority needs a new sign-in.
        let Some(token) = self.tokens.refresh.as_deref().filter(|_| authority.issuer() == self.issuer) else {
            return Err(self.end(shared));
        };
        let request = RefreshRequestParameters {
            grant_type: TokenGrantType::RefreshToken,
            refresh_token: token,
            scope: None,
        };
        let granted = match authority.grant(&mut self.dpop, OAuthRequest::Refresh(request)).await {
            Err(fault) if fault.has_code("invalid_grant") => return Err(self.end(shared)),
            granted => Tokens::from(granted?),
        };
        self.tokens = Tokens { refresh: granted.refresh.or(self.tokens.refresh.take()), ..granted };
        self.server = player.server.into();
        if self.store(shared, Some(self.clone())) {
            return Ok(());
        }
        // The player signed out meanwhile, and these tokens are known to nobody else.
        self.clone().revoke(shared).await;
        Err(signed_out(shared))
    }

    /// Tells the server that the tokens are void, if it will listen.
    pub(super) async fn revoke(mut self, shared: &Arc<Shared>) {
        let Ok(issuer) = address::parse(&self.issuer) else { return };
        let Ok(authority) = Authority::at(shared, &issuer, &self.client).await else { return };
        let token = self.tokens.refresh.as_ref().unwrap_or(&self.tokens.access);
        revoke(&authority.agent, &mut self.dpop, token, &authority.metadata).await.ok();
    }

    fn end(&self, shared: &Shared) -> Fault {
        self.store(shared, None);
        signed_out(shared);
        Fault::other("the sign-in has expired; sign in again")
    }

    /// Replaces the stored session if it is still this one, and returns whether it was.
    fn store(&self, shared: &Shared, new: Option<Self>) -> bool {
        shared.session.replace_if(|stored| stored.is_some_and(|stored| self.is_same(stored)), new).is_some()
    }

    /// Every sign-in makes its own key.
    pub(super) fn is_same(&self, other: &Self) -> bool {
        self.dpop.dpop_key == other.dpop.dpop_key
    }

    fn is_expiring(&self) -> bool {
        self.tokens.expires.is_some_and(|expires| expires < Utc::now().timestamp() + MARGIN_SECONDS)
    }
}

/// Finishes signing out of a session that has been taken from storage.
pub(crate) async fn sign_out(shared: &Arc<Shared>, mut session: Session) {
    // Another game may have been storing renewed tokens at that very moment.
    let lock = timeout(LONGEST_LOCK_WAIT, shared.storage.lock()).await;
    let is_same = |stored: Option<&Session>| stored.is_some_and(|stored| session.is_same(stored));
    if let Some(renewed) = shared.session.replace_if(is_same, None) {
        session = renewed;
    }
    drop(lock);
    session.revoke(shared).await;
}

/// Brings the account that is shown into line with storage.
fn signed_out(shared: &Shared) -> Fault {
    let account = Session::account(shared.session.get());
    shared.show(|view| {
        if matches!(view.account, Account::SignedIn { .. }) {
            view.account = account;
        }
    });
    Fault::other("the player has signed out")
}
