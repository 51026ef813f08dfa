//! The fix for `def __init__`: it is dropped where the generated constructor does the same, and else made a factory.
//!
//! Either way the fields that it sets get declared. A class is ported only once its parent has been, since that decides
//! what `super().__init__(…)` becomes. Where the result might behave otherwise, there is no fix.

mod dropped;
mod factory;
mod steps;

use super::Edits;
use crate::checker::Checker;
use crate::declare::Source;
use crate::known::special;
use crate::model::{ClassId, Derived, Field, Name};
use lucid_diagnostics::Span;
use lucid_syntax::ast;
use steps::{Form, Step};

struct Port<'a> {
    text: &'a str,
    class: ClassId,
    syntax: &'a ast::Class,
    function: &'a ast::Function,
    steps: Vec<Step>,
    /// The parent's, and then those that the class declares.
    fields: Vec<Field>,
    /// Those that only the initialiser sets, in the order in which it does.
    undeclared: Vec<Name>,
    /// The parent as it is written, and whether it has a factory for its constructor.
    parent: Option<(Span, bool)>,
}

pub(crate) fn port_initialisers(checker: &mut Checker) {
    let sources = checker.sources.clone();
    for (class, syntax) in std::mem::take(&mut checker.declared.unported) {
        let Some(port) = Port::new(checker, sources.file(syntax.header.file).text(), class, &syntax) else { continue };
        let Some(edits) = port.edits(checker) else { continue };
        if let Some(error) = checker.diagnostics.get_mut().iter_mut().find(|it| it.span == port.function.name.span) {
            *error = error.clone().fix(edits);
        }
    }
}

impl<'a> Port<'a> {
    fn new(checker: &Checker, text: &'a str, class: ClassId, syntax: &'a ast::Class) -> Option<Port<'a>> {
        let (function, declaration) = (syntax.python_initialiser.as_ref()?, &checker.model.classes[class]);
        let parent = declaration.parent.and_then(|it| checker.types.class_id(it));
        let is_ready =
            parent.is_none_or(|it| !checker.is_incomplete(it)) && !checker.declared.broken_bases.contains(&class);
        if !is_ready || function.is_broken || !function.decorators.is_empty() || !function.type_parameters.is_empty() {
            return None;
        }
        let fields: Vec<Field> = declaration.fields.iter().filter(|it| !it.is_hidden).cloned().collect();
        // Another fix is about to make it no field.
        let is_shared =
            |it: &Field| it.span.file == syntax.header.file && line_after(text, it.span).starts_with(": ClassVar[");
        if fields.iter().any(is_shared) {
            return None;
        }
        let is_field = |name: &str| {
            fields.iter().any(|it| it.name == name)
                || !checker.member_names(checker.own_type(class)).iter().any(|it| it == name)
        };
        let steps = steps::of(text, function, is_field)?;
        let mentioned: indexmap::IndexSet<&Name> =
            steps.iter().flat_map(|it| &it.mentions).map(|it| &it.name).collect();
        let undeclared =
            mentioned.into_iter().filter(|&name| fields.iter().all(|it| it.name != *name)).cloned().collect();
        let calls_parent = steps.iter().any(|it| matches!(it.form, Form::CallsParent { .. }));
        if calls_parent && parent.is_some_and(|it| uses_new_object(checker, it)) {
            return None;
        }
        let has_factory = |parent: ClassId| checker.model.classes[parent].members.contains_key(special::INIT);
        let parent = parent.and_then(|it| Some((syntax.bases.first()?.span, has_factory(it))));
        Some(Port { text, class, syntax, function, steps, fields, undeclared, parent })
    }

    fn edits(&self, checker: &mut Checker) -> Option<Edits> {
        let stated = self.undeclared.iter().map(|name| self.stated_type(name).map(|it| self.source(it).to_owned()));
        let types = match stated.clone().collect::<Option<Vec<String>>>() {
            Some(types) => types,
            None => stated
                .zip(self.inferred_types(checker)?)
                .map(|(stated, inferred)| stated.or(inferred))
                .collect::<Option<_>>()?,
        };
        let declarations: Vec<String> =
            self.undeclared.iter().zip(types).map(|(name, ty)| format!("{name}: {ty}")).collect();
        let mut edits = self.dropped(&declarations).or_else(|| self.as_factory(checker, &declarations))?;
        edits.extend(self.identity(checker));
        Some(edits)
    }

    /// The annotation where a field is set, or that of the parameter which is its only value.
    fn stated_type(&self, name: &Name) -> Option<Span> {
        let set_by = |step: &Step| match &step.form {
            Form::Sets { field, annotation, value } if field == name => Some((*annotation, *value)),
            _ => None,
        };
        let (annotation, value) = self.steps.iter().find_map(set_by)?;
        let parameter = self
            .parameters()
            .iter()
            .find(|it| it.name.name == self.source(value) && it.kind != ast::ParameterKind::Rest);
        annotation.or_else(|| Some(parameter?.annotation.as_ref()?.span))
    }

    /// Python compares objects by identity unless a class says otherwise, and Lucid by their fields.
    fn identity(&self, checker: &Checker) -> Option<(Span, String)> {
        let compares = |class: ClassId| {
            [special::EQ, special::HASH].iter().any(|&it| checker.model.classes[class].members.contains_key(it))
        };
        // A parent with fields has decided it already, or was a dataclass.
        let is_first = self.fields.iter().all(|it| it.owner == self.class)
            && checker.model.classes[self.class].parent.is_none_or(|it| super::is_users_class(checker, it))
            && !checker.descends_from(self.class, ClassId::EXCEPTION);
        let mut lineage =
            std::iter::successors(Some(self.class), |&it| checker.types.class_id(checker.model.classes[it].parent?));
        let is_plain = is_first
            && self.syntax.without.is_empty()
            && !checker.declines(self.class, Derived::Eq)
            && !lineage.any(compares);
        let colon = Span { start: self.syntax.header.end - 1, ..self.syntax.header };
        (is_plain && !checker.family(self.class).into_iter().any(compares))
            .then(|| (colon.before(), " without Eq".to_owned()))
    }

    fn source(&self, span: Span) -> &'a str {
        &self.text[span.range()]
    }

    /// Without `self`.
    fn parameters(&self) -> &'a [ast::Parameter] {
        &self.function.parameters[1..]
    }

    fn is_inherited(&self, name: &str) -> bool {
        self.fields.iter().any(|it| it.name == name && it.owner != self.class)
    }

    /// From `def` to the end of the last statement.
    fn extent(&self) -> Span {
        self.steps.iter().fold(self.function.header, |extent, step| extent.to(step.span))
    }

    /// A line break, and the indentation of the line that starts at a span.
    fn new_line_at(&self, span: Span) -> String {
        [lucid_syntax::edit::line_ending(self.text), line_before(self.text, span)].concat()
    }
}

/// A subclass copies the fields of an object that its parent's factory makes. What that factory goes on to do with its
/// object, such as calling a method that may be overridden, would not be done to the subclass's.
fn uses_new_object(checker: &Checker, class: ClassId) -> bool {
    let factory = checker.model.classes[class].members.get(special::INIT).map(|it| it.functions()[0]);
    let Some((Source::Function(syntax), _)) = factory.and_then(|it| checker.declared.sources.get(&it)) else {
        return false;
    };
    let last = syntax.body.as_ref().and_then(|body| body.last()).map(|it| &it.kind);
    matches!(last, Some(ast::StmtKind::Return(Some(ast::Expr { kind: ast::ExprKind::Name(_), .. }))))
}

fn line_before(text: &str, span: Span) -> &str {
    text[..span.start as usize].rsplit('\n').next().unwrap_or_default()
}

fn line_after(text: &str, span: Span) -> &str {
    text[span.end as usize..].lines().next().unwrap_or_default()
}
