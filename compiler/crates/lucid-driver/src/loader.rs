//! Finds imported modules beside the entry file.

use std::path::{Path, PathBuf};

use lucid_checker::{Loader, Lookup};

use crate::files::{SOURCE_EXTENSIONS, read_source};

pub(crate) struct DiskLoader {
    root: PathBuf,
    /// Every file of the program, the entry first.
    pub(crate) files: Vec<PathBuf>,
}

impl DiskLoader {
    pub(crate) fn beside(entry: &Path) -> DiskLoader {
        DiskLoader { root: entry.parent().map(Path::to_owned).unwrap_or_default(), files: vec![entry.to_owned()] }
    }
}

impl Loader for DiskLoader {
    fn load(&mut self, path: &[&str]) -> Lookup {
        let stem: PathBuf = self.root.iter().chain(path.iter().map(|part| part.as_ref())).collect();
        // `from . import x` asks for the root itself, which is a folder even if a file outside it has its name.
        let names_a_file = path.last().is_some_and(|&last| last != "..");
        let mut candidates = SOURCE_EXTENSIONS.iter().map(|extension| stem.with_added_extension(extension));
        let Some(file) = candidates.find(|file| names_a_file && file.is_file()) else {
            return if path.is_empty() || stem.is_dir() { Lookup::Folder } else { Lookup::Missing };
        };
        let path = file.display().to_string();
        let text = read_source(&file);
        self.files.push(file);
        match text {
            Ok(text) => Lookup::File { path, text },
            Err(reason) => Lookup::Unreadable { path, reason },
        }
    }
}
