//! What programs are made of. [`super::Generator::fill`] names the holes, and `program.rs` the variables and the marks.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Hole {
    /// An int that is computed from other expressions.
    Operation,
    /// An int that needs none.
    Reading,
    Place,
    List,
    Test,
    Statement,
    Compound,
    /// What a loop goes over: numbers that serve as indices, or any others.
    Counting,
    Items,
}

use Hole::*;

pub(super) struct Theme {
    pub(super) name: &'static str,
    templates: &'static [(Hole, &'static [&'static str])],
}

impl Theme {
    pub(super) fn templates(&self, hole: Hole) -> &'static [&'static str] {
        self.templates.iter().find(|(own, _)| *own == hole).map_or(&[], |(_, templates)| templates)
    }
}

/// The theme whose programs also have `try` with `finally`.
pub(super) const FINALLY: &str = "finally";

pub(super) static BASICS: Theme = Theme {
    name: "basics",
    templates: &[
        (
            Operation,
            &[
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
                "($e // -1)",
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
                "[$e, $e, $k][$i % 3]",
                "descend(3, $e)",
            ],
        ),
        (Reading, &["len($l)", "few[$i % 4 - 2]", "$k"]),
        (Place, &["a", "b", "c", "d", "$l[$i]", "$l[$i]", "$l[$i]"]),
        (List, &["xs", "xs", "ys", "ys", "grid[$i]"]),
        (
            Test,
            &[
                "$e < $e",
                "$e <= $e",
                "$e > $k",
                "$e >= $k",
                "$e == $e",
                "($e + 0) != $k",
                "$e % 2 == 0",
                "0 <= $v < len($l)",
                "$e in [1, $v, $k]",
            ],
        ),
        (
            Statement,
            &[
                "if len(xs) < 10: xs.append($e)",
                "if len(xs) > 5: xs.pop()",
                "xs, ys = ys, xs",
                "few[1] = $e",
                "if $c: return $e",
                "c = $e // $v",
            ],
        ),
        (
            Compound,
            &[
                "if $c:\n|\nelse:",
                "if $c:",
                "try:\n|\nexcept «IndexError | ZeroDivisionError¦(IndexError, ZeroDivisionError)»:",
            ],
        ),
        (
            Counting,
            &[
                "range(5)",
                "range(len($l))",
                "range(1, len($l) - 1)",
                "range($v % 7)",
                "range($v % 3, 6, 2)",
                "range(len($l) - 1, -1, -1)",
                "range(min($v, 4) if c > -9 else 0, 0, $v % 2 - 2)",
                "reversed(range(4))",
                "[-1, 0, 1]",
            ],
        ),
        (
            Items,
            &[
                "$l[:6]",
                "xs",
                "reversed(ys)",
                "few",
                "[$e, $e]",
                "range(a, a + 3)",
                "range(0x3FFFFFFFFFFFFFFE, 0x4000000000000002)",
                "range(b, b + 3 * 2**61, 2**61)",
            ],
        ),
    ],
};

pub(super) static THEMES: &[Theme] = &[
    Theme {
        name: "aliases",
        templates: &[
            (Operation, &["shrink($l)", "sum(v + $v for v in $l if v != 3)", "max($l)", "$l.count($e)"]),
            (
                Statement,
                &[
                    "if len(ys) < 10: ys.insert(1, $e)",
                    "if len(ys) < 10: ys.extend(xs[1:3])",
                    "spoil($l, $v, $e)",
                    "ys = $l[::-1]",
                    "ys = [$v] * 7",
                    "grid[$i] = $l",
                    "xs = $l",
                    "$l.sort()",
                    "$l.reverse()",
                    "few = [$e, $v, 1]",
                    "ys = [v + $e for v in xs]",
                    "xs[1:3] = [$e, $v]",
                ],
            ),
        ],
    },
    Theme {
        name: "objects",
        templates: &[
            (Operation, &["$o.bump($e)", "Box($e, $e).w"]),
            (Place, &["$o.v", "$o.w"]),
            (Reading, &["pair«.key¦[0]»"]),
            (List, &["pair«.value¦[1]»", "xs"]),
            (
                Statement,
                &[
                    "own = Box($e, own.v)",
                    "other = $o",
                    "own, other = other, own",
                    "pair = («key=¦»$e, «value=¦»$l)",
                    "d, ys = pair",
                ],
            ),
            (Test, &["$o == $o", "$o «===¦is» $o"]),
        ],
    },
    Theme {
        name: "tables",
        templates: &[
            (Operation, &["counts.get($e, 1)", "counts.setdefault($e % 7, $e)", "counts.pop($v, 2)"]),
            (Reading, &["len(counts)"]),
            (Test, &["$v in counts"]),
            (Statement, &["counts[$e % 5] = $e", "counts[$v] = counts.get(c, 0) + 1", "counts = {v: $e for v in $l}"]),
            (Items, &["list(counts)[:5]", "list(counts.values())[:5]"]),
        ],
    },
    Theme {
        name: "text",
        templates: &[
            (Operation, &["ord(text[$i % len(text)])", "len(str($e))", "int(str($e))", "len(words[$i % len(words)])"]),
            (Reading, &["len(text)", "text.find('b')"]),
            (Test, &["text < words[-1]", "text[-1] == 'c'", "text in words"]),
            (
                Statement,
                &[
                    "if len(text) < 40: text += chr(97 + $e % 200)",
                    "if len(words) < 6: words.append(text)",
                    "text = words[$i % len(words)]",
                    "words[$i % len(words)] = text[:20] + str($v % 100)",
                    "text = text[::-1]",
                    "words[0], text = text, words[0]",
                    "words = words[1:] + [f'{$e % 1000}!']",
                ],
            ),
        ],
    },
    Theme {
        name: "floats",
        templates: &[
            (Operation, &["int(x * 3.0)"]),
            (Test, &["x < $v", "$e == x"]),
            (Statement, &["x = x * 0.5 + $e % 2**70", "x = ($e $r) / ($v % 2**60 + 1)", "x = float($e $r) - x * 0.25"]),
        ],
    },
    Theme {
        name: "ranges",
        templates: &[
            (
                Operation,
                &[
                    "(m * m)",
                    "(m * $k)",
                    "(n + n)",
                    "(n - m)",
                    "(m << 31)",
                    "(m << (m & 33))",
                    "(n + $k)",
                    "(-n - n)",
                    "(m * m - n)",
                    "(n * -2 // 3)",
                    "scale§(m, $e & 0x7FFFFFFF)",
                    "(tally.high * tally.high)",
                    "(m * small[$i % 4])",
                    "(m ^ -n)",
                    "(-m | n)",
                    "(n // (m | 1))",
                    "(-n % (m + 1))",
                    "(-m * m >> 1)",
                ],
            ),
            (Reading, &["m", "n", "small[$i % 4]", "tally.high", "tally.low"]),
            (Test, &["m < $e", "n > $k", "m * m > n", "tally.low <= m"]),
            (
                Statement,
                &[
                    "m = $e & 0xFFFFFFFF",
                    "m = $e % 2**31",
                    "m = $e % 3037000500",
                    "n = $e % 2**62",
                    "n = $e & 0x7FFFFFFFFFFFFFFF",
                    "n = $e % 2**63 - 2**62",
                    "n = min(max($e, -2**62), 2**62)",
                    "if n < 0x3FFFFFFFFFFFFFFF: n += 1",
                    "if m < $k: m += 2",
                    "small[$i % 4] = $e & 255",
                    "small[$i % 4] = $e % 257 - 1",
                    "small[$i % 4] += 1",
                    "tally.high = $e % 2**32",
                    "tally.low = -m",
                    "tally.low += 1",
                    "tally = Tally§(m, n)",
                ],
            ),
            (Items, &["small", "range(n, n + 3)"]),
        ],
    },
    Theme {
        name: "unions",
        templates: &[
            (
                Operation,
                &[
                    "weigh(u)",
                    "weigh(us[$i % 4])",
                    "(u if u« is int¦.__class__ is int» else $e)",
                    "weigh($e if $c else text)",
                    "(node.value if node is not «none¦None» else $e)",
                ],
            ),
            (Reading, &["shape.size()"]),
            (Test, &["u is «none¦None»", "node is «none¦None»", "shape« is Dot¦.__class__ is Dot»"]),
            (
                Statement,
                &[
                    "u = mixed($e, $l)",
                    "u = us[$i % 4]",
                    "us[$i % 4] = u",
                    "us[$i % 4] = $e",
                    "us[$i % 4] = $l if $c else «none¦None»",
                    "shape = make_shape($e)",
                    "node = pick«[Node | none]¦»($c, Node($e, node), «none¦None»)",
                    "if node is not «none¦None»: node = node.next",
                    "if node is not «none¦None»: node.next = node if $c else chain($v)",
                    "if node is not «none¦None»: node.value += $v",
                ],
            ),
            (
                Compound,
                &[
                    "match make_shape($e):\n    case Dot(at): c = at\n    case Line(start, stop): d = stop - start\nif $c:",
                ],
            ),
        ],
    },
    Theme {
        name: "generics",
        templates: &[
            (
                Operation,
                &["pick($c, $e, $e)", "rotate($l)", "stack.pop()", "stack.top()", "len(pick($c, text, words[0]))"],
            ),
            (List, &["pick($c, xs, ys)", "rows.top()", "rotate(grid)", "xs"]),
            (
                Statement,
                &[
                    "stack.push($e)",
                    "rows.push($l)",
                    "xs = rows.pop()",
                    "own = pick($c, $o, $o)",
                    "stack = Stack($l[:3] + [$e])",
                ],
            ),
        ],
    },
    Theme {
        name: "closures",
        templates: &[
            (
                Operation,
                &[
                    "f($e)",
                    "twice(f, $e)",
                    "twice«[int]¦»(«def(t)¦lambda t»: $f $r, $e)",
                    "max($l, key=«def(t)¦lambda t»: t % 5)",
                ],
            ),
            (Place, &["cell.value", "a", "c"]),
            (
                Statement,
                &["f = «def(t: int)¦lambda t»: $f", "f = adder($e)", "cell = Cell($e + 0)", "ys = list(map(f, xs))"],
            ),
        ],
    },
    Theme {
        name: "generators",
        templates: &[
            (Operation, &["next(walk, $e + 0)", "(sum(first_few(steps§($v, $v, $l, $l, grid, $o))) $r)"]),
            (
                Statement,
                &[
                    "walk = steps§($e, $v, $l, $l, grid, $o)",
                    "walk = multiples(4, $e)",
                    "walk = first_few(v * 3 for v in $l)",
                ],
            ),
            (
                Items,
                &[
                    "multiples(4, $v)",
                    "first_few(steps§($v, $v, $l, $l, grid, $o))",
                    "first_few(walk)",
                    "(p + q for p, q in zip(xs, ys«, strict=false¦»))",
                    "(p * q for p, q in enumerate(ys))",
                ],
            ),
        ],
    },
    Theme {
        name: FINALLY,
        templates: &[
            (Operation, &["refuse($e)"]),
            (Statement, &["if $c: raise ValueError(str($v))", "if $c: return $e"]),
        ],
    },
];
