//! Straightens control flow: skips blocks that only jump, drops branches that decide nothing, and merges chains.

use crate::analysis::Cfg;
use crate::ir::*;
use cranelift_entity::SecondaryMap;

/// Says whether a branch or a join went away, which may leave more to fold.
pub(super) fn straighten(function: &mut Function, cfg: &Cfg) -> bool {
    let mut use_counts: SecondaryMap<ValueId, usize> = SecondaryMap::with_capacity(function.values.len());
    cfg.order().iter().for_each(|&block| function.blocks[block].for_each_operand(|value| use_counts[value] += 1));
    let mut lost_a_branch = false;
    // Later blocks go first, so that a chain of empty blocks is skipped in one step from each.
    for &block in cfg.order().iter().rev() {
        let mut terminator = function.blocks[block].terminator.clone();
        for edge in terminator.edges_mut().into_iter().filter(|edge| edge.block != block) {
            skip_empty_target(function, edge, &mut use_counts);
        }
        if !matches!(terminator, Terminator::Jump(_))
            && let Some(edge) = only_edge(function, &terminator)
        {
            terminator = Terminator::Jump(edge.clone());
            lost_a_branch = true;
        }
        function.blocks[block].terminator = terminator;
    }
    merge_chains(function) || lost_a_branch
}

fn skip_empty_target(function: &Function, edge: &mut Edge, use_counts: &mut SecondaryMap<ValueId, usize>) {
    let target = &function.blocks[edge.block];
    let Terminator::Jump(onward) = &target.terminator else { return };
    // An empty cold block before a warm one is what marks its edge as rare. A warm one before a cold one is where a
    // check turned out always to take its unusual way, as that of `xs[-1]` does, and the edge is as likely as ever.
    let marks_the_edge = target.is_cold != function.blocks[onward.block].is_cold;
    let only_passes_on = |parameter: &ValueId| {
        use_counts[*parameter] == onward.arguments.iter().filter(|&value| value == parameter).count()
    };
    if !target.insts.is_empty() || marks_the_edge || !target.parameters.iter().all(only_passes_on) {
        return;
    }
    let argument = |value: &ValueId| {
        target.parameters.iter().position(|parameter| parameter == value).map_or(*value, |index| edge.arguments[index])
    };
    let arguments: Values = onward.arguments.iter().map(argument).collect();
    edge.arguments.iter().for_each(|&value| use_counts[value] -= 1);
    arguments.iter().for_each(|&value| use_counts[value] += 1);
    *edge = Edge { block: onward.block, arguments };
}

/// The one way on, if all others are the same or lead straight to `Unreachable`.
fn only_edge<'a>(function: &Function, terminator: &'a Terminator) -> Option<&'a Edge> {
    let is_possible = |edge: &&Edge| {
        let target = &function.blocks[edge.block];
        !target.insts.is_empty() || !matches!(target.terminator, Terminator::Unreachable)
    };
    let mut edges = terminator.edges().into_iter().filter(is_possible);
    edges.next().filter(|&first| edges.all(|edge| edge == first))
}

/// Says whether a block that is no longer a join still has parameters.
fn merge_chains(function: &mut Function) -> bool {
    let cfg = Cfg::new(function);
    for &block in cfg.order() {
        while let Terminator::Jump(edge) = &function.blocks[block].terminator
            && edge.arguments.is_empty()
            && cfg.predecessors(edge.block).len() == 1
        {
            let next = edge.block;
            let next = &mut function.blocks[next];
            let (insts, terminator) = (std::mem::take(&mut next.insts), next.take_terminator());
            function.blocks[block].insts.extend(insts);
            function.blocks[block].terminator = terminator;
        }
    }
    let mut edges = cfg.order().iter().flat_map(|&block| function.blocks[block].terminator.edges());
    edges.any(|edge| !edge.arguments.is_empty() && cfg.predecessors(edge.block).len() == 1)
}
