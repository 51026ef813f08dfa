//! The core tree: a whole program, monomorphic and explicit, where the engines part.
//!
//! `lucid-mono` builds it; the interpreter and MIR read it. It never knows source syntax, generics, views, closures or
//! generators, and holds no run-time values, so it is `Send + Sync`.
//!
//! Its tables only grow: a later instantiation may add types, functions, members and targets, but changes no meaning
//! that earlier code relies on. Only MIR assumes that the program is complete.

mod expr;
mod print;
mod program;
mod rings;
mod types;
mod verify;
mod visit;

pub use expr::*;
pub use lucid_std::{Fault, Primitive};
pub use program::*;
pub use rings::{RingId, Rings};
pub use types::*;
pub use visit::with_stack;
