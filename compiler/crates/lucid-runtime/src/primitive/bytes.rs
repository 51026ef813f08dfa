//! `bytes`, and its conversions to and from `str` and `list[uint8]`.

use super::list::position;
use crate::memory::{self, OutOfMemory};
use crate::value::{List, Text, Value};
use lucid_core::{Fault, Machine};

pub(super) fn get(data: &[u8], index: Option<i64>) -> Result<usize, Fault> {
    Ok(data[position(index, data.len(), Fault::BytesIndex)?].into())
}

pub(super) fn concat(parts: &[&[u8]]) -> Result<Value, OutOfMemory> {
    let mut data = memory::vec_with_capacity(parts.iter().map(|part| part.len()).sum())?;
    parts.iter().for_each(|part| data.extend_from_slice(part));
    Value::bytes(data)
}

pub(super) fn find([data, part, start, stop]: &[Value; 4]) -> Option<usize> {
    let window = &data.as_bytes()[start.as_index()..stop.as_index()];
    Some(start.as_index() + memchr::memmem::find(window, part.as_bytes())?)
}

pub(super) fn from_list(items: &List) -> Result<Value, OutOfMemory> {
    let items = items.borrow();
    let mut data = memory::vec_with_capacity(items.len())?;
    data.extend(items.iter().map(|item| item.word() as u8));
    Value::bytes(data)
}

pub(super) fn append_to(items: &List, data: &[u8]) -> Result<(), OutOfMemory> {
    let mut items = items.borrow_mut();
    memory::reserve(&mut items, data.len())?;
    items.extend(data.iter().map(|&byte| Value::machine(Machine { bits: 8, signed: false }, byte.into())));
    Ok(())
}

pub(super) fn valid_prefix(data: &[u8]) -> usize {
    str::from_utf8(data).map_or_else(|error| error.valid_up_to(), str::len)
}

pub(super) fn decode(data: &[u8]) -> Result<Value, OutOfMemory> {
    Text::new(str::from_utf8(data).expect("the library decodes only valid UTF-8")).to_value()
}

pub(super) fn plain_length(data: &[u8]) -> usize {
    data.iter().position(|byte| byte.is_ascii_control() || b"\"\\".contains(byte)).unwrap_or(data.len())
}
