//! The outline of a file, and the search for a declaration by its name. Both need only syntax.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;

use gen_lsp_types::{self as lsp, DocumentSymbol, SymbolKind};
use lucid_diagnostics::{FileId, Span};
use lucid_driver::Workspace;
use lucid_syntax::ast::{ClassKind, ExprKind, Function, FunctionKind, Ident, Member, Stmt, StmtKind, Target};

use crate::positions::Lines;
use crate::server::{Answer, Server, path_of};

impl Server {
    pub(crate) fn document_symbols(&mut self, params: lsp::DocumentSymbolParams) -> Answer<lsp::DocumentSymbolRequest> {
        let text = self.workspace.text(&path_of(&params.text_document.uri));
        Ok(text.map(|text| lsp::DocumentSymbolResponse::DocumentSymbolList(self.outline(text))))
    }

    /// In every project that has an open file.
    pub(crate) fn workspace_symbols(
        &mut self,
        params: lsp::WorkspaceSymbolParams,
    ) -> Answer<lsp::WorkspaceSymbolRequest> {
        let homes: BTreeMap<_, PathBuf> =
            self.workspace.open_files().map(|file| (Workspace::home(file), file.to_owned())).collect();
        let (query, mut found) = (params.query.to_lowercase(), Vec::new());
        for analysis in homes.values().map(|file| self.analysis(file)).collect::<Vec<_>>() {
            let sources = analysis.checked.sources();
            for (id, file) in sources.files().filter(|&(id, _)| analysis.checked.is_own(id)) {
                let Some((uri, _)) = self.ranges_by_file(sources, &[Span { file: id, start: 0, end: 0 }]).pop() else {
                    continue;
                };
                for outer in self.outline(file.text()) {
                    let inner = outer.children.iter().flatten().map(|it| (it, Some(&outer.name)));
                    let all = [(&outer, None)]
                        .into_iter()
                        .chain(inner)
                        .filter(|(it, _)| it.name.to_lowercase().contains(&query));
                    found.extend(all.map(|(symbol, container)| information(symbol, container, &uri)));
                }
            }
        }
        Ok(Some(lsp::WorkspaceSymbolResponse::SymbolInformationList(found)))
    }

    fn outline(&self, text: &str) -> Vec<DocumentSymbol> {
        let outliner = Outliner { text, lines: Lines::new(text, self.encoding) };
        let module = lucid_syntax::parse(FileId::default(), text).module;
        let (symbols, mut variables) = (module.body.iter().filter_map(|it| outliner.declaration(it)), HashSet::new());
        symbols.filter(|it| it.kind != SymbolKind::Variable || variables.insert(it.name.clone())).collect()
    }
}

#[expect(deprecated, reason = "the type has no default, so the old field must be named")]
fn information(symbol: &DocumentSymbol, container: Option<&String>, uri: &lsp::Uri) -> lsp::SymbolInformation {
    let base_symbol_information = lsp::BaseSymbolInformation {
        name: symbol.name.clone(),
        kind: symbol.kind,
        tags: None,
        container_name: container.cloned(),
    };
    lsp::SymbolInformation {
        deprecated: None,
        location: lsp::Location { uri: uri.clone(), range: symbol.selection_range },
        base_symbol_information,
    }
}

struct Outliner<'a> {
    text: &'a str,
    lines: Lines<'a>,
}

impl Outliner<'_> {
    fn declaration(&self, Stmt { kind, span }: &Stmt) -> Option<DocumentSymbol> {
        let plain = |name: &Ident, kind| self.symbol(name.span, kind, *span, Vec::new());
        Some(match kind {
            StmtKind::Function(function) => self.function(function, SymbolKind::Function),
            StmtKind::Class(class) => {
                let kind = if class.kind == ClassKind::Trait { SymbolKind::Interface } else { SymbolKind::Class };
                self.symbol(class.name.span, kind, *span, class.members.iter().map(|it| self.member(it)).collect())
            }
            StmtKind::Implement(block) => {
                let methods = block.functions.iter().map(|it| self.function(it, SymbolKind::Method)).collect();
                self.symbol(block.implemented.span.to(block.target.span), SymbolKind::Object, *span, methods)
            }
            StmtKind::Alias(alias) => plain(&alias.name, SymbolKind::Class),
            StmtKind::Declare { name, is_final, .. } => {
                plain(name, if *is_final { SymbolKind::Constant } else { SymbolKind::Variable })
            }
            StmtKind::Assign { targets, .. } => match &targets[0] {
                Target::Place(place) if matches!(place.kind, ExprKind::Name(_)) => {
                    self.symbol(place.span, SymbolKind::Variable, *span, Vec::new())
                }
                _ => return None,
            },
            _ => return None,
        })
    }

    fn member(&self, member: &Member) -> DocumentSymbol {
        match member {
            Member::Field(field) | Member::ClassVariable(field) => {
                self.symbol(field.name.span, SymbolKind::Field, field.annotation.span, Vec::new())
            }
            Member::Function(function) => match function.kind {
                FunctionKind::Factory => self.function(function, SymbolKind::Constructor),
                FunctionKind::Getter | FunctionKind::Setter => self.function(function, SymbolKind::Property),
                _ => self.function(function, SymbolKind::Method),
            },
        }
    }

    fn function(&self, function: &Function, kind: SymbolKind) -> DocumentSymbol {
        let body = function.body.as_deref().unwrap_or_default();
        let nested =
            body.iter().filter(|it| matches!(it.kind, StmtKind::Function(_))).filter_map(|it| self.declaration(it));
        self.symbol(
            function.name.span,
            kind,
            body.last().map_or(function.header, |last| function.header.to(last.span)),
            nested.collect(),
        )
    }

    #[expect(deprecated, reason = "the type has no default, so the old field must be named")]
    fn symbol(&self, name: Span, kind: SymbolKind, whole: Span, children: Vec<DocumentSymbol>) -> DocumentSymbol {
        let (range, selection_range) = (self.lines.range(whole.to(name)), self.lines.range(name));
        let name = self.text[name.range()].to_owned();
        DocumentSymbol {
            name,
            detail: None,
            kind,
            tags: None,
            deprecated: None,
            range,
            selection_range,
            children: Some(children),
        }
    }
}
