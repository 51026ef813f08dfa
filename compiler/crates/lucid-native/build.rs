//! Joins the runtime's files into one text, and compiles it for the interpreter and the loader.

use std::path::PathBuf;
use std::{env, fs, io};

/// Each file may use only those before it.
const FILES: &[&str] = &[
    "lucid.h",
    "base.c",
    "system.h",
    "system_text.c",
    "system_posix.c",
    "threads_posix.c",
    "paths_posix.c",
    "process_posix.c",
    "libraries_posix.c",
    "system_windows.c",
    "threads_windows.c",
    "paths_windows.c",
    "process_windows.c",
    "libraries_windows.c",
    "calling.c",
    "decimal.c",
    "unicode_table.c",
    "unicode.c",
    "fatal_text.c",
    "zone.c",
    "heap.c",
    "object.c",
    "cycles.c",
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
    "paths.c",
    "foreign.c",
    "message.c",
    "queue.c",
    "image.c",
    "run.c",
];

/// These take the place of `main.c` in a Python extension.
const PYTHON_FILES: &[&str] =
    &["abi.h", "views.c", "tape.c", "plan.c", "encode.c", "decode.c", "workers.c", "module.c", "quick.c"];

/// As in a program's own build, no float operations are fused.
const GNU_FLAGS: &[&str] = &["-std=c99", "-ffp-contract=off", "-fno-math-errno"];

fn read(name: &str) -> io::Result<String> {
    Ok(fs::read_to_string(format!("runtime/{name}"))? + "\n")
}

/// A function that finds by name each one that the header declares for generated code.
fn symbol_table(header: &str) -> String {
    let declared = header.lines().filter_map(|line| line.split_once("(lucid_context *context"));
    let names = declared.filter_map(|(start, _)| start.rsplit([' ', '*']).next());
    let names = names.filter(|name| !name.starts_with("lucid_tape_"));
    let tests = names.map(|name| format!("    if (strcmp(name, \"{name}\") == 0) return (any_function){name};\n"));
    let tests: String = tests.collect();
    format!(
        "typedef void (*any_function)(void);\n\
         any_function lucid_find_function(const char *name) {{\n{tests}    return NULL;\n}}\n"
    )
}

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=runtime");
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets it"));
    let common = FILES.iter().copied().map(read).collect::<io::Result<String>>()?;
    fs::write(folder.join("runtime.c"), common.clone() + &read("main.c")?)?;
    let python = PYTHON_FILES.iter().map(|name| read(&format!("python/{name}"))).collect::<io::Result<String>>()?;
    fs::write(folder.join("extension.c"), format!("#define LUCID_EXTENSION 1\n{common}{python}"))?;
    fs::write(folder.join("linked.c"), common + &read("guest.c")? + &symbol_table(&read("lucid.h")?))?;

    let mut build = cc::Build::new();
    let flags = if build.get_compiler().is_like_msvc() { &["/utf-8"] } else { GNU_FLAGS };
    build.file(folder.join("linked.c")).flags(flags).opt_level(3).debug(false).compile("lucid_runtime");
    Ok(())
}
