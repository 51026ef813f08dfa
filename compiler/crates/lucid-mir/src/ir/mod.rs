//! The data of MIR: functions of blocks, with block parameters for phis.
//!
//! A module passes through three stages, all in these same types.
//!
//! 1. [`Stage::Managed`]: as if memory were collected. There are no counts and no byte offsets, so a pass may copy,
//!    move or drop any use of a value. All optimisation of Lucid's semantics happens here.
//! 2. [`Stage::Counted`]: `retain` and `release` are explicit. It still knows no layout.
//! 3. [`Stage::Expanded`]: only words, floats, addresses and the low-level operations are left. Back ends take this.
//!
//! Every value is a scalar from the start. Lowering takes a record apart into its fields, and a union into a tag and
//! payload values, of which the unused ones are zero. A union of references and `none` is just one `Ref`.

mod conditions;
mod edit;
mod effects;
mod function;
mod module;
mod op;
mod typing;

pub use effects::*;
pub use function::*;
pub use module::*;
pub use op::*;
pub use typing::*;
