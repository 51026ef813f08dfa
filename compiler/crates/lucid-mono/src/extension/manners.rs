//! Which exported functions release the GIL, and which wait for the lock on the module's variables.

use crate::builder::{Builder, Tables};
use crate::generated::Generated;
use crate::threads::{callees, globals_read_from};
use crate::types::Nature;
use cranelift_entity::{EntitySet, SecondaryMap};
use lucid_checker::model::{Derived, VariableId};
use lucid_core::{Expr, ExprKind, FunctionId, GlobalId, Place, Primitive, TypeId, TypeKind};
use lucid_std::Effect;

/// The one variable of the library whose changes a program can see from one call to the next.
const SHARED_GENERATOR: (&str, &str) = ("random", "_shared");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Manner {
    /// It may loop, recurse or wait.
    pub is_long: bool,
    /// It uses a module variable that can change, or that a copy could not stand for.
    pub is_guarded: bool,
}

impl Builder<'_> {
    /// Writes the functions that move the other variables to a further context, and gives each function's manner.
    pub(crate) fn finish_extension(&mut self) -> Vec<Manner> {
        let Some(extension) = self.extension.clone() else { return Vec::new() };
        let mut guarded: EntitySet<GlobalId> = EntitySet::new();
        guarded.extend(self.library_global(SHARED_GENERATOR));
        let (copied, kept): (Vec<_>, Vec<_>) =
            self.variables.module_globals().partition(|&(variable, value, _)| self.may_copy(variable, value));
        guarded.extend(kept.into_iter().flat_map(|(_, value, flag)| [value, flag]));
        let mut short = self.copying_functions();
        // It has work to do only after a function that is long anyway.
        short[self.file_flusher()] = Visit::Short;
        let (mut manners, mut used) = (Vec::new(), EntitySet::new());
        for &server in &extension.servers {
            let reached = self.reach(server);
            let is_guarded = reached.iter().any(|function| {
                self.program.functions[function].body.descendants().filter_map(global_of).any(|it| guarded.contains(it))
            });
            if !is_guarded {
                used.extend(globals_read_from(&self.program, server, extension.handover.gather).iter());
            }
            manners.push(Manner { is_long: self.is_long(server, &mut short.clone()), is_guarded });
        }
        let wanted = copied.into_iter().filter(|&(_, value, _)| used.contains(value));
        self.write_moves(extension.handover, wanted.flat_map(|(_, value, flag)| [value, flag]).collect());
        manners
    }

    /// A function may hide state in what it captures, a queue belongs to one context's threads, and a copy has another
    /// address to hash.
    fn may_copy(&self, variable: VariableId, global: GlobalId) -> bool {
        let (mut pending, mut seen) = (vec![self.program.globals[global].ty], EntitySet::<TypeId>::new());
        while let Some(ty) = pending.pop() {
            let is_plain = match self.origin(ty).nature {
                Nature::Named(class) => {
                    let module = self.checked.model().classes[class].module;
                    !self.checked.declines(class, Derived::Eq)
                        && self.checked.model().modules[module].name != "threading"
                }
                nature => nature == Nature::Structural && *self.kind(ty) != TypeKind::Abstract,
            };
            if !is_plain {
                return false;
            }
            let parts = self.program.contents(ty).into_iter().chain(self.program.classes(ty));
            pending.extend(parts.filter(|&part| seen.insert(part)));
        }
        self.checked.is_shared(variable)
    }

    fn reach(&self, root: FunctionId) -> EntitySet<FunctionId> {
        let (mut reached, mut pending) = (EntitySet::new(), vec![root]);
        while let Some(function) = pending.pop() {
            if reached.insert(function) {
                let all = self.program.functions[function].body.descendants();
                pending.extend(all.flat_map(|expr| callees(&self.program, expr).chain(self.thread_started_by(expr))));
            }
        }
        reached
    }

    fn thread_started_by(&self, expr: &Expr) -> Option<FunctionId> {
        self.thread_entry.filter(|_| matches!(expr.kind, ExprKind::Primitive { primitive: Primitive::ThreadStart, .. }))
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Visit {
    #[default]
    NotYet,
    Open,
    Short,
}

impl Tables {
    /// Their loops are no longer than those with which the host copies the same values, holding the GIL.
    fn copying_functions(&self) -> SecondaryMap<FunctionId, Visit> {
        let mut visits = SecondaryMap::new();
        for (generated, &function) in &self.generated {
            if matches!(generated, Generated::Take(_) | Generated::Put(_) | Generated::PutError(_)) {
                visits[function] = Visit::Short;
            }
        }
        visits
    }

    fn is_long(&self, function: FunctionId, visits: &mut SecondaryMap<FunctionId, Visit>) -> bool {
        if visits[function] != Visit::NotYet {
            return visits[function] == Visit::Open;
        }
        visits[function] = Visit::Open;
        let is_long = self.program.functions[function].body.descendants().any(|expr| {
            takes_time(expr)
                || callees(&self.program, expr).any(|it| lucid_core::with_stack(|| self.is_long(it, visits)))
        });
        visits[function] = Visit::Short;
        is_long
    }
}

fn takes_time(expr: &Expr) -> bool {
    use Primitive::{IntPow, ListSortByFloats, ListSortByStrs, ListSortScalars};
    match expr.kind {
        ExprKind::Loop(_) | ExprKind::Count { .. } => true,
        ExprKind::Primitive { primitive: IntPow | ListSortScalars | ListSortByFloats | ListSortByStrs, .. } => true,
        ExprKind::Primitive { primitive, .. } => {
            primitive.signature().effect == Effect::System && !primitive.is_for_extensions()
        }
        _ => false,
    }
}

fn global_of(expr: &Expr) -> Option<GlobalId> {
    match expr.kind {
        ExprKind::Read(Place::Global(global))
        | ExprKind::Assign { place: Place::Global(global), .. }
        | ExprKind::Append { place: Place::Global(global), .. } => Some(global),
        _ => None,
    }
}
