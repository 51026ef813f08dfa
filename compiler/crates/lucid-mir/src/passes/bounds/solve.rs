//! Finds the intervals of all holders together.
//!
//! Each function is walked on the assumption that what it reads lies in the intervals so far, which then grow to cover
//! what it writes. Once none grows, the assumption holds. Further walks from there give tighter intervals that are as
//! true.

use super::{Holder, Links, filled_by, filled_on_leaving, read_by, read_on_entering};
use crate::analysis::{CallGraph, Cfg};
use crate::ir::*;
use crate::passes::ranges::{Given, Interval, Point, visit};
use cranelift_entity::{EntitySet, SecondaryMap};
use rustc_hash::FxHashMap;

/// How often an interval grows by just what it must, before it leaps to the next bound that matters.
const EXACT_GROWTHS: u8 = 2;
const TIGHTENING_ROUNDS: usize = 2;

/// A holder that nothing fills is absent.
pub(super) type Intervals = FxHashMap<Holder, Interval>;

pub(super) fn intervals(module: &Module) -> Intervals {
    let callers_first: Vec<_> = CallGraph::new(module).components().iter().rev().flatten().copied().collect();
    let mut solver = Solver { module, reads: SecondaryMap::new() };
    let mut readers: FxHashMap<Holder, Vec<FunctionId>> = FxHashMap::default();
    for &id in &callers_first {
        solver.reads[id] = reads_of(module, id);
        solver.reads[id].iter().for_each(|&(holder, _)| readers.entry(holder).or_default().push(id));
    }

    let (mut intervals, mut growths) = (solver.at_start(), FxHashMap::<Holder, u8>::default());
    let mut settled = EntitySet::new();
    while callers_first.iter().any(|&id| !settled.contains(id)) {
        for &id in &callers_first {
            if !settled.insert(id) {
                continue;
            }
            let mut written = Intervals::default();
            solver.walk(id, &intervals, &mut written);
            for (holder, new) in written {
                let grown = match intervals.get(&holder) {
                    None => new,
                    Some(&old) if new.is_within(old) => continue,
                    Some(&old) => {
                        let count = growths.entry(holder).or_default();
                        *count += 1;
                        if *count <= EXACT_GROWTHS { old.join(new) } else { old.widened_to(new) }
                    }
                };
                intervals.insert(holder, grown);
                readers.get(&holder).into_iter().flatten().for_each(|&reader| _ = settled.remove(reader));
            }
        }
    }

    for _ in 0..TIGHTENING_ROUNDS {
        let mut written = solver.at_start();
        callers_first.iter().for_each(|&id| solver.walk(id, &intervals, &mut written));
        intervals.iter_mut().for_each(|(holder, old)| *old = written.get(holder).map_or(*old, |new| new.meet(*old)));
    }
    intervals
}

/// The ints that a function takes from holders.
fn reads_of(module: &Module, id: FunctionId) -> Vec<(Holder, ValueId)> {
    let (function, mut reads) = (&module.functions[id], Vec::new());
    let cfg = Cfg::new(function);
    let mut add = |links: Links, values: &[ValueId]| {
        let linked = links.into_iter().map(|(holder, position)| (holder, values[position]));
        reads.extend(linked.filter(|&(_, value)| function.ty(value) == Type::Int));
    };
    for (block, links) in read_on_entering(id, function, cfg.order()) {
        add(links, &function.blocks[block].parameters);
    }
    for inst in cfg.order().iter().flat_map(|&block| &function.blocks[block].insts) {
        add(read_by(module, inst), &inst.results);
    }
    reads
}

struct Solver<'a> {
    module: &'a Module,
    reads: SecondaryMap<FunctionId, Vec<(Holder, ValueId)>>,
}

impl Solver<'_> {
    /// Module variables start as zero.
    fn at_start(&self) -> Intervals {
        let ints = self.module.globals.iter().filter(|&&slot| self.module.slots[slot].storage == Storage::Int);
        ints.map(|&slot| (Holder::Slot(slot), Interval::exactly(0))).collect()
    }

    /// Adds what the function writes.
    fn walk(&self, id: FunctionId, assumed: &Intervals, written: &mut Intervals) {
        let (function, mut given) = (&self.module.functions[id], Given::new());
        for (holder, value) in &self.reads[id] {
            // Code that reads what nothing fills does not run, so anything may be assumed of it.
            given[*value] = assumed.get(holder).copied().unwrap_or(Interval::exactly(0));
        }
        visit(function, self.module, &given, |point, facts| {
            let (links, values) = match point {
                Point::Start(_) => return,
                Point::Inst(inst) => (filled_by(self.module, inst), &inst.operands[..]),
                Point::End(block) => {
                    let terminator = &function.blocks[block].terminator;
                    (filled_on_leaving(id, terminator), terminator.own_operands())
                }
            };
            for (holder, value) in links.into_iter().map(|(holder, position)| (holder, values[position])) {
                if function.ty(value) == Type::Int {
                    let new = facts.of(value);
                    written.entry(holder).and_modify(|old| *old = old.join(new)).or_insert(new);
                }
            }
        });
    }
}
