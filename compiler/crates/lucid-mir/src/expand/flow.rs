//! Terminators, and the check of the stack.
//!
//! A function unwinds by leaving its exception in the context and returning zeros. Its caller looks there.

use super::{Expander, runtime};
use crate::ir::*;
use lucid_native::layout::{CONTEXT_EXCEPTION, CONTEXT_STACK_LIMIT};

impl Expander<'_, '_> {
    pub(super) fn terminator(&mut self, mut terminator: Terminator) {
        if let Terminator::Invoke { origin, .. } = terminator {
            self.code.origin = origin;
        }
        terminator.for_each_operand_mut(|value| *value = self.operand(*value));
        match terminator {
            Terminator::SwitchShape { value, cases } => self.switch_shape(value, cases),
            Terminator::Invoke { function, arguments, normal, error, .. } => {
                self.invoke(function, &arguments, normal, error);
            }
            Terminator::Unwind(exception) => {
                self.store(Storage::Address, self.context, CONTEXT_EXCEPTION, exception);
                let escape = self.escape();
                self.code.jump(escape, &[]);
            }
            _ => self.code.terminate(terminator),
        }
    }

    pub(super) fn check_stack(&mut self) {
        let top = self.code.value(Op::StackPointer, &[], Type::Address);
        let top = self.code.unary(UnaryOp::AddressToWord, top);
        let limit = self.load(Storage::Word, self.context, CONTEXT_STACK_LIMIT);
        let is_exhausted = self.code.compare(Condition::UnsignedLt, top, limit);
        let (exhausted, rest) = (self.code.cold_block(&[]), self.code.block(&[]));
        self.code.branch(is_exhausted, exhausted, rest);
        self.code.switch_to(exhausted);
        self.call(runtime::STACK_EXHAUSTED, &[]);
        self.code.switch_to(rest);
    }

    /// The cases cover every shape, so the one with the most needs no test.
    fn switch_shape(&mut self, object: ValueId, mut cases: Vec<(Vec<ShapeId>, Edge)>) {
        let Some(largest) = (0..cases.len()).max_by_key(|&position| cases[position].0.len()) else { return };
        let otherwise = cases.remove(largest).1;
        let cases = cases.iter().flat_map(|(shapes, edge)| shapes.iter().map(|id| (id.as_u32().into(), edge.clone())));
        let value = self.shape_of(object);
        self.code.terminate(Terminator::Switch { value, cases: cases.collect(), otherwise });
    }

    /// Neither successor has been expanded yet, since this block is the only way to them.
    fn invoke(&mut self, function: FunctionId, arguments: &[ValueId], normal: BlockId, error: BlockId) {
        let [results, caught] =
            [normal, error].map(|block| std::mem::take(&mut self.code.function.blocks[block].parameters));
        self.code.define(Op::Call(function), arguments, &results);
        let exception = self.load(Storage::Address, self.context, CONTEXT_EXCEPTION);
        let blocks = &self.code.function.blocks;
        let never_returns =
            blocks[normal].insts.is_empty() && matches!(blocks[normal].terminator, Terminator::Unreachable);
        let only_passes_on = only_unwinds(&self.code.function, error, caught[0]);
        let failed = if only_passes_on { self.escape() } else { self.take_exception(error) };
        self.replace(caught[0], exception);
        if never_returns {
            self.code.jump(failed, &[]);
        } else {
            let has_returned = self.is_null(exception);
            self.code.branch(has_returned, normal, failed);
        }
    }

    /// A block that empties the context's exception, and goes on to `next`.
    fn take_exception(&mut self, next: BlockId) -> BlockId {
        let (here, block) = (self.code.current(), self.code.cold_block(&[]));
        self.code.switch_to(block);
        let null = self.code.zero(Type::Address);
        self.store(Storage::Address, self.context, CONTEXT_EXCEPTION, null);
        self.code.jump(next, &[]);
        self.code.switch_to(here);
        block
    }

    fn escape(&mut self) -> BlockId {
        let block = self.escape.unwrap_or_else(|| {
            let (here, block) = (self.code.current(), self.code.cold_block(&[]));
            self.code.switch_to(block);
            let zeros = self.code.function.results.clone().into_iter().map(|ty| self.code.zero(ty)).collect();
            self.code.terminate(Terminator::Return(zeros));
            self.code.switch_to(here);
            block
        });
        *self.escape.insert(block)
    }
}

/// Whether a block does nothing but leave the function with this exception, by itself or through the next.
fn only_unwinds(function: &Function, block: BlockId, exception: ValueId) -> bool {
    let unwinds = |block: &Block, exception| {
        block.insts.is_empty() && matches!(block.terminator, Terminator::Unwind(thrown) if thrown == exception)
    };
    match &function.blocks[block] {
        Block { insts, terminator: Terminator::Jump(edge), .. }
            if insts.is_empty() && edge.arguments[..] == [exception] =>
        {
            unwinds(&function.blocks[edge.block], function.blocks[edge.block].parameters[0])
        }
        block => unwinds(block, exception),
    }
}
