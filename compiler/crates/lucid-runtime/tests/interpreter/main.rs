//! Core trees that are built by hand, for what a Lucid program cannot ask of the interpreter, or not as exactly.

mod control;
mod embedding;
mod limits;
mod tree;
