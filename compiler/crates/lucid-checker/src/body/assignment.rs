//! Assignments in all their forms, and taking values apart into targets.

use super::BodyChecker;
use super::arguments::Argument;
use super::coercion::Reason;
use super::flow::{Binding, Path, State};
use super::loops::Items;
use super::names::Meaning;
use super::variables::Binder;
use crate::checker::MaybeLabel;
use crate::editor::{Symbol, Use};
use crate::known::Helper;
use crate::syntax::{DISCARD, as_name, target_span};
use crate::typed::{Expr, ExprKind, Place, Stmt, StmtKind};
use crate::types::{Type, TypeId};
use lucid_diagnostics::{Span, msg};
use lucid_syntax::ast::{self, AssignedValue, BinaryOp, Ident, Target};

impl BodyChecker<'_> {
    pub(super) fn assignment(&mut self, targets: &[Target], source: &AssignedValue, out: &mut Vec<Stmt>) {
        match (targets, source) {
            ([target], AssignedValue::One(source)) => self.assign_one(target, source, out),
            (_, AssignedValue::One(source)) => {
                let hint = self.target_hint(&targets[0]);
                let value = self.infer(source, hint);
                let value = self.stash(value, out);
                self.fresh.remove(&value.span);
                targets.iter().for_each(|target| self.assign_target(target, value.clone(), Binder::Assignment, out));
            }
            (_, AssignedValue::Parallel(sources)) => self.assign_in_parallel(targets, sources, out),
        }
    }

    fn assign_one(&mut self, target: &Target, source: &ast::Expr, out: &mut Vec<Stmt>) {
        self.note_lone_target(target_span(target));
        let hint = self.target_hint(target);
        let value = self.infer(source, hint);
        let first = match &value.kind {
            ExprKind::Concat(parts) if let Some(Expr { kind: ExprKind::Variable(first), .. }) = parts.first() => {
                Some(*first)
            }
            _ => None,
        };
        self.assign_target(target, value, Binder::Assignment, out);
        if let Some(Stmt { kind: StmtKind::Assign(Place::Variable(variable), _), .. }) = out.last()
            && first == Some(*variable)
        {
            self.append_in_place(out);
        }
    }

    /// The type that a target takes, found by a trial, since the value is evaluated before it.
    fn target_hint(&mut self, target: &Target) -> TypeId {
        let Target::Place(place) = target else { return TypeId::HOLE };
        if let Some(name) = as_name(place) {
            return self.assigned_variable(&name.name).map_or(TypeId::HOLE, |it| self.model.variables[it].ty);
        }
        let snapshot = self.snapshot();
        let hint = match &place.kind {
            ast::ExprKind::Subscript { object, indices: Some(indices), .. } => self.stored_item_type(object, indices),
            ast::ExprKind::Attribute { object, name } => match self.owner_meaning(object, name) {
                Meaning::Value(object) => self.stored_attribute_type(object.ty, name),
                _ => Some(self.infer(place, TypeId::HOLE)).map(|it| self.declared_type(&it)),
            },
            _ => None,
        };
        self.roll_back(&snapshot);
        hint.filter(|&it| !self.types.has_error(it)).unwrap_or(TypeId::HOLE)
    }

    fn assign_in_parallel(&mut self, targets: &[Target], sources: &[ast::Expr], out: &mut Vec<Stmt>) {
        let mut values = Vec::new();
        for (position, source) in sources.iter().enumerate() {
            let hint = match &targets[0] {
                Target::Unpack { targets, starred: None, .. } if position < targets.len() => {
                    self.target_hint(&targets[position])
                }
                _ => TypeId::HOLE,
            };
            let value = self.infer(source, hint);
            let value = if hint != TypeId::HOLE && self.accepts(&value, hint) {
                self.coerce(value, hint, Reason::Plain)
            } else {
                value
            };
            let value = Expr { ty: self.natural_type(&value), ..value };
            values.push(self.stash(value, out));
        }
        for target in targets {
            match target {
                Target::Unpack { targets, starred, span } => {
                    self.distribute(targets, *starred, values.clone(), Binder::Assignment, *span, out);
                }
                Target::Place(_) => {
                    self.assign_target(target, Expr::invalid(target_span(target)), Binder::Assignment, out)
                }
            }
        }
    }

    pub(super) fn assign_target(&mut self, target: &Target, value: Expr, binder: Binder, out: &mut Vec<Stmt>) {
        match target {
            Target::Unpack { targets, starred, span } => self.unpack(targets, *starred, value, binder, *span, out),
            Target::Place(place) => match &place.kind {
                ast::ExprKind::Name(name) => {
                    self.bind_name(&Ident { name: name.clone(), span: place.span }, value, binder, out)
                }
                ast::ExprKind::Attribute { object, name } => {
                    let object = self.owner_meaning(object, name);
                    self.store_attribute(object, name, value, Path::of(place), out);
                }
                ast::ExprKind::Subscript { object, indices, .. } => {
                    let subscript = self.subscript_parts(object, indices.as_deref(), place.span);
                    self.store_item(subscript, value, out);
                }
                _ => {}
            },
        }
    }

    fn unpack(
        &mut self,
        targets: &[Target],
        starred: Option<usize>,
        value: Expr,
        binder: Binder,
        span: Span,
        out: &mut Vec<Stmt>,
    ) {
        let value = self.usable(value).unwrap_or_else(|stand_in| stand_in);
        let value = self.as_one_record(value);
        if let Type::Record(fields) = self.types.get(value.ty) {
            let record = self.stash(value, out);
            let values =
                fields.iter().enumerate().map(|(index, (_, ty))| record.clone().field(index, *ty, record.span));
            return self.distribute(targets, starred, values.collect(), binder, span, out);
        }
        let earlier = self.diagnostics.borrow().len();
        let ty = self.types.widen(value.ty);
        let Items { iterable, element } = self.items_of(value);
        if self.diagnostics.get_mut().drain(earlier..).count() > 0 {
            let help = crate::habits::unpacking_help(self, ty, binder != Binder::Assignment);
            self.report(msg::not_unpackable(span, self.show(ty)).maybe_help(help));
        }
        let (helper, count) = match starred {
            Some(_) => (Helper::UnpackAtLeast, targets.len() - 1),
            None => (Helper::Unpack, targets.len()),
        };
        let list =
            self.call_exactly(self.helper(helper), vec![element], vec![iterable, Expr::int(count as i64, span)], span);
        let list = self.stash(list, out);
        let mut values = Vec::new();
        for position in 0..targets.len() {
            let value = match starred {
                _ if self.types.has_error(element) => Expr::invalid(span),
                Some(star) if position == star => self.list_middle(list.clone(), star, count - star),
                Some(star) if position > star => self.list_item(list.clone(), position as i64 - targets.len() as i64),
                _ => self.list_item(list.clone(), position as i64),
            };
            // A target may change the list that is being taken apart.
            values.push(self.stash(value, out));
        }
        targets.iter().zip(values).for_each(|(target, value)| self.assign_target(target, value, binder, out));
    }

    /// Records of one shape are taken apart alike, whatever their fields hold.
    fn as_one_record(&self, value: Expr) -> Expr {
        let joined = self.types.probe(|| self.join(&self.types.alternatives(value.ty)));
        if matches!(self.types.get(joined), Type::Record(_)) { value.converted(joined) } else { value }
    }

    fn distribute(
        &mut self,
        targets: &[Target],
        starred: Option<usize>,
        mut values: Vec<Expr>,
        binder: Binder,
        span: Span,
        out: &mut Vec<Stmt>,
    ) {
        match starred {
            Some(star) if values.len() + 1 >= targets.len() => {
                let rest: Vec<Expr> = values.drain(star..values.len() + star + 1 - targets.len()).collect();
                let element = self.join(&rest.iter().map(|it| it.ty).collect::<Vec<_>>());
                values.insert(star, Expr::new(ExprKind::List(rest), self.types.list(element), span));
            }
            None if values.len() == targets.len() => {}
            _ => {
                self.report(msg::unpack_count(span, targets.len() - usize::from(starred.is_some()), values.len()));
                values = vec![Expr::invalid(span); targets.len()];
            }
        }
        targets.iter().zip(values).for_each(|(target, value)| self.assign_target(target, value, binder, out));
    }

    pub(super) fn declaration(
        &mut self,
        name: &Ident,
        is_final: bool,
        annotation: Option<&ast::TypeExpr>,
        source: Option<&ast::Expr>,
        out: &mut Vec<Stmt>,
    ) {
        let scope = self.frame().scope.clone();
        let declared = annotation.map(|annotation| self.annotation(annotation, &scope));
        let value = source.map(|source| self.infer(source, declared.unwrap_or(TypeId::HOLE)));
        if name.name == DISCARD {
            let value = value.map(|it| self.coerce(it, declared.unwrap_or(TypeId::ERROR), Reason::Plain));
            return out.extend(value.map(Expr::statement));
        }
        self.note_lone_target(name.span);
        let earlier = self.variable_to_redeclare(name, declared, is_final);
        match (declared, value) {
            (Some(declared), value) => {
                let variable = earlier.unwrap_or_else(|| self.start_variable(name, declared));
                self.note(name, [Symbol::Variable(variable)], Use::Binding);
                self.annotated.insert(variable);
                match value {
                    Some(value) => out.push(self.store(variable, value)),
                    None if self.frame().flow.binding(&name.name).is_some_and(|it| it.variable == variable) => {}
                    None => self.set_state(variable, State::Unset),
                }
            }
            (None, Some(value)) if self.frame().flow.binding(&name.name).is_none() => {
                self.bind_name(name, value, Binder::Assignment, out);
            }
            (None, Some(value)) => out.push(self.assign_first(name, value)),
            (None, None) => {}
        }
        if let (true, Some(variable)) = (is_final, self.assigned_variable(&name.name)) {
            self.model.variables[variable].is_final = true;
        }
    }

    /// The variable that a declaration repeats, if any. One that is in use cannot change its type or become final.
    fn variable_to_redeclare(
        &self,
        name: &Ident,
        declared: Option<TypeId>,
        is_final: bool,
    ) -> Option<crate::model::VariableId> {
        let variable = self.assigned_variable(&name.name)?;
        let earlier = &self.model.variables[variable];
        let is_same = declared.is_some_and(|it| self.types.attempt(|| self.is_same(it, earlier.ty)));
        let is_in_use = matches!(self.frame().flow.binding(&name.name), Some(Binding { state: State::Set, .. }));
        if is_in_use && !self.is_input(self.module()) {
            if !is_same || is_final {
                let error = msg::redeclared(name.span, &name.name, self.show(earlier.ty));
                self.report(error.maybe_label(self.user_span(earlier.span), msg::gets_its_type_here(&name.name)));
            } else {
                self.refuse_if_final(variable, name.span);
            }
        }
        is_same.then_some(variable)
    }

    pub(super) fn augmented(
        &mut self,
        target: &ast::Expr,
        op: BinaryOp,
        span: Span,
        source: &ast::Expr,
        out: &mut Vec<Stmt>,
    ) {
        match &target.kind {
            ast::ExprKind::Name(name) => {
                let old = self.infer(target, TypeId::HOLE);
                let name = Ident { name: name.clone(), span: target.span };
                let Some(new) = self.updated(old, op, source, span, out) else { return };
                self.bind_name(&name, new, Binder::Assignment, out);
            }
            ast::ExprKind::Attribute { object, name } => {
                let object = match self.owner_meaning(object, name) {
                    Meaning::Value(object) => Meaning::Value(self.hold(object, out)),
                    other => other,
                };
                let old = self.attribute(object.clone(), name, target);
                let old = self.value_of(old, TypeId::HOLE, target.span);
                let Some(new) = self.updated(old, op, source, span, out) else { return };
                self.store_attribute(object, name, new, Path::of(target), out);
            }
            ast::ExprKind::Subscript { object, indices, .. } => {
                let subscript = self.subscript_parts(object, indices.as_deref(), target.span);
                let subscript = self.hold_subscript(subscript, out);
                let old = self.read_item(subscript.clone());
                let Some(new) = self.updated(old, op, source, span, out) else { return };
                return self.store_item(subscript, new, out);
            }
            _ => return,
        }
        self.append_in_place(out);
    }

    /// The value to store back, or nothing if a built-in container was changed in place.
    fn updated(
        &mut self,
        old: Expr,
        op: BinaryOp,
        source: &ast::Expr,
        span: Span,
        out: &mut Vec<Stmt>,
    ) -> Option<Expr> {
        let is_built_in = self.types.class_id(old.ty).is_some_and(|it| self.is_library(self.model.classes[it].module));
        let is_frozen = self.types.split_view(old.ty).0 == Some(crate::types::View::Frozen);
        let whole = old.span.to(source.span);
        self.last_update = Some(whole);
        if is_built_in && !is_frozen && self.has_member(old.ty, op.in_place_method()) {
            out.push(self.call_member(old, op.in_place_method(), vec![Argument::source(source)], whole).statement());
            return None;
        }
        let new = self.operate(op, old, Argument::source(source), span, whole);
        if is_frozen {
            self.fresh.insert(whole);
        }
        Some(new)
    }

    /// Rewrites a last `text = text + piece` so that it need not copy the text.
    fn append_in_place(&mut self, out: &mut Vec<Stmt>) {
        let Some(Stmt { kind: StmtKind::Assign(place, new), span }) = out.last() else { return };
        let ExprKind::Concat(parts) = &new.kind else { return };
        let (old, piece) = match &parts[..] {
            [old, piece] => (old.clone(), piece.clone()),
            [old, pieces @ ..] => (old.clone(), Expr::new(ExprKind::Concat(pieces.to_vec()), TypeId::STR, new.span)),
            [] => return,
        };
        let (place, span) = (place.clone(), *span);
        let is_plain_text = self.declared_type(&old) == TypeId::STR;
        match &place {
            Place::Variable(variable) if is_plain_text && self.is_steady(&self.read(*variable, span)) => {
                drop(out.pop())
            }
            Place::Field { object, .. } if is_plain_text && matches!(object.kind, ExprKind::Variable(_)) => {
                out.pop();
                let only_reads = matches!(&piece.kind, ExprKind::Field { object, .. } if self.is_steady(object));
                if !self.is_steady(&piece) && !only_reads {
                    // The piece may change the field, which Python has read before it.
                    let old = self.temporary(TypeId::STR, span);
                    let Place::Field { object, index } = &place else { return };
                    out.push(Stmt::assign(old, object.clone().field(*index, TypeId::STR, span)));
                    let piece = self.stash(piece, out);
                    out.push(Stmt::new(StmtKind::Assign(place.clone(), self.read(old, span)), span));
                    out.push(Stmt::new(StmtKind::Delete(old), span));
                    return out.push(Stmt::new(StmtKind::Append(place, piece), span));
                }
            }
            _ => return,
        }
        out.push(Stmt::new(StmtKind::Append(place, piece), span));
    }
}
