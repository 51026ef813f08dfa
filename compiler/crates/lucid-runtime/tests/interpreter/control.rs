//! Order of evaluation, jumps and tracebacks.

use crate::tree::*;
use lucid_core::Primitive::*;
use lucid_core::{ExprKind, LocalId, Machine, Place, Selector, TypeId, TypeKind};

#[test]
fn a_break_gives_its_value_in_tail_position_and_out_of_it() {
    let step = || set(1, op(IntAdd, [local(1), int(1)]));
    let reaches = |limit: i32| op(IntGe, [local(1), int(limit)]);
    let guard_first = labelled(0, forever(block([when(reaches(3), leave(0, local(1))), step()])));
    let guard_last = labelled(1, forever(block([step(), when(reaches(7), leave(1, local(1)))])));
    let inner = labelled(3, block([when(reaches(9), leave(3, int(1))), when(reaches(7), leave(2, int(2))), int(3)]));
    let outer = labelled(2, op(IntAdd, [inner, int(100)]));
    let program = [set(1, int(0)), print_int(guard_first), print_int(guard_last), print_int(outer)];
    assert_eq!(Builder::new().output(program), "3|7|2");
}

#[test]
fn a_return_leaves_loops_and_handlers() {
    let mut builder = Builder::new();
    let search = times(10, when(op(IntEq, [local(0), int(4)]), give(local(0))));
    let function = builder.function(1, block([catch(search, print(text("caught"))), int(-1)]));
    assert_eq!(builder.output([print_int(call(function, []))]), "4");
}

#[test]
fn an_operand_is_read_before_a_later_one_assigns_it() {
    let mut builder = Builder::new();
    let replace = block([set(1, new(builder.list, [int(20)])), int(0)]);
    let program = [
        set(1, new(builder.list, [int(10)])),
        print_int(op(ListGet, [local(1), replace])),
        set(2, int(1)),
        print_int(op(IntSub, [local(2), block([set(2, int(5)), local(2)])])),
    ];
    assert_eq!(builder.output(program), "10|-4");
}

#[test]
fn counting_crosses_the_ends_of_a_word() {
    let list = |start: i128, stop: i128, step: i128| {
        Builder::new()
            .output([count([int(start), int(stop), int(step)], print_int(op(IntSub, [local(0), int(start)])))])
    };
    let (lowest, highest) = (i128::from(i64::MIN), i128::from(i64::MAX));
    assert_eq!(list(highest - 5, highest, 4), "0|4");
    assert_eq!(list(lowest + 5, lowest, -4), "0|-4");
    assert_eq!(list(highest - 1, highest + 2, 1), "0|1|2");
    assert_eq!(list(highest + 1, highest - 2, -1), "0|-1|-2");
    assert_eq!(list(0, -5, highest + 1), "");
}

#[test]
fn an_exception_notes_each_user_frame_once() {
    let mut builder = Builder::new();
    let faulty = builder.user_function("faulty", 0, on_line(3, op(ListGet, [new(builder.list, []), int(0)])));
    let library = builder.function(0, on_line(99, call(faulty, [])));
    let rethrow = on_line(6, typed(TypeId::NEVER, ExprKind::Rethrow(local(0).into())));
    let middle = builder.user_function("middle", 1, catch(on_line(5, call(library, [])), rethrow));
    let identity = builder.function(1, local(0));
    let nested = on_line(7, call(identity, [on_line(8, call(middle, []))]));
    let outer = builder.user_function("outer", 1, catch(nested, on_line(9, raise(local(0)))));
    assert_eq!(
        builder.output([catch(call(outer, []), print_int(field(local(0))))]),
        "main.lucid:3 faulty|main.lucid:5 middle|main.lucid:8 outer|main.lucid:9 outer|-1"
    );
}

#[test]
fn scalars_and_objects_alike_are_tested_and_dispatched_by_class() {
    let mut builder = Builder::new();
    let any = builder.ty(TypeKind::Abstract);
    builder.program.types[any].members = vec![TypeId::INT, builder.node];
    let classes = [(TypeId::INT, "int"), (TypeId::STR, "str"), (builder.node, "node")];
    let targets = classes.map(|(class, name)| (class, builder.function(1, text(name)))).into();
    let selector = Selector { name: String::new(), parameters: Vec::new(), result: TypeId::STR, targets };
    let selector = builder.program.selectors.push(selector);
    let values = [int(1), int(u128::MAX), text("a"), text("a long string"), new(builder.node, [int(0)])];
    let program = values.into_iter().flat_map(|value| {
        let test = expr(ExprKind::Test { value: value.clone().into(), target: any });
        [print(expr(ExprKind::CallVirtual { selector, arguments: vec![value] })), print_int(op(BoolToInt, [test]))]
    });
    assert_eq!(builder.output(program), "int|1|int|1|str|0|str|0|node|1");
}

#[test]
fn appending_leaves_other_holders_of_the_text_alone() {
    let append = |piece| expr(ExprKind::Append { place: Place::Local(LocalId::from_u32(1)), piece: Box::new(piece) });
    let program =
        [set(1, text("constant")), append(text("-a")), set(2, local(1)), append(text("-b")), append(local(1))];
    let output = Builder::new().output(program.into_iter().chain([print(local(1)), print(local(2))]));
    assert_eq!(output, "constant-a-bconstant-a-b|constant-a");
}

#[test]
fn unsigned_machine_integers_wrap_and_signed_ones_fault() {
    let result = |bits, signed, primitive, a: i128, b: i128| {
        let mut builder = Builder::new();
        let ty = builder.ty(TypeKind::Machine(Machine { bits, signed }));
        let wrap = |value| typed(ty, op(MachineWrap, [int(value)]).kind);
        let value = op(MachineToInt, [typed(ty, op(primitive, [wrap(a), wrap(b)]).kind)]);
        builder.output([catch(print_int(value), print(text("fault")))])
    };
    assert_eq!(result(8, false, MachineSub, 1, 2), "255");
    assert_eq!(result(8, true, MachineAdd, 100, 28), "fault");
    assert_eq!(result(8, true, MachineShl, 100, 1), "-56");
    assert_eq!(result(16, true, MachineFloorDiv, -7, 2), "-4");
    assert_eq!(result(32, true, MachineMod, -7, 2), "1");
    assert_eq!(result(64, false, MachineMul, -1, -1 - (1 << 80)), "1");
    assert_eq!(result(64, false, MachineShr, -1, 0), u64::MAX.to_string());
    assert_eq!(result(64, true, MachineMul, 1 << 32, 1 << 31), "fault");
}
