use crate::address::Trust;
use crate::error::Fault;
use crate::net::{no_connection, too_large};
use http::{HeaderValue, Request, Response, StatusCode};
use js_sys::{Reflect, Uint8Array};
use url::Url;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{AbortController, Headers, ReadableStreamDefaultReader, RequestInit};

/// The response headers that anything here reads.
const HEADERS: [&str; 3] = ["dpop-nonce", "retry-after", "www-authenticate"];

/// The browser's `fetch`. A page can see neither what a name resolves to nor where a redirect leads,
/// so the first is left to the browser, and the second is an error.
#[derive(Default)]
pub(crate) struct Transport(());

impl Transport {
    pub async fn send(
        &self,
        url: &Url,
        _: Trust,
        request: Request<Vec<u8>>,
        limit: usize,
    ) -> Result<Response<Vec<u8>>, Fault> {
        fetch(url, request, limit).await.map_err(|_| no_connection(url))?.ok_or_else(|| too_large(url, limit))
    }
}

/// Stops the transfer when its future is dropped.
struct Abort(AbortController);

impl Drop for Abort {
    fn drop(&mut self) {
        self.0.abort();
    }
}

/// Gives `None` for a body over the limit.
async fn fetch(
    url: &Url,
    request: Request<Vec<u8>>,
    limit: usize,
) -> Result<Option<Response<Vec<u8>>>, JsValue> {
    let (abort, headers, init) = (Abort(AbortController::new()?), Headers::new()?, RequestInit::new());
    for (name, value) in request.headers() {
        headers.append(name.as_str(), value.to_str().unwrap_or_default())?;
    }
    init.set_method(request.method().as_str());
    init.set_headers(&headers);
    init.set_signal(Some(&abort.0.signal()));
    init.set_cache(web_sys::RequestCache::NoStore);
    init.set_credentials(web_sys::RequestCredentials::Omit);
    init.set_redirect(web_sys::RequestRedirect::Error);
    init.set_referrer_policy(web_sys::ReferrerPolicy::NoReferrer);
    if !request.body().is_empty() {
        init.set_body(&Uint8Array::from(request.body().as_slice()));
    }
    let sent = web_sys::window().ok_or(JsValue::NULL)?.fetch_with_str_and_init(url.as_str(), &init);
    let answer: web_sys::Response = JsFuture::from(sent).await?.dyn_into()?;

    let mut response = Response::new(Vec::new());
    *response.status_mut() = StatusCode::from_u16(answer.status()).map_err(|_| JsValue::NULL)?;
    for name in HEADERS {
        if let Some(value) = answer.headers().get(name)?.and_then(|text| HeaderValue::try_from(text).ok()) {
            response.headers_mut().insert(name, value);
        }
    }
    let Some(body) = answer.body() else { return Ok(Some(response)) };
    let reader: ReadableStreamDefaultReader = body.get_reader().unchecked_into();
    // The last read has no value.
    while let Ok(chunk) =
        Reflect::get(&JsFuture::from(reader.read()).await?, &"value".into())?.dyn_into::<Uint8Array>()
    {
        if response.body().len().saturating_add(chunk.length() as usize) > limit {
            return Ok(None);
        }
        response.body_mut().append(&mut chunk.to_vec());
    }
    Ok(Some(response))
}
