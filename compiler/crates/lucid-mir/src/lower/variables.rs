//! Turns assignments to locals into SSA form, after Braun et al., "Simple and Efficient Construction of Static Single
//! Assignment Form".
//!
//! A read that its own block cannot answer gets a stand-in. Once all edges are known, each stand-in becomes a block
//! parameter, or the one value that reaches it.

use crate::analysis::Cfg;
use crate::ir::{BlockId, Constant, Function, Inst, Op, ValueId};
use cranelift_entity::SecondaryMap;
use lucid_core::LocalId;
use rustc_hash::FxHashMap;

/// A local, and the position of one of its parts.
pub(super) type Variable = (LocalId, usize);

#[derive(Default)]
pub(super) struct Variables {
    /// The value at the end of each block, as far as it is written.
    latest: FxHashMap<(BlockId, Variable), ValueId>,
    stand_ins: Vec<StandIn>,
    replacements: SecondaryMap<ValueId, Option<ValueId>>,
}

/// The value of a variable at the start of a block.
#[derive(Clone, Copy)]
struct StandIn {
    block: BlockId,
    variable: Variable,
    value: ValueId,
}

impl Variables {
    pub(super) fn write(&mut self, block: BlockId, variable: Variable, value: ValueId) {
        self.latest.insert((block, variable), value);
    }

    pub(super) fn read(&mut self, block: BlockId, variable: Variable, stand_in: impl FnOnce() -> ValueId) -> ValueId {
        *self.latest.entry((block, variable)).or_insert_with(|| {
            let value = stand_in();
            self.stand_ins.push(StandIn { block, variable, value });
            value
        })
    }

    pub(super) fn resolve(mut self, function: &mut Function) {
        let cfg = Cfg::new(function);
        let mut merges = self.find_inputs(function, &cfg);
        merges.sort_by_key(|(stand_in, _)| (cfg.position(stand_in.block), stand_in.variable));
        self.drop_trivial(&mut merges);
        for (StandIn { block, value, .. }, inputs) in merges {
            function.blocks[block].parameters.push(value);
            let mut sources: Vec<_> = cfg.predecessors(block).iter().zip(inputs).collect();
            sources.dedup();
            for (&source, input) in sources {
                let edges = function.blocks[source].terminator.edges_mut();
                edges.into_iter().filter(|edge| edge.block == block).for_each(|edge| edge.arguments.push(input));
            }
        }
        for &block in cfg.order() {
            function.blocks[block].for_each_operand_mut(|value| *value = self.replaced(*value));
        }
    }

    /// Each stand-in with its value at the end of each predecessor. Finding those makes more stand-ins.
    fn find_inputs(&mut self, function: &mut Function, cfg: &Cfg) -> Vec<(StandIn, Vec<ValueId>)> {
        let mut merges = Vec::new();
        let mut zeros = Vec::new();
        while let Some(stand_in) = self.stand_ins.pop() {
            if stand_in.block == function.entry {
                let zero = Op::Constant(Constant::zero(function.ty(stand_in.value)));
                zeros.push(Inst::new(zero, &[], &[stand_in.value], None));
            } else if cfg.is_reachable(stand_in.block) {
                let sources = cfg.predecessors(stand_in.block).iter();
                merges.push((stand_in, sources.map(|&source| self.at_end(source, stand_in, function, cfg)).collect()));
            }
        }
        function.blocks[function.entry].insts.splice(0..0, zeros);
        merges
    }

    fn at_end(&mut self, mut block: BlockId, wanted: StandIn, function: &mut Function, cfg: &Cfg) -> ValueId {
        let mut passed = Vec::new();
        while let (&[source], false) = (cfg.predecessors(block), self.latest.contains_key(&(block, wanted.variable))) {
            passed.push(block);
            block = source;
        }
        let value = self.read(block, wanted.variable, || function.add_value_like(wanted.value));
        passed.into_iter().for_each(|block| self.write(block, wanted.variable, value));
        value
    }

    /// Replaces each stand-in that only ever takes one value besides its own.
    fn drop_trivial(&mut self, merges: &mut Vec<(StandIn, Vec<ValueId>)>) {
        loop {
            let before = merges.len();
            merges.retain(|(StandIn { value, .. }, inputs)| {
                let mut others = inputs.iter().map(|&input| self.replaced(input)).filter(|input| input != value);
                let first = others.next().expect("a path from the entry brings a value");
                let is_needed = others.any(|other| other != first);
                if !is_needed {
                    self.replacements[*value] = Some(first);
                }
                is_needed
            });
            if merges.len() == before {
                return;
            }
        }
    }

    fn replaced(&mut self, value: ValueId) -> ValueId {
        let mut last = value;
        while let Some(next) = self.replacements[last] {
            last = next;
        }
        if last != value {
            self.replacements[value] = Some(last);
        }
        last
    }
}
