//! Why a value is not of the type that was wanted, where the two types alone would leave the reader guessing.

use super::conditions::characters;
use super::spelling::{UNWRITTEN, is_literal, is_whole_number, term};
use super::{field_names, is_machine_number, is_number, is_users_class, narrowing_help};
use crate::checker::Checker;
use crate::model::{ClassId, Name};
use crate::types::{Type, TypeId, View};
use lucid_diagnostics::{Message, Span, msg};

/// `value` is the expression that has the type `found`, if there is one.
pub(crate) fn mismatch_help(checker: &Checker, found: TypeId, wanted: TypeId, value: Option<Span>) -> Option<Message> {
    if let Some(help) = narrowing_help(checker, found, |one| checker.fits(one, wanted)) {
        return Some(help);
    }
    let value = value.map_or(UNWRITTEN, |span| checker.excerpt(span));
    let mismatch = |wanted| Mismatch { checker, found, wanted, value };
    checker.types.alternatives(wanted).into_iter().find_map(|one| checker.types.probe(|| mismatch(one).help()))
}

/// The edit that makes `value` fit, where only one is possible.
pub(crate) fn mismatch_fix(checker: &Checker, found: TypeId, wanted: TypeId, value: Span) -> Option<(Span, String)> {
    match (found, checker.types.class_id(wanted)?) {
        (TypeId::STR, ClassId::ITERABLE | ClassId::COLLECTION | ClassId::SEQUENCE) => Some(characters(checker, value)),
        (TypeId::INT, ClassId::FLOAT) if is_whole_number(checker.text(value)) => Some((value.after(), ".0".to_owned())),
        _ => None,
    }
}

/// Where a variable of the first type cannot hold the second, and the fault is more likely in `first`, the value that
/// gave it its type.
pub(crate) fn variable_help(checker: &Checker, name: &str, first: Span, types: [TypeId; 2]) -> Option<Message> {
    let first = checker.excerpt(first);
    match types {
        [TypeId::INT, TypeId::FLOAT] => Some(msg::hint_start_as_float(name, as_float(first))),
        [TypeId::FLOAT, TypeId::INT]
            if first.ends_with(".inf") || first.contains("inf\")") || first.contains("inf')") =>
        {
            Some(msg::hint_no_infinite_int(name))
        }
        _ => None,
    }
}

struct Mismatch<'a> {
    checker: &'a Checker,
    found: TypeId,
    /// One alternative of what was wanted.
    wanted: TypeId,
    value: &'a str,
}

impl Mismatch<'_> {
    fn help(&self) -> Option<Message> {
        let types = &self.checker.types;
        match (types.get(self.found), types.get(self.wanted)) {
            (Type::Record(found), Type::Record(wanted)) => self.records(&found, &wanted),
            (Type::Function(takes, result), _) if takes.is_empty() && self.checker.fits(result, self.wanted) => {
                Some(msg::hint_call_it(self.value))
            }
            (_, Type::Literal(literal)) if self.found == literal.class() => Some(msg::hint_not_a_literal()),
            (_, Type::Literal(_) | Type::Class(ClassId::NONE, _)) => None,
            _ => self.views().or_else(|| self.classes()),
        }
    }

    fn records(&self, found: &[(Name, TypeId)], wanted: &[(Name, TypeId)]) -> Option<Message> {
        let field = |name| found.iter().find(|field| field.0 == name).map(|field| field.1);
        if wanted.iter().any(|(name, _)| field(name.clone()).is_none()) {
            return Some(msg::hint_record_fields(field_names(wanted)));
        }
        wanted.iter().find_map(|(name, wanted)| {
            let found = field(name.clone()).filter(|&found| !self.checker.fits(found, *wanted))?;
            mismatch_help(self.checker, found, *wanted, None)
        })
    }

    /// The types would agree but for `~` and `!`.
    fn views(&self) -> Option<Message> {
        let Self { checker, found, wanted, value } = *self;
        let types = &checker.types;
        let ((found_view, found_object), (wanted_view, wanted_object)) =
            (types.split_view(found), types.split_view(wanted));
        if wanted == TypeId::OBJECT {
            return Some(msg::hint_view_as_object());
        }
        if !checker.fits(found_object, wanted_object) {
            return None;
        }
        match (found_view, wanted_view) {
            (_, Some(View::Frozen)) => Some(msg::hint_freeze(value)),
            (Some(_), None) => Some(msg::hint_view_as_mutable(checker.show(types.view(View::ReadOnly, wanted)))),
            _ => None,
        }
    }

    fn classes(&self) -> Option<Message> {
        let Self { checker, value, .. } = *self;
        let (found, found_arguments) = checker.types.class_of(self.found)?;
        let (wanted, wanted_arguments) = checker.types.class_of(self.wanted)?;
        let declaration = &checker.model.classes[wanted];
        let converted = || msg::hint_convert(format!("{}({value})", declaration.name));
        Some(match (found, wanted) {
            (ClassId::ITERABLE, ClassId::ITERABLE) => return self.elements(wanted_arguments[0]),
            _ if found == wanted => return self.arguments(&found_arguments, &wanted_arguments),
            (ClassId::INT, ClassId::FLOAT) => msg::hint_int_for_float(as_float(value)),
            (ClassId::FLOAT, ClassId::INT) => msg::hint_float_for_int(value),
            (ClassId::BOOL, ClassId::INT | ClassId::FLOAT | ClassId::NUMBER) => msg::hint_bool_as_number(value),
            (ClassId::INT, ClassId::BOOL) => msg::hint_int_for_bool(),
            (ClassId::STR, ClassId::ITERABLE | ClassId::COLLECTION | ClassId::SEQUENCE) => msg::hint_chars(term(value)),
            (ClassId::STR, ClassId::BYTES) => msg::hint_convert(format!("{}.encode()", term(value))),
            (ClassId::BYTES, ClassId::STR) => msg::hint_convert(format!("{}.decode()", term(value))),
            (ClassId::STR, ClassId::INT | ClassId::FLOAT) if !is_literal(value) => converted(),
            (_, ClassId::STR) if is_number(found) && !is_literal(value) => converted(),
            _ if is_number(found) && is_number(wanted) && (is_machine_number(found) || is_machine_number(wanted)) => {
                converted()
            }
            (ClassId::SET, ClassId::DICT) => msg::hint_empty_dict(),
            (_, ClassId::LIST | ClassId::SET) if self.has_elements(&wanted_arguments) => converted(),
            (_, ClassId::ITERATOR) if self.has_elements(&wanted_arguments) => {
                msg::hint_convert(format!("iter({value})"))
            }
            (ClassId::NONE, _) if value == "none" => msg::hint_optional_type(checker.show(self.wanted)),
            (ClassId::NONE, _) if value.ends_with(')') => msg::hint_returns_none(),
            (_, ClassId::ITERABLE) => return self.elements(wanted_arguments[0]),
            _ if checker.is_error_class(self.found) && !checker.is_error_class(self.wanted) => {
                msg::hint_declare_error(checker.show(self.wanted), checker.show(self.found))
            }
            _ if checker.descends_from(wanted, found) => msg::hint_narrow_union(&declaration.name),
            _ if declaration.is_trait()
                && !checker.is_library(declaration.module)
                && is_users_class(checker, self.found) =>
            {
                msg::hint_nominal_trait(&declaration.name, &checker.model.classes[found].name)
            }
            _ => return None,
        })
    }

    /// An iterable, but of something else.
    fn elements(&self, wanted: TypeId) -> Option<Message> {
        let Self { checker, value, .. } = *self;
        let found = checker.instance(self.found, ClassId::ITERABLE)?[0];
        narrowing_help(checker, found, |one| checker.fits(one, wanted)).or(match (found, wanted) {
            (_, TypeId::STR) => Some(msg::hint_convert_each(format!("map(str, {value})"))),
            (TypeId::STR, TypeId::INT) => Some(msg::hint_convert_each(format!("map(int, {value})"))),
            (TypeId::BOOL, TypeId::INT) => Some(msg::hint_bool_as_number(UNWRITTEN)),
            (_, TypeId::BOOL) => Some(msg::hint_test_each()),
            _ => None,
        })
    }

    fn has_elements(&self, elements: &[TypeId]) -> bool {
        self.checker.fits(self.found, self.checker.types.class(ClassId::ITERABLE, elements))
    }

    /// One generic class, with other arguments.
    fn arguments(&self, found: &[TypeId], wanted: &[TypeId]) -> Option<Message> {
        let checker = self.checker;
        let read_only = checker.types.view(View::ReadOnly, self.wanted);
        if checker.fits(self.found, read_only) {
            return Some(msg::hint_invariant(checker.show(self.wanted), checker.show(read_only)));
        }
        let pairs = || found.iter().copied().zip(wanted.iter().copied());
        if pairs().all(|(found, wanted)| checker.fits(found, wanted)) {
            return Some(msg::hint_stored_differently(checker.show(self.wanted)));
        }
        pairs().any(|pair| pair == (TypeId::INT, TypeId::FLOAT)).then(|| msg::hint_int_for_float("float(...)"))
    }
}

fn as_float(value: &str) -> String {
    if is_whole_number(value) { format!("{value}.0") } else { format!("float({value})") }
}
