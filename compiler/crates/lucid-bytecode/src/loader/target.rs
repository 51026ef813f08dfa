//! Cranelift's settings for this machine.

use super::{Failure, unsupported};
use cranelift_codegen::ir::{AbiParam, Signature, types};
use cranelift_codegen::isa::{CallConv, OwnedTargetIsa, TargetIsa};
use cranelift_codegen::settings::{self, Configurable};
use lucid_mir::ir::{Function, FunctionId, Module, Type};

const SETTINGS: &[(&str, &str)] = &[
    // A record comes back as its fields, of which there may be more than registers.
    ("enable_multi_ret_implicit_sret", "true"),
    // Windows grows a stack one page at a time, so a large frame must touch its pages in order.
    ("enable_probestack", "true"),
    ("probestack_strategy", "inline"),
    // Lucid's exceptions are returned, not unwound.
    ("unwind_info", "false"),
];

pub(super) struct Target {
    optimising: OwnedTargetIsa,
    quick: OwnedTargetIsa,
}

impl Target {
    pub(super) fn host(verifies: bool) -> Result<Target, Failure> {
        let isa = |level, allocator| {
            let verifies = if verifies { "true" } else { "false" };
            let chosen = [("opt_level", level), ("regalloc_algorithm", allocator), ("enable_verifier", verifies)];
            let mut flags = settings::builder();
            for (name, value) in SETTINGS.iter().chain(&chosen) {
                flags.set(name, value).expect("Cranelift has this setting");
            }
            cranelift_native::builder().map_err(unsupported)?.finish(settings::Flags::new(flags)).map_err(unsupported)
        };
        Ok(Target { optimising: isa("speed", "backtracking")?, quick: isa("none", "single_pass")? })
    }

    pub(super) fn optimising(&self) -> OwnedTargetIsa {
        self.optimising.clone()
    }

    /// A function that seldom runs is not worth optimising.
    pub(super) fn for_function(&self, function: &Function) -> &dyn TargetIsa {
        if function.blocks[function.entry].is_cold { &*self.quick } else { &*self.optimising }
    }

    /// How C takes and gives these.
    pub(super) fn c_signature(&self, parameters: &[Type], results: &[Type]) -> Signature {
        let convert = |types: &[Type]| types.iter().map(|&ty| AbiParam::new(machine_type(ty))).collect();
        let call_conv = self.optimising.default_call_conv();
        Signature { params: convert(parameters), returns: convert(results), call_conv }
    }

    /// The context comes first. Only `main` is called from C, so the others can have more registers for results.
    pub(super) fn signature(&self, module: &Module, id: FunctionId) -> Signature {
        let function = &module.functions[id];
        let parameters = [vec![Type::Address], function.parameter_types()].concat();
        let signature = self.c_signature(&parameters, &function.results);
        if id == module.main { signature } else { Signature { call_conv: CallConv::Tail, ..signature } }
    }
}

/// A `Bool` is 0 or 1.
pub(super) fn machine_type(ty: Type) -> types::Type {
    match ty {
        Type::Bool => types::I8,
        Type::Word | Type::Address => types::I64,
        Type::Float32 => types::F32,
        Type::Float => types::F64,
        Type::Int | Type::Ref => unreachable!("expansion leaves no counted type"),
    }
}
