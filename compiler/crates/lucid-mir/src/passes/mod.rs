//! The optimiser's passes, which all work at the managed stage. The pipeline gives their order.
//!
//! Each is correct on any valid function, though it finds most in the form that simplifying leaves. One that gives a
//! `bool` says whether it changed anything.

pub(crate) mod acyclic;
pub(crate) mod bounds;
pub(crate) mod devirtualise;
pub(crate) mod exchange;
pub(crate) mod families;
pub(crate) mod fast_copy;
pub(crate) mod hoist;
pub(crate) mod inline;
pub(crate) mod literals;
pub(crate) mod modular;
pub(crate) mod number;
pub(crate) mod place;
pub(crate) mod prune;
pub(crate) mod ranges;
pub(crate) mod rarity;
pub(crate) mod scalars;
pub(crate) mod select;
pub(crate) mod simplify;
pub(crate) mod temperature;
pub(crate) mod thread;
pub(crate) mod unwinding;
pub(crate) mod version;
