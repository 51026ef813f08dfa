//! The offsets, sizes and constants of `lucid.h`, for the code that expands MIR. Pointers have 64 bits.

/// Declares each constant beside the C expression that a test checks it against.
macro_rules! layout {
    ($($(#[$doc:meta])* $name:ident: $ty:ty = $value:expr, $c:literal;)*) => {
        $($(#[$doc])* pub const $name: $ty = $value;)*

        /// Every constant, with its spelling in C.
        pub const ALL: &[(&str, i64)] = &[$(($c, $name as i64),)*];
    };
}

layout! {
    /// A `u32`. A new object has 1.
    OBJECT_COUNT: i32 = 0, "offsetof(lucid_object, count)";
    /// A `u32`: `shape << SHAPE_SHIFT | flags`.
    OBJECT_INFO: i32 = 4, "offsetof(lucid_object, info)";
    /// Where an object's fields start.
    HEADER_SIZE: i32 = 8, "sizeof(lucid_object)";
    SHAPE_SHIFT: u32 = 8, "LUCID_SHAPE_SHIFT";
    FROZEN: u32 = 1, "LUCID_FROZEN";

    /// From the address of a big integer, which is the `int` less 1. It is negative if the number is.
    BIG_SIZE: i32 = 8, "offsetof(lucid_big, size)";

    /// These four serve `bytes` too.
    STR_LENGTH: i32 = 8, "offsetof(lucid_str, length)";
    STR_SIZE: i32 = 16, "offsetof(lucid_str, size)";
    STR_HASH: i32 = 24, "offsetof(lucid_str, hash)";
    STR_BYTES: i32 = 40, "sizeof(lucid_str)";

    LIST_LENGTH: i32 = 8, "offsetof(lucid_list, length)";
    LIST_CAPACITY: i32 = 16, "offsetof(lucid_list, capacity)";
    LIST_ITEMS: i32 = 24, "offsetof(lucid_list, items)";
    LIST_SIZE: i32 = 32, "sizeof(lucid_list)";

    TABLE_LENGTH: i32 = 8, "offsetof(lucid_table, length)";
    TABLE_USED: i32 = 16, "offsetof(lucid_table, used)";
    TABLE_ENTRIES: i32 = 24, "offsetof(lucid_table, entries)";
    TABLE_INDEX: i32 = 32, "offsetof(lucid_table, index)";
    TABLE_SHIFT: i32 = 40, "offsetof(lucid_table, shift)";
    TABLE_MASK: i32 = 48, "offsetof(lucid_table, mask)";
    /// An entry starts with its hash.
    ENTRY_KEY: i32 = 8, "sizeof(int64_t)";
    TABLE_SPREAD: u64 = 0x9e37_79b9_7f4a_7c15, "LUCID_TABLE_SPREAD";
    TABLE_GAP: i64 = i64::MIN, "LUCID_TABLE_GAP";

    CONTEXT_STACK_LIMIT: i32 = 0, "offsetof(lucid_context, stack_limit)";
    CONTEXT_EXCEPTION: i32 = 8, "offsetof(lucid_context, exception)";
    /// The free list for blocks of `size <= SMALL_SIZE` bytes is at `CONTEXT_FREE_BLOCKS + size`.
    CONTEXT_FREE_BLOCKS: i32 = 16, "offsetof(lucid_context, free_blocks)";
    /// The same for traced objects.
    CONTEXT_TRACED_BLOCKS: i32 = 536, "offsetof(lucid_context, free_blocks) + 8 * LUCID_POOLS";
    SMALL_SIZE: i32 = 512, "LUCID_SMALL_SIZE";
    /// The `str` of ASCII character `code` lies in the context, at `CONTEXT_CHARACTERS + code * CHARACTER_STRIDE`.
    CONTEXT_CHARACTERS: i32 = 1096, "offsetof(lucid_context, characters)";
    CHARACTER_STRIDE: i32 = 48, "sizeof(((lucid_context *)0)->characters[0])";
    CONTEXT_VARIABLES: i32 = 7240, "offsetof(lucid_context, variables)";
}
