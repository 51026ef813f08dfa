//! Every primitive, in the order of the table in `lucid-std`: the shape of its node, and its operation.

mod bytes;
mod float;
pub(crate) mod int;
mod list;
mod machine_int;
mod paths;
mod rounding;
mod table;
mod text;

pub(crate) use int::low_word;

use crate::Stop;
use crate::machine::Outcome;
use crate::memory;
use crate::prepare::{Code, Site};
use crate::system::{foreign, os};
use crate::value::{Text, Value};
use lucid_core::Primitive;
use lucid_native::foreign::Argument;
use lucid_native::system;
use lucid_native::{self as native, math};
use num_integer::Integer;

pub(crate) fn prepare(primitive: Primitive, site: Site<'_, '_>) -> Code {
    use Primitive::*;
    match primitive {
        BoolNot => site.word(|a| a == 0),
        BoolEq => site.words(|a, b| a == b),
        BoolToInt => site.word(u64::cast_signed),

        IntAdd => site.ints(i64::checked_add, int::add),
        IntSub => site.ints(i64::checked_sub, int::sub),
        IntMul => site.ints(i64::checked_mul, int::mul),
        IntFloorDiv => site.ints(|a, b| Some(int::small_div_mod(a, b)?.0), int::floor_div),
        IntMod => site.ints(|a, b| Some(int::small_div_mod(a, b)?.1), int::modulo),
        IntNeg => site.inspect(int::neg),
        IntAnd => site.ints(|a, b| Some(a & b), int::and),
        IntOr => site.ints(|a, b| Some(a | b), int::or),
        IntXor => site.ints(|a, b| Some(a ^ b), int::xor),
        IntShl => site.ints(int::small_shl, int::shl),
        IntShr => site.ints(|a, count| (count >= 0).then(|| a >> count.min(63)), int::shr),
        IntEq => site.ints(|a, b| Some(a == b), |a, b| Ok(int::compare(a, b).is_eq().into())),
        IntNe => site.ints(|a, b| Some(a != b), |a, b| Ok(int::compare(a, b).is_ne().into())),
        IntLt => site.ints(|a, b| Some(a < b), |a, b| Ok(int::compare(a, b).is_lt().into())),
        IntLe => site.ints(|a, b| Some(a <= b), |a, b| Ok(int::compare(a, b).is_le().into())),
        IntGt => site.ints(|a, b| Some(a > b), |a, b| Ok(int::compare(a, b).is_gt().into())),
        IntGe => site.ints(|a, b| Some(a >= b), |a, b| Ok(int::compare(a, b).is_ge().into())),
        IntToFloat => site.inspect(rounding::to_float),
        IntTrueDiv => site.ints(rounding::small_true_div, rounding::true_div),
        IntPow => site.ints(int::small_pow, int::pow),
        IntBitLength => site.apply(|[a]| int::bit_length(a)),
        IntBitCount => site.apply(|[a]| int::bit_count(a)),
        IntHash => site.inspect(int::hash),
        IntToStr => site.apply(|[a, base]| int::to_text(a, base)),
        IntFromDigits => site.apply(|[digits, base]| int::from_digits(digits, base)),
        IntFromFloat => site.apply(|[x]| int::from_float(x.as_float())),
        IntCompareFloat => site.apply(|[a, x]| rounding::compare_float(a, x.as_float())),

        FloatAdd => site.floats(|a, b| a + b),
        FloatSub => site.floats(|a, b| a - b),
        FloatMul => site.floats(|a, b| a * b),
        FloatDiv => site.floats(|a, b| a / b),
        FloatNeg => site.float(|a| -a),
        FloatAbs => site.float(f64::abs),
        FloatSqrt => site.float(f64::sqrt),
        FloatEq => site.floats(|a, b| a == b),
        FloatNe => site.floats(|a, b| a != b),
        FloatLt => site.floats(|a, b| a < b),
        FloatLe => site.floats(|a, b| a <= b),
        FloatGt => site.floats(|a, b| a > b),
        FloatGe => site.floats(|a, b| a >= b),
        FloatRepr => site.apply(|[x]| Value::string(native::float_repr(x.as_float()))),
        FloatFixed => float::formatted(site, native::float_fixed),
        FloatScientific => float::formatted(site, native::float_scientific),
        FloatFromDecimal => site.apply(|[text]| native::float_from_decimal(text.as_text().as_str())),
        FloatExponent => site.apply(|[x]| native::float_exponent(x.as_float())),
        FloatLdexp => site.apply(|[x, exponent]| native::float_ldexp(x.as_float(), exponent.as_size())),

        MathFloor => float::unary(site, math::floor),
        MathCeil => float::unary(site, math::ceil),
        MathRint => float::unary(site, math::rint),
        MathCopysign => float::binary(site, math::copysign),
        MathFmod => float::binary(site, math::fmod),
        MathRemainder => float::binary(site, math::remainder),
        MathNextafter => float::binary(site, math::nextafter),
        MathFma => site.apply(|[x, y, z]| math::fma(x.as_float(), y.as_float(), z.as_float())),
        MathPow => float::binary(site, math::pow),
        MathHypot => float::binary(site, math::hypot),
        MathAtan2 => float::binary(site, math::atan2),
        MathCbrt => float::unary(site, math::cbrt),
        MathExp => float::unary(site, math::exp),
        MathExp2 => float::unary(site, math::exp2),
        MathExpm1 => float::unary(site, math::expm1),
        MathLog => float::unary(site, math::log),
        MathLog2 => float::unary(site, math::log2),
        MathLog10 => float::unary(site, math::log10),
        MathLog1p => float::unary(site, math::log1p),
        MathSin => float::unary(site, math::sin),
        MathCos => float::unary(site, math::cos),
        MathTan => float::unary(site, math::tan),
        MathAsin => float::unary(site, math::asin),
        MathAcos => float::unary(site, math::acos),
        MathAtan => float::unary(site, math::atan),
        MathSinh => float::unary(site, math::sinh),
        MathCosh => float::unary(site, math::cosh),
        MathTanh => float::unary(site, math::tanh),
        MathAsinh => float::unary(site, math::asinh),
        MathAcosh => float::unary(site, math::acosh),
        MathAtanh => float::unary(site, math::atanh),
        MathErf => float::unary(site, math::erf),
        MathErfc => float::unary(site, math::erfc),

        MachineWrap => machine_int::from_int(site),
        MachineToInt => machine_int::to_int(site),
        MachineAdd => machine_int::arithmetic(site, |a, b| a + b),
        MachineSub => machine_int::arithmetic(site, |a, b| a - b),
        MachineMul => machine_int::arithmetic(site, i128::wrapping_mul),
        MachineFloorDiv => machine_int::wrapping(site, |a, b| Integer::div_floor(&a, &b)),
        MachineMod => machine_int::wrapping(site, |a, b| a.mod_floor(&b)),
        MachineAnd => machine_int::wrapping(site, |a, b| a & b),
        MachineOr => machine_int::wrapping(site, |a, b| a | b),
        MachineXor => machine_int::wrapping(site, |a, b| a ^ b),
        MachineShl => machine_int::wrapping(site, |a, count| a << count),
        MachineShr => machine_int::wrapping(site, |a, count| a >> count),
        MachineEq => site.words(|a, b| a == b),
        MachineLt => machine_int::comparison(site, |a, b| a < b),
        MachineLe => machine_int::comparison(site, |a, b| a <= b),
        Float32FromFloat => site.word(|x| Value::float32(f64::from_bits(x) as f32)),
        Float32ToFloat => site.float(|x| x),

        StrLen => site.inspect(|text| text.as_text().len()),
        StrGet => site.index(|text, index| text::get(text.as_text(), index)),
        StrCodeAt => site.inspect_with(|text, index| text::code_at(text.as_text(), index.as_index())),
        StrFromCode => site.inspect(text::from_code),
        StrSlice => {
            site.apply(|[text, start, stop]| text.as_text().slice(start.as_index(), stop.as_index()).to_value())
        }
        StrConcat => site.inspect_with(|a, b| Value::concat([a.as_text(), b.as_text()])),
        StrRepeat => site.apply(|[text, count]| text::repeat(text.as_text(), count.as_index())),
        StrEq => site.inspect_with(|a, b| a.text_eq(&b)),
        StrCompare => site.inspect_with(|a, b| a.text_cmp(&b) as i64),
        StrHash => site.inspect(Value::text_hash),
        StrIsAscii => site.inspect(|text| text.as_text().is_ascii()),
        StrHasAt => site.apply(|[text, part, index]| text::has_at(text.as_text(), part.as_text(), index.as_index())),
        StrFind => site.apply(text::find),
        StrFindLast => site.apply(text::find_last),
        StrCount => site.apply(text::count),
        StrSkipAmong => site.apply(text::skip_among),
        StrSkipFlagged => site.inspect_with(|text, flags| text::skip_flagged(text.as_text(), flags.word() as u32)),
        StrStripSpaces => site.inspect(text::strip_spaces),
        StrReverse => site.inspect(|text| text::reverse(text.as_text())),
        StrReplace => site.apply(text::replace),
        StrJoin => site.apply(|[separator, parts]| text::join(separator.as_text(), parts.as_list())),
        StrSplit => site.apply(text::split),
        StrSplitSpaces => site.apply(text::split_spaces),
        StrSplitLines => site.apply(text::split_lines),
        StrAsciiUpper => site.apply(|[text]| text::changed(text.as_text(), str::make_ascii_uppercase)),
        StrAsciiLower => site.apply(|[text]| text::changed(text.as_text(), str::make_ascii_lowercase)),
        StrEncode => site.apply(|[text]| bytes::concat(&[text.as_text().as_str().as_bytes()])),
        StrSize => site.inspect(|text| text.as_text().as_str().len()),
        StrByte => site.inspect_with(|text, offset| i64::from(text.as_text().as_str().as_bytes()[offset.as_index()])),
        StrBetween => site.apply(|[text, start, stop]| {
            let text = text.as_text();
            text.part(&text.as_str()[start.as_index()..stop.as_index()]).to_value()
        }),
        StrIsBetween => site.apply(|[text, start, stop, part]| {
            text.as_text().as_str()[start.as_index()..stop.as_index()] == *part.as_text().as_str()
        }),
        StrSkipPlain => site.apply(|[text, start]| {
            start.as_index() + bytes::plain_length(&text.as_text().as_str().as_bytes()[start.as_index()..])
        }),
        CharFlags => site.word(|code| i64::from(native::char_flags(code as u32))),
        CharDecimal => site.word(|code| i64::from(native::char_decimal(code as u32))),
        CharCase => {
            site.apply(|[code, mapping]| Value::string(native::char_case(code.word() as u32, mapping.word() as u32)))
        }

        BytesLen => site.inspect(|data| data.as_bytes().len()),
        BytesGet => site.index(|data, index| bytes::get(data.as_bytes(), index)),
        BytesSlice => {
            site.apply(|[data, start, stop]| bytes::concat(&[&data.as_bytes()[start.as_index()..stop.as_index()]]))
        }
        BytesConcat => site.apply(|[a, b]| bytes::concat(&[a.as_bytes(), b.as_bytes()])),
        BytesCompare => site.apply(|[a, b]| a.as_bytes().cmp(b.as_bytes()) as i64),
        BytesHash => site.apply(|[data]| data.bytes_hash()),
        BytesFind => site.apply(bytes::find),
        BytesFromList => site.apply(|[items]| bytes::from_list(items.as_list())),
        BytesAppendTo => site.apply(|[items, data]| bytes::append_to(items.as_list(), data.as_bytes())),
        BytesValidPrefix => site.apply(|[data]| bytes::valid_prefix(data.as_bytes())),
        BytesDecode => site.apply(|[data]| bytes::decode(data.as_bytes())),

        ListLen => site.inspect(|items| items.as_list().borrow().len()),
        ListGet => list::get(site),
        ListSet => list::set(site),
        ListAppend => list::append(site),
        ListPop => site.inspect(|items| items.as_list().borrow_mut().pop().expect("the list is not empty")),
        ListInsert => site.apply(list::insert),
        ListDelete => site.apply(list::delete),
        ListExtend => site.apply(list::extend),
        ListRepeat => site.apply(|[items, count]| list::repeat(items.as_list(), count.as_index())),
        ListReserve => {
            site.apply(|[items, extra]| memory::reserve(&mut items.as_list().borrow_mut(), extra.as_index()))
        }
        ListReverse => site.apply(|[items]| items.as_list().borrow_mut().reverse()),
        ListSortScalars => site.apply(|[items]| list::sort_scalars(items.as_list())),
        ListSortByFloats => site.apply(|lists| list::sort_by_keys(lists, list::compare_floats)),
        ListSortByStrs => site.apply(|lists| list::sort_by_keys(lists, Value::text_cmp)),

        TableLen => site.inspect(|table| table.as_table().borrow().len()),
        TableFirst => table::query(site, |table, hash| table.find(hash.as_size(), |_| true)),
        TableNext => table::query(site, |table, entry| table.next_with_same_hash(entry.as_index())),
        TableFindScalar => table::query(site, table::find_scalar),
        TableLiveFrom => table::query(site, |table, start| table.live_from(start.as_index())),
        TableLiveBefore => table::query(site, |table, stop| table.live_before(stop.as_index())),
        TableHash => table::query(site, |table, entry| table.entry(entry.as_index()).hash),
        TableKey => table::query(site, |table, entry| table.entry(entry.as_index()).key.clone()),
        TableValue => table::query(site, |table, entry| table.entry(entry.as_index()).value.clone()),
        TableSetValue => site.apply(table::set_value),
        TableAppend => site.apply(table::append),
        TableAppendAll => site.apply(table::append_all),
        TableRemove => site.apply(|[table, entry]| table.as_table().borrow_mut().remove(entry.as_index())),
        TableClear => site.apply(|[table]| drop(table.as_table().borrow_mut().take_entries())),
        TableAttachment => site.apply(|[table]| table.as_table().borrow().attachment.clone()),
        TableAttach => site.apply(|[table, attachment]| table.as_table().borrow_mut().attachment = attachment.clone()),

        // A block is aligned, so no two lose their difference, and any other word comes within range.
        ObjectId => site.inspect(|value| (value.word() >> 2).cast_signed()),
        ObjectIsFrozen => site.apply(|[value]| value.is_frozen()),
        Seldom => site.apply(|[]| ()),
        ObjectMarkFrozen => site.apply(|[value]| value.mark_frozen()),

        QueueNew => site.with_machine(|it, [capacity]| it.new_queue(capacity.as_index())),
        QueueSend => site.with_machine(|it, [link, value]| it.send(link, value)),
        QueueReceive => site.with_machine(|it, [link]| it.receive(link)),
        QueueRefusal => site.with_machine(|it, []| it.thread.refusal.map_or(0, |refusal| refusal as usize)),
        QueueClose => site.with_machine(|it, [link]| it.thread.team.close(link.as_queue())),
        QueueId => site.apply(|[link]| link.as_queue().id()),
        ThreadStart => site.with_machine(|it, [job]| it.start_thread(job)),
        ThreadJob => site.with_machine(|it, []| it.take_job()),
        ThreadNumber => site.with_machine(|it, []| it.thread.number),
        ThreadAwaitAll => site.with_machine(|it, []| it.thread.team.await_all()),

        FileOpen => site.with_machine(|it, [path, mode]| it.io.open(path.as_text().as_str(), mode.as_index())),
        FileRead => site.with_machine(|it, [file, limit]| bytes_read(it.io.read(file.as_index(), limit.as_index()))),
        FileReadLine => site.with_machine(|it, [file]| bytes_read(it.io.read_line(file.as_index()))),
        FileReadLines => site.with_machine(|it, [file]| bytes_read(it.io.read_lines(file.as_index()))),
        FileWrite => {
            site.with_machine(|it, [file, text]| it.io.write(file.as_index(), text.as_text().as_str().as_bytes()))
        }
        FileWriteBytes => site.with_machine(|it, [file, data]| it.io.write(file.as_index(), data.as_bytes())),
        FileFlush => site.with_machine(|it, [file]| it.io.flush(file.as_index())),
        FileClose => site.with_machine(|it, [file]| it.io.close(file.as_index())),
        FileIsTerminal => site.with_machine(|it, [file]| it.io.is_terminal(file.as_index())),
        PathFact => site.with_machine(paths::fact),
        PathText => site.with_machine(paths::text),
        PathChange => site.with_machine(paths::change),
        ProcessRun => site.with_machine(paths::run),
        OsError => site.with_machine(|it, []| i64::from(it.io.error_code())),
        OsErrorText => site.apply(|[code]| Value::string(system::error_text(code.as_size() as i32))),
        OsArgumentCount => site.with_machine(|it, []| it.arguments.len()),
        OsArgument => site.with_machine(|it, [index]| Text::new(&it.arguments[index.as_index()]).to_value()),
        OsVariable => site.apply(|[name]| Value::string(os::variable(name.as_text().as_str()))),
        OsVariables => site.apply(|[]| paths::variables()),
        OsFact => site.apply(|[fact]| native::paths::os_fact(fact.as_size() as u8)),
        OsClock => site.apply(|[clock]| Value::int(system::clock(clock.as_index()).into())),
        OsZoneOffset => site.apply(|[moment]| system::zone_offset(moment.as_size())),
        OsZoneIsSummer => site.apply(|[moment]| system::zone_is_summer(moment.as_size())),
        OsZoneName => site.apply(|[moment]| Value::string(system::zone_name(moment.as_size()))),
        OsZoneMoment => site.apply(|[reading, summer]| system::zone_moment(reading.as_size(), summer.as_size())),
        OsName => site.apply(|[]| Value::string(system::name())),
        OsIsBigEndian => site.apply(|[]| cfg!(target_endian = "big")),
        OsSleep => site.with_machine(|it, [seconds]| os::sleep(seconds.as_float(), it.interrupt)),
        OsReserveStack => site.with_machine(|it, [depth]| it.stack.reserve(depth.as_index())),

        ForeignFind => site.apply(|[library, symbol]| {
            let found = native::foreign::find(library.as_text().as_str(), symbol.as_text().as_str());
            found.unwrap_or_else(|missing| missing as i64)
        }),
        ForeignPassWord => {
            site.with_machine(|it, [word, size]| it.foreign.pass(Argument::word(word.word(), size.as_index())))
        }
        ForeignPassFloat => {
            site.with_machine(|it, [x, size]| it.foreign.pass(foreign::float_argument(x.as_float(), size.as_index())))
        }
        ForeignLend => {
            let element = foreign::Element::of(site.element_kind());
            site.with_machine(move |it, [items]| it.foreign.lend(items, element))
        }
        ForeignCall => site.with_machine(|it, [address]| it.foreign.call(address.as_size())),
        ForeignCallFloat => {
            site.with_machine(|it, [address, size]| it.foreign.call_for_float(address.as_size(), size.as_index()))
        }
        ForeignReclaim => {
            let element = foreign::Element::of(site.element_kind());
            site.with_machine(move |it, [items]| it.foreign.reclaim(items, element))
        }
        ForeignText => site.apply(|[address]| foreign::text_at(address.word())),

        TapeTakeChoice | TapeTakeCount | TapeTakeInt | TapeTakeFloat | TapeTakeStr | TapeTakeBytes | TapePutChoice
        | TapePutCount | TapePutInt | TapePutFloat | TapePutStr | TapePutBytes | TapePutArgument | TapeShare => {
            unreachable!("an extension is only ever compiled")
        }
    }
}

fn bytes_read(data: Result<Vec<u8>, Stop>) -> Outcome {
    Ok(Value::bytes(data?)?)
}
