//! A web server on loopback that answers from a closure.

use serde_json::Value;
use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use url::{Url, form_urlencoded};

pub struct Request {
    pub origin: String,
    /// The last part of the path, or of an XRPC method's name.
    pub name: String,
    /// The query's fields, and a form's.
    pub fields: HashMap<String, String>,
    pub body: Vec<u8>,
}

pub struct Reply {
    pub status: u16,
    pub headers: String,
    pub body: Vec<u8>,
}

impl Reply {
    pub fn bytes(body: &[u8]) -> Self {
        Self { status: 200, headers: String::new(), body: body.to_vec() }
    }

    pub fn json(status: u16, body: &Value) -> Self {
        Self { status, ..Self::bytes(body.to_string().as_bytes()) }
    }

    pub fn empty(status: u16, header: &str) -> Self {
        Self { status, headers: format!("{header}\r\n"), body: Vec::new() }
    }
}

#[derive(Default)]
pub struct Server {
    pub url: String,
    names: Mutex<Vec<String>>,
    at_once: AtomicUsize,
    most_at_once: AtomicUsize,
}

impl Server {
    pub fn start(answer: impl Fn(&Request) -> Reply + Send + Sync + 'static) -> Arc<Self> {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server =
            Arc::new(Self { url: format!("http://{}", listener.local_addr().unwrap()), ..Self::default() });
        let shared = Arc::new((server.clone(), answer));
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let (shared, mut stream) = (shared.clone(), BufReader::new(stream));
                std::thread::spawn(move || while shared.0.serve(&mut stream, &shared.1).is_some() {});
            }
        });
        server
    }

    /// How many requests have had a name that starts so.
    pub fn hits(&self, name: &str) -> usize {
        self.names.lock().unwrap().iter().filter(|seen| seen.starts_with(name)).count()
    }

    pub fn most_at_once(&self) -> usize {
        self.most_at_once.load(SeqCst)
    }

    fn serve(&self, stream: &mut BufReader<TcpStream>, answer: impl Fn(&Request) -> Reply) -> Option<()> {
        let head: Vec<_> = stream.lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
        let url = Url::parse(&self.url).ok()?.join(head.first()?.split(' ').nth(1)?).ok()?;
        let length = head.iter().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
        let mut body = vec![0; length.unwrap_or(0)];
        stream.read_exact(&mut body).ok()?;
        let name = url.path().rsplit(['/', '.']).next()?.to_owned();
        let fields =
            url.query_pairs().into_owned().chain(form_urlencoded::parse(&body).into_owned()).collect();
        self.names.lock().unwrap().push(name.clone());
        self.most_at_once.fetch_max(self.at_once.fetch_add(1, SeqCst) + 1, SeqCst);
        let Reply { status, headers, body } =
            answer(&Request { origin: self.url.clone(), name, fields, body });
        self.at_once.fetch_sub(1, SeqCst);
        let head = format!("HTTP/1.1 {status} -\r\n{headers}Content-Length: {}\r\n\r\n", body.len());
        stream.get_mut().write_all(&[head.as_bytes(), &body].concat()).ok()
    }
}
