//! What to use when a type lacks a member, be it one with a name or the one behind `x[i]` or `x(...)`.

use super::{field_names, is_function, is_users_class, narrowing_help, parameter_name};
use crate::checker::Checker;
use crate::known::special;
use crate::model::ClassId;
use crate::types::{Type, TypeId};
use lucid_diagnostics::{Message, msg};

pub(crate) fn member_help(checker: &Checker, ty: TypeId, name: &str) -> Option<Message> {
    if checker.types.is_union(ty) {
        return narrowing_help(checker, ty, |one| has(checker, one, name));
    }
    if let Some(parameter) = parameter_name(checker, ty) {
        return Some(msg::hint_bound_with_member(parameter, name));
    }
    let is_indexing = [special::GET_ITEM, special::SET_ITEM, special::GET_SLICE, special::SET_SLICE].contains(&name);
    match checker.types.get(checker.types.split_view(ty).1) {
        Type::Object => Some(msg::hint_narrow_object()),
        Type::Record(fields) if is_indexing => Some(msg::hint_record_by_name(field_names(&fields))),
        Type::Function(..) if name != "__name__" => Some(msg::hint_call_first()),
        _ if ["__class__", "__dict__", "__name__"].contains(&name) => Some(msg::hint_reflection()),
        Type::Class(ClassId::NONE, _) => Some(msg::hint_returns_none()),
        _ if is_indexing => indexing_help(checker, ty, name),
        _ => {
            let class = checker.types.class_id(ty)?;
            built_in_help(class, name).or_else(|| subclass_help(checker, class, name))
        }
    }
}

/// For `self.name = value` and the like, where no near name explains it.
pub(crate) fn undeclared_field_help(checker: &Checker, ty: TypeId, name: &str) -> Option<Message> {
    is_users_class(checker, ty).then(|| msg::hint_declare_field(name))
}

fn has(checker: &Checker, ty: TypeId, name: &str) -> bool {
    checker.has_member(ty, name)
        || checker.attribute_type(ty, name).is_some()
        || (name == special::CALL && is_function(checker, ty))
}

fn indexing_help(checker: &Checker, ty: TypeId, name: &str) -> Option<Message> {
    match checker.types.class_id(ty)? {
        ClassId::SET => Some(msg::hint_indexed_set()),
        ClassId::STR => Some(msg::hint_string_is_immutable()),
        ClassId::BYTES => Some(msg::hint_convert("bytearray(...)")),
        _ if is_users_class(checker, ty) => Some(msg::hint_define_method(name)),
        ClassId::DICT => None,
        _ => checker.instance(ty, ClassId::ITERABLE).map(|_| msg::hint_convert("list(...)")),
    }
}

fn built_in_help(class: ClassId, name: &str) -> Option<Message> {
    let write = msg::hint_write;
    Some(match (class, name) {
        (ClassId::STR, "format" | "format_map") => msg::hint_f_string(),
        (ClassId::SET, "items" | "keys" | "values" | "get" | "setdefault") => msg::hint_empty_dict(),
        (ClassId::STR | ClassId::LIST | ClassId::SET | ClassId::DICT, "length" | "len" | "size") => write("len(...)"),
        (ClassId::STR | ClassId::LIST | ClassId::SET | ClassId::DICT, "contains" | "includes" | "has_key") => {
            write("item in ...")
        }
        (ClassId::LIST, "push" | "add") => msg::did_you_mean("append"),
        (ClassId::LIST, "join") => write("separator.join(...)"),
        (ClassId::SET, "append" | "push") => msg::did_you_mean("add"),
        (ClassId::STR, "append") => write("text += piece"),
        (ClassId::DICT, "iteritems") => msg::did_you_mean("items"),
        (ClassId::ITERATOR, "next") => write("next(...)"),
        (ClassId::ITERATOR, "send" | "throw" | "close") => msg::hint_generator_only_yields(),
        _ => return None,
    })
}

fn subclass_help(checker: &Checker, class: ClassId, name: &str) -> Option<Message> {
    let classes = &checker.model.classes;
    if name == "args" && checker.descends_from(class, ClassId::EXCEPTION) {
        return Some(msg::did_you_mean("message"));
    }
    let mut family = checker.family(class).into_iter().map(|it| &classes[it]);
    let owner = family.find(|it| !checker.is_library(it.module) && it.members.contains_key(name))?;
    (owner.name != classes[class].name).then(|| msg::hint_member_of_subclass(name, &owner.name))
}
