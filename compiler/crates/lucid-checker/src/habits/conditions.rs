//! Values that Python would test for truth or loop over, and Lucid does not.

use super::spelling::{UNWRITTEN, is_whole_number, term};
use super::{field_names, is_number, is_users_class, narrowing_help, parameter_name};
use crate::checker::Checker;
use crate::known::special;
use crate::model::ClassId;
use crate::types::{Type, TypeId};
use lucid_diagnostics::{Diagnostic, Message, Span, msg};

/// The error for using `value` as a condition. `negation` is the `not` expression around it, if there is one.
pub(crate) fn truth_error(checker: &Checker, ty: TypeId, value: Span, negation: Option<Span>) -> Diagnostic {
    let error = msg::no_truth_value(value, checker.show(ty));
    let text = checker.excerpt(value);
    let Some((holds, fails)) = tests(checker, ty, text) else { return error.maybe_help(truth_help(checker, ty, text)) };
    let test = if negation.is_some() { fails } else { holds };
    // Python also takes an optional number or container to be false when it is zero or empty.
    let is_same_test = !checker.types.is_union(ty)
        || checker.types.alternatives(ty).into_iter().all(|one| tests(checker, one, text).is_none());
    let fix = (is_same_test && text != UNWRITTEN).then(|| (negation.unwrap_or(value), test.clone()));
    error.help(msg::hint_test(test)).fix(fix)
}

/// What Python means by a value of this type as a condition, and the opposite.
fn tests(checker: &Checker, ty: TypeId, value: &str) -> Option<(String, String)> {
    // Of all that can be a condition's operand, only these bind less tightly than a comparison.
    let operand = if value.contains(" if ") || value.contains(":=") { term(value) } else { value.to_owned() };
    let compared = |zero: &str| (format!("{operand} != {zero}"), format!("{operand} == {zero}"));
    Some(match checker.types.class_id(ty) {
        Some(ClassId::INT) if is_whole_number(value) => ((value != "0").to_string(), (value == "0").to_string()),
        Some(ClassId::STR) => compared("\"\""),
        Some(ClassId::FLOAT) => compared("0.0"),
        Some(class) if is_number(class) => compared("0"),
        _ if checker.has_member(ty, special::LEN) => (format!("len({value}) > 0"), format!("len({value}) == 0")),
        _ if is_optional(checker, ty) => (format!("{operand} is not none"), format!("{operand} is none")),
        _ => return None,
    })
}

pub(crate) fn is_optional(checker: &Checker, ty: TypeId) -> bool {
    checker.types.is_union(ty) && checker.types.alternatives(ty).contains(&TypeId::NONE)
}

pub(super) fn truth_help(checker: &Checker, ty: TypeId, value: &str) -> Option<Message> {
    match checker.types.get(checker.types.split_view(ty).1) {
        _ if let Some((test, _)) = tests(checker, ty, value) => Some(msg::hint_test(test)),
        Type::Union(_) => narrowing_help(checker, ty, |one| !checker.is_error_class(one)),
        Type::Function(..) => Some(msg::hint_call_it(value)),
        Type::Object => Some(msg::hint_narrow_object()),
        _ => is_users_class(checker, ty).then(|| msg::hint_define_method(special::BOOL)),
    }
}

/// The error for `value or fallback`, where neither is a condition.
pub(crate) fn fallback_error(checker: &Checker, ty: TypeId, value: Span, fallback: Span) -> Diagnostic {
    let (text, fallback) = (checker.excerpt(value), checker.excerpt(fallback));
    let choice =
        tests(checker, ty, text).map(|(test, _)| msg::hint_fallback(format!("{text} if {test} else {fallback}")));
    msg::no_truth_value(value, checker.show(ty)).maybe_help(choice)
}

/// The error for looping over `value`.
pub(crate) fn iteration_error(checker: &Checker, ty: TypeId, value: Span) -> Diagnostic {
    let error = msg::not_iterable(value, checker.show(ty)).maybe_help(iteration_help(checker, ty, value));
    error.fix((ty == TypeId::STR).then(|| characters(checker, value)))
}

/// The edit that makes a string iterable.
pub(super) fn characters(checker: &Checker, text: Span) -> (Span, String) {
    (text, format!("{}.chars", term(checker.text(text))))
}

fn iteration_help(checker: &Checker, ty: TypeId, value: Span) -> Option<Message> {
    let value = checker.excerpt(value);
    if checker.types.is_union(ty) {
        return narrowing_help(checker, ty, |one| checker.instance(one, ClassId::ITERABLE).is_some());
    }
    if let Some(parameter) = parameter_name(checker, ty) {
        return Some(msg::add_bound(parameter, "Iterable[...]"));
    }
    match checker.types.get(checker.types.split_view(ty).1) {
        Type::Class(ClassId::STR, _) => Some(msg::hint_chars(term(value))),
        Type::Class(ClassId::INT, _) => Some(msg::hint_write(format!("range({value})"))),
        Type::Class(ClassId::NONE, _) => Some(msg::hint_returns_none()),
        Type::Record(fields) => Some(msg::hint_record_by_name(field_names(&fields))),
        Type::Function(..) => Some(msg::hint_call_it(value)),
        Type::Object => Some(msg::hint_narrow_object()),
        Type::Class(ClassId::ITERATOR, _) => Some(msg::hint_iterator_through_view()),
        _ if checker.has_member(ty, special::ITER) => checker.types.has_view(ty).then(msg::hint_iter_read_only),
        _ => is_users_class(checker, ty).then(|| msg::hint_define_method(special::ITER)),
    }
}

/// How to give several targets their values, where a `ty` is not made of parts.
pub(crate) fn unpacking_help(checker: &Checker, ty: TypeId, is_in_loop: bool) -> Option<Message> {
    let is_record = |one| matches!(checker.types.get(one), Type::Record(_));
    match checker.types.class_id(ty) {
        None => narrowing_help(checker, ty, |one| is_record(one) || checker.instance(one, ClassId::ITERABLE).is_some()),
        Some(_) if is_users_class(checker, ty) => Some(msg::hint_let(checker.show(checker.types.without_view(ty)))),
        Some(_) if is_in_loop => Some(msg::hint_items_or_enumerate()),
        Some(ClassId::STR) => Some(msg::hint_split_or_chars()),
        Some(_) => None,
    }
}
