//! Questions about the syntax tree that need no types: what a body binds, and where it yields.

use crate::model::{Name, NameMap};
use lucid_diagnostics::Span;
use lucid_syntax::ast::{
    Argument, AssignedValue, Clause, ComprehensionOutput, Element, Entry, Expr, ExprKind, FStringPart, Ident, Index,
    Literal, Member, Pattern, PatternKind, Stmt, StmtKind, Target, UnaryOp,
};

/// The name that discards a value.
pub(crate) const DISCARD: &str = "_";

/// Every place where a body binds a name. Any such name is local throughout the body, as in Python.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sites {
    pub(crate) names: NameMap<Vec<Site>>,
    /// The names that an expression may assign.
    pub(crate) walrus_targets: Vec<Name>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Site {
    pub(crate) span: Span,
    /// Each iteration has a binding of its own.
    pub(crate) is_loop_target: bool,
}

impl Sites {
    pub(crate) fn add(&mut self, name: &Ident) {
        self.add_site(name, false);
    }

    fn add_site(&mut self, name: &Ident, is_loop_target: bool) {
        if name.name != DISCARD {
            self.names.entry(name.name.clone()).or_default().push(Site { span: name.span, is_loop_target });
        }
    }

    pub(crate) fn add_statement(&mut self, statement: &Stmt) {
        visit_statements(std::slice::from_ref(statement), &mut |statement| {
            self.add_own_names(statement);
            for expr in expressions(statement) {
                self.add_expression(expr);
            }
        });
    }

    fn add_own_names(&mut self, statement: &Stmt) {
        let mut names = Vec::new();
        match &statement.kind {
            StmtKind::Error(bound) | StmtKind::Delete(bound) => names.extend(bound.iter().cloned()),
            StmtKind::Assign { targets, .. } => names.extend(targets.iter().flat_map(target_names)),
            StmtKind::Declare { name, .. } => names.push(name.clone()),
            StmtKind::AugmentedAssign { target, .. } => names.extend(as_name(target)),
            StmtKind::Let { pattern, .. } => pattern_names(pattern, &mut names),
            StmtKind::For { target, .. } => target_names(target).iter().for_each(|name| self.add_site(name, true)),
            StmtKind::Match { name, cases, .. } => {
                names.extend(name.clone());
                cases.iter().for_each(|case| pattern_names(&case.pattern, &mut names));
            }
            StmtKind::Try { handlers, .. } => names.extend(handlers.iter().filter_map(|it| it.name.clone())),
            StmtKind::With { items, .. } => names.extend(items.iter().flat_map(|it| &it.target).flat_map(target_names)),
            StmtKind::Function(function) => names.push(function.name.clone()),
            StmtKind::Class(class) => names.push(class.name.clone()),
            _ => {}
        }
        names.iter().for_each(|name| self.add(name));
    }

    pub(crate) fn add_expression(&mut self, expr: &Expr) {
        let mut pending = vec![expr];
        while let Some(expr) = pending.pop() {
            match &expr.kind {
                ExprKind::Anonymous { .. } => continue,
                ExprKind::Comprehension { output, .. } if matches!(**output, ComprehensionOutput::Generator(_)) => {
                    continue;
                }
                ExprKind::Walrus { name, .. } => {
                    self.walrus_targets.push(name.name.clone());
                    self.add(name);
                }
                _ => {}
            }
            pending.extend(children(expr));
        }
    }

    pub(crate) fn binds(&self, name: &Name) -> bool {
        self.names.contains_key(name)
    }
}

pub(crate) fn as_name(expr: &Expr) -> Option<Ident> {
    match &expr.kind {
        ExprKind::Name(name) => Some(Ident { name: name.clone(), span: expr.span }),
        _ => None,
    }
}

/// A literal, or a number after a minus sign.
pub(crate) fn as_literal(expr: &Expr) -> Option<Literal> {
    match &expr.kind {
        ExprKind::Literal(literal) => Some(literal.clone()),
        ExprKind::Unary { op: UnaryOp::Negate, operand } => match &operand.kind {
            ExprKind::Literal(Literal::Int(value)) => Some(Literal::Int(-value)),
            ExprKind::Literal(Literal::Float(value)) => Some(Literal::Float(-value)),
            _ => None,
        },
        _ => None,
    }
}

/// The text cut at each character that no name can hold, so that some of the pieces are empty.
pub(crate) fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|character: char| !character.is_alphanumeric() && character != '_')
}

pub(crate) fn is_discard(expr: &Expr) -> bool {
    matches!(&expr.kind, ExprKind::Name(name) if name == DISCARD)
}

pub(crate) fn target_names(target: &Target) -> Vec<Ident> {
    match target {
        Target::Place(place) => as_name(place).filter(|name| name.name != DISCARD).into_iter().collect(),
        Target::Unpack { targets, .. } => targets.iter().flat_map(target_names).collect(),
    }
}

pub(crate) fn target_span(target: &Target) -> Span {
    match target {
        Target::Place(place) => place.span,
        Target::Unpack { span, .. } => *span,
    }
}

pub(crate) fn pattern_names(pattern: &Pattern, names: &mut Vec<Ident>) {
    if let PatternKind::Bind(name) | PatternKind::As { name, .. } = &pattern.kind {
        names.push(name.clone());
    }
    let inner: Vec<&Pattern> = match &pattern.kind {
        PatternKind::Class { positional, named, .. } => positional.iter().chain(named.iter().map(|it| &it.1)).collect(),
        PatternKind::Record(fields) => fields.iter().map(|it| &it.1).collect(),
        PatternKind::List { before, rest, after } => before.iter().chain(rest.as_deref()).chain(after).collect(),
        PatternKind::Or(patterns) => patterns.iter().collect(),
        PatternKind::As { pattern, .. } => vec![pattern],
        _ => Vec::new(),
    };
    inner.into_iter().for_each(|pattern| pattern_names(pattern, names));
}

/// The blocks directly inside a statement, other than the body of a function or class.
pub(crate) fn blocks(statement: &Stmt) -> Vec<&[Stmt]> {
    match &statement.kind {
        StmtKind::If { arms, otherwise } => arms.iter().map(|arm| &arm.1[..]).chain(otherwise.as_deref()).collect(),
        StmtKind::While { body, if_broken, .. } | StmtKind::For { body, if_broken, .. } => {
            [&body[..]].into_iter().chain(if_broken.as_deref()).collect()
        }
        StmtKind::Match { cases, .. } => cases.iter().map(|case| &case.body[..]).collect(),
        StmtKind::Try { body, handlers, otherwise, finally } => {
            let handlers = handlers.iter().map(|handler| &handler.body[..]);
            [&body[..]].into_iter().chain(handlers).chain(otherwise.as_deref()).chain(finally.as_deref()).collect()
        }
        StmtKind::With { body, .. } => vec![body],
        _ => Vec::new(),
    }
}

/// Visits the statements of one function, in source order.
pub(crate) fn visit_statements<'a>(statements: &'a [Stmt], visit: &mut dyn FnMut(&'a Stmt)) {
    for statement in statements {
        visit(statement);
        for block in blocks(statement) {
            visit_statements(block, visit);
        }
    }
}

/// Visits those of the functions and classes among them too.
pub(crate) fn visit_nested_statements<'a>(statements: &'a [Stmt], visit: &mut dyn FnMut(&'a Stmt)) {
    let mut bodies = vec![statements];
    while let Some(body) = bodies.pop() {
        visit_statements(body, &mut |statement| {
            visit(statement);
            match &statement.kind {
                StmtKind::Function(function) => bodies.extend(function.body.as_deref()),
                StmtKind::Class(class) => bodies.extend(class.members.iter().filter_map(|member| match member {
                    Member::Function(method) => method.body.as_deref(),
                    Member::Field(_) | Member::ClassVariable(_) => None,
                })),
                _ => {}
            }
        });
    }
}

/// Visits every part of the expressions that a statement has outside its blocks.
pub(crate) fn visit_expressions<'a>(statement: &'a Stmt, visit: &mut dyn FnMut(&'a Expr)) {
    let mut pending = expressions(statement);
    while let Some(expr) = pending.pop() {
        visit(expr);
        pending.extend(children(expr));
    }
}

pub(crate) fn yields(statements: &[Stmt]) -> Vec<&Stmt> {
    let mut found = Vec::new();
    visit_statements(statements, &mut |statement| {
        if matches!(statement.kind, StmtKind::Yield(_) | StmtKind::YieldFrom(_)) {
            found.push(statement);
        }
    });
    found
}

fn expressions(statement: &Stmt) -> Vec<&Expr> {
    fn places<'a>(target: &'a Target, found: &mut Vec<&'a Expr>) {
        match target {
            Target::Place(place) => found.push(place),
            Target::Unpack { targets, .. } => targets.iter().for_each(|target| places(target, found)),
        }
    }
    match &statement.kind {
        StmtKind::Assign { targets, value } => {
            let mut found = match value {
                AssignedValue::One(value) => vec![value],
                AssignedValue::Parallel(values) => values.iter().collect(),
            };
            targets.iter().for_each(|target| places(target, &mut found));
            found
        }
        StmtKind::Expr(value)
        | StmtKind::YieldFrom(value)
        | StmtKind::Let { value, .. }
        | StmtKind::While { condition: value, .. }
        | StmtKind::For { iterable: value, .. } => vec![value],
        StmtKind::Declare { value, .. } | StmtKind::Return(value) | StmtKind::Yield(value) => value.iter().collect(),
        StmtKind::AugmentedAssign { target, value, .. } => vec![target, value],
        StmtKind::Assert { condition, message } => [condition].into_iter().chain(message).collect(),
        StmtKind::Raise { exception, cause } => exception.iter().chain(cause).collect(),
        StmtKind::If { arms, .. } => arms.iter().map(|arm| &arm.0).collect(),
        StmtKind::Match { subject, cases, .. } => {
            [subject].into_iter().chain(cases.iter().flat_map(|it| &it.guard)).collect()
        }
        StmtKind::With { items, .. } => items.iter().map(|item| &item.manager).collect(),
        StmtKind::Function(function) => function.decorators.iter().collect(),
        _ => Vec::new(),
    }
}

fn children(expr: &Expr) -> Vec<&Expr> {
    fn fields<'a>(parts: &'a [FStringPart], found: &mut Vec<&'a Expr>) {
        for part in parts {
            if let FStringPart::Field { value, spec, .. } = part {
                found.push(value);
                fields(spec, found);
            }
        }
    }
    let mut found: Vec<&Expr> = Vec::new();
    match &expr.kind {
        ExprKind::Error | ExprKind::Literal(_) | ExprKind::Imaginary(_) | ExprKind::Name(_) | ExprKind::Skip => {}
        ExprKind::FString(parts) => fields(parts, &mut found),
        ExprKind::Attribute { object: inner, .. }
        | ExprKind::Unary { operand: inner, .. }
        | ExprKind::Is { value: inner, .. }
        | ExprKind::Walrus { value: inner, .. }
        | ExprKind::Anonymous { body: inner, .. }
        | ExprKind::Propagate(inner)
        | ExprKind::Frozen(inner) => found.push(inner),
        ExprKind::Subscript { object, indices, .. } => {
            found.push(object);
            for index in indices.iter().flatten() {
                match index {
                    Index::Value(value) => found.push(value),
                    Index::Slice { start, stop, step, .. } => {
                        found.extend([start, stop, step].into_iter().flatten().map(|it| &**it))
                    }
                }
            }
        }
        ExprKind::Call { callee, arguments } => {
            found.push(callee);
            found.extend(arguments.iter().map(argument_value));
        }
        ExprKind::Binary { left, right, .. } => found.extend([&**left, right]),
        ExprKind::Logical { operands, .. } => found.extend(operands),
        ExprKind::Compare { first, rest } => {
            found.extend([&**first].into_iter().chain(rest.iter().map(|it| &it.right)))
        }
        ExprKind::Conditional { condition, then, otherwise } => found.extend([&**condition, then, otherwise]),
        ExprKind::Record(fields) => found.extend(fields.iter().map(|field| &field.1)),
        ExprKind::List(elements) | ExprKind::Set(elements) => {
            found.extend(elements.iter().map(|(Element::Value(value) | Element::Spread(value))| value));
        }
        ExprKind::Dict(entries) => entries.iter().for_each(|entry| match entry {
            Entry::Pair(key, value) => found.extend([key, value]),
            Entry::Spread(other) => found.push(other),
        }),
        ExprKind::Comprehension { output, clauses } => {
            found.extend(clauses.iter().map(|(Clause::For { iterable: part, .. } | Clause::If(part))| part));
            match &**output {
                ComprehensionOutput::Dict(key, value) => found.extend([key, value]),
                ComprehensionOutput::List(value)
                | ComprehensionOutput::Set(value)
                | ComprehensionOutput::Generator(value) => {
                    found.push(value);
                }
            }
        }
    }
    found
}

pub(crate) fn argument_value(argument: &Argument) -> &Expr {
    let (Argument::Positional(value) | Argument::Keyword(_, value) | Argument::Spread(value)) = argument;
    value
}

/// Whether `lucid test` runs a function that stands at the top of a module.
pub fn is_test(function: &lucid_syntax::ast::Function) -> bool {
    function.name.name.starts_with("test_") && function.kind == lucid_syntax::ast::FunctionKind::Plain
}
