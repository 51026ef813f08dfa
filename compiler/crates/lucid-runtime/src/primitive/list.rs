//! `list[T]`.

use super::int;
use crate::memory::{self, OutOfMemory};
use crate::prepare::{Code, Site};
use crate::value::{Class, List, Value};
use lucid_core::Fault;
use std::cmp::Ordering;

/// Where a Python index, which may count from the end, points in a sequence of this length.
#[inline(always)]
pub(super) fn position(index: Option<i64>, length: usize, outside: Fault) -> Result<usize, Fault> {
    let Some(index) = index else { return Err(Fault::HugeIndex) };
    let (index, length) = (index.cast_unsigned(), length as u64);
    if index < length {
        return Ok(index as usize);
    }
    std::hint::cold_path();
    let from_end = index.wrapping_add(length);
    if from_end < length { Ok(from_end as usize) } else { Err(outside) }
}

pub(super) fn get(site: Site<'_, '_>) -> Code {
    site.index(
        #[inline(always)]
        |list, index| -> Result<_, Fault> {
            let items = list.as_list().borrow();
            Ok(items[position(index, items.len(), Fault::ListIndex)?].clone())
        },
    )
}

pub(super) fn set(site: Site<'_, '_>) -> Code {
    site.store_at(
        #[inline(always)]
        |list, (index, item)| -> Result<_, Fault> {
            let mut items = list.as_list().borrow_mut();
            let position = position(index, items.len(), Fault::ListAssignmentIndex)?;
            let replaced = std::mem::replace(&mut items[position], item);
            drop((items, replaced));
            Ok(())
        },
    )
}

pub(super) fn append(site: Site<'_, '_>) -> Code {
    site.store(
        #[inline(always)]
        |list, item| memory::push(&mut list.as_list().borrow_mut(), item),
    )
}

pub(super) fn insert([list, index, item]: &[Value; 3]) -> Result<(), OutOfMemory> {
    let mut items = list.as_list().borrow_mut();
    memory::reserve(&mut items, 1)?;
    items.insert(index.as_index(), item.clone());
    Ok(())
}

pub(super) fn delete([list, start, stop]: &[Value; 3]) {
    list.as_list().borrow_mut().drain(start.as_index()..stop.as_index());
}

pub(super) fn extend([list, source, start, stop]: &[Value; 4]) -> Result<(), OutOfMemory> {
    let (mut items, range) = (list.as_list().borrow_mut(), start.as_index()..stop.as_index());
    memory::reserve(&mut items, range.len())?;
    if list.is_identical(source) {
        items.extend_from_within(range);
    } else {
        items.extend_from_slice(&source.as_list().borrow()[range]);
    }
    Ok(())
}

pub(super) fn repeat(list: &List, count: usize) -> Result<(), OutOfMemory> {
    let mut items = list.borrow_mut();
    let (once, length) = (items.len(), items.len().checked_mul(count).ok_or(OutOfMemory)?);
    memory::reserve(&mut items, length - once)?;
    if let [item] = &items[..] {
        let item = item.clone();
        items.resize(length, item);
    }
    while items.len() < length {
        items.extend_from_within(..once);
    }
    Ok(())
}

/// Equal integers or strings cannot be told apart, so only floats, with their two zeros, need a stable sort.
pub(super) fn sort_scalars(list: &List) -> Result<(), OutOfMemory> {
    let mut items = list.borrow_mut();
    match items.first().map(Value::class) {
        Some(Class::INT) => items.sort_unstable_by(int::compare),
        Some(Class::STR) => items.sort_unstable_by(Value::text_cmp),
        _ => {
            memory::probe(size_of_val(&items[..]))?;
            items.sort_by(compare_floats);
        }
    }
    Ok(())
}

/// The positions break ties, which makes the sort stable for the ascending ones that it is given.
pub(super) fn sort_by_keys([positions, keys]: &[Value; 2], compare: impl Fn(&Value, &Value) -> Ordering) {
    let keys = keys.as_list().borrow();
    positions.as_list().borrow_mut().sort_unstable_by(|a, b| {
        let (a, b) = (a.as_index(), b.as_index());
        compare(&keys[a], &keys[b]).then(a.cmp(&b))
    });
}

pub(super) fn compare_floats(a: &Value, b: &Value) -> Ordering {
    a.as_float().partial_cmp(&b.as_float()).unwrap_or(Ordering::Equal)
}
