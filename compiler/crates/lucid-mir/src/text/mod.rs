//! The text form of MIR, for dumps and for tests of one pass alone.
//!
//! ```text
//! stage managed
//! slot0 "Point.x": int
//! shape0 "Point": object(slot0)
//! main f0
//!
//! function f0 "main" -> (word) {
//! b0:
//!     v0: int = const.int 3
//!     v1: ref "point" = new shape0 v0
//!     invoke f1(v1), b1, b2
//! b1(v2: word):
//!     return v2
//! cold b2(v3: ref):
//!     unreachable
//! }
//! ```

mod parse;
mod print;
mod spelling;
mod words;

pub use parse::parse;
