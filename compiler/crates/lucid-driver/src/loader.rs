//! Finds imported modules under a project's `src`, or else beside the entry file.

use std::path::{Path, PathBuf};

use lucid_checker::{Loader, Lookup};

use crate::files::{SOURCE_EXTENSIONS, read_source};

pub(crate) struct DiskLoader {
    root: PathBuf,
    entry_folder: Vec<String>,
    /// Every file that has been imported.
    pub(crate) files: Vec<PathBuf>,
}

impl DiskLoader {
    /// `entry_folder` leads from the root to the entry file.
    pub(crate) fn new(root: &Path, entry_folder: &[String]) -> DiskLoader {
        DiskLoader { root: root.to_owned(), entry_folder: entry_folder.to_vec(), files: Vec::new() }
    }
}

/// The file of the module whose path, less an extension, is `stem`.
pub(crate) fn module_file(stem: &Path) -> Option<PathBuf> {
    SOURCE_EXTENSIONS.iter().map(|extension| stem.with_added_extension(extension)).find(|file| file.is_file())
}

impl Loader for DiskLoader {
    fn load(&mut self, path: &[&str]) -> Lookup {
        let stem: PathBuf = self.root.iter().chain(path.iter().map(|part| part.as_ref())).collect();
        // `from . import x` asks for the root itself, which is a folder even if a file outside it has its name.
        let names_a_file = path.last().is_some_and(|&last| last != "..");
        let Some(file) = module_file(&stem).filter(|_| names_a_file) else {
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

    fn entry_folder(&self) -> &[String] {
        &self.entry_folder
    }
}
