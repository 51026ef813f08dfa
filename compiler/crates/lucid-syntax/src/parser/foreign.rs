//! `extern` blocks. Their functions join the statements around the block, each with the name of the library.

use super::{Parse, Parser};
use crate::ast::{ExprKind, Library, Literal, Stmt, StmtKind};
use crate::token::TokenKind;
use lucid_diagnostics::msg;

impl Parser<'_> {
    pub(super) fn at_extern(&self) -> bool {
        self.at_word("extern") && matches!(self.peek(1), TokenKind::Str | TokenKind::Name)
    }

    pub(super) fn extern_block(&mut self, body: &mut Vec<Stmt>) {
        self.bump();
        let library = self.header(Self::library);
        let library = library.unwrap_or_else(|_| Library { name: String::new(), span: self.previous_span() });
        for mut statement in self.block_of(Self::statement, Self::statement).items {
            let is_idle = says_nothing(&statement);
            match &mut statement.kind {
                StmtKind::Function(function) if function.library.is_none() => {
                    if !function.body.iter().flatten().all(says_nothing) {
                        self.report(msg::extern_with_body(function.name.span, &function.name.name));
                    }
                    function.library = Some(library.clone());
                }
                StmtKind::Error(_) => {}
                _ if is_idle => continue,
                _ => self.report(msg::statement_in_extern(statement.span)),
            }
            body.push(statement);
        }
    }

    fn library(&mut self) -> Parse<Library> {
        let start = self.span();
        match self.at(TokenKind::Str).then(|| self.strings()) {
            Some(ExprKind::Literal(Literal::Str(name))) if !name.is_empty() && !name.contains('\0') => {
                Ok(Library { name, span: self.since(start) })
            }
            _ => Err(self.fail(msg::extern_without_library(start))),
        }
    }
}

/// Whether it is `pass`, `...` or a docstring.
fn says_nothing(statement: &Stmt) -> bool {
    match &statement.kind {
        StmtKind::Expr(value) => matches!(value.kind, ExprKind::Literal(Literal::Str(_))),
        kind => matches!(kind, StmtKind::Pass | StmtKind::Error(_)),
    }
}
