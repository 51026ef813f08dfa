//! Inlining. The C compiler inlines too, but too late to remove a tag, a check, a count or an allocation.
//!
//! Callees are optimised before their callers, so a size is that of the code that would really be copied. The limit
//! rises for a call that runs often, and most of all where an object that the caller makes goes into the callee, or
//! one that the callee makes comes out, since scalar replacement can only work within one function.
//!
//! One run inlines one level. The driver cleans up and runs it again, so that a virtual call whose receiver has just
//! become known is inlined in its turn.

mod profile;
mod splice;

pub(crate) use profile::{Profile, size_from};

use crate::analysis::{CallGraph, Cfg, Dominators, Loops, Objects};
use crate::ir::*;
use crate::rewrite::split_block;
use cranelift_entity::{EntitySet, SecondaryMap};
use profile::is_object;
use splice::{Site, splice};

// The largest callee for each kind of call.
const WHEN_COLD: usize = 2;
const ALWAYS: usize = 10;
const ONCE_PER_CALL: usize = 20;
const OFTEN: usize = 90;
const TO_SAVE_AN_OBJECT: usize = 300;
const AT_ITS_ONLY_CALL: usize = 300;
/// In how many runs a recursive callee may be inlined, each of which brings new calls of it.
const RECURSIVE_RUNS: usize = 2;
/// The most that a function may grow to by being inlined into itself.
const UNROLLED_RECURSION: usize = 120;
/// A function of this size takes only what does not enlarge it much.
const FULL: usize = 2500;

/// The whole program is inlined twice.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Sweep {
    /// Leaves a virtual call with an unknown receiver alone, so that its function stays small enough to be inlined
    /// where the receiver is known.
    Early,
    Late,
}

pub(crate) struct Context<'a> {
    pub(crate) module: &'a Module,
    pub(crate) calls: &'a CallGraph,
    pub(crate) profiles: &'a SecondaryMap<FunctionId, Option<Profile>>,
    pub(crate) sweep: Sweep,
    pub(crate) caller: FunctionId,
    /// Whether the caller itself runs in a loop or a recursion.
    pub(crate) caller_is_busy: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Frequency {
    Cold,
    Once,
    Often,
}

/// The recursive callees that each earlier run inlined in the function, with the block at which their code started.
pub(crate) type History = Vec<(FunctionId, Option<BlockId>)>;

pub(crate) fn run(function: &mut Function, context: &Context, history: &mut History) -> bool {
    let cfg = Cfg::new(function);
    if cfg.order().iter().all(|&block| function.blocks[block].callees().next().is_none()) {
        return false;
    }
    let loops = Loops::new(&cfg, &Dominators::new(&cfg));
    let objects = Objects::new(function, &cfg);
    let mut size = size_from(function, function.entry);
    // The calls in the deepest loops get the first share of the room.
    let mut order = cfg.order().to_vec();
    order.sort_by_key(|&block| std::cmp::Reverse(loops.depth(block)));
    let (mut changed, earlier) = (false, history.len());
    for block in order {
        let frequency = match function.blocks[block].is_cold {
            true => Frequency::Cold,
            false if context.caller_is_busy || loops.depth(block) > 0 => Frequency::Often,
            false => Frequency::Once,
        };
        changed |= inline_in(function, block, |callee, arguments| {
            let (cost, first_way) = context.judge(callee, arguments, &objects, frequency)?;
            let entry = (callee, first_way.map(|edge| edge.block));
            let is_worn = history[..earlier].iter().filter(|&&seen| seen == entry).count() >= RECURSIVE_RUNS;
            (cost <= ALWAYS || size + cost <= FULL && !is_worn).then(|| {
                size += cost;
                if context.calls.is_recursive(callee) && !history[earlier..].contains(&entry) {
                    history.push(entry);
                }
                (&context.module.functions[callee], first_way)
            })
        });
    }
    changed
}

/// Inlines the `original` body of a small function at its calls of itself. That saves a level of calls, and tests the
/// base case without one.
pub(crate) fn unroll_recursion(function: &mut Function, id: FunctionId, original: &Function) -> bool {
    let cfg = Cfg::new(function);
    let warm: Vec<_> = cfg.order().iter().copied().filter(|&block| !function.blocks[block].is_cold).collect();
    let calls = warm.iter().flat_map(|&block| function.blocks[block].callees()).filter(|&callee| callee == id).count();
    let size = size_from(function, function.entry) + calls * size_from(original, original.entry);
    if calls == 0 || cfg.has_cycle() || size > UNROLLED_RECURSION {
        return false;
    }
    for block in warm {
        inline_in(function, block, |callee, _| (callee == id).then_some((original, None)));
    }
    true
}

/// Inlines the calls in one block for which `choose` gives a body. It goes backwards, so that splitting is linear.
fn inline_in<'a>(
    function: &mut Function,
    block: BlockId,
    mut choose: impl FnMut(FunctionId, &[ValueId]) -> Option<(&'a Function, Option<&'a Edge>)>,
) -> bool {
    let mut changed = false;
    if let Terminator::Invoke { function: callee, ref arguments, normal, error, origin } =
        function.blocks[block].terminator
        && let Some((body, first_way)) = choose(callee, arguments)
    {
        let site = Site { block, arguments: arguments.clone(), normal, error: Some(error), origin };
        splice(function, &site, body, first_way);
        changed = true;
    }
    for index in (0..function.blocks[block].insts.len()).rev() {
        if let Inst { op: Op::Call(callee), operands, .. } = &function.blocks[block].insts[index]
            && let Some((body, first_way)) = choose(*callee, operands)
        {
            let normal = split_block(function, block, index + 1);
            let call = function.blocks[block].insts.remove(index);
            function.blocks[normal].parameters = call.results.to_vec();
            let site = Site { block, arguments: call.operands, normal, error: None, origin: call.origin };
            splice(function, &site, body, first_way);
            changed = true;
        }
    }
    changed
}

impl<'a> Context<'a> {
    /// If the call should be inlined: the size that it adds, and which way the callee's first switch goes.
    fn judge(
        &self,
        callee: FunctionId,
        arguments: &[ValueId],
        objects: &Objects,
        frequency: Frequency,
    ) -> Option<(usize, Option<&'a Edge>)> {
        let profile = self.profiles[callee].as_ref().filter(|_| callee != self.caller)?;
        let body = &self.module.functions[callee];
        let receiver_shape = profile.receiver.and_then(|index| objects.of(arguments[index]).shape());
        let first_way = receiver_shape.and_then(|shape| body.blocks[body.entry].terminator.edge_for_shape(shape));
        if profile.receiver.is_some() && first_way.is_none() && self.sweep == Sweep::Early {
            return None;
        }
        let size = first_way.map_or(profile.size, |edge| size_from(body, edge.block));
        let takes_new_object = arguments.iter().any(|&argument| is_object(self.module, objects.of(argument).shape()));
        let is_often = frequency == Frequency::Often;
        let calls_itself = first_way.is_none() && self.calls.callees(callee).contains(&callee);
        let limit = match frequency {
            Frequency::Cold => WHEN_COLD,
            _ if calls_itself && !takes_new_object => return None,
            _ if calls_itself && profile.receiver.is_none() => return None,
            // The object goes on into the recursion, as a parser does, so no amount of inlining would save it.
            _ if takes_new_object && profile.receiver.is_none() && self.recurses_directly(callee) => ONCE_PER_CALL,
            _ if takes_new_object && (is_often || profile.has_loop || first_way.is_some()) => TO_SAVE_AN_OBJECT,
            _ if self.calls.in_one_component(self.caller, callee) && profile.receiver.is_none() => ONCE_PER_CALL,
            Frequency::Once => ONCE_PER_CALL,
            // A loop is better left in a function of its own, where an overflow elsewhere cannot slow it down.
            _ if profile.has_loop => OFTEN / 2,
            _ if profile.returns_new_object => 2 * OFTEN,
            _ if self.sweep == Sweep::Late && self.calls.call_count(callee) == 1 => AT_ITS_ONLY_CALL,
            Frequency::Often => OFTEN,
        };
        (size <= limit).then_some((size, first_way))
    }

    /// Whether it can reach itself without a virtual call. Iterators that only might hold their own kind cannot.
    fn recurses_directly(&self, function: FunctionId) -> bool {
        let is_direct = |id: FunctionId| self.profiles[id].as_ref().is_some_and(|profile| profile.receiver.is_none());
        let (mut pending, mut seen) = (vec![function], EntitySet::new());
        while let Some(id) = pending.pop() {
            let callees = self.calls.callees(id).iter().copied();
            pending.extend(
                callees.filter(|&it| self.calls.in_one_component(function, it) && is_direct(it) && seen.insert(it)),
            );
        }
        seen.contains(function)
    }
}
