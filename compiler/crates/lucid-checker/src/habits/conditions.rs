//! Values that Python would test for truth or loop over, and Lucid does not.

use super::spelling::{UNWRITTEN, grouped, is_whole_number, term};
use super::{field_names, is_number, is_users_class, narrowing_help, parameter_name};
use crate::checker::Checker;
use crate::known::special;
use crate::model::ClassId;
use crate::syntax::words;
use crate::types::{Type, TypeId};
use lucid_diagnostics::{Diagnostic, Message, Span, msg};
use lucid_syntax::ast::{self, ExprKind};

/// What Python means by a value as a condition.
struct Tests {
    holds: String,
    fails: String,
    /// They have an `and` or an `or`.
    is_compound: bool,
    /// They differ from Python for no value, as `is not none` does for an optional number.
    is_exact: bool,
}

impl Tests {
    fn new(holds: String, fails: String) -> Tests {
        Tests { holds, fails, is_compound: false, is_exact: true }
    }
}

/// The error for using `value` as a condition. `negation` is the `not` expression around it, if there is one.
pub(crate) fn truth_error(checker: &Checker, ty: TypeId, value: &ast::Expr, negation: Option<Span>) -> Diagnostic {
    let (error, excerpt) = (msg::no_truth_value(value.span, checker.show(ty)), checker.excerpt(value.span));
    let chosen = |text| {
        let tests = tests(checker, ty, text, second_reading(value, text))?;
        Some((tests.is_exact, tests.is_compound, if negation.is_some() { tests.fails } else { tests.holds }))
    };
    let (Some((.., advice)), Some((is_exact, is_compound, test))) = (chosen(excerpt), chosen(checker.text(value.span)))
    else {
        return error.maybe_help(truth_help(checker, ty, excerpt));
    };
    let place = negation.unwrap_or(value.span);
    let test = if is_compound { grouped(checker, place, test) } else { test };
    error.help(msg::hint_test(advice)).fix(is_exact.then_some((place, test)))
}

/// The condition that holds exactly where Python takes a value to be true.
pub(super) fn test_of(checker: &Checker, ty: TypeId, value: &ast::Expr) -> Option<String> {
    let text = checker.text(value.span);
    tests(checker, ty, text, second_reading(value, text)).filter(|it| it.is_exact).map(|it| it.holds)
}

/// What gives the value again without running anything, and is narrowed by a test of it.
fn second_reading<'a>(value: &'a ast::Expr, text: &'a str) -> Option<&'a str> {
    match &value.kind {
        ExprKind::Walrus { name, .. } => Some(&name.name),
        _ => is_chain(value).then_some(text),
    }
}

fn is_chain(mut value: &ast::Expr) -> bool {
    while let ExprKind::Attribute { object, .. } = &value.kind {
        value = object;
    }
    matches!(value.kind, ExprKind::Name(_))
}

fn tests(checker: &Checker, ty: TypeId, value: &str, again: Option<&str>) -> Option<Tests> {
    // Of all that can be a condition's operand, only these bind less tightly than a comparison.
    let is_conditional = words(value).any(|word| word == "if");
    let operand = if is_conditional || value.contains(":=") { term(value) } else { value.to_owned() };
    Some(match checker.types.class_id(ty) {
        Some(ClassId::INT) if is_whole_number(value) => {
            Tests::new((value != "0").to_string(), (value == "0").to_string())
        }
        _ if let Some(zero) = false_value(checker, ty).filter(|_| ty != TypeId::BOOL) => {
            Tests::new(format!("{operand} != {zero}"), format!("{operand} == {zero}"))
        }
        _ if checker.has_member(ty, special::LEN) => {
            Tests::new(format!("len({value}) > 0"), format!("len({value}) == 0"))
        }
        _ if is_optional(checker, ty) => optional_tests(checker, ty, &operand, again),
        _ => return None,
    })
}

/// Python takes an optional value to be false also when it is zero, empty or false itself.
fn optional_tests(checker: &Checker, ty: TypeId, operand: &str, again: Option<&str>) -> Tests {
    let (is_there, is_missing) = (format!("{operand} is not none"), format!("{operand} is none"));
    let others: Vec<TypeId> = checker.types.alternatives(ty).into_iter().filter(|&one| one != TypeId::NONE).collect();
    let present = checker.types.union(others.iter().copied());
    let own_tests =
        again.and_then(|again| match present == TypeId::BOOL || checker.has_member(present, special::BOOL) {
            true => Some(Tests::new(again.to_owned(), format!("not {again}"))),
            false => tests(checker, present, again, None),
        });
    match (own_tests, false_value(checker, present)) {
        (Some(Tests { holds, fails, .. }), _) => Tests {
            is_compound: true,
            ..Tests::new(format!("{is_there} and {holds}"), format!("{is_missing} or {fails}"))
        },
        (None, Some(zero)) => {
            Tests::new(format!("{operand} not in [none, {zero}]"), format!("{operand} in [none, {zero}]"))
        }
        (None, None) => Tests {
            is_exact: others.iter().all(|&one| is_always_true(checker, one)),
            ..Tests::new(is_there, is_missing)
        },
    }
}

fn false_value(checker: &Checker, ty: TypeId) -> Option<&'static str> {
    match checker.types.class_id(ty)? {
        ClassId::BOOL => Some("false"),
        ClassId::STR => Some("\"\""),
        ClassId::FLOAT => Some("0.0"),
        class => is_number(class).then_some("0"),
    }
}

fn is_always_true(checker: &Checker, ty: TypeId) -> bool {
    let says = |ty| [special::LEN, special::BOOL].iter().any(|method| checker.has_member(ty, method));
    match checker.types.get(checker.types.split_view(ty).1) {
        Type::Class(class, _) => {
            false_value(checker, ty).is_none()
                && !checker.family(class).into_iter().any(|it| says(checker.own_type(it)))
        }
        Type::Record(_) | Type::Function(..) => true,
        _ => false,
    }
}

pub(crate) fn is_optional(checker: &Checker, ty: TypeId) -> bool {
    checker.types.is_union(ty) && checker.types.alternatives(ty).contains(&TypeId::NONE)
}

pub(super) fn truth_help(checker: &Checker, ty: TypeId, value: &str) -> Option<Message> {
    match checker.types.get(checker.types.split_view(ty).1) {
        _ if let Some(tests) = tests(checker, ty, value, None) => Some(msg::hint_test(tests.holds)),
        Type::Union(_) => narrowing_help(checker, ty, |one| !checker.is_error_class(one)),
        Type::Function(..) => Some(msg::hint_call_it(value)),
        Type::Object => Some(msg::hint_narrow_object()),
        _ => is_users_class(checker, ty).then(|| msg::hint_define_method(special::BOOL)),
    }
}

/// The error for `whole`, which is `value or fallback` and meant to give one of the two.
pub(crate) fn fallback_error(checker: &Checker, ty: TypeId, value: &ast::Expr, whole: Span) -> Diagnostic {
    let error = msg::no_truth_value(value.span, checker.show(ty));
    // The parentheses of the operands are inside the whole.
    let rest = checker.text(value.span.after().to(whole.after()));
    let Some((_, fallback)) = rest.split_once("or").filter(|(gap, _)| !gap.contains('#')) else { return error };
    let choice = |text: &str, fallback: &str| {
        let tests = tests(checker, ty, text, second_reading(value, text))?;
        Some((tests.is_exact, format!("{text} if {} else {fallback}", tests.holds)))
    };
    let shown = if fallback.len() > 60 || fallback.contains('\n') { UNWRITTEN } else { fallback.trim_start() };
    let advice = choice(checker.excerpt(value.span), shown).map(|(_, code)| msg::hint_fallback(code));
    let fix =
        choice(checker.text(value.span), fallback.trim_start()).filter(|&(is_exact, _)| is_exact && is_chain(value));
    error.maybe_help(advice).fix(fix.map(|(_, code)| (whole, grouped(checker, whole, code))))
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
