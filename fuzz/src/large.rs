//! Programs that are large in one way each, with what they print.

pub struct Shape {
    pub name: &'static str,
    pub size: usize,
    /// The tests divide the size by this.
    pub share_in_tests: usize,
    pub program: fn(usize) -> (String, String),
}

pub const SHAPES: &[Shape] = &[
    Shape { name: "Lines, in functions of ten", size: 100_000, share_in_tests: 100, program: functions },
    Shape { name: "Lines, at the top of the module", size: 100_000, share_in_tests: 50, program: statements },
    Shape { name: "Branches of one `if`", size: 5000, share_in_tests: 2, program: branches },
    Shape { name: "Items of a list literal", size: 50_000, share_in_tests: 4, program: list },
    Shape { name: "Entries of a dict literal", size: 50_000, share_in_tests: 16, program: dict },
    Shape { name: "Classes in a tree", size: 1000, share_in_tests: 4, program: classes },
];

fn joined(count: usize, part: impl Fn(usize) -> String) -> String {
    (0..count).map(part).collect()
}

fn functions(lines: usize) -> (String, String) {
    let function = |n| {
        format!(
            "def f{n}(xs: list[int]) -> int:\n    sum = 0\n    for x in xs:\n        if x > {n}:\n            sum += x\n        \
             else:\n            sum += 1\n    return sum\n\ntotal += f{n}(items)\n"
        )
    };
    let count = lines / 10;
    (format!("total, items = 0, [0, -1]\n{}print(total)\n", joined(count, function)), format!("{}\n", 2 * count))
}

fn statements(lines: usize) -> (String, String) {
    let steps = joined(lines, |n| format!("total = (total * 3 + {n}) % 1000003\n"));
    let total = (0..lines).fold(1, |total, n| (total * 3 + n) % 1_000_003);
    (format!("import sys\ntotal = len(sys.argv)\n{steps}print(total)\n"), format!("{total}\n"))
}

fn branches(count: usize) -> (String, String) {
    let arms =
        joined(count, |n| format!("    {} key == 'k{n}':\n        return {n}\n", if n == 0 { "if" } else { "elif" }));
    let calls = format!("print(sum(find(f'k{{n}}') for n in range(0, {count}, 50)))\n");
    let total: usize = (0..count).step_by(50).sum();
    (format!("def find(key: str) -> int:\n{arms}    return -1\n{calls}"), format!("{total}\n"))
}

fn list(count: usize) -> (String, String) {
    (format!("print(sum([{}]))\n", joined(count, |n| format!("{n},\n"))), format!("{}\n", (0..count).sum::<usize>()))
}

fn dict(count: usize) -> (String, String) {
    let entries = joined(count, |n| format!("'k{n}': {n},\n"));
    (format!("table = {{{entries}}}\nprint(len(table), table['k77'])\n"), format!("{count} 77\n"))
}

fn classes(count: usize) -> (String, String) {
    let class = |n| match n {
        0 => "class C0:\n    x: int\n    def f(self) -> int:\n        return self.x\n".to_owned(),
        _ => format!("class C{n}(C{}):\n    override def f(self) -> int:\n        return self.x + {n}\n", (n - 1) / 3),
    };
    let objects = joined(count, |n| format!("C{n}(1),\n"));
    let source = format!("{}all = [{objects}]\nprint(sum(one.f() for one in all), all[-1])\n", joined(count, class));
    (source, format!("{} C{}(x=1)\n", count + (0..count).sum::<usize>(), count - 1))
}
