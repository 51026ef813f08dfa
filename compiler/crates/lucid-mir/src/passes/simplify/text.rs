//! Identities of strings. Lucid has no character type, so `text[i] == "x"` and `ord(text[i])` make a string only to
//! look inside it. Asking about the code point instead leaves that string unused.

use super::fold::Folder;
use crate::ir::*;
use lucid_core::Primitive;

impl Folder<'_> {
    pub(super) fn by_rules_of_text(&mut self, op: &Op, operands: &[ValueId]) -> Option<ValueId> {
        let primitive = match op {
            Op::Primitive { primitive, .. } => *primitive,
            Op::Concat => return self.concatenation(operands),
            _ => return None,
        };
        match (primitive, operands) {
            (Primitive::StrLen, &[text]) if self.is_character(text) => Some(self.constant(Constant::Word(1))),
            (Primitive::StrCodeAt, &[text, _]) if self.is_character(text) => Some(self.code(text)),
            (Primitive::StrIsAscii, &[text]) if self.is_character(text) => {
                let operands = [self.code(text), self.constant(Constant::Word(128))];
                Some(self.value(Op::Compare(Condition::Lt), &operands, Type::Bool))
            }
            (Primitive::StrSkipFlagged, &[text, wanted]) if self.is_character(text) => {
                let code = self.code(text);
                let flags =
                    self.value(Op::Primitive { primitive: Primitive::CharFlags, family: None }, &[code], Type::Word);
                let operands = [
                    self.value(Op::Binary(BinaryOp::And), &[flags, wanted], Type::Word),
                    self.constant(Constant::Word(0)),
                ];
                let is_flagged = self.value(Op::Compare(Condition::Ne), &operands, Type::Bool);
                Some(self.value(Op::Unary(UnaryOp::BoolToWord), &[is_flagged], Type::Word))
            }
            (Primitive::StrEq, &[a, b]) if self.is_character(a) && self.is_character(b) => {
                let codes = [self.code(a), self.code(b)];
                Some(self.value(Op::Compare(Condition::Eq), &codes, Type::Bool))
            }
            (Primitive::StrCompare, &[a, b]) if self.is_character(a) && self.is_character(b) => {
                let (a, b) = (self.code(a), self.code(b));
                let signs = [[b, a], [a, b]].map(|pair| {
                    let is_less = self.value(Op::Compare(Condition::Lt), &pair, Type::Bool);
                    self.value(Op::Unary(UnaryOp::BoolToWord), &[is_less], Type::Word)
                });
                Some(self.value(Op::Binary(BinaryOp::Sub), &signs, Type::Word))
            }
            _ => None,
        }
    }

    fn is_character(&self, text: ValueId) -> bool {
        match self.definition(self.root(text)) {
            Some((Op::Primitive { primitive: Primitive::StrGet | Primitive::StrFromCode, .. }, _)) => true,
            Some((Op::Constant(Constant::Str(text)), _)) => text.chars().take(2).count() == 1,
            _ => false,
        }
    }

    /// The code point of a string for which [`Self::is_character`] holds.
    fn code(&mut self, character: ValueId) -> ValueId {
        let place = match self.definition(self.root(character)) {
            Some((Op::Primitive { .. }, &[code])) => return code,
            Some((Op::Primitive { .. }, &[text, index])) => [text, index],
            Some((Op::Constant(Constant::Str(text)), _)) => {
                let code = text.chars().next().map_or(0, u32::from);
                return self.constant(Constant::Word(code.into()));
            }
            _ => unreachable!("the string is a character"),
        };
        self.value(Op::Primitive { primitive: Primitive::StrCodeAt, family: None }, &place, Type::Word)
    }

    fn concatenation(&mut self, pieces: &[ValueId]) -> Option<ValueId> {
        let is_empty = |piece| matches!(self.constant_of(piece), Some(Constant::Str(text)) if text.is_empty());
        let kept: Values = pieces.iter().copied().filter(|&piece| !is_empty(piece)).collect();
        match kept[..] {
            [] => Some(self.constant(Constant::Str("".into()))),
            [only] => Some(only),
            _ => (kept.len() < pieces.len()).then(|| self.value(Op::Concat, &kept, Type::Ref)),
        }
    }
}
