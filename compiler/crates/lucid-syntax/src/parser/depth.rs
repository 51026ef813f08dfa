//! Holds the tree within [`limits`].
//!
//! *Nesting* is the parser's own recursion. *Height* is the depth of the tree, which also grows in loops: `a + b + c`
//! is parsed without recursion, yet each `+` is a level that later phases must descend.

use super::{Parse, Parser, Reported};
use crate::limits;
use lucid_diagnostics::{Diagnostic, msg};

/// Ample for one level of nesting, even without optimisation.
const STACK_MARGIN: usize = 128 << 10;
const STACK_SEGMENT: usize = 2 << 20;

#[derive(Default)]
pub(super) struct Depth {
    blocks: usize,
    nesting: usize,
    /// The height of the tallest tree finished within the current operand.
    height: usize,
}

impl Parser<'_> {
    /// Runs a rule through which the grammar recurses.
    pub(super) fn nested<T>(&mut self, rule: impl FnOnce(&mut Self) -> Parse<T>) -> Parse<T> {
        if self.depth.nesting > limits::NESTING {
            return Err(self.exceed(msg::nested_too_deeply(self.span(), limits::NESTING)));
        }
        self.depth.nesting += 1;
        let result = self.operand(|parser| {
            let result = stacker::maybe_grow(STACK_MARGIN, STACK_SEGMENT, || rule(parser));
            parser.depth.height += 1;
            result
        });
        self.depth.nesting -= 1;
        result
    }

    /// Runs a rule whose tree stands beside those before it, so that their heights do not add up.
    pub(super) fn operand<T>(&mut self, rule: impl FnOnce(&mut Self) -> T) -> T {
        let siblings = std::mem::take(&mut self.depth.height);
        let result = rule(self);
        self.depth.height = self.depth.height.max(siblings);
        result
    }

    /// Accounts for a node built on top of all that the current operand holds.
    pub(super) fn add_link(&mut self) -> Parse<()> {
        self.depth.height += 1;
        if self.depth.height > limits::EXPRESSION_HEIGHT {
            return Err(self.exceed(msg::chain_too_long(self.previous_span(), limits::EXPRESSION_HEIGHT)));
        }
        Ok(())
    }

    /// Runs the rule for a block's contents, unless that is one block too many.
    pub(super) fn nested_block<T>(&mut self, rule: impl FnOnce(&mut Self) -> T) -> Parse<T> {
        if self.depth.blocks >= limits::BLOCK_NESTING {
            let first = self.token_at(self.position + 1).span(self.file);
            return Err(self.fail(msg::blocks_too_deep(first, limits::BLOCK_NESTING)));
        }
        self.depth.blocks += 1;
        let result = stacker::maybe_grow(STACK_MARGIN, STACK_SEGMENT, || rule(self));
        self.depth.blocks -= 1;
        Ok(result)
    }

    fn exceed(&mut self, diagnostic: Diagnostic) -> Reported {
        self.report(diagnostic);
        self.mute_line();
        Reported
    }
}
