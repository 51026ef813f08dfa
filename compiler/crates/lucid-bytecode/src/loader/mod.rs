//! Turns a module into machine code in this process, with Cranelift, and runs it on the linked runtime.
//!
//! Code is written to pages that cannot be executed, which then become executable and cannot be written.

mod function;
mod instruction;
mod target;

use cranelift_codegen::control::ControlPlane;
use cranelift_codegen::{Context, ir};
use cranelift_entity::EntityRef;
use cranelift_jit::{ArenaMemoryProvider, JITBuilder, JITModule};
use cranelift_module::{FuncId, Linkage, Module as _, ModuleReloc};
use lucid_mir::analysis::CallGraph;
use lucid_mir::ir::{Function, FunctionId, Module};
use lucid_native::guest::Guest;
pub use lucid_native::guest::Streams;
use std::fmt::Display;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use target::Target;

/// With fewer values than this in a program, a thread costs more than it saves.
const VALUES_PER_THREAD: usize = 1000;
/// A whole cache line, so that a function's speed does not depend on the size of the one before it.
const FUNCTION_ALIGNMENT: usize = 64;
/// What `cranelift-jit` keeps beside a function for each call that might not reach its target on ARM64.
const VENEER_SIZE: usize = 24;

/// Why a verified module did not become machine code.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    /// The machine is not one that the loader has code for, or it gave no memory that can be executed.
    Machine(String),
    /// The module calls something that the runtime lacks, or Cranelift refused it. No compiler's module does this.
    Translation(String),
}

/// A program that is ready to run, any number of times.
pub struct Executable {
    /// Absent only while it is dropped.
    memory: Option<JITModule>,
    entry: *const u8,
    /// The code holds the addresses of its data.
    module: Module,
}

struct MachineCode {
    id: FunctionId,
    signature: ir::Signature,
    bytes: Vec<u8>,
    calls: Vec<ModuleReloc>,
}

impl Executable {
    /// Takes a module at the end of the managed stage.
    pub fn load(module: Module, options: &lucid_mir::Options) -> Result<Executable, Failure> {
        let module = lucid_mir::count_and_expand(module, options);
        let target = Target::host(options.verify)?;
        let functions = compile_all(&module, &target)?;
        let memory = link(&functions, &module, &target)?;
        let entry = memory.get_finalized_function(FuncId::new(module.main.index()));
        Ok(Executable { memory: Some(memory), entry, module })
    }

    /// Gives the exit status. The first argument is the program's name. With no `streams`, the run takes those of the
    /// process and is meant as its last act, since it frees nothing.
    pub fn run(&self, arguments: &[String], streams: Option<&mut dyn Streams>) -> u8 {
        // SAFETY: the code was made from the module that gave this image, and `self` keeps both alive. That the
        // module itself is sound is what trusting a bundle means.
        unsafe { Guest { image: &self.module.image, entry: self.entry }.run(arguments, streams) }
    }
}

impl Drop for Executable {
    fn drop(&mut self) {
        if let Some(memory) = self.memory.take() {
            // SAFETY: a run borrows `self` until its thread has ended, so none of the code is in use.
            unsafe { memory.free_memory() }
        }
    }
}

/// The largest functions go first, so that the threads end together.
fn compile_all(module: &Module, target: &Target) -> Result<Vec<MachineCode>, Failure> {
    let size = |id: FunctionId| module.functions[id].values.len();
    let mut queue: Vec<_> = CallGraph::new(module).reachable_from(module.main).iter().collect();
    queue.sort_by_key(|&id| std::cmp::Reverse(size(id)));
    let next = AtomicUsize::new(0);
    let work = || {
        let mut context = Context::new();
        let taken = std::iter::from_fn(|| queue.get(next.fetch_add(1, Ordering::Relaxed)));
        taken.map(|&id| compile(module, id, target, &mut context)).collect::<Vec<_>>()
    };
    let wanted = queue.iter().map(|&id| size(id)).sum::<usize>() / VALUES_PER_THREAD;
    let threads =
        if wanted > 1 { thread::available_parallelism().map_or(1, |cores| wanted.min(cores.get())) } else { 1 };
    let compiled = thread::scope(|scope| {
        // If the system refuses a thread, the others do its share.
        let helpers: Vec<_> =
            (1..threads).filter_map(|_| thread::Builder::new().spawn_scoped(scope, work).ok()).collect();
        let own = work();
        let theirs = helpers.into_iter().map(|it| it.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        own.into_iter().chain(theirs.flatten()).collect::<Result<Vec<_>, _>>()
    });
    let mut functions = compiled?;
    functions.sort_by_key(|function| function.id);
    Ok(functions)
}

fn compile(module: &Module, id: FunctionId, target: &Target, context: &mut Context) -> Result<MachineCode, Failure> {
    context.clear();
    function::translate(module, id, target, &mut context.func)?;
    let isa = target.for_function(&module.functions[id]);
    context.compile(isa, &mut ControlPlane::default()).map_err(|error| untranslatable(format!("{:?}", error.inner)))?;
    let code = context.compiled_code().expect("it has just been compiled");
    let call = |call| ModuleReloc::from_mach_reloc(call, &context.func, FuncId::new(id.index()));
    let calls = code.buffer.relocs().iter().map(call).collect();
    Ok(MachineCode { id, signature: context.func.signature.clone(), bytes: code.code_buffer().to_vec(), calls })
}

/// One region holds all the code, so every call can be a near one. A function keeps its number from MIR.
fn link(functions: &[MachineCode], module: &Module, target: &Target) -> Result<JITModule, Failure> {
    let sizes = functions.iter().map(|it| it.bytes.len() + it.calls.len() * VENEER_SIZE + FUNCTION_ALIGNMENT);
    // The region is only reserved. It grows by a function's size in whole pages, however little of that is needed.
    let arena = ArenaMemoryProvider::new_with_size(2 * sizes.sum::<usize>() + (1 << 20)).map_err(unsupported)?;
    let mut builder = JITBuilder::with_isa(target.optimising(), cranelift_module::default_libcall_names());
    builder.memory_provider(Box::new(arena));
    let mut memory = JITModule::new(builder);
    let mut functions = functions.iter().peekable();
    let unused = ir::Signature::new(memory.isa().default_call_conv());
    for (id, Function { name, .. }) in &module.functions {
        let function = functions.next_if(|function| function.id == id);
        // `perf` shows this name.
        let name = format!("{} ({id})", name.escape_debug());
        let signature = function.map_or(&unused, |it| &it.signature);
        let id = memory.declare_function(&name, Linkage::Local, signature).map_err(unsupported)?;
        if let Some(MachineCode { bytes, calls, .. }) = function {
            memory.define_function_bytes(id, FUNCTION_ALIGNMENT as u64, bytes, calls).map_err(unsupported)?;
        }
    }
    memory.finalize_definitions().map_err(unsupported)?;
    Ok(memory)
}

fn unsupported(error: impl Display) -> Failure {
    Failure::Machine(error.to_string())
}

fn untranslatable(error: impl Display) -> Failure {
    Failure::Translation(error.to_string())
}
