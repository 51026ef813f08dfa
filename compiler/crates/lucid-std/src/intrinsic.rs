//! Functions whose bodies depend on their type arguments, or on the build.
//! Instantiation writes them, so no engine sees one.

macro_rules! intrinsics {
    ($($(#[$doc:meta])* $variant:ident $name:ident $signature:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Intrinsic { $($(#[$doc])* $variant,)* }

        impl Intrinsic {
            pub const ALL: &[Intrinsic] = &[$(Intrinsic::$variant,)*];

            /// The library calls it by this name with a leading `_`.
            pub fn name(self) -> &'static str {
                match self { $(Intrinsic::$variant => stringify!($name),)* }
            }

            pub fn from_name(name: &str) -> Option<Intrinsic> {
                match name { $(stringify!($name) => Some(Intrinsic::$variant),)* _ => None }
            }

            /// The rest of its declaration, in Lucid.
            pub fn signature(self) -> &'static str {
                match self { $(Intrinsic::$variant => $signature,)* }
            }
        }
    };
}

// None of these has a bound. The checker has already asked for `Eq`, `Ord` or `Hashable` where the user's code names
// the operation; a run-time class that lacks it all the same raises `TypeError`.
intrinsics! {
    /// `a == b`: by `__eq__` where the run-time class has one that takes `b`, and otherwise field by field.
    Equal equal "[A, B](a: ~A, b: ~B) -> bool";
    /// `a < b`, likewise by `__lt__`. The other three use their own method, or else follow from `__lt__`.
    Less less "[A, B](a: ~A, b: ~B) -> bool";
    LessEqual less_equal "[A, B](a: ~A, b: ~B) -> bool";
    Greater greater "[A, B](a: ~A, b: ~B) -> bool";
    GreaterEqual greater_equal "[A, B](a: ~A, b: ~B) -> bool";
    /// By `__hash__`, or from the fields. The result lies in `-2**62 .. 2**62`.
    Hash hash "[T](value: ~T) -> int";
    /// By `__repr__`, or from the fields. A value that is already being printed gives `...`, `[...]` or `{...}`.
    Repr repr "[T](value: ~T) -> str";
    /// By `__str__`, or else as `repr`.
    Str str "[T](value: ~T) -> str";
    /// By `__format__`. Without one, an empty spec gives `str` and any other raises `TypeError`.
    Format format "[T](value: ~T, spec: str) -> str";
    /// The name of the run-time class, without type arguments.
    ClassName class_name "[T](value: ~T) -> str";
    Freeze freeze "[T](value: ~T) -> !T";
    /// By `__copy__`, or else a new object with the same fields. What cannot change is its own copy.
    ShallowCopy shallow_copy "[T](value: T) -> T";
    DeepCopy deep_copy "[T](value: ~T) -> T";
    /// A new, empty `dict` or `set`.
    NewTable new_table "[T]() -> T";
    /// Whether the two types are the same once views and literal types are erased. It is a constant, and the branch
    /// of an `if` that it rules out is never instantiated.
    SameType same_type "[A, B]() -> bool";
    /// The value at another static type, which the caller knows it to have.
    Assume assume "[To, From](value: From) -> To";
    /// Calls the first `_visit` of the visitor that takes the value, or for a union the alternative that it holds.
    Visit visit "[T, V](value: ~T, visitor: V)";
    /// Calls `visitor._visit_field(position, field)` for each field of a record.
    VisitFields visit_fields "[T, V](value: ~T, visitor: V)";
    /// An object with `source._field(name, docstring, choices, default)` for each field. `choices` lists the literal
    /// types in the field's own, each with a NUL after it, and a missing default is `Done`.
    FromFields from_fields "[T, S](source: S) -> T";
    Docstring docstring "[T]() -> str";
    /// Whether the program may start a thread. It is a constant, as `same_type` is.
    HasThreads has_threads "() -> bool";
    /// The module variables that a new thread may use, and those as this thread's own.
    SharedVariables shared_variables "() -> object";
    AdoptVariables adopt_variables "(variables: object)";
    /// For each of the project's assets its size in decimal, a space, its path and a NUL.
    AssetIndex asset_index "() -> str";
    /// The contents of all the assets, in the same order.
    AssetBytes asset_bytes "() -> bytes";
}
