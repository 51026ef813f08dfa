//! Joins the runtime's files into one text, and compiles the few that the interpreter shares.

use std::path::PathBuf;
use std::{env, fs, io};

/// These need no context. They come first, and each file may use only those before it.
const SHARED: &[&str] = &["lucid.h", "base.c", "decimal.c", "unicode_table.c", "unicode.c", "fatal_text.c"];
const NATIVE_ONLY: &[&str] = &[
    "heap.c",
    "object.c",
    "limbs.c",
    "int.c",
    "int_bits.c",
    "int_multiply.c",
    "int_divide.c",
    "int_float.c",
    "utf8.c",
    "str.c",
    "str_build.c",
    "list.c",
    "list_sort.c",
    "str_search.c",
    "char.c",
    "bytes.c",
    "table.c",
    "int_text.c",
    "float.c",
    "host.c",
    "file.c",
    "os.c",
    "zone.c",
    "image.c",
    "main.c",
];

fn joined(names: &[&str]) -> io::Result<String> {
    names.iter().map(|name| Ok(fs::read_to_string(format!("runtime/{name}"))? + "\n")).collect()
}

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=runtime");
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets it"));
    let shared = joined(SHARED)?;
    fs::write(folder.join("shared.c"), &shared)?;
    fs::write(folder.join("runtime.c"), shared + &joined(NATIVE_ONLY)?)?;
    cc::Build::new().file(folder.join("shared.c")).std("c99").opt_level(2).compile("lucid_shared");
    Ok(())
}
