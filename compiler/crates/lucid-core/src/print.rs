//! The core tree as text, for `lucid emit --stage core` and for the verifier's reports.
//!
//! Whatever has a name is shown with its id too, as in `total.l3`, since names repeat.

use crate::{Constant, Expr, ExprKind, Field, Function, FunctionId, LocalId, Place, Program, TypeId, TypeKind};
use crate::{Type, with_stack};
use std::fmt::{self, Display, Formatter};

impl Display for Program {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        for (id, ty) in &self.types {
            self.write_type(out, id, ty)?;
        }
        for (id, global) in &self.globals {
            writeln!(out, "global {}.{id}: {}", global.name, self.types[global.ty].name)?;
        }
        for (id, selector) in &self.selectors {
            let (parameters, result) = (self.type_names(&selector.parameters), &self.types[selector.result].name);
            writeln!(out, "\nselector {}.{id}({parameters}) -> {result}", selector.name)?;
            for &(class, target) in &selector.targets {
                writeln!(out, "    {} => {}.{target}", self.types[class].name, self.functions[target].name)?;
            }
        }
        writeln!(out, "\nmain = {}\nnote_frame = {}", self.main, self.note_frame)?;
        for (fault, function) in &self.faults {
            writeln!(out, "fault {fault:?} = {function}")?;
        }
        self.functions.keys().try_for_each(|function| write!(out, "\n{}", self.display_function(function)))
    }
}

impl Program {
    pub fn display_function(&self, id: FunctionId) -> impl Display {
        fmt::from_fn(move |out| Printer { program: self, function: &self.functions[id], out, depth: 0 }.function(id))
    }

    fn write_type(&self, out: &mut Formatter<'_>, id: TypeId, ty: &Type) -> fmt::Result {
        let fields = |fields: &[Field]| {
            let each = fields.iter().map(|field| format!("{}: {}", field.name, self.types[field.ty].name));
            each.collect::<Vec<_>>().join(", ")
        };
        let kind = match &ty.kind {
            TypeKind::Record(all) => format!("record({})", fields(all)),
            TypeKind::Object(all) => format!("object({})", fields(all)),
            TypeKind::List(element) => format!("list({})", self.types[*element].name),
            TypeKind::Table { key, value } => format!("table({})", self.type_names(&[*key, *value])),
            TypeKind::Union(alternatives) => format!("union({})", self.type_names(alternatives)),
            TypeKind::Abstract => "abstract".to_owned(),
            _ => return Ok(()),
        };
        writeln!(out, "type {id} {} = {kind}", ty.name)?;
        if ty.members.is_empty() { Ok(()) } else { writeln!(out, "    members {}", self.type_names(&ty.members)) }
    }

    fn type_names(&self, types: &[TypeId]) -> String {
        types.iter().map(|&ty| self.types[ty].name.as_str()).collect::<Vec<_>>().join(", ")
    }
}

struct Printer<'a, 'f> {
    program: &'a Program,
    function: &'a Function,
    out: &'a mut Formatter<'f>,
    depth: usize,
}

impl<'a> Printer<'a, '_> {
    fn function(&mut self, id: FunctionId) -> fmt::Result {
        let function = self.function;
        let declared = |local: LocalId| format!("{}: {}", self.local(local), self.ty(function.locals[local].ty));
        let mut parameters: Vec<_> = function.locals.keys().map(declared).collect();
        let locals = parameters.split_off(function.parameter_count.min(parameters.len()));
        write!(self.out, "def {}.{id}({}) -> {}", function.name, parameters.join(", "), self.ty(function.result))?;
        if let Some(source) = function.source {
            write!(self.out, " in {:?}", self.program.sources[source].path)?;
        }
        for local in &locals {
            write!(self.out, "\n    local {local}")?;
        }
        self.out.write_str(if locals.is_empty() { " " } else { "\n" })?;
        self.braced(&function.body)?;
        writeln!(self.out)
    }

    fn expr(&mut self, expr: &Expr) -> fmt::Result {
        with_stack(|| self.node(expr))
    }

    fn node(&mut self, expr: &Expr) -> fmt::Result {
        let program = self.program;
        match &expr.kind {
            ExprKind::Constant(constant) => self.constant(constant),
            ExprKind::Unset => self.out.write_str("unset"),
            ExprKind::Unreachable => self.out.write_str("unreachable"),
            ExprKind::Read(place) => self.place(place),
            ExprKind::Assign { place, value } => self.place(place).and_then(|()| self.after(" = ", value)),
            ExprKind::Append { place, piece } => self.place(place).and_then(|()| self.after(" += ", piece)),
            ExprKind::Concat(pieces) => self.applied("concat", pieces),
            ExprKind::New(parts) => self.applied(format_args!("new {}", self.ty(expr.ty)), parts),
            ExprKind::Call { function, arguments } => {
                self.applied(format_args!("{}.{function}", program.functions[*function].name), arguments)
            }
            ExprKind::CallVirtual { selector, arguments } => {
                self.applied(format_args!("virtual {}.{selector}", program.selectors[*selector].name), arguments)
            }
            ExprKind::Primitive { primitive, arguments } => self.applied(primitive.name(), arguments),
            ExprKind::Cast(value) => self.applied(format_args!("cast[{}]", self.ty(expr.ty)), [&**value]),
            ExprKind::Test { value, target } => self.applied(format_args!("is[{}]", self.ty(*target)), [&**value]),
            ExprKind::Identical(left, right) => self.applied("identical", [&**left, &**right]),
            ExprKind::Block(_) => self.braced(expr),
            ExprKind::If { condition, then, otherwise } => {
                self.after("if ", condition)?;
                self.clause(" ", then)?;
                let is_silent = matches!(otherwise.kind, ExprKind::Constant(Constant::None));
                if is_silent { Ok(()) } else { self.clause(" else ", otherwise) }
            }
            ExprKind::Loop(body) => self.clause("loop ", body),
            ExprKind::Count { counter, start, stop, step, body } => {
                self.applied(format_args!("count {} in range", self.local(*counter)), [&**start, &**stop, &**step])?;
                self.clause(" ", body)
            }
            ExprKind::Labelled { label, body } => self.clause(format_args!("{label}: "), body),
            ExprKind::Break { label, value } => self.after(format_args!("break {label} "), value),
            ExprKind::Return(value) => self.after("return ", value),
            ExprKind::Raise(exception) => self.after("raise ", exception),
            ExprKind::Rethrow(exception) => self.after("rethrow ", exception),
            ExprKind::Catch { body, exception, handler } => {
                self.clause("try ", body)?;
                self.clause(format_args!(" catch {} ", self.local(*exception)), handler)
            }
        }
    }

    fn constant(&mut self, constant: &Constant) -> fmt::Result {
        match constant {
            Constant::None => self.out.write_str("none"),
            Constant::Bool(value) => write!(self.out, "{value}"),
            Constant::Int(value) => write!(self.out, "{value}"),
            Constant::Float(value) => write!(self.out, "{value:?}"),
            Constant::Str(text) => write!(self.out, "{text:?}"),
            Constant::Bytes(data) => write!(self.out, "b\"{}\"", data.escape_ascii()),
        }
    }

    fn place(&mut self, place: &Place) -> fmt::Result {
        match place {
            Place::Local(local) => self.out.write_str(&self.local(*local)),
            Place::Global(global) => write!(self.out, "{}.{global}", self.program.globals[*global].name),
            Place::Field { owner, index } => {
                self.expr(owner)?;
                match self.program.fields(owner.ty).get(*index) {
                    Some(field) if !field.name.is_empty() => write!(self.out, ".{}", field.name),
                    _ => write!(self.out, ".{index}"),
                }
            }
        }
    }

    fn after(&mut self, prefix: impl Display, expr: &Expr) -> fmt::Result {
        write!(self.out, "{prefix}")?;
        self.expr(expr)
    }

    fn clause(&mut self, prefix: impl Display, body: &Expr) -> fmt::Result {
        write!(self.out, "{prefix}")?;
        self.braced(body)
    }

    fn applied<'e>(&mut self, head: impl Display, operands: impl IntoIterator<Item = &'e Expr>) -> fmt::Result {
        write!(self.out, "{head}(")?;
        for (position, operand) in operands.into_iter().enumerate() {
            self.after(if position == 0 { "" } else { ", " }, operand)?;
        }
        self.out.write_str(")")
    }

    fn braced(&mut self, body: &Expr) -> fmt::Result {
        let statements = match &body.kind {
            ExprKind::Block(statements) => statements,
            _ => std::slice::from_ref(body),
        };
        self.out.write_str("{")?;
        self.depth += 1;
        for statement in statements {
            self.new_line()?;
            self.expr(statement)?;
        }
        self.depth -= 1;
        self.new_line()?;
        self.out.write_str("}")
    }

    fn new_line(&mut self) -> fmt::Result {
        // Indenting without a limit would make the text of a very deep tree quadratic in its size.
        const DEEPEST: usize = 40;
        write!(self.out, "\n{:width$}", "", width = 4 * self.depth.min(DEEPEST))
    }

    fn local(&self, local: LocalId) -> String {
        match self.function.locals.get(local) {
            Some(variable) if !variable.name.is_empty() => format!("{}.{local}", variable.name),
            _ => local.to_string(),
        }
    }

    fn ty(&self, ty: TypeId) -> &'a str {
        &self.program.types[ty].name
    }
}
