//! Cuts a file into lines of one statement or one comment each, and finds the block that each belongs to.

use lucid_syntax::token::{Token, TokenKind};

use crate::comments::{self, Gap, OwnLine, is_directive};
use crate::statement::{Kind, Statement};

pub(crate) struct Line<'a> {
    pub(crate) depth: usize,
    pub(crate) blanks_before: usize,
    pub(crate) kind: Kind,
    pub(crate) content: Content<'a>,
    /// It follows `# fmt: off`, so the blank lines before it stay too.
    pub(crate) is_kept: bool,
}

pub(crate) enum Content<'a> {
    Code(Statement<'a>),
    /// A comment, or code to be written as it is.
    Text(String),
}

struct Reader<'a> {
    text: &'a str,
    lines: Vec<Line<'a>>,
    /// The outermost first, which is the module.
    blocks: Vec<Block>,
    /// The depth of a `# fmt: off` that is in force.
    off_at: Option<usize>,
}

#[derive(Clone, Copy, Default)]
struct Block {
    /// In bytes, as it is written.
    indentation: usize,
    is_match: bool,
}

pub(crate) fn read<'a>(text: &'a str, tokens: &'a [Token]) -> Vec<Line<'a>> {
    let mut reader = Reader { text, lines: Vec::new(), blocks: vec![Block::default()], off_at: None };
    let logical: Vec<&[Token]> = tokens.split(|token| token.kind == TokenKind::Newline).collect();
    let start = |line: &[Token]| line.iter().find(|it| !it.kind.is_layout()).map_or(text.len(), |it| it.start as usize);
    let (mut gap, mut depth) = (Gap::from_line_start(&text[..start(logical[0])]), 0);
    for (index, line) in logical.iter().enumerate() {
        let (layout, code) = line.split_at(line.iter().take_while(|token| token.kind.is_layout()).count());
        let count = |kind| layout.iter().filter(|token| token.kind == kind).count();
        depth = depth + count(TokenKind::Indent) - count(TokenKind::Dedent);
        reader.enter(depth, &gap);
        let Some(last) = code.last() else { break };
        let after = Gap::of(&text[last.end as usize..start(logical[index + 1])]);
        reader.logical_line(code, &gap, after.first);
        gap = after;
    }
    reader.lines
}

impl<'a> Reader<'a> {
    /// Moves to the block of the next statement. A comment on the way stays in the deepest that it is indented for.
    fn enter(&mut self, depth: usize, gap: &Gap) {
        if depth == self.blocks.len() {
            let is_match = self.lines.last().is_some_and(|line| line.kind == Kind::Match);
            self.blocks.push(Block { indentation: gap.indentation.len(), is_match });
        }
        for comment in &gap.lines {
            let column = comment.line.len() - comment.line.trim_start().len();
            let kept = self.blocks.iter().take_while(|block| block.indentation <= column).count();
            self.leave_blocks(kept.max(depth + 1));
            self.comment(comment);
        }
        self.leave_blocks(depth + 1);
    }

    fn leave_blocks(&mut self, remaining: usize) {
        self.blocks.truncate(remaining);
        self.off_at = self.off_at.filter(|&depth| depth < remaining);
    }

    fn depth(&self) -> usize {
        self.blocks.len() - 1
    }

    fn comment(&mut self, &OwnLine { line, blanks_before }: &OwnLine) {
        if self.off_at.is_some() {
            self.keep(Kind::Comment, line, blanks_before);
        } else {
            self.push(Kind::Comment, Content::Text(comments::tidied(line)), self.depth(), blanks_before);
        }
        if is_directive(line, "off") {
            self.off_at.get_or_insert(self.depth());
        } else if is_directive(line, "on") && self.off_at == Some(self.depth()) {
            self.off_at = None;
        }
    }

    /// Only the indentation of the block that the kept lines are in is made over.
    fn keep(&mut self, kind: Kind, written: &str, blanks_before: usize) {
        let depth = self.off_at.unwrap_or(self.depth());
        let own = written.len() - written.trim_start_matches([' ', '\t']).len();
        let content = Content::Text(written[own.min(self.blocks[depth].indentation)..].to_owned());
        self.lines.push(Line { depth, blanks_before, kind, content, is_kept: self.off_at.is_some() });
    }

    fn push(&mut self, kind: Kind, content: Content<'a>, depth: usize, blanks_before: usize) {
        self.lines.push(Line { depth, blanks_before, kind, content, is_kept: false });
    }

    fn logical_line(&mut self, tokens: &'a [Token], before: &Gap, comment: Option<&str>) {
        let kind = Kind::of(tokens, self.text, self.blocks[self.depth()].is_match);
        if self.off_at.is_some() || comment.is_some_and(|it| is_directive(it, "skip")) {
            let code = &self.text[tokens[0].start as usize..tokens[tokens.len() - 1].end as usize];
            return self.keep(
                kind,
                &[before.indentation, code, comment.unwrap_or_default().trim_end()].concat(),
                before.blanks,
            );
        }
        let (header, body) = tokens.split_at(if kind.takes_a_block() { header_length(tokens, kind) } else { 0 });
        let simple = body.split(|token| token.kind == TokenKind::Semicolon).filter(|it| !it.is_empty());
        let body_depth = self.depth() + usize::from(!header.is_empty());
        let header = (!header.is_empty()).then_some((kind, header, self.depth()));
        let parts: Vec<_> =
            header.into_iter().chain(simple.map(|it| (Kind::of(it, self.text, false), it, body_depth))).collect();
        for (index, &(kind, tokens, depth)) in parts.iter().enumerate() {
            let comment_after = comment.filter(|_| index + 1 == parts.len()).map(comments::tidied);
            let blanks = if index == 0 { before.blanks } else { 0 };
            self.push(kind, Content::Code(Statement { kind, tokens, comment_after }), depth, blanks);
        }
    }
}

/// Through the colon that opens the block. A definition whose body is `...` stays on one line.
fn header_length(tokens: &[Token], kind: Kind) -> usize {
    let (mut at, mut anonymous_functions) = (0, 0);
    while let Some(token) = tokens.get(at) {
        match token.kind {
            TokenKind::Def if !kind.is_definition() => anonymous_functions += 1,
            TokenKind::Colon if anonymous_functions > 0 => anonymous_functions -= 1,
            TokenKind::Colon => {
                let is_stub =
                    kind.is_definition() && matches!(tokens[at + 1..], [Token { kind: TokenKind::Ellipsis, .. }]);
                return if is_stub { tokens.len() } else { at + 1 };
            }
            _ => {}
        }
        at += token.reach as usize + 1;
    }
    tokens.len()
}
