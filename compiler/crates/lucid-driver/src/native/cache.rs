//! A user's own store of compiled files, each named by a hash of all that went into it.
//!
//! An entry appears by one rename and never changes, so any number of processes can share the cache without a lock.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{env, io};

use etcetera::BaseStrategy;
use lucid_diagnostics::{Diagnostic, Message, Span, msg};
use sha2::{Digest, Sha256};
use tempfile::TempDir;

use super::compiler::setting;
use crate::{io_reason, platform};

/// How long an entry stays after its last use.
const LIFETIME: Duration = Duration::from_secs(14 * 24 * 60 * 60);

/// The cache owns the whole of this folder and deletes from it, so the name must be one that nobody else would use.
const FOLDER: &str = "lucid-builds";

#[derive(Clone, Debug)]
pub struct Cache {
    folder: PathBuf,
}

pub(super) struct Key {
    name: &'static str,
    hash: Sha256,
}

impl Cache {
    /// In `$LUCID_CACHE_DIR`, else in the user's cache folder. A user with no usable home gets a temporary one.
    pub fn for_user() -> Result<Cache, Diagnostic> {
        if let Some(chosen) = setting("LUCID_CACHE_DIR") {
            return Cache::within(Path::new(&chosen));
        }
        let usual = etcetera::choose_base_strategy().ok().and_then(|base| Cache::within(&base.cache_dir()).ok());
        usual.map_or_else(|| Cache::open(&env::temp_dir().join(format!("{FOLDER}-{}", platform::user_tag()))), Ok)
    }

    /// Opens or makes a cache in a folder of its own under `parent`.
    pub fn within(parent: &Path) -> Result<Cache, Diagnostic> {
        Cache::open(&parent.join(FOLDER))
    }

    fn open(folder: &Path) -> Result<Cache, Diagnostic> {
        let failure = |error| unusable(folder, io_reason(&error));
        // Absolute, so that no path handed to the C compiler can start with `-` or `@`.
        let folder = std::path::absolute(folder).map_err(failure)?;
        platform::private_folder().recursive(true).create(&folder).map_err(failure)?;
        // What is found here gets executed, so nobody else may be able to put it here.
        let found = fs::symlink_metadata(&folder).map_err(failure)?;
        if !found.is_dir() || !platform::is_private(&found) {
            return Err(unusable(&folder, msg::cache_not_private()));
        }
        Ok(Cache { folder })
    }

    /// The path of an entry. If it is missing, `make` writes it, at a path in a folder that it may litter.
    pub(super) fn get_or_make(
        &self,
        key: Key,
        make: impl FnOnce(&Path) -> Result<(), Diagnostic>,
    ) -> Result<PathBuf, Diagnostic> {
        let name = key.name;
        let entry = self.folder.join(key.file_name());
        if entry.is_file() {
            // An entry that cannot be marked as used is still right; it only expires sooner.
            let _ = open_for_upkeep(&entry).and_then(|file| file.set_modified(SystemTime::now()));
            return Ok(entry);
        }
        self.expire();
        let scratch = self.scratch()?;
        let made = scratch.path().join(name);
        make(&made)?;
        // Without the sync, a power cut could leave an empty file under a valid name.
        let publish = open_for_upkeep(&made).and_then(|file| file.sync_data()).and_then(|()| fs::rename(&made, &entry));
        publish.map_err(|error| self.failure(&error))?;
        Ok(entry)
    }

    /// A folder that is removed when dropped, or that expires if the process is killed first.
    pub(super) fn scratch(&self) -> Result<TempDir, Diagnostic> {
        TempDir::with_prefix_in("scratch-", &self.folder).map_err(|error| self.failure(&error))
    }

    pub(super) fn failure(&self, error: &io::Error) -> Diagnostic {
        unusable(&self.folder, io_reason(error))
    }

    /// Failures are ignored, since another process may be removing the same entries.
    fn expire(&self) {
        for entry in fs::read_dir(&self.folder).into_iter().flatten().flatten() {
            let Ok(found) = entry.metadata() else { continue };
            if found.modified().is_ok_and(|used| used.elapsed().is_ok_and(|age| age > LIFETIME)) {
                let _ = if found.is_dir() { fs::remove_dir_all(entry.path()) } else { fs::remove_file(entry.path()) };
            }
        }
    }
}

/// Windows touches and syncs only a file that is open for writing. Unix cannot execute one that is.
fn open_for_upkeep(path: &Path) -> io::Result<File> {
    File::options().read(true).write(cfg!(windows)).open(path)
}

fn unusable(folder: &Path, reason: Message) -> Diagnostic {
    msg::unusable_cache(Span::NOWHERE, folder.display(), reason)
}

impl Key {
    /// `name` ends the entry's file name, so that its extension tells the C compiler what it is.
    pub(super) fn new(name: &'static str) -> Key {
        Key { name, hash: Sha256::new() }
    }

    pub(super) fn with(mut self, part: impl AsRef<[u8]>) -> Key {
        // The length keeps the boundary between two parts from moving unseen.
        self.hash.update(part.as_ref().len().to_le_bytes());
        self.hash.update(part);
        self
    }

    fn file_name(self) -> String {
        let hash: String = self.hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect();
        format!("{hash}-{}", self.name)
    }
}
