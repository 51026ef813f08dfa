//! Programs as an editor has them: some files differ from the disk's, and most are broken at times.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use lucid_checker::editor::Cursor;
use lucid_checker::{Checked, Root};
use lucid_diagnostics::{Diagnostic, SourceFile};

use crate::files::{is_source, sources_below};
use crate::loader::{DiskLoader, Drafts, RootFolder, without_parent_steps};
use crate::project::{Entry, Project, enclosing_project, own_entries, roots};
use crate::{Cache, Report, outputs, with_large_stack};

/// All paths are absolute.
#[derive(Clone, Default)]
pub struct Workspace {
    drafts: Drafts,
    /// By a project's folder. Installing its dependencies is too slow to do at every key.
    installed: HashMap<PathBuf, (Vec<RootFolder>, Report)>,
}

/// One review of a project, or of files in a folder that is none.
pub struct Analysis {
    pub checked: Checked,
    /// What is wrong with the project itself, such as its manifest.
    pub project_report: Report,
}

/// Which files of a folder that is no project to take in, besides those that they import.
#[derive(Clone, Copy, Debug)]
pub enum Reach<'a> {
    Open,
    /// Also those that hold this word, and so may use a name.
    Mentioning(&'a str),
}

impl Workspace {
    /// Without a text, the file is again what the disk has.
    pub fn set_text(&mut self, file: &Path, text: Option<String>) {
        self.drafts.remove(file);
        self.drafts.extend(text.map(|text| (file.to_owned(), text)));
    }

    pub fn text(&self, file: &Path) -> Option<&str> {
        self.drafts.get(file).map(String::as_str)
    }

    pub fn open_files(&self) -> impl Iterator<Item = &Path> {
        self.drafts.keys().map(PathBuf::as_path)
    }

    /// For when a manifest may have changed.
    pub fn forget_dependencies(&mut self) {
        self.installed.clear();
    }

    /// The files that have the same home are reviewed together.
    pub fn home(file: &Path) -> PathBuf {
        enclosing_project(file).map_or_else(|| file.parent().unwrap_or(file).to_owned(), |(folder, _)| folder)
    }

    /// `cursor` is an offset in `file`.
    pub fn analyse(&mut self, file: &Path, reach: Reach, cursor: Option<u32>) -> Analysis {
        let (roots, project_report) = self.roots(file);
        let (home, project) = (Workspace::home(file), enclosing_project(file));
        let entry = |file: &Path| enclosing_project(file).map_or_else(|| Entry::alone(file), |(_, entry)| entry);
        let mut entries = vec![entry(file)];
        entries.extend(self.open_files().filter(|it| Workspace::home(it) == home).map(entry));
        let mut loader = DiskLoader::new(roots, Some(&self.drafts));
        match (project, reach) {
            (Some(_), _) => entries.extend(own_entries(&home)),
            (None, Reach::Open) => {}
            (None, Reach::Mentioning(word)) => {
                let beside = fs::read_dir(&home).into_iter().flatten().flatten().map(|found| found.path());
                entries.extend(
                    beside
                        .filter(|it| is_source(it) && loader.read(it).is_ok_and(|text| text.contains(word)))
                        .map(|it| Entry::alone(&it)),
                );
            }
        }
        let files = entries.iter().filter_map(|entry| Some(entry.with_text(loader.read(&entry.file).ok()?))).collect();
        let cursor = cursor.map(|offset| Cursor { path: file.display().to_string(), offset });
        Analysis {
            checked: with_large_stack(|| lucid_checker::check_for_editor(files, cursor, &mut loader)),
            project_report,
        }
    }

    /// The dotted names of the modules that a file can import.
    pub fn modules(&mut self, file: &Path) -> Vec<String> {
        let (roots, _) = self.roots(file);
        let own = &roots[enclosing_project(file).map_or(Root::default(), |(_, entry)| entry.root).0];
        let found = own.own.iter().chain(&own.dependencies).flat_map(|root| {
            let folder = &roots[root.0].folder;
            // Outside a project, the folder may be as large as a home folder.
            let files: Vec<PathBuf> = match roots.len() {
                1 => fs::read_dir(folder)
                    .into_iter()
                    .flatten()
                    .flatten()
                    .map(|it| it.path())
                    .filter(|it| is_source(it))
                    .collect(),
                _ => sources_below(folder).flatten().collect(),
            };
            files.into_iter().filter(|it| it != file).filter_map(move |it| {
                let stem = it.strip_prefix(folder).ok()?.with_extension("");
                Some(stem.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("."))
            })
        });
        found.chain(lucid_std::MODULES.iter().map(|module| module.0.to_owned())).collect()
    }

    /// A project whose dependencies cannot be had is reviewed without them.
    fn roots(&mut self, file: &Path) -> (Vec<RootFolder>, Report) {
        let Some((folder, _)) = enclosing_project(file) else {
            return (RootFolder::alone(&Workspace::home(file)), Report::default());
        };
        let install = |folder: &PathBuf| match Project::open(folder.clone()).and_then(|project| project.surroundings())
        {
            Ok(found) => (found.roots, found.assets.warnings),
            Err(report) => (roots(folder, [].iter(), &[]), report),
        };
        let (mut roots, report) = self.installed.entry(folder).or_insert_with_key(install).clone();
        roots.iter_mut().for_each(|root| root.folder = without_parent_steps(&root.folder));
        (roots, report)
    }

    /// Where an editor can open a file of the library, which is written there for it.
    pub fn library_copy(file: &SourceFile) -> Result<PathBuf, Diagnostic> {
        let copy = Cache::for_user()?.beside(LIBRARY_COPIES)?.join(file.path());
        if !fs::read_to_string(&copy).is_ok_and(|text| text == file.text()) {
            // If this fails, so does the next step, which says why.
            let _ = copy.parent().map(fs::create_dir_all);
            outputs::rewrite(&copy, file.text())?;
        }
        Ok(copy)
    }

    /// The library may do what a program may not, so such a copy is not for review.
    pub fn is_library_copy(file: &Path) -> bool {
        file.iter().any(|part| part.to_string_lossy().starts_with(LIBRARY_COPIES))
    }
}

const LIBRARY_COPIES: &str = "lucid-library-copies";
