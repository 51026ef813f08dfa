//! The commands, flags, refusals and exit statuses of the `lucid` binary, tried as a user would try them.

mod build;
mod c_compiler;
mod cache;
mod check;
mod emit;
mod explain;
mod korean;
mod run;
mod sandbox;
mod test_spec;
