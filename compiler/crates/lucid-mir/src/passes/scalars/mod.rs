//! Scalar replacement: an object that never leaves its function becomes a variable for each field.
//!
//! This is what turns iterators, generators, closures and small vectors into plain loops and registers. One more
//! variable holds the shape, or a mark for null, so that tests of it become comparisons, which usually fold. An object
//! that was stored in a field of a replaced one is found by the next round.

mod webs;

use crate::analysis::{Cfg, Definitions};
use crate::builder::FunctionBuilder;
use crate::ir::*;
use crate::rewrite::restore_ssa;
use cranelift_entity::EntityRef;
use rustc_hash::FxHashMap;

/// The depth of objects within objects that one run takes apart.
const MOST_ROUNDS: usize = 6;
const NO_SHAPE: i64 = -1;

pub(crate) fn run(function: &mut Function, module: &Module) -> bool {
    (0..MOST_ROUNDS).take_while(|_| round(function, module)).count() > 0
}

/// The variables that stand for one reference.
struct Fields<'a> {
    slots: &'a [SlotId],
    /// One for each slot, and last the shape.
    variables: Vec<ValueId>,
}

impl Fields<'_> {
    /// Only code that never runs asks for a slot that none of the shapes has.
    fn of(&self, slot: SlotId) -> Option<ValueId> {
        self.slots.binary_search(&slot).ok().map(|index| self.variables[index])
    }

    fn shape(&self) -> ValueId {
        self.variables[self.slots.len()]
    }
}

fn round(function: &mut Function, module: &Module) -> bool {
    let makes_objects = |block: &Block| block.insts.iter().any(|inst| matches!(inst.op, Op::New(_)));
    if !function.blocks.values().any(makes_objects) {
        return false;
    }
    let cfg = Cfg::new(function);
    let definitions = Definitions::new(function, &cfg);
    let webs = webs::find(function, module, &cfg, &definitions);
    if webs.is_empty() {
        return false;
    }
    let old = function.clone();
    let mut fields = FxHashMap::default();
    for (web, &member) in webs.iter().flat_map(|web| web.members.iter().map(move |member| (web, member))) {
        let mut variables = Vec::new();
        for slot in web.slots.iter().map(|&slot| &module.slots[slot]) {
            let name = slot.name.rsplit('.').next().map(Into::into);
            variables.push(function.values.push(Value { ty: slot.storage.loaded_type(), name }));
        }
        variables.push(function.add_value(Type::Word));
        fields.insert(member, Fields { slots: &web.slots, variables });
    }
    let replacer = Replacer { old: &old, module, definitions, fields };
    FunctionBuilder::edit(function, |code| cfg.order().iter().for_each(|&block| replacer.block(code, block)));
    restore_ssa(function);
    true
}

struct Replacer<'a> {
    old: &'a Function,
    module: &'a Module,
    definitions: Definitions,
    fields: FxHashMap<ValueId, Fields<'a>>,
}

impl Replacer<'_> {
    fn fields(&self, object: ValueId) -> Option<&Fields<'_>> {
        self.fields.get(&self.definitions.root(self.old, object))
    }

    fn block(&self, code: &mut FunctionBuilder, id: BlockId) {
        let block = &self.old.blocks[id];
        let spread = |value: &ValueId| self.fields(*value).map_or(vec![*value], |fields| fields.variables.clone());
        code.function.blocks[id].parameters = block.parameters.iter().flat_map(spread).collect();
        code.function.blocks[id].insts.clear();
        code.switch_to(id);
        for inst in &block.insts {
            code.origin = inst.origin;
            self.inst(code, inst);
        }
        let mut terminator = block.terminator.clone();
        terminator.edges_mut().into_iter().for_each(|edge| self.edge(code, edge));
        if let Terminator::SwitchShape { value, cases } = &terminator
            && let Some(fields) = self.fields(*value)
        {
            let numbered = |(shapes, edge): &(Vec<ShapeId>, Edge)| -> Vec<_> {
                shapes.iter().map(|&shape| (number(shape), edge.clone())).collect()
            };
            let (cases, otherwise) = (cases.iter().flat_map(numbered).collect(), code.cold_block(&[]).into());
            terminator = Terminator::Switch { value: fields.shape(), cases, otherwise };
        }
        code.terminate(terminator);
    }

    fn inst(&self, code: &mut FunctionBuilder, inst: &Inst) {
        let subject = if let Op::New(_) = inst.op { &inst.results } else { &inst.operands };
        let Some(fields) = subject.first().and_then(|&object| self.fields(object)) else {
            return code.push(inst.clone());
        };
        match inst.op {
            Op::New(shape) => {
                let own = &self.module.shapes[shape].slots;
                for (slot, &variable) in fields.slots.iter().zip(&fields.variables) {
                    let value = own.iter().position(|own| own == slot).map(|index| inst.operands[index]);
                    let value = value.unwrap_or_else(|| code.zero(code.ty(variable)));
                    code.define(Op::Copy, &[value], &[variable]);
                }
                code.define(Op::Constant(Constant::Word(number(shape))), &[], &[fields.shape()]);
            }
            Op::Get(slot) => {
                let value = fields.of(slot).unwrap_or_else(|| code.zero(code.ty(inst.results[0])));
                code.define(Op::Copy, &[value], &inst.results);
            }
            Op::Set(slot) => {
                fields.of(slot).into_iter().for_each(|field| code.define(Op::Copy, &inst.operands[1..], &[field]))
            }
            Op::AppendField(slot) => {
                fields
                    .of(slot)
                    .into_iter()
                    .for_each(|text| code.define(Op::Append, &[text, inst.operands[1]], &[text]));
            }
            Op::HasShape(ref shapes) => {
                let mut passes = code.bool(false);
                for &shape in shapes.iter() {
                    let is_this = code.compare_with(Condition::Eq, fields.shape(), number(shape));
                    passes = code.binary(BinaryOp::Or, passes, is_this);
                }
                code.define(Op::Copy, &[passes], &inst.results);
            }
            Op::Compare(_) => {
                let null = code.word(NO_SHAPE);
                code.define(inst.op.clone(), &[fields.shape(), null], &inst.results);
            }
            Op::Narrow => {}
            _ => unreachable!("any other use lets the object escape"),
        }
    }

    fn edge(&self, code: &mut FunctionBuilder, edge: &mut Edge) {
        let parameters = &self.old.blocks[edge.block].parameters;
        for (&parameter, argument) in parameters.iter().zip(std::mem::take(&mut edge.arguments)) {
            match (self.fields(parameter), self.fields(argument)) {
                (None, _) => edge.arguments.push(argument),
                (Some(_), Some(given)) => edge.arguments.extend_from_slice(&given.variables),
                (Some(wanted), None) => {
                    let fields = &wanted.variables[..wanted.slots.len()];
                    edge.arguments.extend(fields.iter().map(|&field| code.zero(code.ty(field))));
                    edge.arguments.push(code.word(NO_SHAPE));
                }
            }
        }
    }
}

fn number(shape: ShapeId) -> i64 {
    shape.index() as i64
}
