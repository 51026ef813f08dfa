//! The soft keywords that stand before `def`, `class` or a member's name. They may come in any order.

use super::Parser;
use crate::ast::FunctionKind;
use crate::token::TokenKind;
use lucid_diagnostics::{Span, msg};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Modifier {
    Final,
    Override,
    Sealed,
    Trait,
    ClassVariable,
    /// A word that says what kind of function follows.
    Kind(FunctionKind),
}

impl Modifier {
    fn of(word: &str) -> Option<Modifier> {
        Some(match word {
            "final" => Modifier::Final,
            "override" => Modifier::Override,
            "sealed" => Modifier::Sealed,
            "trait" => Modifier::Trait,
            "classvar" => Modifier::ClassVariable,
            "dispatch" => Modifier::Kind(FunctionKind::Dispatch),
            "contextmanager" => Modifier::Kind(FunctionKind::ContextManager),
            "factory" => Modifier::Kind(FunctionKind::Factory),
            "getter" => Modifier::Kind(FunctionKind::Getter),
            "setter" => Modifier::Kind(FunctionKind::Setter),
            "classmethod" => Modifier::Kind(FunctionKind::ClassMethod),
            _ => return None,
        })
    }

    /// Whether the word stands in place of `def`, as in `getter area(self)`.
    pub(super) fn replaces_def(self) -> bool {
        use FunctionKind::*;
        matches!(self, Modifier::Kind(Factory | Getter | Setter | ClassMethod))
    }
}

/// The modifiers of one declaration. Its rule takes those that it allows, and the rest are reported.
#[derive(Default)]
pub(super) struct Modifiers(Vec<(Modifier, Span)>);

impl Modifiers {
    pub(super) fn has(&self, is_wanted: impl Fn(Modifier) -> bool) -> bool {
        self.0.iter().any(|&(modifier, _)| is_wanted(modifier))
    }

    pub(super) fn take_first(&mut self, is_wanted: impl Fn(Modifier) -> bool) -> Option<(Modifier, Span)> {
        let index = self.0.iter().position(|&(modifier, _)| is_wanted(modifier))?;
        Some(self.0.remove(index))
    }

    pub(super) fn take(&mut self, wanted: Modifier) -> Option<Span> {
        self.take_first(|modifier| modifier == wanted).map(|(_, span)| span)
    }
}

impl Parser<'_> {
    /// A word is a modifier when another word follows it, which no expression allows.
    fn modifier_at(&self, position: usize) -> Option<Modifier> {
        use TokenKind::*;
        let is_before_word = matches!(self.kind_at(position + 1), Name | Def | Class | Async | Skip | IfBroken);
        if is_before_word && self.kind_at(position) == Name {
            Modifier::of(self.token_at(position).text(self.text))
        } else {
            Option::None
        }
    }

    /// Whether a function, class or trait starts here.
    pub(super) fn at_definition(&self) -> bool {
        let mut position = self.position;
        while let Some(modifier) = self.modifier_at(position) {
            if modifier.replaces_def() || modifier == Modifier::Trait {
                return true;
            }
            position += 1;
        }
        match self.kind_at(position) {
            TokenKind::Class | TokenKind::Async | TokenKind::AT => true,
            TokenKind::Def => position > self.position || !self.at_anonymous_function(),
            _ => false,
        }
    }

    fn at_anonymous_function(&self) -> bool {
        matches!(self.peek(1), TokenKind::LeftParen | TokenKind::Colon)
            && self.kind_at(self.line_end() - 1) != TokenKind::Colon
    }

    pub(super) fn modifiers(&mut self) -> Modifiers {
        let mut modifiers = Modifiers::default();
        while let Some(modifier) = self.modifier_at(self.position) {
            modifiers.0.push((modifier, self.bump()));
            // The name comes next, and may itself be a modifier's word: `trait final without Eq`.
            if modifier == Modifier::Trait {
                break;
            }
        }
        modifiers
    }

    pub(super) fn reject_modifiers(&mut self, modifiers: Modifiers) {
        if let Some(&(_, span)) = modifiers.0.first() {
            self.report(msg::misplaced_modifier(span, self.source(span)));
        }
    }
}
