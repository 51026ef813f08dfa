//! Questions about types that need the classes: what fits what, what a type has, and what two types share.
//!
//! Nothing here reports an error or looks at an expression. A question may fix unknowns when its answer is yes.

mod ancestry;
mod bounds;
mod derived;
mod display;
mod inference;
mod join;
mod members;
mod narrow;
mod resolve;
mod shapes;
mod subtype;

pub(crate) use inference::Inference;
pub(crate) use members::{Access, Found};
pub(crate) use narrow::TestFault;
pub use resolve::Resolved;

use crate::checker::Checker;
use crate::model::ClassId;
use crate::types::TypeId;
use rustc_hash::FxHashMap;
use std::cell::{Cell, RefCell};

/// How deep questions may nest. Only a class that mentions ever larger instances of itself gets there.
const DEPTH_LIMIT: usize = 200;

/// The working state of the questions.
#[derive(Clone, Debug, Default)]
pub(crate) struct Relations {
    /// The questions being answered. One that comes up again, through a recursive type, is taken to hold.
    open: RefCell<Vec<(Question, TypeId, TypeId)>>,
    /// Whether types are being compared as the engines see them, without views or literal types.
    is_erased: Cell<bool>,
    structural: RefCell<StructuralAnswers>,
}

type StructuralAnswers = FxHashMap<(TypeId, ClassId, bool), Option<Vec<TypeId>>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Question {
    Subtype,
    Converts,
    Structural,
    Immutable,
    Equatable,
    Comparable,
    Orderable,
    Hashable,
    JsonShaped,
    Infers,
}

impl Relations {
    /// Declarations may have changed the answers.
    pub(crate) fn forget(&self) {
        self.structural.borrow_mut().clear();
    }
}

impl Checker {
    fn assuming(&self, question: Question, a: TypeId, b: TypeId, answer: impl FnOnce() -> bool) -> bool {
        let open = &self.relations.open;
        if open.borrow().contains(&(question, a, b)) {
            return true;
        }
        if open.borrow().len() >= DEPTH_LIMIT {
            return false;
        }
        open.borrow_mut().push((question, a, b));
        let holds = answer();
        open.borrow_mut().pop();
        holds
    }

    /// What `fault_in` finds among the parts of a type, which is taken to have no fault where it holds itself.
    fn first_fault(
        &self,
        question: Question,
        whole: TypeId,
        parts: &[TypeId],
        fault_in: impl Fn(TypeId) -> Option<TypeId>,
    ) -> Option<TypeId> {
        let mut found = None;
        self.assuming(question, whole, whole, || {
            found = parts.iter().find_map(|&part| fault_in(part));
            true
        });
        found
    }

    /// Asks about run-time classes alone.
    pub(crate) fn erased<T>(&self, question: impl FnOnce() -> T) -> T {
        let before = self.relations.is_erased.replace(true);
        let answer = question();
        self.relations.is_erased.set(before);
        answer
    }

    fn is_erased(&self) -> bool {
        self.relations.is_erased.get()
    }
}
