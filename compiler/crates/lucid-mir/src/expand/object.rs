//! Making objects, reading and writing their slots, and their headers.

use super::{Expander, Known, runtime};
use crate::ir::*;
use lucid_native::layout::{
    CONTEXT_FREE_BLOCKS, CONTEXT_TRACED_BLOCKS, FROZEN, OBJECT_COUNT, OBJECT_INFO, SHAPE_SHIFT, SMALL_SIZE,
};

impl Expander<'_, '_> {
    pub(super) fn construct(&mut self, shape: ShapeId, fields: &[ValueId]) -> ValueId {
        let object = match self.layout.shape(shape).kind {
            ShapeKind::List { .. } => self.empty_list(shape),
            ShapeKind::Table { .. } => {
                let shape = self.code.word(shape.as_u32().into());
                self.call(runtime::TABLE_NEW, &[shape])[0]
            }
            ShapeKind::Object | ShapeKind::Str | ShapeKind::Bytes => {
                let object = self.allocate(shape, self.layout.size(shape) as i32);
                self.initialise(object, &self.layout.shape(shape).slots, fields);
                object
            }
        };
        self.knowing(Known::NotNull, object)
    }

    /// An object with a header and nothing else.
    pub(super) fn allocate(&mut self, shape: ShapeId, size: i32) -> ValueId {
        let object = match self.layout.shape(shape).ring {
            Some(_) => self.take_block(CONTEXT_TRACED_BLOCKS, runtime::ALLOCATE_TRACED, size),
            None => self.allocate_block(size),
        };
        self.store_constant(Storage::U32, object, OBJECT_COUNT, 1);
        self.store_constant(Storage::U32, object, OBJECT_INFO, i64::from(shape.as_u32()) << SHAPE_SHIFT);
        object
    }

    /// The size is a positive multiple of 8.
    pub(super) fn allocate_block(&mut self, size: i32) -> ValueId {
        self.take_block(CONTEXT_FREE_BLOCKS, runtime::ALLOCATE, size)
    }

    fn take_block(&mut self, free_lists: i32, allocate: RuntimeFunction, size: i32) -> ValueId {
        let from_runtime = |this: &mut Self| {
            let size = this.code.word(size.into());
            this.call(allocate, &[size])[0]
        };
        let from_free_list = |this: &mut Self, slow| {
            let block = this.load(Storage::Address, this.context, free_lists + size);
            let is_empty = this.is_null(block);
            this.code.exit_if(is_empty, slow);
            let next = this.load(Storage::Address, block, 0);
            this.store(Storage::Address, this.context, free_lists + size, next);
            block
        };
        if size <= SMALL_SIZE { self.fast_or(from_free_list, from_runtime) } else { from_runtime(self) }
    }

    /// `base` is the object, element, entry or context that holds the slot.
    pub(super) fn get(&mut self, base: ValueId, slot: SlotId) -> ValueId {
        self.load(machine_storage(self.layout.storage(slot)), base, self.layout.offset(slot))
    }

    pub(super) fn get_all(&mut self, base: ValueId, slots: &[SlotId]) -> Values {
        slots.iter().map(|&slot| self.get(base, slot)).collect()
    }

    /// Fills slots that hold nothing yet.
    pub(super) fn initialise(&mut self, base: ValueId, slots: &[SlotId], values: &[ValueId]) {
        for (&slot, &value) in slots.iter().zip(values) {
            self.store(machine_storage(self.layout.storage(slot)), base, self.layout.offset(slot), value);
        }
    }

    /// The old values are released last, since that may free `base` itself.
    pub(super) fn overwrite(&mut self, base: ValueId, slots: &[SlotId], values: &[ValueId]) {
        let mut replaced = Vec::new();
        for &slot in slots {
            let ty = self.layout.storage(slot).loaded_type();
            replaced.extend(ty.is_counted().then(|| (self.get(base, slot), ty)));
        }
        self.initialise(base, slots, values);
        replaced.into_iter().for_each(|(value, ty)| self.release(value, ty));
    }

    pub(super) fn shape_of(&mut self, object: ValueId) -> ValueId {
        let info = self.load(Storage::U32, object, OBJECT_INFO);
        self.code.binary_with(BinaryOp::UnsignedShr, info, SHAPE_SHIFT.into())
    }

    pub(super) fn has_shape(&mut self, object: ValueId, shapes: &[ShapeId]) -> ValueId {
        let mut ids: Vec<i64> = shapes.iter().map(|shape| shape.as_u32().into()).collect();
        ids.sort_unstable();
        let (done, no, is_null) = (self.code.block(&[Type::Bool]), self.code.bool(false), self.is_null(object));
        self.code.exit_if(is_null, Edge::new(done, &[no]));
        let shape = self.shape_of(object);
        let tests: Vec<_> = ids.chunk_by(|a, b| a + 1 == *b).map(|run| self.lies_in(shape, run)).collect();
        let passes = tests.into_iter().reduce(|a, b| self.code.binary(BinaryOp::Or, a, b));
        self.code.jump(done, &[passes.unwrap_or(no)]);
        self.enter(done)
    }

    fn lies_in(&mut self, word: ValueId, run: &[i64]) -> ValueId {
        if let &[only] = run {
            return self.code.compare_with(Condition::Eq, word, only);
        }
        let position = self.code.binary_with(BinaryOp::Sub, word, run[0]);
        self.code.compare_with(Condition::UnsignedLt, position, run.len() as i64)
    }

    /// Objects are aligned to 8, so the low bits of an address say nothing.
    pub(super) fn object_id(&mut self, object: ValueId) -> ValueId {
        let address = self.code.unary(UnaryOp::AddressToWord, object);
        self.code.binary_with(BinaryOp::UnsignedShr, address, 3)
    }

    pub(super) fn is_frozen(&mut self, object: ValueId) -> ValueId {
        let info = self.load(Storage::U32, object, OBJECT_INFO);
        let flag = self.code.binary_with(BinaryOp::And, info, FROZEN.into());
        self.code.compare_with(Condition::Ne, flag, 0)
    }

    pub(super) fn mark_frozen(&mut self, object: ValueId) {
        let info = self.load(Storage::U32, object, OBJECT_INFO);
        let info = self.code.binary_with(BinaryOp::Or, info, FROZEN.into());
        self.store(Storage::U32, object, OBJECT_INFO, info);
    }
}

fn machine_storage(storage: Storage) -> Storage {
    match storage {
        Storage::Int => Storage::Word,
        Storage::Ref => Storage::Address,
        _ => storage,
    }
}
