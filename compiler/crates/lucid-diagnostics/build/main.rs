//! Turns the English catalogue into one typed function per message, and embeds every catalogue and explanation.
//!
//! A mistake in a catalogue fails the build, so a message cannot be misnamed or miss an argument at run time.

mod declaration;
mod generate;
mod variables;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{env, fs, process};

use fluent_syntax::ast::{Entry, Resource};

use declaration::Declaration;

fn main() {
    println!("cargo::rerun-if-changed=messages");
    println!("cargo::rerun-if-changed=explanations");
    if let Err(problem) = build() {
        println!("cargo::error={}", problem.replace('\n', " "));
        process::exit(1);
    }
}

fn build() -> Result<(), String> {
    let mut declarations = BTreeMap::new();
    for (path, text) in files("messages/en", "ftl") {
        for declaration in declare(&text).map_err(|problem| format!("{}: {problem}", path.display()))? {
            if let Some(earlier) = declarations.insert(declaration.id.clone(), declaration) {
                return Err(format!("{}: `{}` is already defined", path.display(), earlier.id));
            }
        }
    }
    // Whether a translation is complete is left to a test, so that new English can be tried before it is translated.
    for (path, text) in files("messages/ko", "ftl") {
        parse(&text).map_err(|problem| format!("{}: {problem}", path.display()))?;
    }
    let declarations: Vec<_> = declarations.into_values().collect();
    write("en.ftl", &joined("messages/en", "ftl"));
    write("ko.ftl", &joined("messages/ko", "ftl"));
    write("explanations.md", &joined("explanations", "md"));
    write("msg.rs", &generate::functions(&declarations));
    write("registry.rs", &generate::registry(&declarations));
    Ok(())
}

fn files(folder: &str, extension: &str) -> Vec<(PathBuf, String)> {
    let entries = fs::read_dir(folder).expect("the crate's own folders are readable");
    let mut paths: Vec<_> = entries.map(|entry| entry.expect("the crate's own folders are readable").path()).collect();
    paths.retain(|path| path.extension().is_some_and(|found| found == extension));
    paths.sort();
    let read = |path: &Path| fs::read_to_string(path).expect("catalogues and explanations are UTF-8 text");
    paths.into_iter().map(|path| (path.clone(), read(&path))).collect()
}

fn joined(folder: &str, extension: &str) -> String {
    files(folder, extension).into_iter().map(|(_, text)| text + "\n").collect()
}

fn parse(text: &str) -> Result<Resource<&str>, String> {
    fluent_syntax::parser::parse(text).map_err(|(_, errors)| {
        let line = text.bytes().take(errors[0].pos.start).filter(|&byte| byte == b'\n').count() + 1;
        format!("line {line}: {} (a literal brace is written {{\"{{\"}})", errors[0])
    })
}

fn declare(text: &str) -> Result<Vec<Declaration>, String> {
    let resource = parse(text)?;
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
