//! One function per command. Each shows its own errors, so `Err` only carries the status to end with.

use std::path::Path;
use std::{io, process};

use clap::CommandFactory;
use lucid_diagnostics::{Diagnostic, Span, msg};
use lucid_driver::{Builder, Bundle, Cache, Documentation, Extension, MANIFEST, Packaging, Program, Report, io_reason};

use crate::arguments::{Arguments, Build, Check, Command, Input, Meaning, Run, Stage, Toolchain, Tuning};
use crate::console::Console;
use crate::invocation::Invocation;
use crate::status::Status;
use crate::{bench, explain, packages, repl, sources, testing, watch};

pub(crate) fn execute(command: Command, console: Console) -> Status {
    let result = match command {
        Command::New { folder } => packages::new(&folder, console),
        Command::Check(options) if options.watch => watch::run(&options, console),
        Command::Check(options) => check(&options, console),
        Command::Test(options) => testing::run(&options, console),
        Command::Fmt(options) => sources::format(&options, console),
        Command::Add(options) => packages::add(options, console),
        Command::Update { names } => packages::update(&names, console),
        Command::Publish { project, index } => packages::publish(&project, index.as_deref(), console),
        Command::Lsp { .. } => serve(console),
        Command::Completions { shell } => completions(shell, console),
        Command::Run(options) => run(&options, console),
        Command::Build(options) if options.python || options.wheel => build_extension(&options, console),
        Command::Build(options) => build(&options, console),
        Command::Bench(options) => bench::run(&options, console),
        Command::EmitC(input) => emit(&input, Stage::C, console),
        Command::Emit { input, stage } => emit(&input, stage, console),
        Command::Repl => repl::run(console),
        Command::Eval { code } => repl::eval(&code, console),
        Command::Explain { code } => explain::run(code.as_deref(), console),
        Command::Doc { subject, output } => doc(subject.as_deref(), output.as_deref(), console),
        Command::Clean { packages } => clean(packages, console),
        Command::TestSpec(options) => testing::run_examples(&options, console),
    };
    result.unwrap_or_else(|status| status)
}

fn load(path: &Path, meaning: &Meaning, console: Console) -> Result<Program, Status> {
    let program = Program::load_with(path, &meaning.load_options()).map_err(|report| console.fail(report))?;
    console.show(program.warnings())?;
    Ok(program)
}

/// Nothing, if the path is to be taken as source. The driver refuses a bundle there.
fn stored_bundle(path: &Path, meaning: &Meaning, console: Console) -> Result<Option<Bundle>, Status> {
    let is_wanted = !meaning.is_chosen() && Bundle::is_at(path);
    is_wanted.then(|| Bundle::read(path)).transpose().map_err(|error| console.fail(error))
}

fn conclude(report: Report, console: Console) -> Result<Status, Status> {
    if report.error_count() > 0 {
        return Err(console.fail(report));
    }
    console.show(&report).map(|()| Status::Success)
}

fn check(options: &Check, console: Console) -> Result<Status, Status> {
    if stored_bundle(&options.input.path, &options.input.meaning, console)?.is_some() {
        return Ok(Status::Success);
    }
    conclude(sources::review(options, console)?, console)
}

fn serve(console: Console) -> Result<Status, Status> {
    match lucid_lsp::serve(console.language()) {
        Ok(()) => Ok(Status::Success),
        Err(error) => Err(console.for_person().fail(msg::editor_broke_protocol(Span::NOWHERE, error))),
    }
}

fn completions(shell: clap_complete::Shell, console: Console) -> Result<Status, Status> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "lucid", &mut script);
    console.print(&String::from_utf8_lossy(&script)).map(|()| Status::Success)
}

fn run(options: &Run, console: Console) -> Result<Status, Status> {
    if options.output.is_some() {
        return Err(console.refuse(msg::run_with_output(Span::NOWHERE)));
    }
    let Invocation { path, arguments } =
        Invocation::new(&options.path_and_arguments).map_err(|error| console.refuse(error))?;
    let mir = options.tuning.mir_options();
    let run_bundle = |bundle: Bundle| bundle.run(&arguments, &mir).map(Status::Program).map_err(|it| console.fail(it));
    if !options.native
        && let Some(bundle) = stored_bundle(&path, &options.meaning, console)?
    {
        return run_bundle(bundle);
    }
    let program = load(&path, &options.meaning, console)?;
    program.find_c_functions().map_err(|report| console.fail(report))?;
    if options.jit {
        return run_bundle(Bundle::of(&program, &mir));
    }
    if !options.native {
        return Ok(Status::Program(program.interpret(&arguments)));
    }
    let command = builder(&options.toolchain, &options.tuning).and_then(|it| it.command(&program, &arguments));
    let mut command = command.map_err(|error| console.fail(error))?;
    let error = hand_over(&mut command);
    Err(console.fail(msg::cannot_start(Span::NOWHERE, command.get_program().display(), io_reason(&error))))
}

/// The program takes this process's place, so signals, streams and the exit status need no relaying.
#[cfg(unix)]
fn hand_over(command: &mut process::Command) -> io::Error {
    std::os::unix::process::CommandExt::exec(command)
}

/// Here no process can take another's place.
#[cfg(windows)]
fn hand_over(command: &mut process::Command) -> io::Error {
    command.status().map_or_else(|error| error, |status| process::exit(status.code().unwrap_or_default()))
}

fn build(options: &Build, console: Console) -> Result<Status, Status> {
    let Input { path, meaning, tuning } = &options.input;
    let (program, output) = (load(path, meaning, console)?, options.output.as_deref());
    if options.is_for_this_machine() {
        program.find_c_functions().map_err(|report| console.fail(report))?;
    }
    let builder = || builder(&options.toolchain, tuning);
    let built = match (options.bytecode, options.keep_ir) {
        (true, _) => program.write_bundle(output, &tuning.mir_options()),
        (false, true) => builder().and_then(|builder| builder.build_keeping_code(&program, output)),
        (false, false) => builder().and_then(|builder| builder.build(&program, output)),
    };
    built.map(|_| Status::Success).map_err(|error| console.fail(error))
}

fn build_extension(options: &Build, console: Console) -> Result<Status, Status> {
    let Input { path, meaning, tuning } = &options.input;
    let extension = Extension::load(path, &meaning.load_options()).map_err(|report| console.fail(report))?;
    console.show(extension.warnings())?;
    if options.is_for_this_machine() {
        extension.find_c_functions().map_err(|report| console.fail(report))?;
    }
    let wanted = [options.python.then_some(Packaging::Module), options.wheel.then_some(Packaging::Wheel)];
    let (folder, packagings) =
        (options.output.clone().unwrap_or_default(), Vec::from_iter(wanted.into_iter().flatten()));
    let built = builder(&options.toolchain, tuning).and_then(|it| it.build_extension(&extension, &folder, &packagings));
    built.map(|_| Status::Success).map_err(|error| console.fail(error))
}

pub(crate) fn builder(toolchain: &Toolchain, tuning: &Tuning) -> Result<Builder, Diagnostic> {
    Builder::new(toolchain.build_options(tuning), Cache::for_user()?)
}

fn emit(Input { path, meaning, tuning }: &Input, stage: Stage, console: Console) -> Result<Status, Status> {
    let (program, mir) = (|| load(path, meaning, console), tuning.mir_options());
    let text = match stage {
        Stage::Tokens | Stage::Ast => {
            let file =
                lucid_driver::entry_file(path, &meaning.load_options()).map_err(|report| console.fail(report))?;
            let dump = if let Stage::Ast = stage { lucid_driver::dump_syntax_tree } else { lucid_driver::dump_tokens };
            let (text, report) = dump(&file);
            console.print(&text)?;
            return conclude(report, console);
        }
        Stage::Core => program()?.dump_core(),
        Stage::Optimised => program()?.dump_optimised(&mir),
        Stage::Mir => program()?.dump_mir(&mir),
        Stage::C => program()?.standalone_c(&mir),
        Stage::Llvm => program()?.llvm(&mir),
        Stage::Bytecode => match stored_bundle(path, meaning, console)? {
            Some(bundle) => bundle.listing(),
            None => Bundle::of(&program()?, &mir).listing(),
        },
    };
    console.print(&text).map(|()| Status::Success)
}

fn doc(subject: Option<&Path>, output: Option<&Path>, console: Console) -> Result<Status, Status> {
    let subject = subject.or(Some(Path::new(MANIFEST)).filter(|manifest| manifest.exists()));
    let found = subject.map_or_else(|| Ok(Documentation::of_library()), Documentation::of);
    let found = found.map_err(|report| console.fail(report))?;
    match output {
        Some(folder) => found.write_markdown(folder).map_err(|error| console.fail(error))?,
        None => console.print(&found.text())?,
    }
    Ok(Status::Success)
}

fn clean(removes_packages: bool, console: Console) -> Result<Status, Status> {
    if removes_packages {
        lucid_driver::packages::clear_store().map_err(|error| console.fail(error))?;
    }
    let cache = Cache::for_user().map_err(|error| console.fail(error))?;
    let bytes = cache.clear().map_err(|error| console.fail(error))?;
    console.say(&msg::cache_cleared(bytes.div_ceil(1 << 10), cache.folder().display())).map(|()| Status::Success)
}
