//! Exceptions: raising, catching, the faults of primitives, and the frames of tracebacks.
//!
//! All the error edges under one handler share the block that notes the frame, and all the checks for one fault share
//! the block that raises it. They pass their line as an argument, so a check costs one branch and a constant.

use super::routine::Routine;
use super::{Join, Lowering};
use crate::ir::{BlockId, Condition, Constant, Edge, Op, Terminator, Type, ValueId, Values};
use lucid_core::{Expr, Fault, LocalId, TypeId};
use rustc_hash::FxHashMap;

/// Where exceptions go from the code being lowered. Each block is made when it is first needed.
#[derive(Default)]
pub(super) struct Handler {
    kind: HandlerKind,
    /// Takes the exception and a line, notes the frame and throws.
    landing: Option<BlockId>,
    /// Each takes the routine's arguments and then the line, if there is one.
    faults: FxHashMap<Routine, BlockId>,
}

#[derive(Default)]
enum HandlerKind {
    #[default]
    Unwind,
    /// The function is promised never to raise, whatever it calls.
    Impossible,
    Catch(Option<BlockId>),
}

impl Lowering<'_> {
    pub(super) fn forbid_unwinding(&mut self) {
        self.handler.kind = HandlerKind::Impossible;
    }

    pub(super) fn catch(&mut self, body: &Expr, exception: LocalId, handler: &Expr, ty: TypeId) -> Option<Values> {
        let inner = Handler { kind: HandlerKind::Catch(None), ..Handler::default() };
        let outer = std::mem::replace(&mut self.handler, inner);
        let mut join = Join::new(ty);
        let value = self.expr(body);
        self.arrive(&mut join, value);
        if let HandlerKind::Catch(Some(block)) = std::mem::replace(&mut self.handler, outer).kind {
            let caught = self.enter(block);
            self.write_local(exception, &caught);
            let value = self.expr(handler);
            self.arrive(&mut join, value);
        }
        self.meet(join)
    }

    pub(super) fn raise(&mut self, exception: &Expr) -> Option<Values> {
        let exception = self.expr(exception)?[0];
        let line = self.line_to_note();
        self.throw(exception, line);
        None
    }

    pub(super) fn rethrow(&mut self, exception: &Expr) -> Option<Values> {
        let exception = self.expr(exception)?[0];
        self.throw(exception, None);
        None
    }

    /// The current line, in a function that tracebacks show.
    pub(super) fn line_to_note(&mut self) -> Option<ValueId> {
        self.code.origin.map(|origin| self.code.int(origin.line))
    }

    /// Ends the current block by sending an exception to the handler. With a line, the frame is noted on the way.
    pub(super) fn throw(&mut self, exception: ValueId, line: Option<ValueId>) {
        match (line, &mut self.handler.kind) {
            (_, HandlerKind::Impossible) => self.code.terminate(Terminator::Unreachable),
            (Some(line), _) => {
                let landing = self.landing();
                self.code.jump(landing, &[exception, line]);
            }
            (None, HandlerKind::Unwind) => self.code.terminate(Terminator::Unwind(exception)),
            (None, HandlerKind::Catch(block)) => {
                let block = *block.get_or_insert_with(|| self.code.cold_block(&[Type::Ref]));
                self.code.jump(block, &[exception]);
            }
        }
    }

    pub(super) fn fault_if(&mut self, condition: ValueId, fault: Fault) {
        let edge = self.edge_to_fault(Routine::Function(self.program.faults[&fault]), &[]);
        self.code.exit_if(condition, edge);
    }

    /// An edge that ends in a call of a routine which always raises.
    pub(super) fn edge_to_fault(&mut self, routine: Routine, arguments: &[ValueId]) -> Edge {
        let line = self.line_to_note();
        let carried: Values = arguments.iter().copied().chain(line).collect();
        let block = self.handler.faults.get(&routine).copied().unwrap_or_else(|| {
            let types: Vec<_> = carried.iter().map(|&value| self.code.ty(value)).collect();
            self.shared_block(&types, |this, parameters| {
                let (arguments, line) = parameters.split_at(arguments.len());
                this.call_at(line.first().copied(), routine, arguments);
            })
        });
        self.handler.faults.insert(routine, block);
        Edge::new(block, &carried)
    }

    pub(super) fn raise_for_index(&mut self, fault: Fault, index: ValueId) {
        for (condition, limit) in [(Condition::Lt, i64::MIN), (Condition::Gt, i64::MAX)] {
            let limit = self.code.int(limit);
            let is_huge = self.code.compare(condition, index, limit);
            self.fault_if(is_huge, Fault::HugeIndex);
        }
        self.call(Routine::Function(self.program.faults[&fault]), &[]);
    }

    fn landing(&mut self) -> BlockId {
        let landing = self.handler.landing.unwrap_or_else(|| {
            let function = self.function.expect("only a core function has lines");
            let source = &self.program.sources[function.source.expect("only a user's function has lines")];
            self.shared_block(&[Type::Ref, Type::Int], |this, parameters| {
                let [file, name] = [&source.path, &function.name].map(|text| Constant::Str(text.as_str().into()));
                let frame = [parameters[0], this.code.constant(file), this.code.constant(name), parameters[1]];
                let note_frame = this.routines.id(Routine::Function(this.program.note_frame));
                this.code.effect(Op::Call(note_frame), &frame);
                this.throw(parameters[0], None);
            })
        });
        *self.handler.landing.insert(landing)
    }

    /// Writes a cold block that belongs to no line, and comes back to the current one.
    fn shared_block(&mut self, types: &[Type], write: impl FnOnce(&mut Self, &[ValueId])) -> BlockId {
        let (here, origin) = (self.code.current(), self.code.origin.take());
        let block = self.code.cold_block(types);
        let parameters = self.enter(block);
        write(self, &parameters);
        self.code.switch_to(here);
        self.code.origin = origin;
        block
    }
}
