//! Errors and warnings, their fixes, and formatting.

use std::collections::HashMap;
use std::path::Path;

use gen_lsp_types::{self as lsp, Notification as _, Uri};
use lsp_server::Notification;
use lucid_diagnostics::{Diagnostic, FileId, SourceMap, Span, msg};
use lucid_driver::{MANIFEST, Workspace};

use crate::positions::Lines;
use crate::server::{Answer, Server, path_of};

impl Server {
    /// For every file of this one's home. Once none of those is open, the editor is left with none.
    pub(crate) fn publish_diagnostics(&mut self, path: &Path) {
        let home = Workspace::home(path);
        let open: Vec<_> =
            self.open.iter().filter(|(it, _)| Workspace::home(it) == home && !Workspace::is_library_copy(it)).collect();
        let mut by_file: HashMap<Uri, _> = open.iter().map(|(_, (uri, _))| (uri.clone(), Vec::new())).collect();
        let reviewed = open.iter().map(|(it, _)| it.to_path_buf()).min_by_key(|it| it != path);
        if let Some(analysis) = reviewed.map(|it| self.analysis(&it)) {
            let (checked, project) = (&analysis.checked, &analysis.project_report);
            for (sources, diagnostics) in
                [(checked.sources(), checked.diagnostics()), (&project.sources, &project.diagnostics)]
            {
                for diagnostics in diagnostics.chunk_by(|a, b| a.span.file == b.span.file) {
                    let spans: Vec<Span> = diagnostics.iter().map(|it| it.span).collect();
                    // What is about no text is about the project.
                    let manifest = || {
                        Some((Uri::from_file_path(home.join(MANIFEST)).ok()?, vec![lsp::Range::default(); spans.len()]))
                    };
                    let Some((uri, ranges)) = self.ranges_by_file(sources, &spans).pop().or_else(manifest) else {
                        continue;
                    };
                    by_file
                        .entry(uri)
                        .or_default()
                        .extend(diagnostics.iter().zip(ranges).map(|(it, range)| self.converted(sources, it, range)));
                }
            }
        }
        let earlier = self.published.insert(home, by_file.keys().cloned().collect());
        earlier.into_iter().flatten().for_each(|uri| _ = by_file.entry(uri).or_default());
        for (uri, diagnostics) in by_file {
            let version = self.open.get(&path_of(&uri)).map(|(_, version)| *version);
            let params = lsp::PublishDiagnosticsParams { uri, version, diagnostics };
            self.send(Notification::new(lsp::PublishDiagnosticsNotification::METHOD.into(), params));
        }
    }

    fn converted(&self, sources: &SourceMap, diagnostic: &Diagnostic, range: lsp::Range) -> lsp::Diagnostic {
        let helps = diagnostic
            .helps()
            .iter()
            .map(|help| format!("\n{}: {}", msg::level_help().text(self.language), help.text(self.language)));
        let related = diagnostic.labels().iter().filter_map(|label| {
            let location = self.locations(sources, &[label.span]).pop()?;
            Some(lsp::DiagnosticRelatedInformation { location, message: label.message.text(self.language) })
        });
        let needless = [
            msg::unused_variable(Span::NOWHERE, ""),
            msg::unused_import(Span::NOWHERE, ""),
            msg::unreachable_code(Span::NOWHERE),
        ];
        lsp::Diagnostic {
            range,
            severity: Some(if diagnostic.is_error() {
                lsp::DiagnosticSeverity::Error
            } else {
                lsp::DiagnosticSeverity::Warning
            }),
            code: Some(lsp::Code::String(diagnostic.code.to_string())),
            source: Some("lucid".to_owned()),
            message: lsp::Message::String(
                helps.fold(diagnostic.headline().text(self.language), |all, help| all + &help),
            ),
            tags: needless.iter().any(|it| it.code == diagnostic.code).then(|| vec![lsp::DiagnosticTag::Unnecessary]),
            related_information: Some(related.collect()),
            ..lsp::Diagnostic::default()
        }
    }

    /// Those of the diagnostics on the lines that are asked about.
    pub(crate) fn quick_fixes(&mut self, params: lsp::CodeActionParams) -> Answer<lsp::CodeActionRequest> {
        let is_wanted = params.context.only.is_none_or(|kinds| kinds.contains(&lsp::CodeActionKind::QuickFix));
        let Some(spot) = self.spot(&params.text_document.uri, params.range.start).filter(|_| is_wanted) else {
            return Ok(None);
        };
        let sources = spot.analysis.checked.sources();
        let lines = Lines::new(sources.file(spot.file).text(), self.encoding);
        let fixable = spot
            .analysis
            .checked
            .diagnostics()
            .iter()
            .filter(|it| it.span.file == spot.file && !it.replacements().is_empty());
        let placed = fixable.map(|it| (it, lines.range(it.span)));
        let near =
            placed.filter(|(_, it)| it.start.line <= params.range.end.line && params.range.start.line <= it.end.line);
        let action = |(diagnostic, range): (&Diagnostic, lsp::Range)| {
            let title = match diagnostic.replacements() {
                [only] if only.text.is_empty() => {
                    msg::fix_by_removing(sources.text(only.span).trim_matches([' ', ',', '\r', '\n']))
                }
                [only] if !only.span.range().is_empty() && !only.text.contains('\n') => msg::fix_by_writing(&only.text),
                _ => msg::fix_of(diagnostic.headline().clone()),
            };
            lsp::CodeActionResponse::CodeAction(lsp::CodeAction {
                title: title.text(self.language),
                kind: Some(lsp::CodeActionKind::QuickFix),
                diagnostics: Some(vec![self.converted(sources, diagnostic, range)]),
                is_preferred: Some(true),
                edit: Some(self.workspace_edit(
                    sources,
                    diagnostic.replacements().iter().map(|it| (it.span, it.text.clone())).collect(),
                )),
                ..lsp::CodeAction::default()
            })
        };
        Ok(Some(near.map(action).collect()))
    }

    pub(crate) fn workspace_edit(&self, sources: &SourceMap, mut edits: Vec<(Span, String)>) -> lsp::WorkspaceEdit {
        edits.sort_by_key(|(span, _)| *span);
        let in_one_file = |edits: &[(Span, String)]| {
            let (uri, ranges) = self.ranges_by_file(sources, &edits.iter().map(|it| it.0).collect::<Vec<_>>()).pop()?;
            Some((
                uri,
                ranges
                    .into_iter()
                    .zip(edits)
                    .map(|(range, it)| lsp::TextEdit { range, new_text: it.1.clone() })
                    .collect(),
            ))
        };
        let changes = edits.chunk_by(|a, b| a.0.file == b.0.file).filter_map(in_one_file).collect();
        lsp::WorkspaceEdit { changes: Some(changes), ..lsp::WorkspaceEdit::default() }
    }

    /// A file with a syntax error stays as it is, and its diagnostics say why.
    pub(crate) fn format(&mut self, params: lsp::DocumentFormattingParams) -> Answer<lsp::DocumentFormattingRequest> {
        let Some(text) = self.workspace.text(&path_of(&params.text_document.uri)) else { return Ok(None) };
        let Ok(new_text) = lucid_fmt::format(FileId::default(), text) else { return Ok(None) };
        let range = Lines::new(text, self.encoding).range(Span { end: text.len() as u32, ..Span::default() });
        Ok(Some((new_text != text).then_some(lsp::TextEdit { range, new_text }).into_iter().collect()))
    }
}
