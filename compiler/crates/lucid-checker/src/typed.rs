//! The typed tree: what a checked body means, with every name, overload and keyword resolved.
//!
//! Sugar whose meaning depends on types is already gone: operators, patterns, `?`, comprehensions, dispatch, unpacking
//! and f-strings are calls, tests and blocks here. Generics, closures, generators, `for`, `with` and `finally` remain.
//!
//! Conversions are implicit. Wherever a value meets a declared type (a variable, parameter, field, result, element,
//! branch, or a read at a narrowed type), the checker has shown that it fits, and instantiation converts it.
//! Types may hold parameters and inference variables: look at them through [`crate::types::Types::ground`].

use crate::model::{FunctionId, VariableId};
use crate::types::TypeId;
use lucid_diagnostics::Span;
pub use lucid_syntax::ast::Literal;

#[derive(Clone, Debug)]
pub struct Body {
    /// One for each parameter of the function, `self` first.
    pub parameters: Vec<VariableId>,
    /// Running off the end returns `none`, where the result type allows it, and otherwise cannot happen.
    pub statements: Vec<Stmt>,
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub ty: TypeId,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    /// Stands for what was reported as an error. A program without errors has none.
    Invalid,
    /// An `Int` or `Float` may have the type of a machine number.
    Literal(Literal),
    /// `ty` may be narrower than the variable's, where flow proves it.
    Variable(VariableId),
    /// The value at the narrower type `ty`, or `TypeError` if something changed it since it was tested.
    Narrow(Box<Expr>),
    /// The value at the type `ty`: wider, or narrower where a test proves it.
    Convert(Box<Expr>),
    /// A field of a record or class, counted as in [`crate::Checked::fields`].
    Field {
        object: Box<Expr>,
        index: usize,
    },
    /// A record or an instance of `ty`, from every field in order.
    Construct(Vec<Expr>),
    List(Vec<Expr>),
    /// Joins any number of `str`.
    Concat(Vec<Expr>),
    /// There is one argument for each parameter, in order. `ty` may be wider than the function's result.
    Call {
        callee: Callee,
        arguments: Vec<Expr>,
    },
    /// A nested or anonymous function as a value. It captures the enclosing functions' variables that it uses.
    Closure(FunctionId),
    /// Whether the run-time class is among those of `target`, which holds no literal type but `none`.
    Test {
        value: Box<Expr>,
        target: TypeId,
    },
    /// `a === b`. The two types may differ, and a value without identity is identical to nothing, `none` aside.
    Identical(Box<Expr>, Box<Expr>),
    Not(Box<Expr>),
    And(Vec<Expr>),
    Or(Vec<Expr>),
    If {
        condition: Box<Expr>,
        then: Box<Expr>,
        otherwise: Box<Expr>,
    },
    /// The statements may loop or return, but never yield.
    Block(Vec<Stmt>, Box<Expr>),
}

/// `type_arguments` has one entry for each of the function's `generics`.
#[derive(Clone, Debug)]
pub enum Callee {
    /// Exactly this function: a plain one, a factory, a primitive, an intrinsic, or a method reached through `super`.
    Function { function: FunctionId, type_arguments: Vec<TypeId> },
    /// What the first argument's run-time class has for this member: see [`crate::Checked::implementation`].
    Method { function: FunctionId, type_arguments: Vec<TypeId> },
    /// A nested function whose closure is known to be in `variable`. It has its enclosing function's type arguments,
    /// so `type_arguments` holds only those for its own type parameters.
    Nested { function: FunctionId, variable: VariableId, type_arguments: Vec<TypeId> },
    /// A value of a function type, evaluated before the arguments.
    Value(Box<Expr>),
}

#[derive(Clone, Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum StmtKind {
    Expr(Expr),
    Assign(Place, Expr),
    /// `place += piece` on a `str`. The piece cannot change the place, and the place's object is a variable.
    Append(Place, Expr),
    /// Gives the variable a new, unset binding. Closures that were made before keep the old one.
    Fresh(VariableId),
    /// `del x`: unsets the binding, for the closures that share it too.
    Delete(VariableId),
    /// The first arm whose condition holds.
    If {
        arms: Vec<(Expr, Vec<Stmt>)>,
        otherwise: Vec<Stmt>,
    },
    While {
        condition: Expr,
        body: Vec<Stmt>,
        if_broken: Vec<Stmt>,
    },
    /// `iterable` has `__iter__`, and is not of a union type. `item` is a temporary, set before each run of the body.
    For {
        item: VariableId,
        iterable: Expr,
        body: Vec<Stmt>,
        if_broken: Vec<Stmt>,
    },
    Break,
    Continue,
    Return(Expr),
    /// `?` in a module's own statements met this error: leaves as `Return` does, reports it, and ends the program with 1.
    Fail(Expr),
    Raise(Expr),
    /// A bare `raise`: throws on the exception of the innermost enclosing handler.
    Reraise,
    Yield(Expr),
    Try {
        body: Vec<Stmt>,
        handlers: Vec<Handler>,
        otherwise: Vec<Stmt>,
        finally: Vec<Stmt>,
    },
    /// `manager` has the type `_Manager[T]`, as a call of a context manager does, and `value` is a temporary of type `T`.
    With {
        manager: Expr,
        value: VariableId,
        body: Vec<Stmt>,
    },
}

#[derive(Clone, Debug)]
pub enum Place {
    Variable(VariableId),
    /// The object is evaluated before the value.
    Field {
        object: Expr,
        index: usize,
    },
}

#[derive(Clone, Debug)]
pub struct Handler {
    pub class: TypeId,
    /// A temporary of the type `class`.
    pub exception: VariableId,
    pub body: Vec<Stmt>,
}
