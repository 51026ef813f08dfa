//! The commands, flags, refusals and exit statuses of the `lucid` binary, tried as a user would try them.

mod assets;
mod bench;
mod build;
mod bundles;
mod c_compiler;
mod cache;
mod check;
mod debugging;
mod doc;
mod emit;
mod eval;
mod explain;
mod finite_floats;
mod fixes;
mod korean;
mod limits;
mod llvm;
mod memory;
mod options;
mod other_systems;
mod projects;
mod repl_pipe;
mod repl_terminal;
mod run;
mod sandbox;
mod sanitizers;
mod streams;
mod terminal;
mod test_spec;
mod threads;
mod time_zones;
#[path = "../support/tools.rs"]
mod tools;
