//! The fast paths of `int`, on both sides of each limit, with the second operand known and unknown.

use crate::toolchain::{int_to_str, print_line, run};
use lucid_mir::builder::FunctionBuilder;
use lucid_mir::ir::*;
use num_bigint::BigInt;
use num_integer::Integer;

fn edge_values() -> Vec<BigInt> {
    let around = |power: u32| [-1, 0, 1].map(|step| (BigInt::from(1) << power) + step);
    let positive: Vec<BigInt> =
        [1, 6, 62].into_iter().flat_map(around).chain([1 << 31, 1_u64 << 63].map(Into::into)).collect();
    positive.iter().flat_map(|value| [value.clone(), -value]).chain([0.into()]).collect()
}

/// Each operation that is defined for this second operand, with its result.
fn cases(a: &BigInt, b: &BigInt) -> Vec<(Op, BigInt)> {
    use {Condition::*, IntOp::*};
    let mut ints = vec![(Add, a + b), (Sub, a - b), (Mul, a * b), (And, a & b), (Or, a | b), (Xor, a ^ b)];
    if *b != BigInt::ZERO {
        ints.extend([(FloorDiv, a.div_floor(b)), (Mod, a.mod_floor(b))]);
    }
    if let Ok(count) = u8::try_from(b) {
        ints.extend([(Shl, a << count), (Shr, a >> count)]);
    }
    let orders = [(Eq, a == b), (Ne, a != b), (Lt, a < b), (Ge, a >= b)];
    let orders = orders.map(|(condition, holds)| (Op::Compare(condition), holds.into()));
    ints.into_iter().map(|(op, result)| (Op::Int(op), result)).chain(orders).collect()
}

const DECLARATIONS: &str = r#"
slot0 "item": int
shape0 "list[int]": list shape0(slot0)
function f0 "show" -> () {
b0(v0: int):
    unreachable
}
"#;

/// For each second operand, a loop over the first ones. Gives the program and what it should print.
fn program(pass_second: impl Fn(&mut FunctionBuilder, &BigInt) -> ValueId) -> (Module, String) {
    let mut module = lucid_mir::text::parse(DECLARATIONS).unwrap();
    let (show, shape, slot) = (module.main, module.shapes.keys().next().unwrap(), module.slots.keys().next().unwrap());
    let mut code = FunctionBuilder::resume(module.functions[show].clone());
    let shown = code.function.parameters()[0];
    let text = int_to_str(&mut code, shown);
    print_line(&mut code, text);
    code.terminate(Terminator::Return(Values::new()));
    module.functions[show] = code.finish();

    let (values, mut expected) = (edge_values(), String::new());
    let mut code = FunctionBuilder::new("main", &[], &[Type::Word]);
    let items: Vec<_> = values.iter().map(|value| code.int(value.clone())).collect();
    let list = code.value(Op::ListOf { shape, length: items.len() }, &items, Type::Ref);
    let buffer = code.value(Op::ListBuffer(shape), &[list], Type::Address);
    for second in &values {
        let (turn, start, b) = (code.block(&[Type::Word]), code.word(0), pass_second(&mut code, second));
        code.jump(turn, &[start]);
        code.switch_to(turn);
        let index = code.parameters(turn)[0];
        let a = code.value(Op::GetElement(slot), &[list, buffer, index], Type::Int);
        for (op, _) in cases(&BigInt::ZERO, second) {
            let result = if let Op::Compare(condition) = op {
                let holds = code.compare(condition, a, b);
                let word = code.unary(UnaryOp::BoolToWord, holds);
                code.value(Op::Tag, &[word], Type::Int)
            } else {
                code.value(op, &[a, b], Type::Int)
            };
            code.effect(Op::Call(show), &[result]);
        }
        let next = code.binary_with(BinaryOp::Add, index, 1);
        let goes_on = code.compare_with(Condition::Lt, next, items.len() as i64);
        code.exit_if(goes_on, Edge::new(turn, &[next]));
        expected.extend(values.iter().flat_map(|first| cases(first, second)).map(|(_, result)| format!("{result}\n")));
    }
    let status = code.word(0);
    code.terminate(Terminator::Return(Values::from_slice(&[status])));
    module.main = module.functions.push(code.finish());
    (module, expected)
}

fn check((module, expected): (Module, String), flags: &[&str]) {
    let printed = run(module, flags);
    let difference = printed.lines().zip(expected.lines()).enumerate().find(|(_, (printed, wanted))| printed != wanted);
    assert_eq!((difference, printed.len()), (None, expected.len()));
}

fn computed(code: &mut FunctionBuilder, value: &BigInt) -> ValueId {
    let (value, zero) = (code.int(value.clone()), code.int(0));
    code.value(Op::Int(IntOp::Add), &[value, zero], Type::Int)
}

#[test]
fn with_a_constant() {
    check(program(|code, value| code.int(value.clone())), &[]);
}

#[test]
fn with_a_variable() {
    check(program(computed), &[]);
}

#[test]
fn without_builtins() {
    check(program(computed), &["-DLUCID_PORTABLE"]);
}
