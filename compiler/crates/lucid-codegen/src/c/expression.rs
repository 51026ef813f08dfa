//! The C expression for each instruction.

use super::spelling::{constant, storage_name};
use crate::names::{function_name, list};
use lucid_mir::ir::{BinaryOp, Condition, Module, Op, Storage, Type, UnaryOp};
use std::fmt::{Display, Formatter, Result};

#[derive(Clone)]
pub(super) struct Expression {
    text: String,
    /// Whether it needs parentheses to be an operand of an operator.
    is_loose: bool,
}

impl Expression {
    /// A name, a literal or a call.
    pub(super) fn tight(text: String) -> Expression {
        Expression { text, is_loose: false }
    }

    fn loose(text: String) -> Expression {
        Expression { text, is_loose: true }
    }

    pub(super) fn len(&self) -> usize {
        self.text.len()
    }

    pub(super) fn operand(&self) -> String {
        if self.is_loose { format!("({})", self.text) } else { self.text.clone() }
    }

    /// `operand_type` is that of the first operand. An operation with several results is not an expression, unless it is
    /// a call.
    pub(super) fn of(op: &Op, operands: &[Expression], operand_type: Option<Type>, module: &Module) -> Expression {
        let call = |name: &str| {
            let separator = if name.ends_with('(') || operands.is_empty() { "" } else { ", " };
            Expression::tight(format!("{name}{separator}{})", list(operands)))
        };
        match (op, operands) {
            (Op::Constant(value), _) => Expression::tight(constant(value)),
            (&Op::Unary(op), [a]) => unary(op, a),
            (&Op::Binary(op), [a, b]) => binary(op, a, b, operand_type == Some(Type::Bool)),
            (&Op::Compare(condition), [a, b]) => comparison(condition, a, b),
            (Op::Select, [condition, a, b]) => {
                Expression::loose(format!("{} ? {} : {}", condition.operand(), a.operand(), b.operand()))
            }
            (&Op::Call(callee), _) => call(&format!("{}(context", function_name(callee, &module.functions[callee]))),
            (Op::Runtime(function), _) => call(&format!("{}(", function.symbol)),
            (Op::Context, _) => Expression::tight("context".to_owned()),
            (&Op::Load { storage, offset }, [base]) => {
                let load = format!("LOAD({}, {base}, {offset})", storage_name(storage));
                let is_narrow = storage.loaded_type() == Type::Word && storage != Storage::Word;
                Expression::tight(if is_narrow { format!("(int64_t){load}") } else { load })
            }
            (&Op::Store { storage, offset }, [base, value]) => {
                Expression::tight(format!("STORE({}, {base}, {offset}, {value})", storage_name(storage)))
            }
            (Op::Offset { stride: 0 }, [base, index]) => {
                Expression::tight(format!("((void){}, {base})", index.operand()))
            }
            (Op::Offset { stride }, [base, index]) => Expression::tight(format!("ELEMENT({base}, {index}, {stride})")),
            (Op::StackPointer, _) => Expression::tight("STACK_POINTER()".to_owned()),
            _ => unreachable!("`{op}` is not an expression of expanded MIR"),
        }
    }
}

impl Display for Expression {
    fn fmt(&self, out: &mut Formatter) -> Result {
        out.write_str(&self.text)
    }
}

fn unary(op: UnaryOp, a: &Expression) -> Expression {
    let prefixed = |prefix: &str| Expression::loose(format!("{prefix}{}", a.operand()));
    let called = |function: &str| Expression::tight(format!("{function}({a})"));
    match op {
        UnaryOp::Not => prefixed("!"),
        UnaryOp::FloatNeg => prefixed("-"),
        UnaryOp::BoolToWord | UnaryOp::FloatToWord => prefixed("(int64_t)"),
        UnaryOp::WordToFloat | UnaryOp::Float32ToFloat => prefixed("(double)"),
        UnaryOp::FloatToFloat32 => prefixed("(float)"),
        UnaryOp::AddressToWord => prefixed("(int64_t)(intptr_t)"),
        UnaryOp::WordToAddress => prefixed("(lucid_address)(intptr_t)"),
        UnaryOp::Wrap(Storage::I8) => prefixed("(int64_t)(int8_t)"),
        UnaryOp::Wrap(Storage::U8) => prefixed("(int64_t)(uint8_t)"),
        UnaryOp::Wrap(Storage::I16) => prefixed("(int64_t)(int16_t)"),
        UnaryOp::Wrap(Storage::U16) => prefixed("(int64_t)(uint16_t)"),
        UnaryOp::Wrap(Storage::I32) => prefixed("(int64_t)(int32_t)"),
        UnaryOp::Wrap(Storage::U32) => prefixed("(int64_t)(uint32_t)"),
        UnaryOp::Wrap(_) => a.clone(),
        UnaryOp::FloatAbs => called("fabs"),
        UnaryOp::FloatSqrt => called("sqrt"),
        UnaryOp::FloatFloor => called("floor"),
        UnaryOp::FloatCeil => called("ceil"),
    }
}

fn binary(op: BinaryOp, a: &Expression, b: &Expression, on_bools: bool) -> Expression {
    let infix = |operator: &str| Expression::loose(format!("{} {operator} {}", a.operand(), b.operand()));
    let called = |name: &str| Expression::tight(format!("{name}({a}, {b})"));
    match op {
        BinaryOp::And if on_bools => infix("&&"),
        BinaryOp::Or if on_bools => infix("||"),
        BinaryOp::Xor if on_bools => infix("!="),
        BinaryOp::And => infix("&"),
        BinaryOp::Or => infix("|"),
        BinaryOp::Xor => infix("^"),
        BinaryOp::FloatAdd => infix("+"),
        BinaryOp::FloatSub => infix("-"),
        BinaryOp::FloatMul => infix("*"),
        BinaryOp::Div | BinaryOp::FloatDiv => infix("/"),
        BinaryOp::Rem => infix("%"),
        BinaryOp::Add => called("ADD"),
        BinaryOp::Sub => called("SUB"),
        BinaryOp::Mul => called("MUL"),
        BinaryOp::UnsignedDiv => called("UDIV"),
        BinaryOp::UnsignedRem => called("UREM"),
        BinaryOp::Shl => called("SHL"),
        BinaryOp::Shr => called("SHR"),
        BinaryOp::UnsignedShr => called("USHR"),
        BinaryOp::RotateRight => called("ROTATE"),
    }
}

fn comparison(condition: Condition, a: &Expression, b: &Expression) -> Expression {
    let infix = |operator: &str| format!("{} {operator} {}", a.operand(), b.operand());
    Expression::loose(match condition {
        Condition::Eq => infix("=="),
        Condition::Ne => infix("!="),
        Condition::Lt => infix("<"),
        Condition::Le => infix("<="),
        Condition::Gt => infix(">"),
        Condition::Ge => infix(">="),
        Condition::UnsignedLt => format!("U({a}) < U({b})"),
        Condition::UnsignedLe => format!("U({a}) <= U({b})"),
    })
}
