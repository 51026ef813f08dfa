//! Jump threading: sends an edge straight to where the tests after a join would take it.
//!
//! An inlined `__next__` returns a tag that its caller tests at once, and an inlined generator switches on a state
//! that each path has just set. For each edge that brings a constant or a new object to a join, the pass runs forwards
//! on what it knows for as long as it can decide the way. It then copies that path for this edge alone.
//!
//! Going through the head of a loop peels a turn, and may give the loop a second entry. That only pays for a state
//! machine, so there it knows only the parameters that never hold anything but constants.

use super::simplify::constants::evaluate;
use crate::analysis::{Cfg, Definitions, Object};
use crate::ir::*;
use crate::rewrite::restore_ssa;
use cranelift_entity::{EntitySet, SecondaryMap};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// The most instructions that one path may duplicate, not counting those that fold away.
const MOST_COPIED: usize = 8;
const LONGEST_PATH: usize = 48;

/// Each block to copy, and the edge by which it is left.
type Path = Vec<(BlockId, Edge)>;

pub(crate) fn run(function: &mut Function) -> bool {
    let cfg = Cfg::new(function);
    let definitions = Definitions::new(function, &cfg);
    let states = find_states(function, &cfg, &definitions);
    let mut walker = Walker { function, cfg: &cfg, definitions, states, known: FxHashMap::default() };
    let mut plans = Vec::new();
    for &block in cfg.order() {
        for (index, edge) in function.blocks[block].terminator.edges().into_iter().enumerate() {
            plans.extend(walker.follow(edge).map(|path| (block, index, path)));
        }
    }
    if plans.is_empty() {
        return false;
    }
    for (source, index, path) in plans {
        let (mut from, mut index) = (source, index);
        for (block, edge) in path {
            let Block { parameters, insts, is_cold, .. } = &function.blocks[block];
            let copy = function.blocks.push(Block {
                parameters: parameters.clone(),
                insts: insts.clone(),
                terminator: Terminator::Jump(edge),
                is_cold: *is_cold || function.blocks[from].is_cold,
            });
            function.blocks[from].terminator.edges_mut()[index].block = copy;
            (from, index) = (copy, 0);
        }
    }
    restore_ssa(function);
    true
}

/// The block parameters that get only constants and each other.
fn find_states(function: &Function, cfg: &Cfg, definitions: &Definitions) -> EntitySet<ValueId> {
    let mut states = EntitySet::new();
    let mut flows: SecondaryMap<ValueId, Values> = SecondaryMap::new();
    for edge in cfg.order().iter().flat_map(|&block| function.blocks[block].terminator.edges()) {
        for (&parameter, &argument) in function.blocks[edge.block].parameters.iter().zip(&edge.arguments) {
            states.insert(parameter);
            flows[argument].push(parameter);
        }
    }
    let varies = |&value: &ValueId| !states.contains(value) && definitions.constant(function, value).is_none();
    let mut pending: Vec<ValueId> = flows.keys().filter(varies).collect();
    while let Some(value) = pending.pop() {
        pending.extend(flows[value].iter().filter(|&&parameter| states.remove(parameter)));
    }
    states
}

#[derive(Clone)]
enum Known {
    Constant(Constant),
    Object(ShapeId),
}

struct Walker<'a> {
    function: &'a Function,
    cfg: &'a Cfg,
    definitions: Definitions,
    states: EntitySet<ValueId>,
    /// What holds on the current path alone.
    known: FxHashMap<ValueId, Known>,
}

impl Walker<'_> {
    /// The path up to the last branch that is decided, if there is one.
    fn follow(&mut self, start: &Edge) -> Option<Path> {
        self.known.clear();
        let (mut path, mut useful_length, mut copied) = (Path::new(), 0, 0);
        let mut edge = start;
        while path.len() < LONGEST_PATH && path.iter().all(|(block, _)| *block != edge.block) {
            self.enter(edge);
            let block = &self.function.blocks[edge.block];
            if self.known.is_empty() || block.insts.len() > 4 * MOST_COPIED {
                break;
            }
            copied += block.insts.iter().filter(|inst| !self.step(inst) && inst.op != Op::Narrow).count();
            let Some(next) = self.way_on(&block.terminator).filter(|_| copied <= MOST_COPIED) else { break };
            path.push((edge.block, next.clone()));
            if !matches!(block.terminator, Terminator::Jump(_)) {
                useful_length = path.len();
            }
            edge = next;
        }
        path.truncate(useful_length);
        (useful_length > 0).then_some(path)
    }

    fn enter(&mut self, edge: &Edge) {
        let is_head = self.cfg.is_cycle_head(edge.block);
        let pairs = self.function.blocks[edge.block].parameters.iter().zip(&edge.arguments);
        let usable = pairs.filter(|&(&parameter, _)| !is_head || self.states.contains(parameter));
        let bound: SmallVec<[_; 4]> =
            usable.filter_map(|(&parameter, &argument)| Some((parameter, self.lookup(argument)?))).collect();
        if is_head {
            self.known.clear();
        }
        self.known.extend(bound);
    }

    fn lookup(&self, value: ValueId) -> Option<Known> {
        self.known.get(&value).cloned().or_else(|| {
            match self.definitions.op(self.function, self.definitions.root(self.function, value))? {
                Op::Constant(constant) => Some(Known::Constant(constant.clone())),
                op => Object::given_by(op).shape().map(Known::Object),
            }
        })
    }

    /// Says whether the instruction's result is known.
    fn step(&mut self, inst: &Inst) -> bool {
        let result = self.result(inst);
        result.map(|result| self.known.insert(inst.results[0], result)).is_some()
    }

    fn result(&self, inst: &Inst) -> Option<Known> {
        let operands: SmallVec<[Known; 2]> =
            inst.operands.iter().map(|&value| self.lookup(value)).collect::<Option<_>>()?;
        let truth = |holds| Some(Known::Constant(Constant::Bool(holds)));
        match (&inst.op, &operands[..]) {
            (Op::Narrow, [object]) => Some(object.clone()),
            (Op::HasShape(shapes), [Known::Object(shape)]) => truth(shapes.contains(shape)),
            (Op::HasShape(_), [Known::Constant(Constant::Null)]) => truth(false),
            (Op::Compare(condition), [Known::Object(_), Known::Constant(Constant::Null)]) => {
                truth(*condition == Condition::Ne)
            }
            _ => {
                let constants = operands.iter().map(|known| match known {
                    Known::Constant(constant) => Some(constant),
                    Known::Object(_) => None,
                });
                evaluate(&inst.op, &constants.collect::<Option<SmallVec<[_; 2]>>>()?).map(Known::Constant)
            }
        }
    }

    fn way_on<'t>(&self, terminator: &'t Terminator) -> Option<&'t Edge> {
        if let Terminator::Jump(edge) = terminator {
            return Some(edge);
        }
        match self.known.get(terminator.own_operands().first()?)? {
            Known::Constant(constant) => terminator.edge_for_constant(constant),
            Known::Object(shape) => terminator.edge_for_shape(*shape),
        }
    }
}
