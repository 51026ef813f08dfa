//! Nodes that make, read and write values.

use super::{Lowering, one};
use crate::ir::{Condition, Constant, Op, SlotId, Type, Value, ValueId, Values};
use lucid_core::{self as core, Expr, LocalId, Place, TypeId, TypeKind};
use num_traits::ToPrimitive;

impl<'a> Lowering<'a> {
    pub(super) fn constant(&mut self, constant: &core::Constant, ty: TypeId) -> Values {
        let constant = match (constant, &self.program.types[ty].kind) {
            (core::Constant::None, _) => return self.zeros(ty),
            (&core::Constant::Bool(value), _) => Constant::Bool(value),
            (core::Constant::Int(value), TypeKind::Machine(_)) => {
                Constant::Word(value.to_i128().expect("a machine integer's constant fits it") as i64)
            }
            (core::Constant::Int(value), _) => Constant::Int(value.clone()),
            (&core::Constant::Float(value), TypeKind::Float32) => Constant::Float32((value as f32).to_bits()),
            (core::Constant::Float(value), _) => Constant::Float(value.to_bits()),
            (core::Constant::Str(text), _) => Constant::Str(text.as_str().into()),
            (core::Constant::Bytes(bytes), _) => Constant::Bytes(bytes.as_slice().into()),
        };
        one(self.code.constant(constant))
    }

    pub(super) fn zeros(&mut self, ty: TypeId) -> Values {
        self.types(ty).into_iter().map(|ty| self.code.zero(ty)).collect()
    }

    pub(super) fn read(&mut self, place: &Place) -> Option<Values> {
        Some(match *place {
            Place::Local(local) => self.read_local(local),
            Place::Global(global) => self.load(Op::GetGlobal, &self.shapes.globals[global], &[]),
            Place::Field { ref owner, index } => {
                let parts = self.expr(owner)?;
                if self.representations.is_plain(owner.ty) {
                    Values::from_slice(&parts[self.representations.field(owner.ty, index)])
                } else {
                    self.load(Op::Get, self.field_slots(owner.ty, index), &parts)
                }
            }
        })
    }

    pub(super) fn assign(&mut self, place: &Place, value: &Expr) -> Option<Values> {
        match *place {
            Place::Local(local) => {
                let parts = self.expr(value)?;
                self.write_local(local, &parts);
            }
            Place::Global(global) => {
                let parts = self.expr(value)?;
                self.store(Op::SetGlobal, &self.shapes.globals[global], &[], &parts);
            }
            Place::Field { ref owner, index } => {
                let (object, parts) = (self.expr(owner)?, self.expr(value)?);
                self.store(Op::Set, self.field_slots(owner.ty, index), &object, &parts);
            }
        }
        Some(Values::new())
    }

    pub(super) fn append(&mut self, place: &Place, piece: &Expr) -> Option<Values> {
        match *place {
            Place::Local(local) => {
                let piece = self.expr(piece)?[0];
                let text = self.read_local(local)[0];
                let longer = self.code.value(Op::Append, &[text, piece], Type::Ref);
                self.write_local(local, &[longer]);
            }
            Place::Global(global) => {
                let piece = self.expr(piece)?;
                self.store(Op::AppendGlobal, &self.shapes.globals[global], &[], &piece);
            }
            Place::Field { ref owner, index } => {
                let (object, piece) = (self.expr(owner)?, self.expr(piece)?);
                self.store(Op::AppendField, self.field_slots(owner.ty, index), &object, &piece);
            }
        }
        Some(Values::new())
    }

    pub(super) fn concat(&mut self, pieces: &[Expr]) -> Option<Values> {
        let pieces = self.exprs(pieces)?;
        Some(match pieces.len() {
            0 => one(self.code.constant(Constant::Str("".into()))),
            1 => pieces,
            _ => self.code.emit(Op::Concat, &pieces, &[Type::Ref]),
        })
    }

    pub(super) fn construct(&mut self, class: TypeId, items: &[Expr]) -> Option<Values> {
        let parts = self.exprs(items)?;
        let op = match self.program.types[class].kind {
            TypeKind::Record(_) => return Some(parts),
            TypeKind::List(_) if !items.is_empty() => Op::ListOf { shape: self.shapes.of(class), length: items.len() },
            _ => Op::New(self.shapes.of(class)),
        };
        Some(self.code.emit(op, &parts, &[Type::Ref]))
    }

    pub(super) fn identical(&mut self, left: &Expr, right: &Expr) -> Option<Values> {
        Some(one(match (&self.expr(left)?[..], &self.expr(right)?[..]) {
            (&[left], &[right]) => self.code.compare(Condition::Eq, left, right),
            _ => self.code.bool(true),
        }))
    }

    /// Reads each slot at the place that the operands give.
    pub(super) fn load(&mut self, op: fn(SlotId) -> Op, slots: &[SlotId], operands: &[ValueId]) -> Values {
        let ty = |slot| self.shapes.slots[slot].storage.loaded_type();
        slots.iter().map(|&slot| self.code.value(op(slot), operands, ty(slot))).collect()
    }

    pub(super) fn store(&mut self, op: fn(SlotId) -> Op, slots: &[SlotId], operands: &[ValueId], parts: &[ValueId]) {
        for (&slot, &part) in slots.iter().zip(parts) {
            self.code.effect(op(slot), &[operands, &[part]].concat());
        }
    }

    pub(super) fn write_local(&mut self, local: LocalId, parts: &[ValueId]) {
        for (position, (&value, like)) in parts.iter().zip(self.parts_of_local(local)).enumerate() {
            let name = &mut self.code.function.values[value].name;
            *name = name.take().or(like.name);
            self.variables.write(self.code.current(), (local, position), value);
        }
    }

    fn read_local(&mut self, local: LocalId) -> Values {
        let block = self.code.current();
        let parts = self.parts_of_local(local).enumerate();
        let values = &mut self.code.function.values;
        parts.map(|(position, like)| self.variables.read(block, (local, position), || values.push(like))).collect()
    }

    /// The type and name of each.
    fn parts_of_local(&self, local: LocalId) -> impl Iterator<Item = Value> + use<'a> {
        let local = &self.function.expect("only a core function has locals").locals[local];
        self.representations.parts(local.ty).iter().map(|part| Value {
            ty: part.storage.loaded_type(),
            name: (!local.name.is_empty()).then(|| format!("{}{}", local.name, part.suffix).into()),
        })
    }

    fn field_slots(&self, owner: TypeId, index: usize) -> &'a [SlotId] {
        &self.shapes.slots_of(owner)[self.representations.field(owner, index)]
    }
}
