//! Turns a panic into a diagnostic that says the fault is Lucid's.

use std::backtrace::{Backtrace, BacktraceStatus};
use std::panic::{self, AssertUnwindSafe};

use lucid_diagnostics::{Span, msg};

use crate::console::Console;
use crate::status::Status;

pub(crate) fn report_panics(console: Console, work: impl FnOnce() -> Status) -> Status {
    panic::set_hook(Box::new(move |panic| {
        let detail = panic.payload_as_str().unwrap_or_default();
        let backtrace = Backtrace::capture();
        let backtrace = (backtrace.status() == BacktraceStatus::Captured).then(|| msg::compiler_backtrace(backtrace));
        let error = msg::compiler_panicked(Span::NOWHERE, detail)
            .maybe_help(panic.location().map(msg::compiler_location))
            .maybe_help(backtrace);
        console.fail(error);
    }));
    // Nothing that `work` touched is used again, so no broken invariant can be seen.
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or(Status::InternalError)
}

#[cfg(test)]
mod tests {
    use std::env;
    use std::process::Command;

    use super::*;
    use crate::console::MessageFormat;

    /// The hook is global and writes to the real standard error, so the test runs itself again as a child.
    #[test]
    fn a_panic_is_an_internal_error() {
        const IN_CHILD: &str = "LUCID_TEST_PANIC";
        if env::var_os(IN_CHILD).is_some() {
            let work = || lucid_driver::with_large_stack(|| panic!("planted"));
            assert_eq!(
                report_panics(Console::new(MessageFormat::Human, Default::default()), work),
                Status::InternalError
            );
            return;
        }
        let mut child = Command::new(env::current_exe().unwrap());
        let child = child.args(["a_panic_is_an_internal_error", "--nocapture"]).env(IN_CHILD, "1");
        let done = child.env_remove("RUST_BACKTRACE").output().unwrap();
        let said = String::from_utf8(done.stderr).unwrap();
        assert!(done.status.success(), "{said}");
        assert!(said.starts_with("error[E0999]: internal error: planted") && !said.contains("panicked"), "{said}");
    }
}
