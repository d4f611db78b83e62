//! Small versioned JSON files that survive crashes, damage and two apps at once.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Failure, Store};

/// The largest file that is read, in bytes.
const LIMIT: usize = 16 << 20;

/// A value kept in a file of its own, as a JSON object with a `version` beside its fields.
pub trait Stored: Clone + Default + Serialize + DeserializeOwned + 'static {
    /// The file's name, without `.json`.
    const NAME: &'static str;
    /// The format's version, from 1. A file of a later version is left alone.
    const VERSION: u64;
    /// Whether the default will do in place of a damaged file. If not, the file stays until it is changed.
    const DEFAULT_WILL_DO: bool = true;
}

impl Store {
    /// Loads a value. If that fails, it starts from the default and has a [notice](Saved::notice).
    #[must_use]
    pub fn open<T: Stored>(&self) -> Saved<T> {
        let mut saved = Saved {
            value: T::default(),
            store: self.clone(),
            notice: None,
            unread: false,
            unsaved: Vec::new(),
        };
        if !matches!(self.read(&Saved::<T>::file(), LIMIT), Ok(None)) {
            saved.sync();
        }
        saved
    }
}

type Change<T> = Box<dyn Fn(&mut T)>;

/// A value and its file. Dropping it tries once more to save what could not be saved.
pub struct Saved<T: Stored> {
    value: T,
    store: Store,
    notice: Option<String>,
    /// There is a file, and this is not what it holds.
    unread: bool,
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

    /// The value, unless there is a file that could not be read.
    ///
    /// # Errors
    /// With the [notice](Self::notice).
    pub fn as_read(&self) -> Result<&T, Failure> {
        self.notice()
            .filter(|_| self.unread)
            .map_or(Ok(&self.value), |notice| Err(notice.trim_end_matches('.').into()))
    }

    /// Makes a change, and saves it on top of whatever the file holds by now. If saving fails, the change
    /// still holds in memory, and is saved with the next.
    pub fn change(&mut self, change: impl Fn(&mut T) + 'static) {
        change(&mut self.value);
        if self.store.folder().is_some() {
            self.unsaved.push(Box::new(change));
            self.sync();
        }
    }

    /// A box to tick for the switch that `field` picks.
    pub fn checkbox(&mut self, ui: &mut eframe::egui::Ui, text: &str, field: fn(&mut T) -> &mut bool) {
        let mut on = *field(&mut self.value);
        if ui.checkbox(&mut on, text).changed() {
            self.change(move |value| *field(value) = on);
        }
    }

    fn file() -> String {
        format!("{}.json", T::NAME)
    }

    fn sync(&mut self) {
        (self.notice, self.unread) = (None, true);
        if let Err(error) = self.exchange() {
            let path = self.store.path(&Self::file());
            let what = if self.unread { "Cannot use" } else { "Changes are not being saved to" };
            self.notice = Some(format!("{what} {}: {error}.", path.display()));
        }
    }

    fn exchange(&mut self) -> Result<(), Failure> {
        #[derive(Serialize, serde::Deserialize)]
        struct Versioned<T> {
            version: u64,
            #[serde(flatten)]
            value: T,
        }
        #[derive(serde::Deserialize)]
        struct Anything {}

        let (store, name) = (&self.store, Self::file());
        // A folder that cannot be written can still be read, so the lock's failure waits its turn.
        #[cfg(not(target_arch = "wasm32"))]
        let lock = std::fs::create_dir_all(store.path(""))
            .and_then(|()| std::fs::File::create(store.path(&name).with_extension("lock")))
            .and_then(|file| file.lock().map(|()| file));
        if let Some(bytes) = &store.read(&name, LIMIT)? {
            let text = bytes.trim_prefix("\u{feff}".as_bytes());
            if serde_json::from_slice::<Versioned<Anything>>(text).is_ok_and(|file| file.version > T::VERSION)
            {
                return Err("it is from a later release, and is left as it is".into());
            }
            match serde_json::from_slice::<Versioned<T>>(text) {
                Ok(file) => {
                    self.value = file.value;
                    self.unsaved.iter().for_each(|change| change(&mut self.value));
                }
                Err(error) if !T::DEFAULT_WILL_DO && self.unsaved.is_empty() => {
                    return Err(format!("it is damaged ({error})").into());
                }
                Err(error) => {
                    let aside = store.free_name(|number| format!("{}.damaged-{number}.json", T::NAME));
                    store.write(&aside, bytes)?;
                    store.remove(&name)?;
                    self.notice = Some(format!(
                        "A saved file was damaged ({error}). It is kept as {}.",
                        store.path(&aside).display()
                    ));
                }
            }
        }
        self.unread = false;
        #[cfg(not(target_arch = "wasm32"))]
        let _held = lock?;
        if !self.unsaved.is_empty() {
            store.write(
                &name,
                &serde_json::to_vec_pretty(&Versioned { version: T::VERSION, value: &self.value })?,
            )?;
            self.unsaved.clear();
        }
        Ok(())
    }
}
