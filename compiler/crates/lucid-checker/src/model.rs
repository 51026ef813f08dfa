//! What a program declares: modules, classes, functions and variables, in tables keyed by id.

use crate::types::TypeId;
use cranelift_entity::{PrimaryMap, entity_impl};
use indexmap::IndexMap;
use lucid_diagnostics::{FileId, Span};
use lucid_std::{Intrinsic, Primitive};
use lucid_syntax::ast::Literal;
pub use lucid_syntax::ast::{ClassKind, Library, Name, ParameterKind};
use rustc_hash::FxBuildHasher;

macro_rules! ids {
    ($($name:ident $prefix:literal),*) => {$(
        #[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(pub(crate) u32);
        entity_impl!($name, $prefix);
    )*};
}

ids!(ModuleId "module", ClassId "class", FunctionId "function", VariableId "variable");
ids!(ParameterId "parameter", AliasId "alias", DispatchId "dispatch");

impl ParameterId {
    /// What [`TypeId::HOLE`] stands on.
    pub(crate) const HOLE: ParameterId = ParameterId(0);
}

pub type NameMap<T> = IndexMap<Name, T, FxBuildHasher>;

#[derive(Clone, Debug, Default)]
pub struct Model {
    pub modules: PrimaryMap<ModuleId, Module>,
    pub classes: PrimaryMap<ClassId, Class>,
    pub functions: PrimaryMap<FunctionId, Function>,
    pub variables: PrimaryMap<VariableId, Variable>,
    pub parameters: PrimaryMap<ParameterId, TypeParameter>,
    pub aliases: PrimaryMap<AliasId, Alias>,
    /// The cases of each dispatch function.
    pub dispatches: PrimaryMap<DispatchId, Vec<FunctionId>>,
}

#[derive(Clone, Debug)]
pub struct Module {
    /// Dotted, or `__main__` for the entry file.
    pub name: String,
    /// The prelude has several files, and a folder that only holds modules has none.
    pub files: Vec<FileId>,
    pub is_library: bool,
    /// The package that it comes from, unless it is the program's own.
    pub dependency: Option<Name>,
    pub definitions: NameMap<Definition>,
    /// A user module's own statements.
    pub body: Option<FunctionId>,
}

/// What a name means at the top of a module.
#[derive(Clone, Debug, PartialEq)]
pub enum Definition {
    Module(ModuleId),
    Class(ClassId),
    Alias(AliasId),
    /// One function, or a library's overloads.
    Functions(Vec<FunctionId>),
    Dispatch(DispatchId),
    /// A variable of this module, by the name that it has there.
    Variable(ModuleId, Name),
    /// Its declaration had an error, already reported.
    Broken,
}

/// A class or a trait.
#[derive(Clone, Debug)]
pub struct Class {
    pub name: Name,
    pub span: Span,
    pub module: ModuleId,
    pub kind: ClassKind,
    pub docstring: Option<String>,
    /// The engines hold its contents, so it is mutable though it declares no field.
    pub is_container: bool,
    /// A table has no room for fields, so `dict` is final to users. The library adds classes that need none.
    pub(crate) is_open_to_library: bool,
    pub parameters: Vec<ParameterId>,
    /// In a trait, `Self` is a type parameter, which comes before the others in its members' generics.
    pub self_parameter: Option<ParameterId>,
    pub parent: Option<TypeId>,
    pub traits: Vec<TypeId>,
    /// Itself, its parents from the nearest, and then every trait, in terms of its own parameters.
    pub ancestors: Vec<(ClassId, TypeId)>,
    /// How many of those are parents.
    pub(crate) depth: usize,
    /// The classes and traits that name it as a base.
    pub children: Vec<ClassId>,
    /// The parent's first, with their types in terms of this class's parameters.
    pub fields: Vec<Field>,
    /// Its own members, without the inherited ones.
    pub members: NameMap<Member>,
    /// Its own `without`; ask [`crate::Checked::declines`], which knows the parent's.
    pub without: Vec<Derived>,
    /// A library trait that a class has whenever it has the methods.
    pub is_structural: bool,
    /// Immutable and without identity, as scalars are.
    pub is_value: bool,
    /// Some of its declaration had an error, so a missing member is not reported.
    pub is_broken: bool,
}

impl Class {
    /// Whether every object of this type has exactly this class.
    pub fn is_leaf(&self) -> bool {
        self.kind == ClassKind::Final && !self.is_open_to_library
    }

    pub(crate) fn new(name: Name, span: Span, module: ModuleId, kind: ClassKind) -> Class {
        Class {
            name,
            span,
            module,
            kind,
            docstring: None,
            is_container: false,
            is_open_to_library: false,
            parameters: Vec::new(),
            self_parameter: None,
            parent: None,
            traits: Vec::new(),
            ancestors: Vec::new(),
            depth: 0,
            children: Vec::new(),
            fields: Vec::new(),
            members: NameMap::default(),
            without: Vec::new(),
            is_structural: false,
            is_value: false,
            is_broken: false,
        }
    }

    pub fn is_trait(&self) -> bool {
        self.kind == ClassKind::Trait
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Derived {
    Eq,
    Ord,
    Hashable,
}

impl Derived {
    /// What the built-in trait stands for, if it is one of the three.
    pub fn of_trait(class: ClassId) -> Option<Derived> {
        match class {
            ClassId::EQ => Some(Derived::Eq),
            ClassId::ORD => Some(Derived::Ord),
            ClassId::HASHABLE => Some(Derived::Hashable),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Field {
    pub name: Name,
    pub span: Span,
    pub ty: TypeId,
    pub owner: ClassId,
    pub is_final: bool,
    /// A library's bookkeeping, which constructors, patterns and derived members leave out, and `freeze` shares.
    pub is_hidden: bool,
    pub default: Option<DefaultValue>,
    pub docstring: Option<String>,
}

#[derive(Clone, Debug)]
pub enum Member {
    /// An index into the class's fields.
    Field(usize),
    /// One method, or a library's overloads.
    Methods(Vec<FunctionId>),
    Property {
        getter: Option<FunctionId>,
        setter: Option<FunctionId>,
    },
    /// Factories or class methods.
    Statics(Vec<FunctionId>),
    Variable(VariableId),
}

impl Member {
    pub fn functions(&self) -> Vec<FunctionId> {
        match self {
            Member::Methods(functions) | Member::Statics(functions) => functions.clone(),
            Member::Property { getter, setter } => getter.iter().chain(setter).copied().collect(),
            Member::Field(_) | Member::Variable(_) => Vec::new(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Function {
    pub name: Name,
    pub span: Span,
    pub module: ModuleId,
    pub role: Role,
    pub execution: Execution,
    /// The class or trait that it is a member of.
    pub owner: Option<ClassId>,
    /// The function or module body that it is nested in, and whose type parameters it sees.
    pub enclosing: Option<FunctionId>,
    /// What a call gives type arguments for: a trait's `Self`, the owner's parameters, and then its own.
    pub generics: Vec<ParameterId>,
    /// How many of `generics` come from the owner.
    pub inherited_generics: usize,
    /// `self` is the first; `cls` is not one.
    pub parameters: Vec<Parameter>,
    /// A generator's is `Iterator[T]`, and a context manager's `_Manager[T]`.
    pub result: TypeId,
    pub is_final: bool,
    /// It may be called through a view.
    pub is_read_only: bool,
    /// With finite floats its result is checked, and the arithmetic in its own body is not.
    pub is_one_calculation: bool,
    /// Its header had an error, so calls are not checked against it.
    pub is_broken: bool,
    /// The variable that calls go through, if it is decorated.
    pub decorated: Option<VariableId>,
    /// What stands for the body of an `extern` function.
    pub foreign: Option<Foreign>,
}

#[derive(Clone, Debug)]
pub struct Foreign {
    pub library: Library,
    pub parameters: Vec<CType>,
    pub result: CType,
}

/// How a parameter or result of an `extern` function crosses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CType {
    Void,
    Bool,
    /// A machine integer of so many bytes.
    Integer {
        size: u8,
    },
    Float,
    Double,
    Str,
    OptionalStr,
    Bytes,
    ByteArray,
    /// A list of machine numbers or floats.
    Numbers,
    Pointer,
    OptionalPointer,
}

impl Function {
    /// One that takes nothing and gives `none`, until its header is read.
    pub(crate) fn new(name: Name, span: Span, module: ModuleId, role: Role) -> Function {
        Function {
            name,
            span,
            module,
            role,
            execution: Execution::Direct,
            owner: None,
            enclosing: None,
            generics: Vec::new(),
            inherited_generics: 0,
            parameters: Vec::new(),
            result: TypeId::NONE,
            is_final: false,
            is_read_only: false,
            is_one_calculation: false,
            is_broken: false,
            decorated: None,
            foreign: None,
        }
    }

    pub fn own_generics(&self) -> &[ParameterId] {
        &self.generics[self.inherited_generics..]
    }

    pub fn has_receiver(&self) -> bool {
        matches!(self.role, Role::Method | Role::Getter | Role::Setter)
    }

    /// The parameters without `self`.
    pub fn explicit_parameters(&self) -> &[Parameter] {
        self.parameters.get(usize::from(self.has_receiver())..).unwrap_or_default()
    }

    pub fn has_body(&self) -> bool {
        self.execution != Execution::Bodyless
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Plain,
    Method,
    Getter,
    Setter,
    Factory,
    ClassMethod,
    ModuleBody,
    /// Written as an expression, or made by the checker for a function value, a default or a generator expression.
    Anonymous,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Execution {
    Direct,
    Generator,
    ContextManager,
    /// An obligation for a subclass.
    Bodyless,
    Primitive(Primitive),
    Intrinsic(Intrinsic),
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: Name,
    pub span: Span,
    pub kind: ParameterKind,
    /// For `*rest: T` it is `list[T]`.
    pub ty: TypeId,
    pub default: Option<DefaultValue>,
    /// A library parameter that takes any value and receives its `str`.
    pub is_shown: bool,
}

impl Parameter {
    pub(crate) fn new(name: Name, span: Span, ty: TypeId) -> Parameter {
        Parameter { name, span, kind: ParameterKind::Ordinary, ty, default: None, is_shown: false }
    }
}

/// How a call obtains an argument that was left out. The typed tree spells it out at the call.
#[derive(Clone, Debug)]
pub enum DefaultValue {
    Literal(Literal),
    /// A function without parameters, with the generics of the function or class that the default belongs to.
    Computed(FunctionId),
    /// A nested function's default: a closure in this variable.
    Captured(VariableId),
}

#[derive(Clone, Debug)]
pub struct Variable {
    /// Empty for a temporary.
    pub name: Name,
    pub span: Span,
    pub ty: TypeId,
    pub home: Home,
    pub is_final: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Home {
    /// A local or parameter of this function. Only that function assigns it, and only a nested one may find it unset.
    Local(FunctionId),
    /// A user's module variable or `classvar` that some function or other module uses; there it may be unset. One that
    /// nothing but the module's statements and their closures use is a `Local` of the module's body.
    Module(ModuleId),
    /// A library variable or `classvar`, with the function that gives its value.
    Library(FunctionId),
}

#[derive(Clone, Debug)]
pub struct TypeParameter {
    pub name: Name,
    pub span: Span,
    pub bounds: Vec<TypeId>,
    /// How a class relates its instantiations through this parameter, seen directly and seen through a view.
    pub variance: Variance,
    pub view_variance: Variance,
}

impl TypeParameter {
    pub(crate) fn new(name: Name, span: Span) -> TypeParameter {
        TypeParameter { name, span, bounds: Vec::new(), variance: Variance::Unused, view_variance: Variance::Unused }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variance {
    Unused,
    Covariant,
    Contravariant,
    Invariant,
}

#[derive(Clone, Debug)]
pub struct Alias {
    pub name: Name,
    pub span: Span,
    pub module: ModuleId,
    pub parameters: Vec<ParameterId>,
}
