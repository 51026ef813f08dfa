//! Operands that Python would combine, or that need one more step first.

use super::{is_function, is_machine_number, is_number, is_users_class, narrowing_help, parameter_name};
use crate::checker::Checker;
use crate::known::special;
use crate::model::ClassId;
use crate::types::TypeId;
use lucid_diagnostics::{Message, msg};

/// `symbol` is the operator as it is written, with or without the `=` of an augmented assignment.
pub(crate) fn operator_help(checker: &Checker, symbol: &str, left: TypeId, right: TypeId) -> Option<Message> {
    let is_ordering = ["<", "<=", ">", ">="].contains(&symbol);
    let is_equality = ["==", "!="].contains(&symbol);
    let symbol = if is_ordering || is_equality { symbol } else { symbol.trim_end_matches('=') };
    let operands = [checker.types.widen(left), checker.types.widen(right)];
    if symbol == "%" && operands[0] == TypeId::STR {
        return Some(msg::hint_f_string());
    }
    if let Some(parameter) = operands.iter().find_map(|&ty| parameter_name(checker, ty)) {
        let arithmetic = if is_equality || symbol.ends_with("in") { "Eq" } else { "Number" };
        return Some(msg::add_bound(parameter, if is_ordering { "Ord" } else { arithmetic }));
    }
    if operands.iter().any(|&ty| is_function(checker, ty)) {
        return Some(msg::hint_call_first());
    }
    if operands.iter().any(|&ty| checker.types.split_view(ty).1 == TypeId::OBJECT) {
        return Some(msg::hint_narrow_object());
    }
    if let Some(union) = operands.into_iter().find(|&ty| checker.types.is_union(ty)).filter(|_| !is_equality) {
        let first = checker.types.alternatives(union)[0];
        return narrowing_help(checker, union, |one| is_a_result(checker, one))
            .or_else(|| narrowing_help(checker, union, |one| one == first));
    }
    if symbol.ends_with("in") {
        return is_users_class(checker, right).then(|| msg::hint_define_method(special::CONTAINS));
    }
    if !is_equality && operands.iter().any(|&ty| is_users_class(checker, ty)) {
        let [left, right] = operands.map(|ty| checker.show(ty));
        return Some(match is_ordering {
            true => msg::hint_ordering(),
            false => msg::hint_define_operator(symbol, left, right),
        });
    }
    built_in_help(checker, symbol, [checker.types.class_id(left)?, checker.types.class_id(right)?])
}

/// `method` is the one that the operator calls.
pub(crate) fn unary_help(checker: &Checker, symbol: &str, method: &str, operand: TypeId) -> Option<Message> {
    match is_users_class(checker, operand) {
        true => Some(msg::hint_define_method(method)),
        false => operator_help(checker, symbol, operand, operand),
    }
}

/// Whether an alternative is what the program hopes for, and not a sign that there is no such thing.
fn is_a_result(checker: &Checker, ty: TypeId) -> bool {
    !checker.is_error_class(ty) && !matches!(checker.types.class_id(ty), Some(ClassId::NONE | ClassId::DONE))
}

fn built_in_help(checker: &Checker, symbol: &str, classes: [ClassId; 2]) -> Option<Message> {
    let has = |class| classes.contains(&class);
    let has_number = classes.iter().any(|&class| is_number(class));
    Some(match classes {
        _ if has(ClassId::BOOL) && (has_number || classes[0] == classes[1]) => msg::hint_bool_as_number("..."),
        _ if has(ClassId::STR) && has(ClassId::BYTES) => msg::hint_convert("text.encode()"),
        _ if has(ClassId::STR) && symbol == "+" => msg::hint_concatenate(),
        _ if has(ClassId::FLOAT) && symbol == "*" && (has(ClassId::STR) || has(ClassId::LIST)) => {
            msg::hint_float_for_int("...")
        }
        _ if has(ClassId::STR) && has_number => msg::hint_text_as_number(),
        [ClassId::LIST, ClassId::LIST] if symbol == "+" => msg::hint_join_lists(),
        [ClassId::LIST, _] if symbol == "+" => msg::hint_add_to_list(),
        [ClassId::SET, ClassId::SET] | [ClassId::DICT, ClassId::DICT] if symbol == "+" => msg::did_you_mean("|"),
        [left, right] if is_number(left) && is_number(right) && left != right => {
            let machine = classes.into_iter().find(|&class| is_machine_number(class))?;
            msg::hint_mixed_machine_numbers(&checker.model.classes[machine].name)
        }
        _ => return None,
    })
}
