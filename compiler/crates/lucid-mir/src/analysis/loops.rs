//! Natural loops and their nesting. A cycle that can be entered at two blocks is not one.

use super::{Cfg, Dominators};
use crate::ir::BlockId;
use cranelift_entity::{PrimaryMap, SecondaryMap, entity_impl};

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LoopId(u32);
entity_impl!(LoopId, "loop");

pub struct Loop {
    pub header: BlockId,
    pub parent: Option<LoopId>,
    /// 1 for a loop inside no other.
    pub depth: u32,
    /// In reverse postorder, with those of inner loops.
    pub blocks: Vec<BlockId>,
}

pub struct Loops {
    /// An inner loop comes before the loops around it.
    pub all: PrimaryMap<LoopId, Loop>,
    innermost: SecondaryMap<BlockId, Option<LoopId>>,
}

impl Loops {
    pub fn new(cfg: &Cfg, dominators: &Dominators) -> Self {
        let mut loops = Loops { all: PrimaryMap::new(), innermost: SecondaryMap::new() };
        for &header in cfg.order().iter().rev() {
            let latches = cfg.predecessors(header).iter().filter(|&&from| dominators.dominates(header, from));
            let pending: Vec<BlockId> = latches.copied().collect();
            if !pending.is_empty() {
                loops.gather(cfg, header, pending);
            }
        }
        for id in loops.all.keys().rev() {
            loops.all[id].depth = loops.all[id].parent.map_or(1, |parent| loops.all[parent].depth + 1);
        }
        for &block in cfg.order() {
            let mut around = loops.innermost[block];
            while let Some(id) = around {
                loops.all[id].blocks.push(block);
                around = loops.all[id].parent;
            }
        }
        loops
    }

    pub fn innermost(&self, block: BlockId) -> Option<LoopId> {
        self.innermost[block]
    }

    /// The loops that hold a block, from the inside out.
    pub fn around(&self, block: BlockId) -> impl Iterator<Item = LoopId> {
        std::iter::successors(self.innermost[block], |&id| self.all[id].parent)
    }

    /// The number of loops that hold a block.
    pub fn depth(&self, block: BlockId) -> u32 {
        self.innermost[block].map_or(0, |id| self.all[id].depth)
    }

    pub fn contains(&self, id: LoopId, block: BlockId) -> bool {
        self.around(block).any(|around| around == id)
    }

    /// The loop whose header this is.
    pub fn headed_by(&self, block: BlockId) -> Option<LoopId> {
        self.innermost[block].filter(|&id| self.all[id].header == block)
    }

    /// Walks back from a loop's latches to its header, stepping over the inner loops that are already known.
    fn gather(&mut self, cfg: &Cfg, header: BlockId, mut pending: Vec<BlockId>) {
        let id = self.all.push(Loop { header, parent: None, depth: 0, blocks: Vec::new() });
        self.innermost[header] = Some(id);
        while let Some(block) = pending.pop() {
            match self.around(block).last() {
                None => {
                    self.innermost[block] = Some(id);
                    pending.extend(cfg.predecessors(block));
                }
                Some(inner) if inner != id => {
                    self.all[inner].parent = Some(id);
                    pending.extend(cfg.predecessors(self.all[inner].header));
                }
                Some(_) => {}
            }
        }
    }
}
