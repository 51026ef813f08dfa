//! Diagnostics as text for people and as JSON for tools.

mod excerpt;
mod json;
mod terminal;

use crate::{Diagnostic, Language, SourceMap};

/// Shows the diagnostics of one compilation. No result ends with a newline.
#[derive(Clone, Copy)]
pub struct Renderer<'a> {
    sources: &'a SourceMap,
    language: Language,
}

impl<'a> Renderer<'a> {
    pub fn new(sources: &'a SourceMap) -> Renderer<'a> {
        Renderer { sources, language: Language::default() }
    }

    #[must_use]
    pub fn language(self, language: Language) -> Renderer<'a> {
        Renderer { language, ..self }
    }

    /// The headline, the source lines with their labels, and the help.
    pub fn text(self, diagnostic: &Diagnostic) -> String {
        terminal::render(self, diagnostic, &annotate_snippets::Renderer::plain())
    }

    /// [`Self::text`] with ANSI colours.
    pub fn colored(self, diagnostic: &Diagnostic) -> String {
        terminal::render(self, diagnostic, &annotate_snippets::Renderer::styled())
    }

    /// One JSON object on one line.
    pub fn json(self, diagnostic: &Diagnostic) -> String {
        json::render(self, diagnostic)
    }
}
