//! Makes rows of a statement that does not fit on one.
//!
//! Inside brackets, a piece is cut at each of its loosest operators, or at its commas. Failing that, or outside
//! brackets, one of its own brackets is opened: the contents move to rows of their own, one level deeper. A comment, or a
//! comma before a closing bracket, ends a row however short it is.

use std::ops::Range;

use lucid_syntax::token::TokenKind;
use unicode_width::UnicodeWidthStr;

use crate::leaf::{Break, Leaf};
use crate::statement::Kind;
use crate::{INDENT, LINE_WIDTH, push_row};

struct Wrapper<'a> {
    leaves: &'a [Leaf],
    statement: Kind,
    /// For an opening bracket, where it closes; for any other leaf, where it is itself.
    ends: Vec<usize>,
    /// The columns that the leaves before each position fill.
    columns: Vec<usize>,
    /// How many of the leaves before each position must start a row.
    row_starts: Vec<usize>,
    out: &'a mut String,
}

#[derive(Clone, Copy)]
struct Piece {
    start: usize,
    end: usize,
    depth: usize,
    gains_comma: bool,
}

impl Piece {
    fn before(self, end: usize) -> Piece {
        Piece { end, gains_comma: false, ..self }
    }

    fn from(self, start: usize) -> Piece {
        Piece { start, ..self }
    }
}

pub(crate) fn write(leaves: &[Leaf], statement: Kind, depth: usize, out: &mut String) {
    let (mut ends, mut open) = (Vec::from_iter(0..leaves.len()), Vec::new());
    let (mut columns, mut row_starts) = (vec![0], vec![0]);
    for (at, leaf) in leaves.iter().enumerate() {
        if leaf.opens() {
            open.push(at);
        } else if leaf.kind.is_closer() {
            ends[open.pop().expect("brackets are paired")] = at;
        }
        let width = if leaf.is_optional { 0 } else { leaf.text.lines().next().unwrap_or_default().width() };
        columns.push(columns[at] + usize::from(leaf.has_space_before) + width);
        let follows_last_comma = leaf.kind.is_closer() && leaves[at - 1].kind == TokenKind::Comma;
        row_starts.push(row_starts[at] + usize::from(follows_last_comma || at > 0 && follows_comment(leaves, at)));
    }
    let whole = Piece { start: 0, end: leaves.len(), depth, gains_comma: false };
    Wrapper { leaves, statement, ends, columns, row_starts, out }.open_a_bracket(whole);
}

fn follows_comment(leaves: &[Leaf], at: usize) -> bool {
    leaves[at - 1].comment_after.is_some() || !leaves[at].comments_above.is_empty()
}

impl Wrapper<'_> {
    fn must_break(&self, range: Range<usize>) -> bool {
        self.row_starts[range.end] > self.row_starts[(range.start + 1).min(range.end)]
    }

    fn fits(&self, Piece { start, end, depth, gains_comma }: Piece) -> bool {
        let (first, last) = (&self.leaves[start], &self.leaves[end - 1]);
        let extras = [gains_comma, first.is_optional && !first.opens(), last.is_optional && last.opens()];
        let text = self.columns[end] - self.columns[start] - usize::from(first.has_space_before);
        depth * INDENT.len() + text + extras.into_iter().filter(|&it| it).count() <= LINE_WIDTH
            && !self.must_break(start..end)
    }

    /// The positions in a piece that are outside all its brackets.
    fn outermost(&self, piece: Piece) -> impl Iterator<Item = usize> + '_ {
        // An optional parenthesis that is left out may close beyond the piece.
        let next = move |&at: &usize| Some(self.ends.get(at).copied().filter(|&end| end < piece.end).unwrap_or(at) + 1);
        std::iter::successors(Some(piece.start), next).take_while(move |&at| at < piece.end)
    }

    fn contents(&self, open: usize, piece: Piece) -> Piece {
        Piece { start: open + 1, end: self.ends[open], depth: piece.depth + 1, gains_comma: false }
    }

    /// The best kind of break that a piece has, and each place for it.
    fn best_breaks(&self, piece: Piece) -> (Option<Break>, Vec<usize>) {
        let places = || self.outermost(piece).skip(1);
        let best = places().filter_map(|at| self.leaves[at].break_before).max();
        (best, places().filter(|&at| best.is_some() && self.leaves[at].break_before == best).collect())
    }

    /// For a piece inside brackets. `is_list` gives each item a row even if all would fit on one.
    fn cut(&mut self, mut piece: Piece, is_list: bool) {
        let (best, mut places) = self.best_breaks(piece);
        if self.fits(piece) && !(is_list && best == Some(Break::Comma)) {
            return self.write_row(piece);
        }
        piece.gains_comma |= best == Some(Break::Comma) && self.leaves[piece.end - 1].kind != TokenKind::Comma;
        // One method is no chain.
        if best.is_none() || best == Some(Break::Dot) && places.len() == 1 {
            places = self.outermost(piece).skip(1).filter(|&at| follows_comment(self.leaves, at)).collect();
        }
        let Some(&last) = places.last() else { return self.open_a_bracket(piece) };
        for (start, end) in std::iter::once(piece.start).chain(places.iter().copied()).zip(places.iter().copied()) {
            self.cut(piece.from(start).before(end), false);
        }
        self.cut(piece.from(last), false);
    }

    fn open_a_bracket(&mut self, piece: Piece) {
        let chosen =
            if self.fits(piece) { None } else { self.parameters(piece).or_else(|| self.choose_bracket(piece)) };
        let Some(open) = chosen else { return self.write_row(piece) };
        let (bracket, mut contents) = (&self.leaves[open], self.contents(open, piece));
        self.open_a_bracket(piece.before(open + 1));
        if contents.start < contents.end {
            let has_last_comma = self.leaves[contents.end - 1].kind == TokenKind::Comma;
            let is_lone_parameter =
                self.parameters(piece) == Some(open) && self.best_breaks(contents).0 != Some(Break::Comma);
            contents.gains_comma = !has_last_comma && (is_lone_parameter || self.statement == Kind::Import);
            self.cut(contents, has_last_comma || !bracket.is_trailer);
        }
        self.write_comments_above(contents.end, contents.depth);
        self.open_a_bracket(piece.from(contents.end));
    }

    /// The brackets of a piece that have something to put on a row, with those inside optional parentheses.
    fn brackets(&self, piece: Piece) -> Vec<usize> {
        let is_whole = |&at: &usize| self.leaves[at].opens() && self.ends[at] < piece.end;
        let found = self.outermost(piece).filter(is_whole).flat_map(|at| match self.leaves[at].is_optional {
            true => self.brackets(self.contents(at, piece)),
            false => vec![at],
        });
        found.filter(|&at| self.ends[at] > at + 1 || follows_comment(self.leaves, at + 1)).collect()
    }

    /// A function's header breaks at its parameters before anywhere else.
    fn parameters(&self, piece: Piece) -> Option<usize> {
        let is_header = self.statement == Kind::Function && piece.start == 0;
        let open = self.outermost(piece).find(|&at| is_header && self.leaves[at].kind == TokenKind::LeftParen)?;
        self.brackets(piece).contains(&open).then_some(open)
    }

    fn choose_bracket(&self, piece: Piece) -> Option<usize> {
        let optional: Vec<_> = self
            .outermost(piece)
            .filter(|&at| self.leaves[at].is_optional && self.leaves[at].opens() && self.ends[at] < piece.end)
            .collect();
        let overflowing =
            optional.iter().find(|&&open| !self.fits(piece.before(self.ends[open] + 1))).or(optional.last());
        if let Some(&open) = optional
            .iter()
            .find(|&&it| self.holds_comment(it, piece))
            .or(overflowing.filter(|&&it| self.is_worth_writing(it, piece)))
        {
            return Some(open);
        }
        let brackets = self.brackets(piece);
        let suffices = |&&open: &&usize| self.fits(piece.before(open + 1)) && self.fits(piece.from(self.ends[open]));
        let is_forced = |&&open: &&usize| self.must_break(open..self.ends[open] + 1);
        brackets.iter().rfind(suffices).or_else(|| brackets.iter().rfind(is_forced)).or(brackets.last()).copied()
    }

    /// Directly, so that no other bracket can make room for it.
    fn holds_comment(&self, open: usize, piece: Piece) -> bool {
        let contents = self.contents(open, piece);
        self.outermost(contents).chain([contents.end]).any(|at| follows_comment(self.leaves, at))
    }

    /// Optional parentheses are left out where the contents start or end in a bracket that does as well.
    fn is_worth_writing(&self, open: usize, piece: Piece) -> bool {
        let contents = self.contents(open, piece);
        let (best, places) = self.best_breaks(contents);
        if self.statement == Kind::Import || places.len() > 1 || best == Some(Break::Comma) {
            return true;
        }
        let brackets = self.brackets(contents);
        let is_one_operand = best.is_none_or(|it| it == Break::Dot);
        let does_as_well = |&bracket: &usize| {
            let is_last = self.ends[bracket] + 1 == contents.end;
            let is_at_an_end =
                bracket == contents.start || is_last && self.leaves[bracket].kind != TokenKind::LeftBracket;
            let head_fits = self.fits(piece.before(bracket + 1)) || self.must_break(piece.start..bracket + 1);
            (is_one_operand || is_at_an_end) && head_fits && self.fits(piece.from(self.ends[bracket]))
        };
        // Parentheses around a string that is too long either way would only add rows.
        let helps = self.fits(contents) || !places.is_empty() || !brackets.is_empty();
        helps && !brackets.iter().any(does_as_well)
    }

    fn write_comments_above(&mut self, at: usize, depth: usize) {
        self.leaves[at].comments_above.iter().for_each(|comment| push_row(self.out, depth, comment));
    }

    fn write_row(&mut self, Piece { start, end, depth, gains_comma }: Piece) {
        if !self.leaves[start].kind.is_closer() {
            self.write_comments_above(start, depth);
        }
        let mut row = String::new();
        for (at, leaf) in (start..end).zip(&self.leaves[start..end]) {
            if at > start && leaf.has_space_before {
                row.push(' ');
            }
            if !leaf.is_optional || at == if leaf.opens() { end - 1 } else { start } {
                row += &leaf.text;
            }
        }
        if gains_comma {
            row.push(',');
        }
        if let Some(comment) = &self.leaves[end - 1].comment_after {
            row = format!("{row}  {comment}");
        }
        push_row(self.out, depth, &row);
    }
}
