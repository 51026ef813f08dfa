//! The C back end of the Lucid compiler.
