//! Whether this machine has the C functions that a program declares.

use crate::{Program, Report};
use lucid_checker::Checked;
use lucid_diagnostics::{Span, msg};
use lucid_native::foreign::{self, Missing};
use lucid_syntax::ast::Library;

#[derive(Debug)]
pub(crate) struct CFunction {
    library: Library,
    name: String,
    span: Span,
}

pub(crate) fn c_functions(checked: &Checked) -> Vec<CFunction> {
    let declared = checked.model().functions.values().filter_map(|it| Some((it, it.foreign.as_ref()?)));
    declared
        .map(|(it, foreign)| CFunction { library: foreign.library.clone(), name: it.name.to_string(), span: it.span })
        .collect()
}

impl Program {
    /// Loads every library that an `extern` block names, which runs that library's initialisers. Without this, a
    /// missing one raises `OSError` at the first call.
    pub fn find_c_functions(&self) -> Result<(), Report> {
        let missing = self.c_functions.iter().filter_map(|CFunction { library, name, span }| {
            Some(match foreign::find(&library.name, name).err()? {
                Missing::Library => msg::missing_c_library(library.span, &library.name),
                Missing::Symbol => msg::missing_c_function(*span, &library.name, name),
                Missing::Convention => msg::unknown_calling_convention(*span, name),
            })
        });
        let mut diagnostics: Vec<_> = missing.collect();
        diagnostics.dedup();
        if diagnostics.is_empty() {
            Ok(())
        } else {
            Err(Report { sources: self.warnings().sources.clone(), diagnostics })
        }
    }
}
