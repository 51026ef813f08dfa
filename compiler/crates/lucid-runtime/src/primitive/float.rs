//! The float primitives that `lucid-native` computes, so that every engine gets the same bits and the same digits.

use crate::memory::{self, OutOfMemory};
use crate::prepare::{Code, Site};
use crate::value::Value;

/// These take a pointer, not a closure: the function costs more than the call, so one node may serve them all.
pub(super) fn unary(site: Site<'_, '_>, function: fn(f64) -> f64) -> Code {
    site.float(function)
}

pub(super) fn binary(site: Site<'_, '_>, function: fn(f64, f64) -> f64) -> Code {
    site.floats(function)
}

pub(super) fn formatted(site: Site<'_, '_>, format: fn(f64, usize) -> String) -> Code {
    site.apply(move |[x, precision]| -> Result<Value, OutOfMemory> {
        memory::probe(precision.as_index())?;
        Value::string(format(x.as_float(), precision.as_index()))
    })
}
