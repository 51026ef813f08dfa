//! Statements and declarations.

use super::{BinaryOp, Expr, Ident, Pattern, TypeExpr, TypeParameter};
use lucid_diagnostics::Span;

#[derive(Clone, Debug, PartialEq)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum StmtKind {
    /// Holds the names that the broken statement seemed to bind, so that their uses raise no further errors.
    Error(Vec<Ident>),
    /// `pass`, or `...` alone.
    Pass,
    /// Docstrings included.
    Expr(Expr),
    /// `a = b = value`
    Assign {
        targets: Vec<Target>,
        value: AssignedValue,
    },
    /// `x: int`, `x: int = 1`, `final x = 1`, `final x: int = 1`.
    Declare {
        name: Ident,
        is_final: bool,
        annotation: Option<TypeExpr>,
        value: Option<Expr>,
    },
    /// The target is a name, an attribute or a subscript.
    AugmentedAssign {
        target: Expr,
        op: BinaryOp,
        op_span: Span,
        value: Expr,
    },
    Let {
        pattern: Pattern,
        value: Expr,
    },
    Delete(Vec<Ident>),
    Assert {
        condition: Expr,
        message: Option<Expr>,
    },
    Return(Option<Expr>),
    Raise {
        exception: Option<Expr>,
        cause: Option<Expr>,
    },
    /// `yield` has no value to give, so it is a statement.
    Yield(Option<Expr>),
    YieldFrom(Expr),
    Break,
    Continue,
    /// The `if` and each `elif` are one arm.
    If {
        arms: Vec<(Expr, Vec<Stmt>)>,
        otherwise: Option<Vec<Stmt>>,
    },
    While {
        condition: Expr,
        body: Vec<Stmt>,
        if_broken: Option<Vec<Stmt>>,
    },
    For {
        target: Target,
        iterable: Expr,
        body: Vec<Stmt>,
        if_broken: Option<Vec<Stmt>>,
    },
    Match {
        subject: Expr,
        name: Option<Ident>,
        cases: Vec<Case>,
    },
    Try {
        body: Vec<Stmt>,
        handlers: Vec<Handler>,
        otherwise: Option<Vec<Stmt>>,
        finally: Option<Vec<Stmt>>,
    },
    With {
        items: Vec<WithItem>,
        body: Vec<Stmt>,
    },
    /// `import a.b as c, d`
    Import(Vec<Import>),
    /// `from ..a.b import c as d`. `path` is empty in `from . import c`.
    FromImport {
        dots: u32,
        path: Vec<Ident>,
        names: Vec<ImportedName>,
    },
    Function(Box<Function>),
    Class(Box<Class>),
    Implement(Box<Implement>),
    Alias(Box<Alias>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum AssignedValue {
    One(Expr),
    /// The right side of `a, b = b, a`. Every target of the statement is then a `Target::Unpack`.
    Parallel(Vec<Expr>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    /// A name (`_` included), an attribute, a subscript, or `ExprKind::Error`.
    Place(Expr),
    /// `a, (b, c), *rest`. `starred` is the position of the one starred target.
    Unpack { targets: Vec<Target>, starred: Option<usize>, span: Span },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Case {
    pub pattern: Pattern,
    pub guard: Option<Expr>,
    pub body: Vec<Stmt>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Handler {
    /// From `except` to the colon.
    pub header: Span,
    pub class: Option<TypeExpr>,
    pub name: Option<Ident>,
    pub body: Vec<Stmt>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct WithItem {
    pub manager: Expr,
    pub target: Option<Target>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Import {
    pub path: Vec<Ident>,
    pub alias: Option<Ident>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ImportedName {
    pub name: Ident,
    pub alias: Option<Ident>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Function {
    /// An operator's symbol is replaced by its method's name: `dispatch def +(a, b)` is named `__add__`, and with one
    /// parameter `__pos__`.
    pub name: Ident,
    pub kind: FunctionKind,
    pub decorators: Vec<Expr>,
    pub is_override: bool,
    pub is_final: bool,
    pub type_parameters: Vec<TypeParameter>,
    /// `self` and `cls` included.
    pub parameters: Vec<Parameter>,
    pub result: Option<TypeExpr>,
    /// `None` when the header has no colon after it.
    pub body: Option<Vec<Stmt>>,
    /// Where the statements of `body` are, if [`parse_declarations`](crate::parse_declarations) left it empty.
    pub postponed_body: Option<Span>,
    /// That of the `extern` block that declares it. Any body then holds no more than a docstring.
    pub library: Option<Library>,
    /// From the first modifier or keyword to the end of the result type.
    pub header: Span,
    /// The header had a syntax error, so the parameters and result may be incomplete.
    pub is_broken: bool,
}

/// The string in `extern "m":`.
#[derive(Clone, Debug, PartialEq)]
pub struct Library {
    pub name: String,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FunctionKind {
    Plain,
    Dispatch,
    ContextManager,
    Factory,
    Getter,
    Setter,
    ClassMethod,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    pub name: Ident,
    pub kind: ParameterKind,
    pub annotation: Option<TypeExpr>,
    pub default: Option<Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParameterKind {
    PositionalOnly,
    Ordinary,
    /// `*rest`
    Rest,
    KeywordOnly,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Class {
    pub name: Ident,
    pub kind: ClassKind,
    pub decorators: Vec<Expr>,
    pub type_parameters: Vec<TypeParameter>,
    pub bases: Vec<TypeExpr>,
    pub without: Vec<Ident>,
    pub docstring: Option<String>,
    pub members: Vec<Member>,
    /// `def __init__`, which has been reported. It is kept so that a fix can be made from it.
    pub python_initialiser: Option<Function>,
    /// From the first modifier or keyword to the colon.
    pub header: Span,
    /// A syntax error, or a Python habit such as `def __init__`, may have cost the class some of its members.
    pub is_broken: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClassKind {
    Open,
    Final,
    Sealed,
    Trait,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Member {
    Field(Field),
    /// `classvar name: T = value`
    ClassVariable(Field),
    Function(Function),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub name: Ident,
    pub is_final: bool,
    pub annotation: TypeExpr,
    pub default: Option<Expr>,
    /// The string that follows it, or else the comment that ends its line.
    pub docstring: Option<String>,
}

/// `implement Trait for Type:`
#[derive(Clone, Debug, PartialEq)]
pub struct Implement {
    pub implemented: TypeExpr,
    pub target: TypeExpr,
    pub functions: Vec<Function>,
    pub header: Span,
}

/// `type Name[T] = value`
#[derive(Clone, Debug, PartialEq)]
pub struct Alias {
    pub name: Ident,
    pub type_parameters: Vec<TypeParameter>,
    pub value: TypeExpr,
}
