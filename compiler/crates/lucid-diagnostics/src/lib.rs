//! Source files, spans and messages for the Lucid compiler.
//!
//! Takes the text of files and the facts of each mistake; gives a [`Diagnostic`] as data, and renders it for a
//! terminal or as JSON in a chosen [`Language`]. It knows no phase of the compiler and does no input or output.
//!
//! All wording lives in Fluent catalogues, `messages/LANGUAGE/TOPIC.ftl`. The comment line above an English
//! message gives its code and parameters, from which the build script makes one function in [`msg`]:
//!
//! ```text
//! # E0304(class, name)
//! unknown-field = `{$class}` has no field `{$name}`
//!     .label = not a field of `{$class}`
//!
//! # note(name)
//! did-you-mean = did you mean `{$name}`?
//! ```
//!
//! A parameter is any `Display` value, unless it is declared `count: number` (a `usize`, which can select a plural
//! form) or `why: note` (a nested [`Message`]). Codes that start with `W` are warnings.
//!
//! A Korean message has the same id and variables, and picks a particle with a function such as `{GA($name)}`.
//! `explanations/` holds the text of `lucid explain`; see [`Explanation`].

mod catalogue;
mod code;
mod diagnostic;
mod explanation;
mod language;
mod message;
mod particle;
mod render;
mod source;
mod span;
pub mod suggest;

pub use code::{Code, RULES, Rule, Severity};
pub use diagnostic::{Diagnostic, Label, Replacement};
pub use explanation::{Example, Explanation};
pub use language::Language;
pub use message::Message;
pub use render::Renderer;
pub use source::{SourceFile, SourceMap};
pub use span::{FileId, Span};

/// One function per message of the catalogue.
#[allow(clippy::too_many_arguments)]
pub mod msg {
    use crate::diagnostic::Attributes;
    use crate::message::Argument;
    use crate::{Code, Diagnostic, Message, Span};

    include!(concat!(env!("OUT_DIR"), "/msg.rs"));
}
