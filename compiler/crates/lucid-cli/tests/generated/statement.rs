//! Random statements: nested loops that change the lists and objects that they read.

use crate::program::Generator;

const DEEPEST: usize = 5;
const MOST_LOOPS: usize = 3;

const ASSIGNMENTS: &[&str] = &["$p = $e", "$p += $e", "$p -= $e", "$p ^= $e", "$p = $e $r", "$p, $p = $p, $p"];

const RARE_STATEMENTS: &[&str] = &[
    "if len(xs) < 10: xs.append($e)",
    "if len(ys) < 10: ys.insert(1, $e)",
    "if len(ys) < 10: ys.extend(xs[1:3])",
    "if len(xs) > 5: xs.pop()",
    "spoil($l, $v, $e)",
    "xs, ys = ys, xs",
    "ys = $l[::-1]",
    "ys = [$v] * 7",
    "grid[$i] = $l",
    "$l.sort()",
    "own = Box($e, own.v)",
    "other = $o",
    "own, other = other, own",
    "few = [$e, $v, 1]",
    "few[1] = $e",
    "counts[$e % 5] = $e",
    "counts[$v] = counts.get(c, 0) + 1",
    "if len(text) < 40: text += chr(97 + $e % 200)",
    "x = x * 0.5 + $e % 2**70",
    "x = ($e $r) / ($v % 2**60)",
    "if $c: return $e",
    "c = $e // $v",
];

const COUNTED_SOURCES: &[&str] = &[
    "range(5)",
    "range(len($l))",
    "range(1, len($l) - 1)",
    "range($v % 7)",
    "range($v % 3, 6, 2)",
    "range(len($l) - 1, -1, -1)",
    "range(min($v, 4) if c > -9 else 0, 0, $v % 2 - 2)",
    "reversed(range(4))",
    "[-1, 0, 1]",
];

const OTHER_SOURCES: &[&str] = &[
    "$l[:6]",
    "xs",
    "reversed(ys)",
    "few",
    "[$e, $e]",
    "multiples(4, $v)",
    "range(a, a + 3)",
    "range(0x3FFFFFFFFFFFFFFE, 0x4000000000000002)",
    "range(b, b + 3 * 2**61, 2**61)",
    "(p + q for p, q in zip(xs, ys, strict=false))",
    "(n * v for n, v in enumerate(ys))",
];

impl Generator {
    pub(crate) fn repetition(&mut self) {
        let level = self.targets.len();
        let target = match self.rng.u32(..8) {
            0 => {
                self.line(&format!("i{level} = -1"));
                let condition = self.fill(&["true", "$c"], 1);
                self.line(&format!("while i{level} < 4 and {condition}:"));
                self.line(&format!("    i{level} += 1"));
                format!("i{level}")
            }
            1 | 2 => self.header(format!("e{level}"), OTHER_SOURCES),
            _ => self.header(format!("i{level}"), COUNTED_SOURCES),
        };
        self.targets.push(target);
        self.block();
        self.targets.pop();
    }

    /// A loop over a list that its body may lengthen and shorten in turn still ends, since the position only rises.
    fn header(&mut self, target: String, sources: &[&'static str]) -> String {
        let source = self.fill(sources, 1);
        self.line(&format!("for {target} in {source}:"));
        target
    }

    fn block(&mut self) {
        self.indent += 1;
        for _ in 0..self.rng.usize(1..4) {
            self.statement();
        }
        self.indent -= 1;
    }

    fn statement(&mut self) {
        let may_nest = self.indent < DEEPEST;
        let text = match self.rng.u32(..24) {
            0..4 if may_nest && self.targets.len() < MOST_LOOPS => return self.repetition(),
            4..7 if may_nest => return self.two_blocks(&["if $c:"], "else:"),
            7 if may_nest => return self.two_blocks(&["try:"], "except IndexError | ZeroDivisionError:"),
            8 => self.fill(&["if $c: break", "if $c: continue"], 1),
            9 if self.callable > 0 && self.targets.len() == 1 => self.fill(&["d = f0($v, $v, $l, $l, grid, $o) $r"], 0),
            10..14 => self.fill(RARE_STATEMENTS, 1),
            _ => self.fill(ASSIGNMENTS, 2),
        };
        self.line(&text);
    }

    fn two_blocks(&mut self, first: &[&'static str], second: &str) {
        let first = self.fill(first, 2);
        self.line(&first);
        self.block();
        self.line(second);
        self.block();
    }
}
