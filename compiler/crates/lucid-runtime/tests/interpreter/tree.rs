//! A short way to write core trees. The interpreter reads the static type of few nodes, so only those get theirs.

use lucid_core::*;
use lucid_runtime::MemoryHost;
use num_bigint::BigInt;

pub(crate) struct Builder {
    pub(crate) program: Program,
    /// An object with one field.
    pub(crate) node: TypeId,
    pub(crate) list: TypeId,
    pub(crate) table: TypeId,
}

impl Builder {
    /// Its `note_frame` prints the place, and an index fault raises a node that holds -1.
    pub(crate) fn new() -> Self {
        let first = FunctionId::from_u32(0);
        let program = Program {
            types: Default::default(),
            functions: Default::default(),
            globals: Default::default(),
            selectors: Default::default(),
            sources: [Source { path: "main.lucid".into(), text: String::new() }].into_iter().collect(),
            faults: Default::default(),
            note_frame: first,
            main: first,
        };
        let mut builder = Builder { program, node: TypeId::NEVER, list: TypeId::NEVER, table: TypeId::NEVER };
        use TypeKind::*;
        for kind in [Never, None, Bool, Int, Float, Str, Bytes] {
            builder.ty(kind);
        }
        builder.node = builder.ty(Object(vec![Field { name: "item".into(), ty: TypeId::INT }]));
        builder.list = builder.ty(List(TypeId::INT));
        builder.table = builder.ty(Table { key: TypeId::INT, value: TypeId::INT });
        let place = vec![local(1), text(":"), digits(local(3)), text(" "), local(2)];
        builder.function(4, print(expr(ExprKind::Concat(place))));
        let raiser = builder.function(0, raise(new(builder.node, [int(-1)])));
        builder.program.faults.extend([Fault::ListIndex, Fault::MachineOverflow].map(|fault| (fault, raiser)));
        builder
    }

    pub(crate) fn ty(&mut self, kind: TypeKind) -> TypeId {
        self.program.types.push(Type { name: String::new(), kind, members: Vec::new() })
    }

    pub(crate) fn global(&mut self, ty: TypeId) -> Place {
        Place::Global(self.program.globals.push(Variable { name: String::new(), ty }))
    }

    pub(crate) fn next_function(&self) -> FunctionId {
        self.program.functions.next_key()
    }

    pub(crate) fn function(&mut self, local_count: usize, body: Expr) -> FunctionId {
        let locals = (0..local_count).map(|_| Variable { name: String::new(), ty: TypeId::INT }).collect();
        let function =
            Function { name: String::new(), source: None, parameter_count: 0, locals, result: body.ty, body };
        self.program.functions.push(function)
    }

    pub(crate) fn user_function(&mut self, name: &str, local_count: usize, body: Expr) -> FunctionId {
        let id = self.function(local_count, body);
        let function = &mut self.program.functions[id];
        (function.name, function.source) = (name.into(), Some(SourceId::from_u32(0)));
        id
    }

    /// A function of type `() -> int` that runs the statements and gives zero.
    pub(crate) fn entry(&mut self, statements: impl IntoIterator<Item = Expr>) -> FunctionId {
        self.function(4, block(statements.into_iter().chain([int(0)])))
    }

    /// The exit status, the output and the error text.
    pub(crate) fn run(&mut self, statements: impl IntoIterator<Item = Expr>) -> (u8, String, String) {
        self.program.main = self.entry(statements);
        let mut host = MemoryHost::default();
        let status = lucid_runtime::run(&self.program, Vec::new(), &mut host);
        (status, String::from_utf8(host.output).unwrap(), String::from_utf8(host.error).unwrap())
    }

    /// The lines of a run that succeeds, joined by `|`.
    pub(crate) fn output(&mut self, statements: impl IntoIterator<Item = Expr>) -> String {
        let (status, output, error) = self.run(statements);
        assert_eq!((status, error.as_str()), (0, ""));
        output.lines().collect::<Vec<_>>().join("|")
    }
}

pub(crate) fn typed(ty: TypeId, kind: ExprKind) -> Expr {
    Expr { kind, ty, line: 0 }
}

pub(crate) fn expr(kind: ExprKind) -> Expr {
    typed(TypeId::NONE, kind)
}

pub(crate) fn on_line(line: u32, expr: Expr) -> Expr {
    Expr { line, ..expr }
}

pub(crate) fn none() -> Expr {
    expr(ExprKind::Constant(Constant::None))
}

pub(crate) fn int(value: impl Into<BigInt>) -> Expr {
    typed(TypeId::INT, ExprKind::Constant(Constant::Int(value.into())))
}

pub(crate) fn text(value: &str) -> Expr {
    typed(TypeId::STR, ExprKind::Constant(Constant::Str(value.into())))
}

pub(crate) fn local(number: u32) -> Expr {
    expr(ExprKind::Read(Place::Local(LocalId::from_u32(number))))
}

pub(crate) fn field(owner: Expr) -> Expr {
    expr(ExprKind::Read(Place::Field { owner: owner.into(), index: 0 }))
}

pub(crate) fn assign(place: Place, value: Expr) -> Expr {
    expr(ExprKind::Assign { place, value: value.into() })
}

pub(crate) fn set(number: u32, value: Expr) -> Expr {
    assign(Place::Local(LocalId::from_u32(number)), value)
}

pub(crate) fn new<const N: usize>(ty: TypeId, parts: [Expr; N]) -> Expr {
    typed(ty, ExprKind::New(parts.into()))
}

pub(crate) fn op<const N: usize>(primitive: Primitive, arguments: [Expr; N]) -> Expr {
    expr(ExprKind::Primitive { primitive, arguments: arguments.into() })
}

pub(crate) fn call<const N: usize>(function: FunctionId, arguments: [Expr; N]) -> Expr {
    expr(ExprKind::Call { function, arguments: arguments.into() })
}

pub(crate) fn block(statements: impl IntoIterator<Item = Expr>) -> Expr {
    expr(ExprKind::Block(statements.into_iter().collect()))
}

pub(crate) fn choose(condition: Expr, then: Expr, otherwise: Expr) -> Expr {
    expr(ExprKind::If { condition: condition.into(), then: then.into(), otherwise: otherwise.into() })
}

pub(crate) fn when(condition: Expr, then: Expr) -> Expr {
    choose(condition, then, none())
}

pub(crate) fn forever(body: Expr) -> Expr {
    typed(TypeId::NEVER, ExprKind::Loop(body.into()))
}

/// Counts in local 0.
pub(crate) fn count(range: [Expr; 3], body: Expr) -> Expr {
    let [start, stop, step] = range.map(Box::new);
    expr(ExprKind::Count { counter: LocalId::from_u32(0), start, stop, step, body: body.into() })
}

pub(crate) fn times(stop: u32, body: Expr) -> Expr {
    count([int(0), int(stop), int(1)], body)
}

pub(crate) fn labelled(label: u32, body: Expr) -> Expr {
    expr(ExprKind::Labelled { label: LabelId::from_u32(label), body: body.into() })
}

pub(crate) fn leave(label: u32, value: Expr) -> Expr {
    typed(TypeId::NEVER, ExprKind::Break { label: LabelId::from_u32(label), value: value.into() })
}

pub(crate) fn give(value: Expr) -> Expr {
    typed(TypeId::NEVER, ExprKind::Return(value.into()))
}

pub(crate) fn raise(exception: Expr) -> Expr {
    typed(TypeId::NEVER, ExprKind::Raise(exception.into()))
}

/// Stores the exception in local 0.
pub(crate) fn catch(body: Expr, handler: Expr) -> Expr {
    expr(ExprKind::Catch { body: body.into(), exception: LocalId::from_u32(0), handler: handler.into() })
}

pub(crate) fn digits(value: Expr) -> Expr {
    op(Primitive::IntToStr, [value, int(10)])
}

pub(crate) fn print(line: Expr) -> Expr {
    op(Primitive::FileWrite, [int(1), op(Primitive::StrConcat, [line, text("\n")])])
}

pub(crate) fn print_int(value: Expr) -> Expr {
    print(digits(value))
}
