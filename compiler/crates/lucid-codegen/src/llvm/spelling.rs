//! How types, constants and strings are written. Nothing that a user wrote can become LLVM code here.

use crate::names::list;
use lucid_mir::ir::{Constant, Storage, Type};
use std::fmt::{Display, Write, from_fn};

pub(super) fn type_name(ty: Type) -> &'static str {
    match ty {
        Type::Bool => "i1",
        Type::Word => "i64",
        Type::Float32 => "float",
        Type::Float => "double",
        Type::Address => "i8*",
        Type::Int | Type::Ref => unreachable!("expansion leaves no counted type"),
    }
}

/// What a function with these results returns.
pub(super) fn result_type(results: &[Type]) -> String {
    match results {
        [] => "void".to_owned(),
        &[only] => type_name(only).to_owned(),
        several => format!("{{ {} }}", list(several.iter().map(|&ty| type_name(ty)))),
    }
}

/// The type in memory, and the conversion from it to the loaded type if they differ.
pub(super) fn stored_type(storage: Storage) -> (&'static str, Option<&'static str>) {
    match storage {
        Storage::Bool => ("i8", Some("trunc")),
        Storage::I8 => ("i8", Some("sext")),
        Storage::U8 => ("i8", Some("zext")),
        Storage::I16 => ("i16", Some("sext")),
        Storage::U16 => ("i16", Some("zext")),
        Storage::I32 => ("i32", Some("sext")),
        Storage::U32 => ("i32", Some("zext")),
        _ => (type_name(storage.loaded_type()), None),
    }
}

/// A float of either size is written as the bits of the double that equals it.
pub(super) fn constant(constant: &Constant) -> String {
    match *constant {
        Constant::Bool(value) => value.to_string(),
        Constant::Word(value) => value.to_string(),
        Constant::Float(bits) => format!("{bits:#018X}"),
        Constant::Float32(bits) => format!("{:#018X}", f64::from(f32::from_bits(bits)).to_bits()),
        Constant::Null => "null".to_owned(),
        Constant::Int(_) | Constant::Str(_) | Constant::Bytes(_) => unreachable!("expansion leaves no such constant"),
    }
}

/// In quotes, and on one line, so that it is also safe in a comment.
pub(super) fn string(bytes: &[u8]) -> impl Display {
    from_fn(move |out| {
        out.write_char('"')?;
        for &byte in bytes {
            let is_plain = matches!(byte, b' '..=b'~') && !matches!(byte, b'"' | b'\\');
            if is_plain { out.write_char(byte.into())? } else { write!(out, "\\{byte:02X}")? }
        }
        out.write_char('"')
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_string_cannot_end_early_or_leave_its_line() {
        assert_eq!(string(b"a\"\\\n;\xff").to_string(), r#""a\22\5C\0A;\FF""#);
    }

    #[test]
    fn floats_are_exact() {
        assert_eq!(constant(&Constant::Float((-0.0_f64).to_bits())), "0x8000000000000000");
        assert_eq!(constant(&Constant::Float32(0.1_f32.to_bits())), "0x3FB99999A0000000");
    }
}
