//! Takes the run-time cost out of module variables that are set before anything can read them.
//!
//! Each has a flag, which a function tests before it reads the variable. Going through the modules' top-level
//! statements in order, and following every call that each can make, shows which tests can ever fail. The other flags
//! go, and a number that is assigned only once replaces its variable's reads. A thread counts as a call at the place
//! where it is started, since it takes its copies there; but it finds every variable that is not shared unset.

use crate::builder::Tables;
use crate::entry::Main;
use crate::{threads, tree};
use cranelift_entity::{EntitySet, SecondaryMap};
use lucid_checker::model::VariableId;
use lucid_core::{Constant, Expr, ExprKind, FunctionId, GlobalId, Place, Primitive, Program, SelectorId};

pub(crate) fn simplify(tables: &mut Tables, main: &Main, is_shared: impl Fn(VariableId) -> bool) {
    let Tables { program, variables, thread_entry, handover, .. } = tables;
    let mut survey = Survey { thread_entry: *thread_entry, ..Survey::default() };
    let threads = thread_entry.zip(*handover);
    let read_by_threads =
        threads.map(|(entry, it)| threads::globals_read_from(program, entry, it.gather)).unwrap_or_default();
    // It gives each variable the value that it already has.
    survey.functions.extend(handover.map(|it| it.adopt));
    survey.follow(program, &program.functions[main.report].body);
    for &module in &main.modules {
        let body = &program.functions[module].body;
        let statements = match &body.kind {
            ExprKind::Block(statements) => statements,
            _ => std::slice::from_ref(body),
        };
        for statement in statements {
            survey.follow(program, statement);
            if let ExprKind::Assign { place: Place::Global(global), value } = &statement.kind {
                survey.globals[*global].first_value.get_or_insert(value);
            }
        }
    }
    main.afterwards.iter().for_each(|&function| survey.follow(program, &program.functions[function].body));

    let mut constants = SecondaryMap::<GlobalId, Option<Constant>>::new();
    let mut is_idle_flag = EntitySet::new();
    for (variable, value, flag) in variables.module_globals() {
        let is_withheld = read_by_threads.contains(flag) && !is_shared(variable);
        if !is_withheld && !survey.globals[flag].is_read_early && !survey.globals[flag].is_cleared {
            is_idle_flag.insert(flag);
            constants[value] = survey.globals[value].constant();
        }
    }
    for function in program.functions.values_mut() {
        function.body.rewrite(|expr| simplify_node(expr, &is_idle_flag, &constants));
    }
}

fn simplify_node(expr: &mut Expr, idle: &EntitySet<GlobalId>, constants: &SecondaryMap<GlobalId, Option<Constant>>) {
    if let ExprKind::If { condition, then, .. } = &mut expr.kind
        && matches!(condition.kind, ExprKind::Read(Place::Global(flag)) if idle.contains(flag))
    {
        *expr = std::mem::replace(then, tree::none());
    }
    match expr.kind {
        ExprKind::Assign { place: Place::Global(global), .. }
            if idle.contains(global) || constants[global].is_some() =>
        {
            expr.kind = ExprKind::Constant(Constant::None);
        }
        ExprKind::Read(Place::Global(global)) => {
            if let Some(constant) = &constants[global] {
                expr.kind = ExprKind::Constant(constant.clone());
            }
        }
        _ => {}
    }
}

#[derive(Default)]
struct Survey<'a> {
    globals: SecondaryMap<GlobalId, Facts<'a>>,
    functions: EntitySet<FunctionId>,
    selectors: EntitySet<SelectorId>,
    thread_entry: Option<FunctionId>,
}

#[derive(Clone, Default)]
struct Facts<'a> {
    /// What a top-level statement, which always runs, first assigned to it.
    first_value: Option<&'a Expr>,
    /// Code that reads it can run before that.
    is_read_early: bool,
    /// Something assigns `false` to it, as `del` does to a flag.
    is_cleared: bool,
    assignments: usize,
}

impl Facts<'_> {
    fn constant(&self) -> Option<Constant> {
        match &self.first_value.filter(|_| self.assignments == 1)?.kind {
            ExprKind::Constant(number @ (Constant::Int(_) | Constant::Float(_))) => Some(number.clone()),
            _ => None,
        }
    }
}

impl<'a> Survey<'a> {
    /// Looks at some code, and at every function that it can call and earlier code could not.
    fn follow(&mut self, program: &'a Program, code: &'a Expr) {
        let mut pending = vec![code];
        while let Some(code) = pending.pop() {
            let mut callees = Vec::new();
            for expr in code.descendants() {
                match &expr.kind {
                    ExprKind::Call { function, .. } => callees.push(*function),
                    ExprKind::CallVirtual { selector, .. } if self.selectors.insert(*selector) => {
                        callees.extend(program.selectors[*selector].targets.iter().map(|target| target.1));
                    }
                    ExprKind::Primitive { primitive: Primitive::ThreadStart, .. } => callees.extend(self.thread_entry),
                    ExprKind::Read(Place::Global(global)) => {
                        let facts = &mut self.globals[*global];
                        facts.is_read_early |= facts.first_value.is_none();
                    }
                    ExprKind::Assign { place: Place::Global(global), value } => {
                        self.globals[*global].assignments += 1;
                        self.globals[*global].is_cleared |= tree::truth(value) == Some(false);
                    }
                    _ => {}
                }
            }
            callees.retain(|&callee| self.functions.insert(callee));
            pending.extend(callees.into_iter().map(|callee| &program.functions[callee].body));
        }
    }
}
