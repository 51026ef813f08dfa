//! Lists.

use super::{Expander, Known, runtime};
use crate::ir::*;
use lucid_native::layout::{LIST_CAPACITY, LIST_ITEMS, LIST_LENGTH, LIST_SIZE};
use lucid_std::Primitive;

impl Expander<'_, '_> {
    pub(super) fn empty_list(&mut self, shape: ShapeId) -> ValueId {
        let list = self.allocate(shape, LIST_SIZE);
        self.store_constant(Storage::Word, list, LIST_LENGTH, 0);
        self.store_constant(Storage::Word, list, LIST_CAPACITY, 0);
        let null = self.code.zero(Type::Address);
        self.store(Storage::Address, list, LIST_ITEMS, null);
        self.knowing(Known::NotNull, list)
    }

    pub(super) fn list_of(&mut self, shape: ShapeId, length: usize, items: &[ValueId]) -> ValueId {
        let (list, slots) = (self.allocate(shape, LIST_SIZE), &self.layout.shape(shape).slots);
        let size = (length as u32 * self.layout.size(shape)).next_multiple_of(8);
        let buffer = if size == 0 { self.code.zero(Type::Address) } else { self.allocate_block(size as i32) };
        self.store_constant(Storage::Word, list, LIST_LENGTH, length as i64);
        self.store_constant(Storage::Word, list, LIST_CAPACITY, length as i64);
        self.store(Storage::Address, list, LIST_ITEMS, buffer);
        for (index, item) in (0..).zip(items.chunks(slots.len().max(1))) {
            let index = self.code.word(index);
            let element = self.offset(buffer, index, self.layout.size(shape));
            self.initialise(element, slots, item);
        }
        self.knowing(Known::NotNull, list)
    }

    pub(super) fn list_length(&mut self, list: ValueId) -> ValueId {
        self.load(Storage::Word, list, LIST_LENGTH)
    }

    pub(super) fn list_buffer(&mut self, list: ValueId) -> ValueId {
        self.load(Storage::Address, list, LIST_ITEMS)
    }

    pub(super) fn list_append(&mut self, family: ShapeId, list: ValueId, item: &[ValueId]) {
        let length = self.list_length(list);
        if !self.is_hot {
            return self.list_insert(family, list, length, item);
        }
        let capacity = self.load(Storage::Word, list, LIST_CAPACITY);
        let is_full = self.code.compare(Condition::Ge, length, capacity);
        self.rarely(is_full, |this| {
            let extra = this.code.word(1);
            this.call(runtime::named_after(Primitive::ListReserve), &[list, extra]);
        });
        let element = self.element(family, list, length);
        self.initialise(element, &self.layout.shape(family).slots, item);
        let longer = self.code.binary_with(BinaryOp::Add, length, 1);
        self.store(Storage::Word, list, LIST_LENGTH, longer);
    }

    pub(super) fn list_insert(&mut self, family: ShapeId, list: ValueId, index: ValueId, item: &[ValueId]) {
        let element = self.call(runtime::LIST_INSERT, &[list, index])[0];
        self.initialise(element, &self.layout.shape(family).slots, item);
    }

    /// The list's counts of the element pass to the results.
    pub(super) fn list_pop(&mut self, family: ShapeId, list: ValueId) -> Values {
        let length = self.list_length(list);
        let last = self.code.binary_with(BinaryOp::Sub, length, 1);
        let element = self.element(family, list, last);
        let item = self.get_all(element, &self.layout.shape(family).slots);
        self.store(Storage::Word, list, LIST_LENGTH, last);
        item
    }

    pub(super) fn list_sort(&mut self, family: ShapeId, list: ValueId) {
        let sort = match self.layout.storage(self.layout.shape(family).slots[0]) {
            Storage::Int => runtime::LIST_SORT_INT,
            Storage::Float => runtime::LIST_SORT_FLOAT,
            _ => runtime::LIST_SORT_STR,
        };
        self.call(sort, &[list]);
    }

    fn element(&mut self, family: ShapeId, list: ValueId, index: ValueId) -> ValueId {
        let buffer = self.list_buffer(list);
        self.offset(buffer, index, self.layout.size(family))
    }
}
