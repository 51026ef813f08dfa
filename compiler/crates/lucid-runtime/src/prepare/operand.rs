//! Operands: what a node evaluates before it does its own work.
//!
//! Each kind of operand is a type, and a hot node is compiled once for each kind that it may have. So `i + 1` reads a
//! local and adds a constant, and tests nothing but the local's tag and the overflow flag.

use super::sink::Sink;
use super::{Code, Preparer, without_casts};
use crate::locals::Slot;
use crate::machine::{Flow, Frame};
use crate::memory::OutOfMemory;
use crate::value::{Scalar, Text, Value};
use lucid_core::{Constant, Expr, ExprKind, LocalId, Place, TypeId, TypeKind};

/// Where a value comes from. Each method suits a static type.
pub(super) trait Source: 'static {
    fn value(&self, frame: &mut Frame<'_, '_>) -> Flow;

    /// For a type whose values own nothing, and so need neither their tag nor a count.
    fn word(&self, frame: &mut Frame<'_, '_>) -> Flow<u64>;

    fn int(&self, frame: &mut Frame<'_, '_>) -> Flow<Int>;
}

pub(super) enum Int {
    Small(i64),
    Big(Value),
}

impl Source for Slot {
    #[inline(always)]
    fn value(&self, frame: &mut Frame<'_, '_>) -> Flow {
        Ok(frame.locals[*self].clone())
    }

    #[inline(always)]
    fn word(&self, frame: &mut Frame<'_, '_>) -> Flow<u64> {
        Ok(frame.locals[*self].word())
    }

    #[inline(always)]
    fn int(&self, frame: &mut Frame<'_, '_>) -> Flow<Int> {
        let value = &frame.locals[*self];
        let Some(small) = value.as_small_int() else {
            std::hint::cold_path();
            return Ok(Int::Big(value.clone()));
        };
        Ok(Int::Small(small))
    }
}

impl Source for Scalar {
    #[inline(always)]
    fn value(&self, _: &mut Frame<'_, '_>) -> Flow {
        Ok((*self).into())
    }

    #[inline(always)]
    fn word(&self, _: &mut Frame<'_, '_>) -> Flow<u64> {
        Ok(Value::from(*self).into_word())
    }

    #[inline(always)]
    fn int(&self, frame: &mut Frame<'_, '_>) -> Flow<Int> {
        Ok(Int::Small(self.word(frame)?.cast_signed()))
    }
}

impl Source for Code {
    #[inline(always)]
    fn value(&self, frame: &mut Frame<'_, '_>) -> Flow {
        self(frame)
    }

    #[inline(always)]
    fn word(&self, frame: &mut Frame<'_, '_>) -> Flow<u64> {
        Ok(self(frame)?.into_word())
    }

    #[inline(always)]
    fn int(&self, frame: &mut Frame<'_, '_>) -> Flow<Int> {
        match self(frame) {
            Ok(value) if value.as_small_int().is_some() => Ok(Int::Small(value.into_word().cast_signed())),
            other => {
                std::hint::cold_path();
                other.map(Int::Big)
            }
        }
    }
}

/// A source of any kind.
pub(super) enum Operand {
    Local(Slot),
    Constant(Scalar),
    Code(Code),
}

/// Evaluates `$body` with `$operand` as the [`Source`] inside it, which compiles the body for each kind.
macro_rules! specialise {
    ($operand:ident => $body:expr) => {
        match $operand {
            Operand::Local($operand) => $body,
            Operand::Constant($operand) => $body,
            Operand::Code($operand) => $body,
        }
    };
}
pub(super) use specialise;

impl Operand {
    /// For a node that is not compiled for each kind.
    #[inline(always)]
    pub(super) fn value(&self, frame: &mut Frame<'_, '_>) -> Flow {
        let operand = self;
        specialise!(operand => operand.value(frame))
    }
}

impl Preparer<'_> {
    pub(super) fn operand(&mut self, expr: &Expr) -> Operand {
        let expr = without_casts(expr);
        if let Some(local) = as_local(expr) {
            Operand::Local(self.slot(local))
        } else if let ExprKind::Unset = expr.kind {
            Operand::Constant(Scalar::NONE)
        } else if let ExprKind::Constant(constant) = &expr.kind
            && let Some(scalar) = self.value_of(constant, expr.ty).ok().and_then(|value| value.as_scalar())
        {
            Operand::Constant(scalar)
        } else {
            Operand::Code(self.code(expr, &[]))
        }
    }

    pub(super) fn operands(&mut self, exprs: &[Expr]) -> Box<[Operand]> {
        exprs.iter().map(|expr| self.operand(expr)).collect()
    }

    pub(super) fn constant(&self, constant: &Constant, ty: TypeId, sink: Sink) -> Code {
        match self.value_of(constant, ty) {
            Ok(value) => sink.node(move |_| Ok(value.clone())),
            Err(error) => Box::new(move |frame| Err(frame.stop(error.into()))),
        }
    }

    fn value_of(&self, constant: &Constant, ty: TypeId) -> Result<Value, OutOfMemory> {
        match (constant, &self.program.types[ty].kind) {
            (Constant::None, _) => Ok(Value::NONE),
            (Constant::Bool(truth), _) => Ok((*truth).into()),
            (Constant::Int(int), TypeKind::Machine(machine)) => {
                Ok(Value::machine(*machine, crate::primitive::low_word(int)))
            }
            (Constant::Int(int), _) => Value::int(int.clone()),
            (Constant::Float(x), TypeKind::Float32) => Ok(Value::float32(*x as f32)),
            (Constant::Float(x), _) => Ok((*x).into()),
            (Constant::Str(string), _) => Text::new(string).to_value(),
            (Constant::Bytes(bytes), _) => Value::bytes(bytes.clone()),
        }
    }

    /// The slot of `first` if it is a local that the `later` operands leave alone. Such a value can be borrowed where
    /// it lies once they have run, and its count is never touched.
    pub(super) fn borrowable_slot(&self, first: &Expr, later: &[Expr]) -> Option<Slot> {
        let local = as_local(first)?;
        AssignmentSearch { local, patience: 64 }.none_in_any(later).then(|| self.slot(local))
    }
}

pub(super) fn as_local(expr: &Expr) -> Option<LocalId> {
    match without_casts(expr).kind {
        ExprKind::Read(Place::Local(local)) => Some(local),
        _ => None,
    }
}

/// Proves that small, ordinary expressions do not assign a local.
struct AssignmentSearch {
    local: LocalId,
    /// How many more nodes to look at, which keeps preparation linear and this recursion shallow.
    patience: usize,
}

impl AssignmentSearch {
    fn none_in_any(&mut self, exprs: &[Expr]) -> bool {
        exprs.iter().all(|expr| self.none_in(expr))
    }

    fn none_in(&mut self, expr: &Expr) -> bool {
        let Some(patience) = self.patience.checked_sub(1) else { return false };
        self.patience = patience;
        match &expr.kind {
            ExprKind::Constant(_) | ExprKind::Read(Place::Local(_) | Place::Global(_)) => true,
            ExprKind::Read(Place::Field { owner: inner, .. }) | ExprKind::Cast(inner) => self.none_in(inner),
            ExprKind::Assign { place: Place::Local(local), value } => *local != self.local && self.none_in(value),
            ExprKind::Primitive { arguments, .. }
            | ExprKind::Call { arguments, .. }
            | ExprKind::CallVirtual { arguments, .. }
            | ExprKind::New(arguments)
            | ExprKind::Block(arguments) => self.none_in_any(arguments),
            _ => false,
        }
    }
}
