//! Renaming. The result is checked before it is offered, so that a new name cannot quietly mean something else.

use std::path::Path;

use gen_lsp_types as lsp;
use lucid_diagnostics::{Message, Span, msg};
use lucid_driver::editor::{Kind, Occurrence};
use lucid_driver::{Checked, Reach};
use lucid_syntax::token::TokenKind;

use crate::server::{Answer, Server, file_id};

impl Server {
    pub(crate) fn prepare_rename(&mut self, params: lsp::PrepareRenameParams) -> Answer<lsp::PrepareRenameRequest> {
        let Some((analysis, occurrence)) = self.occurrence(&params.text_document_position_params) else {
            return Ok(None);
        };
        renamed_spans(&analysis.checked, &occurrence)?;
        Ok(self
            .locations(analysis.checked.sources(), &[occurrence.span])
            .pop()
            .map(|it| lsp::PrepareRenameResult::Range(it.range)))
    }

    pub(crate) fn rename(&mut self, params: lsp::RenameParams) -> Answer<lsp::RenameRequest> {
        let name = &params.new_name;
        let first = lucid_syntax::tokens(name)[0];
        if first.kind != TokenKind::Name || first.text(name) != name {
            return Err(msg::rename_needs_a_name(name));
        }
        let Some((analysis, occurrence)) = self.occurrence_among_all(&params.text_document_position_params) else {
            return Ok(None);
        };
        let spans = renamed_spans(&analysis.checked, &occurrence)?;
        if !self.keeps_meaning(&analysis.checked, &spans, name) {
            return Err(msg::rename_conflicts(name));
        }
        Ok(Some(
            self.workspace_edit(
                analysis.checked.sources(),
                spans.into_iter().map(|span| (span, name.clone())).collect(),
            ),
        ))
    }

    /// With the new name, there must be no more errors, and exactly as many places that mean the renamed thing.
    fn keeps_meaning(&self, before: &Checked, spans: &[Span], name: &str) -> bool {
        let sources = before.sources();
        let mut trial = self.workspace.clone();
        for (id, file) in sources.files().filter(|&(id, _)| before.is_own(id)) {
            let mut text = file.text().to_owned();
            spans.iter().rev().filter(|it| it.file == id).for_each(|span| text.replace_range(span.range(), name));
            trial.set_text(Path::new(file.path()), Some(text));
        }
        let path = Path::new(sources.file(spans[0].file).path());
        let after = trial.analyse(path, Reach::Open, None).checked;
        let errors = |checked: &Checked| checked.diagnostics().iter().filter(|it| it.is_error()).count();
        let first = file_id(after.sources(), path).and_then(|file| after.occurrence_at(file, spans[0].start));
        errors(&after) <= errors(before)
            && first.is_some_and(|it| after.references(it.span).1.len() == before.references(spans[0]).1.len())
    }
}

/// In order, and at least one. A name that `as` gives in an import is its file's own, whatever it stands for.
fn renamed_spans(checked: &Checked, occurrence: &Occurrence) -> Result<Vec<Span>, Message> {
    let (sources, name) = (checked.sources(), checked.sources().text(occurrence.span));
    let (declarations, mut spans) = checked.references(occurrence.span);
    spans.retain(|&span| sources.text(span) == name);
    let is_special = name.starts_with("__") && name.ends_with("__");
    let is_own = |&it: &Span| checked.is_own(it.file) && sources.text(it) == name;
    if !declarations.is_empty() && declarations.iter().all(is_own) && !is_special && spans.contains(&occurrence.span) {
        return Ok(spans);
    }
    spans.retain(|span| span.file == occurrence.span.file);
    let follows_as = |span: &Span| {
        sources.file(span.file).text()[..span.start as usize].split_whitespace().next_back() == Some("as")
    };
    match occurrence.meanings.first().map(|it| it.kind) {
        _ if spans.iter().any(follows_as) => Ok(spans),
        Some(Kind::Module) => Err(msg::rename_of_module(name)),
        _ => Err(msg::rename_of_foreign_name(name)),
    }
}
