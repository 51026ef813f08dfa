//! The values of number and string tokens.

use lucid_diagnostics::{Diagnostic, Span, msg};
use num_bigint::BigInt;
use std::borrow::Cow;

pub(crate) fn radix_prefix(number: &[u8]) -> Option<u32> {
    match number {
        [b'0', b'x' | b'X', ..] => Some(16),
        [b'0', b'o' | b'O', ..] => Some(8),
        [b'0', b'b' | b'B', ..] => Some(2),
        _ => None,
    }
}

pub(crate) fn integer(token: &str) -> Option<BigInt> {
    let token = without_underscores(token);
    let (digits, radix) = radix_prefix(token.as_bytes()).map_or((&token[..], 10), |radix| (&token[2..], radix));
    match u64::from_str_radix(digits, radix) {
        Ok(small) => Some(small.into()),
        Err(_) => BigInt::parse_bytes(digits.as_bytes(), radix),
    }
}

/// The value of a float, or the imaginary part of `2.5j`.
pub(crate) fn float(token: &str) -> Option<f64> {
    without_underscores(token).trim_end_matches(['j', 'J']).parse().ok()
}

fn without_underscores(number: &str) -> Cow<'_, str> {
    if number.contains('_') { number.replace('_', "").into() } else { number.into() }
}

/// What a string's prefix and opening quotes say about it.
#[derive(Clone, Copy)]
pub(crate) struct Quoting {
    pub(crate) is_raw: bool,
    pub(crate) is_bytes: bool,
    pub(crate) is_formatted: bool,
    pub(crate) prefix_length: usize,
    pub(crate) quote: u8,
    pub(crate) quote_length: usize,
}

impl Quoting {
    /// `text` starts with a string.
    pub(crate) fn of(text: &str) -> Quoting {
        let prefix_length = text.bytes().take_while(u8::is_ascii_alphabetic).count();
        let (prefix, quoted) = text.as_bytes().split_at(prefix_length);
        let has = |letter: u8| prefix.iter().any(|byte| byte.eq_ignore_ascii_case(&letter));
        let quote = if quoted.starts_with(b"'") { b'\'' } else { b'"' };
        Quoting {
            is_raw: has(b'r'),
            is_bytes: has(b'b'),
            is_formatted: has(b'f'),
            prefix_length,
            quote,
            quote_length: if quoted.starts_with(&[quote; 3]) { 3 } else { 1 },
        }
    }

    pub(crate) fn is_triple(self) -> bool {
        self.quote_length == 3
    }

    pub(crate) fn quotes(self) -> String {
        char::from(self.quote).to_string().repeat(self.quote_length)
    }
}

pub(crate) fn normalise_line_breaks(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// The value of the text between a string's quotes, or of one run of an f-string's text, or its first fault. For
/// `bytes`, each character stands for one byte.
pub(crate) fn text(source: &str, body: Span, quoting: Quoting) -> Result<String, Diagnostic> {
    let rest = &source[body.range()];
    let mut decoder = Decoder { rest, body, quoting, value: String::with_capacity(rest.len()) };
    decoder.decode()?;
    Ok(decoder.value)
}

struct Decoder<'a> {
    rest: &'a str,
    body: Span,
    quoting: Quoting,
    value: String,
}

impl Decoder<'_> {
    fn decode(&mut self) -> Result<(), Diagnostic> {
        let Quoting { is_raw, is_bytes, is_formatted, .. } = self.quoting;
        let is_special = |byte| match byte {
            b'\r' => true,
            b'\\' => !is_raw,
            b'{' | b'}' => is_formatted,
            _ => is_bytes && byte >= 0x80,
        };
        loop {
            let (plain, rest) = self.rest.split_at(self.rest.bytes().position(is_special).unwrap_or(self.rest.len()));
            self.value.push_str(plain);
            self.rest = rest;
            let start = self.offset();
            match self.next() {
                None => return Ok(()),
                Some('\\') => self.decode_escape(start)?,
                Some('\n') => self.value.push('\n'),
                Some(brace @ ('{' | '}')) => {
                    self.eat(brace);
                    self.value.push(brace);
                }
                Some(_) => return Err(msg::non_ascii_bytes(self.span_from(start))),
            }
        }
    }

    fn decode_escape(&mut self, start: u32) -> Result<(), Diagnostic> {
        let after_backslash = self.rest;
        let is_text = !self.quoting.is_bytes;
        let character = match self.next() {
            Some('\n') => return Ok(()),
            Some(itself @ ('\\' | '\'' | '"')) => itself,
            Some('a') => '\x07',
            Some('b') => '\x08',
            Some('f') => '\x0c',
            Some('n') => '\n',
            Some('r') => '\r',
            Some('t') => '\t',
            Some('v') => '\x0b',
            Some('0'..='7') => {
                self.rest = after_backslash;
                let (code, _) = self.digits(8, 3);
                self.character(start, code)?
            }
            Some('x') => self.hexadecimal(start, 2)?,
            Some('u') if is_text => self.hexadecimal(start, 4)?,
            Some('U') if is_text => self.hexadecimal(start, 8)?,
            Some('N') if is_text => self.named(start)?,
            // As in Python, a backslash that starts no escape is itself.
            _ => {
                self.rest = after_backslash;
                '\\'
            }
        };
        self.value.push(character);
        Ok(())
    }

    fn hexadecimal(&mut self, start: u32, length: usize) -> Result<char, Diagnostic> {
        match self.digits(16, length) {
            (code, found) if found == length => self.character(start, code),
            _ => Err(msg::short_escape(self.span_from(start), length)),
        }
    }

    fn character(&self, start: u32, code: u32) -> Result<char, Diagnostic> {
        char::from_u32(code).ok_or_else(|| match code {
            0xd800..=0xdfff => msg::surrogate_escape(self.span_from(start)),
            _ => msg::escape_out_of_range(self.span_from(start)),
        })
    }

    fn named(&mut self, start: u32) -> Result<char, Diagnostic> {
        let (name, rest) = self.rest.strip_prefix('{').and_then(|rest| rest.split_once('}')).unwrap_or(("", self.rest));
        self.rest = rest;
        // No name starts with a hyphen, and the crate's index arithmetic overflows on one that does.
        let character = if name.starts_with('-') { None } else { unicode_names2::character(name) };
        character.ok_or_else(|| msg::unknown_character_name(self.span_from(start)))
    }

    /// Reads up to `most` digits, giving their value and their number.
    fn digits(&mut self, radix: u32, most: usize) -> (u32, usize) {
        let digits = self.rest.chars().take(most).map_while(|digit| digit.to_digit(radix));
        let (code, count) = digits.fold((0, 0), |(code, count), digit| (code * radix + digit, count + 1));
        self.rest = &self.rest[count..];
        (code, count)
    }

    /// Gives every kind of line break as `\n`.
    fn next(&mut self) -> Option<char> {
        let character = self.rest.chars().next()?;
        self.eat(character);
        if character == '\r' {
            self.eat('\n');
            return Some('\n');
        }
        Some(character)
    }

    fn eat(&mut self, character: char) {
        self.rest = self.rest.strip_prefix(character).unwrap_or(self.rest);
    }

    fn offset(&self) -> u32 {
        self.body.end - self.rest.len() as u32
    }

    fn span_from(&self, start: u32) -> Span {
        Span { start, end: self.offset(), ..self.body }
    }
}
