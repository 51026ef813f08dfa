//! Where each value is defined.

use super::Cfg;
use crate::ir::*;
use cranelift_entity::SecondaryMap;

/// It holds positions, so it stays true while a pass only appends to blocks or changes instructions in place.
#[derive(Default)]
pub struct Definitions {
    /// The block, and the index of the instruction unless the value is a parameter.
    sites: SecondaryMap<ValueId, Option<(BlockId, Option<u32>)>>,
}

impl Definitions {
    pub fn new(function: &Function, cfg: &Cfg) -> Self {
        let mut definitions = Definitions { sites: SecondaryMap::with_capacity(function.values.len()) };
        for &id in cfg.order() {
            let block = &function.blocks[id];
            block.parameters.iter().for_each(|&value| definitions.sites[value] = Some((id, None)));
            block.insts.iter().enumerate().for_each(|(index, inst)| definitions.note(inst, id, index));
        }
        definitions
    }

    /// Records an instruction that is new or has moved.
    pub fn note(&mut self, inst: &Inst, block: BlockId, index: usize) {
        inst.results.iter().for_each(|&value| self.sites[value] = Some((block, Some(index as u32))));
    }

    pub fn block(&self, value: ValueId) -> Option<BlockId> {
        self.sites[value].map(|(block, _)| block)
    }

    /// A parameter has none.
    pub fn inst<'a>(&self, function: &'a Function, value: ValueId) -> Option<&'a Inst> {
        let (block, index) = self.sites[value]?;
        Some(&function.blocks[block].insts[index? as usize])
    }

    pub fn op<'a>(&self, function: &'a Function, value: ValueId) -> Option<&'a Op> {
        self.inst(function, value).map(|inst| &inst.op)
    }

    pub fn constant<'a>(&self, function: &'a Function, value: ValueId) -> Option<&'a Constant> {
        match self.op(function, value)? {
            Op::Constant(constant) => Some(constant),
            _ => None,
        }
    }

    pub fn word(&self, function: &Function, value: ValueId) -> Option<i64> {
        match self.constant(function, value)? {
            Constant::Word(word) => Some(*word),
            _ => None,
        }
    }

    /// The same object as it was before any `Narrow`.
    pub fn root(&self, function: &Function, mut value: ValueId) -> ValueId {
        while let Some(Inst { op: Op::Narrow, operands, .. }) = self.inst(function, value) {
            value = operands[0];
        }
        value
    }
}
