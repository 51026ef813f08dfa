//! From a module to a bundle's body. It leaves out the source text, lines and the names of variables.

use crate::wire::Wire;
use cranelift_entity::SecondaryMap;
use indexmap::IndexSet;
use lucid_core::Primitive;
use lucid_mir::analysis::Cfg;
use lucid_mir::ir::{BlockId, Function, Module, ValueId};
use rustc_hash::FxBuildHasher;

#[derive(Default)]
pub(crate) struct Writer {
    pub(crate) bytes: Vec<u8>,
    /// These two are in the order of first use.
    strings: IndexSet<Vec<u8>, FxBuildHasher>,
    pub(crate) imports: IndexSet<Primitive, FxBuildHasher>,
    /// The positions of the blocks and values of the function at hand.
    pub(crate) blocks: SecondaryMap<BlockId, usize>,
    pub(crate) values: SecondaryMap<ValueId, usize>,
    pub(crate) value_count: usize,
}

/// The tables of strings and imports come first, but are complete only once the rest is written.
pub(crate) fn body(module: &Module) -> Vec<u8> {
    let mut out = Writer::default();
    [module.slots.len(), module.shapes.len(), module.functions.len()].iter().for_each(|size| size.write(&mut out));
    module.slots.values().for_each(|slot| slot.write(&mut out));
    module.shapes.values().for_each(|shape| shape.write(&mut out));
    module.globals.write(&mut out);
    module.main.write(&mut out);
    module.functions.values().for_each(|function| out.function(function));
    let program = std::mem::take(&mut out.bytes);

    let names: Vec<_> = out.imports.iter().map(|primitive| primitive.name().to_owned()).collect();
    names.write(&mut out);
    let imports = std::mem::take(&mut out.bytes);

    out.strings.len().write(&mut out);
    for string in std::mem::take(&mut out.strings) {
        string.len().write(&mut out);
        out.bytes.extend(string);
    }
    [out.bytes, imports, program].concat()
}

impl Writer {
    pub(crate) fn list(&mut self, items: &[impl Wire]) {
        items.len().write(self);
        items.iter().for_each(|item| item.write(self));
    }

    /// Gives its position in the table.
    pub(crate) fn string(&mut self, bytes: Vec<u8>) -> usize {
        self.strings.insert_full(bytes).0
    }

    /// In reverse postorder every value is defined before it is used, and unreachable blocks drop out.
    fn function(&mut self, function: &Function) {
        let cfg = Cfg::new(function);
        cfg.order().iter().enumerate().for_each(|(position, &block)| self.blocks[block] = position);
        self.value_count = 0;
        function.name.write(self);
        function.results.write(self);
        cfg.order().len().write(self);
        for block in cfg.order().iter().map(|&id| &function.blocks[id]) {
            block.is_cold.write(self);
            self.define(function, &block.parameters);
            block.insts.len().write(self);
            for inst in &block.insts {
                inst.op.write(self);
                inst.operands.write(self);
                self.define(function, &inst.results);
            }
            block.terminator.write(self);
        }
    }

    fn define(&mut self, function: &Function, values: &[ValueId]) {
        values.len().write(self);
        for &value in values {
            function.ty(value).write(self);
            self.values[value] = self.value_count;
            self.value_count += 1;
        }
    }
}
