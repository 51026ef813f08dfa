//! Typed SSA for native code: the core tree goes in, and a few dozen machine-level instructions come out.
//!
//! This crate never knows a back end or source syntax. It assumes that the program is complete.

pub mod analysis;
pub mod builder;
pub mod counts;
pub mod expand;
pub mod ir;
mod lower;
mod options;
mod outline;
mod passes;
mod pipeline;
mod rewrite;
pub mod text;
mod unbox;
pub mod verify;

pub use options::{Options, Pass};
pub use pipeline::{compile, count_and_expand, lower_and_optimise, optimise};
