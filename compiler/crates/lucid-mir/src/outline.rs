//! Cuts very long functions into pieces before they are lowered.
//!
//! Several passes, and every C compiler, take more than linear time over one function. So in a function of thousands of
//! statements, or with a literal of thousands of items, each run of statements becomes a function of its own. It takes
//! the locals that it shares with the rest, and gives back those that it assigns. A piece with no loop is cold: code that
//! is so long and straight costs more to optimise than it could save.

use cranelift_entity::{EntitySet, PrimaryMap};
use lucid_core::{
    Expr, ExprKind, Field, Function, FunctionId, LocalId, Place, Primitive, Program, Type, TypeId, TypeKind,
};
use lucid_core::{Variable, with_stack};
use rustc_hash::{FxHashMap, FxHashSet};

/// In nodes of the core tree. A function that people write has some hundreds.
const LONG_FUNCTION: usize = 10_000;
const PIECE: usize = 600;
const LONG_LITERAL: usize = 200;

#[derive(Default)]
pub(crate) struct Pieces {
    /// A call of one of these adds no line to a traceback, since the piece has added its own.
    pub(crate) all: EntitySet<FunctionId>,
    pub(crate) cold: EntitySet<FunctionId>,
}

/// Nothing if no function is long.
pub(crate) fn run(program: &Program) -> Option<(Program, Pieces)> {
    let long: Vec<_> =
        program.functions.iter().filter(|(_, it)| size(&it.body) > LONG_FUNCTION).map(|it| it.0).collect();
    let (mut program, mut pieces) = ((!long.is_empty()).then(|| program.clone())?, Pieces::default());
    for id in long {
        let mut body =
            std::mem::replace(&mut program.functions[id].body, node(ExprKind::Unreachable, TypeId::NEVER, 0));
        body.rewrite(|expr| spell_out_literal(expr, &mut program, id));
        let mut mentions = count_mentions(std::slice::from_ref(&body));
        for parameter in program.functions[id].locals.keys().take(program.functions[id].parameter_count) {
            *mentions.entry(parameter).or_default() += 1;
        }
        Cutter { program: &mut program, pieces: &mut pieces, id, mentions }.cut(&mut body, Around::default());
        // Such as a chain of thousands of `elif`, which has no statements to cut between.
        pieces.cold.extend((size(&body) > LONG_FUNCTION && !has_loop(&body)).then_some(id));
        program.functions[id].body = body;
    }
    Some((program, pieces))
}

fn size(expr: &Expr) -> usize {
    expr.descendants().count()
}

fn is_loop(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Loop(_) | ExprKind::Count { .. })
}

fn has_loop(expr: &Expr) -> bool {
    expr.descendants().any(is_loop)
}

fn node(kind: ExprKind, ty: TypeId, line: u32) -> Expr {
    Expr { kind, ty, line }
}

fn assignment(local: LocalId, value: Expr) -> Expr {
    let line = value.line;
    node(ExprKind::Assign { place: Place::Local(local), value: Box::new(value) }, TypeId::NONE, line)
}

/// Makes a long list one item at a time, which gives statements to cut.
fn spell_out_literal(expr: &mut Expr, program: &mut Program, function: FunctionId) {
    let (ty, line) = (expr.ty, expr.line);
    let ExprKind::New(items) = &mut expr.kind else { return };
    if items.len() < LONG_LITERAL || !matches!(program.types[ty].kind, TypeKind::List(_)) {
        return;
    }
    let local = program.functions[function].locals.push(Variable { name: String::new(), ty });
    let list = || node(ExprKind::Read(Place::Local(local)), ty, line);
    let append = |item| {
        node(
            ExprKind::Primitive { primitive: Primitive::ListAppend, arguments: vec![list(), item] },
            TypeId::NONE,
            line,
        )
    };
    let start = assignment(local, node(ExprKind::New(Vec::new()), ty, line));
    expr.kind = ExprKind::Block(
        [start].into_iter().chain(std::mem::take(items).into_iter().map(append)).chain([list()]).collect(),
    );
}

fn local_of(expr: &mut Expr) -> Option<&mut LocalId> {
    match &mut expr.kind {
        ExprKind::Read(Place::Local(local))
        | ExprKind::Count { counter: local, .. }
        | ExprKind::Catch { exception: local, .. } => Some(local),
        ExprKind::Assign { place: Place::Local(local), .. } | ExprKind::Append { place: Place::Local(local), .. } => {
            Some(local)
        }
        _ => None,
    }
}

fn assigned_by(expr: &Expr) -> Option<LocalId> {
    match expr.kind {
        ExprKind::Count { counter: local, .. } | ExprKind::Catch { exception: local, .. } => Some(local),
        ExprKind::Assign { place: Place::Local(local), .. } | ExprKind::Append { place: Place::Local(local), .. } => {
            Some(local)
        }
        _ => None,
    }
}

fn mentioned_by(expr: &Expr) -> Option<LocalId> {
    if let ExprKind::Read(Place::Local(local)) = expr.kind { Some(local) } else { assigned_by(expr) }
}

fn count_mentions(statements: &[Expr]) -> FxHashMap<LocalId, usize> {
    let mut counts = FxHashMap::default();
    statements
        .iter()
        .flat_map(Expr::descendants)
        .filter_map(mentioned_by)
        .for_each(|local| *counts.entry(local).or_default() += 1);
    counts
}

/// Whether control leaves it only at its end, or by an exception.
fn is_self_contained(statement: &Expr) -> bool {
    let mut labels = FxHashSet::default();
    statement.descendants().for_each(|expr| {
        if let ExprKind::Labelled { label, .. } = expr.kind {
            labels.insert(label);
        }
    });
    let leaves = |expr: &Expr| match expr.kind {
        ExprKind::Break { label, .. } => !labels.contains(&label),
        ExprKind::Return(_) => true,
        _ => false,
    };
    statement.ty != TypeId::NEVER && !statement.descendants().any(leaves)
}

#[derive(Clone, Copy, Default)]
struct Around {
    /// A local may then carry a value from one run of a piece to the next.
    has_loop: bool,
    /// It would miss what a piece had assigned before it raised.
    has_handler: bool,
}

struct Cutter<'a> {
    program: &'a mut Program,
    pieces: &'a mut Pieces,
    id: FunctionId,
    /// How often the whole function named each local.
    mentions: FxHashMap<LocalId, usize>,
}

impl Cutter<'_> {
    fn cut(&mut self, expr: &mut Expr, around: Around) {
        let around = Around {
            has_loop: around.has_loop || is_loop(expr),
            has_handler: around.has_handler || matches!(expr.kind, ExprKind::Catch { .. }),
        };
        let ExprKind::Block(statements) = &mut expr.kind else {
            return with_stack(|| expr.for_each_child_mut(|child| self.cut(child, around)));
        };
        let (last, mut run, mut run_size) = (statements.pop(), Vec::new(), 0);
        for mut statement in std::mem::take(statements) {
            let own_size = statement.descendants().take(PIECE + 1).count();
            if own_size <= PIECE && is_self_contained(&statement) {
                run.push(statement);
                run_size += own_size;
                if run_size >= PIECE {
                    statements.extend(self.piece(std::mem::take(&mut run), around));
                    run_size = 0;
                }
            } else {
                with_stack(|| self.cut(&mut statement, around));
                statements.extend(run.drain(..).chain([statement]));
                run_size = 0;
            }
        }
        statements.extend(run);
        statements.extend(last.map(|mut last| {
            with_stack(|| self.cut(&mut last, around));
            last
        }));
    }

    /// What stands in the place of the statements.
    fn piece(&mut self, mut statements: Vec<Expr>, around: Around) -> Vec<Expr> {
        let (counts, line) = (count_mentions(&statements), statements[0].line);
        let mut locals: Vec<LocalId> = counts.keys().copied().collect();
        let is_shared = |local: &LocalId| around.has_loop || counts[local] < self.mentions[local];
        locals.sort_unstable_by_key(|local| (!is_shared(local), *local));
        let shared = &locals[..locals.partition_point(is_shared)];
        let assigned: FxHashSet<_> = statements.iter().flat_map(Expr::descendants).filter_map(assigned_by).collect();
        let results: Vec<_> = shared.iter().copied().filter(|local| assigned.contains(local)).collect();
        if around.has_handler && !results.is_empty() {
            return statements;
        }
        let is_cold = !around.has_loop && !statements.iter().any(has_loop);

        let whole = &self.program.functions[self.id];
        let read = |&local: &LocalId| node(ExprKind::Read(Place::Local(local)), whole.locals[local].ty, line);
        let fields =
            results.iter().map(|&local| Field { name: whole.locals[local].name.clone(), ty: whole.locals[local].ty });
        let kind = TypeKind::Record(fields.collect());
        let record =
            self.program.types.push(Type { name: format!("locals of {}", whole.name), kind, members: Vec::new() });
        statements.push(node(ExprKind::New(results.iter().map(read).collect()), record, line));
        let (arguments, mut body) =
            (shared.iter().map(read).collect(), node(ExprKind::Block(statements), record, line));
        let mut own = PrimaryMap::new();
        let numbers: FxHashMap<_, _> =
            locals.iter().map(|&local| (local, own.push(whole.locals[local].clone()))).collect();
        body.rewrite(|expr| local_of(expr).into_iter().for_each(|local| *local = numbers[local]));
        let (name, source) = (whole.name.clone(), whole.source);
        let function = self.program.functions.push(Function {
            name,
            source,
            parameter_count: shared.len(),
            locals: own,
            result: record,
            body,
        });
        self.pieces.all.insert(function);
        self.pieces.cold.extend(is_cold.then_some(function));

        let locals = &mut self.program.functions[self.id].locals;
        let given = locals.push(Variable { name: String::new(), ty: record });
        let take = |(index, &local): (usize, &LocalId)| {
            let owner = Box::new(node(ExprKind::Read(Place::Local(given)), record, line));
            assignment(local, node(ExprKind::Read(Place::Field { owner, index }), locals[local].ty, line))
        };
        let call = assignment(given, node(ExprKind::Call { function, arguments }, record, line));
        [call].into_iter().chain(results.iter().enumerate().map(take)).collect()
    }
}
