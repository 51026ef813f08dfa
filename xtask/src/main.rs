//! Chores that need more time or more tools than a test may: `cargo xtask --help` lists them.
//!
//! It takes the checkout, and gives tables and verdicts. It knows the compiler only as a user does, through the binary.

mod bench;
mod benchmark;
mod fuzz;
mod lint_c;
mod platforms;
mod process;
mod slow;
mod workspace;

use std::process::ExitCode;

use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about = "Benchmarks and slow checks for work on Lucid")]
enum Task {
    /// Time the benchmarks beside their C and Python twins, and print Markdown tables
    Bench(bench::Options),
    /// Time the language server's answer to an edit in a project of 5,000 lines
    BenchEditor(bench::Setup),
    /// Time the standard library beside CPython's, on generated files
    BenchLibrary(bench::library::Options),
    /// Time calls from Python, beside a Python function and an executable
    BenchPython(bench::Setup),
    /// Time programs that are large in one way each, beside a quarter of their size
    BenchSizes(bench::Setup),
    /// Time `lucid`'s start, a build and the checker
    BenchTools(bench::Setup),
    /// Try generated programs on every engine, and damaged input on every reader
    Fuzz(fuzz::Options),
    /// Compile the C runtime with gcc and clang, with warnings as errors
    LintC,
    /// Install the committed Lucid from its packaged crates and from Git, and try it away from the checkout
    Slow,
    /// Run the test programs for ARM64 under qemu, for Windows under Wine, and with a current clang
    Platforms(platforms::Options),
}

fn main() -> ExitCode {
    let result = match Task::parse() {
        Task::Bench(options) => bench::run(&options),
        Task::BenchEditor(setup) => bench::editor::run(&setup),
        Task::BenchLibrary(options) => bench::library::run(&options),
        Task::BenchPython(setup) => bench::python::run(&setup),
        Task::BenchSizes(setup) => bench::sizes::run(&setup),
        Task::BenchTools(setup) => bench::tools::run(&setup),
        Task::Fuzz(options) => fuzz::run(&options),
        Task::LintC => lint_c::run(),
        Task::Slow => slow::run(),
        Task::Platforms(options) => platforms::run(&options),
    };
    result.inspect_err(|error| eprintln!("error: {error:#}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
