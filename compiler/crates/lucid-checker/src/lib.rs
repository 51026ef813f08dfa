//! Names, types and flow: source text goes in, and diagnostics and a typed tree come out.
//!
//! This crate never knows the file system, which it reaches through [`Loader`], or any engine. It checks every user
//! function at once, and a library function when its body is first asked for.

pub mod model;
pub mod typed;
pub mod types;
