//! Checking a file, or all of a project.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use lucid_checker::Purpose;
use walkdir::WalkDir;

use super::{MAIN, OWN_FOLDERS, Project, enclosing_project, is_project, own_entries};
use crate::{LoadOptions, Program, Report};

/// Every error and warning of a program, with the files that were read for it. Unless an entry point is chosen, that is
/// every source file of a project, imported or not.
pub fn check(path: &Path, options: &LoadOptions) -> Report {
    if !is_project(path) || options.entry.is_some() {
        return findings(Program::load_for(Purpose::Review, path, options));
    }
    Project::at(path).and_then(|project| project.check(options)).unwrap_or_else(|errors| errors)
}

/// The folders in which a change could give [`check`] another result than `report`.
pub fn watched_folders(path: &Path, report: &Report) -> BTreeSet<PathBuf> {
    let project = match is_project(path) {
        true => Some(if path.is_dir() { path } else { path.parent().unwrap_or(path) }.to_owned()),
        false => enclosing_project(path).map(|(folder, _)| folder),
    };
    let own = project.iter().flat_map(|project| OWN_FOLDERS.iter().flat_map(|name| WalkDir::new(project.join(name))));
    let own = own.flatten().filter(|found| found.file_type().is_dir()).map(|found| found.into_path());
    let read = report.sources.files().map(|(_, file)| Path::new(file.path())).filter(|file| file.is_file());
    let parents = read.chain((!path.is_dir()).then_some(path)).filter_map(Path::parent).map(Path::to_owned);
    own.chain(parents).chain(project.clone()).filter_map(|folder| folder.join(".").canonicalize().ok()).collect()
}

fn findings(program: Result<Program, Report>) -> Report {
    program.map_or_else(|errors| errors, |program| program.warnings().clone())
}

impl Project {
    /// The entry points come first, so that most other files are checked as part of one.
    pub(crate) fn check(&self, options: &LoadOptions) -> Result<Report, Report> {
        let surroundings = self.surroundings()?;
        let mut report = surroundings.assets.warnings.clone();
        let declared = self.manifest.entry_points.values().map(|module| self.declared_entry(module, String::new()));
        let others = self.module_entry(MAIN, String::new()).into_iter().chain(own_entries(&self.folder));
        let mut seen = HashSet::new();
        for entry in declared.chain(others.map(Ok)) {
            let found = match entry {
                Err(error) => self.report(vec![error]),
                Ok(entry) if !seen.insert(entry.file.to_string_lossy().into_owned()) => continue,
                Ok(entry) => findings(Program::from_entry(Purpose::Review, entry, &surroundings, options)),
            };
            seen.extend(found.sources.files().map(|(_, file)| file.path().to_owned()));
            report.absorb(found);
        }
        if seen.is_empty() {
            report.diagnostics.extend(self.entry(None).err());
        }
        Ok(report)
    }
}
