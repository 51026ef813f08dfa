//! The commands that rewrite source files: `lucid fmt` and `lucid check --fix`.

use std::io;
use std::path::Path;

use lucid_diagnostics::msg;
use lucid_driver::{Formatted, Report};

use crate::arguments::{Check, Format};
use crate::console::Console;
use crate::status::Status;

const STANDARD_INPUT: &str = "<stdin>";

/// What is wrong with a program, once it has had the fixes that are asked for.
pub(crate) fn review(Check { input, fix, .. }: &Check, console: Console) -> Result<Report, Status> {
    if !fix {
        return Ok(lucid_driver::check(&input.path, &input.meaning.load_options()));
    }
    let fixed = lucid_driver::fix(&input.path, &input.meaning.load_options()).map_err(|error| console.fail(error))?;
    if fixed.fixes > 0 {
        console.say(&msg::fixes_applied(fixed.fixes, fixed.files.len()))?;
    }
    Ok(fixed.report)
}

/// A file that cannot be formatted does not keep the others from it.
pub(crate) fn format(options: &Format, console: Console) -> Result<Status, Status> {
    let mut status = Status::Success;
    for path in &options.paths {
        for file in lucid_driver::source_files(path).map_err(|error| console.fail(error))? {
            match format_file(&file, options.check, console) {
                Ok(()) => {}
                Err(Status::ClosedPipe) => return Err(Status::ClosedPipe),
                Err(failure) if status != Status::InternalError => status = failure,
                Err(_) => {}
            }
        }
    }
    Ok(status)
}

fn format_file(file: &Path, only_checks: bool, console: Console) -> Result<(), Status> {
    let is_input = file == Path::new("-");
    let formatted = if is_input { Formatted::of_stream(STANDARD_INPUT, io::stdin()) } else { Formatted::of_file(file) };
    let formatted = formatted.map_err(|report| console.fail(report))?;
    match (only_checks, formatted.is_changed) {
        (false, _) if is_input => console.print(&formatted.text),
        (_, false) => Ok(()),
        (true, true) => {
            console.say(&msg::would_be_formatted(if is_input { STANDARD_INPUT.as_ref() } else { file }.display()))?;
            Err(Status::Failure)
        }
        (false, true) => {
            formatted.save(file).map_err(|error| console.fail(error))?;
            console.say(&msg::was_formatted(file.display()))
        }
    }
}
