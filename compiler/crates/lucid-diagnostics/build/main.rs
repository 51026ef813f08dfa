//! Turns the English catalogue into one typed function per message, and embeds the catalogue's text.
//!
//! A mistake in a catalogue fails the build, so a message cannot be misnamed or miss an argument at run time.

mod declaration;
mod generate;
mod variables;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{env, fs, process};

use fluent_syntax::ast::Entry;

use declaration::Declaration;

const ENGLISH: &str = "messages/en";

fn main() {
    println!("cargo::rerun-if-changed=messages");
    if let Err(problem) = build() {
        println!("cargo::error={}", problem.replace('\n', " "));
        process::exit(1);
    }
}

fn build() -> Result<(), String> {
    let mut declarations = BTreeMap::new();
    let mut catalogue = String::new();
    for path in topics(Path::new(ENGLISH)) {
        let text = fs::read_to_string(&path).expect("a catalogue is UTF-8 text");
        for declaration in declare(&text).map_err(|problem| format!("{}: {problem}", path.display()))? {
            if let Some(earlier) = declarations.insert(declaration.id.clone(), declaration) {
                return Err(format!("{}: `{}` is already defined", path.display(), earlier.id));
            }
        }
        catalogue.push_str(&text);
        catalogue.push('\n');
    }
    let declarations: Vec<_> = declarations.into_values().collect();
    write("en.ftl", &catalogue);
    write("msg.rs", &generate::functions(&declarations));
    write("registry.rs", &generate::registry(&declarations));
    Ok(())
}

fn topics(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).expect("the catalogue's folder is readable");
    let mut paths: Vec<_> = entries.map(|entry| entry.expect("the catalogue's folder is readable").path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "ftl"));
    paths.sort();
    paths
}

fn declare(text: &str) -> Result<Vec<Declaration>, String> {
    let resource = fluent_syntax::parser::parse(text).map_err(|(_, errors)| {
        let line = text.bytes().take(errors[0].pos.start).filter(|&byte| byte == b'\n').count() + 1;
        format!("line {line}: {} (a literal brace is written {{\"{{\"}})", errors[0])
    })?;
    let messages = resource.body.iter().filter_map(|entry| match entry {
        Entry::Message(message) => Some(message),
        _ => None,
    });
    messages
        .map(|message| Declaration::of(message).map_err(|problem| format!("`{}`: {problem}", message.id.name)))
        .collect()
}

fn write(name: &str, text: &str) {
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    fs::write(folder.join(name), text).expect("OUT_DIR is writable");
}
