//! Finds the objects that can do without memory.
//!
//! A *web* is a set of references that flow into each other through `Narrow` and block parameters. It qualifies if all
//! its objects are made here, and nothing is done with them but to read and write their fields and test their shape.
//! Each reference then gets fields of its own, which an edge copies. That is right for objects that never change. For
//! those that do, no two live references may be one object, so a reference must die on the edge that passes it on.

use crate::analysis::{Cfg, Definitions};
use crate::ir::*;
use cranelift_entity::{EntitySet, SecondaryMap};
use rustc_hash::FxHashMap;

/// Past this, registers are no better than memory, and each edge gets long.
const MOST_FIELDS: usize = 48;

#[derive(Default)]
pub(super) struct Web {
    /// Its references, apart from the results of `Narrow`.
    pub(super) members: Vec<ValueId>,
    /// The slots of all its shapes, sorted.
    pub(super) slots: Vec<SlotId>,
}

pub(super) fn find(function: &Function, module: &Module, cfg: &Cfg, definitions: &Definitions) -> Vec<Web> {
    let mut survey = Survey::new(function, definitions);
    function.parameters().iter().for_each(|&value| survey.escape(value));
    cfg.order().iter().for_each(|&block| survey.block(module, block));
    let mut webs: FxHashMap<ValueId, Web> = FxHashMap::default();
    for (object, shape) in std::mem::take(&mut survey.made) {
        let web = webs.entry(survey.leader(object)).or_default();
        web.members.push(object);
        web.slots.extend(&module.shapes[shape].slots);
    }
    for value in std::mem::take(&mut survey.escaping) {
        webs.remove(&survey.leader(value));
    }
    for &parameter in cfg.order().iter().flat_map(|&block| &function.blocks[block].parameters) {
        if let Some(web) = webs.get_mut(&survey.leader(parameter)) {
            web.members.push(parameter);
        }
    }
    let mut changing = EntitySet::new();
    changing.extend(std::mem::take(&mut survey.changed).into_iter().map(|value| survey.leader(value)));
    let mut webs: Vec<_> = webs.into_iter().collect();
    webs.sort_by_key(|(leader, _)| *leader);
    webs.retain_mut(|(leader, web)| {
        web.slots.sort_unstable();
        web.slots.dedup();
        let is_moved = |&member: &ValueId| survey.dies_when_passed(cfg, member);
        web.slots.len() <= MOST_FIELDS && (!changing.contains(*leader) || web.members.iter().all(is_moved))
    });
    webs.into_iter().map(|(_, web)| web).collect()
}

struct Survey<'a> {
    function: &'a Function,
    definitions: &'a Definitions,
    /// A union-find forest of the webs.
    parents: SecondaryMap<ValueId, Option<ValueId>>,
    made: Vec<(ValueId, ShapeId)>,
    escaping: Vec<ValueId>,
    changed: Vec<ValueId>,
    used_in: SecondaryMap<ValueId, Vec<BlockId>>,
    passed_to: SecondaryMap<ValueId, Vec<BlockId>>,
    passed_twice: EntitySet<ValueId>,
}

impl<'a> Survey<'a> {
    fn new(function: &'a Function, definitions: &'a Definitions) -> Self {
        Survey {
            function,
            definitions,
            parents: SecondaryMap::new(),
            made: Vec::new(),
            escaping: Vec::new(),
            changed: Vec::new(),
            used_in: SecondaryMap::new(),
            passed_to: SecondaryMap::new(),
            passed_twice: EntitySet::new(),
        }
    }

    fn root(&self, value: ValueId) -> ValueId {
        self.definitions.root(self.function, value)
    }

    fn leader(&mut self, value: ValueId) -> ValueId {
        let mut value = self.root(value);
        while let Some(parent) = self.parents[value] {
            self.parents[value] = self.parents[parent].or(Some(parent));
            value = parent;
        }
        value
    }

    fn is_null(&self, value: ValueId) -> bool {
        self.definitions.constant(self.function, self.root(value)) == Some(&Constant::Null)
    }

    fn escape(&mut self, value: ValueId) {
        if self.function.ty(value) == Type::Ref {
            self.escaping.push(value);
        }
    }

    fn block(&mut self, module: &Module, id: BlockId) {
        let function = self.function;
        let block = &function.blocks[id];
        block.for_each_operand(|value| {
            if function.ty(value) == Type::Ref {
                let root = self.root(value);
                self.used_in[root].push(id);
            }
        });
        block.insts.iter().for_each(|inst| self.inst(module, inst));
        match block.terminator {
            Terminator::SwitchShape { .. } => {}
            ref other => other.own_operands().iter().for_each(|&value| self.escape(value)),
        }
        if let Terminator::Invoke { normal, error, .. } = block.terminator {
            let landed = [normal, error].into_iter().flat_map(|block| &function.blocks[block].parameters);
            landed.for_each(|&value| self.escape(value));
        }
        block.terminator.edges().into_iter().for_each(|edge| self.edge(edge));
    }

    fn inst(&mut self, module: &Module, inst: &Inst) {
        let harmless = match inst.op {
            Op::Narrow => return,
            Op::Get(_) | Op::HasShape(_) => 1,
            Op::Compare(_) if self.is_null(inst.operands[1]) => 2,
            Op::Set(_) | Op::AppendField(_) => {
                self.changed.push(inst.operands[0]);
                1
            }
            _ => 0,
        };
        inst.operands[harmless..].iter().for_each(|&value| self.escape(value));
        match inst.op {
            Op::New(shape) if module.shapes[shape].kind == ShapeKind::Object => {
                self.made.push((inst.results[0], shape))
            }
            _ => inst.results.iter().for_each(|&value| self.escape(value)),
        }
    }

    fn edge(&mut self, edge: &Edge) {
        let function = self.function;
        let mut passed = Values::new();
        for (&parameter, &argument) in function.blocks[edge.block].parameters.iter().zip(&edge.arguments) {
            if function.ty(argument) != Type::Ref || self.is_null(argument) {
                continue;
            }
            let root = self.root(argument);
            self.passed_to[root].push(edge.block);
            if passed.contains(&root) {
                self.passed_twice.insert(root);
            }
            passed.push(root);
            let (a, b) = (self.leader(parameter), self.leader(root));
            if a != b {
                self.parents[a] = Some(b);
            }
        }
    }

    fn dies_when_passed(&self, cfg: &Cfg, value: ValueId) -> bool {
        if self.passed_to[value].is_empty() {
            return true;
        }
        let home = self.definitions.block(value);
        let (mut live, mut pending) = (EntitySet::new(), self.used_in[value].clone());
        while let Some(block) = pending.pop() {
            if Some(block) != home && live.insert(block) {
                pending.extend(cfg.predecessors(block));
            }
        }
        !self.passed_twice.contains(value) && self.passed_to[value].iter().all(|&target| !live.contains(target))
    }
}
