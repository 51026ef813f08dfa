//! The table of primitives: all that an engine must implement.
//!
//! A primitive checks only what its faults say. Anything else that its comment asks of the operands is the library's
//! duty, even when a user's `__eq__` or `__lt__` runs in between. Positions in a `str` count code points.

use crate::{Effect, Fault, Kind, Signature};

macro_rules! primitives {
    ($($(#[$doc:meta])* $variant:ident $name:ident($($parameter:ident: $kind:ident),*) -> $result:ident,
        $effect:ident $(, raises $($fault:ident)|+)?;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum Primitive { $($(#[$doc])* $variant,)* }

        impl Primitive {
            pub const ALL: &[Primitive] = &[$(Primitive::$variant,)*];

            /// The library calls it by this name with a leading `_`.
            pub fn name(self) -> &'static str {
                match self { $(Primitive::$variant => stringify!($name),)* }
            }

            pub fn from_name(name: &str) -> Option<Primitive> {
                match name { $(stringify!($name) => Some(Primitive::$variant),)* _ => None }
            }

            pub fn signature(self) -> Signature {
                match self {
                    $(Primitive::$variant => Signature {
                        parameters: &[$((stringify!($parameter), Kind::$kind)),*],
                        result: Kind::$result,
                        effect: Effect::$effect,
                        faults: &[$($(Fault::$fault),+)?],
                    },)*
                }
            }
        }
    };
}

impl Primitive {
    /// Whether only a Python extension has it, so that no interpreter or bundle ever meets it.
    pub fn is_for_extensions(self) -> bool {
        (Primitive::TapeTakeChoice..=Primitive::TapeShare).contains(&self)
    }

    /// Whether `--finite-floats` checks its result. The four basic operations are checked in `float`'s operators
    /// instead, so that the library can still make an infinity on purpose.
    pub fn is_one_calculation(self) -> bool {
        use Primitive::*;
        matches!(self, IntTrueDiv | FloatSqrt | MathFmod | MathRemainder | MathFma | MathPow | MathHypot | MathAtan2)
            || matches!(self, MathCbrt | MathExp | MathExp2 | MathExpm1 | MathLog | MathLog2 | MathLog10 | MathLog1p)
            || matches!(self, MathSin | MathCos | MathTan | MathAsin | MathAcos | MathAtan | MathErf | MathErfc)
            || matches!(self, MathSinh | MathCosh | MathTanh | MathAsinh | MathAcosh | MathAtanh)
    }
}

primitives! {
    BoolNot bool_not(a: Bool) -> Bool, Pure;
    BoolEq bool_eq(a: Bool, b: Bool) -> Bool, Pure;
    BoolToInt bool_to_int(a: Bool) -> Size, Pure;

    IntAdd int_add(a: Int, b: Int) -> Int, Pure;
    IntSub int_sub(a: Int, b: Int) -> Int, Pure;
    IntMul int_mul(a: Int, b: Int) -> Int, Pure;
    IntFloorDiv int_floor_div(a: Int, b: Int) -> Int, Pure, raises DivisionByZero;
    IntMod int_mod(a: Int, b: Int) -> Int, Pure, raises RemainderByZero;
    IntNeg int_neg(a: Int) -> Int, Pure;
    IntAnd int_and(a: Int, b: Int) -> Int, Pure;
    IntOr int_or(a: Int, b: Int) -> Int, Pure;
    IntXor int_xor(a: Int, b: Int) -> Int, Pure;
    IntShl int_shl(a: Int, count: Int) -> Int, Pure, raises NegativeShift;
    IntShr int_shr(a: Int, count: Int) -> Int, Pure, raises NegativeShift;
    IntEq int_eq(a: Int, b: Int) -> Bool, Pure;
    IntNe int_ne(a: Int, b: Int) -> Bool, Pure;
    IntLt int_lt(a: Int, b: Int) -> Bool, Pure;
    IntLe int_le(a: Int, b: Int) -> Bool, Pure;
    IntGt int_gt(a: Int, b: Int) -> Bool, Pure;
    IntGe int_ge(a: Int, b: Int) -> Bool, Pure;
    /// The nearest float, ties to even.
    IntToFloat int_to_float(a: Int) -> Float, Pure, raises IntTooLargeForFloat;
    /// The correctly rounded quotient. A zero divisor gives an infinity or NaN.
    IntTrueDiv int_true_div(a: Int, b: Int) -> Float, Pure, raises QuotientTooLargeForFloat;
    /// The exponent is not negative.
    IntPow int_pow(base: Int, exponent: Int) -> Int, Pure;
    IntBitLength int_bit_length(a: Int) -> Size, Pure;
    IntBitCount int_bit_count(a: Int) -> Size, Pure;
    /// CPython's hash.
    IntHash int_hash(a: Int) -> Size, Pure;
    /// Lower-case digits after a `-` if negative, with no prefix. The base is 2, 8, 10 or 16.
    IntToStr int_to_str(a: Int, base: Size) -> Str, Pure;
    /// `digits` holds one or more ASCII digits of `base` (2 to 36), in either case, and nothing else.
    IntFromDigits int_from_digits(digits: Str, base: Size) -> Int, Pure;
    /// Truncates a finite float.
    IntFromFloat int_from_float(x: Float) -> Int, Pure;
    /// The exact sign of `a - x` as -1.0, 0.0 or 1.0, or NaN if `x` is.
    IntCompareFloat int_compare_float(a: Int, x: Float) -> Float, Pure;

    FloatAdd float_add(a: Float, b: Float) -> Float, Pure;
    FloatSub float_sub(a: Float, b: Float) -> Float, Pure;
    FloatMul float_mul(a: Float, b: Float) -> Float, Pure;
    FloatDiv float_div(a: Float, b: Float) -> Float, Pure;
    FloatNeg float_neg(a: Float) -> Float, Pure;
    FloatAbs float_abs(a: Float) -> Float, Pure;
    FloatSqrt float_sqrt(a: Float) -> Float, Pure;
    FloatEq float_eq(a: Float, b: Float) -> Bool, Pure;
    FloatNe float_ne(a: Float, b: Float) -> Bool, Pure;
    FloatLt float_lt(a: Float, b: Float) -> Bool, Pure;
    FloatLe float_le(a: Float, b: Float) -> Bool, Pure;
    FloatGt float_gt(a: Float, b: Float) -> Bool, Pure;
    FloatGe float_ge(a: Float, b: Float) -> Bool, Pure;
    /// Python's `repr`.
    FloatRepr float_repr(x: Float) -> Str, Pure;
    /// C's `%.*f` of a finite float.
    FloatFixed float_fixed(x: Float, precision: Size) -> Str, Pure;
    /// C's `%.*e` of a finite float, with at least two digits in the exponent.
    FloatScientific float_scientific(x: Float, precision: Size) -> Str, Pure;
    /// `text` is an ASCII decimal number, with an optional sign, point and exponent, and nothing else.
    FloatFromDecimal float_from_decimal(text: Str) -> Float, Pure;
    /// The exponent that C's `frexp` gives for a finite float.
    FloatExponent float_exponent(x: Float) -> Size, Pure;
    /// C's `ldexp`, for an exponent of any size.
    FloatLdexp float_ldexp(x: Float, exponent: Size) -> Float, Pure;

    // The C library's functions of the same names.
    MathFloor math_floor(x: Float) -> Float, Pure;
    MathCeil math_ceil(x: Float) -> Float, Pure;
    MathRint math_rint(x: Float) -> Float, Pure;
    MathCopysign math_copysign(x: Float, y: Float) -> Float, Pure;
    MathFmod math_fmod(x: Float, y: Float) -> Float, Pure;
    MathRemainder math_remainder(x: Float, y: Float) -> Float, Pure;
    MathNextafter math_nextafter(x: Float, y: Float) -> Float, Pure;
    MathFma math_fma(x: Float, y: Float, z: Float) -> Float, Pure;
    MathPow math_pow(x: Float, y: Float) -> Float, Pure;
    MathHypot math_hypot(x: Float, y: Float) -> Float, Pure;
    MathAtan2 math_atan2(y: Float, x: Float) -> Float, Pure;
    MathCbrt math_cbrt(x: Float) -> Float, Pure;
    MathExp math_exp(x: Float) -> Float, Pure;
    MathExp2 math_exp2(x: Float) -> Float, Pure;
    MathExpm1 math_expm1(x: Float) -> Float, Pure;
    MathLog math_log(x: Float) -> Float, Pure;
    MathLog2 math_log2(x: Float) -> Float, Pure;
    MathLog10 math_log10(x: Float) -> Float, Pure;
    MathLog1p math_log1p(x: Float) -> Float, Pure;
    MathSin math_sin(x: Float) -> Float, Pure;
    MathCos math_cos(x: Float) -> Float, Pure;
    MathTan math_tan(x: Float) -> Float, Pure;
    MathAsin math_asin(x: Float) -> Float, Pure;
    MathAcos math_acos(x: Float) -> Float, Pure;
    MathAtan math_atan(x: Float) -> Float, Pure;
    MathSinh math_sinh(x: Float) -> Float, Pure;
    MathCosh math_cosh(x: Float) -> Float, Pure;
    MathTanh math_tanh(x: Float) -> Float, Pure;
    MathAsinh math_asinh(x: Float) -> Float, Pure;
    MathAcosh math_acosh(x: Float) -> Float, Pure;
    MathAtanh math_atanh(x: Float) -> Float, Pure;
    MathErf math_erf(x: Float) -> Float, Pure;
    MathErfc math_erfc(x: Float) -> Float, Pure;

    /// The low bits of the two's complement.
    MachineWrap machine_wrap(a: Int) -> Machine, Pure;
    MachineToInt machine_to_int(a: Machine) -> Int, Pure;
    /// Unsigned types wrap; signed ones fault.
    MachineAdd machine_add(a: Machine, b: Machine) -> Machine, Pure, raises MachineOverflow;
    MachineSub machine_sub(a: Machine, b: Machine) -> Machine, Pure, raises MachineOverflow;
    MachineMul machine_mul(a: Machine, b: Machine) -> Machine, Pure, raises MachineOverflow;
    /// Rounds down. The divisor is neither 0 nor -1.
    MachineFloorDiv machine_floor_div(a: Machine, b: Machine) -> Machine, Pure;
    /// Takes the divisor's sign. The divisor is neither 0 nor -1.
    MachineMod machine_mod(a: Machine, b: Machine) -> Machine, Pure;
    MachineAnd machine_and(a: Machine, b: Machine) -> Machine, Pure;
    MachineOr machine_or(a: Machine, b: Machine) -> Machine, Pure;
    MachineXor machine_xor(a: Machine, b: Machine) -> Machine, Pure;
    /// Drops the bits that leave the type. The count is from 0 to 63.
    MachineShl machine_shl(a: Machine, count: Size) -> Machine, Pure;
    /// The count is from 0 to 63.
    MachineShr machine_shr(a: Machine, count: Size) -> Machine, Pure;
    MachineEq machine_eq(a: Machine, b: Machine) -> Bool, Pure;
    MachineLt machine_lt(a: Machine, b: Machine) -> Bool, Pure;
    MachineLe machine_le(a: Machine, b: Machine) -> Bool, Pure;
    Float32FromFloat float32_from_float(x: Float) -> Float32, Pure;
    Float32ToFloat float32_to_float(x: Float32) -> Float, Pure;

    StrLen str_len(text: Str) -> Size, Pure;
    /// `text[index]`, negative indices included.
    StrGet str_get(text: Str, index: Int) -> Str, Pure, raises StrIndex | HugeIndex;
    /// `0 <= index < len(text)`.
    StrCodeAt str_code_at(text: Str, index: Size) -> Size, Pure;
    /// `code` is a code point and no surrogate.
    StrFromCode str_from_code(code: Size) -> Str, Pure;
    /// `0 <= start <= stop <= len(text)`.
    StrSlice str_slice(text: Str, start: Size, stop: Size) -> Str, Pure;
    StrConcat str_concat(a: Str, b: Str) -> Str, Pure;
    /// `count >= 0`.
    StrRepeat str_repeat(text: Str, count: Size) -> Str, Pure;
    StrEq str_eq(a: Str, b: Str) -> Bool, Pure;
    /// -1, 0 or 1, by code point.
    StrCompare str_compare(a: Str, b: Str) -> Size, Pure;
    StrHash str_hash(text: Str) -> Size, Pure;
    StrIsAscii str_is_ascii(text: Str) -> Bool, Pure;
    /// Whether `part` stands at `index`, where `0 <= index <= len(text)`.
    StrHasAt str_has_at(text: Str, part: Str, index: Size) -> Bool, Pure;
    /// The first position of `part` inside `text[start:stop]`, or -1. The bounds are as for a slice.
    StrFind str_find(text: Str, part: Str, start: Size, stop: Size) -> Size, Pure;
    StrFindLast str_find_last(text: Str, part: Str, start: Size, stop: Size) -> Size, Pure;
    /// How often `part`, which is not empty, stands inside `text[start:stop]` without overlapping.
    StrCount str_count(text: Str, part: Str, start: Size, stop: Size) -> Size, Pure;
    /// The first position from `start <= len(text)` whose character is not in `chars`, which are ASCII, or the length.
    StrSkipAmong str_skip_among(text: Str, start: Size, chars: Str) -> Size, Pure;
    /// The first position whose character has none of these bits of `char_flags`, or the length.
    StrSkipFlagged str_skip_flagged(text: Str, flags: Size) -> Size, Pure;
    /// `text.strip()`.
    StrStripSpaces str_strip_spaces(text: Str) -> Str, Pure;
    /// `text[::-1]`.
    StrReverse str_reverse(text: Str) -> Str, Pure;
    /// `old` is not empty. A negative `limit` replaces all.
    StrReplace str_replace(text: Str, old: Str, new: Str, limit: Size) -> Str, Pure;
    StrJoin str_join(separator: Str, parts: StrList) -> Str, Reads;
    /// Appends the pieces of `text.split(separator, limit)`. The separator is not empty.
    StrSplit str_split(pieces: MutableStrList, text: Str, separator: Str, limit: Size) -> None, Writes;
    /// Appends the pieces of `text.split(maxsplit=limit)`.
    StrSplitSpaces str_split_spaces(pieces: MutableStrList, text: Str, limit: Size) -> None, Writes;
    /// Appends each piece that ends with a line feed, and then the rest unless it is empty.
    StrSplitLines str_split_lines(pieces: MutableStrList, text: Str) -> None, Writes;
    /// Changes the ASCII letters only.
    StrAsciiUpper str_ascii_upper(text: Str) -> Str, Pure;
    StrAsciiLower str_ascii_lower(text: Str) -> Str, Pure;
    /// The UTF-8 bytes.
    StrEncode str_encode(text: Str) -> Bytes, Pure;
    // These five count the bytes of UTF-8, so that a parser pays the same for any script. No offset is past the size.
    StrSize str_size(text: Str) -> Size, Pure;
    /// `offset` is below the size.
    StrByte str_byte(text: Str, offset: Size) -> Size, Pure;
    /// The text between two offsets, in order, that split no character.
    StrBetween str_between(text: Str, start: Size, stop: Size) -> Str, Pure;
    /// Whether that text is `part`.
    StrIsBetween str_is_between(text: Str, start: Size, stop: Size, part: Str) -> Bool, Pure;
    /// The first offset from `start` that holds an ASCII control character, `"` or `\`; or else the size.
    StrSkipPlain str_skip_plain(text: Str, start: Size) -> Size, Pure;
    /// A code point's properties as CPython 3.13 has them, one bit each from the lowest: alphabetic, decimal, digit,
    /// numeric, space, lower, upper, title, printable, cased, case-ignorable, identifier start, identifier continuation.
    CharFlags char_flags(code: Size) -> Size, Pure;
    /// The value of a decimal digit of any script, or -1.
    CharDecimal char_decimal(code: Size) -> Size, Pure;
    /// The full case mapping of one code point: 0 for lower, 1 for upper, 2 for title and 3 for folded.
    CharCase char_case(code: Size, mapping: Size) -> Str, Pure;

    BytesLen bytes_len(data: Bytes) -> Size, Pure;
    BytesGet bytes_get(data: Bytes, index: Int) -> Size, Pure, raises BytesIndex | HugeIndex;
    /// The bounds of these are as for `str`.
    BytesSlice bytes_slice(data: Bytes, start: Size, stop: Size) -> Bytes, Pure;
    BytesConcat bytes_concat(a: Bytes, b: Bytes) -> Bytes, Pure;
    BytesCompare bytes_compare(a: Bytes, b: Bytes) -> Size, Pure;
    BytesHash bytes_hash(data: Bytes) -> Size, Pure;
    BytesFind bytes_find(data: Bytes, part: Bytes, start: Size, stop: Size) -> Size, Pure;
    BytesFromList bytes_from_list(items: ByteList) -> Bytes, Reads;
    BytesAppendTo bytes_append_to(items: MutableByteList, data: Bytes) -> None, Writes;
    /// The length of the longest prefix that is valid UTF-8.
    BytesValidPrefix bytes_valid_prefix(data: Bytes) -> Size, Pure;
    /// `data` is valid UTF-8.
    BytesDecode bytes_decode(data: Bytes) -> Str, Pure;

    ListLen list_len(items: List) -> Size, Reads;
    /// `items[index]`, negative indices included.
    ListGet list_get(items: List, index: Int) -> Element, Reads, raises ListIndex | HugeIndex;
    ListSet list_set(items: MutableList, index: Int, item: Element) -> None, Writes, raises ListAssignmentIndex | HugeIndex;
    ListAppend list_append(items: MutableList, item: Element) -> None, Writes;
    /// Takes the last element of a list that is not empty.
    ListPop list_pop(items: MutableList) -> Element, Writes;
    /// `0 <= index <= len(items)`.
    ListInsert list_insert(items: MutableList, index: Size, item: Element) -> None, Writes;
    /// Drops `items[start:stop]`, where `0 <= start <= stop <= len(items)`.
    ListDelete list_delete(items: MutableList, start: Size, stop: Size) -> None, Writes;
    /// Appends `source[start:stop]`, with the same bounds. The two may be one list.
    ListExtend list_extend(items: MutableList, source: List, start: Size, stop: Size) -> None, Writes;
    /// `items *= count`, where `count >= 1`.
    ListRepeat list_repeat(items: MutableList, count: Size) -> None, Writes;
    /// Makes room for `extra >= 0` more elements.
    ListReserve list_reserve(items: MutableList, extra: Size) -> None, Writes;
    ListReverse list_reverse(items: MutableList) -> None, Writes;
    /// A stable ascending sort. The elements are `int`, `str`, or `float` with no NaN among them.
    ListSortScalars list_sort_scalars(items: MutableList) -> None, Writes;
    /// Stably sorts ascending positions in `keys` by the keys that they name. No key is NaN.
    ListSortByFloats list_sort_by_floats(positions: MutableIntList, keys: FloatList) -> None, Writes;
    ListSortByStrs list_sort_by_strs(positions: MutableIntList, keys: StrList) -> None, Writes;

    // A table holds entries in insertion order, numbered from 0. Removing one leaves a gap, and only appending
    // and clearing renumber them. An `entry` operand is a live entry unless the comment says otherwise.
    TableLen table_len(table: Table) -> Size, Reads;
    /// A live entry with this hash, or -1.
    TableFirst table_first(table: Table, hash: Size) -> Size, Reads;
    /// The next entry with the same hash as `entry`, or -1. With `table_first` it visits each one once.
    TableNext table_next(table: Table, entry: Size) -> Size, Reads;
    /// The entry whose key equals `key`, or -1. The keys are `int` or `str`, stored with the hash that their own
    /// primitive gives.
    TableFindScalar table_find_scalar(table: Table, key: Key) -> Size, Reads;
    /// The first live entry at or after `start >= 0`, or -1.
    TableLiveFrom table_live_from(table: Table, start: Size) -> Size, Reads;
    /// The last live entry before `stop >= 0`, which may be past the end, or -1.
    TableLiveBefore table_live_before(table: Table, stop: Size) -> Size, Reads;
    TableHash table_hash(table: Table, entry: Size) -> Size, Reads;
    TableKey table_key(table: Table, entry: Size) -> Key, Reads;
    TableValue table_value(table: Table, entry: Size) -> Value, Reads;
    TableSetValue table_set_value(table: MutableTable, entry: Size, value: Value) -> None, Writes;
    /// Adds an entry without looking for its key.
    TableAppend table_append(table: MutableTable, hash: Size, key: Key, value: Value) -> None, Writes;
    /// Appends every entry of `source`, which is another table, in the same way.
    TableAppendAll table_append_all(table: MutableTable, source: Table) -> None, Writes;
    TableRemove table_remove(table: MutableTable, entry: Size) -> None, Writes;
    TableClear table_clear(table: MutableTable) -> None, Writes;
    /// A table has no fields, but holds one value besides its entries. It starts as `none`, and outlasts clearing.
    TableAttachment table_attachment(table: Table) -> Object, Reads;
    TableAttach table_attach(table: MutableTable, attachment: Object) -> None, Writes;

    /// A number that no other live object has. It is not negative.
    ObjectId object_id(value: Reference) -> Size, Pure;
    ObjectIsFrozen object_is_frozen(value: Reference) -> Bool, Reads;
    ObjectMarkFrozen object_mark_frozen(value: Reference) -> None, Writes;

    /// Does nothing. It opens a branch that is seldom taken, so that little time is spent on compiling what follows.
    Seldom seldom() -> None, Writes;

    // Each thread has module variables, files and a heap of its own. They share queues, into which a value is copied with
    // all that it reaches. A `link` is an empty `bytes` that holds a queue, and its copy holds the same one.
    /// A link to a new queue, with room for `capacity > 0` values, or for any number if that is -1.
    QueueNew queue_new(capacity: Size) -> Bytes, System;
    /// Waits for room, and says whether it sent the value, which is an object.
    QueueSend queue_send(link: Bytes, value: Object) -> Bool, System;
    /// Waits for the oldest value, or else gives `none`.
    QueueReceive queue_receive(link: Bytes) -> Object, System;
    /// Why the last of those two failed: 1 if the queue is closed, which lets it be emptied; 2 in the first thread, if
    /// all are waiting; 3 in another, if all are waiting and the first is in `thread_await_all`.
    QueueRefusal queue_refusal() -> Size, System;
    QueueClose queue_close(link: Bytes) -> None, System;
    /// A number that no other live queue has. It is not negative.
    QueueId queue_id(link: Bytes) -> Size, System;
    /// Runs the function that the first thread was started with on a new one, and says whether the system allowed it.
    ThreadStart thread_start(job: Object) -> Bool, System;
    /// The copy of the object that this thread was started with, or `none` in the first thread or the second time.
    ThreadJob thread_job() -> Object, System;
    /// 0 in the first thread, and a number of its own in each other.
    ThreadNumber thread_number() -> Size, System;
    /// Waits, in the first thread, until all others have ended.
    ThreadAwaitAll thread_await_all() -> None, System;

    // Files are buffered. Handles 0, 1 and 2 are the standard streams. Standard output is flushed before anything is
    // written to 2 or awaited from 0, after each line on a terminal, and when the program ends. If it is a closed pipe,
    // the program ends quietly with status 141. Once there is a queue, a thread passes on only whole lines until it
    // flushes, reads or ends. Each of these sets what `os_error` gives.
    /// A handle, or -1. The mode is 0 to read, 1 to replace, 2 to append and 3 to create. The path holds no NUL.
    FileOpen file_open(path: Str, mode: Size) -> Size, System;
    /// `limit` bytes, or fewer at the end. A negative limit reads all.
    FileRead file_read(handle: Size, limit: Size) -> Bytes, System;
    /// Up to and including the next line feed.
    FileReadLine file_read_line(handle: Size) -> Bytes, System;
    /// The same, and as many more whole lines as have already been taken from the system, which is up to the engine.
    FileReadLines file_read_lines(handle: Size) -> Bytes, System;
    /// These four say whether they succeeded.
    FileWrite file_write(handle: Size, text: Str) -> Bool, System;
    FileWriteBytes file_write_bytes(handle: Size, data: Bytes) -> Bool, System;
    FileFlush file_flush(handle: Size) -> Bool, System;
    FileClose file_close(handle: Size) -> Bool, System;
    FileIsTerminal file_is_terminal(handle: Size) -> Bool, System;
    // No path holds a NUL, and the bytes of a result that are not UTF-8 become U+FFFD.
    /// 0 for the mode, 1 for that of a link itself, 2 for the size, 3 to 5 for the nanoseconds of the last write, read
    /// and change of status, 6 for the inode and 7 for the device.
    PathFact path_fact(path: Str, fact: Size) -> Int, System;
    /// 0 for the names in a folder, each with a NUL after it; 1 for the absolute path with no links; 2 for a link's target.
    PathText path_text(path: Str, question: Size) -> Str, System;
    /// 0 makes a folder, 1 removes an empty one, 2 removes a file, 3 renames to `other` and 4 enters a folder.
    PathChange path_change(path: Str, other: Str, action: Size) -> Bool, System;
    /// Runs a program to its end. `command` is its path and then its arguments from its name on, and `environment`
    /// holds `NAME=VALUE`; each has a NUL after it. An empty `folder` is the current one. `routes` has a digit in base 4
    /// for each standard stream, from the lowest: 0 this process's, 1 a pipe, 2 the null device, and 3 the same as
    /// standard output. It is killed after `seconds`, unless that is negative. The result has three 8-byte little-endian
    /// numbers (the status or minus a signal, 1 if it ran out of time, the size of its output), its output and its errors.
    ProcessRun process_run(command: Str, environment: Str, folder: Str, input: Bytes, routes: Size, seconds: Float) -> Bytes, System;
    /// The `errno` of the last of the primitives above, or 0 if it succeeded.
    OsError os_error() -> Size, System;
    /// C's `strerror`.
    OsErrorText os_error_text(code: Size) -> Str, System;
    /// The number of command-line arguments, the program's name included.
    OsArgumentCount os_argument_count() -> Size, System;
    /// Bytes that are not UTF-8 become U+FFFD, here and in `os_variable`.
    OsArgument os_argument(index: Size) -> Str, System;
    /// An environment variable, or the empty string. The name holds no NUL.
    OsVariable os_variable(name: Str) -> Str, System;
    /// Every `NAME=VALUE` of the environment, each with a NUL after it.
    OsVariables os_variables() -> Str, System;
    /// 0 for this process's id, and 1 for the number of processors.
    OsFact os_fact(fact: Size) -> Size, System;
    /// Nanoseconds on a clock: 0 since the epoch, 1 monotonic, 2 of this process's CPU time, 3 of this thread's.
    OsClock os_clock(clock: Size) -> Int, System;
    // The local time zone, at a moment that is fewer than 2**55 seconds from the epoch.
    /// How many seconds its clocks are ahead of UTC.
    OsZoneOffset os_zone_offset(moment: Size) -> Size, System;
    OsZoneIsSummer os_zone_is_summer(moment: Size) -> Bool, System;
    /// Its abbreviation, such as `KST`.
    OsZoneName os_zone_name(moment: Size) -> Str, System;
    /// C's `mktime`, for the date and time that UTC has at `reading`. `summer` is its `tm_isdst`: -1, 0 or 1.
    OsZoneMoment os_zone_moment(reading: Size, summer: Size) -> Size, System;
    /// The operating system's name, as `uname` gives it.
    OsName os_name() -> Str, System;
    OsIsBigEndian os_is_big_endian() -> Bool, System;
    /// `seconds` is finite and not negative.
    OsSleep os_sleep(seconds: Float) -> None, System;
    /// Asks for room for `depth > 0` nested calls.
    OsReserveStack os_reserve_stack(depth: Size) -> None, System;

    // A C function is called by passing each argument in turn, at most 24, then calling it, and then reclaiming the
    // lists. A `size` is that of the C type, in bytes.
    /// Its address; or -1 if the library cannot be loaded, -2 if it lacks the symbol, and -3 on an unknown processor.
    ForeignFind foreign_find(library: Str, symbol: Str) -> Size, System;
    ForeignPassWord foreign_pass_word(word: Machine, size: Size) -> None, System;
    ForeignPassFloat foreign_pass_float(x: Float, size: Size) -> None, System;
    /// Passes a pointer, never null, to the elements. They are machine numbers or floats.
    ForeignLend foreign_lend(items: MutableList) -> None, Writes;
    /// The register that holds an integer or a pointer, as a signed number.
    ForeignCall foreign_call(address: Size) -> Int, System;
    ForeignCallFloat foreign_call_float(address: Size, size: Size) -> Float, System;
    /// From here on the list has what the function wrote to it. One that was not lent stays as it is.
    ForeignReclaim foreign_reclaim(items: MutableList) -> None, Writes;
    /// A copy of the bytes before the first NUL at an address that is not null.
    ForeignText foreign_text(address: Machine) -> Bytes, System;

    // A Python extension reads its arguments from a tape, and writes its results to another. Only its runtime has these.
    /// A number that is known to be small: a choice among alternatives, a flag or a request.
    TapeTakeChoice tape_take_choice() -> Size, System;
    /// The number of elements that follow.
    TapeTakeCount tape_take_count() -> Size, System;
    TapeTakeInt tape_take_int() -> Int, System;
    TapeTakeFloat tape_take_float() -> Float, System;
    TapeTakeStr tape_take_str() -> Str, System;
    TapeTakeBytes tape_take_bytes() -> Bytes, System;
    TapePutChoice tape_put_choice(choice: Size) -> None, System;
    TapePutCount tape_put_count(count: Size) -> None, System;
    TapePutInt tape_put_int(a: Int) -> None, System;
    TapePutFloat tape_put_float(x: Float) -> None, System;
    TapePutStr tape_put_str(text: Str) -> None, System;
    TapePutBytes tape_put_bytes(data: Bytes) -> None, System;
    /// Says that what the argument at this position has become follows.
    TapePutArgument tape_put_argument(position: Size) -> None, System;
    /// Keeps a copy of an object, which `thread_job` then gives to each further context.
    TapeShare tape_share(variables: Object) -> None, System;
}
