//! Diagnostics together with the text that they point into.

use std::fmt;

use lucid_diagnostics::{Diagnostic, Renderer, SourceMap, Span};

#[derive(Clone, Debug, Default)]
pub struct Report {
    pub sources: SourceMap,
    pub diagnostics: Vec<Diagnostic>,
}

impl Report {
    pub fn error_count(&self) -> usize {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count()
    }

    /// Adds those of another report's diagnostics that this one lacks, and its files.
    pub fn absorb(&mut self, other: Report) {
        let mut ids = Vec::new();
        for (_, file) in other.sources.files() {
            let known = self.sources.files().find(|(_, own)| own.path() == file.path()).map(|(id, _)| id);
            ids.push(known.unwrap_or_else(|| self.sources.add(file.path(), file.text())));
        }
        let moved = |span: Span| ids.get(span.file.0 as usize).map_or(span, |&file| Span { file, ..span });
        for diagnostic in other.diagnostics.into_iter().map(|diagnostic| diagnostic.map_spans(moved)) {
            if !self.diagnostics.contains(&diagnostic) {
                self.diagnostics.push(diagnostic);
            }
        }
    }
}

/// For a diagnostic that is about no source text.
impl From<Diagnostic> for Report {
    fn from(diagnostic: Diagnostic) -> Report {
        Report { sources: SourceMap::default(), diagnostics: vec![diagnostic] }
    }
}

/// As `lucid check` shows the diagnostics, in English and without colour.
impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let renderer = Renderer::new(&self.sources);
        out.write_str(&self.diagnostics.iter().map(|each| renderer.text(each)).collect::<Vec<_>>().join("\n\n"))
    }
}

impl std::error::Error for Report {}
