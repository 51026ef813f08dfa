//! Allocation that reports failure instead of aborting.
//!
//! A program decides how large its lists, strings and integers are, so each of them grows through this module.

use std::collections::TryReserveError;
use std::hint::black_box;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct OutOfMemory;

impl From<TryReserveError> for OutOfMemory {
    fn from(_: TryReserveError) -> Self {
        OutOfMemory
    }
}

/// Makes room for `extra` more items, at an amortised constant cost for each.
#[inline]
pub(crate) fn reserve<T>(items: &mut Vec<T>, extra: usize) -> Result<(), OutOfMemory> {
    if extra > items.capacity() - items.len() {
        refuse_absurd(extra.saturating_mul(size_of::<T>()))?;
        items.try_reserve(extra)?;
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
    Ok(items)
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
    black_box(vec_with_capacity::<u8>(bytes)?);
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
