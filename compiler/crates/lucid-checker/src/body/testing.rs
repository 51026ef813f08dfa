//! What a program has only under `lucid test`: the calls of its tests, and assertions that say what they compared.

use super::BodyChecker;
use super::conditions::Condition;
use super::flow::Path;
use crate::known::Helper;
use crate::model::{Definition, Execution};
use crate::program::Purpose;
use crate::typed::{Expr, ExprKind, Stmt};
use crate::types::TypeId;
use lucid_diagnostics::msg;
use lucid_std::Intrinsic;
use lucid_syntax::ast::{self, CompareOp, Ident, ParameterKind};

impl BodyChecker<'_> {
    /// An error that the test returns fails it, as `?` would.
    pub(super) fn test(&mut self, name: &Ident, out: &mut Vec<Stmt>) {
        let Some(Definition::Functions(functions)) = self.global(self.module(), &name.name) else { return };
        let (function, span) = (&self.model.functions[functions[0]], name.span);
        let needs_arguments =
            function.parameters.iter().any(|it| it.default.is_none() && it.kind != ParameterKind::Rest);
        if needs_arguments || !function.generics.is_empty() || function.execution != Execution::Direct {
            return self.report(msg::unrunnable_test(span, &name.name));
        }
        let may_fail = self.types.alternatives(function.result).into_iter().any(|one| self.is_error_class(one));
        let callee = Box::new(ast::Expr { kind: ast::ExprKind::Name(name.name.clone()), span });
        let call = ast::Expr { kind: ast::ExprKind::Call { callee, arguments: Vec::new() }, span };
        let before = self.flow();
        let call = if may_fail { self.propagate(&call, TypeId::HOLE, span) } else { self.infer(&call, TypeId::HOLE) };
        self.set_flow(before);
        let helper = |helper, arguments| self.call_exactly(self.helper(helper), Vec::new(), arguments, span);
        let is_chosen = helper(Helper::IsChosenTest, vec![Expr::str(name.name.as_str(), span)]);
        out.push(Stmt::branch(
            is_chosen,
            vec![call.statement(), helper(Helper::PassTest, Vec::new()).statement()],
            Vec::new(),
        ));
    }

    /// Outside a test, a message stays as it is, since a test may be about it.
    pub(super) fn explains_assertions(&self, has_message: bool) -> bool {
        let is_in_test = self.model.functions[self.frames[0].function].name.starts_with("test_");
        self.purpose == Purpose::Test && !self.is_library(self.module()) && (is_in_test || !has_message)
    }

    /// Also gives the two sides of a comparison, if they are wanted, as expressions that can be used again.
    pub(super) fn asserted_condition(
        &mut self,
        source: &ast::Expr,
        wants_sides: bool,
        out: &mut Vec<Stmt>,
    ) -> (Condition, Option<[Expr; 2]>) {
        if let (true, ast::ExprKind::Compare { first, rest }) = (wants_sides, &source.kind)
            && let [only] = &rest[..]
            && !matches!(only.op, CompareOp::In | CompareOp::NotIn)
        {
            // A name or a field is read again instead, since a temporary would hide its declared type.
            let mut kept = |this: &mut Self, source: &ast::Expr, value| {
                let is_path = Path::of(source).is_some() && !matches!(source.kind, ast::ExprKind::Walrus { .. });
                if is_path { value } else { this.stash(value, out) }
            };
            let left = self.infer(first, TypeId::HOLE);
            let left = kept(self, first, left);
            let right = self.right_operand(&left, only);
            // The left side is evaluated first, which a temporary for the right one alone would undo.
            let left = if self.is_steady(&left.clone().afresh())
                || Path::of(&only.right).is_some()
                || self.is_steady(&right)
            {
                left
            } else {
                kept(self, source, left)
            };
            let right = kept(self, &only.right, right);
            let condition = self.narrowing_comparison((first, left.clone()), only, right.clone(), source.span);
            return (condition, Some([left, right]));
        }
        (self.condition(source), None)
    }

    /// The message, or else the condition as it is written, and then the two sides.
    pub(super) fn explanation(&self, source: &ast::Expr, message: Option<Expr>, sides: Option<[Expr; 2]>) -> Expr {
        let written = || self.text(source.span).lines().map(str::trim).collect::<Vec<_>>().join(" ");
        let mut pieces = vec![message.unwrap_or_else(|| Expr::str(written(), source.span))];
        for (label, side) in ["\n   left: ", "\n  right: "].into_iter().zip(sides.into_iter().flatten()) {
            pieces.extend([Expr::str(label, source.span), self.describe(Intrinsic::Repr, side)]);
        }
        if pieces.len() == 1 { pieces.remove(0) } else { Expr::new(ExprKind::Concat(pieces), TypeId::STR, source.span) }
    }
}
