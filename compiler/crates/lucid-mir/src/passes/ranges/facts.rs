//! What is known about integers at one point of a walk down the dominator tree.
//!
//! Each value has an interval. It may also have *bounds* of the form `value <= other + offset`, which is how an index
//! is known to lie below a length when neither has a useful interval.

use super::interval::Interval;
use super::transfer;
use crate::analysis::Definitions;
use crate::ir::*;
use cranelift_entity::SecondaryMap;
use lucid_core::Primitive;
use smallvec::SmallVec;

/// How many bounds one question may follow.
const SEARCH_BUDGET: usize = 24;

enum Undo {
    Interval(ValueId, Interval),
    Bound(ValueId),
}

pub(crate) type Given = SecondaryMap<ValueId, Interval>;

pub(crate) struct Facts<'a> {
    pub(super) function: &'a Function,
    module: &'a Module,
    definitions: Definitions,
    /// What the rest of the program says of parameters, loads and the results of calls.
    given: &'a Given,
    intervals: SecondaryMap<ValueId, Interval>,
    bounds: SecondaryMap<ValueId, Vec<(ValueId, i128)>>,
    undo: Vec<Undo>,
}

impl<'a> Facts<'a> {
    pub(super) fn new(function: &'a Function, module: &'a Module, definitions: Definitions, given: &'a Given) -> Self {
        Facts {
            function,
            module,
            definitions,
            given,
            intervals: SecondaryMap::new(),
            bounds: SecondaryMap::new(),
            undo: Vec::new(),
        }
    }

    pub(crate) fn of(&self, value: ValueId) -> Interval {
        self.intervals[value]
    }

    pub(super) fn definition(&self, value: ValueId) -> Option<&'a Inst> {
        self.definitions.inst(self.function, value)
    }

    pub(super) fn is_integer(&self, value: ValueId) -> bool {
        matches!(self.function.ty(value), Type::Word | Type::Int)
    }

    pub(super) fn mark(&self) -> usize {
        self.undo.len()
    }

    pub(super) fn forget_since(&mut self, mark: usize) {
        for undo in self.undo.drain(mark..).rev() {
            match undo {
                Undo::Interval(value, old) => self.intervals[value] = old,
                Undo::Bound(value) => _ = self.bounds[value].pop(),
            }
        }
    }

    pub(super) fn define(&mut self, value: ValueId, interval: Interval) {
        self.intervals[value] = interval.meet(self.given[value]).meet(Interval::of_type(self.function.ty(value)));
    }

    pub(super) fn step(&mut self, inst: &Inst) {
        inst.results.iter().for_each(|&result| self.define(result, Interval::ANY));
        let Some(&result) = inst.results.first().filter(|&&result| self.is_integer(result)) else { return };
        let operands: SmallVec<[Interval; 3]> = inst.operands.iter().map(|&value| self.of(value)).collect();
        if let Some(interval) = transfer::result(&inst.op, &operands, self.module) {
            self.define(result, interval);
        }
        match (&inst.op, &inst.operands[..]) {
            (Op::Int(op), &[a, b]) => self.relate(*op, result, a, b),
            (Op::Binary(BinaryOp::Add), &[a, b]) if self.cannot_wrap(IntOp::Add, a, b) => {
                self.relate(IntOp::Add, result, a, b)
            }
            (Op::Binary(BinaryOp::Sub), &[a, b]) if self.cannot_wrap(IntOp::Sub, a, b) => {
                self.relate(IntOp::Sub, result, a, b)
            }
            (Op::Binary(BinaryOp::UnsignedRem), &[a, b]) => self.relate(IntOp::Mod, result, a, b),
            _ => {}
        }
    }

    pub(super) fn cannot_wrap(&self, op: IntOp, a: ValueId, b: ValueId) -> bool {
        self.of(a).apply(op, self.of(b)).is_within(Interval::SIGNED)
    }

    /// Notes the bounds that follow from `result` being exactly `a op b`.
    fn relate(&mut self, op: IntOp, result: ValueId, a: ValueId, b: ValueId) {
        match op {
            IntOp::Add => {
                for (base, addend) in [(a, self.of(b)), (b, self.of(a))] {
                    self.bound(result, base, addend.high);
                    self.bound(base, result, -addend.low);
                }
            }
            IntOp::Sub => {
                self.bound(result, a, -self.of(b).low);
                self.bound(a, result, self.of(b).high);
            }
            IntOp::Mod if self.of(b).low >= 0 => self.bound(result, b, -1),
            _ => {}
        }
    }

    /// Only a short offset is likely to prove anything, and intervals say all there is about a constant.
    fn bound(&mut self, value: ValueId, other: ValueId, offset: i128) {
        if offset.abs() <= u16::MAX.into() && [value, other].iter().all(|&each| self.of(each).only_value().is_none()) {
            self.bounds[value].push((other, offset));
            self.undo.push(Undo::Bound(value));
        }
    }

    /// Narrows a value's interval, and that of the same number in another form.
    fn restrict(&mut self, value: ValueId, allowed: Interval) {
        let (old, new) = (self.of(value), allowed.meet(self.of(value)));
        if new == old {
            return;
        }
        self.undo.push(Undo::Interval(value, old));
        self.intervals[value] = new;
        let Some(inst) = self.definition(value) else { return };
        let is_same_number = match inst.op {
            Op::Tag | Op::Untag | Op::IntFromWord => true,
            Op::IntToWord => new.is_within(Interval::SMALL),
            Op::IntToIndex => new.low >= 0 && new.is_within(Interval::SMALL),
            Op::Primitive { primitive: Primitive::MachineToInt, .. } => new.is_within(Interval::SIGNED),
            _ => false,
        };
        if is_same_number {
            self.restrict(inst.operands[0], new);
        }
    }

    /// Learns from the edge with this index being taken.
    pub(super) fn take_edge(&mut self, terminator: &Terminator, index: usize) {
        match terminator {
            Terminator::Branch { condition, .. } => self.assume(*condition, index == 0),
            Terminator::Switch { value, cases, .. } if index < cases.len() => {
                self.restrict(*value, Interval::exactly(cases[index].0));
            }
            _ => {}
        }
    }

    fn assume(&mut self, condition: ValueId, holds: bool) {
        let Some(inst) = self.definition(condition) else { return };
        match (&inst.op, &inst.operands[..]) {
            (Op::IsSmall, &[int]) if holds => self.restrict(int, Interval::SMALL),
            (Op::Compare(condition), &[a, b]) if self.is_integer(a) => {
                let (condition, a, b) = if holds { (*condition, a, b) } else { condition.negated(a, b) };
                self.assume_comparison(condition, a, b);
            }
            (Op::Overflowing(op), &[a, b]) if !holds => {
                let op = transfer::exact_op(*op);
                self.restrict(inst.results[0], self.of(a).apply(op, self.of(b)));
                self.relate(op, inst.results[0], a, b);
            }
            _ => {}
        }
    }

    fn assume_comparison(&mut self, condition: Condition, a: ValueId, b: ValueId) {
        match condition {
            Condition::Eq => {
                self.assume_order(a, b, 0);
                self.assume_order(b, a, 0);
            }
            Condition::Ne => {
                for (value, other) in [(a, b), (b, a)] {
                    match self.of(other).only_value() {
                        Some(end) if end == self.of(value).low => self.restrict(value, Interval::at_least(end + 1)),
                        Some(end) if end == self.of(value).high => self.restrict(value, Interval::at_most(end - 1)),
                        _ => {}
                    }
                }
            }
            Condition::Lt => self.assume_order(a, b, -1),
            Condition::Le => self.assume_order(a, b, 0),
            Condition::Gt => self.assume_order(b, a, -1),
            Condition::Ge => self.assume_order(b, a, 0),
            Condition::UnsignedLt | Condition::UnsignedLe if self.of(b).low >= 0 => {
                self.restrict(a, Interval::at_least(0));
                self.assume_order(a, b, -i128::from(condition == Condition::UnsignedLt));
            }
            Condition::UnsignedLt | Condition::UnsignedLe => {}
        }
    }

    /// Learns that `a <= b + offset`.
    fn assume_order(&mut self, a: ValueId, b: ValueId, offset: i128) {
        self.bound(a, b, offset);
        self.restrict(a, self.of(b).up_to(offset));
        self.restrict(b, self.of(a).down_to(offset));
    }

    /// The value of a `Bool`, if the facts settle it.
    pub(super) fn decide(&self, value: ValueId) -> Option<bool> {
        let inst = self.definition(value)?;
        match (&inst.op, &inst.operands[..]) {
            (Op::IsSmall, &[int]) if self.of(int).is_within(Interval::SMALL) => Some(true),
            (Op::IsSmall, &[int]) if !self.of(int).overlaps(Interval::SMALL) => Some(false),
            (Op::Overflowing(op), &[a, b]) if self.cannot_wrap(transfer::exact_op(*op), a, b) => Some(false),
            (Op::Compare(condition), &[a, b]) if self.is_integer(a) => {
                let (negation, c, d) = condition.negated(a, b);
                if self.proves(*condition, a, b) { Some(true) } else { self.proves(negation, c, d).then_some(false) }
            }
            _ => None,
        }
    }

    fn proves(&self, condition: Condition, a: ValueId, b: ValueId) -> bool {
        let (left, right) = (self.of(a), self.of(b));
        match condition {
            Condition::Eq => self.proves_order(a, b, 0) && self.proves_order(b, a, 0),
            Condition::Ne => self.proves_order(a, b, -1) || self.proves_order(b, a, -1),
            Condition::Lt => self.proves_order(a, b, -1),
            Condition::Le => self.proves_order(a, b, 0),
            Condition::Gt => self.proves_order(b, a, -1),
            Condition::Ge => self.proves_order(b, a, 0),
            Condition::UnsignedLt | Condition::UnsignedLe => {
                let offset = -i128::from(condition == Condition::UnsignedLt);
                left.as_unsigned().high <= right.as_unsigned().low + offset
                    || left.low >= 0 && self.proves_order(a, b, offset)
            }
        }
    }

    /// Whether `a <= b + offset`, by a search through the bounds that tries the newest first.
    fn proves_order(&self, a: ValueId, b: ValueId, offset: i128) -> bool {
        if self.of(a).high <= self.of(b).low + offset {
            return true;
        }
        let mut found: SmallVec<[(ValueId, i128); SEARCH_BUDGET]> = SmallVec::from_slice(&[(a, 0)]);
        let mut next = 0;
        while let Some(&(value, distance)) = found.get(next) {
            for &(other, step) in self.bounds[value].iter().rev().take(SEARCH_BUDGET) {
                if other == b && distance + step <= offset {
                    return true;
                }
                let is_news = found.iter().all(|&(seen, known)| seen != other || known > distance + step);
                if is_news && found.len() < SEARCH_BUDGET {
                    found.push((other, distance + step));
                }
            }
            next += 1;
        }
        false
    }
}
