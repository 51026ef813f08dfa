//! The reference interpreter of the Lucid language.
