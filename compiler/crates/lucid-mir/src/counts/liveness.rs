//! Which values are needed at the start of each block, found by walking back from each use to the definition.

use crate::analysis::Cfg;
use crate::ir::{BlockId, Function, ValueId};
use cranelift_entity::SecondaryMap;
use std::collections::BTreeSet;

/// The block that defines each value.
pub(super) type Homes = SecondaryMap<ValueId, Option<BlockId>>;

pub(super) fn homes(function: &Function, cfg: &Cfg) -> Homes {
    let mut homes = Homes::with_capacity(function.values.len());
    for &block in cfg.order() {
        function.blocks[block].definitions().for_each(|value| homes[value] = Some(block));
    }
    homes
}

pub(super) struct Liveness {
    /// In order, and without the block's own parameters.
    at_start: SecondaryMap<BlockId, Vec<ValueId>>,
}

impl Liveness {
    /// `needs` gives the values that a use of one keeps live. Their definitions dominate that use.
    pub(super) fn new<Needs: IntoIterator<Item = ValueId>>(
        function: &Function,
        cfg: &Cfg,
        needs: impl Fn(ValueId) -> Needs,
    ) -> Liveness {
        let homes = homes(function, cfg);
        let mut uses = Vec::new();
        for &block in cfg.order() {
            function.blocks[block].for_each_operand(|used| uses.extend(needs(used).into_iter().map(|it| (it, block))));
        }
        uses.sort_unstable();
        let mut at_start: SecondaryMap<BlockId, Vec<ValueId>> = SecondaryMap::with_capacity(function.blocks.len());
        let mut pending = Vec::new();
        for (value, block) in uses {
            pending.push(block);
            while let Some(block) = pending.pop() {
                if homes[value] != Some(block) && at_start[block].last() != Some(&value) {
                    at_start[block].push(value);
                    pending.extend(cfg.predecessors(block));
                }
            }
        }
        Liveness { at_start }
    }

    pub(super) fn is_live_into(&self, block: BlockId, value: ValueId) -> bool {
        self.at_start[block].binary_search(&value).is_ok()
    }

    /// The values that some successor needs, apart from what its edge passes.
    pub(super) fn after(&self, function: &Function, block: BlockId) -> BTreeSet<ValueId> {
        let successors = function.blocks[block].terminator.successors();
        successors.into_iter().flat_map(|next| &self.at_start[next]).copied().collect()
    }
}
