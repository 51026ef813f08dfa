//! The command line of each family of compilers.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::{Backend, BuildOptions, Cpu, Sanitizer};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Family {
    /// gcc, clang, and whatever else takes their flags.
    Gnu(System),
    /// Microsoft's `cl`, and `clang-cl`.
    Microsoft,
}

/// The system that the executable is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum System {
    Unix,
    Apple,
    Windows,
}

#[derive(Clone, Copy)]
pub(super) enum Job<'a> {
    Runtime,
    Executable { language: Backend, objects: &'a [PathBuf] },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Product {
    Executable,
    /// A shared library that CPython loads.
    Extension,
}

impl Product {
    /// An extension leaves Python's functions to be found when it is loaded. Its own must not be, since the host has a
    /// `main` too.
    pub(super) fn flags(self, family: Family, job: Job) -> &'static [&'static str] {
        match (self, job, family) {
            (Product::Executable, ..) => &[],
            (_, Job::Runtime, _) => &["-fPIC", "-fvisibility=hidden", "-fno-plt"],
            (.., Family::Gnu(System::Apple)) => &["-bundle", "-Wl,-undefined,dynamic_lookup"],
            _ => &["-fPIC", "-fvisibility=hidden", "-shared", "-Wl,-Bsymbolic"],
        }
    }
}

/// On ARM, `-march` chooses the instructions but does not tune for them.
const NATIVE_CPU_FLAG: &str = if cfg!(target_arch = "aarch64") { "-mcpu=native" } else { "-march=native" };

impl Family {
    /// By the words of the command, since asking the compiler would cost a process on every run. A cross compiler
    /// has its target in its name or in a flag.
    pub(super) fn of(program: &Path, arguments: &[String]) -> Family {
        let name = |word: &Path| word.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let names: Vec<_> = [program].into_iter().chain(arguments.iter().map(Path::new)).map(name).collect();
        let mentions = |part| names.iter().any(|name| name.contains(part));
        if names.iter().any(|name| matches!(name.trim_end_matches(".exe"), "cl" | "clang-cl")) {
            Family::Microsoft
        } else if cfg!(windows) || mentions("mingw") || mentions("-windows") {
            Family::Gnu(System::Windows)
        } else if cfg!(target_vendor = "apple") || mentions("-apple-") {
            Family::Gnu(System::Apple)
        } else {
            Family::Gnu(System::Unix)
        }
    }

    pub(super) fn is_for_windows(self) -> bool {
        matches!(self, Family::Microsoft | Family::Gnu(System::Windows))
    }

    /// The flag of Lucid's that this family has nothing for, if the options hold one.
    pub(super) fn unsupported_flag(self, options: &BuildOptions) -> Option<&'static str> {
        match self {
            Family::Microsoft if options.backend == Backend::Llvm => Some("--backend llvm"),
            Family::Microsoft if options.cpu == Cpu::Native => Some("--cpu native"),
            _ if self.is_for_windows() && !options.sanitizers.is_empty() => Some("--sanitize"),
            Family::Gnu(System::Apple) if options.links_statically => Some("--static"),
            _ => None,
        }
    }

    pub(super) fn arguments(self, job: Job, options: &BuildOptions, source: &Path, output: &Path) -> Vec<OsString> {
        let joined = |flag: &str, path: &Path| OsString::from_iter([flag.as_ref(), path.as_os_str()]);
        let (flags, mut paths) = match (self, job) {
            (Family::Gnu(system), _) => (gnu_flags(system, job, options), vec!["-o".into(), output.into()]),
            (Family::Microsoft, Job::Runtime) => (microsoft_flags(job, options), vec![joined("/Fo", output)]),
            // Its own object would otherwise land in the user's folder.
            (Family::Microsoft, _) => (
                microsoft_flags(job, options),
                vec![joined("/Fe", output), joined("/Fo", &output.with_extension("obj"))],
            ),
        };
        paths.push(source.into());
        if let Job::Executable { objects, .. } = job {
            paths.extend(objects.iter().map(OsString::from));
        }
        // A library comes after the objects that use it.
        let (libraries, flags): (Vec<_>, Vec<_>) = flags.into_iter().partition(|flag| flag.starts_with("-l"));
        flags.into_iter().map(OsString::from).chain(paths).chain(libraries.into_iter().map(OsString::from)).collect()
    }
}

fn gnu_flags(system: System, job: Job, options: &BuildOptions) -> Vec<&'static str> {
    // Contraction would fuse float operations and change results. Nothing reads `errno` after a math function, and
    // saying so turns `sqrt` into one instruction.
    let is_sanitized = !options.sanitizers.is_empty();
    let mut flags = vec!["-std=c99", if is_sanitized { "-O0" } else { "-O3" }, "-ffp-contract=off", "-fno-math-errno"];
    flags.extend(options.sanitizers.iter().flat_map(|sanitizer| match sanitizer {
        Sanitizer::Address => &["-fsanitize=address", "-DLUCID_CHECK_HEAP"][..],
        // gcc's record of the calls in progress has room for fewer than a program may nest.
        Sanitizer::Thread => &["-fsanitize=thread", "--param=tsan-instrument-func-entry-exit=0"],
        Sanitizer::Undefined => &["-fsanitize=undefined", "-fno-sanitize-recover=undefined"],
    }));
    flags.extend((system != System::Windows).then_some("-pthread"));
    flags.extend((options.cpu == Cpu::Native).then_some(NATIVE_CPU_FLAG));
    flags.extend(options.debug.then_some("-fno-omit-frame-pointer"));
    let Job::Executable { language, .. } = job else {
        // The runtime stays out of link-time optimisation, which would compile it again for every program, and has no
        // lines, since its source is not kept. A section per function lets the linker drop what a program does not use.
        return [flags, vec!["-c", "-ffunction-sections", "-fdata-sections"]].concat();
    };
    flags.push(match language {
        _ if options.debug => "-g",
        Backend::C if !is_sanitized => "-flto",
        _ => "-fno-lto",
    });
    // The text names no target, and clang remarks on supplying its own.
    flags.extend((language == Backend::Llvm).then_some("-Wno-override-module"));
    flags.extend(options.links_statically.then_some("-static"));
    flags.extend([if system == System::Apple { "-Wl,-dead_strip" } else { "-Wl,--gc-sections" }, "-lm"]);
    // Before version 2.34, glibc has `dlopen` in a library of its own.
    flags.extend((system == System::Unix && cfg!(target_os = "linux")).then_some("-ldl"));
    flags
}

/// Without `/utf-8`, `cl` reads the source in the system's code page. `/MT` always links the C library in, since a
/// machine may lack its DLL.
fn microsoft_flags(job: Job, options: &BuildOptions) -> Vec<&'static str> {
    let mut flags = vec!["/nologo", "/utf-8", "/std:c11", "/O2", "/fp:precise", "/Gy", "/MT"];
    match job {
        Job::Runtime => flags.push("/c"),
        Job::Executable { .. } => flags.extend(options.debug.then_some("/Z7")),
    }
    flags
}
