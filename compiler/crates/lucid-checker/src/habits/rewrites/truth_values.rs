//! `bool`, `any` and `all` of what has no truth value, and `sum` of what has nothing else.

use super::Rewrite;
use crate::checker::Checker;
use crate::habits::conditions::test_of;
use crate::habits::spelling::grouped;
use crate::syntax::visit_expressions;
use lucid_syntax::ast::{self, Argument, ComprehensionOutput, ExprKind, UnaryOp};

pub(super) fn in_calls(checker: &Checker, statement: &ast::Stmt) -> Vec<Rewrite> {
    let mut all = Vec::new();
    visit_expressions(statement, &mut |expr| all.extend(in_call(checker, expr)));
    all
}

fn in_call(checker: &Checker, call: &ast::Expr) -> Option<Rewrite> {
    let ExprKind::Call { callee, arguments } = &call.kind else { return None };
    let (ExprKind::Name(function), [Argument::Positional(argument)]) = (&callee.kind, &arguments[..]) else {
        return None;
    };
    let element = match &argument.kind {
        ExprKind::Comprehension { output, .. } => match &**output {
            ComprehensionOutput::List(element) | ComprehensionOutput::Generator(element) => Some(element),
            _ => None,
        },
        _ => None,
    };
    let test = |value| test_of(checker, *checker.memory.untestable.borrow().get(&argument.span)?, value);
    let (place, edit) = match (function.as_str(), element) {
        ("bool", _) => (argument.span, (call.span, grouped(checker, call.span, test(argument)?))),
        ("any" | "all", Some(element)) => (argument.span, (element.span, test(element)?)),
        ("sum", Some(element)) if is_a_test(element) => {
            (call.span, (element.span, format!("int({})", checker.text(element.span))))
        }
        _ => return None,
    };
    Some(Rewrite::Fix(place, vec![edit]))
}

fn is_a_test(value: &ast::Expr) -> bool {
    matches!(value.kind, ExprKind::Compare { .. } | ExprKind::Is { .. } | ExprKind::Unary { op: UnaryOp::Not, .. })
}
