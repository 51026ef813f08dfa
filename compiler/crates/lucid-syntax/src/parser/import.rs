//! `import` and `from ... import`.

use super::{Parse, Parser};
use crate::ast::{Import, ImportedName, StmtKind};
use crate::token::TokenKind;
use lucid_diagnostics::msg;

impl Parser<'_> {
    pub(super) fn import(&mut self) -> Parse<StmtKind> {
        self.bump();
        let imports = self.separated(TokenKind::Comma, |parser| {
            Ok(Import { path: parser.dotted_name()?, alias: parser.after(TokenKind::As, Self::name)? })
        })?;
        Ok(StmtKind::Import(imports))
    }

    pub(super) fn import_from(&mut self) -> Parse<StmtKind> {
        let keyword = self.bump();
        let mut dots = 0;
        while matches!(self.kind(), TokenKind::Dot | TokenKind::Ellipsis) {
            dots += self.bump().range().len() as u32;
        }
        let path = if dots > 0 && self.at(TokenKind::Import) { Vec::new() } else { self.dotted_name()? };
        self.expect(TokenKind::Import, "import")?;
        let names = match self.kind() {
            TokenKind::STAR => {
                let star = self.bump();
                self.report(msg::import_star(star));
                Vec::new()
            }
            TokenKind::LeftParen if self.peek(1) != TokenKind::RightParen => self.list(Self::imported_name).intact()?,
            _ => self.separated(TokenKind::Comma, Self::imported_name)?,
        };
        if dots == 0 && matches!(&path[..], [module] if module.name == "__future__") {
            let statement = self.since(keyword);
            self.report(msg::future_import(statement).fix([crate::edit::removal(self.text, statement)]));
            return Ok(StmtKind::Pass);
        }
        Ok(StmtKind::FromImport { dots, path, names })
    }

    fn imported_name(&mut self) -> Parse<ImportedName> {
        Ok(ImportedName { name: self.name()?, alias: self.after(TokenKind::As, Self::name)? })
    }
}
