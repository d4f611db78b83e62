use crate::Config;
use std::fs::{self, File, TryLockError};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

const REPLAY_FOLDER_BYTES: u64 = 64 << 20;
const REPLAY_FOLDER_FILES: usize = 1024;
const DOCUMENT_BYTES: usize = 1 << 20;

/// Files that only their owner can read, each replaced whole or not at all.
#[derive(Clone)]
pub(crate) struct Storage(Option<PathBuf>);

impl Storage {
    pub fn new(config: &Config) -> Self {
        Self(config.folder.clone())
    }

    pub fn read(&self, name: &str) -> Option<String> {
        String::from_utf8(read(&self.0.as_ref()?.join(name), DOCUMENT_BYTES)?).ok()
    }

    /// Returns whether it worked.
    pub fn write(&self, name: &str, text: &str) -> bool {
        self.0.as_ref().is_some_and(|folder| write(folder, name, text.as_bytes()).is_ok())
    }

    /// Returns whether it worked. In a read-only folder the file can still be emptied.
    pub fn remove(&self, name: &str) -> bool {
        self.0.as_ref().map(|folder| folder.join(name)).is_none_or(|path| {
            fs::remove_file(&path).is_ok() || !path.exists() || File::create(&path).is_ok()
        })
    }

    pub fn read_replay(&self, name: &str, limit: usize) -> Option<Vec<u8>> {
        read(&self.0.as_ref()?.join("replays").join(name), limit)
    }

    /// Keeps a replay if it can, and drops the oldest ones beyond the folder's bounds.
    pub fn write_replay(&self, name: &str, replay: &[u8]) {
        let Some(folder) = self.0.as_ref().map(|folder| folder.join("replays")) else { return };
        if read(&folder.join(name), replay.len()).as_deref() != Some(replay) {
            write(&folder, name, replay).ok();
        }
        // The folder may be shared, so only files named like content ids are ours to remove.
        let mut files: Vec<_> = (fs::read_dir(&folder).into_iter().flatten().flatten())
            .filter(|entry| entry.file_name().to_string_lossy().starts_with("bafkrei"))
            .filter_map(|entry| {
                let about = entry.metadata().ok()?;
                Some((about.modified().ok()?, about.len(), entry.path()))
            })
            .collect();
        files.sort();
        let mut total = 0;
        for (index, (_, bytes, path)) in files.iter().rev().enumerate() {
            total += bytes;
            if total > REPLAY_FOLDER_BYTES || index >= REPLAY_FOLDER_FILES {
                fs::remove_file(path).ok();
            }
        }
    }

    /// Waits until no other game holds the lock, and holds it until the result is dropped.
    /// Where there can be no lock, the work goes ahead without one.
    pub async fn lock(&self) -> Option<File> {
        let path = self.0.as_ref()?.join("session.lock");
        let file = File::options().create(true).truncate(false).write(true).open(path).ok()?;
        while matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
            super::sleep(Duration::from_millis(50)).await;
        }
        Some(file)
    }
}

fn read(path: &Path, limit: usize) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path).ok()?.take((limit as u64).saturating_add(1)).read_to_end(&mut bytes).ok()?;
    (bytes.len() <= limit).then_some(bytes)
}

fn write(folder: &Path, name: &str, bytes: &[u8]) -> std::io::Result<()> {
    fs::create_dir_all(folder)?;
    // A temporary file has mode 0600 from its creation, and keeps it through the rename.
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(folder.join(name))?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_oldest_replays_leave_a_full_folder_and_other_files_stay() {
        let folder = tempfile::tempdir().unwrap();
        let replays = folder.path().join("replays");
        fs::create_dir(&replays).unwrap();
        for (age, name) in ["mine", "bafkrei-oldest", "bafkrei-older"].into_iter().enumerate() {
            let file = File::create(replays.join(name)).unwrap();
            file.set_len(40 << 20).unwrap();
            file.set_modified(std::time::UNIX_EPOCH + Duration::from_secs(age as u64)).unwrap();
        }
        Storage(Some(folder.path().into())).write_replay("bafkrei-new", b"new");
        let kept =
            ["mine", "bafkrei-oldest", "bafkrei-older", "bafkrei-new"].map(|n| replays.join(n).exists());
        assert_eq!(kept, [true, false, true, true]);
    }
}
