//! Tests the Lucid examples in Markdown documents. `docs/commands.md` describes the marks that they take.

mod block;
mod example;
mod trial;

use std::path::{Path, PathBuf};

use lucid_diagnostics::{Diagnostic, SourceMap, Span, msg};
use walkdir::WalkDir;

use crate::files::read_entry;
use crate::{Engine, Report, io_reason};
use example::Marks;
use trial::Document;

#[derive(Debug, Default)]
pub struct Verdict {
    pub passed: usize,
    /// One report for each example that failed, pointing into the document.
    pub failures: Vec<Report>,
}

/// The file itself, or the `.md` files below a folder, leaving out hidden ones.
pub fn documents(path: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let walk = WalkDir::new(path).min_depth(1).sort_by_file_name().into_iter();
    let mut documents = Vec::new();
    for entry in walk.filter_entry(|entry| !entry.file_name().as_encoded_bytes().starts_with(b".")) {
        let entry = entry.map_err(|error| {
            let place = error.path().unwrap_or(path).to_owned();
            msg::unreadable_source(Span::NOWHERE, place.display(), io_reason(&error.into()))
        })?;
        if entry.path().extension().is_some_and(|extension| extension.eq_ignore_ascii_case("md")) {
            documents.extend(entry.path().is_file().then(|| entry.into_path()));
        }
    }
    if documents.is_empty() { Err(msg::no_documents(Span::NOWHERE, path.display())) } else { Ok(documents) }
}

/// Checks every example of one document, and runs those that state their output.
pub fn test(path: &Path, engine: Engine) -> Result<Verdict, Diagnostic> {
    let mut sources = SourceMap::default();
    let file = sources.add(path.to_string_lossy(), read_entry(path)?);
    let blocks = block::blocks(file, sources.file(file).text());
    let mut document = Document { sources, modules: Vec::new(), engine };
    let mut verdict = Verdict::default();
    for example in example::examples(&blocks) {
        let faults = match example.and_then(|example| Ok((Marks::of(example.source)?, example))) {
            Ok((marks, _)) if marks.is_ignored => continue,
            Ok((marks, example)) => document.try_example(&example, &marks),
            Err(fault) => Err(vec![fault]),
        };
        match faults {
            Ok(()) => verdict.passed += 1,
            Err(diagnostics) => verdict.failures.push(Report { sources: document.sources.clone(), diagnostics }),
        }
    }
    Ok(verdict)
}
