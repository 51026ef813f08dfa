//! Values that Python would test for truth or loop over, and Lucid does not.

use super::{field_names, is_number, is_users_class, narrowing_help, parameter_name};
use crate::checker::Checker;
use crate::known::special;
use crate::model::ClassId;
use crate::types::{Type, TypeId};
use lucid_diagnostics::{Message, Span, msg};

/// The test that was meant by using `value` as a condition.
pub(crate) fn truth_help(checker: &Checker, ty: TypeId, value: Span) -> Option<Message> {
    let value = checker.excerpt(value);
    let ty = checker.types.widen(ty);
    let alternatives = checker.types.alternatives(ty);
    if alternatives.len() > 1 && alternatives.contains(&TypeId::NONE) {
        return Some(msg::hint_test(format!("{value} is not none")));
    }
    if checker.types.is_union(ty) {
        return narrowing_help(checker, ty, |one| !checker.is_error_class(one));
    }
    match (checker.types.get(ty), checker.types.class_id(ty)) {
        (Type::Function(..), _) => Some(msg::hint_call_it(value)),
        (_, Some(ClassId::STR)) => Some(msg::hint_test(format!("{value} != \"\""))),
        (_, Some(ClassId::FLOAT)) => Some(msg::hint_test(format!("{value} != 0.0"))),
        (_, Some(class)) if is_number(class) => Some(msg::hint_test(format!("{value} != 0"))),
        _ if checker.has_member(ty, special::LEN) => Some(msg::hint_test(format!("len({value}) > 0"))),
        _ => is_users_class(checker, ty).then(|| msg::hint_define_method(special::BOOL)),
    }
}

/// What to loop over in place of `value`.
pub(crate) fn iteration_help(checker: &Checker, ty: TypeId, value: Span) -> Option<Message> {
    let value = checker.excerpt(value);
    let ty = checker.types.widen(ty);
    if checker.types.is_union(ty) {
        return narrowing_help(checker, ty, |one| checker.instance(one, ClassId::ITERABLE).is_some());
    }
    if let Some(parameter) = parameter_name(checker, ty) {
        return Some(msg::add_bound(parameter, "Iterable[...]"));
    }
    match checker.types.get(checker.types.split_view(ty).1) {
        Type::Class(ClassId::STR, _) => Some(msg::hint_chars(value)),
        Type::Class(ClassId::INT, _) => Some(msg::hint_write(format!("range({value})"))),
        Type::Record(fields) => Some(msg::hint_record_by_name(field_names(&fields))),
        Type::Function(..) => Some(msg::hint_call_it(value)),
        Type::Object => Some(msg::hint_narrow_object()),
        Type::Class(ClassId::ITERATOR, _) => Some(msg::hint_iterator_through_view()),
        _ if checker.has_member(ty, special::ITER) => checker.types.has_view(ty).then(msg::hint_iter_read_only),
        _ => is_users_class(checker, ty).then(|| msg::hint_define_method(special::ITER)),
    }
}
