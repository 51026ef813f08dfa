//! The frame of a generated program: some random functions, each called with small values, with values at the edges
//! of a word, and with arguments that are one object.

use fastrand::Rng;

const FUNCTIONS: usize = 5;
const CALLS: usize = 24;
pub(crate) const LINES_PRINTED: usize = FUNCTIONS * CALLS;

const HELPERS: &str = r#"
class Box:
    v: int
    w: int = 1

    def bump(self, by: int) -> int:
        self.v += by
        return self.v

def multiples(count: int, step: int) -> Iterator[int]:
    for i in range(count):
        if i != 2:
            yield i * step

def shrink(items: list[int]) -> int:
    return items.pop() if len(items) > 2 else 0

def spoil(items: list[int], at: int, value: int):
    for i in range(at % 3, len(items), 2):
        items[i] = value

def descend(depth: int, value: int) -> int:
    return value if depth <= 0 else descend(depth - 1, value + depth) + descend(depth - 2, value)

final EDGES: list[int] = [
    2**62 - 1, 2**62, -2**62, -2**62 - 1, 2**63 - 1, 2**63, -2**63, 2**64 - 1, 2**64, 2**62 - 3, 2**61, 3 - 2**62,
    2**31, 3037000500, -3037000500, 10**30, -1, -2,
]
shared = Box(0)

def value(trial: int, place: int) -> int:
    mixed = (trial * 7919 + place * 104729) % 1009
    return EDGES[mixed % len(EDGES)] if mixed % 16 < trial % 4 * trial % 5 else mixed % 7

def attempt(f: (int, int, list[int], list[int], list[list[int]], Box) -> int, trial: int):
    xs = [value(trial, i) for i in range(8)]
    ys = xs if trial % 3 == 0 else [value(trial, i + 8) for i in range(7)]
    grid = [[value(trial, 20 + 8 * i + j) for j in range(7)] for i in range(6)] + [xs]
    box = shared if trial % 5 == 0 else Box(value(trial, 18))
    try:
        outcome = str(f(value(trial, 16), value(trial, 17), xs, ys, grid, box))
    except Exception as error:
        outcome = repr(error)
    print(outcome, xs, ys, grid, box, shared)
"#;

const OPENING: &str = r#"
    c = 3
    d = a
    own = Box(b)
    other = box
    counts: dict[int, int] = {:}
    few = [a, 2, b]
    text = "abc"
    x = 0.5
"#;

pub(crate) struct Generator {
    pub(crate) rng: Rng,
    pub(crate) source: String,
    /// The targets of the loops around the statement being written.
    pub(crate) targets: Vec<String>,
    pub(crate) indent: usize,
    /// How many of the functions may be called. The first calls none, which bounds the running time.
    pub(crate) callable: usize,
}

pub(crate) fn generate(seed: u64) -> String {
    let (rng, source) = (Rng::with_seed(seed), HELPERS.to_owned());
    let mut generator = Generator { rng, source, targets: Vec::new(), indent: 0, callable: 0 };
    for number in 0..FUNCTIONS {
        let parameters = "a: int, b: int, xs: list[int], ys: list[int], grid: list[list[int]], box: Box";
        generator.source += &format!("\ndef f{number}({parameters}) -> int:{OPENING}");
        (generator.indent, generator.callable) = (1, number.min(1));
        for _ in 0..generator.rng.usize(1..4) {
            generator.repetition();
        }
        generator.line("return a + 3 * b + 5 * c + 7 * d + own.v + other.w + hash_of(counts, text, x)");
    }
    let functions = (0..FUNCTIONS).map(|number| format!("f{number}")).collect::<Vec<_>>().join(", ");
    format!(
        "{}
def hash_of(counts: dict[int, int], text: str, x: float) -> int:
    return sum(key * 3 + count for key, count in counts.items()) + sum(ord(c) for c in (text + repr(x)).chars)

for f in [{functions}]:
    for trial in range({CALLS}):
        attempt(f, trial)
",
        generator.source
    )
}

impl Generator {
    pub(crate) fn line(&mut self, text: &str) {
        self.source += &format!("{}{text}\n", "    ".repeat(self.indent));
    }

    pub(crate) fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.rng.usize(..choices.len())]
    }

    /// Fills the holes of one of the templates: `$e` with an expression, `$c` a condition, `$i` an index, `$k` a
    /// constant, `$l` a list, `$o` an object, `$p` a place, `$r` a reduction and `$v` a variable.
    pub(crate) fn fill(&mut self, templates: &[&'static str], depth: u32) -> String {
        let mut pieces = self.pick(templates).split('$');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (hole, rest) = piece.split_at(1);
            text += &match hole {
                "e" => self.expression(depth),
                "c" => self.condition(depth),
                "i" => self.index(),
                "k" => self.constant().to_owned(),
                "l" => self.fill(&["xs", "xs", "ys", "ys", "grid[$i]"], 0),
                "o" => self.pick(&["box", "own", "own", "other", "shared"]).to_owned(),
                "p" => self.place(),
                "r" => self.reduction().to_owned(),
                "v" => self.variable(),
                _ => panic!("`${hole}` is no hole"),
            };
            text += rest;
        }
        text
    }
}
