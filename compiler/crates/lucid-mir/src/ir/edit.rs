//! Making the parts of a function, and visiting their operands and successors.

use super::*;
use cranelift_entity::{EntityRef, PrimaryMap};
use smallvec::{SmallVec, smallvec};

impl Function {
    /// Whether it is both cold and long, so that a C compiler would spend more on it than it could save.
    pub fn is_not_worth_optimising(&self) -> bool {
        const LONG: usize = 400;
        self.blocks[self.entry].is_cold && self.blocks.values().map(|block| block.insts.len()).sum::<usize>() > LONG
    }

    /// A function whose entry block is empty and ends in `Unreachable`.
    pub fn new(name: impl Into<String>, parameters: &[Type], results: &[Type]) -> Self {
        let mut function = Function {
            name: name.into(),
            results: results.to_vec(),
            entry: BlockId::new(0),
            blocks: PrimaryMap::new(),
            values: PrimaryMap::new(),
        };
        function.add_block(parameters, false);
        function
    }

    pub fn ty(&self, value: ValueId) -> Type {
        self.values[value].ty
    }

    pub fn parameters(&self) -> &[ValueId] {
        &self.blocks[self.entry].parameters
    }

    pub fn parameter_types(&self) -> Vec<Type> {
        self.parameters().iter().map(|&value| self.ty(value)).collect()
    }

    pub fn add_value(&mut self, ty: Type) -> ValueId {
        self.values.push(Value { ty, name: None })
    }

    /// A new value with the type and name of another.
    pub fn add_value_like(&mut self, value: ValueId) -> ValueId {
        self.values.push(self.values[value].clone())
    }

    /// An empty block that ends in `Unreachable`.
    pub fn add_block(&mut self, parameters: &[Type], is_cold: bool) -> BlockId {
        let parameters = parameters.iter().map(|&ty| self.add_value(ty)).collect();
        self.blocks.push(Block { parameters, insts: Vec::new(), terminator: Terminator::Unreachable, is_cold })
    }

    /// The caller must add an argument to each edge that leads here.
    pub fn add_parameter(&mut self, block: BlockId, ty: Type) -> ValueId {
        let value = self.add_value(ty);
        self.blocks[block].parameters.push(value);
        value
    }
}

impl Block {
    /// Visits the operands of each instruction, and then those of the terminator.
    pub fn for_each_operand(&self, mut visit: impl FnMut(ValueId)) {
        self.insts.iter().flat_map(|inst| &inst.operands).for_each(|&value| visit(value));
        self.terminator.for_each_operand(visit);
    }

    pub fn for_each_operand_mut(&mut self, mut visit: impl FnMut(&mut ValueId)) {
        self.insts.iter_mut().flat_map(|inst| &mut inst.operands).for_each(&mut visit);
        self.terminator.for_each_operand_mut(visit);
    }

    /// The parameters, and then the results of each instruction.
    pub fn definitions(&self) -> impl Iterator<Item = ValueId> {
        self.parameters.iter().chain(self.insts.iter().flat_map(|inst| &inst.results)).copied()
    }

    /// Leaves `Unreachable` in its place.
    pub fn take_terminator(&mut self) -> Terminator {
        std::mem::replace(&mut self.terminator, Terminator::Unreachable)
    }

    /// Every function that it calls or invokes, with repeats.
    pub fn callees(&self) -> impl Iterator<Item = FunctionId> {
        let calls = self.insts.iter().filter_map(|inst| match inst.op {
            Op::Call(function) => Some(function),
            _ => None,
        });
        calls.chain(match self.terminator {
            Terminator::Invoke { function, .. } => Some(function),
            _ => None,
        })
    }
}

impl Inst {
    pub fn new(op: Op, operands: &[ValueId], results: &[ValueId], origin: Option<Origin>) -> Self {
        Inst { op, operands: Values::from_slice(operands), results: Values::from_slice(results), origin }
    }
}

impl Edge {
    pub fn new(block: BlockId, arguments: &[ValueId]) -> Self {
        Edge { block, arguments: Values::from_slice(arguments) }
    }
}

impl From<BlockId> for Edge {
    fn from(block: BlockId) -> Self {
        Edge::new(block, &[])
    }
}

impl Terminator {
    /// The edges that carry arguments. An `Invoke` has none: it fills its successors' parameters itself.
    pub fn edges(&self) -> SmallVec<[&Edge; 2]> {
        match self {
            Self::Jump(edge) => smallvec![edge],
            Self::Branch { then, otherwise, .. } => smallvec![then, otherwise],
            Self::Switch { cases, otherwise, .. } => cases.iter().map(|(_, edge)| edge).chain([otherwise]).collect(),
            Self::SwitchShape { cases, .. } => cases.iter().map(|(_, edge)| edge).collect(),
            Self::Return(_) | Self::Unreachable | Self::Invoke { .. } | Self::Unwind(_) => SmallVec::new(),
        }
    }

    pub fn edges_mut(&mut self) -> SmallVec<[&mut Edge; 2]> {
        match self {
            Self::Jump(edge) => smallvec![edge],
            Self::Branch { then, otherwise, .. } => smallvec![then, otherwise],
            Self::Switch { cases, otherwise, .. } => {
                cases.iter_mut().map(|(_, edge)| edge).chain([otherwise]).collect()
            }
            Self::SwitchShape { cases, .. } => cases.iter_mut().map(|(_, edge)| edge).collect(),
            Self::Return(_) | Self::Unreachable | Self::Invoke { .. } | Self::Unwind(_) => SmallVec::new(),
        }
    }

    /// Every block that it may go to, with repeats, in the order of [`Self::edges`].
    pub fn successors(&self) -> SmallVec<[BlockId; 2]> {
        match self {
            Self::Invoke { normal, error, .. } => smallvec![*normal, *error],
            _ => self.edges().into_iter().map(|edge| edge.block).collect(),
        }
    }

    pub fn successors_mut(&mut self) -> SmallVec<[&mut BlockId; 2]> {
        match self {
            Self::Invoke { normal, error, .. } => smallvec![normal, error],
            _ => self.edges_mut().into_iter().map(|edge| &mut edge.block).collect(),
        }
    }

    /// The operands other than the arguments of edges.
    pub fn own_operands(&self) -> &[ValueId] {
        match self {
            Self::Branch { condition: value, .. }
            | Self::Switch { value, .. }
            | Self::SwitchShape { value, .. }
            | Self::Unwind(value) => std::slice::from_ref(value),
            Self::Return(values) | Self::Invoke { arguments: values, .. } => values,
            Self::Jump(_) | Self::Unreachable => &[],
        }
    }

    pub fn own_operands_mut(&mut self) -> &mut [ValueId] {
        match self {
            Self::Branch { condition: value, .. }
            | Self::Switch { value, .. }
            | Self::SwitchShape { value, .. }
            | Self::Unwind(value) => std::slice::from_mut(value),
            Self::Return(values) | Self::Invoke { arguments: values, .. } => values,
            Self::Jump(_) | Self::Unreachable => &mut [],
        }
    }

    /// Visits its own operands, and then the arguments of each edge.
    pub fn for_each_operand(&self, mut visit: impl FnMut(ValueId)) {
        self.own_operands().iter().for_each(|&value| visit(value));
        self.edges().into_iter().flat_map(|edge| &edge.arguments).for_each(|&value| visit(value));
    }

    pub fn for_each_operand_mut(&mut self, mut visit: impl FnMut(&mut ValueId)) {
        self.own_operands_mut().iter_mut().for_each(&mut visit);
        self.edges_mut().into_iter().flat_map(|edge| &mut edge.arguments).for_each(visit);
    }
}
