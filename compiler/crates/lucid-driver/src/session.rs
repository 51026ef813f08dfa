//! A program that grows by one input at a time, on the interpreter.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use lucid_checker::Checked;
use lucid_core::FunctionId;
use lucid_diagnostics::Diagnostic;
use lucid_mono::Instantiator;
use lucid_runtime::{Interpreter, Stop};

use crate::loader::{DiskLoader, RootFolder};
use crate::{Host, Report, with_large_stack};

/// What the inputs so far have defined, and the values of their variables. Imports look in the current folder.
pub struct Session {
    checked: Checked,
    instantiator: Instantiator,
    interpreter: Interpreter,
    loader: DiskLoader<'static>,
}

/// An input that has no errors, and has yet to run.
pub struct Input {
    function: FunctionId,
    pub warnings: Report,
}

/// How the run of an input ended. The session can go on after any of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Finished,
    /// An uncaught exception or a fatal error, which has been written to standard error.
    Failed,
    /// The program asked to end with this status.
    Exited(u8),
    Interrupted,
    ClosedPipe,
}

impl Session {
    pub fn new() -> Session {
        let mut loader = DiskLoader::new(RootFolder::alone(Path::new("")), None);
        let (checked, instantiator) = (Checked::interactive(&mut loader), Instantiator::default());
        Session { checked, instantiator, interpreter: Interpreter::new(vec![String::new()]), loader }
    }

    /// An input with errors leaves the session as it was.
    pub fn check(&mut self, text: &str) -> Result<Input, Report> {
        let result = with_large_stack(|| {
            let input = self.checked.check_input(text, &mut self.loader)?;
            match self.instantiator.add_input(&mut self.checked, &input.modules) {
                Ok(function) => Ok((function, input.warnings)),
                Err(errors) => {
                    self.checked.take_back(input);
                    Err(errors)
                }
            }
        });
        let (function, warnings) = result.map_err(|errors| self.report(errors))?;
        Ok(Input { function, warnings: self.report(warnings) })
    }

    /// Also prints the value of a final expression.
    pub fn run(&mut self, input: Input, host: &mut dyn Host) -> Outcome {
        match self.interpreter.call(self.instantiator.program(), input.function, host) {
            Ok(lucid_mono::FINISHED) => Outcome::Finished,
            Ok(status) => u8::try_from(status).map_or(Outcome::Failed, Outcome::Exited),
            Err(Stop::Interrupted) => Outcome::Interrupted,
            Err(Stop::ClosedPipe) => Outcome::ClosedPipe,
            Err(Stop::Fatal(fatal)) => {
                // There is nowhere left to report that this failed.
                let _ = host.error().write_all(fatal.text().as_bytes());
                Outcome::Failed
            }
        }
    }

    /// The type of an expression, which is not run.
    pub fn type_of(&mut self, expression: &str) -> Result<String, Report> {
        with_large_stack(|| self.checked.type_of(expression, &mut self.loader)).map_err(|errors| self.report(errors))
    }

    /// The names that can finish the last part of a name such as `tot` or `point.x`.
    pub fn completions(&mut self, prefix: &str) -> Vec<String> {
        self.checked.completions(prefix)
    }

    /// Setting this, from any thread or a signal handler, stops the input that is running.
    pub fn interrupt_flag(&self) -> Arc<AtomicBool> {
        self.interpreter.interrupt_flag()
    }

    fn report(&self, diagnostics: Vec<Diagnostic>) -> Report {
        Report { sources: self.checked.sources().clone(), diagnostics }
    }
}

impl Default for Session {
    fn default() -> Session {
        Session::new()
    }
}
