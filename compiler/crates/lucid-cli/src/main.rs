//! The `lucid` command: arguments go in, and output and an exit status come out.
//!
//! It knows the terminal and the process, and reaches the compiler only through `lucid-driver`.

mod arguments;
mod commands;
mod console;
mod crash;
mod status;

use std::process::ExitCode;

use clap::Parser;

use arguments::Arguments;
use console::Console;

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let console = Console::new(arguments.message_format);
    crash::report_panics(console, || lucid_driver::with_large_stack(|| commands::execute(arguments.command, console)))
        .into()
}
