//! Projects: a folder with `project.yaml`, and the entry file that a path leads to.

mod assets;
mod check;
pub(crate) mod manifest;
mod new;
mod surroundings;

use std::fs;
use std::path::{Component, Path, PathBuf};

use lucid_checker::{EntryFile, Root};
use lucid_diagnostics::{Diagnostic, SourceMap, Span, msg};

pub(crate) use assets::Contents;
pub use check::{check, watched_folders};
pub use new::create_project;
pub(crate) use surroundings::{Surroundings, roots};

use crate::files::{read_entry, sources_below};
use crate::loader::module_file;
use crate::{Bundle, LoadOptions, Report};
use manifest::{Manifest, Text};

/// The file that makes a folder a project.
pub const MANIFEST: &str = "project.yaml";
const SOURCES: &str = "src";
const TESTS: &str = "tests";

/// The folders that hold a project's own modules, each at the position of its root.
const OWN_FOLDERS: [&str; 2] = [SOURCES, TESTS];
/// The entry point, and otherwise the module, that runs unless another is asked for.
const MAIN: &str = "main";

pub(crate) struct Project {
    /// As the user would write it, and empty for the current one.
    pub(crate) folder: PathBuf,
    pub(crate) manifest: Manifest,
    /// Holds the manifest's text.
    sources: SourceMap,
}

/// Where a program starts.
#[derive(Clone)]
pub(crate) struct Entry {
    pub(crate) file: PathBuf,
    /// Where imports start, and the folders that lead from there to the file.
    pub(crate) root: Root,
    pub(crate) folders: Vec<String>,
    pub(crate) output_stem: PathBuf,
}

impl Entry {
    pub(crate) fn alone(file: &Path) -> Entry {
        Entry {
            file: file.to_owned(),
            root: Root::default(),
            folders: Vec::new(),
            output_stem: file.with_extension(""),
        }
    }

    pub(crate) fn with_text(&self, text: String) -> EntryFile {
        EntryFile { path: self.file.display().to_string(), text, root: self.root, folders: self.folders.clone() }
    }
}

/// Whether a path is meant as a project and not as a file: a folder, or a manifest.
pub fn is_project(path: &Path) -> bool {
    path.is_dir() || path.file_name().is_some_and(|name| name == MANIFEST)
}

/// The file that a program starts from, which for a file is itself.
pub fn entry_file(path: &Path, options: &LoadOptions) -> Result<PathBuf, Report> {
    Ok(locate(path, options.entry.as_deref())?.0.file)
}

/// A file under a project's `src` or `tests` belongs to that project.
pub(crate) fn locate(path: &Path, entry_point: Option<&str>) -> Result<(Entry, Option<Project>), Report> {
    if is_project(path) {
        let project = Project::at(path)?;
        return Ok((project.entry(entry_point).map_err(|error| project.report(vec![error]))?, Some(project)));
    }
    if entry_point.is_some() {
        return Err(msg::entry_without_project(Span::NOWHERE, path.display()).into());
    }
    if Bundle::is_at(path) {
        return Err(msg::bundle_is_not_source(Span::NOWHERE, path.display()).into());
    }
    let Some((folder, entry)) = enclosing_project(path) else { return Ok((Entry::alone(path), None)) };
    Ok((entry, Some(Project::open(folder)?)))
}

/// The folder of the project that a file belongs to, and the file's place in it.
pub(crate) fn enclosing_project(file: &Path) -> Option<(PathBuf, Entry)> {
    let (mut folder, mut entry) = (file.parent()?.to_owned(), Entry::alone(file));
    loop {
        let (name, above) = (fs::canonicalize(folder.join(".")).ok()?.file_name()?.to_owned(), above(&folder));
        if let Some(position) = OWN_FOLDERS.iter().position(|&it| name == it).filter(|_| above.join(MANIFEST).is_file())
        {
            return Some((above, Entry { root: Root(position), ..entry }));
        }
        entry.folders.insert(0, name.to_string_lossy().into_owned());
        folder = above;
    }
}

/// Keeps a relative path relative, since paths appear in messages.
fn above(folder: &Path) -> PathBuf {
    match (folder.components().next_back(), folder.parent()) {
        (Some(Component::Normal(_)), Some(parent)) => parent.to_owned(),
        _ => folder.join(".."),
    }
}

impl Project {
    pub(crate) fn at(path: &Path) -> Result<Project, Report> {
        if path.is_dir() && !path.join(MANIFEST).exists() {
            let is_current = path == Path::new(".");
            let error = msg::no_project(Span::NOWHERE, path.display());
            return Err(if is_current { msg::no_project_here(Span::NOWHERE) } else { error }.into());
        }
        let folder = if path.is_dir() { path } else { path.parent().unwrap_or(path) };
        Project::open(folder.components().filter(|&part| part != Component::CurDir).collect())
    }

    pub(crate) fn open(folder: PathBuf) -> Result<Project, Report> {
        let text = read_entry(&folder.join(MANIFEST))?;
        Project::with_manifest(folder, text)
    }

    pub(crate) fn with_manifest(folder: PathBuf, text: String) -> Result<Project, Report> {
        let mut sources = SourceMap::default();
        let file = sources.add(folder.join(MANIFEST).to_string_lossy(), text);
        match Manifest::parse(file, sources.file(file).text()) {
            Ok(manifest) => Ok(Project { folder, manifest, sources }),
            Err(diagnostics) => Err(Report { sources, diagnostics }),
        }
    }

    pub(crate) fn manifest_path(&self) -> PathBuf {
        self.folder.join(MANIFEST)
    }

    pub(crate) fn source_folder(&self) -> PathBuf {
        self.folder.join(SOURCES)
    }

    /// Each module's dotted name and file.
    pub(crate) fn modules(&self) -> impl Iterator<Item = (String, PathBuf)> {
        own_entries(&self.folder).filter(|entry| entry.root == Root::default()).map(
            |Entry { file, mut folders, .. }| {
                folders.extend(file.file_stem().map(|stem| stem.to_string_lossy().into_owned()));
                (folders.join("."), file)
            },
        )
    }

    pub(crate) fn report(&self, diagnostics: Vec<Diagnostic>) -> Report {
        Report { sources: self.sources.clone(), diagnostics }
    }

    /// That of its folder, unless the manifest gives one.
    pub(crate) fn name(&self) -> String {
        let of_folder = || Some(fs::canonicalize(self.folder.join(".")).ok()?.file_name()?.to_str()?.to_owned());
        self.manifest.name.clone().or_else(of_folder).unwrap_or_else(|| MAIN.to_owned())
    }

    /// Whether a build would put a file here by default. No wildcard matches one, or each build would hold the last.
    fn is_output(&self, path: &Path) -> bool {
        let is_named =
            |name: &str| ["", ".exe", ".lcb", ".c", ".ll"].iter().any(|end| *path == *format!("{name}{end}"));
        path.parent() == Some(Path::new(""))
            && (is_named(&self.name()) || self.manifest.entry_points.keys().any(|name| is_named(name)))
    }

    fn entry(&self, chosen: Option<&str>) -> Result<Entry, Diagnostic> {
        let entry_points = &self.manifest.entry_points;
        let names = || entry_points.keys().map(String::as_str).collect::<Vec<_>>().join("`, `");
        let choices = || (!entry_points.is_empty()).then(|| msg::entry_points_are(names()));
        let name = chosen.unwrap_or(MAIN);
        if let Some(module) = entry_points.get(name) {
            return self.declared_entry(module, chosen.map_or_else(|| self.name(), str::to_owned));
        }
        if let Some(entry) = self.module_entry(MAIN, self.name()).filter(|_| name == MAIN) {
            return Ok(entry);
        }
        match (chosen, entry_points.first()) {
            (Some(name), _) => Err(msg::unknown_entry_point(Span::NOWHERE, name).maybe_help(choices())),
            (None, Some((_, only))) if entry_points.len() == 1 => self.declared_entry(only, self.name()),
            (None, _) => {
                let main = self.source_folder().join("main.lucid");
                Err(msg::no_default_entry(Span::NOWHERE, main.display()).maybe_help(choices()))
            }
        }
    }

    fn declared_entry(&self, module: &Text, output_name: String) -> Result<Entry, Diagnostic> {
        self.module_entry(&module.value, output_name).ok_or_else(|| {
            // People write the file's path here.
            let bare = module.value.trim_start_matches("./").trim_start_matches("src/").trim_start_matches("src.");
            let dotted = bare.trim_end_matches(".lucid").trim_end_matches(".lc").replace('/', ".");
            let meant = self.module_entry(&dotted, String::new()).map(|_| msg::did_you_mean(dotted));
            msg::missing_entry_module(module.span, module.value.escape_debug()).maybe_help(meant)
        })
    }

    fn module_entry(&self, module: &str, output_name: String) -> Option<Entry> {
        let parts: Vec<_> = module.split('.').collect();
        let is_name = |part: &&str| !part.is_empty() && !part.contains(['/', '\\', ':']);
        let file = module_file(&self.source_folder().join(PathBuf::from_iter(&parts)))?;
        parts.iter().all(is_name).then(|| Entry {
            output_stem: self.folder.join(output_name),
            ..own_entry(&self.folder, Root::default(), file)
        })
    }
}

/// Every source file of the project in a folder, those of its tests last.
pub(crate) fn own_entries(project: &Path) -> impl Iterator<Item = Entry> {
    let below = move |(root, name)| {
        sources_below(&project.join(name)).flatten().map(move |file| own_entry(project, Root(root), file))
    };
    OWN_FOLDERS.into_iter().enumerate().flat_map(below)
}

fn own_entry(project: &Path, root: Root, file: PathBuf) -> Entry {
    let folders =
        file.strip_prefix(project.join(OWN_FOLDERS[root.0])).ok().and_then(Path::parent).into_iter().flatten();
    Entry { root, folders: folders.map(|name| name.to_string_lossy().into_owned()).collect(), ..Entry::alone(&file) }
}
