//! Tokens. One holds no text or value: the parser reads those from the source.

use crate::ast::{BinaryOp, CompareOp};
use lucid_diagnostics::{FileId, Span};

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: TokenKind,
    pub start: u32,
    pub end: u32,
    /// For an opening bracket, how many tokens on its closing one is, or 0 if it has none. With this, the parser
    /// looks past a bracket of any size in one step.
    pub reach: u32,
}

impl Token {
    pub(crate) fn new(kind: TokenKind, start: usize, end: usize) -> Token {
        Token { kind, start: start as u32, end: end as u32, reach: 0 }
    }

    pub fn span(self, file: FileId) -> Span {
        Span { file, start: self.start, end: self.end }
    }

    pub fn text(self, source: &str) -> &str {
        &source[self.start as usize..self.end as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// Text that the lexer has already reported.
    Error,
    /// The indentation of a physical line. The layout pass replaces it with the next three kinds, or with nothing.
    LineStart,
    Newline,
    Indent,
    Dedent,
    End,
    /// The lines of a function's body that are left for later.
    PostponedBody,

    /// Soft keywords included.
    Name,
    Int,
    Float,
    Imaginary,
    /// With its prefix and quotes, as is `Bytes`.
    Str,
    Bytes,
    FStringStart,
    FStringText,
    FStringEnd,
    /// The braces of an f-string's field.
    FieldStart,
    FieldEnd,

    LeftParen,
    RightParen,
    LeftBracket,
    RightBracket,
    LeftBrace,
    RightBrace,
    Comma,
    Colon,
    Semicolon,
    Dot,
    Ellipsis,
    Arrow,
    Question,
    Bang,
    Tilde,
    Equal,
    ColonEqual,
    TripleStar,
    /// `+`, and each other operator that has an augmented assignment.
    Operator(BinaryOp),
    /// `+=`
    Augmented(BinaryOp),
    /// A comparison that is written with symbols.
    Compare(CompareOp),
    /// `&&` and `||`, which exist only to be explained.
    DoubleAmpersand,
    DoubleBar,

    And,
    As,
    Assert,
    Async,
    Await,
    Break,
    Class,
    Continue,
    Def,
    Del,
    Elif,
    Else,
    Except,
    False,
    Finally,
    For,
    From,
    /// `global` or `nonlocal`.
    Global,
    If,
    IfBroken,
    Import,
    In,
    Is,
    Lambda,
    None,
    Not,
    Or,
    Pass,
    Raise,
    Return,
    Skip,
    True,
    Try,
    While,
    With,
    Yield,
}

impl TokenKind {
    pub(crate) const STAR: TokenKind = TokenKind::Operator(BinaryOp::Multiply);
    pub const DOUBLE_STAR: TokenKind = TokenKind::Operator(BinaryOp::Power);
    pub(crate) const PLUS: TokenKind = TokenKind::Operator(BinaryOp::Add);
    pub(crate) const MINUS: TokenKind = TokenKind::Operator(BinaryOp::Subtract);
    pub(crate) const SLASH: TokenKind = TokenKind::Operator(BinaryOp::Divide);
    pub const AT: TokenKind = TokenKind::Operator(BinaryOp::MatrixMultiply);
    pub(crate) const BAR: TokenKind = TokenKind::Operator(BinaryOp::BitOr);
    pub(crate) const AMPERSAND: TokenKind = TokenKind::Operator(BinaryOp::BitAnd);

    /// Python's `True`, `False` and `None` get the kinds of Lucid's constants; the parser corrects the spelling.
    pub(crate) fn keyword(word: &str) -> Option<TokenKind> {
        Some(match word {
            "and" => TokenKind::And,
            "as" => TokenKind::As,
            "assert" => TokenKind::Assert,
            "async" => TokenKind::Async,
            "await" => TokenKind::Await,
            "break" => TokenKind::Break,
            "class" => TokenKind::Class,
            "continue" => TokenKind::Continue,
            "def" => TokenKind::Def,
            "del" => TokenKind::Del,
            "elif" => TokenKind::Elif,
            "else" => TokenKind::Else,
            "except" => TokenKind::Except,
            "false" | "False" => TokenKind::False,
            "finally" => TokenKind::Finally,
            "for" => TokenKind::For,
            "from" => TokenKind::From,
            "global" | "nonlocal" => TokenKind::Global,
            "if" => TokenKind::If,
            "if_broken" => TokenKind::IfBroken,
            "import" => TokenKind::Import,
            "in" => TokenKind::In,
            "is" => TokenKind::Is,
            "lambda" => TokenKind::Lambda,
            "none" | "None" => TokenKind::None,
            "not" => TokenKind::Not,
            "or" => TokenKind::Or,
            "pass" => TokenKind::Pass,
            "raise" => TokenKind::Raise,
            "return" => TokenKind::Return,
            "skip" => TokenKind::Skip,
            "true" | "True" => TokenKind::True,
            "try" => TokenKind::Try,
            "while" => TokenKind::While,
            "with" => TokenKind::With,
            "yield" => TokenKind::Yield,
            _ => return None,
        })
    }

    /// The kind that closes this one, if it opens a bracket. An f-string and its fields count as brackets.
    pub fn closer(self) -> Option<TokenKind> {
        match self {
            TokenKind::LeftParen => Some(TokenKind::RightParen),
            TokenKind::LeftBracket => Some(TokenKind::RightBracket),
            TokenKind::LeftBrace => Some(TokenKind::RightBrace),
            TokenKind::FStringStart => Some(TokenKind::FStringEnd),
            TokenKind::FieldStart => Some(TokenKind::FieldEnd),
            _ => None,
        }
    }

    pub fn is_closer(self) -> bool {
        use TokenKind::*;
        matches!(self, RightParen | RightBracket | RightBrace | FStringEnd | FieldEnd)
    }

    pub(crate) fn is_string(self) -> bool {
        matches!(self, TokenKind::Str | TokenKind::Bytes | TokenKind::FStringStart)
    }

    /// Whether the token stands for the arrangement of lines, and not for text.
    pub fn is_layout(self) -> bool {
        matches!(self, TokenKind::Newline | TokenKind::Indent | TokenKind::Dedent | TokenKind::End)
    }

    pub(crate) fn ends_statement(self) -> bool {
        self == TokenKind::Semicolon || self.is_layout()
    }

    /// Whether the keyword starts a further clause of a compound statement.
    pub fn continues_statement(self) -> bool {
        use TokenKind::*;
        matches!(self, Elif | Else | Except | Finally | IfBroken)
    }
}
