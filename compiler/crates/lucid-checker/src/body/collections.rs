//! List, set and dict literals, and the type that several values share.

use super::BodyChecker;
use super::coercion::Reason;
use super::loops::Items;
use crate::known::Helper;
use crate::model::{ClassId, VariableId};
use crate::relate::Inference;
use crate::typed::{Expr, ExprKind, Stmt};
use crate::types::{Type, TypeId, View};
use lucid_diagnostics::{Span, msg};
use lucid_std::Intrinsic;
use lucid_syntax::ast::{self, Element, Entry};

/// A part of a literal or a comprehension. Its values are kept apart, since their common type comes last.
pub(super) enum Piece {
    /// The element, or the key and value, at this position of the [`Contents`].
    Entry(usize),
    Skip,
    After(Vec<Stmt>, Box<Piece>),
    If(Expr, Box<Piece>, Box<Piece>),
    Each(VariableId, Expr, Box<Piece>),
}

#[derive(Default)]
pub(super) struct Contents {
    /// A list's or set's elements, or a dict's keys.
    pub(super) elements: Vec<Expr>,
    pub(super) values: Vec<Expr>,
}

impl Contents {
    pub(super) fn add(&mut self, element: Expr, value: Option<Expr>) -> Piece {
        self.elements.push(element);
        self.values.extend(value);
        Piece::Entry(self.elements.len() - 1)
    }
}

impl Piece {
    pub(super) fn into_statements(self, add: &mut dyn FnMut(usize) -> Stmt) -> Vec<Stmt> {
        match self {
            Piece::Entry(position) => vec![add(position)],
            Piece::Skip => Vec::new(),
            Piece::After(mut statements, piece) => {
                statements.extend(piece.into_statements(add));
                statements
            }
            Piece::If(test, then, otherwise) => {
                vec![Stmt::branch(test, then.into_statements(add), otherwise.into_statements(add))]
            }
            Piece::Each(item, iterable, piece) => vec![Stmt::each(item, iterable, piece.into_statements(add))],
        }
    }
}

pub(super) fn may_skip(source: &ast::Expr) -> bool {
    match &source.kind {
        ast::ExprKind::Skip => true,
        ast::ExprKind::Conditional { then, otherwise, .. } => may_skip(then) || may_skip(otherwise),
        _ => false,
    }
}

impl BodyChecker<'_> {
    pub(super) fn sequence_literal(&mut self, class: ClassId, elements: &[Element], hint: TypeId, span: Span) -> Expr {
        let is_class =
            |class| self.types.alternatives(hint).into_iter().any(|one| self.types.class_id(one) == Some(class));
        if class == ClassId::SET && elements.is_empty() && is_class(ClassId::DICT) && !is_class(ClassId::SET) {
            return self.fail(msg::empty_set_for_dict(span).fix([(span, "{:}".to_owned())]));
        }
        let expected = self.expected_arguments(class, hint)[0].unwrap_or(TypeId::HOLE);
        let mut contents = Contents::default();
        let piece = |element: &Element| match element {
            Element::Value(source) => self.piece(source, expected, &mut |_, value| contents.add(value, None)),
            Element::Spread(source) => {
                let Items { iterable, element } = self.items(source, expected);
                let item = self.temporary(element, source.span);
                Piece::Each(item, iterable, Box::new(contents.add(self.read(item, source.span), None)))
            }
        };
        let pieces = elements.iter().map(piece).collect();
        self.container(class, pieces, contents, hint, span)
    }

    pub(super) fn dict_literal(&mut self, entries: &[Entry], hint: TypeId, span: Span) -> Expr {
        let mut contents = Contents::default();
        let piece = |entry: &Entry| match entry {
            Entry::Pair(key, value) => self.pair(key, value, hint, &mut contents),
            Entry::Spread(source) => {
                let other = self.infer(source, hint);
                let other = match self.usable(other) {
                    Ok(other) if self.instance(other.ty, ClassId::DICT).is_none() => {
                        self.fail(msg::not_a_dict(source.span, self.show(other.ty)))
                    }
                    Ok(other) => self.call_member(other, "items", Vec::new(), source.span),
                    Err(stand_in) => stand_in,
                };
                let items = self.items_of(other);
                self.pairs(items, &mut contents)
            }
        };
        let pieces = entries.iter().map(piece).collect();
        self.container(ClassId::DICT, pieces, contents, hint, span)
    }

    pub(super) fn pair(&mut self, key: &ast::Expr, value: &ast::Expr, hint: TypeId, contents: &mut Contents) -> Piece {
        let expected: Vec<TypeId> =
            self.expected_arguments(ClassId::DICT, hint).into_iter().map(|it| it.unwrap_or(TypeId::HOLE)).collect();
        self.piece(key, expected[0], &mut |this, key| {
            let mut statements = Vec::new();
            let key = if may_skip(value) { this.hold(key, &mut statements) } else { key };
            let entry = this.piece(value, expected[1], &mut |_, value| contents.add(key.clone(), Some(value)));
            Piece::After(statements, Box::new(entry))
        })
    }

    fn pairs(&mut self, Items { iterable, element }: Items, contents: &mut Contents) -> Piece {
        let (item, span) = (self.temporary(element, iterable.span), iterable.span);
        let fields = self.fields(element);
        let field =
            |index: usize| self.read(item, span).field(index, fields.get(index).map_or(TypeId::ERROR, |it| it.1), span);
        Piece::Each(item, iterable, Box::new(contents.add(field(0), Some(field(1)))))
    }

    /// `dict(...)` of any records with two fields.
    pub(super) fn dict_of_pairs(&mut self, pairs: &Expr, hint: TypeId, span: Span) -> Option<Expr> {
        let element =
            self.instance(pairs.ty, ClassId::ITERABLE).filter(|_| self.instance(pairs.ty, ClassId::DICT).is_none())?[0];
        if !matches!(self.types.get(element), Type::Record(fields) if fields.len() == 2) {
            return None;
        }
        let mut contents = Contents::default();
        let piece = self.pairs(Items { iterable: pairs.clone(), element }, &mut contents);
        Some(self.container(ClassId::DICT, vec![piece], contents, hint, span))
    }

    /// `list(items)` or `set(items)` where wider elements are expected, which no variance could give.
    pub(super) fn widened_copy(&mut self, class: ClassId, items: &Expr, hint: TypeId, span: Span) -> Option<Expr> {
        let element = self.instance(items.ty, ClassId::ITERABLE).filter(|_| !self.types.has_unknown(items.ty))?[0];
        let expected = self.expected_arguments(class, hint)[0].filter(|&it| !self.types.has_unknown(it))?;
        let needs_conversion = !self.accepts(items, self.types.class(ClassId::ITERABLE, &[expected]))
            && self.types.erase(element) != self.types.erase(expected);
        if !needs_conversion || self.types.has_hole(expected) || !self.types.probe(|| self.fits(element, expected)) {
            return None;
        }
        let Items { iterable, element } = self.items_of(items.clone());
        let (item, mut contents) = (self.temporary(element, items.span), Contents::default());
        let piece = Piece::Each(item, iterable, Box::new(contents.add(self.read(item, items.span), None)));
        Some(self.container(class, vec![piece], contents, hint, span))
    }

    /// An argument that may be `skip`, as a list of it or of nothing.
    pub(super) fn present_value(&mut self, source: &ast::Expr, hint: TypeId) -> Items {
        let mut contents = Contents::default();
        let piece = self.piece(source, hint, &mut |_, value| contents.add(value, None));
        let hint = self.types.list(if contents.elements.is_empty() { TypeId::NEVER } else { hint });
        let iterable = self.container(ClassId::LIST, vec![piece], contents, hint, source.span);
        Items { element: self.list_element(iterable.ty), iterable }
    }

    /// An expression that may choose `skip`. `keep` deals with each value that it may choose instead.
    pub(super) fn piece(
        &mut self,
        source: &ast::Expr,
        hint: TypeId,
        keep: &mut dyn FnMut(&mut Self, Expr) -> Piece,
    ) -> Piece {
        match &source.kind {
            ast::ExprKind::Skip => Piece::Skip,
            ast::ExprKind::Conditional { condition, then, otherwise } if may_skip(source) => {
                let condition = self.condition(condition);
                self.set_flow(condition.when_true);
                let then = self.piece(then, hint, keep);
                let after_then = self.set_flow(condition.when_false);
                let otherwise = self.piece(otherwise, hint, keep);
                self.set_flow(self.merge(&after_then, &self.flow()));
                Piece::If(condition.value, Box::new(then), Box::new(otherwise))
            }
            _ => {
                let value = self.infer(source, hint);
                keep(self, value)
            }
        }
    }

    /// The arguments that would make an instance of `class` fit the hint, where that leaves one choice.
    pub(super) fn expected_arguments(&self, class: ClassId, hint: TypeId) -> Vec<Option<TypeId>> {
        let parameters = &self.model.classes[class].parameters;
        let solve = |one| {
            let mut inference = Inference::new(parameters);
            self.infer_from_use(&mut inference, self.own_type(class), one);
            Some(self.solve(&inference)).filter(|solved| solved.iter().any(Option::is_some))
        };
        let mut choices = self.types.alternatives(hint).into_iter().filter_map(solve);
        choices.next().filter(|_| choices.next().is_none()).unwrap_or_else(|| vec![None; parameters.len()])
    }

    pub(super) fn container(
        &mut self,
        class: ClassId,
        pieces: Vec<Piece>,
        mut contents: Contents,
        hint: TypeId,
        span: Span,
    ) -> Expr {
        self.fresh.insert(span);
        let mut arguments = vec![self.contained_type(class, 0, &mut contents.elements, hint, span)];
        if class == ClassId::DICT {
            arguments.push(self.contained_type(class, 1, &mut contents.values, hint, span));
        }
        if arguments.contains(&TypeId::ERROR) {
            return Expr::invalid(span);
        }
        let ty = self.types.class(class, &arguments);
        if class == ClassId::LIST && pieces.iter().all(|piece| matches!(piece, Piece::Entry(_))) {
            return Expr::new(ExprKind::List(contents.elements), ty, span);
        }
        let empty = match class {
            ClassId::LIST => Expr::new(ExprKind::List(Vec::new()), ty, span),
            _ => self.call_exactly(self.intrinsic(Intrinsic::NewTable), vec![ty], Vec::new(), span),
        };
        let mut statements = Vec::new();
        let container = self.stash(empty, &mut statements);
        arguments.resize(2, TypeId::NONE);
        let mut add = |position: usize| {
            let take = |all: &mut Vec<Expr>| {
                all.get_mut(position).map_or(Expr::none(span), |it| std::mem::replace(it, Expr::none(span)))
            };
            let (element, value) = (take(&mut contents.elements), take(&mut contents.values));
            if class == ClassId::LIST {
                return self.list_append(container.clone(), element);
            }
            self.call_exactly(
                self.helper(Helper::StoreEntry),
                arguments.clone(),
                vec![container.clone(), element, value],
                span,
            )
            .statement()
        };
        statements.extend(pieces.into_iter().flat_map(|piece| piece.into_statements(&mut add)));
        Expr::block(statements, container)
    }

    /// The type argument at `position`, to which the values are made to fit.
    pub(super) fn contained_type(
        &mut self,
        class: ClassId,
        position: usize,
        values: &mut [Expr],
        hint: TypeId,
        span: Span,
    ) -> TypeId {
        let parameter = self.model.classes[class].parameters[position];
        let is_key = position == 0 && [ClassId::SET, ClassId::DICT].contains(&class);
        let is_allowed = |&ty: &TypeId| !is_key || self.unmet_bound(parameter, &[(parameter, ty)]).is_none();
        let expected = self.expected_arguments(class, hint)[position];
        let viewed =
            expected.filter(|_| self.types.has_view(hint)).map(|it| self.types.seen_through(Some(View::ReadOnly), it));
        let choices: Vec<TypeId> = [expected, viewed].into_iter().flatten().filter(is_allowed).collect();
        if values.is_empty() {
            return choices.first().copied().unwrap_or_else(|| self.unknown(span, parameter));
        }
        if let Some(ty) = choices.into_iter().find_map(|choice| self.settle_on(values, choice)) {
            return ty;
        }
        if is_key {
            values.iter_mut().for_each(|value| *value = self.as_key(std::mem::replace(value, Expr::none(span))));
        }
        self.common_type(values, Self::join_all)
    }

    /// The hint, with every value made to fit it, if it is a whole type and they all can.
    pub(super) fn settle_on(&mut self, values: &mut [Expr], hint: TypeId) -> Option<TypeId> {
        let is_open = self.types.has_hole(hint)
            || hint == TypeId::ERROR
            || matches!(self.types.get(self.types.split_view(hint).1), Type::Unknown(_));
        if is_open || !values.iter().all(|value| self.accepts(value, hint)) {
            return None;
        }
        for value in values {
            *value = self.coerce(std::mem::replace(value, Expr::none(value.span)), hint, Reason::Plain);
        }
        Some(self.types.resolve(hint))
    }

    /// With nothing expected, a literal still takes the type of the values beside it where it can.
    pub(super) fn common_type(&mut self, values: &mut [Expr], combine: fn(&Self, &[TypeId]) -> TypeId) -> TypeId {
        let is_literal = |value: &Expr| matches!(value.kind, ExprKind::Literal(_));
        let definite: Vec<TypeId> =
            values.iter().filter(|it| !is_literal(it)).map(|it| self.natural_type(it)).collect();
        let mut types = vec![combine(self, &definite)];
        for value in values.iter_mut().filter(|it| is_literal(it)) {
            match self.adapted(value, types[0]).filter(|_| !self.types.alternatives(types[0]).contains(&value.ty)) {
                Some(adapted) => *value = adapted,
                None if types.contains(&value.ty) => {}
                None => types.push(value.ty),
            }
        }
        combine(self, &types)
    }

    fn join_all(&self, types: &[TypeId]) -> TypeId {
        self.join(types)
    }

    pub(super) fn unite_all(&self, types: &[TypeId]) -> TypeId {
        let united = self.unite(types);
        let is_record = |&one: &TypeId| matches!(self.types.get(one), Type::Record(_));
        if self.types.alternatives(united).iter().all(is_record) { self.join(types) } else { united }
    }
}
