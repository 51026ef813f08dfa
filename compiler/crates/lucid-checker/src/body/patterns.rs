//! Turning a pattern into tests, the values that it binds, and a shape for [`super::coverage`].

use super::BodyChecker;
use super::coverage::Shape;
use crate::editor::{Symbol, Use};
use crate::known::special;
use crate::model::Name;
use crate::typed::{Expr, Stmt};
use crate::types::{Type, TypeId};
use lucid_diagnostics::{Span, msg};
use lucid_syntax::ast::{Ident, Literal, Pattern, PatternKind, TypeExpr};

pub(super) struct Matched {
    /// Each is evaluated only if those before it hold.
    pub(super) tests: Vec<Expr>,
    /// To be assigned once all the tests have passed.
    pub(super) bindings: Vec<(Ident, Expr)>,
    pub(super) shape: Shape,
    /// The type of a value that matches.
    pub(super) ty: TypeId,
}

impl Matched {
    fn anything(ty: TypeId) -> Matched {
        Matched { tests: Vec::new(), bindings: Vec::new(), shape: Shape::Any, ty }
    }

    fn broken(pattern: &Pattern) -> Matched {
        let mut names = Vec::new();
        crate::syntax::pattern_names(pattern, &mut names);
        let bindings = names.into_iter().map(|name| (name.clone(), Expr::invalid(name.span))).collect();
        Matched { bindings, shape: Shape::Broken, ..Matched::anything(TypeId::ERROR) }
    }
}

impl BodyChecker<'_> {
    /// `value` reads a temporary at its declared type, and `known` is what is left of that type by now.
    pub(super) fn pattern(&mut self, pattern: &Pattern, value: &Expr, known: TypeId) -> Matched {
        let value = Expr { span: pattern.span, ..value.clone() };
        let matched = super::statements::with_stack(|| match &pattern.kind {
            PatternKind::Wildcard => Some(Matched::anything(known)),
            PatternKind::Bind(name) => Some(Matched {
                bindings: vec![(name.clone(), value.clone().converted(known))],
                ..Matched::anything(known)
            }),
            PatternKind::As { pattern, name } => {
                let mut matched = self.pattern(pattern, &value, known);
                matched.bindings.push((name.clone(), value.clone().converted(matched.ty)));
                Some(matched)
            }
            PatternKind::Or(options) => {
                let options = options.iter().map(|option| self.pattern(option, &value, known)).collect();
                self.either(options, pattern.span)
            }
            _ if self.usable(value.clone()).is_err_and(|it| it.ty == TypeId::ERROR) => None,
            PatternKind::Error => None,
            PatternKind::Type(written) => self.class_pattern(written, &[], &[], &value, known),
            PatternKind::Class { class, positional, named } => {
                self.class_pattern(class, positional, named, &value, known)
            }
            PatternKind::Literal(literal) => self.literal_pattern(literal, &value, known),
            PatternKind::Record(fields) => self.record_pattern(fields, &value, known),
            PatternKind::List { before, rest, after } => {
                self.list_pattern(before, rest.as_deref(), after, &value, known)
            }
        });
        matched.unwrap_or_else(|| Matched::broken(pattern))
    }

    /// The test that a value is a `target`, with nothing asked of its parts yet.
    fn instance_of(&mut self, value: &Expr, known: TypeId, target: TypeId) -> Matched {
        let ty = Some(self.passing(known, target))
            .filter(|&it| it != TypeId::NEVER)
            .unwrap_or_else(|| self.passing(value.ty, target));
        let is_certain = self.types.alternatives(value.ty).into_iter().all(|one| self.always_passes(one, target));
        let tests = if is_certain { Vec::new() } else { vec![self.type_test(value.clone(), target)] };
        Matched { tests, shape: Shape::Instance(target, Vec::new()), ..Matched::anything(ty) }
    }

    /// Matches a part of the value, which is read once, and gives its shape.
    fn match_part(&mut self, whole: &mut Matched, pattern: &Pattern, part: Expr) -> Shape {
        if pattern.kind == PatternKind::Wildcard {
            return Shape::Any;
        }
        let mut statements = Vec::new();
        let part = self.stash(part, &mut statements);
        whole.tests.push(Expr::block(statements, Expr::bool(true, pattern.span)));
        let matched = self.pattern(pattern, &part, part.ty);
        whole.tests.extend(matched.tests);
        whole.bindings.extend(matched.bindings);
        matched.shape
    }

    fn match_fields(&mut self, mut matched: Matched, fields: &[(Ident, &Pattern)], value: &Expr) -> Matched {
        let object = value.clone().converted(matched.ty);
        let mut shapes: Vec<(Name, Shape)> = Vec::new();
        for (name, pattern) in fields {
            if shapes.iter().any(|(earlier, _)| *earlier == name.name) {
                self.report(msg::field_matched_twice(name.span, &name.name));
            }
            let part = match self.receiver(object.clone(), name) {
                Ok(object) => self.by_alternative(object, |this, one| this.read_member(one, name, name.span)),
                Err(stand_in) => stand_in,
            };
            let shape = if part.ty == TypeId::ERROR { Shape::Broken } else { Shape::Any };
            let matched_shape = self.match_part(&mut matched, pattern, part);
            shapes.push((name.name.clone(), if shape.is_broken() { shape } else { matched_shape }));
        }
        if let Shape::Instance(_, parts) = &mut matched.shape {
            *parts = shapes;
        }
        matched
    }

    fn class_pattern(
        &mut self,
        written: &TypeExpr,
        positional: &[Pattern],
        named: &[(Ident, Pattern)],
        value: &Expr,
        known: TypeId,
    ) -> Option<Matched> {
        let scope = self.frame().scope.clone();
        let target = self.test_target(written, &scope);
        if !self.can_test(value.ty, target, written.span) {
            return None;
        }
        let mut matched = self.instance_of(value, known, target);
        let class = self.types.class_id(target);
        // As in Python, `int(n)` matches the whole value.
        if let ([whole], true) = (
            positional,
            class.is_some_and(|it| (it.is_scalar() || self.model.classes[it].is_container) && named.is_empty()),
        ) {
            let part = value.clone().converted(matched.ty);
            let shape = self.match_part(&mut matched, whole, part);
            return Some(if matches!(shape, Shape::Any) { matched } else { Matched { shape, ..matched } });
        }
        let names: Vec<Name> = match class {
            Some(class) => {
                self.model.classes[class].fields.iter().filter(|it| !it.is_hidden).map(|it| it.name.clone()).collect()
            }
            None => self.fields(target).into_iter().map(|(name, _)| name).collect(),
        };
        if let Some(extra) = positional.get(names.len()) {
            self.report(msg::too_many_subpatterns(extra.span, self.show(target), names.len()));
            return None;
        }
        named.iter().for_each(|(name, _)| self.note_member(target, name));
        let by_position =
            names.into_iter().zip(positional).map(|(name, pattern)| (Ident { name, span: pattern.span }, pattern));
        let fields: Vec<(Ident, &Pattern)> =
            by_position.chain(named.iter().map(|(name, pattern)| (name.clone(), pattern))).collect();
        Some(self.match_fields(matched, &fields, value))
    }

    fn literal_pattern(&mut self, literal: &Literal, value: &Expr, known: TypeId) -> Option<Matched> {
        let target = self.literal_target(literal);
        if target == Some(TypeId::NONE) {
            return self
                .can_test(value.ty, TypeId::NONE, value.span)
                .then(|| self.instance_of(value, known, TypeId::NONE));
        }
        let constant = Expr::literal(literal.clone(), value.span);
        let class = constant.ty;
        let exact = target.filter(|&it| self.passing(value.ty, it) != TypeId::NEVER);
        let test = match exact {
            Some(target) if self.lacking_equality(value.ty).is_some() => self.type_test(value.clone(), target),
            _ => self.equality(value.clone(), constant, value.span),
        };
        let ty = target.map_or(known, |it| self.equal_to(known, it));
        let shape =
            exact.map_or_else(|| Shape::Constant(literal.clone(), class), |target| Shape::Instance(target, Vec::new()));
        (test.ty != TypeId::ERROR).then(|| Matched { tests: vec![test], shape, ..Matched::anything(ty) })
    }

    fn record_pattern(&mut self, written: &[(Ident, Pattern)], value: &Expr, known: TypeId) -> Option<Matched> {
        let has_them = |&one: &TypeId| {
            matches!(self.types.get(one), Type::Record(_))
                && written.iter().all(|(name, _)| self.attribute_type(one, &name.name).is_some())
        };
        let records: Vec<TypeId> = self.types.alternatives(value.ty).into_iter().filter(has_them).collect();
        let fields: Vec<(Ident, &Pattern)> = written.iter().map(|(name, pattern)| (name.clone(), pattern)).collect();
        self.for_each_shape(records, value, |this, record| {
            let matched = Matched { ty: record, ..this.instance_of(value, known, this.types.without_view(record)) };
            this.match_fields(matched, &fields, value)
        })
    }

    fn list_pattern(
        &mut self,
        before: &[Pattern],
        rest: Option<&Pattern>,
        after: &[Pattern],
        value: &Expr,
        known: TypeId,
    ) -> Option<Matched> {
        let is_list = |&one: &TypeId| self.instance(one, crate::model::ClassId::LIST).is_some();
        let lists: Vec<TypeId> = self.types.alternatives(value.ty).into_iter().filter(is_list).collect();
        self.for_each_shape(lists, value, |this, ty| {
            let target = this.types.without_view(ty);
            let mut matched = Matched { ty, ..this.instance_of(value, known, target) };
            let list = value.clone().converted(ty);
            let relation = if rest.is_some() { special::GE } else { special::EQ };
            matched.tests.push(this.compare_integers(
                this.list_length(list.clone()),
                relation,
                before.len() + after.len(),
            ));
            let mut items = |this: &mut Self, patterns: &[Pattern], first: i64| -> Vec<Shape> {
                let item = |(pattern, position)| {
                    this.match_part(&mut matched, pattern, this.list_item(list.clone(), position))
                };
                patterns.iter().zip(first..).map(item).collect()
            };
            let (first, last) = (items(this, before, 0), items(this, after, -(after.len() as i64)));
            if let Some(rest) = rest {
                let middle = this.list_middle(list, before.len(), after.len());
                this.match_part(&mut matched, rest, middle);
            }
            Matched { shape: Shape::List { target, first, last: rest.map(|_| last) }, ..matched }
        })
    }

    /// Matches each alternative of the value that has the pattern's shape.
    fn for_each_shape(
        &mut self,
        alternatives: Vec<TypeId>,
        value: &Expr,
        mut check: impl FnMut(&mut Self, TypeId) -> Matched,
    ) -> Option<Matched> {
        if alternatives.is_empty() {
            self.report(msg::pattern_never_matches(value.span, self.show(value.ty)));
            return None;
        }
        let options = alternatives.into_iter().map(|one| check(self, one)).collect();
        self.either(options, value.span)
    }

    /// Whichever option matches leaves its bindings in temporaries that all of them share.
    fn either(&mut self, mut options: Vec<Matched>, span: Span) -> Option<Matched> {
        if options.len() == 1 {
            return options.pop();
        }
        let value_in = |option: &Matched, name: &Ident| {
            option.bindings.iter().find(|it| it.0.name == name.name).map(|it| it.1.clone())
        };
        let names: Vec<Ident> = options.iter().flat_map(|option| &option.bindings).map(|it| it.0.clone()).collect();
        if let Some(name) = names.iter().find(|name| options.iter().any(|option| value_in(option, name).is_none())) {
            self.report(msg::bound_in_one_alternative(name.span, &name.name));
            return None;
        }
        for name in &names[options[0].bindings.len()..] {
            let first = names.iter().find(|it| it.name == name.name);
            self.note(name, first.map(|it| Symbol::At(it.span)), Use::Binding);
        }
        let mut shared = Vec::new();
        for name in &names[..options[0].bindings.len()] {
            let types: Vec<TypeId> = options.iter().filter_map(|option| Some(value_in(option, name)?.ty)).collect();
            shared.push((name.clone(), self.temporary(self.unite(&types), name.span)));
        }
        let ty = self.unite(&options.iter().map(|option| option.ty).collect::<Vec<_>>());
        let (mut tests, mut shapes) = (Vec::new(), Vec::new());
        for mut option in options {
            let stores: Vec<Stmt> =
                shared.iter().filter_map(|(name, it)| Some(Stmt::assign(*it, value_in(&option, name)?))).collect();
            if !stores.is_empty() {
                option.tests.push(Expr::block(stores, Expr::bool(true, span)));
            }
            tests.push(Expr::all(option.tests, span));
            shapes.push(option.shape);
        }
        let bindings = shared.into_iter().map(|(name, variable)| (name, self.read(variable, span))).collect();
        Some(Matched { tests: vec![Expr::any(tests, span)], bindings, shape: Shape::Either(shapes), ty })
    }
}
