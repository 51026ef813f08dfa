//! Makes holders raw where their intervals allow, and says what is known wherever one is read.

use super::solve::Intervals;
use super::{Holder, Links, filled_by, filled_on_leaving, read_by, read_on_entering};
use crate::analysis::Cfg;
use crate::builder::FunctionBuilder;
use crate::ir::*;
use crate::passes::ranges::{Interval, conversion_to_int, conversion_to_word};
use cranelift_entity::EntitySet;
use lucid_core::Primitive;
use rustc_hash::FxHashMap;

pub(super) fn run(module: &mut Module, intervals: &Intervals) {
    let converter = Converter { intervals, tagged: read_by_the_runtime(module) };
    for id in module.functions.keys() {
        let mut function = std::mem::replace(&mut module.functions[id], Function::new("", &[], &[]));
        FunctionBuilder::edit(&mut function, |code| converter.function(code, id, module));
        module.functions[id] = function;
    }
    let mut elements = EntitySet::new();
    let lists = module.shapes.values().filter(|shape| matches!(shape.kind, ShapeKind::List { .. }));
    elements.extend(lists.flat_map(|shape| shape.slots.iter().copied()));
    for (id, slot) in &mut module.slots {
        if let Some(interval) = converter.raw(Holder::Slot(id)) {
            slot.storage = if elements.contains(id) { narrowest(interval) } else { Storage::Word };
        }
    }
}

/// The runtime hashes keys and sorts elements as tagged ints.
fn read_by_the_runtime(module: &Module) -> EntitySet<SlotId> {
    let mut slots = EntitySet::new();
    slots.extend(module.shapes.values().flat_map(|shape| shape.key_and_value().0).copied());
    for inst in module.functions.values().flat_map(|function| function.blocks.values()).flat_map(|block| &block.insts) {
        use Primitive::{ListSortByFloats, ListSortByStrs, ListSortScalars};
        if let Op::Primitive { primitive: ListSortScalars | ListSortByFloats | ListSortByStrs, family: Some(family) } =
            inst.op
        {
            slots.extend(module.shapes[family].slots.iter().copied());
        }
    }
    slots
}

fn narrowest(interval: Interval) -> Storage {
    use Storage::*;
    let holds = |&storage: &Storage| interval.is_within(Interval::of_storage(storage));
    [U8, I8, U16, I16, U32, I32].into_iter().find(holds).unwrap_or(Word)
}

struct Converter<'a> {
    intervals: &'a Intervals,
    tagged: EntitySet<SlotId>,
}

impl Converter<'_> {
    /// The interval of a holder that becomes a word.
    fn raw(&self, holder: Holder) -> Option<Interval> {
        let stays_tagged = matches!(holder, Holder::Slot(slot) if self.tagged.contains(slot));
        self.intervals.get(&holder).copied().filter(|interval| interval.fits_a_word() && !stays_tagged)
    }

    fn function(&self, code: &mut FunctionBuilder, id: FunctionId, module: &Module) {
        let cfg = Cfg::new(&code.function);
        let mut entrances: FxHashMap<_, _> = read_on_entering(id, &code.function, cfg.order()).into_iter().collect();
        for &block in cfg.order() {
            code.switch_to(block);
            let old = &mut code.function.blocks[block];
            let (insts, mut terminator) = (std::mem::take(&mut old.insts), old.take_terminator());
            if let Some(links) = entrances.remove(&block) {
                let mut parameters = code.parameters(block);
                let conversions = self.read(code, links, &mut parameters);
                code.function.blocks[block].parameters = parameters.to_vec();
                code.function.blocks[block].insts = conversions;
            }
            for mut inst in insts {
                code.origin = inst.origin;
                self.fill(code, filled_by(module, &inst), &mut inst.operands);
                let conversions = self.read(code, read_by(module, &inst), &mut inst.results);
                [inst].into_iter().chain(conversions).for_each(|inst| code.push(inst));
            }
            self.fill(code, filled_on_leaving(id, &terminator), terminator.own_operands_mut());
            code.terminate(terminator);
        }
        for (position, ty) in code.function.results.iter_mut().enumerate() {
            *ty = self.raw(Holder::Result(id, position)).map_or(*ty, |_| Type::Word);
        }
    }

    fn fill(&self, code: &mut FunctionBuilder, links: Links, values: &mut [ValueId]) {
        for (holder, position) in links {
            if let Some(interval) = self.raw(holder) {
                values[position] = code.value(conversion_to_word(interval), &[values[position]], Type::Word);
            }
        }
    }

    /// Puts what is really read in place of each value, and gives the instructions that define the old from the new.
    fn read(&self, code: &mut FunctionBuilder, links: Links, values: &mut [ValueId]) -> Vec<Inst> {
        let mut conversions = Vec::new();
        for (holder, position) in links {
            let Some(&interval) = self.intervals.get(&holder) else { continue };
            let mut derive = |op, ty| {
                let source = code.function.add_value_like(values[position]);
                code.function.values[source].ty = ty;
                conversions.push(Inst::new(op, &[source], &[values[position]], code.origin));
                values[position] = source;
            };
            match (self.raw(holder), interval.as_op()) {
                (Some(_), within) => {
                    derive(conversion_to_int(interval), Type::Word);
                    within
                        .filter(|_| interval.is_within(Interval::SIGNED))
                        .into_iter()
                        .for_each(|op| derive(op, Type::Word));
                }
                (None, Some(within)) => derive(within, Type::Int),
                (None, None) => {}
            }
        }
        conversions.reverse();
        conversions
    }
}
