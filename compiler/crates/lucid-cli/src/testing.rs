//! `lucid test` and `lucid test-spec`.

use std::env;
use std::path::Path;

use clap::builder::styling::AnsiColor;
use lucid_diagnostics::{Span, msg};
use lucid_driver::testing::{self, Suite, TestFile, Verdict};
use lucid_driver::{Builder, Engine, LoadOptions, MANIFEST, Report, Runnable, io_reason, spec};

use crate::arguments::{EngineChoice, Test, TestSpec, Tuning};
use crate::commands::builder;
use crate::console::Console;
use crate::status::Status;

#[derive(Default)]
struct Tally {
    passed: usize,
    /// The account of each.
    failures: Vec<String>,
}

pub(crate) fn run(options: &Test, console: Console) -> Result<Status, Status> {
    let enter = |folder: &Path| {
        env::set_current_dir(folder)
            .map_err(|it| console.fail(msg::unreadable_source(Span::NOWHERE, folder.display(), io_reason(&it))))
    };
    let builder = chosen_builder(&options.engine, console)?;
    // A project's tests run in its folder, so that they find their files from wherever they are started.
    let path = if options.path.join(MANIFEST).is_file() {
        enter(&options.path).map(|()| Path::new("."))?
    } else {
        &options.path
    };
    let suite =
        Suite::find(path, options.filter.as_deref().unwrap_or_default()).map_err(|report| console.fail(report))?;
    let load_options = LoadOptions { finite_floats: options.finite_floats, ..LoadOptions::default() };
    let (mut programs, mut report) = (Vec::new(), Report::default());
    for file in &suite.files {
        match suite.load(file, &load_options) {
            Ok(program) => {
                report.absorb(program.warnings().clone());
                programs.push((file, program));
            }
            Err(errors) => report.absorb(errors),
        }
    }
    console.show(&report)?;
    let (start, mut tally) = (env::current_dir().unwrap_or_default(), Tally::default());
    for (file, program) in &programs {
        let runnable = engine(&options.engine, &builder).prepare(program).map_err(|error| console.fail(error))?;
        for name in &file.tests {
            tally.run_test(&runnable, file, name, console)?;
            // A test that runs in this process may have moved it.
            enter(&start)?;
        }
    }
    if console.is_for_person() {
        tally.failures.iter().try_for_each(|failure| console.print(failure))?;
        console.print(if tally.passed + tally.failures.len() > 0 { "\n" } else { "" })?;
    }
    console.say(&msg::tests_summary(tally.passed, tally.failures.len(), suite.files.len() - programs.len()))?;
    Ok(if tally.failures.is_empty() && report.error_count() == 0 { Status::Success } else { Status::Failure })
}

impl Tally {
    fn run_test(&mut self, program: &Runnable, file: &TestFile, name: &str, console: Console) -> Result<(), Status> {
        let title = format!("{}::{name}", file.path().display());
        // The name comes first, so that it shows which test is slow or never ends.
        console.print(&if console.is_for_person() { format!("{title} ... ") } else { String::new() })?;
        let Verdict { has_passed, run } = testing::run(program, name).map_err(|error| console.fail(error))?;
        let [output, error] = [&run.output, &run.error].map(|bytes| String::from_utf8_lossy(bytes));
        if has_passed {
            self.passed += 1;
        } else {
            let ending =
                (run.status != 1 || error.is_empty()).then(|| msg::test_exited(run.status).text(console.language()));
            let lines = output.lines().chain(error.lines()).chain(ending.as_deref());
            self.failures.push(lines.fold(format!("\n---- {title} ----\n"), |all, line| all + line + "\n"));
        }
        let line = match (console.is_for_person(), has_passed) {
            (true, true) => console.painted(&msg::test_passed(), AnsiColor::Green),
            (true, false) => console.painted(&msg::test_failed(), AnsiColor::Red),
            (false, _) => {
                let file = file.path().to_string_lossy();
                serde_json::json!({"test": name, "file": file, "passed": has_passed, "output": output, "error": error})
                    .to_string()
            }
        };
        console.print(&(line + "\n"))
    }
}

pub(crate) fn run_examples(options: &TestSpec, console: Console) -> Result<Status, Status> {
    let builder = chosen_builder(&options.engine, console)?;
    let (mut passed, mut failed) = (0, 0);
    for path in &options.paths {
        for document in spec::documents(path).map_err(|error| console.fail(error))? {
            let verdict =
                spec::test(&document, engine(&options.engine, &builder)).map_err(|error| console.fail(error))?;
            verdict.failures.iter().try_for_each(|failure| console.show(failure))?;
            passed += verdict.passed;
            failed += verdict.failures.len();
        }
    }
    console.say(&msg::examples_summary(passed, failed))?;
    Ok(if failed == 0 { Status::Success } else { Status::Failure })
}

fn chosen_builder(choice: &EngineChoice, console: Console) -> Result<Option<Builder>, Status> {
    choice
        .native
        .then(|| builder(&choice.toolchain, &Tuning::default()))
        .transpose()
        .map_err(|error| console.fail(error))
}

fn engine<'a>(choice: &EngineChoice, builder: &'a Option<Builder>) -> Engine<'a> {
    builder.as_ref().map_or(if choice.jit { Engine::Loader } else { Engine::Interpreter }, Engine::Native)
}
