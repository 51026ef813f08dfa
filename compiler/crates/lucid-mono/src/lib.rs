//! Instantiates checked Lucid programs into the core tree.
