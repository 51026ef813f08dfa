//! Turns variables back into SSA values, by the method of Cytron and others.
//!
//! A *variable* is a value that is defined more than once, or by a `Copy`. It gets a parameter in each block of its
//! definitions' iterated dominance frontier where it is live. A walk of the dominator tree then gives each definition
//! a value of its own, and each use the latest one. A use that no definition reaches reads zero.

use crate::analysis::{Cfg, Dominators, Visit};
use crate::ir::*;
use cranelift_entity::{EntitySet, SecondaryMap};
use smallvec::SmallVec;

type Blocks = SmallVec<[BlockId; 2]>;

pub(crate) fn restore_ssa(function: &mut Function) {
    let cfg = Cfg::new(function);
    let dominators = Dominators::new(&cfg);
    let variables = find_variables(function, &cfg);
    place_parameters(function, &cfg, &dominators, &variables);
    rename(function, &dominators, &variables);
}

fn find_variables(function: &Function, cfg: &Cfg) -> EntitySet<ValueId> {
    let (mut defined, mut variables) = (EntitySet::new(), EntitySet::new());
    for block in cfg.order().iter().map(|&block| &function.blocks[block]) {
        variables.extend(block.definitions().filter(|&value| !defined.insert(value)));
        variables.extend(block.insts.iter().filter(|inst| inst.op == Op::Copy).map(|inst| inst.results[0]));
    }
    variables
}

#[derive(Clone, Default)]
struct Occurrences {
    defined_in: Blocks,
    /// The blocks that use it before they define it.
    wanted_in: Blocks,
}

impl Occurrences {
    fn note_definition(&mut self, block: BlockId) {
        if self.defined_in.last() != Some(&block) {
            self.defined_in.push(block);
        }
    }

    fn note_use(&mut self, block: BlockId) {
        if self.defined_in.last() != Some(&block) && self.wanted_in.last() != Some(&block) {
            self.wanted_in.push(block);
        }
    }
}

fn find_occurrences(
    function: &Function,
    cfg: &Cfg,
    variables: &EntitySet<ValueId>,
) -> SecondaryMap<ValueId, Occurrences> {
    let mut found: SecondaryMap<ValueId, Occurrences> = SecondaryMap::new();
    let is_variable = |value: &&ValueId| variables.contains(**value);
    for &id in cfg.order() {
        let block = &function.blocks[id];
        block.parameters.iter().filter(is_variable).for_each(|&value| found[value].note_definition(id));
        for inst in &block.insts {
            inst.operands.iter().filter(is_variable).for_each(|&value| found[value].note_use(id));
            inst.results.iter().filter(is_variable).for_each(|&value| found[value].note_definition(id));
        }
        block.terminator.for_each_operand(|value| {
            if variables.contains(value) {
                found[value].note_use(id);
            }
        });
    }
    found
}

fn dominance_frontiers(cfg: &Cfg, dominators: &Dominators) -> SecondaryMap<BlockId, Blocks> {
    let mut frontiers: SecondaryMap<BlockId, Blocks> = SecondaryMap::new();
    for &join in cfg.order() {
        for &predecessor in cfg.predecessors(join) {
            let mut block = predecessor;
            while Some(block) != dominators.parent(join) && frontiers[block].last() != Some(&join) {
                frontiers[block].push(join);
                block = dominators.parent(block).expect("the climb ends at the join's dominator");
            }
        }
    }
    frontiers
}

/// Each new parameter, and each argument for it, is the variable itself.
fn place_parameters(function: &mut Function, cfg: &Cfg, dominators: &Dominators, variables: &EntitySet<ValueId>) {
    let frontiers = dominance_frontiers(cfg, dominators);
    let mut added: SecondaryMap<BlockId, Values> = SecondaryMap::new();
    // Each block is marked with the latest variable that it defines, or that is live on entry to it.
    let mut defines: SecondaryMap<BlockId, Option<ValueId>> = SecondaryMap::new();
    let mut live = defines.clone();
    let mut pending = Vec::new();
    for (variable, occurrences) in find_occurrences(function, cfg, variables).iter() {
        if occurrences.wanted_in.is_empty() {
            continue;
        }
        occurrences.defined_in.iter().for_each(|&block| defines[block] = Some(variable));
        pending.extend(&occurrences.wanted_in);
        while let Some(block) = pending.pop() {
            if live[block].replace(variable) != Some(variable) {
                pending.extend(cfg.predecessors(block).iter().filter(|&&from| defines[from] != Some(variable)));
            }
        }
        pending.extend(&occurrences.defined_in);
        while let Some(block) = pending.pop() {
            for &join in &frontiers[block] {
                if live[join] == Some(variable) && added[join].last() != Some(&variable) {
                    added[join].push(variable);
                    pending.push(join);
                }
            }
        }
    }
    for &id in cfg.order() {
        let block = &mut function.blocks[id];
        block.parameters.extend(&added[id]);
        for edge in block.terminator.edges_mut() {
            edge.arguments.extend_from_slice(&added[edge.block]);
        }
    }
}

fn rename(function: &mut Function, dominators: &Dominators, variables: &EntitySet<ValueId>) {
    let mut blocks = std::mem::take(&mut function.blocks);
    let mut renamer = Renamer { function, variables, latest: SecondaryMap::new(), undo: Vec::new(), zeros: Vec::new() };
    let mut marks = Vec::new();
    for &visit in dominators.walk() {
        match visit {
            Visit::Enter(block) => {
                marks.push(renamer.undo.len());
                renamer.block(&mut blocks[block]);
            }
            Visit::Leave(_) => {
                let mark = marks.pop().expect("the block was entered");
                renamer.undo.drain(mark..).rev().for_each(|(variable, value)| renamer.latest[variable] = value);
            }
        }
    }
    let zeros = renamer.zeros;
    blocks[function.entry].insts.splice(0..0, zeros);
    function.blocks = blocks;
}

struct Renamer<'a> {
    function: &'a mut Function,
    variables: &'a EntitySet<ValueId>,
    latest: SecondaryMap<ValueId, Option<ValueId>>,
    undo: Vec<(ValueId, Option<ValueId>)>,
    zeros: Vec<Inst>,
}

impl Renamer<'_> {
    fn block(&mut self, block: &mut Block) {
        block.parameters.iter_mut().for_each(|value| self.define(value));
        block.insts.retain_mut(|inst| {
            inst.operands.iter_mut().for_each(|value| self.read(value));
            if inst.op == Op::Copy {
                self.assign(inst.results[0], inst.operands[0]);
                return false;
            }
            inst.results.iter_mut().for_each(|value| self.define(value));
            true
        });
        block.terminator.for_each_operand_mut(|value| self.read(value));
    }

    fn define(&mut self, value: &mut ValueId) {
        if self.variables.contains(*value) {
            let fresh = self.function.add_value_like(*value);
            self.assign(std::mem::replace(value, fresh), fresh);
        }
    }

    fn assign(&mut self, variable: ValueId, value: ValueId) {
        self.undo.push((variable, self.latest[variable].replace(value)));
    }

    fn read(&mut self, value: &mut ValueId) {
        if self.variables.contains(*value) {
            *value = self.latest[*value].unwrap_or_else(|| {
                let ty = self.function.ty(*value);
                let zero = self.function.add_value(ty);
                self.zeros.push(Inst::new(Op::Constant(Constant::zero(ty)), &[], &[zero], None));
                zero
            });
        }
    }
}
