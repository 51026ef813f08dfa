//! The names of functions and values, which are the same in C and in LLVM text, and hold only ASCII words.

use lucid_mir::ir::{Function, FunctionId, ValueId};
use std::fmt::{Display, from_fn};

/// Longer names are cut, to stay far below the limits of any compiler.
const LONGEST_NAME: usize = 48;

/// The number in front keeps it apart from every other name, whether the program's or C's.
pub(crate) fn function_name(id: FunctionId, function: &Function) -> String {
    format!("fn{}{}", id.as_u32(), name_suffix(&function.name))
}

pub(crate) fn value_name(value: ValueId, function: &Function) -> String {
    format!("v{}{}", value.as_u32(), function.values[value].name.as_deref().map(name_suffix).unwrap_or_default())
}

/// The ASCII words of a name, each after a `_`.
fn name_suffix(name: &str) -> String {
    let words = name.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.flat_map(|word| "_".chars().chain(word.chars())).take(LONGEST_NAME).collect()
}

pub(crate) fn list<Item: Display>(items: impl IntoIterator<Item = Item> + Clone) -> impl Display {
    from_fn(move |out| {
        let mut separator = "";
        items.clone().into_iter().try_for_each(|item| write!(out, "{}{item}", std::mem::replace(&mut separator, ", ")))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_keeps_its_ascii_words() {
        assert_eq!(name_suffix("Stack[int].__len__"), "_Stack_int_len");
        assert_eq!(name_suffix("값"), "");
    }
}
