//! The functions of the C runtime, and calls of them. Each takes the context first.

use super::Expander;
use crate::ir::Type::{self, Address, Bool, Float, Float32, Word};
use crate::ir::{Op, RuntimeFunction, ValueId, Values};
use lucid_std::{Kind, Primitive};
use std::sync::LazyLock;

macro_rules! functions {
    ($($name:ident = $symbol:ident($($parameter:ident),*) $(-> $result:ident)?;)*) => {
        $(pub(super) const $name: RuntimeFunction = RuntimeFunction {
            symbol: stringify!($symbol),
            parameters: &[Address, $($parameter),*],
            result: [$($result)?].first().copied(),
        };)*
    };
}

// Those whose names or signatures are not a primitive's.
functions! {
    STACK_EXHAUSTED = lucid_stack_exhausted();
    ALLOCATE = lucid_allocate(Word) -> Address;
    ALLOCATE_TRACED = lucid_allocate_traced(Word) -> Address;
    FREE = lucid_free(Address);
    INT_FREE = lucid_int_free(Word);
    INT_FROM_WORD = lucid_int_from_word(Word) -> Word;
    INT_FROM_UNSIGNED = lucid_int_from_unsigned(Word) -> Word;
    INT_TO_WORD = lucid_int_to_word(Word) -> Word;
    INT_LOW_WORD = lucid_int_low_word(Word) -> Word;
    INT_COMPARE = lucid_int_compare(Word, Word) -> Word;
    PRODUCT_MODULO = lucid_product_modulo(Word, Word, Word, Word) -> Word;
    STR_CONCAT_ALL = lucid_str_concat_all(Address, Word) -> Address;
    STR_APPEND = lucid_str_append(Address, Address) -> Address;
    LIST_INSERT = lucid_list_insert(Address, Word) -> Address;
    LIST_SORT_INT = lucid_list_sort_int(Address);
    LIST_SORT_FLOAT = lucid_list_sort_float(Address);
    LIST_SORT_STR = lucid_list_sort_str(Address);
    TABLE_NEW = lucid_table_new(Word) -> Address;
    TABLE_FIND_INT = lucid_table_find_int(Address, Word) -> Word;
    TABLE_FIND_STR = lucid_table_find_str(Address, Address) -> Word;
    TABLE_APPEND = lucid_table_append(Address, Word) -> Address;
}

/// The function that is named after a primitive, and has its signature.
pub(super) fn named_after(primitive: Primitive) -> RuntimeFunction {
    static ALL: LazyLock<Vec<(String, Vec<Type>)>> = LazyLock::new(|| {
        let describe = |primitive: &Primitive| {
            let parameters = primitive.signature().parameters.iter().filter_map(|&(_, kind)| type_of(kind));
            (format!("lucid_{}", primitive.name()), [Address].into_iter().chain(parameters).collect())
        };
        Primitive::ALL.iter().map(describe).collect()
    });
    let (symbol, parameters) = &ALL[primitive as usize];
    RuntimeFunction { symbol, parameters, result: type_of(primitive.signature().result) }
}

/// The parts of an element, a key or a value never pass through the runtime.
fn type_of(kind: Kind) -> Option<Type> {
    match kind {
        Kind::None | Kind::Element | Kind::Key | Kind::Value => None,
        Kind::Bool => Some(Bool),
        Kind::Int | Kind::Size | Kind::Machine => Some(Word),
        Kind::Float => Some(Float),
        Kind::Float32 => Some(Float32),
        Kind::Str
        | Kind::Bytes
        | Kind::List
        | Kind::MutableList
        | Kind::MutableIntList
        | Kind::FloatList
        | Kind::StrList
        | Kind::MutableStrList
        | Kind::ByteList
        | Kind::MutableByteList
        | Kind::Table
        | Kind::MutableTable
        | Kind::Reference
        | Kind::Object => Some(Address),
    }
}

impl Expander<'_, '_> {
    pub(super) fn call(&mut self, function: RuntimeFunction, arguments: &[ValueId]) -> Values {
        self.code.emit(Op::Runtime(function), &[&[self.context], arguments].concat(), function.result.as_slice())
    }

    /// The result of the function that is named after a primitive.
    pub(super) fn ask(&mut self, primitive: Primitive, arguments: &[ValueId]) -> ValueId {
        self.call(named_after(primitive), arguments)[0]
    }
}
