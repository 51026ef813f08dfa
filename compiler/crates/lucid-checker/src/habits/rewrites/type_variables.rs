//! `T = TypeVar("T")`, which becomes a parameter of each class and function that mentions it.

use super::{Edits, Rewrite, base_removal, named, simple_assignment};
use crate::checker::Checker;
use crate::model::Name;
use crate::syntax::words;
use indexmap::IndexSet;
use lucid_diagnostics::Span;
use lucid_syntax::ast::{self, Argument, ExprKind, Member, StmtKind};
use rustc_hash::FxHashMap;

struct Variables<'a> {
    checker: &'a Checker,
    /// Each as a type parameter is written, with its bound.
    declared: FxHashMap<Name, String>,
}

/// One fix takes all of a file's, since a definition may have several.
pub(super) fn as_parameters(checker: &Checker, body: &[ast::Stmt]) -> Option<Rewrite> {
    let (mut declared, mut edits, mut place) = (FxHashMap::default(), Edits::new(), None);
    for statement in body {
        let Some((name, value)) = simple_assignment(statement) else { continue };
        let ExprKind::Call { callee, arguments } = &value.kind else { continue };
        if checker.text(callee.span) == "TypeVar" {
            declared.insert(name.name.clone(), parameter(checker, &name.name, arguments.get(1..)?)?);
            edits.push(lucid_syntax::edit::removal(checker.sources.file(statement.span.file).text(), statement.span));
            place = place.or(Some(callee.span));
        }
    }
    let (place, variables) = (place?, Variables { checker, declared });
    for statement in body {
        match &statement.kind {
            StmtKind::Function(function) => edits.extend(variables.of_function(function, &IndexSet::new())),
            StmtKind::Class(class) => edits.extend(variables.of_class(class)?),
            _ => {}
        }
    }
    Some(Rewrite::Fix(place, edits))
}

/// Variance is inferred, and a choice of types has no spelling.
fn parameter(checker: &Checker, name: &str, options: &[Argument]) -> Option<String> {
    options.iter().try_fold(name.to_owned(), |written, option| match option {
        Argument::Keyword(keyword, value) if keyword.name == "bound" => {
            Some(format!("{written}: {}", checker.text(value.span).trim_matches(['"', '\''])))
        }
        Argument::Keyword(keyword, _) if keyword.name.ends_with("variant") => Some(written),
        _ => None,
    })
}

impl<'a> Variables<'a> {
    /// It goes by the text, since a type may still be in quotes.
    fn mentioned(&self, types: impl IntoIterator<Item = &'a ast::TypeExpr>) -> IndexSet<&'a str> {
        let written = types.into_iter().flat_map(|ty| words(self.checker.text(ty.span)));
        written.filter(|&word| self.declared.contains_key(word)).collect()
    }

    fn list_after(&self, name: Span, variables: impl Iterator<Item = &'a str>) -> Option<(Span, String)> {
        let parameters: Vec<&str> = variables.map(|it| self.declared[it].as_str()).collect();
        (!parameters.is_empty()).then(|| (name.after(), format!("[{}]", parameters.join(", "))))
    }

    fn of_function(&self, function: &'a ast::Function, of_class: &IndexSet<&'a str>) -> Option<(Span, String)> {
        let types = function.parameters.iter().flat_map(|it| &it.annotation).chain(&function.result);
        let list = self.list_after(function.name.span, self.mentioned(types).difference(of_class).copied());
        list.filter(|_| function.type_parameters.is_empty())
    }

    /// `Generic` gives their order, if it is there.
    fn of_class(&self, class: &'a ast::Class) -> Option<Edits> {
        let generic = class.bases.iter().position(|base| named(base).is_some_and(|(name, _)| name.name == "Generic"));
        let own = self.mentioned(generic.map(|at| &class.bases[at]).into_iter().chain(&class.bases));
        let mut edits: Edits = self.list_after(class.name.span, own.iter().copied()).into_iter().collect();
        if let Some(position) = generic {
            edits.push(base_removal(self.checker, class, position)?);
        }
        edits.extend(class.members.iter().filter_map(|member| match member {
            Member::Function(method) => self.of_function(method, &own),
            _ => None,
        }));
        Some(edits)
    }
}
