//! Functions that have no source, each written once.

use crate::builder::{Builder, Job};
use crate::derive::{Comparison, Unary};
use crate::flow::Request;
use crate::tree::{self, node};
use lucid_checker::interface::CrossingId;
use lucid_checker::model::VariableId;
use lucid_core::{Expr, ExprKind, Fault, FunctionId, SelectorId, TypeId};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Generated {
    Fault(Fault),
    /// Raises one of the library's exceptions with the message that it is given.
    Raise(Failure),
    /// Computes a library variable, stores it and gives it.
    Initialise(VariableId, TypeId),
    /// What a selector does for exactly this class.
    Target(TypeId, SelectorId),
    /// An operation on a union, or on exactly this class.
    Unary(Unary, TypeId),
    /// A comparison whose left operand is a union or exactly this class.
    Compare(Comparison, TypeId, TypeId),
    /// The outcome of a comparison between classes that have nothing to do with each other. It takes the right operand
    /// first.
    Unrelated(Comparison, TypeId, TypeId),
    /// Refuses the deep copy of a class that only a view lets stand for the second type.
    UnsafeCopy(TypeId, TypeId),
    /// Serves a call from Python of the interface's function at this position.
    Server(usize),
    Take(CrossingId),
    Put(CrossingId),
    /// Puts an error of this type on the tape, and the first part of that: its class and fields.
    PutError(TypeId),
    PutErrorClass(TypeId),
}

/// The exceptions that generated code raises.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Failure {
    Name,
    Type,
    Value,
    Runtime,
}

impl Failure {
    pub(crate) fn class(self) -> &'static str {
        match self {
            Failure::Name => "NameError",
            Failure::Type => "TypeError",
            Failure::Value => "ValueError",
            Failure::Runtime => "RuntimeError",
        }
    }
}

impl Builder<'_> {
    pub(crate) fn generate(&mut self, generated: Generated) -> FunctionId {
        if let Some(&function) = self.generated.get(&generated) {
            return function;
        }
        let member = |this: &Self, ty, name: &str| format!("{}.{name}", this.name_of(ty));
        let (name, parameters, result) = match generated {
            Generated::Fault(fault) => (format!("raise_{fault:?}"), Vec::new(), TypeId::NEVER),
            Generated::Raise(failure) => (format!("raise_{}", failure.class()), vec![TypeId::STR], TypeId::NEVER),
            Generated::Initialise(variable, ty) => {
                (format!("initialise_{}", self.checked.model().variables[variable].name), Vec::new(), ty)
            }
            Generated::Target(class, selector) => {
                let name = member(self, class, self.request_name(&self.request_of(selector)));
                let selector = &self.program.selectors[selector];
                (name, [&[class], &selector.parameters[1..]].concat(), selector.result)
            }
            Generated::Unary(operation, ty) => {
                let (extra, result) = self.unary_signature(operation, ty);
                (member(self, ty, operation.name()), [ty].into_iter().chain(extra).collect(), result)
            }
            Generated::Compare(comparison, left, right) => {
                (member(self, left, comparison.method()), vec![left, right], TypeId::BOOL)
            }
            Generated::Unrelated(comparison, left, right) => {
                (member(self, left, comparison.method()), vec![right, left], TypeId::BOOL)
            }
            Generated::UnsafeCopy(class, _) => {
                (member(self, class, Unary::DeepCopy.name()), vec![class, self.copies_type()], class)
            }
            Generated::Server(number) => (format!("serve_{number}"), Vec::new(), TypeId::INT),
            Generated::Take(crossing) => (format!("take_{crossing}"), Vec::new(), self.crossing_type(crossing)),
            Generated::Put(crossing) => (format!("put_{crossing}"), vec![self.crossing_type(crossing)], TypeId::NONE),
            Generated::PutError(ty) => (member(self, ty, "put"), vec![ty], TypeId::NONE),
            Generated::PutErrorClass(ty) => (member(self, ty, "put_class"), vec![ty], TypeId::NONE),
        };
        let function = self.declare(name, &parameters, result);
        self.generated.insert(generated, function);
        self.jobs.push_back(Job::Generated(function, generated));
        function
    }

    pub(crate) fn call_generated(&mut self, generated: Generated, arguments: impl Into<Vec<Expr>>) -> Expr {
        let function = self.generate(generated);
        self.call_core(function, arguments.into())
    }

    pub(crate) fn fail(&mut self, failure: Failure, message: Expr) -> Expr {
        self.call_generated(Generated::Raise(failure), [message])
    }

    pub(crate) fn write_generated(&mut self, function: FunctionId, generated: Generated) {
        let mut arguments = self.begin_steady(function);
        let body = match generated {
            Generated::Fault(fault) => {
                let (class, message) = fault.exception();
                self.raise_new(class, tree::text(message))
            }
            Generated::Raise(failure) => self.raise_new(failure.class(), arguments.remove(0)),
            Generated::Initialise(variable, ty) => self.initialise_library_variable(variable, ty),
            Generated::Target(_, selector) => self.serve(self.request_of(selector), arguments),
            Generated::Unary(operation, _) => self.write_unary(operation, arguments.remove(0), arguments.pop()),
            Generated::Compare(comparison, ..) => self.write_comparison(comparison, &arguments[0], &arguments[1]),
            Generated::Unrelated(comparison, ..) => self.compare_unrelated(comparison, &arguments[1], &arguments[0]),
            Generated::UnsafeCopy(class, view) => self.refuse_copy(class, view),
            Generated::Server(number) => self.write_server(number),
            Generated::Take(crossing) => self.write_take(crossing),
            Generated::Put(crossing) => self.write_put(crossing, arguments.remove(0)),
            Generated::PutError(_) => self.write_put_error(arguments.remove(0)),
            Generated::PutErrorClass(_) => self.write_error_class(arguments.remove(0)),
        };
        self.finish(function, body, None);
    }

    /// Does what a selector asks, for a receiver whose class is exactly its type.
    fn serve(&mut self, request: Request, mut arguments: Vec<Expr>) -> Expr {
        match request {
            Request::Method(function, type_arguments) => self.call_own_method(function, &type_arguments, arguments),
            Request::Call => self.call_adapter(arguments),
            Request::Enter => self.enter_manager(&arguments[0]),
            Request::Exit => self.exit_manager(&arguments[0], &arguments[1]),
            Request::Unary(operation) => self.write_unary(operation, arguments.remove(0), arguments.pop()),
            Request::Compare(comparison, _) => self.write_comparison(comparison, &arguments[0], &arguments[1]),
            Request::CompareFromRight(comparison, _) => self.compare_classes(comparison, &arguments[1], &arguments[0]),
        }
    }

    fn raise_new(&mut self, class: &str, message: Expr) -> Expr {
        let exception = self.new_exception(class, message);
        node(ExprKind::Raise(Box::new(exception)), TypeId::NEVER)
    }

    /// One of the prelude's exceptions that hold only a message and an empty list of frames.
    pub(crate) fn new_exception(&mut self, class: &str, message: Expr) -> Expr {
        let (class, base) = (self.class_type(self.checked.prelude_class(class), &[]), self.exception_type());
        let frames = self.program.fields(class)[1..].iter().map(|field| tree::new(field.ty, Vec::new()));
        let exception = tree::new(class, [message].into_iter().chain(frames).collect());
        self.coerce(exception, base)
    }
}
