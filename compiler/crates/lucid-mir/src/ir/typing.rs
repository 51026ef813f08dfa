//! The types that operations take and give.

use super::*;
use lucid_std::{Kind, Primitive};
use smallvec::{SmallVec, smallvec};

pub type Types = SmallVec<[Type; 4]>;

/// The least small `Int`.
pub const SMALL_MIN: i64 = -(1 << 62);
/// The greatest small `Int`.
pub const SMALL_MAX: i64 = (1 << 62) - 1;

impl Constant {
    /// `Null` says `Ref`, though it may also be an `Address`.
    pub fn ty(&self) -> Type {
        match self {
            Constant::Bool(_) => Type::Bool,
            Constant::Word(_) => Type::Word,
            Constant::Float32(_) => Type::Float32,
            Constant::Float(_) => Type::Float,
            Constant::Int(_) => Type::Int,
            Constant::Null | Constant::Str(_) | Constant::Bytes(_) => Type::Ref,
        }
    }

    pub fn zero(ty: Type) -> Constant {
        match ty {
            Type::Bool => Constant::Bool(false),
            Type::Word => Constant::Word(0),
            Type::Float32 => Constant::Float32(0),
            Type::Float => Constant::Float(0),
            Type::Int => Constant::Int(0.into()),
            Type::Address | Type::Ref => Constant::Null,
        }
    }
}

impl UnaryOp {
    /// The types of its operand and its result.
    pub fn types(self) -> (Type, Type) {
        use UnaryOp::*;
        match self {
            Not => (Type::Bool, Type::Bool),
            BoolToWord => (Type::Bool, Type::Word),
            Wrap(_) => (Type::Word, Type::Word),
            FloatNeg | FloatAbs | FloatSqrt | FloatFloor | FloatCeil => (Type::Float, Type::Float),
            WordToFloat => (Type::Word, Type::Float),
            FloatToWord => (Type::Float, Type::Word),
            FloatToFloat32 => (Type::Float, Type::Float32),
            Float32ToFloat => (Type::Float32, Type::Float),
            AddressToWord => (Type::Address, Type::Word),
            WordToAddress => (Type::Word, Type::Address),
        }
    }
}

impl BinaryOp {
    /// Whether both operands and the result may be of this type.
    pub fn accepts(self, ty: Type) -> bool {
        use BinaryOp::*;
        match self {
            And | Or | Xor => matches!(ty, Type::Word | Type::Bool),
            FloatAdd | FloatSub | FloatMul | FloatDiv => matches!(ty, Type::Float | Type::Float32),
            _ => ty == Type::Word,
        }
    }
}

impl Op {
    /// The types of its operands and of its results. An operation that takes several types goes by `operands`, the
    /// types that it was given. There is no answer for a primitive with the wrong kind of family.
    pub fn signature(&self, module: &Module, operands: &[Type]) -> Option<(Types, Types)> {
        use Type::*;
        let given = |index: usize| operands.get(index).copied().unwrap_or(Word);
        let of = |slot: &SlotId| module.slots[*slot].storage.loaded_type();
        let (takes, gives): (&[Type], &[Type]) = match self {
            Op::Constant(constant) => (&[], &[constant.ty()]),
            Op::Unary(op) => (&[op.types().0], &[op.types().1]),
            Op::Binary(_) => (&[given(0); 2], &[given(0)]),
            Op::Compare(_) => (&[given(0); 2], &[Bool]),
            Op::Overflowing(_) => (&[Word, Word], &[Word, Bool]),
            Op::Select => (&[Bool, given(1), given(1)], &[given(1)]),
            Op::Call(function) => {
                let function = &module.functions[*function];
                return Some((function.parameter_types().into(), Types::from_slice(&function.results)));
            }
            Op::Copy | Op::Within { .. } => (&[given(0)], &[given(0)]),
            Op::Int(_) => (&[Int, Int], &[Int]),
            Op::ProductModulo => (&[Word; 4], &[Word]),
            Op::Tag | Op::IntFromWord => (&[Word], &[Int]),
            Op::Untag | Op::IntToWord | Op::IntToIndex => (&[Int], &[Word]),
            Op::IsSmall => (&[Int], &[Bool]),
            Op::Narrow => (&[Ref], &[Ref]),
            Op::HasShape(_) => (&[Ref], &[Bool]),
            Op::New(shape) => {
                let shape = &module.shapes[*shape];
                let fields = if shape.kind == ShapeKind::Object { &shape.slots[..] } else { &[] };
                return Some((fields.iter().map(of).collect(), smallvec![Ref]));
            }
            Op::ListOf { shape, length } => {
                // One more than were given is enough to show a mismatch, however long the list claims to be.
                let element = &module.shapes[*shape].slots;
                let count = length.saturating_mul(element.len()).min(operands.len() + 1);
                return Some((element.iter().map(of).cycle().take(count).collect(), smallvec![Ref]));
            }
            Op::Get(slot) => (&[Ref], &[of(slot)]),
            Op::Set(slot) => (&[Ref, of(slot)], &[]),
            Op::GetGlobal(slot) => (&[], &[of(slot)]),
            Op::SetGlobal(slot) => (&[of(slot)], &[]),
            Op::ListLength(_) => (&[Ref], &[Word]),
            Op::ListBuffer(_) => (&[Ref], &[Address]),
            Op::GetElement(slot) => (&[Ref, Address, Word], &[of(slot)]),
            Op::SetElement(slot) => (&[Ref, Address, Word, of(slot)], &[]),
            Op::ExchangeElements(_) => (&[Ref, Address, Word, Word], &[]),
            Op::Concat => return Some((smallvec![Ref; operands.len()], smallvec![Ref])),
            Op::Append => (&[Ref, Ref], &[Ref]),
            Op::AppendField(_) => (&[Ref, Ref], &[]),
            Op::AppendGlobal(_) => (&[Ref], &[]),
            Op::Primitive { primitive, family } => {
                return primitive_signature(*primitive, family.map(|family| &module.shapes[family]), module);
            }
            Op::Retain | Op::Release => (&[if given(0) == Int { Int } else { Ref }], &[]),
            Op::CheckStack => (&[], &[]),
            Op::Context | Op::StackSlot(_) | Op::Data(_) | Op::StackPointer => (&[], &[Address]),
            Op::Load { storage, .. } => (&[Address], &[storage.loaded_type()]),
            Op::Store { storage, .. } => (&[Address, storage.loaded_type()], &[]),
            Op::Offset { .. } => (&[Address, Word], &[Address]),
            Op::Runtime(function) => (function.parameters, function.result.as_slice()),
        };
        Some((Types::from_slice(takes), Types::from_slice(gives)))
    }
}

/// An element, a key or a value is passed as its parts, which the family has slots for.
fn primitive_signature(primitive: Primitive, family: Option<&Shape>, module: &Module) -> Option<(Types, Types)> {
    let list = family.filter(|shape| matches!(shape.kind, ShapeKind::List { .. }));
    let table = family.filter(|shape| matches!(shape.kind, ShapeKind::Table { .. }));
    let parts = |slots: &[SlotId]| slots.iter().map(|&slot| module.slots[slot].storage.loaded_type()).collect();
    let flattened = |kind: Kind| {
        Some(match kind {
            Kind::None => Types::new(),
            Kind::Bool => smallvec![Type::Bool],
            // Lowering has turned the index into a position.
            Kind::Int if matches!(primitive, Primitive::StrGet | Primitive::BytesGet) => smallvec![Type::Word],
            Kind::Int => smallvec![Type::Int],
            Kind::Size | Kind::Machine => smallvec![Type::Word],
            Kind::Float => smallvec![Type::Float],
            Kind::Float32 => smallvec![Type::Float32],
            Kind::Element => parts(&list?.slots),
            Kind::Key => parts(table?.key_and_value().0),
            Kind::Value => parts(table?.key_and_value().1),
            Kind::List | Kind::MutableList => list.map(|_| smallvec![Type::Ref])?,
            Kind::Table | Kind::MutableTable => table.map(|_| smallvec![Type::Ref])?,
            _ => smallvec![Type::Ref],
        })
    };
    let signature = primitive.signature();
    let operands = signature.parameters.iter().map(|&(_, kind)| flattened(kind)).collect::<Option<Vec<Types>>>()?;
    let results: Types = flattened(signature.result)?;
    // These go by the one scalar that an element or a key is.
    let has_its_scalar = match primitive {
        Primitive::ListSortScalars => list?.slots.len() == 1,
        Primitive::TableFindScalar => operands[1].len() == 1,
        _ => true,
    };
    has_its_scalar.then(|| (operands.into_iter().flatten().collect(), results))
}
