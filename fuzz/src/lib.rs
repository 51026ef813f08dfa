//! Seeded input that tries to catch Lucid out.
//!
//! It takes a `lucid` binary and seeds, and gives what went wrong, shrunk. It knows the compiler only as a user does,
//! through that binary. `cargo xtask fuzz` runs it at length, and a test of `lucid-cli` on a fixed sample.

pub mod damage;
mod generator;
pub mod large;
mod program;
mod shrink;
mod tools;
pub mod wrong_code;

pub use tools::Tools;
