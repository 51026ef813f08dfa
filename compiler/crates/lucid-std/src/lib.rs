//! The standard library, as Lucid source, and the one table of primitives that it is written over.
//!
//! This crate takes nothing and gives text and tables. It never knows an engine: what a primitive means is stated
//! here once, and each engine implements it.

mod fault;
mod intrinsic;
mod primitive;
mod signature;

pub use fault::Fault;
pub use intrinsic::Intrinsic;
pub use primitive::Primitive;
pub use signature::{Effect, Kind, Signature, primitive_declarations};

/// One file of the library.
#[derive(Clone, Copy, Debug)]
pub struct LibraryFile {
    /// The path shown in messages, such as `prelude/int.lucid`.
    pub path: &'static str,
    pub text: &'static str,
}

macro_rules! library_file {
    ($path:literal) => {
        LibraryFile { path: $path, text: include_str!(concat!("../library/", $path)) }
    };
}

/// The files that together make the prelude. They share one namespace.
pub const PRELUDE: &[LibraryFile] = &[
    library_file!("prelude/arithmetic.lucid"),
    library_file!("prelude/binary.lucid"),
    library_file!("prelude/bool.lucid"),
    library_file!("prelude/bytes.lucid"),
    library_file!("prelude/complex.lucid"),
    library_file!("prelude/dict.lucid"),
    library_file!("prelude/dict_views.lucid"),
    library_file!("prelude/encodings.lucid"),
    library_file!("prelude/exceptions.lucid"),
    library_file!("prelude/exit.lucid"),
    library_file!("prelude/extension.lucid"),
    library_file!("prelude/testing.lucid"),
    library_file!("prelude/extremes.lucid"),
    library_file!("prelude/files.lucid"),
    library_file!("prelude/float.lucid"),
    library_file!("prelude/float32.lucid"),
    library_file!("prelude/foreign.lucid"),
    library_file!("prelude/format_number.lucid"),
    library_file!("prelude/format_spec.lucid"),
    library_file!("prelude/int.lucid"),
    library_file!("prelude/io.lucid"),
    library_file!("prelude/iteration.lucid"),
    library_file!("prelude/korean.lucid"),
    library_file!("prelude/list.lucid"),
    library_file!("prelude/machine_integers.lucid"),
    library_file!("prelude/number.lucid"),
    library_file!("prelude/number_text.lucid"),
    library_file!("prelude/os_errors.lucid"),
    library_file!("prelude/positions.lucid"),
    library_file!("prelude/range.lucid"),
    library_file!("prelude/set.lucid"),
    library_file!("prelude/showing.lucid"),
    library_file!("prelude/sort.lucid"),
    library_file!("prelude/str.lucid"),
    library_file!("prelude/str_chars.lucid"),
    library_file!("prelude/str_pieces.lucid"),
    library_file!("prelude/str_unicode.lucid"),
    library_file!("prelude/table.lucid"),
    library_file!("prelude/text_files.lucid"),
    library_file!("prelude/totals.lucid"),
    library_file!("prelude/traits.lucid"),
    library_file!("prelude/values.lucid"),
    library_file!("prelude/wide_encodings.lucid"),
];

macro_rules! modules {
    ($($name:literal: $($path:literal),+;)*) => { &[$(($name, &[$(library_file!($path)),+]),)*] };
}

/// The modules that a program may import, by name. The files of one share a namespace.
pub const MODULES: &[(&str, &[LibraryFile])] = modules! {
    "argparse": "argparse/argparse.lucid", "argparse/help.lucid";
    "assets": "assets.lucid";
    "bisect": "bisect.lucid";
    "collections": "collections/collections.lucid", "collections/counter.lucid", "collections/deque.lucid";
    "copy": "copy.lucid";
    "csv": "csv/csv.lucid", "csv/writing.lucid";
    "datetime": "datetime/dates.lucid", "datetime/moments.lucid", "datetime/durations.lucid", "datetime/iso.lucid";
    "fractions": "fractions.lucid";
    "functools": "functools.lucid";
    "heapq": "heapq.lucid";
    "io": "io.lucid";
    "itertools": "itertools/itertools.lucid", "itertools/combinatorics.lucid";
    "json": "json/json.lucid", "json/reading.lucid", "json/writing.lucid";
    "math": "math.lucid";
    "os": "os/os.lucid";
    "os.path": "os/path.lucid";
    "pathlib": "pathlib/pathlib.lucid", "pathlib/glob.lucid";
    "random": "random/random.lucid", "random/generator.lucid", "random/seeds.lucid";
    "re": "re/re.lucid", "re/pattern.lucid", "re/syntax.lucid", "re/characters.lucid", "re/compiling.lucid", "re/matching.lucid";
    "statistics": "statistics/statistics.lucid", "statistics/normal.lucid";
    "string": "string.lucid";
    "subprocess": "subprocess.lucid";
    "sys": "sys.lucid";
    "threading": "threading/threading.lucid", "threading/sharing.lucid", "threading/parallel.lucid";
    "time": "time.lucid";
};
