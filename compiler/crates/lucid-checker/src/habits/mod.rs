//! Recognising what a Python programmer meant, and saying how Lucid spells it.
//!
//! Everything here runs only once an error is certain, and only words it: nothing decides whether a program is right.
//! Advice is given where it is likely to be the cure, and left out otherwise.

mod bounds;
mod conditions;
mod futile_tests;
mod initialiser;
mod members;
mod mismatches;
mod names;
mod operators;
mod rewrites;
mod spelling;
mod typing;

pub(crate) use bounds::bound_help;
pub(crate) use conditions::{fallback_error, is_optional, iteration_error, truth_error, unpacking_help};
pub(crate) use futile_tests::blame_futile_test;
pub(crate) use initialiser::port_initialisers;
pub(crate) use members::{member_help, undeclared_field_help};
pub(crate) use mismatches::{mismatch_fix, mismatch_help, variable_help};
pub(crate) use names::{instance_test_error, library_member_help, missing_module, unknown_name};
pub(crate) use operators::{operator_help, unary_help};
pub(crate) use rewrites::add_rewrites;
pub(crate) use typing::{python_type, typing_prefix};

use crate::checker::Checker;
use crate::model::{ClassId, Name};
use crate::types::{Type, TypeId};
use lucid_diagnostics::{Message, Span, msg};

type Edits = Vec<(Span, String)>;

/// How to rule out the alternatives of a union that do not serve, if some other does.
fn narrowing_help(checker: &Checker, ty: TypeId, serves: impl Fn(TypeId) -> bool) -> Option<Message> {
    let alternatives = checker.types.alternatives(ty).into_iter();
    let (serving, others): (Vec<_>, Vec<_>) = alternatives.partition(|&one| checker.types.probe(|| serves(one)));
    // Of those that a `Json` can be, the dict comes last and is likeliest to be meant.
    let (&wanted, &other) = (serving.last()?, others.first()?);
    let tested = |ty| checker.show(checker.types.without_view(checker.types.widen(ty)));
    Some(if others.iter().all(|&one| checker.is_error_class(one)) {
        msg::hint_may_be_error(tested(checker.types.union(others)))
    } else if others == [TypeId::NONE] {
        msg::hint_may_be_none()
    } else if others.len() == 1 && checker.types.class_id(other) == Some(ClassId::DONE) {
        msg::hint_may_be_done()
    } else {
        msg::hint_narrow_union(tested(wanted))
    })
}

/// The name of the type parameter that a type is, behind any view.
fn parameter_name(checker: &Checker, ty: TypeId) -> Option<&Name> {
    let parameter = checker.types.as_parameter(checker.types.split_view(ty).1)?;
    Some(&checker.model.parameters[parameter].name)
}

fn is_machine_number(class: ClassId) -> bool {
    class == ClassId::FLOAT32 || class.machine_integer().is_some()
}

fn is_number(class: ClassId) -> bool {
    matches!(class, ClassId::INT | ClassId::FLOAT | ClassId::COMPLEX) || is_machine_number(class)
}

fn is_users_class(checker: &Checker, ty: TypeId) -> bool {
    checker.types.class_id(ty).is_some_and(|class| !checker.is_library(checker.model.classes[class].module))
}

fn is_function(checker: &Checker, ty: TypeId) -> bool {
    matches!(checker.types.get(ty), Type::Function(..))
}

fn field_names(fields: &[(Name, TypeId)]) -> String {
    fields.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>().join(", ")
}
