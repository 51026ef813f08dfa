//! From the core tree to managed MIR.
//!
//! This is where the program is taken to be complete: a type becomes a list of scalars, a class a shape, a test a set
//! of shapes, and a selector a function that switches on one. Only what `main` reaches is lowered.

mod arithmetic;
mod cast;
mod cold;
mod control;
mod data;
mod errors;
mod primitive;
mod raising;
mod represent;
mod routine;
mod selector;
mod shapes;
mod variables;

use crate::builder::FunctionBuilder;
use crate::ir::{BlockId, Function, Module, Origin, Stage, Type, Values};
use crate::outline::Pieces;
use cranelift_entity::PrimaryMap;
use errors::Handler;
use lucid_core::{self as core, Expr, ExprKind, LabelId, Program, TypeId};
use represent::Representations;
use routine::{Routine, Routines};
use rustc_hash::FxHashMap;
use shapes::Shapes;
use variables::Variables;

pub(crate) fn lower(program: &Program, pieces: &Pieces) -> Module {
    let representations = Representations::new(program);
    let shapes = Shapes::new(program, &representations);
    let mut routines = Routines::new(program);
    let main = routines.id(Routine::Entry);
    let mut functions = PrimaryMap::new();
    while let Some(routine) = routines.get(functions.next_key()) {
        functions.push(Lowering::run(routine, program, pieces, &representations, &shapes, &mut routines));
    }
    Module {
        stage: Stage::Managed,
        functions,
        shapes: shapes.shapes,
        slots: shapes.slots,
        globals: shapes.globals.values().flatten().copied().collect(),
        sources: program.sources.clone(),
        main,
        image: Vec::new(),
    }
}

/// The state of lowering one function.
///
/// A method that gives an `Option` gives `None` when control cannot get past the code that it wrote. The current block
/// has then been ended, and the caller writes nothing more into it.
struct Lowering<'a> {
    program: &'a Program,
    pieces: &'a Pieces,
    representations: &'a Representations<'a>,
    shapes: &'a Shapes,
    routines: &'a mut Routines,
    code: FunctionBuilder,
    /// Absent in a routine that lowering makes up.
    function: Option<&'a core::Function>,
    variables: Variables,
    labels: FxHashMap<LabelId, Join>,
    handler: Handler,
}

/// Where several paths meet with a value. Its block is made when the first one arrives.
struct Join {
    ty: TypeId,
    block: Option<BlockId>,
}

impl<'a> Lowering<'a> {
    fn run(
        routine: Routine,
        program: &'a Program,
        pieces: &'a Pieces,
        representations: &'a Representations<'a>,
        shapes: &'a Shapes,
        routines: &'a mut Routines,
    ) -> Function {
        let mut lowering = Lowering {
            program,
            pieces,
            representations,
            shapes,
            routines,
            code: routine.declare(program, representations),
            function: None,
            variables: Variables::default(),
            labels: FxHashMap::default(),
            handler: Handler::default(),
        };
        lowering.routine(routine);
        let mut function = lowering.code.finish();
        lowering.variables.resolve(&mut function);
        cold::spread(&mut function);
        if matches!(routine, Routine::Function(id) if pieces.cold.contains(id)) {
            function.blocks.values_mut().for_each(|block| block.is_cold = true);
        }
        function
    }

    fn expr(&mut self, expr: &Expr) -> Option<Values> {
        let parts = self.at_line(expr.line, |this| this.node(expr))?;
        (expr.ty != TypeId::NEVER).then_some(parts)
    }

    /// The parts of each in turn.
    fn exprs(&mut self, exprs: &[Expr]) -> Option<Values> {
        let mut parts = Values::new();
        for expr in exprs {
            parts.extend(self.expr(expr)?);
        }
        Some(parts)
    }

    fn node(&mut self, expr: &Expr) -> Option<Values> {
        match &expr.kind {
            ExprKind::Constant(constant) => Some(self.constant(constant, expr.ty)),
            ExprKind::Unset => Some(self.zeros(expr.ty)),
            ExprKind::Read(place) => self.read(place),
            ExprKind::Assign { place, value } => self.assign(place, value),
            ExprKind::Append { place, piece } => self.append(place, piece),
            ExprKind::Concat(pieces) => self.concat(pieces),
            ExprKind::New(parts) => self.construct(expr.ty, parts),
            ExprKind::Call { function, arguments } => {
                let arguments = self.exprs(arguments)?;
                let line = if self.pieces.all.contains(*function) { None } else { self.line_to_note() };
                self.call_at(line, Routine::Function(*function), &arguments)
            }
            ExprKind::CallVirtual { selector, arguments } => {
                let arguments = self.exprs(arguments)?;
                self.call(Routine::Selector(*selector), &arguments)
            }
            ExprKind::Primitive { primitive, arguments } => self.primitive(*primitive, arguments, expr.ty),
            ExprKind::Cast(value) => {
                let parts = self.expr(value)?;
                Some(self.cast(&parts, value.ty, expr.ty))
            }
            ExprKind::Test { value, target } => {
                let parts = self.expr(value)?;
                Some(one(self.test(&parts, value.ty, *target)))
            }
            ExprKind::Identical(left, right) => self.identical(left, right),
            ExprKind::Block(statements) => statements.iter().try_fold(Values::new(), |_, next| self.expr(next)),
            ExprKind::If { condition, then, otherwise } => self.choose(condition, [then, otherwise], expr.ty),
            ExprKind::Loop(body) => self.repeat(body),
            ExprKind::Count { counter, start, stop, step, body } => self.count(*counter, [start, stop, step], body),
            ExprKind::Labelled { label, body } => self.labelled(*label, body, expr.ty),
            ExprKind::Break { label, value } => self.leave(*label, value),
            ExprKind::Return(value) => self.give(value),
            ExprKind::Raise(exception) => self.raise(exception),
            ExprKind::Rethrow(exception) => self.rethrow(exception),
            ExprKind::Catch { body, exception, handler } => self.catch(body, *exception, handler, expr.ty),
            ExprKind::Unreachable => None,
        }
    }

    fn at_line<T>(&mut self, line: u32, write: impl FnOnce(&mut Self) -> T) -> T {
        let origin = self.function.and_then(|function| function.source).map(|source| Origin { source, line });
        let outer = std::mem::replace(&mut self.code.origin, origin);
        let result = write(self);
        self.code.origin = outer;
        result
    }

    fn types(&self, ty: TypeId) -> Vec<Type> {
        self.representations.types(ty)
    }

    /// A block that is not cold just because the path that asks for it first is.
    fn warm_block(&mut self, parameters: &[Type]) -> BlockId {
        self.code.function.add_block(parameters, false)
    }

    /// Makes a block the current one, and gives its parameters.
    fn enter(&mut self, block: BlockId) -> Values {
        self.code.switch_to(block);
        self.code.parameters(block)
    }

    fn arrive(&mut self, join: &mut Join, parts: Option<Values>) {
        if let Some(parts) = parts {
            let block = *join.block.get_or_insert_with(|| self.warm_block(&self.types(join.ty)));
            self.code.jump(block, &parts);
        }
    }

    fn meet(&mut self, join: Join) -> Option<Values> {
        Some(self.enter(join.block?))
    }
}

impl Join {
    fn new(ty: TypeId) -> Join {
        Join { ty, block: None }
    }
}

fn one(value: crate::ir::ValueId) -> Values {
    Values::from_slice(&[value])
}
