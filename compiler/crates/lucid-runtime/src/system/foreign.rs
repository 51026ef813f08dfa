//! A call of a C function, while its arguments are gathered.
//!
//! A list's elements are tagged here, so the function gets a packed copy, which is read back afterwards.

use crate::memory::{self, OutOfMemory};
use crate::value::Value;
use lucid_core::TypeKind;
use lucid_native::foreign::{self, Argument};
use std::ffi::{CStr, c_char};

#[derive(Default)]
pub(crate) struct ForeignCall {
    arguments: Vec<Argument>,
    /// Each list once, however often it is passed, with words for the sake of their alignment.
    lent: Vec<(Value, Vec<u64>)>,
}

/// What a list that C may see holds.
#[derive(Clone, Copy)]
pub(crate) enum Element {
    Float,
    Float32,
    Machine(lucid_core::Machine),
}

impl ForeignCall {
    pub(crate) fn pass(&mut self, argument: Argument) {
        self.arguments.push(argument);
    }

    pub(crate) fn lend(&mut self, list: &Value, element: Element) -> Result<(), OutOfMemory> {
        if !self.lent.iter().any(|(lent, _)| lent.is_identical(list)) {
            let items = list.as_list().borrow();
            // A spare word gives even an empty list an address that may be read.
            let mut words = memory::vec_with_capacity(items.len() / element.per_word() + 1)?;
            words.resize(items.len() / element.per_word() + 1, 0);
            for (index, item) in items.iter().enumerate() {
                words[index / element.per_word()] |= element.bits_of(item) << element.shift(index);
            }
            self.lent.push((list.clone(), words));
        }
        let copies = self.lent.iter_mut().filter(|(lent, _)| lent.is_identical(list));
        self.arguments
            .extend(copies.map(|(_, words)| Argument::word(words.as_mut_ptr().expose_provenance() as u64, 8)));
        Ok(())
    }

    pub(crate) fn reclaim(&mut self, list: &Value, element: Element) {
        let Some(position) = self.lent.iter().position(|(lent, _)| lent.is_identical(list)) else { return };
        let (_, words) = self.lent.swap_remove(position);
        for (index, item) in list.as_list().borrow_mut().iter_mut().enumerate() {
            *item = element.value_of(words[index / element.per_word()] >> element.shift(index));
        }
    }

    pub(crate) fn call(&mut self, address: i64) -> i64 {
        self.finish(address, false).cast_signed()
    }

    pub(crate) fn call_for_float(&mut self, address: i64, size: usize) -> f64 {
        let element = if size == size_of::<f32>() { Element::Float32 } else { Element::Float };
        element.value_of(self.finish(address, true)).as_float()
    }

    fn finish(&mut self, address: i64, gives_float: bool) -> u64 {
        // SAFETY: this is the one place where the language rests on its user, who has declared the signature.
        let result = unsafe { foreign::call(address, &self.arguments, gives_float) };
        self.arguments.clear();
        result
    }
}

pub(crate) fn float_argument(x: f64, size: usize) -> Argument {
    if size == size_of::<f32>() { Argument::float32(x as f32) } else { Argument::float(x) }
}

pub(crate) fn text_at(address: u64) -> Result<Value, OutOfMemory> {
    // SAFETY: the address is not null, and the user has declared that a terminated string lies there.
    let text = unsafe { CStr::from_ptr(std::ptr::with_exposed_provenance::<c_char>(address as usize)) };
    let mut bytes = memory::vec_with_capacity(text.count_bytes())?;
    bytes.extend_from_slice(text.to_bytes());
    Value::bytes(bytes)
}

impl Element {
    pub(crate) fn of(kind: &TypeKind) -> Element {
        match *kind {
            TypeKind::Float32 => Element::Float32,
            TypeKind::Machine(machine) => Element::Machine(machine),
            _ => Element::Float,
        }
    }

    fn bits(self) -> usize {
        match self {
            Element::Float => 64,
            Element::Float32 => 32,
            Element::Machine(machine) => machine.bits.into(),
        }
    }

    fn per_word(self) -> usize {
        64 / self.bits()
    }

    /// Every processor whose calling convention is known puts the lowest byte first.
    fn shift(self, index: usize) -> usize {
        index % self.per_word() * self.bits()
    }

    fn bits_of(self, item: &Value) -> u64 {
        match self {
            Element::Float32 => (item.as_float() as f32).to_bits().into(),
            _ => item.word() & (u64::MAX >> (64 - self.bits())),
        }
    }

    fn value_of(self, bits: u64) -> Value {
        match self {
            Element::Float => f64::from_bits(bits).into(),
            Element::Float32 => Value::float32(f32::from_bits(bits as u32)),
            Element::Machine(machine) => Value::machine(machine, bits),
        }
    }
}
