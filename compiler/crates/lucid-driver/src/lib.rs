//! Lucid as a library: a path goes in, and diagnostics, a run or an executable come out.
//!
//! This crate joins the phases, and is the only one that knows the file system, the C compiler and the build cache.
//! It never knows a terminal: every failure is a [`Diagnostic`](lucid_diagnostics::Diagnostic) for the caller to show.
//!
//! ```
//! use lucid_driver::{MemoryHost, Program};
//!
//! let folder = tempfile::tempdir()?;
//! let path = folder.path().join("greet.lucid");
//! std::fs::write(&path, "print('Hello,', input())")?;
//!
//! let program = Program::load(&path).expect("the program is right");
//! let mut host = MemoryHost::new("Ada\n");
//! assert_eq!(program.interpret_with(&[], &mut host), 0);
//! assert_eq!(host.output, b"Hello, Ada\n");
//! # Ok::<(), std::io::Error>(())
//! ```

mod files;
mod loader;
mod native;
mod program;
mod report;
mod session;
pub mod spec;
mod stack;
mod syntax;

pub use files::io_reason;
pub use lucid_mir::{Options as MirOptions, Pass};
pub use lucid_runtime::{Host, MemoryHost, Stream};
pub use lucid_syntax::is_incomplete;
pub use lucid_syntax::limits::FILE_BYTES as SOURCE_LIMIT_BYTES;
pub use native::{Builder, CCompiler, Cache, Cpu, Outputs};
pub use program::Program;
pub use report::Report;
pub use session::{Input, Outcome, Session};
pub use stack::with_large_stack;
pub use syntax::{dump_syntax_tree, dump_tokens};
