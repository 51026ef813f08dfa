//! The parser's tests. Most run on the cases in `tests/cases`; review changed snapshots with `cargo insta review`.

mod cases;
mod interactive;
mod limits;
mod mutation;
mod properties;
mod repository;
mod snapshots;
