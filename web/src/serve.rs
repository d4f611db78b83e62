//! Serves a folder on loopback.

use std::path::{Component, Path};

use tiny_http::{Header, Response, ResponseBox, Server};

use crate::Failure;

const TYPES: [[&str; 2]; 7] = [
    ["html", "text/html; charset=utf-8"],
    ["js", "text/javascript"],
    ["wasm", "application/wasm"],
    ["css", "text/css"],
    ["json", "application/json"],
    ["jpg", "image/jpeg"],
    ["svg", "image/svg+xml"],
];

fn answer(folder: &Path, home: &str, url: &str) -> Option<ResponseBox> {
    let (path, query) = url.split_at(url.find('?').unwrap_or(url.len()));
    let within = Path::new(path.strip_prefix(home)?);
    within.components().all(|part| matches!(part, Component::Normal(_))).then_some(())?;
    let file = folder.join(within);
    if file.is_dir() && !path.ends_with('/') {
        return Some(
            Response::empty(308)
                .with_header(Header::from_bytes("Location", format!("{path}/{query}")).ok()?)
                .boxed(),
        );
    }
    let file = if file.is_dir() { file.join("index.html") } else { file };
    let kind = TYPES.iter().find(|[own, _]| file.extension().is_some_and(|extension| extension == *own));
    let kind =
        Header::from_bytes("Content-Type", kind.map_or("application/octet-stream", |kind| kind[1])).ok()?;
    Some(Response::from_file(std::fs::File::open(file).ok()?).with_header(kind).boxed())
}

pub fn folder(folder: &Path, port: u16, under: &str) -> Result<(), Failure> {
    let server =
        Server::http(("127.0.0.1", port)).map_err(|error| format!("cannot serve on port {port}: {error}"))?;
    let home = format!("/{}/", under.trim_matches('/')).replace("//", "/");
    println!("Serving http://{}{home}", server.server_addr());
    for request in server.incoming_requests() {
        let response = answer(folder, &home, request.url()).unwrap_or_else(|| Response::empty(404).boxed());
        // A browser may hang up at any time.
        std::thread::spawn(move || _ = request.respond(response));
    }
    Ok(())
}
