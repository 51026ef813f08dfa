//! The C runtime of Lucid programs.
