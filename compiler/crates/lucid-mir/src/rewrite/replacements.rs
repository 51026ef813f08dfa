//! Values that give way to others.

use crate::ir::{Function, ValueId};
use cranelift_entity::SecondaryMap;

#[derive(Default)]
pub(crate) struct Replacements {
    targets: SecondaryMap<ValueId, Option<ValueId>>,
}

impl Replacements {
    /// `new` must not lead back to `old`.
    pub(crate) fn insert(&mut self, old: ValueId, new: ValueId) {
        self.targets[old] = Some(self.resolve(new));
    }

    pub(crate) fn resolve(&self, mut value: ValueId) -> ValueId {
        while let Some(target) = self.targets[value] {
            value = target;
        }
        value
    }

    /// Rewrites every use in the function.
    pub(crate) fn apply(&self, function: &mut Function) {
        for block in function.blocks.values_mut() {
            block.for_each_operand_mut(|value| *value = self.resolve(*value));
        }
        self.pass_on_names(function);
    }

    /// Gives a nameless value the name of one that it replaces.
    pub(crate) fn pass_on_names(&self, function: &mut Function) {
        for (old, _) in self.targets.iter().filter(|(_, target)| target.is_some()) {
            let new = self.resolve(old);
            if function.values[new].name.is_none() {
                function.values[new].name = function.values[old].name.take();
            }
        }
    }
}
