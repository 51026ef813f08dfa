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
}

impl Builder<'_> {
    pub(crate) fn main(&mut self, modules: &[ModuleId]) -> Main {
        let main = self.start(modules);
        let exception = self.exception_local();
        let handler = self.call_core(main.report, vec![self.draft.get(exception)]);
        let status = tree::catch(self.run_modules(&main, int(0), int(1)), exception, handler);
        let body = self.call_prelude("_finish_output", &[], [status]);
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
        let body = self.with_held(outcome, |_, outcome| block([flush, outcome]));
        self.finish(self.program.main, body, None);
        self.program.main
    }

    fn start(&mut self, modules: &[ModuleId]) -> Main {
        self.program.main = self.declare("main".to_owned(), &[], TypeId::INT);
        self.begin(self.program.main);
        let bodies: Vec<_> = modules.iter().filter_map(|&module| self.checked.model().modules[module].body).collect();
        let modules = bodies.into_iter().map(|body| self.plain_function(body)).collect();
        self.program.note_frame = self.plain_function(self.checked.prelude_function("_note_frame"));
        Main { modules, report: self.plain_function(self.checked.prelude_function("_report_uncaught")) }
    }

    fn plain_function(&mut self, function: lucid_checker::model::FunctionId) -> FunctionId {
        let signature = self.signature(function, &[]);
        self.general_instance(&signature)
    }

    fn run_modules(&mut self, main: &Main, finished: Expr, failed: Expr) -> Expr {
        let calls = main.modules.iter().map(|&module| self.call_core(module, Vec::new())).collect();
        branch(tree::all(calls), finished, failed)
    }
}
