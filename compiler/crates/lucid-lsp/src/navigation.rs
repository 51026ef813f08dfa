//! Hover, go to definition, and references.

use std::rc::Rc;

use gen_lsp_types as lsp;
use lucid_diagnostics::Span;
use lucid_driver::editor::{Described, Occurrence};
use lucid_driver::{Analysis, Reach};

use crate::documentation::{Documentation, markdown};
use crate::server::{Answer, Server, Spot, file_id, path_of};

impl Server {
    pub(crate) fn occurrence(&mut self, at: &lsp::TextDocumentPositionParams) -> Option<(Rc<Analysis>, Occurrence)> {
        let Spot { analysis, file, offset } = self.spot(&at.text_document.uri, at.position)?;
        let occurrence = analysis.checked.occurrence_at(file, offset).filter(|it| !it.meanings.is_empty())?;
        Some((analysis, occurrence))
    }

    /// The same, in a review that has every file that may use the name.
    pub(crate) fn occurrence_among_all(
        &mut self,
        at: &lsp::TextDocumentPositionParams,
    ) -> Option<(Analysis, Occurrence)> {
        let (near, Occurrence { span, .. }) = self.occurrence(at)?;
        let path = path_of(&at.text_document.uri);
        let analysis = self.workspace.analyse(&path, Reach::Mentioning(near.checked.sources().text(span)), None);
        let occurrence = analysis.checked.occurrence_at(file_id(analysis.checked.sources(), &path)?, span.start)?;
        Some((analysis, occurrence))
    }

    pub(crate) fn hover(&mut self, params: lsp::HoverParams) -> Answer<lsp::HoverRequest> {
        let Some((analysis, Occurrence { span, meanings })) = self.occurrence(&params.text_document_position_params)
        else {
            return Ok(None);
        };
        let mut documentation = Documentation::new(analysis.checked.sources());
        let part = |meaning: &Described| {
            let signature = format!("```lucid\n{}\n```", documentation.signature(meaning));
            documentation.docstring(meaning.declared_at).into_iter().fold(signature, |all, about| all + "\n\n" + &about)
        };
        let mut parts: Vec<String> = meanings.iter().map(part).collect();
        parts.dedup();
        let range = self.locations(analysis.checked.sources(), &[span]).pop().map(|it| it.range);
        Ok(Some(lsp::Hover { contents: lsp::Contents::MarkupContent(markdown(parts.join("\n\n"))), range }))
    }

    pub(crate) fn definition(&mut self, params: lsp::DefinitionParams) -> Answer<lsp::DefinitionRequest> {
        let Some((analysis, occurrence)) = self.occurrence(&params.text_document_position_params) else {
            return Ok(None);
        };
        let spans: Vec<Span> = occurrence.meanings.iter().filter_map(|it| it.declared_at).collect();
        let locations = self.locations(analysis.checked.sources(), &spans);
        Ok(Some(lsp::DefinitionResponse::Definition(lsp::Definition::LocationList(locations))))
    }

    pub(crate) fn references(&mut self, params: lsp::ReferenceParams) -> Answer<lsp::ReferencesRequest> {
        let Some((analysis, occurrence)) = self.occurrence_among_all(&params.text_document_position_params) else {
            return Ok(None);
        };
        let (declarations, mut spans) = analysis.checked.references(occurrence.span);
        spans.retain(|span| params.context.include_declaration || !declarations.contains(span));
        Ok(Some(self.locations(analysis.checked.sources(), &spans)))
    }
}
