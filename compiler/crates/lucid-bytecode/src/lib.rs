//! Bundles: optimised MIR goes in and portable bytes come out; those bytes go in, and a run as native code comes out.
//!
//! A bundle holds MIR from before counts and expansion, and names the primitives that it calls. So it knows no layout
//! and no function of the runtime, and a later release may change both. `docs/bytecode.md` specifies the format.
//!
//! This crate never knows source syntax or the file system. No bytes make it panic, but a bundle is trusted code: the
//! checks find damage, and do not confine what a well-formed one does.

mod codes;
mod container;
#[cfg(feature = "loader")]
pub mod loader;
mod read;
mod wire;
mod write;

pub use container::{FORMAT_VERSION, MAGIC};
use lucid_mir::ir::{Module, Stage};

/// Why some bytes are not a bundle that this release can run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Defect {
    NotABundle,
    Truncated,
    /// The checksum or the length does not match.
    Altered,
    NewerFormat(u32),
    /// It calls a primitive that only a later release has.
    UnknownImport(String),
    /// The checksum is right, but the content breaks a rule of the format. No compiler writes this.
    Malformed(String),
}

/// The same module always gives the same bytes.
pub fn encode(module: &Module) -> Vec<u8> {
    assert_eq!(module.stage, Stage::Managed, "a bundle holds no counts and no layout");
    container::seal(&write::body(module))
}

/// The module has passed MIR's verifier.
pub fn decode(bytes: &[u8]) -> Result<Module, Defect> {
    read::body(container::open(bytes)?)
}
