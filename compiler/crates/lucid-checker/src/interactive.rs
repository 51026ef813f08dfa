//! Checking a program that arrives one input at a time.

use crate::model::ModuleId;

/// One input that passed the checker.
#[derive(Clone, Debug)]
pub struct Input {
    /// The modules to run, in order. The input itself is the last.
    pub modules: Vec<ModuleId>,
}
