//! Rejecting a call of an inherited class method whose result would depend on the subclass.
//!
//! A class method is checked once, with `cls` as the class that declares it. In Python it is the class that was called.
//! The two agree unless the method constructs `cls`, or reaches through it a member that the subclass replaces.

use crate::checker::Checker;
use crate::model::{ClassId, FunctionId, Member, Name};
use crate::relate::Access;
use lucid_diagnostics::{Span, msg};
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Clone, Debug, Default)]
pub(crate) struct ClassMethodUses {
    /// Where each class method says `cls`, and the member that follows, if one does.
    pub(crate) of_cls: FxHashMap<FunctionId, FxHashMap<Span, Option<Name>>>,
    /// Where a class is asked for a class method that it inherits.
    pub(crate) inherited: FxHashMap<Span, (ClassId, Name)>,
}

impl Checker {
    pub(crate) fn check_inherited_class_methods(&mut self) {
        for (span, (class, name)) in std::mem::take(&mut self.memory.class_methods.inherited) {
            if let Some((owner, _)) = self.declaration_of(class, &name, Access::Read)
                && self.depends_on_subclass(class, &name)
            {
                let [owner, class] = [owner, class].map(|it| &self.model.classes[it].name);
                self.report(msg::class_method_not_inherited(span, &name, owner, class));
            }
        }
    }

    fn depends_on_subclass(&self, class: ClassId, name: &Name) -> bool {
        let owner_of = |class, name: &Name| self.declaration_of(class, name, Access::Read).map(|(owner, _)| owner);
        let (mut pending, mut seen) = (vec![name], FxHashSet::default());
        while let Some(name) = pending.pop() {
            let Some((owner, Member::Statics(methods))) = self.declaration_of(class, name, Access::Read) else {
                continue;
            };
            for member in
                methods.iter().filter_map(|it| self.memory.class_methods.of_cls.get(it)).flat_map(|it| it.values())
            {
                match member {
                    Some(member) if owner_of(class, member) == owner_of(owner, member) => {
                        pending.extend(seen.insert(member).then_some(member));
                    }
                    _ => return true,
                }
            }
        }
        false
    }
}
