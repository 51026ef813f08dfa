//! `while` and `for`.

use super::Enclosure;
use super::cursor::Plan;
use super::statement::yields;
use crate::builder::Builder;
use crate::tree::{self, block, diverges, int, node, none, primitive, repeat, truth, unless};
use lucid_checker::model::VariableId;
use lucid_checker::typed::{self, Stmt};
use lucid_core::{Expr, ExprKind, LabelId, Primitive, TypeId};

/// The labels of one loop.
#[derive(Clone, Copy)]
struct Exits {
    /// After the loop and its `if_broken`.
    finished: LabelId,
    /// Before its `if_broken`.
    broken: LabelId,
}

impl Builder<'_> {
    pub(super) fn while_loop(&mut self, condition: &typed::Expr, body: &[Stmt], if_broken: &[Stmt]) -> Expr {
        let condition = self.condition(condition);
        if truth(&condition) == Some(false) || diverges(&condition) {
            return condition;
        }
        let exits = self.exits(if_broken);
        let guard = self.guard(condition, exits);
        let turn = block([guard, self.loop_body(body, exits)]);
        self.close_loop(repeat(turn), exits, if_broken)
    }

    pub(super) fn for_loop(
        &mut self,
        item: VariableId,
        iterable: &typed::Expr,
        body: &[Stmt],
        if_broken: &[Stmt],
    ) -> Expr {
        let mut before = Vec::new();
        let plan = self.plan(iterable, &mut before);
        let exits = self.exits(if_broken);
        let turn = |this: &mut Self, value| {
            let binding = block([this.renew_variable(item), this.assign_variable(item, value)]);
            if diverges(&binding) { binding } else { block([binding, this.loop_body(body, exits)]) }
        };
        // A generator cannot be resumed in the middle of a `Count`.
        let may_count = self.draft.machine.is_none() || !yields(body);
        let looping = match plan {
            Plan::Range(bounds) if may_count => self.count(bounds, turn),
            Plan::Chars { text, is_backwards: false } if may_count => {
                let length = primitive(Primitive::StrLen, [text.clone()]);
                self.count([int(0), length, int(1)], |this, index| {
                    turn(this, primitive(Primitive::StrGet, [text, index]))
                })
            }
            plan => {
                let cursor = self.start_cursor(plan, &mut before);
                let guard = self.guard(cursor.advance, exits);
                repeat(block([guard, cursor.take, turn(self, cursor.item)]))
            }
        };
        before.push(self.close_loop(looping, exits, if_broken));
        block(before)
    }

    fn count(&mut self, bounds: [Expr; 3], turn: impl FnOnce(&mut Self, Expr) -> Expr) -> Expr {
        let counter = self.draft.steady_local("", TypeId::INT);
        let body = Box::new(turn(self, self.draft.get(counter)));
        let [start, stop, step] = bounds.map(Box::new);
        node(ExprKind::Count { counter, start, stop, step, body }, TypeId::NONE)
    }

    fn exits(&mut self, if_broken: &[Stmt]) -> Exits {
        let finished = self.draft.label();
        Exits { finished, broken: if if_broken.is_empty() { finished } else { self.draft.label() } }
    }

    fn guard(&mut self, condition: Expr, exits: Exits) -> Expr {
        if truth(&condition) == Some(true) {
            none()
        } else {
            unless(condition, self.draft.jump(exits.finished, none()))
        }
    }

    fn loop_body(&mut self, body: &[Stmt], exits: Exits) -> Expr {
        let next = self.draft.label();
        self.draft.enclosures.push(Enclosure::Loop { broken: exits.broken, next });
        let body = self.statements(body);
        self.draft.enclosures.pop();
        self.draft.labelled(next, body)
    }

    fn close_loop(&mut self, mut looping: Expr, exits: Exits, if_broken: &[Stmt]) -> Expr {
        if !if_broken.is_empty() {
            let ended = if diverges(&looping) { tree::unreachable() } else { self.draft.jump(exits.finished, none()) };
            looping = self.draft.labelled(exits.broken, block([looping, ended]));
            if !diverges(&looping) {
                looping = block([looping, self.statements(if_broken)]);
            }
        }
        self.draft.labelled(exits.finished, looping)
    }
}
