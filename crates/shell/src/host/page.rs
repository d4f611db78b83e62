//! The page round an app in a browser. `page.js` does the work.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(module = "/src/host/page.js")]
extern "C" {
    pub(crate) fn fresh_canvas(on: &js_sys::Function) -> web_sys::HtmlCanvasElement;
    pub(crate) fn started(most_pixels: u32);
    pub(crate) fn fail(message: &str);
    pub(crate) fn say(message: &str);
    pub(crate) fn pause(milliseconds: u32) -> js_sys::Promise;
    pub(crate) fn refresh_rate() -> f64;
    pub(crate) fn is_touch_screen() -> bool;
    pub(crate) fn wants_less_motion() -> bool;
    pub(crate) fn set_title(title: &str);
    pub(crate) fn set_fullscreen(on: bool);

    pub(crate) fn lock(wanted: bool);
    pub(crate) fn is_locked() -> bool;
    pub(crate) fn take_motion() -> Vec<f32>;

    /// Names and values in turn.
    pub(crate) fn parameters() -> Vec<String>;
    pub(crate) fn set_parameters(parameters: Vec<String>) -> String;
    /// Takes this tab to a server's page for signing in.
    pub fn leave_to_sign_in(address: &str);
    /// The query that a sign-in came back with, if this page was opened by one.
    #[must_use]
    pub fn sign_in_answer() -> Option<String>;
    /// The address of a file beside the page.
    #[must_use]
    pub fn beside(name: &str) -> String;
    /// The content of the page's `<meta>` of this name.
    #[must_use]
    pub fn meta(name: &str) -> Option<String>;

    #[wasm_bindgen(catch)]
    pub(crate) fn kept(key: &str) -> Result<Option<Vec<u8>>, JsValue>;
    #[wasm_bindgen(catch)]
    pub(crate) fn kept_under(prefix: &str) -> Result<Vec<String>, JsValue>;
    #[wasm_bindgen(catch)]
    pub(crate) fn keep(key: &str, bytes: &[u8]) -> Result<(), JsValue>;
    #[wasm_bindgen(catch)]
    pub(crate) fn forget(key: &str) -> Result<(), JsValue>;

    pub(crate) fn download(name: &str, bytes: &[u8]);
    /// Asks the player for a file.
    pub fn choose_file();
    /// The file that the player chose or dropped on the page, once. At most 16 MiB of it is read.
    #[must_use]
    pub(crate) fn take_file() -> Option<Vec<u8>>;
}

pub(crate) fn failure(error: JsValue) -> crate::Failure {
    error
        .as_string()
        .unwrap_or_else(|| js_sys::Error::from(error).message().as_string().unwrap_or_default())
        .into()
}
