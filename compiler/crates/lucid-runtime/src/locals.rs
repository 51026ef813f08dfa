//! The locals of a call, addressed without a bounds check.
//!
//! Nearly every node reads or writes a local, so the check is made twice instead: when a [`Slot`] is prepared, against
//! its function's count of locals, and when that function is entered, against the room that its caller made. A slot is
//! part of its function's prepared body, which runs on no other function's frame.

use crate::value::Value;
use lucid_core::{Function, LocalId};
use std::marker::PhantomData;
use std::ops::{Index, IndexMut};
use std::ptr::NonNull;

#[derive(Clone, Copy)]
pub(crate) struct Slot {
    /// In bytes.
    offset: usize,
}

impl Slot {
    pub(crate) fn new(function: &Function, local: LocalId) -> Slot {
        assert!(function.locals.is_valid(local), "`{}` uses a local that it does not have", function.name);
        Slot { offset: local.as_u32() as usize * size_of::<Value>() }
    }
}

pub(crate) struct Locals<'call> {
    first: NonNull<Value>,
    values: PhantomData<&'call mut [Value]>,
}

impl<'call> Locals<'call> {
    /// For a function with `count` locals.
    #[inline(always)]
    pub(crate) fn new(values: &'call mut [Value], count: usize) -> Self {
        assert!(count <= values.len());
        Locals { first: NonNull::from(values).cast(), values: PhantomData }
    }
}

impl Index<Slot> for Locals<'_> {
    type Output = Value;

    #[inline(always)]
    fn index(&self, slot: Slot) -> &Value {
        // SAFETY: the slot is within the values, by the two checks above, and those are borrowed along with `self`.
        unsafe { self.first.byte_add(slot.offset).as_ref() }
    }
}

impl IndexMut<Slot> for Locals<'_> {
    #[inline(always)]
    fn index_mut(&mut self, slot: Slot) -> &mut Value {
        // SAFETY: as for reading, and `self` is borrowed exclusively.
        unsafe { self.first.byte_add(slot.offset).as_mut() }
    }
}
