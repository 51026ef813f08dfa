//! Folders, the environment as a whole and other programs. `lucid-native` does the work.

use crate::machine::Machine;
use crate::memory::OutOfMemory;
use crate::value::Value;
use lucid_native::paths::{self, Command};

pub(super) fn fact(machine: &mut Machine<'_>, [path, fact]: &[Value; 2]) -> Result<Value, OutOfMemory> {
    Value::int(machine.io.noted(paths::path_fact(path.as_text().as_str(), fact.as_size() as u8)).into())
}

pub(super) fn text(machine: &mut Machine<'_>, [path, question]: &[Value; 2]) -> Result<Value, OutOfMemory> {
    as_text(&machine.io.noted(paths::path_text(path.as_text().as_str(), question.as_size() as u8)))
}

pub(super) fn change(machine: &mut Machine<'_>, [path, other, action]: &[Value; 3]) -> bool {
    let outcome = paths::path_change(path.as_text().as_str(), other.as_text().as_str(), action.as_size() as u8);
    machine.io.noted(outcome.map(|()| true))
}

pub(super) fn run(machine: &mut Machine<'_>, operands: &[Value; 6]) -> Result<Value, OutOfMemory> {
    let [words, environment, folder, input, routes, seconds] = operands;
    let [words, environment, folder] = [words, environment, folder].map(Value::as_text);
    Value::bytes(machine.io.noted(paths::process_run(&Command {
        words: words.as_str(),
        environment: environment.as_str(),
        folder: folder.as_str(),
        input: input.as_bytes(),
        routes: routes.as_size() as u8,
        seconds: seconds.as_float(),
    })))
}

pub(super) fn variables() -> Result<Value, OutOfMemory> {
    as_text(&paths::os_variables().map_err(|_| OutOfMemory)?)
}

fn as_text(bytes: &[u8]) -> Result<Value, OutOfMemory> {
    Value::string(String::from_utf8_lossy(bytes).into_owned())
}
