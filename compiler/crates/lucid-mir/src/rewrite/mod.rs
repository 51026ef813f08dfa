//! The tools that passes share for changing a function.
//!
//! A pass may leave SSA form while it works: it may define one value in several places, as if it were a variable. So
//! it duplicates code by plain copying, and calls [`restore_ssa`] once at its end.

mod blocks;
mod compact;
mod replacements;
mod ssa;

pub(crate) use blocks::{clone_blocks, make_preheader, split_block};
pub(crate) use compact::compact;
pub(crate) use replacements::Replacements;
pub(crate) use ssa::restore_ssa;
