//! Which Lucid line each piece of generated code belongs to.

use lucid_mir::ir::{Block, BlockId, Function, Module, Origin};
use std::path::PathBuf;

/// Asks for machine code that debuggers and profilers can trace to Lucid's source.
#[derive(Clone, Debug)]
pub struct DebugInfo {
    /// The entry file's folder, which the paths of a module's sources start from.
    pub folder: PathBuf,
}

impl DebugInfo {
    pub(crate) fn path(&self, module: &Module, origin: Origin) -> Vec<u8> {
        self.folder.join(&module.sources[origin.source].path).into_os_string().into_encoded_bytes()
    }
}

/// The first line that has code in a function. A function of the library has none.
pub(crate) fn first_origin(function: &Function, order: &[BlockId]) -> Option<Origin> {
    order.iter().find_map(|&block| opening_origin(&function.blocks[block]))
}

/// Code with no line of its own, such as a count or an inlined library function, goes with the code around it.
pub(crate) fn opening_origin(block: &Block) -> Option<Origin> {
    block.insts.iter().find_map(|inst| inst.origin)
}
