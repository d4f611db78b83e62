use crate::error::Fault;
use crate::net::{Limits, xrpc};
use crate::record::COLLECTION;
use crate::shared::Shared;
use serde::Deserialize;
use serde_json::Value;
use std::collections::HashSet;

const PLAYERS: usize = 20_000;
const PAGES: usize = 200;
/// A relay may filter a page down to nothing, but not many in a row.
const BARREN_PAGES: usize = 5;

#[derive(Deserialize)]
pub(super) struct Page {
    repos: Vec<Value>,
    cursor: Option<String>,
}

impl Page {
    pub async fn fetch(shared: &Shared, cursor: Option<String>) -> Result<Self, Fault> {
        let mut query = vec![("collection", COLLECTION), ("limit", "1000")];
        query.extend(cursor.as_deref().map(|cursor| ("cursor", cursor)));
        let url = xrpc(&shared.relay, "sync.listReposByCollection", &query);
        shared.net.get_json(&url, Limits::new(1 << 20, 15)).await
    }
}

/// The players that the relay has listed so far.
#[derive(Default)]
pub(super) struct Roster {
    seen: HashSet<String>,
    pages: usize,
    barren: usize,
}

impl Roster {
    /// The page's new players, and the next page's cursor if there is one. An error cuts the list short.
    pub fn add(&mut self, page: Page) -> (Vec<String>, Result<Option<String>, Fault>) {
        let room = PLAYERS - self.seen.len();
        let new: Vec<String> = (page.repos.iter())
            .filter_map(|repo| repo["did"].as_str().filter(|did| did.len() <= 300).map(str::to_owned))
            .filter(|did| self.seen.insert(did.clone()))
            .take(room)
            .collect();
        self.pages += 1;
        self.barren = if new.is_empty() { self.barren + 1 } else { 0 };
        let cursor = page.cursor.filter(|cursor| !cursor.is_empty());
        let count = self.seen.len();
        let endless = self.pages >= PAGES || self.barren >= BARREN_PAGES;
        if count >= PLAYERS || cursor.is_some() && endless {
            return (new, Err(Fault::other(format!("the relay's list was cut short after {count} players"))));
        }
        (new, Ok(cursor))
    }
}
