//! When a prompt asks for another line.

use lucid_syntax::is_incomplete;

#[test]
fn unfinished_input_continues() {
    let unfinished = [
        "xs = [1,",
        "xs = [1,\n",
        "text = '''one\n",
        "f'''{a",
        "x = 1 + \\",
        "def f():",
        "def f():\n    return 1",
        "if a: b",
        "if a:\n    b\nelse:",
        "@cache",
    ];
    for text in unfinished {
        assert!(is_incomplete(text), "{text:?}");
    }
}

#[test]
fn finished_or_hopeless_input_is_run() {
    let finished = [
        "",
        "# note",
        "x = 1",
        "xs = [1,\n2]",
        "def f(): return 1",
        "if a:\n    b\n",
        "if a:\n",
        "x = 1 +",
        "f('a",
        "[1)",
    ];
    for text in finished {
        assert!(!is_incomplete(text), "{text:?}");
    }
}
