//! Takes a managed module to a running program.

use lucid_mir::builder::FunctionBuilder;
use lucid_mir::ir::{Constant, Module, Op, Type, ValueId};
use lucid_std::Primitive;
use std::process::Command;

const FLAGS: &str = "-std=c99 -O0 -Wall -Wextra -pedantic -Werror -fsanitize=address,undefined \
    -fno-sanitize-recover=all -DLUCID_CHECK_HEAP";

/// What the program prints. It must end with status 0, having freed every object.
pub(crate) fn run(mut module: Module, extra_flags: &[&str]) -> String {
    verify(&module);
    lucid_mir::counts::insert(&mut module);
    verify(&module);
    lucid_mir::expand::expand(&mut module, &lucid_mir::Options::default());
    verify(&module);
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("program.c"), lucid_codegen::c::standalone(&module, None)).unwrap();
    let mut compiler = Command::new("cc");
    compiler.current_dir(&folder).args(FLAGS.split_whitespace()).args(extra_flags);
    output_of(compiler.args(["program.c", "-o", "program", "-lm", "-pthread"]));
    output_of(&mut Command::new(folder.path().join("program")))
}

fn verify(module: &Module) {
    lucid_mir::verify::verify(module).unwrap_or_else(|error| panic!("{error}"));
}

fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && errors.is_empty(), "{command:?}: {}\n{errors:.4000}", output.status);
    String::from_utf8(output.stdout).unwrap()
}

pub(crate) fn primitive(code: &mut FunctionBuilder, primitive: Primitive, operands: &[ValueId], ty: Type) -> ValueId {
    code.value(Op::Primitive { primitive, family: None }, operands, ty)
}

pub(crate) fn print_line(code: &mut FunctionBuilder, text: ValueId) {
    let (handle, end) = (code.word(1), code.constant(Constant::Str("\n".into())));
    let line = code.value(Op::Concat, &[text, end], Type::Ref);
    primitive(code, Primitive::FileWrite, &[handle, line], Type::Bool);
}

pub(crate) fn int_to_str(code: &mut FunctionBuilder, int: ValueId) -> ValueId {
    let base = code.word(10);
    primitive(code, Primitive::IntToStr, &[int, base], Type::Ref)
}
