//! Each `NAME.mir` here is counted MIR. With its counts and stack checks taken out, `counts::insert` must put back
//! exactly those, so an extra `retain` fails a test as surely as a missing one.

use lucid_mir::ir::Op;
use lucid_mir::text::parse;

fn check(counted: &str) {
    let expected = parse(counted).unwrap();
    let mut module = expected.clone();
    for block in module.functions.values_mut().flat_map(|function| function.blocks.values_mut()) {
        block.insts.retain(|inst| !matches!(inst.op, Op::Retain | Op::Release | Op::CheckStack));
    }
    lucid_mir::counts::insert(&mut module);
    for (function, wanted) in module.functions.values().zip(expected.functions.values()) {
        assert!(function.to_string() == wanted.to_string(), "wanted {wanted}\nfound {function}");
    }
}

#[test]
fn borrowing() {
    check(include_str!("borrowing.mir"));
}

#[test]
fn moves() {
    check(include_str!("moves.mir"));
}

#[test]
fn stack_checks() {
    check(include_str!("stack_checks.mir"));
}
