//! One sweep in reverse postorder that replaces instructions by simpler ones and decides branches.
//!
//! It skips blocks that only a decided branch led to, and knows a parameter that gets one value on all the edges that
//! are left. So a constant passes through any number of branches and joins in one sweep.

use super::constants::evaluate;
use crate::analysis::{Cfg, Definitions, Object};
use crate::ir::*;
use crate::rewrite::Replacements;
use cranelift_entity::{EntitySet, SecondaryMap};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

pub(super) fn run(function: &mut Function) {
    let cfg = Cfg::new(function);
    // Constants gather in a block of their own, so that adding one moves no other instruction.
    let pool = function.add_block(&[], false);
    let mut folder = Folder {
        block: function.entry,
        function,
        pool,
        origin: None,
        constants: FxHashMap::default(),
        definitions: Definitions::default(),
        replacements: Replacements::default(),
        reached: EntitySet::new(),
        arrivals: SecondaryMap::new(),
    };
    folder.reached.insert(folder.block);
    for &block in cfg.order() {
        if cfg.is_cycle_head(block) {
            folder.fold_block(block);
        } else if folder.reached.contains(block) {
            folder.resolve_parameters(block);
            folder.fold_block(block);
        }
    }
    let replacements = folder.replacements;
    replacements.pass_on_names(function);
    let constants = std::mem::take(&mut function.blocks[pool].insts);
    constants.iter().for_each(|inst| function.values[inst.results[0]].name = None);
    function.blocks[function.entry].insts.splice(0..0, constants);
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Arrival {
    #[default]
    Nothing,
    Always(ValueId),
    Varies,
}

pub(super) struct Folder<'a> {
    function: &'a mut Function,
    block: BlockId,
    pool: BlockId,
    origin: Option<Origin>,
    constants: FxHashMap<(Constant, Type), ValueId>,
    definitions: Definitions,
    replacements: Replacements,
    reached: EntitySet<BlockId>,
    arrivals: SecondaryMap<ValueId, Arrival>,
}

impl Folder<'_> {
    pub(super) fn ty(&self, value: ValueId) -> Type {
        self.function.ty(value)
    }

    pub(super) fn definition(&self, value: ValueId) -> Option<(&Op, &[ValueId])> {
        self.definitions.inst(self.function, value).map(|inst| (&inst.op, &inst.operands[..]))
    }

    pub(super) fn constant_of(&self, value: ValueId) -> Option<&Constant> {
        self.definitions.constant(self.function, value)
    }

    pub(super) fn root(&self, value: ValueId) -> ValueId {
        self.definitions.root(self.function, value)
    }

    pub(super) fn object(&self, value: ValueId) -> Object {
        self.definition(self.root(value)).map_or(Object::Unknown, |(op, _)| Object::given_by(op))
    }

    pub(super) fn constant(&mut self, constant: Constant) -> ValueId {
        let ty = constant.ty();
        self.typed_constant(constant, ty)
    }

    /// The value of an operation, which is appended unless it simplifies.
    pub(super) fn value(&mut self, op: Op, operands: &[ValueId], ty: Type) -> ValueId {
        self.simpler(&op, operands, ty).unwrap_or_else(|| {
            let result = self.function.add_value(ty);
            self.append(self.block, Inst::new(op, operands, &[result], self.origin));
            result
        })
    }

    fn typed_constant(&mut self, constant: Constant, ty: Type) -> ValueId {
        let key = (constant, ty);
        self.constants.get(&key).copied().unwrap_or_else(|| {
            let value = self.function.add_value(ty);
            self.append(self.pool, Inst::new(Op::Constant(key.0.clone()), &[], &[value], None));
            self.constants.insert(key, value);
            value
        })
    }

    fn append(&mut self, block: BlockId, inst: Inst) {
        let insts = &mut self.function.blocks[block].insts;
        self.definitions.note(&inst, block, insts.len());
        insts.push(inst);
    }

    fn resolve_parameters(&mut self, block: BlockId) {
        for &parameter in &self.function.blocks[block].parameters {
            if let Arrival::Always(value) = self.arrivals[parameter] {
                self.replacements.insert(parameter, value);
            }
        }
    }

    fn fold_block(&mut self, block: BlockId) {
        self.block = block;
        for mut inst in std::mem::take(&mut self.function.blocks[block].insts) {
            inst.operands.iter_mut().for_each(|value| *value = self.replacements.resolve(*value));
            self.origin = inst.origin;
            let simpler = match inst.results[..] {
                [result] => self.simpler(&inst.op, &inst.operands, self.ty(result)),
                _ => None,
            };
            match simpler {
                Some(value) => self.replacements.insert(inst.results[0], value),
                None => self.append(block, inst),
            }
        }
        let mut terminator = self.function.blocks[block].take_terminator();
        terminator.for_each_operand_mut(|value| *value = self.replacements.resolve(*value));
        let terminator = self.simpler_terminator(terminator);
        self.reached.extend(terminator.successors());
        for edge in terminator.edges() {
            for (&parameter, &value) in self.function.blocks[edge.block].parameters.iter().zip(&edge.arguments) {
                let arrival = &mut self.arrivals[parameter];
                let agrees = [Arrival::Nothing, Arrival::Always(value)].contains(arrival);
                *arrival = if agrees { Arrival::Always(value) } else { Arrival::Varies };
            }
        }
        self.function.blocks[block].terminator = terminator;
    }

    fn simpler(&mut self, op: &Op, operands: &[ValueId], ty: Type) -> Option<ValueId> {
        if let Op::Constant(constant) = op {
            return Some(self.typed_constant(constant.clone(), ty));
        }
        let constants: Option<SmallVec<[_; 2]>> = operands.iter().map(|&value| self.constant_of(value)).collect();
        match constants.and_then(|constants| evaluate(op, &constants)) {
            Some(constant) => Some(self.typed_constant(constant, ty)),
            None => self.by_algebra(op, operands, ty).or_else(|| self.by_rules_of_text(op, operands)),
        }
    }

    fn simpler_terminator(&self, mut terminator: Terminator) -> Terminator {
        if let Terminator::Branch { condition, then, otherwise } = &mut terminator
            && let Some((Op::Unary(UnaryOp::Not), &[negated])) = self.definition(*condition)
        {
            *condition = negated;
            std::mem::swap(then, otherwise);
        }
        let decided = terminator.own_operands().first().and_then(|&operand| match self.constant_of(operand) {
            Some(constant) => terminator.edge_for_constant(constant),
            None => terminator.edge_for_shape(self.object(operand).shape()?),
        });
        decided.cloned().map_or(terminator, Terminator::Jump)
    }
}
