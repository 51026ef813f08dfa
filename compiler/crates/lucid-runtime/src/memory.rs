//! Allocation that reports failure instead of aborting.
//!
//! A program decides how large its lists, strings and integers are, so each of them grows through this module. It
//! also keeps the account that says when to search for cycles.

use std::cell::Cell;
use std::collections::TryReserveError;
use std::hint::black_box;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct OutOfMemory;

impl From<TryReserveError> for OutOfMemory {
    fn from(_: TryReserveError) -> Self {
        OutOfMemory
    }
}

thread_local! {
    /// A traced block counts until it is freed. All else counts for good, which is quicker, and means that a buffer
    /// which escaped notice when it was made cannot hide the growth of others.
    static GROWTH: Cell<usize> = const { Cell::new(0) };
}

/// At least as many bytes as this thread's values have grown by since [`forget_growth`].
#[inline(always)]
pub(crate) fn growth() -> usize {
    GROWTH.get()
}

#[inline(always)]
pub(crate) fn note_growth(bytes: usize) {
    GROWTH.set(GROWTH.get().wrapping_add(bytes));
}

#[inline(always)]
pub(crate) fn note_shrinking(bytes: usize) {
    GROWTH.set(GROWTH.get().saturating_sub(bytes));
}

pub(crate) fn forget_growth() {
    GROWTH.set(0);
}

/// Makes room for `extra` more items, at an amortised constant cost for each.
#[inline]
pub(crate) fn reserve<T>(items: &mut Vec<T>, extra: usize) -> Result<(), OutOfMemory> {
    if extra > items.capacity() - items.len() {
        refuse_absurd(extra.saturating_mul(size_of::<T>()))?;
        let capacity = items.capacity();
        items.try_reserve(extra)?;
        note_growth((items.capacity() - capacity) * size_of::<T>());
    }
    Ok(())
}

#[inline]
pub(crate) fn push<T>(items: &mut Vec<T>, item: T) -> Result<(), OutOfMemory> {
    reserve(items, 1)?;
    items.push(item);
    Ok(())
}

pub(crate) fn extend(bytes: &mut Vec<u8>, more: &[u8]) -> Result<(), OutOfMemory> {
    reserve(bytes, more.len())?;
    bytes.extend_from_slice(more);
    Ok(())
}

pub(crate) fn vec_with_capacity<T>(capacity: usize) -> Result<Vec<T>, OutOfMemory> {
    refuse_absurd(capacity.saturating_mul(size_of::<T>()))?;
    let mut items = Vec::new();
    items.try_reserve_exact(capacity)?;
    note_growth(capacity * size_of::<T>());
    Ok(items)
}

pub(crate) fn mapped<T, U>(
    items: &[T],
    mut convert: impl FnMut(&T) -> Result<U, OutOfMemory>,
) -> Result<Vec<U>, OutOfMemory> {
    let mut converted = vec_with_capacity(items.len())?;
    for item in items {
        converted.push(convert(item)?);
    }
    Ok(converted)
}

pub(crate) fn string_with_capacity(capacity: usize) -> Result<String, OutOfMemory> {
    refuse_absurd(capacity)?;
    let mut string = String::new();
    string.try_reserve_exact(capacity)?;
    Ok(string)
}

/// Checks that this much could be allocated, before a call into a crate that aborts or panics if it cannot.
pub(crate) fn probe(bytes: usize) -> Result<(), OutOfMemory> {
    // The compiler may remove an allocation that nothing looks at.
    black_box(string_with_capacity(bytes)?);
    Ok(())
}

/// A kernel that overcommits grants a request that it can never back, and kills the process once it is filled.
#[inline]
fn refuse_absurd(bytes: usize) -> Result<(), OutOfMemory> {
    const WORTH_A_SYSTEM_CALL: usize = 1 << 28;
    if bytes >= WORTH_A_SYSTEM_CALL && bytes > lucid_native::system::physical_memory() {
        Err(OutOfMemory)
    } else {
        Ok(())
    }
}
