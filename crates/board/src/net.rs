//! The one way out to the network.

use crate::address::{self, Trust};
use crate::error::Fault;
use crate::platform::{Transport, sleep};
use crate::text::plain;
use futures_util::future::{Either, select};
use http::{Method, Request, Response, header};
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::pin::pin;
use std::time::Duration;
use url::Url;

const REDIRECTS: usize = 3;
/// A server that asks for a longer pause than this is not waited for.
const LONGEST_PAUSE: Duration = Duration::from_secs(3);

/// The most that one request may cost, from looking up the name to the last byte after decompression.
#[derive(Clone, Copy)]
pub(crate) struct Limits {
    pub bytes: usize,
    pub time: Duration,
}

impl Limits {
    pub const DOCUMENT: Self = Self::new(64 << 10, 8);

    pub const fn new(bytes: usize, seconds: u64) -> Self {
        Self { bytes, time: Duration::from_secs(seconds) }
    }
}

pub(crate) struct Net {
    configured: Vec<Url>,
    transport: Transport,
}

impl Net {
    pub fn new(configured: Vec<Url>) -> Self {
        Self { configured, transport: Transport::default() }
    }

    pub fn admit(&self, url: &Url) -> Result<Trust, Fault> {
        address::admit(&self.configured, url)
    }

    /// Sends a request, and gives the response whatever its status.
    pub async fn send(&self, request: Request<Vec<u8>>, limits: Limits) -> Result<Response<Vec<u8>>, Fault> {
        let url = Url::parse(&request.uri().to_string()).map_err(|_| bad_address())?;
        let late = Fault::Down { host: address::host(&url), how: "took too long to answer" };
        timeout(limits.time, Box::pin(self.follow(url, request, limits.bytes))).await.unwrap_or(Err(late))
    }

    /// Follows the redirects of a GET, which never carries a token. Each hop must pass the rule.
    async fn follow(
        &self,
        mut url: Url,
        mut request: Request<Vec<u8>>,
        limit: usize,
    ) -> Result<Response<Vec<u8>>, Fault> {
        let is_get = request.method() == Method::GET;
        for _ in 0..=REDIRECTS {
            let response = self.transport.send(&url, self.admit(&url)?, request, limit).await?;
            let Some(to) = text_of(&response, header::LOCATION) else { return Ok(response) };
            if !is_get || !response.status().is_redirection() {
                return Ok(response);
            }
            url = url.join(to).map_err(|_| bad_address())?;
            request = Request::default();
        }
        Err(Fault::other(format!("{} redirects too often", address::host(&url))))
    }

    /// Fetches a body, and tries once more if the server asks for a short pause.
    pub async fn get(&self, url: &Url, limits: Limits) -> Result<Vec<u8>, Fault> {
        let once = || async {
            let request = Request::get(url.as_str()).body(Vec::new()).map_err(|_| bad_address())?;
            body_of(url, self.send(request, limits).await?, None)
        };
        match once().await {
            Err(Fault::Busy { wait, .. }) if wait <= LONGEST_PAUSE => {
                sleep(wait).await;
                once().await
            }
            result => result,
        }
    }

    pub async fn get_json<T: DeserializeOwned>(&self, url: &Url, limits: Limits) -> Result<T, Fault> {
        json_of(url, &self.get(url, limits).await?)
    }
}

/// The address of an XRPC method.
pub(crate) fn xrpc(server: &Url, method: &str, query: &[(&str, &str)]) -> Url {
    let mut url = address::under(server, &format!("xrpc/com.atproto.{method}"));
    if !query.is_empty() {
        url.query_pairs_mut().extend_pairs(query);
    }
    url
}

/// The body of a success, or else the fault. A server may quote the `token` that it was sent; we do not.
pub(crate) fn body_of(url: &Url, response: Response<Vec<u8>>, token: Option<&str>) -> Result<Vec<u8>, Fault> {
    let (host, status) = (address::host(url), response.status().as_u16());
    if response.status().is_success() {
        return Ok(response.into_body());
    }
    if status == 429 {
        let seconds = text_of(&response, header::RETRY_AFTER).and_then(|text| text.parse().ok());
        return Err(Fault::Busy { host, wait: Duration::from_secs(seconds.unwrap_or(1)) });
    }
    let body: Value = serde_json::from_slice(response.body()).unwrap_or_default();
    let field = |name: &str, limit| {
        let text = body[name].as_str().unwrap_or_default();
        plain(&token.map_or_else(|| text.to_owned(), |token| text.replace(token, "…")), limit)
    };
    Err(Fault::Status { host, status, code: field("error", 40), message: field("message", 120) })
}

pub(crate) fn json_of<T: DeserializeOwned>(url: &Url, body: &[u8]) -> Result<T, Fault> {
    serde_json::from_slice(body)
        .map_err(|_| Fault::invalid(format!("{} sent a malformed answer", address::host(url))))
}

pub(crate) fn too_large(url: &Url, limit: usize) -> Fault {
    Fault::invalid(format!("{} sent more than {limit} bytes", address::host(url)))
}

pub(crate) fn no_connection(url: &Url) -> Fault {
    Fault::Down { host: address::host(url), how: "could not be reached" }
}

/// The result of `work`, unless it takes longer than `time`.
pub(crate) async fn timeout<T>(time: Duration, work: impl Future<Output = T>) -> Option<T> {
    match select(pin!(work), pin!(sleep(time))).await {
        Either::Left((result, _)) => Some(result),
        Either::Right(_) => None,
    }
}

fn text_of(response: &Response<Vec<u8>>, name: header::HeaderName) -> Option<&str> {
    response.headers().get(name)?.to_str().ok()
}

fn bad_address() -> Fault {
    Fault::other("a server gave a malformed address")
}
