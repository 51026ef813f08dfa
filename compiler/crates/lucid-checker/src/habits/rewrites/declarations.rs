//! What Python says with a type from `typing` or `abc`, and Lucid with a keyword or not at all.

use super::{Rewrite, base_removal, named, simple_assignment};
use crate::checker::Checker;
use lucid_diagnostics::msg;
use lucid_syntax::ast::{self, BinaryOp, ExprKind, Ident, Member, StmtKind, TypeExpr};

/// `Grid = list[list[int]]`, with or without `: TypeAlias`.
pub(super) fn aliases(checker: &Checker, body: &[ast::Stmt]) -> Vec<Rewrite> {
    let alias = |statement: &ast::Stmt| {
        let (name, marker) = match &statement.kind {
            StmtKind::Declare { name, annotation: Some(marker), value: Some(_), .. } => {
                (checker.text(marker.span) == "TypeAlias").then(|| (name.clone(), Some(marker.span)))?
            }
            // A name in small letters is likelier to be meant for a function, as in `convert = int`.
            _ => simple_assignment(statement)
                .filter(|(name, value)| !name.name.starts_with(char::is_lowercase) && is_a_type(value))
                .map(|(name, _)| (name, None))?,
        };
        let edit = (name.span.to(marker.unwrap_or(name.span)), format!("type {}", name.name));
        Some(Rewrite::Summary(msg::assigned_type(statement.span, &name.name).fix([edit])))
    };
    body.iter().filter_map(alias).collect()
}

/// Whether an expression can be nothing else, unless the program has given these names to something of its own.
fn is_a_type(mut value: &ast::Expr) -> bool {
    const SCALARS: &str = "int float str bool bytes";
    const GENERIC: &str = "list dict set frozenset tuple deque Iterable Iterator Sequence Mapping List Dict Set \
        FrozenSet Tuple Optional Union Callable Literal";
    let is_among = |names: &str, expr: &ast::Expr| {
        crate::syntax::as_name(expr).is_some_and(|name| names.split(' ').any(|it| it == name.name))
    };
    while let ExprKind::Binary { op: BinaryOp::BitOr, left, right, .. } = &value.kind {
        if is_among(SCALARS, right) || right.kind == ExprKind::Literal(ast::Literal::None) {
            return true;
        }
        value = left;
    }
    is_among(SCALARS, value) || matches!(&value.kind, ExprKind::Subscript { object, .. } if is_among(GENERIC, object))
}

/// `Final`, `ClassVar` and `ABC`.
pub(super) fn modifiers(checker: &Checker, statement: &ast::Stmt) -> Vec<Rewrite> {
    match &statement.kind {
        StmtKind::Declare { name, is_final: false, annotation: Some(annotation), value: Some(_) } => {
            as_keyword(checker, name, annotation, ["Final", "final"]).into_iter().collect()
        }
        StmtKind::Class(class) => {
            let fields = class.members.iter().filter_map(|member| {
                let Member::Field(field) = member else { return None };
                named(&field.annotation).filter(|(_, arguments)| !arguments.is_empty() && !field.is_final)?;
                // With a value, `Final` is a constant of the class, or else the default of a dataclass's field.
                let words = if field.default.is_some() { ["ClassVar", "classvar"] } else { ["Final", "final"] };
                as_keyword(checker, &field.name, &field.annotation, words)
            });
            let abstraction = class
                .bases
                .iter()
                .position(|base| checker.text(base.span) == "ABC")
                .and_then(|at| Some(Rewrite::Fix(class.bases[at].span, vec![base_removal(checker, class, at)?])));
            fields.chain(abstraction).collect()
        }
        _ => Vec::new(),
    }
}

fn as_keyword(checker: &Checker, name: &Ident, annotation: &TypeExpr, [marker, keyword]: [&str; 2]) -> Option<Rewrite> {
    let (written, arguments) = named(annotation).filter(|(written, _)| written.name == marker)?;
    let rest = match arguments {
        [] => String::new(),
        [ty] => format!(": {}", checker.text(ty.span)),
        _ => return None,
    };
    Some(Rewrite::Fix(written.span, vec![(name.span.to(annotation.span), format!("{keyword} {}{rest}", name.name))]))
}
