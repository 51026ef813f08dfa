//! `lucid repl` and `lucid eval`.

mod completion;
mod pipe;
mod streams;
mod terminal;

use std::cell::RefCell;
use std::io::{self, IsTerminal};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use lucid_diagnostics::{Span, msg};
use lucid_driver::{Outcome, Session, io_reason};
use signal_hook::consts::SIGINT;

use crate::console::Console;
use crate::status::Status;
use streams::Streams;
use terminal::Terminal;

pub(crate) fn eval(code: &str, console: Console) -> Result<Status, Status> {
    let mut session = Session::new();
    let input = session.check(code).map_err(|report| console.fail(report))?;
    console.show(&input.warnings)?;
    let mut streams = Streams::new(session.interrupt_flag());
    Ok(match session.run(input, &mut streams) {
        Outcome::Finished => Status::Success,
        Outcome::Failed => Status::Failure,
        Outcome::Exited(status) => Status::Program(status),
        Outcome::Interrupted => Status::Interrupted,
        Outcome::ClosedPipe => Status::ClosedPipe,
    })
}

pub(crate) fn run(console: Console) -> Result<Status, Status> {
    let session = Rc::new(RefCell::new(Session::new()));
    let interrupt = session.borrow().interrupt_flag();
    let unreadable = |error: io::Error| {
        if interrupt.load(Ordering::Relaxed) {
            return Status::Interrupted;
        }
        console.fail(msg::unreadable_input(Span::NOWHERE, io_reason(&error)))
    };
    signal_hook::flag::register(SIGINT, Arc::clone(&interrupt)).map_err(unreadable)?;
    let mut streams = Streams::new(Arc::clone(&interrupt));
    let mut terminal = None;
    if io::stdin().is_terminal() {
        console.say(&msg::repl_banner(env!("CARGO_PKG_VERSION")))?;
        terminal = Some(Terminal::open(Rc::clone(&session)).map_err(unreadable)?);
    }
    loop {
        let entry = match &mut terminal {
            Some(terminal) => terminal.read_entry(),
            None => pipe::read_entry(&mut streams.input),
        };
        let Some(entry) = entry.map_err(unreadable)? else { return Ok(Status::Success) };
        let session = &mut session.borrow_mut();
        match entry.trim_start().strip_prefix(':') {
            Some(command) => obey(command.trim(), session, console)?,
            None if entry.trim().is_empty() => {}
            None => execute(&entry, session, &mut streams, console)?,
        }
    }
}

/// `Err` ends the session, here and in [`execute`].
fn obey(command: &str, session: &mut Session, console: Console) -> Result<(), Status> {
    match command.split_once(char::is_whitespace).unwrap_or((command, "")) {
        ("type" | "t", expression) if !expression.is_empty() => match session.type_of(expression.trim_start()) {
            Ok(name) => console.print(&(name + "\n")),
            Err(report) => console.show(&report),
        },
        ("help" | "h" | "?", "") => console.say(&msg::repl_help()),
        ("quit" | "q", "") => Err(Status::Success),
        _ => console.show(&msg::unknown_repl_command(Span::NOWHERE, format!(":{command}")).into()),
    }
}

fn execute(text: &str, session: &mut Session, streams: &mut Streams, console: Console) -> Result<(), Status> {
    // A Ctrl-C from before this input was not meant for it.
    session.interrupt_flag().store(false, Ordering::Relaxed);
    let input = match session.check(text) {
        Ok(input) => input,
        Err(report) => return console.show(&report),
    };
    console.show(&input.warnings)?;
    match session.run(input, streams) {
        Outcome::Finished | Outcome::Failed => Ok(()),
        Outcome::Interrupted => {
            console.remark(&msg::repl_interrupted());
            Ok(())
        }
        Outcome::Exited(status) => Err(Status::Program(status)),
        Outcome::ClosedPipe => Err(Status::ClosedPipe),
    }
}
