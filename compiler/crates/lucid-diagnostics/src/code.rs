//! Codes, which name a broken rule in the same way in every language.

use std::fmt;

/// A code such as `E0304`. Only the catalogue makes them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Code(pub(crate) &'static str);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Severity {
    Error,
    Warning,
}

/// A code, with the ids of the messages that report it.
#[derive(Debug)]
pub struct Rule {
    pub code: Code,
    pub messages: &'static [&'static str],
}

/// The registry: every code that Lucid can report, in order.
pub static RULES: &[Rule] = &include!(concat!(env!("OUT_DIR"), "/registry.rs"));

impl Code {
    /// The code that `text` names, in either case. Digits alone name an error.
    pub fn parse(text: &str) -> Option<Code> {
        let is_named = |code: &Code| code.0.eq_ignore_ascii_case(text) || code.0.strip_prefix('E') == Some(text);
        RULES.iter().map(|rule| rule.code).find(is_named)
    }

    pub fn as_str(self) -> &'static str {
        self.0
    }

    /// Whether it reports a bug in Lucid and not in the user's program.
    pub fn is_internal(self) -> bool {
        self.0 == "E0999"
    }

    pub fn severity(self) -> Severity {
        if self.0.starts_with('W') { Severity::Warning } else { Severity::Error }
    }
}

impl fmt::Display for Code {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.0)
    }
}

impl PartialEq<&str> for Code {
    fn eq(&self, text: &&str) -> bool {
        self.0 == *text
    }
}
