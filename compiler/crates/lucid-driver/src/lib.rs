//! Lucid as a library: source goes in, and diagnostics, C, LLVM text, a bundle, an executable, a Python
//! module or a run come out.
//!
//! This crate joins the phases, and is the only one that knows the file system, the C compiler and the build cache.
//! It never knows a terminal: every failure is a [`Diagnostic`] or a [`Report`] for the caller to show.
//!
//! # Running a program
//!
//! A [`Program`] comes from text in memory, or with [`Program::load`] from a file or a project's folder. Every
//! [`Engine`] gives the same status and output.
//!
//! ```
//! use lucid_driver::{Engine, Program};
//!
//! let program = Program::from_source("greet.lucid", "print('Hello,', input())\nexit(3)")?;
//! let run = Engine::Interpreter.run(&program, &[], b"Ada\n")?;
//! assert_eq!((run.status, &run.output[..]), (3, &b"Hello, Ada\n"[..]));
//! # Ok::<(), lucid_driver::Report>(())
//! ```
//!
//! # Diagnostics
//!
//! ```
//! use lucid_driver::Program;
//!
//! let report = Program::from_source("sum.lucid", "total = 1\nprint(totl)").unwrap_err();
//! let error = &report.diagnostics[0];
//! assert_eq!(report.sources.text(error.span), "totl");
//! assert!(report.to_string().contains("did you mean `total`?"));
//! ```
//!
//! # Generated code
//!
//! ```
//! use lucid_driver::{Bundle, MirOptions, Program};
//!
//! let program = Program::from_source("square.lucid", "print(12 ** 2)")?;
//! let options = MirOptions::default();
//! assert!(program.standalone_c(&options).contains("int main("));
//! assert!(program.llvm(&options).contains("define i32 @main("));
//!
//! let bytes = program.bytecode(&options);
//! assert!(Bundle::from_bytes("square.lcb", &bytes).is_ok());
//! assert!(Bundle::from_bytes("square.lcb", &bytes[..bytes.len() - 1]).is_err());
//! # Ok::<(), lucid_driver::Report>(())
//! ```
//!
//! [`Bundle`] shows how to run those bytes, [`Builder`] how to make an executable, and [`Sources`] how to give a
//! program modules and assets that are not on disk.

mod bundle;
mod doc;
mod engine;
mod files;
mod fix;
mod format;
mod libraries;
mod loader;
mod native;
mod outputs;
pub mod packages;
mod platform;
mod program;
mod project;
mod report;
mod session;
mod sources;
pub mod spec;
mod stack;
mod syntax;
pub mod testing;
mod workspace;

pub use bundle::Bundle;
pub use doc::Documentation;
pub use engine::{Engine, Run, Runnable};
pub use files::io_reason;
pub use fix::{Fixed, fix};
pub use format::{Formatted, source_files};
pub use lucid_checker::{Checked, editor};
pub use lucid_diagnostics::Diagnostic;
pub use lucid_mir::{Options as MirOptions, Pass};
pub use lucid_runtime::{Host, MemoryHost, Stream};
pub use lucid_syntax::is_incomplete;
pub use lucid_syntax::limits::FILE_BYTES as SOURCE_LIMIT_BYTES;
pub use native::{Backend, BuildOptions, Builder, Cache, Cpu, Extension, Packaging, Sanitizer};
pub use program::{LoadOptions, Program};
pub use project::{MANIFEST, check, create_project, entry_file, is_project, watched_folders};
pub use report::Report;
pub use session::{Input, Outcome, Session};
pub use sources::Sources;
pub use stack::with_large_stack;
pub use syntax::{dump_syntax_tree, dump_tokens};
pub use workspace::{Analysis, Reach, Workspace};
