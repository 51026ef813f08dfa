//! Where a program starts: the modules' statements, and what happens around them.
//!
//! A module's body gives `false` when `?` met an error there, which it has already reported.

use crate::builder::Builder;
use crate::tree::{self, block, branch, int};
use lucid_checker::model::ModuleId;
use lucid_core::{Expr, FunctionId, Primitive, TypeId};

/// What an input gives when its statements ran to their end.
pub const FINISHED: i64 = -1;
/// What an input gives when it ended in an uncaught exception or a failed `?`, which has been reported.
pub const RAISED: i64 = -2;

/// The code that a whole program runs.
pub(crate) struct Main {
    /// The modules' bodies, in order.
    pub(crate) modules: Vec<FunctionId>,
    /// What reports an uncaught exception, and so may run at any point of them.
    pub(crate) report: FunctionId,
    /// What may run once they all have.
    pub(crate) afterwards: Vec<FunctionId>,
}

impl Builder<'_> {
    pub(crate) fn main(&mut self, modules: &[ModuleId]) -> Main {
        let main = self.start(modules);
        let exception = self.exception_local();
        let handler = self.call_core(main.report, vec![self.draft.get(exception)]);
        let status = tree::catch(self.run_modules(&main, int(0), int(1)), exception, handler);
        let status = self.after_threads(status, 1);
        let body = self.call_prelude("_finish_output", &[], [status]);
        let body = self.unless_spawned(body);
        self.finish(self.program.main, body, None);
        main
    }

    pub(crate) fn input(&mut self, modules: &[ModuleId]) -> FunctionId {
        let main = self.start(modules);
        let exception = self.exception_local();
        let report = self.call_core(main.report, vec![self.draft.get(exception)]);
        let exit = self.class_type(self.checked.prelude_class("SystemExit"), &[]);
        let is_exit = self.test(self.draft.get(exception), exit);
        let handler = branch(is_exit, report.clone(), block([report, int(RAISED)]));
        let outcome = tree::catch(self.run_modules(&main, int(FINISHED), int(RAISED)), exception, handler);
        let flush = tree::primitive(Primitive::FileFlush, [int(1)]);
        let outcome = self.after_threads(outcome, RAISED);
        let body = self.with_held(outcome, |_, outcome| block([flush, outcome]));
        let body = self.unless_spawned(body);
        self.finish(self.program.main, body, None);
        self.program.main
    }

    /// Waits for the threads, and gives `failed` in place of a success if one has an exception that nothing joined.
    pub(crate) fn after_threads(&mut self, outcome: Expr, failed: i64) -> Expr {
        let Some(finish) = self.checked.threading_function("_finish_threads") else { return outcome };
        let finish = self.plain_function(finish);
        self.call_core(finish, vec![outcome, int(failed)])
    }

    /// Every thread starts at the same function, so that an engine needs no other.
    pub(crate) fn unless_spawned(&mut self, body: Expr) -> Expr {
        let Some(entry) = self.checked.threading_function("_run_thread") else { return body };
        let entry = self.plain_function(entry);
        self.thread_entry = Some(entry);
        let is_first = tree::primitive(Primitive::IntEq, [tree::primitive(Primitive::ThreadNumber, []), int(0)]);
        branch(is_first, body, self.call_core(entry, Vec::new()))
    }

    pub(crate) fn start(&mut self, modules: &[ModuleId]) -> Main {
        self.program.main = self.declare("main".to_owned(), &[], TypeId::INT);
        self.begin(self.program.main);
        let bodies: Vec<_> = modules.iter().filter_map(|&module| self.checked.model().modules[module].body).collect();
        let modules = bodies.into_iter().map(|body| self.plain_function(body)).collect();
        self.program.note_frame = self.plain_function(self.checked.prelude_function("_note_frame"));
        let report = self.plain_function(self.checked.prelude_function("_report_uncaught"));
        Main { modules, report, afterwards: Vec::new() }
    }

    pub(crate) fn plain_function(&mut self, function: lucid_checker::model::FunctionId) -> FunctionId {
        let signature = self.signature(function, &[]);
        self.general_instance(&signature)
    }

    pub(crate) fn run_modules(&mut self, main: &Main, finished: Expr, failed: Expr) -> Expr {
        let calls = main.modules.iter().map(|&module| self.call_core(module, Vec::new())).collect();
        branch(tree::all(calls), finished, failed)
    }
}
