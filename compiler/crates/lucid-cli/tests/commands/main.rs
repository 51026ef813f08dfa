//! The commands, flags, refusals and exit statuses of the `lucid` binary, tried as a user would try them.

mod build;
mod c_compiler;
mod cache;
mod check;
mod emit;
mod eval;
mod explain;
mod fixes;
mod korean;
mod repl_pipe;
mod repl_terminal;
mod run;
mod sandbox;
mod terminal;
mod test_spec;
mod time_zones;
