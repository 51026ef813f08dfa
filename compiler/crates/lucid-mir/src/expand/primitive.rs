//! Chooses between inline code and the runtime for each primitive that lowering left.

use super::{Expander, Known, runtime};
use crate::ir::{ShapeId, Storage, ValueId, Values};
use lucid_native::layout::{STR_LENGTH, STR_SIZE, TABLE_LENGTH};
use lucid_std::{Kind, Primitive};

impl Expander<'_, '_> {
    pub(super) fn primitive(&mut self, primitive: Primitive, family: Option<ShapeId>, operands: &[ValueId]) -> Values {
        if let Some(results) = family.and_then(|family| self.on_parts(primitive, family, operands)) {
            return results;
        }
        use Primitive::*;
        let result = match (primitive, family, operands) {
            (IntHash, _, &[int]) => self.int_hash(int),
            (IntFromFloat, _, &[float]) => self.int_from_float(float),
            (MachineWrap, ..) => return self.call(runtime::INT_LOW_WORD, operands),
            (MachineToInt, ..) => return self.call(runtime::INT_FROM_UNSIGNED, operands),

            (StrLen | BytesLen, _, &[text]) => self.load(Storage::Word, text, STR_LENGTH),
            (StrIsAscii, _, &[text]) => self.is_ascii(text),
            (StrGet, _, &[text, index]) => self.str_get(text, index),
            (StrCodeAt, _, &[text, index]) => self.str_code_at(text, index),
            (StrSize, _, &[text]) => self.load(Storage::Word, text, STR_SIZE),
            (BytesGet | StrByte, _, &[data, index]) => self.byte_at(data, index),
            (StrFromCode, _, &[code]) => self.str_from_code(code),
            (CharFlags, _, &[code]) => self.char_flags(code),
            (StrEq, _, &[a, b]) => self.str_eq(a, b),
            (StrHash, _, &[text]) => self.str_hash(text),

            (TableLen, _, &[table]) => self.load(Storage::Word, table, TABLE_LENGTH),
            (TableFirst, Some(family), &[table, hash]) => self.table_first(family, table, hash),
            (TableFindScalar, Some(family), &[table, key]) => self.table_find_scalar(family, table, key),
            (TableLiveFrom, Some(family), &[table, start]) => self.table_live_from(family, table, start),
            (TableHash, Some(family), &[table, number]) => {
                let entry = self.entry(family, table, number);
                self.entry_hash(entry)
            }

            (ObjectId, _, &[object]) => self.object_id(object),
            (ObjectIsFrozen, _, &[object]) => self.is_frozen(object),
            (ObjectMarkFrozen, _, &[object]) => {
                self.mark_frozen(object);
                return Values::new();
            }
            _ => {
                let results = self.call(runtime::named_after(primitive), operands);
                if let Kind::Str | Kind::Bytes = primitive.signature().result {
                    self.known[results[0]] = Known::NotNull;
                }
                return results;
            }
        };
        Values::from_slice(&[result])
    }

    /// The results, if the primitive depends on the parts of an element, a key or a value.
    fn on_parts(&mut self, primitive: Primitive, family: ShapeId, operands: &[ValueId]) -> Option<Values> {
        use Primitive::*;
        match (primitive, operands) {
            (ListAppend, [list, item @ ..]) => self.list_append(family, *list, item),
            (ListInsert, [list, index, item @ ..]) => self.list_insert(family, *list, *index, item),
            (ListPop, &[list]) => return Some(self.list_pop(family, list)),
            (ListSortScalars, &[list]) => self.list_sort(family, list),
            (TableKey | TableValue, &[table, number]) => {
                let (entry, (key, value)) = (self.entry(family, table, number), self.entry_slots(family));
                return Some(self.get_all(entry, if primitive == TableKey { key } else { value }));
            }
            (TableSetValue, [table, number, value @ ..]) => {
                let entry = self.entry(family, *table, *number);
                self.overwrite(entry, self.entry_slots(family).1, value);
            }
            (TableAppend, [table, hash, parts @ ..]) => {
                let entry = self.call(runtime::TABLE_APPEND, &[*table, *hash])[0];
                self.initialise(entry, &self.layout.shape(family).slots, parts);
            }
            _ => return None,
        }
        Some(Values::new())
    }
}
