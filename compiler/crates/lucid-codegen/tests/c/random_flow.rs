//! Random functions, mostly irreducible, that load, overwrite, append to and throw counted values.
//!
//! A count too few shows as a use after free, and a count too many as a leak. Each function also sums the lengths of the
//! strings that it sees, and runs twice: once as it is, and once with each `append` made a `concat`, which never writes
//! in place.

use crate::toolchain::{int_to_str, primitive, print_line, run};
use cranelift_entity::{EntityRef, SecondaryMap};
use fastrand::Rng;
use lucid_mir::analysis::{Cfg, Dominators};
use lucid_mir::builder::FunctionBuilder;
use lucid_mir::ir::*;
use lucid_std::Primitive;

const FUNCTIONS: u64 = 60;
const BLOCKS: usize = 7;
const STEPS: i64 = 40;

/// A value's *depth* is the number of loads between it and a `str`. Each function takes one value of each depth.
const DEPTHS: usize = 3;

const DECLARATIONS: &str = r#"
slot0 "Inner.text": ref
slot1 "Outer.inner": ref
slot2 "seen": word
shape0 "Inner": object(slot0)
shape1 "Outer": object(slot1)
globals(slot2)

function f0 "replace, and throw if the text is odd" -> (ref) {
b0(v0: ref, v1: ref):
    v2: ref = get slot1 v0
    v3: ref = new shape0 v1
    set slot1 v0, v3
    v4: word = primitive.str_len v1
    v5: word = const.word 1
    v6: word = and v4, v5
    v7: bool = eq v6, v5
    branch v7, b1, b2
cold b1:
    unwind v1
b2:
    return v2
}
"#;

/// The values that can be used, by depth.
type Pool = [Vec<ValueId>; DEPTHS];

struct Generator {
    code: FunctionBuilder,
    random: Rng,
    pool: Pool,
}

impl Generator {
    /// Each block takes the steps that are left, and then a value of each depth.
    fn function(seed: u64) -> Function {
        let types = [Type::Word, Type::Ref, Type::Ref, Type::Ref];
        let (mut code, mut random) = (FunctionBuilder::new("random", &types, &[Type::Ref]), Rng::with_seed(seed));
        let blocks: Vec<_> = (0..BLOCKS).map(|_| code.function.add_block(&types, random.u8(..4) == 0)).collect();
        for &block in [code.current()].iter().chain(&blocks) {
            let cases = vec![(0, blocks[random.usize(..BLOCKS)].into())];
            let (value, otherwise) = (code.parameters(block)[0], blocks[random.usize(..BLOCKS)].into());
            code.function.blocks[block].terminator = Terminator::Switch { value, cases, otherwise };
        }
        let cfg = Cfg::new(&code.function);
        let dominators = Dominators::new(&cfg);
        let mut pools: SecondaryMap<BlockId, Pool> = SecondaryMap::new();
        let mut generator = Generator { code, random, pool: Pool::default() };
        for &block in cfg.order() {
            generator.pool = dominators.parent(block).map(|parent| pools[parent].clone()).unwrap_or_default();
            generator.block(block);
            pools[block] = generator.pool.clone();
        }
        generator.code.finish()
    }

    fn block(&mut self, block: BlockId) {
        let targets = self.code.function.blocks[block].take_terminator().successors();
        self.code.switch_to(block);
        let parameters = self.code.parameters(block);
        self.pool.iter_mut().zip(&parameters[1..]).for_each(|(values, &parameter)| values.push(parameter));
        (0..self.random.u8(..7)).for_each(|_| self.step());

        let left = self.code.binary_with(BinaryOp::Sub, parameters[0], 1);
        let (exit, is_done) = (self.code.block(&[]), self.code.compare_with(Condition::Eq, left, 0));
        self.code.function.blocks[exit].terminator = Terminator::Return(Values::from_slice(&[self.pick(0)]));
        self.code.exit_if(is_done, exit);
        let bits = self.code.binary_with(BinaryOp::And, left, self.random.i64(1..8));
        let condition = self.code.compare_with(Condition::Eq, bits, 0);
        let [then, otherwise] =
            [0, 1].map(|side| Edge::new(targets[side], &[left, self.pick(0), self.pick(1), self.pick(2)]));
        self.code.branch(condition, then, otherwise);
    }

    fn step(&mut self) {
        let depth = self.random.usize(1..DEPTHS);
        let (owner, part, text) = (self.pick(depth), self.pick(depth - 1), self.pick(0));
        let piece = self.code.constant(Constant::Str("abc".into()));
        match self.random.u8(..12) {
            0..=3 => self.make(depth - 1, Op::Get(SlotId::new(depth - 1)), &[owner]),
            4 => self.make(depth, Op::New(ShapeId::new(depth - 1)), &[part]),
            5 => self.code.effect(Op::Set(SlotId::new(depth - 1)), &[owner, part]),
            6 => self.make(0, Op::Append, &[text, piece]),
            7 => {
                let inner = self.pick(1);
                self.code.effect(Op::AppendField(SlotId::new(0)), &[inner, piece]);
            }
            8 => self.invoke(text),
            _ => {
                let length = primitive(&mut self.code, Primitive::StrLen, &[text], Type::Word);
                let seen = self.code.value(Op::GetGlobal(SlotId::new(2)), &[], Type::Word);
                let seen = self.code.binary(BinaryOp::Add, seen, length);
                self.code.effect(Op::SetGlobal(SlotId::new(2)), &[seen]);
            }
        }
    }

    fn invoke(&mut self, text: ValueId) {
        let (normal, error) = (self.code.block(&[Type::Ref]), self.code.cold_block(&[Type::Ref]));
        let (join, arguments) = (self.code.block(&[Type::Ref]), Values::from_slice(&[self.pick(2), text]));
        self.code.terminate(Terminator::Invoke {
            function: FunctionId::new(0),
            arguments,
            normal,
            error,
            origin: None,
        });
        for (block, inner) in [(normal, self.code.parameters(normal)[0]), (error, self.pick(1))] {
            self.code.switch_to(block);
            self.code.jump(join, &[inner]);
        }
        self.code.switch_to(join);
        self.pool[1].push(self.code.parameters(join)[0]);
    }

    fn make(&mut self, depth: usize, op: Op, operands: &[ValueId]) {
        let value = self.code.value(op, operands, Type::Ref);
        self.pool[depth].push(value);
    }

    fn pick(&mut self, depth: usize) -> ValueId {
        self.pool[depth][self.random.usize(..self.pool[depth].len())]
    }
}

fn without_appends(mut function: Function) -> Function {
    for block in function.blocks.keys() {
        for inst in std::mem::take(&mut function.blocks[block].insts) {
            let insts = match (&inst.op, &inst.operands[..]) {
                (Op::Append, _) => vec![Inst { op: Op::Concat, ..inst }],
                (&Op::AppendField(slot), &[object, piece]) => {
                    let (old, new) = (function.add_value(Type::Ref), function.add_value(Type::Ref));
                    vec![
                        Inst::new(Op::Get(slot), &[object], &[old], None),
                        Inst::new(Op::Concat, &[old, piece], &[new], None),
                        Inst::new(Op::Set(slot), &[object, new], &[], None),
                    ]
                }
                _ => vec![inst],
            };
            function.blocks[block].insts.extend(insts);
        }
    }
    function
}

/// Calls the function on fresh objects, and prints what it saw and what it gave.
fn exercise(code: &mut FunctionBuilder, function: FunctionId) {
    let (steps, zero, half) = (code.word(STEPS), code.word(0), code.constant(Constant::Str("start".into())));
    code.effect(Op::SetGlobal(SlotId::new(2)), &[zero]);
    let text = code.value(Op::Concat, &[half, half], Type::Ref);
    let inner = code.value(Op::New(ShapeId::new(0)), &[text], Type::Ref);
    let outer = code.value(Op::New(ShapeId::new(1)), &[inner], Type::Ref);
    let result = code.value(Op::Call(function), &[steps, half, inner, outer], Type::Ref);
    let seen = code.value(Op::GetGlobal(SlotId::new(2)), &[], Type::Word);
    let seen = code.value(Op::Tag, &[seen], Type::Int);
    let seen = int_to_str(code, seen);
    let line = code.value(Op::Concat, &[seen, result], Type::Ref);
    print_line(code, line);
}

#[test]
fn counts_are_right_in_any_flow() {
    let mut module = lucid_mir::text::parse(DECLARATIONS).unwrap();
    let mut code = FunctionBuilder::new("main", &[], &[Type::Word]);
    for function in (0..FUNCTIONS).map(Generator::function) {
        exercise(&mut code, module.functions.push(without_appends(function.clone())));
        exercise(&mut code, module.functions.push(function));
    }
    let status = code.word(0);
    code.terminate(Terminator::Return(Values::from_slice(&[status])));
    module.main = module.functions.push(code.finish());

    let printed = run(module, &[]);
    let lines: Vec<_> = printed.lines().collect();
    assert_eq!(lines.len() as u64, 2 * FUNCTIONS);
    lines.chunks(2).enumerate().for_each(|(seed, pair)| assert_eq!(pair[0], pair[1], "seed {seed}"));
}
