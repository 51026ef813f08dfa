//! The control-flow graph of the blocks that the entry reaches.

use crate::ir::{BlockId, Function};
use cranelift_entity::{EntityRef, EntitySet, SecondaryMap};
use smallvec::SmallVec;

pub struct Cfg {
    order: Vec<BlockId>,
    positions: SecondaryMap<BlockId, Option<u32>>,
    predecessors: SecondaryMap<BlockId, SmallVec<[BlockId; 2]>>,
}

impl Cfg {
    pub fn new(function: &Function) -> Self {
        Self::of_blocks(function, |_| true)
    }

    /// The graph as it would be if no edge to a cold block were ever taken.
    pub fn of_warm_blocks(function: &Function) -> Self {
        Self::of_blocks(function, |block| !function.blocks[block].is_cold)
    }

    fn of_blocks(function: &Function, includes: impl Fn(BlockId) -> bool) -> Self {
        let mut order = Vec::new();
        // A successor that is walked early lands late in the order, so cold blocks go first and `then` last.
        let successors = |block: BlockId| {
            let mut successors = function.blocks[block].terminator.successors();
            successors.retain(|successor| includes(*successor));
            successors.reverse();
            successors.sort_by_key(|&successor| !function.blocks[successor].is_cold);
            successors.into_iter()
        };
        postorder(function.entry, &mut EntitySet::new(), successors, &mut order);
        order.reverse();
        let mut positions = SecondaryMap::with_capacity(function.blocks.len());
        let mut predecessors: SecondaryMap<_, SmallVec<_>> = SecondaryMap::with_capacity(function.blocks.len());
        for (position, &block) in (0..).zip(&order) {
            positions[block] = Some(position);
            for successor in function.blocks[block].terminator.successors().into_iter().filter(|&next| includes(next)) {
                predecessors[successor].push(block);
            }
        }
        Cfg { order, positions, predecessors }
    }

    /// The reachable blocks in reverse postorder: each comes after its dominators.
    pub fn order(&self) -> &[BlockId] {
        &self.order
    }

    pub fn is_reachable(&self, block: BlockId) -> bool {
        self.positions[block].is_some()
    }

    /// The place of a reachable block in [`Self::order`].
    pub fn position(&self, block: BlockId) -> usize {
        self.positions[block].expect("the block is reachable") as usize
    }

    /// A reachable block for each edge that leads here, so one block may be listed twice. They are in order.
    pub fn predecessors(&self, block: BlockId) -> &[BlockId] {
        &self.predecessors[block]
    }

    /// Whether an edge from this block or a later one leads here. Every cycle has such a block, even an irreducible one.
    pub fn is_cycle_head(&self, block: BlockId) -> bool {
        self.predecessors(block).last().is_some_and(|&last| self.position(last) >= self.position(block))
    }

    pub fn has_cycle(&self) -> bool {
        self.order.iter().any(|&block| self.is_cycle_head(block))
    }
}

/// Appends the nodes that `root` reaches without passing one in `seen`, each after those that it leads to.
pub(super) fn postorder<Node: EntityRef, Successors: Iterator<Item = Node>>(
    root: Node,
    seen: &mut EntitySet<Node>,
    successors: impl Fn(Node) -> Successors,
    order: &mut Vec<Node>,
) {
    if !seen.insert(root) {
        return;
    }
    let mut path = vec![(root, successors(root))];
    while let Some((node, rest)) = path.last_mut() {
        match rest.find(|&next| seen.insert(next)) {
            Some(next) => path.push((next, successors(next))),
            None => {
                order.push(*node);
                path.pop();
            }
        }
    }
}
