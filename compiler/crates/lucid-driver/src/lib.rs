//! The Lucid compiler as a library.
