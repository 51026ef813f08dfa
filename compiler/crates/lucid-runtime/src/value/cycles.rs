//! Freeing the values that only hold each other, by trial deletion.
//!
//! Each traced block loses the counts that come from traced blocks. One that still has a count is held from outside, and
//! all that it reaches is alive. The others are emptied, which lets their counts free them.

use super::heap::Flag;
use super::{Tag, Value};
use crate::memory;
use std::cell::Cell;
use std::mem::ManuallyDrop;
use std::ptr::NonNull;

/// The heap may always grow by this much between two searches.
const LEAST_ALLOWANCE: usize = 4 << 20;

/// A place in a circular list, which a block can leave without knowing its collector.
#[repr(C, align(8))]
pub(super) struct Link {
    next: Cell<NonNull<Link>>,
    previous: Cell<NonNull<Link>>,
}

impl Link {
    #[inline(always)]
    pub(super) fn leave(&self) {
        // SAFETY: a link leaves its list before it is freed, so its neighbours are alive.
        unsafe {
            self.next.get().as_ref().previous.set(self.previous.get());
            self.previous.get().as_ref().next.set(self.next.get());
        }
    }
}

/// The traced blocks of one thread.
pub(crate) struct Collector {
    /// For each of `TAGS`, the one link of its list that is part of no block.
    heads: [NonNull<Link>; 3],
    allowance: Cell<usize>,
}

const TAGS: [Tag; 3] = [Tag::List, Tag::Table, Tag::Object];

impl Collector {
    pub(crate) fn new() -> Collector {
        let head = |_| {
            let nowhere = || Cell::new(NonNull::dangling());
            let head = &*Box::leak(Box::new(Link { next: nowhere(), previous: nowhere() }));
            head.next.set(head.into());
            head.previous.set(head.into());
            head.into()
        };
        Collector { heads: TAGS.map(head), allowance: Cell::new(LEAST_ALLOWANCE) }
    }

    /// # Safety
    /// `link` is the start of a new block with one of `TAGS`, which is complete before the next search.
    #[inline(always)]
    pub(super) unsafe fn adopt(&self, link: *mut Link, tag: Tag) {
        let head = self.heads[tag as usize - Tag::List as usize];
        // SAFETY: the new link has room, and those of the list are alive.
        unsafe {
            let last = head.as_ref().previous.replace(NonNull::new_unchecked(link));
            link.write(Link { next: Cell::new(head), previous: Cell::new(last) });
            last.as_ref().next.set(NonNull::new_unchecked(link));
        }
    }

    /// No list or table may be borrowed.
    #[inline(always)]
    pub(crate) fn collect_if_due(&self) {
        if memory::growth() > self.allowance.get() {
            self.collect();
        }
    }

    /// Says whether it freed anything. A cycle that garbage held through an untraced block waits for the next search.
    #[cold]
    fn collect(&self) -> bool {
        let count = |value: &Value, change: isize| {
            let header = value.header().filter(|header| header.has(Flag::Traced));
            header.inspect(|header| header.count.set(header.count.get().wrapping_add_signed(change))).is_some()
        };
        let reach = |value: &Value| {
            let fresh = value.header().filter(|header| !header.has(Flag::Reached));
            fresh.inspect(|header| header.set(Flag::Reached, true)).is_some()
        };
        for block in self.blocks() {
            block.header().inspect(|header| header.set(Flag::Reached, false));
            block.for_each_part(|part| _ = count(part, -1));
        }
        let (mut pending, mut reached_parts) = (Vec::new(), 0);
        for block in self.blocks().filter(|block| block.header().is_some_and(|header| header.count.get() > 0)) {
            pending.extend(reach(&block).then_some(block));
            while let Some(holder) = pending.pop() {
                reached_parts += 2;
                holder.for_each_part(|part| {
                    reached_parts += 1;
                    pending.extend((count(part, 1) && reach(part)).then(|| part.uncounted()));
                });
            }
        }
        let garbage = || self.blocks().filter(|block| block.header().is_some_and(|header| !header.has(Flag::Reached)));
        garbage().for_each(|block| block.for_each_part(|part| _ = count(part, 1)));
        // Each is held until all are empty, so that none is freed while it is still to be visited.
        let held: Vec<Value> = garbage().map(|block| Value::clone(&block)).collect();
        held.iter().for_each(Value::empty);
        // A program that only builds is likely to go on so, and is left alone for longer.
        let patience = if held.is_empty() { 3 } else { 1 };
        self.allowance.set(LEAST_ALLOWANCE.max(patience * reached_parts * size_of::<Value>()));
        let has_freed = !held.is_empty();
        drop(held);
        memory::forget_growth();
        has_freed
    }

    /// Nothing may be freed meanwhile.
    fn blocks(&self) -> impl Iterator<Item = ManuallyDrop<Value>> {
        self.heads.into_iter().zip(TAGS).flat_map(|(head, tag)| {
            // SAFETY: every link of a list is alive.
            let next =
                move |link: &NonNull<Link>| Some(unsafe { link.as_ref() }.next.get()).filter(|&next| next != head);
            let header = |link: NonNull<Link>| (link.as_ptr().expose_provenance() + size_of::<Link>()) as u64;
            std::iter::successors(next(&head), next)
                .map(move |link| ManuallyDrop::new(Value { tag, word: header(link) }))
        })
    }
}

impl Drop for Collector {
    fn drop(&mut self) {
        // A panic may have left counts wrong, or a list borrowed.
        while !std::thread::panicking() && self.collect() {}
        for head in self.heads {
            // SAFETY: `new` made it as a box, and the blocks that are left close their list without it.
            unsafe {
                head.as_ref().leave();
                drop(Box::from_raw(head.as_ptr()));
            }
        }
    }
}

impl Value {
    fn uncounted(&self) -> ManuallyDrop<Value> {
        ManuallyDrop::new(Value { tag: self.tag, word: self.word })
    }

    /// `look` may change nothing but headers.
    fn for_each_part(&self, mut look: impl FnMut(&Value)) {
        match self.tag {
            Tag::List => self.as_list().borrow().iter().for_each(look),
            Tag::Table => self.as_table().borrow().values().for_each(look),
            _ => self.fields().iter().for_each(|field| field.inspect(&mut look)),
        }
    }

    fn empty(&self) {
        match self.tag {
            Tag::List => drop(self.as_list().take()),
            Tag::Table => drop(self.as_table().take()),
            _ => self.fields().iter().for_each(|field| drop(field.replace(Value::NONE))),
        }
    }
}
