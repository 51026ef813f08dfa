//! Finding and running `test_*` functions.
//!
//! Each file with tests is one program, and each test one run of it. So a test starts with fresh module variables, and
//! not even a fatal error in it touches another.

use std::path::Path;

use lucid_checker::Purpose;
use lucid_diagnostics::{Diagnostic, FileId};
use lucid_syntax::ast::StmtKind;

use crate::files::read_entry;
use crate::project::{Entry, Project, Surroundings, locate, own_entries};
use crate::{LoadOptions, Program, Report, Run, Runnable, is_project, with_large_stack};

/// What the prelude's `_pass_test` prints.
const PASSED: &[u8] = b"\0passed\0";

/// The tests of a project or a file.
pub struct Suite {
    pub files: Vec<TestFile>,
    surroundings: Surroundings,
}

pub struct TestFile {
    entry: Entry,
    /// In the order of the file. There may be none if it has a syntax error.
    pub tests: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Verdict {
    /// The test returned, with no error.
    pub has_passed: bool,
    pub run: Run,
}

impl Suite {
    /// Keeps the tests that have `filter` in their names.
    pub fn find(path: &Path, filter: &str) -> Result<Suite, Report> {
        let (entries, project) = match is_project(path) {
            true => Project::at(path).map(|project| (own_entries(&project.folder).collect(), Some(project)))?,
            false => locate(path, None).map(|(entry, project)| (vec![entry], project))?,
        };
        let surroundings = project.map_or_else(|| Ok(Surroundings::beside(path)), |it| it.surroundings())?;
        let mut files = Vec::new();
        for entry in entries {
            let text = read_entry(&entry.file)?;
            let (mut tests, is_broken) = with_large_stack(|| tests_in(&text));
            tests.retain(|name| name.contains(filter));
            if !tests.is_empty() || is_broken {
                files.push(TestFile { entry, tests });
            }
        }
        Ok(Suite { files, surroundings })
    }

    pub fn load(&self, file: &TestFile, options: &LoadOptions) -> Result<Program, Report> {
        Program::from_entry(Purpose::Test, file.entry.clone(), &self.surroundings, options)
    }
}

impl TestFile {
    pub fn path(&self) -> &Path {
        &self.entry.file
    }
}

/// `program` is one that [`Suite::load`] gave. The test has no standard input.
pub fn run(program: &Runnable, test: &str) -> Result<Verdict, Diagnostic> {
    let mut run = program.run(&[test.to_owned()], b"")?;
    let mark = run.output.windows(PASSED.len()).rposition(|it| it == PASSED);
    run.output.drain(mark.map_or(0..0, |at| at..at + PASSED.len()));
    Ok(Verdict { has_passed: run.status == 0 && mark.is_some(), run })
}

/// Also tells whether a syntax error may be hiding some.
fn tests_in(text: &str) -> (Vec<String>, bool) {
    let parsed = lucid_syntax::parse(FileId::default(), text);
    let tests = parsed.module.body.iter().filter_map(|statement| match &statement.kind {
        StmtKind::Function(function) if lucid_checker::is_test(function) => Some(function.name.name.to_string()),
        _ => None,
    });
    (tests.collect(), !parsed.diagnostics.is_empty() && text.contains("test_"))
}
