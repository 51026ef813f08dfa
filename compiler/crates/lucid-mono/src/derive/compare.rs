//! `==` and the four orderings.

use super::Unary;
use crate::builder::Builder;
use crate::flow::Request;
use crate::generated::{Failure, Generated};
use crate::tree::{self, block, boolean, branch, diverges, not, text};
use lucid_checker::model::{self, Derived};
use lucid_core::{Expr, FunctionId, TypeId, TypeKind};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Comparison {
    Equal,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
}

use Comparison::{Equal, Greater, GreaterEqual, Less, LessEqual};

impl Comparison {
    pub(crate) fn method(self) -> &'static str {
        ["__eq__", "__lt__", "__le__", "__gt__", "__ge__"][self as usize]
    }

    fn symbol(self) -> &'static str {
        ["==", "<", "<=", ">", ">="][self as usize]
    }

    /// The same question with its operands exchanged.
    fn reflected(self) -> Comparison {
        [Equal, Greater, GreaterEqual, Less, LessEqual][self as usize]
    }

    fn holds_for_equals(self) -> bool {
        !matches!(self, Less | Greater)
    }
}

/// How two classes compare.
enum Rule {
    /// By a method of the left operand or, if it is reflected, of the right one.
    Method {
        function: model::FunctionId,
        types: Vec<TypeId>,
        is_reflected: bool,
    },
    /// As the opposite of this comparison, which has a method: `a <= b` is `not a > b`.
    Opposite(Comparison),
    /// From `==` and this strict ordering, the only one that has a method for the operands as they stand.
    FromStrict(Comparison),
    Identity,
    Fields,
    Unrelated,
}

impl Builder<'_> {
    pub(super) fn compare(&mut self, comparison: Comparison, left: Expr, right: Expr) -> Expr {
        if diverges(&left) || diverges(&right) {
            return block([left, right]);
        }
        let (first, second) = (left.ty, right.ty);
        if self.origin(first).is_extensible {
            return self.call_virtual(Request::Compare(comparison, second), vec![left, right], &[second], TypeId::BOOL);
        }
        if !self.is_union(first) && !self.is_union(second) && !self.origin(second).is_extensible {
            match self.rule(comparison, first, second) {
                Rule::Method { function, types, is_reflected: false } => {
                    return self.call_function(function, &types, vec![left, right]);
                }
                Rule::Unrelated if comparison == Equal => return block([left, right, boolean(false)]),
                _ => {}
            }
        }
        self.call_generated(Generated::Compare(comparison, first, second), [left, right])
    }

    /// The operands are steady, and the left one is a union or has exactly its type for its class.
    pub(crate) fn write_comparison(&mut self, comparison: Comparison, left: &Expr, right: &Expr) -> Expr {
        if self.is_union(left.ty) {
            let case = |this: &mut Self, left| this.compare(comparison, left, right.clone());
            return self.for_each_alternative(left.clone(), TypeId::BOOL, case);
        }
        self.for_each_alternative(right.clone(), TypeId::BOOL, |this, right| {
            if !this.origin(right.ty).is_extensible {
                return this.compare_classes(comparison, left, &right);
            }
            let request = Request::CompareFromRight(comparison, left.ty);
            this.call_virtual(request, vec![right, left.clone()], &[left.ty], TypeId::BOOL)
        })
    }

    /// The one target that serves every `class` among the values of `right` that has nothing to do with `left`. Without
    /// it, a hierarchy would need a function for each pair of its classes.
    pub(crate) fn shared_comparison(
        &mut self,
        comparison: Comparison,
        left: TypeId,
        class: TypeId,
        right: TypeId,
    ) -> Option<FunctionId> {
        let is_unrelated = matches!(self.rule(comparison, left, class), Rule::Unrelated);
        is_unrelated.then(|| self.generate(Generated::Unrelated(comparison, left, right)))
    }

    /// Both operands are steady, and have exactly their types for their classes.
    pub(crate) fn compare_classes(&mut self, comparison: Comparison, left: &Expr, right: &Expr) -> Expr {
        match self.rule(comparison, left.ty, right.ty) {
            Rule::Method { function, types, is_reflected } => {
                let operands = if is_reflected { [right, left] } else { [left, right] };
                self.call_function(function, &types, operands.map(Expr::clone).into())
            }
            Rule::Opposite(opposite) => not(self.compare_classes(opposite, left, right)),
            Rule::FromStrict(strict) => {
                let at_most = tree::any([strict, Equal].map(|each| self.compare_classes(each, left, right)).into());
                if comparison.holds_for_equals() { at_most } else { not(at_most) }
            }
            Rule::Identity => self.identical(left.clone(), right.clone()),
            Rule::Fields => self.compare_fields(comparison, left, right),
            Rule::Unrelated => self.compare_unrelated(comparison, left, right),
        }
    }

    pub(crate) fn compare_unrelated(&mut self, comparison: Comparison, left: &Expr, right: &Expr) -> Expr {
        if comparison == Equal {
            return boolean(false);
        }
        let opening = format!(
            "'{}' not supported between instances of '{}' and '",
            comparison.symbol(),
            self.class_name(left.ty)
        );
        let other = self.unary(Unary::ClassName, right.clone(), None);
        self.fail(Failure::Type, tree::concat([text(opening), other, text("'")]))
    }

    fn rule(&mut self, comparison: Comparison, left: TypeId, right: TypeId) -> Rule {
        if let Some(rule) = self.method_rule(comparison, left, right) {
            return rule;
        }
        let (opposite, strict) = match comparison {
            Equal => (None, None),
            Less => (None, Some(Greater)),
            Greater => (None, Some(Less)),
            LessEqual => (Some(Greater), Some(Less)),
            GreaterEqual => (Some(Less), Some(Greater)),
        };
        let mut has_method = |other: &Comparison| self.method_rule(*other, left, right).is_some();
        if let Some(opposite) = opposite.filter(&mut has_method) {
            return Rule::Opposite(opposite);
        }
        if let Some(strict) = strict.filter(has_method) {
            return Rule::FromStrict(strict);
        }
        let names = |ty| self.program.fields(ty).iter().map(|field| &field.name);
        let has_fields = matches!(self.kind(left), TypeKind::Record(_) | TypeKind::Object(_));
        let is_alike = match (self.class_of(left), self.class_of(right)) {
            (None, None) if !self.goes_by_identity(left) && !self.goes_by_identity(right) => {
                names(left).eq(names(right))
            }
            (None, None) => left == right,
            (one, other) => one == other,
        };
        let is_ordered = !self.class_of(left).is_some_and(|class| self.checked.declines(class, Derived::Ord));
        match (self.goes_by_identity(left), comparison) {
            _ if !is_alike || !has_fields => Rule::Unrelated,
            (true, Equal) => Rule::Identity,
            (false, _) if comparison == Equal || is_ordered => Rule::Fields,
            _ => Rule::Unrelated,
        }
    }

    fn method_rule(&mut self, comparison: Comparison, left: TypeId, right: TypeId) -> Option<Rule> {
        let attempts = [(comparison, left, right, false), (comparison.reflected(), right, left, true)];
        attempts.into_iter().find_map(|(comparison, receiver, other, is_reflected)| {
            let (function, types) = self.own_method(receiver, comparison.method(), &[other])?;
            Some(Rule::Method { function, types, is_reflected })
        })
    }

    /// As Python compares tuples: the first fields that differ decide.
    fn compare_fields(&mut self, comparison: Comparison, left: &Expr, right: &Expr) -> Expr {
        let mut fields = self.visible_fields(left.ty);
        let ask = |this: &mut Self, comparison, index| {
            let (left, right) = (this.field(left.clone(), index), this.field(right.clone(), index));
            this.compare(comparison, left, right)
        };
        if comparison == Equal {
            return tree::all(fields.into_iter().map(|index| ask(self, Equal, index)).collect());
        }
        // An ordering of these types already gives the right answer for equal values.
        let is_plain = |index: &mut usize| {
            let types = [left.ty, right.ty].map(|ty| self.program.fields(ty)[*index].ty);
            types[0] == types[1] && matches!(types[0], TypeId::INT | TypeId::FLOAT | TypeId::STR)
        };
        let last = match fields.pop_if(is_plain) {
            Some(index) => ask(self, comparison, index),
            None => boolean(comparison.holds_for_equals()),
        };
        let mut steps = Vec::new();
        for index in fields {
            steps.push(branch(ask(self, Equal, index), tree::none(), tree::returning(ask(self, comparison, index))));
        }
        block(steps.into_iter().chain([last]))
    }
}
