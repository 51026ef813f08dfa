//! A program whose `main` serves one request from Python each time that it is run.
//!
//! The first word on the tape says what to do: run the modules' statements, take a copy of the variables that they set,
//! or call the function of that number. `runtime/python/tape.c` in `lucid-native` says how values are spelled.

mod manners;
mod reading;
mod writing;

pub use manners::Manner;

use crate::builder::Builder;
use crate::entry::Main;
use crate::generated::Generated;
use crate::threads::Handover;
use crate::tree::{self, block, branch, int, primitive};
use lucid_checker::interface::{CrossingId, Export, Interface};
use lucid_checker::model::{self, DefaultValue, ModuleId};
use lucid_core::{Expr, FunctionId, Primitive, TypeId};
use std::rc::Rc;

const RUN_MODULES: i64 = -1;
const ADOPT_VARIABLES: i64 = -2;

const RETURNED: i64 = 0;
const RAISED: i64 = 1;
/// A `?` among the modules' statements met an error, and has reported it.
const FAILED: i64 = 2;

#[derive(Clone)]
pub(crate) struct Extension {
    pub(crate) interface: Rc<Interface>,
    /// For each of the interface's functions, the `() -> int` that serves it.
    pub(crate) servers: Vec<FunctionId>,
    pub(crate) handover: Handover,
}

impl Builder<'_> {
    pub(crate) fn extension_main(&mut self, modules: &[ModuleId], interface: Rc<Interface>) -> Main {
        let mut main = self.start(modules);
        let servers: Vec<_> = (0..interface.functions.len()).map(|it| self.generate(Generated::Server(it))).collect();
        let handover = self.declare_handover();
        self.extension = Some(Extension { interface, servers: servers.clone(), handover });

        let mut steps = Vec::new();
        let request = self.draft.hold(take_choice(), &mut steps);
        let is_request = |number| primitive(Primitive::IntEq, [request.clone(), int(number)]);
        let share = primitive(Primitive::TapeShare, [self.call_core(handover.gather, Vec::new())]);
        let flush = self.flush_files();
        let initialise = self.run_modules(&main, block([flush, share, int(RETURNED)]), int(FAILED));
        let object = self.core_type(crate::types::Ground::OBJECT);
        let job = tree::primitive_giving(object, Primitive::ThreadJob, []);
        let adopt = block([self.call_core(handover.adopt, vec![job]), int(RETURNED)]);
        let calls = servers.iter().map(|&server| self.call_core(server, Vec::new())).collect();
        let serve = branch(is_request(ADOPT_VARIABLES), adopt, choose(&request, 0, calls));
        let status = self.answering_exceptions(branch(is_request(RUN_MODULES), initialise, serve));
        let status = self.draft.hold(status, &mut steps);
        // As at the end of a program, threads are waited for.
        steps.extend([self.after_threads(int(RAISED), RAISED), status]);
        let body = self.unless_spawned(block(steps));
        self.finish(self.program.main, body, None);
        let exception = self.exception_type();
        main.report = self.generate(Generated::PutError(exception));
        main.afterwards = servers;
        main
    }

    fn interface(&self) -> Rc<Interface> {
        Rc::clone(&self.extension.as_ref().expect("only an extension has a tape").interface)
    }

    pub(crate) fn crossing_type(&mut self, crossing: CrossingId) -> TypeId {
        self.ground_type(self.interface().types[crossing].ty)
    }

    fn ground_type(&mut self, declared: lucid_checker::types::TypeId) -> TypeId {
        self.core_type(self.checked.types().ground(declared, &[]))
    }

    fn answering_exceptions(&mut self, status: Expr) -> Expr {
        let exception = self.exception_local();
        let handler = self.answer_with_error(self.draft.get(exception));
        tree::catch(status, exception, handler)
    }

    fn answer_with_error(&mut self, error: Expr) -> Expr {
        block([self.call_generated(Generated::PutError(error.ty), [error]), int(RAISED)])
    }

    /// As in Python, what a function has done to its arguments stands even if it raises.
    pub(crate) fn write_server(&mut self, number: usize) -> Expr {
        let export = &self.interface().functions[number];
        let (mut steps, mut arguments) = (Vec::new(), Vec::new());
        for (argument, parameter) in export.parameters.iter().zip(self.function(export.function).parameters.clone()) {
            let mut value = self.take(argument.ty);
            if let Some(default) = &parameter.default {
                let default = self.default_value(default, &[], value.ty);
                value = branch(primitive(Primitive::IntEq, [take_choice(), int(0)]), default, value);
            }
            arguments.push(self.draft.hold(value, &mut steps));
        }
        let result = self.call_export(export.function, arguments.clone());
        let status = self.with_held(result, |this, result| block([this.flush_files(), this.answer(export, result)]));
        let status = self.answering_exceptions(status);
        let status = self.draft.hold(status, &mut steps);
        for (position, (argument, value)) in export.parameters.iter().zip(arguments).enumerate() {
            if argument.may_change {
                steps.extend([primitive(Primitive::TapePutArgument, [int(position)]), self.put(argument.ty, value)]);
            }
        }
        block(steps.into_iter().chain([status]))
    }

    fn file_flusher(&mut self) -> FunctionId {
        self.plain_function(self.checked.prelude_function("_require_flushed"))
    }

    fn flush_files(&mut self) -> Expr {
        let flusher = self.file_flusher();
        self.call_core(flusher, Vec::new())
    }

    fn call_export(&mut self, function: model::FunctionId, arguments: Vec<Expr>) -> Expr {
        match self.function(function).decorated {
            Some(variable) => {
                let value = self.read_variable(variable);
                self.call_value(value.clone(), value.ty, arguments)
            }
            None => self.call_function(function, &[], arguments),
        }
    }

    fn answer(&mut self, export: &Export, result: Expr) -> Expr {
        let success = self.crossing_type(export.result);
        let value = self.cast(result.clone(), success);
        let mut status = block([self.put(export.result, value), int(RETURNED)]);
        for alternative in self.alternatives(result.ty) {
            if !self.alternatives(success).contains(&alternative) && self.is_raisable(alternative) {
                let error = self.cast(result.clone(), alternative);
                status = branch(self.test(result.clone(), alternative), self.answer_with_error(error), status);
            }
        }
        status
    }

    fn is_raisable(&self, ty: TypeId) -> bool {
        self.interface().errors.iter().any(|it| Some(it.class) == self.class_of(ty))
    }

    fn default_value(&mut self, default: &DefaultValue, type_arguments: &[TypeId], ty: TypeId) -> Expr {
        let value = match default {
            DefaultValue::Literal(literal) => self.literal(literal, ty),
            DefaultValue::Computed(function) => self.call_function(*function, type_arguments, Vec::new()),
            DefaultValue::Captured(_) => self.untranslatable("only a nested function captures a default".to_owned()),
        };
        self.coerce(value, ty)
    }
}

fn take_choice() -> Expr {
    primitive(Primitive::TapeTakeChoice, [])
}

/// The case at a position, which is counted from `first`, in a tree of logarithmic depth.
fn choose(position: &Expr, first: usize, mut cases: Vec<Expr>) -> Expr {
    if cases.len() <= 1 {
        return cases.pop().unwrap_or_else(tree::unreachable);
    }
    let later = cases.split_off(cases.len() / 2);
    let middle = first + cases.len();
    let is_earlier = primitive(Primitive::IntLt, [position.clone(), int(middle)]);
    branch(is_earlier, choose(position, first, cases), choose(position, middle, later))
}
