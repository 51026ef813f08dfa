//! What to say when a name or a type is Python's and not Lucid's.

use crate::checker::Checker;
use crate::types::TypeId;
use lucid_diagnostics::{Diagnostic, Message, Span, msg};
use lucid_syntax::ast::{Expr, Ident, TypeExpr};

pub(crate) fn missing_module(name: &str, span: Span, _statement: Span) -> Diagnostic {
    msg::no_such_module(span, name)
}

pub(crate) fn python_type(_: &Checker, _name: &Ident, _arguments: &[TypeExpr], _: Span) -> Option<Diagnostic> {
    None
}

pub(crate) fn mismatch_help(_: &Checker, _found: TypeId, _wanted: TypeId, _: Option<&Expr>) -> Option<Message> {
    None
}
