//! The files of a new project.

use std::fs;
use std::path::Path;

use lucid_diagnostics::{Diagnostic, Span, msg};
use lucid_syntax::token::TokenKind;

use super::manifest::{is_file_name, scalar};
use super::{MAIN, MANIFEST, OWN_FOLDERS};
use crate::io_reason;
use crate::loader::module_name;
use crate::outputs::unwritable;

const MAIN_TEXT: &str = r#"from MODULE import greeting


def main():
    print(greeting("world"))


if __name__ == "__main__":
    main()
"#;

const MODULE_TEXT: &str = r#"def greeting(name: str) -> str:
    """What to say on meeting someone."""
    return f"Hello, {name}!"
"#;

const TEST_TEXT: &str = r#"from MODULE import greeting


def test_greeting():
    assert(greeting("Ada") == "Hello, Ada!")
"#;

/// Makes a project that prints a greeting and has a test, in a folder that is new or empty. It has the folder's name.
pub fn create_project(folder: &Path) -> Result<(), Diagnostic> {
    let absolute = std::path::absolute(folder).unwrap_or_default();
    let name = absolute.file_name().and_then(|name| name.to_str()).unwrap_or_default();
    // A build could not put its output where a folder is.
    if !is_file_name(name) || OWN_FOLDERS.contains(&name) {
        return Err(msg::unusable_name(Span::NOWHERE, name.escape_debug()));
    }
    if folder.exists() && !fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_none()) {
        return Err(msg::folder_in_use(Span::NOWHERE, folder.display()));
    }
    let module = Some(module_name(name)).filter(|it| can_be_imported(it)).unwrap_or("greetings".to_owned());
    let files = [
        (MANIFEST.to_owned(), format!("name: {}\nversion: 0.1.0\n", scalar(name))),
        (".gitignore".to_owned(), format!("/{name}\n/*.exe\n/*.lcb\n")),
        ("src/main.lucid".to_owned(), MAIN_TEXT.replace("MODULE", &module)),
        (format!("src/{module}.lucid"), MODULE_TEXT.to_owned()),
        (format!("tests/test_{module}.lucid"), TEST_TEXT.replace("MODULE", &module)),
    ];
    files.iter().try_for_each(|(path, text)| {
        let path = folder.join(path);
        let written = fs::create_dir_all(path.parent().unwrap_or(folder)).and_then(|()| fs::write(&path, text));
        written.map_err(|error| unwritable(&path, io_reason(&error)))
    })
}

/// As a module of its own, without hiding one of the library's.
fn can_be_imported(name: &str) -> bool {
    let first = lucid_syntax::tokens(name)[0];
    first.kind == TokenKind::Name
        && first.text(name) == name
        && name != MAIN
        && lucid_std::MODULES.iter().all(|it| it.0 != name)
}
