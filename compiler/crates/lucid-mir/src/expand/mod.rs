//! From counted MIR to the instructions that back ends take: words, floats, addresses, loads, stores and calls.
//!
//! This is the only pass that knows how values lie in memory. An `Int` becomes a word that holds `n << 1` or the
//! address of a big integer plus 1, and a `Ref` an address. Where code may run often, an operation becomes its fast path
//! and a cold call for the rest. Elsewhere it is just the call, which keeps the C compiler's work small.

mod counts;
mod flow;
mod heat;
mod int;
mod layout;
mod list;
mod object;
mod primitive;
mod runtime;
mod table;
mod text;
mod tidy;

use crate::analysis::Cfg;
use crate::builder::FunctionBuilder;
use crate::ir::*;
use crate::{Options, Pass};
use counts::Helpers;
use cranelift_entity::{EntitySet, SecondaryMap};
use layout::Layout;

pub fn expand(module: &mut Module, options: &Options) {
    assert_eq!(module.stage, Stage::Counted, "counts come before expansion");
    let is_compact = !options.disabled.contains(&Pass::Compact);
    let hot_blocks = if is_compact { heat::hot_blocks(module) } else { heat::all_blocks(module) };
    let mut functions = std::mem::take(&mut module.functions);
    let mut layout = Layout::new(module);
    let mut helpers = Helpers::after(functions.len());
    for (id, function) in &mut functions {
        let counted = std::mem::replace(function, Function::new("", &[], &[]));
        *function = Expander::new(counted, &mut layout, &mut helpers).run(&hot_blocks[id]);
    }
    for helper in helpers.clone().all() {
        functions.push(Expander::new(helper.declare(), &mut layout, &mut helpers).write_helper(helper));
    }
    functions.values_mut().for_each(tidy::tidy);
    module.image = layout.image().encode();
    module.functions = functions;
    module.stage = Stage::Expanded;
}

/// The state of expanding one function, which it rewrites block by block.
struct Expander<'a, 'm> {
    code: FunctionBuilder,
    layout: &'a mut Layout<'m>,
    helpers: &'a mut Helpers,
    /// The types that values had before expansion.
    managed_types: SecondaryMap<ValueId, Option<Type>>,
    replacements: SecondaryMap<ValueId, Replacement>,
    known: SecondaryMap<ValueId, Known>,
    context: ValueId,
    /// The one stack slot that all concatenations share.
    pieces: ValueId,
    /// Returns, with an exception already in the context.
    escape: Option<BlockId>,
    is_hot: bool,
}

#[derive(Clone, Default)]
enum Replacement {
    #[default]
    Itself,
    Value(ValueId),
    /// Made afresh at each use, so that it takes up no register in between.
    Constant(Constant),
}

/// What is known of a value after expansion.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Known {
    #[default]
    Nothing,
    SmallInt,
    /// This small int, not yet tagged.
    Int(i64),
    NotNull,
    /// A `str` of one ASCII character.
    Character,
}

impl<'a, 'm> Expander<'a, 'm> {
    fn new(mut function: Function, layout: &'a mut Layout<'m>, helpers: &'a mut Helpers) -> Self {
        let mut managed_types = SecondaryMap::new();
        for (id, value) in &mut function.values {
            managed_types[id] = Some(value.ty);
            value.ty = machine_type(value.ty);
        }
        function.results.iter_mut().for_each(|ty| *ty = machine_type(*ty));
        let (context, pieces) = (function.add_value(Type::Address), function.add_value(Type::Address));
        Expander {
            code: FunctionBuilder::resume(function),
            layout,
            helpers,
            managed_types,
            replacements: SecondaryMap::new(),
            known: SecondaryMap::new(),
            context,
            pieces,
            escape: None,
            is_hot: true,
        }
    }

    fn run(mut self, hot_blocks: &EntitySet<BlockId>) -> Function {
        let cfg = Cfg::new(&self.code.function);
        let insts = cfg.order().iter().flat_map(|&block| &self.code.function.blocks[block].insts);
        let most_pieces = insts.filter(|inst| inst.op == Op::Concat).map(|inst| inst.operands.len()).max();
        for &block in cfg.order() {
            let old = &mut self.code.function.blocks[block];
            let (insts, terminator) = (std::mem::take(&mut old.insts), old.take_terminator());
            self.code.switch_to(block);
            self.is_hot = hot_blocks.contains(block);
            if block == self.code.function.entry {
                self.code.define(Op::Context, &[], &[self.context]);
                if let Some(count) = most_pieces {
                    self.code.define(Op::StackSlot(8 * count as u32), &[], &[self.pieces]);
                }
            }
            insts.into_iter().for_each(|inst| self.inst(inst));
            self.terminator(terminator);
        }
        self.code.finish()
    }

    fn inst(&mut self, inst: Inst) {
        if let Op::Constant(constant) = inst.op {
            self.replacements[inst.results[0]] = Replacement::Constant(constant);
            return;
        }
        self.code.origin = inst.origin;
        let first_type = inst.operands.first().and_then(|&first| self.managed_types[first]);
        let operands = self.operands(&inst.operands);
        let types: Types = inst.results.iter().map(|&result| self.code.ty(result)).collect();
        let results = self.operation(inst.op, &operands, first_type, &types);
        for (old, new) in inst.results.into_iter().zip(results) {
            self.replace(old, new);
        }
    }

    /// `first_type` is the type that the first operand had before expansion.
    fn operation(&mut self, op: Op, operands: &[ValueId], first_type: Option<Type>, results: &[Type]) -> Values {
        let result = match (op, operands) {
            (Op::Compare(condition), &[a, b]) if first_type == Some(Type::Int) => self.compare_ints(condition, a, b),
            (Op::Int(op), &[a, b]) => self.int_operation(op, a, b),
            (Op::ProductModulo, &[a, b, c, modulus]) => self.product_modulo([a, b, c, modulus]),
            (Op::Tag, &[word]) => self.tag(word),
            (Op::Untag, &[int]) => self.untag(int),
            (Op::IsSmall, &[int]) => self.is_small(int),
            (Op::IntFromWord, &[word]) => self.int_from_word(word),
            (Op::IntToWord, &[int]) => self.int_to_word(int),
            (Op::IntToIndex, &[int]) => self.code.binary_with(BinaryOp::RotateRight, int, 1),
            (Op::Narrow, &[object]) => object,
            (Op::HasShape(shapes), &[object]) => self.has_shape(object, &shapes),
            (Op::New(shape), fields) => self.construct(shape, fields),
            (Op::ListOf { shape, length }, items) => self.list_of(shape, length, items),
            (Op::Get(slot), &[object]) => self.get(object, slot),
            (Op::GetGlobal(slot), []) => self.get(self.context, slot),
            (Op::ListLength(_), &[list]) => self.list_length(list),
            (Op::ListBuffer(_), &[list]) => self.list_buffer(list),
            (Op::GetElement(slot), &[_, buffer, index]) => {
                let element = self.offset(buffer, index, self.layout.stride(slot));
                self.get(element, slot)
            }
            (Op::Concat, pieces) => self.concat(pieces),
            (Op::Append, &[text, piece]) => self.append(text, piece),
            (Op::Primitive { primitive, family }, _) => return self.primitive(primitive, family, operands),
            (op, _) if results.is_empty() => {
                self.effect(op, operands, first_type);
                return Values::new();
            }
            (op, _) => return self.code.emit(op, operands, results),
        };
        Values::from_slice(&[result])
    }

    fn effect(&mut self, op: Op, operands: &[ValueId], first_type: Option<Type>) {
        match (op, operands, first_type) {
            (Op::Set(slot), &[object, value], _) => self.overwrite(object, &[slot], &[value]),
            (Op::SetGlobal(slot), &[value], _) => self.overwrite(self.context, &[slot], &[value]),
            (Op::SetElement(slot), &[_, buffer, index, value], _) => {
                let element = self.offset(buffer, index, self.layout.stride(slot));
                self.overwrite(element, &[slot], &[value]);
            }
            (Op::ExchangeElements(slot), &[_, buffer, i, j], _) => {
                let elements = [i, j].map(|index| self.offset(buffer, index, self.layout.stride(slot)));
                let [first, second] = elements.map(|element| self.get(element, slot));
                self.initialise(elements[0], &[slot], &[second]);
                self.initialise(elements[1], &[slot], &[first]);
            }
            (Op::AppendField(slot), &[object, piece], _) => self.append_in_place(object, slot, piece),
            (Op::AppendGlobal(slot), &[piece], _) => self.append_in_place(self.context, slot, piece),
            (Op::Retain, &[value], Some(ty)) => self.retain(value, ty),
            (Op::Release, &[value], Some(ty)) => self.release(value, ty),
            (Op::CheckStack, ..) => self.check_stack(),
            (op, ..) => self.code.effect(op, operands),
        }
    }

    fn operands(&mut self, old: &[ValueId]) -> Values {
        old.iter().map(|&value| self.operand(value)).collect()
    }

    fn operand(&mut self, old: ValueId) -> ValueId {
        match self.replacements[old].clone() {
            Replacement::Itself => old,
            Replacement::Value(value) => value,
            Replacement::Constant(Constant::Int(value)) => self.int_constant(&value),
            Replacement::Constant(Constant::Str(text)) => self.str_constant(&text),
            Replacement::Constant(Constant::Bytes(bytes)) => self.bytes_constant(&bytes),
            Replacement::Constant(Constant::Null) => self.code.zero(Type::Address),
            Replacement::Constant(constant) => self.code.constant(constant),
        }
    }

    fn replace(&mut self, old: ValueId, new: ValueId) {
        let values = &mut self.code.function.values;
        values[new].name = values[new].name.take().or(values[old].name.take());
        self.replacements[old] = Replacement::Value(new);
    }

    fn knowing(&mut self, known: Known, value: ValueId) -> ValueId {
        self.known[value] = known;
        value
    }

    /// The value of `fast`, which may leave for the block that it is given; `slow` then takes over. Code that seldom
    /// runs gets `slow` alone, so that must handle every case.
    fn fast_or(
        &mut self,
        fast: impl FnOnce(&mut Self, BlockId) -> ValueId,
        slow: impl FnOnce(&mut Self) -> ValueId,
    ) -> ValueId {
        if self.is_hot { self.either(fast, slow) } else { slow(self) }
    }

    /// As [`Self::fast_or`], for a `slow` that handles only what `fast` leaves.
    fn either(
        &mut self,
        fast: impl FnOnce(&mut Self, BlockId) -> ValueId,
        slow: impl FnOnce(&mut Self) -> ValueId,
    ) -> ValueId {
        let unusual = self.code.cold_block(&[]);
        let value = fast(self, unusual);
        let done = self.code.block(&[self.code.ty(value)]);
        self.code.jump(done, &[value]);
        self.code.switch_to(unusual);
        let value = slow(self);
        self.code.jump(done, &[value]);
        self.enter(done)
    }

    /// Runs `rare` in a cold block if the condition holds.
    fn rarely(&mut self, condition: ValueId, rare: impl FnOnce(&mut Self)) {
        let (unusual, done) = (self.code.cold_block(&[]), self.code.block(&[]));
        self.code.branch(condition, unusual, done);
        self.code.switch_to(unusual);
        rare(self);
        self.code.jump(done, &[]);
        self.code.switch_to(done);
    }

    /// Makes a block the current one, and gives its only parameter.
    fn enter(&mut self, block: BlockId) -> ValueId {
        self.code.switch_to(block);
        self.code.parameters(block)[0]
    }

    fn load(&mut self, storage: Storage, address: ValueId, offset: i32) -> ValueId {
        self.code.value(Op::Load { storage, offset }, &[address], storage.loaded_type())
    }

    fn store(&mut self, storage: Storage, address: ValueId, offset: i32, value: ValueId) {
        self.code.effect(Op::Store { storage, offset }, &[address, value]);
    }

    fn store_constant(&mut self, storage: Storage, address: ValueId, offset: i32, value: i64) {
        let value = self.code.word(value);
        self.store(storage, address, offset, value);
    }

    fn offset(&mut self, address: ValueId, index: ValueId, stride: u32) -> ValueId {
        self.code.value(Op::Offset { stride }, &[address, index], Type::Address)
    }

    fn is_null(&mut self, address: ValueId) -> ValueId {
        let null = self.code.zero(Type::Address);
        self.code.compare(Condition::Eq, address, null)
    }
}

fn machine_type(ty: Type) -> Type {
    match ty {
        Type::Int => Type::Word,
        Type::Ref => Type::Address,
        _ => ty,
    }
}
