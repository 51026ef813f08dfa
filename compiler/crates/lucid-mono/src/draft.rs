//! The function being written: its locals, labels and what encloses the code at hand.

use crate::builder::Builder;
use crate::lower::{Enclosure, Machine};
use crate::tree::{self, block, node, set};
use cranelift_entity::{EntitySet, PrimaryMap, SecondaryMap};
use lucid_checker::model;
use lucid_core::{Expr, ExprKind, Function, FunctionId, LabelId, LocalId, Place, SourceId, TypeId, Variable};

pub(crate) struct Draft {
    pub(crate) locals: PrimaryMap<LocalId, Variable>,
    /// The locals that keep their value wherever that value can be named.
    steady: EntitySet<LocalId>,
    is_label_used: PrimaryMap<LabelId, bool>,
    pub(crate) result: TypeId,
    /// The loops and `finally` clauses around the code at hand, outermost first.
    pub(crate) enclosures: Vec<Enclosure>,
    /// The exceptions that the enclosing handlers have caught.
    pub(crate) caught: Vec<LocalId>,
    pub(crate) machine: Option<Machine>,
    /// The library functions that are being inlined, outermost first.
    pub(crate) inlining: Vec<model::FunctionId>,
}

impl Default for Draft {
    fn default() -> Self {
        let (locals, steady, is_label_used, enclosures, caught, inlining) = Default::default();
        Draft { locals, steady, is_label_used, result: TypeId::NONE, enclosures, caught, machine: None, inlining }
    }
}

impl Draft {
    /// A local that is assigned more than once.
    pub(crate) fn local(&mut self, name: &str, ty: TypeId) -> LocalId {
        self.locals.push(Variable { name: name.to_owned(), ty })
    }

    pub(crate) fn steady_local(&mut self, name: &str, ty: TypeId) -> LocalId {
        let local = self.local(name, ty);
        self.declare_steady(local);
        local
    }

    pub(crate) fn declare_steady(&mut self, local: LocalId) {
        self.steady.insert(local);
    }

    pub(crate) fn is_steady_local(&self, local: LocalId) -> bool {
        self.steady.contains(local)
    }

    /// Whether the expression may be repeated or put off, at no cost and with no change in its value.
    pub(crate) fn is_steady(&self, expr: &Expr) -> bool {
        match tree::without_casts(expr).kind {
            ExprKind::Constant(_) => true,
            ExprKind::Read(Place::Local(local)) => self.steady.contains(local),
            _ => false,
        }
    }

    pub(crate) fn get(&self, local: LocalId) -> Expr {
        tree::read(Place::Local(local), self.locals[local].ty)
    }

    /// Evaluates a value at the end of `before`, and gives a steady expression for it.
    pub(crate) fn hold(&mut self, value: Expr, before: &mut Vec<Expr>) -> Expr {
        let value = tree::peel(value, before);
        if self.is_steady(&value) {
            return value;
        }
        let local = self.steady_local("", value.ty);
        before.push(set(local, value));
        self.get(local)
    }

    pub(crate) fn label(&mut self) -> LabelId {
        self.is_label_used.push(false)
    }

    pub(crate) fn jump(&mut self, label: LabelId, value: Expr) -> Expr {
        self.is_label_used[label] = true;
        node(ExprKind::Break { label, value: Box::new(value) }, TypeId::NEVER)
    }

    /// Statements that a jump to the label, with `none`, leaves.
    pub(crate) fn labelled(&self, label: LabelId, body: Expr) -> Expr {
        let body = tree::statements([body]);
        if self.is_label_used[label] {
            node(ExprKind::Labelled { label, body: Box::new(body) }, TypeId::NONE)
        } else {
            body
        }
    }
}

impl Builder<'_> {
    /// A function whose body is still to be written.
    pub(crate) fn declare(&mut self, name: String, parameters: &[TypeId], result: TypeId) -> FunctionId {
        let locals = parameters.iter().map(|&ty| Variable { name: String::new(), ty }).collect();
        let (parameter_count, body) = (parameters.len(), tree::unreachable());
        self.program.functions.push(Function { name, source: None, parameter_count, locals, result, body })
    }

    /// Starts on a declared function, and gives its parameters.
    pub(crate) fn begin(&mut self, function: FunctionId) -> Vec<LocalId> {
        let Function { locals, result, .. } = &self.program.functions[function];
        self.draft = Draft { locals: locals.clone(), result: *result, ..Draft::default() };
        self.scope = Default::default();
        self.draft.locals.keys().collect()
    }

    /// Starts on a function that never assigns its parameters, and gives their values.
    pub(crate) fn begin_steady(&mut self, function: FunctionId) -> Vec<Expr> {
        let parameters = self.begin(function);
        parameters.iter().for_each(|&parameter| self.draft.declare_steady(parameter));
        parameters.into_iter().map(|parameter| self.draft.get(parameter)).collect()
    }

    /// `origin` is the user's file and the line of the function's header.
    pub(crate) fn finish(&mut self, function: FunctionId, body: Expr, origin: Option<(SourceId, u32)>) {
        let mut body = self.coerce(body, self.draft.result);
        let locals = used_locals(&mut body, &self.draft.locals, self.program.functions[function].parameter_count);
        if let Some((_, line)) = origin {
            tree::stamp(&mut body, line);
            body.rewrite(|parent| {
                let line = parent.line;
                parent.for_each_child_mut(|child| tree::stamp(child, line));
            });
        }
        self.link(&body);
        let written = &mut self.program.functions[function];
        (written.locals, written.body, written.source) = (locals, body, origin.map(|(source, _)| source));
    }

    /// Evaluates a value once, for code that needs it several times.
    pub(crate) fn with_held(&mut self, value: Expr, then: impl FnOnce(&mut Self, Expr) -> Expr) -> Expr {
        if tree::diverges(&value) {
            return value;
        }
        let mut before = Vec::new();
        let held = self.draft.hold(value, &mut before);
        before.push(then(self, held));
        block(before)
    }
}

/// Renumbers the locals without those that inlining and folding left unused, since a call pays for each one.
fn used_locals(
    body: &mut Expr,
    all: &PrimaryMap<LocalId, Variable>,
    parameters: usize,
) -> PrimaryMap<LocalId, Variable> {
    let mut used = PrimaryMap::new();
    let mut renumbered = SecondaryMap::<LocalId, Option<LocalId>>::new();
    let mut renumber = |local: LocalId| *renumbered[local].get_or_insert_with(|| used.push(all[local].clone()));
    for parameter in all.keys().take(parameters) {
        renumber(parameter);
    }
    body.rewrite(|expr| {
        if let Some(local) = tree::local_of(expr) {
            *local = renumber(*local);
        }
    });
    used
}
