//! Makes a translated body able to stop at a `yield` and to go on from there.
//!
//! The body keeps its shape, loops and handlers included. The `yield`s are numbered from 1 in the order in which they are
//! written, and a local `resume` holds the number of the one to go on from, or 0 while the body runs normally. The
//! statements around a `yield` test it to skip what came before and to pick a branch, and that `yield` resets it:
//!
//! ```text
//! a; yield x; b      becomes      if resume < 1 { a }
//!                                 if resume == 0 { state = 1; return x } else { resume = 0 }
//!                                 b
//! ```
//!
//! Statements that hold no `yield` stay as they are, and the flow of control stays reducible.

use super::machine::STATE;
use crate::draft::Draft;
use crate::tree::{self, assign, block, boolean, branch, field_of, int, none, primitive, set, when};
use cranelift_entity::SecondaryMap;
use lucid_core::{Expr, ExprKind, LabelId, LocalId, Place, Primitive, with_stack};

/// The machine itself is the resuming function's only parameter.
const MACHINE: u32 = 0;

fn is_suspension(expr: &Expr, suspend: LabelId) -> bool {
    matches!(expr.kind, ExprKind::Break { label, .. } if label == suspend)
}

/// The locals whose values must last across a `yield`, starting with the arguments.
///
/// The body is cut into stretches at each `yield`, and at the start of each loop that holds one. Since every local is
/// assigned before it is read, one that appears in a single stretch carries nothing from one resumption to the next.
pub(super) fn lasting_locals(body: &mut Expr, suspend: LabelId, arguments: Vec<LocalId>) -> Vec<LocalId> {
    let mut stretches = Stretches { suspend, current: 0, first: SecondaryMap::new(), lasting: Vec::new() };
    stretches.walk(body);
    stretches.lasting.retain(|local| local.as_u32() != MACHINE && !arguments.contains(local));
    stretches.lasting.sort_unstable();
    stretches.lasting.dedup();
    [arguments, stretches.lasting].concat()
}

struct Stretches {
    suspend: LabelId,
    current: usize,
    first: SecondaryMap<LocalId, Option<usize>>,
    lasting: Vec<LocalId>,
}

impl Stretches {
    fn walk(&mut self, expr: &mut Expr) {
        if matches!(expr.kind, ExprKind::Loop(_)) && expr.descendants().any(|inner| is_suspension(inner, self.suspend))
        {
            self.current += 1;
        }
        // A `Catch` sets its local after its body has run.
        if let ExprKind::Catch { body, exception, handler } = &mut expr.kind {
            self.walk(body);
            self.mention(*exception);
            return self.walk(handler);
        }
        if let Some(&mut local) = tree::local_of(expr) {
            self.mention(local);
        }
        with_stack(|| expr.for_each_child_mut(|child| self.walk(child)));
        self.current += usize::from(is_suspension(expr, self.suspend));
    }

    fn mention(&mut self, local: LocalId) {
        if *self.first[local].get_or_insert(self.current) != self.current {
            self.lasting.push(local);
        }
    }
}

/// Puts the locals in the machine's fields from `first_field` on.
pub(super) fn move_to_fields(
    body: &mut Expr,
    draft: &mut Draft,
    machine: &Expr,
    first_field: usize,
    locals: &[LocalId],
) {
    let mut fields = SecondaryMap::<LocalId, Option<usize>>::new();
    locals.iter().zip(first_field..).for_each(|(&local, field)| fields[local] = Some(field));
    body.rewrite(|expr| match &mut expr.kind {
        ExprKind::Read(place) | ExprKind::Assign { place, .. } | ExprKind::Append { place, .. } => {
            if let Place::Local(local) = *place
                && let Some(field) = fields[local]
            {
                *place = field_of(machine.clone(), field);
            }
        }
        ExprKind::Catch { exception, handler, .. } if fields[*exception].is_some() => {
            let caught = draft.local("", draft.locals[*exception].ty);
            let store = set(std::mem::replace(exception, caught), draft.get(caught));
            **handler = block([store, take(handler)]);
        }
        _ => {}
    });
}

fn take(expr: &mut Expr) -> Expr {
    std::mem::replace(expr, none())
}

pub(super) struct Suspensions<'a> {
    draft: &'a mut Draft,
    machine: &'a Expr,
    resume: LocalId,
    suspend: LabelId,
    /// Holds a yielded value while the state is stored.
    item: LocalId,
    count: usize,
}

impl<'a> Suspensions<'a> {
    pub(super) fn new(draft: &'a mut Draft, machine: &'a Expr, resume: LocalId, suspend: LabelId) -> Self {
        let item = draft.local("item", draft.result);
        Suspensions { draft, machine, resume, suspend, item, count: 0 }
    }

    /// Gives the number of the statement's first `yield`, if it has any.
    pub(super) fn expand(&mut self, statement: &mut Expr) -> Option<usize> {
        let (first, line) = (self.count + 1, statement.line);
        if let Some(expanded) = with_stack(|| self.expanded(statement)) {
            *statement = expanded;
            tree::stamp(statement, line);
        }
        (self.count >= first).then_some(first)
    }

    /// None if it has no `yield`.
    fn expanded(&mut self, statement: &mut Expr) -> Option<Expr> {
        Some(match &mut statement.kind {
            ExprKind::Break { label, value } if *label == self.suspend => {
                self.count += 1;
                let wait = assign(field_of(self.machine.clone(), STATE), int(self.count));
                let suspend = block([set(self.item, take(value)), wait, tree::returning(self.draft.get(self.item))]);
                branch(self.compare(Primitive::IntEq, 0), suspend, set(self.resume, int(0)))
            }
            ExprKind::Block(statements) => {
                let firsts: Vec<_> = statements.iter_mut().map(|statement| self.expand(statement)).collect();
                firsts.iter().flatten().next()?;
                self.sequence(std::mem::take(statements).into_iter().zip(firsts).collect())
            }
            ExprKind::If { condition, then, otherwise } => {
                let is_in_then = match (self.expand(then), self.expand(otherwise)) {
                    (None, None) => return None,
                    (Some(_), Some(second)) => self.compare(Primitive::IntLt, second),
                    (in_then, _) => boolean(in_then.is_some()),
                };
                let condition = branch(self.compare(Primitive::IntEq, 0), take(condition), is_in_then);
                branch(condition, take(then), take(otherwise))
            }
            ExprKind::Loop(body) => self.expand(body).map(|_| tree::repeat(take(body)))?,
            ExprKind::Labelled { label, body } => self.expand(body).map(|_| self.draft.labelled(*label, take(body)))?,
            ExprKind::Catch { body, exception, handler } => match (self.expand(body), self.expand(handler)) {
                (None, None) => return None,
                (_, None) => tree::catch(take(body), *exception, take(handler)),
                // Only an exception leads into a handler, so one that must be resumed moves out to follow the `Catch`.
                (_, Some(first)) => {
                    let done = self.draft.label();
                    let body = block([take(body), self.draft.jump(done, none())]);
                    let attempt = when(self.compare(Primitive::IntLt, first), tree::catch(body, *exception, none()));
                    self.draft.labelled(done, block([attempt, take(handler)]))
                }
            },
            _ => return None,
        })
    }

    /// Splits at the middle `yield`, so that finding one among many takes few tests.
    fn sequence(&mut self, mut statements: Vec<(Expr, Option<usize>)>) -> Expr {
        let yielding: Vec<_> = statements.iter().enumerate().filter_map(|(at, each)| Some((at, each.1?))).collect();
        match yielding.get(yielding.len() / 2) {
            Some(&(at, first)) if at > 0 => {
                let rest = statements.split_off(at);
                block([when(self.compare(Primitive::IntLt, first), self.sequence(statements)), self.sequence(rest)])
            }
            _ => block(statements.into_iter().map(|(statement, _)| statement)),
        }
    }

    fn compare(&self, comparison: Primitive, number: usize) -> Expr {
        primitive(comparison, [self.draft.get(self.resume), int(number)])
    }
}
