//! The interpreter inside another program: streams, files, interrupts and a program that grows.

use crate::tree::*;
use lucid_core::Primitive::*;
use lucid_core::{Expr, ExprKind, TypeId};
use lucid_runtime::{Host, Interpreter, MemoryHost, Stop, Stream};
use std::io::{self, BufRead, Write};
use std::sync::atomic::Ordering;
use std::time::Duration;

fn print_bytes(data: Expr) -> Expr {
    print(op(BytesDecode, [data]))
}

#[test]
fn an_interrupt_ends_a_loop_and_keeps_the_globals() {
    let (mut builder, mut interpreter, mut host) =
        (Builder::new(), Interpreter::new(Vec::new()), MemoryHost::default());
    let kept = builder.global(TypeId::STR);
    let endless = builder.entry([assign(kept.clone(), text("kept in a global")), catch(forever(none()), none())]);
    let flag = interpreter.interrupt_flag();
    let signal = std::thread::spawn(move || {
        std::thread::sleep(Duration::from_millis(500));
        flag.store(true, Ordering::Relaxed);
    });
    assert_eq!(interpreter.call(&builder.program, endless, &mut host), Err(Stop::Interrupted));
    signal.join().unwrap();

    let is_set = expr(ExprKind::Read(builder.global(TypeId::BOOL)));
    let is_bool = expr(ExprKind::Test { value: is_set.into(), target: TypeId::BOOL });
    let later = builder.entry([when(is_bool, print(expr(ExprKind::Read(kept))))]);
    assert_eq!(interpreter.call(&builder.program, later, &mut host), Ok(0));
    assert_eq!(host.output, b"kept in a global\n");
}

#[test]
fn a_program_takes_only_the_input_that_it_reads() {
    let mut builder = Builder::new();
    let reads = [print_bytes(op(FileReadLine, [int(0)])), print_bytes(op(FileRead, [int(0), int(2)]))];
    builder.program.main = builder.entry(reads);
    let mut host = MemoryHost::new("one\ntwo\nthree");
    assert_eq!(lucid_runtime::run(&builder.program, Vec::new(), &mut host), 0);
    assert_eq!(host.output, b"one\n\ntw\n");
    assert_eq!(host.input().unwrap().fill_buf().unwrap(), b"o\nthree");
}

#[test]
fn files_are_written_appended_to_and_read() {
    let folder = tempfile::tempdir().unwrap();
    let open =
        |name: &str, mode: u8| set(1, op(FileOpen, [text(folder.path().join(name).to_str().unwrap()), int(mode)]));
    let write = |line| block([op(FileWrite, [local(1), text(line)]), op(FileClose, [local(1)])]);
    let report = || print(op(OsErrorText, [op(OsError, [])]));
    let program = [
        block([open("notes", 0), report(), print_int(local(1)), open(".", 0), report()]),
        block([open("notes", 1), write("one "), open("notes", 2), write("two")]),
        block([open("notes", 0), print_bytes(op(FileRead, [local(1), int(-1)]))]),
        block([op(FileWrite, [local(1), text("x")]), report()]),
    ];
    let expected = "No such file or directory|-1|Is a directory|one two|Bad file descriptor";
    assert_eq!(Builder::new().output(program), expected);
}

/// Its output is a pipe that nothing reads.
struct ClosedPipe(MemoryHost);

impl Write for ClosedPipe {
    fn write(&mut self, _: &[u8]) -> io::Result<usize> {
        Err(io::ErrorKind::BrokenPipe.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Host for ClosedPipe {
    fn input(&mut self) -> Option<&mut dyn BufRead> {
        self.0.input()
    }

    fn output(&mut self) -> &mut dyn Write {
        self
    }

    fn error(&mut self) -> &mut dyn Write {
        self.0.error()
    }

    fn is_terminal(&self, _: Stream) -> bool {
        false
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly_whenever_the_output_is_flushed() {
    let line = || print(text("line"));
    let then_spin = |statement| block([line(), statement, forever(none())]);
    let (to_error, from_input) = (op(FileWrite, [int(2), text("noise")]), op(FileReadLine, [int(0)]));
    for statement in [line(), forever(line()), then_spin(to_error), then_spin(from_input)] {
        let (mut builder, mut host) = (Builder::new(), ClosedPipe(MemoryHost::default()));
        builder.program.main = builder.entry([statement]);
        assert_eq!(lucid_runtime::run(&builder.program, Vec::new(), &mut host), 141);
        assert_eq!(host.0.error, b"");
    }
}
