//! Blocks, branches, loops and jumps.
//!
//! A break or a return in *tail position*, from where its value would reach the target anyway, is just that value.
//! Most of them can be brought there, because what follows a *guard* such as `if n < 2: return n` is its `else`, and
//! because a loop that starts with a guard is a `while` whose guarded branch runs after it.

use super::sink::Arm;
use super::{Code, Preparer, Sink, Tail, without_casts};
use crate::locals::Slot;
use crate::machine::{Flow, Frame, Jump, Location, Target};
use crate::primitive::int;
use crate::value::Value;
use lucid_core::{Constant, Expr, ExprKind, LabelId, LocalId, Primitive, TypeId};
use std::rc::Rc;

/// The statements of a block that are yet to be prepared, with the next one last.
struct Pending<'e>(Vec<&'e Expr>);

impl<'e> Pending<'e> {
    /// Nested blocks are flattened.
    fn next(&mut self) -> Option<&'e Expr> {
        loop {
            let expr = without_casts(self.0.pop()?);
            match &expr.kind {
                ExprKind::Block(statements) => self.0.extend(statements.iter().rev()),
                ExprKind::Constant(_) if !self.0.is_empty() => {}
                _ => return Some(expr),
            }
        }
    }
}

/// An `if` with a branch that never ends normally.
struct Guard<'e> {
    condition: &'e Expr,
    leaves_when: bool,
    leaving: &'e Expr,
    staying: &'e Expr,
}

impl<'e> Guard<'e> {
    fn of(expr: &'e Expr) -> Option<Self> {
        let ExprKind::If { condition, then, otherwise } = &expr.kind else { return None };
        if diverges(then) {
            Some(Guard { condition, leaves_when: true, leaving: then, staying: otherwise })
        } else {
            diverges(otherwise).then_some(Guard { condition, leaves_when: false, leaving: otherwise, staying: then })
        }
    }
}

fn diverges(mut expr: &Expr) -> bool {
    loop {
        match &expr.kind {
            _ if expr.ty == TypeId::NEVER => return true,
            ExprKind::Cast(inner) => expr = inner,
            ExprKind::Block(statements) if !statements.is_empty() => expr = &statements[statements.len() - 1],
            _ => return false,
        }
    }
}

fn does_nothing(expr: &Expr) -> bool {
    match &without_casts(expr).kind {
        ExprKind::Block(statements) => statements.is_empty(),
        kind => matches!(kind, ExprKind::Constant(Constant::None)),
    }
}

/// Statements whose values own nothing, and so are forgotten.
struct Steps(Vec<Code>);

impl Steps {
    #[inline(always)]
    fn run(&self, frame: &mut Frame<'_, '_>) -> Flow<()> {
        for step in &self.0 {
            step(frame)?.into_word();
        }
        Ok(())
    }

    /// One turn of a loop.
    #[inline(always)]
    fn iterate(&self, frame: &mut Frame<'_, '_>) -> Flow<()> {
        self.run(frame)?;
        frame.poll()
    }
}

/// A condition without its `not`s, and whether they turn it round.
fn without_negations(mut condition: &Expr) -> (&Expr, bool) {
    let mut is_negated = false;
    while let ExprKind::Primitive { primitive: Primitive::BoolNot, arguments } = &condition.kind {
        (condition, is_negated) = (&arguments[0], !is_negated);
    }
    (condition, is_negated)
}

impl Preparer<'_> {
    pub(super) fn block(&mut self, statements: &[Expr], tail: Tail<'_>) -> Code {
        self.sequence(Pending(statements.iter().rev().collect()), tail)
    }

    fn sequence(&mut self, mut pending: Pending<'_>, tail: Tail<'_>) -> Code {
        let mut steps = Steps(Vec::new());
        let last = loop {
            let Some(expr) = pending.next().filter(|expr| !does_nothing(expr)) else { break None };
            if pending.0.is_empty() || diverges(expr) {
                break Some(self.code(expr, tail));
            }
            if let Some(guard) = Guard::of(expr).filter(|_| !tail.is_empty()) {
                pending.0.push(guard.staying);
                let (leaving, staying) = (self.code(guard.leaving, tail), self.nested(|it| it.sequence(pending, tail)));
                let (then, otherwise) = if guard.leaves_when { (leaving, staying) } else { (staying, leaving) };
                break Some(self.choose(guard.condition, Some(then), Some(otherwise)));
            }
            steps.0.push(self.step(expr));
        };
        match last {
            Some(last) if steps.0.is_empty() => last,
            Some(last) => Box::new(move |frame| steps.run(frame).and_then(|()| last(frame))),
            None if steps.0.len() == 1 => steps.0.remove(0),
            None => Box::new(move |frame| steps.run(frame).map(Value::from)),
        }
    }

    /// Code that gives `none`, whatever the expression does.
    fn step(&mut self, expr: &Expr) -> Code {
        let code = self.code(expr, &[]);
        if let TypeId::NONE | TypeId::NEVER = expr.ty {
            code
        } else {
            Box::new(move |frame| code(frame).map(|_| Value::NONE))
        }
    }

    fn steps(&mut self, mut pending: Pending<'_>) -> Steps {
        Steps(
            std::iter::from_fn(|| pending.next())
                .filter(|expr| !does_nothing(expr))
                .map(|expr| self.step(expr))
                .collect(),
        )
    }

    pub(super) fn branch(&mut self, condition: &Expr, then: &Expr, otherwise: &Expr, tail: Tail<'_>) -> Code {
        let [then, otherwise] =
            [then, otherwise].map(|branch| (!does_nothing(branch)).then(|| self.code(branch, tail)));
        self.choose(condition, then, otherwise)
    }

    fn choose(&mut self, condition: &Expr, then: Option<Code>, otherwise: Option<Code>) -> Code {
        // An arm runs on top of the tests that led to it, and the stack is checked by the nesting of the tree.
        const DEEPEST_TEST: usize = 8;
        self.choose_among(condition, [then, otherwise].map(|arm| arm.map(Rc::from)), DEEPEST_TEST)
    }

    /// The parts of an `and` or an `or` go straight to the arm that they decide on, with no `bool` in between.
    fn choose_among(&mut self, condition: &Expr, mut arms: [Arm; 2], levels: usize) -> Code {
        let (condition, is_negated) = without_negations(condition);
        if is_negated {
            arms.reverse();
        }
        if let ExprKind::If { condition, then, otherwise } = &condition.kind
            && let Some(levels) = levels.checked_sub(1)
        {
            let inner = [then, otherwise].map(|part| match part.kind {
                ExprKind::Constant(Constant::Bool(truth)) => arms[usize::from(!truth)].clone(),
                _ => Some(Rc::from(self.choose_among(part, arms.clone(), levels))),
            });
            return self.choose_among(condition, inner, levels);
        }
        let [then, otherwise] = arms;
        self.code_into(condition, Sink::Branch { then, otherwise })
    }

    pub(super) fn repeat(&mut self, body: &Expr, tail: Tail<'_>) -> Code {
        let mut pending = Pending(vec![body]);
        let Some(guard) = pending.next().and_then(Guard::of) else {
            let body = self.steps(Pending(vec![body]));
            return Box::new(move |frame| {
                loop {
                    body.iterate(frame)?;
                }
            });
        };
        pending.0.push(guard.staying);
        let (condition, is_negated) = without_negations(guard.condition);
        let leaves_at = u64::from(guard.leaves_when != is_negated);
        let mut rest = Pending(pending.0.clone());
        if leaves_at == 0
            && let Some(first) = std::iter::from_fn(|| rest.next()).find(|expr| !does_nothing(expr))
            && let Some(walk) = self.list_walk(condition, first)
        {
            let (body, leaving) = (self.steps(rest), self.code(guard.leaving, tail));
            return Box::new(move |frame| {
                while walk.take_next(frame) {
                    body.iterate(frame)?;
                }
                leaving(frame)
            });
        }
        let condition = self.code(condition, &[]);
        let (body, leaving) = (self.steps(pending), self.code(guard.leaving, tail));
        Box::new(move |frame| {
            while condition(frame)?.into_word() != leaves_at {
                body.iterate(frame)?;
            }
            leaving(frame)
        })
    }

    pub(super) fn count(&mut self, counter: LocalId, range: [&Expr; 3], body: &Expr, expr: &Expr) -> Code {
        let [start, stop, step] = range.map(|bound| self.operand(bound));
        let body = self.steps(Pending(vec![body]));
        let count = Count { slot: self.slot(counter), body, location: self.location(expr) };
        Box::new(move |frame| {
            let (start, stop, step) = (start.value(frame)?, stop.value(frame)?, step.value(frame)?);
            match (start.as_small_int(), stop.as_small_int(), step.as_small_int()) {
                (Some(start), Some(stop), Some(step)) => count.small(frame, start, stop, step)?,
                _ => count.general(frame, start, stop, step)?,
            }
            Ok(Value::NONE)
        })
    }

    pub(super) fn labelled(&mut self, label: LabelId, body: &Expr, tail: Tail<'_>) -> Code {
        // Forgetting the outermost targets costs only a jump, and keeps this linear in deeply nested labels.
        const REMEMBERED: usize = 8;
        let tail = [&tail[tail.len().saturating_sub(REMEMBERED)..], &[Target::Label(label)]].concat();
        let body = self.code(body, &tail);
        if !self.jumped_to.contains(&label) {
            return body;
        }
        Box::new(move |frame| body(frame).or_else(|Jump| frame.land(Target::Label(label))))
    }

    pub(super) fn leave(&mut self, target: Target, value: &Expr, tail: Tail<'_>) -> Code {
        if tail.contains(&target) {
            return self.code(value, tail);
        }
        if let Target::Label(label) = target {
            self.jumped_to.insert(label);
        }
        let value = self.operand(value);
        Box::new(move |frame| {
            let value = value.value(frame)?;
            Err(frame.jump(target, value))
        })
    }

    pub(super) fn raise(&mut self, exception: &Expr, expr: &Expr) -> Code {
        let (exception, location) = (self.operand(exception), self.location(expr));
        Box::new(move |frame| {
            let exception = exception.value(frame)?;
            frame.jump(Target::Handler, exception);
            Err(frame.arrive(location))
        })
    }

    pub(super) fn catch(&mut self, body: &Expr, exception: LocalId, handler: &Expr, tail: Tail<'_>) -> Code {
        let (body, handler) = (self.code(body, tail), self.code(handler, tail));
        let slot = self.slot(exception);
        Box::new(move |frame| {
            body(frame).or_else(|Jump| {
                frame.locals[slot] = frame.land(Target::Handler)?;
                handler(frame)
            })
        })
    }
}

/// A loop over a range.
struct Count {
    slot: Slot,
    body: Steps,
    location: Location,
}

impl Count {
    #[inline(always)]
    fn small(&self, frame: &mut Frame<'_, '_>, mut counter: i64, stop: i64, step: i64) -> Flow<()> {
        let is_empty = if step > 0 { counter >= stop } else { counter <= stop };
        let distance = if is_empty { 0 } else { stop.abs_diff(counter) };
        let turns = if step == 1 { distance } else { distance.div_ceil(step.unsigned_abs()) };
        for _ in 0..turns {
            frame.locals[self.slot].assign(counter.into());
            self.body.iterate(frame)?;
            counter = counter.wrapping_add(step);
        }
        Ok(())
    }

    #[cold]
    fn general(&self, frame: &mut Frame<'_, '_>, mut counter: Value, stop: Value, step: Value) -> Flow<()> {
        let direction = int::compare(&step, &0_i64.into());
        while int::compare(&stop, &counter) == direction {
            frame.locals[self.slot].assign(counter.clone());
            self.body.iterate(frame)?;
            counter = frame.check(int::add(&counter, &step), self.location)?;
        }
        Ok(())
    }
}
