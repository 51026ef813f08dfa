//! `lucid lsp`, request by request. `‸` in a text is the cursor.

use serde_json::{Value, json};

use crate::editor_client::Editor;

const MAIN: &str = "src/main.lucid";
const SHAPES_FILE: &str = "src/shapes.lucid";
const SHAPES: &str = r#""""Flat things."""

trait Shape:
    def area(self, scale: float) -> float

class Disc(Shape):
    """A round shape."""
    radius: float  # From the centre.
    _secret: int = 0

    def area(self, scale: float) -> float:
        """How much it covers."""
        return scale * self.radius

    classmethod unit(cls) -> Disc:
        return Disc(radius=1.0)

def grown(disc: Disc, by: float = 1.5) -> Disc:
    """A larger disc."""
    return Disc.replace(disc, radius=disc.radius * by)
"#;
const IMPORTS: &str = "import math, shapes\nfrom shapes import Disc, Shape, grown\ndisc = Disc(2.0)\n";

fn project() -> Editor {
    let unopened = "from shapes import Disc\ndef test_it():\n    match Disc(1.0):\n        case Disc(radius=radius): print(radius)\n";
    Editor::with(&[("project.yaml", ""), (MAIN, ""), (SHAPES_FILE, SHAPES), ("tests/test_it.lucid", unopened)])
}

fn each<'a>(list: &'a Value, key: &str) -> Vec<&'a str> {
    list.as_array().unwrap().iter().map(|it| it[key].as_str().unwrap()).collect()
}

#[test]
fn diagnostics_follow_the_typing_into_other_modules() {
    let mut editor = project();
    editor.type_in(MAIN, "from shapes import grown\r\nprint('😀한', grwon)\r\n");
    let found = editor.diagnostics(MAIN);
    assert_eq!(
        (found.len(), &found[0]["code"], &found[0]["range"]["start"]),
        (1, &json!("E0201"), &json!({"line": 1, "character": 13}))
    );
    assert!(found[0]["message"].as_str().unwrap().contains("did you mean `grown`?"));
    let change = json!({"range": found[0]["range"], "text": "grown"});
    editor.tell(
        "textDocument/didChange",
        json!({"textDocument": {"uri": editor.uri(MAIN), "version": 2}, "contentChanges": [change]}),
    );
    assert_eq!(editor.diagnostics(MAIN), [Value::Null; 0]);
    editor.type_in(SHAPES_FILE, &SHAPES.replace("def grown", "def larger"));
    assert_eq!(editor.diagnostics(MAIN)[0]["code"], "E0252");
    editor.tell("textDocument/didClose", json!({"textDocument": {"uri": editor.uri(SHAPES_FILE)}}));
    assert_eq!(editor.diagnostics(MAIN), [Value::Null; 0]);
    editor.sandbox.write("project.yaml", "dependencies: {absent: {path: nowhere}}\n");
    editor.tell("textDocument/didSave", json!({"textDocument": {"uri": editor.uri(MAIN)}}));
    assert_eq!(editor.diagnostics("project.yaml")[0]["code"], "E0090");
    assert!(
        editor.ask("textDocument/unheardOf", json!({})).is_err() && editor.ask("textDocument/hover", json!(7)).is_err()
    );
    editor.quit();
}

#[test]
fn hover_gives_types_and_docstrings_even_in_broken_code() {
    let mut editor = project();
    let cases = [
        ("print('😀', di‸sc)", "disc: Disc\n```"),
        ("gro‸wn(disc)", "def grown(disc: Disc, by: float = 1.5) -> Disc\n```\n\nA larger disc."),
        ("disc.rad‸ius", "radius: float\n```\n\nFrom the centre."),
        ("def f(s: Di‸sc): pass", "class Disc(Shape)\n```\n\nA round shape."),
        ("sha‸pes.Disc(1.0)", "Flat things."),
        ("math.sq‸rt(2.0)", "def sqrt"),
        ("def f(x: int | none):\n    if x is int: print(x‸)", "x: int\n"),
        ("p = (across=1, down=2.0)\np.do‸wn", "down: float"),
        ("rows = [[‸n] for n in range(3)]", "n: int"),
        ("def broken(:\n    oops = \ndef f():\n    x = (1 +\n    return disc.ar‸ea(1.0)", "How much it covers."),
    ];
    for (line, words) in cases {
        let hover = editor.ask_at("hover", MAIN, &format!("{IMPORTS}{line}\n"));
        assert!(hover["contents"]["value"].as_str().is_some_and(|it| it.contains(words)), "{line}: {hover}");
    }
    assert_eq!(editor.ask_at("hover", MAIN, "print(1 ‸ + 2)"), Value::Null);
    editor.quit();
}

#[test]
fn definitions_and_references_cross_modules() {
    let mut editor = project();
    let places = |found: Value| -> Vec<String> {
        let mut all: Vec<_> = found
            .as_array()
            .unwrap()
            .iter()
            .map(|it| format!("{}:{}", Editor::name(&it["uri"]), it["range"]["start"]["line"]))
            .collect();
        all.sort();
        all
    };
    let cases = [
        ("grown(disc, b‸y=2.0)", "shapes.lucid:17"),
        ("Disc.un‸it()", "shapes.lucid:14"),
        ("‸disc", "main.lucid:2"),
        ("import sha‸pes", "shapes.lucid:0"),
    ];
    for (line, place) in cases {
        assert_eq!(places(editor.ask_at("definition", MAIN, &format!("{IMPORTS}{line}\n"))), [place], "{line}");
    }
    let library = editor.ask_at("definition", MAIN, "import math\nmath.sq‸rt(2.0)\n");
    let copy = library[0]["uri"].as_str().unwrap().parse::<gen_lsp_types::Uri>().unwrap().to_file_path().unwrap();
    let line = library[0]["range"]["start"]["line"].as_u64().unwrap() as usize;
    assert!(std::fs::read_to_string(copy).unwrap().lines().nth(line).unwrap().starts_with("def sqrt"));
    let radius = [
        "main.lucid:3",
        "shapes.lucid:12",
        "shapes.lucid:15",
        "shapes.lucid:19",
        "shapes.lucid:19",
        "shapes.lucid:7",
        "test_it.lucid:3",
    ];
    assert_eq!(places(editor.ask_at("references", MAIN, &format!("{IMPORTS}disc.rad‸ius = 1.0\n"))), radius);
    editor.quit();
}

#[test]
fn renaming_changes_all_that_must_change_together() {
    let mut editor = project();
    let mut rename = |line: &str, name: &str| {
        let mut params = editor.type_in(MAIN, &format!("{IMPORTS}{line}"));
        params["newName"] = name.into();
        let changes = editor.ask("textDocument/rename", params)?["changes"].take();
        let [main, shapes] = [MAIN, SHAPES_FILE].map(|file| editor.edited(file, &changes[editor.uri(file)]));
        Ok::<_, String>((main.splitn(4, '\n').last().unwrap().to_owned(), shapes))
    };
    let unchanged = |main: &str| Ok((main.to_owned(), SHAPES.to_owned()));
    assert_eq!(
        rename("print('😀', disc.ar‸ea(1.0), 'area')", "넓이"),
        Ok(("print('😀', disc.넓이(1.0), 'area')".to_owned(), SHAPES.replace("area", "넓이")))
    );
    assert_eq!(rename("disc.area(sca‸le=1.0)", "k"), Ok(("disc.area(k=1.0)".to_owned(), SHAPES.replace("scale", "k"))));
    assert_eq!(
        rename("def f(‸n: int): print([n for n in [n]], f'{n}')\nn = 1", "m"),
        unchanged("def f(m: int): print([n for n in [m]], f'{m}')\nn = 1")
    );
    assert_eq!(
        rename("from math import pi as p\nprint(‸p, math.pi)", "q"),
        unchanged("from math import pi as q\nprint(q, math.pi)")
    );
    assert!(rename("def f(‸n: int): print(n, disc)", "disc").unwrap_err().contains("change what another name means"));
    assert!(rename("math.sq‸rt(2.0)", "root").unwrap_err().contains("not a name that this program declares"));
    assert!(rename("‸disc", "for").unwrap_err().contains("cannot be a name"));
    editor.quit();
}

#[test]
fn renaming_outside_a_project_finds_the_files_beside_it() {
    let mut editor = Editor::with(&[("user.lucid", "\u{feff}from tools import f; f()\n")]);
    let mut params = editor.type_in("tools.lucid", "def ‸f(): pass\n");
    params["newName"] = "g".into();
    let edits = editor.ask("textDocument/rename", params).unwrap()["changes"][editor.uri("user.lucid")].take();
    assert_eq!(
        edits.as_array().unwrap().iter().map(|it| &it["range"]["start"]["character"]).collect::<Vec<_>>(),
        [18, 21]
    );
    editor.quit();
}

#[test]
fn completion_knows_what_may_stand_in_an_unfinished_line() {
    let mut editor = project();
    let cases = [
        ("disc.‸", "radius area", "_secret unit disc for"),
        ("def f(d: Disc | none):\n    print(len([1, d.ra‸\n    return", "radius", "print"),
        ("if grown(disc).‸:\n    pass", "radius", "disc"),
        ("print(f'{disc.‸}')", "radius", "disc"),
        ("Disc.‸", "unit", "radius"),
        ("shapes.‸", "Disc grown", "radius"),
        ("'a'.up‸", "upper", "radius"),
        ("def f(size: int):\n    total = 0\n    ‸", "size total disc print while", "radius"),
        ("def f(size: ‸", "Disc int", "disc print"),
        ("grown(disc, ‸", "by= disc", "disc="),
        ("from shapes import ‸", "Disc grown", "while disc"),
        ("import ‸", "shapes json", "disc main"),
        ("# disc.‸", "", "radius disc"),
        ("print('disc.‸')", "", "radius disc"),
    ];
    for (line, wanted, unwanted) in cases {
        let items = editor.ask_at("completion", MAIN, &format!("{IMPORTS}{line}\n"));
        let labels = each(&items, "label");
        let is_right = wanted.split_whitespace().all(|it| labels.contains(&it))
            && !unwanted.split(' ').any(|it| labels.contains(&it));
        assert!(is_right, "{line}: {labels:?}");
    }
    editor.quit();
}

#[test]
fn signature_help_follows_the_argument_at_the_cursor() {
    let mut editor = project();
    let cases = [
        ("grown(‸", "grown(disc: Disc, by: float = 1.5) -> Disc", 0),
        ("print(grown(Disc(1.0), ‸))", "grown(disc: Disc, by: float = 1.5) -> Disc", 1),
        ("grown(by=‸", "grown(disc: Disc, by: float = 1.5) -> Disc", 1),
        ("grown(Disc(‸", "Disc(radius: float, _secret: int = 0) -> Disc", 0),
        ("disc.area(1.0 + ‸)", "area(scale: float) -> float", 0),
        ("[disc].append(‸", ": Disc) -> none", 0),
    ];
    for (line, label, active) in cases {
        let help = editor.ask_at("signatureHelp", MAIN, &format!("{IMPORTS}{line}\n"));
        let found = help["signatures"][0]["label"].as_str().unwrap_or_default();
        assert!(found.ends_with(label) && help["activeParameter"] == active, "{line}: {help}");
    }
    assert_eq!(editor.ask_at("signatureHelp", MAIN, "print(1)‸\n"), Value::Null);
    editor.quit();
}

#[test]
fn symbols_formatting_and_quick_fixes() {
    let mut editor = project();
    let symbols = editor.ask_at("documentSymbol", SHAPES_FILE, &format!("{SHAPES}def broken(:\n"));
    assert_eq!(each(&symbols, "name"), ["Shape", "Disc", "grown", "broken"]);
    assert_eq!(each(&symbols[1]["children"], "name"), ["radius", "_secret", "area", "unit"]);
    assert_eq!(each(&editor.ask("workspace/symbol", json!({"query": "TEST"})).unwrap(), "name"), ["test_it"]);
    let mut format = |text| {
        let mut params = editor.type_in(MAIN, text);
        params["options"] = json!({"tabSize": 2, "insertSpaces": true});
        let edits = editor.ask("textDocument/formatting", params).unwrap();
        editor.edited(MAIN, &edits)
    };
    assert_eq!([format("x=['😀' ]"), format("x=(\n")], ["x = [\"😀\"]\n", "x=(\n"]);
    let mut params = editor.type_in(MAIN, "print('😀', ‸True)\nprint(False)\n");
    (params["range"], params["context"]) =
        (json!({"start": params["position"], "end": params["position"]}), json!({"diagnostics": []}));
    let actions = editor.ask("textDocument/codeAction", params).unwrap();
    assert_eq!(each(&actions, "title"), ["Write `true`"]);
    assert_eq!(
        editor.edited(MAIN, &actions[0]["edit"]["changes"][editor.uri(MAIN)]),
        "print('😀', true)\nprint(False)\n"
    );
    editor.quit();
}

/// An internal error is a response, so `ask_at` fails on one.
#[test]
fn no_point_of_typing_a_file_breaks_a_request() {
    let (mut editor, methods) = (project(), ["completion", "signatureHelp", "hover", "references", "documentSymbol"]);
    for (turn, end) in (0..SHAPES.len()).step_by(3).enumerate() {
        let rest = if turn % 2 == 0 { "" } else { &SHAPES[end..] };
        editor.ask_at(methods[turn % methods.len()], SHAPES_FILE, &format!("{}‸{rest}", &SHAPES[..end]));
    }
    editor.quit();
}
