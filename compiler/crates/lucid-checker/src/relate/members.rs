//! Finding the member that a name means on a type.

use crate::checker::Checker;
use crate::known::special;
use crate::model::{ClassId, FunctionId, Member, Name, ParameterId, Variance};
use crate::types::{Type, TypeId, View};

/// A getter and its setter may come from different classes, so a lookup says which it wants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Access {
    Read,
    Write,
}

#[derive(Clone, Debug)]
pub(crate) struct Found {
    pub(crate) member: Member,
    pub(crate) owner: ClassId,
    /// The owner's `Self`, if it is a trait, and its parameters, with what the receiver makes them.
    pub(crate) generics: Vec<(ParameterId, TypeId)>,
    pub(crate) view: Option<View>,
}

impl Checker {
    pub(crate) fn lookup(&self, ty: TypeId, name: &str, access: Access) -> Option<Found> {
        let (view, inner) = self.types.split_view(self.types.widen(ty));
        match self.types.get(inner) {
            Type::Class(class, _) => {
                let Some((owner, member)) = self.declaration_of(class, name, access) else {
                    return self.iterator_default(inner, view, name);
                };
                Some(self.found(member.clone(), owner, inner, view))
            }
            Type::Parameter(parameter) => self.bounds(parameter).iter().find_map(|&bound| {
                let mut found = self.lookup(self.types.seen_through(view, bound), name, access)?;
                let is_trait = self.types.class_id(bound).is_some_and(|it| self.model.classes[it].is_trait());
                if is_trait && self.model.classes[found.owner].is_trait() {
                    found.generics[0].1 = inner;
                }
                Some(found)
            }),
            _ => None,
        }
    }

    pub(crate) fn has_member(&self, ty: TypeId, name: &str) -> bool {
        self.lookup(ty, name, Access::Read).is_some()
    }

    /// A member of `owner`, as an instance of one of its descendants has it.
    pub(crate) fn found(&self, member: Member, owner: ClassId, instance: TypeId, view: Option<View>) -> Found {
        let declaration = &self.model.classes[owner];
        let arguments = self.nominal_instance(instance, owner).unwrap_or_default();
        let itself = declaration.self_parameter.map(|parameter| (parameter, self.implementer(instance, owner)));
        let generics = itself.into_iter().chain(declaration.parameters.iter().copied().zip(arguments)).collect();
        Found { member, owner, generics, view }
    }

    /// What a trait's `Self` is for an instance: the furthest parent that has the trait, since its methods serve all
    /// of its subclasses.
    pub(crate) fn implementer(&self, instance: TypeId, implemented: ClassId) -> TypeId {
        let Some((class, arguments)) = self.types.class_of(instance) else { return instance };
        let class = &self.model.classes[class];
        match class.parent {
            Some(parent) if self.nominal_instance(parent, implemented).is_some() => {
                self.implementer(self.types.instantiate(parent, &class.parameters, &arguments), implemented)
            }
            _ => instance,
        }
    }

    /// An iterator is its own iterable, whether or not it names the trait.
    fn iterator_default(&self, ty: TypeId, view: Option<View>, name: &str) -> Option<Found> {
        if name != special::ITER || !self.has_member(ty, special::NEXT) {
            return None;
        }
        let iterator = self.types.class(ClassId::ITERATOR, &self.instance(ty, ClassId::ITERATOR)?);
        let mut found = self.lookup(iterator, name, Access::Read)?;
        found.generics[0].1 = ty;
        Some(Found { view, ..found })
    }

    /// Every declaration of a name that a class has, its own first.
    pub(crate) fn declarations_of(&self, class: ClassId, name: &str, access: Access) -> Vec<(ClassId, &Member)> {
        let ancestors = self.model.classes[class].ancestors.iter();
        let declared = ancestors.filter_map(|&(it, _)| Some((it, self.model.classes[it].members.get(name)?)));
        declared
            .filter(|(_, member)| match (member, access) {
                (Member::Property { getter, .. }, Access::Read) => getter.is_some(),
                (Member::Property { setter, .. }, Access::Write) => setter.is_some(),
                _ => true,
            })
            .collect()
    }

    /// The declarations that no other one of the class replaces.
    pub(crate) fn nearest_declarations(&self, class: ClassId, name: &str, access: Access) -> Vec<(ClassId, &Member)> {
        let all = self.declarations_of(class, name, access);
        let is_replaced = |owner| all.iter().any(|&(other, _)| other != owner && self.descends_from(other, owner));
        all.iter().copied().filter(|&(owner, _)| !is_replaced(owner)).collect()
    }

    /// The one that counts: a class's before a trait's, and one with a body before an obligation.
    pub(crate) fn declaration_of(&self, class: ClassId, name: &str, access: Access) -> Option<(ClassId, &Member)> {
        let nearest = self.nearest_declarations(class, name, access);
        nearest.iter().find(|(_, member)| self.is_provided(member, access)).or(nearest.first()).copied()
    }

    pub(crate) fn is_provided(&self, member: &Member, access: Access) -> bool {
        self.accessed_functions(member, access).iter().all(|&function| self.model.functions[function].has_body())
    }

    pub(crate) fn accessed_functions(&self, member: &Member, access: Access) -> Vec<FunctionId> {
        match (member, access) {
            (Member::Property { getter, .. }, Access::Read) => getter.iter().copied().collect(),
            (Member::Property { setter, .. }, Access::Write) => setter.iter().copied().collect(),
            _ => member.functions(),
        }
    }

    /// The bodyless members that keep a class from being constructed.
    pub(crate) fn unfilled_members(&self, class: ClassId) -> Vec<(Name, ClassId)> {
        let mut unfilled: Vec<(Name, ClassId)> = Vec::new();
        for &(ancestor, _) in &self.model.classes[class].ancestors {
            for (name, member) in &self.model.classes[ancestor].members {
                let is_open = |access| {
                    !self.is_provided(member, access)
                        && self.declaration_of(class, name, access).is_some_and(|(_, it)| !self.is_provided(it, access))
                };
                if (is_open(Access::Read) || is_open(Access::Write)) && unfilled.iter().all(|(it, _)| it != name) {
                    unfilled.push((name.clone(), ancestor));
                }
            }
        }
        unfilled
    }

    pub(crate) fn member_names(&self, ty: TypeId) -> Vec<Name> {
        match self.types.get(self.types.split_view(self.types.widen(ty)).1) {
            Type::Class(class, _) => {
                let ancestors = self.model.classes[class].ancestors.iter();
                ancestors.flat_map(|&(it, _)| self.model.classes[it].members.keys().cloned()).collect()
            }
            Type::Record(fields) => fields.iter().map(|(name, _)| name.clone()).collect(),
            Type::Parameter(parameter) => self.bounds(parameter).iter().flat_map(|&it| self.member_names(it)).collect(),
            _ => Vec::new(),
        }
    }

    /// A structural trait's methods only read, once the conversion to it has seen to that; an iterator's write.
    pub(crate) fn is_callable_through_view(&self, method: FunctionId) -> bool {
        let function = &self.model.functions[method];
        function.is_read_only
            || function.owner.is_some_and(|owner| self.model.classes[owner].is_structural && owner != ClassId::ITERATOR)
    }

    /// The owner's generics in what a member gives: through a view, the elements are views too.
    pub(crate) fn generics_given(&self, found: &Found) -> Vec<(ParameterId, TypeId)> {
        self.viewed_generics(found, |_| true)
    }

    /// The owner's generics in what a member takes. Only where a view can do no harm may it be one.
    pub(crate) fn generics_taken(&self, found: &Found) -> Vec<(ParameterId, TypeId)> {
        self.viewed_generics(found, |parameter| self.model.parameters[parameter].view_variance == Variance::Covariant)
    }

    fn viewed_generics(&self, found: &Found, is_viewed: impl Fn(ParameterId) -> bool) -> Vec<(ParameterId, TypeId)> {
        let itself = self.model.classes[found.owner].self_parameter;
        let view = |parameter| found.view.filter(|_| Some(parameter) != itself && is_viewed(parameter));
        found
            .generics
            .iter()
            .map(|&(parameter, ty)| (parameter, self.types.seen_through(view(parameter), ty)))
            .collect()
    }

    pub(crate) fn result_type(&self, found: &Found, declared: TypeId) -> TypeId {
        self.types.substitute(declared, &self.generics_given(found))
    }

    pub(crate) fn parameter_type(&self, found: &Found, declared: TypeId) -> TypeId {
        self.types.substitute(declared, &self.generics_taken(found))
    }

    /// The type of a field or getter, as the receiver sees it.
    pub(crate) fn readable_type(&self, found: &Found) -> Option<TypeId> {
        match found.member {
            Member::Field(index) => {
                let declared = self.types.substitute(self.model.classes[found.owner].fields[index].ty, &found.generics);
                Some(self.types.seen_through(found.view, declared))
            }
            Member::Property { getter, .. } => {
                let result = self.result_type(found, self.model.functions[getter?].result);
                Some(self.types.seen_through(found.view.map(|_| View::ReadOnly), result))
            }
            _ => None,
        }
    }

    /// The type of a record's field, or of an object's field or getter.
    pub(crate) fn attribute_type(&self, ty: TypeId, name: &str) -> Option<TypeId> {
        match self.types.get(ty) {
            Type::Record(fields) => fields.iter().find(|(field, _)| field == name).map(|&(_, ty)| ty),
            _ => self.readable_type(&self.lookup(ty, name, Access::Read)?),
        }
    }
}
