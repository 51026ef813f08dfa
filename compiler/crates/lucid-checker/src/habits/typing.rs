//! The types of Python's `typing` module, and the built-in ones that Lucid spells otherwise.

use crate::checker::Checker;
use lucid_diagnostics::{Diagnostic, Message, Span, msg};
use lucid_syntax::ast::{Ident, TypeExpr, TypeKind};

/// The error for `name[arguments]`, written over `span`, if the name is one of Python's.
pub(crate) fn python_type(checker: &Checker, name: &Ident, arguments: &[TypeExpr], span: Span) -> Option<Diagnostic> {
    if let Some(spelling) = respell(checker, &name.name, arguments) {
        let error = msg::python_type_spelling(span, &name.name, &spelling);
        return Some(if arguments.is_empty() { error } else { error.fix([(span, spelling)]) });
    }
    let advice = match &name.name[..] {
        "tuple" | "Tuple" => return Some(tuple_type(checker, arguments, span)),
        other => type_advice(other)?,
    };
    Some(msg::python_type(name.span, &name.name, advice))
}

/// The error for `typing.List`, once the import is gone.
pub(crate) fn typing_prefix(path: &[Ident]) -> Option<Diagnostic> {
    let [module, name] = path else { return None };
    let fix = [(module.span.to(name.span.before()), String::new())];
    (module.name == "typing").then(|| msg::python_module(module.span, &module.name, msg::hint_typing()).fix(fix))
}

fn tuple_type(checker: &Checker, arguments: &[TypeExpr], span: Span) -> Diagnostic {
    let names = match arguments.len() {
        2 | 3 => ["first", "second", "third"],
        _ => return msg::tuple_type(span),
    };
    let fields = names.iter().zip(arguments).map(|(name, ty)| format!("{name}: {}", spelling(checker, ty)));
    let record = format!("({})", fields.collect::<Vec<_>>().join(", "));
    msg::tuple_type_as_record(span, &record).fix([(span, record)])
}

/// The same type in Lucid. Arguments that were left out are shown as `T`.
fn respell(checker: &Checker, name: &str, arguments: &[TypeExpr]) -> Option<String> {
    let joined = |separator: &str, placeholder: &str| match arguments {
        [] => placeholder.to_owned(),
        _ => arguments.iter().map(|ty| spelling(checker, ty)).collect::<Vec<_>>().join(separator),
    };
    Some(match (name, arguments) {
        ("Optional", [TypeExpr { kind: TypeKind::Function { .. }, .. }]) => format!("({}) | none", joined("", "")),
        ("Optional", _) => format!("{} | none", joined(" | ", "T")),
        ("Union", _) => joined(" | ", "A | B"),
        ("Literal", _) => joined(" | ", "\"a\" | \"b\""),
        ("List" | "MutableSequence", _) => format!("list[{}]", joined(", ", "T")),
        ("Set" | "MutableSet", _) => format!("set[{}]", joined(", ", "T")),
        ("Dict" | "MutableMapping" | "OrderedDict", _) => format!("dict[{}]", joined(", ", "K, V")),
        ("Deque", _) => format!("deque[{}]", joined(", ", "T")),
        ("DefaultDict", _) => format!("defaultdict[{}]", joined(", ", "K, V")),
        ("Mapping", _) => format!("~dict[{}]", joined(", ", "K, V")),
        ("AbstractSet", _) => format!("~set[{}]", joined(", ", "T")),
        ("FrozenSet" | "frozenset", _) => format!("!set[{}]", joined(", ", "T")),
        ("Generator", [element, ..]) => format!("Iterator[{}]", spelling(checker, element)),
        ("Generator", []) => "Iterator[T]".to_owned(),
        ("NoReturn", _) => "Never".to_owned(),
        ("NoneType" | "void", _) => "none".to_owned(),
        ("string" | "String" | "Text", _) => "str".to_owned(),
        ("IOError" | "EnvironmentError", _) => "OSError".to_owned(),
        ("double", _) => "float".to_owned(),
        ("boolean", _) => "bool".to_owned(),
        _ => return None,
    })
}

/// A written type, with Python's names in it replaced at any depth.
fn spelling(checker: &Checker, written: &TypeExpr) -> String {
    let TypeKind::Named { path, arguments } = &written.kind else { return checker.text(written.span).to_owned() };
    match (&path[..], &arguments[..]) {
        ([name], [_, ..]) => respell(checker, &name.name, arguments).unwrap_or_else(|| {
            let arguments: Vec<String> = arguments.iter().map(|ty| spelling(checker, ty)).collect();
            format!("{}[{}]", name.name, arguments.join(", "))
        }),
        _ => checker.text(written.span).to_owned(),
    }
}

fn type_advice(name: &str) -> Option<Message> {
    Some(match name {
        "Any" => msg::hint_any(),
        "TypeVar" | "Generic" => msg::hint_type_variable(),
        "Protocol" | "ABC" => msg::hint_abc(),
        "Enum" | "IntEnum" | "StrEnum" | "Flag" => msg::hint_enum(),
        "NamedTuple" | "TypedDict" => msg::hint_dataclasses(),
        "StopIteration" => msg::hint_stop_iteration(),
        "Final" => msg::hint_final(),
        "ClassVar" => msg::hint_class_variable(),
        "TypeAlias" | "NewType" => msg::hint_type_alias(),
        "Type" | "type" => msg::hint_class_as_value(),
        "Callable" | "callable" | "function" => msg::hint_function_type(),
        _ => return None,
    })
}
