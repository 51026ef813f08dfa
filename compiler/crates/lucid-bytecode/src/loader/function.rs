//! The blocks and calls of one function. Both forms are SSA with block parameters, so they correspond one to one.

use super::target::{Target, machine_type};
use super::{Failure, untranslatable};
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self, BlockArg, InstBuilder, types};
use cranelift_entity::SecondaryMap;
use cranelift_entity::packed_option::PackedOption;
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext, Switch};
use lucid_mir::analysis::{Cfg, Dominators, Loops};
use lucid_mir::ir::*;
use rustc_hash::FxHashMap;

pub(super) struct Translator<'a> {
    module: &'a Module,
    target: &'a Target,
    loops: Loops,
    pub(super) code: FunctionBuilder<'a>,
    blocks: SecondaryMap<BlockId, PackedOption<ir::Block>>,
    values: SecondaryMap<ValueId, PackedOption<ir::Value>>,
    pub(super) context: ir::Value,
    callees: FxHashMap<FunctionId, ir::FuncRef>,
    /// The signature and address of each function of the runtime that has been called.
    imports: FxHashMap<&'static str, (ir::SigRef, i64)>,
}

pub(super) fn translate(
    module: &Module,
    id: FunctionId,
    target: &Target,
    out: &mut ir::Function,
) -> Result<(), Failure> {
    let function = &module.functions[id];
    let cfg = Cfg::new(function);
    out.signature = target.signature(module, id);
    let mut scratch = FunctionBuilderContext::new();
    let mut code = FunctionBuilder::new(out, &mut scratch);

    let (mut blocks, mut values) = (SecondaryMap::<_, PackedOption<_>>::new(), SecondaryMap::new());
    cfg.order().iter().for_each(|&block| blocks[block] = code.create_block().into());
    let context = code.append_block_param(blocks[function.entry].unwrap(), types::I64);
    for &id in cfg.order() {
        let (block, own) = (&function.blocks[id], blocks[id].unwrap());
        for &parameter in &block.parameters {
            values[parameter] = code.append_block_param(own, machine_type(function.ty(parameter))).into();
        }
        if block.is_cold && id != function.entry {
            code.set_cold_block(own);
        }
    }

    let (callees, imports) = Default::default();
    let loops = Loops::new(&cfg, &Dominators::new(&cfg));
    let mut translator = Translator { module, target, loops, code, blocks, values, context, callees, imports };
    cfg.order().iter().try_for_each(|&block| translator.block(function, block))?;
    translator.code.seal_all_blocks();
    translator.code.finalize(target.for_function(function).frontend_config());
    Ok(())
}

impl Translator<'_> {
    fn block(&mut self, function: &Function, id: BlockId) -> Result<(), Failure> {
        self.code.switch_to_block(self.blocks[id].unwrap());
        for inst in &function.blocks[id].insts {
            let operands = self.operands(&inst.operands);
            let results = match inst.op {
                Op::Call(callee) => self.call(callee, &operands),
                Op::Runtime(callee) => self.call_runtime(callee, &operands)?,
                _ => self.instruction(&inst.op, &operands),
            };
            inst.results.iter().zip(results).for_each(|(&result, value)| self.values[result] = value.into());
        }
        self.terminator(function, &function.blocks[id].terminator);
        Ok(())
    }

    fn operands(&self, values: &[ValueId]) -> Vec<ir::Value> {
        values.iter().map(|&value| self.values[value].unwrap()).collect()
    }

    fn call(&mut self, callee: FunctionId, arguments: &[ir::Value]) -> Vec<ir::Value> {
        let callee = *self.callees.entry(callee).or_insert_with(|| {
            let signature = self.code.import_signature(self.target.signature(self.module, callee));
            let name = self.code.func.declare_imported_user_function(ir::UserExternalName::new(0, callee.as_u32()));
            let name = ir::ExternalName::user(name);
            self.code.import_function(ir::ExtFuncData { name, signature, colocated: true, patchable: false })
        });
        let call = self.code.ins().call(callee, &[&[self.context], arguments].concat());
        self.code.inst_results(call).to_vec()
    }

    /// The runtime is already in memory, so its addresses are constants.
    fn call_runtime(&mut self, callee: RuntimeFunction, arguments: &[ir::Value]) -> Result<Vec<ir::Value>, Failure> {
        let RuntimeFunction { symbol, parameters, result } = callee;
        if !self.imports.contains_key(symbol) {
            let address = lucid_native::guest::find_function(symbol)
                .ok_or_else(|| untranslatable(format!("the runtime has no `{symbol}`")))?;
            let signature = self.code.import_signature(self.target.c_signature(parameters, result.as_slice()));
            self.imports.insert(symbol, (signature, address.expose_provenance() as i64));
        }
        let (signature, address) = self.imports[symbol];
        let address = self.code.ins().iconst(types::I64, address);
        let call = self.code.ins().call_indirect(signature, address, arguments);
        Ok(self.code.inst_results(call).to_vec())
    }

    fn terminator(&mut self, function: &Function, terminator: &Terminator) {
        let operands = self.operands(terminator.own_operands());
        match terminator {
            Terminator::Jump(edge) => self.jump(edge),
            Terminator::Branch { then, otherwise, .. } => self.branch(function, operands[0], then, otherwise),
            Terminator::Switch { cases, otherwise, .. } => self.switch(operands[0], cases, otherwise),
            Terminator::Return(_) => _ = self.code.ins().return_(&operands),
            Terminator::Unreachable => _ = self.code.ins().trap(ir::TrapCode::unwrap_user(1)),
            terminator => unreachable!("expansion leaves no `{terminator}`"),
        }
    }

    /// Cranelift lays out the second side next, and its register allocator reads loops from that order. So that side
    /// is the likelier one: a loop then lies in one piece, with its exits and rare paths after it.
    fn branch(&mut self, function: &Function, condition: ir::Value, then: &Edge, otherwise: &Edge) {
        let likelihood = |edge: &Edge| (!function.blocks[edge.block].is_cold, self.loops.depth(edge.block));
        // Negating a comparison of floats costs instructions, so it takes a better reason than the source's order.
        let flow = &self.code.func.dfg;
        let is_of_floats =
            flow.value_def(condition).inst().is_some_and(|it| flow.insts[it].opcode() == ir::Opcode::Fcmp);
        let order = likelihood(then).cmp(&likelihood(otherwise));
        let (condition, first, second) = if order.is_gt() || order.is_eq() && !is_of_floats {
            (self.code.ins().icmp_imm_u(IntCC::Equal, condition, 0), self.edge(otherwise), self.edge(then))
        } else {
            (condition, self.edge(then), self.edge(otherwise))
        };
        self.code.ins().brif(condition, first.0, &first.1, second.0, &second.1);
    }

    fn edge(&self, edge: &Edge) -> (ir::Block, Vec<BlockArg>) {
        (self.blocks[edge.block].unwrap(), self.operands(&edge.arguments).into_iter().map(BlockArg::from).collect())
    }

    fn jump(&mut self, edge: &Edge) {
        let (block, arguments) = self.edge(edge);
        self.code.ins().jump(block, &arguments);
    }

    /// Cranelift's switch passes no arguments, so an edge that has some takes a detour through a block of its own.
    fn switch(&mut self, value: ir::Value, cases: &[(i64, Edge)], otherwise: &Edge) {
        let mut detours = Vec::new();
        let mut target = |edge| match edge {
            &Edge { block, ref arguments } if arguments.is_empty() => self.blocks[block].unwrap(),
            _ => detours.push_mut((self.code.create_block(), edge)).0,
        };
        let mut switch = Switch::new();
        cases.iter().for_each(|(case, edge)| switch.set_entry(case.cast_unsigned().into(), target(edge)));
        let otherwise = target(otherwise);
        switch.emit(&mut self.code, value, otherwise);
        for (detour, edge) in detours {
            self.code.switch_to_block(detour);
            self.jump(edge);
        }
    }
}
