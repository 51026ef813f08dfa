//! Well-typed programs from templates. Each takes a few themes, so that what it mixes meets often.

mod templates;

use fastrand::Rng;

use crate::program::{Program, Statement};
use templates::{BASICS, FINALLY, Hole, THEMES, Theme};

const DEEPEST: usize = 4;
const MOST_LOOPS: usize = 3;
/// After so many statements a function only closes its blocks. Compiling is what takes the time, so most are short.
const ROOM: [usize; 8] = [2, 3, 3, 3, 4, 4, 5, 9];

struct Generator {
    rng: Rng,
    themes: Vec<&'static Theme>,
    /// The targets of the loops around the statement being written.
    targets: Vec<String>,
    depth: usize,
    room: usize,
    is_in_generator: bool,
    /// A closure calls no other, so that all calls end.
    is_in_closure: bool,
}

pub(crate) fn generate(seed: u64) -> Program {
    let mut rng = Rng::with_seed(seed);
    let themes = THEMES.iter().filter(|_| rng.u32(..5) == 0).collect();
    let room = ROOM[rng.usize(..ROOM.len())];
    let mut generator =
        Generator { rng, themes, room, targets: Vec::new(), depth: 0, is_in_generator: false, is_in_closure: false };
    let mut main = vec![generator.repetition()];
    if generator.room > 0 {
        main.insert(generator.rng.usize(..2), generator.statement());
    }
    (generator.is_in_generator, generator.room) = (true, 2);
    Program { seed, main, generator: vec![generator.repetition()] }
}

fn simple(text: String) -> Statement {
    Statement { clauses: vec![(text, None)] }
}

impl Generator {
    /// Half of all choices are from a theme, if one has any.
    fn template(&mut self, hole: Hole) -> &'static str {
        let is_allowed = |template: &&&str| {
            let word = |name| template.split(|char: char| !char.is_alphanumeric()).any(|word| word == name);
            !(self.is_in_generator && (word("return") || word("steps"))
                || self.is_in_closure && (word("f") || word("walk")))
        };
        let themed: Vec<_> = self.themes.iter().flat_map(|theme| theme.templates(hole)).filter(is_allowed).collect();
        let basic: Vec<_> = BASICS.templates(hole).iter().filter(is_allowed).collect();
        let choices = if !themed.is_empty() && self.rng.bool() { themed } else { basic };
        choices[self.rng.usize(..choices.len())]
    }

    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.rng.usize(..choices.len())]
    }

    fn one(&mut self, hole: Hole, depth: u32) -> String {
        let template = self.template(hole);
        self.fill(template, depth)
    }

    /// The holes are `$e` for an expression, `$c` a condition, `$i` an index, `$k` a constant, `$l` a list, `$o` an object,
    /// `$p` a place, `$r` a reduction, `$v` a variable and `$f` a closure's body.
    fn fill(&mut self, template: &str, depth: u32) -> String {
        let mut pieces = template.split('$');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (hole, rest) = piece.split_at(1);
            text += &match hole {
                "e" => self.expression(depth),
                "c" => self.condition(depth),
                "i" => self.index(),
                "k" => self.constant().to_owned(),
                "l" => self.one(Hole::List, 0),
                "o" => self.pick(&["box", "own", "own", "other", "shared"]).to_owned(),
                "p" => self.one(Hole::Place, 0),
                "r" => self.reduction().to_owned(),
                "v" => self.variable(),
                "f" => self.closure_body(depth),
                _ => panic!("`${hole}` is no hole"),
            };
            text += rest;
        }
        text
    }

    fn expression(&mut self, depth: u32) -> String {
        match self.rng.u32(..8) {
            2.. if depth > 0 => self.one(Hole::Operation, depth - 1),
            _ => match self.rng.u32(..6) {
                0 => self.constant().to_owned(),
                1 | 2 => self.one(Hole::Place, 0),
                3 => self.one(Hole::Reading, 0),
                _ => self.variable(),
            },
        }
    }

    fn condition(&mut self, depth: u32) -> String {
        if depth > 0 && self.rng.u32(..4) == 0 {
            let template = self.pick(&["($c and $c)", "($c or $c)", "(not $c)"]);
            return self.fill(template, depth - 1);
        }
        self.one(Hole::Test, depth.saturating_sub(1))
    }

    /// It uses no loop's target, since Python's closures share one and Lucid's do not.
    fn closure_body(&mut self, depth: u32) -> String {
        let outer = (std::mem::replace(&mut self.targets, vec!["t".to_owned()]), self.is_in_closure);
        self.is_in_closure = true;
        let body = self.expression(depth);
        (self.targets, self.is_in_closure) = outer;
        body
    }

    fn variable(&mut self) -> String {
        match self.rng.choice(&self.targets) {
            Some(target) if self.rng.bool() => target.clone(),
            _ => self.pick(&["a", "b", "c", "d"]).to_owned(),
        }
    }

    /// Most are in range, so that loops get past their first turns.
    fn index(&mut self) -> String {
        let counters: Vec<_> = self.targets.iter().filter(|target| target.starts_with('i')).cloned().collect();
        match self.rng.choice(counters) {
            Some(counter) if self.rng.u32(..4) > 0 => {
                format!("({counter}{})", self.pick(&["", "", "", "", " - 1", " + 1", " * 2 - 4", " // 2", " * -1"]))
            }
            _ => {
                let template = self.pick(&["0", "1", "-1", "-3", "($v % 3)", "($v & 3)", "($v % -4)"]);
                self.fill(template, 0)
            }
        }
    }

    fn constant(&mut self) -> &'static str {
        match self.rng.u32(..8) {
            0 => {
                self.pick(&["0x3FFFFFFFFFFFFFFF", "0x4000000000000000", "(-0x4000000000000000)", "0x7FFFFFFFFFFFFFFF"])
            }
            1 => self.pick(&["(-0x8000000000000000)", "0xFFFFFFFFFFFFFFFF", "0x80000000", "0x7FFFFFFF", "0xFFFFFFFF"]),
            2 => self.pick(&["0x9E3779B97F4A7C15", "1103515245", "0x100000001B3", "255", "256"]),
            _ => self.pick(&["0", "1", "1", "2", "3", "5", "31", "(-1)", "(-4)"]),
        }
    }

    /// What keeps a product of variables from doubling in length on every turn.
    fn reduction(&mut self) -> &'static str {
        match self.rng.bool() {
            true => self.pick(&["& 0xFFFFFFFF", "& 0xFFFFFFFFFFFFFFFF", "& 0x7FFFFFFFFFFFFFFF", "& 255"]),
            false => {
                self.pick(&["% 1000003", "% 10", "% 2**64", "% 2**63", "% 2**70", "% (2**61 - 1)", "% (2**64 - 59)"])
            }
        }
    }

    /// A loop over a list that its body may lengthen and shorten in turn still ends, since the position only rises.
    fn repetition(&mut self) -> Statement {
        let (counter, item) = (format!("i{}", self.targets.len()), format!("e{}", self.targets.len()));
        let (header, target) = match self.rng.u32(..8) {
            0 => {
                (format!("{counter} = -1\nwhile {counter} < 4 and {}:\n    {counter} += 1", self.condition(1)), counter)
            }
            1..4 => (format!("for {item} in {}:", self.one(Hole::Items, 1)), item),
            _ => (format!("for {counter} in {}:", self.one(Hole::Counting, 1)), counter),
        };
        self.targets.push(target);
        let block = self.block();
        self.targets.pop();
        Statement { clauses: vec![(header, Some(block))] }
    }

    fn block(&mut self) -> Vec<Statement> {
        self.depth += 1;
        let mut block = vec![self.statement()];
        while self.room > 0 && self.rng.u32(..3) > u32::from(self.depth > 1) {
            block.push(self.statement());
        }
        self.depth -= 1;
        block
    }

    fn statement(&mut self) -> Statement {
        self.room = self.room.saturating_sub(1);
        let may_nest = self.depth < DEEPEST && self.room > 0;
        let has_finally = self.themes.iter().any(|theme| theme.name == FINALLY);
        let template = match self.rng.u32(..24) {
            0..3 if may_nest && self.targets.len() < MOST_LOOPS => return self.repetition(),
            3..6 if may_nest => return self.compound(),
            6..9 if may_nest && has_finally => return self.with_finally(),
            9 if !self.targets.is_empty() => self.pick(&["if $c: break", "if $c: continue"]),
            10..16 if self.is_in_generator => "yield $e",
            10..17 => self.template(Hole::Statement),
            _ => self.pick(&["$p = $e", "$p += $e", "$p -= $e", "$p ^= $e", "$p = $e $r", "$p, $p = $p, $p"]),
        };
        simple(self.fill(template, if template.starts_with("$p") { 2 } else { 1 }))
    }

    /// A template of several clauses has `|` on a line between them.
    fn compound(&mut self) -> Statement {
        let headers = self.template(Hole::Compound).split("\n|\n");
        Statement { clauses: headers.map(|header| (self.fill(header, 1), Some(self.block()))).collect() }
    }

    /// CPython runs the `finally` of an abandoned generator and Lucid does not, so there it changes only a local.
    fn with_finally(&mut self) -> Statement {
        let mut clauses = vec![("try:".to_owned(), Some(self.block()))];
        if self.rng.bool() {
            clauses.push(("except «ValueError | IndexError¦(ValueError, IndexError)»:".to_owned(), Some(self.block())));
        }
        let cleanup = if self.is_in_generator { vec![simple("c += 1".to_owned())] } else { self.block() };
        clauses.push(("finally:".to_owned(), Some(cleanup)));
        Statement { clauses }
    }
}
