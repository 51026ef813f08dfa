//! Turning the syntax of one function into its typed tree.

mod nodes;

use crate::checker::Checker;
use crate::model::FunctionId;

impl Checker {
    pub(crate) fn check_body(&mut self, _function: FunctionId) {}
}
