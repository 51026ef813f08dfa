//! Splits a line of the text form into words, strings and punctuation.

use super::spelling::Spelled;
use cranelift_entity::EntityRef;
use std::str::FromStr;

pub(super) type Failure = String;

pub(super) struct Words<'a> {
    rest: &'a str,
}

impl<'a> Words<'a> {
    pub(super) fn new(line: &'a str) -> Self {
        Words { rest: line.trim_start() }
    }

    pub(super) fn is_done(&self) -> bool {
        self.rest.is_empty() || self.rest.starts_with('#')
    }

    pub(super) fn expected(&self, what: &str) -> Failure {
        format!("expected {what} at `{}`", self.rest)
    }

    fn peek(&self) -> &'a str {
        let length = match self.rest.find(|letter: char| letter.is_whitespace() || "(),:".contains(letter)) {
            Some(0) => 1,
            end => end.unwrap_or(self.rest.len()),
        };
        &self.rest[..length]
    }

    pub(super) fn next(&mut self) -> Result<&'a str, Failure> {
        self.convert("more", |word| (!word.is_empty()).then_some(word))
    }

    fn convert<T>(&mut self, what: &str, convert: impl FnOnce(&'a str) -> Option<T>) -> Result<T, Failure> {
        let word = self.peek();
        let converted = convert(word).ok_or_else(|| self.expected(what))?;
        self.rest = self.rest[word.len()..].trim_start();
        Ok(converted)
    }

    pub(super) fn eat(&mut self, word: &str) -> bool {
        self.peek() == word && self.next().is_ok()
    }

    pub(super) fn expect(&mut self, word: &str) -> Result<(), Failure> {
        if self.eat(word) { Ok(()) } else { Err(self.expected(&format!("`{word}`"))) }
    }

    pub(super) fn past(&mut self, word: &str) -> Result<&mut Self, Failure> {
        self.expect(word).map(|()| self)
    }

    pub(super) fn parsed<T: FromStr>(&mut self) -> Result<T, Failure> {
        self.convert("a literal", |word| word.parse().ok())
    }

    pub(super) fn spelled<T: Spelled>(&mut self) -> Result<T, Failure> {
        self.convert("a type or stage", T::from_spelling)
    }

    pub(super) fn is_at_id(&self, prefix: &str) -> bool {
        index(self.peek(), prefix).is_some()
    }

    pub(super) fn id<Id: EntityRef>(&mut self, prefix: &str) -> Result<Id, Failure> {
        self.convert(&format!("`{prefix}` and a number"), |word| index(word, prefix).map(Id::new))
    }

    pub(super) fn is_at_string(&self) -> bool {
        self.rest.starts_with('"')
    }

    /// Strings are written as in JSON.
    pub(super) fn string(&mut self) -> Result<String, Failure> {
        let mut strings = serde_json::Deserializer::from_str(self.rest).into_iter();
        let string = strings.next().and_then(Result::ok).ok_or_else(|| self.expected("a string"))?;
        self.rest = self.rest[strings.byte_offset()..].trim_start();
        Ok(string)
    }

    /// One or more items with commas between them.
    pub(super) fn separated<T>(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Result<T, Failure>,
    ) -> Result<Vec<T>, Failure> {
        let mut items = vec![item(self)?];
        while self.eat(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Any number of items in brackets, which may be left out if there are none.
    pub(super) fn bracketed<T>(
        &mut self,
        item: impl FnMut(&mut Self) -> Result<T, Failure>,
    ) -> Result<Vec<T>, Failure> {
        if !self.eat("(") || self.eat(")") {
            return Ok(Vec::new());
        }
        let items = self.separated(item)?;
        self.expect(")").map(|()| items)
    }
}

fn index(word: &str, prefix: &str) -> Option<usize> {
    word.strip_prefix(prefix)?.parse().ok()
}
