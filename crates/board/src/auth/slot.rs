use crate::platform::Storage;
use crate::shared::lock;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::sync::Mutex;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    content: T,
}

/// A secret in storage. It is read afresh each time, since another game may have changed it.
/// A damaged one, or one of another version, counts as none.
pub(crate) struct Slot<T> {
    name: &'static str,
    storage: Storage,
    /// What storage should hold, when writing to it has failed.
    unsaved: Mutex<Option<Option<T>>>,
}

impl<T: Clone + Serialize + DeserializeOwned> Slot<T> {
    pub fn new(name: &'static str, storage: Storage) -> Self {
        Self { name, storage, unsaved: Mutex::default() }
    }

    pub fn get(&self) -> Option<T> {
        lock(&self.unsaved).clone().unwrap_or_else(|| self.load())
    }

    /// Replaces the content if `is_due` says so, and then gives the old content.
    pub fn replace_if(&self, is_due: impl FnOnce(Option<&T>) -> bool, new: Option<T>) -> Option<T> {
        let mut unsaved = lock(&self.unsaved);
        let old = unsaved.clone().unwrap_or_else(|| self.load());
        if !is_due(old.as_ref()) {
            return None;
        }
        let saved = match &new {
            Some(content) => serde_json::to_string(&Versioned { version: VERSION, content })
                .is_ok_and(|text| self.storage.write(self.name, &text)),
            None => self.storage.remove(self.name),
        };
        *unsaved = (!saved).then_some(new);
        old
    }

    pub fn take(&self) -> Option<T> {
        self.replace_if(|_| true, None)
    }

    fn load(&self) -> Option<T> {
        let saved: Versioned<T> = serde_json::from_str(&self.storage.read(self.name)?).ok()?;
        (saved.version == VERSION).then_some(saved.content)
    }
}
