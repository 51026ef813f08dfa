//! `match` and `let`.

use super::BodyChecker;
use super::coverage::{Coverage, Shape, TooComplex};
use super::flow::Path;
use super::patterns::Matched;
use super::variables::Binder;
use crate::typed::{Expr, ExprKind, Stmt, StmtKind};
use crate::types::TypeId;
use lucid_diagnostics::{Span, msg};
use lucid_syntax::ast::{self, Case, Ident, Pattern};

impl BodyChecker<'_> {
    pub(super) fn match_statement(
        &mut self,
        source: &ast::Expr,
        name: Option<&Ident>,
        cases: &[Case],
        span: Span,
        out: &mut Vec<Stmt>,
    ) {
        let (mut source, mut value) = (source.clone(), self.infer(source, TypeId::HOLE));
        let header = Span { end: source.span.end, ..span };
        if let Some(name) = name.filter(|it| it.name != crate::syntax::DISCARD) {
            self.bind_name(name, value, Binder::Capture, out);
            source = ast::Expr { kind: ast::ExprKind::Name(name.name.clone()), span: name.span };
            value = self.infer(&source, TypeId::HOLE);
        }
        let mut subject = self.subject(&source, &value);
        let declared = self.unnarrowed(&value);
        let is_checked = matches!(value.kind, ExprKind::Narrow(_));
        let temporary = self.temporary(declared.ty, source.span);
        let held = self.read(temporary, source.span);
        let mut known = if is_checked { declared.ty } else { value.ty };
        let (mut arms, mut rows, mut ends) = (Vec::new(), Vec::new(), Vec::new());
        for case in cases {
            let Matched { mut tests, bindings, shape, ty } = self.pattern(&case.pattern, &held, known);
            let entry = self.flow();
            if !matches!(shape, Shape::Any) {
                self.set_flow(
                    self.narrow(entry.clone(), subject.as_ref(), |it| self.passing(it, self.types.without_view(ty))),
                );
            }
            let root = Path::of(&source).map(|path| path.root().clone());
            let rebinds = root.is_some_and(|root| {
                bindings.iter().any(|it| it.0.name == root) || self.frame().sites.walrus_targets.contains(&root)
            });
            let mut body = self.bind_all(bindings);
            let unmatched = if let Some(guard) = &case.guard {
                let guard = self.condition(guard);
                tests.push(Expr::block(std::mem::take(&mut body), guard.value));
                self.set_flow(guard.when_true);
                subject = subject.filter(|_| !rebinds);
                self.weaken(&entry, &guard.when_false)
            } else {
                let covered = shape.covered_type(&self.types);
                known = Some(self.failing(known, covered)).filter(|&it| it != TypeId::NEVER).unwrap_or(known);
                self.narrow(entry, subject.as_ref(), |it| self.failing(it, covered))
            };
            body.extend(self.block(&case.body));
            ends.push(self.set_flow(unmatched));
            arms.push((Expr::all(tests, case.pattern.span), body));
            rows.push(shape);
        }
        self.set_flow(self.merge_all(self.flow().killed(), &ends));
        let needs_check =
            self.check_coverage(cases, &rows, declared.ty, value.ty, header).unwrap_or_else(|TooComplex| {
                self.report(msg::match_too_complex(header));
                false
            });
        out.push(Stmt::assign(temporary, if needs_check { value } else { declared }));
        out.push(Stmt::new(StmtKind::If { arms, otherwise: Vec::new() }, span));
    }

    fn bind_all(&mut self, bindings: Vec<(Ident, Expr)>) -> Vec<Stmt> {
        let mut statements = Vec::new();
        for (position, (name, value)) in bindings.iter().enumerate() {
            if bindings[..position].iter().any(|(earlier, _)| earlier.name == name.name) {
                self.report(msg::bound_twice(name.span, &name.name));
            }
            self.bind_name(name, value.clone(), Binder::Capture, &mut statements);
        }
        statements
    }

    /// Says whether the cases cover the subject only at its narrowed type.
    fn check_coverage(
        &self,
        cases: &[Case],
        shapes: &[Shape],
        declared: TypeId,
        narrowed: TypeId,
        span: Span,
    ) -> Result<bool, TooComplex> {
        if self.types.has_error(declared) || shapes.iter().any(Shape::is_broken) {
            return Ok(false);
        }
        let mut coverage = Coverage::new(self);
        for (case, shape) in cases.iter().zip(shapes) {
            if declared != TypeId::NEVER && coverage.uncovered(shape, declared)?.is_none() {
                self.report(msg::unreachable_case(case.pattern.span));
            }
            if case.guard.is_none() {
                coverage.add(shape);
            }
        }
        if coverage.uncovered(&Shape::Any, declared)?.is_none() {
            return Ok(false);
        }
        if let Some(missing) = coverage.uncovered(&Shape::Any, narrowed)? {
            let has_guards = cases.iter().any(|case| case.guard.is_some());
            self.report(msg::missing_case(span, missing).maybe_help(has_guards.then(msg::guards_do_not_cover)));
        }
        Ok(true)
    }

    pub(super) fn let_statement(&mut self, pattern: &Pattern, source: &ast::Expr, out: &mut Vec<Stmt>) {
        let value = self.infer(source, TypeId::HOLE);
        let value = self.stash(value, out);
        let Matched { tests, bindings, shape, .. } = self.pattern(pattern, &value, value.ty);
        let mut coverage = Coverage::new(self);
        coverage.add(&shape);
        if !shape.is_broken() && !matches!(coverage.uncovered(&Shape::Any, value.ty), Ok(None)) {
            self.report(msg::refutable_let(pattern.span, self.excerpt(pattern.span), self.show(value.ty)));
        }
        let bindings = self.bind_all(bindings);
        out.push(Stmt::branch(
            Expr::all(tests, pattern.span),
            bindings,
            vec![Expr::none(pattern.span).converted(TypeId::NEVER).statement()],
        ));
    }
}
