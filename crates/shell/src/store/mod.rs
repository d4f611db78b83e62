//! What an app keeps: files in a folder, or entries in the browser's storage.

mod saved;

use std::path::{Path, PathBuf};

use crate::Failure;
#[cfg(target_arch = "wasm32")]
use crate::host::page;
pub use saved::{Saved, Stored};

/// The place that an app saves in. Names may hold `/`.
#[derive(Clone, Debug)]
pub struct Store {
    folder: Option<PathBuf>,
}

impl Store {
    /// In `folder`, or else in the platform's usual place for `app`'s data.
    #[must_use]
    pub fn new(app: &str, folder: Option<PathBuf>) -> Self {
        #[cfg(not(target_arch = "wasm32"))]
        let folder = folder.or_else(|| Some(directories::ProjectDirs::from("", "", app)?.data_dir().into()));
        #[cfg(target_arch = "wasm32")]
        let folder = folder.or(Some(app.into()));
        Self { folder }
    }

    /// Keeps nothing after the app closes.
    #[must_use]
    pub fn in_memory() -> Self {
        Self { folder: None }
    }

    /// The folder, if there is one.
    #[must_use]
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// Where a name is kept.
    #[must_use]
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.clone().unwrap_or_default().join(name)
    }

    /// The bytes under a name, or `None` if there are none.
    ///
    /// # Errors
    /// If they cannot be read, or are more than `limit`.
    pub fn read(&self, name: &str, limit: usize) -> Result<Option<Vec<u8>>, Failure> {
        self.folder.as_ref().map_or(Ok(None), |_| read(&self.path(name), limit))
    }

    /// Writes whole or not at all.
    ///
    /// # Errors
    /// If there is no room, or no leave to write.
    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<(), Failure> {
        let Some(path) = self.folder.as_ref().map(|folder| folder.join(name)) else { return Ok(()) };
        #[cfg(not(target_arch = "wasm32"))]
        return Ok(crate::capture::write_atomically(&path, |out| {
            Ok(std::io::Write::write_all(out, bytes)?)
        })?);
        #[cfg(target_arch = "wasm32")]
        page::keep(&path.to_string_lossy(), bytes)
            .map_err(|_| "the browser’s storage is full or turned off".into())
    }

    /// Removes what is under a name.
    ///
    /// # Errors
    /// If it stays.
    pub fn remove(&self, name: &str) -> Result<(), Failure> {
        let Some(path) = self.folder.as_ref().map(|folder| folder.join(name)) else { return Ok(()) };
        #[cfg(not(target_arch = "wasm32"))]
        return Ok(std::fs::remove_file(path)?);
        #[cfg(target_arch = "wasm32")]
        page::forget(&path.to_string_lossy()).map_err(page::failure)
    }

    /// The names within `folder`, without it.
    ///
    /// # Errors
    /// If it is there but cannot be read.
    pub fn list(&self, folder: &str) -> Result<Vec<String>, Failure> {
        let Some(path) = self.folder.as_ref().map(|own| own.join(folder)) else { return Ok(Vec::new()) };
        #[cfg(not(target_arch = "wasm32"))]
        return unless_missing(std::fs::read_dir(path))?
            .into_iter()
            .flatten()
            .map(|entry| Ok(entry?.file_name().to_string_lossy().into()))
            .collect();
        #[cfg(target_arch = "wasm32")]
        page::kept_under(&format!("{}/", path.display())).map_err(page::failure)
    }

    /// The first name that is free, of those that `name` gives for 1, 2 and on.
    pub(crate) fn free_name(&self, name: impl Fn(u32) -> String) -> String {
        #[cfg(not(target_arch = "wasm32"))]
        let taken = |name: &String| self.path(name).exists();
        #[cfg(target_arch = "wasm32")]
        let taken = |name: &String| matches!(self.read(name, usize::MAX), Ok(Some(_)));
        (1..).map(name).find(|name| !taken(name)).unwrap_or_default()
    }
}

#[cfg(not(target_arch = "wasm32"))]
fn unless_missing<T>(result: std::io::Result<T>) -> std::io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}

/// The bytes of a file, or `None` if there is none. It reads no further than `limit`.
///
/// # Errors
/// If it cannot be read, or is larger.
pub fn read(path: &Path, limit: usize) -> Result<Option<Vec<u8>>, Failure> {
    #[cfg(not(target_arch = "wasm32"))]
    let bytes = {
        use std::io::Read;
        let Some(file) = unless_missing(std::fs::File::open(path))? else { return Ok(None) };
        let mut bytes = Vec::new();
        file.take((limit as u64).saturating_add(1)).read_to_end(&mut bytes)?;
        bytes
    };
    #[cfg(target_arch = "wasm32")]
    let Some(bytes) = page::kept(&path.to_string_lossy()).map_err(page::failure)? else { return Ok(None) };
    if bytes.len() > limit {
        Err(format!("it is over the limit of {limit} bytes").into())
    } else {
        Ok(Some(bytes))
    }
}
