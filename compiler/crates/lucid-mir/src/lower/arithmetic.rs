//! Primitives on numbers and `bool`, as operations that passes understand, with their checks as branches.
//!
//! A machine integer is a `Word` that is already extended by its own signedness. Three primitives are left for slow
//! paths: `int_to_float`, which gives an infinity where it would fault; `machine_wrap`, which gives the low 64 bits; and
//! `machine_to_int`, which reads its word as unsigned.

use super::Lowering;
use super::represent::machine_storage;
use crate::ir::{BinaryOp, Condition, IntOp, Op, OverflowOp, Type, UnaryOp, ValueId};
use lucid_core::{Fault, Machine, Primitive, TypeId, TypeKind};

/// Every integer up to this size is a float.
const EXACT_FLOAT_LIMIT: i64 = 1 << 53;

impl Lowering<'_> {
    /// The result, if the primitive is of this kind. `first` is the type of its first operand.
    pub(super) fn arithmetic(
        &mut self,
        primitive: Primitive,
        operands: &[ValueId],
        first: Option<TypeId>,
        result: TypeId,
    ) -> Option<ValueId> {
        use Primitive::*;
        let (a, b) = (*operands.first()?, *operands.last()?);
        let machine = first.into_iter().chain([result]).find_map(|ty| match self.program.types[ty].kind {
            TypeKind::Machine(machine) => Some(machine),
            _ => None,
        });
        if let Some(result) = machine.and_then(|machine| self.machine_arithmetic(primitive, machine, a, b)) {
            return Some(result);
        }
        Some(match primitive {
            BoolNot => self.code.unary(UnaryOp::Not, a),
            BoolToInt => self.code.unary(UnaryOp::BoolToWord, a),
            BoolEq | IntEq | FloatEq => self.code.compare(Condition::Eq, a, b),
            IntNe | FloatNe => self.code.compare(Condition::Ne, a, b),
            IntLt | FloatLt => self.code.compare(Condition::Lt, a, b),
            IntLe | FloatLe => self.code.compare(Condition::Le, a, b),
            IntGt | FloatGt => self.code.compare(Condition::Gt, a, b),
            IntGe | FloatGe => self.code.compare(Condition::Ge, a, b),

            IntAdd => self.int(IntOp::Add, a, b),
            IntSub => self.int(IntOp::Sub, a, b),
            IntMul => self.int(IntOp::Mul, a, b),
            IntAnd => self.int(IntOp::And, a, b),
            IntOr => self.int(IntOp::Or, a, b),
            IntXor => self.int(IntOp::Xor, a, b),
            IntFloorDiv => self.checked_int(IntOp::FloorDiv, a, b, Condition::Eq, Fault::DivisionByZero),
            IntMod => self.checked_int(IntOp::Mod, a, b, Condition::Eq, Fault::RemainderByZero),
            IntShl => self.checked_int(IntOp::Shl, a, b, Condition::Lt, Fault::NegativeShift),
            IntShr => self.checked_int(IntOp::Shr, a, b, Condition::Lt, Fault::NegativeShift),
            IntNeg => {
                let zero = self.code.int(0);
                self.int(IntOp::Sub, zero, a)
            }
            IntToFloat => self.int_to_float(a),
            IntTrueDiv => self.true_division(a, b),

            FloatAdd => self.code.binary(BinaryOp::FloatAdd, a, b),
            FloatSub => self.code.binary(BinaryOp::FloatSub, a, b),
            FloatMul => self.code.binary(BinaryOp::FloatMul, a, b),
            FloatDiv => self.code.binary(BinaryOp::FloatDiv, a, b),
            FloatNeg => self.code.unary(UnaryOp::FloatNeg, a),
            FloatAbs => self.code.unary(UnaryOp::FloatAbs, a),
            FloatSqrt => self.code.unary(UnaryOp::FloatSqrt, a),
            MathFloor => self.code.unary(UnaryOp::FloatFloor, a),
            MathCeil => self.code.unary(UnaryOp::FloatCeil, a),
            Float32FromFloat => self.code.unary(UnaryOp::FloatToFloat32, a),
            Float32ToFloat => self.code.unary(UnaryOp::Float32ToFloat, a),
            _ => return None,
        })
    }

    fn int(&mut self, op: IntOp, a: ValueId, b: ValueId) -> ValueId {
        self.code.value(Op::Int(op), &[a, b], Type::Int)
    }

    /// Faults if `b` stands in this relation to zero.
    fn checked_int(&mut self, op: IntOp, a: ValueId, b: ValueId, bad: Condition, fault: Fault) -> ValueId {
        let zero = self.code.int(0);
        let is_bad = self.code.compare(bad, b, zero);
        self.fault_if(is_bad, fault);
        self.int(op, a, b)
    }

    fn int_to_float(&mut self, int: ValueId) -> ValueId {
        let is_small = self.code.value(Op::IsSmall, &[int], Type::Bool);
        let slow = |this: &mut Self| {
            let float = this.plain_primitive(Primitive::IntToFloat, &[int], Type::Float);
            let is_infinite = this.is_infinite(float);
            this.fault_if(is_infinite, Fault::IntTooLargeForFloat);
            float
        };
        self.usually(is_small, |this| this.small_to_float(int), slow)
    }

    /// Dividing two exact floats rounds once, as it must.
    fn true_division(&mut self, a: ValueId, b: ValueId) -> ValueId {
        let (done, inexact) = (self.code.block(&[Type::Float]), self.code.cold_block(&[]));
        let [dividend, divisor] = [a, b].map(|int| {
            let is_small = self.code.value(Op::IsSmall, &[int], Type::Bool);
            self.code.exit_unless(is_small, inexact);
            let word = self.code.value(Op::Untag, &[int], Type::Word);
            let shifted = self.code.binary_with(BinaryOp::Add, word, EXACT_FLOAT_LIMIT);
            let is_exact = self.code.compare_with(Condition::UnsignedLe, shifted, 2 * EXACT_FLOAT_LIMIT);
            self.code.exit_unless(is_exact, inexact);
            self.code.unary(UnaryOp::WordToFloat, word)
        });
        let quotient = self.code.binary(BinaryOp::FloatDiv, dividend, divisor);
        self.code.jump(done, &[quotient]);

        self.code.switch_to(inexact);
        let quotient = self.plain_primitive(Primitive::IntTrueDiv, &[a, b], Type::Float);
        let (is_infinite, zero) = (self.is_infinite(quotient), self.code.int(0));
        let has_divisor = self.code.compare(Condition::Ne, b, zero);
        let overflows = self.code.binary(BinaryOp::And, is_infinite, has_divisor);
        self.fault_if(overflows, Fault::QuotientTooLargeForFloat);
        self.code.jump(done, &[quotient]);
        self.enter(done)[0]
    }

    fn small_to_float(&mut self, int: ValueId) -> ValueId {
        let word = self.code.value(Op::Untag, &[int], Type::Word);
        self.code.unary(UnaryOp::WordToFloat, word)
    }

    fn is_infinite(&mut self, float: ValueId) -> ValueId {
        let (size, infinity) = (self.code.unary(UnaryOp::FloatAbs, float), self.code.float(f64::INFINITY));
        self.code.compare(Condition::Eq, size, infinity)
    }

    fn machine_arithmetic(
        &mut self,
        primitive: Primitive,
        machine: Machine,
        a: ValueId,
        b: ValueId,
    ) -> Option<ValueId> {
        use Primitive::*;
        Some(match (primitive, machine.signed) {
            (MachineWrap, _) => {
                let is_small = self.code.value(Op::IsSmall, &[a], Type::Bool);
                let low = self.usually(
                    is_small,
                    |this| this.code.value(Op::Untag, &[a], Type::Word),
                    |this| this.plain_primitive(MachineWrap, &[a], Type::Word),
                );
                self.wrap(machine, low)
            }
            (MachineToInt, _) if machine.bits < 64 => self.code.value(Op::Tag, &[a], Type::Int),
            (MachineToInt, true) => self.code.value(Op::IntFromWord, &[a], Type::Int),
            (MachineToInt, false) => {
                let fits = self.code.compare_with(Condition::Ge, a, 0);
                self.usually(
                    fits,
                    |this| this.code.value(Op::IntFromWord, &[a], Type::Int),
                    |this| this.plain_primitive(MachineToInt, &[a], Type::Int),
                )
            }
            (MachineAdd, _) => self.overflowing(machine, (BinaryOp::Add, OverflowOp::Add), a, b),
            (MachineSub, _) => self.overflowing(machine, (BinaryOp::Sub, OverflowOp::Sub), a, b),
            (MachineMul, _) => self.overflowing(machine, (BinaryOp::Mul, OverflowOp::Mul), a, b),
            (MachineFloorDiv, true) => self.code.floor_division(a, b),
            (MachineMod, true) => self.code.floor_remainder(a, b),
            (MachineFloorDiv, false) => self.code.binary(BinaryOp::UnsignedDiv, a, b),
            (MachineMod, false) => self.code.binary(BinaryOp::UnsignedRem, a, b),
            (MachineAnd, _) => self.code.binary(BinaryOp::And, a, b),
            (MachineOr, _) => self.code.binary(BinaryOp::Or, a, b),
            (MachineXor, _) => self.code.binary(BinaryOp::Xor, a, b),
            (MachineShl, _) => {
                let shifted = self.code.binary(BinaryOp::Shl, a, b);
                self.wrap(machine, shifted)
            }
            (MachineShr, true) => self.code.binary(BinaryOp::Shr, a, b),
            (MachineShr, false) => self.code.binary(BinaryOp::UnsignedShr, a, b),
            (MachineEq, _) => self.code.compare(Condition::Eq, a, b),
            (MachineLt, true) => self.code.compare(Condition::Lt, a, b),
            (MachineLe, true) => self.code.compare(Condition::Le, a, b),
            (MachineLt, false) => self.code.compare(Condition::UnsignedLt, a, b),
            (MachineLe, false) => self.code.compare(Condition::UnsignedLe, a, b),
            _ => return None,
        })
    }

    /// An operation that wraps for an unsigned type and faults for a signed one.
    fn overflowing(&mut self, machine: Machine, op: (BinaryOp, OverflowOp), a: ValueId, b: ValueId) -> ValueId {
        let (result, overflows) = if machine.signed && machine.bits == 64 {
            self.code.overflowing(op.1, a, b)
        } else {
            let wide = self.code.binary(op.0, a, b);
            let result = self.wrap(machine, wide);
            if !machine.signed {
                return result;
            }
            (result, self.code.compare(Condition::Ne, result, wide))
        };
        self.fault_if(overflows, Fault::MachineOverflow);
        result
    }

    fn wrap(&mut self, machine: Machine, word: ValueId) -> ValueId {
        if machine.bits == 64 { word } else { self.code.unary(UnaryOp::Wrap(machine_storage(machine)), word) }
    }

    /// The value of `fast` if the condition holds, and otherwise that of `slow`, which is cold.
    fn usually(
        &mut self,
        condition: ValueId,
        fast: impl FnOnce(&mut Self) -> ValueId,
        slow: impl FnOnce(&mut Self) -> ValueId,
    ) -> ValueId {
        let unusual = self.code.cold_block(&[]);
        self.code.exit_unless(condition, unusual);
        let value = fast(self);
        let done = self.code.block(&[self.code.ty(value)]);
        self.code.jump(done, &[value]);
        self.code.switch_to(unusual);
        let value = slow(self);
        self.code.jump(done, &[value]);
        self.enter(done)[0]
    }
}
