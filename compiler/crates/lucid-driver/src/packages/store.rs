//! The user's own store of unpacked packages, each in a folder named by the hash that the lock has for it.
//!
//! An entry appears by one rename. Beside its files lies their checksum, and an entry that no longer matches that counts
//! as missing.

use std::path::{Path, PathBuf};
use std::{fs, io};

use lucid_diagnostics::{Diagnostic, Span, msg};
use tempfile::TempDir;
use walkdir::WalkDir;

use super::archive::Files;
use super::checksum::Checksum;
use crate::{Cache, io_reason};

const FOLDER: &str = "lucid-packages";
const FILES: &str = "package";
const CHECKSUM: &str = "sha256";

/// Removes every package. A build fetches again those that it needs.
pub fn clear_store() -> Result<(), Diagnostic> {
    let folder = Cache::for_user()?.beside(FOLDER)?;
    fs::remove_dir_all(&folder).map_err(|error| failure(&folder, &error))
}

/// A package's folder, and the checksum of its files.
pub(super) fn find(key: &Checksum) -> Result<Option<(PathBuf, Checksum)>, Diagnostic> {
    let entry = Cache::for_user()?.beside(FOLDER)?.join(key.to_string());
    let checksum = read_files(&entry.join(FILES)).map(|files| Checksum::of_files(&files));
    let is_whole = |it: &Checksum| fs::read_to_string(entry.join(CHECKSUM)).is_ok_and(|kept| kept == it.to_string());
    Ok(checksum.filter(is_whole).map(|checksum| (entry.join(FILES), checksum)))
}

/// Gives the package's folder.
pub(super) fn keep(key: &Checksum, files: &Files) -> Result<PathBuf, Diagnostic> {
    let store = Cache::for_user()?.beside(FOLDER)?;
    let entry = store.join(key.to_string());
    let unpack = || {
        let scratch = TempDir::with_prefix_in("scratch-", &store)?;
        for (path, content) in files {
            let path = scratch.path().join(FILES).join(path);
            fs::create_dir_all(path.parent().expect("it is in a folder")).and_then(|()| fs::write(&path, content))?;
        }
        fs::write(scratch.path().join(CHECKSUM), Checksum::of_files(files).to_string()).map(|()| scratch)
    };
    let scratch = unpack().map_err(|error| failure(&store, &error))?;
    // The rename fails over an entry that is damaged, and over one that another process has just made.
    if fs::rename(scratch.path(), &entry).is_err() && find(key)?.is_none() {
        let replaced = fs::remove_dir_all(&entry).and_then(|()| fs::rename(scratch.path(), &entry));
        replaced.map_err(|error| failure(&store, &error))?;
    }
    Ok(entry.join(FILES))
}

fn read_files(folder: &Path) -> Option<Files> {
    let found =
        WalkDir::new(folder).into_iter().filter(|found| !found.as_ref().is_ok_and(|it| it.file_type().is_dir()));
    let file = |path: PathBuf| {
        let parts: Option<Vec<&str>> = path.strip_prefix(folder).ok()?.iter().map(|part| part.to_str()).collect();
        Some((parts?.join("/"), fs::read(&path).ok()?))
    };
    found.map(|found| file(found.ok()?.into_path())).collect()
}

fn failure(folder: &Path, error: &io::Error) -> Diagnostic {
    msg::unusable_cache(Span::NOWHERE, folder.display(), io_reason(error))
}
