//! Applying the fixes that diagnostics carry, until none is left.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use lucid_diagnostics::{Diagnostic, FileId, Replacement, Span};

use crate::files::read_source;
use crate::project::{Project, enclosing_project, own_entries};
use crate::{LoadOptions, Report, check, is_project, outputs};

/// A safeguard. A fix may uncover another, and a class is ported a round after its parent.
const MOST_ROUNDS: usize = 200;

#[derive(Clone, Debug, Default)]
pub struct Fixed {
    pub fixes: usize,
    pub files: BTreeSet<PathBuf>,
    /// What [`check`] has left to say.
    pub report: Report,
}

/// Rewrites the program's own files, and never a dependency's. `Err` is a failure to write one.
pub fn fix(path: &Path, options: &LoadOptions) -> Result<Fixed, Diagnostic> {
    let project = match is_project(path) {
        true => Project::at(path).ok().map(|project| project.folder),
        false => enclosing_project(path).map(|(folder, _)| folder),
    };
    let canonical = |file: &Path| file.canonicalize().ok();
    let own: Option<HashSet<_>> = project.map(|it| own_entries(&it).map(|entry| canonical(&entry.file)).collect());
    let mut fixed = Fixed { report: check(path, options), ..Fixed::default() };
    for _ in 0..MOST_ROUNDS {
        let sources = &fixed.report.sources;
        // A file that has been saved since it was checked no longer fits the fixes.
        let is_editable = |path: &Path, text: &str| {
            own.as_ref().is_none_or(|own| own.contains(&canonical(path)))
                && read_source(path).is_ok_and(|it| it == text)
        };
        let editable: HashSet<FileId> =
            sources.files().filter(|(_, it)| is_editable(it.path().as_ref(), it.text())).map(|(id, _)| id).collect();
        let (count, edits) = compatible(&fixed.report.diagnostics, &editable);
        if count == 0 {
            break;
        }
        for edits in edits.chunk_by(|a, b| a.span.file == b.span.file) {
            let file = sources.file(edits[0].span.file);
            outputs::rewrite(file.path().as_ref(), &applied(file.text(), edits))?;
            fixed.files.insert(file.path().into());
        }
        fixed.fixes += count;
        fixed.report = check(path, options);
    }
    Ok(fixed)
}

/// How many fixes can be applied at once, and their edits in order. The others come up again in the next round.
fn compatible<'a>(diagnostics: &'a [Diagnostic], editable: &HashSet<FileId>) -> (usize, Vec<&'a Replacement>) {
    let (mut count, mut edits, mut taken) = (0, Vec::new(), BTreeSet::<Span>::new());
    for fix in diagnostics.iter().map(Diagnostic::replacements).filter(|fix| !fix.is_empty()) {
        let is_free = |Replacement { span, .. }: &Replacement| {
            // Edits that only touch would be ambiguous too, if one is an insertion.
            let latest = taken.range(..=Span { start: span.end, end: u32::MAX, ..*span }).next_back();
            editable.contains(&span.file) && latest.is_none_or(|it| it.file != span.file || it.end < span.start)
        };
        if fix.iter().all(is_free) {
            taken.extend(fix.iter().map(|edit| edit.span));
            edits.extend(fix);
            count += 1;
        }
    }
    edits.sort_by_key(|edit| edit.span);
    (count, edits)
}

fn applied(text: &str, edits: &[&Replacement]) -> String {
    let (mut result, mut copied) = (String::new(), 0);
    for Replacement { span, text: new } in edits {
        result.extend([&text[copied..span.start as usize], new]);
        copied = span.end as usize;
    }
    result + &text[copied..]
}
