//! A class's place among the others: its ancestors, its descendants and the structural traits that it has.

use super::{Access, Inference, Question};
use crate::checker::Checker;
use crate::model::{ClassId, ClassKind, FunctionId, Member, Name, ParameterId};
use crate::types::{Type, TypeId};

impl Checker {
    /// The class with its own parameters for arguments.
    pub(crate) fn own_type(&self, class: ClassId) -> TypeId {
        self.types.class(class, &self.types.parameters(&self.model.classes[class].parameters))
    }

    pub(crate) fn bounds(&self, parameter: ParameterId) -> &[TypeId] {
        &self.model.parameters[parameter].bounds
    }

    pub(crate) fn descends_from(&self, class: ClassId, ancestor: ClassId) -> bool {
        class == ancestor || self.as_ancestor(class, ancestor).is_some()
    }

    /// In terms of the class's own parameters. A parent's place among the ancestors follows from the two depths.
    fn as_ancestor(&self, class: ClassId, ancestor: ClassId) -> Option<TypeId> {
        let [own, other] = [class, ancestor].map(|it| &self.model.classes[it]);
        let candidates = match other.is_trait() {
            true => own.ancestors.get(own.depth..)?,
            false => std::slice::from_ref(own.ancestors.get(own.depth.checked_sub(other.depth)?)?),
        };
        candidates.iter().find(|&&(it, _)| it == ancestor).map(|&(_, ty)| ty)
    }

    pub(crate) fn has_broken_base(&self, class: ClassId) -> bool {
        self.model.classes[class].ancestors.iter().any(|(it, _)| self.declared.broken_bases.contains(it))
    }

    /// Whether an error may have cost the class a member.
    pub(crate) fn is_incomplete(&self, class: ClassId) -> bool {
        self.model.classes[class].ancestors.iter().any(|&(it, _)| self.model.classes[it].is_broken)
    }

    pub(crate) fn is_error_class(&self, ty: TypeId) -> bool {
        self.types.class_id(ty).is_some_and(|class| {
            self.model.classes[class].ancestors.iter().any(|&(ancestor, _)| {
                let declaration = &self.model.classes[ancestor];
                ancestor == ClassId::EXCEPTION || (!declaration.is_trait() && declaration.name.ends_with("Error"))
            })
        })
    }

    /// The fields of a record or an instance, as they are declared.
    pub(crate) fn fields(&self, ty: TypeId) -> Vec<(Name, TypeId)> {
        match self.types.get(ty) {
            Type::Record(fields) => fields.to_vec(),
            Type::Class(class, arguments) => {
                let class = &self.model.classes[class];
                let instantiate = |ty| self.types.instantiate(ty, &class.parameters, &arguments);
                class.fields.iter().map(|field| (field.name.clone(), instantiate(field.ty))).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The arguments with which a type is, extends or has `class`, as they are seen through the type's view.
    pub(crate) fn instance(&self, ty: TypeId, class: ClassId) -> Option<Vec<TypeId>> {
        let (view, inner) = self.types.split_view(ty);
        if let Type::Parameter(parameter) = self.types.get(inner) {
            let mut bounds = self.bounds(parameter).iter();
            return bounds.find_map(|&bound| self.instance(self.types.seen_through(view, bound), class));
        }
        let is_structural = self.model.classes[class].is_structural;
        let is_abstract = self.types.class_id(inner).is_some_and(|it| self.model.classes[it].is_structural);
        match self.nominal_instance(inner, class) {
            // A view has a structural trait only if the class's own methods allow it.
            _ if is_structural && view.is_some() && !is_abstract => self.structural_instance(ty, class),
            Some(_) if view.is_some() && is_structural && self.nominal_instance(inner, ClassId::ITERATOR).is_some() => {
                None
            }
            Some(arguments) => Some(arguments.into_iter().map(|it| self.types.seen_through(view, it)).collect()),
            None if is_structural => self.structural_instance(ty, class),
            None => None,
        }
    }

    pub(crate) fn nominal_instance(&self, ty: TypeId, class: ClassId) -> Option<Vec<TypeId>> {
        let (own, arguments) = self.types.class_of(ty)?;
        if own == class {
            return Some(arguments.to_vec());
        }
        let (ancestor, own) = (self.as_ancestor(own, class)?, &self.model.classes[own]);
        let (_, inherited) = self.types.class_of(self.types.instantiate(ancestor, &own.parameters, &arguments))?;
        Some(inherited.to_vec())
    }

    fn structural_instance(&self, ty: TypeId, class: ClassId) -> Option<Vec<TypeId>> {
        let ty = self.types.resolve(ty);
        self.types.class_of(ty)?;
        let key = (ty, class, self.is_erased());
        if let Some(known) = self.relations.structural.borrow().get(&key) {
            return known.clone();
        }
        let mut found = None;
        let mut was_asked = false;
        self.assuming(Question::Structural, ty, self.own_type(class), || {
            was_asked = true;
            found = self.types.probe(|| self.infer_structure(ty, class));
            true
        });
        if was_asked && !self.types.has_unknown(ty) {
            self.relations.structural.borrow_mut().insert(key, found.clone());
        }
        found
    }

    fn infer_structure(&self, ty: TypeId, class: ClassId) -> Option<Vec<TypeId>> {
        let declaration = &self.model.classes[class];
        let (view, inner) = self.types.split_view(ty);
        let mut pairs = Vec::new();
        for (owner, required) in self.obligations(class) {
            let wanted = &self.model.functions[required];
            let arguments = self.nominal_instance(self.own_type(class), owner)?;
            let arguments: Vec<TypeId> = [inner].into_iter().chain(arguments).collect();
            let in_trait = |it| self.types.instantiate(it, &wanted.generics, &arguments);
            let takes: Vec<TypeId> = wanted.explicit_parameters().iter().map(|it| in_trait(it.ty)).collect();
            let found = self.lookup(ty, &wanted.name, Access::Read)?;
            let Member::Methods(overloads) = &found.member else { return None };
            let method = overloads.iter().copied().find(|&method| {
                let function = &self.model.functions[method];
                function.explicit_parameters().len() == takes.len()
                    && function.own_generics().is_empty()
                    && (view.is_none() || self.is_erased() || self.is_callable_through_view(method))
                    && takes.iter().zip(function.explicit_parameters()).all(|(&given, parameter)| {
                        self.types.mentions(given, &declaration.parameters)
                            || self.is_subtype(given, self.parameter_type(&found, parameter.ty))
                    })
            })?;
            pairs.push((takes, in_trait(wanted.result), found, method));
        }
        let mut inference = Inference::new(&declaration.parameters);
        for (_, gives, found, method) in &pairs {
            self.infer_from(&mut inference, *gives, self.result_type(found, self.model.functions[*method].result));
        }
        for (takes, _, found, method) in &pairs {
            for (&given, parameter) in takes.iter().zip(self.model.functions[*method].explicit_parameters()) {
                self.infer_from_use(&mut inference, given, self.parameter_type(found, parameter.ty));
            }
        }
        let solution: Vec<TypeId> = self.solve(&inference).into_iter().map(|it| it.unwrap_or(TypeId::NEVER)).collect();
        let solved = |it| self.types.instantiate(it, &declaration.parameters, &solution);
        let agrees = pairs.iter().all(|(takes, gives, found, method)| {
            let method = &self.model.functions[*method];
            let takes_all = takes.iter().zip(method.explicit_parameters()).all(|(&given, parameter)| {
                let (given, taken) = (solved(given), self.parameter_type(found, parameter.ty));
                self.is_subtype(given, taken) || self.is_subtype(self.types.without_view(given), taken)
            });
            takes_all && self.is_subtype(self.result_type(found, method.result), solved(*gives))
        });
        agrees.then_some(solution)
    }

    /// The bodyless methods that a structural trait leaves to a class, each with the trait that declares it.
    fn obligations(&self, class: ClassId) -> Vec<(ClassId, FunctionId)> {
        let own = self.own_type(class);
        let mut obligations = Vec::new();
        for &(ancestor, _) in &self.model.classes[class].ancestors {
            for (name, member) in &self.model.classes[ancestor].members {
                if self.lookup(own, name, Access::Read).is_some_and(|found| found.owner == ancestor) {
                    let bodyless = member.functions().into_iter().filter(|&it| !self.model.functions[it].has_body());
                    obligations.extend(bodyless.map(|function| (ancestor, function)));
                }
            }
        }
        obligations
    }

    /// `class` with the arguments that make it a `ty`, where that fixes them all. It keeps the view.
    pub(crate) fn descendant_of(&self, ty: TypeId, class: ClassId) -> Option<TypeId> {
        let (view, inner) = self.types.split_view(ty);
        let parameters = &self.model.classes[class].parameters;
        let (base, arguments) = self.types.class_of(inner)?;
        let inherited = self.instance(self.own_type(class), base)?;
        let mut inference = Inference::new(parameters);
        for (&formal, &actual) in inherited.iter().zip(arguments.iter()) {
            self.infer_exactly(&mut inference, formal, actual);
        }
        let arguments: Vec<TypeId> = self.solve(&inference).into_iter().collect::<Option<_>>()?;
        Some(self.types.with_view(view, self.types.class(class, &arguments)))
    }

    /// The direct subclasses that a value of a sealed class can have, if it is one and it fixes their arguments.
    pub(crate) fn sealed_cases(&self, ty: TypeId) -> Option<Vec<TypeId>> {
        let class = &self.model.classes[self.types.class_id(ty)?];
        if class.kind != ClassKind::Sealed {
            return None;
        }
        let cases: Vec<TypeId> = class.children.iter().map(|&it| self.descendant_of(ty, it)).collect::<Option<_>>()?;
        Some(cases.into_iter().filter(|&case| self.may_be_instance(case, ty)).collect())
    }

    /// Like [`Self::is_instance`], but a type parameter on either side may turn out to be anything.
    pub(crate) fn may_be_instance(&self, from: TypeId, to: TypeId) -> bool {
        let is_generic = self.types.has_parameters(from) || self.types.has_parameters(to);
        self.is_instance(from, to)
            || (is_generic
                && self
                    .types
                    .class_id(from)
                    .zip(self.types.class_id(to))
                    .is_some_and(|(a, b)| self.descends_from(a, b)))
    }

    /// The class and all that extend or implement it.
    pub(crate) fn family(&self, class: ClassId) -> Vec<ClassId> {
        let mut family = indexmap::IndexSet::from([class]);
        let mut next = 0;
        while let Some(&member) = family.get_index(next) {
            family.extend(&self.model.classes[member].children);
            next += 1;
        }
        family.into_iter().collect()
    }
}
