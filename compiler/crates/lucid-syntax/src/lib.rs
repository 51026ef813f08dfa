//! The lexer and parser of the Lucid language.

pub mod ast;
