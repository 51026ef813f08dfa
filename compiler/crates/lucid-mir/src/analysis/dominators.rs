//! The dominator tree, by the iterative method of Cooper, Harvey and Kennedy.

use super::Cfg;
use crate::ir::BlockId;
use cranelift_entity::SecondaryMap;
use smallvec::SmallVec;

pub struct Dominators {
    parents: SecondaryMap<BlockId, Option<BlockId>>,
    children: SecondaryMap<BlockId, SmallVec<[BlockId; 2]>>,
    walk: Vec<Visit>,
    /// Where `walk` enters and leaves each block.
    spans: SecondaryMap<BlockId, (u32, u32)>,
}

/// A step of a depth-first walk of the tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visit {
    Enter(BlockId),
    Leave(BlockId),
}

impl Dominators {
    pub fn new(cfg: &Cfg) -> Self {
        let order = cfg.order();
        let mut parents = SecondaryMap::new();
        let mut children: SecondaryMap<_, SmallVec<[BlockId; 2]>> = SecondaryMap::new();
        for (&block, parent) in order.iter().zip(parent_positions(cfg)).skip(1) {
            parents[block] = Some(order[parent]);
            children[order[parent]].push(block);
        }
        let mut walk = Vec::with_capacity(2 * order.len());
        let mut spans: SecondaryMap<BlockId, (u32, u32)> = SecondaryMap::new();
        let mut pending = vec![Visit::Enter(order[0])];
        while let Some(visit) = pending.pop() {
            match visit {
                Visit::Enter(block) => {
                    spans[block].0 = walk.len() as u32;
                    pending.push(Visit::Leave(block));
                    pending.extend(children[block].iter().rev().map(|&child| Visit::Enter(child)));
                }
                Visit::Leave(block) => spans[block].1 = walk.len() as u32,
            }
            walk.push(visit);
        }
        Dominators { parents, children, walk, spans }
    }

    /// The immediate dominator, which only the entry lacks.
    pub fn parent(&self, block: BlockId) -> Option<BlockId> {
        self.parents[block]
    }

    /// In reverse postorder.
    pub fn children(&self, block: BlockId) -> &[BlockId] {
        &self.children[block]
    }

    /// Both blocks are reachable. A block dominates itself.
    pub fn dominates(&self, above: BlockId, below: BlockId) -> bool {
        let (enter, leave) = self.spans[above];
        (enter..leave).contains(&self.spans[below].0)
    }

    /// For passes that keep a scope of facts. Unless flow is irreducible, it enters a block after every predecessor
    /// that the block does not dominate.
    pub fn walk(&self) -> &[Visit] {
        &self.walk
    }
}

/// For each position in the order, that of the block's immediate dominator.
fn parent_positions(cfg: &Cfg) -> Vec<usize> {
    const UNKNOWN: usize = usize::MAX;
    let mut parents = vec![UNKNOWN; cfg.order().len()];
    parents[0] = 0;
    loop {
        let mut changed = false;
        for (position, &block) in cfg.order().iter().enumerate().skip(1) {
            // Latest first, so that the many predecessors of a shared handler climb the tree once between them.
            let predecessors = cfg.predecessors(block).iter().rev().map(|&predecessor| cfg.position(predecessor));
            let common = predecessors.filter(|&known| parents[known] != UNKNOWN).reduce(|mut a, mut b| {
                while a != b {
                    if a > b { a = parents[a] } else { b = parents[b] }
                }
                a
            });
            let parent = common.expect("a predecessor comes earlier in the order");
            changed |= std::mem::replace(&mut parents[position], parent) != parent;
        }
        if !changed {
            return parents;
        }
    }
}
