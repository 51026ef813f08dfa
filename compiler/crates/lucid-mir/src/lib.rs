//! The SSA form and optimiser of the Lucid compiler.
