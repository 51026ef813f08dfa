//! The LLVM instructions for each of MIR's. None carries a flag that would let LLVM assume more than MIR promises.

use super::function::FunctionWriter;
use super::spelling::{result_type, stored_type, type_name};
use crate::names::{function_name, list};
use lucid_mir::ir::*;

impl FunctionWriter<'_> {
    pub(super) fn instruction(&mut self, inst: &Inst) {
        let (instruction, result_type) = match (&inst.op, &inst.operands[..]) {
            (&Op::Store { storage, offset }, &[base, value]) => (self.store(storage, base, offset, value), None),
            (&Op::Overflowing(op), &[a, b]) => {
                let name = match op {
                    OverflowOp::Add => "sadd",
                    OverflowOp::Sub => "ssub",
                    OverflowOp::Mul => "smul",
                };
                let pair = result_type(&[Type::Word, Type::Bool]);
                (self.intrinsic(&pair, &format!("{name}.with.overflow.i64"), &[a, b]), Some(pair))
            }
            (&Op::Call(callee), arguments) => {
                let function = &self.module.functions[callee];
                let arguments: String = arguments.iter().map(|&it| format!(", {}", self.typed(it))).collect();
                let (results, name) = (result_type(&function.results), function_name(callee, function));
                (format!("call {results} @{name}(i8* %context{arguments})"), Some(results))
            }
            (Op::Runtime(function), arguments) => (self.call_runtime(function, arguments), None),
            (op, operands) => (self.expression(op, operands), None),
        };
        match (&inst.results[..], result_type) {
            ([], _) => self.line(instruction),
            (several @ [_, _, ..], Some(ty)) => {
                let all = self.temporary(instruction);
                for (position, &result) in several.iter().enumerate() {
                    self.define(result, format_args!("extractvalue {ty} {all}, {position}"));
                }
            }
            (results, _) => self.define(results[0], instruction),
        }
    }

    /// Writes any steps that come first, and gives the last.
    fn expression(&mut self, op: &Op, operands: &[ValueId]) -> String {
        match (op, operands) {
            (&Op::Unary(op), &[a]) => self.unary(op, a),
            (&Op::Binary(op), &[a, b]) => self.binary(op, a, b),
            (&Op::Compare(condition), &[a, b]) => {
                let is_float = matches!(self.function.ty(a), Type::Float | Type::Float32);
                format!("{} {}, {}", comparison(condition, is_float), self.typed(a), self.name(b))
            }
            (Op::Select, _) => format!("select {}", list(operands.iter().map(|&operand| self.typed(operand)))),
            (&Op::Load { storage, offset }, &[base]) => {
                let (stored, conversion) = stored_type(storage);
                let load = format!("load {stored}, {}", self.place(stored, base, offset));
                let Some(conversion) = conversion else { return load };
                format!("{conversion} {stored} {} to {}", self.temporary(load), type_name(storage.loaded_type()))
            }
            (Op::Offset { stride }, &[base, index]) => {
                let element = format!("[{stride} x i8]");
                let elements = self.temporary(format!("bitcast {} to {element}*", self.typed(base)));
                format!("getelementptr inbounds {element}, {element}* {elements}, {}, i64 0", self.typed(index))
            }
            (Op::StackPointer, _) => {
                self.globals.declarations.insert("i8* @llvm.frameaddress.p0i8(i32)".to_owned());
                "call i8* @llvm.frameaddress.p0i8(i32 0)".to_owned()
            }
            _ => unreachable!("`{op}` is not an instruction of expanded MIR"),
        }
    }

    fn unary(&mut self, op: UnaryOp, a: ValueId) -> String {
        let operand = self.typed(a);
        let converted = |conversion| format!("{conversion} {operand} to {}", type_name(op.types().1));
        match op {
            UnaryOp::Not => format!("xor {operand}, true"),
            UnaryOp::FloatNeg => format!("fneg {operand}"),
            UnaryOp::BoolToWord => converted("zext"),
            UnaryOp::WordToFloat => converted("sitofp"),
            UnaryOp::FloatToWord => converted("fptosi"),
            UnaryOp::FloatToFloat32 => converted("fptrunc"),
            UnaryOp::Float32ToFloat => converted("fpext"),
            UnaryOp::AddressToWord => converted("ptrtoint"),
            UnaryOp::WordToAddress => converted("inttoptr"),
            UnaryOp::Wrap(storage) => match stored_type(storage) {
                (narrow, Some(extension)) => {
                    format!("{extension} {narrow} {} to i64", self.temporary(format!("trunc {operand} to {narrow}")))
                }
                (_, None) => converted("bitcast"),
            },
            UnaryOp::FloatAbs => self.intrinsic("double", "fabs.f64", &[a]),
            UnaryOp::FloatSqrt => self.intrinsic("double", "sqrt.f64", &[a]),
            UnaryOp::FloatFloor => self.intrinsic("double", "floor.f64", &[a]),
            UnaryOp::FloatCeil => self.intrinsic("double", "ceil.f64", &[a]),
        }
    }

    fn binary(&mut self, op: BinaryOp, a: ValueId, b: ValueId) -> String {
        let name = match op {
            BinaryOp::Add => "add",
            BinaryOp::Sub => "sub",
            BinaryOp::Mul => "mul",
            BinaryOp::Div => "sdiv",
            BinaryOp::Rem => "srem",
            BinaryOp::UnsignedDiv => "udiv",
            BinaryOp::UnsignedRem => "urem",
            BinaryOp::And => "and",
            BinaryOp::Or => "or",
            BinaryOp::Xor => "xor",
            BinaryOp::Shl => "shl",
            BinaryOp::Shr => "ashr",
            BinaryOp::UnsignedShr => "lshr",
            BinaryOp::RotateRight => return self.intrinsic("i64", "fshr.i64", &[a, a, b]),
            BinaryOp::FloatAdd => "fadd",
            BinaryOp::FloatSub => "fsub",
            BinaryOp::FloatMul => "fmul",
            BinaryOp::FloatDiv => "fdiv",
        };
        format!("{name} {}, {}", self.typed(a), self.name(b))
    }

    fn store(&mut self, storage: Storage, base: ValueId, offset: i32, value: ValueId) -> String {
        let (stored, conversion) = stored_type(storage);
        let value = match (storage, conversion) {
            (_, None) => self.name(value),
            (Storage::Bool, _) => self.temporary(format!("zext {} to {stored}", self.typed(value))),
            _ => self.temporary(format!("trunc {} to {stored}", self.typed(value))),
        };
        format!("store {stored} {value}, {}", self.place(stored, base, offset))
    }

    /// A pointer to a `stored`, with its type.
    fn place(&mut self, stored: &str, base: ValueId, offset: i32) -> String {
        let mut address = self.name(base);
        if offset != 0 {
            address = self.temporary(format!("getelementptr inbounds i8, i8* {address}, i64 {offset}"));
        }
        format!("{stored}* {}", self.temporary(format!("bitcast i8* {address} to {stored}*")))
    }

    fn intrinsic(&mut self, result: &str, name: &str, arguments: &[ValueId]) -> String {
        let parameters = list(arguments.iter().map(|&argument| self.type_of(argument))).to_string();
        self.globals.declarations.insert(format!("{result} @llvm.{name}({parameters})"));
        format!("call {result} @llvm.{name}({})", list(arguments.iter().map(|&argument| self.typed(argument))))
    }

    /// No function of the runtime takes a `bool`, and of one that it gives only the lowest bit is read, so no target's
    /// rules for extending one matter.
    fn call_runtime(&mut self, function: &RuntimeFunction, arguments: &[ValueId]) -> String {
        let callee = format!("{} @{}", result_type(function.result.as_slice()), function.symbol);
        let parameters = list(function.parameters.iter().map(|&ty| type_name(ty)));
        self.globals.declarations.insert(format!("{callee}({parameters}) nounwind"));
        format!("call {callee}({})", list(arguments.iter().map(|&argument| self.typed(argument))))
    }
}

/// Of floats, only `!=` holds for a NaN.
fn comparison(condition: Condition, is_float: bool) -> &'static str {
    let (of_words, of_floats) = match condition {
        Condition::Eq => ("icmp eq", "fcmp oeq"),
        Condition::Ne => ("icmp ne", "fcmp une"),
        Condition::Lt => ("icmp slt", "fcmp olt"),
        Condition::Le => ("icmp sle", "fcmp ole"),
        Condition::Gt => ("icmp sgt", "fcmp ogt"),
        Condition::Ge => ("icmp sge", "fcmp oge"),
        Condition::UnsignedLt => return "icmp ult",
        Condition::UnsignedLe => return "icmp ule",
    };
    if is_float { of_floats } else { of_words }
}
