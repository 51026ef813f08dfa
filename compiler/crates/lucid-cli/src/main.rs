//! The `lucid` command: arguments go in, and output and an exit status come out.
//!
//! It knows the terminal and the process, and reaches the compiler only through `lucid-driver` and `lucid-lsp`.

mod arguments;
mod bench;
mod commands;
mod console;
mod crash;
mod explain;
mod invocation;
mod packages;
mod repl;
mod sources;
mod status;
mod testing;
mod watch;

use std::env;
use std::io::{self, IsTerminal};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use lucid_diagnostics::Language;

use arguments::{Arguments, Command};
use console::Console;
use status::Status;

/// The compiler and the interpreter both make many small, short-lived objects.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    if let Some(language) = arguments.lang {
        // The environment is how a program learns the language, on every engine.
        // SAFETY: no other thread has started, so nothing reads the environment meanwhile.
        unsafe { env::set_var(Language::VARIABLES[0], language.tag()) };
    }
    let console = Console::new(arguments.message_format, language());
    let Some(command) = arguments.command.or_else(|| io::stdin().is_terminal().then_some(Command::Repl)) else {
        anstream::eprint!("{}", Arguments::command().render_help().ansi());
        return Status::Usage.into();
    };
    crash::report_panics(console, || lucid_driver::with_large_stack(|| commands::execute(command, console))).into()
}

fn language() -> Language {
    let locale = Language::VARIABLES.iter().filter_map(env::var_os).find(|locale| !locale.is_empty());
    Language::of_locale(&locale.unwrap_or_default().to_string_lossy())
}
