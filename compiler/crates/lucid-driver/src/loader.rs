//! Finds imported modules: in a project and then in its dependencies, or else beside the entry file.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use lucid_checker::{Loader, Lookup, Origin, Root};
use lucid_diagnostics::Message;

use crate::files::{SOURCE_EXTENSIONS, read_source};

/// The text of files as an editor has it, by their absolute paths.
pub(crate) type Drafts = BTreeMap<PathBuf, String>;

/// A folder that imports start from. A [`Root`] is a position in a list of these.
#[derive(Clone, Debug)]
pub(crate) struct RootFolder {
    pub(crate) folder: PathBuf,
    /// A dependency's name, or else the folder's own within its project.
    pub(crate) label: String,
    pub(crate) is_dependency: bool,
    /// Where its modules look first, in order.
    pub(crate) own: Vec<Root>,
    pub(crate) dependencies: Vec<Root>,
}

pub(crate) struct DiskLoader<'a> {
    roots: Vec<RootFolder>,
    drafts: Option<&'a Drafts>,
    /// Every file that has been imported.
    pub(crate) files: Vec<PathBuf>,
}

impl RootFolder {
    /// For files that are in no project.
    pub(crate) fn alone(folder: &Path) -> Vec<RootFolder> {
        let (label, own) = (String::new(), vec![Root::default()]);
        vec![RootFolder { folder: folder.to_owned(), label, is_dependency: false, own, dependencies: Vec::new() }]
    }
}

/// The file of the module whose path, less an extension, is `stem`.
pub(crate) fn module_file(stem: &Path) -> Option<PathBuf> {
    SOURCE_EXTENSIONS.iter().map(|extension| stem.with_added_extension(extension)).find(|file| file.is_file())
}

/// Takes each `..` as leading back the way that the path came, as editors do.
pub(crate) fn without_parent_steps(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut plain, part| {
        if part != Component::ParentDir || plain.file_name().is_none() || !plain.pop() {
            plain.push(part);
        }
        plain
    })
}

impl<'a> DiskLoader<'a> {
    pub(crate) fn new(roots: Vec<RootFolder>, drafts: Option<&'a Drafts>) -> DiskLoader<'a> {
        DiskLoader { roots, drafts, files: Vec::new() }
    }

    pub(crate) fn read(&self, file: &Path) -> Result<String, Message> {
        let Some(drafts) = self.drafts else { return read_source(file) };
        // An editor does not count a byte-order mark among the columns.
        let saved = || Ok(read_source(file)?.trim_start_matches('\u{feff}').to_owned());
        drafts.get(file).cloned().map_or_else(saved, Ok)
    }

    fn file(&self, stem: &Path) -> Option<PathBuf> {
        let Some(drafts) = self.drafts else { return module_file(stem) };
        let mut files =
            SOURCE_EXTENSIONS.iter().map(|extension| without_parent_steps(&stem.with_added_extension(extension)));
        files.find(|file| drafts.contains_key(file) || file.is_file())
    }

    fn has(&self, root: Root, name: &str) -> bool {
        let stem = self.roots[root.0].folder.join(name);
        self.file(&stem).is_some() || stem.is_dir()
    }
}

impl Loader for DiskLoader<'_> {
    fn load(&mut self, root: Root, path: &[&str]) -> Lookup {
        let RootFolder { folder, label, is_dependency, .. } = &self.roots[root.0];
        let stem: PathBuf = folder.iter().chain(path.iter().map(|part| part.as_ref())).collect();
        // `from . import x` asks for the root itself, which is a folder even if a file outside it has its name.
        let names_a_file = path.last().is_some_and(|&last| last != "..");
        let Some(file) = self.file(&stem).filter(|_| names_a_file) else {
            return match path {
                _ if path.is_empty() || stem.is_dir() => Lookup::Folder,
                // A dependency's name stands for all its modules.
                [first, rest @ ..] if *is_dependency && *first == module_name(label) => self.load(root, rest),
                _ => Lookup::Missing,
            };
        };
        let (path, text) = (file.display().to_string(), self.read(&file));
        self.files.push(file);
        match text {
            Ok(text) => Lookup::File { path, text },
            Err(reason) => Lookup::Unreadable { path, reason },
        }
    }

    fn root_of(&self, importer: Root, name: &str) -> Result<Root, [String; 2]> {
        let RootFolder { own, dependencies, .. } = &self.roots[importer.0];
        let label = |root: &Root| &self.roots[root.0].label;
        let namesake = || dependencies.iter().find(|root| module_name(label(root)) == name);
        if let Some(&root) = own.iter().find(|&&root| self.has(root, name)).or_else(namesake) {
            return Ok(root);
        }
        match dependencies.iter().filter(|&&root| self.has(root, name)).collect::<Vec<_>>()[..] {
            [] => Ok(importer),
            [&only] => Ok(only),
            [one, other, ..] => Err([one, other].map(|root| module_name(label(root)))),
        }
    }

    fn origin(&self, root: Root) -> Origin<'_> {
        let RootFolder { label, is_dependency, .. } = &self.roots[root.0];
        if *is_dependency { Origin::Dependency(label) } else { Origin::Own(label) }
    }
}

/// What an import calls a package.
pub(crate) fn module_name(package: &str) -> String {
    package.replace('-', "_")
}
