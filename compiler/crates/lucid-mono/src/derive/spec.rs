//! The commonest format specs, such as `.2f`, `>8` and `02d`, carried out without being parsed at run time.
//!
//! That is quicker, and keeps the rest of the format language out of most programs.

use crate::builder::Builder;
use crate::tree::{int, primitive, text};
use lucid_core::{Expr, Primitive, TypeId};

/// `[[fill]align][0][width][.precision][kind]`
struct Spec<'a> {
    alignment: Option<(char, char)>,
    has_zero: bool,
    width: Option<u8>,
    precision: Option<u8>,
    /// All that is left, which for other specs is more than a letter.
    kind: &'a str,
}

impl Spec<'_> {
    fn parse(written: &str) -> Option<Spec<'_>> {
        let mut letters = written.chars();
        let (alignment, rest) = match (letters.next(), letters.next()) {
            (Some(fill), Some(align @ ('<' | '>' | '^'))) => (Some((fill, align)), letters.as_str()),
            (Some(align @ ('<' | '>' | '^')), _) => (Some((' ', align)), &written[1..]),
            _ => (None, written),
        };
        let (numbers, kind) =
            rest.split_at(rest.find(|it: char| !it.is_ascii_digit() && it != '.').unwrap_or(rest.len()));
        let (width, precision) = match numbers.split_once('.') {
            Some((width, precision)) => (width, Some(precision.parse().ok()?)),
            None => (numbers, None),
        };
        let has_zero = width.starts_with('0');
        let width = if width.is_empty() { None } else { Some(width.parse().ok()?) };
        Some(Spec { alignment, has_zero, width, precision, kind })
    }
}

impl Builder<'_> {
    /// Gives the value back if the spec is not one of them.
    pub(super) fn format_simply(&mut self, value: Expr, written: &str) -> Result<Expr, Expr> {
        let Some(spec) = Spec::parse(written) else { return Err(value) };
        let digits = |value| primitive(Primitive::IntToStr, [value, int(10)]);
        let (shown, default_align) = match (value.ty, spec.kind, spec.precision) {
            (TypeId::INT, "" | "d", None) if spec.has_zero && spec.alignment.is_none() => {
                return Ok(self.call_prelude("_zero_filled", &[], [digits(value), int(spec.width.unwrap_or(0))]));
            }
            _ if spec.has_zero => return Err(value),
            (TypeId::INT, "" | "d", None) => (digits(value), '>'),
            (TypeId::FLOAT, "f", None | Some(..=100)) => {
                (self.call_prelude("_fixed_point", &[], [value, int(spec.precision.unwrap_or(6))]), '>')
            }
            (TypeId::STR, "" | "s", None) => (value, '<'),
            _ => return Err(value),
        };
        let (fill, align) = spec.alignment.unwrap_or((' ', default_align));
        Ok(match spec.width {
            Some(width) => self.call_prelude("_aligned", &[], [shown, text(fill), text(align), int(width)]),
            None => shown,
        })
    }
}
