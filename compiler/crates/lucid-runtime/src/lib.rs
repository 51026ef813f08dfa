//! The reference interpreter. It takes a core tree and the standard streams, runs the program, and gives its exit
//! status. It never knows source syntax, MIR or generated C.
//!
//! A function is *prepared* at its first call: each node of its tree becomes a closure that calls those of its
//! operands. The primitives are written here in Rust, independently of the C runtime, so that the engines check each
//! other; only float text, math, Unicode and time come from `lucid-native`, as they must agree to the last bit.
//!
//! No program can crash the interpreter: running out of stack or memory is a [`Stop`]. It panics only on a core tree
//! that breaks the rules of `lucid-core`, which is a bug in the compiler.

mod host;
mod interpreter;
mod locals;
mod machine;
mod memory;
mod prepare;
mod primitive;
mod stack;
mod system;
mod threads;
mod value;

pub use host::{Host, MemoryHost, ProcessHost, Stream};
pub use interpreter::{Interpreter, Stop, run, run_in_process};
pub use lucid_native::Fatal;
