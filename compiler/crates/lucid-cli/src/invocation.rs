//! Tells a program's path from its arguments.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use lucid_diagnostics::{Diagnostic, Span, msg};

pub(crate) struct Invocation {
    pub(crate) path: PathBuf,
    pub(crate) arguments: Vec<String>,
}

impl Invocation {
    /// In a project's folder, all that follows `--` is arguments. Elsewhere the first of it is a path, which is how
    /// one may start with a dash.
    pub(crate) fn new(words: &[OsString]) -> Result<Invocation, Diagnostic> {
        // The parser drops that `--`, so only the process's own arguments show it.
        let all_follow_dashes = env::args_os().rev().nth(words.len()).is_some_and(|word| word == "--")
            && env::args_os().rev().zip(words.iter().rev()).all(|(given, word)| given == *word);
        let (path, arguments) = match words.split_first() {
            Some((path, rest)) if !(all_follow_dashes && Path::new(lucid_driver::MANIFEST).is_file()) => {
                (path.into(), rest)
            }
            _ => (PathBuf::from("."), words),
        };
        // After a file, `--` is the program's, as in Python.
        let skips_dashes = arguments.len() < words.len() && lucid_driver::is_project(&path);
        let arguments = arguments.strip_prefix(&["--".into()]).filter(|_| skips_dashes).unwrap_or(arguments);
        let refusal = |argument: OsString| msg::argument_not_utf8(Span::NOWHERE, argument.display());
        let arguments = arguments.iter().map(|argument| argument.clone().into_string().map_err(refusal));
        Ok(Invocation { path, arguments: arguments.collect::<Result<_, _>>()? })
    }
}
