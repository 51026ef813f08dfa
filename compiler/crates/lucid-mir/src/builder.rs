//! Writes a function one instruction at a time.

use crate::ir::*;
use num_bigint::BigInt;

/// Appends to a *current block* of the function that it holds. A block ends in `Unreachable` until it is terminated.
pub struct FunctionBuilder {
    pub function: Function,
    /// Given to each new instruction.
    pub origin: Option<Origin>,
    current: BlockId,
}

impl FunctionBuilder {
    /// Starts in the entry block of a new function.
    pub fn new(name: impl Into<String>, parameters: &[Type], results: &[Type]) -> Self {
        Self::resume(Function::new(name, parameters, results))
    }

    /// Goes on with an existing function, in its entry block.
    pub fn resume(function: Function) -> Self {
        Self { current: function.entry, function, origin: None }
    }

    /// Lends a builder for an existing function.
    pub fn edit<T>(function: &mut Function, edit: impl FnOnce(&mut Self) -> T) -> T {
        let mut builder = Self::resume(std::mem::replace(function, Function::new("", &[], &[])));
        let outcome = edit(&mut builder);
        *function = builder.finish();
        outcome
    }

    pub fn finish(self) -> Function {
        self.function
    }

    pub fn current(&self) -> BlockId {
        self.current
    }

    pub fn switch_to(&mut self, block: BlockId) {
        self.current = block;
    }

    pub fn ty(&self, value: ValueId) -> Type {
        self.function.ty(value)
    }

    /// A new block, which is cold if the current one is.
    pub fn block(&mut self, parameters: &[Type]) -> BlockId {
        let is_cold = self.function.blocks[self.current].is_cold;
        self.function.add_block(parameters, is_cold)
    }

    pub fn cold_block(&mut self, parameters: &[Type]) -> BlockId {
        self.function.add_block(parameters, true)
    }

    pub fn parameters(&self, block: BlockId) -> Values {
        Values::from_slice(&self.function.blocks[block].parameters)
    }

    /// Appends an instruction with new results of these types.
    pub fn emit(&mut self, op: Op, operands: &[ValueId], results: &[Type]) -> Values {
        let results: Values = results.iter().map(|&ty| self.function.add_value(ty)).collect();
        self.define(op, operands, &results);
        results
    }

    /// Appends an instruction whose results already exist.
    pub fn define(&mut self, op: Op, operands: &[ValueId], results: &[ValueId]) {
        self.push(Inst::new(op, operands, results, self.origin));
    }

    pub fn push(&mut self, inst: Inst) {
        self.function.blocks[self.current].insts.push(inst);
    }

    /// Appends an instruction with one result.
    pub fn value(&mut self, op: Op, operands: &[ValueId], ty: Type) -> ValueId {
        self.emit(op, operands, &[ty])[0]
    }

    /// Appends an instruction without results.
    pub fn effect(&mut self, op: Op, operands: &[ValueId]) {
        self.define(op, operands, &[]);
    }

    /// `Null` is taken to be a `Ref`; [`Self::zero`] makes the other kind.
    pub fn constant(&mut self, constant: Constant) -> ValueId {
        let ty = constant.ty();
        self.value(Op::Constant(constant), &[], ty)
    }

    pub fn zero(&mut self, ty: Type) -> ValueId {
        self.value(Op::Constant(Constant::zero(ty)), &[], ty)
    }

    pub fn bool(&mut self, value: bool) -> ValueId {
        self.constant(Constant::Bool(value))
    }

    pub fn word(&mut self, value: i64) -> ValueId {
        self.constant(Constant::Word(value))
    }

    pub fn int(&mut self, value: impl Into<BigInt>) -> ValueId {
        self.constant(Constant::Int(value.into()))
    }

    pub fn float(&mut self, value: f64) -> ValueId {
        self.constant(Constant::Float(value.to_bits()))
    }

    pub fn unary(&mut self, op: UnaryOp, operand: ValueId) -> ValueId {
        self.value(Op::Unary(op), &[operand], op.types().1)
    }

    pub fn binary(&mut self, op: BinaryOp, a: ValueId, b: ValueId) -> ValueId {
        self.value(Op::Binary(op), &[a, b], self.ty(a))
    }

    /// A word operation whose second operand is a constant.
    pub fn binary_with(&mut self, op: BinaryOp, a: ValueId, b: i64) -> ValueId {
        let b = self.word(b);
        self.binary(op, a, b)
    }

    pub fn compare(&mut self, condition: Condition, a: ValueId, b: ValueId) -> ValueId {
        self.value(Op::Compare(condition), &[a, b], Type::Bool)
    }

    /// Compares a word with a constant.
    pub fn compare_with(&mut self, condition: Condition, a: ValueId, b: i64) -> ValueId {
        let b = self.word(b);
        self.compare(condition, a, b)
    }

    /// The wrapped result, and whether it overflowed.
    pub fn overflowing(&mut self, op: OverflowOp, a: ValueId, b: ValueId) -> (ValueId, ValueId) {
        let results = self.emit(Op::Overflowing(op), &[a, b], &[Type::Word, Type::Bool]);
        (results[0], results[1])
    }

    /// Signed words, rounded down. The divisor is neither 0 nor -1.
    pub fn floor_division(&mut self, a: ValueId, b: ValueId) -> ValueId {
        let (quotient, remainder) = (self.binary(BinaryOp::Div, a, b), self.binary(BinaryOp::Rem, a, b));
        let was_rounded_up = self.opposes(remainder, b);
        let excess = self.unary(UnaryOp::BoolToWord, was_rounded_up);
        self.binary(BinaryOp::Sub, quotient, excess)
    }

    /// What [`Self::floor_division`] leaves, which has the divisor's sign.
    pub fn floor_remainder(&mut self, a: ValueId, b: ValueId) -> ValueId {
        let remainder = self.binary(BinaryOp::Rem, a, b);
        let has_wrong_sign = self.opposes(remainder, b);
        let corrected = self.binary(BinaryOp::Add, remainder, b);
        self.select(has_wrong_sign, corrected, remainder)
    }

    /// The quotient or remainder of words. For a negative `a`, `a // b` is `~(~a // b)`.
    /// So one unsigned division serves both signs, without a branch.
    pub fn by_positive_divisor(&mut self, op: IntOp, a: ValueId, b: ValueId) -> ValueId {
        let sign = self.binary_with(BinaryOp::Shr, a, 63);
        let flipped = self.binary(BinaryOp::Xor, a, sign);
        let quotient = self.binary(BinaryOp::UnsignedDiv, flipped, b);
        let quotient = self.binary(BinaryOp::Xor, quotient, sign);
        if op == IntOp::FloorDiv {
            return quotient;
        }
        let multiple = self.binary(BinaryOp::Mul, quotient, b);
        self.binary(BinaryOp::Sub, a, multiple)
    }

    /// Whether a remainder is not zero, and differs from its divisor in sign.
    fn opposes(&mut self, remainder: ValueId, divisor: ValueId) -> ValueId {
        let signs = self.binary(BinaryOp::Xor, remainder, divisor);
        let (differ, is_left) =
            (self.compare_with(Condition::Lt, signs, 0), self.compare_with(Condition::Ne, remainder, 0));
        self.binary(BinaryOp::And, differ, is_left)
    }

    pub fn select(&mut self, condition: ValueId, then: ValueId, otherwise: ValueId) -> ValueId {
        self.value(Op::Select, &[condition, then, otherwise], self.ty(then))
    }

    /// Ends the current block, which stays current.
    pub fn terminate(&mut self, terminator: Terminator) {
        self.function.blocks[self.current].terminator = terminator;
    }

    pub fn jump(&mut self, block: BlockId, arguments: &[ValueId]) {
        self.terminate(Terminator::Jump(Edge::new(block, arguments)));
    }

    /// Takes edges, or blocks without parameters.
    pub fn branch(&mut self, condition: ValueId, then: impl Into<Edge>, otherwise: impl Into<Edge>) {
        self.terminate(Terminator::Branch { condition, then: then.into(), otherwise: otherwise.into() });
    }

    /// Leaves by `exit` if the condition holds, and otherwise goes on in a new block.
    pub fn exit_if(&mut self, condition: ValueId, exit: impl Into<Edge>) {
        let rest = self.block(&[]);
        self.branch(condition, exit, rest);
        self.switch_to(rest);
    }

    /// Goes on in a new block if the condition holds, and otherwise leaves by `exit`.
    pub fn exit_unless(&mut self, condition: ValueId, exit: impl Into<Edge>) {
        let rest = self.block(&[]);
        self.branch(condition, rest, exit);
        self.switch_to(rest);
    }
}
