//! A program checks only the library bodies that it reaches, so this checks them all.

use lucid_checker::{Checked, Loader, Lookup};
use lucid_diagnostics::Renderer;

struct NoFiles;

impl Loader for NoFiles {
    fn load(&mut self, _: lucid_checker::Root, _: &[&str]) -> Lookup {
        Lookup::Missing
    }
}

#[test]
fn the_library_has_no_errors_or_warnings() {
    let checked = Checked::library(&mut NoFiles);
    let renderer = Renderer::new(checked.sources());
    let said: Vec<String> = checked.diagnostics().iter().map(|diagnostic| renderer.text(diagnostic)).collect();
    assert!(said.is_empty(), "{}", said.join("\n\n"));
}
