//! Machine integers, of every width at once: each operation is done in 128 bits, and its result is cut to size.

use super::int;
use crate::memory::OutOfMemory;
use crate::prepare::{Code, Site};
use crate::value::Value;
use lucid_core::{Fault, Machine};

#[inline(always)]
fn widen(machine: Machine, value: &Value) -> i128 {
    if machine.signed { value.as_size().into() } else { value.word().into() }
}

pub(super) fn from_int(site: Site<'_, '_>) -> Code {
    let machine = site.machine_type();
    site.apply(move |[a]| {
        Value::machine(machine, a.as_small_int().map_or_else(|| int::low_word(&a.as_big_int()), i64::cast_unsigned))
    })
}

pub(super) fn to_int(site: Site<'_, '_>) -> Code {
    let machine = site.machine_type();
    site.apply(move |[a]| -> Result<Value, OutOfMemory> {
        let a = widen(machine, a);
        i64::try_from(a).map_or_else(|_| Value::int(a.into()), |small| Ok(small.into()))
    })
}

/// An operation that wraps for unsigned types and faults for signed ones.
pub(super) fn arithmetic(site: Site<'_, '_>, operation: impl Fn(i128, i128) -> i128 + 'static) -> Code {
    let machine = site.machine_type();
    site.apply(move |[a, b]| {
        let exact = operation(widen(machine, a), widen(machine, b));
        let result = Value::machine(machine, exact as u64);
        if machine.signed && widen(machine, &result) != exact { Err(Fault::MachineOverflow) } else { Ok(result) }
    })
}

/// An operation that drops the bits which leave the type. A shift's count is as good as a machine integer here.
pub(super) fn wrapping(site: Site<'_, '_>, operation: impl Fn(i128, i128) -> i128 + 'static) -> Code {
    let machine = site.machine_type();
    site.apply(move |[a, b]| Value::machine(machine, operation(widen(machine, a), widen(machine, b)) as u64))
}

pub(super) fn comparison(site: Site<'_, '_>, operation: impl Fn(i128, i128) -> bool + 'static) -> Code {
    let machine = site.machine_type();
    site.apply(move |[a, b]| operation(widen(machine, a), widen(machine, b)))
}
