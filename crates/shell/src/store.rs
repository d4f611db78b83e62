//! Small versioned JSON files that survive crashes, damage and two apps at once.

use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

/// A value kept in a file of its own, as a JSON object with a `version` beside its fields.
pub trait Stored: Clone + Default + Serialize + DeserializeOwned {
    /// The file's name, without `.json`.
    const NAME: &'static str;
    /// The format's version, from 1. A file of a later version is left alone.
    const VERSION: u64;
}

/// The folder that an app saves in.
#[derive(Clone, Debug)]
pub struct Store {
    folder: Option<PathBuf>,
}

impl Store {
    /// In `folder`, or else in the platform's usual place for `app`'s data.
    #[cfg(not(target_arch = "wasm32"))]
    #[must_use]
    pub fn new(app: &str, folder: Option<PathBuf>) -> Self {
        Self {
            folder: folder.or_else(|| Some(directories::ProjectDirs::from("", "", app)?.data_dir().into())),
        }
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

    /// Loads a value. If that fails, it starts from the default and has a [notice](Saved::notice).
    #[must_use]
    pub fn open<T: Stored>(&self) -> Saved<T> {
        let path = self.folder.as_ref().map(|folder| folder.join(T::NAME).with_extension("json"));
        let mut saved = Saved { value: T::default(), path, notice: None, unsaved: Vec::new() };
        if saved.path.as_deref().is_some_and(Path::exists) {
            saved.sync();
        }
        saved
    }
}

type Change<T> = Box<dyn Fn(&mut T)>;

/// A value and its file. Dropping it tries once more to save what could not be saved.
pub struct Saved<T: Stored> {
    value: T,
    path: Option<PathBuf>,
    notice: Option<String>,
    /// Changes that the file does not have yet.
    unsaved: Vec<Change<T>>,
}

impl<T: Stored> Drop for Saved<T> {
    fn drop(&mut self) {
        if !self.unsaved.is_empty() {
            self.sync();
        }
    }
}

impl<T: Stored> std::ops::Deref for Saved<T> {
    type Target = T;
    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: Stored> Saved<T> {
    /// What the player should know about the file: that it was damaged, or cannot be saved.
    #[must_use]
    pub fn notice(&self) -> Option<&str> {
        self.notice.as_deref()
    }

    /// Makes a change, and saves it on top of whatever the file holds by now. If saving fails, the change
    /// still holds in memory, and is saved with the next.
    pub fn change(&mut self, change: impl Fn(&mut T) + 'static) {
        change(&mut self.value);
        if self.path.is_some() {
            self.unsaved.push(Box::new(change));
            self.sync();
        }
    }

    fn sync(&mut self) {
        self.notice = None;
        #[cfg(not(target_arch = "wasm32"))]
        if let Some(path) = self.path.clone()
            && let Err(error) = self.exchange(&path)
        {
            self.notice = Some(format!("Changes are not being saved to {}: {error}.", path.display()));
        }
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn exchange(&mut self, path: &Path) -> Result<(), crate::Failure> {
        use std::fs;

        #[derive(Serialize, serde::Deserialize)]
        struct Versioned<T> {
            version: u64,
            #[serde(flatten)]
            value: T,
        }
        #[derive(serde::Deserialize)]
        struct Anything {}

        let folder = path.parent().unwrap_or(path);
        // A folder that cannot be written can still be read, so the lock's failure waits its turn.
        let lock = fs::create_dir_all(folder)
            .and_then(|()| fs::File::create(path.with_extension("lock")))
            .and_then(|file| file.lock().map(|()| file));
        let bytes = match fs::read(path) {
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => None,
            other => Some(other?),
        };
        if let Some(bytes) = &bytes {
            let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
            if serde_json::from_slice::<Versioned<Anything>>(text).is_ok_and(|file| file.version > T::VERSION)
            {
                return Err("it is from a later release, and is left as it is".into());
            }
            match serde_json::from_slice::<Versioned<T>>(text) {
                Ok(file) => {
                    self.value = file.value;
                    self.unsaved.iter().for_each(|change| change(&mut self.value));
                }
                Err(error) => {
                    let names = (1..).map(|number| path.with_extension(format!("damaged-{number}.json")));
                    let aside = names.into_iter().find(|name| !name.exists()).unwrap_or_default();
                    fs::rename(path, &aside)?;
                    self.notice = Some(format!(
                        "A saved file was damaged at line {}. It is kept as {}.",
                        error.line(),
                        aside.display()
                    ));
                }
            }
        }
        let _held = lock?;
        if !self.unsaved.is_empty() {
            let file = Versioned { version: T::VERSION, value: &self.value };
            crate::capture::write_atomically(path, |out| Ok(serde_json::to_writer_pretty(out, &file)?))?;
            self.unsaved.clear();
        }
        Ok(())
    }
}
