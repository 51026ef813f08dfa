//! The type checker of the Lucid language.
