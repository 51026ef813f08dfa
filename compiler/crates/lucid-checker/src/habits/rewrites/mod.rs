//! Fixes that need more of the syntax than is at hand where their error is found.
//!
//! A file with such an error is parsed again. Each rewrite is proposed from the tree alone, and counts only if the
//! checker has objected to its place.

mod declarations;
mod truth_values;
mod type_variables;

use super::Edits;
use crate::checker::Checker;
use crate::syntax::visit_nested_statements;
use lucid_diagnostics::{Diagnostic, FileId, Span, msg};
use lucid_syntax::ast;
use std::collections::BTreeSet;

enum Rewrite {
    /// The fix for the error at this span.
    Fix(Span, Edits),
    /// One error, with its fix, for all that are inside its span.
    Summary(Diagnostic),
}

pub(crate) fn add_rewrites(checker: &mut Checker) {
    let mut diagnostics: Vec<Option<Diagnostic>> = checker.diagnostics.take().into_iter().map(Some).collect();
    let curable = diagnostics.iter().flatten().enumerate().filter(|(_, error)| may_be_cured(error));
    let open: BTreeSet<(Span, usize)> = curable.map(|(position, error)| (error.span, position)).collect();
    let between = |first: Span, last: Span| open.range((first, 0)..=(last, usize::MAX)).map(|&(_, position)| position);
    let files: BTreeSet<FileId> = open.iter().filter_map(|&(span, _)| Some(checker.user_span(span)?.file)).collect();
    for rewrite in files.into_iter().flat_map(|file| rewrites(checker, file)) {
        match rewrite {
            Rewrite::Fix(span, edits) => {
                for position in between(span, span) {
                    diagnostics[position] = diagnostics[position].take().map(|error| error.fix(edits.clone()));
                }
            }
            Rewrite::Summary(summary) => {
                let (span, mut summary) = (summary.span, Some(summary));
                between(span.before(), span.after()).for_each(|position| diagnostics[position] = summary.take());
            }
        }
    }
    *checker.diagnostics.get_mut() = diagnostics.into_iter().flatten().collect();
}

fn may_be_cured(error: &Diagnostic) -> bool {
    let span = error.span;
    let kinds = [
        msg::assigned_type(span, ""),
        msg::function_needs_context(span, ""),
        msg::lacks_special_method(span, "", ""),
        msg::no_overload(span, "", ""),
    ];
    error.replacements().is_empty() && kinds.iter().any(|kind| kind.code == error.code)
}

fn rewrites(checker: &Checker, file: FileId) -> Vec<Rewrite> {
    let body = lucid_syntax::parse(file, checker.sources.file(file).text()).module.body;
    let mut all = declarations::aliases(checker, &body);
    all.extend(type_variables::as_parameters(checker, &body));
    visit_nested_statements(&body, &mut |statement| {
        all.extend(declarations::modifiers(checker, statement));
        all.extend(truth_values::in_calls(checker, statement));
    });
    all
}

/// The name and arguments of a type that is written `Name` or `Name[...]`.
fn named(written: &ast::TypeExpr) -> Option<(&ast::Ident, &[ast::TypeExpr])> {
    match &written.kind {
        ast::TypeKind::Named { path, arguments } if let [name] = &path[..] => Some((name, arguments)),
        _ => None,
    }
}

/// The edit that takes a class's base away, with its comma or the parentheses.
fn base_removal(checker: &Checker, class: &ast::Class, position: usize) -> Option<(Span, String)> {
    let (base, header) = (class.bases[position].span, class.header);
    let span = match (position.checked_sub(1), class.bases.get(position + 1)) {
        (_, Some(next)) => base.to(next.span.before()),
        (Some(previous), None) => class.bases[previous].span.after().to(base),
        (None, None) => {
            let open = checker.text(header.before().to(base.before())).rfind('(')? as u32;
            let close = checker.text(base.after().to(header.after())).find(')')? as u32;
            Span { start: header.start + open, end: base.end + close + 1, ..base }
        }
    };
    Some((span, String::new()))
}

/// The name and value of `name = value`.
fn simple_assignment(statement: &ast::Stmt) -> Option<(ast::Ident, &ast::Expr)> {
    match &statement.kind {
        ast::StmtKind::Assign { targets, value: ast::AssignedValue::One(value) }
            if let [ast::Target::Place(target)] = &targets[..] =>
        {
            Some((crate::syntax::as_name(target)?, value))
        }
        _ => None,
    }
}
