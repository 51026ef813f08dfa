//! Strings: UTF-8, indexed by code point in constant time.
//!
//! A string of up to seven bytes always lives in the value's word, with its size in the eighth, so that two such
//! strings are equal exactly when their words are. A longer one is a block. Where that is not ASCII, the first use of a
//! position builds an index of the offsets of every sixteenth code point.

use super::{Class, Tag, Value};
use crate::memory::{self, OutOfMemory};
use std::cell::{Cell, OnceCell};
use std::cmp::Ordering;
use std::hash::Hasher;

const SHORT_CAPACITY: usize = 7;

pub(super) struct LongText {
    string: String,
    /// In code points.
    length: usize,
    /// Zero until it is asked for.
    hash: Cell<i64>,
    index: OnceCell<Box<Index>>,
}

struct Index {
    offsets: Vec<usize>,
}

impl Index {
    const STRIDE: usize = 16;

    /// Adds the part of a string that starts at code point `position` and byte `offset`.
    fn extend(&mut self, part: &str, position: usize, offset: usize) {
        let to_next_mark = position.next_multiple_of(Self::STRIDE) - position;
        self.offsets.extend(part.char_indices().skip(to_next_mark).step_by(Self::STRIDE).map(|(at, _)| offset + at));
    }
}

/// A borrowed string of either kind, or a part of one.
#[derive(Clone, Copy)]
pub(crate) struct Text<'a> {
    string: &'a str,
    length: usize,
    long: Option<&'a LongText>,
}

impl<'a> Text<'a> {
    pub(crate) fn new(string: &'a str) -> Self {
        Text { string, length: string.chars().count(), long: None }
    }

    #[inline(always)]
    pub(crate) fn as_str(self) -> &'a str {
        self.string
    }

    /// In code points.
    #[inline(always)]
    pub(crate) fn len(self) -> usize {
        self.length
    }

    #[inline(always)]
    pub(crate) fn is_ascii(self) -> bool {
        self.length == self.string.len()
    }

    /// The byte at which the code point at `position` starts, where `position <= len`.
    #[inline(always)]
    pub(crate) fn offset(self, position: usize) -> usize {
        if self.is_ascii() { position } else { self.indexed_offset(position) }
    }

    fn indexed_offset(self, position: usize) -> usize {
        if position == self.length {
            return self.string.len();
        }
        let (start, remaining) = match self.long {
            Some(long) if position >= Index::STRIDE => {
                let index = long.index.get_or_init(|| {
                    let mut index = Index { offsets: Vec::new() };
                    index.extend(self.string, 0, 0);
                    Box::new(index)
                });
                (index.offsets[position / Index::STRIDE], position % Index::STRIDE)
            }
            _ => (0, position),
        };
        self.string[start..].char_indices().nth(remaining).map_or(self.string.len(), |(at, _)| start + at)
    }

    /// The code points from `start` up to `stop`.
    #[inline]
    pub(crate) fn slice(self, start: usize, stop: usize) -> Text<'a> {
        Text { string: &self.string[self.offset(start)..self.offset(stop)], length: stop - start, long: None }
    }

    /// `part` is a part of this text, so it need not be counted if the whole is ASCII.
    #[inline]
    pub(crate) fn part(self, part: &'a str) -> Text<'a> {
        if self.is_ascii() { Text { string: part, length: part.len(), long: None } } else { Text::new(part) }
    }

    #[inline]
    pub(crate) fn to_value(self) -> Result<Value, OutOfMemory> {
        if self.string.len() <= SHORT_CAPACITY { Ok(Value::short(self.string.bytes())) } else { Value::concat([self]) }
    }
}

impl Value {
    /// The bytes are UTF-8, and at most [`SHORT_CAPACITY`].
    #[inline(always)]
    fn short(bytes: impl Iterator<Item = u8>) -> Value {
        let (word, size) = bytes.fold((0, 0), |(word, size), byte| (word | u64::from(byte) << (8 * size), size + 1));
        Value { tag: Tag::ShortText, word: (word | size << 56).to_le() }
    }

    /// The bytes of the word, where they lie.
    #[inline(always)]
    fn word_bytes(&self) -> &[u8; 8] {
        // SAFETY: a `u64` is eight initialised bytes.
        unsafe { &*std::ptr::from_ref(&self.word).cast() }
    }

    fn long(string: String, length: usize) -> Result<Value, OutOfMemory> {
        memory::note_growth(string.len());
        Value::allocate(Class::STR, LongText { string, length, hash: Cell::new(0), index: OnceCell::new() })
    }

    #[inline(always)]
    pub(crate) fn char(char: char) -> Value {
        Value::short(char.encode_utf8(&mut [0; 4]).bytes())
    }

    pub(crate) fn string(string: String) -> Result<Value, OutOfMemory> {
        let Text { length, .. } = Text::new(&string);
        if string.len() <= SHORT_CAPACITY { Ok(Value::short(string.bytes())) } else { Value::long(string, length) }
    }

    pub(crate) fn concat<'a>(pieces: impl IntoIterator<Item = Text<'a>> + Clone) -> Result<Value, OutOfMemory> {
        let (mut size, mut length) = (0_usize, 0_usize);
        pieces.clone().into_iter().for_each(|piece| {
            size = size.saturating_add(piece.string.len());
            length = length.saturating_add(piece.length);
        });
        if size <= SHORT_CAPACITY {
            return Ok(Value::short(pieces.into_iter().flat_map(|piece| piece.string.bytes())));
        }
        let mut string = memory::string_with_capacity(size)?;
        pieces.into_iter().for_each(|piece| string.push_str(piece.string));
        Value::long(string, length)
    }

    /// `self += piece`, in place if nothing else holds the text. A failure changes nothing.
    pub(crate) fn append(&mut self, piece: Text<'_>) -> Result<(), OutOfMemory> {
        let Some(long) = self.unshared_payload::<LongText>() else {
            *self = Value::concat([self.as_text(), piece])?;
            return Ok(());
        };
        long.string.try_reserve(piece.string.len())?;
        memory::note_growth(piece.string.len());
        if let Some(index) = long.index.get_mut() {
            index.extend(piece.string, long.length, long.string.len());
        }
        long.string.push_str(piece.string);
        long.length += piece.length;
        long.hash.set(0);
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn as_text(&self) -> Text<'_> {
        if self.tag != Tag::ShortText {
            let long = self.payload::<LongText>();
            return Text { string: &long.string, length: long.length, long: Some(long) };
        }
        let bytes = self.word_bytes();
        let bytes = &bytes[..usize::from(bytes[7] & 7)];
        // SAFETY: only `short` makes this tag, and it is given whole strings.
        let string = unsafe { std::str::from_utf8_unchecked(bytes) };
        let is_ascii = self.word & 0x8080_8080_8080_8080 == 0;
        if is_ascii { Text { string, length: string.len(), long: None } } else { Text::new(string) }
    }

    #[inline(always)]
    pub(crate) fn text_eq(&self, other: &Value) -> bool {
        let are_long = self.tag == Tag::LongText && other.tag == Tag::LongText;
        self.is_identical(other) || are_long && self.as_text().string == other.as_text().string
    }

    /// By code point, which is also the order of the bytes.
    #[inline]
    pub(crate) fn text_cmp(&self, other: &Value) -> Ordering {
        if self.tag == Tag::ShortText && other.tag == Tag::ShortText {
            // Zeros fill the word, and where they tie with real ones the size in the last byte decides.
            return u64::from_be_bytes(*self.word_bytes()).cmp(&u64::from_be_bytes(*other.word_bytes()));
        }
        self.as_text().string.cmp(other.as_text().string)
    }

    #[inline]
    pub(crate) fn text_hash(&self) -> i64 {
        if self.tag == Tag::ShortText {
            return hash_bytes(self.word_bytes());
        }
        let long = self.payload::<LongText>();
        if long.hash.get() == 0 {
            long.hash.set(hash_bytes(long.string.as_bytes()));
        }
        long.hash.get()
    }

    pub(crate) fn bytes_hash(&self) -> i64 {
        hash_bytes(self.as_bytes())
    }
}

/// A hash within the range of a `Size`.
#[inline]
fn hash_bytes(bytes: &[u8]) -> i64 {
    let mut hasher = rustc_hash::FxHasher::default();
    hasher.write(bytes);
    hasher.finish().cast_signed() >> 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_and_hashes_stay_right_while_a_text_grows() {
        let (mut value, mut model) = (Text::new("").to_value().unwrap(), String::new());
        for piece in ["a", "é", "", "한글", "plain ASCII for more than a stride", "🙂", "b"].repeat(8) {
            value.append(Text::new(piece)).unwrap();
            model.push_str(piece);
            let (text, fresh) = (value.as_text(), Value::string(model.clone()).unwrap());
            let offsets = model.char_indices().map(|(offset, _)| offset).chain([model.len()]);
            assert!((0..=text.len()).map(|position| text.offset(position)).eq(offsets));
            assert_eq!(text.as_str(), model);
            assert!(value.text_eq(&fresh));
            assert_eq!(value.text_hash(), fresh.text_hash());
        }
    }

    #[test]
    fn short_texts_differ_by_their_size() {
        let [empty, nul] = ["", "\0"].map(|string| Text::new(string).to_value().unwrap());
        assert!(!empty.text_eq(&nul));
        assert_eq!([empty.text_cmp(&nul), nul.text_cmp(&Value::char('a'))], [Ordering::Less; 2]);
        assert!(nul.text_eq(&Value::char('\0')));
    }
}
