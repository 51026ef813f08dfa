//! The statements of one function.
//!
//! A value gets a variable unless it is a constant, or is nameless and used once in its own block; those are written
//! where they are used. The variables are declared at the top, since `goto` may cross any scope.

use super::expression::Expression;
use super::spelling::{ResultType, comment, constant, prototype, string, type_name};
use crate::debug::{DebugInfo, first_origin, opening_origin};
use crate::names::{list, value_name};
use cranelift_entity::{EntityRef, EntitySet, SecondaryMap};
use lucid_mir::analysis::Cfg;
use lucid_mir::ir::*;
use std::collections::BTreeMap;
use std::fmt::{Formatter, Result};

/// A longer expression gets a variable, which keeps lines readable and their nesting shallow.
const LONGEST_FOLDED: usize = 64;

/// Keeps a debugger from taking what follows for more lines of the last Lucid file.
pub(super) const LIBRARY_LINE: &str = "#line 1 \"<lucid>\"";

pub(super) struct FunctionWriter<'a> {
    module: &'a Module,
    function: &'a Function,
    /// The lines of each source file.
    sources: &'a [Vec<&'a str>],
    debug: Option<&'a DebugInfo>,
    uses: SecondaryMap<ValueId, Uses>,
    /// What stands for a value that has no variable.
    folded: SecondaryMap<ValueId, Option<Expression>>,
    /// The folded values that read memory and are not yet used. They get variables if anything is written first.
    reading: Vec<ValueId>,
    /// By the name of their type.
    variables: BTreeMap<&'static str, Vec<String>>,
    lines: Vec<Line>,
    targets: EntitySet<BlockId>,
    /// The line that was last quoted, and the one that the code at hand belongs to.
    quoted: Option<Origin>,
    origin: Option<Origin>,
    checks_stack: bool,
}

#[derive(Clone, Copy, Default)]
struct Uses {
    count: u32,
    /// The block of the last use, unless that is an argument of an edge.
    block: Option<BlockId>,
}

enum Line {
    /// Written only if something jumps to it.
    Label(BlockId),
    Text(String, Option<Origin>),
}

impl<'a> FunctionWriter<'a> {
    pub(super) fn new(
        module: &'a Module,
        function: &'a Function,
        sources: &'a [Vec<&'a str>],
        debug: Option<&'a DebugInfo>,
    ) -> Self {
        FunctionWriter {
            module,
            function,
            sources,
            debug,
            uses: SecondaryMap::new(),
            folded: SecondaryMap::new(),
            reading: Vec::new(),
            variables: BTreeMap::new(),
            lines: Vec::new(),
            targets: EntitySet::new(),
            quoted: None,
            origin: None,
            checks_stack: false,
        }
    }

    pub(super) fn write(mut self, id: FunctionId, out: &mut Formatter) -> Result {
        let function = self.function;
        let mut order = Cfg::new(function).order().to_vec();
        order.iter().for_each(|&block| self.survey(block));
        order[1..].sort_by_key(|&block| function.blocks[block].is_cold);
        let start = first_origin(function, &order);
        self.origin = start;
        let unused = function.parameters().iter().filter(|&&parameter| self.uses[parameter].count == 0);
        let unused: String = unused.map(|&parameter| format!(", (void){}", value_name(parameter, function))).collect();
        self.line(format!("(void)context{unused};"));
        for (position, &block) in order.iter().enumerate() {
            self.block(block, order.get(position + 1).copied());
        }

        self.mark_line(start, out)?;
        writeln!(out, "{} {{", prototype(id, function))?;
        for (ty, names) in &self.variables {
            for names in names.chunks(8) {
                self.mark_line(start, out)?;
                writeln!(out, "    {ty} {};", list(names))?;
            }
        }
        for line in &self.lines {
            match line {
                Line::Label(block) if self.targets.contains(*block) => writeln!(out, "{block}:")?,
                Line::Label(_) => {}
                Line::Text(text, origin) => {
                    self.mark_line(*origin, out)?;
                    writeln!(out, "    {text}")?;
                }
            }
        }
        self.mark_line(start, out)?;
        writeln!(out, "}}")
    }

    fn mark_line(&self, origin: Option<Origin>, out: &mut Formatter) -> Result {
        match (self.debug, origin) {
            (None, _) => Ok(()),
            (Some(debug), Some(origin)) => {
                writeln!(out, "#line {} {}", origin.line.max(1), string(&debug.path(self.module, origin)))
            }
            (Some(_), None) => writeln!(out, "{LIBRARY_LINE}"),
        }
    }

    /// Counts the uses of values, and settles those that need no code.
    fn survey(&mut self, id: BlockId) {
        let block = &self.function.blocks[id];
        let mut note = |value: ValueId, block| self.uses[value] = Uses { count: self.uses[value].count + 1, block };
        let operands = block.insts.iter().flat_map(|inst| &inst.operands).chain(block.terminator.own_operands());
        operands.for_each(|&value| note(value, Some(id)));
        block.terminator.edges().into_iter().flat_map(|edge| &edge.arguments).for_each(|&value| note(value, None));
        for inst in &block.insts {
            self.checks_stack |= inst.op == Op::StackPointer;
            if let Op::Constant(_) | Op::Context = inst.op {
                self.folded[inst.results[0]] = Some(Expression::of(&inst.op, &[], None, self.module));
            }
        }
    }

    fn block(&mut self, id: BlockId, next: Option<BlockId>) {
        let block = &self.function.blocks[id];
        self.lines.push(Line::Label(id));
        self.origin = opening_origin(block).or(self.origin);
        if id != self.function.entry {
            block.parameters.iter().for_each(|&parameter| _ = self.declare(parameter));
        }
        for inst in block.insts.iter().filter(|inst| !matches!(inst.op, Op::Constant(_) | Op::Context)) {
            self.origin = inst.origin.or(self.origin);
            if !block.is_cold {
                self.quote_source(inst.origin);
            }
            self.inst(inst, id);
        }
        self.terminator(block, next);
    }

    fn quote_source(&mut self, origin: Option<Origin>) {
        let Some(Origin { source, line }) = origin.filter(|_| origin != self.quoted) else { return };
        self.quoted = origin;
        if let Some(text) = line.checked_sub(1).and_then(|index| self.sources[source.index()].get(index as usize)) {
            self.line(comment(&format!("{}:{line}: {}", self.module.sources[source].path, text.trim())));
        }
    }

    fn inst(&mut self, inst: &Inst, block: BlockId) {
        let reads = inst.op.effect() == Effect::Reads || inst.operands.iter().any(|it| self.reading.contains(it));
        let operands = self.operands(&inst.operands);
        match (&inst.op, &inst.results[..]) {
            (Op::Overflowing(op), &[result, overflows]) => {
                let name = match op {
                    OverflowOp::Add => "ADD_OVERFLOWS",
                    OverflowOp::Sub => "SUB_OVERFLOWS",
                    OverflowOp::Mul => "MUL_OVERFLOWS",
                };
                let result = self.declare(result);
                self.assign(overflows, &Expression::tight(format!("{name}({}, &{result})", list(&operands))));
            }
            (Op::StackSlot(size), &[result]) => {
                let name = format!("slot{}", result.index());
                self.variables.entry("int64_t").or_default().push(format!("{name}[{}]", size.div_ceil(8).max(1)));
                self.assign(result, &Expression::tight(name));
            }
            (Op::Data(bytes), &[result]) => {
                let (name, bytes) = (self.declare(result), list(bytes.iter().chain(&[0])));
                self.line(format!("{{ static const unsigned char data[] = {{{bytes}}}; {name} = (void *)data; }}"));
            }
            (op, results) => {
                let operand_type = inst.operands.first().map(|&first| self.function.ty(first));
                let expression = Expression::of(op, &operands, operand_type, self.module);
                match *results {
                    [result] if op.is_removable() && self.can_fold(result, block, &expression) => {
                        self.reading.extend(reads.then_some(result));
                        self.folded[result] = Some(expression);
                    }
                    [result] if op.is_removable() => self.assign(result, &expression),
                    _ => self.effect(results, &expression),
                }
            }
        }
    }

    fn can_fold(&self, value: ValueId, block: BlockId, expression: &Expression) -> bool {
        let Uses { count, block: used_in } = self.uses[value];
        let is_nameless = self.function.values[value].name.is_none();
        count == 1 && used_in == Some(block) && is_nameless && expression.len() <= LONGEST_FOLDED
    }

    fn effect(&mut self, results: &[ValueId], expression: &Expression) {
        for value in std::mem::take(&mut self.reading) {
            let load = self.folded[value].take().expect("a value that waits to be read is folded");
            self.assign(value, &load);
        }
        let used: Vec<_> = results.iter().enumerate().filter(|&(_, &result)| self.uses[result].count > 0).collect();
        match results {
            _ if used.is_empty() => self.line(format!("{expression};")),
            &[result] => self.assign(result, expression),
            _ => {
                let types: Vec<_> = results.iter().map(|&result| self.function.ty(result)).collect();
                let copies =
                    used.into_iter().map(|(at, &result)| format!(" {} = results.r{at};", self.declare(result)));
                let copies: String = copies.collect();
                self.line(format!("{{ {} results = {expression};{copies} }}", ResultType(&types)));
            }
        }
    }

    fn terminator(&mut self, block: &Block, next: Option<BlockId>) {
        let operands = self.operands(block.terminator.own_operands());
        let is_cold = |edge: &Edge| self.function.blocks[edge.block].is_cold;
        match &block.terminator {
            Terminator::Jump(edge) => self.continue_at(edge, next),
            Terminator::Branch { then, otherwise, .. } => {
                // The edge under the `if` is the cold one, or else the one that cannot fall through.
                let has_cold_side = is_cold(then) != is_cold(otherwise);
                let is_turned = if has_cold_side { is_cold(otherwise) } else { next == Some(then.block) };
                let (taken, other) = if is_turned { (otherwise, then) } else { (then, otherwise) };
                let condition = if is_turned { format!("!{}", operands[0].operand()) } else { operands[0].to_string() };
                let condition = if has_cold_side { format!("UNLIKELY({condition})") } else { condition };
                let jump = self.jump(taken);
                self.line(format!("if ({condition}) {jump}"));
                self.continue_at(other, next);
            }
            Terminator::Switch { cases, otherwise, .. } => {
                self.line(format!("switch ({}) {{", operands[0]));
                for (case, edge) in cases {
                    let (case, jump) = (constant(&Constant::Word(*case)), self.jump(edge));
                    self.line(format!("case {case}: {jump}"));
                }
                let jump = self.jump(otherwise);
                self.line(format!("default: {jump}"));
                self.line("}".to_owned());
            }
            Terminator::Return(_) => {
                if self.checks_stack {
                    self.line("KEEP_FRAME();".to_owned());
                }
                self.line(match &operands[..] {
                    [] => "return;".to_owned(),
                    [only] => format!("return {only};"),
                    several => format!("return ({}){{{}}};", ResultType(&self.function.results), list(several)),
                });
            }
            Terminator::Unreachable => self.line("UNREACHABLE();".to_owned()),
            terminator => unreachable!("expansion leaves no `{terminator}`"),
        }
    }

    fn continue_at(&mut self, edge: &Edge, next: Option<BlockId>) {
        let mut statements = self.copies(edge);
        if next != Some(edge.block) {
            statements.push(self.goto(edge.block));
        }
        if !statements.is_empty() {
            self.line(statements.join(" "));
        }
    }

    /// One statement.
    fn jump(&mut self, edge: &Edge) -> String {
        let (copies, goto) = (self.copies(edge), self.goto(edge.block));
        if copies.is_empty() { goto } else { format!("{{ {} {goto} }}", copies.join(" ")) }
    }

    fn goto(&mut self, block: BlockId) -> String {
        self.targets.insert(block);
        format!("goto {block};")
    }

    /// The parameters all take their arguments at once, so an argument that is overwritten first is saved.
    fn copies(&mut self, edge: &Edge) -> Vec<String> {
        let pairs = self.function.blocks[edge.block].parameters.iter().zip(&edge.arguments);
        let (mut saves, mut copies, mut overwritten) = (Vec::new(), Vec::new(), Vec::new());
        for (&parameter, &argument) in pairs.filter(|(parameter, argument)| parameter != argument) {
            let mut source = self.operand(argument).to_string();
            if overwritten.contains(&argument) {
                let saved = format!("saved{}", saves.len());
                saves.push(format!("{} {saved} = {source};", type_name(self.function.ty(argument))));
                source = saved;
            }
            copies.push(format!("{} = {source};", value_name(parameter, self.function)));
            overwritten.push(parameter);
        }
        if saves.is_empty() { copies } else { vec![format!("{{ {} {} }}", saves.join(" "), copies.join(" "))] }
    }

    fn operands(&mut self, values: &[ValueId]) -> Vec<Expression> {
        self.reading.retain(|value| !values.contains(value));
        values.iter().map(|&value| self.operand(value)).collect()
    }

    fn operand(&self, value: ValueId) -> Expression {
        self.folded[value].clone().unwrap_or_else(|| Expression::tight(value_name(value, self.function)))
    }

    fn assign(&mut self, value: ValueId, expression: &Expression) {
        let target = if self.uses[value].count == 0 { "(void)".to_owned() } else { self.declare(value) + " = " };
        self.line(format!("{target}{expression};"));
    }

    fn declare(&mut self, value: ValueId) -> String {
        let name = value_name(value, self.function);
        self.variables.entry(type_name(self.function.ty(value))).or_default().push(name.clone());
        name
    }

    fn line(&mut self, text: String) {
        self.lines.push(Line::Text(text, self.origin));
    }
}
