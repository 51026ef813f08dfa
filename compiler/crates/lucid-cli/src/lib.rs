//! The lucid command.
