//! Back ends: expanded MIR goes in, and source text for another compiler comes out.
//!
//! This crate knows machine-level instructions only. It never knows source syntax, Lucid's types, or how values lie in
//! memory. The same module always gives the same text, unless it is asked for [`DebugInfo`].

pub mod c;
mod debug;
pub mod llvm;
mod names;

pub use debug::DebugInfo;
