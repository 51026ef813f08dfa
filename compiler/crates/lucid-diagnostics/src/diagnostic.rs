//! One mistake, as data.

use crate::message::Part;
use crate::{Code, Message, Severity, Span};

/// An error or a warning. The functions of [`crate::msg`] make them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Diagnostic {
    pub code: Code,
    pub severity: Severity,
    /// The smallest wrong piece of source, or [`Span::NOWHERE`].
    pub span: Span,
    /// Boxed, so that a `Result` that may hold a diagnostic stays small.
    details: Box<Details>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Details {
    headline: Message,
    primary_label: Option<Message>,
    labels: Vec<Label>,
    helps: Vec<Message>,
    replacements: Vec<Replacement>,
}

/// A second place that explains the mistake.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Label {
    pub span: Span,
    pub message: Message,
}

/// One edit of a fix that a tool may apply without asking.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Replacement {
    pub span: Span,
    pub text: String,
}

/// Which optional texts a catalogue entry has.
pub(crate) struct Attributes {
    pub(crate) label: bool,
    pub(crate) help: bool,
}

impl Diagnostic {
    pub(crate) fn new(code: Code, span: Span, headline: Message, attributes: Attributes) -> Diagnostic {
        let details = Details {
            primary_label: attributes.label.then(|| headline.part(Part::Label)),
            helps: attributes.help.then(|| headline.part(Part::Help)).into_iter().collect(),
            labels: Vec::new(),
            replacements: Vec::new(),
            headline,
        };
        Diagnostic { code, severity: code.severity(), span, details: Box::new(details) }
    }

    #[must_use]
    pub fn label(mut self, span: Span, message: Message) -> Diagnostic {
        self.details.labels.push(Label { span, message });
        self
    }

    #[must_use]
    pub fn help(self, message: Message) -> Diagnostic {
        self.maybe_help(Some(message))
    }

    #[must_use]
    pub fn maybe_help(mut self, message: Option<Message>) -> Diagnostic {
        self.details.helps.extend(message);
        self
    }

    #[must_use]
    pub fn fix(mut self, replacements: impl IntoIterator<Item = (Span, String)>) -> Diagnostic {
        self.details.replacements.extend(replacements.into_iter().map(|(span, text)| Replacement { span, text }));
        self
    }

    pub fn drop_fix(&mut self) {
        self.details.replacements.clear();
    }

    /// The same mistake, seen in other text, such as the document that an example was cut from.
    #[must_use]
    pub fn map_spans(mut self, map: impl Fn(Span) -> Span) -> Diagnostic {
        self.span = map(self.span);
        self.details.labels.iter_mut().for_each(|label| label.span = map(label.span));
        self.details.replacements.iter_mut().for_each(|replacement| replacement.span = map(replacement.span));
        self
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    pub fn headline(&self) -> &Message {
        &self.details.headline
    }

    /// The words beside the carets under [`Self::span`].
    pub fn primary_label(&self) -> Option<&Message> {
        self.details.primary_label.as_ref()
    }

    pub fn labels(&self) -> &[Label] {
        &self.details.labels
    }

    pub fn helps(&self) -> &[Message] {
        &self.details.helps
    }

    /// The edits of the fix, which apply together; empty when there is no fix.
    pub fn replacements(&self) -> &[Replacement] {
        &self.details.replacements
    }
}
