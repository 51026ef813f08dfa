//! Branches, loops and jumps.

use super::{Join, Lowering};
use crate::ir::{BlockId, Condition, IntOp, Op, Terminator, Type, Values};
use lucid_core::{Constant, Expr, ExprKind, LabelId, LocalId, Primitive, TypeId};
use num_traits::Signed;

/// Where a condition leads if it holds, and where if it does not. A block is made when a path first leads there.
type Outcomes = [Option<BlockId>; 2];

impl Lowering<'_> {
    pub(super) fn choose(&mut self, condition: &Expr, branches: [&Expr; 2], ty: TypeId) -> Option<Values> {
        let mut outcomes = Outcomes::default();
        self.decide(condition, &mut outcomes);
        let mut join = Join::new(ty);
        for (block, branch) in outcomes.into_iter().zip(branches) {
            if let Some(block) = block {
                self.code.switch_to(block);
                let value = self.expr(branch);
                self.arrive(&mut join, value);
            }
        }
        self.meet(join)
    }

    /// Ends the current block by a condition. `and`, `or` and `not` become edges, so that what each operand has shown
    /// is known where it leads.
    fn decide(&mut self, condition: &Expr, outcomes: &mut Outcomes) {
        match &condition.kind {
            ExprKind::Constant(Constant::Bool(holds)) => {
                let block = self.outcome(&mut outcomes[usize::from(!holds)]);
                self.code.jump(block, &[]);
            }
            ExprKind::Primitive { primitive: Primitive::BoolNot, arguments } => {
                outcomes.reverse();
                self.decide(&arguments[0], outcomes);
                outcomes.reverse();
            }
            ExprKind::If { condition, then, otherwise } => {
                let mut inner = Outcomes::default();
                self.decide(condition, &mut inner);
                for (block, branch) in inner.into_iter().zip([then, otherwise]) {
                    if let Some(block) = block {
                        self.code.switch_to(block);
                        self.decide(branch, outcomes);
                    }
                }
            }
            ExprKind::Block(statements) if !statements.is_empty() => {
                let (before, last) = statements.split_at(statements.len() - 1);
                if self.exprs(before).is_some() {
                    self.decide(&last[0], outcomes);
                }
            }
            _ => {
                if let Some(value) = self.expr(condition) {
                    let [then, otherwise] = outcomes.each_mut().map(|outcome| self.outcome(outcome));
                    self.code.branch(value[0], then, otherwise);
                }
            }
        }
    }

    fn outcome(&mut self, outcome: &mut Option<BlockId>) -> BlockId {
        *outcome.get_or_insert_with(|| self.warm_block(&[]))
    }

    pub(super) fn repeat(&mut self, body: &Expr) -> Option<Values> {
        let header = self.warm_block(&[]);
        self.code.jump(header, &[]);
        self.code.switch_to(header);
        self.expr(body)?;
        self.code.jump(header, &[]);
        None
    }

    pub(super) fn count(&mut self, counter: LocalId, range: [&Expr; 3], body: &Expr) -> Option<Values> {
        let (start, stop, step) = (self.expr(range[0])?[0], self.expr(range[1])?[0], self.expr(range[2])?[0]);
        let [header, turn, exit] = [&[Type::Int][..], &[], &[]].map(|parameters| self.warm_block(parameters));
        self.code.jump(header, &[start]);
        let current = self.enter(header)[0];
        let test = |this: &mut Self, condition| {
            let goes_on = this.code.compare(condition, current, stop);
            this.code.branch(goes_on, turn, exit);
        };
        if let ExprKind::Constant(Constant::Int(step)) = &range[2].kind {
            test(self, if step.is_positive() { Condition::Lt } else { Condition::Gt });
        } else {
            let zero = self.code.int(0);
            let is_rising = self.code.compare(Condition::Gt, step, zero);
            let (rising, falling) = (self.warm_block(&[]), self.warm_block(&[]));
            self.code.branch(is_rising, rising, falling);
            for (block, condition) in [(rising, Condition::Lt), (falling, Condition::Gt)] {
                self.code.switch_to(block);
                test(self, condition);
            }
        }
        self.code.switch_to(turn);
        self.write_local(counter, &[current]);
        if self.expr(body).is_some() {
            let next = self.code.value(Op::Int(IntOp::Add), &[current, step], Type::Int);
            self.code.jump(header, &[next]);
        }
        Some(self.enter(exit))
    }

    pub(super) fn labelled(&mut self, label: LabelId, body: &Expr, ty: TypeId) -> Option<Values> {
        self.labels.insert(label, Join::new(ty));
        let value = self.expr(body);
        let mut join = self.labels.remove(&label).expect("labels are unique");
        if join.block.is_none() {
            return value;
        }
        self.arrive(&mut join, value);
        self.meet(join)
    }

    pub(super) fn leave(&mut self, label: LabelId, value: &Expr) -> Option<Values> {
        let value = self.expr(value);
        let mut join = self.labels.remove(&label).expect("a break stands inside its label");
        self.arrive(&mut join, value);
        self.labels.insert(label, join);
        None
    }

    pub(super) fn give(&mut self, value: &Expr) -> Option<Values> {
        let results = self.expr(value)?;
        self.code.terminate(Terminator::Return(results));
        None
    }
}
