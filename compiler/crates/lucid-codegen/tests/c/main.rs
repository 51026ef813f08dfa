//! Compiles MIR to C and runs it, under sanitizers and with warnings as errors.

mod ints;
mod random_flow;
mod toolchain;
