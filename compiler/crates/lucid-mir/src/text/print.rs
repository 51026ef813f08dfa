//! Writes MIR as text. Only reachable blocks are shown, in reverse postorder.

use super::spelling::Spelled;
use crate::analysis::Cfg;
use crate::ir::*;
use std::fmt::{Display, Formatter, Result, from_fn};

impl Display for Module {
    fn fmt(&self, out: &mut Formatter) -> Result {
        writeln!(out, "stage {}", self.stage.spelling())?;
        for (id, slot) in &self.slots {
            writeln!(out, "{id} {}: {}", quoted(&slot.name), slot.storage.spelling())?;
        }
        for (id, shape) in &self.shapes {
            let slots = list(&shape.slots);
            let ring = shape.ring.map(|ring| format!(" {ring}")).unwrap_or_default();
            write!(out, "{id} {}: ", quoted(&shape.name))?;
            match shape.kind {
                ShapeKind::Str => writeln!(out, "str"),
                ShapeKind::Bytes => writeln!(out, "bytes"),
                ShapeKind::Object => writeln!(out, "object({slots}){ring}"),
                ShapeKind::List { family } => writeln!(out, "list {family}({slots}){ring}"),
                ShapeKind::Table { family, key_slots } => writeln!(out, "table {family} {key_slots}({slots}){ring}"),
            }?;
        }
        if !self.globals.is_empty() {
            writeln!(out, "globals({})", list(&self.globals))?;
        }
        writeln!(out, "main {}", self.main)?;
        self.functions.iter().try_for_each(|(id, function)| write!(out, "\nfunction {id} {function}"))
    }
}

/// From the name on, since a function does not know its id.
impl Display for Function {
    fn fmt(&self, out: &mut Formatter) -> Result {
        self.annotated(|_, _| None).fmt(out)
    }
}

impl Function {
    /// The text, with a comment on each line for which `note` has one. It is given a block and the index of an
    /// instruction, or the number of them for the terminator.
    pub fn annotated(&self, note: impl Fn(BlockId, usize) -> Option<String>) -> impl Display {
        from_fn(move |out| {
            writeln!(out, "{} -> ({}) {{", quoted(&self.name), list(&self.results))?;
            for &id in Cfg::new(self).order() {
                let block = &self.blocks[id];
                let comment = |index| note(id, index).map(|note| format!("  # {note}")).unwrap_or_default();
                write!(out, "{}{id}", if block.is_cold { "cold " } else { "" })?;
                if !block.parameters.is_empty() {
                    write!(out, "({})", self.declarations(&block.parameters))?;
                }
                writeln!(out, ":")?;
                for (index, inst) in block.insts.iter().enumerate() {
                    write!(out, "    ")?;
                    if !inst.results.is_empty() {
                        write!(out, "{} = ", self.declarations(&inst.results))?;
                    }
                    let space = if inst.operands.is_empty() { "" } else { " " };
                    writeln!(out, "{}{space}{}{}", inst.op, list(&inst.operands), comment(index))?;
                }
                writeln!(out, "    {}{}", block.terminator, comment(block.insts.len()))?;
            }
            writeln!(out, "}}")
        })
    }

    fn declarations(&self, values: &[ValueId]) -> impl Display {
        list(values.iter().map(move |&id| {
            from_fn(move |out| match &self.values[id] {
                Value { ty, name: Some(name) } => write!(out, "{id}: {ty} {}", quoted(name)),
                Value { ty, name: None } => write!(out, "{id}: {ty}"),
            })
        }))
    }
}

impl Display for Type {
    fn fmt(&self, out: &mut Formatter) -> Result {
        out.write_str(self.spelling())
    }
}

impl Display for Edge {
    fn fmt(&self, out: &mut Formatter) -> Result {
        match self.arguments[..] {
            [] => write!(out, "{}", self.block),
            _ => write!(out, "{}({})", self.block, list(&self.arguments)),
        }
    }
}

impl Display for Terminator {
    fn fmt(&self, out: &mut Formatter) -> Result {
        match self {
            Terminator::Jump(edge) => write!(out, "jump {edge}"),
            Terminator::Branch { condition, then, otherwise } => write!(out, "branch {condition}, {then}, {otherwise}"),
            Terminator::Switch { value, cases, otherwise } => {
                write!(out, "switch {value}")?;
                cases.iter().try_for_each(|(case, edge)| write!(out, ", {case}: {edge}"))?;
                write!(out, ", else: {otherwise}")
            }
            Terminator::SwitchShape { value, cases } => {
                write!(out, "switch_shape {value}")?;
                cases.iter().try_for_each(|(shapes, edge)| write!(out, ", ({}): {edge}", list(shapes)))
            }
            Terminator::Return(values) if values.is_empty() => write!(out, "return"),
            Terminator::Return(values) => write!(out, "return {}", list(values)),
            Terminator::Unreachable => write!(out, "unreachable"),
            Terminator::Invoke { function, arguments, normal, error, .. } => {
                write!(out, "invoke {function}({}), {normal}, {error}", list(arguments))
            }
            Terminator::Unwind(value) => write!(out, "unwind {value}"),
        }
    }
}

impl Display for Constant {
    fn fmt(&self, out: &mut Formatter) -> Result {
        match self {
            Constant::Bool(value) => write!(out, "const.bool {value}"),
            Constant::Word(value) => write!(out, "const.word {value}"),
            Constant::Float32(bits) => write!(out, "const.float32 {:?}", f32::from_bits(*bits)),
            Constant::Float(bits) => write!(out, "const.float {:?}", f64::from_bits(*bits)),
            Constant::Null => write!(out, "const.null"),
            Constant::Int(value) => write!(out, "const.int {value}"),
            Constant::Str(text) => write!(out, "const.str {}", quoted(text)),
            Constant::Bytes(bytes) => write!(out, "const.bytes ({})", list(bytes.iter())),
        }
    }
}

impl Display for Op {
    fn fmt(&self, out: &mut Formatter) -> Result {
        match self {
            Op::Constant(constant) => constant.fmt(out),
            Op::Unary(UnaryOp::Wrap(storage)) => write!(out, "wrap.{}", storage.spelling()),
            Op::Unary(op) => out.write_str(op.spelling()),
            Op::Binary(op) => out.write_str(op.spelling()),
            Op::Compare(condition) => out.write_str(condition.spelling()),
            Op::Overflowing(op) => write!(out, "overflowing.{}", op.spelling()),
            Op::Select => write!(out, "select"),
            Op::Call(function) => write!(out, "call {function}"),
            Op::Int(op) => write!(out, "int.{}", op.spelling()),
            Op::Copy => write!(out, "copy"),
            Op::Tag => write!(out, "tag"),
            Op::Untag => write!(out, "untag"),
            Op::IsSmall => write!(out, "is_small"),
            Op::IntFromWord => write!(out, "int_from_word"),
            Op::IntToWord => write!(out, "int_to_word"),
            Op::IntToIndex => write!(out, "int_to_index"),
            Op::Within { low, high } => write!(out, "within {low} {high}"),
            Op::ProductModulo => write!(out, "product_modulo"),
            Op::Narrow => write!(out, "narrow"),
            Op::HasShape(shapes) => write!(out, "has_shape ({})", list(shapes.iter())),
            Op::New(shape) => write!(out, "new {shape}"),
            Op::ListOf { shape, length } => write!(out, "list_of {shape} {length}"),
            Op::Get(slot) => write!(out, "get {slot}"),
            Op::Set(slot) => write!(out, "set {slot}"),
            Op::GetGlobal(slot) => write!(out, "get_global {slot}"),
            Op::SetGlobal(slot) => write!(out, "set_global {slot}"),
            Op::ListLength(family) => write!(out, "list_length {family}"),
            Op::ListBuffer(family) => write!(out, "list_buffer {family}"),
            Op::GetElement(slot) => write!(out, "get_element {slot}"),
            Op::SetElement(slot) => write!(out, "set_element {slot}"),
            Op::Concat => write!(out, "concat"),
            Op::Append => write!(out, "append"),
            Op::ExchangeElements(slot) => write!(out, "exchange_elements {slot}"),
            Op::AppendField(slot) => write!(out, "append_field {slot}"),
            Op::AppendGlobal(slot) => write!(out, "append_global {slot}"),
            Op::Primitive { primitive, family: None } => write!(out, "primitive.{}", primitive.name()),
            Op::Primitive { primitive, family: Some(family) } => write!(out, "primitive.{} {family}", primitive.name()),
            Op::Retain => write!(out, "retain"),
            Op::Release => write!(out, "release"),
            Op::CheckStack => write!(out, "check_stack"),
            Op::Context => write!(out, "context"),
            Op::Load { storage, offset } => write!(out, "load.{} {offset}", storage.spelling()),
            Op::Store { storage, offset } => write!(out, "store.{} {offset}", storage.spelling()),
            Op::Offset { stride } => write!(out, "offset {stride}"),
            Op::StackSlot(size) => write!(out, "stack_slot {size}"),
            Op::Data(bytes) => write!(out, "data ({})", list(bytes.iter())),
            Op::StackPointer => write!(out, "stack_pointer"),
            Op::Runtime(function) => write!(out, "runtime.{}", function.symbol),
        }
    }
}

fn quoted(text: &str) -> impl Display {
    serde_json::Value::from(text)
}

fn list<Item: Display>(items: impl IntoIterator<Item = Item> + Clone) -> impl Display {
    from_fn(move |out| {
        let mut separator = "";
        items.clone().into_iter().try_for_each(|item| write!(out, "{}{item}", std::mem::replace(&mut separator, ", ")))
    })
}
