//! Values that a function of the library cannot take, for want of a built-in trait.

use super::conditions::truth_help;
use super::spelling::UNWRITTEN;
use super::{is_users_class, mismatch_help};
use crate::checker::Checker;
use crate::known::special;
use crate::model::ClassId;
use crate::types::TypeId;
use lucid_diagnostics::{Message, Span, msg};

pub(crate) fn bound_help(checker: &Checker, ty: TypeId, bound: TypeId, value: Span) -> Option<Message> {
    mismatch_help(checker, ty, bound, None).or_else(|| match checker.types.class_id(bound)? {
        ClassId::ORD if is_users_class(checker, ty) => Some(msg::hint_ordering()),
        ClassId::ORD => Some(msg::hint_order_by_key()),
        ClassId::SIZED if is_users_class(checker, ty) => Some(msg::hint_define_method(special::LEN)),
        ClassId::SIZED => checker.instance(ty, ClassId::ITERABLE).map(|_| msg::hint_convert("list(...)")),
        _ if checker.has_member(bound, special::BOOL) => {
            checker.memory.untestable.borrow_mut().insert(value, ty);
            truth_help(checker, ty, UNWRITTEN)
        }
        _ => None,
    })
}
