//! Making a value fit the type that its place asks for.
//!
//! Most values fit as they are. A literal takes the type that it meets, and a fresh object is frozen where it must be.

use super::BodyChecker;
use crate::checker::MaybeLabel;
use crate::habits;
use crate::model::{ClassId, FunctionId, Name, VariableId};
use crate::typed::{Expr, ExprKind, Literal};
use crate::types::{LiteralType, Type, TypeId, View};
use lucid_diagnostics::{Diagnostic, Span, msg};
use lucid_std::Intrinsic;
use lucid_syntax::ast;
use num_bigint::BigInt;
use num_traits::ToPrimitive;

/// Why a type is expected, for the message.
#[derive(Clone, Debug)]
pub(super) enum Reason {
    Plain,
    Variable(VariableId),
    /// A field, or a parameter with a default, and where it is declared.
    Slot(Name, Span),
    /// What is called, its parameter, and where that is declared.
    Argument(Name, Name, Span),
    Result(FunctionId),
}

/// The methods that put an item into a built-in container.
const STORES: [&str; 4] = [crate::known::special::SET_ITEM, "append", "insert", "add"];

impl BodyChecker<'_> {
    pub(super) fn check(&mut self, source: &ast::Expr, wanted: TypeId, reason: Reason) -> Expr {
        let value = self.infer(source, wanted);
        self.coerce(value, wanted, reason)
    }

    pub(super) fn coerce(&mut self, value: Expr, wanted: TypeId, reason: Reason) -> Expr {
        let wanted = self.types.resolve(wanted);
        if let Type::Unknown(_) = self.types.get(wanted) {
            let is_key = self.memory.origins.get(&wanted).is_some_and(|&(_, is_key)| is_key);
            let value = if is_key { self.as_key(value) } else { value };
            let value = if value.ty == TypeId::NONE { value.afresh() } else { value };
            return if self.fits(self.natural_type(&value), wanted) {
                value
            } else {
                self.mismatch(&value, wanted, &reason)
            };
        }
        let as_declared = matches!(&value.kind, ExprKind::Narrow(inner) if self.fits_plainly(inner.ty, wanted));
        if as_declared {
            return value.afresh();
        }
        if self.fits(value.ty, wanted) {
            return value;
        }
        self.adapted(&value, wanted).unwrap_or_else(|| self.mismatch(&value, wanted, &reason))
    }

    fn fits_plainly(&self, from: TypeId, to: TypeId) -> bool {
        !self.types.has_unknown(to) && self.types.probe(|| self.fits(from, to))
    }

    /// Whether [`Self::coerce`] would succeed. It fixes nothing.
    pub(super) fn accepts(&self, value: &Expr, wanted: TypeId) -> bool {
        self.types.probe(|| self.fits(value.ty, wanted) || self.adapted(value, wanted).is_some())
    }

    fn fitted(&self, value: &Expr, wanted: TypeId) -> Option<Expr> {
        if self.fits(value.ty, wanted) { Some(value.clone()) } else { self.adapted(value, wanted) }
    }

    /// The value as it would have been had `wanted` been known, where its own type does not fit.
    pub(super) fn adapted(&self, value: &Expr, wanted: TypeId) -> Option<Expr> {
        let mut adapted = None;
        self.types.attempt(|| {
            adapted = match &value.kind {
                ExprKind::If { condition, then, otherwise } => {
                    self.fitted(then, wanted).zip(self.fitted(otherwise, wanted)).map(|(then, otherwise)| {
                        let ty = self.narrow_by_assignment(wanted, self.types.union([then.ty, otherwise.ty]));
                        Expr::choice((**condition).clone(), then, otherwise, ty, value.span)
                    })
                }
                _ => self.types.alternatives(wanted).into_iter().find_map(|one| self.adapted_to_one(value, one)),
            };
            adapted.is_some()
        });
        adapted
    }

    fn adapted_to_one(&self, value: &Expr, wanted: TypeId) -> Option<Expr> {
        let rebuilt = match (&value.kind, self.types.get(wanted)) {
            (ExprKind::Literal(literal), _) => {
                let literal = self.literal_as(literal, wanted)?;
                return Some(Expr::new(ExprKind::Literal(literal), wanted, value.span));
            }
            (ExprKind::Construct(values), Type::Record(fields)) => {
                let Type::Record(written) = self.types.get(value.ty) else { return None };
                if !written.iter().map(|it| &it.0).eq(fields.iter().map(|it| &it.0)) {
                    return None;
                }
                let values = values.iter().zip(fields.iter()).map(|(value, (_, ty))| self.fitted(value, *ty));
                return Some(Expr::new(ExprKind::Construct(values.collect::<Option<_>>()?), wanted, value.span));
            }
            (ExprKind::List(elements), _) => self.expected_arguments(ClassId::LIST, wanted)[0].and_then(|element| {
                let elements: Option<Vec<Expr>> = elements.iter().map(|it| self.fitted(it, element)).collect();
                Some(Expr::new(ExprKind::List(elements?), self.types.list(element), value.span))
            }),
            _ => None,
        };
        let value = rebuilt.as_ref().unwrap_or(value);
        if rebuilt.is_some() && self.fits(value.ty, wanted) {
            return rebuilt;
        }
        let frozen = self.types.view(View::Frozen, value.ty);
        (self.fresh.contains(&value.span) && self.is_subtype(frozen, wanted)).then(|| self.frozen(value.clone()))
    }

    fn literal_as(&self, literal: &Literal, wanted: TypeId) -> Option<Literal> {
        match (literal, self.types.get(wanted)) {
            (_, Type::Literal(only)) => (LiteralType::of(literal)? == only).then(|| literal.clone()),
            (Literal::Float(_), Type::Class(ClassId::FLOAT32, _)) => Some(literal.clone()),
            (Literal::Int(value), Type::Class(ClassId::FLOAT32, _)) => value.to_f64().map(Literal::Float),
            (Literal::Int(value), Type::Class(class, _)) => {
                machine_range(class)?.contains(value).then(|| literal.clone())
            }
            _ => None,
        }
    }

    pub(super) fn frozen(&self, value: Expr) -> Expr {
        let (ty, span) = (self.types.view(View::Frozen, value.ty), value.span);
        let call = self.call_exactly(self.intrinsic(Intrinsic::Freeze), vec![value.ty], vec![value], span);
        Expr { ty, ..call }
    }

    /// A value that is about to decide what the keys of a dict or the members of a set are.
    pub(super) fn as_key(&self, value: Expr) -> Expr {
        let bound = self.types.view(View::Frozen, self.types.class(ClassId::HASHABLE, &[]));
        if self.meets_bound(value.ty, bound) {
            return value;
        }
        let frozen = self.adapted(&value, self.types.view(View::Frozen, value.ty));
        match frozen.filter(|it| self.meets_bound(it.ty, bound)) {
            Some(frozen) => frozen,
            None => self.fail(self.key_error(value.span, value.ty)),
        }
    }

    pub(super) fn mismatch(&self, value: &Expr, wanted: TypeId, reason: &Reason) -> Expr {
        let error = match self.offending_part(value, wanted) {
            Some((part, wanted)) => return self.mismatch(part, wanted, &Reason::Plain),
            None => self.mismatch_error(value, wanted, reason),
        };
        self.fail(error)
    }

    /// The element or branch that keeps a literal or a conditional from fitting, and what it should have been.
    fn offending_part<'e>(&self, value: &'e Expr, wanted: TypeId) -> Option<(&'e Expr, TypeId)> {
        let (parts, wanted): (Vec<&Expr>, TypeId) = match &value.kind {
            ExprKind::List(elements) => (elements.iter().collect(), self.expected_arguments(ClassId::LIST, wanted)[0]?),
            ExprKind::If { then, otherwise, .. } if then.span != value.span => (vec![then, otherwise], wanted),
            _ => return None,
        };
        Some((parts.into_iter().find(|part| !self.accepts(part, wanted))?, wanted))
    }

    fn mismatch_error(&self, value: &Expr, wanted: TypeId, reason: &Reason) -> Diagnostic {
        if let Some(error) = self.mistaken_dict(value).filter(|_| self.types.class_id(wanted) == Some(ClassId::DICT)) {
            return error;
        }
        let literal = match &value.kind {
            ExprKind::Literal(literal) => LiteralType::of(literal),
            _ => None,
        };
        if let (Some(LiteralType::Int(_)), Some(range)) =
            (&literal, self.types.class_id(wanted).and_then(machine_range))
        {
            let (text, ty) = (self.excerpt(value.span), self.show(wanted));
            return msg::literal_out_of_range(value.span, text, ty, range.start().to_string(), range.end().to_string());
        }
        let ty = match literal {
            Some(literal) if self.types.widen(wanted) != wanted => self.types.literal(literal),
            _ => self.natural_type(value),
        };
        let (found, expected, span) = (self.show(ty), self.show(wanted), value.span);
        let error = match reason {
            Reason::Plain => msg::type_mismatch(span, expected, found),
            Reason::Variable(variable) => {
                let variable = &self.model.variables[*variable];
                msg::variable_mismatch(span, &variable.name, expected, found)
                    .maybe_label(self.user_span(variable.span), msg::gets_its_type_here(&variable.name))
            }
            Reason::Argument(callee, name, _) if name.is_empty() || callee.starts_with("__") => {
                msg::type_mismatch(span, expected, found)
            }
            Reason::Argument(callee, name, declared_at) => msg::argument_mismatch(span, callee, name, expected, found)
                .maybe_label(self.user_span(*declared_at), msg::declared_here(name)),
            Reason::Slot(name, declared_at) => msg::slot_mismatch(span, name, expected, found)
                .maybe_label(self.user_span(*declared_at), msg::declared_here(name)),
            Reason::Result(function) => {
                msg::result_mismatch(span, &self.model.functions[*function].name, expected, found)
            }
        };
        // A temporary, or the result of `+=`, has the span of some other text.
        let is_temporary = matches!(value.kind, ExprKind::Variable(it) if self.model.variables[it].name.is_empty());
        let written = Some(span).filter(|_| !is_temporary && self.last_update != Some(span));
        let about_variable = match *reason {
            Reason::Variable(variable) => self.first_value(variable).and_then(|first| {
                habits::variable_help(self, &self.model.variables[variable].name, first, [wanted, ty])
            }),
            Reason::Argument(ref callee, ..) if wanted == TypeId::NONE && STORES.contains(&callee.as_str()) => {
                Some(msg::hint_only_none(self.show(ty)))
            }
            _ => None,
        };
        error
            .maybe_help(about_variable.or_else(|| habits::mismatch_help(self, ty, wanted, written)))
            .fix(written.and_then(|span| habits::mismatch_fix(self, ty, wanted, span)))
    }
}

fn machine_range(class: ClassId) -> Option<std::ops::RangeInclusive<BigInt>> {
    let (bits, is_signed) = class.machine_integer()?;
    let limit = BigInt::from(1) << (bits - u8::from(is_signed));
    Some(if is_signed { -&limit } else { BigInt::ZERO }..=limit - 1)
}
