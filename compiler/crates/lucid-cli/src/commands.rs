//! One function per command. Each shows its own errors, so `Err` only carries the status to end with.

use std::ffi::{OsStr, OsString};
use std::os::unix::process::CommandExt;
use std::path::Path;

use lucid_diagnostics::{Diagnostic, Span, msg};
use lucid_driver::spec::{self, Engine};
use lucid_driver::{Builder, CCompiler, Cache, Cpu, Outputs, Program, Report, io_reason};

use crate::arguments::{Build, Command, Input, Run, Stage, TestSpec, Tuning};
use crate::console::Console;
use crate::status::Status;
use crate::{explain, repl};

pub(crate) fn execute(command: Command, console: Console) -> Status {
    let result = match command {
        Command::Check { file } => load(&file, console).map(|_| Status::Success),
        Command::Run(options) => run(&options, console),
        Command::Build(options) => build(&options, console),
        Command::EmitC(input) => emit(&input, Stage::C, console),
        Command::Emit { input, stage } => emit(&input, stage, console),
        Command::Repl => repl::run(console),
        Command::Eval { code } => repl::eval(&code, console),
        Command::Explain { code } => explain::run(code.as_deref(), console),
        Command::TestSpec(options) => test_spec(&options, console),
    };
    result.unwrap_or_else(|status| status)
}

fn load(file: &Path, console: Console) -> Result<Program, Status> {
    let program = Program::load(file).map_err(|report| console.fail(report))?;
    console.show(program.warnings())?;
    Ok(program)
}

fn run(options: &Run, console: Console) -> Result<Status, Status> {
    if options.output.is_some() {
        return Err(console.refuse(msg::run_with_output(Span::NOWHERE)));
    }
    let (file, arguments) = options.file_and_arguments.split_first().expect("clap requires the file");
    let arguments = as_text(arguments).map_err(|error| console.refuse(error))?;
    let program = load(Path::new(file), console)?;
    if !options.native {
        return Ok(Status::Program(program.interpret(&arguments)));
    }
    let command = builder(options.cc.as_deref(), options.cpu, &options.tuning)
        .and_then(|builder| builder.command(&program, &arguments));
    let mut command = command.map_err(|error| console.fail(error))?;
    // The program takes this process's place, so signals, streams and the exit status need no relaying.
    let error = command.exec();
    Err(console.fail(msg::cannot_start(Span::NOWHERE, command.get_program().display(), io_reason(&error))))
}

fn as_text(arguments: &[OsString]) -> Result<Vec<String>, Diagnostic> {
    let refusal = |argument: OsString| msg::argument_not_utf8(Span::NOWHERE, argument.display());
    arguments.iter().map(|argument| argument.clone().into_string().map_err(refusal)).collect()
}

fn build(options: &Build, console: Console) -> Result<Status, Status> {
    let program = load(&options.file, console)?;
    let attempt = || {
        let outputs = Outputs::new(&program, options.output.as_deref())?;
        let outputs = if options.keep_ir { outputs.keeping_c()? } else { outputs };
        builder(options.cc.as_deref(), options.cpu, &options.tuning)?.build(&program, &outputs)
    };
    attempt().map_err(|error| console.fail(error))?;
    Ok(Status::Success)
}

fn builder(cc: Option<&OsStr>, cpu: Cpu, tuning: &Tuning) -> Result<Builder, Diagnostic> {
    Ok(Builder { compiler: CCompiler::find(cc)?.for_cpu(cpu), cache: Cache::for_user()?, mir: tuning.mir_options() })
}

fn emit(input: &Input, stage: Stage, console: Console) -> Result<Status, Status> {
    let program = || load(&input.file, console);
    let mir = input.tuning.mir_options();
    let (text, report) = match stage {
        Stage::Tokens => lucid_driver::dump_tokens(&input.file),
        Stage::Ast => lucid_driver::dump_syntax_tree(&input.file),
        Stage::Core => (program()?.dump_core(), Report::default()),
        Stage::Optimised => (program()?.dump_optimised(&mir), Report::default()),
        Stage::Mir => (program()?.dump_mir(&mir), Report::default()),
        Stage::C => (program()?.standalone_c(&mir), Report::default()),
    };
    console.print(&text)?;
    if report.error_count() > 0 {
        return Err(console.fail(report));
    }
    console.show(&report)?;
    Ok(Status::Success)
}

fn test_spec(options: &TestSpec, console: Console) -> Result<Status, Status> {
    let builder = options.native.then(|| builder(None, Cpu::default(), &Tuning::default())).transpose();
    let builder = builder.map_err(|error| console.fail(error))?;
    let engine = builder.as_ref().map_or(Engine::Interpreter, Engine::Native);
    let (mut passed, mut failed) = (0, 0);
    for path in &options.paths {
        for document in spec::documents(path).map_err(|error| console.fail(error))? {
            let verdict = spec::test(&document, engine).map_err(|error| console.fail(error))?;
            verdict.failures.iter().try_for_each(|failure| console.show(failure))?;
            passed += verdict.passed;
            failed += verdict.failures.len();
        }
    }
    console.say(&msg::examples_summary(passed, failed))?;
    Ok(if failed == 0 { Status::Success } else { Status::Failure })
}
