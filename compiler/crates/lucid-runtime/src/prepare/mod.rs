//! Turns a function's core tree into a tree of closures, once, at its first call.
//!
//! Each closure does the work of one node, with all that the node's kind and static types decide already settled.
//! Three things keep their number down: locals and constants are [operands](operand) that their user reads itself, a
//! node stores its value or branches on it through a [sink], and [control] flow that only falls out of an expression
//! is not a jump.

mod answer;
mod call;
mod control;
mod data;
mod operand;
mod sink;
mod site;
mod walk;

pub(crate) use answer::Answer;
pub(crate) use call::Selectors;
pub(crate) use site::Site;

use crate::locals::Slot;
use crate::machine::{Flow, Frame, Location, Target};
use crate::stack;
use lucid_core::{Constant, Expr, ExprKind, FunctionId, LabelId, LocalId, Program, Rings, TypeId};
use rustc_hash::FxHashSet;
use sink::Sink;

pub(crate) type Code = Box<dyn Fn(&mut Frame<'_, '_>) -> Flow>;

pub(crate) struct Body {
    pub(crate) code: Code,
    pub(crate) local_count: usize,
}

#[cold]
pub(crate) fn function(
    program: &Program,
    rings: Option<&Rings>,
    function: FunctionId,
    selectors: &mut Selectors,
) -> Body {
    let mut preparer = Preparer { program, rings, function, selectors, jumped_to: FxHashSet::default(), nesting: 0 };
    let function = &program.functions[function];
    Body { code: preparer.code(&function.body, &[Target::Caller]), local_count: function.locals.len() }
}

struct Preparer<'a> {
    program: &'a Program,
    rings: Option<&'a Rings>,
    function: FunctionId,
    selectors: &'a mut Selectors,
    /// The labels that some break reaches by a real jump.
    jumped_to: FxHashSet<LabelId>,
    nesting: usize,
}

/// The targets that an expression's value would reach with nothing more being done.
type Tail<'a> = &'a [Target];

impl Preparer<'_> {
    fn code(&mut self, expr: &Expr, tail: Tail<'_>) -> Code {
        self.nested(|this| this.node(expr, tail, Sink::Give))
    }

    fn code_into(&mut self, expr: &Expr, sink: Sink) -> Code {
        self.nested(|this| this.node(expr, &[], sink))
    }

    /// Prepares something one level further in. Calls are not alone in using up the stack, so now and then a level of
    /// a very deep expression checks it too.
    fn nested(&mut self, prepare: impl FnOnce(&mut Self) -> Code) -> Code {
        const LEVELS_PER_CHECK: usize = 64;
        self.nesting += 1;
        let code: Code = if self.nesting.is_multiple_of(LEVELS_PER_CHECK) {
            let inner = Deep(Some(stack::with_room(|| prepare(self))));
            Box::new(move |frame| frame.run_with_room(inner.code()))
        } else {
            prepare(self)
        };
        self.nesting -= 1;
        code
    }

    fn node(&mut self, expr: &Expr, tail: Tail<'_>, sink: Sink) -> Code {
        let expr = without_casts(expr);
        let code: Code = match &expr.kind {
            ExprKind::Primitive { primitive, arguments } => {
                return match arguments.iter().position(|argument| argument.ty == TypeId::NEVER) {
                    Some(last) => self.block(&arguments[..=last], &[]),
                    None => crate::primitive::prepare(*primitive, Site::new(self, expr, arguments, sink)),
                };
            }
            ExprKind::Read(place) => return self.read(place, expr, sink),
            ExprKind::Constant(constant) => return self.constant(constant, expr.ty, sink),
            ExprKind::Unset => return self.constant(&Constant::None, TypeId::NONE, sink),
            ExprKind::Test { value, target } => return self.test(value, *target, expr, sink),
            ExprKind::Identical(left, right) => return self.identical(left, right, expr, sink),
            ExprKind::Cast(_) => unreachable!("casts have been skipped"),
            ExprKind::Assign { place, value } => self.assign(place, value, expr),
            ExprKind::Append { place, piece } => self.append(place, piece, expr),
            ExprKind::Concat(pieces) => self.concat(pieces, expr),
            ExprKind::New(parts) => self.construct(parts, expr),
            ExprKind::Call { function, arguments } => self.call(*function, arguments, expr),
            ExprKind::CallVirtual { selector, arguments } => self.call_virtual(*selector, arguments, expr),
            ExprKind::Block(statements) => match self.list_step(statements) {
                Some(step) => return sink.node_of::<bool>(move |frame| Ok(step.advance(frame).into())),
                None => self.block(statements, tail),
            },
            ExprKind::If { condition, then, otherwise } => self.branch(condition, then, otherwise, tail),
            ExprKind::Loop(body) => self.repeat(body, tail),
            ExprKind::Count { counter, start, stop, step, body } => {
                self.count(*counter, [start, stop, step], body, expr)
            }
            ExprKind::Labelled { label, body } => self.labelled(*label, body, tail),
            ExprKind::Break { label, value } => self.leave(Target::Label(*label), value, tail),
            ExprKind::Return(value) => self.leave(Target::Caller, value, tail),
            ExprKind::Rethrow(exception) => self.leave(Target::Handler, exception, &[]),
            ExprKind::Raise(exception) => self.raise(exception, expr),
            ExprKind::Catch { body, exception, handler } => self.catch(body, *exception, handler, tail),
            ExprKind::Unreachable => {
                Box::new(|_| panic!("control reached a node that the core tree calls unreachable"))
            }
        };
        sink.after(code)
    }

    fn slot(&self, local: LocalId) -> Slot {
        Slot::new(&self.program.functions[self.function], local)
    }

    fn location(&self, expr: &Expr) -> Location {
        Location { function: self.function, line: expr.line }
    }
}

/// Code that may nest too deeply to be dropped on the stack at hand.
struct Deep(Option<Code>);

impl Deep {
    fn code(&self) -> &Code {
        self.0.as_ref().expect("only dropping takes the code")
    }
}

impl Drop for Deep {
    fn drop(&mut self) {
        stack::with_room(|| self.0 = None);
    }
}

fn without_casts(mut expr: &Expr) -> &Expr {
    while let ExprKind::Cast(inner) = &expr.kind {
        expr = inner;
    }
    expr
}
