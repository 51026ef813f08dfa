//! `str`. Searches run over the UTF-8 bytes, where a match can only begin at the start of a code point.

use super::list::position;
use crate::memory::{self, OutOfMemory};
use crate::value::{List, Text, Value};
use lucid_core::Fault;
use memchr::memmem;

#[inline(always)]
fn char_at(text: Text<'_>, position: usize) -> char {
    if text.is_ascii() {
        return char::from(text.as_str().as_bytes()[position] & 0x7f);
    }
    text.as_str()[text.offset(position)..].chars().next().expect("the position is inside the text")
}

#[inline(always)]
pub(super) fn get(text: Text<'_>, index: Option<i64>) -> Result<Value, Fault> {
    Ok(Value::char(char_at(text, position(index, text.len(), Fault::StrIndex)?)))
}

#[inline(always)]
pub(super) fn code_at(text: Text<'_>, position: usize) -> usize {
    char_at(text, position) as usize
}

#[inline]
pub(super) fn from_code(code: &Value) -> Value {
    Value::char(char::from_u32(code.word() as u32).expect("the library passes only scalar values"))
}

pub(super) fn repeat(text: Text<'_>, count: usize) -> Result<Value, OutOfMemory> {
    let size = text.as_str().len().checked_mul(count).ok_or(OutOfMemory)?;
    let mut repeated = memory::string_with_capacity(size)?;
    if size > 0 {
        repeated.push_str(text.as_str());
    }
    while repeated.len() < size {
        repeated.extend_from_within(..repeated.len().min(size - repeated.len()));
    }
    Value::string(repeated)
}

pub(super) fn has_at(text: Text<'_>, part: Text<'_>, position: usize) -> bool {
    text.as_str()[text.offset(position)..].starts_with(part.as_str())
}

pub(super) fn find([text, part, start, stop]: &[Value; 4]) -> Option<usize> {
    let window = text.as_text().slice(start.as_index(), stop.as_index());
    let offset = match part.as_text().as_str().as_bytes() {
        &[byte] => memchr::memchr(byte, window.as_str().as_bytes()),
        part => memmem::find(window.as_str().as_bytes(), part),
    }?;
    Some(start.as_index() + window.part(&window.as_str()[..offset]).len())
}

pub(super) fn find_last([text, part, start, stop]: &[Value; 4]) -> Option<usize> {
    let window = text.as_text().slice(start.as_index(), stop.as_index());
    let offset = memmem::rfind(window.as_str().as_bytes(), part.as_text().as_str().as_bytes())?;
    Some(stop.as_index() - window.part(&window.as_str()[offset..]).len())
}

pub(super) fn count([text, part, start, stop]: &[Value; 4]) -> usize {
    let window = text.as_text().slice(start.as_index(), stop.as_index()).as_str().as_bytes();
    match part.as_text().as_str().as_bytes() {
        &[byte] => memchr::memchr_iter(byte, window).count(),
        part => memmem::find_iter(window, part).count(),
    }
}

pub(super) fn skip_among([text, start, chars]: &[Value; 3]) -> usize {
    let (text, start) = (text.as_text(), start.as_index());
    let members = chars.as_text().as_str().bytes().fold(0_u128, |members, byte| members | 1 << (byte & 0x7f));
    let rest = text.as_str().as_bytes()[text.offset(start)..].iter();
    start + rest.take_while(|&&byte| byte.is_ascii() && members >> byte & 1 == 1).count()
}

pub(super) fn skip_flagged(text: Text<'_>, flags: u32) -> usize {
    text.as_str().chars().take_while(|&char| lucid_native::char_flags(char.into()) & flags != 0).count()
}

pub(super) fn strip_spaces(value: &Value) -> Result<Value, OutOfMemory> {
    let text = value.as_text();
    let kept = text.as_str().trim_matches(is_space);
    if kept.len() == text.as_str().len() { Ok(value.clone()) } else { text.part(kept).to_value() }
}

pub(super) fn reverse(text: Text<'_>) -> Result<Value, OutOfMemory> {
    let mut reversed = memory::string_with_capacity(text.as_str().len())?;
    reversed.extend(text.as_str().chars().rev());
    Value::string(reversed)
}

/// The pieces between the first `limit` separators, or all of them if it is negative.
fn pieces<'a>(text: Text<'a>, separator: Text<'a>, limit: &Value) -> impl Iterator<Item = Text<'a>> + Clone {
    text.as_str().splitn(limit.as_index().saturating_add(1), separator.as_str()).map(move |piece| text.part(piece))
}

/// The items with the separator between each two.
fn separated<'a>(
    items: impl Iterator<Item = Text<'a>> + Clone,
    separator: Text<'a>,
) -> impl Iterator<Item = Text<'a>> + Clone {
    items.flat_map(move |item| [separator, item]).skip(1)
}

pub(super) fn replace([text, old, new, limit]: &[Value; 4]) -> Result<Value, OutOfMemory> {
    if !text.as_text().as_str().contains(old.as_text().as_str()) {
        return Ok(text.clone());
    }
    Value::concat(separated(pieces(text.as_text(), old.as_text(), limit), new.as_text()))
}

pub(super) fn join(separator: Text<'_>, parts: &List) -> Result<Value, OutOfMemory> {
    let parts = parts.borrow();
    let parts = parts.iter().map(Value::as_text);
    if separator.len() == 0 { Value::concat(parts) } else { Value::concat(separated(parts, separator)) }
}

pub(super) fn split([list, text, separator, limit]: &[Value; 4]) -> Result<(), OutOfMemory> {
    let mut list = list.as_list().borrow_mut();
    pieces(text.as_text(), separator.as_text(), limit).try_for_each(|piece| memory::push(&mut list, piece.to_value()?))
}

pub(super) fn split_lines([list, text]: &[Value; 2]) -> Result<(), OutOfMemory> {
    let (mut list, text) = (list.as_list().borrow_mut(), text.as_text());
    text.as_str().split_inclusive('\n').try_for_each(|line| memory::push(&mut list, text.part(line).to_value()?))
}

pub(super) fn split_spaces([list, text, limit]: &[Value; 3]) -> Result<(), OutOfMemory> {
    let (mut list, text) = (list.as_list().borrow_mut(), text.as_text());
    let (mut rest, mut splits_left) = (text.as_str().trim_start_matches(is_space), limit.as_index());
    while !rest.is_empty() {
        let end = if splits_left == 0 { None } else { rest.find(is_space) };
        let (word, after) = rest.split_at(end.unwrap_or(rest.len()));
        memory::push(&mut list, text.part(word).to_value()?)?;
        rest = after.trim_start_matches(is_space);
        splits_left = splits_left.saturating_sub(1);
    }
    Ok(())
}

/// Python adds the four information separators to Unicode's white space.
#[inline]
fn is_space(char: char) -> bool {
    char.is_whitespace() || ('\x1c'..='\x1f').contains(&char)
}

/// A copy with a change that keeps every code point's size.
pub(super) fn changed(text: Text<'_>, change: fn(&mut str)) -> Result<Value, OutOfMemory> {
    let mut copy = memory::string_with_capacity(text.as_str().len())?;
    copy.push_str(text.as_str());
    change(&mut copy);
    Value::string(copy)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::value::Class;

    fn text(string: &str) -> Value {
        Text::new(string).to_value().unwrap()
    }

    fn pieces_of(split: impl FnOnce(Value) -> Result<(), OutOfMemory>) -> Vec<String> {
        let list = Value::list(Class::STR, Vec::new(), None).unwrap();
        split(list.clone()).unwrap();
        list.as_list().borrow().iter().map(|piece| piece.as_text().as_str().to_owned()).collect()
    }

    #[test]
    fn searches_count_code_points() {
        let within = |part, start: usize, stop: usize| [text("é한-é한-é한"), text(part), start.into(), stop.into()];
        assert_eq!((find(&within("한", 2, 8)), find_last(&within("한", 0, 7))), (Some(4), Some(4)));
        assert_eq!((find(&within("", 3, 5)), find_last(&within("", 3, 5))), (Some(3), Some(5)));
        assert_eq!(find(&within("한-", 2, 5)), None);
    }

    #[test]
    fn limits_apply_as_in_python() {
        let spaces = |limit: i64| pieces_of(|list| split_spaces(&[list, text(" a\u{a0}b\x1f c "), limit.into()]));
        assert_eq!(spaces(-1), ["a", "b", "c"]);
        assert_eq!(spaces(1), ["a", "b\x1f c "]);
        assert_eq!(spaces(3), ["a", "b", "c"]);
        assert_eq!(pieces_of(|list| split(&[list, text(",a,,b"), text(","), 2_i64.into()])), ["", "a", ",b"]);
        let replaced = replace(&[text("aaaaa"), text("aa"), text("한글"), (-1_i64).into()]).unwrap();
        assert_eq!((replaced.as_text().as_str(), replaced.as_text().len()), ("한글한글a", 5));
    }
}
