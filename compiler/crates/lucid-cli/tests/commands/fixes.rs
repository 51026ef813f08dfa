//! The edits that `lucid check` offers for Python habits, applied as an editor would apply them.

use serde_json::Value;

use crate::sandbox::{Finish, Sandbox};

/// One line with one mistake, and the line once it is fixed. Each is the body of a function with [`PARAMETERS`].
const FIXES: &[(&str, &str)] = &[
    ("print(True)", "print(true)"),
    ("print(null)", "print(none)"),
    ("print(sorted(items, key=lambda x: -x))", "print(sorted(items, key=def(x): -x))"),
    ("if items: pass", "if len(items) > 0: pass"),
    ("if not items: pass", "if len(items) == 0: pass"),
    ("if not (items): pass", "if len(items) == 0: pass"),
    ("while text: pass", "while text != \"\": pass"),
    ("if n % 2: pass", "if n % 2 != 0: pass"),
    ("if (m := n - 1): print(m)", "if ((m := n - 1) != 0): print(m)"),
    ("while 1: pass", "while true: pass"),
    ("if cell: print(cell.value)", "if cell is not none: print(cell.value)"),
    ("if isinstance(either, int): print(either + 1)", "if either is int: print(either + 1)"),
    ("print(not isinstance(either, (int, str)))", "print(not either is int | str)"),
    ("for 글자 in text: print(글자)", "for 글자 in text.chars: print(글자)"),
    ("print(list(text + \"!\"))", "print(list((text + \"!\").chars))"),
    ("print(sorted(text.lower()))", "print(sorted(text.lower().chars))"),
    ("ratio: float = -2", "ratio: float = -2.0"),
    ("ages: dict[str, int] = {}", "ages: dict[str, int] = {:}"),
    ("ages = {}; ages[text] = n; print(ages.keys())", "ages = {:}; ages[text] = n; print(ages.keys())"),
    ("names: List[Optional[str]] = []", "names: list[str | none] = []"),
    ("pairs: list[tuple[int, str]] = []", "pairs: list[(first: int, second: str)] = []"),
    ("print(n in (1, 2))", "print(n in [1, 2])"),
];

const PARAMETERS: &str = "items: list[int], text: str, n: int, cell: Cell[int] | none, either: int | str";

fn program(line: &str) -> String {
    format!("def habit({PARAMETERS}):\n    {line}\n")
}

/// The edits of the only error of a program.
fn edits(program: &str) -> Vec<Value> {
    let done = Sandbox::with(&[("a.lucid", program)]).lucid(&["check", "--message-format", "json", "a.lucid"]).finish();
    assert_eq!(done.output.lines().count(), 1, "{program}{}", done.output);
    serde_json::from_str::<Value>(&done.output).unwrap()["fix"].as_array().unwrap().clone()
}

fn fixed(program: &str) -> String {
    let offset = |line: &Value, column: &Value| {
        let lines = program.split_inclusive('\n').take(line.as_u64().unwrap() as usize - 1);
        lines.map(|line| line.chars().count()).sum::<usize>() + column.as_u64().unwrap() as usize - 1
    };
    let mut characters: Vec<char> = program.chars().collect();
    for edit in edits(program).iter().rev() {
        let range = offset(&edit["line"], &edit["column"])..offset(&edit["end_line"], &edit["end_column"]);
        characters.splice(range, edit["text"].as_str().unwrap().chars());
    }
    characters.into_iter().collect()
}

#[test]
fn each_fix_gives_the_lucid_spelling_and_leaves_no_error() {
    for (wrong, right) in FIXES {
        assert_eq!(fixed(&program(wrong)), program(right));
        let done = Sandbox::with(&[("a.lucid", &program(right))]).lucid(&["run", "a.lucid"]).finish();
        assert_eq!((done.status, done.error.as_str()), (Some(0), ""), "{right}");
    }
}

#[test]
fn an_import_of_typing_is_removed() {
    assert_eq!(fixed("from typing import Iterable\nitems: Iterable[int] = []\n"), "items: Iterable[int] = []\n");
}

/// In Python, `if value:` is also false for zero and for empty text.
#[test]
fn advice_that_could_change_the_meaning_is_not_a_fix() {
    assert_eq!(edits("def show(value: int | str | none):\n    if value: print(value)\n"), [Value::Null; 0]);
}
