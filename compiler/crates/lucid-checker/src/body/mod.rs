//! Turning the syntax of one function into its typed tree.
//!
//! Checking is bidirectional. `infer` takes a *hint*, a type that would suit the context, and is free to miss it;
//! `coerce` then makes the value fit a type or reports that it does not. Whatever was reported becomes an invalid
//! node whose type fits anything, so one mistake gives one error.

mod arguments;
mod assignment;
mod attributes;
mod calls;
mod closures;
mod coercion;
mod collections;
mod comparisons;
mod comprehensions;
mod conditions;
mod construction;
mod coverage;
mod dispatch;
mod emission;
mod expressions;
mod failures;
mod flow;
mod frame;
mod function_values;
mod generics;
mod loops;
mod matching;
mod names;
mod narrowing;
mod nodes;
mod noting;
mod operators;
mod overloads;
mod patterns;
mod recovery;
mod returns;
mod statements;
mod subscripts;
mod testing;
mod unions;
mod variables;

use crate::checker::Checker;
use crate::declare::{Source, Step, TypeScope};
use crate::model::{FunctionId, VariableId};
use crate::syntax::Sites;
use crate::typed::{Body, Expr, Stmt};
use crate::types::TypeId;
use coercion::Reason;
use frame::Frame;
use lucid_diagnostics::Span;
use lucid_std::Intrinsic;
use lucid_syntax::ast;
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::{Deref, DerefMut};
use std::rc::Rc;

/// One check of one top-level body, with all the functions nested in it.
struct BodyChecker<'a> {
    checker: &'a mut Checker,
    /// The innermost last.
    frames: Vec<Frame>,
    /// Where literals and constructor calls are written. Nothing else holds their values, so they may be frozen.
    fresh: FxHashSet<Span>,
    annotated: FxHashSet<VariableId>,
    /// For a variable that was first given a narrowed value, the declared type of that value.
    roomier: FxHashMap<VariableId, TypeId>,
    /// The latest augmented assignment.
    last_update: Option<Span>,
}

impl Deref for BodyChecker<'_> {
    type Target = Checker;

    fn deref(&self) -> &Checker {
        self.checker
    }
}

impl DerefMut for BodyChecker<'_> {
    fn deref_mut(&mut self) -> &mut Checker {
        self.checker
    }
}

impl Checker {
    pub(crate) fn check_body(&mut self, function: FunctionId) {
        self.parse_postponed_body(function);
        let (source, scope) = self.declared.sources[&function].clone();
        let mut body = BodyChecker {
            checker: self,
            frames: Vec::new(),
            fresh: FxHashSet::default(),
            annotated: FxHashSet::default(),
            roomier: FxHashMap::default(),
            last_update: None,
        };
        match source {
            Source::Function(syntax) => body.function_body(function, &syntax, scope),
            Source::Value(value) => body.value_body(function, &value, scope),
            Source::Module(steps, sites) => body.module_body(function, &steps, sites, scope),
        }
    }

    fn parse_postponed_body(&mut self, function: FunctionId) {
        if let Some((Source::Function(syntax), _)) = self.declared.sources.get_mut(&function)
            && let Some(span) = syntax.postponed_body
        {
            let parsed = lucid_syntax::parse_body(span, self.sources.file(span.file).text());
            self.diagnostics.get_mut().extend(parsed.diagnostics);
            let syntax = std::rc::Rc::make_mut(syntax);
            (syntax.body, syntax.postponed_body) = (Some(parsed.module.body), None);
        }
    }
}

impl BodyChecker<'_> {
    fn value_body(&mut self, function: FunctionId, value: &ast::Expr, scope: TypeScope) {
        let mut sites = Sites::default();
        sites.add_expression(value);
        self.enter(function, scope, Rc::new(sites));
        let value = self.check(value, self.model.functions[function].result, Reason::Plain);
        self.leave(Body { parameters: Vec::new(), statements: vec![Stmt::returning(value)] });
    }

    fn module_body(&mut self, function: FunctionId, steps: &[Step], sites: Rc<Sites>, scope: TypeScope) {
        self.enter(function, scope, sites);
        self.adopt_earlier_variables();
        let (mut statements, mut previous) = (Vec::new(), None);
        for step in steps {
            match step {
                Step::Statement(statement) => self.next_statement(statement, &mut previous, &mut statements),
                Step::Decorate(decorated) => self.decorate_top_level(*decorated, &mut statements),
                Step::ClassVariable(variable, value) => {
                    let value = self.check(value, self.model.variables[*variable].ty, Reason::Variable(*variable));
                    statements.push(Stmt::assign(*variable, value));
                }
                Step::Echo(value) => self.echo(value, &mut statements),
                Step::Test(name) => self.test(name, &mut statements),
            }
        }
        self.leave(Body { parameters: Vec::new(), statements });
    }

    /// Shows a value as Python's prompt does: by its `repr`, unless it is `none`.
    fn echo(&mut self, source: &ast::Expr, out: &mut Vec<Stmt>) {
        let value = self.infer(source, TypeId::HOLE).afresh();
        self.memory.echoed = Some(value.ty);
        if [TypeId::NONE, TypeId::NEVER].contains(&value.ty) {
            return out.push(value.statement());
        }
        let value = self.stash(value, out);
        let text = self.describe(Intrinsic::Repr, value.clone());
        let print = self.call_exactly(self.prelude_function("print"), Vec::new(), vec![text], source.span).statement();
        if self.types.alternatives(value.ty).contains(&TypeId::NONE) {
            out.push(Stmt::branch(Expr::negated(value.tested(TypeId::NONE)), vec![print], Vec::new()));
        } else {
            out.push(print);
        }
    }
}
