//! Making a value from the tape of arguments, which the host has already checked.

use super::{choose, take_choice};
use crate::builder::Builder;
use crate::generated::Generated;
use crate::tree::{self, block, int, node, primitive, primitive_giving};
use lucid_checker::interface::{CrossingId, Form};
use lucid_checker::model::{ClassId, Name};
use lucid_core::{Expr, ExprKind, Primitive, TypeId};

impl Builder<'_> {
    pub(super) fn take(&mut self, crossing: CrossingId) -> Expr {
        let (integer, ty) = (primitive(Primitive::TapeTakeInt, []), self.crossing_type(crossing));
        let float = primitive_giving(TypeId::FLOAT, Primitive::TapeTakeFloat, []);
        match self.interface().types[crossing].form {
            Form::None => tree::none(),
            Form::Bool => primitive(Primitive::IntNe, [integer, int(0)]),
            Form::Int => integer,
            Form::Machine { .. } => primitive_giving(ty, Primitive::MachineWrap, [integer]),
            Form::Float => float,
            Form::Float32 => primitive_giving(ty, Primitive::Float32FromFloat, [float]),
            Form::Complex => self.construct(ty, vec![float.clone(), float]),
            Form::Str => primitive(Primitive::TapeTakeStr, []),
            Form::Bytes => primitive_giving(ty, Primitive::TapeTakeBytes, []),
            Form::ByteArray => self.call_prelude("_take_bytearray", &[], []),
            Form::Literals(class, _) => self.take(class),
            _ => self.call_generated(Generated::Take(crossing), []),
        }
    }

    pub(crate) fn write_take(&mut self, crossing: CrossingId) -> Expr {
        let ty = self.draft.result;
        match &self.interface().types[crossing].form {
            &Form::List(element) => self.take_each(ty, |this, list| {
                let item = this.take_as(element, this.program.contents(ty)[0]);
                primitive(Primitive::ListAppend, [list, item])
            }),
            &Form::Set(member) => self.take_entries(ty, member, |_| tree::none()),
            &Form::Dict(key, value) => self.take_entries(ty, key, |this| this.take(value)),
            Form::Record(fields) => {
                let parts = fields.iter().map(|field| self.take(field.1)).collect();
                self.construct(ty, parts)
            }
            Form::Object(class, fields) => self.take_object(ty, *class, fields),
            Form::Choice(alternatives) => self.with_held(take_choice(), |this, position| {
                choose(&position, 0, alternatives.iter().map(|&one| this.take_as(one, ty)).collect())
            }),
            _ => self.take(crossing),
        }
    }

    fn take_as(&mut self, crossing: CrossingId, ty: TypeId) -> Expr {
        let value = self.take(crossing);
        self.coerce(value, ty)
    }

    fn take_entries(&mut self, ty: TypeId, key: CrossingId, value: impl FnOnce(&mut Self) -> Expr) -> Expr {
        let types = self.program.contents(ty);
        self.take_each(ty, |this, table| {
            let entry = [table, this.take(key), value(this)];
            this.call_prelude("_store_entry", &types, entry)
        })
    }

    fn take_each(&mut self, ty: TypeId, add: impl FnOnce(&mut Self, Expr) -> Expr) -> Expr {
        let mut steps = Vec::new();
        let container = self.draft.hold(tree::new(ty, Vec::new()), &mut steps);
        let count = self.draft.hold(primitive(Primitive::TapeTakeCount, []), &mut steps);
        if self.class_of(ty) == Some(ClassId::LIST) {
            steps.push(primitive(Primitive::ListReserve, [container.clone(), count.clone()]));
        }
        steps.extend([self.for_each_position(count, |this, _| add(this, container.clone())), container]);
        block(steps)
    }

    pub(super) fn for_each_position(&mut self, count: Expr, body: impl FnOnce(&mut Self, Expr) -> Expr) -> Expr {
        let counter = self.draft.local("", TypeId::INT);
        let body = body(self, self.draft.get(counter));
        let [start, stop, step, body] = [int(0), count, int(1), tree::statements([body])].map(Box::new);
        node(ExprKind::Count { counter, start, stop, step, body }, TypeId::NONE)
    }

    /// No factory runs, as for `replace`. A hidden field starts afresh.
    fn take_object(&mut self, ty: TypeId, class: ClassId, crossed: &[(Name, CrossingId)]) -> Expr {
        let (mut crossed, mut parts) = (crossed.iter(), Vec::new());
        let fields = self.checked.model().classes[class].fields.clone();
        for (field, field_type) in fields.iter().zip(self.program.contents(ty)) {
            let on_tape = if field.is_hidden { None } else { crossed.next() };
            parts.push(match (on_tape, &field.default) {
                (Some(&(_, crossing)), _) => self.take(crossing),
                (None, Some(default)) => {
                    let arguments =
                        self.checked.as_instance_of(self.origin(ty).ground, field.owner).unwrap_or_default();
                    let arguments: Vec<_> = arguments.into_iter().map(|it| self.core_type(it)).collect();
                    self.default_value(default, &arguments, field_type)
                }
                (None, None) => self.untranslatable(format!("`{}` is hidden but has no default", field.name)),
            });
        }
        self.construct(ty, parts)
    }
}
