//! Finds the programs.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use libtest_mimic::Failed;
use walkdir::WalkDir;

/// The entry file of a rejected program that has several files.
pub(crate) const MAIN: &str = "main.lucid";

#[derive(Default)]
pub(crate) struct Suite {
    pub(crate) runnable: Vec<PathBuf>,
    pub(crate) rejected: Vec<PathBuf>,
    /// Sources with no expected output, which are there to be imported.
    helpers: Vec<PathBuf>,
    /// Inputs and expectations with no program.
    orphans: Vec<PathBuf>,
}

impl Suite {
    pub(crate) fn find(root: &Path) -> Suite {
        let reject = root.join("tests/reject");
        let mut suite = Suite::default();
        for file in ["tests", "examples", "benchmarks"].iter().flat_map(|folder| files(&root.join(folder))) {
            if !is_source(&file) {
                let has_program = ["lucid", "lc"].iter().any(|extension| file.with_extension(extension).exists());
                if has_extension(&file, &["out", "err", "in", "args"]) && !has_program {
                    suite.orphans.push(file);
                }
            } else if file.starts_with(&reject) {
                let mut folders = file.ancestors().take_while(|&folder| folder != reject);
                if file.ends_with(MAIN) || !folders.any(|folder| folder.join(MAIN).exists()) {
                    suite.rejected.push(file);
                }
            } else if file.with_extension("out").exists() {
                suite.runnable.push(file);
            } else {
                suite.helpers.push(file);
            }
        }
        suite
    }

    /// A program whose `.out` is missing or misnamed would otherwise drop out of the suite unnoticed.
    pub(crate) fn check_every_file_is_used(&self) -> Result<(), Failed> {
        let mut imported = BTreeSet::new();
        for source in self.runnable.iter().chain(&self.helpers) {
            let text = fs::read_to_string(source)?;
            let imports = text.lines().filter(|line| line.contains("import "));
            imported.extend(imports.flat_map(|line| line.split([' ', '.', ',', '(', ')'])).map(PathBuf::from));
        }
        let unused = self.helpers.iter().filter(|helper| !imported.contains(Path::new(helper.file_stem().unwrap())));
        let unused: Vec<_> = unused.chain(&self.orphans).collect();
        if unused.is_empty() { Ok(()) } else { Err(format!("no test uses {unused:#?}").into()) }
    }
}

pub(crate) fn files(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .map(|entry| entry.unwrap().into_path())
        .filter(|path| path.is_file())
}

pub(crate) fn is_source(file: &Path) -> bool {
    has_extension(file, &["lucid", "lc"])
}

fn has_extension(file: &Path, extensions: &[&str]) -> bool {
    file.extension().is_some_and(|found| extensions.iter().any(|extension| found == *extension))
}
