//! `while` and `for`, and what can be looped over.

use super::BodyChecker;
use super::flow::Flow;
use super::frame::Loop;
use super::variables::Binder;
use crate::habits;
use crate::known::{Helper, special};
use crate::model::ClassId;
use crate::typed::{Expr, Stmt, StmtKind};
use crate::types::TypeId;
use lucid_diagnostics::{Span, msg};
use lucid_syntax::ast;

/// A safeguard. Each pass but the last widens a narrowing, and after this many all are dropped.
const PASS_LIMIT: usize = 16;

/// An expression that has `__iter__`, and the type of its items.
pub(super) struct Items {
    pub(super) iterable: Expr,
    pub(super) element: TypeId,
}

impl BodyChecker<'_> {
    pub(super) fn while_loop(
        &mut self,
        condition: &ast::Expr,
        body: &[ast::Stmt],
        if_broken: Option<&[ast::Stmt]>,
        span: Span,
    ) -> Stmt {
        let ((condition, body), if_broken) = self.repeat(span, if_broken, |this| {
            let condition = this.condition(condition);
            this.set_flow(condition.when_true);
            ((condition.value, this.block(body)), condition.when_false)
        });
        Stmt::new(StmtKind::While { condition, body, if_broken }, span)
    }

    pub(super) fn for_loop(
        &mut self,
        target: &ast::Target,
        source: &ast::Expr,
        body: &[ast::Stmt],
        if_broken: Option<&[ast::Stmt]>,
        span: Span,
    ) -> Stmt {
        let Items { iterable, element } = self.items(source, TypeId::HOLE);
        let item = self.temporary(element, source.span);
        let (body, if_broken) = self.repeat(span, if_broken, |this| {
            let (exhausted, mut statements) = (this.flow(), Vec::new());
            this.assign_target(target, this.read(item, source.span), Binder::Loop, &mut statements);
            statements.extend(this.block(body));
            (statements, exhausted)
        });
        Stmt::new(StmtKind::For { item, iterable, body, if_broken }, span)
    }

    /// Checks one iteration until what it assumes at its start also holds at its end. `iteration` gives the flow where
    /// the loop ends without `break`.
    fn repeat<T>(
        &mut self,
        span: Span,
        if_broken: Option<&[ast::Stmt]>,
        iteration: impl Fn(&mut Self) -> (T, Flow),
    ) -> (T, Vec<Stmt>) {
        let snapshot = self.snapshot();
        let mut head = match self.frame().loop_heads.get(&span) {
            Some(earlier) => self.weaken_narrowings(&self.flow(), earlier),
            None => self.flow(),
        };
        let mut passes = 0;
        let (checked, exhausted, breaks) = loop {
            self.set_flow(head.clone());
            self.frame_mut().loops.push(Loop { span, breaks: Vec::new(), continues: Vec::new() });
            let (checked, exhausted) = iteration(self);
            let Some(Loop { breaks, continues, .. }) = self.frame_mut().loops.pop() else { unreachable!() };
            let end = self.merge_all(self.flow(), &continues);
            let next = self.weaken(&head, &end);
            passes += 1;
            if next == head || passes > 2 * PASS_LIMIT {
                break (checked, self.with_unset_names(exhausted, &end), breaks);
            }
            head = if passes < PASS_LIMIT { next } else { next.without_narrowings() };
            self.roll_back(&snapshot);
        };
        self.frame_mut().loop_heads.insert(span, head.clone());
        self.set_flow(self.merge_all(head.killed(), &breaks));
        let if_broken = self.block(if_broken.unwrap_or_default());
        self.set_flow(self.merge(&exhausted, &self.flow()));
        (checked, if_broken)
    }

    pub(super) fn break_statement(&mut self, span: Span, out: &mut Vec<Stmt>) {
        let flow = self.flow();
        let Some(innermost) = self.frame_mut().loops.last_mut() else {
            return self.report(msg::outside_loop(span, "break"));
        };
        innermost.breaks.push(flow);
        self.kill_flow();
        out.push(Stmt::new(StmtKind::Break, span));
    }

    pub(super) fn continue_statement(&mut self, span: Span, out: &mut Vec<Stmt>) {
        let flow = self.flow();
        let Some(innermost) = self.frame_mut().loops.last_mut() else {
            return self.report(msg::outside_loop(span, "continue"));
        };
        innermost.continues.push(flow);
        self.kill_flow();
        out.push(Stmt::new(StmtKind::Continue, span));
    }

    pub(super) fn items(&mut self, source: &ast::Expr, element_hint: TypeId) -> Items {
        let value = self.infer(source, self.types.class(ClassId::ITERABLE, &[element_hint]));
        self.items_of(value)
    }

    pub(super) fn items_of(&mut self, value: Expr) -> Items {
        let span = value.span;
        let value = match self.usable(value) {
            Ok(value) => value,
            Err(stand_in) => return Items { iterable: stand_in, element: TypeId::ERROR },
        };
        let alternatives = self.types.alternatives(self.types.widen(value.ty));
        let element_of = |one| Some(self.instance(one, ClassId::ITERABLE)?[0]);
        let Some(elements) = alternatives.iter().map(|&one| element_of(one)).collect::<Option<Vec<TypeId>>>() else {
            let is_incomplete = self.types.class_id(value.ty).is_some_and(|class| self.is_incomplete(class));
            if !is_incomplete {
                self.report(habits::iteration_error(self, self.types.widen(value.ty), span));
            }
            return Items { iterable: Expr::invalid(span), element: TypeId::ERROR };
        };
        let element = self.unite(&elements);
        if alternatives.len() == 1 {
            return Items { iterable: value, element };
        }
        let iterable = self.by_alternative(value, |this, one| {
            let iterator = this.call_member(one, special::ITER, Vec::new(), span);
            match this.instance(iterator.ty, ClassId::ITERATOR) {
                Some(own) if own[0] != element => {
                    this.call_exactly(this.helper(Helper::Widen), vec![own[0], element], vec![iterator], span)
                }
                _ => iterator,
            }
        });
        Items { iterable: iterable.converted(self.types.class(ClassId::ITERATOR, &[element])), element }
    }
}
