//! All the places that must change together if one name does.

use crate::checker::Checker;
use crate::model::{ClassId, Name};
use crate::program::Checked;
use lucid_diagnostics::Span;
use rustc_hash::FxHashSet;

impl Checked {
    /// The declarations that a name leads to, and every occurrence that leads to one of them, in order.
    ///
    /// A member is tied to those that it overrides or fills, a method's parameter to theirs, and the members of a union's
    /// alternatives to each other wherever one name reaches them all.
    pub fn references(&self, name: Span) -> (Vec<Span>, Vec<Span>) {
        let checker = &self.checker;
        let Some(index) = checker.index.as_ref().map(|index| index.borrow()) else { return Default::default() };
        let targets = |span: &Span| -> Vec<Span> {
            index
                .notes
                .get(span)
                .into_iter()
                .flat_map(|note| &note.symbols)
                .filter_map(|it| checker.declared_at(it))
                .collect()
        };
        let mut declarations: FxHashSet<Span> = targets(&name).into_iter().collect();
        let shared = index.notes.iter().filter(|(_, note)| note.symbols.len() > 1).map(|(span, _)| targets(span));
        let inherited = index.notes.get(&name).into_iter().flat_map(|note| checker.inherited_ties(&note.name));
        let mut ties: Vec<Vec<Span>> = shared.chain(inherited).collect();
        while let Some(at) = ties.iter().position(|tie| tie.iter().any(|it| declarations.contains(it))) {
            declarations.extend(ties.swap_remove(at));
        }
        let leads_there = |span: &Span| targets(span).iter().any(|it| declarations.contains(it));
        let mut occurrences: Vec<Span> = index.notes.keys().copied().filter(leads_there).collect();
        occurrences.sort_unstable();
        (declarations.into_iter().collect(), occurrences)
    }
}

impl Checker {
    /// For each class, the members of this name that it has from anywhere, and such parameters of each of its methods.
    fn inherited_ties(&self, name: &Name) -> Vec<Vec<Span>> {
        let mut ties = Vec::new();
        for (_, class) in self.model.classes.iter().filter(|(_, it)| !self.is_library(it.module)) {
            let ancestors = || class.ancestors.iter().map(|&(id, _): &(ClassId, _)| (id, &self.model.classes[id]));
            let declarations =
                |member| ancestors().filter_map(move |(id, it)| Some((id, it.members.get::<Name>(member)?)));
            ties.push(declarations(name).map(|(owner, member)| self.member_span(owner, member)).collect());
            for method in ancestors().flat_map(|(_, it)| it.members.keys()) {
                let functions = declarations(method).flat_map(|(_, member)| member.functions());
                let overridable =
                    functions.map(|it| &self.model.functions[it]).filter(|it| it.role == crate::model::Role::Method);
                let parameters = overridable.flat_map(|it| it.explicit_parameters());
                ties.push(parameters.filter(|it| it.name == *name).map(|it| it.span).collect());
            }
        }
        ties.retain(|tie: &Vec<Span>| tie.len() > 1);
        ties
    }
}
