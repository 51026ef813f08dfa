//! Spelling a value, or an error, on the tape of results. None of this raises.

use crate::builder::Builder;
use crate::derive::Unary;
use crate::generated::Generated;
use crate::tree::{self, block, branch, int, primitive, primitive_giving, statements};
use lucid_checker::interface::{CrossingId, Form};
use lucid_core::{Expr, Primitive, TypeId};

impl Builder<'_> {
    pub(super) fn put(&mut self, crossing: CrossingId, value: Expr) -> Expr {
        let ty = self.crossing_type(crossing);
        let value = self.cast(value, ty);
        if tree::diverges(&value) {
            return value;
        }
        let (put, operand) = match self.interface().types[crossing].form {
            Form::None => return statements([value]),
            Form::Bool => (Primitive::TapePutInt, primitive(Primitive::BoolToInt, [value])),
            Form::Int => (Primitive::TapePutInt, value),
            Form::Machine { .. } => (Primitive::TapePutInt, primitive(Primitive::MachineToInt, [value])),
            Form::Float => (Primitive::TapePutFloat, value),
            Form::Float32 => {
                (Primitive::TapePutFloat, primitive_giving(TypeId::FLOAT, Primitive::Float32ToFloat, [value]))
            }
            Form::Str => (Primitive::TapePutStr, value),
            Form::Bytes => (Primitive::TapePutBytes, value),
            Form::ByteArray => (
                Primitive::TapePutBytes,
                primitive_giving(TypeId::BYTES, Primitive::BytesFromList, [self.field(value, 0)]),
            ),
            Form::Literals(class, _) => return self.put(class, value),
            _ => return self.call_generated(Generated::Put(crossing), [value]),
        };
        primitive(put, [operand])
    }

    pub(crate) fn write_put(&mut self, crossing: CrossingId, value: Expr) -> Expr {
        match &self.interface().types[crossing].form {
            &Form::List(element) => {
                let (count, ty) = (primitive(Primitive::ListLen, [value.clone()]), self.program.contents(value.ty)[0]);
                let each = self.for_each_position(count.clone(), |this, position| {
                    this.put(element, primitive_giving(ty, Primitive::ListGet, [value, position]))
                });
                block([primitive(Primitive::TapePutCount, [count]), each])
            }
            Form::Complex => {
                statements([0, 1].map(|part| primitive(Primitive::TapePutFloat, [self.field(value.clone(), part)])))
            }
            &Form::Set(member) => self.put_entries(&value, &[member]),
            &Form::Dict(key, item) => self.put_entries(&value, &[key, item]),
            Form::Record(fields) | Form::Object(_, fields) => {
                let each = self.visible_fields(value.ty).into_iter().zip(fields).map(|(index, &(_, crossing))| {
                    let field = self.field(value.clone(), index);
                    self.put(crossing, field)
                });
                statements(each.collect::<Vec<_>>())
            }
            Form::Choice(alternatives) => {
                let cases = alternatives.iter().map(|&one| (self.crossing_type(one), Some(one))).collect();
                self.put_first_match(&value, cases)
            }
            _ => self.put(crossing, value),
        }
    }

    fn put_entries(&mut self, table: &Expr, parts: &[CrossingId]) -> Expr {
        let (entry, types) = (self.draft.local("", TypeId::INT), self.program.contents(table.ty));
        let count = primitive(Primitive::TableLen, [table.clone()]);
        let each = self.for_each_position(count.clone(), |this, _| {
            let after = primitive(Primitive::IntAdd, [this.draft.get(entry), int(1)]);
            let mut steps = vec![tree::set(entry, primitive(Primitive::TableLiveFrom, [table.clone(), after]))];
            for ((&crossing, ty), get) in parts.iter().zip(types).zip([Primitive::TableKey, Primitive::TableValue]) {
                steps.push(this.put(crossing, primitive_giving(ty, get, [table.clone(), this.draft.get(entry)])));
            }
            block(steps)
        });
        block([primitive(Primitive::TapePutCount, [count]), tree::set(entry, int(-1)), each])
    }

    /// The position of the first of these types that the value has, and then the value if that type has a crossing.
    fn put_first_match(&mut self, value: &Expr, cases: Vec<(TypeId, Option<CrossingId>)>) -> Expr {
        let mut steps = Vec::new();
        for (position, (ty, crossing)) in cases.into_iter().enumerate() {
            if self.overlaps(value.ty, ty) {
                let contents = crossing.map_or_else(tree::none, |crossing| self.put(crossing, value.clone()));
                let put =
                    [primitive(Primitive::TapePutChoice, [int(position)]), contents, tree::returning(tree::none())];
                steps.push(branch(self.test(value.clone(), ty), block(put), tree::none()));
            }
        }
        block(steps.into_iter().chain([tree::unreachable()]))
    }

    pub(crate) fn write_error_class(&mut self, error: Expr) -> Expr {
        let cases = self.interface().errors.iter().map(|it| (self.ground_type(it.ty), it.fields)).collect();
        self.put_first_match(&error, cases)
    }

    /// A returned error's `__str__` may raise, so it runs before anything is written.
    pub(crate) fn write_put_error(&mut self, error: Expr) -> Expr {
        let (class, exception) =
            (self.call_generated(Generated::PutErrorClass(error.ty), [error.clone()]), self.exception_type());
        if self.fits(error.ty, exception) {
            return block([class, self.call_prelude("_put_exception", &[], [error])]);
        }
        let text = self.unary(Unary::Str, error, None);
        self.with_held(text, |this, text| block([class, this.call_prelude("_put_failure", &[], [text])]))
    }
}
