//! The blocks of one function, with a phi for each of their parameters.

use super::Globals;
use super::debug::{FIRST_IS_RARE, SECOND_IS_RARE, Subprogram};
use super::spelling::{constant, result_type, type_name};
use crate::debug::{DebugInfo, first_origin, opening_origin};
use crate::names::{function_name, list, value_name};
use cranelift_entity::SecondaryMap;
use lucid_mir::analysis::Cfg;
use lucid_mir::ir::*;
use std::fmt::{Display, Formatter, Result, Write};

pub(super) struct FunctionWriter<'a> {
    pub(super) module: &'a Module,
    pub(super) function: &'a Function,
    pub(super) globals: &'a mut Globals,
    cfg: Cfg,
    subprogram: Option<Subprogram<'a>>,
    origin: Option<Origin>,
    /// What stands for a value that needs no instruction.
    aliases: SecondaryMap<ValueId, Option<String>>,
    /// For each block, the label and the arguments of every edge that leads to it.
    arrivals: SecondaryMap<BlockId, Vec<(String, Values)>>,
    /// The stack slots, which LLVM keeps in the frame only if the entry makes them.
    slots: String,
    /// The block at hand, from its first instruction.
    text: String,
    temporaries: usize,
}

impl<'a> FunctionWriter<'a> {
    pub(super) fn new(
        module: &'a Module,
        function: &'a Function,
        debug: Option<&'a DebugInfo>,
        globals: &'a mut Globals,
    ) -> Self {
        let cfg = Cfg::new(function);
        let subprogram = debug
            .zip(first_origin(function, cfg.order()))
            .map(|(debug, start)| Subprogram::new(&function.name, start, debug, module, &mut globals.metadata));
        FunctionWriter {
            module,
            function,
            globals,
            cfg,
            subprogram,
            origin: None,
            aliases: SecondaryMap::new(),
            arrivals: SecondaryMap::new(),
            slots: String::new(),
            text: String::new(),
            temporaries: 0,
        }
    }

    pub(super) fn write(mut self, id: FunctionId, out: &mut Formatter) -> Result {
        let function = self.function;
        // A block's phis can be written only once all its predecessors have been.
        let bodies: Vec<_> = self.cfg.order().to_vec().into_iter().map(|block| (block, self.block(block))).collect();

        let (result, name) = (result_type(&function.results), function_name(id, function));
        let parameters: String = function.parameters().iter().map(|&it| format!(", {}", self.typed(it))).collect();
        // The optimiser has had its chance to inline, and a function that starts cold is out of line to save space.
        // Lines would be lost in a caller that has none.
        let stays_apart = function.blocks[function.entry].is_cold || self.subprogram.is_some();
        let inlining = if stays_apart { " noinline" } else { "" };
        let effort = if function.is_not_worth_optimising() { " optnone" } else { "" };
        let attachment = self.subprogram.as_ref().map(Subprogram::attachment).unwrap_or_default();
        writeln!(
            out,
            "define internal {result} @{name}(i8* %context{parameters}){inlining}{effort} #0{attachment} {{"
        )?;
        for (block, body) in bodies {
            writeln!(out, "{block}:")?;
            if block == function.entry { out.write_str(&self.slots) } else { self.write_phis(block, out) }?;
            out.write_str(&body)?;
        }
        writeln!(out, "}}")
    }

    fn write_phis(&self, block: BlockId, out: &mut Formatter) -> Result {
        for (position, &parameter) in self.function.blocks[block].parameters.iter().enumerate() {
            let arrivals = self.arrivals[block].iter();
            let sources = arrivals.map(|(label, arguments)| format!("[{}, %{label}]", self.name(arguments[position])));
            writeln!(out, "  {} = phi {} {}", self.name(parameter), self.type_of(parameter), list(sources))?;
        }
        Ok(())
    }

    fn block(&mut self, id: BlockId) -> String {
        let block = &self.function.blocks[id];
        self.origin = opening_origin(block).or(self.origin);
        for inst in &block.insts {
            self.origin = inst.origin.or(self.origin);
            match (&inst.op, &inst.results[..]) {
                (Op::Constant(value), &[result]) => self.aliases[result] = Some(constant(value)),
                (Op::Context, &[result]) => self.aliases[result] = Some("%context".to_owned()),
                (Op::Data(bytes), &[result]) => self.aliases[result] = Some(self.globals.data(bytes)),
                (Op::StackSlot(size), &[result]) => {
                    self.slots += &format!("  {} = alloca i8, i32 {size}, align 8\n", self.name(result));
                }
                _ => self.instruction(inst),
            }
        }
        self.terminator(id, &block.terminator);
        std::mem::take(&mut self.text)
    }

    fn terminator(&mut self, id: BlockId, terminator: &Terminator) {
        let edges = terminator.edges();
        let (labels, detours) = self.leave(id, &edges);
        let is_cold = |edge: &Edge| self.function.blocks[edge.block].is_cold;
        match terminator {
            Terminator::Jump(_) => self.line(format!("br label %{}", labels[0])),
            Terminator::Branch { condition, then, otherwise } => {
                let weights = match (is_cold(then), is_cold(otherwise)) {
                    (true, false) => FIRST_IS_RARE,
                    (false, true) => SECOND_IS_RARE,
                    _ => "",
                };
                self.line(format!(
                    "br {}, label %{}, label %{}{weights}",
                    self.typed(*condition),
                    labels[0],
                    labels[1]
                ));
            }
            Terminator::Switch { value, cases, .. } => {
                let otherwise = &labels[cases.len()];
                let cases = cases.iter().zip(&labels).map(|((case, _), label)| format!(" i64 {case}, label %{label}"));
                self.line(format!(
                    "switch {}, label %{otherwise} [{} ]",
                    self.typed(*value),
                    cases.collect::<String>()
                ));
            }
            Terminator::Return(values) => self.give(values),
            Terminator::Unreachable => self.line("unreachable"),
            terminator => unreachable!("expansion leaves no `{terminator}`"),
        }
        for (label, target) in detours {
            self.text += &format!("{label}:\n");
            self.line(format!("br label %{target}"));
        }
    }

    /// Notes the arguments of each edge, and gives the label that it goes to. A phi has one value for each
    /// predecessor, so a second edge to the same block takes a detour through a block of its own.
    fn leave(&mut self, from: BlockId, edges: &[&Edge]) -> (Vec<String>, Vec<(String, BlockId)>) {
        let (mut labels, mut detours, mut reached) = (Vec::new(), Vec::new(), std::collections::BTreeSet::new());
        for (position, edge) in edges.iter().enumerate() {
            let (label, source) = if edge.arguments.is_empty() || reached.insert(edge.block) {
                (edge.block.to_string(), from.to_string())
            } else {
                let detour = format!("{from}.{position}");
                detours.push((detour.clone(), edge.block));
                (detour.clone(), detour)
            };
            labels.push(label);
            self.arrivals[edge.block].push((source, edge.arguments.clone()));
        }
        (labels, detours)
    }

    fn give(&mut self, values: &[ValueId]) {
        let ty = result_type(&self.function.results);
        let result = match *values {
            [] => return self.line("ret void"),
            [only] => self.name(only),
            _ => values.iter().enumerate().fold("undef".to_owned(), |results, (position, &value)| {
                self.temporary(format!("insertvalue {ty} {results}, {}, {position}", self.typed(value)))
            }),
        };
        self.line(format!("ret {ty} {result}"));
    }

    pub(super) fn name(&self, value: ValueId) -> String {
        self.aliases[value].clone().unwrap_or_else(|| format!("%{}", value_name(value, self.function)))
    }

    pub(super) fn type_of(&self, value: ValueId) -> &'static str {
        type_name(self.function.ty(value))
    }

    /// A value as an operand is usually written, with its type.
    pub(super) fn typed(&self, value: ValueId) -> String {
        format!("{} {}", self.type_of(value), self.name(value))
    }

    pub(super) fn define(&mut self, value: ValueId, instruction: impl Display) {
        self.line(format_args!("{} = {instruction}", self.name(value)));
    }

    /// Gives the name of the instruction's result.
    pub(super) fn temporary(&mut self, instruction: impl Display) -> String {
        self.temporaries += 1;
        let name = format!("%t{}", self.temporaries);
        self.line(format_args!("{name} = {instruction}"));
        name
    }

    pub(super) fn line(&mut self, instruction: impl Display) {
        let location = self.subprogram.as_ref().map(|it| it.location(self.origin)).unwrap_or_default();
        writeln!(self.text, "  {instruction}{location}").expect("a string takes any text");
    }
}
