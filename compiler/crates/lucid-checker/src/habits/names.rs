//! Python's modules and built-in names that Lucid does without.

use super::python_type;
use super::spelling::term;
use crate::checker::Checker;
use crate::model::Name;
use lucid_diagnostics::suggest::nearest;
use lucid_diagnostics::{Diagnostic, Message, Span, msg};
use lucid_syntax::ast::Ident;

/// The error for an import that found nothing. `removal` takes the import away.
pub(crate) fn missing_module(name: &str, span: Span, removal: Option<(Span, String)>) -> Diagnostic {
    let unneeded = |advice| msg::python_module(span, name, advice);
    match name {
        "typing" | "typing_extensions" | "collections.abc" => unneeded(msg::hint_typing()).fix(removal),
        "dataclasses" => unneeded(msg::hint_dataclasses()).fix(removal),
        "attr" | "attrs" => unneeded(msg::hint_dataclasses()),
        "enum" => unneeded(msg::hint_enum()),
        "abc" => unneeded(msg::hint_abc()).fix(removal),
        "contextlib" => unneeded(msg::hint_contextlib()),
        "operator" => unneeded(msg::hint_operator_module()),
        _ => {
            let library: Vec<Name> = lucid_std::MODULES.iter().map(|module| module.0.into()).collect();
            let error = msg::no_such_module(span, name).maybe_help(nearest(name, &library).map(msg::did_you_mean));
            error.help(msg::hint_library_modules(library.join("`, `")))
        }
    }
}

/// What to use for a name that Python's module has and Lucid's lacks.
pub(crate) fn library_member_help(module: &str, name: &str) -> Message {
    match (module, name) {
        ("collections", "namedtuple") => msg::hint_tuple_function(),
        ("argparse", "ArgumentParser" | "Namespace") => msg::hint_argument_parser(),
        ("functools", "total_ordering" | "wraps") => msg::hint_needless_decorator(),
        _ => msg::hint_lucid_doc(module),
    }
}

/// The error for a name that nothing defines, if Python or the library would explain it.
pub(crate) fn unknown_name(checker: &Checker, name: &Ident) -> Option<Diagnostic> {
    if lucid_std::MODULES.iter().any(|module| module.0 == name.name) {
        return Some(msg::module_not_imported(name.span, &name.name));
    }
    if let Some(spelling) = foreign_constant(&name.name) {
        return Some(msg::foreign_spelling(name.span, &name.name, spelling).fix([(name.span, spelling.to_owned())]));
    }
    match built_in_advice(&name.name) {
        Some(advice) => Some(msg::python_built_in(name.span, &name.name, advice)),
        None => python_type(checker, name, &[], name.span),
    }
}

/// The error for `isinstance(value, classes)`, which is all of `call`.
pub(crate) fn instance_test_error(
    checker: &Checker,
    name: &Ident,
    value: Span,
    classes: Span,
    call: Span,
) -> Diagnostic {
    let classes =
        checker.text(classes).trim_matches(['(', ')', ',']).split(',').map(str::trim).filter(|it| !it.is_empty());
    let test = format!("{} is {}", term(checker.text(value)), classes.collect::<Vec<_>>().join(" | "));
    msg::python_built_in(name.span, &name.name, msg::hint_write(&test)).fix([(call, test)])
}

fn foreign_constant(name: &str) -> Option<&'static str> {
    match name {
        "null" | "nil" | "NULL" => Some("none"),
        "IOError" | "EnvironmentError" => Some("OSError"),
        "xrange" => Some("range"),
        "raw_input" => Some("input"),
        _ => None,
    }
}

fn built_in_advice(name: &str) -> Option<Message> {
    Some(match name {
        "isinstance" | "issubclass" | "callable" => msg::hint_isinstance(),
        "type" => msg::hint_type_function(),
        "eval" | "exec" | "compile" | "__import__" => msg::hint_eval(),
        "tuple" | "namedtuple" => msg::hint_tuple_function(),
        "frozenset" => msg::hint_frozenset(),
        "getattr" | "setattr" | "hasattr" | "delattr" | "vars" | "dir" | "globals" | "locals" => msg::hint_reflection(),
        "StopIteration" => msg::hint_stop_iteration(),
        "NotImplemented" => msg::hint_not_implemented(),
        "slice" => msg::hint_slice(),
        "property" => msg::hint_property(),
        "__file__" => msg::hint_file_name(),
        _ => return None,
    })
}
