//! Input at and past the limits, and input that is large but flat.

use crate::cases::messages;
use lucid_syntax::limits;

const HUGE: usize = 30_000;
const NONE: [&str; 0] = [];

/// The start of a statement, then what opens a level, the innermost text, what closes a level, and the statement's end.
const NESTINGS: &[[&str; 5]] = &[
    ["", "(", "1", ")", ""],
    ["", "[", "1", "]", ""],
    ["", "{1: ", "1", "}", ""],
    ["", "(x=", "1", ")", ""],
    ["", "f(", "1", ")", ""],
    ["", "a[", "i", "]", ""],
    ["", "a[", "i", "].b", ""],
    ["", "a[", "T", "]", "()"],
    ["", "-", "1", "", ""],
    ["", "not ", "a", "", ""],
    ["", "2 ** ", "1", "", ""],
    ["", "def: ", "1", "", ""],
    ["", "f'{", "1", "}'", ""],
    ["f'", "{a:", "", "}", "'"],
    ["", "[1 for a in ", "b", "]", ""],
    ["", "[", "a", "]", " = b"],
    ["x: ", "list[", "int", "]", ""],
    ["x is ", "list[", "int", "]", ""],
    ["x: ", "() -> ", "int", "", ""],
    ["x: ", "~", "int", "", ""],
    ["match a:\n case ", "A(", "b", ")", ": pass"],
];

#[test]
fn nesting() {
    for [start, open, middle, close, end] in NESTINGS {
        let nest = |depth| format!("{start}{}{middle}{}{end}\nx = 1", open.repeat(depth), close.repeat(depth));
        assert_eq!(messages(&nest(limits::NESTING - 1)), NONE, "{open}");
        assert_eq!(messages(&nest(limits::NESTING + 2)), ["nested-too-deeply"], "{open}");
        assert_eq!(messages(&nest(HUGE)), ["nested-too-deeply"], "{open}");
    }
}

#[test]
fn chains() {
    for link in [" + a", ".b", "()", "[0]", "?", " if a else a"] {
        assert_eq!(messages(&format!("a{}", link.repeat(limits::EXPRESSION_HEIGHT - 2))), NONE, "{link}");
        assert_eq!(messages(&format!("a{}", link.repeat(HUGE))), ["chain-too-long"], "{link}");
    }
}

#[test]
fn chains_inside_one_another_add_up_and_those_side_by_side_do_not() {
    let chain = " + a".repeat(limits::EXPRESSION_HEIGHT * 2 / 3);
    assert_eq!(messages(&format!("(a{chain}){chain}")), ["chain-too-long"]);
    assert_eq!(messages(&format!("[a{chain}, a{chain} < a{chain} and a{chain}]")), NONE);
}

#[test]
fn blocks() {
    let nest = |depth| (0..depth).map(|level| format!("if a:\n{}", " ".repeat(level + 1))).collect::<String>() + "pass";
    assert_eq!(messages(&nest(limits::BLOCK_NESTING)), NONE);
    assert_eq!(messages(&nest(limits::BLOCK_NESTING + 1)), ["blocks-too-deep"]);
    assert_eq!(messages(&nest(1000)), ["blocks-too-deep"]);
}

#[test]
fn integers() {
    assert_eq!(messages(&"9".repeat(limits::INTEGER_DIGITS)), NONE);
    assert_eq!(messages(&"9".repeat(limits::INTEGER_DIGITS + 1)), ["integer-too-long"]);
}

#[test]
fn file_size() {
    assert_eq!(messages(&"#".repeat(limits::FILE_BYTES)), NONE);
    assert_eq!(messages(&"#".repeat(limits::FILE_BYTES + 1)), ["file-too-large"]);
}

#[test]
fn flat_constructs_have_no_limit() {
    let flat = [
        ["if a: pass\n", "elif a.b(): pass\n", ""],
        ["[", "a.b + 1, ", "]"],
        ["{", "a: -b, ", "}"],
        ["a", " and not a.b or c", ""],
        ["a", " < a + 1", ""],
        ["f'", "{a.b}", "'"],
        ["x: A", " | list[B]", ""],
        ["", "a.b = ", "1"],
        ["", "a.b, ", "= c"],
        ["", "a = 1; ", ""],
    ];
    for [start, part, end] in flat {
        assert_eq!(messages(&format!("{start}{}{end}", part.repeat(HUGE))), NONE, "{part}");
    }
}

#[test]
fn a_flood_of_one_mistake_on_a_line_is_one_error() {
    for flood in ["(", ")", "[)", "$", "f'{", "'a' "] {
        assert_eq!(messages(&flood.repeat(HUGE)).len(), 1, "{flood}");
    }
    assert_eq!(messages(&format!("'\\N{{{}}}'", "A-".repeat(HUGE))), ["unknown-character-name"]);
}
