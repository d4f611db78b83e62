use crate::address::{Trust, is_public_ip};
use crate::error::Fault;
use crate::net::{no_connection, too_large};
use crate::text::plain;
use http::{Request, Response};
use reqwest::Client;
use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use std::sync::{Arc, OnceLock};
use std::time::Duration;
use url::Url;

/// Two pools, so that a connection made for a configured server never serves a stranger's address.
#[derive(Default)]
pub(crate) struct Transport {
    configured: OnceLock<Option<Client>>,
    public: OnceLock<Option<Client>>,
}

impl Transport {
    /// One exchange, which follows no redirect.
    pub async fn send(
        &self,
        url: &Url,
        trust: Trust,
        request: Request<Vec<u8>>,
        limit: usize,
    ) -> Result<Response<Vec<u8>>, Fault> {
        let failed = |error: reqwest::Error| Fault::within(&error).unwrap_or_else(|| no_connection(url));
        let client = self.client(trust).ok_or_else(|| Fault::other("TLS could not be set up"))?;
        let (head, body) = request.into_parts();
        let request = client.request(head.method, url.clone()).headers(head.headers);
        let request = if body.is_empty() { request } else { request.body(body) };
        let mut answer = request.send().await.map_err(failed)?;
        let mut response = Response::new(Vec::new());
        *response.status_mut() = answer.status();
        *response.headers_mut() = answer.headers().clone();
        while let Some(chunk) = answer.chunk().await.map_err(failed)? {
            if response.body().len() + chunk.len() > limit {
                return Err(too_large(url, limit));
            }
            response.body_mut().extend_from_slice(&chunk);
        }
        Ok(response)
    }

    fn client(&self, trust: Trust) -> Option<&Client> {
        // A proxy would resolve names itself, out of the rule's sight.
        let builder = || {
            Client::builder()
                .tls_backend_rustls()
                .no_proxy()
                .redirect(reqwest::redirect::Policy::none())
                .pool_idle_timeout(Duration::from_secs(4))
                .user_agent(concat!("four-board/", env!("CARGO_PKG_VERSION")))
        };
        match trust {
            Trust::Configured => self.configured.get_or_init(|| builder().build().ok()),
            Trust::Public => {
                self.public.get_or_init(|| builder().dns_resolver(Arc::new(PublicOnly)).build().ok())
            }
        }
        .as_ref()
    }
}

/// The connection goes to the very addresses checked here, so a name cannot be rebound in between.
struct PublicOnly;

impl Resolve for PublicOnly {
    fn resolve(&self, name: Name) -> Resolving {
        Box::pin(async move {
            let found: Vec<_> = tokio::net::lookup_host((name.as_str(), 0)).await?.collect();
            if found.iter().all(|address| is_public_ip(address.ip())) {
                Ok(Box::new(found.into_iter()) as Addrs)
            } else {
                Err(Fault::Forbidden { host: plain(name.as_str(), 80) }.into())
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `localhost` stands for a name that looks public and resolves to a private address.
    #[test]
    fn a_name_that_resolves_to_a_private_address_gets_no_connection() {
        let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        let url = format!("https://localhost:{}/", listener.local_addr().unwrap().port()).parse().unwrap();
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let transport = Transport::default();
        let sent = transport.send(&url, Trust::Public, Request::default(), 100);
        let result = runtime.block_on(crate::net::timeout(Duration::from_secs(5), sent));
        std::assert_matches!(result, Some(Err(Fault::Forbidden { .. })));
        assert!(listener.accept().is_err());
    }
}
