//! Handing module variables to a new thread, which has globals of its own.
//!
//! Which variables go along is known only once all else has been instantiated, so the two functions that move them are
//! written last. Only those that a thread's code can reach are taken, since each is copied for every thread.

use crate::builder::Builder;
use crate::tree::{self, assign, block};
use crate::types::{Ground, Nature};
use cranelift_entity::EntitySet;
use lucid_core::{ExprKind, Field, FunctionId, GlobalId, Place, Program, TypeId};

#[derive(Clone, Copy)]
pub(crate) struct Handover {
    /// `() -> object`
    pub(crate) gather: FunctionId,
    /// `(object) -> none`
    pub(crate) adopt: FunctionId,
}

impl Builder<'_> {
    pub(crate) fn handover(&mut self) -> Handover {
        let handover = self.handover.unwrap_or_else(|| self.declare_handover());
        self.handover = Some(handover);
        handover
    }

    pub(crate) fn declare_handover(&mut self) -> Handover {
        let object = self.core_type(Ground::OBJECT);
        let gather = self.declare("gather_variables".to_owned(), &[], object);
        Handover { gather, adopt: self.declare("adopt_variables".to_owned(), &[object], TypeId::NONE) }
    }

    /// At a prompt this happens again for each input, since no thread outlasts one.
    pub(crate) fn write_handover(&mut self) {
        let (Some(handover), Some(entry)) = (self.handover, self.thread_entry) else { return };
        let used = globals_read_from(&self.program, entry, handover.gather);
        let is_wanted = |&(variable, value, _): &_| used.contains(value) && self.checked.is_shared(variable);
        let wanted = self.variables.module_globals().filter(is_wanted);
        self.write_moves(handover, wanted.flat_map(|(_, value, flag)| [value, flag]).collect());
    }

    pub(crate) fn write_moves(&mut self, Handover { gather, adopt }: Handover, globals: Vec<GlobalId>) {
        let variables = globals.iter().map(|&global| &self.program.globals[global]);
        let fields: Vec<_> = variables.map(|it| Field { name: it.name.clone(), ty: it.ty }).collect();
        let reads = globals.iter().zip(&fields).map(|(&global, it)| tree::read(Place::Global(global), it.ty)).collect();
        let class = self.made_up_class("shared variables".to_owned(), Ground::OBJECT, Nature::Cell, fields);

        self.begin(gather);
        let gathered = self.cast(tree::new(class, reads), self.draft.result);
        self.finish(gather, gathered, None);

        let gathered = self.begin_steady(adopt).remove(0);
        let gathered = self.cast(gathered, class);
        let store = |(index, global)| assign(Place::Global(global), self.field(gathered.clone(), index));
        let stores: Vec<_> = globals.into_iter().enumerate().map(store).collect();
        self.finish(adopt, block(stores.into_iter().chain([tree::none()])), None);
    }
}

/// By a function and all that it can call, `skipped` aside.
pub(crate) fn globals_read_from(program: &Program, root: FunctionId, skipped: FunctionId) -> EntitySet<GlobalId> {
    let (mut read, mut functions, mut selectors) = (EntitySet::new(), EntitySet::new(), EntitySet::new());
    functions.insert(skipped);
    let mut pending = vec![root];
    while let Some(function) = pending.pop() {
        if !functions.insert(function) {
            continue;
        }
        for expr in program.functions[function].body.descendants() {
            match expr.kind {
                ExprKind::CallVirtual { selector, .. } if !selectors.insert(selector) => {}
                ExprKind::Read(Place::Global(global)) => drop(read.insert(global)),
                _ => pending.extend(callees(program, expr)),
            }
        }
    }
    read
}

/// The functions that this very node may call.
pub(crate) fn callees<'a>(program: &'a Program, expr: &lucid_core::Expr) -> impl Iterator<Item = FunctionId> + use<'a> {
    let (direct, targets) = match expr.kind {
        ExprKind::Call { function, .. } => (Some(function), &[][..]),
        ExprKind::CallVirtual { selector, .. } => (None, &program.selectors[selector].targets[..]),
        _ => (None, &[][..]),
    };
    direct.into_iter().chain(targets.iter().map(|target| target.1))
}
