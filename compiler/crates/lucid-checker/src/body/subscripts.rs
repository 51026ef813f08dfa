//! Reading and writing `object[...]`, which are calls of special methods.

use super::BodyChecker;
use super::arguments::Argument;
use crate::habits;
use crate::known::special;
use crate::model::{ClassId, Member};
use crate::relate::Access;
use crate::typed::{Expr, Stmt};
use crate::types::TypeId;
use lucid_diagnostics::{Span, msg};
use lucid_std::Primitive;
use lucid_syntax::ast::{self, Index};

#[derive(Clone)]
pub(super) struct Subscript {
    object: Expr,
    indices: Vec<Expr>,
    is_slice: bool,
    span: Span,
}

impl BodyChecker<'_> {
    pub(super) fn subscript_parts(&mut self, object: &ast::Expr, indices: Option<&[Index]>, span: Span) -> Subscript {
        let object = self.infer(object, TypeId::HOLE);
        self.subscript_of(object, indices, span)
    }

    pub(super) fn subscript_of(&mut self, object: Expr, indices: Option<&[Index]>, span: Span) -> Subscript {
        let mut subscript = Subscript { object, indices: Vec::new(), is_slice: false, span };
        match indices {
            None => subscript.object = self.fail(msg::not_generic(span, self.excerpt(subscript.object.span))),
            Some([Index::Slice { start, stop, step, span }]) => {
                subscript.is_slice = true;
                for bound in [start, stop].into_iter().chain(step.is_some().then_some(step)) {
                    let bound = bound.as_ref().map_or_else(|| Expr::none(*span), |it| self.infer(it, TypeId::HOLE));
                    subscript.indices.push(bound);
                }
            }
            Some(indices) => {
                for (position, index) in indices.iter().enumerate() {
                    let hint = self.parameter_hint(subscript.object.ty, special::GET_ITEM, position);
                    subscript.indices.push(match index {
                        Index::Value(value) => self.infer(value, hint.unwrap_or(TypeId::HOLE)),
                        Index::Slice { span, .. } => self.fail(msg::slice_among_indices(*span)),
                    });
                }
            }
        }
        subscript
    }

    pub(super) fn parameter_hint(&self, object: TypeId, method: &str, position: usize) -> Option<TypeId> {
        let found = self.lookup(object, method, Access::Read)?;
        let Member::Methods(overloads) = &found.member else { return None };
        let function = Some(&self.model.functions[overloads[0]]).filter(|it| it.own_generics().is_empty())?;
        Some(self.parameter_type(&found, function.explicit_parameters().get(position)?.ty))
    }

    pub(super) fn stored_item_type(&mut self, object: &ast::Expr, indices: &[Index]) -> Option<TypeId> {
        let object = self.infer(object, TypeId::HOLE).ty;
        match indices {
            [Index::Slice { step, .. }] => {
                self.parameter_hint(object, special::SET_SLICE, 2).filter(|_| step.is_none())
            }
            _ => self.parameter_hint(object, special::SET_ITEM, indices.len()),
        }
    }

    pub(super) fn hold_subscript(&mut self, subscript: Subscript, out: &mut Vec<Stmt>) -> Subscript {
        let object = self.hold(subscript.object, out);
        let indices = subscript.indices.into_iter().map(|index| self.hold(index, out)).collect();
        Subscript { object, indices, ..subscript }
    }

    pub(super) fn read_item(&mut self, subscript: Subscript) -> Expr {
        let method = if subscript.is_slice { special::GET_SLICE } else { special::GET_ITEM };
        self.call_subscript(subscript, method, None)
    }

    /// The value has been checked first, and is evaluated first.
    pub(super) fn store_item(&mut self, subscript: Subscript, mut value: Expr, out: &mut Vec<Stmt>) {
        let method = if subscript.is_slice { special::SET_SLICE } else { special::SET_ITEM };
        if !subscript.indices.iter().chain([&subscript.object]).all(|part| self.is_steady(part)) {
            let wanted = self.parameter_hint(subscript.object.ty, method, subscript.indices.len());
            if let Some(wanted) = wanted.filter(|&it| !subscript.is_slice && self.accepts(&value, it)) {
                value = self.coerce(value, wanted, super::coercion::Reason::Plain);
            }
            value = self.hold(value, out);
        }
        out.push(self.call_subscript(subscript, method, Some(value)).statement());
    }

    fn call_subscript(&mut self, subscript: Subscript, method: &str, stored: Option<Expr>) -> Expr {
        let Subscript { object, indices, is_slice, span } = subscript;
        let object = match self.usable(object) {
            Ok(object) => object,
            Err(stand_in) => return stand_in,
        };
        if !self.all_have(object.ty, method) {
            if self.types.class_id(object.ty).is_some_and(|class| self.is_incomplete(class)) {
                return Expr::invalid(span);
            }
            if let Some(error) = self.mistaken_dict(&object) {
                return self.fail(error);
            }
            let ty = self.show(self.types.widen(object.ty));
            let error = match stored {
                Some(_) => msg::no_item_assignment(span, ty),
                None if is_slice => msg::not_sliceable(span, ty),
                None => msg::not_indexable(span, ty),
            };
            return self
                .fail(self.with_origin(error, &object).maybe_help(habits::member_help(self, object.ty, method)));
        }
        if let (false, [_, extra, ..]) = (is_slice, &indices[..])
            && self.types.class_id(object.ty).is_some_and(|class| self.model.classes[class].is_container)
        {
            return self.fail(msg::several_indices(extra.span, self.show(object.ty)));
        }
        if stored.is_some() && self.types.has_view(object.ty) && !self.types.is_union(object.ty) {
            return self.fail(self.write_through_view(&object, span));
        }
        self.call_member(object, method, indices.into_iter().chain(stored).map(Argument::value).collect(), span)
    }

    pub(super) fn list_element(&self, list: TypeId) -> TypeId {
        self.instance(list, ClassId::LIST).map_or(TypeId::ERROR, |arguments| arguments[0])
    }

    fn list_primitive(&self, primitive: Primitive, arguments: Vec<Expr>) -> Expr {
        let (element, span) = (self.list_element(arguments[0].ty), arguments[0].span);
        self.call_exactly(self.primitive(primitive), vec![element], arguments, span)
    }

    pub(super) fn list_length(&self, list: Expr) -> Expr {
        self.list_primitive(Primitive::ListLen, vec![list])
    }

    /// A negative position counts from the end.
    pub(super) fn list_item(&self, list: Expr, position: i64) -> Expr {
        let position = Expr::int(position, list.span);
        self.list_primitive(Primitive::ListGet, vec![list, position])
    }

    pub(super) fn list_append(&self, list: Expr, item: Expr) -> Stmt {
        self.list_primitive(Primitive::ListAppend, vec![list, item]).statement()
    }

    /// A new list of all but the first `before` and the last `after` items.
    pub(super) fn list_middle(&mut self, list: Expr, before: usize, after: usize) -> Expr {
        let span = list.span;
        let stop = if after == 0 { Expr::none(span) } else { Expr::int(-(after as i64), span) };
        let bounds = vec![Argument::value(Expr::int(before as i64, span)), Argument::value(stop)];
        self.call_member(list, special::GET_SLICE, bounds, span)
    }
}
