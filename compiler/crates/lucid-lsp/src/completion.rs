//! Completion and signature help.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use gen_lsp_types::{self as lsp, CompletionItem, CompletionItemKind};
use lucid_driver::editor::{CallHint, Described, Kind};
use lucid_driver::{Checked, Reach};
use lucid_syntax::token::TokenKind;

use crate::documentation::{Documentation, markdown};
use crate::positions::Lines;
use crate::server::{Answer, Server, path_of};
use crate::unfinished::Unfinished;

const KEYWORDS: &str = "and as assert break case class classmethod classvar contextmanager continue def del dispatch elif else \
    except factory false final finally for from getter if if_broken implement import in is let match none not or override \
    pass raise return sealed setter skip trait true try type while with without yield";

impl Server {
    pub(crate) fn complete(&mut self, params: lsp::CompletionParams) -> Answer<lsp::CompletionRequest> {
        let Some((path, text, cursor)) = self.cursor(&params.text_document_position_params) else { return Ok(None) };
        let line = Unfinished::new(&text, cursor);
        let mut items = match line.module_prefix() {
            _ if !line.may_be_at_a_name() => Vec::new(),
            Some(prefix) => self.module_items(&path, &prefix),
            None => items(&self.review_with(&path, line.finished(true), cursor), &line),
        };
        // Editors sort by this, and the nearest names come first.
        items.iter_mut().enumerate().for_each(|(position, item)| item.sort_text = Some(format!("{position:05}")));
        Ok(Some(lsp::CompletionResponse::CompletionItemList(items)))
    }

    pub(crate) fn signature_help(&mut self, params: lsp::SignatureHelpParams) -> Answer<lsp::SignatureHelpRequest> {
        let Some((path, text, cursor)) = self.cursor(&params.text_document_position_params) else { return Ok(None) };
        let line = Unfinished::new(&text, cursor);
        let checked = self.review_with(&path, line.finished(line.lacks_operand()), cursor);
        let (hints, mut documentation) = (checked.call_hints(), Documentation::new(checked.sources()));
        let active = |hint: &CallHint| hint.active.map(|it| lsp::ActiveParameter::Int(it as u32));
        let parameter = |label: &String| lsp::ParameterInformation {
            label: lsp::ParameterInformationLabel::String(label.clone()),
            documentation: None,
        };
        let signatures = hints.iter().map(|hint| lsp::SignatureInformation {
            label: hint.label.clone(),
            documentation: documentation
                .docstring(Some(hint.declared_at))
                .map(|it| lsp::Documentation::MarkupContent(markdown(it))),
            parameters: Some(hint.parameters.iter().map(parameter).collect()),
            active_parameter: active(hint),
        });
        let (signatures, chosen) = (signatures.collect(), hints.iter().position(|it| it.active.is_some()).unwrap_or(0));
        Ok(hints.get(chosen).map(|hint| lsp::SignatureHelp {
            signatures,
            active_signature: Some(chosen as u32),
            active_parameter: active(hint),
        }))
    }

    fn cursor(&self, at: &lsp::TextDocumentPositionParams) -> Option<(PathBuf, String, u32)> {
        let path = path_of(&at.text_document.uri);
        let text = self.workspace.text(&path)?;
        Some((path, text.to_owned(), Lines::new(text, self.encoding).offset(at.position)))
    }

    /// A review in which one file has another text.
    fn review_with(&self, path: &Path, text: String, cursor: u32) -> Checked {
        let mut trial = self.workspace.clone();
        trial.set_text(path, Some(text));
        trial.analyse(path, Reach::Open, Some(cursor)).checked
    }

    fn module_items(&mut self, path: &Path, prefix: &str) -> Vec<CompletionItem> {
        let modules = self.workspace.modules(path);
        let next: BTreeSet<&str> = modules.iter().filter_map(|it| it.strip_prefix(prefix)?.split('.').next()).collect();
        next.into_iter().map(|name| item(name.to_owned(), CompletionItemKind::Module)).collect()
    }
}

fn items(checked: &Checked, line: &Unfinished) -> Vec<CompletionItem> {
    let mut documentation = Documentation::new(checked.sources());
    let starts_argument = matches!(line.kind_before_word(), Some(TokenKind::LeftParen | TokenKind::Comma));
    let parameters: BTreeSet<_> =
        checked.call_hints().into_iter().filter(|_| starts_argument).flat_map(|it| it.keywords).collect();
    let parameters = parameters.into_iter().map(|name| item(format!("{name}="), CompletionItemKind::Variable));
    let described = |offer: Described| CompletionItem {
        detail: documentation.signature(&offer).lines().next().map(str::to_owned),
        documentation: documentation
            .docstring(offer.declared_at)
            .map(|it| lsp::Documentation::MarkupContent(markdown(it))),
        ..item(offer.name.to_string(), item_kind(offer.kind))
    };
    let takes_keyword = line.kind_before_word() != Some(TokenKind::Dot) && !line.is_in_import();
    let keywords =
        KEYWORDS.split(' ').filter(|_| takes_keyword).map(|it| item(it.to_owned(), CompletionItemKind::Keyword));
    parameters.chain(checked.offers().into_iter().map(described)).chain(keywords).collect()
}

fn item(label: String, kind: CompletionItemKind) -> CompletionItem {
    CompletionItem { label, kind: Some(kind), ..CompletionItem::default() }
}

fn item_kind(kind: Kind) -> CompletionItemKind {
    match kind {
        Kind::Module => CompletionItemKind::Module,
        Kind::Class | Kind::Alias => CompletionItemKind::Class,
        Kind::Trait => CompletionItemKind::Interface,
        Kind::TypeParameter => CompletionItemKind::TypeParameter,
        Kind::Function => CompletionItemKind::Function,
        Kind::Method => CompletionItemKind::Method,
        Kind::Field => CompletionItemKind::Field,
        Kind::Variable => CompletionItemKind::Variable,
    }
}
