//! `if xs[i] is not none: xs[i].name`, where the advice to test the value first has been taken already.

use crate::checker::Checker;
use lucid_diagnostics::{Diagnostic, Span, msg};

/// How far above the error a test is still likely to have been meant for it.
const LINES_BETWEEN: u32 = 12;

/// Adds to an error that asks for narrowing, if its line repeats an expression that was tested in vain.
pub(crate) fn blame_futile_test(checker: &Checker, error: Diagnostic) -> Diagnostic {
    let advice = [msg::hint_may_be_none(), msg::hint_may_be_error(""), msg::hint_narrow_union("")].map(|it| it.id());
    let asks_for_narrowing = error.helps().iter().any(|help| advice.contains(&help.id()));
    let Some(file) = checker.sources.file_of(error.span).filter(|_| asks_for_narrowing) else { return error };
    let line = file.line(error.span.start);
    let is_repeated = |test: &&Span| {
        let is_above = test.file == error.span.file && test.end <= error.span.start;
        is_above && line - file.line(test.start) <= LINES_BETWEEN && {
            let own_place = usize::from(file.line(test.start) == line);
            file.line_text(line).matches(checker.sources.text(**test)).count() > own_place
        }
    };
    match checker.memory.futile_tests.iter().filter(is_repeated).max_by_key(|test| test.start) {
        Some(&test) => error.label(test, msg::tested_here()).help(msg::hint_test_a_variable(checker.excerpt(test))),
        None => error,
    }
}
