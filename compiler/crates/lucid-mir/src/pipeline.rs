//! The order of all passes.
//!
//! Functions are taken callees first. Two sweeps inline and remove abstraction, and a third tunes integers and loops.

use crate::analysis::{CallGraph, Cfg, Dominators, Loops, Writes, pure_functions};
use crate::ir::*;
use crate::passes::fast_copy::Extent;
use crate::passes::inline::{Profile, Sweep};
use crate::passes::unwinding::Exits;
use crate::passes::*;
use crate::verify::{verify, verify_function};
use crate::{Options, Pass};
use cranelift_entity::{EntitySet, SecondaryMap};

/// How often one sweep may inline into a function. Each round resolves one more layer of iterators or closures.
const INLINING_ROUNDS: usize = 12;
/// How often threading and scalar replacement may each open the way for the other.
const CLEANING_ROUNDS: usize = 4;
/// How many levels of its own calls a recursive function may take in.
const UNROLLING_ROUNDS: usize = 3;

/// Takes a whole program to the expanded stage, ready for a back end.
pub fn compile(program: &lucid_core::Program, options: &Options) -> Module {
    count_and_expand(lower_and_optimise(program, options), options)
}

/// Takes a module from the end of the managed stage to the expanded one.
pub fn count_and_expand(mut module: Module, options: &Options) -> Module {
    crate::counts::insert(&mut module);
    check(&module, options, "counts");
    crate::expand::expand(&mut module, options);
    check(&module, options, "expand");
    module
}

/// Takes a whole program to the end of the managed stage.
pub fn lower_and_optimise(program: &lucid_core::Program, options: &Options) -> Module {
    let unboxed = (!options.disabled.contains(&Pass::Unbox)).then(|| crate::unbox::run(program));
    let program = unboxed.as_ref().unwrap_or(program);
    let mut module = match (!options.disabled.contains(&Pass::Outline)).then(|| crate::outline::run(program)).flatten()
    {
        Some((program, pieces)) => crate::lower::lower(&program, &pieces),
        None => crate::lower::lower(program, &Default::default()),
    };
    check(&module, options, "lower");
    optimise(&mut module, options);
    module
}

/// Runs the passes of the managed stage.
pub fn optimise(module: &mut Module, options: &Options) {
    for sweep in [Sweep::Early, Sweep::Late] {
        run_on_module(module, options, Pass::Rarity, rarity::run);
        Optimiser::new(module, options).inline_all(sweep);
        run_on_module(module, options, Pass::Prune, prune::run);
    }
    run_on_module(module, options, Pass::Rarity, rarity::run);
    run_on_module(module, options, Pass::Acyclic, acyclic::run);
    run_on_module(module, options, Pass::Families, families::run);
    run_on_module(module, options, Pass::Bounds, bounds::run);
    let dice = options.force_exits.then(|| module.slots.push(Slot { name: "dice".into(), storage: Storage::Word }));
    module.globals.extend(dice);
    let mut optimiser = Optimiser::new(module, options);
    for id in optimiser.module.functions.keys() {
        optimiser.edit(id, |job| job.tune(dice));
    }
}

fn run_on_module(module: &mut Module, options: &Options, pass: Pass, work: fn(&mut Module)) {
    if !options.disabled.contains(&pass) {
        work(module);
        check(module, options, pass.name());
    }
}

fn check(module: &Module, options: &Options, pass: &str) {
    if options.verify {
        verify(module).unwrap_or_else(|violation| panic!("invalid MIR after `{pass}`: {violation}"));
    }
}

/// The state of one sweep.
struct Optimiser<'a> {
    module: &'a mut Module,
    options: &'a Options,
    calls: CallGraph,
    writes: Writes,
    pure: EntitySet<FunctionId>,
    busy: EntitySet<FunctionId>,
    exits: SecondaryMap<FunctionId, Exits>,
    profiles: SecondaryMap<FunctionId, Option<Profile>>,
}

impl<'a> Optimiser<'a> {
    fn new(module: &'a mut Module, options: &'a Options) -> Self {
        let calls = CallGraph::new(module);
        let (writes, busy) = (Writes::new(module, &calls), find_busy(module, &calls));
        let (pure, exits, profiles) = (pure_functions(module, &calls), SecondaryMap::new(), SecondaryMap::new());
        Optimiser { module, options, calls, writes, pure, busy, exits, profiles }
    }

    fn inline_all(&mut self, sweep: Sweep) {
        for component in self.calls.components().to_vec() {
            if self.calls.is_recursive(component[0]) {
                for &id in &component {
                    self.edit(id, |job| job.simplify());
                    self.profiles[id] = Some(Profile::new(&self.module.functions[id], self.module));
                }
                unwinding::find_exits(self.module, &component, &mut self.exits);
            }
            for &id in &component {
                self.edit(id, |job| job.flatten(sweep));
                self.profiles[id] = Some(Profile::new(&self.module.functions[id], self.module));
            }
            unwinding::find_exits(self.module, &component, &mut self.exits);
        }
    }

    /// Meanwhile the module holds an empty function of the same signature.
    fn edit(&mut self, id: FunctionId, work: impl FnOnce(&mut Job)) {
        let place = &mut self.module.functions[id];
        let stand_in = Function::new("", &place.parameter_types(), &place.results);
        let mut job = Job { id, function: std::mem::replace(place, stand_in), context: self };
        work(&mut job);
        self.module.functions[id] = job.function;
    }
}

/// The functions that are recursive, or that warm code calls from a loop or from another such function.
fn find_busy(module: &Module, calls: &CallGraph) -> EntitySet<FunctionId> {
    let mut busy = EntitySet::new();
    for &id in calls.components().iter().rev().flatten() {
        let function = &module.functions[id];
        let warm = Cfg::of_warm_blocks(function);
        let loops = Loops::new(&warm, &Dominators::new(&warm));
        busy.extend(calls.is_recursive(id).then_some(id));
        let is_busy = busy.contains(id);
        let often = warm.order().iter().filter(|&&block| is_busy || loops.depth(block) > 0);
        busy.extend(often.flat_map(|&block| function.blocks[block].callees()));
    }
    busy
}

/// The work on one function.
struct Job<'a> {
    id: FunctionId,
    function: Function,
    context: &'a Optimiser<'a>,
}

impl Job<'_> {
    /// Removes calls, objects and tests of tags.
    fn flatten(&mut self, sweep: Sweep) {
        let Optimiser { module, calls, profiles, busy, .. } = self.context;
        let context =
            inline::Context { module, calls, profiles, sweep, caller: self.id, caller_is_busy: busy.contains(self.id) };
        self.simplify();
        self.run(Pass::Unwinding, |function| unwinding::run(function, &self.context.exits));
        if self.function.blocks[self.function.entry].is_cold {
            self.run(Pass::Inline, |function| inline::run(function, &context, &mut inline::History::new()));
            self.simplify();
            return self.number();
        }
        self.run(Pass::Temperature, temperature::run);
        let mut history = inline::History::new();
        for round in 0..INLINING_ROUNDS {
            let inlined = self.run(Pass::Inline, |function| inline::run(function, &context, &mut history));
            if !inlined && round > 0 {
                break;
            }
            self.clean();
        }
    }

    fn clean(&mut self) {
        let Optimiser { module, exits, .. } = self.context;
        self.run(Pass::Unwinding, |function| unwinding::run(function, exits));
        self.simplify();
        self.number();
        for _ in 0..CLEANING_ROUNDS {
            let changed = self.run_and_simplify(Pass::Thread, thread::run)
                | self.run_and_simplify(Pass::Devirtualise, devirtualise::run)
                | self.run_and_simplify(Pass::Scalars, |function| scalars::run(function, module))
                | self.run_and_simplify(Pass::Literals, |function| literals::run(function, module));
            if !changed {
                break;
            }
        }
        self.run(Pass::Temperature, temperature::run);
    }

    fn unroll_recursion(&mut self) {
        let id = self.id;
        if !self.context.calls.callees(id).contains(&id) {
            return;
        }
        let original = self.function.clone();
        for _ in 0..UNROLLING_ROUNDS {
            if !self.run(Pass::Inline, |function| inline::unroll_recursion(function, id, &original)) {
                break;
            }
            self.clean();
        }
    }

    /// Turns ints into words, and takes work out of loops.
    fn tune(&mut self, dice: Option<SlotId>) {
        let Optimiser { calls, writes, busy, .. } = self.context;
        let id = self.id;
        self.simplify();
        if self.function.blocks[self.function.entry].is_cold {
            self.ranges();
            return self.run(Pass::Place, place::run);
        }
        self.unroll_recursion();
        self.ranges();
        if self.run_and_simplify(Pass::Modular, modular::run) {
            self.ranges();
        }
        self.run_and_simplify(Pass::Thread, thread::run);
        self.run(Pass::Temperature, temperature::run);
        self.hoist();
        let has_loop = Cfg::of_warm_blocks(&self.function).has_cycle();
        let is_whole = calls.is_recursive(id) || busy.contains(id) && !has_loop;
        let extent = if is_whole { Extent::WholeFunction } else { Extent::Loops };
        if self.run_and_simplify(Pass::FastCopy, |function| fast_copy::run(function, extent, dice)) {
            // The first run makes words, and the second relates them to each other.
            self.ranges();
            self.ranges();
            self.hoist();
        }
        if self.run_and_simplify(Pass::Version, |function| version::run(function, writes)) {
            self.number();
            self.ranges();
            self.hoist();
        }
        self.run(Pass::Exchange, |function| exchange::run(function, writes));
        self.simplify();
        self.run_and_simplify(Pass::Select, select::run);
        self.run(Pass::Place, place::run);
    }

    fn simplify(&mut self) {
        self.run(Pass::Simplify, simplify::run);
    }

    fn number(&mut self) {
        let Optimiser { module, writes, pure, .. } = self.context;
        self.run(Pass::Number, |function| number::run(function, module, writes, pure));
        self.simplify();
    }

    fn ranges(&mut self) {
        let module = &*self.context.module;
        self.run(Pass::Ranges, |function| ranges::run(function, module));
        self.simplify();
        self.number();
    }

    fn hoist(&mut self) {
        let writes = &self.context.writes;
        if self.run(Pass::Hoist, |function| hoist::run(function, writes)) {
            self.number();
        }
    }

    fn run_and_simplify(&mut self, pass: Pass, work: impl FnOnce(&mut Function) -> bool) -> bool {
        let changed = self.run(pass, work);
        if changed {
            self.simplify();
        }
        changed
    }

    fn run<Outcome: Default>(&mut self, pass: Pass, work: impl FnOnce(&mut Function) -> Outcome) -> Outcome {
        let Optimiser { module, options, .. } = self.context;
        if options.disabled.contains(&pass) {
            return Outcome::default();
        }
        let outcome = work(&mut self.function);
        if options.verify {
            verify_function(module, &self.function)
                .unwrap_or_else(|violation| panic!("invalid MIR after `{}`: {violation}", pass.name()));
        }
        outcome
    }
}
