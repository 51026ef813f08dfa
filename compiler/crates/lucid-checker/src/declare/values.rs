//! Finding the value classes.
//!
//! A view of one is the class itself, so this must be known before any annotation is turned into a type. It therefore
//! works on annotations as they are written. Value classes may hold each other, so all candidates start as values,
//! and those with a field that is not immutable drop out until none does.

use super::annotations::AliasState;
use crate::checker::Checker;
use crate::model::{AliasId, ClassId, ClassKind, Definition, ModuleId};
use lucid_syntax::ast::{self, TypeExpr, TypeKind};
use rustc_hash::FxHashMap;

impl Checker {
    pub(super) fn find_value_classes(&mut self, classes: &[(ClassId, ast::Class)]) {
        let written: FxHashMap<ClassId, &ast::Class> = classes.iter().map(|(class, syntax)| (*class, syntax)).collect();
        let is_candidate = |(_, syntax): &&(ClassId, ast::Class)| syntax.kind == ClassKind::Final;
        let mut candidates: Vec<ClassId> = classes.iter().filter(is_candidate).map(|it| it.0).collect();
        for &class in &candidates {
            self.model.classes[class].is_value = true;
        }
        while let Some(position) = candidates.iter().position(|&class| !self.holds_only_values(class, &written)) {
            self.model.classes[candidates.swap_remove(position)].is_value = false;
        }
        for class in candidates {
            self.types.mark_value_class(class);
        }
    }

    fn holds_only_values(&self, class: ClassId, written: &FxHashMap<ClassId, &ast::Class>) -> bool {
        let mut chain = vec![class];
        let mut next = 0;
        while let Some(&class) = chain.get(next) {
            next += 1;
            let declaration = &self.model.classes[class];
            if declaration.is_container {
                return false;
            }
            let Some(syntax) = written.get(&class) else {
                let is_fixed = declaration.fields.iter().all(|field| field.is_final && self.is_immutable(field.ty));
                if is_fixed && !self.declines(class, crate::model::Derived::Eq) {
                    continue;
                }
                return false;
            };
            let is_fixed = |member: &ast::Member| match member {
                ast::Member::Field(field) => {
                    let scope = Written { module: declaration.module, parameters: &syntax.type_parameters };
                    field.is_final && self.is_written_immutable(&field.annotation, scope, &mut Vec::new())
                }
                ast::Member::ClassVariable(_) | ast::Member::Function(_) => true,
            };
            if !syntax.members.iter().all(is_fixed) || syntax.without.iter().any(|it| it.name == "Eq") {
                return false;
            }
            for base in &syntax.bases {
                if let TypeKind::Named { path, .. } = &base.kind
                    && let Some(Definition::Class(base)) = self.find_path(declaration.module, path)
                    && !self.model.classes[base].is_trait()
                    && !chain.contains(&base)
                {
                    chain.push(base);
                }
            }
        }
        true
    }

    fn is_written_immutable(&self, ty: &TypeExpr, scope: Written, open: &mut Vec<AliasId>) -> bool {
        match &ty.kind {
            TypeKind::Error | TypeKind::Literal(_) | TypeKind::Function { .. } | TypeKind::Frozen(_) => true,
            TypeKind::ReadOnly(inner) => self.is_written_immutable(inner, scope, open),
            TypeKind::Union(alternatives) => alternatives.iter().all(|it| self.is_written_immutable(it, scope, open)),
            TypeKind::Record(fields) => fields.iter().all(|it| self.is_written_immutable(&it.1, scope, open)),
            TypeKind::Named { path, .. } if scope.parameters.iter().any(|it| it.name.name == path[0].name) => false,
            TypeKind::Named { path, arguments } => match self.find_path(scope.module, path) {
                Some(Definition::Class(class)) => self.model.classes[class].is_value,
                Some(Definition::Alias(alias)) if open.contains(&alias) => true,
                Some(Definition::Alias(alias)) if arguments.is_empty() => match &self.declared.aliases[&alias] {
                    AliasState::Written(syntax) => {
                        open.push(alias);
                        let scope = Written { module: self.model.aliases[alias].module, parameters: &[] };
                        self.is_written_immutable(&syntax.value, scope, open)
                    }
                    AliasState::Plain(value) => self.is_immutable(*value),
                    AliasState::Recursive | AliasState::Resolving { .. } => false,
                },
                None => ["Self", "Never"].contains(&path[0].name.as_str()),
                _ => false,
            },
        }
    }
}

#[derive(Clone, Copy)]
struct Written<'a> {
    module: ModuleId,
    parameters: &'a [ast::TypeParameter],
}
