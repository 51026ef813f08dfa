//! `dict` and `set`: the primitives that are more than a method of [`Table`].

use super::int;
use crate::memory::OutOfMemory;
use crate::prepare::{Answer, Code, Site};
use crate::value::{Class, Table, Value};

/// A primitive that reads a table, and takes one more operand.
pub(super) fn query<R: Answer>(site: Site<'_, '_>, query: impl Fn(&Table, &Value) -> R + 'static) -> Code {
    site.inspect_with(move |table, operand| query(&table.as_table().borrow(), &operand))
}

#[inline(always)]
pub(super) fn find_scalar(table: &Table, key: &Value) -> Option<usize> {
    if key.class() == Class::INT {
        table.find(int::hash(key), |stored| int::compare(stored, key).is_eq())
    } else {
        table.find(key.text_hash(), |stored| stored.text_eq(key))
    }
}

pub(super) fn set_value([table, entry, value]: &[Value; 3]) {
    table.as_table().borrow_mut().entry_mut(entry.as_index()).value.assign(value.clone());
}

pub(super) fn append([table, hash, key, value]: &[Value; 4]) -> Result<(), OutOfMemory> {
    table.as_table().borrow_mut().append(hash.as_size(), key.clone(), value.clone())
}

pub(super) fn append_all([table, source]: &[Value; 2]) -> Result<(), OutOfMemory> {
    let (mut table, source) = (table.as_table().borrow_mut(), source.as_table().borrow());
    source.entries().try_for_each(|entry| table.append(entry.hash, entry.key.clone(), entry.value.clone()))
}
