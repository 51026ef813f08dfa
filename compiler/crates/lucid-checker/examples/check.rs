//! Checks each file that is named, or else the whole library, with the checker alone.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use lucid_checker::{Checked, Loader, Lookup};
use lucid_diagnostics::Renderer;

struct Folder(PathBuf);

impl Loader for Folder {
    fn load(&mut self, _: lucid_checker::Root, path: &[&str]) -> Lookup {
        let stem = self.0.join(path.join("/"));
        let file = stem.with_added_extension("lucid");
        match fs::read_to_string(&file) {
            Ok(text) => Lookup::File { path: file.display().to_string(), text },
            Err(_) if stem.is_dir() => Lookup::Folder,
            Err(_) => Lookup::Missing,
        }
    }
}

fn show(checked: &Checked) {
    for diagnostic in checked.diagnostics() {
        println!("{}\n", Renderer::new(checked.sources()).text(diagnostic));
    }
}

fn main() -> io::Result<()> {
    if env::args().len() == 1 {
        show(&Checked::library(&mut Folder(PathBuf::new())));
    }
    for file in env::args().skip(1) {
        let mut folder = Folder(Path::new(&file).with_file_name(""));
        show(&lucid_checker::check(&file, &fs::read_to_string(&file)?, &mut folder));
    }
    Ok(())
}
