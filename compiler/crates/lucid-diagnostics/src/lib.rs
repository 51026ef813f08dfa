//! Source files, spans and messages for the Lucid compiler.

mod span;

pub use span::{FileId, Span};
