//! What a module offers to Python: its public functions, and the make-up of every type that they take and give.

mod crossings;

use crate::checker::Checker;
use crate::declare::{Source, Step};
use crate::known::is_private;
use crate::model::{ClassId, DefaultValue, Definition, Execution, FunctionId, ModuleId, Name, ParameterKind};
use crate::types::{LiteralType, TypeId};
use cranelift_entity::{PrimaryMap, entity_impl};
use crossings::Crossings;
use lucid_diagnostics::{Diagnostic, msg};
use lucid_syntax::ast::{self, Literal};

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct CrossingId(u32);
entity_impl!(CrossingId, "crossing");

#[derive(Clone, Debug, Default)]
pub struct Interface {
    pub docstring: String,
    pub functions: Vec<Export>,
    pub types: PrimaryMap<CrossingId, Crossing>,
    /// Every class that may be raised or returned as an error, each before its parent.
    pub errors: Vec<Raisable>,
}

#[derive(Clone, Debug)]
pub struct Export {
    /// Nothing for a function that only gives the default of a field.
    pub name: Option<Name>,
    pub function: FunctionId,
    pub docstring: String,
    pub parameters: Vec<Argument>,
    /// Without its error alternatives.
    pub result: CrossingId,
}

#[derive(Clone, Copy, Debug)]
pub struct Argument {
    pub ty: CrossingId,
    /// The function may change it, so it is copied back.
    pub may_change: bool,
}

#[derive(Clone, Debug)]
pub struct Raisable {
    pub class: ClassId,
    pub ty: TypeId,
    /// For a class of the user's, if they can cross.
    pub fields: Option<CrossingId>,
}

/// A type whose values can be copied to and from Python.
#[derive(Clone, Debug)]
pub struct Crossing {
    pub ty: TypeId,
    pub form: Form,
}

#[derive(Clone, Debug)]
pub enum Form {
    None,
    Bool,
    Int,
    Machine {
        bits: u8,
        is_signed: bool,
    },
    Float,
    Float32,
    Complex,
    Str,
    Bytes,
    ByteArray,
    /// Some values of one class.
    Literals(CrossingId, Vec<LiteralType>),
    List(CrossingId),
    Set(CrossingId),
    Dict(CrossingId, CrossingId),
    Record(Vec<(Name, CrossingId)>),
    /// An object of exactly this class, with the fields that are not hidden.
    Object(ClassId, Vec<(Name, CrossingId)>),
    /// The alternatives of a union, or the classes below one, each before its parent.
    Choice(Vec<CrossingId>),
}

impl Checker {
    /// Warns of each public function that it leaves out.
    pub(crate) fn interface(&self, module: ModuleId) -> Interface {
        let (mut crossings, mut interface) = (Crossings::new(self), Interface::default());
        for (name, definition) in self.model.modules[module].definitions.iter().filter(|it| !is_private(it.0)) {
            let span = self.definition_span(definition).and_then(|span| self.user_span(span));
            match (definition, span) {
                (Definition::Functions(functions), Some(_)) => match self.export(name, functions[0], &mut crossings) {
                    Ok(export) => interface.functions.push(export),
                    Err(warning) => self.report(warning),
                },
                (Definition::Dispatch(_), Some(span)) => self.report(msg::not_exported_as_dispatch(span, name)),
                // A public class that can cross is there even if no function mentions it.
                (&Definition::Class(class), Some(_)) => drop(crossings.of(self.own_type(class))),
                _ => {}
            }
        }
        interface.errors = self.raisables(&mut crossings);
        interface.functions.extend(self.field_defaults(&mut crossings));
        let first_statement = match self.model.modules[module].body.map(|body| &self.declared.sources[&body].0) {
            Some(Source::Module(steps, _)) if let Some(Step::Statement(first)) = steps.first() => Some(first),
            _ => None,
        };
        Interface { docstring: docstring(first_statement), types: crossings.all, ..interface }
    }

    fn export(&self, name: &Name, id: FunctionId, crossings: &mut Crossings) -> Result<Export, Diagnostic> {
        let function = &self.model.functions[id];
        if !function.generics.is_empty() {
            return Err(msg::not_exported_as_generic(function.span, name));
        }
        if function.execution == Execution::ContextManager {
            return Err(msg::not_exported_as_manager(function.span, name));
        }
        let mut parameters = Vec::new();
        for it in &function.parameters {
            let ty =
                crossings.of(it.ty).map_err(|ty| msg::not_exported_for_type(it.span, name, &it.name, self.show(ty)))?;
            let is_mutable = |one| {
                self.types.class_id(one).is_some_and(|class| !self.model.classes[class].is_value)
                    && self.types.split_view(one).0.is_none()
            };
            let may_change =
                it.kind != ParameterKind::Rest && self.types.alternatives(it.ty).into_iter().any(is_mutable);
            parameters.push(Argument { ty, may_change });
        }
        let results = self.types.alternatives(function.result).into_iter();
        let result = crossings.of(self.types.union(results.filter(|&one| !self.is_returned_error(one))));
        let result = result.map_err(|ty| msg::not_exported_for_result(function.span, name, self.show(ty)))?;
        let docstring = match &self.declared.sources[&id].0 {
            Source::Function(syntax) => docstring(syntax.body.iter().flatten().next()),
            _ => String::new(),
        };
        Ok(Export { name: Some(name.clone()), function: id, docstring, parameters, result })
    }

    /// A generic error class crosses as a value, since no list could hold all its instantiations.
    fn is_returned_error(&self, ty: TypeId) -> bool {
        self.is_error_class(ty)
            && self.types.class_id(ty).is_some_and(|it| self.model.classes[it].parameters.is_empty())
    }

    fn raisables(&self, crossings: &mut Crossings) -> Vec<Raisable> {
        let plain = self.model.classes.iter().filter(|(_, it)| it.parameters.is_empty() && !it.is_trait());
        let mut classes: Vec<_> = plain
            .map(|(class, _)| (class, self.own_type(class)))
            .filter(|&(class, ty)| self.descends_from(class, ClassId::BASE_EXCEPTION) || self.is_error_class(ty))
            .collect();
        classes.sort_by_key(|&(class, _)| std::cmp::Reverse(self.model.classes[class].depth));
        classes.into_iter().map(|(class, ty)| Raisable { class, ty, fields: crossings.exactly(ty).ok() }).collect()
    }

    /// Python calls these when it constructs an object without all its fields.
    fn field_defaults(&self, crossings: &mut Crossings) -> Vec<Export> {
        let mut exports: Vec<Export> = Vec::new();
        for crossing in crossings.all.values() {
            let Form::Object(class, crossed) = &crossing.form else { continue };
            let fields = self.model.classes[*class].fields.iter().filter(|field| !field.is_hidden);
            for (field, &(_, result)) in fields.zip(crossed) {
                if let Some(DefaultValue::Computed(function)) = field.default
                    && self.model.functions[function].generics.is_empty()
                    && !exports.iter().any(|it| it.function == function)
                {
                    exports.push(Export {
                        name: None,
                        function,
                        docstring: String::new(),
                        parameters: Vec::new(),
                        result,
                    });
                }
            }
        }
        exports
    }
}

fn docstring(statement: Option<&ast::Stmt>) -> String {
    match statement.map(|it| &it.kind) {
        Some(ast::StmtKind::Expr(ast::Expr { kind: ast::ExprKind::Literal(Literal::Str(text)), .. })) => text.clone(),
        _ => String::new(),
    }
}
