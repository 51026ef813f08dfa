//! Finds intervals for the parameters of loops, by walking the function until they cover all that comes round.
//!
//! In one walk, a parameter covers what its forward edges have just brought, and what it is assumed that its backward
//! edges will. The assumptions start empty and widen until they hold. After that, what a walk finds on the backward
//! edges is true too, and usually tighter.

use super::facts::{Facts, Given};
use super::interval::Interval;
use crate::analysis::{Cfg, Definitions, Dominators, Visit};
use crate::ir::*;
use cranelift_entity::SecondaryMap;

/// If the assumptions still grow after this many walks, they are given up.
const MOST_WALKS: usize = 24;
const TIGHTENING_WALKS: usize = 2;

/// A point of the walk. The facts are those after it.
pub(crate) enum Point<'a> {
    /// The parameters of a block.
    Start(BlockId),
    Inst(&'a Inst),
    /// Just before a block's terminator.
    End(BlockId),
}

type Arrivals = SecondaryMap<ValueId, Option<Interval>>;

/// Shows the visitor each point of the function, each after those that dominate it.
pub(crate) fn visit<'a>(
    function: &'a Function,
    module: &'a Module,
    given: &'a Given,
    visitor: impl FnMut(Point<'a>, &Facts<'a>),
) {
    let cfg = Cfg::new(function);
    let facts = Facts::new(function, module, Definitions::new(function, &cfg), given);
    let heads = cfg.order().iter().filter(|&&block| cfg.is_cycle_head(block));
    let mut carried: Vec<ValueId> = heads.flat_map(|&block| &function.blocks[block].parameters).copied().collect();
    carried.retain(|&value| facts.is_integer(value));
    let mut solver = Solver { dominators: Dominators::new(&cfg), cfg, facts, assumed: Arrivals::new() };
    if !carried.is_empty() {
        solver.settle(&carried);
    }
    solver.walk(visitor);
}

struct Solver<'a> {
    cfg: Cfg,
    dominators: Dominators,
    facts: Facts<'a>,
    assumed: Arrivals,
}

impl<'a> Solver<'a> {
    fn settle(&mut self, carried: &[ValueId]) {
        for walk in 0.. {
            let backward = self.walk(|_, _| {});
            let mut holds = true;
            for &parameter in carried {
                let (held, arrived) = (self.facts.of(parameter), backward[parameter].unwrap_or_default());
                holds &= arrived.is_within(held);
                self.assumed[parameter] = Some(match walk {
                    0 | 1 => held.join(arrived),
                    MOST_WALKS.. => Interval::ANY,
                    _ => held.widened_to(arrived),
                });
            }
            if holds {
                self.assumed = backward;
                break;
            }
        }
        for _ in 1..TIGHTENING_WALKS {
            self.assumed = self.walk(|_, _| {});
        }
    }

    /// Gives what arrives by backward edges.
    fn walk(&mut self, mut visitor: impl FnMut(Point<'a>, &Facts<'a>)) -> Arrivals {
        let Solver { cfg, dominators, facts, assumed } = self;
        let function = facts.function;
        let (mut arrivals, mut backward) = (assumed.clone(), Arrivals::new());
        let mut marks = Vec::new();
        for &visit in dominators.walk() {
            let Visit::Enter(id) = visit else {
                facts.forget_since(marks.pop().expect("the block was entered"));
                continue;
            };
            let block = &function.blocks[id];
            marks.push(facts.mark());
            block.parameters.iter().for_each(|&value| facts.define(value, arrivals[value].unwrap_or_default()));
            if let [predecessor] = *cfg.predecessors(id) {
                let terminator = &function.blocks[predecessor].terminator;
                let index = terminator.successors().iter().position(|&successor| successor == id);
                facts.take_edge(terminator, index.expect("a predecessor leads here"));
            }
            visitor(Point::Start(id), facts);
            for inst in &block.insts {
                facts.step(inst);
                visitor(Point::Inst(inst), facts);
            }
            visitor(Point::End(id), facts);
            for (index, edge) in block.terminator.edges().into_iter().enumerate() {
                let is_backward = cfg.position(edge.block) <= cfg.position(id);
                let arrivals = if is_backward { &mut backward } else { &mut arrivals };
                let mark = facts.mark();
                if !edge.arguments.is_empty() {
                    facts.take_edge(&block.terminator, index);
                }
                for (&parameter, &argument) in function.blocks[edge.block].parameters.iter().zip(&edge.arguments) {
                    let interval = facts.of(argument);
                    arrivals[parameter] = Some(arrivals[parameter].map_or(interval, |known| known.join(interval)));
                }
                facts.forget_since(mark);
            }
        }
        backward
    }
}
