//! The most that the parser accepts. Past each limit it reports one error.
//!
//! What the tree holds flat has no limit: statements, `elif` arms, the elements of a literal, and the operands of
//! `and`, `or` and comparisons.

pub const FILE_BYTES: usize = 32 << 20;

/// Blocks inside one another.
pub const BLOCK_NESTING: usize = 100;

/// Brackets, prefix operators, powers and anonymous functions inside one another, in an expression, type or pattern.
pub const NESTING: usize = 200;

/// The height of an expression's tree, to which each link of a chain such as `a + b + c` or `a.b().c` adds one.
pub const EXPRESSION_HEIGHT: usize = 2000;

/// The digits of one integer literal, since converting them takes quadratic time.
pub const INTEGER_DIGITS: usize = 100_000;
