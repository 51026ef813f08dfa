//! Which module variables a spawned thread may use, and the uses of the others that direct calls show.
//!
//! A thread starts with a copy of each variable that is *shared*: assigned once, with an immutable value. So it cannot
//! tell its copy from the original. Instantiation makes any other use raise.

use crate::checker::{Checker, MaybeLabel};
use crate::model::{Definition, FunctionId, Home, ModuleId, Role, VariableId};
use crate::typed::{Callee, Expr, ExprKind, Place, Stmt, StmtKind};
use crate::walk::Node;
use lucid_diagnostics::{Span, msg};
use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) const SPAWN: &str = "spawn";
const PARALLEL_MAP: &str = "parallel_map";

/// The hidden field that a class `without Eq` hashes by where there are threads. A copy in another thread has another
/// address, but must still be found in the copy of its table.
pub const IDENTITY_FIELD: &str = "__identity";

impl Checker {
    /// At a prompt, a later input may import `threading`.
    pub(crate) fn may_have_threads(&self) -> bool {
        self.memory.is_interactive || self.threading().is_some()
    }

    pub(crate) fn threading(&self) -> Option<ModuleId> {
        self.loaded.library("threading")
    }

    pub(crate) fn threading_function(&self, name: &str) -> Option<FunctionId> {
        match self.model.modules[self.threading()?].definitions.get(name)? {
            Definition::Functions(overloads) => Some(overloads[0]),
            _ => None,
        }
    }

    pub(crate) fn is_shared(&self, variable: VariableId) -> bool {
        !self.memory.reassigned.contains(&variable) && self.is_immutable(self.model.variables[variable].ty)
    }

    /// Looks at the user's functions that are new since `first_function`, and at the new modules' bodies.
    pub(crate) fn check_sharing(&mut self, first_function: usize) {
        if !self.may_have_threads() && self.purpose != crate::Purpose::Extension {
            return;
        }
        let functions = self.model.functions.iter().skip(first_function).filter(|it| !self.is_library(it.1.module));
        let bodies: Vec<_> = functions.filter_map(|(id, _)| Some((id, self.bodies.get(&id)?.clone()))).collect();
        let (mut renewed, mut captured) = (FxHashSet::default(), Vec::new());
        let mut closures = self.memory.functions.clone();
        for (function, body) in &bodies {
            self.note_reassignments(*function, &body.statements);
            for node in Node::descendants(&body.statements) {
                match node {
                    Node::Stmt(Stmt { kind: StmtKind::Fresh(variable), .. }) => drop(renewed.insert(*variable)),
                    Node::Stmt(Stmt { kind: StmtKind::Assign(Place::Variable(variable), value), .. })
                        if self.model.variables[*variable].name.is_empty() =>
                    {
                        closures.extend(function_in(value, &closures).map(|held| (*variable, held)));
                    }
                    Node::Expr(&Expr { kind: ExprKind::Variable(variable), .. }) => {
                        captured.extend(
                            (self.model.variables[variable].home != Home::Local(*function)).then_some(variable),
                        );
                    }
                    _ => {}
                }
            }
        }
        captured.retain(|variable| !renewed.contains(variable) && !self.memory.functions.contains_key(variable));
        captured.into_iter().for_each(|variable| self.keep_from_closures(variable));

        let starters = [SPAWN, PARALLEL_MAP].map(|name| self.threading_function(name));
        let mut seen = FxHashSet::default();
        for node in bodies.iter().flat_map(|(_, body)| Node::descendants(&body.statements)) {
            if let Node::Expr(Expr { kind: ExprKind::Call { callee, arguments }, span, .. }) = node
                && matches!(callee, Callee::Function { function, .. } if starters.contains(&Some(*function)))
                && let Some(function) = arguments.first().and_then(|first| function_in(first, &closures))
            {
                self.check_thread(function, *span, &closures, &mut seen);
            }
        }
    }

    fn note_reassignments(&mut self, function: FunctionId, statements: &[Stmt]) {
        let declaration = &self.model.functions[function];
        let is_module_body = declaration.role == Role::ModuleBody;
        let own_homes = [Home::Local(function), Home::Module(declaration.module)];
        let mut assignments = Assignments { so_far: Vec::new(), is_assigned: FxHashSet::default(), again: Vec::new() };
        assignments.visit(statements.iter().map(Node::Stmt).collect());
        let is_own =
            |variable: &VariableId| is_module_body && own_homes.contains(&self.model.variables[*variable].home);
        let from_elsewhere = assignments.so_far.into_iter().filter(|variable| !is_own(variable));
        self.memory.reassigned.extend(assignments.again.into_iter().chain(from_elsewhere).collect::<Vec<_>>());
    }

    /// A variable that only a module's own statements and closures use is a local, which a closure would take along.
    fn keep_from_closures(&mut self, variable: VariableId) {
        let declaration = &self.model.variables[variable];
        if let Home::Local(owner) = declaration.home
            && self.model.functions[owner].role == Role::ModuleBody
            && !declaration.name.is_empty()
            && !self.is_shared(variable)
        {
            self.model.variables[variable].home = Home::Module(self.model.functions[owner].module);
        }
    }

    fn check_thread(&self, root: FunctionId, start: Span, closures: &Closures, seen: &mut FxHashSet<FunctionId>) {
        let (mut pending, mut reported) = (vec![root], FxHashSet::default());
        while let Some(function) = pending.pop() {
            let is_new = !self.is_library(self.model.functions[function].module) && seen.insert(function);
            let Some(body) = self.bodies.get(&function).filter(|_| is_new) else { continue };
            for node in Node::descendants(&body.statements) {
                let (variable, span) = match node {
                    Node::Expr(Expr { kind: ExprKind::Call { callee, .. }, .. }) => {
                        pending.extend(self.direct_callee(callee, closures));
                        continue;
                    }
                    Node::Expr(&Expr { kind: ExprKind::Variable(variable), span, .. }) => (variable, span),
                    Node::Stmt(statement) if let Some(variable) = assigned_by(statement) => (variable, statement.span),
                    _ => continue,
                };
                let declaration = &self.model.variables[variable];
                let is_known = matches!(declaration.home, Home::Module(_)) && !self.types.has_error(declaration.ty);
                if is_known && !self.is_shared(variable) && reported.insert(variable) {
                    let error = match self.memory.reassigned.contains(&variable) {
                        true => msg::thread_uses_reassigned(span, &declaration.name),
                        false => msg::thread_uses_mutable(span, &declaration.name, self.show(declaration.ty)),
                    };
                    self.report(
                        error.maybe_label(Some(start).filter(|it| !it.contains(span)), msg::thread_starts_here()),
                    );
                }
            }
        }
    }

    fn direct_callee(&self, callee: &Callee, closures: &Closures) -> Option<FunctionId> {
        match callee {
            Callee::Function { function, .. } | Callee::Nested { function, .. } => Some(*function),
            Callee::Method { function, .. } => {
                let owner = self.model.functions[*function].owner?;
                self.model.classes[owner].children.is_empty().then_some(*function)
            }
            Callee::Value(value) => function_in(value, closures),
        }
    }
}

/// The variables that hold one function and nothing else.
type Closures = FxHashMap<VariableId, FunctionId>;

fn function_in(mut value: &Expr, closures: &Closures) -> Option<FunctionId> {
    loop {
        match &value.kind {
            ExprKind::Closure(function) => return Some(*function),
            ExprKind::Variable(variable) => return closures.get(variable).copied(),
            ExprKind::Block(_, inner) | ExprKind::Convert(inner) => value = inner,
            _ => return None,
        }
    }
}

fn assigned_by(statement: &Stmt) -> Option<VariableId> {
    match statement.kind {
        StmtKind::Assign(Place::Variable(variable), _)
        | StmtKind::Append(Place::Variable(variable), _)
        | StmtKind::Delete(variable) => Some(variable),
        _ => None,
    }
}

/// Finds the variables that one run of a body may assign twice. The arms of an `if` or a `try` exclude each other.
struct Assignments {
    so_far: Vec<VariableId>,
    is_assigned: FxHashSet<VariableId>,
    again: Vec<VariableId>,
}

impl Assignments {
    fn visit(&mut self, mut pending: Vec<Node<'_>>) {
        pending.reverse();
        while let Some(node) = pending.pop() {
            match node {
                Node::Stmt(Stmt { kind: StmtKind::If { arms, otherwise }, .. }) => {
                    self.visit(arms.iter().map(|arm| Node::Expr(&arm.0)).collect());
                    self.either(arms.iter().map(|arm| &arm.1).chain([otherwise]).map(|arm| arm.iter().collect()));
                }
                Node::Stmt(Stmt { kind: StmtKind::Try { body, handlers, otherwise, finally }, .. }) => {
                    let handlers = handlers.iter().map(|handler| handler.body.iter().collect());
                    self.either([body.iter().chain(otherwise).collect()].into_iter().chain(handlers));
                    pending.extend(finally.iter().rev().map(Node::Stmt));
                }
                Node::Stmt(Stmt { kind: StmtKind::While { .. } | StmtKind::For { .. }, .. }) => {
                    for inner in Node::below(vec![node]) {
                        let Node::Stmt(statement) = inner else { continue };
                        assigned_by(statement).into_iter().for_each(|variable| self.note(variable));
                        self.again.extend(assigned_by(statement));
                    }
                }
                _ => {
                    if let Node::Stmt(statement) = node {
                        assigned_by(statement).into_iter().for_each(|variable| self.note(variable));
                    }
                    pending.extend(node.children().into_iter().rev());
                }
            }
        }
    }

    fn note(&mut self, variable: VariableId) {
        if self.is_assigned.insert(variable) { self.so_far.push(variable) } else { self.again.push(variable) }
    }

    fn either<'a>(&mut self, arms: impl Iterator<Item = Vec<&'a Stmt>>) {
        let (before, mut in_any) = (self.so_far.len(), Vec::new());
        for arm in arms {
            self.visit(arm.into_iter().map(Node::Stmt).collect());
            in_any.extend(self.so_far.drain(before..).inspect(|variable| _ = self.is_assigned.remove(variable)));
        }
        self.so_far.extend(in_any.into_iter().filter(|&variable| self.is_assigned.insert(variable)));
    }
}
