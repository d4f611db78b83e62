use crate::error::Fault;
use crate::net::timeout;
use futures_util::{StreamExt, stream};
use std::pin::pin;
use std::time::Duration;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};

/// Browsers open spare connections and leave them silent, so several are served at once.
const CONNECTIONS: usize = 16;

/// The loopback port to which the browser returns after signing in.
pub(crate) struct Listener(TcpListener);

impl Listener {
    /// The address to return to, and what listens there.
    pub async fn open() -> Result<(String, Option<Self>), Fault> {
        let failed = |error| Fault::other(format!("no port could be opened for the browser: {error}"));
        let listener = TcpListener::bind("127.0.0.1:0").await.map_err(failed)?;
        Ok((format!("http://{}/callback", listener.local_addr().map_err(failed)?), Some(Self(listener))))
    }

    /// The query of the first request that `is_ours`. Others are turned away, and change nothing.
    pub async fn query(self, is_ours: impl Fn(&str) -> bool) -> Option<String> {
        let connections = stream::unfold(&self.0, |listener| async move {
            loop {
                match listener.accept().await {
                    Ok((connection, _)) => return Some((connection, listener)),
                    Err(_) => super::sleep(Duration::from_millis(100)).await,
                }
            }
        });
        let queries = connections
            .map(|connection| timeout(Duration::from_secs(10), answer(connection, &is_ours)))
            .buffer_unordered(CONNECTIONS)
            .filter_map(|query| async { query.flatten() });
        pin!(queries).next().await
    }
}

async fn answer(mut connection: TcpStream, is_ours: impl Fn(&str) -> bool) -> Option<String> {
    let mut lines = BufReader::new((&mut connection).take(64 << 10)).lines();
    let first = lines.next_line().await.ok()??;
    // Closing with headers unread would reset the connection before the browser has our page.
    while !lines.next_line().await.ok()??.is_empty() {}
    let query = first.strip_prefix("GET /callback?").and_then(|rest| rest.split(' ').next());
    let query = query.filter(|query| is_ours(query));
    let (status, text) = match query {
        Some(_) => ("200 OK", "You can close this tab and go back to the game."),
        None => ("404 Not Found", "This is not the sign-in that the game is waiting for."),
    };
    let page = format!(
        "HTTP/1.1 {status}\r\nContent-Type: text/plain; charset=utf-8\r\nContent-Length: {}\r\n\
         Cache-Control: no-store\r\nConnection: close\r\n\r\n{text}",
        text.len()
    );
    connection.write_all(page.as_bytes()).await.ok();
    query.map(str::to_owned)
}
