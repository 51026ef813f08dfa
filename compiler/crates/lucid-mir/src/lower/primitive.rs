//! Primitives on strings, lists and tables, and those that stay primitives in MIR.
//!
//! An `Op::Primitive` takes and gives a `Size` as a `Word`, and has no faults left. `str_get` and `bytes_get` take a
//! position that is in range.

use super::routine::Routine;
use super::{Lowering, one};
use crate::ir::{BinaryOp, Condition, Edge, Op, ShapeId, Type, ValueId, Values};
use lucid_core::{Expr, Fault, Primitive, TypeId};
use lucid_std::Kind;

impl Lowering<'_> {
    pub(super) fn primitive(&mut self, primitive: Primitive, arguments: &[Expr], ty: TypeId) -> Option<Values> {
        let signature = primitive.signature();
        let mut operands = Values::new();
        let mut family = None;
        for (argument, &(_, kind)) in arguments.iter().zip(signature.parameters) {
            let parts = self.expr(argument)?;
            operands.extend(if kind == Kind::Size { self.code.emit(Op::Untag, &parts, &[Type::Word]) } else { parts });
            if is_container(kind) && family.is_none() {
                // A type without a class has no value, so the code that holds one never runs.
                let mut classes = self.representations.classes(argument.ty).iter();
                family = Some(classes.find_map(|&class| self.shapes.family_of(class))?);
            }
        }
        let results = match self.arithmetic(primitive, &operands, arguments.first().map(|first| first.ty), ty) {
            Some(result) => one(result),
            None => self.container_operation(primitive, family, &operands).unwrap_or_else(|| {
                let types = if signature.result == Kind::Size { vec![Type::Word] } else { self.types(ty) };
                self.code.emit(Op::Primitive { primitive, family }, &operands, &types)
            }),
        };
        Some(if signature.result == Kind::Size { self.code.emit(Op::Tag, &results, &[Type::Int]) } else { results })
    }

    /// A primitive that takes no list or table.
    pub(super) fn plain_primitive(&mut self, primitive: Primitive, operands: &[ValueId], ty: Type) -> ValueId {
        self.code.value(Op::Primitive { primitive, family: None }, operands, ty)
    }

    /// The results, if the primitive checks an index or has an operation of its own.
    fn container_operation(
        &mut self,
        primitive: Primitive,
        family: Option<ShapeId>,
        operands: &[ValueId],
    ) -> Option<Values> {
        let mut item_of_text = |length, fault, ty| {
            let length = self.plain_primitive(length, &operands[..1], Type::Word);
            let position = self.position(operands[1], length, fault);
            one(self.plain_primitive(primitive, &[operands[0], position], ty))
        };
        Some(match (primitive, family) {
            (Primitive::StrGet, _) => item_of_text(Primitive::StrLen, Fault::StrIndex, Type::Ref),
            (Primitive::BytesGet, _) => item_of_text(Primitive::BytesLen, Fault::BytesIndex, Type::Word),
            (Primitive::Seldom, _) => {
                let block = self.code.current();
                self.code.function.blocks[block].is_cold = true;
                Values::new()
            }
            (Primitive::StrConcat, _) => self.code.emit(Op::Concat, operands, &[Type::Ref]),
            (Primitive::ListLen, Some(family)) => self.code.emit(Op::ListLength(family), operands, &[Type::Word]),
            (Primitive::ListGet, Some(family)) => {
                let place = self.element(family, operands[0], operands[1], Fault::ListIndex);
                self.load(Op::GetElement, &self.shapes.shapes[family].slots, &place)
            }
            (Primitive::ListSet, Some(family)) => {
                let place = self.element(family, operands[0], operands[1], Fault::ListAssignmentIndex);
                self.store(Op::SetElement, &self.shapes.shapes[family].slots, &place, &operands[2..]);
                Values::new()
            }
            _ => return None,
        })
    }

    /// The list, its buffer and a position in it.
    fn element(&mut self, family: ShapeId, list: ValueId, index: ValueId, fault: Fault) -> [ValueId; 3] {
        let length = self.code.value(Op::ListLength(family), &[list], Type::Word);
        let position = self.position(index, length, fault);
        [list, self.code.value(Op::ListBuffer(family), &[list], Type::Address), position]
    }

    /// Where an index, which may count from the end, points in a sequence of this length.
    fn position(&mut self, index: ValueId, length: ValueId, fault: Fault) -> ValueId {
        let (found, unusual) = (self.code.block(&[Type::Word]), self.code.cold_block(&[]));
        let position = self.code.value(Op::IntToIndex, &[index], Type::Word);
        let is_inside = self.code.compare(Condition::UnsignedLt, position, length);
        self.code.branch(is_inside, Edge::new(found, &[position]), unusual);

        // An index that was too high is still too high with the length added.
        self.code.switch_to(unusual);
        let outside = self.edge_to_fault(Routine::BadIndex(fault), &[index]);
        let is_small = self.code.value(Op::IsSmall, &[index], Type::Bool);
        self.code.exit_unless(is_small, outside.clone());
        let word = self.code.value(Op::Untag, &[index], Type::Word);
        let from_end = self.code.binary(BinaryOp::Add, word, length);
        let is_inside = self.code.compare(Condition::UnsignedLt, from_end, length);
        self.code.branch(is_inside, Edge::new(found, &[from_end]), outside);
        self.enter(found)[0]
    }
}

fn is_container(kind: Kind) -> bool {
    use Kind::*;
    matches!(kind, List | MutableList | Table | MutableTable)
        || matches!(kind, MutableIntList | FloatList | StrList | MutableStrList | ByteList | MutableByteList)
}
