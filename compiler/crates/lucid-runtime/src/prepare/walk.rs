//! The steps of a `for` over a list, which are the commonest nodes in any loop, as one node each.
//!
//! The core tree spells such a loop out:
//!
//! ```text
//! loop {
//!     if { index = int_add(index, 1); int_lt(index, list_len(items)) } { none } else { break }
//!     item = list_get(items, index)
//!     ...
//! }
//! ```
//!
//! An index with no name is the compiler's own, which starts at -1 and so is neither big nor negative once stepped.

use super::Preparer;
use super::operand::as_local;
use crate::locals::Slot;
use crate::machine::Frame;
use lucid_core::{Constant, Expr, ExprKind, LocalId, Place, Primitive};
use num_traits::One;

/// The loop's condition.
pub(super) struct ListStep {
    list: Slot,
    index: Slot,
}

/// The condition together with the first statement.
pub(super) struct ListWalk {
    step: ListStep,
    item: Slot,
}

impl ListStep {
    #[inline(always)]
    pub(super) fn advance(&self, frame: &mut Frame<'_, '_>) -> bool {
        self.next_index(frame) < frame.locals[self.list].as_list().borrow().len()
    }

    #[inline(always)]
    fn next_index(&self, frame: &mut Frame<'_, '_>) -> usize {
        let index = frame.locals[self.index].as_size() + 1;
        frame.locals[self.index].initialise(index.into());
        index as usize
    }
}

impl ListWalk {
    /// Says whether there was another item.
    #[inline(always)]
    pub(super) fn take_next(&self, frame: &mut Frame<'_, '_>) -> bool {
        let index = self.step.next_index(frame);
        let Some(item) = frame.locals[self.step.list].as_list().borrow().get(index).cloned() else { return false };
        frame.locals[self.item].assign(item);
        true
    }
}

impl Preparer<'_> {
    pub(super) fn list_step(&self, condition: &[Expr]) -> Option<ListStep> {
        let (list, index) = stepped_locals(condition)?;
        let is_own = self.program.functions[self.function].locals[index].name.is_empty();
        is_own.then(|| ListStep { list: self.slot(list), index: self.slot(index) })
    }

    pub(super) fn list_walk(&self, condition: &Expr, first: &Expr) -> Option<ListWalk> {
        let ExprKind::Block(condition) = &condition.kind else { return None };
        let (item, fetch) = local_assignment(first)?;
        let [list, index] = operands(fetch, Primitive::ListGet)?;
        let is_same_place = stepped_locals(condition)? == (as_local(list)?, as_local(index)?);
        is_same_place.then_some(ListWalk { step: self.list_step(condition)?, item: self.slot(item) })
    }
}

/// The list and the index.
fn stepped_locals(condition: &[Expr]) -> Option<(LocalId, LocalId)> {
    let [increment, test] = condition else { return None };
    let (index, sum) = local_assignment(increment)?;
    let ([old, step], [new, length]) = (operands(sum, Primitive::IntAdd)?, operands(test, Primitive::IntLt)?);
    let [list] = operands(length, Primitive::ListLen)?;
    let is_by_one = matches!(&step.kind, ExprKind::Constant(Constant::Int(step)) if step.is_one());
    (is_by_one && as_local(old)? == index && as_local(new)? == index).then_some((as_local(list)?, index))
}

fn local_assignment(expr: &Expr) -> Option<(LocalId, &Expr)> {
    let ExprKind::Assign { place: Place::Local(local), value } = &expr.kind else { return None };
    Some((*local, value))
}

fn operands<const N: usize>(expr: &Expr, wanted: Primitive) -> Option<&[Expr; N]> {
    match &expr.kind {
        ExprKind::Primitive { primitive, arguments } if *primitive == wanted => arguments[..].try_into().ok(),
        _ => None,
    }
}
