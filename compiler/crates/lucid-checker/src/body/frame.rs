//! The state of one function while it is checked, its temporaries, and trials that can be taken back.

use super::BodyChecker;
use super::flow::Flow;
use crate::declare::TypeScope;
use crate::model::{Function, FunctionId, Home, ModuleId, Name, NameMap, Role, VariableId};
use crate::syntax::Sites;
use crate::typed::{Body, Expr, ExprKind, Stmt};
use crate::types::{Trail, TypeId};
use lucid_diagnostics::{Diagnostic, Span};
use rustc_hash::FxHashMap;
use std::rc::Rc;

pub(super) struct Frame {
    pub(super) function: FunctionId,
    pub(super) scope: TypeScope,
    pub(super) sites: Rc<Sites>,
    /// The variables met so far. A name has several if a loop or a pattern reused it at another type.
    pub(super) variables: Rc<NameMap<Vec<VariableId>>>,
    /// The targets of the comprehensions being checked, which hide other variables. The innermost is the last.
    pub(super) shadows: Vec<(Name, VariableId)>,
    /// What a factory or a class method calls its class.
    pub(super) class_name: Option<Name>,
    pub(super) flow: Flow,
    pub(super) loops: Vec<Loop>,
    /// Where each loop started when it was last checked, which spares an inner loop most of its repeats.
    pub(super) loop_heads: FxHashMap<Span, Flow>,
    /// For each open `try`, what holds wherever in it an exception may be raised.
    pub(super) guards: Vec<Flow>,
    /// The open `if`, `match` and `try` statements.
    pub(super) branchings: Vec<Span>,
    pub(super) open_handlers: usize,
    /// A nested function has asked about a variable that was not met yet.
    pub(super) was_consulted: bool,
}

pub(super) struct Loop {
    pub(super) span: Span,
    pub(super) breaks: Vec<Flow>,
    pub(super) continues: Vec<Flow>,
}

/// A moment that checking can be taken back to.
pub(super) struct Snapshot {
    diagnostics: usize,
    uses: usize,
    trail: Trail,
    flow: Flow,
    variables: Rc<NameMap<Vec<VariableId>>>,
}

impl BodyChecker<'_> {
    pub(super) fn frame(&self) -> &Frame {
        &self.frames[self.frames.len() - 1]
    }

    pub(super) fn frame_mut(&mut self) -> &mut Frame {
        let innermost = self.frames.len() - 1;
        &mut self.frames[innermost]
    }

    pub(super) fn function(&self) -> &Function {
        &self.model.functions[self.frame().function]
    }

    pub(super) fn module(&self) -> ModuleId {
        self.frame().scope.module
    }

    pub(super) fn flow(&self) -> Flow {
        self.frame().flow.clone()
    }

    /// Gives the flow that it replaces.
    pub(super) fn set_flow(&mut self, flow: Flow) -> Flow {
        std::mem::replace(&mut self.frame_mut().flow, flow)
    }

    pub(super) fn kill_flow(&mut self) {
        self.frame_mut().flow.is_dead = true;
    }

    /// For a change that makes less hold than before, which the handlers of the open `try` statements must allow for.
    pub(super) fn change_flow(&mut self, change: impl FnOnce(&mut Flow)) {
        change(&mut self.frame_mut().flow);
        let frame = self.frame();
        let guards = frame.guards.iter().map(|guard| self.weaken(guard, &frame.flow)).collect();
        self.frame_mut().guards = guards;
    }

    pub(super) fn enter(&mut self, function: FunctionId, scope: TypeScope, sites: Rc<Sites>) {
        self.frames.push(Frame {
            function,
            scope,
            sites,
            variables: Rc::default(),
            shadows: Vec::new(),
            class_name: None,
            flow: Flow::default(),
            loops: Vec::new(),
            loop_heads: FxHashMap::default(),
            guards: Vec::new(),
            branchings: Vec::new(),
            open_handlers: 0,
            was_consulted: false,
        });
    }

    /// Keeps the body, and what other functions may need to know of its variables.
    pub(super) fn leave(&mut self, body: Body) {
        let Some(frame) = self.frames.pop() else { return };
        self.bodies.insert(frame.function, Rc::new(body));
        if !frame.was_consulted && self.model.functions[frame.function].role != Role::ModuleBody {
            return;
        }
        let mut has_changed = self.memory.locals.get(&frame.function) != Some(&*frame.variables);
        for &variable in frame.variables.values().flatten() {
            let ty = self.model.variables[variable].ty;
            let before = self.memory.types.insert(variable, ty);
            has_changed |= before.map(|it| self.types.resolve(it)) != Some(self.types.resolve(ty));
        }
        self.memory.locals.insert(frame.function, Rc::unwrap_or_clone(frame.variables));
        self.memory.lessons += usize::from(has_changed);
    }

    pub(super) fn temporary(&mut self, ty: TypeId, span: Span) -> VariableId {
        let home = Home::Local(self.frame().function);
        self.new_variable(Name::default(), span, ty, home)
    }

    pub(super) fn read(&self, variable: VariableId, span: Span) -> Expr {
        Expr::new(ExprKind::Variable(variable), self.types.resolve(self.model.variables[variable].ty), span)
    }

    /// Evaluates a value now, and gives an expression for it that may be used any number of times.
    pub(super) fn stash(&mut self, value: Expr, out: &mut Vec<Stmt>) -> Expr {
        match value.kind {
            ExprKind::Literal(_) | ExprKind::Invalid => value,
            ExprKind::Variable(variable) if self.model.variables[variable].name.is_empty() => value,
            _ => {
                let (variable, span) = (self.temporary(value.ty, value.span), value.span);
                out.push(Stmt::assign(variable, value));
                self.read(variable, span)
            }
        }
    }

    /// Like [`Self::stash`], where nothing but expressions will run before the last use.
    pub(super) fn hold(&mut self, value: Expr, out: &mut Vec<Stmt>) -> Expr {
        if self.is_steady(&value) { value } else { self.stash(value, out) }
    }

    /// Whether evaluating it does nothing, and no other expression can change what it gives.
    pub(super) fn is_steady(&self, value: &Expr) -> bool {
        match value.kind {
            ExprKind::Literal(_) | ExprKind::Invalid => true,
            ExprKind::Variable(variable) => {
                self.is_own(variable)
                    && !self.frame().sites.walrus_targets.contains(&self.model.variables[variable].name)
            }
            _ => false,
        }
    }

    pub(super) fn snapshot(&self) -> Snapshot {
        Snapshot {
            diagnostics: self.diagnostics.borrow().len(),
            uses: self.memory.uses.len(),
            trail: self.types.trail(),
            flow: self.flow(),
            variables: self.frame().variables.clone(),
        }
    }

    pub(super) fn has_failed_since(&self, snapshot: &Snapshot) -> bool {
        self.diagnostics.borrow()[snapshot.diagnostics..].iter().any(Diagnostic::is_error)
    }

    /// Gives what was reported meanwhile.
    pub(super) fn roll_back(&mut self, snapshot: &Snapshot) -> Vec<Diagnostic> {
        self.memory.uses.truncate(snapshot.uses);
        self.types.take_back(snapshot.trail);
        self.set_flow(snapshot.flow.clone());
        self.frame_mut().variables = snapshot.variables.clone();
        self.diagnostics.get_mut().split_off(snapshot.diagnostics)
    }

    /// Leaves no trace of a trial that reports an error.
    pub(super) fn attempt<T>(&mut self, trial: impl FnOnce(&mut Self) -> T) -> Result<T, Vec<Diagnostic>> {
        let snapshot = self.snapshot();
        let outcome = trial(self);
        if self.has_failed_since(&snapshot) { Err(self.roll_back(&snapshot)) } else { Ok(outcome) }
    }

    pub(super) fn fail(&self, error: Diagnostic) -> Expr {
        let span = error.span;
        self.report(error);
        Expr::invalid(span)
    }
}
