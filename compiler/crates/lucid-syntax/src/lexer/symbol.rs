//! Operators and punctuation.

use crate::ast::{BinaryOp, CompareOp};
use crate::token::TokenKind;

/// The longest symbol at the start of `bytes`, and its length.
pub(super) fn recognise(bytes: &[u8]) -> Option<(TokenKind, usize)> {
    let operator = |op, length: usize| match bytes.get(length) {
        Some(b'=') => (TokenKind::Augmented(op), length + 1),
        _ => (TokenKind::Operator(op), length),
    };
    Some(match bytes {
        [b'(', ..] => (TokenKind::LeftParen, 1),
        [b')', ..] => (TokenKind::RightParen, 1),
        [b'[', ..] => (TokenKind::LeftBracket, 1),
        [b']', ..] => (TokenKind::RightBracket, 1),
        [b'{', ..] => (TokenKind::LeftBrace, 1),
        [b'}', ..] => (TokenKind::RightBrace, 1),
        [b',', ..] => (TokenKind::Comma, 1),
        [b';', ..] => (TokenKind::Semicolon, 1),
        [b'?', ..] => (TokenKind::Question, 1),
        [b'~', ..] => (TokenKind::Tilde, 1),
        [b':', b'=', ..] => (TokenKind::ColonEqual, 2),
        [b':', ..] => (TokenKind::Colon, 1),
        [b'.', b'.', b'.', ..] => (TokenKind::Ellipsis, 3),
        [b'.', ..] => (TokenKind::Dot, 1),
        [b'=', b'=', b'=', ..] => (TokenKind::Compare(CompareOp::Identical), 3),
        [b'=', b'=', ..] => (TokenKind::Compare(CompareOp::Equal), 2),
        [b'=', ..] => (TokenKind::Equal, 1),
        [b'!', b'=', b'=', ..] => (TokenKind::Compare(CompareOp::NotIdentical), 3),
        [b'!', b'=', ..] => (TokenKind::Compare(CompareOp::NotEqual), 2),
        [b'!', ..] => (TokenKind::Bang, 1),
        [b'<', b'<', ..] => operator(BinaryOp::ShiftLeft, 2),
        [b'<', b'=', ..] => (TokenKind::Compare(CompareOp::LessEqual), 2),
        [b'<', ..] => (TokenKind::Compare(CompareOp::Less), 1),
        [b'>', b'>', ..] => operator(BinaryOp::ShiftRight, 2),
        [b'>', b'=', ..] => (TokenKind::Compare(CompareOp::GreaterEqual), 2),
        [b'>', ..] => (TokenKind::Compare(CompareOp::Greater), 1),
        [b'+', ..] => operator(BinaryOp::Add, 1),
        [b'-', b'>', ..] => (TokenKind::Arrow, 2),
        [b'-', ..] => operator(BinaryOp::Subtract, 1),
        [b'*', b'*', b'*', ..] => (TokenKind::TripleStar, 3),
        [b'*', b'*', ..] => operator(BinaryOp::Power, 2),
        [b'*', ..] => operator(BinaryOp::Multiply, 1),
        [b'/', b'/', ..] => operator(BinaryOp::FloorDivide, 2),
        [b'/', ..] => operator(BinaryOp::Divide, 1),
        [b'%', ..] => operator(BinaryOp::Remainder, 1),
        [b'@', ..] => operator(BinaryOp::MatrixMultiply, 1),
        [b'^', ..] => operator(BinaryOp::BitXor, 1),
        [b'&', b'&', ..] => (TokenKind::DoubleAmpersand, 2),
        [b'&', ..] => operator(BinaryOp::BitAnd, 1),
        [b'|', b'|', ..] => (TokenKind::DoubleBar, 2),
        [b'|', ..] => operator(BinaryOp::BitOr, 1),
        _ => return None,
    })
}
