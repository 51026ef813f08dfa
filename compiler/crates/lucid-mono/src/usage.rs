//! How a function uses its variables, found once for all of its instances.
//!
//! An assignment opens a *scope* that lasts to the end of its list of statements. A variable is *scoped* if it is read
//! only inside such scopes and never assigned inside one. Each of its assignments then names one value for good, so
//! it can stand for that value with no local of its own.

use crate::builder::Builder;
use lucid_checker::model::{FunctionId, Home, VariableId};
use lucid_checker::typed::{Body, Callee, Expr, ExprKind, Place, Stmt, StmtKind};
use lucid_core::with_stack;
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

#[derive(Default)]
pub(crate) struct Usage {
    variables: FxHashMap<VariableId, Facts>,
    /// The enclosing functions' variables that it or its closures use.
    pub(crate) free: Vec<VariableId>,
    /// Its own variables that live in cells.
    pub(crate) cells: Vec<VariableId>,
    /// The number of its expressions, if it is straight-line code that could be inlined.
    pub(crate) inline_size: Option<usize>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Facts {
    pub(crate) is_scoped: bool,
    /// It is never read but to take a field.
    pub(crate) is_only_projected: bool,
    /// The function whose closure is all that is ever assigned to it.
    pub(crate) closure: Option<FunctionId>,
    pub(crate) sharing: Sharing,
}

/// How closures hold a variable.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Sharing {
    /// By value, since it is set before any of them is made and never changes afterwards.
    #[default]
    Copied,
    Cell,
    /// In a cell that says whether it is set.
    CheckedCell,
}

impl Usage {
    pub(crate) fn of(&self, variable: VariableId) -> Facts {
        self.variables.get(&variable).copied().unwrap_or_default()
    }
}

impl Builder<'_> {
    pub(crate) fn usage(&mut self, function: FunctionId) -> Rc<Usage> {
        if let Some(usage) = self.usages.get(&function) {
            return Rc::clone(usage);
        }
        let body = self.checked.body(function);
        let usage = Rc::new(body.map(|body| Walk::usage(self, function, &body)).unwrap_or_default());
        self.usages.insert(function, Rc::clone(&usage));
        usage
    }
}

/// A place in a body.
#[derive(Clone, Copy)]
struct Point {
    time: usize,
    /// The innermost loop, as an index into [`Walk::loops`].
    within: Option<usize>,
}

#[derive(Default)]
struct History {
    is_open: bool,
    breaks_scope: bool,
    is_read_whole: bool,
    is_deleted: bool,
    is_captured_unset: bool,
    assignments: Vec<Point>,
    renewals: Vec<Point>,
    captures: Vec<Point>,
    /// The last closure that was assigned to it, and where, if that closure uses this very variable.
    closure: Option<(FunctionId, Option<Point>)>,
}

struct Walk<'w, 'a> {
    builder: &'w mut Builder<'a>,
    function: FunctionId,
    histories: BTreeMap<VariableId, History>,
    free: BTreeSet<VariableId>,
    open: Vec<VariableId>,
    /// Where each loop starts.
    loops: Vec<Point>,
    now: Point,
    size: usize,
    is_straight: bool,
}

impl Walk<'_, '_> {
    fn usage(builder: &mut Builder<'_>, function: FunctionId, body: &Body) -> Usage {
        let (histories, free, open, loops) = Default::default();
        let now = Point { time: 0, within: None };
        let mut walk = Walk { builder, function, histories, free, open, loops, now, size: 0, is_straight: true };
        body.parameters.iter().for_each(|&parameter| walk.assign(parameter));
        match body.statements.split_last() {
            Some((Stmt { kind: StmtKind::Return(value), .. }, before)) => {
                before.iter().for_each(|statement| walk.statement(statement));
                walk.expr(value);
            }
            _ => walk.statements(&body.statements),
        }
        let mut usage = Usage { free: walk.free.iter().copied().collect(), ..Usage::default() };
        for (variable, mut history) in std::mem::take(&mut walk.histories) {
            let facts = walk.conclude(&mut history);
            walk.is_straight &= facts.is_scoped;
            usage.cells.extend((facts.sharing != Sharing::Copied).then_some(variable));
            usage.variables.insert(variable, facts);
        }
        Usage { inline_size: walk.is_straight.then_some(walk.size), ..usage }
    }

    fn conclude(&self, history: &mut History) -> Facts {
        let closure = history.closure.filter(|_| history.assignments.len() == 1 && !history.is_deleted);
        if let (None, Some((_, Some(point)))) = (closure, history.closure) {
            history.captures.push(point);
            history.is_captured_unset = true;
        }
        let may_be_unset = history.is_captured_unset || history.is_deleted;
        let sharing = if history.captures.is_empty() || !(may_be_unset || self.changes_after_capture(history)) {
            Sharing::Copied
        } else if may_be_unset || !history.renewals.is_empty() {
            Sharing::CheckedCell
        } else {
            Sharing::Cell
        };
        Facts {
            is_scoped: !history.breaks_scope && sharing == Sharing::Copied,
            is_only_projected: !history.is_read_whole,
            closure: closure.map(|(function, _)| function),
            sharing,
        }
    }

    fn changes_after_capture(&self, history: &History) -> bool {
        let follows = |assignment: &Point, capture: &Point| {
            if assignment.time > capture.time {
                return true;
            }
            // An earlier assignment runs again in a loop around both, unless that loop gives it a new binding first.
            let mut around = std::iter::successors(capture.within, |&inner| self.loops[inner].within);
            around.find(|&shared| self.loops[shared].time < assignment.time).is_some_and(|shared| {
                !history.renewals.iter().any(|it| it.within == Some(shared) && it.time < assignment.time)
            })
        };
        history.captures.iter().any(|capture| history.assignments.iter().any(|each| follows(each, capture)))
    }

    fn tick(&mut self) -> Point {
        self.now.time += 1;
        self.now
    }

    /// None unless the variable is one of this function's own.
    fn history(&mut self, variable: VariableId) -> Option<&mut History> {
        match self.builder.checked.model().variables[variable].home {
            Home::Local(owner) if owner == self.function => return Some(self.histories.entry(variable).or_default()),
            Home::Local(_) => drop(self.free.insert(variable)),
            Home::Module(_) | Home::Library(_) => {}
        }
        None
    }

    fn assign(&mut self, variable: VariableId) {
        let now = self.tick();
        let Some(history) = self.history(variable) else { return };
        history.assignments.push(now);
        history.breaks_scope |= history.is_open;
        if !std::mem::replace(&mut history.is_open, true) {
            self.open.push(variable);
        }
    }

    fn project(&mut self, variable: VariableId) -> Option<&mut History> {
        let history = self.history(variable)?;
        history.breaks_scope |= !history.is_open;
        Some(history)
    }

    fn read(&mut self, variable: VariableId) -> Option<&mut History> {
        let history = self.project(variable)?;
        history.is_read_whole = true;
        Some(history)
    }

    fn renew(&mut self, variable: VariableId) {
        let now = self.tick();
        if let Some(history) = self.history(variable) {
            history.renewals.push(now);
        }
    }

    /// `name` is the variable that the closure is about to be assigned to.
    fn capture(&mut self, function: FunctionId, name: Option<VariableId>) {
        self.is_straight = false;
        let (now, usage) = (self.tick(), self.builder.usage(function));
        let name = name.filter(|&name| self.history(name).is_some());
        for &variable in usage.free.iter().filter(|&&variable| Some(variable) != name) {
            if let Some(history) = self.read(variable) {
                history.captures.push(now);
                history.is_captured_unset |= !history.is_open;
            }
        }
        if let Some(name) = name
            && let Some(history) = self.history(name)
        {
            let earlier = history.closure.and_then(|(_, own_use)| own_use);
            history.closure = Some((function, earlier.or(usage.free.contains(&name).then_some(now))));
        }
    }

    fn scoped(&mut self, inside: impl FnOnce(&mut Self)) {
        let outer = self.open.len();
        inside(self);
        for variable in self.open.split_off(outer) {
            self.histories.entry(variable).or_default().is_open = false;
        }
    }

    fn looping(&mut self, inside: impl FnOnce(&mut Self)) {
        let start = self.tick();
        self.now.within = Some(self.loops.len());
        self.loops.push(start);
        self.scoped(inside);
        self.now.within = start.within;
    }

    fn statements(&mut self, statements: &[Stmt]) {
        self.scoped(|walk| statements.iter().for_each(|statement| walk.statement(statement)));
    }

    fn binding(&mut self, variable: VariableId, body: &[Stmt]) {
        self.scoped(|walk| {
            walk.assign(variable);
            walk.statements(body);
        });
    }

    fn statement(&mut self, statement: &Stmt) {
        self.is_straight &= matches!(statement.kind, StmtKind::Expr(_) | StmtKind::Assign(..));
        with_stack(|| match &statement.kind {
            StmtKind::Expr(value)
            | StmtKind::Return(value)
            | StmtKind::Fail(value)
            | StmtKind::Raise(value)
            | StmtKind::Yield(value) => self.expr(value),
            StmtKind::Assign(Place::Variable(variable), value) => {
                match value.kind {
                    ExprKind::Closure(function) => self.capture(function, Some(*variable)),
                    _ => self.expr(value),
                }
                self.assign(*variable);
            }
            StmtKind::Append(Place::Variable(variable), piece) => {
                self.expr(piece);
                self.read(*variable);
                self.assign(*variable);
            }
            StmtKind::Assign(Place::Field { object, .. }, value)
            | StmtKind::Append(Place::Field { object, .. }, value) => {
                self.expr(object);
                self.expr(value);
            }
            StmtKind::Fresh(variable) => self.renew(*variable),
            StmtKind::Delete(variable) => {
                if let Some(history) = self.history(*variable) {
                    (history.is_deleted, history.breaks_scope) = (true, true);
                }
            }
            StmtKind::If { arms, otherwise } => {
                for (condition, body) in arms {
                    self.expr(condition);
                    self.statements(body);
                }
                self.statements(otherwise);
            }
            StmtKind::While { condition, body, if_broken } => {
                self.looping(|walk| {
                    walk.expr(condition);
                    walk.statements(body);
                });
                self.statements(if_broken);
            }
            StmtKind::For { item, iterable, body, if_broken } => {
                self.expr(iterable);
                self.looping(|walk| {
                    walk.renew(*item);
                    walk.binding(*item, body);
                });
                self.statements(if_broken);
            }
            StmtKind::Break | StmtKind::Continue | StmtKind::Reraise => {}
            StmtKind::Try { body, handlers, otherwise, finally } => {
                self.statements(body);
                handlers.iter().for_each(|handler| self.binding(handler.exception, &handler.body));
                self.statements(otherwise);
                self.statements(finally);
            }
            StmtKind::With { manager, value, body } => {
                self.expr(manager);
                self.binding(*value, body);
            }
        });
    }

    fn exprs(&mut self, exprs: &[Expr]) {
        exprs.iter().for_each(|expr| self.expr(expr));
    }

    fn expr(&mut self, expr: &Expr) {
        self.size += 1;
        with_stack(|| match &expr.kind {
            ExprKind::Invalid | ExprKind::Literal(_) => {}
            ExprKind::Variable(variable) => drop(self.read(*variable)),
            ExprKind::Field { object, .. } => match object.kind {
                ExprKind::Variable(variable) => drop(self.project(variable)),
                _ => self.expr(object),
            },
            ExprKind::Narrow(value)
            | ExprKind::Convert(value)
            | ExprKind::Test { value, .. }
            | ExprKind::Not(value) => self.expr(value),
            ExprKind::Construct(parts) | ExprKind::List(parts) | ExprKind::And(parts) | ExprKind::Or(parts) => {
                self.exprs(parts)
            }
            ExprKind::Concat(pieces) => {
                self.is_straight = false;
                self.exprs(pieces);
            }
            ExprKind::Call { callee, arguments } => {
                match callee {
                    Callee::Value(value) => self.expr(value),
                    Callee::Nested { variable, .. } => drop(self.read(*variable)),
                    Callee::Function { function, .. } if self.builder.function(*function).enclosing.is_some() => {
                        self.capture(*function, None)
                    }
                    Callee::Function { .. } | Callee::Method { .. } => {}
                }
                self.exprs(arguments);
            }
            ExprKind::Closure(function) => self.capture(*function, None),
            ExprKind::Identical(left, right) => [left, right].into_iter().for_each(|side| self.expr(side)),
            ExprKind::If { condition, then, otherwise } => {
                [condition, then, otherwise].into_iter().for_each(|part| self.expr(part))
            }
            ExprKind::Block(statements, value) => self.scoped(|walk| {
                statements.iter().for_each(|statement| walk.statement(statement));
                walk.expr(value);
            }),
        });
    }
}
