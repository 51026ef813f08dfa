//! Random expressions. Most stay small and in range, so that loops get past their first turns.

use crate::program::Generator;

const OPERATIONS: &[&str] = &[
    "($e + $e)",
    "($e + $e)",
    "($e - $e)",
    "($e + $k)",
    "($e * $k)",
    "($e * $e $r)",
    "(($e * $k + $e) $r)",
    "($e $r)",
    "($e & $e)",
    "($e | $e)",
    "($e ^ $e)",
    "($e // ($e | 1))",
    "($e % ($e | 1))",
    "($e // 7)",
    "($e // 4)",
    "($e % -5)",
    "($e >> ($e & 71))",
    "(($e << ($e & 67)) $r)",
    "($e << 13)",
    "($e >> 7)",
    "(-$e)",
    "(~$e)",
    "abs($e)",
    "min($e, $e)",
    "max($e, $e)",
    "($e if $c else $e)",
    "int($c)",
    "len($l)",
    "$o.bump($e)",
    "counts.get($e, 1)",
    "ord(text[$i % len(text)])",
    "[$e, $e, $k][$i % 3]",
    "few[$i % 4 - 2]",
    "sum(v + $v for v in $l if v != 3)",
    "shrink($l)",
    "descend(3, $e)",
];

impl Generator {
    pub(crate) fn expression(&mut self, depth: u32) -> String {
        match self.rng.u32(..8) {
            2.. if depth > 0 => self.fill(OPERATIONS, depth - 1),
            _ => self.fill(&["$v", "$v", "$v", "$p", "$p", "$k"], 0),
        }
    }

    pub(crate) fn condition(&mut self, depth: u32) -> String {
        const TESTS: &[&str] = &[
            "$e < $e",
            "$e <= $e",
            "$e > $k",
            "$e >= $k",
            "$e == $e",
            "$e != $k",
            "$e % 2 == 0",
            "0 <= $v < len($l)",
            "$e in [1, $v, $k]",
            "$v in counts",
            "x < $v",
        ];
        match self.rng.u32(..4) {
            0 if depth > 0 => self.fill(&["($c and $c)", "($c or $c)", "(not $c)"], depth - 1),
            _ => self.fill(TESTS, depth.saturating_sub(1)),
        }
    }

    pub(crate) fn place(&mut self) -> String {
        self.fill(&["a", "b", "c", "d", "$l[$i]", "$l[$i]", "$l[$i]", "$o.v", "$o.w"], 0)
    }

    pub(crate) fn variable(&mut self) -> String {
        match self.rng.choice(&self.targets) {
            Some(target) if self.rng.bool() => target.clone(),
            _ => self.pick(&["a", "b", "c", "d"]).to_owned(),
        }
    }

    pub(crate) fn index(&mut self) -> String {
        let counters: Vec<_> = self.targets.iter().filter(|target| target.starts_with('i')).cloned().collect();
        match self.rng.choice(counters) {
            Some(counter) if self.rng.u32(..4) > 0 => {
                format!("({counter}{})", self.pick(&["", "", "", "", " - 1", " + 1", " * 2 - 4", " // 2", " * -1"]))
            }
            _ => self.fill(&["0", "1", "-1", "($v % 3)", "($v & 3)"], 0),
        }
    }

    pub(crate) fn constant(&mut self) -> &'static str {
        let large = ["0x3FFFFFFFFFFFFFFF", "0x4000000000000000", "(-0x4000000000000000)", "0x7FFFFFFFFFFFFFFF"];
        match self.rng.u32(..8) {
            0 => self.pick(&large),
            1 => self.pick(&["0x9E3779B97F4A7C15", "1103515245", "0x100000001B3", "0xFFFFFFFF"]),
            _ => self.pick(&["0", "1", "1", "2", "3", "5", "31", "(-1)", "(-4)"]),
        }
    }

    /// What keeps a product of variables from doubling in length on every turn.
    pub(crate) fn reduction(&mut self) -> &'static str {
        let masks = ["& 0xFFFFFFFF", "& 0xFFFFFFFFFFFFFFFF", "& 0x7FFFFFFFFFFFFFFF", "& 255"];
        let moduli = ["% 1000003", "% 10", "% 2**64", "% 2**63", "% 2**70", "% (2**61 - 1)", "% (2**64 - 59)"];
        let choices = if self.rng.bool() { &masks[..] } else { &moduli };
        self.pick(choices)
    }
}
