//! Generators and context managers. Calling one makes a *machine*: an object that holds a state and the variables that
//! live across a `yield`, with a function that [resumes](super::resume) it.
//!
//! A context manager is resumed twice. If the `with` block raised, the exception waits in the machine. It is raised at
//! the `yield` if an `except` is there to see it, and otherwise at the end of each `try` or `with` around the `yield`.
//! The manager then runs on, and gives the exception back to be thrown onward.

use super::resume::{self, Suspensions};
use crate::builder::Builder;
use crate::flow::Request;
use crate::generated::Failure;
use crate::instance::{InstanceId, Signature};
use crate::tree::{self, assign, block, branch, field_of, int, node, none, primitive, text, when};
use crate::types::Nature;
use lucid_checker::model::Execution;
use lucid_checker::typed::{self, Body};
use lucid_checker::types::Type as Shape;
use lucid_core::{Expr, ExprKind, Field, LabelId, Primitive, TypeId, TypeKind};

/// The first fields of a machine. Only a context manager has the last two.
pub(super) const STATE: usize = 0;
const FAILURE: usize = 1;
const VALUE: usize = 2;

/// The states. A positive one is the number of the `yield` at which the machine waits.
const UNSTARTED: i32 = 0;
const RUNNING: i32 = -1;
const FINISHED: i32 = -2;

pub(crate) struct Machine {
    this: Expr,
    /// Until the body is complete, a `yield` is a break to this label that has the type `none`.
    suspend: LabelId,
    /// Where `return` goes.
    pub(super) finish: LabelId,
    is_manager: bool,
    /// An `except` clause surrounds the code at hand.
    has_handler: bool,
}

impl Builder<'_> {
    pub(crate) fn declare_machine(&mut self, name: &str, signature: &Signature) -> TypeId {
        let item = self.yielded_type(signature.result);
        let mut fields = vec![Field { name: "state".to_owned(), ty: TypeId::INT }];
        let (kind, result) = if self.function(signature.applied.function).execution == Execution::ContextManager {
            fields.push(Field { name: "failure".to_owned(), ty: self.failure_type() });
            fields.push(Field { name: "value".to_owned(), ty: item });
            ("manager", TypeId::NONE)
        } else {
            let done = self.done_type();
            ("generator", self.union_type(&[item, done]))
        };
        let resume = self.declare(name.to_owned(), &[TypeId::NEVER], result);
        let seen_as = self.origin(signature.result).ground;
        let class = self.made_up_class(format!("{kind} {name}"), seen_as, Nature::Machine(resume), fields);
        self.program.functions[resume].locals.values_mut().for_each(|receiver| receiver.ty = class);
        class
    }

    /// The `T` of an `Iterator[T]` or a `_Manager[T]`.
    fn yielded_type(&mut self, ty: TypeId) -> TypeId {
        match self.shape(ty) {
            Shape::Class(_, arguments) if arguments.len() == 1 => self.core_type(arguments[0]),
            _ => self.untranslatable(format!("`{}` is the type of no generator", self.name_of(ty))).ty,
        }
    }

    fn failure_type(&mut self) -> TypeId {
        let exception = self.exception_type();
        self.union_type(&[exception, TypeId::NONE])
    }

    /// Writes the function that resumes the machine, and then the one that makes it, since only then are its fields known.
    pub(crate) fn write_machine(&mut self, id: InstanceId, body: &Body) {
        let (maker, function) = (self.instances.all[id].core, self.instances.all[id].signature.applied.function);
        let (parameters, class) = self.signature_of(maker);
        let Nature::Machine(resume) = self.origin(class).nature else { return };
        let is_manager = self.function(function).execution == Execution::ContextManager;

        let this = self.begin_steady(resume).remove(0);
        let (suspend, finish) = (self.draft.label(), self.draft.label());
        self.draft.machine = Some(Machine { this: this.clone(), suspend, finish, is_manager, has_handler: false });
        let arguments: Vec<_> = parameters.iter().map(|&ty| self.draft.local("", ty)).collect();
        let code = block([self.enter_instance(id, body, &arguments), self.statements(&body.statements)]);
        let mut code = self.draft.labelled(finish, code);

        let mut fields = self.program.fields(class).to_vec();
        let kept = resume::lasting_locals(&mut code, suspend, arguments);
        resume::move_to_fields(&mut code, &mut self.draft, &this, fields.len(), &kept);
        let locals = kept.iter().map(|&local| &self.draft.locals[local]);
        fields.extend(locals.map(|local| Field { name: local.name.clone(), ty: local.ty }));
        let types: Vec<_> = fields.iter().map(|field| field.ty).collect();
        self.program.types[class].kind = TypeKind::Object(fields);
        let (code, origin) = (self.resumable(code, &this, suspend), self.origin_of_function(function));
        self.finish(resume, code, origin);

        let mut parts = vec![int(UNSTARTED)];
        if is_manager {
            parts.extend([none(), tree::unset(types[VALUE])]);
        }
        parts.extend(self.begin_steady(maker));
        parts.extend(types[parts.len()..].iter().map(|&ty| tree::unset(ty)));
        let machine = tree::new(class, self.coerce_each(parts, &types));
        self.finish(maker, machine, None);
    }

    fn resumable(&mut self, mut code: Expr, this: &Expr, suspend: LabelId) -> Expr {
        let set_state = |state| assign(field_of(this.clone(), STATE), int(state));
        let (resume, exception) = (self.draft.local("resume", TypeId::INT), self.exception_local());
        Suspensions::new(&mut self.draft, this, resume, suspend).expand(&mut code);
        let end = if self.is_manager() { none() } else { tree::new(self.done_type(), Vec::new()) };
        let end = self.coerce(end, self.draft.result);
        // The frame that asked for the next item is the innermost one, so this function notes none.
        let busy = tree::rethrow(self.new_exception(Failure::Value.class(), text("generator already executing")));
        let compare = |operation, state| primitive(operation, [self.draft.get(resume), int(state)]);
        let idle = branch(compare(Primitive::IntEq, RUNNING), busy, tree::returning(end.clone()));
        block([
            tree::set(resume, tree::read(field_of(this.clone(), STATE), TypeId::INT)),
            when(compare(Primitive::IntLt, UNSTARTED), idle),
            set_state(RUNNING),
            tree::catch(code, exception, block([set_state(FINISHED), tree::rethrow(self.draft.get(exception))])),
            set_state(FINISHED),
            end,
        ])
    }

    pub(super) fn yield_value(&mut self, value: &typed::Expr) -> Expr {
        let value = self.expr(value);
        let Some(Machine { this, suspend, is_manager, has_handler, .. }) = &self.draft.machine else {
            return self.untranslatable("`yield` is outside a generator".to_owned());
        };
        let (this, label, is_manager, has_handler) = (this.clone(), *suspend, *is_manager, *has_handler);
        let item = self.yielded_type(this.ty);
        let value = self.coerce(value, item);
        if tree::diverges(&value) {
            return value;
        }
        let value = if is_manager { assign(field_of(this, VALUE), value) } else { self.cast(value, self.draft.result) };
        let suspension = node(ExprKind::Break { label, value: Box::new(value) }, TypeId::NONE);
        if has_handler { block([suspension, self.raise_block_failure()]) } else { suspension }
    }

    pub(super) fn is_manager(&self) -> bool {
        self.draft.machine.as_ref().is_some_and(|machine| machine.is_manager)
    }

    pub(super) fn with_failure_at_yield(&mut self, translate: impl FnOnce(&mut Self) -> Expr) -> Expr {
        let swap = |this: &mut Self, now| {
            this.draft.machine.as_mut().is_some_and(|it| std::mem::replace(&mut it.has_handler, now))
        };
        let before = swap(self, true);
        let code = translate(self);
        swap(self, before);
        code
    }

    /// The exception of the `with` block, or `none`.
    fn block_failure(&mut self) -> Expr {
        let this = self.draft.machine.as_ref().map_or_else(tree::unreachable, |machine| machine.this.clone());
        self.field(this, FAILURE)
    }

    pub(super) fn raise_block_failure(&mut self) -> Expr {
        let failure = self.block_failure();
        self.rethrow_unless_none(failure)
    }

    fn rethrow_unless_none(&mut self, failure: Expr) -> Expr {
        let exception = self.exception_type();
        self.with_held(failure, |this, failure| {
            tree::unless(this.test(failure.clone(), TypeId::NONE), tree::rethrow(this.cast(failure, exception)))
        })
    }

    /// Lets the manager go on after a statement that the block's own exception came out of.
    pub(super) fn outlast_block_failure(&mut self, statement: Expr) -> Expr {
        if tree::diverges(&statement) || self.draft.machine.as_ref().is_some_and(|machine| machine.has_handler) {
            return statement;
        }
        let (exception, failure) = (self.exception_local(), self.block_failure());
        let is_same = self.identical(self.draft.get(exception), failure);
        tree::catch(statement, exception, tree::unless(is_same, tree::rethrow(self.draft.get(exception))))
    }

    pub(super) fn call_enter(&mut self, manager: Expr) -> Expr {
        if let Nature::Machine(_) = self.origin(manager.ty).nature {
            return self.enter_manager(&manager);
        }
        let value = self.yielded_type(manager.ty);
        self.call_virtual(Request::Enter, vec![manager], &[], value)
    }

    /// Finishes a manager whose block `raised` the `exception` or not, and throws on what it gives back.
    pub(super) fn call_exit(&mut self, manager: Expr, raised: Expr, exception: Expr) -> Expr {
        let ty = self.failure_type();
        let failure = branch(raised, self.cast(exception, ty), self.cast(none(), ty));
        let outcome = match self.origin(manager.ty).nature {
            Nature::Machine(_) => self.exit_manager(&manager, &failure),
            _ => self.call_virtual(Request::Exit, vec![manager, failure], &[ty], ty),
        };
        self.rethrow_unless_none(outcome)
    }

    pub(crate) fn enter_manager(&mut self, manager: &Expr) -> Expr {
        block([
            self.run_manager(manager, Primitive::IntEq, "generator didn't yield"),
            self.field(manager.clone(), VALUE),
        ])
    }

    pub(crate) fn exit_manager(&mut self, manager: &Expr, failure: &Expr) -> Expr {
        let store = assign(field_of(manager.clone(), FAILURE), failure.clone());
        let run = self.run_manager(manager, Primitive::IntNe, "generator didn't stop");
        block([store, run, self.field(manager.clone(), FAILURE)])
    }

    /// Resumes a manager, and complains if its state then compares so with that of a finished one.
    fn run_manager(&mut self, manager: &Expr, comparison: Primitive, complaint: &str) -> Expr {
        let Nature::Machine(resume) = self.origin(manager.ty).nature else { return tree::unreachable() };
        let is_wrong = primitive(comparison, [self.field(manager.clone(), STATE), int(FINISHED)]);
        block([
            self.call_core(resume, vec![manager.clone()]),
            when(is_wrong, self.fail(Failure::Runtime, text(complaint))),
        ])
    }
}
