//! Text to tokens, in three passes.
//!
//! 1. The scanner, here, cuts the bytes into tokens and marks the start of every line that holds any.
//! 2. [`brackets`] pairs the brackets.
//! 3. [`layout`] turns the line marks into `Newline`, `Indent` and `Dedent`.
//!
//! Pairing comes before layout so that a bracket which is never closed is known as such when its line ends, and does
//! not join the rest of the file to that line.

mod brackets;
mod layout;
mod number;
mod postponed;
mod string;
mod symbol;

use crate::limits;
use crate::token::{Token, TokenKind};
use lucid_diagnostics::{Diagnostic, FileId, Span, msg};
use postponed::Bodies;
use string::FStrings;

pub(crate) struct Lexed {
    /// The last is `End`; every line ends with `Newline`, and every `Indent` has its `Dedent`.
    pub(crate) tokens: Vec<Token>,
    pub(crate) comments: Vec<Span>,
    pub(crate) diagnostics: Vec<Diagnostic>,
    /// The text stops inside a bracket or a triple-quoted string, or after a backslash.
    pub(crate) is_cut_short: bool,
}

pub(crate) fn lex(file: FileId, text: &str) -> Lexed {
    if text.len() > limits::FILE_BYTES {
        let too_large = msg::file_too_large(Span { file, start: 0, end: 0 }, limits::FILE_BYTES >> 20);
        return Lexed { diagnostics: vec![too_large], ..lex(file, "") };
    }
    lex_from(file, text, text.len() - text.strip_prefix('\u{feff}').unwrap_or(text).len(), Bodies::Read)
}

/// Gives one token for the body of a function, where it can. See [`postponed`] for the text that this takes.
pub(crate) fn lex_declarations(file: FileId, text: &str) -> Lexed {
    lex_from(file, text, 0, Bodies::Postponed { header: None })
}

/// The tokens of a postponed body, which begin with `Indent`.
pub(crate) fn lex_body(body: Span, text: &str) -> Lexed {
    lex_from(body.file, &text[..body.end as usize], body.start as usize, Bodies::Read)
}

fn lex_from(file: FileId, text: &str, position: usize, bodies: Bodies) -> Lexed {
    let mut scanner = Scanner {
        file,
        text,
        position,
        bodies,
        fstrings: FStrings::default(),
        line_has_stray_character: false,
        lexed: Lexed {
            tokens: Vec::with_capacity((text.len() - position) / 4),
            comments: Vec::new(),
            diagnostics: Vec::new(),
            is_cut_short: false,
        },
    };
    scanner.scan();
    let mut lexed = scanner.lexed;
    let is_bracket_open = brackets::pair(&mut lexed.tokens);
    lexed.is_cut_short |= is_bracket_open && lexed.diagnostics.is_empty();
    lexed.tokens = layout::arrange(file, text, &lexed.tokens, &mut lexed.diagnostics);
    lexed
}

struct Scanner<'a> {
    file: FileId,
    text: &'a str,
    position: usize,
    bodies: Bodies,
    fstrings: FStrings,
    /// Stray characters come in groups, such as a pair of curly quotes, so only a line's first is reported.
    line_has_stray_character: bool,
    lexed: Lexed,
}

impl Scanner<'_> {
    fn scan(&mut self) {
        self.start_line();
        loop {
            match self.peek(0) {
                Some(byte) => self.scan_token(byte),
                None if self.fstrings.is_inside() => self.abandon_fstring(),
                None => return,
            }
        }
    }

    fn scan_token(&mut self, byte: u8) {
        let start = self.position;
        match byte {
            b' ' | b'\t' | b'\x0c' => self.position += 1,
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => self.scan_word(),
            b'\n' | b'\r' if self.fstrings.is_inside() => self.break_line_in_field(),
            b'\n' | b'\r' => self.start_line(),
            b'#' => self.scan_comment(),
            b'0'..=b'9' => self.scan_number(),
            b'.' if self.peek(1).is_some_and(|next| next.is_ascii_digit()) => self.scan_number(),
            b'"' | b'\'' => self.scan_string(start),
            b'\\' => self.join_lines(),
            0x80.. if self.character().is_some_and(unicode_ident::is_xid_start) => self.scan_word(),
            _ if self.fstrings.is_inside() && self.scan_field_delimiter(byte) => {}
            _ => match symbol::recognise(&self.text.as_bytes()[start..]) {
                Some((kind, length)) => self.take(kind, length),
                None => self.scan_stray_character(),
            },
        }
    }

    /// Passes over line breaks, blank lines and comments, and marks the indentation of the next line of code.
    fn start_line(&mut self) {
        loop {
            self.skip_while(|byte| matches!(byte, b'\n' | b'\r' | b'\x0c'));
            self.line_has_stray_character = false;
            let start = self.position;
            self.skip_while(|byte| matches!(byte, b' ' | b'\t'));
            while self.character().is_some_and(is_unusual_space) {
                self.scan_stray_character();
                self.skip_while(|byte| matches!(byte, b' ' | b'\t'));
            }
            match self.peek(0) {
                None => return,
                Some(b'#') => self.scan_comment(),
                Some(b'\n' | b'\r' | b'\x0c') => {}
                Some(_) if self.postpone_body(start) => {}
                Some(_) => return self.push(TokenKind::LineStart, start),
            }
        }
    }

    fn scan_comment(&mut self) {
        let start = self.position;
        self.skip_rest_of_line();
        self.lexed.comments.push(self.span_from(start));
    }

    fn scan_word(&mut self) {
        let start = self.position;
        self.skip_word();
        let word = &self.text[start..self.position];
        if matches!(self.peek(0), Some(b'"' | b'\'')) && string::is_prefix(word) {
            return self.scan_string(start);
        }
        self.push(TokenKind::keyword(word).unwrap_or(TokenKind::Name), start);
    }

    fn skip_word(&mut self) {
        self.skip_while(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        if self.peek(0).is_some_and(|byte| !byte.is_ascii()) {
            let rest = &self.text[self.position..];
            self.position += rest.find(|character| !unicode_ident::is_xid_continue(character)).unwrap_or(rest.len());
        }
    }

    fn join_lines(&mut self) {
        let start = self.position;
        self.position += 1;
        self.skip_while(|byte| matches!(byte, b' ' | b'\t'));
        let trailing_spaces = self.span_from(start + 1);
        let backslash = Span { start: start as u32, ..trailing_spaces.before() };
        let is_joined = self.skip_line_break();
        self.lexed.is_cut_short |= self.peek(0).is_none();
        if !is_joined || self.peek(0).is_none() {
            self.report(msg::stray_backslash(backslash));
            self.lexed.tokens.push(Token::new(TokenKind::Error, start, start + 1));
        } else if !trailing_spaces.range().is_empty() {
            self.report(msg::stray_backslash(backslash).fix([(trailing_spaces, String::new())]));
        }
    }

    fn scan_stray_character(&mut self) {
        let start = self.position;
        let character = self.character().unwrap_or_default();
        self.position += character.len_utf8();
        if !std::mem::replace(&mut self.line_has_stray_character, true) {
            self.report(stray_character(self.span_from(start), character));
        }
        if !is_unusual_space(character) {
            self.push(TokenKind::Error, start);
        }
    }

    fn peek(&self, ahead: usize) -> Option<u8> {
        self.text.as_bytes().get(self.position + ahead).copied()
    }

    fn character(&self) -> Option<char> {
        self.text[self.position..].chars().next()
    }

    fn skip_while(&mut self, is_wanted: impl Fn(u8) -> bool) {
        let rest = &self.text.as_bytes()[self.position..];
        self.position += rest.iter().position(|&byte| !is_wanted(byte)).unwrap_or(rest.len());
    }

    fn skip_rest_of_line(&mut self) {
        self.skip_while(|byte| !matches!(byte, b'\n' | b'\r'));
    }

    fn skip_line_break(&mut self) -> bool {
        self.position += match (self.peek(0), self.peek(1)) {
            (Some(b'\r'), Some(b'\n')) => 2,
            (Some(b'\r' | b'\n'), _) => 1,
            _ => return false,
        };
        true
    }

    /// Makes a token of the next `length` bytes.
    fn take(&mut self, kind: TokenKind, length: usize) {
        self.position += length;
        self.push(kind, self.position - length);
    }

    /// Makes a token of the bytes passed since `start`.
    fn push(&mut self, kind: TokenKind, start: usize) {
        self.lexed.tokens.push(Token::new(kind, start, self.position));
    }

    fn span_from(&self, start: usize) -> Span {
        Span { file: self.file, start: start as u32, end: self.position as u32 }
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        self.lexed.diagnostics.push(diagnostic);
    }
}

/// A space that comes with text pasted from a page or typed through an input method. It is an error, after which it
/// counts as a space.
fn is_unusual_space(character: char) -> bool {
    matches!(character, '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{3000}')
}

fn stray_character(span: Span, character: char) -> Diagnostic {
    let code = format!("U+{:04X}", u32::from(character));
    if is_unusual_space(character) {
        return msg::unusual_space(span, code).fix([(span, " ".to_owned())]);
    }
    let lookalike = match character {
        '\u{2018}' | '\u{2019}' | '`' => Some('\''),
        '\u{201c}' | '\u{201d}' => Some('"'),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => Some('-'),
        // The full-width forms mirror ASCII.
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(character) - 0xfee0),
        _ => None,
    };
    msg::stray_character(span, character.escape_debug(), code).maybe_help(lookalike.map(msg::write_instead))
}
