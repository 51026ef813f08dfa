//! How types, constants and comments are written. Nothing that a user wrote can become C code here.

use crate::names::{function_name, value_name};
use lucid_mir::ir::{Constant, Function, FunctionId, Storage, Type};
use std::fmt::{Display, Formatter, Result, Write, from_fn};

/// Longer comments are cut, to stay far below the limits of any compiler.
const LONGEST_COMMENT: usize = 160;

/// A string literal. Every escape has three digits, so that the next byte cannot join it.
pub(super) fn string(bytes: &[u8]) -> impl Display {
    from_fn(move |out| {
        out.write_char('"')?;
        for &byte in bytes {
            let is_plain = matches!(byte, b' '..=b'~') && !matches!(byte, b'"' | b'\\' | b'?');
            if is_plain { out.write_char(byte.into())? } else { write!(out, "\\{byte:03o}")? }
        }
        out.write_char('"')
    })
}

/// A comment of one line. A space parts each pair of characters that could open or close one or start a trigraph, and
/// replaces whatever could end the line or turn its direction.
pub(super) fn comment(text: &str) -> String {
    let mut comment = "/* ".to_owned();
    let mut previous = ' ';
    for letter in text.trim().chars().take(LONGEST_COMMENT) {
        let is_invisible = letter.is_control()
            || matches!(letter, '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if let ('*', '/') | ('/', '*') | ('?', '?') = (previous, letter) {
            comment.push(' ');
        }
        previous = if is_invisible { ' ' } else { letter };
        comment.push(previous);
    }
    comment + " */"
}

pub(super) fn type_name(ty: Type) -> &'static str {
    match ty {
        Type::Bool => "bool",
        Type::Word => "int64_t",
        Type::Float32 => "float",
        Type::Float => "double",
        Type::Address => "lucid_address",
        Type::Int | Type::Ref => unreachable!("expansion leaves no counted type"),
    }
}

/// As `LOAD` and `STORE` name it.
pub(super) fn storage_name(storage: Storage) -> &'static str {
    match storage {
        Storage::Bool => "flag",
        Storage::I8 => "i8",
        Storage::U8 => "u8",
        Storage::I16 => "i16",
        Storage::U16 => "u16",
        Storage::I32 => "i32",
        Storage::U32 => "u32",
        Storage::Word => "word",
        Storage::Float32 => "f32",
        Storage::Float => "f64",
        Storage::Address => "address",
        Storage::Int | Storage::Ref => unreachable!("expansion leaves no counted storage"),
    }
}

/// What a function with these results returns.
pub(super) struct ResultType<'a>(pub(super) &'a [Type]);

impl Display for ResultType<'_> {
    fn fmt(&self, out: &mut Formatter) -> Result {
        let letter = |ty: &Type| match ty {
            Type::Bool => 'b',
            Type::Float32 => 'f',
            Type::Float => 'd',
            Type::Word | Type::Int => 'w',
            Type::Address | Type::Ref => 'a',
        };
        match self.0 {
            [] => out.write_str("void"),
            &[only] => out.write_str(type_name(only)),
            several => write!(out, "lucid_results_{}", several.iter().map(letter).collect::<String>()),
        }
    }
}

pub(super) fn prototype(id: FunctionId, function: &Function) -> String {
    // The optimiser has had its chance to inline, and a function that starts cold is out of line to save space.
    let attribute = match function.blocks[function.entry].is_cold {
        true if function.is_not_worth_optimising() => "UNOPTIMISED ",
        true => "LUCID_NOINLINE ",
        false => "",
    };
    let parameters = function.parameters().iter();
    let parameters: String = parameters
        .map(|&value| format!(", {} {}", type_name(function.ty(value)), value_name(value, function)))
        .collect();
    let (result, name) = (ResultType(&function.results), function_name(id, function));
    format!("static {attribute}{result} {name}(lucid_context *context{parameters})")
}

/// It can stand as an operand of any operator.
pub(super) fn constant(constant: &Constant) -> String {
    let text = match *constant {
        Constant::Bool(value) => value.to_string(),
        Constant::Word(i64::MIN) => "INT64_MIN".to_owned(),
        Constant::Word(value) => value.to_string(),
        Constant::Float(bits) => float(f64::from_bits(bits), "double", format!("{:?}", f64::from_bits(bits))),
        Constant::Float32(bits) => float(f32::from_bits(bits).into(), "float", format!("{:?}f", f32::from_bits(bits))),
        Constant::Null => "NULL".to_owned(),
        Constant::Int(_) | Constant::Str(_) | Constant::Bytes(_) => unreachable!("expansion leaves no such constant"),
    };
    if text.starts_with('-') { format!("({text})") } else { text }
}

/// `digits` are the fewest that give the value back.
fn float(value: f64, ty: &str, digits: String) -> String {
    let sign = if value.is_sign_negative() { "-" } else { "" };
    match value {
        _ if value.is_nan() => format!("{sign}({ty})NAN"),
        _ if value.is_infinite() => format!("{sign}({ty})INFINITY"),
        _ => digits,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comment_cannot_end_early_or_hold_a_trigraph() {
        assert_eq!(comment("a */ b /* c ???/ d \\"), "/* a * / b / * c ? ? ?/ d \\ */");
        assert_eq!(comment("*\\\r/ \0 \u{202e}값/"), "/* *\\ /    값/ */");
    }

    #[test]
    fn a_string_cannot_end_early_or_hold_a_trigraph() {
        assert_eq!(string(b"a\"\\??/\n1\xff").to_string(), r#""a\042\134\077\077/\0121\377""#);
    }

    #[test]
    fn constants_are_exact_and_safe_beside_operators() {
        let spelled = [-0.0, 1e300, 5e-324, f64::NEG_INFINITY].map(|it: f64| constant(&Constant::Float(it.to_bits())));
        assert_eq!(spelled, ["(-0.0)", "1e300", "5e-324", "(-(double)INFINITY)"]);
        assert_eq!([-1, i64::MIN].map(|it| constant(&Constant::Word(it))), ["(-1)", "INT64_MIN"]);
    }
}
