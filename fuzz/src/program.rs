//! Generated programs, and their source in Lucid and in Python.
//!
//! The two languages share one text. Where they differ it says `«lucid¦python»`, and `§` is the program's seed, which
//! keeps apart the names of programs that are compiled together.

/// How often each program is called: with small values, with values at the edges of a word, and with aliases.
pub(crate) const CALLS: usize = 12;

#[derive(Clone)]
pub(crate) struct Program {
    pub(crate) seed: u64,
    pub(crate) main: Vec<Statement>,
    /// That of the generator `steps§`, which is left out unless `main` calls it.
    pub(crate) generator: Vec<Statement>,
}

/// One or more clauses, each a header with a block. A simple statement is a header with none.
#[derive(Clone)]
pub(crate) struct Statement {
    pub(crate) clauses: Vec<(String, Option<Vec<Statement>>)>,
}

#[derive(Clone, Copy)]
pub(crate) enum Language {
    Lucid,
    Python,
}

const FRAME: &str = include_str!("frame.txt");
const PARAMETERS: &str = "a: int, b: int, xs: list[int], ys: list[int], grid: list[list[int]], box: Box";

/// The name of each variable, the line that sets it, and an int that shows its value at the end. A function has those
/// that it mentions.
const VARIABLES: &[(&str, &str, &str)] = &[
    ("c", "c = 3", "c"),
    ("d", "d = a", "d"),
    ("own", "own = Box(b)", "own.v - own.w"),
    ("other", "other = box", "other.w"),
    ("counts", "counts: dict[int, int] = «{:}¦{}»", "digest_counts(counts)"),
    ("few", "few = [a, 2, b]", "digest(few)"),
    ("text", "text = 'abc'", "digest_text(text)"),
    ("words", "words = ['one', str(a)]", "digest_text('|'.join(words))"),
    ("x", "x = 0.5", "digest_text(repr(x))"),
    ("m", "m = a & 0xFFFFFFFF", "m"),
    ("n", "n = b % 2**62", "n"),
    ("small", "small = [a & 127, 1, 255, b & 1]", "digest(small)"),
    ("tally", "tally = Tally§(a % 2**31, 1)", "tally.high - tally.low"),
    ("pair", "pair = («key=¦»a, «value=¦»xs)", "pair«.key¦[0]» + digest(pair«.value¦[1]»)"),
    ("u", "u: Mixed = mixed(a, xs)", "weigh(u)"),
    ("us", "us: list[Mixed] = [a, «none¦None», 'ab', ys]", "digest([weigh(one) for one in us])"),
    ("shape", "shape: Shape = make_shape(b)", "shape.size()"),
    ("node", "node: Node | «none¦None» = chain(a)", "digest_chain(node)"),
    ("stack", "stack = Stack«[int]¦»([b])", "digest(stack.items)"),
    ("rows", "rows = Stack«[list[int]]¦»([ys])", "digest(rows.top())"),
    ("f", "f = adder(b)", "f(1)"),
    ("cell", "cell = Cell(a)", "cell.value"),
    ("walk", "walk = multiples(5, b)", "next(walk, 0)"),
];

/// A file that runs each program in turn.
pub(crate) fn source(programs: &[Program], language: Language) -> String {
    let mut text = FRAME.to_owned();
    programs.iter().for_each(|program| text += &program.definitions().replace('§', &program.seed.to_string()));
    for Program { seed, .. } in programs {
        text += &format!("attempt({seed}, main{seed}, {CALLS})\n");
    }
    let mut pieces = text.split('«');
    let start = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(start, |spelt, piece| {
        let (choices, rest) = piece.split_once('»').expect("a choice is closed");
        let (lucid, python) = choices.split_once('¦').expect("a choice has two sides");
        spelt + if let Language::Lucid = language { lucid } else { python } + rest
    })
}

impl Program {
    fn definitions(&self) -> String {
        let (opening, body, digests) = function_parts(&self.main);
        let terms: String =
            digests.iter().zip(2..).map(|(digest, weight)| format!(" + {weight} * ({digest})")).collect();
        let mut text = format!("def main§({PARAMETERS}) -> int:\n{opening}{body}    return a - b{terms}\n\n");
        if text.contains("steps§") {
            let (opening, body, _) = function_parts(&self.generator);
            text += &format!("def steps§({PARAMETERS}) -> Iterator[int]:\n{opening}{body}    yield a - b\n\n");
        }
        if text.contains("Tally§") {
            text += "«¦@dataclass\n»class Tally§:\n    high: int\n    low: int\n\n";
        }
        if text.contains("scale§") {
            text += "def scale§(p: int, q: int) -> int:\n    return p * q + (p if p > q else -q)\n\n";
        }
        text
    }
}

fn function_parts(statements: &[Statement]) -> (String, String, Vec<&'static str>) {
    let mut body = String::new();
    write_block(statements, 1, &mut body);
    let words: Vec<&str> = body.split(|char: char| !char.is_alphanumeric() && char != '_').collect();
    let used = VARIABLES.iter().filter(|(name, ..)| words.contains(name));
    let (opening, digests) = used.map(|(_, start, digest)| (format!("    {start}\n"), digest)).unzip();
    (opening, body, digests)
}

fn write_block(statements: &[Statement], depth: usize, text: &mut String) {
    let indent = "    ".repeat(depth);
    if statements.is_empty() {
        *text += &format!("{indent}pass\n");
    }
    for (header, block) in statements.iter().flat_map(|statement| &statement.clauses) {
        header.lines().for_each(|line| *text += &format!("{indent}{line}\n"));
        block.iter().for_each(|block| write_block(block, depth + 1, text));
    }
}
