//! What an operation or a call may change in memory, by alias class.

use super::{CallGraph, Cfg};
use crate::ir::*;
use cranelift_entity::{EntityRef, SecondaryMap};
use lucid_core::Primitive;
use lucid_std::Effect as PrimitiveEffect;

/// A part of memory that no other place overlaps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// A field, module variable or list element that already exists, or a table's key or value.
    Slot(SlotId),
    /// The lengths and buffers of a family of lists, or which entries a family of tables has.
    Extent(ShapeId),
    /// The values in a family of tables, which may take any number of slots.
    Entries(ShapeId),
}

impl Place {
    /// Below [`Places::CLASSES`].
    pub fn class(self) -> usize {
        const LAST: usize = Places::CLASSES - 1;
        match self {
            Place::Slot(slot) => slot.index() % Places::CLASSES,
            Place::Extent(family) => LAST - 2 * family.index() % Places::CLASSES,
            Place::Entries(family) => LAST - (2 * family.index() + 1) % Places::CLASSES,
        }
    }

    /// The one place on which an operation's results depend, if it reads just one.
    pub fn read_by(op: &Op) -> Option<Place> {
        use Primitive::*;
        match *op {
            Op::Get(slot) | Op::GetGlobal(slot) | Op::GetElement(slot) => Some(Place::Slot(slot)),
            Op::ListLength(family) | Op::ListBuffer(family) => Some(Place::Extent(family)),
            Op::Primitive { primitive: TableValue, family } => family.map(Place::Entries),
            Op::Primitive {
                primitive:
                    TableLen | TableFirst | TableNext | TableFindScalar | TableLiveFrom | TableLiveBefore | TableHash
                    | TableKey,
                family,
            } => family.map(Place::Extent),
            _ => None,
        }
    }
}

/// A set of places, of a fixed size so that work on it is constant. In a large program some places share a bit, and
/// the set then seems to hold more than it does, which is safe.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Places([u64; Places::CLASSES / 64]);

impl Places {
    pub const CLASSES: usize = 1024;

    pub fn insert(&mut self, place: Place) {
        self.0[place.class() / 64] |= 1 << (place.class() % 64);
    }

    pub fn contains(&self, place: Place) -> bool {
        self.0[place.class() / 64] & 1 << (place.class() % 64) != 0
    }

    pub fn is_empty(&self) -> bool {
        *self == Places::default()
    }

    pub fn meets(&self, other: &Places) -> bool {
        self.0.iter().zip(&other.0).any(|(word, other)| word & other != 0)
    }

    pub fn add(&mut self, other: &Places) {
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word |= other);
    }

    pub fn classes(&self) -> impl Iterator<Item = usize> {
        self.0.iter().enumerate().flat_map(|(index, &word)| {
            let rests = std::iter::successors(Some(word), |&rest| Some(rest & rest.wrapping_sub(1)));
            rests.take_while(|&rest| rest != 0).map(move |rest| index * 64 + rest.trailing_zeros() as usize)
        })
    }
}

/// For each function, the places that it and its callees may write. Filling a new object is not a write.
///
/// It stays true while passes only inline, move and drop code.
pub struct Writes {
    functions: SecondaryMap<FunctionId, Places>,
    /// The slots of each shape.
    shapes: SecondaryMap<ShapeId, Places>,
}

impl Writes {
    pub fn new(module: &Module, calls: &CallGraph) -> Self {
        let mut writes = Writes { functions: SecondaryMap::new(), shapes: SecondaryMap::new() };
        for (id, shape) in &module.shapes {
            shape.slots.iter().for_each(|&slot| writes.shapes[id].insert(Place::Slot(slot)));
        }
        for component in calls.components() {
            let mut places = Places::default();
            for function in component.iter().map(|&id| &module.functions[id]) {
                Cfg::new(function).order().iter().for_each(|&id| places.add(&writes.of_block(&function.blocks[id])));
            }
            component.iter().for_each(|&id| writes.functions[id] = places);
        }
        writes
    }

    pub fn of_function(&self, function: FunctionId) -> Places {
        self.functions[function]
    }

    pub fn of_op(&self, op: &Op) -> Places {
        let mut places = Places::default();
        match *op {
            Op::Call(function) => return self.functions[function],
            Op::Set(slot)
            | Op::SetGlobal(slot)
            | Op::SetElement(slot)
            | Op::ExchangeElements(slot)
            | Op::AppendField(slot)
            | Op::AppendGlobal(slot) => {
                places.insert(Place::Slot(slot));
            }
            Op::Primitive { primitive, family: Some(family) }
                if primitive.signature().effect == PrimitiveEffect::Writes =>
            {
                use Primitive::*;
                if primitive != TableSetValue {
                    places.insert(Place::Extent(family));
                }
                if !matches!(primitive, ListAppend | ListExtend | ListRepeat | ListReserve) {
                    places.insert(Place::Entries(family));
                    places.add(&self.shapes[family]);
                }
            }
            _ => {}
        }
        places
    }

    pub fn of_terminator(&self, terminator: &Terminator) -> Places {
        match terminator {
            Terminator::Invoke { function, .. } => self.functions[*function],
            _ => Places::default(),
        }
    }

    pub fn of_block(&self, block: &Block) -> Places {
        let mut places = self.of_terminator(&block.terminator);
        for inst in block.insts.iter().filter(|inst| inst.op.effect() == Effect::Writes) {
            places.add(&self.of_op(&inst.op));
        }
        places
    }
}
