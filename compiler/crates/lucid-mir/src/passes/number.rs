//! Value numbering: an operation gives way to an equal one that dominates it, and a load to the last load or store.
//! A call of a pure function counts as such an operation.
//!
//! The pass walks the dominator tree. Each alias class has a *generation*, which changes whenever something may write
//! to it, and a load is keyed by its operands and the generation that it reads. At a join, the generations change for
//! all that any path from the join's dominator may write. A condition is also known below a branch on it.

use crate::analysis::{Cfg, Definitions, Dominators, Place, Places, Visit, Writes};
use crate::ir::*;
use crate::rewrite::Replacements;
use cranelift_entity::{EntitySet, SecondaryMap};
use rustc_hash::FxHashMap;

pub(crate) fn run(function: &mut Function, module: &Module, writes: &Writes, pure: &EntitySet<FunctionId>) {
    let cfg = Cfg::new(function);
    let dominators = Dominators::new(&cfg);
    let written_before = written_on_the_way(function, &cfg, &dominators, writes);
    let mut numbering = Numbering {
        definitions: Definitions::new(function, &cfg),
        block: function.entry,
        function,
        module,
        dominators: &dominators,
        available: FxHashMap::default(),
        truths: FxHashMap::default(),
        generations: vec![0; Places::CLASSES],
        newest_generation: 0,
        undo: Vec::new(),
        replacements: Replacements::default(),
        constants: Vec::new(),
        repeated_calls: Vec::new(),
    };
    let mut marks = Vec::new();
    for &visit in dominators.walk() {
        match visit {
            Visit::Enter(block) => {
                marks.push(numbering.undo.len());
                numbering.block = block;
                numbering.overwrite(&written_before[block]);
                if let [predecessor] = *cfg.predecessors(block) {
                    numbering.learn_from_branch(predecessor);
                }
                numbering.number_block(writes, pure);
            }
            Visit::Leave(_) => {
                let mark = marks.pop().expect("the block was entered");
                numbering.undo.drain(mark..).rev().for_each(|(class, old)| numbering.generations[class] = old);
            }
        }
    }
    let Numbering { replacements, constants, repeated_calls, .. } = numbering;
    repeated_calls.into_iter().rev().for_each(|(block, index)| _ = function.blocks[block].insts.remove(index));
    replacements.pass_on_names(function);
    function.blocks[function.entry].insts.splice(0..0, constants);
}

/// For each block, what may be written between the end of its immediate dominator and its start.
fn written_on_the_way(
    function: &Function,
    cfg: &Cfg,
    dominators: &Dominators,
    writes: &Writes,
) -> SecondaryMap<BlockId, Places> {
    let mut within: SecondaryMap<BlockId, Places> = SecondaryMap::new();
    cfg.order().iter().for_each(|&block| within[block] = writes.of_block(&function.blocks[block]));
    let mut before: SecondaryMap<BlockId, Places> = SecondaryMap::new();
    let mut climbed_for: SecondaryMap<BlockId, Option<(BlockId, u32)>> = SecondaryMap::new();
    for round in 0.. {
        let mut changed = false;
        for &join in cfg.order().iter().filter(|&&block| cfg.predecessors(block).len() > 1) {
            let mut places = before[join];
            for &predecessor in cfg.predecessors(join) {
                let path = std::iter::successors(Some(predecessor), |&block| dominators.parent(block));
                for block in path.take_while(|&block| Some(block) != dominators.parent(join)) {
                    if climbed_for[block].replace((join, round)) == Some((join, round)) {
                        break;
                    }
                    places.add(&within[block]);
                    places.add(&before[block]);
                }
            }
            changed |= std::mem::replace(&mut before[join], places) != places;
        }
        if !changed {
            break;
        }
    }
    before
}

#[derive(PartialEq, Eq, Hash)]
struct Key {
    op: Op,
    operands: Values,
    generation: u32,
}

/// An entry of either table holds in the blocks that its own block dominates. The walk never returns to a subtree, so
/// an entry that no longer holds is simply overwritten.
struct Numbering<'a> {
    function: &'a mut Function,
    module: &'a Module,
    dominators: &'a Dominators,
    definitions: Definitions,
    block: BlockId,
    available: FxHashMap<Key, (BlockId, Values)>,
    truths: FxHashMap<ValueId, (BlockId, bool)>,
    generations: Vec<u32>,
    newest_generation: u32,
    undo: Vec<(usize, u32)>,
    replacements: Replacements,
    constants: Vec<Inst>,
    /// The positions of calls that gave way, in order. Nothing else would remove them.
    repeated_calls: Vec<(BlockId, usize)>,
}

impl Numbering<'_> {
    fn overwrite(&mut self, places: &Places) {
        self.newest_generation += 1;
        for class in places.classes() {
            self.undo.push((class, std::mem::replace(&mut self.generations[class], self.newest_generation)));
        }
    }

    fn learn_from_branch(&mut self, predecessor: BlockId) {
        let Terminator::Branch { condition, then, .. } = &self.function.blocks[predecessor].terminator else { return };
        let mut pending = vec![(*condition, then.block == self.block)];
        while let Some((value, holds)) = pending.pop() {
            if self.truth(value).is_some() {
                continue;
            }
            self.truths.insert(value, (self.block, holds));
            if let Some(Inst { op: Op::Binary(op), operands, .. }) = self.definitions.inst(self.function, value)
                && *op == if holds { BinaryOp::And } else { BinaryOp::Or }
            {
                pending.extend(operands.iter().map(|&operand| (operand, holds)));
            }
        }
    }

    fn truth(&self, value: ValueId) -> Option<bool> {
        let &(block, holds) = self.truths.get(&value)?;
        self.dominators.dominates(block, self.block).then_some(holds)
    }

    /// An instruction that gives way stays where it is, unused, so that positions remain true.
    fn number_block(&mut self, writes: &Writes, pure: &EntitySet<FunctionId>) {
        for index in 0..self.function.blocks[self.block].insts.len() {
            let inst = &mut self.function.blocks[self.block].insts[index];
            inst.operands.iter_mut().for_each(|value| *value = self.replacements.resolve(*value));
            let inst = inst.clone();
            match inst.op.effect() {
                Effect::Writes if matches!(inst.op, Op::Call(callee) if pure.contains(callee)) => {
                    if self.share(inst) {
                        self.repeated_calls.push((self.block, index));
                    }
                }
                Effect::Writes => {
                    self.overwrite(&writes.of_op(&inst.op));
                    self.note_store(&inst);
                }
                Effect::Allocates => self.note_contents(&inst),
                Effect::Reads if Place::read_by(&inst.op).is_none() => {}
                // A `Narrow` marks a position, and simplifying shares constants.
                _ if matches!(inst.op, Op::Narrow | Op::Constant(_)) => {}
                _ => _ = self.share(inst),
            }
        }
        let mut terminator = self.function.blocks[self.block].take_terminator();
        terminator.for_each_operand_mut(|value| *value = self.replacements.resolve(*value));
        if let Terminator::Branch { condition, .. } = &mut terminator
            && let Some(holds) = self.truth(*condition).or_else(|| self.truth_by_negation(*condition))
        {
            *condition = self.constant(Constant::Bool(holds));
        }
        self.overwrite(&writes.of_terminator(&terminator));
        self.function.blocks[self.block].terminator = terminator;
    }

    fn truth_by_negation(&self, value: ValueId) -> Option<bool> {
        let Inst { op: Op::Compare(condition), operands, .. } = self.definitions.inst(self.function, value)? else {
            return None;
        };
        if matches!(self.function.ty(operands[0]), Type::Float | Type::Float32) {
            return None;
        }
        let (condition, a, b) = condition.negated(operands[0], operands[1]);
        let negation = self.find(&self.key(Op::Compare(condition), &[a, b]))?[0];
        self.truth(negation).map(|holds| !holds)
    }

    fn key(&self, op: Op, operands: &[ValueId]) -> Key {
        let mut operands: Values = operands.iter().map(|&value| self.definitions.root(self.function, value)).collect();
        if let Op::GetElement(_) = op {
            // An element is the same one after its buffer has moved.
            operands.remove(1);
        }
        let generation = Place::read_by(&op).map_or(0, |place| self.generations[place.class()]);
        Key { op, operands, generation }
    }

    fn find(&self, key: &Key) -> Option<&Values> {
        let (block, results) = self.available.get(key)?;
        self.dominators.dominates(*block, self.block).then_some(results)
    }

    /// Says whether the instruction gave way to an earlier one.
    fn share(&mut self, inst: Inst) -> bool {
        let key = self.key(inst.op, &inst.operands);
        let Some(earlier) = self.find(&key).cloned() else {
            self.available.insert(key, (self.block, inst.results));
            return false;
        };
        inst.results.iter().zip(earlier).for_each(|(&old, new)| self.replacements.insert(old, new));
        true
    }

    fn note(&mut self, load: Op, operands: &[ValueId], value: ValueId) {
        self.available.insert(self.key(load, operands), (self.block, Values::from_slice(&[value])));
    }

    fn note_store(&mut self, inst: &Inst) {
        let load = match inst.op {
            Op::Set(slot) => Op::Get(slot),
            Op::SetGlobal(slot) => Op::GetGlobal(slot),
            Op::SetElement(slot) => Op::GetElement(slot),
            _ => return,
        };
        let (&value, place) = inst.operands.split_last().expect("a store has a value");
        self.note(load, place, value);
    }

    fn note_contents(&mut self, inst: &Inst) {
        let (shape, length) = match inst.op {
            Op::New(shape) => (&self.module.shapes[shape], 0),
            Op::ListOf { shape, length } => (&self.module.shapes[shape], length),
            _ => return,
        };
        match shape.kind {
            ShapeKind::Object => {
                let fields = shape.slots.iter().zip(&inst.operands);
                fields.for_each(|(&slot, &value)| self.note(Op::Get(slot), &inst.results, value));
            }
            ShapeKind::List { family } => {
                let length = self.constant(Constant::Word(length as i64));
                self.note(Op::ListLength(family), &inst.results, length);
            }
            _ => {}
        }
    }

    fn constant(&mut self, constant: Constant) -> ValueId {
        let value = self.function.add_value(constant.ty());
        self.constants.push(Inst::new(Op::Constant(constant), &[], &[value], None));
        value
    }
}
