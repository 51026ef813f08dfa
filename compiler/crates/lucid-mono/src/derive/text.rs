//! `repr`, `str`, `format` and the names of classes.

use super::Unary;
use crate::builder::Builder;
use crate::generated::{Failure, Generated};
use crate::tree::{self, block, branch, primitive, text};
use crate::types::Nature;
use lucid_core::{Constant, Expr, ExprKind, Primitive, TypeId, TypeKind};
use rustc_hash::FxHashSet;

impl Builder<'_> {
    pub(super) fn class_name(&self, class: TypeId) -> String {
        match self.origin(class).nature {
            _ if class == TypeId::NONE => "none".to_owned(),
            Nature::Named(class) => self.checked.model().classes[class].name.to_string(),
            Nature::Closure | Nature::Adapter => "function".to_owned(),
            Nature::Machine(_) => "generator".to_owned(),
            _ => "record".to_owned(),
        }
    }

    pub(super) fn format(&mut self, value: Expr, spec: Expr) -> Expr {
        let is_plain = matches!(&spec.kind, ExprKind::Constant(Constant::Str(spec)) if spec.is_empty());
        let has_no_say = |this: &mut Self, ty| {
            let method = this.own_method(ty, "__format__", &[TypeId::STR]);
            !this.origin(ty).is_extensible && method.is_none_or(|(function, _)| this.is_library(function))
        };
        // That keeps the whole format language out of a program that has only plain fields.
        if is_plain && self.alternatives(value.ty).into_iter().all(|ty| has_no_say(self, ty)) {
            return self.unary(Unary::Str, value, None);
        }
        let simply = match &spec.kind {
            ExprKind::Constant(Constant::Str(written)) => self.format_simply(value, written),
            _ => Err(value),
        };
        simply.unwrap_or_else(|value| self.unary(Unary::Format, value, Some(spec)))
    }

    pub(super) fn write_format(&mut self, value: Expr, spec: Expr) -> Expr {
        if let Some((function, types)) = self.own_method(value.ty, "__format__", &[TypeId::STR]) {
            return self.call_function(function, &types, vec![value, spec]);
        }
        let message = format!("unsupported format string passed to {}.__format__", self.class_name(value.ty));
        self.with_held(value, |this, value| {
            let is_plain = primitive(Primitive::StrEq, [spec, text("")]);
            branch(is_plain, this.write_str(value), this.fail(Failure::Type, text(message)))
        })
    }

    pub(super) fn write_str(&mut self, value: Expr) -> Expr {
        match self.own_method(value.ty, "__str__", &[]) {
            Some((function, types)) => self.call_function(function, &types, vec![value]),
            None if self.origin(value.ty).is_extensible => {
                self.call_generated(Generated::Unary(Unary::Repr, value.ty), [value])
            }
            None => self.unary(Unary::Repr, value, None),
        }
    }

    pub(super) fn write_repr(&mut self, value: Expr) -> Expr {
        let class = value.ty;
        let method = self.own_method(class, "__repr__", &[]);
        let placeholder = match self.kind(class) {
            TypeKind::List(_) => Some("[...]"),
            TypeKind::Table { .. } => Some("{...}"),
            // As in Python, a `__repr__` of one's own must see to its own cycles.
            TypeKind::Object(_) if method.is_none() => Some("..."),
            _ => None,
        };
        let guarded =
            placeholder.filter(|_| self.may_contain_itself(class)).map(|placeholder| (placeholder, value.clone()));
        let shown = match (method, self.origin(class).nature) {
            (Some((function, types)), _) => self.call_function(function, &types, vec![value]),
            (None, Nature::Named(_) | Nature::Structural) => self.show_fields(&value),
            (None, Nature::Machine(resume)) => {
                return text(format!("<generator object {}>", self.program.functions[resume].name));
            }
            (None, _) => {
                return text(
                    self.closure_name(class).map_or("<function>".to_owned(), |name| format!("<function {name}>")),
                );
            }
        };
        match guarded {
            Some((placeholder, value)) => self.unless_being_shown(value, shown, placeholder),
            None => shown,
        }
    }

    fn show_fields(&mut self, value: &Expr) -> Expr {
        let name = self.class_of(value.ty).map(|_| self.class_name(value.ty)).unwrap_or_default();
        let mut pieces = vec![text(name + "(")];
        for (position, index) in self.visible_fields(value.ty).into_iter().enumerate() {
            let separator = if position == 0 { "" } else { ", " };
            pieces.push(text(format!("{separator}{}=", self.program.fields(value.ty)[index].name)));
            let field = self.field(value.clone(), index);
            pieces.push(self.unary(Unary::Repr, field, None));
        }
        tree::concat(pieces.into_iter().chain([text(")")]))
    }

    fn unless_being_shown(&mut self, value: Expr, shown: Expr, placeholder: &str) -> Expr {
        self.with_held(primitive(Primitive::ObjectId, [value]), |this, id| {
            let (begin, exception) = (this.call_prelude("_begin_showing", &[], [id.clone()]), this.exception_local());
            let end = |this: &mut Self| this.call_prelude("_end_showing", &[], [id.clone()]);
            let attempt = tree::catch(shown, exception, block([end(this), tree::rethrow(this.draft.get(exception))]));
            branch(begin, this.with_held(attempt, |this, shown| block([end(this), shown])), text(placeholder))
        })
    }

    /// Whether showing a mutable value of this class can lead back to that value.
    fn may_contain_itself(&self, class: TypeId) -> bool {
        let ground = self.origin(class).ground;
        let is_immutable = self.class_of(class).is_some_and(|class| self.is_value_class(class));
        let (mut seen, mut pending) = (FxHashSet::default(), if is_immutable { Vec::new() } else { vec![class] });
        while let Some(holder) = pending.pop() {
            let contents = self.program.contents(holder);
            let is_object = matches!(self.kind(holder), TypeKind::Object(_));
            let visible = if is_object { self.visible_fields(holder) } else { (0..contents.len()).collect() };
            for ty in visible.into_iter().flat_map(|index| self.alternatives(contents[index])) {
                if self.origin(ty).is_extensible || self.checked.is_subtype(ground, self.origin(ty).ground) {
                    return true;
                }
                pending.extend(seen.insert(ty).then_some(ty));
            }
        }
        false
    }
}
