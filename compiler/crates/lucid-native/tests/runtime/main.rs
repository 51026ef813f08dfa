//! The runtime by itself, with no compiler in front of it.

mod floats;
mod harness;
mod ints;
mod layout;
mod programs;
