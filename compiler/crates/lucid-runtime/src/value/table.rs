//! The storage of a `dict` or a `set`: entries in insertion order, chained by hash.
//!
//! The table never compares keys. It finds the entries that have a hash, and library code does the rest.

use super::Value;
use crate::memory::{self, OutOfMemory};

#[derive(Default)]
pub(crate) struct Table<V = Value> {
    /// A removed entry leaves a gap.
    entries: Vec<Option<Entry<V>>>,
    /// The first entry of each chain. There are none, or else a power of two.
    buckets: Vec<Link>,
    live: usize,
    /// All before this are gaps, so that taking entries from the front does not scan them each time.
    first: usize,
    pub(crate) attachment: V,
}

pub(crate) struct Entry<V = Value> {
    pub(crate) hash: i64,
    pub(crate) key: V,
    pub(crate) value: V,
    /// Chains are in insertion order, and hold only live entries.
    next: Link,
}

type Link = u32;
const END: Link = Link::MAX;

impl<V> Table<V> {
    /// With every entry and gap where it is, so that a walk over the original can go on over the copy.
    pub(super) fn mapped<W>(
        &self,
        mut convert: impl FnMut(&V) -> Result<W, OutOfMemory>,
    ) -> Result<Table<W>, OutOfMemory> {
        let entries = memory::mapped(&self.entries, |entry| {
            let Some(Entry { hash, key, value, next }) = entry else { return Ok(None) };
            Ok(Some(Entry { hash: *hash, key: convert(key)?, value: convert(value)?, next: *next }))
        })?;
        let (buckets, attachment) = (memory::mapped(&self.buckets, |&link| Ok(link))?, convert(&self.attachment)?);
        Ok(Table { entries, buckets, live: self.live, first: self.first, attachment })
    }
}

impl Table {
    pub(crate) fn len(&self) -> usize {
        self.live
    }

    #[inline]
    pub(crate) fn entry(&self, number: usize) -> &Entry {
        self.entries[number].as_ref().expect("the library names only live entries")
    }

    #[inline]
    pub(crate) fn entry_mut(&mut self, number: usize) -> &mut Entry {
        self.entries[number].as_mut().expect("the library names only live entries")
    }

    /// The first entry with this hash whose key passes the test.
    #[inline]
    pub(crate) fn find(&self, hash: i64, is_key: impl Fn(&Value) -> bool) -> Option<usize> {
        self.search(*self.buckets.get(self.bucket(hash))?, hash, is_key)
    }

    pub(crate) fn next_with_same_hash(&self, number: usize) -> Option<usize> {
        let entry = self.entry(number);
        self.search(entry.next, entry.hash, |_| true)
    }

    #[inline]
    fn search(&self, mut link: Link, hash: i64, is_key: impl Fn(&Value) -> bool) -> Option<usize> {
        while link != END {
            let entry = self.entry(link as usize);
            if entry.hash == hash && is_key(&entry.key) {
                return Some(link as usize);
            }
            link = entry.next;
        }
        None
    }

    pub(crate) fn live_from(&self, start: usize) -> Option<usize> {
        (start.max(self.first)..self.entries.len()).find(|&number| self.entries[number].is_some())
    }

    pub(crate) fn live_before(&self, stop: usize) -> Option<usize> {
        (self.first..stop.min(self.entries.len())).rfind(|&number| self.entries[number].is_some())
    }

    pub(crate) fn append(&mut self, hash: i64, key: Value, value: Value) -> Result<(), OutOfMemory> {
        if self.entries.len() == self.buckets.len() {
            self.rebuild()?;
        }
        let number = self.entries.len() as Link;
        memory::push(&mut self.entries, Some(Entry { hash, key, value, next: END }))?;
        self.relink(hash, END, number);
        self.live += 1;
        Ok(())
    }

    pub(crate) fn remove(&mut self, number: usize) {
        let &Entry { hash, next, .. } = self.entry(number);
        self.relink(hash, number as Link, next);
        self.entries[number] = None;
        self.live -= 1;
        while self.entries.pop_if(|entry| entry.is_none()).is_some() {}
        self.first = self.live_from(0).unwrap_or(0);
    }

    /// Leaves only the attachment, and gives the rest.
    pub(crate) fn take_entries(&mut self) -> Table {
        let attachment = std::mem::take(&mut self.attachment);
        std::mem::replace(self, Table { attachment, ..Table::default() })
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.entries[self.first..].iter().flatten()
    }

    pub(super) fn values(&self) -> impl Iterator<Item = &Value> {
        self.entries().flat_map(|entry| [&entry.key, &entry.value]).chain([&self.attachment])
    }

    pub(super) fn into_values(self) -> impl Iterator<Item = Value> {
        self.entries.into_iter().flatten().flat_map(|entry| [entry.key, entry.value]).chain([self.attachment])
    }

    /// Finds the link to `old` in the chain for `hash`, and points it at `new`.
    fn relink(&mut self, hash: i64, old: Link, new: Link) {
        let bucket = self.bucket(hash);
        let mut link = self.buckets[bucket];
        if link == old {
            self.buckets[bucket] = new;
            return;
        }
        while self.entry(link as usize).next != old {
            link = self.entry(link as usize).next;
        }
        self.entry_mut(link as usize).next = new;
    }

    /// Closes the gaps, and leaves room for as many entries again. A failure changes nothing.
    fn rebuild(&mut self) -> Result<(), OutOfMemory> {
        let size = (self.live * 2).max(4).next_power_of_two();
        Link::try_from(size).map_err(|_| OutOfMemory)?;
        self.buckets = memory::vec_with_capacity(size)?;
        self.buckets.resize(size, END);
        self.entries.retain(Option::is_some);
        self.first = 0;
        for number in (0..self.entries.len()).rev() {
            let bucket = self.bucket(self.entry(number).hash);
            self.entry_mut(number).next = std::mem::replace(&mut self.buckets[bucket], number as Link);
        }
        Ok(())
    }

    /// An `int` hashes to itself, so keys such as multiples of 1024 must be spread: this takes the top bits of the
    /// product with 2**64 divided by the golden ratio.
    #[inline]
    fn bucket(&self, hash: i64) -> usize {
        let spread = hash.cast_unsigned().wrapping_mul(0x9e37_79b9_7f4a_7c15);
        ((u128::from(spread) * self.buckets.len() as u128) >> 64) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::iter::successors;

    #[test]
    fn agrees_with_a_list_of_entries() {
        let (mut table, mut model) = (Table::default(), Vec::<i64>::new());
        let hash_of = |key: i64| (key % 50) << 20;
        let mut state = 1_u64;
        for step in 0..20_000 {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            // The range of keys changes, so that the table grows and shrinks.
            let key = (state >> 40).cast_signed() % [200, 5, 60][step / 1000 % 3];
            let found = table.find(hash_of(key), |stored| stored.as_size() == key);
            assert_eq!(found.is_some(), model.contains(&key));
            if let Some(number) = found {
                table.remove(number);
                model.retain(|&other| other != key);
            } else {
                table.append(hash_of(key), key.into(), Value::NONE).unwrap();
                model.push(key);
            }

            let key_of = |number| table.entry(number).key.as_size();
            let forward = successors(table.live_from(0), |number| table.live_from(number + 1));
            let backward = successors(table.live_before(usize::MAX), |&number| table.live_before(number));
            let colliding = successors(table.find(hash_of(key), |_| true), |&number| table.next_with_same_hash(number));
            assert_eq!(table.len(), model.len());
            assert!(forward.map(key_of).eq(model.iter().copied()));
            assert!(backward.map(key_of).eq(model.iter().copied().rev()));
            assert!(colliding.map(key_of).eq(model.iter().copied().filter(|&other| hash_of(other) == hash_of(key))));
        }
    }

    #[test]
    fn taking_from_either_end_leaves_no_gaps_to_scan() {
        let mut table = Table::default();
        (0..100_i64).for_each(|key| table.append(key, key.into(), Value::NONE).unwrap());
        [1, 0, 98, 99].into_iter().for_each(|number| table.remove(number));
        assert_eq!((table.first, table.entries.len()), (2, 98));
    }
}
