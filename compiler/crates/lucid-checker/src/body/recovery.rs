//! Python habits that would otherwise cause more errors than their own. Each is reported once, and checking goes on as
//! if it had been spelled right.

use super::BodyChecker;
use super::conditions::Condition;
use crate::checker::MaybeLabel;
use crate::habits;
use crate::model::{ClassId, FunctionId, VariableId};
use crate::syntax::{argument_value, as_name};
use crate::typed::{Expr, ExprKind};
use crate::types::TypeId;
use lucid_diagnostics::{Diagnostic, Span, msg};
use lucid_syntax::ast::{self, LogicalOp};
use rustc_hash::FxHashSet;

impl BodyChecker<'_> {
    /// For a mistake that each further use would show again.
    pub(super) fn report_once(&self, error: Diagnostic) {
        if self.diagnostics.borrow().iter().all(|earlier| earlier.headline() != error.headline()) {
            self.report(error);
        }
    }

    /// In `map(int, text)`, the function's type is unknown only because the other argument is wrong.
    pub(super) fn retract_uninferred(&mut self, earlier: usize) {
        let code = msg::cannot_infer(Span::NOWHERE, "").code;
        let later = self.diagnostics.get_mut().split_off(earlier);
        self.diagnostics.get_mut().extend(later.into_iter().filter(|it| it.code != code));
    }

    /// Whether `case name:` has been reported, which in Python would have bound the name.
    pub(super) fn was_meant_as_a_capture(&self, name: &str) -> bool {
        self.diagnostics.borrow().iter().any(|it| it.helps().contains(&msg::bare_name_is_a_type(name)))
    }

    /// `if node:`, which narrows as `if node is not none:` does.
    pub(super) fn mistaken_truth(&mut self, source: &ast::Expr, value: Expr, negation: Option<Span>) -> Condition {
        let ty = self.types.widen(value.ty);
        let invalid = self.fail(habits::truth_error(self, ty, source, negation));
        if !habits::is_optional(self, ty) {
            return self.plain_condition(invalid);
        }
        let subject = self.subject(source, &value);
        let when_true = self.narrow(self.flow(), subject.as_ref(), |ty| self.failing(ty, TypeId::NONE));
        Condition { value: invalid, when_true, when_false: self.flow() }
    }

    /// `name or "nobody"`, which is meant to give one of its operands. `faults` are what checking it reported.
    pub(super) fn mistaken_fallback(&mut self, source: &ast::Expr, faults: &[Diagnostic]) -> Option<Diagnostic> {
        let ast::ExprKind::Logical { op: LogicalOp::Or, operands } = &source.kind else { return None };
        let code = msg::no_truth_value(source.span, "").code;
        // Any other fault in the first operand is for now the one to report, and would make checking it again slow.
        let mut early = faults.iter().filter(|it| it.span.start < operands[1].span.start);
        if !early.next().is_some_and(|it| it.code == code && it.span == operands[0].span) || early.next().is_some() {
            return None;
        }
        let first = self.infer(&operands[0], TypeId::HOLE);
        Some(habits::fallback_error(self, self.types.widen(first.ty), &operands[0], source.span))
    }

    /// Python's `and` and `or` give an operand. To test that instead would change the result, so it is no fix.
    pub(super) fn withhold_tests(source: &ast::Expr, faults: &mut [Diagnostic]) {
        let (mut pending, mut given) = (vec![source], FxHashSet::default());
        while let Some(operand) = pending.pop() {
            match &operand.kind {
                ast::ExprKind::Logical { operands, .. } => pending.extend(operands),
                _ => given.extend([operand.span]),
            }
        }
        let code = msg::no_truth_value(source.span, "").code;
        faults.iter_mut().filter(|it| it.code == code && given.contains(&it.span)).for_each(Diagnostic::drop_fix);
    }

    /// `isinstance(value, T)`, which narrows as `value is T` does.
    pub(super) fn mistaken_instance_test(&mut self, source: &ast::Expr) -> Option<Condition> {
        let ast::ExprKind::Call { callee, arguments } = &source.kind else { return None };
        let name = as_name(callee).filter(|it| it.name == "isinstance" && !self.is_defined(&it.name))?;
        let [tested, classes] = &arguments[..] else { return None };
        let (tested, classes) = (argument_value(tested), argument_value(classes));
        let value = self.infer(tested, TypeId::HOLE);
        let invalid = self.fail(habits::instance_test_error(self, &name, tested.span, classes.span, source.span));
        let snapshot = self.snapshot();
        let written = super::names::as_types(Some(&[ast::Index::Value(classes.clone())]));
        let scope = self.frame().scope.clone();
        let target = written.map_or(TypeId::ERROR, |written| self.test_target(&written[0], &scope));
        self.roll_back(&snapshot);
        let subject = self.subject(tested, &value);
        let narrowed = |keep: &dyn Fn(TypeId) -> TypeId| {
            self.narrow(self.flow(), subject.as_ref(), |ty| if target == TypeId::ERROR { target } else { keep(ty) })
        };
        let (when_true, when_false) =
            (narrowed(&|ty| self.passing(ty, target)), narrowed(&|ty| self.failing(ty, target)));
        Some(Condition { value: invalid, when_true, when_false })
    }

    /// The functions of Python's `dataclasses`. Every default is evaluated afresh, so the value of a factory will do.
    pub(super) fn mistaken_dataclass_call(&self, source: &ast::Expr) -> Option<Diagnostic> {
        let ast::ExprKind::Call { callee, arguments } = &source.kind else { return None };
        let Some(ast::Argument::Keyword(keyword, value)) = arguments.last() else { return None };
        let written = self.text(callee.span);
        let function = written.strip_prefix("dataclasses.").unwrap_or(written);
        if !matches!(function, "field" | "replace") || self.is_defined(&written.split('.').next()?.into()) {
            return None;
        }
        let error = |advice| msg::python_built_in(callee.span, written, advice);
        if function == "replace" {
            return Some(error(msg::hint_write(format!("Class.replace(value, {}=...)", keyword.name))));
        }
        let default = match (keyword.name.as_str(), &value.kind, self.text(value.span)) {
            _ if arguments.len() > 1 => return Some(error(msg::hint_dataclasses())),
            ("default", _, value) => value.to_owned(),
            ("default_factory", ast::ExprKind::Anonymous { body, .. }, _) => self.text(body.span).to_owned(),
            ("default_factory", _, "list") => "[]".to_owned(),
            ("default_factory", _, "dict") => "{:}".to_owned(),
            ("default_factory", _, "set") => "{}".to_owned(),
            ("default_factory", _, function) => format!("{function}()"),
            _ => return Some(error(msg::hint_dataclasses())),
        };
        Some(error(msg::hint_write(&default)).fix([(source.span, default)]))
    }

    /// The error for using as a dict a variable that began as `{}`. All such uses have one fix, and so count as one.
    pub(super) fn mistaken_dict(&self, value: &Expr) -> Option<Diagnostic> {
        let ExprKind::Variable(variable) = value.kind else { return None };
        let braces = self.first_value(variable).filter(|&it| self.text(it) == "{}")?;
        let error = msg::set_used_as_dict(value.span, &self.model.variables[variable].name);
        (self.types.class_id(value.ty) == Some(ClassId::SET))
            .then(|| error.label(braces, msg::empty_set_here()).fix([(braces, "{:}".to_owned())]))
    }

    /// The value that gave a variable without an annotation its type.
    pub(super) fn first_value(&self, variable: VariableId) -> Option<Span> {
        self.memory.first_values.get(&variable).copied().and_then(|span| self.user_span(span))
    }

    /// A value is returned from a function without `->`. Its callers are checked again, and may expect anything of it.
    pub(super) fn undeclared_result(&mut self, function: FunctionId, value: &Expr) -> Expr {
        let declaration = &self.model.functions[function];
        // The signatures of these are checked where they are declared.
        let is_reported = declaration.has_receiver() && crate::known::special::READ_ONLY.contains(&&*declaration.name);
        let is_repeated = self
            .diagnostics
            .borrow()
            .iter()
            .flat_map(Diagnostic::labels)
            .any(|it| it.span == declaration.span && it.message == msg::no_result_here());
        if !is_reported && !is_repeated {
            let ty = if self.types.has_error(value.ty) { "T".to_owned() } else { self.show(self.natural_type(value)) };
            let error = msg::undeclared_result(value.span, &declaration.name, ty);
            self.report(error.maybe_label(self.user_span(declaration.span), msg::no_result_here()));
        }
        if self.memory.undeclared_results.insert(function) {
            self.model.functions[function].result = TypeId::ERROR;
            self.learn();
        }
        Expr::invalid(value.span)
    }
}
