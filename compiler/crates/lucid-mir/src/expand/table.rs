//! The tables behind `dict` and `set`. Searching is inline, where the size of an entry is a constant.

use super::{Expander, runtime};
use crate::ir::*;
use lucid_native::layout::{
    ENTRY_KEY, TABLE_ENTRIES, TABLE_GAP, TABLE_INDEX, TABLE_MASK, TABLE_SHIFT, TABLE_SPREAD, TABLE_USED,
};
use lucid_std::Primitive;

/// Where a search goes once it has looked at an entry.
struct Verdicts {
    found: Edge,
    next: BlockId,
}

impl<'m> Expander<'_, 'm> {
    /// The slots of a key, and those of a value.
    pub(super) fn entry_slots(&self, family: ShapeId) -> (&'m [SlotId], &'m [SlotId]) {
        self.layout.shape(family).key_and_value()
    }

    pub(super) fn entry(&mut self, family: ShapeId, table: ValueId, number: ValueId) -> ValueId {
        let entries = self.load(Storage::Address, table, TABLE_ENTRIES);
        self.offset(entries, number, self.layout.size(family))
    }

    pub(super) fn entry_hash(&mut self, entry: ValueId) -> ValueId {
        self.load(Storage::Word, entry, 0)
    }

    pub(super) fn table_live_from(&mut self, family: ShapeId, table: ValueId, start: ValueId) -> ValueId {
        let fast = |this: &mut Self, slow| {
            let used = this.load(Storage::Word, table, TABLE_USED);
            let is_past_end = this.code.compare(Condition::Ge, start, used);
            this.code.exit_if(is_past_end, slow);
            let entry = this.entry(family, table, start);
            let hash = this.entry_hash(entry);
            let is_gap = this.code.compare_with(Condition::Eq, hash, TABLE_GAP);
            this.code.exit_if(is_gap, slow);
            start
        };
        self.fast_or(fast, |this| this.ask(Primitive::TableLiveFrom, &[table, start]))
    }

    pub(super) fn table_first(&mut self, family: ShapeId, table: ValueId, hash: ValueId) -> ValueId {
        if !self.is_hot {
            return self.ask(Primitive::TableFirst, &[table, hash]);
        }
        self.search(family, table, hash, |this, entry, Verdicts { found, next }| {
            let matches = this.has_hash(entry, hash);
            this.code.branch(matches, found, next);
        })
    }

    pub(super) fn table_find_scalar(&mut self, family: ShapeId, table: ValueId, key: ValueId) -> ValueId {
        if self.layout.storage(self.entry_slots(family).0[0]) == Storage::Int {
            self.fast_or(
                |this, slow| this.find_small_int(family, table, key, slow),
                |this| this.call(runtime::TABLE_FIND_INT, &[table, key])[0],
            )
        } else if self.is_hot {
            self.find_str(family, table, key)
        } else {
            self.call(runtime::TABLE_FIND_STR, &[table, key])[0]
        }
    }

    fn find_small_int(&mut self, family: ShapeId, table: ValueId, key: ValueId, slow: BlockId) -> ValueId {
        let hash = self.own_hash(key, slow);
        self.search(family, table, hash, |this, entry, Verdicts { found, next }| {
            let stored = this.load(Storage::Word, entry, ENTRY_KEY);
            let matches = this.code.compare(Condition::Eq, stored, key);
            this.code.branch(matches, found, next);
        })
    }

    fn find_str(&mut self, family: ShapeId, table: ValueId, key: ValueId) -> ValueId {
        let hash = self.str_hash(key);
        self.search(family, table, hash, |this, entry, Verdicts { found, next }| {
            let has_hash = this.has_hash(entry, hash);
            this.code.exit_unless(has_hash, next);
            let stored = this.load(Storage::Address, entry, ENTRY_KEY);
            let is_same = this.code.compare(Condition::Eq, stored, key);
            this.code.exit_if(is_same, found.clone());
            let matches = this.ask(Primitive::StrEq, &[stored, key]);
            this.code.branch(matches, found, next);
        })
    }

    fn has_hash(&mut self, entry: ValueId, hash: ValueId) -> ValueId {
        let stored = self.entry_hash(entry);
        self.code.compare(Condition::Eq, stored, hash)
    }

    /// The number of the first entry on the hash's path that `judge` accepts, or -1.
    fn search(
        &mut self,
        family: ShapeId,
        table: ValueId,
        hash: ValueId,
        judge: impl FnOnce(&mut Self, ValueId, Verdicts),
    ) -> ValueId {
        let [probe, next, done] = [&[Type::Word][..], &[], &[Type::Word]].map(|parameters| self.code.block(parameters));
        let spread = self.code.binary_with(BinaryOp::Mul, hash, TABLE_SPREAD.cast_signed());
        let shift = self.load(Storage::Word, table, TABLE_SHIFT);
        let home = self.code.binary(BinaryOp::UnsignedShr, spread, shift);
        let index = self.load(Storage::Address, table, TABLE_INDEX);
        self.code.jump(probe, &[home]);

        // A place in the index holds an entry's number plus 1, so an empty one yields -1.
        let position = self.enter(probe);
        let place = self.offset(index, position, 4);
        let stored = self.load(Storage::U32, place, 0);
        let number = self.code.binary_with(BinaryOp::Sub, stored, 1);
        let is_empty = self.code.compare_with(Condition::Eq, stored, 0);
        self.code.exit_if(is_empty, Edge::new(done, &[number]));
        let entry = self.entry(family, table, number);
        judge(self, entry, Verdicts { found: Edge::new(done, &[number]), next });

        self.code.switch_to(next);
        let following = self.code.binary_with(BinaryOp::Add, position, 1);
        let mask = self.load(Storage::Word, table, TABLE_MASK);
        let following = self.code.binary(BinaryOp::And, following, mask);
        self.code.jump(probe, &[following]);
        self.enter(done)
    }
}
