//! Projects: a folder with `project.yaml`, and the entry file that a path leads to.

mod assets;
mod manifest;

use std::collections::HashSet;
use std::fs;
use std::path::{Component, Path, PathBuf};

use lucid_diagnostics::{Diagnostic, SourceMap, Span, msg};
use walkdir::WalkDir;

pub(crate) use assets::Contents;

use crate::files::{is_source, read_entry};
use crate::loader::module_file;
use crate::{Bundle, LoadOptions, Program, Report};
use manifest::{Manifest, Text};

/// The file that makes a folder a project.
pub const MANIFEST: &str = "project.yaml";
const SOURCES: &str = "src";
/// The entry point, and otherwise the module, that runs unless another is asked for.
const MAIN: &str = "main";

pub(crate) struct Project {
    /// As the user would write it, and empty for the current one.
    folder: PathBuf,
    manifest: Manifest,
    /// Holds the manifest's text.
    sources: SourceMap,
}

/// Where a program starts.
pub(crate) struct Entry {
    pub(crate) file: PathBuf,
    /// Where imports start, and the folders that lead from there to the file.
    pub(crate) root: PathBuf,
    pub(crate) folders: Vec<String>,
    pub(crate) output_stem: PathBuf,
}

/// Whether a path is meant as a project and not as a file: a folder, or a manifest.
pub fn is_project(path: &Path) -> bool {
    path.is_dir() || path.file_name().is_some_and(|name| name == MANIFEST)
}

/// The file that a program starts from, which for a file is itself.
pub fn entry_file(path: &Path, options: &LoadOptions) -> Result<PathBuf, Report> {
    Ok(locate(path, options.entry.as_deref())?.0.file)
}

/// Every error and warning of a program. Unless an entry point is chosen, that is every source file of a project,
/// imported or not.
pub fn check(path: &Path, options: &LoadOptions) -> Report {
    if !is_project(path) || options.entry.is_some() {
        return Program::load_with(path, options).map_or_else(|errors| errors, |program| program.warnings().clone());
    }
    Project::at(path).map_or_else(|errors| errors, |project| project.check(options))
}

/// A file under a project's `src` belongs to that project.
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
    let beside = path.parent().unwrap_or(path);
    let entry = |root, folders| Entry { file: path.to_owned(), root, folders, output_stem: path.with_extension("") };
    let (mut folder, mut folders) = (beside.to_owned(), Vec::new());
    while let Some(name) = fs::canonicalize(folder.join(".")).ok().and_then(|real| Some(real.file_name()?.to_owned())) {
        let above = above(&folder);
        if name == SOURCES && above.join(MANIFEST).is_file() {
            return Ok((entry(folder, folders), Some(Project::open(above)?)));
        }
        folders.insert(0, name.to_string_lossy().into_owned());
        folder = above;
    }
    Ok((entry(beside.to_owned(), Vec::new()), None))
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

    fn open(folder: PathBuf) -> Result<Project, Report> {
        let (path, mut sources) = (folder.join(MANIFEST), SourceMap::default());
        let file = sources.add(path.to_string_lossy(), read_entry(&path)?);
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
        self.source_files().map(|file| {
            let Entry { file, mut folders, .. } = self.file_entry(file, PathBuf::new());
            folders.extend(file.file_stem().map(|stem| stem.to_string_lossy().into_owned()));
            (folders.join("."), file)
        })
    }

    fn source_files(&self) -> impl Iterator<Item = PathBuf> {
        let walk = WalkDir::new(self.source_folder()).sort_by_file_name().into_iter();
        let visible = walk.filter_entry(|found| !found.file_name().as_encoded_bytes().starts_with(b"."));
        visible.flatten().map(walkdir::DirEntry::into_path).filter(|file| is_source(file))
    }

    fn report(&self, diagnostics: Vec<Diagnostic>) -> Report {
        Report { sources: self.sources.clone(), diagnostics }
    }

    /// That of its folder, unless the manifest gives one.
    fn name(&self) -> String {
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
        parts.iter().all(is_name).then(|| self.file_entry(file, self.folder.join(output_name)))
    }

    fn file_entry(&self, file: PathBuf, output_stem: PathBuf) -> Entry {
        let root = self.source_folder();
        let folders = file.strip_prefix(&root).ok().and_then(Path::parent).into_iter().flatten();
        Entry { folders: folders.map(|name| name.to_string_lossy().into_owned()).collect(), file, root, output_stem }
    }

    /// The entry points come first, so that most other files are checked as part of one.
    fn check(&self, options: &LoadOptions) -> Report {
        let mut report = self.assets().map_or_else(|errors| errors, |assets| assets.warnings);
        let declared = self.manifest.entry_points.values().map(|module| self.declared_entry(module, String::new()));
        let others = self
            .module_entry(MAIN, String::new())
            .into_iter()
            .chain(self.source_files().map(|it| self.file_entry(it, PathBuf::new())));

        let mut seen = HashSet::new();
        for entry in declared.chain(others.map(Ok)) {
            let found = match entry {
                Err(error) => self.report(vec![error]),
                Ok(entry) if !seen.insert(entry.file.to_string_lossy().into_owned()) => continue,
                Ok(entry) => {
                    let program = Program::from_entry(entry, Contents::new(), options);
                    program.map_or_else(|errors| errors, |program| program.warnings().clone())
                }
            };
            seen.extend(found.sources.files().map(|(_, file)| file.path().to_owned()));
            report.absorb(found);
        }
        if seen.is_empty() {
            report.diagnostics.extend(self.entry(None).err());
        }
        report
    }
}
