//! The Cranelift instructions for each of MIR's.

use super::function::Translator;
use super::target::machine_type;
use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::immediates::{Ieee32, Ieee64};
use cranelift_codegen::ir::types::{self, F32, F64, I8, I16, I32, I64};
use cranelift_codegen::ir::{InstBuilder, MemFlagsData, StackSlotData, StackSlotKind, Value};
use lucid_mir::ir::{BinaryOp, Condition, Constant, Op, OverflowOp, Storage, UnaryOp};

/// Every access is known to be aligned and to have memory behind it.
const ACCESS: MemFlagsData = MemFlagsData::trusted();

impl Translator<'_> {
    pub(super) fn instruction(&mut self, op: &Op, operands: &[Value]) -> Vec<Value> {
        let result = match (op, operands) {
            (Op::Constant(constant), _) => self.constant(constant),
            (&Op::Unary(op), &[a]) => self.unary(op, a),
            (&Op::Binary(op), &[a, b]) => self.binary(op, a, b),
            (&Op::Compare(condition), &[a, b]) => self.compare(condition, a, b),
            (&Op::Overflowing(op), &[a, b]) => return <[Value; 2]>::from(self.overflowing(op, a, b)).to_vec(),
            (Op::Select, &[condition, a, b]) => self.code.ins().select(condition, a, b),
            (Op::Context, _) => self.context,
            (&Op::Load { storage, offset }, &[base]) => {
                let stored = self.code.ins().load(stored_type(storage), ACCESS, base, offset);
                self.extend(storage, stored)
            }
            (&Op::Store { storage, offset }, &[base, value]) => {
                let stored = self.narrow(storage, value);
                self.code.ins().store(ACCESS, stored, base, offset);
                return Vec::new();
            }
            (&Op::Offset { stride }, &[base, index]) => {
                let distance = self.code.ins().imul_imm_u(index, i64::from(stride));
                self.code.ins().iadd(base, distance)
            }
            (&Op::StackSlot(size), _) => {
                let slot = self.code.create_sized_stack_slot(StackSlotData::new(StackSlotKind::ExplicitSlot, size, 3));
                self.code.ins().stack_addr(I64, slot, 0)
            }
            (Op::Data(bytes), _) => self.code.ins().iconst(I64, bytes.as_ptr().expose_provenance() as i64),
            (Op::StackPointer, _) => self.code.ins().get_stack_pointer(I64),
            _ => unreachable!("`{op}` is not an instruction of expanded MIR"),
        };
        vec![result]
    }

    fn constant(&mut self, constant: &Constant) -> Value {
        let code = self.code.ins();
        match *constant {
            Constant::Bool(value) => code.iconst(I8, i64::from(value)),
            Constant::Word(value) => code.iconst(I64, value),
            Constant::Float32(bits) => code.f32const(Ieee32::with_bits(bits)),
            Constant::Float(bits) => code.f64const(Ieee64::with_bits(bits)),
            Constant::Null => code.iconst(I64, 0),
            Constant::Int(_) | Constant::Str(_) | Constant::Bytes(_) => unreachable!("expansion leaves no {constant}"),
        }
    }

    fn unary(&mut self, op: UnaryOp, a: Value) -> Value {
        match op {
            UnaryOp::Not => self.code.ins().icmp_imm_u(IntCC::Equal, a, 0),
            UnaryOp::BoolToWord => self.code.ins().uextend(I64, a),
            UnaryOp::Wrap(storage) => {
                let narrow = self.narrow(storage, a);
                self.extend(storage, narrow)
            }
            UnaryOp::FloatNeg => self.code.ins().fneg(a),
            UnaryOp::FloatAbs => self.code.ins().fabs(a),
            UnaryOp::FloatSqrt => self.code.ins().sqrt(a),
            UnaryOp::FloatFloor => self.code.ins().floor(a),
            UnaryOp::FloatCeil => self.code.ins().ceil(a),
            UnaryOp::WordToFloat => self.code.ins().fcvt_from_sint(F64, a),
            UnaryOp::FloatToWord => self.code.ins().fcvt_to_sint_sat(I64, a),
            UnaryOp::FloatToFloat32 => self.code.ins().fdemote(F32, a),
            UnaryOp::Float32ToFloat => self.code.ins().fpromote(F64, a),
            UnaryOp::AddressToWord | UnaryOp::WordToAddress => a,
        }
    }

    fn binary(&mut self, op: BinaryOp, a: Value, b: Value) -> Value {
        let code = self.code.ins();
        match op {
            BinaryOp::Add => code.iadd(a, b),
            BinaryOp::Sub => code.isub(a, b),
            BinaryOp::Mul => code.imul(a, b),
            BinaryOp::Div => code.sdiv(a, b),
            BinaryOp::Rem => code.srem(a, b),
            BinaryOp::UnsignedDiv => code.udiv(a, b),
            BinaryOp::UnsignedRem => code.urem(a, b),
            BinaryOp::And => code.band(a, b),
            BinaryOp::Or => code.bor(a, b),
            BinaryOp::Xor => code.bxor(a, b),
            BinaryOp::Shl => code.ishl(a, b),
            BinaryOp::Shr => code.sshr(a, b),
            BinaryOp::UnsignedShr => code.ushr(a, b),
            BinaryOp::RotateRight => code.rotr(a, b),
            BinaryOp::FloatAdd => code.fadd(a, b),
            BinaryOp::FloatSub => code.fsub(a, b),
            BinaryOp::FloatMul => code.fmul(a, b),
            BinaryOp::FloatDiv => code.fdiv(a, b),
        }
    }

    /// Of floats, only `!=` holds for a NaN.
    fn compare(&mut self, condition: Condition, a: Value, b: Value) -> Value {
        let (of_words, of_floats) = match condition {
            Condition::Eq => (IntCC::Equal, FloatCC::Equal),
            Condition::Ne => (IntCC::NotEqual, FloatCC::NotEqual),
            Condition::Lt => (IntCC::SignedLessThan, FloatCC::LessThan),
            Condition::Le => (IntCC::SignedLessThanOrEqual, FloatCC::LessThanOrEqual),
            Condition::Gt => (IntCC::SignedGreaterThan, FloatCC::GreaterThan),
            Condition::Ge => (IntCC::SignedGreaterThanOrEqual, FloatCC::GreaterThanOrEqual),
            Condition::UnsignedLt => return self.code.ins().icmp(IntCC::UnsignedLessThan, a, b),
            Condition::UnsignedLe => return self.code.ins().icmp(IntCC::UnsignedLessThanOrEqual, a, b),
        };
        let is_float = self.code.func.dfg.value_type(a).is_float();
        if is_float { self.code.ins().fcmp(of_floats, a, b) } else { self.code.ins().icmp(of_words, a, b) }
    }

    fn overflowing(&mut self, op: OverflowOp, a: Value, b: Value) -> (Value, Value) {
        match op {
            OverflowOp::Add => self.code.ins().sadd_overflow(a, b),
            OverflowOp::Sub => self.code.ins().ssub_overflow(a, b),
            OverflowOp::Mul => self.code.ins().smul_overflow(a, b),
        }
    }

    fn narrow(&mut self, storage: Storage, value: Value) -> Value {
        let stored = stored_type(storage);
        if stored == machine_type(storage.loaded_type()) { value } else { self.code.ins().ireduce(stored, value) }
    }

    fn extend(&mut self, storage: Storage, stored: Value) -> Value {
        match storage {
            Storage::I8 | Storage::I16 | Storage::I32 => self.code.ins().sextend(I64, stored),
            Storage::U8 | Storage::U16 | Storage::U32 => self.code.ins().uextend(I64, stored),
            _ => stored,
        }
    }
}

fn stored_type(storage: Storage) -> types::Type {
    match storage {
        Storage::I8 | Storage::U8 => I8,
        Storage::I16 | Storage::U16 => I16,
        Storage::I32 | Storage::U32 => I32,
        _ => machine_type(storage.loaded_type()),
    }
}
