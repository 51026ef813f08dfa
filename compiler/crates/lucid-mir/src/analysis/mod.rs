//! Facts about a function or a module. Each is computed on request, and describes the code as it was then.
//!
//! None of them recurses, since a program may nest or chain as deeply as it likes.

mod accesses;
mod call_graph;
mod cfg;
mod definitions;
mod dominators;
mod loops;
mod objects;
mod purity;
mod writes;

pub use accesses::{loads, stores};
pub use call_graph::CallGraph;
pub use cfg::Cfg;
pub use definitions::Definitions;
pub use dominators::{Dominators, Visit};
pub use loops::{Loop, LoopId, Loops};
pub use objects::{Object, Objects};
pub use purity::pure_functions;
pub use writes::{Place, Places, Writes};
