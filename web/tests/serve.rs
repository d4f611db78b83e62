//! The server gives its folder and nothing else.
#![cfg(test)]

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Command, Stdio};

#[test]
fn files_are_served_under_the_path_and_none_from_outside_the_folder() {
    let pages = concat!(env!("CARGO_MANIFEST_DIR"), "/pages");
    let mut server = Command::new(env!("CARGO_BIN_EXE_site"));
    server.args(["serve", "--port", "0", "--under", "toys", "--out", pages]).stdout(Stdio::piped());
    let (mut server, mut line) = (server.spawn().unwrap(), String::new());
    BufReader::new(server.stdout.take().unwrap()).read_line(&mut line).unwrap();
    let status = |path: &str| {
        let (mut stream, mut answer) =
            (std::net::TcpStream::connect(line.split('/').nth(2)?).ok()?, String::new());
        write!(stream, "GET {path} HTTP/1.0\r\n\r\n").ok()?;
        stream.read_to_string(&mut answer).ok()?;
        answer.split(' ').nth(1)?.parse::<u16>().ok()
    };
    let found = ["/toys/?seed=1", "/toys/site.css", "/site.css", "/toys/../Cargo.toml"].map(status);
    server.kill().unwrap();
    server.wait().unwrap();
    assert_eq!(found, [200, 200, 404, 404].map(Some));
}
