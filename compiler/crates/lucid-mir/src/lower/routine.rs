//! The things that become MIR functions, and calls of them.

use super::Lowering;
use super::raising::{Callee, raising_callees};
use super::represent::Representations;
use crate::builder::FunctionBuilder;
use crate::ir::{FunctionId, Op, Terminator, Type, ValueId, Values};
use cranelift_entity::PrimaryMap;
use lucid_core::{self as core, Fault, Program, SelectorId, TypeId};
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Routine {
    /// Runs `main` for the runtime.
    Entry,
    Function(core::FunctionId),
    Selector(SelectorId),
    /// Takes an index that is out of range, and raises this fault or `HugeIndex`.
    BadIndex(Fault),
}

/// Numbers each routine when it is first called.
pub(super) struct Routines {
    all: PrimaryMap<FunctionId, Routine>,
    ids: FxHashMap<Routine, FunctionId>,
    raising: FxHashSet<Callee>,
}

impl Routines {
    pub(super) fn new(program: &Program) -> Routines {
        Routines { all: PrimaryMap::new(), ids: FxHashMap::default(), raising: raising_callees(program) }
    }

    pub(super) fn id(&mut self, routine: Routine) -> FunctionId {
        *self.ids.entry(routine).or_insert_with(|| self.all.push(routine))
    }

    pub(super) fn get(&self, id: FunctionId) -> Option<Routine> {
        self.all.get(id).copied()
    }

    fn may_raise(&self, routine: Routine) -> bool {
        match routine {
            Routine::Entry => false,
            Routine::Function(function) => self.raising.contains(&Callee::Function(function)),
            Routine::Selector(selector) => self.raising.contains(&Callee::Selector(selector)),
            Routine::BadIndex(_) => true,
        }
    }
}

impl Routine {
    pub(super) fn declare(self, program: &Program, representations: &Representations<'_>) -> FunctionBuilder {
        let (name, parameters) = match self {
            Routine::Entry => return FunctionBuilder::new("entry", &[], &[Type::Word]),
            Routine::Function(function) => {
                let function = &program.functions[function];
                (function.name.clone(), parameter_types(function).collect())
            }
            Routine::Selector(selector) => {
                let selector = &program.selectors[selector];
                (format!("any.{}", selector.name), selector.parameters.clone())
            }
            Routine::BadIndex(fault) => (format!("bad.{fault:?}"), vec![TypeId::INT]),
        };
        let parameters: Vec<_> = parameters.into_iter().flat_map(|ty| representations.types(ty)).collect();
        FunctionBuilder::new(name, &parameters, &representations.types(self.result(program)))
    }

    fn result(self, program: &Program) -> TypeId {
        match self {
            Routine::Entry => TypeId::INT,
            Routine::Function(function) => program.functions[function].result,
            Routine::Selector(selector) => program.selectors[selector].result,
            Routine::BadIndex(_) => TypeId::NEVER,
        }
    }
}

pub(super) fn parameter_types(function: &core::Function) -> impl Iterator<Item = TypeId> {
    function.locals.values().take(function.parameter_count).map(|local| local.ty)
}

impl Lowering<'_> {
    pub(super) fn routine(&mut self, routine: Routine) {
        if !self.routines.may_raise(routine) {
            self.forbid_unwinding();
        }
        let parameters = self.code.parameters(self.code.current());
        match routine {
            Routine::Entry => self.entry(),
            Routine::Function(function) => self.body(function, &parameters),
            Routine::Selector(selector) => self.dispatch(selector, &parameters),
            Routine::BadIndex(fault) => self.raise_for_index(fault, parameters[0]),
        }
    }

    pub(super) fn call(&mut self, routine: Routine, arguments: &[ValueId]) -> Option<Values> {
        let line = self.line_to_note();
        self.call_at(line, routine, arguments)
    }

    /// `line` is what a frame that is noted on the error edge will say.
    pub(super) fn call_at(&mut self, line: Option<ValueId>, routine: Routine, arguments: &[ValueId]) -> Option<Values> {
        let function = self.routines.id(routine);
        let result = routine.result(self.program);
        let types = self.types(result);
        let results = if self.routines.may_raise(routine) {
            let (normal, error) = (self.code.block(&types), self.code.cold_block(&[Type::Ref]));
            let (arguments, origin) = (Values::from_slice(arguments), self.code.origin);
            self.code.terminate(Terminator::Invoke { function, arguments, normal, error, origin });
            let exception = self.enter(error)[0];
            self.throw(exception, line);
            self.enter(normal)
        } else {
            self.code.emit(Op::Call(function), arguments, &types)
        };
        (result != TypeId::NEVER).then_some(results)
    }

    fn entry(&mut self) {
        if let Some(status) = self.call(Routine::Function(self.program.main), &[]) {
            let status = self.code.emit(Op::IntToWord, &status, &[Type::Word]);
            self.code.terminate(Terminator::Return(status));
        }
    }

    fn body(&mut self, function: core::FunctionId, mut parameters: &[ValueId]) {
        let function = &self.program.functions[function];
        self.function = Some(function);
        for (local, ty) in function.locals.keys().zip(parameter_types(function)) {
            let parts;
            (parts, parameters) = parameters.split_at(self.representations.parts(ty).len());
            self.write_local(local, parts);
        }
        self.give(&function.body);
    }
}
