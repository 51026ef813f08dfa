//! The function behind a selector, which switches on the class of its first argument and calls the target.

use super::Lowering;
use super::represent::tag_of;
use super::routine::{Routine, parameter_types};
use crate::ir::{BlockId, Condition, Edge, Terminator, Type, ValueId, Values};
use lucid_core::{FunctionId, Selector, SelectorId, TypeId};
use std::collections::BTreeMap;

impl Lowering<'_> {
    pub(super) fn dispatch(&mut self, selector: SelectorId, parameters: &[ValueId]) {
        let selector = &self.program.selectors[selector];
        let receiver = selector.parameters[0];
        let mut classes_by_target: BTreeMap<FunctionId, Vec<TypeId>> = BTreeMap::new();
        for &(class, target) in &selector.targets {
            if self.representations.classes(receiver).binary_search(&class).is_ok() {
                classes_by_target.entry(target).or_default().push(class);
            }
        }
        let entry = self.code.current();
        let mut cases = Vec::new();
        for (&target, classes) in &classes_by_target {
            let block = self.warm_block(&[]);
            self.code.switch_to(block);
            self.forward(selector, parameters, target, classes);
            cases.push((&classes[..], block));
        }
        self.code.switch_to(entry);
        match cases[..] {
            [] => {}
            [(_, only)] => self.code.jump(only, &[]),
            _ => self.switch_on_class(&parameters[..self.representations.parts(receiver).len()], receiver, &cases),
        }
    }

    /// Calls a target for a receiver of one of these classes, and returns what it gives.
    fn forward(&mut self, selector: &Selector, mut parameters: &[ValueId], target: FunctionId, classes: &[TypeId]) {
        let function = &self.program.functions[target];
        let mut arguments = Values::new();
        for (position, (&from, to)) in selector.parameters.iter().zip(parameter_types(function)).enumerate() {
            let parts;
            (parts, parameters) = parameters.split_at(self.representations.parts(from).len());
            arguments.extend(match position {
                0 => self.cast_among(parts, from, to, classes),
                _ => self.cast(parts, from, to),
            });
        }
        if let Some(results) = self.call(Routine::Function(target), &arguments) {
            let results = self.cast(&results, function.result, selector.result);
            self.code.terminate(Terminator::Return(results));
        }
    }

    fn switch_on_class(&mut self, parts: &[ValueId], ty: TypeId, cases: &[(&[TypeId], BlockId)]) {
        let (mut by_tag, mut for_none, mut by_shape) = (Vec::new(), None, Vec::new());
        for &(classes, block) in cases {
            let mut shapes = Vec::new();
            for &class in classes {
                if class == TypeId::NONE {
                    for_none = Some(block);
                } else if self.representations.holds_inline(ty, class) {
                    by_tag.push((tag_of(class), Edge::from(block)));
                } else {
                    shapes.push(self.shapes.of(class));
                }
            }
            shapes.sort_unstable();
            by_shape.extend((!shapes.is_empty()).then(|| (shapes, Edge::from(block))));
        }
        if !by_tag.is_empty() {
            let rest = self.warm_block(&[]);
            self.code.terminate(Terminator::Switch { value: parts[0], cases: by_tag, otherwise: rest.into() });
            self.code.switch_to(rest);
        }
        if by_shape.is_empty() {
            return for_none.into_iter().for_each(|block| self.code.jump(block, &[]));
        }
        let value = self.reference(parts);
        if let Some(block) = for_none {
            let null = self.code.zero(Type::Ref);
            let is_none = self.code.compare(Condition::Eq, value, null);
            self.code.exit_if(is_none, block);
        }
        self.code.terminate(Terminator::SwitchShape { value, cases: by_shape });
    }
}
