//! Counted blocks: the memory of every value that is more than a word.
//!
//! A block is one allocation: a [`Header`], then either a Rust value or the fields of an object. `Rc` could not do
//! this job, as it needs a second word to point at a run of fields, and a different clone and drop for each payload.
//!
//! A block that may lie on a cycle is *traced*: it has a [`Link`] before its header, which keeps it in a [`Collector`].
//!
//! The invariant behind every `unsafe` here: a value whose tag is that of a block holds the address of a live block
//! with that tag's payload, and one unit of its count. Only this file and `cycles.rs` make such values.

use super::cycles::{Collector, Link};
use super::text::LongText;
use super::{Class, List, Table, Tag, Value};
use crate::memory::{self, OutOfMemory};
use crate::threads::Queue;
use num_bigint::BigInt;
use std::alloc::{Layout, alloc, dealloc};
use std::cell::{Cell, RefCell};
use std::mem::ManuallyDrop;
use std::sync::Arc;

#[repr(C, align(8))]
pub(super) struct Header {
    pub(super) count: Cell<usize>,
    pub(super) class: Class,
    /// The number of fields, over the flags.
    shape: Cell<u32>,
}

#[derive(Clone, Copy)]
pub(super) enum Flag {
    Frozen = 1,
    Traced = 2,
    /// By the latest search for cycles.
    Reached = 4,
}

const FLAG_BITS: u32 = 3;

impl Header {
    #[inline(always)]
    pub(super) fn has(&self, flag: Flag) -> bool {
        self.shape.get() & flag as u32 != 0
    }

    pub(super) fn set(&self, flag: Flag, is_set: bool) {
        self.shape.set(self.shape.get() & !(flag as u32) | if is_set { flag as u32 } else { 0 });
    }
}

#[repr(C)]
struct Block<T> {
    header: Header,
    payload: T,
}

/// What a block other than an object holds. No two payloads share a tag.
pub(super) trait Payload {
    const TAG: Tag;
}

impl Payload for BigInt {
    const TAG: Tag = Tag::BigInt;
}

impl Payload for LongText {
    const TAG: Tag = Tag::LongText;
}

impl Payload for Vec<u8> {
    const TAG: Tag = Tag::Bytes;
}

impl Payload for Arc<Queue> {
    const TAG: Tag = Tag::Queue;
}

impl Payload for List {
    const TAG: Tag = Tag::List;
}

impl Payload for RefCell<Table> {
    const TAG: Tag = Tag::Table;
}

/// One field of an object. It never lends out its value, so a store cannot free what somebody is looking at.
#[repr(transparent)]
pub(crate) struct Field(Cell<Value>);

impl Field {
    #[inline(always)]
    pub(crate) fn get(&self) -> Value {
        // SAFETY: cloning touches only a count, so nothing writes the cell while this reference lives.
        unsafe { &*self.0.as_ptr() }.clone()
    }

    pub(super) fn inspect(&self, look: impl FnOnce(&Value)) {
        // SAFETY: the copy is never dropped, and the callers in this module store nothing meanwhile.
        look(&ManuallyDrop::new(unsafe { self.0.as_ptr().read() }));
    }

    #[inline(always)]
    pub(crate) fn replace(&self, value: Value) -> Value {
        self.0.replace(value)
    }
}

impl Value {
    pub(super) fn allocate<T: Payload>(class: Class, payload: T) -> Result<Value, OutOfMemory> {
        Value::allocate_in(None, class, payload)
    }

    #[inline]
    pub(super) fn allocate_in<T: Payload>(
        collector: Option<&Collector>,
        class: Class,
        payload: T,
    ) -> Result<Value, OutOfMemory> {
        let block = allocate_block(Layout::new::<Block<T>>(), T::TAG, class, 0, collector)?.cast::<Block<T>>();
        // SAFETY: the block has room for the payload, and nothing else knows it yet.
        unsafe { (&raw mut (*block).payload).write(payload) };
        Ok(Value { tag: T::TAG, word: block.expose_provenance() as u64 })
    }

    /// An object or a record whose fields are all unset.
    #[inline(always)]
    pub(crate) fn object(
        class: Class,
        field_count: usize,
        collector: Option<&Collector>,
    ) -> Result<Value, OutOfMemory> {
        let shape = field_count.checked_mul(1 << FLAG_BITS).and_then(|shape| u32::try_from(shape).ok());
        let header =
            allocate_block(object_layout(field_count)?, Tag::Object, class, shape.ok_or(OutOfMemory)?, collector)?;
        for index in 0..field_count {
            // SAFETY: the layout has room for this many fields after the header.
            unsafe { header.add(1).cast::<Value>().add(index).write(Value::NONE) };
        }
        Ok(Value { tag: Tag::Object, word: header.expose_provenance() as u64 })
    }

    #[inline(always)]
    pub(super) fn payload<T: Payload>(&self) -> &T {
        self.expect_tag(T::TAG);
        // SAFETY: the tag says that this is a `Block<T>`, and `self` keeps it alive.
        unsafe { &(*self.address::<Block<T>>()).payload }
    }

    /// The payload, if it is a `T` and no other value holds it.
    pub(super) fn unshared_payload<T: Payload>(&mut self) -> Option<&mut T> {
        let is_unshared = self.tag == T::TAG && self.header()?.count.get() == 1;
        // SAFETY: this is a `Block<T>`, and the only way to it is through `self`, which is borrowed exclusively.
        is_unshared.then(|| unsafe { &mut (*self.address::<Block<T>>()).payload })
    }

    #[inline(always)]
    pub(crate) fn fields(&self) -> &[Field] {
        self.expect_tag(Tag::Object);
        let header = self.address::<Header>();
        // SAFETY: an object's header counts the initialised fields that follow it, and `self` keeps them alive.
        unsafe { std::slice::from_raw_parts(header.add(1).cast(), ((*header).shape.get() >> FLAG_BITS) as usize) }
    }

    pub(crate) fn is_frozen(&self) -> bool {
        self.header().is_some_and(|header| header.has(Flag::Frozen))
    }

    pub(crate) fn mark_frozen(&self) {
        if let Some(header) = self.header() {
            header.set(Flag::Frozen, true);
        }
    }

    #[inline(always)]
    pub(super) fn header(&self) -> Option<&Header> {
        if self.tag as u32 >= Tag::BigInt as u32 {
            // SAFETY: every block starts with a header, and `self` keeps it alive.
            Some(unsafe { &*self.address::<Header>() })
        } else {
            None
        }
    }

    /// Gives up this value's unit of the count unless it is the last one, and says whether it is.
    #[inline(always)]
    fn release(&self) -> bool {
        let Some(header) = self.header() else { return false };
        let count = header.count.get();
        if count > 1 {
            header.count.set(count - 1);
        }
        count <= 1
    }

    #[inline(always)]
    fn address<T>(&self) -> *mut T {
        std::ptr::with_exposed_provenance_mut(self.word as usize)
    }

    #[inline(always)]
    fn expect_tag(&self, tag: Tag) {
        #[cold]
        #[inline(never)]
        fn mismatch(found: Tag, expected: Tag) -> ! {
            panic!("the core tree is ill-typed: a value tagged {found:?} was used as {expected:?}")
        }
        if self.tag as u32 != tag as u32 {
            mismatch(self.tag, tag);
        }
    }
}

#[inline(always)]
fn object_layout(field_count: usize) -> Result<Layout, OutOfMemory> {
    const { assert!(size_of::<Header>() == size_of::<Value>() && align_of::<Header>() >= align_of::<Value>()) };
    Layout::array::<Header>(1 + field_count).map_err(|_| OutOfMemory)
}

/// The layout starts with a header, and is aligned as one.
#[inline(always)]
fn allocate_block(
    layout: Layout,
    tag: Tag,
    class: Class,
    shape: u32,
    collector: Option<&Collector>,
) -> Result<*mut Header, OutOfMemory> {
    let (layout, offset) = with_link(layout, collector.is_some());
    // SAFETY: a layout that holds a header is not empty.
    let start = unsafe { alloc(layout) };
    if start.is_null() {
        return Err(OutOfMemory);
    }
    memory::note_growth(layout.size());
    let shape = Cell::new(shape | if collector.is_some() { Flag::Traced as u32 } else { 0 });
    // SAFETY: the allocation is fresh, with room for a link if there is a collector, and then for a header.
    unsafe {
        if let Some(collector) = collector {
            collector.adopt(start.cast(), tag);
        }
        let header = start.add(offset).cast::<Header>();
        header.write(Header { count: Cell::new(1), class, shape });
        Ok(header)
    }
}

/// The layout of the whole allocation, and where the header lies in it.
#[inline(always)]
fn with_link(layout: Layout, is_traced: bool) -> (Layout, usize) {
    let offset = if is_traced { size_of::<Link>() } else { 0 };
    // SAFETY: no block is within a link's size of the limit, since its fields are counted in 29 bits.
    (unsafe { Layout::from_size_align_unchecked(layout.size() + offset, align_of::<Header>()) }, offset)
}

/// # Safety
/// The block was made with this layout, its contents have been moved out, and nothing uses it again.
#[inline(always)]
unsafe fn deallocate_block(header: *mut Header, layout: Layout) {
    // SAFETY: the flag says what `allocate_block` put before the header.
    unsafe {
        if !(*header).has(Flag::Traced) {
            return dealloc(header.cast(), layout);
        }
        let (layout, offset) = with_link(layout, true);
        let link = header.cast::<u8>().sub(offset);
        (*link.cast::<Link>()).leave();
        memory::note_shrinking(layout.size());
        dealloc(link, layout);
    }
}

impl Clone for Value {
    #[inline(always)]
    fn clone(&self) -> Self {
        let copy = Value { tag: self.tag, word: self.word };
        if let Some(header) = copy.header() {
            // It cannot wrap, since every unit of a count is a value that takes memory.
            header.count.set(header.count.get().wrapping_add(1));
        }
        copy
    }
}

impl Drop for Value {
    #[inline(always)]
    fn drop(&mut self) {
        if self.release() {
            // SAFETY: this was the block's last value, and it is not used again.
            unsafe { free(ManuallyDrop::new(Value { tag: self.tag, word: self.word })) };
        }
    }
}

/// Frees a block and all that only it holds.
///
/// # Safety
/// `last` is the only value of its block.
#[inline(never)]
unsafe fn free(last: ManuallyDrop<Value>) {
    let mut sweep = Sweep { postponed: Vec::new() };
    let mut next = Some(last);
    while let Some(last) = next {
        // SAFETY: the caller says so of the first, and only last values are postponed.
        unsafe { sweep.free(last, 0) };
        next = sweep.postponed.pop();
    }
}

/// Frees by recursion, which is quick, but postpones whatever lies too deep, so that a long chain is a loop.
struct Sweep {
    postponed: Vec<ManuallyDrop<Value>>,
}

impl Sweep {
    const DEEPEST: u32 = 32;

    #[inline(always)]
    fn release(&mut self, value: Value, depth: u32) {
        let value = ManuallyDrop::new(value);
        if !value.release() {
            return;
        }
        if depth == Self::DEEPEST {
            self.postponed.push(value);
        } else {
            // SAFETY: `release` found it to be the last.
            unsafe { self.free(value, depth + 1) };
        }
    }

    /// # Safety
    /// `last` is the only value of its block.
    unsafe fn free(&mut self, last: ManuallyDrop<Value>, depth: u32) {
        // SAFETY: nothing else can reach the block, and each arm frees it as the layout that its tag stands for.
        unsafe {
            match last.tag {
                Tag::Object => {
                    let field_count = last.fields().len();
                    for field in last.fields() {
                        self.release(field.0.as_ptr().read(), depth);
                    }
                    deallocate_block(last.address(), object_layout(field_count).unwrap_unchecked());
                }
                Tag::List => {
                    take::<List>(last).into_inner().into_iter().for_each(|item| self.release(item, depth));
                }
                Tag::Table => {
                    take::<RefCell<Table>>(last).into_inner().into_values().for_each(|item| self.release(item, depth));
                }
                Tag::LongText => drop(take::<LongText>(last)),
                Tag::Queue => drop(take::<Arc<Queue>>(last)),
                Tag::Bytes => drop(take::<Vec<u8>>(last)),
                _ => drop(take::<BigInt>(last)),
            }
        }
    }
}

/// Frees a block, and gives its payload.
///
/// # Safety
/// `last` is the only value of a `Block<T>`.
unsafe fn take<T: Payload>(last: ManuallyDrop<Value>) -> T {
    const { assert!(align_of::<Block<T>>() == align_of::<Header>()) };
    // SAFETY: the payload is read once, and `allocate_in` made the block with this layout.
    unsafe {
        let payload = (&raw const (*last.address::<Block<T>>()).payload).read();
        deallocate_block(last.address(), Layout::new::<Block<T>>());
        payload
    }
}
