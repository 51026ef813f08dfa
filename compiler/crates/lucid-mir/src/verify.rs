//! Checks that a module is well formed. Its shapes fit their kinds, and in each reachable block:
//!
//! - Every value is defined once, and its definition dominates its uses.
//! - Each operation belongs to the module's stage, and has the operands and results that its signature gives.
//! - No `Int` or `Ref` is left after expansion.
//! - Each edge has an argument of the right type for each parameter, and none leads to the entry.
//! - An `Invoke` fits its callee, and is the only way into its two successors.
//! - A `Return` fits its function, and no switch lists a case twice.

use crate::analysis::{Cfg, Dominators};
use crate::ir::*;
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashSet;
use std::fmt;

/// A broken rule. It prints as the function's text with the line marked.
#[derive(Debug)]
pub struct Violation {
    pub message: String,
    listing: String,
}

impl fmt::Display for Violation {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}\n{}", self.message, self.listing)
    }
}

/// A module that is to be run also needs a `main` that gives a status.
pub fn verify_program(module: &Module) -> Result<(), Violation> {
    check_main(module).map_err(|message| Violation { message, listing: String::new() })?;
    verify(module)
}

pub fn verify(module: &Module) -> Result<(), Violation> {
    let tables = module.shapes.values().try_for_each(|shape| check_shape(module, shape));
    tables.map_err(|message| Violation { message, listing: String::new() })?;
    module.functions.values().try_for_each(|function| verify_function(module, function))
}

fn check_shape(module: &Module, shape: &Shape) -> Check {
    let is_sound = match shape.kind {
        ShapeKind::Str | ShapeKind::Bytes => shape.slots.is_empty(),
        ShapeKind::Object => true,
        ShapeKind::List { family } => module.shapes[family].slots == shape.slots,
        ShapeKind::Table { family, key_slots } => {
            module.shapes[family].slots == shape.slots && key_slots <= shape.slots.len()
        }
    };
    require(is_sound, || format!("the slots of `{}` do not fit its kind", shape.name))
}

fn check_main(module: &Module) -> Check {
    let main = &module.functions[module.main];
    require(main.parameters().is_empty() && main.results == [Type::Word], || "`main` is not `() -> word`".into())
}

/// The function need not be in the module, but its callees must.
pub fn verify_function(module: &Module, function: &Function) -> Result<(), Violation> {
    let cfg = Cfg::new(function);
    let dominators = Dominators::new(&cfg);
    let mut verifier = Verifier { module, function, cfg: &cfg, dominators, definitions: SecondaryMap::new() };
    verifier.run().map_err(|(place, message)| {
        let note = |block, index| ((block, index) == place).then(|| format!("<-- {message}"));
        let listing = format!("function {}", function.annotated(note));
        Violation { message, listing }
    })
}

/// A block, and the index of an instruction in it or else of the terminator.
type Place = (BlockId, usize);
type Check = Result<(), String>;

struct Verifier<'a> {
    module: &'a Module,
    function: &'a Function,
    cfg: &'a Cfg,
    dominators: Dominators,
    /// The first place at which each value may be used.
    definitions: SecondaryMap<ValueId, Option<Place>>,
}

impl Verifier<'_> {
    fn run(&mut self) -> Result<(), (Place, String)> {
        for &id in self.cfg.order() {
            let block = &self.function.blocks[id];
            self.define(&block.parameters, (id, 0)).map_err(|message| ((id, 0), message))?;
            for (index, inst) in block.insts.iter().enumerate() {
                let check = self.inst(inst, (id, index)).and_then(|()| self.define(&inst.results, (id, index + 1)));
                check.map_err(|message| ((id, index), message))?;
            }
            let end = (id, block.insts.len());
            self.terminator(&block.terminator, end).map_err(|message| (end, message))?;
        }
        Ok(())
    }

    fn define(&mut self, values: &[ValueId], place: Place) -> Check {
        values.iter().try_for_each(|&value| {
            require(self.definitions[value].replace(place).is_none(), || format!("{value} is defined twice"))?;
            let is_left_over = self.module.stage == Stage::Expanded && self.function.ty(value).is_counted();
            require(!is_left_over, || format!("{value} is counted, after expansion"))
        })
    }

    fn available(&self, values: &[ValueId], (block, _): Place) -> Check {
        values.iter().try_for_each(|&value| {
            let dominates = self.definitions[value].is_some_and(|(home, _)| self.dominators.dominates(home, block));
            require(dominates, || format!("no definition of {value} dominates this use"))
        })
    }

    fn types(&self, values: &[ValueId]) -> Types {
        values.iter().map(|&value| self.function.ty(value)).collect()
    }

    fn typed(&self, what: &str, values: &[ValueId], expected: &[Type]) -> Check {
        let found = self.types(values);
        require(found[..] == *expected, || format!("the {what} should be {expected:?}, not {found:?}"))
    }

    fn inst(&self, inst: &Inst, place: Place) -> Check {
        self.available(&inst.operands, place)?;
        require(exists_at(&inst.op, self.module.stage), || format!("`{}` does not belong to this stage", inst.op))?;
        let given = self.types(&inst.operands);
        let signature = inst.op.signature(self.module, &given);
        let (operands, results) = signature.ok_or_else(|| format!("`{}` does not take this family", inst.op))?;
        self.typed("operands", &inst.operands, &operands)?;
        let accepts = match inst.op {
            Op::Constant(Constant::Null) if self.types(&inst.results)[..] == [Type::Address] => return Ok(()),
            Op::Binary(op) => op.accepts(given[0]),
            Op::Compare(Condition::Eq | Condition::Ne) => true,
            Op::Compare(Condition::UnsignedLt | Condition::UnsignedLe) => given[0] == Type::Word,
            Op::Compare(_) => matches!(given[0], Type::Word | Type::Int | Type::Float | Type::Float32),
            Op::Select => !given[1].is_counted(),
            _ => true,
        };
        require(accepts, || format!("`{}` does not take {given:?}", inst.op))?;
        self.typed("results", &inst.results, &results)
    }

    fn terminator(&self, terminator: &Terminator, place: Place) -> Check {
        let blocks = &self.function.blocks;
        let operands = terminator.own_operands();
        self.available(operands, place)?;
        require(!terminator.successors().contains(&self.function.entry), || "an edge leads to the entry".into())?;
        for edge in terminator.edges() {
            self.available(&edge.arguments, place)?;
            self.typed("arguments", &edge.arguments, &self.types(&blocks[edge.block].parameters))?;
        }
        let is_high =
            matches!(terminator, Terminator::SwitchShape { .. } | Terminator::Invoke { .. } | Terminator::Unwind(_));
        require(!is_high || self.module.stage < Stage::Expanded, || "expansion should have removed this".into())?;
        match terminator {
            Terminator::Jump(_) | Terminator::Unreachable => Ok(()),
            Terminator::Branch { .. } => self.typed("condition", operands, &[Type::Bool]),
            Terminator::Switch { cases, .. } => {
                distinct(cases.iter().map(|(case, _)| case))?;
                self.typed("operand", operands, &[Type::Word])
            }
            Terminator::SwitchShape { cases, .. } => {
                distinct(cases.iter().flat_map(|(shapes, _)| shapes))?;
                self.typed("operand", operands, &[Type::Ref])
            }
            Terminator::Return(_) => self.typed("results", operands, &self.function.results),
            Terminator::Unwind(_) => self.typed("exception", operands, &[Type::Ref]),
            Terminator::Invoke { function, normal, error, .. } => {
                let callee = &self.module.functions[*function];
                self.typed("arguments", operands, &callee.parameter_types())?;
                self.typed("normal block's parameters", &blocks[*normal].parameters, &callee.results)?;
                self.typed("error block's parameters", &blocks[*error].parameters, &[Type::Ref])?;
                [normal, error].into_iter().try_for_each(|&block| {
                    require(self.cfg.predecessors(block).len() == 1, || format!("another edge leads to {block}"))
                })
            }
        }
    }
}

fn require(holds: bool, message: impl FnOnce() -> String) -> Check {
    if holds { Ok(()) } else { Err(message()) }
}

fn distinct<Case: Eq + std::hash::Hash>(mut cases: impl Iterator<Item = Case>) -> Check {
    let mut seen = FxHashSet::default();
    require(cases.all(|case| seen.insert(case)), || "a case is listed twice".into())
}

fn exists_at(op: &Op, stage: Stage) -> bool {
    match op {
        Op::Copy => false,
        Op::Constant(Constant::Int(_) | Constant::Str(_) | Constant::Bytes(_)) => stage < Stage::Expanded,
        Op::Constant(_)
        | Op::Unary(_)
        | Op::Binary(_)
        | Op::Compare(_)
        | Op::Overflowing(_)
        | Op::Select
        | Op::Call(_) => true,
        Op::Retain | Op::Release | Op::CheckStack => stage == Stage::Counted,
        Op::Context
        | Op::Load { .. }
        | Op::Store { .. }
        | Op::Offset { .. }
        | Op::StackSlot(_)
        | Op::Data(_)
        | Op::StackPointer
        | Op::Runtime(_) => stage == Stage::Expanded,
        _ => stage < Stage::Expanded,
    }
}
