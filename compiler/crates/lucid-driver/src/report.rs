//! Diagnostics together with the text that they point into.

use lucid_diagnostics::{Diagnostic, SourceMap};

#[derive(Clone, Debug, Default)]
pub struct Report {
    pub sources: SourceMap,
    pub diagnostics: Vec<Diagnostic>,
}

impl Report {
    pub fn error_count(&self) -> usize {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count()
    }
}

/// For a diagnostic that is about no source text.
impl From<Diagnostic> for Report {
    fn from(diagnostic: Diagnostic) -> Report {
        Report { sources: SourceMap::default(), diagnostics: vec![diagnostic] }
    }
}
