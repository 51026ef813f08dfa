//! The intrinsics with which library code goes over the make-up of a type.

use crate::builder::Builder;
use crate::tree::{self, block, int, statements, text};
use lucid_checker::model::{DefaultValue, Field};
use lucid_checker::types::{LiteralType, Type as Shape};
use lucid_core::{Expr, TypeId};

impl Builder<'_> {
    pub(super) fn visit(&mut self, value: Expr, visitor: Expr) -> Expr {
        self.with_held(visitor, |this, visitor| {
            this.for_each_alternative(value, TypeId::NONE, |this, one| this.ask(&visitor, "_visit", vec![one]))
        })
    }

    pub(super) fn visit_fields(&mut self, record: Expr, visitor: Expr) -> Expr {
        let mut steps = Vec::new();
        let [record, visitor] = [record, visitor].map(|operand| self.draft.hold(operand, &mut steps));
        for index in self.visible_fields(record.ty) {
            let field = self.field(record.clone(), index);
            steps.push(self.ask(&visitor, "_visit_field", vec![int(index), field]));
        }
        statements(steps)
    }

    pub(super) fn fill_fields(&mut self, class: TypeId, source: Expr) -> Expr {
        let Some(id) = self.class_of(class) else {
            return self.untranslatable("only a class has fields to fill".to_owned());
        };
        self.with_held(source, |this, source| {
            let fields = this.checked.model().classes[id].fields.clone().into_iter().zip(this.program.contents(class));
            let fill = |(field, ty): (Field, TypeId)| {
                let about =
                    [field.name.to_string(), field.docstring.clone().unwrap_or_default(), this.choices(field.ty)];
                let default = this.default_or_done(&field, ty);
                this.ask(&source, "_field", about.map(text).into_iter().chain([default]).collect())
            };
            let parts = fields.map(fill).collect();
            this.construct(class, parts)
        })
    }

    pub(super) fn docstring(&self, class: TypeId) -> Expr {
        text(self.class_of(class).and_then(|id| self.checked.model().classes[id].docstring.clone()).unwrap_or_default())
    }

    fn ask(&mut self, receiver: &Expr, method: &str, arguments: Vec<Expr>) -> Expr {
        if arguments.iter().any(tree::diverges) {
            return block(arguments);
        }
        let types: Vec<_> = arguments.iter().map(|argument| argument.ty).collect();
        match self.find_method(receiver.ty, method, &types) {
            Some((function, types)) => {
                self.call_function(function, &types, [vec![receiver.clone()], arguments].concat())
            }
            None => self.untranslatable(format!("no `{method}` of `{}` fits", self.name_of(receiver.ty))),
        }
    }

    fn default_or_done(&mut self, field: &Field, ty: TypeId) -> Expr {
        let done = self.done_type();
        let value = match &field.default {
            Some(DefaultValue::Literal(literal)) => self.literal(literal, ty),
            Some(DefaultValue::Computed(function)) => self.call_function(*function, &[], Vec::new()),
            Some(DefaultValue::Captured(_)) | None => tree::new(done, Vec::new()),
        };
        let either = self.union_type(&[ty, done]);
        self.coerce(value, either)
    }

    /// Instantiation erases literal types, so this takes the type as it was declared.
    fn choices(&self, declared: lucid_checker::types::TypeId) -> String {
        match self.checked.types().get(declared) {
            Shape::Literal(LiteralType::Str(word)) => format!("{word}\0"),
            Shape::Literal(LiteralType::Int(number)) => format!("{number}\0"),
            Shape::Union(parts) | Shape::Class(_, parts) => parts.iter().map(|&part| self.choices(part)).collect(),
            _ => String::new(),
        }
    }
}
