//! Translates typed bodies into core expressions.
//!
//! An expression's translation may have a narrower type than the checker gave it: the class that is really made, or
//! the argument that an inlined function really got. That is what turns method calls into direct ones. Whatever stores
//! or passes a value [converts](convert) it first.

mod call;
mod cleanup;
mod closure;
mod convert;
mod cursor;
mod expr;
mod inline;
mod loops;
mod machine;
mod method;
mod resume;
mod statement;
mod variable;

pub(crate) use cleanup::Enclosure;
pub(crate) use closure::Closures;
pub(crate) use machine::Machine;
pub(crate) use variable::Variables;

use crate::instance::{InstanceId, Substitution};
use crate::usage::Usage;
use lucid_checker::model::{FunctionId, VariableId};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// A source function while it is being translated. Generated code has an empty one.
#[derive(Default)]
pub(crate) struct Scope {
    pub(crate) function: Option<FunctionId>,
    /// None while it is inlined.
    pub(crate) instance: Option<InstanceId>,
    pub(crate) substitution: Substitution,
    /// It is the user's code, whose lines tracebacks show.
    pub(crate) has_lines: bool,
    usage: Rc<Usage>,
    bindings: FxHashMap<VariableId, variable::Binding>,
}

impl Scope {
    pub(crate) fn new(
        function: FunctionId,
        substitution: &Substitution,
        usage: Rc<Usage>,
        instance: Option<InstanceId>,
    ) -> Self {
        let (function, substitution) = (Some(function), Rc::clone(substitution));
        Scope { function, instance, substitution, has_lines: false, usage, bindings: FxHashMap::default() }
    }
}
