//! The metadata of a file: the weights of rare branches, and what a debugger needs.

use super::spelling::string;
use crate::DebugInfo;
use lucid_mir::ir::{Module, Origin};
use std::fmt::{Display, Formatter, Result};

/// The weights of a branch whose first side is rare, and of one whose second is. They are `__builtin_expect`'s.
pub(super) const FIRST_IS_RARE: &str = ", !prof !0";
pub(super) const SECOND_IS_RARE: &str = ", !prof !1";
const WEIGHTS: &str = "!0 = !{!\"branch_weights\", i32 1, i32 2000}\n!1 = !{!\"branch_weights\", i32 2000, i32 1}";

/// The compile unit is the first of the numbered nodes.
const UNIT: usize = 2;

#[derive(Default)]
pub(super) struct Metadata {
    nodes: Vec<String>,
}

/// A function as a debugger sees it.
pub(super) struct Subprogram<'a> {
    debug: &'a DebugInfo,
    module: &'a Module,
    node: usize,
    start: Origin,
}

impl<'a> Subprogram<'a> {
    pub(super) fn new(
        name: &str,
        start: Origin,
        debug: &'a DebugInfo,
        module: &'a Module,
        metadata: &mut Metadata,
    ) -> Self {
        let (name, file, line) = (string(name.as_bytes()), file(debug, module, start), start.line);
        if metadata.nodes.is_empty() {
            metadata.nodes.push(format!(
                "distinct !DICompileUnit(language: DW_LANG_C99, file: {file}, producer: \"lucid\", \
                 isOptimized: true, emissionKind: FullDebug)"
            ));
        }
        metadata.nodes.push(format!(
            "distinct !DISubprogram(name: {name}, file: {file}, line: {line}, scopeLine: {line}, unit: !{UNIT}, \
             type: !DISubroutineType(types: !{{}}), spFlags: DISPFlagDefinition | DISPFlagOptimized)"
        ));
        Subprogram { debug, module, node: UNIT + metadata.nodes.len() - 1, start }
    }

    /// What follows the function's attributes.
    pub(super) fn attachment(&self) -> String {
        format!(" !dbg !{}", self.node)
    }

    /// What follows an instruction. Inlining brings in the lines of other files.
    pub(super) fn location(&self, origin: Option<Origin>) -> String {
        let origin = origin.unwrap_or(self.start);
        let mut scope = format!("!{}", self.node);
        if origin.source != self.start.source {
            let file = file(self.debug, self.module, origin);
            scope = format!("!DILexicalBlockFile(scope: {scope}, file: {file}, discriminator: 0)");
        }
        format!(", !dbg !DILocation(line: {}, scope: {scope})", origin.line)
    }
}

fn file(debug: &DebugInfo, module: &Module, origin: Origin) -> String {
    format!("!DIFile(filename: {}, directory: \"\")", string(&debug.path(module, origin)))
}

impl Display for Metadata {
    fn fmt(&self, out: &mut Formatter) -> Result {
        writeln!(out, "{WEIGHTS}")?;
        if self.nodes.is_empty() {
            return Ok(());
        }
        (UNIT..).zip(&self.nodes).try_for_each(|(number, node)| writeln!(out, "!{number} = {node}"))?;
        let version = UNIT + self.nodes.len();
        writeln!(out, "!{version} = !{{i32 2, !\"Debug Info Version\", i32 3}}")?;
        writeln!(out, "!llvm.dbg.cu = !{{!{UNIT}}}\n!llvm.module.flags = !{{!{version}}}")
    }
}
