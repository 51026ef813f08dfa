//! Run-time values.
//!
//! A [`Value`] is a tag and one word, so it travels in two registers. The word holds a scalar, a string of up to seven
//! bytes, or the address of a counted block. Every value knows its [`Class`], which is why a cast costs nothing.
//!
//! The core tree is typed, so an accessor is only ever asked for what the value is. Those that follow an address check
//! the tag all the same, and panic on a malformed program rather than corrupt memory.

mod class;
mod cycles;
mod heap;
mod message;
mod table;
mod text;

pub(crate) use class::Class;
pub(crate) use cycles::Collector;
pub(crate) use message::Message;
pub(crate) use table::Table;
pub(crate) use text::Text;

use crate::memory::{self, OutOfMemory};
use crate::threads::Queue;
use lucid_core::Machine;
use num_bigint::BigInt;
use num_traits::ToPrimitive;
use std::borrow::Cow;
use std::cell::RefCell;
use std::sync::Arc;

pub(crate) struct Value {
    tag: Tag,
    word: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u32)]
enum Tag {
    None,
    Bool,
    /// Every `int` that fits an `i64`.
    Int,
    Float,
    /// Held as the `f64` of the same value.
    Float32,
    // Machine integers are extended to 64 bits by their sign.
    Int8,
    Int16,
    Int32,
    Int64,
    UInt8,
    UInt16,
    UInt32,
    UInt64,
    /// Every `str` that fits the word.
    ShortText,
    // From here on the word is the address of a block.
    BigInt,
    LongText,
    Bytes,
    /// What the primitives call a link. Its class is `bytes`.
    Queue,
    List,
    Table,
    /// An object or a record.
    Object,
}

impl Tag {
    fn of_machine(machine: Machine) -> Tag {
        match (machine.signed, machine.bits) {
            (true, 8) => Tag::Int8,
            (true, 16) => Tag::Int16,
            (true, 32) => Tag::Int32,
            (true, _) => Tag::Int64,
            (false, 8) => Tag::UInt8,
            (false, 16) => Tag::UInt16,
            (false, 32) => Tag::UInt32,
            (false, _) => Tag::UInt64,
        }
    }
}

impl Value {
    /// It also fills what is unset.
    pub(crate) const NONE: Value = Value { tag: Tag::None, word: 0 };

    pub(crate) fn float32(x: f32) -> Value {
        Value { tag: Tag::Float32, word: f64::from(x).to_bits() }
    }

    /// The low bits of `word`, as a machine integer.
    #[inline]
    pub(crate) fn machine(machine: Machine, word: u64) -> Value {
        let unused = 64 - machine.bits;
        let high = word << unused;
        let word = if machine.signed { (high.cast_signed() >> unused).cast_unsigned() } else { high >> unused };
        Value { tag: Tag::of_machine(machine), word }
    }

    pub(crate) fn int(int: BigInt) -> Result<Value, OutOfMemory> {
        match int.to_i64() {
            Some(small) => Ok(small.into()),
            None => {
                memory::note_growth(int.bits() as usize / 8);
                Value::allocate(Class::INT, int)
            }
        }
    }

    pub(crate) fn bytes(bytes: Vec<u8>) -> Result<Value, OutOfMemory> {
        memory::note_growth(bytes.len());
        Value::allocate(Class::BYTES, bytes)
    }

    pub(crate) fn queue(queue: Arc<Queue>) -> Result<Value, OutOfMemory> {
        Value::allocate(Class::BYTES, queue)
    }

    /// A list, table or object that may lie on a cycle is given the collector.
    pub(crate) fn list(class: Class, items: Vec<Value>, collector: Option<&Collector>) -> Result<Value, OutOfMemory> {
        Value::allocate_in(collector, class, List::new(items))
    }

    pub(crate) fn table(class: Class, collector: Option<&Collector>) -> Result<Value, OutOfMemory> {
        Value::allocate_in(collector, class, RefCell::new(Table::default()))
    }

    pub(crate) fn as_scalar(&self) -> Option<Scalar> {
        self.header().is_none().then_some(Scalar { tag: self.tag, word: self.word })
    }

    /// The word of a scalar, which with its static type says everything about it.
    #[inline(always)]
    pub(crate) fn word(&self) -> u64 {
        self.word
    }

    #[inline(always)]
    pub(crate) fn into_word(self) -> u64 {
        std::mem::ManuallyDrop::new(self).word
    }

    /// A `float` or a `float32`.
    #[inline(always)]
    pub(crate) fn as_float(&self) -> f64 {
        f64::from_bits(self.word)
    }

    /// An `int` that the primitive table promises to be small.
    #[inline(always)]
    pub(crate) fn as_size(&self) -> i64 {
        self.word.cast_signed()
    }

    /// A position, a count or a limit. A negative one, which stands for no limit, is larger than any other.
    #[inline(always)]
    pub(crate) fn as_index(&self) -> usize {
        usize::try_from(self.word).unwrap_or(usize::MAX)
    }

    #[inline(always)]
    pub(crate) fn as_small_int(&self) -> Option<i64> {
        (self.tag == Tag::Int).then_some(self.as_size())
    }

    #[inline]
    pub(crate) fn as_big_int(&self) -> Cow<'_, BigInt> {
        match self.as_small_int() {
            Some(small) => Cow::Owned(small.into()),
            None => Cow::Borrowed(self.payload()),
        }
    }

    pub(crate) fn as_bytes(&self) -> &[u8] {
        self.payload::<Vec<u8>>()
    }

    pub(crate) fn as_queue(&self) -> &Arc<Queue> {
        self.payload()
    }

    #[inline(always)]
    pub(crate) fn as_list(&self) -> &List {
        self.payload()
    }

    #[inline(always)]
    pub(crate) fn as_table(&self) -> &RefCell<Table> {
        self.payload()
    }

    #[inline(always)]
    pub(crate) fn is_identical(&self, other: &Value) -> bool {
        self.word == other.word && self.tag == other.tag
    }

    /// Stores over a value that is known to own nothing.
    #[inline(always)]
    pub(crate) fn initialise(&mut self, value: Value) {
        std::mem::forget(std::mem::replace(self, value));
    }

    /// Does what `=` does, but drops the old value from registers, which keeps the common case inline.
    #[inline(always)]
    pub(crate) fn assign(&mut self, value: Value) {
        drop(std::mem::replace(self, value));
    }
}

pub(crate) type List = RefCell<Vec<Value>>;

/// A value that owns nothing, and so is copied without a look at its tag.
#[derive(Clone, Copy)]
pub(crate) struct Scalar {
    tag: Tag,
    word: u64,
}

impl Scalar {
    pub(crate) const NONE: Scalar = Scalar { tag: Tag::None, word: 0 };
}

impl From<Scalar> for Value {
    #[inline(always)]
    fn from(Scalar { tag, word }: Scalar) -> Self {
        Value { tag, word }
    }
}

impl Default for Value {
    #[inline(always)]
    fn default() -> Self {
        Value::NONE
    }
}

impl From<()> for Value {
    #[inline(always)]
    fn from((): ()) -> Self {
        Value::NONE
    }
}

impl From<bool> for Value {
    #[inline(always)]
    fn from(truth: bool) -> Self {
        Value { tag: Tag::Bool, word: truth.into() }
    }
}

impl From<i64> for Value {
    #[inline(always)]
    fn from(int: i64) -> Self {
        Value { tag: Tag::Int, word: int.cast_unsigned() }
    }
}

/// A length or a position.
impl From<usize> for Value {
    #[inline(always)]
    fn from(size: usize) -> Self {
        Value { tag: Tag::Int, word: size as u64 }
    }
}

/// The result of a search, which primitives give as a position or -1.
impl From<Option<usize>> for Value {
    #[inline(always)]
    fn from(position: Option<usize>) -> Self {
        position.map_or(Value::from(-1_i64), Value::from)
    }
}

impl From<f64> for Value {
    #[inline(always)]
    fn from(x: f64) -> Self {
        Value { tag: Tag::Float, word: x.to_bits() }
    }
}
