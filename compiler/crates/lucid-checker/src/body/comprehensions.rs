//! Comprehensions, which are loops in the function around them, and generator expressions, which are closures.

use super::BodyChecker;
use super::closures::Nesting;
use super::collections::{Contents, Piece};
use super::flow::Path;
use super::loops::Items;
use super::variables::Binder;
use crate::model::{ClassId, Execution, Name};
use crate::syntax::Sites;
use crate::typed::{Callee, Expr, ExprKind, Stmt, StmtKind};
use crate::types::TypeId;
use lucid_diagnostics::Span;
use lucid_syntax::ast::{self, Clause, ComprehensionOutput, Ident};

impl BodyChecker<'_> {
    pub(super) fn comprehension(
        &mut self,
        output: &ComprehensionOutput,
        clauses: &[Clause],
        hint: TypeId,
        span: Span,
    ) -> Expr {
        let Some(Clause::For { iterable, .. }) = clauses.first() else { return Expr::invalid(span) };
        let first = self.items(iterable, TypeId::HOLE);
        let (class, parts) = match output {
            ComprehensionOutput::Generator(element) => {
                return self.generator_expression(element, clauses, first, hint, span);
            }
            ComprehensionOutput::List(element) => (ClassId::LIST, vec![element]),
            ComprehensionOutput::Set(element) => (ClassId::SET, vec![element]),
            ComprehensionOutput::Dict(key, value) => (ClassId::DICT, vec![key, value]),
        };
        for assigned in sites_in(&parts, clauses).names.keys() {
            self.change_flow(|flow| flow.forget(&Path::name(assigned)));
        }
        let (entry, shadows) = (self.flow(), self.frame().shadows.len());
        let mut contents = Contents::default();
        let piece = self.clauses(clauses, Some(first), &mut |this| match parts[..] {
            [key, value] => this.pair(key, value, hint, &mut contents),
            _ => this.element(class, parts[0], hint, &mut contents),
        });
        self.frame_mut().shadows.truncate(shadows);
        self.set_flow(self.with_unset_names(entry, &self.flow()));
        self.container(class, vec![piece], contents, hint, span)
    }

    fn element(&mut self, class: ClassId, source: &ast::Expr, hint: TypeId, contents: &mut Contents) -> Piece {
        let expected = self.expected_arguments(class, hint)[0].unwrap_or(TypeId::HOLE);
        self.piece(source, expected, &mut |_, value| contents.add(value, None))
    }

    /// `checked` is the iterable of the first clause, where that has been checked outside.
    fn clauses(
        &mut self,
        clauses: &[Clause],
        checked: Option<Items>,
        innermost: &mut dyn FnMut(&mut Self) -> Piece,
    ) -> Piece {
        match clauses.split_first() {
            None => innermost(self),
            Some((Clause::If(test), rest)) => {
                let condition = self.condition(test);
                self.set_flow(condition.when_true);
                Piece::If(condition.value, Box::new(self.clauses(rest, None, innermost)), Box::new(Piece::Skip))
            }
            Some((Clause::For { target, iterable: source }, rest)) => {
                let Items { iterable, element } = checked.unwrap_or_else(|| self.items(source, TypeId::HOLE));
                let (item, mut statements) = (self.temporary(element, source.span), Vec::new());
                self.assign_target(target, self.read(item, source.span), Binder::Comprehension, &mut statements);
                let inner = Piece::After(statements, Box::new(self.clauses(rest, None, innermost)));
                Piece::Each(item, iterable, Box::new(inner))
            }
        }
    }

    /// As in Python, the first iterable is evaluated at once.
    fn generator_expression(
        &mut self,
        source: &ast::Expr,
        clauses: &[Clause],
        first: Items,
        hint: TypeId,
        span: Span,
    ) -> Expr {
        let parameter = (Ident { name: Name::default(), span }, first.iterable.ty);
        let sites = sites_in(&[source], clauses);
        let mut result = TypeId::ERROR;
        let closure = self.closure_of_statements(&[parameter], sites, Nesting::Immediate, span, |this, mut reads| {
            let function = this.frame().function;
            this.model.functions[function].execution = Execution::Generator;
            let (items, mut contents) =
                (Items { iterable: reads.remove(0), element: first.element }, Contents::default());
            let piece = this.clauses(clauses, Some(items), &mut |this| {
                this.element(ClassId::ITERATOR, source, hint, &mut contents)
            });
            let element = this.contained_type(ClassId::ITERATOR, 0, &mut contents.elements, hint, span);
            result = if element == TypeId::ERROR { element } else { this.types.class(ClassId::ITERATOR, &[element]) };
            (
                piece.into_statements(&mut |position| {
                    Stmt::new(StmtKind::Yield(contents.elements[position].clone()), span)
                }),
                result,
            )
        });
        Expr::new(
            ExprKind::Call { callee: Callee::Value(Box::new(closure)), arguments: vec![first.iterable] },
            result,
            span,
        )
    }
}

/// The names that `:=` assigns once the first iterable has been evaluated.
fn sites_in(outputs: &[&ast::Expr], clauses: &[Clause]) -> Sites {
    let mut sites = Sites::default();
    let later = clauses[1..].iter().map(|(Clause::For { iterable: part, .. } | Clause::If(part))| part);
    outputs.iter().copied().chain(later).for_each(|part| sites.add_expression(part));
    sites
}
