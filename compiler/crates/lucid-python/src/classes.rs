//! The Python classes that a module defines: for the user's classes, with their parents, and for its records.

use indexmap::IndexMap;
use lucid_checker::Checked;
use lucid_checker::interface::{CrossingId, Form, Interface};
use lucid_checker::model::{ClassId, DefaultValue, Derived, Model, Name};
use lucid_checker::types::Type;

pub(crate) struct Classes<'a> {
    pub(crate) checked: &'a Checked,
    pub(crate) interface: &'a Interface,
    /// Each after its parent.
    pub(crate) all: IndexMap<Source, Class>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Source {
    Declared(ClassId),
    Record(CrossingId),
}

pub(crate) struct Class {
    pub(crate) name: String,
    /// What the module calls it, which is its name unless something else has that.
    pub(crate) attribute: String,
    pub(crate) kind: Kind,
    pub(crate) parent: Option<ClassId>,
    pub(crate) docstring: String,
    /// Without the inherited ones.
    pub(crate) fields: Vec<Field>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Record,
    Error,
    Data { has_eq: bool, has_order: bool },
}

pub(crate) struct Field {
    pub(crate) name: Name,
    /// Nothing in a generic class, whose instantiations are all one class in Python.
    pub(crate) ty: Option<CrossingId>,
    pub(crate) default: Option<DefaultValue>,
    /// It has no default but follows one that has, which a dataclass allows only so.
    pub(crate) is_keyword_only: bool,
}

impl<'a> Classes<'a> {
    pub(crate) fn new(checked: &'a Checked, interface: &'a Interface) -> Self {
        let mut classes = Classes { checked, interface, all: IndexMap::new() };
        for (id, crossing) in &interface.types {
            match &crossing.form {
                Form::Object(class, fields) => classes.declare(*class, fields),
                Form::Record(fields) => classes.declare_record(id, fields),
                _ => {}
            }
        }
        interface.errors.iter().for_each(|error| classes.declare(error.class, &[]));
        classes
    }

    pub(crate) fn model(&self) -> &'a Model {
        self.checked.model()
    }

    /// Nothing for a class of the library.
    pub(crate) fn position(&self, class: ClassId) -> Option<usize> {
        self.all.get_index_of(&Source::Declared(class))
    }

    pub(crate) fn parent(&self, class: ClassId) -> Option<ClassId> {
        match self.checked.types().get(self.model().classes[class].parent?) {
            Type::Class(parent, _) => Some(parent),
            _ => None,
        }
    }

    /// `crossed` holds the fields of this class, and perhaps after them those of a descendant.
    fn declare(&mut self, id: ClassId, crossed: &[(Name, CrossingId)]) {
        let class = &self.model().classes[id];
        if self.model().modules[class.module].is_library || self.position(id).is_some() {
            return;
        }
        let parent = self.parent(id);
        parent.into_iter().for_each(|parent| self.declare(parent, crossed));
        let (mut fields, mut follows_default) = (Vec::new(), false);
        for (field, &(_, ty)) in class.fields.iter().filter(|field| !field.is_hidden).zip(crossed) {
            let default = field.default.clone().filter(|default| match *default {
                DefaultValue::Computed(function) => self.interface.functions.iter().any(|it| it.function == function),
                _ => true,
            });
            let ty = class.parameters.is_empty().then_some(ty);
            let is_keyword_only = follows_default && default.is_none();
            follows_default |= default.is_some();
            fields.extend((field.owner == id).then(|| Field {
                name: field.name.clone(),
                ty,
                default,
                is_keyword_only,
            }));
        }
        let has = |derived| !self.checked.declines(id, derived);
        let kind = match self.interface.errors.iter().any(|error| error.class == id) {
            true => Kind::Error,
            false => Kind::Data { has_eq: has(Derived::Eq), has_order: has(Derived::Eq) && has(Derived::Ord) },
        };
        let (name, docstring) = (class.name.to_string(), lucid_doc::tidied(class.docstring.as_deref()));
        let attribute = self.unused(name.clone());
        self.all.insert(Source::Declared(id), Class { name, attribute, kind, parent, docstring, fields });
    }

    fn declare_record(&mut self, id: CrossingId, fields: &[(Name, CrossingId)]) {
        let words: Vec<_> = fields.iter().map(|field| field.0.as_str()).collect();
        let attribute = self.unused(format!("_Record_{}", words.join("_")));
        let field =
            |(name, ty): &(Name, _)| Field { name: name.clone(), ty: Some(*ty), default: None, is_keyword_only: false };
        let (name, fields) = ("record".to_owned(), fields.iter().map(field).collect());
        let class = Class { name, attribute, kind: Kind::Record, parent: None, docstring: String::new(), fields };
        self.all.insert(Source::Record(id), class);
    }

    fn unused(&self, mut name: String) -> String {
        let functions = || self.interface.functions.iter().filter_map(|it| it.name.as_deref());
        while self.all.values().map(|it| it.attribute.as_str()).chain(functions()).any(|taken| taken == name) {
            name.push('_');
        }
        name
    }
}
