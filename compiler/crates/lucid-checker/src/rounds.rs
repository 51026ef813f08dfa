//! Checking bodies, as often as it takes.
//!
//! `xs = []` may be used before the statement, or the function, that fixes its type; and a function may read a module
//! variable whose type is not known yet. A body that needs what is not known is *stuck*. It is checked again once
//! another has learnt something, and only its last check counts. Nearly every body is checked once.

use crate::checker::Checker;
use crate::expansion::Use;
use crate::model::{FunctionId, ModuleId, Name, NameMap, ParameterId, Role, VariableId};
use crate::types::{Trail, TypeId};
use lucid_diagnostics::{Diagnostic, Span};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::Cell;

/// What one check of a body leaves for the next, by the place in the source that it belongs to.
#[derive(Clone, Debug, Default)]
pub(crate) struct Memory {
    pub(crate) unknowns: FxHashMap<(Span, ParameterId), TypeId>,
    /// Where each unknown comes from, and whether it is the key of a set or dict.
    pub(crate) origins: FxHashMap<TypeId, (Span, bool)>,
    pub(crate) variables: FxHashMap<Span, VariableId>,
    /// The variables of each function, as of its last complete check. A name has several if a loop reused it.
    pub(crate) locals: FxHashMap<FunctionId, NameMap<Vec<VariableId>>>,
    /// The types that they had then.
    pub(crate) types: FxHashMap<VariableId, TypeId>,
    /// What later assignments have added to the type of a variable's first.
    pub(crate) widened: FxHashMap<VariableId, TypeId>,
    pub(crate) class_methods: crate::class_methods::ClassMethodUses,
    /// The tested expressions that are no name or field, and so are not narrowed.
    pub(crate) futile_tests: FxHashSet<Span>,
    /// The arguments that were asked for a truth value, with the type that has none: theirs, or their elements'.
    pub(crate) untestable: std::cell::RefCell<FxHashMap<Span, TypeId>>,
    /// Variables that are given only `none` at first, with the first other type that they are given.
    pub(crate) lone_nones: FxHashMap<VariableId, Option<TypeId>>,
    pub(crate) nested: FxHashMap<Span, (FunctionId, crate::declare::TypeScope, Vec<Diagnostic>)>,
    /// The variables that hold one nested function and nothing else.
    pub(crate) functions: FxHashMap<VariableId, FunctionId>,
    /// Module variables that another module assigns.
    pub(crate) shared: FxHashSet<(ModuleId, Name)>,
    /// Where there may be threads, the variables that are assigned twice, or from outside their module's statements.
    pub(crate) reassigned: FxHashSet<VariableId>,
    /// Where each variable without an annotation gets its first value.
    pub(crate) first_values: FxHashMap<VariableId, Span>,
    /// Functions without `->` that were seen to return a value.
    pub(crate) undeclared_results: FxHashSet<FunctionId>,
    pub(crate) uses: Vec<Use>,
    pub(crate) is_interactive: bool,
    /// The type of the expression that ends the latest input at a prompt.
    pub(crate) echoed: Option<TypeId>,
    /// Counts what has been learnt about variables.
    pub(crate) lessons: usize,
    phase: Phase,
    is_stuck: Cell<bool>,
    may_change: Cell<bool>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Phase {
    /// Only a use that says exactly what a container holds may fix it.
    #[default]
    Patient,
    /// Nothing more can be learnt that way, so any use may.
    Guessing,
    /// What is still unknown is an error.
    Final,
}

/// A safeguard: each round but the last of a phase learns something, and a chain this long is not written by people.
const ROUND_LIMIT: usize = 64;

struct Unit {
    function: FunctionId,
    diagnostics: Vec<Diagnostic>,
    uses: Vec<Use>,
    /// What was known when its last check began.
    checked_with: Option<(Trail, usize)>,
    is_stuck: bool,
    may_change: bool,
}

impl Checker {
    /// Notes that a choice is put off, unless it is time to make it.
    pub(crate) fn would_rather_wait(&self) -> bool {
        let waits = self.memory.phase == Phase::Patient;
        self.memory.is_stuck.set(self.memory.is_stuck.get() || waits);
        waits
    }

    /// Notes that the body cannot go on without something. The error stands only if nothing ever provides it.
    pub(crate) fn stuck(&self, error: impl FnOnce() -> Diagnostic) {
        self.memory.is_stuck.set(true);
        if self.memory.phase == Phase::Final && !self.diagnostics.borrow().iter().any(Diagnostic::is_error) {
            self.report(error());
        }
    }

    /// Notes that the body relies on something that another check may change.
    pub(crate) fn may_change(&self) {
        self.memory.may_change.set(true);
    }

    /// Has the body checked again, since what came before in it relied on something else.
    pub(crate) fn learn(&mut self) {
        self.memory.lessons += 1;
        self.may_change();
    }

    fn knowledge(&self) -> (Trail, usize) {
        (self.types.trail(), self.memory.lessons)
    }

    pub(crate) fn check_bodies(&mut self, functions: &[FunctionId]) {
        let unit = |&function| Unit {
            function,
            diagnostics: Vec::new(),
            uses: Vec::new(),
            checked_with: None,
            is_stuck: false,
            may_change: true,
        };
        let mut units: Vec<Unit> = functions.iter().map(unit).collect();
        for phase in [Phase::Patient, Phase::Guessing, Phase::Final] {
            self.memory.phase = phase;
            for unit in units.iter_mut().filter(|unit| unit.is_stuck) {
                unit.checked_with = None;
            }
            for _ in 0..ROUND_LIMIT {
                let before = self.knowledge();
                for unit in &mut units {
                    if unit.may_change && unit.checked_with != Some(self.knowledge()) {
                        self.check_unit(unit);
                    }
                }
                if self.knowledge() == before {
                    break;
                }
            }
        }
        for unit in units {
            self.diagnostics.get_mut().extend(unit.diagnostics);
            self.memory.uses.extend(unit.uses);
        }
    }

    fn check_unit(&mut self, unit: &mut Unit) {
        let (earlier, earlier_uses) = (self.diagnostics.take(), std::mem::take(&mut self.memory.uses));
        unit.checked_with = Some(self.knowledge());
        self.types.take_unknown_was_met();
        self.check_body(unit.function);
        unit.is_stuck = self.memory.is_stuck.take();
        // Another module may yet assign one of this one's variables.
        let has_importers = self.model.functions[unit.function].role == Role::ModuleBody && self.loaded.order.len() > 1;
        unit.may_change =
            self.memory.may_change.take() | self.types.take_unknown_was_met() | unit.is_stuck | has_importers;
        unit.diagnostics = self.diagnostics.replace(earlier);
        // An error may turn out to follow from one that is found later.
        unit.may_change |= unit.diagnostics.iter().any(Diagnostic::is_error);
        unit.uses = std::mem::replace(&mut self.memory.uses, earlier_uses);
    }
}
