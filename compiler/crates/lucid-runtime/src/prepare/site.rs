//! The shapes of node that apply an operation to operands.
//!
//! [`Site::apply`] serves any operation, by copying its operands. The other shapes are for those that sit in hot
//! loops, and evaluate operands as their static types allow.

use super::operand::{Int, Operand, Source, specialise};
use super::{Answer, Code, Preparer, Sink};
use crate::machine::{Flow, Frame, Location, Machine, Outcome};
use crate::value::Value;
use lucid_core::{Expr, TypeKind};

/// A node that is waiting to be told its operation.
pub(crate) struct Site<'site, 'a> {
    preparer: &'site mut Preparer<'a>,
    expr: &'site Expr,
    first: Option<&'site Expr>,
    rest: &'site [Expr],
    location: Location,
    sink: Sink,
}

impl<'site, 'a> Site<'site, 'a> {
    pub(super) fn new(
        preparer: &'site mut Preparer<'a>,
        expr: &'site Expr,
        operands: &'site [Expr],
        sink: Sink,
    ) -> Self {
        let (first, rest) = (operands.first(), operands.get(1..).unwrap_or_default());
        Site { location: preparer.location(expr), preparer, expr, first, rest, sink }
    }

    /// For a node that does not keep its operands in one slice.
    pub(super) fn starting_with(self, first: &'site Expr, rest: &'site [Expr]) -> Self {
        Site { first: Some(first), rest, ..self }
    }

    /// The machine integer type that a primitive works on: that of its first operand, or else of its result.
    pub(crate) fn machine_type(&self) -> lucid_core::Machine {
        let kinds = self.first.into_iter().chain([self.expr]).map(|expr| &self.preparer.program.types[expr.ty].kind);
        let mut machines = kinds.filter_map(|kind| if let TypeKind::Machine(it) = kind { Some(*it) } else { None });
        machines.next().expect("a machine primitive takes or gives a machine integer")
    }

    /// That of the elements of the list that is the first operand.
    pub(crate) fn element_kind(&self) -> &TypeKind {
        let program = self.preparer.program;
        let list = self.first.expect("the primitive takes a list").ty;
        &program.types[program.contents(list).first().copied().unwrap_or(list)].kind
    }

    pub(crate) fn apply<const N: usize, R: Answer>(self, operation: impl Fn(&[Value; N]) -> R + 'static) -> Code {
        self.with_machine(move |_, operands| operation(operands))
    }

    /// For an operation that needs more than its operands.
    pub(crate) fn with_machine<const N: usize, R: Answer>(
        mut self,
        operation: impl Fn(&mut Machine<'_>, &[Value; N]) -> R + 'static,
    ) -> Code {
        let (operands, location) = (self.operands::<N>(), self.location);
        self.sink.after(Box::new(move |frame| {
            let mut values = [Value::NONE; N];
            for (value, operand) in values.iter_mut().zip(&operands) {
                value.initialise(operand.value(frame)?);
            }
            let outcome = operation(frame.machine, &values).into_outcome();
            frame.check(outcome, location)
        }))
    }

    /// One operand that owns nothing.
    pub(crate) fn word<R: Answer + Into<Value>>(mut self, operation: impl Fn(u64) -> R + 'static) -> Code {
        let [operand] = self.operands();
        specialise!(operand => self.sink.after(Box::new(move |frame| Ok(operation(operand.word(frame)?).into()))))
    }

    pub(crate) fn float(self, operation: impl Fn(f64) -> f64 + 'static) -> Code {
        self.word(move |word| operation(f64::from_bits(word)))
    }

    /// Two operands that own nothing.
    pub(crate) fn words<R: Answer + Into<Value>>(mut self, operation: impl Fn(u64, u64) -> R + 'static) -> Code {
        let [left, right] = self.operands();
        specialise!(left => specialise!(right => self.sink.node_of::<R>(
            #[inline(always)]
            move |frame| Ok(operation(left.word(frame)?, right.word(frame)?).into()),
        )))
    }

    pub(crate) fn floats<R: Answer + Into<Value>>(self, operation: impl Fn(f64, f64) -> R + 'static) -> Code {
        self.words(move |a, b| operation(f64::from_bits(a), f64::from_bits(b)))
    }

    /// Two integers. `small` may decline, and `general` gives the answer for any operands.
    pub(crate) fn ints<R: Answer + Into<Value>>(
        mut self,
        small: impl Fn(i64, i64) -> Option<R> + 'static,
        general: fn(&Value, &Value) -> Outcome,
    ) -> Code {
        let ([left, right], slow) = (self.operands(), SlowInts { general, location: self.location });
        specialise!(left => specialise!(right => self.sink.node_of::<R>(
            #[inline(always)]
            move |frame| match left.int(frame)? {
                Int::Big(a) => slow.after_big(frame, a, &right),
                Int::Small(a) => match right.int(frame)? {
                    Int::Big(b) => slow.run(frame, a.into(), b),
                    Int::Small(b) => match small(a, b) {
                        Some(result) => Ok(result.into()),
                        None => slow.run(frame, a.into(), b.into()),
                    },
                },
            },
        )))
    }

    /// One operand, which is only looked at.
    pub(crate) fn inspect<R: Answer>(self, operation: impl Fn(&Value) -> R + 'static) -> Code {
        self.borrowing(
            |_| Ok(()),
            #[inline(always)]
            move |first, ()| operation(first),
        )
    }

    /// Two operands, of which the first is only looked at.
    pub(crate) fn inspect_with<R: Answer>(self, operation: impl Fn(&Value, Value) -> R + 'static) -> Code {
        let second = self.preparer.operand(&self.rest[0]);
        self.borrowing(
            #[inline(always)]
            move |frame| second.value(frame),
            operation,
        )
    }

    /// The same for the hottest operations, which put their second operand into the first.
    pub(crate) fn store<R: Answer>(self, operation: impl Fn(&Value, Value) -> R + 'static) -> Code {
        let item = self.preparer.operand(&self.rest[0]);
        specialise!(item => self.borrowing(#[inline(always)] move |frame| item.value(frame), operation))
    }

    /// A sequence and an index, which the operation gets unless it is huge.
    pub(crate) fn index<R: Answer>(self, operation: impl Fn(&Value, Option<i64>) -> R + 'static) -> Code {
        let index = self.preparer.operand(&self.rest[0]);
        specialise!(index => self.borrowing(#[inline(always)] move |frame| small_index(&index, frame), operation))
    }

    /// The same with an item to put there.
    pub(crate) fn store_at<R: Answer>(self, operation: impl Fn(&Value, (Option<i64>, Value)) -> R + 'static) -> Code {
        let [index, item] = [0, 1].map(|position| self.preparer.operand(&self.rest[position]));
        specialise!(index => specialise!(item => self.borrowing(
            #[inline(always)]
            move |frame| Ok((small_index(&index, frame)?, item.value(frame)?)),
            operation,
        )))
    }

    /// An operation that looks at its first operand, and takes what `rest` makes of the others.
    fn borrowing<T, R: Answer>(
        self,
        rest: impl Fn(&mut Frame<'_, '_>) -> Flow<T> + 'static,
        operation: impl Fn(&Value, T) -> R + 'static,
    ) -> Code {
        let (first, location) = (self.first.expect("the operation has an operand"), self.location);
        if let Some(slot) = self.preparer.borrowable_slot(first, self.rest) {
            return self.sink.node_of::<R>(
                #[inline(always)]
                move |frame| {
                    let rest = rest(frame)?;
                    let outcome = operation(&frame.locals[slot], rest).into_outcome();
                    frame.check(outcome, location)
                },
            );
        }
        let first = self.preparer.code(first, &[]);
        self.sink.after(Box::new(move |frame| {
            let outcome = operation(&first(frame)?, rest(frame)?).into_outcome();
            frame.check(outcome, location)
        }))
    }

    fn operands<const N: usize>(&mut self) -> [Operand; N] {
        let operands: Vec<_> = self.first.into_iter().chain(self.rest).map(|it| self.preparer.operand(it)).collect();
        operands.try_into().unwrap_or_else(|_| panic!("the core tree gives a primitive the wrong number of operands"))
    }
}

#[inline(always)]
fn small_index(index: &impl Source, frame: &mut Frame<'_, '_>) -> Flow<Option<i64>> {
    Ok(if let Int::Small(index) = index.int(frame)? { Some(index) } else { None })
}

/// The part of an integer node that is out of line.
struct SlowInts {
    general: fn(&Value, &Value) -> Outcome,
    location: Location,
}

impl SlowInts {
    #[cold]
    #[inline(never)]
    fn after_big(&self, frame: &mut Frame<'_, '_>, left: Value, right: &impl Source) -> Flow {
        let right = right.value(frame)?;
        self.run(frame, left, right)
    }

    #[cold]
    #[inline(never)]
    fn run(&self, frame: &mut Frame<'_, '_>, left: Value, right: Value) -> Flow {
        frame.check((self.general)(&left, &right), self.location)
    }
}
