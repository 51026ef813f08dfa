//! What each statement of an initialiser does with the object.
//!
//! It reads tokens, since the tree has lost what Lucid has no syntax for, such as `self.x: int = 0`.

use crate::model::Name;
use lucid_diagnostics::Span;
use lucid_syntax::ast::{Function, Ident};
use lucid_syntax::token::{Token, TokenKind};

pub(super) struct Step {
    pub(super) span: Span,
    pub(super) form: Form,
    /// Each `self.field`, with the span of all three tokens.
    pub(super) mentions: Vec<Ident>,
    /// The names that stand by themselves.
    pub(super) names: Vec<Name>,
    /// It calls a method, passes `self` on, or makes a function that will see it later.
    pub(super) needs_object: bool,
}

pub(super) enum Form {
    /// `self.field: annotation = value`
    Sets {
        field: Name,
        annotation: Option<Span>,
        value: Span,
    },
    /// `super().__init__(arguments)`
    CallsParent {
        arguments: Span,
    },
    Pass,
    Other,
}

struct Reader<'a> {
    text: &'a str,
    statement: Span,
    receiver: &'a str,
    tokens: Vec<Token>,
}

/// Nothing, if the initialiser has a `return`.
pub(super) fn of(text: &str, function: &Function, is_field: impl Fn(&str) -> bool) -> Option<Vec<Step>> {
    let receiver = &function.parameters.first()?.name.name;
    let step = |statement: Span| {
        let text = &text[statement.range()];
        let mut tokens = lucid_syntax::tokens(text);
        tokens.truncate(tokens.iter().rposition(|it| !it.kind.is_layout())? + 1);
        tokens
            .iter()
            .all(|it| it.kind != TokenKind::Return)
            .then(|| Reader { text, statement, receiver, tokens }.step(&is_field))
    };
    function.body.as_ref()?.iter().map(|it| step(it.span)).collect()
}

impl Reader<'_> {
    fn word(&self, at: usize) -> &str {
        self.tokens.get(at).map_or("", |token| token.text(self.text))
    }

    fn attribute_after(&self, at: usize) -> Option<&str> {
        let is_named = self.tokens.get(at + 2)?.kind == TokenKind::Name;
        (is_named && self.word(at + 1) == ".").then(|| self.word(at + 2))
    }

    /// From the start of one token to the end of another.
    fn span(&self, first: usize, last: usize) -> Span {
        let start = self.tokens[first].start;
        Span {
            start: self.statement.start + start,
            end: self.statement.start + self.tokens[last].end.max(start),
            ..self.statement
        }
    }

    fn step(&self, is_field: impl Fn(&str) -> bool) -> Step {
        let (parent_call, mut mentions, mut names, mut needs_object) =
            (self.parent_arguments(), Vec::new(), Vec::new(), false);
        for at in parent_call.unwrap_or(0)..self.tokens.len() {
            if self.tokens[at].kind != TokenKind::Name || at > 0 && self.word(at - 1) == "." {
                continue;
            }
            match self.word(at) {
                word if word == self.receiver && self.attribute_after(at).is_some_and(&is_field) => {
                    mentions.push(Ident { name: self.word(at + 2).into(), span: self.span(at, at + 2) });
                }
                word if word == self.receiver || word == "super" => needs_object = true,
                word => names.push(word.into()),
            }
        }
        let makes_function = self.tokens.iter().any(|it| matches!(it.kind, TokenKind::Def | TokenKind::Lambda));
        let form = match parent_call {
            Some(first) => Form::CallsParent { arguments: self.span(first, self.tokens.len() - 2) },
            None if self.tokens[0].kind == TokenKind::Pass => Form::Pass,
            None => self.assignment(mentions.first()).unwrap_or(Form::Other),
        };
        needs_object |= makes_function && mentions.len() > usize::from(matches!(form, Form::Sets { .. }));
        Step { span: self.statement, form, mentions, names, needs_object }
    }

    /// Where the arguments of `super().__init__(…)` or `Parent.__init__(self, …)` start.
    fn parent_arguments(&self) -> Option<usize> {
        let dot = if self.word(1) == "(" { self.tokens[1].reach as usize + 2 } else { 1 };
        let is_call = [".", "__init__", "("].iter().enumerate().all(|(ahead, &word)| self.word(dot + ahead) == word);
        let is_closed = self.word(self.tokens.len() - 1) == ")";
        let first = Some(dot + 3)
            .filter(|_| is_call && is_closed && dot + 3 + self.tokens[dot + 2].reach as usize == self.tokens.len())?;
        match self.word(0) {
            "super" => Some(first),
            _ if self.word(first) == self.receiver => Some(first + 1 + usize::from(self.word(first + 1) == ",")),
            _ => None,
        }
    }

    fn assignment(&self, first: Option<&Ident>) -> Option<Form> {
        let field = first.filter(|it| it.span.start == self.statement.start && matches!(self.word(3), "=" | ":"))?;
        let outermost = std::iter::successors(Some(3), |&at| Some(at + self.tokens.get(at)?.reach as usize + 1));
        let [sign] = outermost.filter(|&at| self.word(at) == "=").collect::<Vec<_>>()[..] else { return None };
        let last = Some(self.tokens.len() - 1).filter(|&last| last > sign)?;
        Some(Form::Sets {
            field: field.name.clone(),
            annotation: (sign > 4).then(|| self.span(4, sign - 1)),
            value: self.span(sign + 1, last),
        })
    }
}
