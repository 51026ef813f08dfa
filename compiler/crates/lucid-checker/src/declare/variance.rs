//! Inferring how each class relates its instantiations, and checking what `out` and `in` state.
//!
//! Every parameter starts unused, and each pass over the members can only restrict it, so the passes end.

use crate::checker::Checker;
use crate::model::{ClassId, Member, ParameterId, Variance};
use crate::types::{Type, TypeId};
use lucid_diagnostics::{Span, msg};
use lucid_syntax::ast::StatedVariance;

/// Whether an object is looked at directly, or through a view.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sight {
    Direct,
    Viewed,
}

impl Variance {
    fn with(self, other: Variance) -> Variance {
        match (self, other) {
            (Variance::Unused, it) | (it, Variance::Unused) => it,
            _ if self == other => self,
            _ => Variance::Invariant,
        }
    }

    /// The variance of something that has `inner` within a position that has this one.
    fn around(self, inner: Variance) -> Variance {
        match (self, inner) {
            (Variance::Unused, _) | (_, Variance::Unused) => Variance::Unused,
            (Variance::Invariant, _) | (_, Variance::Invariant) => Variance::Invariant,
            _ if self == inner => Variance::Covariant,
            _ => Variance::Contravariant,
        }
    }
}

impl Checker {
    pub(super) fn infer_variance(&mut self, classes: Vec<ClassId>) {
        let of_class = |class: ClassId| self.model.classes[class].parameters.iter().map(move |&it| (class, it));
        let parameters: Vec<(ClassId, ParameterId)> = classes.into_iter().flat_map(of_class).collect();
        let mut is_changing = true;
        while std::mem::take(&mut is_changing) {
            for &(class, id) in &parameters {
                let (direct, viewed) = self.fixed_variance(class, id).unwrap_or_else(|| {
                    let all = |sight| {
                        self.uses(class, id, sight).into_iter().fold(Variance::Unused, |all, it| all.with(it.0))
                    };
                    (all(Sight::Direct), all(Sight::Viewed))
                });
                let parameter = &mut self.model.parameters[id];
                is_changing |= (direct, viewed) != (parameter.variance, parameter.view_variance);
                (parameter.variance, parameter.view_variance) = (direct, viewed);
            }
        }
        for &(class, id) in &parameters {
            let Some(stated) = self.declared.stated_variances.get(&id) else { continue };
            let parameter = &self.model.parameters[id];
            let breaks = |&(variance, _): &(Variance, Span)| parameter.variance.with(variance) != parameter.variance;
            if let Some((_, span)) = self.uses(class, id, Sight::Direct).into_iter().find(breaks) {
                let error = match stated {
                    StatedVariance::Out => msg::out_parameter_taken(span, &parameter.name),
                    StatedVariance::In => msg::in_parameter_given(span, &parameter.name),
                };
                self.report(error.label(parameter.span, msg::declared_here(&parameter.name)));
            }
        }
    }

    fn fixed_variance(&self, class: ClassId, parameter: ParameterId) -> Option<(Variance, Variance)> {
        match (self.declared.stated_variances.get(&parameter), class) {
            (Some(StatedVariance::Out), _) => Some((Variance::Covariant, Variance::Covariant)),
            (Some(StatedVariance::In), _) => Some((Variance::Contravariant, Variance::Contravariant)),
            // Searching a container for something of a wider type is harmless, though its methods cannot say so.
            (_, ClassId::COLLECTION | ClassId::SEQUENCE) => Some((Variance::Covariant, Variance::Covariant)),
            _ if self.model.classes[class].is_container => Some((Variance::Invariant, Variance::Covariant)),
            _ if self.model.classes[class].is_value => Some((Variance::Invariant, Variance::Invariant)),
            _ => None,
        }
    }

    /// How each member uses the parameter, with the member's place.
    fn uses(&self, class: ClassId, parameter: ParameterId, sight: Sight) -> Vec<(Variance, Span)> {
        let declaration = &self.model.classes[class];
        let bases = declaration.parent.iter().chain(&declaration.traits);
        let mut uses: Vec<_> =
            bases.map(|&base| (self.variance_in(base, parameter, sight), declaration.span)).collect();
        for member in declaration.members.values() {
            if let Member::Field(index) = member {
                let field = &declaration.fields[*index];
                let position =
                    if field.is_final || sight == Sight::Viewed { Variance::Covariant } else { Variance::Invariant };
                uses.push((position.around(self.variance_in(field.ty, parameter, sight)), field.span));
            }
            for id in member.functions() {
                let function = &self.model.functions[id];
                if !function.has_receiver() || (sight == Sight::Viewed && !self.is_callable_through_view(id)) {
                    continue;
                }
                // What a getter gives through a view is itself a view.
                let result_sight = if matches!(member, Member::Property { .. }) { sight } else { Sight::Direct };
                uses.push((self.variance_in(function.result, parameter, result_sight), function.span));
                for taken in function.explicit_parameters() {
                    uses.push((
                        Variance::Contravariant.around(self.variance_in(taken.ty, parameter, Sight::Direct)),
                        taken.span,
                    ));
                }
            }
        }
        uses
    }

    fn variance_in(&self, ty: TypeId, parameter: ParameterId, sight: Sight) -> Variance {
        if !self.types.mentions(ty, &[parameter]) {
            return Variance::Unused;
        }
        let all = |variances: &mut dyn Iterator<Item = Variance>| variances.fold(Variance::Unused, Variance::with);
        match self.types.get(ty) {
            _ if self.types.as_alias(ty).is_some() => Variance::Invariant,
            Type::Parameter(_) => Variance::Covariant,
            Type::View(_, inner) => self.variance_in(inner, parameter, Sight::Viewed),
            Type::Class(class, arguments) => {
                all(&mut self.model.classes[class].parameters.iter().zip(arguments.iter()).map(|(&own, &argument)| {
                    let own = &self.model.parameters[own];
                    let position = if sight == Sight::Viewed { own.view_variance } else { own.variance };
                    position.around(self.variance_in(argument, parameter, sight))
                }))
            }
            // A stored value keeps its class, and these have another for each argument: variance does not relate them.
            Type::Function(..) | Type::Record(_) => Variance::Invariant,
            _ => all(&mut self.types.parts(ty).into_iter().map(|part| self.variance_in(part, parameter, sight))),
        }
    }
}
