//! The outlines of the standard library.

use std::iter;

use lucid_diagnostics::FileId;
use lucid_std::{LibraryFile, MODULES, PRELUDE};

use crate::{Item, outline};

/// The name of what needs no import.
pub const BUILT_INS: &str = "builtins";

/// The built-ins, and then every module.
pub fn library_modules() -> Vec<Item> {
    let prelude = prelude();
    let modules = MODULES.iter().map(|(name, files)| joined(name, files).with_only_what_users_meet(&prelude.members));
    iter::once(prelude.clone().with_only_what_users_meet(&[])).chain(modules).collect()
}

pub fn library_module(name: &str) -> Option<Item> {
    if name == BUILT_INS {
        return Some(prelude().with_only_what_users_meet(&[]));
    }
    let (_, files) = MODULES.iter().find(|(own, _)| *own == name)?;
    Some(joined(name, files).with_only_what_users_meet(&prelude().members))
}

fn prelude() -> Item {
    let mut prelude = joined(BUILT_INS, PRELUDE);
    prelude.about = "What every program has without an import.".to_owned();
    prelude.members.sort_by_cached_key(|item| item.name.to_lowercase());
    prelude
}

/// The first file has the docstring.
fn joined(name: &str, files: &[LibraryFile]) -> Item {
    let of_file =
        |file: &LibraryFile| outline::of_file(name, &lucid_syntax::parse(FileId(0), file.text).module, file.text);
    let mut module = of_file(&files[0]);
    module.members.extend(files[1..].iter().flat_map(|file| of_file(file).members));
    module
}
