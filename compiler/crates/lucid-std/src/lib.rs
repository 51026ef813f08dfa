//! The standard library, as Lucid source, and the one table of primitives that it is written over.
//!
//! This crate takes nothing and gives text and tables. It never knows an engine: what a primitive means is stated
//! here once, and each engine implements it.

mod fault;
mod intrinsic;
mod primitive;
mod signature;

pub use fault::Fault;
pub use intrinsic::Intrinsic;
pub use primitive::Primitive;
pub use signature::{Effect, Kind, Signature, primitive_declarations};

/// One file of the library.
#[derive(Clone, Copy, Debug)]
pub struct LibraryFile {
    /// The path shown in messages, such as `prelude/int.lucid`.
    pub path: &'static str,
    pub text: &'static str,
}

/// The files that together make the prelude. They share one namespace.
pub const PRELUDE: &[LibraryFile] = &[];

/// The modules that a program may import, by name.
pub const MODULES: &[(&str, LibraryFile)] = &[];
