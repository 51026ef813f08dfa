//! A user's own store of compiled files, each named by a hash of all that went into it.
//!
//! An entry appears by one rename, so any number of processes can share the cache without waiting for each other. Beside
//! it lies a checksum, and an entry that does not match its own is made again.

use std::fs::{self, DirEntry, File};
use std::io::ErrorKind;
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

/// How long an entry stays after its last use however full the cache is, since it may be about to run.
const GRACE: Duration = Duration::from_secs(10);

const LIMIT_SETTING: &str = "LUCID_CACHE_MB";
const USUAL_LIMIT_MB: u64 = 1000;

/// The file in a scratch folder that its process keeps locked.
const IN_USE: &str = "in-use";

/// The cache owns the whole of this folder and deletes from it, so the name must be one that nobody else would use.
const FOLDER: &str = "lucid-builds";

#[derive(Clone, Debug)]
pub struct Cache {
    folder: PathBuf,
    limit_bytes: u64,
}

/// A folder that is removed when dropped, or else by the next build if the process is killed first.
pub(super) struct Scratch {
    _in_use: File,
    folder: TempDir,
}

pub(super) struct Key {
    name: &'static str,
    hash: Sha256,
}

impl Cache {
    /// In `$LUCID_CACHE_DIR`, else in the user's cache folder. In place of one that is read-only, or of a home that
    /// cannot be used, it gives one in the temporary folder.
    pub fn for_user() -> Result<Cache, Diagnostic> {
        let chosen = setting("LUCID_CACHE_DIR").map(PathBuf::from);
        let parent = chosen.clone().or_else(|| Some(etcetera::choose_base_strategy().ok()?.cache_dir()));
        let temporary = || Cache::open(&env::temp_dir().join(format!("{FOLDER}-{}", platform::user_tag())));
        match parent.filter(|parent| !is_read_only(&parent.join(FOLDER))).map(|parent| Cache::within(&parent)) {
            Some(opened) if opened.is_ok() || chosen.is_some() => opened,
            _ => temporary(),
        }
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
        let megabytes = setting(LIMIT_SETTING).map_or(Some(USUAL_LIMIT_MB), |text| text.to_str()?.parse().ok());
        let megabytes = megabytes.ok_or_else(|| unusable(&folder, msg::cache_limit_unreadable(LIMIT_SETTING)))?;
        Ok(Cache { folder, limit_bytes: megabytes.saturating_mul(1_000_000) })
    }

    /// A folder next to this one and as private, for what must not expire.
    pub(crate) fn beside(&self, name: &str) -> Result<PathBuf, Diagnostic> {
        let own = self.folder.file_name().unwrap_or_default().to_string_lossy();
        Ok(Cache::open(&self.folder.with_file_name(own.replace(FOLDER, name)))?.folder)
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Removes all but the folders of builds that are under way, and gives how many bytes that freed.
    pub fn clear(&self) -> Result<u64, Diagnostic> {
        let entries = fs::read_dir(&self.folder).map_err(|error| self.failure(&error))?.flatten();
        let removed = entries.filter(|entry| !is_in_use(entry)).map(|entry| {
            let size = entry.metadata().map_or(0, |found| found.len());
            remove(&entry.path()).map(|()| size)
        });
        removed.sum::<io::Result<u64>>().map_err(|error| self.failure(&error))
    }

    /// The path of an entry. If it is missing, `make` writes it, at a path in a folder that it may litter.
    pub(super) fn get_or_make(
        &self,
        key: Key,
        make: impl FnOnce(&Path) -> Result<(), Diagnostic>,
    ) -> Result<PathBuf, Diagnostic> {
        let name = key.name;
        let entry = self.folder.join(key.file_name());
        let sum_file = entry.with_added_extension("sum");
        if checksum(&entry, &entry).is_ok_and(|sum| fs::read(&sum_file).is_ok_and(|kept| kept == sum)) {
            for file in [&entry, &sum_file] {
                // An entry that cannot be marked as used is still right; it only expires sooner.
                let _ = open_for_upkeep(file).and_then(|file| file.set_modified(SystemTime::now()));
            }
            return Ok(entry);
        }
        let scratch = self.scratch()?;
        let (made, made_sum) = (scratch.path().join(name), scratch.path().join("sum"));
        make(&made)?;
        let publish = |from: &Path, to: &Path| {
            // No file can be renamed over a folder.
            if to.is_dir() { remove(to) } else { Ok(()) }.and_then(|()| fs::rename(from, to))
        };
        let summed = checksum(&entry, &made).and_then(|sum| fs::write(&made_sum, sum));
        let published = summed.and_then(|()| publish(&made, &entry)).and_then(|()| publish(&made_sum, &sum_file));
        published.map_err(|error| self.failure(&error))?;
        self.expire();
        Ok(entry)
    }

    pub(super) fn scratch(&self) -> Result<Scratch, Diagnostic> {
        let make = || {
            let folder = TempDir::with_prefix_in("scratch-", &self.folder)?;
            // It gets its name once it is locked, so that nobody finds it free. Without locks, it keeps this one.
            let unnamed = folder.path().join("unlocked");
            let in_use = File::create(&unnamed)?;
            if in_use.try_lock().is_ok() {
                fs::rename(unnamed, folder.path().join(IN_USE))?;
            }
            Ok(Scratch { _in_use: in_use, folder })
        };
        make().map_err(|error| self.failure(&error))
    }

    pub(super) fn failure(&self, error: &io::Error) -> Diagnostic {
        unusable(&self.folder, io_reason(error))
    }

    /// Removes what killed builds have left, and the entries that are too old or are the oldest of too many. Failures are
    /// ignored, since another process may be removing the same ones.
    pub(super) fn expire(&self) {
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten().filter(|entry| !is_in_use(entry));
        let mut found: Vec<_> = entries.filter_map(|entry| Some((entry.metadata().ok()?, entry.path()))).collect();
        found.sort_by_cached_key(|(facts, _)| age(facts));
        let mut size = 0;
        for (facts, path) in found {
            size += facts.len();
            if facts.is_dir() || age(&facts) > if size > self.limit_bytes { GRACE } else { LIFETIME } {
                let _ = remove(&path);
            }
        }
    }
}

impl Scratch {
    pub(super) fn path(&self) -> &Path {
        self.folder.path()
    }
}

fn age(facts: &fs::Metadata) -> Duration {
    facts.modified().ok().and_then(|used| used.elapsed().ok()).unwrap_or_default()
}

fn is_in_use(entry: &DirEntry) -> bool {
    let Some(facts) = entry.metadata().ok().filter(fs::Metadata::is_dir) else { return false };
    File::open(entry.path().join(IN_USE)).map_or(age(&facts) <= LIFETIME, |lock| lock.try_lock().is_err())
}

fn remove(path: &Path) -> io::Result<()> {
    let removed = if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) };
    removed.or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

/// Whether the system refuses new files in a folder, or in the nearest one above it that exists.
fn is_read_only(folder: &Path) -> bool {
    let existing = folder.ancestors().find(|folder| folder.exists()).unwrap_or(Path::new("."));
    let refusal = tempfile::tempfile_in(existing).err().map(|error| error.kind());
    matches!(refusal, Some(ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem))
}

/// Of a file as the entry of this name. It covers the permissions, without which a program cannot run.
fn checksum(entry: &Path, file: &Path) -> io::Result<Vec<u8>> {
    let name = entry.file_name().unwrap_or_default().as_encoded_bytes();
    let permissions = format!("{:?}", fs::metadata(file)?.permissions());
    Ok(Key::new("").with(name).with(permissions).with(fs::read(file)?).file_name().into_bytes())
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
