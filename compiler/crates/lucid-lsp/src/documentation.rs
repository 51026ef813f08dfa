//! The signature and docstring of what a name means.

use std::collections::HashMap;

use gen_lsp_types as lsp;
use lucid_diagnostics::{FileId, SourceMap, Span};
use lucid_doc::Item;
use lucid_driver::editor::{Described, Kind};

/// Outlines each file when it is first asked about.
pub(crate) struct Documentation<'a> {
    sources: &'a SourceMap,
    outlines: HashMap<FileId, Item>,
}

impl<'a> Documentation<'a> {
    pub(crate) fn new(sources: &'a SourceMap) -> Documentation<'a> {
        Documentation { sources, outlines: HashMap::new() }
    }

    /// An empty span stands for the module.
    fn item(&mut self, name: Span) -> Option<&Item> {
        let file = self.sources.file_of(name)?;
        let outline = self.outlines.entry(name.file).or_insert_with(|| Item::of_all_in(file.text()));
        if name.range().is_empty() { Some(outline) } else { outline.at(name.start) }
    }

    pub(crate) fn docstring(&mut self, name: Option<Span>) -> Option<String> {
        Some(self.item(name?)?.about.clone()).filter(|it| !it.is_empty())
    }

    /// A value shows the type that it has where it is used, and anything else its declaration.
    pub(crate) fn signature(&mut self, Described { name, kind, declared_at, ty }: &Described) -> String {
        let declared = declared_at.and_then(|it| self.item(it)).map(|item| item.signatures.join("\n"));
        match (kind, declared, ty) {
            (Kind::Module, ..) => format!("import {name}"),
            (Kind::Variable | Kind::Field, _, Some(ty)) | (_, None, Some(ty)) => format!("{name}: {ty}"),
            (_, Some(declared), _) => declared,
            (_, None, None) => name.to_string(),
        }
    }
}

pub(crate) fn markdown(value: String) -> lsp::MarkupContent {
    lsp::MarkupContent { kind: lsp::MarkupKind::Markdown, value }
}
