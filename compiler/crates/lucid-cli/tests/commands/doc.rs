//! `lucid doc`.

use std::fs;
use std::path::Path;

use crate::sandbox::{Finish, Sandbox};

const SHAPES: &str = r#""""Flat shapes."""

# How many sides a square has.
final SIDES: int = 4

type _Size = int | float

class Disc:
    """A round one.

    It has no corners.
    """
    radius: float = 1.0  # In metres.
    _drawn: bool = false

    def grown(
        self,
        by: _Size,  # not a ratio
    ) -> Disc:
        """A larger one."""
        return Disc(self.radius + by)

def _helper():
    pass
"#;

const GROWN: &str = "def grown(self, by: _Size) -> Disc\n    A larger one.\n";

#[test]
fn a_module_shows_what_is_public_however_it_was_saved() {
    let expected = "module shapes\n    Flat shapes.\n\nfinal SIDES: int = 4\n    How many sides a square has.\n\n\
        class Disc\n    A round one.\n\n    It has no corners.\n\n    radius: float = 1.0\n        In metres.\n\n    \
        def grown(self, by: _Size) -> Disc\n        A larger one.\n\ntype _Size = int | float\n";
    for text in [SHAPES.to_owned(), format!("\u{feff}{}", SHAPES.replace('\n', "\r\n"))] {
        let sandbox = Sandbox::with(&[("shapes.lucid", &text)]);
        sandbox.lucid(&["doc", "shapes.lucid"]).finish().prints(expected);
        sandbox.lucid(&["doc", "shapes"]).finish().prints(expected);
    }
}

#[test]
fn a_project_shows_every_module_and_its_names_come_first() {
    let sandbox = Sandbox::with(&[
        ("project.yaml", "name: art\n"),
        ("src/json.lucid", "'Mine.'\n"),
        ("src/plane/shapes.lucid", SHAPES),
    ]);
    assert!(sandbox.lucid(&["doc"]).finish().output.starts_with("module json\n    Mine.\n\nmodule plane.shapes\n"));
    sandbox.lucid(&["doc", "json"]).finish().prints("module json\n    Mine.\n");
    sandbox.lucid(&["doc", "plane.shapes.Disc.grown"]).finish().prints(GROWN);
    sandbox.lucid(&["doc", ".", "-o", "pages"]).finish().prints("");
    assert_eq!(sandbox.names("pages"), ["index.md", "json.md", "plane.shapes.md"]);
}

#[test]
fn the_library_is_found_by_name() {
    let sandbox = Sandbox::hello();
    let shown = |arguments: &[&str]| sandbox.lucid(arguments).finish().output;
    assert!(shown(&["doc"]).contains("\nos.path      Paths as text.\n"));
    assert!(shown(&["doc", "os.path.dirname"]).starts_with("def dirname(path"));
    assert!(shown(&["doc", "str.upper"]).starts_with("def upper(self"));
}

#[test]
fn what_cannot_be_shown_is_named() {
    let sandbox = Sandbox::with(&[("broken.lucid", "def f(:\n")]);
    sandbox.lucid(&["doc", "json.laods"]).finish().fails(1, "did you mean `loads`?");
    sandbox.lucid(&["doc", "numpy"]).finish().fails(1, "error[E0005]: `numpy`");
    sandbox.lucid(&["doc", "missing.lucid"]).finish().fails(1, "error[E0001]");
    sandbox.lucid(&["doc", "broken.lucid"]).finish().fails(1, "broken.lucid:1:");
    sandbox.lucid(&["doc", "-o", "broken.lucid"]).finish().fails(1, "error[E0011]");
}

#[test]
fn the_library_reference_is_current() {
    let sandbox = Sandbox::hello();
    sandbox.lucid(&["doc", "-o", "fresh"]).finish().prints("");
    let kept = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../docs/library");
    let advice = "run `lucid doc -o docs/library`";
    assert_eq!(fs::read_dir(&kept).unwrap().count(), sandbox.names("fresh").len(), "{advice}");
    for name in sandbox.names("fresh") {
        assert!(
            fs::read_to_string(kept.join(&name)).unwrap() == sandbox.read(&format!("fresh/{name}")),
            "{name}: {advice}"
        );
    }
}
