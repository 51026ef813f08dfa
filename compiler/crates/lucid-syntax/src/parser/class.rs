//! Classes, traits, `implement` blocks and their members.

use super::function::Preamble;
use super::modifier::Modifier;
use super::{Parse, Parser, Reported};
use crate::ast::{
    BinaryOp, Class, ClassKind, ExprKind, Field, Function, FunctionKind, Implement, Literal, Member, StmtKind, TypeExpr,
};
use crate::token::TokenKind;
use lucid_diagnostics::{Diagnostic, msg};

/// What one statement of a class's body turned out to be.
enum Item {
    Member(Box<Member>),
    Docstring(String),
    Pass,
    /// An error may have cost the class a member.
    Lost,
    PythonInitialiser(Box<Function>),
}

impl Parser<'_> {
    pub(super) fn class(&mut self, Preamble { decorators, start, mut modifiers }: Preamble) -> Parse<Class> {
        let kind = if !self.eat(TokenKind::Class) && modifiers.take(Modifier::Trait).is_some() {
            ClassKind::Trait
        } else {
            match modifiers.take_first(|modifier| matches!(modifier, Modifier::Final | Modifier::Sealed)) {
                Some((Modifier::Final, _)) => ClassKind::Final,
                Some(_) => ClassKind::Sealed,
                None => ClassKind::Open,
            }
        };
        self.reject_modifiers(modifiers);
        let mut class = Class {
            name: self.name()?,
            kind,
            decorators: Vec::new(),
            type_parameters: Vec::new(),
            bases: Vec::new(),
            without: Vec::new(),
            docstring: None,
            members: Vec::new(),
            python_initialiser: None,
            header: start,
            is_broken: false,
        };
        let outcome = self.header(|parser| parser.class_header(&mut class));
        class.is_broken |= outcome.is_err();
        class.header = start.to(self.span());
        self.is_in_enumeration =
            class.bases.iter().map(|it| self.source(it.span)).any(|it| it.ends_with("Enum") || it.ends_with("Flag"));
        for (index, item) in self.class_body().into_iter().enumerate() {
            match item {
                Item::Member(member) => class.members.push(*member),
                Item::Docstring(text) if index == 0 => class.docstring = Some(text),
                Item::Docstring(text)
                    if let Some(Member::Field(field) | Member::ClassVariable(field)) = class.members.last_mut() =>
                {
                    field.docstring = Some(text);
                }
                Item::Docstring(_) | Item::Pass => {}
                Item::Lost => class.is_broken = true,
                Item::PythonInitialiser(method) => (class.is_broken, class.python_initialiser) = (true, Some(*method)),
            }
        }
        self.decorate_class(&mut class, decorators);
        Ok(class)
    }

    fn class_header(&mut self, class: &mut Class) -> Parse<()> {
        let type_parameters = self.type_parameters();
        (class.type_parameters, class.is_broken) = (type_parameters.items, type_parameters.is_broken);
        if self.at(TokenKind::LeftParen) {
            let bases = self.list(Self::base);
            class.bases = bases.items;
            class.is_broken |= bases.is_broken;
        }
        if self.eat_word("without") {
            class.without = self.separated(TokenKind::Comma, Self::name)?;
        }
        Ok(())
    }

    fn base(&mut self) -> Parse<TypeExpr> {
        if self.at_name_before(TokenKind::Equal) {
            return Err(self.fail(msg::class_keyword(self.span(), self.token_text())));
        }
        self.type_expression()
    }

    pub(super) fn at_implement(&self) -> bool {
        self.peek(1) == TokenKind::Name && self.at_word("implement")
    }

    pub(super) fn implement(&mut self) -> Parse<StmtKind> {
        let keyword = self.bump();
        let types = self.header(|parser| {
            let implemented = parser.type_expression()?;
            parser.expect(TokenKind::For, "for")?;
            Ok((implemented, parser.type_expression()?))
        });
        let header = keyword.to(self.span());
        let mut functions = Vec::new();
        for item in self.class_body() {
            let Item::Member(member) = item else { continue };
            match *member {
                Member::Function(function) => functions.push(function),
                Member::Field(field) | Member::ClassVariable(field) => {
                    self.report(msg::field_in_implement(field.name.span))
                }
            }
        }
        let (implemented, target) = types?;
        Ok(StmtKind::Implement(Box::new(Implement { implemented, target, functions, header })))
    }

    fn class_body(&mut self) -> Vec<Item> {
        let mut block = self.block_of(Self::simple_members, Self::member_line);
        block.items.extend(block.is_broken.then_some(Item::Lost));
        block.items
    }

    fn member_line(&mut self, items: &mut Vec<Item>) {
        if self.peek(1) == TokenKind::Colon || !self.at_definition() {
            return self.simple_members(items);
        }
        let start = self.position;
        let method = self.preamble().and_then(|preamble| {
            if self.at_class(&preamble) {
                return Err(self.fail(msg::nested_class(self.span())));
            }
            self.function(preamble)
        });
        items.push(match method {
            Ok(method) => self.accept_method(method, items),
            Err(Reported) => {
                self.skip_failed_statement(start);
                Item::Lost
            }
        });
    }

    fn accept_method(&mut self, method: Function, earlier: &[Item]) -> Item {
        // The error for `__enter__` covers its partner.
        if method.name.name == "__exit__" && matches!(earlier.last(), Some(Item::Lost)) {
            return Item::Lost;
        }
        match dropped_special_method(&method) {
            Some(diagnostic) => {
                self.report(diagnostic);
                if method.name.name == "__init__" { Item::PythonInitialiser(Box::new(method)) } else { Item::Lost }
            }
            None => Item::Member(Box::new(Member::Function(method))),
        }
    }

    fn simple_members(&mut self, items: &mut Vec<Item>) {
        self.semicolon_separated(|parser| {
            let item = parser.simple_member().and_then(|item| parser.end_statement().map(|()| item));
            items.push(item.unwrap_or_else(|_| {
                parser.skip_statement();
                Item::Lost
            }));
        });
    }

    /// The type in `name = value`, if the value is one literal.
    fn constant_type(&self) -> Option<&'static str> {
        let value = if self.peek(2) == TokenKind::Operator(BinaryOp::Subtract) { 3 } else { 2 };
        let ty = match self.peek(value) {
            TokenKind::Int => "int",
            TokenKind::Float => "float",
            TokenKind::Str => "str",
            TokenKind::Bytes => "bytes",
            TokenKind::True | TokenKind::False => "bool",
            _ => return None,
        };
        (self.peek(value + 1) == TokenKind::Newline).then_some(ty)
    }

    fn simple_member(&mut self) -> Parse<Item> {
        if self.peek(1) != TokenKind::Colon && (self.eat(TokenKind::Pass) || self.eat(TokenKind::Ellipsis)) {
            return Ok(Item::Pass);
        }
        if self.at(TokenKind::Str) {
            let ExprKind::Literal(Literal::Str(text)) = self.strings() else { return Ok(Item::Pass) };
            return Ok(Item::Docstring(text));
        }
        let start = self.position;
        let mut modifiers = self.modifiers();
        let is_final = modifiers.take(Modifier::Final).is_some();
        let member =
            if modifiers.take(Modifier::ClassVariable).is_some() { Member::ClassVariable } else { Member::Field };
        if self.at_name_before(TokenKind::Equal) {
            let fix = self.constant_type().filter(|_| self.position == start && !self.is_in_enumeration);
            let fix = fix.map(|ty| (self.span(), format!("classvar {}: {ty}", self.token_text())));
            return Err(self.fail(msg::untyped_field(self.span(), self.token_text()).fix(fix)));
        }
        if self.at(TokenKind::Error) {
            return Err(Reported);
        }
        if !self.at_name_before(TokenKind::Colon) || self.peek(2) == TokenKind::Newline && !self.at(TokenKind::Name) {
            return Err(self.fail(msg::statement_in_class(self.span())));
        }
        self.reject_modifiers(modifiers);
        let name = self.name()?;
        self.bump();
        let annotation = self.annotation();
        let default = self.after(TokenKind::Equal, Self::expression_or_tuple)?;
        let rest = self.text[self.previous_span().end as usize..].trim_start_matches([' ', '\t']);
        let docstring =
            rest.strip_prefix('#').and_then(|comment| comment.lines().next()).map(|it| it.trim().to_owned());
        Ok(Item::Member(Box::new(member(Field { name, is_final, annotation, default, docstring }))))
    }
}

/// The error for a special method that Python calls and Lucid never would.
fn dropped_special_method(method: &Function) -> Option<Diagnostic> {
    let (name, span) = (method.name.name.as_str(), method.name.span);
    match name.strip_prefix("__")?.strip_suffix("__")? {
        "init" if method.kind == FunctionKind::Factory => None,
        "init" | "new" | "post_init" => Some(msg::initialiser_method(span, name)),
        "del" => Some(msg::finaliser_method(span)),
        "enter" | "exit" => Some(msg::enter_exit_method(span, name)),
        "getattr" | "getattribute" | "setattr" | "delattr" => Some(msg::attribute_hook(span, name)),
        "delitem" => Some(msg::delete_item_method(span)),
        other => {
            let symbol = match other.strip_prefix('r')? {
                "add" => "+",
                "sub" => "-",
                "mul" => "*",
                "matmul" => "@",
                "truediv" => "/",
                "floordiv" => "//",
                "mod" => "%",
                "pow" => "**",
                "lshift" => "<<",
                "rshift" => ">>",
                "and" => "&",
                "or" => "|",
                "xor" => "^",
                _ => return None,
            };
            Some(msg::reflected_method(span, name, symbol))
        }
    }
}
