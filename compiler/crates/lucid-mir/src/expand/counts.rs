//! `retain` and `release`.

use super::{Expander, Known, runtime};
use crate::ir::*;
use cranelift_entity::EntityRef;
use lucid_native::layout::OBJECT_COUNT;

/// A function that changes a count, for code that seldom runs to call.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Helper {
    Retain(Type),
    Release(Type),
}

/// The helpers in use, which follow the module's own functions.
#[derive(Clone)]
pub(super) struct Helpers {
    first: usize,
    used: Vec<Helper>,
}

impl Helpers {
    pub(super) fn after(function_count: usize) -> Helpers {
        Helpers { first: function_count, used: Vec::new() }
    }

    pub(super) fn all(self) -> Vec<Helper> {
        self.used
    }

    fn id(&mut self, helper: Helper) -> FunctionId {
        let position = self.used.iter().position(|&used| used == helper).unwrap_or_else(|| {
            self.used.push(helper);
            self.used.len() - 1
        });
        FunctionId::new(self.first + position)
    }
}

impl Helper {
    pub(super) fn declare(self) -> Function {
        let mut function = match self {
            Helper::Retain(ty) => Function::new(format!("retain.{ty}"), &[ty], &[]),
            Helper::Release(ty) => Function::new(format!("release.{ty}"), &[ty], &[]),
        };
        function.blocks[function.entry].is_cold = true;
        function
    }
}

impl Expander<'_, '_> {
    pub(super) fn write_helper(mut self, helper: Helper) -> Function {
        self.code.define(Op::Context, &[], &[self.context]);
        self.change_count(helper, self.code.function.parameters()[0]);
        self.code.terminate(Terminator::Return(Values::new()));
        self.code.finish()
    }

    /// `ty` is `Int` or `Ref`.
    pub(super) fn retain(&mut self, value: ValueId, ty: Type) {
        self.change_count(Helper::Retain(ty), value);
    }

    pub(super) fn release(&mut self, value: ValueId, ty: Type) {
        self.change_count(Helper::Release(ty), value);
    }

    fn change_count(&mut self, change: Helper, value: ValueId) {
        if self.is_known_small(value) {
            return;
        }
        if !self.is_hot {
            let helper = self.helpers.id(change);
            return self.code.effect(Op::Call(helper), &[value]);
        }
        match change {
            Helper::Retain(Type::Int) => self.if_big(value, |this, big| {
                this.add_to_count(big, 1);
            }),
            Helper::Release(Type::Int) => {
                self.if_big(value, |this, big| this.count_down(big, runtime::INT_FREE, value))
            }
            Helper::Retain(_) => self.unless_null(value, |this| {
                this.add_to_count(value, 1);
            }),
            Helper::Release(_) => self.unless_null(value, |this| this.count_down(value, runtime::FREE, value)),
        }
    }

    /// Gives the new count.
    pub(super) fn add_to_count(&mut self, object: ValueId, change: i64) -> ValueId {
        let count = self.load(Storage::U32, object, OBJECT_COUNT);
        let count = self.code.binary_with(BinaryOp::Add, count, change);
        self.store(Storage::U32, object, OBJECT_COUNT, count);
        count
    }

    fn count_down(&mut self, object: ValueId, free: RuntimeFunction, value: ValueId) {
        let count = self.add_to_count(object, -1);
        let count = self.code.unary(UnaryOp::Wrap(Storage::U32), count);
        let was_last = self.code.compare_with(Condition::Eq, count, 0);
        self.rarely(was_last, |this| {
            this.call(free, &[value]);
        });
    }

    fn if_big(&mut self, int: ValueId, action: impl FnOnce(&mut Self, ValueId)) {
        let is_big = self.has_tag_bit(int);
        self.rarely(is_big, |this| {
            let big = this.big_address(int);
            action(this, big);
        });
    }

    fn unless_null(&mut self, object: ValueId, action: impl FnOnce(&mut Self)) {
        if let Known::NotNull | Known::Character = self.known[object] {
            return action(self);
        }
        let (done, is_null) = (self.code.block(&[]), self.is_null(object));
        self.code.exit_if(is_null, done);
        action(self);
        self.code.jump(done, &[]);
        self.code.switch_to(done);
    }
}
