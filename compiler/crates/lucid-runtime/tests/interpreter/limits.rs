//! Depth and size: what must work, and what must end as a fatal error.

use crate::tree::*;
use lucid_core::Primitive::*;
use lucid_core::{Expr, FunctionId};

/// `f(n)` gives `n` by recursion, with its call inside `nesting` additions.
fn recursive(builder: &mut Builder, local_count: usize, nesting: usize) -> FunctionId {
    let inner = call(builder.next_function(), [op(IntSub, [local(0), int(1)])]);
    let sum = (0..nesting).fold(inner, |inner, level| op(IntAdd, [inner, int(u8::from(level == 0))]));
    builder.function(local_count, block([when(op(IntEq, [local(0), int(0)]), give(int(0))), give(sum)]))
}

fn assert_fatal(builder: &mut Builder, name: &str, statement: Expr) {
    let (status, output, error) = builder.run([print(text("before")), catch(statement, print(text("caught")))]);
    assert_eq!((status, output.as_str()), (1, "before\n"));
    assert!(error.starts_with(&format!("fatal: {name}")), "{error}");
}

#[test]
fn calls_nest_as_promised_however_large_their_frames() {
    for (local_count, nesting) in [(1, 1), (32, 1), (100, 1), (1, 40)] {
        let mut builder = Builder::new();
        let function = recursive(&mut builder, local_count, nesting);
        assert_eq!(builder.output([print_int(call(function, [int(100_000)]))]), "100000");
    }
}

#[test]
fn reserving_stack_allows_a_depth_that_is_otherwise_fatal() {
    let mut builder = Builder::new();
    let function = recursive(&mut builder, 32, 1);
    let deep = || print_int(call(function, [int(600_000)]));
    assert_fatal(&mut builder, "RecursionLimitExceeded", deep());
    assert_eq!(builder.output([op(OsReserveStack, [int(600_010)]), deep()]), "600000");
}

#[test]
fn an_expression_may_be_deeper_than_any_stack() {
    let mut builder = Builder::new();
    let sum = (0..200_000).fold(int(0), |sum, _| op(IntAdd, [sum, int(1)]));
    assert_eq!(builder.output([print_int(sum)]), "200000");
    // Dropping the core tree recurses, and is not what is being tested.
    std::mem::forget(builder);
}

#[test]
fn a_long_chain_is_freed_by_a_loop() {
    let mut builder = Builder::new();
    let into_table = [set(2, new(builder.table, [])), op(TableAppend, [local(2), int(0), int(0), local(1)]), local(2)];
    for link in [new(builder.node, [local(1)]), new(builder.list, [local(1)]), block(into_table)] {
        // A global is freed with the interpreter, on the test's own small stack.
        let keep = assign(builder.global(builder.node), local(1));
        assert_eq!(builder.output([times(1_000_000, set(1, link)), keep, print(text("built"))]), "built");
    }
}

#[test]
fn absurd_sizes_are_fatal() {
    let mut builder = Builder::new();
    let list = |count: i64| op(ListRepeat, [new(builder.list, [int(0), int(1)]), int(count)]);
    for statement in [
        list(10_i64.pow(12)),
        list((1 << 62) - 1),
        op(ListReserve, [new(builder.list, []), int((1_i64 << 62) - 1)]),
        op(IntPow, [int(2), int(10_i64.pow(13))]),
        op(IntPow, [int(3), int(10_i128.pow(30))]),
        op(IntShl, [int(1), int(10_i128.pow(30))]),
        op(StrRepeat, [text("a"), int(10_i64.pow(15))]),
        op(StrRepeat, [text("abcdefgh"), int(1_i64 << 61)]),
    ] {
        assert_fatal(&mut builder, "OutOfMemory", statement);
    }
}
