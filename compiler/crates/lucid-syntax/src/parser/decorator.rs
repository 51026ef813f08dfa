//! Decorators. Those that are keywords in Lucid are reported, and applied to the tree as the keyword would be.

use super::Parser;
use crate::ast::{
    Argument, Class, ClassKind, Expr, ExprKind, Function, FunctionKind, Ident, Literal, Member, Parameter,
    ParameterKind, StmtKind,
};
use crate::token::TokenKind;
use lucid_diagnostics::{Span, msg};

pub(super) struct Decorator {
    value: Expr,
    /// From the `@` to the start of the next line's code, which is what a fix removes.
    line: Span,
}

impl Decorator {
    /// The `c` of `@a.b.c(x)`, and whether anything stands before it.
    fn last_name(&self) -> Option<(&str, bool)> {
        let callee = match &self.value.kind {
            ExprKind::Call { callee, .. } => callee,
            _ => &self.value,
        };
        match &callee.kind {
            ExprKind::Name(name) => Some((name, false)),
            ExprKind::Attribute { name, .. } => Some((&name.name, true)),
            _ => None,
        }
    }

    fn sets(&self, option: &str, to: bool) -> bool {
        let is_it = |argument: &Argument| match argument {
            Argument::Keyword(name, value) => name.name == option && value.kind == ExprKind::Literal(Literal::Bool(to)),
            _ => false,
        };
        matches!(&self.value.kind, ExprKind::Call { arguments, .. } if arguments.iter().any(is_it))
    }

    fn removal(&self) -> (Span, String) {
        (self.line, String::new())
    }
}

impl Parser<'_> {
    pub(super) fn decorators(&mut self) -> Vec<Decorator> {
        let mut decorators = Vec::new();
        while self.at(TokenKind::AT) {
            let sign = self.bump();
            let value = self.named_expression().and_then(|value| match self.kind() {
                TokenKind::Newline => Ok(value),
                _ => Err(self.expected(msg::end_of_line())),
            });
            self.position = self.line_end();
            self.eat(TokenKind::Newline);
            decorators.extend(value.ok().map(|value| Decorator { value, line: sign.to(self.span().before()) }));
        }
        decorators
    }

    pub(super) fn decorate_class(&mut self, class: &mut Class, decorators: Vec<Decorator>) {
        for decorator in decorators {
            let span = decorator.value.span;
            match decorator.last_name() {
                Some(("dataclass", _)) => {
                    let keywords = if decorator.sets("eq", false) && self.source(class.header).ends_with(':') {
                        let colon = Span { start: class.header.end - 1, ..class.header };
                        Vec::from_iter(class.without.is_empty().then(|| (colon.before(), " without Eq".to_owned())))
                    } else if decorator.sets("frozen", true) {
                        self.final_keywords(class)
                    } else {
                        Vec::new()
                    };
                    self.report(msg::dataclass_decorator(span).fix([decorator.removal()]).fix(keywords));
                }
                Some(("final", _)) => self.report(msg::keyword_decorator(span, self.source(span), "final class")),
                _ => class.decorators.push(decorator.value),
            }
        }
    }

    /// What makes a frozen dataclass a value class, which can be a key as it was in Python.
    fn final_keywords(&self, class: &Class) -> Vec<(Span, String)> {
        let fields = class.members.iter().filter_map(|member| match member {
            Member::Field(field) if !field.is_final => Some(field.name.span),
            _ => None,
        });
        let is_extended = self.text.contains(&format!("({}):", class.name.name));
        let header = Some(class.header).filter(|_| class.kind == ClassKind::Open && !is_extended);
        header.into_iter().chain(fields).map(|span| (span.before(), "final ".to_owned())).collect()
    }

    /// The edit that takes away a body that only holds a place. Its docstring stays, as a comment.
    fn body_removal(&self, function: &Function) -> Option<(Span, String)> {
        let (mut words, mut done) = (Vec::new(), function.header);
        for statement in function.body.as_deref()? {
            match &statement.kind {
                StmtKind::Expr(Expr { kind: ExprKind::Literal(Literal::Str(text)), .. }) => {
                    words.extend(text.split_whitespace());
                }
                StmtKind::Pass => {}
                StmtKind::Raise { exception: Some(it), .. } if self.source(it.span).starts_with("NotImplemented") => {}
                _ => return None,
            }
            if self.source(done.after().to(statement.span.before())).contains('#') {
                return None;
            }
            done = statement.span;
        }
        let comment = if words.is_empty() { String::new() } else { format!("  # {}", words.join(" ")) };
        Some((function.header.after().to(done), comment))
    }

    /// `def` is the span of the function's `def`.
    pub(super) fn decorate(&mut self, function: &mut Function, def: Span, decorators: Vec<Decorator>) {
        for decorator in decorators {
            let span = decorator.value.span;
            let keywords = match decorator.last_name() {
                Some(("property", false)) => set_kind(function, FunctionKind::Getter, "getter"),
                Some(("setter", true)) => set_kind(function, FunctionKind::Setter, "setter"),
                Some(("classmethod", false)) => set_kind(function, FunctionKind::ClassMethod, "classmethod"),
                Some(("contextmanager", _)) => {
                    // Python's annotation is of the generator, and Lucid's of what it yields.
                    function.is_broken = true;
                    set_kind(function, FunctionKind::ContextManager, "contextmanager def")
                }
                Some(("override", _)) => {
                    function.is_override = true;
                    "override def"
                }
                Some(("staticmethod", false)) => {
                    let open = self.tokens[self.tokens.partition_point(|it| it.start < def.end)..]
                        .iter()
                        .find(|it| it.kind == TokenKind::LeftParen);
                    let receiver = if function.parameters.is_empty() { "cls" } else { "cls, " };
                    let fix = open.map(|open| {
                        [
                            decorator.removal(),
                            (def, "classmethod".to_owned()),
                            (open.span(self.file).after(), receiver.to_owned()),
                        ]
                    });
                    self.report(msg::static_method(span, &function.name.name).fix(fix.into_iter().flatten()));
                    make_class_method(function);
                    continue;
                }
                Some(("abstractmethod", _)) => {
                    let fix = self.body_removal(function).map(|body| [decorator.removal(), body]);
                    self.report(msg::abstract_method(span).fix(fix.into_iter().flatten()));
                    function.body = None;
                    continue;
                }
                _ => {
                    function.decorators.push(decorator.value);
                    continue;
                }
            };
            let fix = [decorator.removal(), (def, keywords.to_owned())];
            self.report(msg::keyword_decorator(span, self.source(span), keywords).fix(fix));
        }
    }
}

fn set_kind(function: &mut Function, kind: FunctionKind, keywords: &'static str) -> &'static str {
    function.kind = kind;
    keywords
}

fn make_class_method(function: &mut Function) {
    let name = Ident { name: "cls".into(), span: function.name.span };
    function.kind = FunctionKind::ClassMethod;
    function.parameters.insert(0, Parameter { name, kind: ParameterKind::Ordinary, annotation: None, default: None });
}
