//! Which references can only be objects of one shape that the function itself made.

use super::Cfg;
use crate::ir::*;
use cranelift_entity::SecondaryMap;

/// What a `Ref` may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Object {
    Null,
    Made { shape: ShapeId, or_null: bool },
    Unknown,
}

impl Object {
    /// What an operation gives, whatever its operands.
    pub fn given_by(op: &Op) -> Object {
        match *op {
            Op::New(shape) | Op::ListOf { shape, .. } => Object::Made { shape, or_null: false },
            Op::Constant(Constant::Null) => Object::Null,
            _ => Object::Unknown,
        }
    }

    /// Its shape, wherever it is not null.
    pub fn shape(self) -> Option<ShapeId> {
        match self {
            Object::Made { shape, .. } => Some(shape),
            _ => None,
        }
    }

    pub fn is_null(self) -> Option<bool> {
        match self {
            Object::Null => Some(true),
            Object::Made { or_null: false, .. } => Some(false),
            _ => None,
        }
    }

    /// The result of `HasShape`.
    pub fn has_shape(self, shapes: &[ShapeId]) -> Option<bool> {
        match self {
            Object::Null => Some(false),
            Object::Made { shape, .. } if !shapes.contains(&shape) => Some(false),
            Object::Made { or_null: false, .. } => Some(true),
            _ => None,
        }
    }

    fn join(self, other: Object) -> Object {
        match (self, other) {
            (Object::Null, Object::Null) => Object::Null,
            (Object::Null, Object::Made { shape, .. }) | (Object::Made { shape, .. }, Object::Null) => {
                Object::Made { shape, or_null: true }
            }
            _ if self.shape().is_none() || self.shape() != other.shape() => Object::Unknown,
            _ if self == other => self,
            _ => self.join(Object::Null),
        }
    }
}

pub struct Objects {
    known: SecondaryMap<ValueId, Option<Object>>,
}

impl Objects {
    /// Follows references forwards through `Narrow` and block parameters until nothing changes.
    pub fn new(function: &Function, cfg: &Cfg) -> Self {
        let mut flows: SecondaryMap<ValueId, Values> = SecondaryMap::new();
        let mut pending = Vec::new();
        let is_ref = |value: &&ValueId| function.ty(**value) == Type::Ref;
        let unknown = |&value: &ValueId| (value, Object::Unknown);
        pending.extend(function.parameters().iter().filter(is_ref).map(unknown));
        for block in cfg.order().iter().map(|&block| &function.blocks[block]) {
            for inst in &block.insts {
                match inst.op {
                    Op::Narrow => flows[inst.operands[0]].push(inst.results[0]),
                    _ => pending
                        .extend(inst.results.iter().filter(is_ref).map(|&value| (value, Object::given_by(&inst.op)))),
                }
            }
            if let Terminator::Invoke { normal, error, .. } = block.terminator {
                let landed = [normal, error].into_iter().flat_map(|block| &function.blocks[block].parameters);
                pending.extend(landed.filter(is_ref).map(unknown));
            }
            for edge in block.terminator.edges() {
                let pairs = edge.arguments.iter().zip(&function.blocks[edge.block].parameters);
                pairs.filter(|(argument, _)| is_ref(argument)).for_each(|(&from, &to)| flows[from].push(to));
            }
        }
        let mut known: SecondaryMap<ValueId, Option<Object>> = SecondaryMap::new();
        while let Some((value, object)) = pending.pop() {
            let joined = known[value].map_or(object, |old| old.join(object));
            if known[value].replace(joined) != Some(joined) {
                pending.extend(flows[value].iter().map(|&next| (next, joined)));
            }
        }
        Objects { known }
    }

    pub fn of(&self, value: ValueId) -> Object {
        self.known[value].unwrap_or(Object::Unknown)
    }
}
