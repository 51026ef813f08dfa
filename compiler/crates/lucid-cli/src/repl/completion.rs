//! What Tab does at the prompt.

use std::cell::RefCell;
use std::rc::Rc;

use lucid_driver::Session;
use rustyline::completion::Completer;
use rustyline::highlight::Highlighter;
use rustyline::hint::Hinter;
use rustyline::validate::Validator;
use rustyline::{Context, Helper};

const INDENT: &str = "    ";
const COMMANDS: [&str; 3] = [":help", ":quit", ":type "];

pub(super) struct Completion {
    pub(super) session: Rc<RefCell<Session>>,
}

impl Completer for Completion {
    type Candidate = String;

    /// Gives the offset from which to replace, and the replacements.
    fn complete(&self, text: &str, cursor: usize, _: &Context) -> rustyline::Result<(usize, Vec<String>)> {
        let line = text[..cursor].rsplit('\n').next().unwrap_or_default();
        if line.trim().is_empty() {
            return Ok((cursor, vec![INDENT.to_owned()]));
        }
        if line.starts_with(':') && !line.contains(' ') {
            let commands = COMMANDS.into_iter().filter(|command| command.starts_with(line));
            return Ok((cursor - line.len(), commands.map(str::to_owned).collect()));
        }
        let is_in_name = |character: char| character.is_alphanumeric() || character == '_';
        let dotted = &line[line.trim_end_matches(|character| is_in_name(character) || character == '.').len()..];
        let last_part = dotted.rsplit('.').next().unwrap_or_default();
        Ok((cursor - last_part.len(), self.session.borrow_mut().completions(dotted)))
    }
}

impl Hinter for Completion {
    type Hint = String;
}

impl Highlighter for Completion {}

impl Validator for Completion {}

impl Helper for Completion {}
